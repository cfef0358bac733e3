"""A server that starts with what the machine has, or says why it did not."""

import asyncio
import errno
import os
import re
import socket
import struct
import subprocess
import sys
from contextlib import closing
from unittest.mock import Mock

import asyncssh
import pytest
from openssh import PATIENCE, until

from session_tui.errors import Refusal
from session_tui.remote import network
from session_tui.remote.ssh import server

WITHOUT_ML_KEM = """
from cryptography.hazmat.backends.openssl import backend
type(backend).mlkem_supported = lambda _: False
"""
LEAVING_A_MESS = """
from session_tui.remote.ssh.session import Session
class Mess:
    def __del__(self): raise ValueError("left half done")
async def forgotten(): pass
lose = Session.connection_lost
Session.connection_lost = lambda *given: (lose(*given), Mess(), forgotten())
"""
WITHOUT_CRYPTOGRAPHY = "import sys; sys.modules['cryptography'] = None"
WITH_BAD_OPTIONS = "from session_tui.remote.ssh import server; server._key_exchanges = lambda: ['abacus']"


def serve_command(game, preparation):
    game.close()
    program = f"{preparation}\nfrom session_tui.cli import main; main()"
    return [sys.executable, "-c", program, "serve", game.folder, "--bind", "127.0.0.1", "--port", "0"]


async def test_a_player_joins_where_cryptography_lacks_ml_kem(hostable, clients):
    invite = hostable.do("invite Mira")["invite"]
    serving = await clients.start(serve_command(hostable, WITHOUT_ML_KEM), os.environ).shows("Ctrl-C")
    port = re.search(r"127\.0\.0\.1:(\d+)", serving.output)[1]
    await clients.ssh(port, "mira", invite["passphrase"]).shows("Brann")


async def test_what_a_dropped_seat_leaves_goes_to_the_fault_log_and_not_the_terminal(hostable, clients, home):
    invite, log = hostable.do("invite Mira")["invite"], home / "session-tui.log"
    serving = await clients.start(serve_command(hostable, LEAVING_A_MESS), os.environ).shows("Host key")
    port = re.search(r"127\.0\.0\.1:(\d+)", serving.output)[1]
    (await clients.ssh(port, "mira", invite["passphrase"]).shows("Brann")).process.kill()
    await until(lambda: log.exists() and "never awaited" in log.read_text(), lambda: serving.output)
    serving.process.terminate()
    assert await serving.ends() == 0
    assert "left half done" in log.read_text()
    assert not re.search("Traceback|Warning", serving.output)


@pytest.mark.parametrize(
    ("preparation", "cause"),
    [(WITHOUT_CRYPTOGRAPHY, "cryptography"), (WITH_BAD_OPTIONS, "abacus")],
    ids=["importing", "options"],
)
def test_serve_fails_with_the_cause_and_does_not_say_hosting(game, preparation, cause):
    done = subprocess.run(serve_command(game, preparation), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    assert re.match(f"Error: The server did not start: .*{cause}", done.stderr)


async def test_host_refuses_with_the_cause_and_frees_its_port(hostable, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with monkeypatch.context() as broken:
        broken.setattr(server, "_key_exchanges", lambda: ["abacus"])
        assert re.match("The server did not start: .*abacus", hostable.refusal(f"host bind=127.0.0.1 port={port}"))
    assert hostable.table.surroundings.hosting == ""
    assert f"Hosting at 127.0.0.1:{port}" in hostable.text(f"host bind=127.0.0.1 port={port}")
    await hostable.table.wind_down()


async def greeting(port):
    """The first bytes of the answer, from either server."""
    async with asyncio.timeout(PATIENCE):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        with closing(writer):
            return await reader.readexactly(4)


async def test_the_server_allows_two_minutes_to_log_in(hostable, monkeypatch):
    connect = Mock(wraps=asyncssh.SSHServerConnection)
    monkeypatch.setattr(asyncssh, "SSHServerConnection", connect)
    hostable.do("host bind=127.0.0.1 port=0")
    await greeting(hostable.table.hosting.address.rpartition(":")[2])
    assert connect.call_args.args[1].login_timeout == 120
    await hostable.table.wind_down()


@pytest.mark.parametrize(
    "error",
    [OSError(errno.EINVAL, "The specified network name is no longer available"), OSError(errno.EMFILE, "Too many")],
    ids=["as Windows reports a reset", "out of files"],
)
async def test_both_ports_stay_open_after_an_accept_fails(hostable, monkeypatch, error):
    accept, failed = socket.socket.accept, set()

    def fail_once(listening):
        connection, peer = accept(listening)
        if (port := listening.getsockname()[1]) not in failed:
            failed.add(port)
            connection.close()
            raise error
        return connection, peer

    monkeypatch.setattr(socket.socket, "accept", fail_once)
    hostable.do("host bind=127.0.0.1 port=0 web=0")
    hosting = hostable.table.hosting
    answers = {int(hosting.address.rpartition(":")[2]): b"SSH-", hosting.entrances.web: b"HTTP"}
    for port, answer in answers.items():
        socket.create_connection(("127.0.0.1", port)).close()
        with socket.create_connection(("127.0.0.1", port)) as reset:
            reset.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        assert await greeting(port) == answer
    assert failed == set(answers)
    await hostable.table.wind_down()


@pytest.mark.parametrize(("port", "is_reserved"), [(80, False), (2323, True)])
def test_a_reserved_port_is_not_called_too_low(monkeypatch, port, is_reserved):
    monkeypatch.setattr(socket, "create_server", Mock(side_effect=PermissionError(errno.EACCES, "denied")))
    with pytest.raises(Refusal) as refusal:
        network.listening_socket("127.0.0.1", port)
    assert ("reserved" in str(refusal.value), "above 1023" in str(refusal.value)) == (is_reserved, not is_reserved)
