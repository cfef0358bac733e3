"""Bad links, odd terminals and seats that misbehave."""

import asyncio
import gc
import re
import signal
import socket
import sys

import pytest
from openssh import until
from textual._context import active_app

from session_tui.colours import nearest
from session_tui.grammar.words import MAX_LINE
from session_tui.remote import limits
from session_tui.remote.ssh import colours, keyboard, terminal


async def test_nothing_listens_before_host_or_after_host_off(hosted):
    invite, port = hosted.invite("Mira"), hosted.port
    client = await hosted.join(invite)
    hosted.game.do("host off")
    assert await client.ends() == 0
    assert client.output.split(terminal.HAND_BACK)[1].startswith("The GM has stopped hosting.")
    assert hosted.table.surroundings.hosting == ""
    hosted.game.do("invite Brann")
    socket.create_server(("127.0.0.1", port)).close()
    hosted.game.do(f"host bind=127.0.0.1 port={port}")
    await hosted.join(invite)


async def test_a_busy_port_is_a_clear_error_and_the_game_goes_on(hostable):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is in use" in hostable.refusal(f"host bind=127.0.0.1 port={port}")
    assert "not an IP address" in hostable.refusal("host bind=my..laptop")
    hostable.do("Mira sneak 15")
    assert f"Hosting at 127.0.0.1:{port}" in hostable.text(f"host bind=localhost port={port}")
    await hostable.table.wind_down()


async def test_a_player_takes_their_seat_back_from_a_dead_link(hosted):
    invite = hosted.invite("Mira")
    dead = await hosted.join(invite)
    dead.process.send_signal(signal.SIGSTOP)
    hosted.game.do("ask Mira sneak 15")
    await hosted.join(invite, "Seat of Mira")
    assert len(hosted.app.connection.view().requests) == 1
    assert hosted.connected == ["Mira"]
    dead.process.send_signal(signal.SIGCONT)
    await dead.ends()


async def test_a_silent_link_is_noticed(hosted, monkeypatch):
    monkeypatch.setattr(limits, "KEEPALIVE_SECONDS", 0.4)
    hosted.game.do("host off\nhost bind=127.0.0.1 port=0")
    client = await hosted.join("Mira")
    client.process.send_signal(signal.SIGSTOP)
    await hosted.has_connected()


async def test_windows_follow_the_client_within_the_limit(hosted):
    client = await hosted.join("Mira", "100x30", size=(100, 30))
    for size, used in (((90, 28), "90x28"), ((4000, 2000), "320x100"), ((0, 0), "80x24"), ((80, 25), "80x25")):
        client.resize(*size)
        await until(lambda used=used: "{}x{}".format(*hosted.app.size) == used)
    client.type("\x1b[48;2000;4000;0;0tok")
    await client.shows("ok")
    assert hosted.app.size == (80, 25)


async def test_a_bare_escape_a_split_character_and_a_broken_sequence(hosted):
    client = await hosted.join("Mira")
    client.type("\x1b")
    await client.shows("<escape>")
    client.type("aé".encode()[:2])
    await client.shows("<escape>a")
    client.type("é".encode()[1:] + b"\x1b[9999999ub\xffc\x1b[A")
    await client.shows("<escape>aébc<up>")


async def test_a_paste_is_one_clean_line_of_limited_length(hosted):
    client = await hosted.join("Mira")
    client.type("\x1b[200~a\x07b\n" + "x" * 2 * MAX_LINE + "\x1b[201~")
    await until(lambda: hosted.app.pastes)
    assert hosted.app.pastes[0] == "a�b " + "x" * (MAX_LINE - 4)


async def test_a_burst_of_keys_is_paced_and_others_go_first(hosted):
    other = await hosted.join("Brann")
    flooder = await hosted.join("Mira")
    flooder.type("0123456789" * 1000)
    await until(lambda: hosted.app.keys)
    other.type("hello")
    await other.shows("hello")
    keys = "".join(hosted.app.keys)
    assert len(keys) < 10_000
    assert ("0123456789" * 1000).startswith(keys)


async def test_costly_keys_use_up_a_seats_share_sooner(monkeypatch):
    async def charges_for_keys_that_take(cost):
        spent, delivered, waits = [0.0], [], []
        monkeypatch.setattr(keyboard.time, "thread_time", lambda: spent[0])
        monkeypatch.setattr(limits.RateLimit, "spend", lambda _, amount: waits.append(amount) or 0)
        board = keyboard.Keyboard(metered=True)
        board.receive("abc")

        def work():
            spent[0] += cost

        def deliver(key):
            delivered.append(key)
            asyncio.get_running_loop().call_soon(work)

        typing = asyncio.create_task(board.type_into(deliver))
        await until(lambda: len(waits) == 3)
        typing.cancel()
        return waits

    assert await charges_for_keys_that_take(0) == [keyboard.LEAST_COST] * 3
    assert await charges_for_keys_that_take(0.25) == [0.25] * 3


@pytest.mark.parametrize("start", ["", "\x1b[200~"], ids=["keys", "an endless paste"])
async def test_a_flood_ends_only_its_own_connection(hosted, start):
    other = await hosted.join("Brann")
    flooder = await hosted.join("Mira")
    flooder.type(start + "x" * 3 * limits.MAX_UNREAD)
    await flooder.ends()
    assert "more input than a seat can take" in flooder.output
    hosted.game.do("say carry on")
    await other.shows("carry on")


async def test_a_stalled_seat_is_not_buffered_for_and_is_repainted_afterwards(hosted):
    other = await hosted.join("Brann")
    stalled = await hosted.join("Mira")
    driver = hosted.app._driver
    stalled.stop_reading()
    for _ in range(400):
        driver.write("\x1b]2;" + "x" * 20_000 + "\x07")
        await asyncio.sleep(0)
        driver.flush()
    hosted.game.do("say carry on")
    await other.shows("carry on")
    await until(lambda: "GM says: carry on" in hosted.app.lines)
    assert driver.terminal._channel.get_write_buffer_size() < 100_000
    stalled._stream.feed = lambda _data: None
    stalled.start_reading()
    await until(lambda: b"carry on" in stalled.received[-20_000:])
    assert len(stalled.received) < 3_000_000


async def test_a_crashed_seat_is_logged_and_its_player_sees_no_traceback(hosted, caplog, capfd):
    invite = hosted.invite("Mira")
    other, client = await hosted.join("Brann"), await hosted.join(invite)
    client.type("!")
    assert await client.ends() == 1
    await until(lambda: "A fault with" in caplog.text)
    assert "Your screen has failed" in client.output
    assert not re.search("Traceback|ferryman|RuntimeError", client.output)
    assert capfd.readouterr() == ("", "")
    hosted.game.do("say carry on")
    await other.shows("carry on")
    await hosted.join(invite, "Seat of Mira")


async def test_closed_seats_are_freed_and_leave_the_streams_alone(hosted):
    streams = sys.stdout, sys.stderr
    seated = [await hosted.join(name) for name in ("Mira", "Brann")]
    for client in seated:
        client.type("a\x1b[97u\x1b[A")
        await client.shows("aa<up>")
        client.process.kill()
    await hosted.has_connected()

    def are_freed():
        gc.collect()
        return not any(app() for app in hosted.apps)

    await until(are_freed)
    assert (sys.stdout, sys.stderr) == streams


async def test_a_seat_hears_as_its_own_app_whoever_sent_the_command(hosted):
    await hosted.join("Mira")
    mira, active = hosted.app, []
    mira.draw = lambda: active.append(active_app.get())
    await hosted.join("Brann")
    brann = hosted.app
    brann.call_later(brann.connection.submit, "say hello")
    await until(lambda: "Brann says: hello" in mira.lines)
    assert set(active) == {mira}


@pytest.mark.parametrize(
    ("variables", "wanted", "unwanted"),
    [
        ({"TERM": "xterm-256color"}, r"48;5;234", r"[34]8;2;"),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, r"48;2;26;27;38", r"[34]8;5;"),
        ({"TERM": "xterm-kitty"}, r"48;2;26;27;38", r"[34]8;5;"),
        ({"TERM": "linux"}, r"40m", r"[34]8;[25];"),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, r"39;49m", r"[34]8;[25];"),
    ],
)
async def test_each_terminal_gets_the_colours_that_it_has(hosted, monkeypatch, variables, wanted, unwanted):
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "standard")
    monkeypatch.setenv("NO_COLOR", "1")
    client = await hosted.join("Mira", **variables)
    assert re.search(wanted, client.output)
    assert not re.search(unwanted, client.output)


def test_dark_panels_stay_apart_in_256_colours():
    panels = [(18, 18, 18), (26, 27, 38), (36, 40, 59), (65, 72, 104)]
    assert [nearest(panel) for panel in panels] == [233, 234, 235, 239]
    assert colours.fit("\x1b[1;38;2;255;0;0m38;2;1;2;3m", "256") == "\x1b[1;38;5;196m38;2;1;2;3m"
