"""Nobody gets further than their seat."""

import asyncio
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from openssh import until

from session_tui.commands.hosting import REMOTE_GM
from session_tui.remote import limits


async def test_each_invite_opens_its_own_seat_and_no_other(hosted, clients):
    mira, gm, watch = map(hosted.invite, ("Mira", "gm", "watch"))
    assert mira["command"] == f"ssh -p {hosted.port} mira@127.0.0.1"
    assert await hosted.is_refused(gm | {"passphrase": mira["passphrase"]})
    assert await hosted.is_refused(gm | {"passphrase": ""})
    assert await hosted.is_refused(mira | {"user": "brann"})
    assert not hosted.apps
    for invite, seat in ((mira, "Mira"), (gm, "gm"), (watch, "watcher")):
        await hosted.join(invite, f"Seat of {seat}")
        assert hosted.app.connection.seat.remote
    assert hosted.connected == ["Mira", "GM", "watch"]
    assert "only watches" in (await hosted.app.connection.submit("say hello")).error
    assert mira["fingerprint"] in subprocess.check_output(
        ["ssh-keygen", "-lf", clients.folder / "known_hosts"], text=True
    )


async def test_a_passphrase_survives_a_phone(hosted):
    invite = hosted.invite("Mira")
    await hosted.join({"user": "Mira", "passphrase": invite["passphrase"].capitalize().replace("-", " ") + " "})


@pytest.mark.parametrize(("kind", "form"), [("ed25519", "pasted"), ("ecdsa", "quoted"), ("rsa", "file")])
async def test_a_key_takes_the_place_of_a_passphrase(hosted, clients, kind, form):
    key = clients.new_key(kind)
    public = Path(f"{key}.pub")
    line = public.read_text().strip()
    given = {"pasted": line.replace(" ", "\u00a0", 1), "quoted": f'"{line}"', "file": public}[form]
    invite = hosted.invite(f"Mira key={given}")
    assert invite["passphrase"] is None
    assert await hosted.is_refused(invite, key=clients.new_key())
    assert await hosted.is_refused(hosted.invite("gm") | {"passphrase": ""}, key=key)
    await hosted.join(invite, "Seat of Mira", key=key)


async def test_revoke_disconnects_at_once_and_undo_does_not_reverse_it(hosted):
    invite = hosted.invite("Mira")
    client = await hosted.join(invite)
    connection = hosted.app.connection
    hosted.game.do("Mira shaken 3r\nrevoke Mira")
    assert hosted.connected == []
    assert not (await connection.submit("say still here")).ok
    hosted.game.do("say after she left\nundo")
    await client.ends()
    assert "ended your invite" in client.output
    assert "after she left" not in client.output
    assert await hosted.is_refused(invite)


async def test_a_login_that_waited_until_it_was_revoked_gets_no_screen(hosted, clients):
    invite = hosted.invite("Mira")
    with tempfile.TemporaryDirectory() as short:
        control = Path(short) / "control"
        hosted.ssh(invite, "-N", "-M", f"-S{control}")
        await until(control.exists)
        hosted.game.do("revoke Mira")
        assert await hosted.ssh(invite, f"-S{control}").ends() == 255
    assert not hosted.apps


async def test_a_kicked_player_can_return_and_a_new_invite_ends_the_old(hosted):
    old = hosted.invite("Mira")
    client = await hosted.join(old)
    hosted.game.do("kick Mira")
    await client.ends()
    assert "disconnected you" in client.output
    client = await hosted.join(old)
    new = hosted.invite("Mira")
    await client.ends()
    assert await hosted.is_refused(old)
    await hosted.join(new)


async def test_a_removed_character_has_no_seat_until_that_is_undone(hosted):
    invite = hosted.invite("Mira")
    client = await hosted.join(invite)
    hosted.game.do("remove Mira")
    await client.ends()
    assert "no longer in this game" in client.output
    assert await hosted.is_refused(invite)
    hosted.game.do("undo")
    await hosted.join(invite, "Seat of Mira")


async def test_an_invite_follows_the_character_and_never_the_name(hosted):
    mira, brann = hosted.invite("Mira"), hosted.invite("Brann")
    hosted.game.do("rename Mira Мира\nremove Brann\nadd Mira\nadd Brann")
    await hosted.join(mira, "Seat of Мира")
    assert await hosted.is_refused(brann)
    assert [hosted.invite(name)["user"] for name in ("Mira", "Brann")] == ["mira2", "brann"]
    assert await hosted.is_refused(brann)


async def test_a_remote_gm_is_told_before_locking_themselves_out(hosted):
    client = await hosted.join("gm")
    for line in ("host off", "revoke gm"):
        assert f"{line} force" in hosted.game.send(line, REMOTE_GM)["error"]
    assert "own keyboard" in hosted.game.send("host bind=127.0.0.1 port=0", REMOTE_GM)["error"]
    assert "only way back in" in hosted.game.send("invite gm", REMOTE_GM)["warnings"][-1]
    assert hosted.connected == ["GM"]
    assert hosted.game.send("revoke gm force", REMOTE_GM)["ok"]
    await client.ends()


async def test_there_is_no_command_and_no_file_transfer(hosted, tmp_path):
    invite = hosted.invite("gm")
    command = hosted.ssh(invite, then=["touch", tmp_path / "made"])
    transfer = hosted.ssh(invite, program="sftp")
    no_terminal = hosted.ssh(invite, "-T")
    assert all([await client.ends() for client in (command, transfer, no_terminal)])
    assert "exec request failed" in command.output
    assert "subsystem request failed" in transfer.output
    assert "needs a terminal" in no_terminal.output
    assert not (tmp_path / "made").exists()
    assert not hosted.apps


async def test_there_is_no_forwarding(hosted, tmp_path):
    invite = hosted.invite("gm")
    with socket.create_server(("127.0.0.1", 0)) as target:
        address = f"127.0.0.1:{target.getsockname()[1]}"
        strictly = ("-N", "-oExitOnForwardFailure=yes")
        outward = hosted.ssh(invite, f"-W{address}")
        inward = hosted.ssh(invite, *strictly, f"-R127.0.0.1:0:{address}")
        by_file = hosted.ssh(invite, *strictly, f"-R{tmp_path.parent / 'socket'}:{address}")
        assert [await client.ends() for client in (outward, inward, by_file)] == [255] * 3
        target.setblocking(False)
        with pytest.raises(BlockingIOError):
            target.accept()
    assert "stdio forwarding failed" in outward.output
    assert "forwarding failed" in inward.output
    assert "forwarding failed" in by_file.output


async def test_there_is_no_agent_forwarding(hosted, clients, monkeypatch):
    with tempfile.TemporaryDirectory() as short:
        agent = Path(short) / "agent"
        clients.start(["ssh-agent", "-D", "-a", agent], None)
        await until(agent.exists)
        # asyncssh would put the socket of a forwarded agent in the temporary folder.
        monkeypatch.setattr(tempfile, "tempdir", short)
        client = await hosted.ssh(hosted.invite("gm"), "-A", "-v", SSH_AUTH_SOCK=str(agent)).shows("Seat of")
        assert "Requesting authentication agent forwarding" in client.output
        assert list(Path(short).iterdir()) == [agent]


async def test_wrong_passphrases_are_limited_without_locking_out_their_address(hosted, monkeypatch, caplog):
    monkeypatch.setattr(limits, "MAX_DELAY", 0.05)
    invite = hosted.invite("Mira")
    guessers = [hosted.ssh(invite | {"passphrase": "a-wrong-guess"}, tries=10) for _ in range(6)]
    for guesser in guessers:
        assert await guesser.ends() == 255
        assert guesser.output.count("please try again") == limits.MAX_WRONG_PASSPHRASES - 1
        assert "Too many wrong passphrases" in guesser.output
    await hosted.join(invite)
    assert "a-wrong-guess" not in caplog.text


def test_an_allowance_gives_a_burst_and_then_a_bounded_wait(monkeypatch):
    monkeypatch.setattr(limits.time, "monotonic", lambda: 100.0)
    allowance = limits.RateLimit(burst=2, per_second=0.5)
    assert [allowance.spend() for _ in range(8)] == [0, 0, 2, 4, 6, 8, 8, 8]


async def idle_connection(port):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    await reader.readline()
    return reader, writer


async def test_idle_connections_are_limited_and_make_way_for_a_player(hosted):
    seated = await hosted.join("Brann")
    idle = [await idle_connection(hosted.port) for _ in range(limits.MAX_LOGGING_IN + 5)]
    await hosted.join("Mira")
    await until(lambda: sum(reader.at_eof() or bool(reader.exception()) for reader, _ in idle) == 6)
    assert seated.process.poll() is None
    for _, writer in idle:
        writer.close()


async def test_a_connection_that_never_logs_in_is_closed(hosted, monkeypatch):
    monkeypatch.setattr(limits, "LOGIN_SECONDS", 0.1)
    hosted.game.do("host off\nhost bind=127.0.0.1 port=0")
    reader, writer = await idle_connection(hosted.port)
    await until(lambda: reader.at_eof() or reader.exception())
    writer.close()


async def test_a_full_table_still_takes_the_gm_and_a_returning_player(hosted, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SCREENS", 3)
    mira, watch = hosted.invite("Mira"), hosted.invite("watch")
    for invite in (mira, watch, watch):
        await hosted.join(invite)
    await hosted.join(watch, "The table is full")
    await hosted.join(mira)
    await hosted.join("gm")


async def test_a_seat_cannot_write_a_file_or_open_a_browser_on_the_host(hosted, tmp_path, monkeypatch):
    opened, downloads = [], tmp_path / "downloads"
    downloads.mkdir()
    (tmp_path / "notes").write_text("notes")
    monkeypatch.setattr("webbrowser.open", opened.append)
    client = await hosted.join("gm")
    app = hosted.app
    app.call_later(app.open_url, "about:blank")
    app.call_later(app.action_screenshot, path=str(downloads))
    app.call_later(app.save_screenshot, path=str(downloads))
    app.call_later(app.deliver_text, tmp_path / "notes", save_directory=downloads)
    client.type("done")
    await client.shows("done")
    assert opened == []
    assert list(downloads.iterdir()) == []
