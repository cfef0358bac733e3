"""A server that starts with what the machine has, or says why it did not."""

import os
import re
import socket
import subprocess
import sys
from unittest.mock import Mock

import asyncssh
import pytest

from session_tui.connection import Connection
from session_tui.game.seat import GM
from session_tui.remote.ssh import server

WITHOUT_ML_KEM = """
from cryptography.hazmat.backends.openssl import backend
type(backend).mlkem_supported = lambda _: False
"""
FAILING_TO_LISTEN = """
import asyncssh
async def listen(**_): raise OSError("Too many open files")
asyncssh.listen = listen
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


@pytest.mark.parametrize(
    ("preparation", "cause"),
    [(FAILING_TO_LISTEN, "Too many open files"), (WITHOUT_CRYPTOGRAPHY, "cryptography"), (WITH_BAD_OPTIONS, "abacus")],
    ids=["listening", "importing", "options"],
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


async def test_the_server_allows_two_minutes_to_log_in(hostable, monkeypatch):
    listen = Mock(wraps=asyncssh.listen)
    monkeypatch.setattr(asyncssh, "listen", listen)
    hostable.do("host bind=127.0.0.1 port=0")
    await hostable.table.hosting.wait_started()
    assert listen.call_args.kwargs["options"].login_timeout == 120
    await hostable.table.wind_down()


async def test_the_gms_screen_is_told_of_a_server_that_fails_late(hostable, monkeypatch):
    async def listen(**_):
        raise OSError("Too many open files")

    gm = Connection(hostable.table, GM)
    with monkeypatch.context() as broken:
        broken.setattr(asyncssh, "listen", listen)
        reply = await gm.submit("host bind=127.0.0.1 port=0")
    assert reply.error.startswith("The server did not start: Too many open files.")
    assert not reply.shown
    assert (await gm.submit("host bind=127.0.0.1 port=0")).ok
    await hostable.table.wind_down()
