"""The installed program and its real screens, from the GM's terminal to the players'."""

import asyncio
import gc
import io
import os
import re
import shutil
import signal
import socket
import subprocess
import sysconfig

import pytest
from hosted import Hosted
from openssh import PATIENCE, until
from session_tui.screens.app import LocalApp, remote_app
from session_tui.screens.link import REACTION_SECONDS
from textual.widgets import Markdown

from benchmarks import seats
from session_tui.remote import limits
from session_tui.remote.ssh.terminal import HAND_BACK
from support.game import told

PROGRAM = shutil.which("session-tui", path=sysconfig.get_path("scripts"))
ON_LOOPBACK = ("--bind", "127.0.0.1", "--port")
FIGHT = "npc Lurker +3 hidden\nfight\ninit Mira 30\ninit Brann 25\ninit Teth 20\ninit Guard 15\ninit Lurker 10"


def own_terminal():
    plain = {name: value for name, value in os.environ.items() if name not in ("COLORTERM", "NO_COLOR")}
    return plain | {"TERM": "xterm-256color"}


def port_in(text):
    return int(re.search(r"127\.0\.0\.1:(\d+)", text)[1])


def passphrase_in(text):
    return re.search(r"Passphrase: ([a-z-]+)", text)[1]


@pytest.fixture
async def fight(game, clients):
    game.do(FIGHT)
    while game.status()["fight"]["turn"] != "Mira":
        game.do("next")
    yield Hosted(game, clients, remote_app)
    await game.table.wind_down()


async def test_a_player_plays_resizes_drops_and_rejoins(fight):
    game, invite = fight.game, fight.invite("Mira")
    mira = await fight.join(invite, "Your turn")
    brann = await fight.join("Brann", "Mira's turn")
    assert "● 2/2" in brann.text
    mira.type("for the ferry\r")
    await brann.shows("for the ferry")
    mira.type("\rend t\r")
    await brann.shows("Your turn")
    assert b"\x07" in brann.received

    mira.resize(120, 40)
    await until(lambda: mira.screen.display[-1].strip() and "┬" in mira.screen.display[2], lambda: mira.text)
    assert game.status()["fight"]["turn"] == "Brann"

    game.do("ask Mira perceive 17")
    await mira.shows("roll Perceive")
    mira.process.kill()
    await fight.has_connected("Brann")
    again = await fight.join(invite, "roll Perceive")
    await asyncio.sleep(REACTION_SECONDS)
    again.type("\r")
    await until(lambda: not game.state.requests)
    assert not any("Lurker" in client.output for client in (mira, brann, again))

    again.type("\x11")
    assert await again.ends() == 0
    assert HAND_BACK in again.output


async def test_an_idle_seat_is_sent_nothing_even_while_the_gm_works_in_secret(fight):
    mira = await fight.join("Mira", "Your turn")
    mira.type(":say hel")
    await mira.shows("Mira says: hel")
    await quiet(mira)
    sent = len(mira.received)
    fight.game.do("note the ferryman\nLurker shaken 3r\nroll d20 secret")
    await asyncio.sleep(1.2)
    assert len(mira.received) == sent


async def test_a_watcher_follows_the_fight_cannot_act_and_is_freed_afterwards(fight):
    watcher = await fight.join("watch", "Mira's turn")
    before = fight.table.campaign.head
    watcher.type("n:next\r")
    await watcher.shows("only watches")
    assert fight.table.campaign.head == before
    fight.game.do("next")
    await watcher.shows("Brann's turn")
    watcher.process.kill()
    await until(lambda: gc.collect() >= 0 and fight.app is None)


async def test_a_burst_stays_in_order_and_a_bare_shift_or_a_bad_byte_is_no_key(fight):
    mira = await fight.join("Mira", "Your turn")
    mira.type(":say ab\x7fc\rsay t")
    await mira.shows("❯ say t")
    os.write(mira.master, b"\xff\x1b[57441;2u")
    mira.type("wo\r\x1b2\x1b1?\x1bthree\r\rend t\r")
    await until(lambda: fight.game.status()["fight"]["turn"] == "Brann")
    said = [line.text for entry in fight.table.campaign.newest_first() for line in told(entry) if line.tone == "chat"]
    assert said[::-1] == ["Mira says: ac", "Mira says: two", "Mira says: three"]


async def test_no_stock_action_of_the_real_screens_reaches_the_host(fight, tmp_path, monkeypatch):
    opened, signalled, downloads = [], [], tmp_path / "downloads"
    downloads.mkdir()
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("textual.app.os.kill", lambda *signal: signalled.append(signal))
    gm, other = await fight.join("gm", "Mira's turn"), await fight.join("Brann", "Mira's turn")
    app = fight.apps[0]()
    app.call_later(app.action_screenshot, path=str(downloads))
    app.call_later(app.deliver_text, io.StringIO("notes"), save_directory=downloads, save_filename="notes")
    app.call_later(app.action_suspend_process)
    app.call_later(lambda: app.screen.mount(Markdown("[a link](about:blank)")))
    await until(lambda: app.screen.query(Markdown))
    markdown = app.screen.query_one(Markdown)
    markdown.post_message(Markdown.LinkClicked(markdown, "about:blank"))
    gm.type("\x1a?\t")
    await gm.shows("Asked your terminal")
    monkeypatch.undo()
    assert (opened, signalled, list(downloads.iterdir())) == ([], [], [])
    assert b"\x1b]52;" in gm.received
    assert b"\x1b]52;" not in other.received


async def test_exit_ends_only_that_seat(fight):
    mira, brann = await fight.join("Mira", "Your turn"), await fight.join("Brann", "Mira's turn")
    mira.type(":exit\r")
    assert await mira.ends() == 0
    await brann.shows("● 1/2")


async def quiet(client):
    sent = -1
    while sent != len(client.received):
        sent = len(client.received)
        await asyncio.sleep(0.5)


async def test_a_remote_gm_has_the_full_screen_and_none_of_the_hosts_files(fight, tmp_path, home):
    gm = await fight.join("gm", "Lurker")
    gm.type(":invite Teth\r")
    await gm.shows("Passphrase:")
    await fight.join({"user": "teth", "passphrase": passphrase_in(gm.text)}, "Teth")
    connection = fight.apps[0]().connection
    (tmp_path / "party.csv").write_text("name\nIntruder\n")
    for line in ("export party {}/out.csv", "export recap {}/out.md", "import {}/party.csv", "rules reload {}/r.yaml"):
        assert not (await connection.submit(line.format(tmp_path))).ok
    assert not list(tmp_path.glob("out.*"))


async def test_the_gm_hosts_from_their_own_screen_in_their_own_colours(game, clients, home):
    game.close()
    gm = await clients.start([PROGRAM, "play", game.folder], own_terminal()).shows("Mira")
    with socket.create_server(("127.0.0.1", 0)) as busy:
        gm.type(f":host bind=127.0.0.1 port={busy.getsockname()[1]}\r")
        await gm.shows("is in use")
    gm.type("\x15host bind=127.0.0.1 port=0\r")
    await gm.shows("Hosting at 127.0.0.1")
    gm.type("invite Mira\r")
    await gm.shows("Host key:")
    port = int(re.search(r"ssh -p (\d+) mira@", gm.text)[1])  # Both ends are matched, as a frame may be half drawn.
    mira = await clients.ssh(port, "mira", passphrase_in(gm.text), COLORTERM="truecolor").shows("Brann")
    gm.type("\x1b")
    await gm.shows("● Mira")
    gm.type("\x11")
    assert (await gm.ends(), await mira.ends()) == (0, 0)
    assert f"{HAND_BACK}The GM has stopped hosting." in mira.output
    assert "8;2;" in mira.output
    assert "8;2;" not in gm.output
    assert "Traceback" not in gm.output
    assert not (home / "session-tui.log").exists()


async def test_the_gms_screen_waits_for_a_slow_guest_to_read_the_goodbye(hosted, monkeypatch):
    monkeypatch.setattr(limits, "GOODBYE_SECONDS", PATIENCE)
    mira = await hosted.join("Mira")
    mira.process.send_signal(signal.SIGSTOP)
    loop = asyncio.get_running_loop()
    async with LocalApp(hosted.table).run_test():
        woken_at = loop.call_later(0.3, mira.process.send_signal, signal.SIGCONT).when()
    assert loop.time() > woken_at
    assert await mira.ends() == 0
    assert f"{HAND_BACK}The GM has stopped hosting." in mira.output


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, ":host off force\r"], ids=["term", "ctrl-c", "gm"])
async def test_serve_invites_the_gm_on_a_terminal_and_ends_cleanly(game, clients, home, stop):
    game.close()
    server = await clients.start([PROGRAM, "serve", game.folder, *ON_LOOPBACK, "0"], own_terminal()).shows("Host key")
    gm = await clients.ssh(port_in(server.output), "gm", passphrase_in(server.output)).shows("Guard")
    gm.type(":pay Mira +5cp\rundo\rredo\r\x1b")
    await gm.shows("Redid")  # Unlike the payment, this shows in no preview.
    gm.type(stop) if isinstance(stop, str) else server.process.send_signal(stop)
    assert (await server.ends(), await gm.ends()) == (0, 0)
    assert "stopped hosting" in gm.output
    assert "Traceback" not in server.output
    assert not (home / "session-tui.log").exists()
    game.reopen()
    assert game.status()["characters"]["Mira"]["purse"] == {"cp": 5}


def test_serve_prints_no_passphrase_to_a_log(game, home):
    game.close()
    with subprocess.Popen([PROGRAM, "serve", game.folder, *ON_LOOPBACK, "0"], stdout=subprocess.PIPE) as server:
        try:
            said = b"".join(server.stdout.readline() for _ in range(3)).decode()
        finally:
            server.terminate()
        assert server.wait(PATIENCE) == 0
    assert f'session-tui run "{game.folder}" -c "invite gm"' in said
    assert not list((home / "secrets").glob("invites*"))


def test_serve_on_a_busy_port_says_so(game):
    game.close()
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        ended = subprocess.run([PROGRAM, "serve", game.folder, *ON_LOOPBACK, port], capture_output=True, text=True)
    assert ended.returncode == 1
    assert ended.stderr.startswith(f"Error: Port {port} is in use")


def test_the_benchmark_runs_and_a_turn_costs_under_a_third_of_a_repaint(tmp_path):
    figures = seats.measure(tmp_path, playing=2, most=3, turns=4, idle_seconds=0.1)
    assert figures.seats_that_saw_a_turn == 3
    assert 0 < figures.turn_bytes < figures.repaint_bytes / 3
