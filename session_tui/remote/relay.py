"""A tunnel from a relay's port to this table's SSH port, kept by the system's ssh, which knows the GM's keys."""

import asyncio
import logging
import os
import subprocess
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from contextvars import Context

from session_tui.commands.hosting import Endpoint, Entrances, RelayStatus
from session_tui.errors import Refusal
from session_tui.remote.limits import GOODBYE_SECONDS
from session_tui.text import clean

FIRST_WAIT, LONGEST_WAIT = 1.0, 30.0
"""In seconds, between tries. Each wait is twice the last."""
REFUSED_WAIT = 300.0
"""After a login that the relay refused, since many ban an address that keeps trying."""
PATIENCE_SECONDS = 10
MAX_QUOTED = 200

_OPTIONS = (
    *("BatchMode=yes", "ExitOnForwardFailure=yes", f"ConnectTimeout={PATIENCE_SECONDS}"),
    *("ServerAliveInterval=10", "ServerAliveCountMax=3", "ControlPath=none"),
    *("ForwardAgent=no", "ForwardX11=no", "Tunnel=no", "PermitLocalCommand=no"),
)
_FORWARDS = ("localforward", "remoteforward", "dynamicforward")
_DENIED = "Permission denied ("
# What ssh says, and what it means. The first that fits counts.
_CAUSES = {
    "IDENTIFICATION HAS CHANGED": "The host key of {name} has changed. Run {login} to see the warning.",
    "Host key verification failed": "This machine does not know {name} yet. Run {login} once, and check its key.",
    _DENIED: "{name} did not take your key. Make {login} work without a password, then type host.",
    "Could not resolve": "No machine called {name} was found. Check the name, and that you are online.",
    "Connection refused": "{name} refused the connection. Check that its sshd runs, and on which port.",
    "port forwarding failed": (
        "{name} would not open port {port}. It is in use there, perhaps by a tunnel that dropped, "
        "or forwarding is forbidden."
    ),
    "not responding": "{name} has stopped answering.",
    "timed out": "{name} does not answer.",
    "unreachable": "There is no way to {name}. Check that you are online.",
    "No route": "There is no way to {name}. Check that you are online.",
}
_BLOCKED = (
    "The tunnel is open, but nothing answers at {far_end}. "
    "The relay's sshd needs GatewayPorts clientspecified, and its firewall must let port {port} in."
)

logger = logging.getLogger(__name__)


@asynccontextmanager
async def _running(*command: str) -> AsyncIterator[asyncio.StreamReader]:
    """Gives all that the program prints, and ends it afterwards."""
    try:
        process = await asyncio.create_subprocess_exec(
            *command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
    except OSError as error:
        raise Refusal(f"The ssh program cannot be run ({error.strerror}). Install OpenSSH's client.") from None
    guard = None
    try:
        if os.name == "posix":
            # If the game is killed, this pipe closes. An ssh that outlived it would keep the relay's port for good.
            guard = subprocess.Popen(["/bin/sh", "-c", f"read line || kill {process.pid}"], stdin=subprocess.PIPE)
        assert process.stdout is not None
        yield process.stdout
    finally:
        if guard:
            guard.communicate(b"\n")
        if not (process.stdout and process.stdout.at_eof()):
            with suppress(ProcessLookupError):
                process.kill()
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS):  # A proxy that ssh started may keep its output open.
                await process.wait()


async def _is_the_game(far_end: Endpoint) -> bool:
    """An sshd that keeps the port to itself tells ssh nothing of it, so the only test is to knock as a player does."""
    with suppress(OSError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            reader, writer = await asyncio.open_connection(far_end.name, far_end.port)
            try:
                return b"session-tui" in await reader.read(256)
            finally:
                writer.close()
    return False


class Relay:
    """Keeps one tunnel, from its making until `stop`, and opens it again whenever it drops."""

    def __init__(
        self, via: Endpoint, address: Endpoint | None, bind: str, port: int, on_change: Callable[[], None]
    ) -> None:
        self._via, self._address, self._on_change = via, address, on_change
        self._near_end = Endpoint(
            {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(bind, bind.strip("[]")), port
        )
        self.far_end = Endpoint((address or via).name, (address and address.port) or port)
        self.status = RelayStatus("connecting", f"Opening a tunnel to {via}.")
        self.is_stopped = False
        self._wait, self._hurry = FIRST_WAIT, asyncio.Event()
        self._task = asyncio.create_task(self._run(), context=Context())

    def is_for(self, entrances: Entrances) -> bool:
        return (entrances.via, entrances.address) == (self._via, self._address)

    def retry_now(self) -> None:
        self._hurry.set()

    def stop(self) -> None:
        if not self.is_stopped:
            self.is_stopped = True
            self._task.cancel()

    async def wait_stopped(self) -> None:
        await asyncio.wait([self._task])

    def _report(self, status: RelayStatus) -> None:
        if status != self.status:
            self.status = status
            self._on_change()

    def _report_down(self, cause: str) -> None:
        self._report(RelayStatus("down", f"The relay is down. {cause}"))

    async def _pause(self) -> None:
        self._hurry.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(self._wait):  # Python 3.11's wait_for can swallow a cancellation.
                await self._hurry.wait()
        self._wait = min(2 * self._wait, LONGEST_WAIT)

    async def _run(self) -> None:
        while not self.is_stopped:
            try:
                await self._read_settings()
                self._report_down(await self._hold_tunnel())
            except Refusal as refusal:
                self._report_down(str(refusal))
            except Exception as error:
                logger.exception("The tunnel failed")
                self._report_down(f"{type(error).__name__}: {clean(str(error))}")
            await self._pause()

    def _ssh(self, *options: str) -> list[str]:
        via = self._via
        login = [*(("-p", str(via.port)) if via.port else ()), *(("-l", via.user) if via.user else ())]
        return ["ssh", *options, *(f"-o{each}" for each in _OPTIONS), *login, "--", via.name]

    async def _read_settings(self) -> None:
        """The relay may be a nickname in the GM's ssh config, which could also forward other ports."""
        async with _running(*self._ssh("-G")) as output:
            lines = (await output.read()).decode(errors="replace").splitlines()
        settings = {key: value for key, _, value in (line.partition(" ") for line in lines)}
        if any(key in settings for key in _FORWARDS):
            raise Refusal(
                f"Your ssh config forwards other ports with {self._via.name}. Use a Host entry that has none."
            )
        if self._address is None and "hostname" in settings:
            self.far_end = Endpoint(clean(settings["hostname"]), self.far_end.port)

    async def _hold_tunnel(self) -> str:
        """Until ssh ends. Gives the reason."""
        said: deque[str] = deque(maxlen=30)
        checking = None
        try:
            async with _running(*self._ssh("-vNT", "-R", f":{self.far_end.port}:{self._near_end}")) as output:
                async for raw in output:
                    line = clean(raw.decode(errors="replace")).strip()
                    if line.startswith("debug1: remote forward success") and checking is None:
                        said.clear()
                        checking = asyncio.create_task(self._check_from_outside())
                    elif line and not line.startswith(("debug", "OpenSSH_")):
                        said.append(line)
        finally:
            if checking:
                checking.cancel()
        return self._cause(list(said), was_open=checking is not None)

    async def _check_from_outside(self) -> None:
        self._wait = FIRST_WAIT
        while not await _is_the_game(self.far_end):
            self._report_down(_BLOCKED.format(far_end=self.far_end, port=self.far_end.port))
            await self._pause()
        self._wait = FIRST_WAIT
        self._report(RelayStatus("up", f"The relay is up: players reach you at {self.far_end}."))

    def _cause(self, said: list[str], was_open: bool) -> str:
        via = self._via
        if was_open:
            return f"The link to {via.name} dropped, and is being opened again."
        sign = next((sign for sign in _CAUSES if any(sign in line for line in said)), None)
        if sign is None:
            return f"ssh says: {said[-1][:MAX_QUOTED]}" if said else "ssh ended without saying why."
        if sign == _DENIED:
            self._wait = REFUSED_WAIT
        login = f"ssh {f'-p {via.port} ' if via.port else ''}{f'{via.user}@' if via.user else ''}{via.name}"
        return _CAUSES[sign].format(name=via.name, login=f"“{login}”", port=self.far_end.port)
