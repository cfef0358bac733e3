"""The real OpenSSH client in a pseudo-terminal, with none of the user's own settings, keys or agent."""

import asyncio
import fcntl
import os
import signal
import struct
import subprocess
import termios
from contextlib import suppress
from itertools import count

import pyte

PATIENCE = 60
"""In seconds. Only a failing test waits this long."""


async def until(condition, explain=lambda: ""):
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.03)
            return
    raise AssertionError(f"It never happened.\n{explain()}")


def _heed_ctrl_c():
    """A suite that runs as a background job would pass on that it ignores the signal."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Program:
    """A program and the terminal that it draws on."""

    def __init__(self, command, environment, size=(80, 24)):
        self.master, slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.received = b""
        self._text = ""
        self._unsent = b""
        self._is_drained = False
        self._set_size(*size)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), slave)
        self.process = subprocess.Popen(
            command, env=environment, start_new_session=True, preexec_fn=_heed_ctrl_c, **streams
        )
        os.close(slave)
        os.set_blocking(self.master, False)
        self._loop = asyncio.get_running_loop()
        self.start_reading()

    def start_reading(self):
        self._loop.add_reader(self.master, self._read)

    def stop_reading(self):
        self._loop.remove_reader(self.master)

    def _read(self):
        try:
            data = os.read(self.master, 65_536)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        self.received += data
        self._stream.feed(data)
        if not data:
            self._is_drained = True
            self.stop_reading()

    def type(self, keys):
        self._unsent += keys.encode() if isinstance(keys, str) else keys
        self._loop.add_writer(self.master, self._write)

    def _write(self):
        try:
            self._unsent = self._unsent[os.write(self.master, self._unsent) :]
        except BlockingIOError:
            return
        except OSError:
            self._unsent = b""
        if not self._unsent:
            self._loop.remove_writer(self.master)

    def _set_size(self, width, height):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def resize(self, width, height):
        self._set_size(width, height)
        self.screen.resize(min(height, 120), min(width, 400))
        self.process.send_signal(signal.SIGWINCH)

    @property
    def text(self):
        """What is on the screen. A wait asks a hundred times a second, so it is worked out only after a change."""
        if self.screen.dirty:
            self.screen.dirty.clear()
            self._text = "\n".join(line.rstrip() for line in self.screen.display)
        return self._text

    async def shows(self, text):
        await until(lambda: text in self.text, lambda: f"No {text!r} in:\n{self.text}")
        return self

    async def ends(self):
        """Its exit status."""
        await until(lambda: self._is_drained and self.process.poll() is not None, lambda: self.text)
        return self.process.returncode

    @property
    def output(self):
        return self.received.decode(errors="replace")

    def close(self):
        self.process.kill()
        self.process.wait()
        self.stop_reading()
        self._loop.remove_writer(self.master)
        os.close(self.master)


class Clients:
    """Starts programs, and ends them all afterwards."""

    def __init__(self, folder):
        self.folder = folder
        self._programs = []
        self._numbers = count()
        self._askpass = folder / "askpass"
        self._askpass.write_text('#!/bin/sh\nprintf "%s\\n" "$PASSPHRASE"\n')
        self._askpass.chmod(0o700)

    def start(self, command, environment, size=(80, 24)):
        self._programs.append(Program(command, environment, size))
        return self._programs[-1]

    def new_key(self, kind="ed25519"):
        path = self.folder / f"key {next(self._numbers)}"
        subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", "", "-C", "Zoë at home", "-f", path], check=True)
        return path

    def ssh(
        self, port, user, passphrase="", *options, key=None, then=(), program="ssh", size=(80, 24), tries=1, **variables
    ):
        settings = {
            "Port": port,
            "User": user,
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": "/dev/null",
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": variables.get("SSH_AUTH_SOCK", "none"),
            "IdentityFile": f'"{key}"' if key else "none",
            "IdentitiesOnly": "yes",
            "NumberOfPasswordPrompts": tries,
            "EscapeChar": "none",
            "SendEnv": "COLORTERM NO_COLOR",
        }
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "TERM": "xterm-256color",
            "SSH_ASKPASS": str(self._askpass),
            "SSH_ASKPASS_REQUIRE": "force",
            "PASSPHRASE": passphrase or "",
        }
        command = [program, "-F", "none", *(f"-o{name}={value}" for name, value in settings.items()), *options]
        return self.start([*command, "127.0.0.1", *then], environment | variables, size)

    def close(self):
        for program in self._programs:
            program.close()
