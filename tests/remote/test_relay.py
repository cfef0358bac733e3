"""A tunnel to a real sshd. It is on 127.0.0.1 and the game on 127.0.0.2, so that both can have one port."""

import asyncio
import getpass
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from hosted import Probe
from openssh import until

from session_tui.remote import relay
from session_tui.remote.host import Host
from support.programs import needed

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs several loopback addresses, as Linux has.")


class Sshd:
    """A relay, and an `ssh` on the PATH that reads a config of the test's own in place of the user's."""

    def __init__(self, clients, folder):
        self._program, self._folder, self._ssh = needed("openssh-server", "sshd"), folder, shutil.which("ssh")
        self._host_key, self.key = clients.new_key(), clients.new_key()
        self._server, self._sessions = None, []
        self.config, self.known_hosts = folder / "ssh_config", folder / "relay_hosts"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.via = f"{getpass.getuser()}@nickname:{self.port}"
        self.known_hosts.write_text(f"relay {Path(f'{self._host_key}.pub').read_text()}")
        self.config.write_text(
            f'HostName 127.0.0.1\nHostKeyAlias relay\nIdentityFile "{self.key}"\nIdentitiesOnly yes\n'
            f"IdentityAgent none\nUserKnownHostsFile {self.known_hosts}\nGlobalKnownHostsFile /dev/null\n"
        )
        (folder / "ssh").write_text(f'#!/bin/sh\nexec {self._ssh} -F {self.config} "$@"\n')
        (folder / "ssh").chmod(0o700)

    async def start(self, *settings):
        """Each connection gets an sshd of its own, as under inetd, so that the test can cut them all."""
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)  # Its service would have made this.
        usual = (f'HostKey="{self._host_key}"', f'AuthorizedKeysFile="{self.key}.pub"', "StrictModes=no", "UsePAM=no")
        command = [self._program, "-i", "-f", "/dev/null", *(f"-o{each}" for each in (*settings, *usual))]
        self._server = socket.create_server(("127.0.0.1", self.port))

        def accept():
            with self._server.accept()[0] as link:
                self._sessions.append((subprocess.Popen(command, stdin=link, stdout=link), link.dup()))

        asyncio.get_running_loop().add_reader(self._server, accept)

    @property
    def has_tunnel(self):
        return any(session.poll() is None for session, _ in self._sessions)

    def stop(self):
        if self._server:
            asyncio.get_running_loop().remove_reader(self._server)
            self._server.close()
        for session, link in self._sessions:
            with link:
                if session.poll() is None:
                    link.shutdown(socket.SHUT_RDWR)
                session.wait()
        self._server, self._sessions = None, []


@pytest.fixture
async def sshd(clients, tmp_path, monkeypatch):
    (folder := tmp_path / "relay").mkdir()
    server = Sshd(clients, folder)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(relay, "FIRST_WAIT", 0.05)
    yield server
    server.stop()


@pytest.fixture
async def host(game, sshd):
    game.table.hosting = Host(game.table, Probe)
    yield game.table.hosting
    await game.table.wind_down()


async def becomes(host, state, words=""):
    await until(lambda: host.relay.state == state and words in host.relay.text, lambda: host.relay)


def port_of(host):
    return int(host.address.rpartition(":")[2])


async def test_a_player_joins_through_the_relay_which_comes_back_after_a_drop(game, host, sshd, clients):
    await sshd.start()
    assert "Opening a tunnel" in game.text(f"host bind=127.0.0.2 port=0 web=0 via={sshd.via}")
    await becomes(host, "up")
    invite = game.do("invite Mira")["invite"]
    assert invite["command"] == f"ssh -p {port_of(host)} mira@127.0.0.1"
    await clients.ssh(port_of(host), "mira", invite["passphrase"]).shows("Seat of Mira")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", host.entrances.web))

    sshd.stop()
    await becomes(host, "down", "refused the connection")
    meanwhile = game.text("invite Brann")
    assert "brann@127.0.0.2" in meanwhile and "works only on this machine" in meanwhile
    await sshd.start()
    await becomes(host, "up")
    await clients.ssh(port_of(host), "mira", invite["passphrase"]).shows("Seat of Mira")

    game.do("host via=off")
    await until(lambda: not sshd.has_tunnel)
    assert host.relay is None and host.address


def forget_the_relay(sshd):
    sshd.known_hosts.write_text("")


def expect_another_key(sshd):
    sshd.known_hosts.write_text(f"relay {Path(f'{sshd.key}.pub').read_text()}")


def forward_more(sshd):
    sshd.config.write_text(sshd.config.read_text() + "RemoteForward 9 127.0.0.1:9\n")


@pytest.mark.parametrize(
    ("settings", "change", "words", "why"),
    [
        (["AuthorizedKeysFile=none"], None, "", "nickname did not take your key"),
        (["AllowTcpForwarding=no"], None, "", "nickname would not open port"),
        ([], forget_the_relay, "", "does not know nickname yet"),
        ([], expect_another_key, "", "host key of nickname has changed"),
        ([], forward_more, "", "forwards other ports"),
        ([], None, "address=127.0.0.3", "needs GatewayPorts clientspecified"),
    ],
    ids=["key refused", "forwarding refused", "unknown", "changed", "other forwards", "kept to itself"],
)
async def test_a_failure_is_told_in_plain_words(game, host, sshd, settings, change, words, why):
    await sshd.start(*settings)
    if change:
        change(sshd)
    game.do(f"host bind=127.0.0.2 port=0 via={sshd.via} {words}")
    await becomes(host, "down", why)
    assert why in game.text("host")


async def test_a_machine_without_ssh_says_so(game, host, sshd, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    game.do(f"host bind=127.0.0.2 port=0 via={sshd.via}")
    await becomes(host, "down", "Install OpenSSH")


async def test_serve_keeps_the_relay_and_the_page_and_leaves_no_tunnel_when_killed(game, sshd, clients):
    await sshd.start()
    game.close()
    options = ["--bind", "127.0.0.2", "--port", "0", "--web-port", "0", "--via", sshd.via]
    command = [sys.executable, "-c", "from session_tui.cli import main; main()", "serve", game.folder, *options]
    serving = await clients.start(command, os.environ, size=(120, 40)).shows("The relay is up")
    assert re.search(r"The phone page is at http://127\.0\.0\.2:\d+/", serving.text)
    serving.process.send_signal(signal.SIGKILL)
    await until(lambda: not sshd.has_tunnel)
