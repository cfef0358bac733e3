"""The default routes, read from the system's routing table. Nothing is sent anywhere to learn them."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from ipaddress import IPv4Address
from pathlib import Path
from typing import NamedTuple

LINUX_TABLES = Path("/proc/net")
MAX_TOOL_SECONDS = 2

_UP, _REJECT = 0x1, 0x200
# The words in these rows are in the user's language, so only the numbers are matched.
_WINDOWS_IPV4 = re.compile(r"^ *0\.0\.0\.0 +0\.0\.0\.0 +(\S+).* (\d+\.\d+\.\d+\.\d+) +(\d+)\s*$", re.MULTILINE)
_WINDOWS_IPV6 = re.compile(r"^ *([1-9]\d*) +(\d+) +::/0 ", re.MULTILINE)


class DefaultRoute(NamedTuple):
    """A way by which traffic leaves for other networks."""

    version: int
    metric: int
    """The system uses the route with the lowest."""
    interface: str
    """An adapter's name. Windows gives its IPv4 address, or for IPv6 its number."""
    gateway: str = ""


def default_routes(platform: str = sys.platform) -> list[DefaultRoute]:
    """The preferred first, and IPv4 before IPv6. There are none where the table cannot be read."""
    read = {"linux": _on_linux, "win32": _on_windows}.get(platform, _on_bsd)
    return sorted(read(), key=lambda route: (route.version, route.metric))


def _on_linux() -> Iterator[DefaultRoute]:
    for name, _, gateway, flags, _, _, metric, mask, *_ in _linux_rows("route")[1:]:
        if int(mask, 16) == 0 and _is_usable(flags):
            yield DefaultRoute(4, int(metric), name, str(IPv4Address(int(gateway, 16).to_bytes(4, sys.byteorder))))
    for _, prefix, _, _, _, metric, _, _, flags, *names in _linux_rows("ipv6_route"):
        if int(prefix, 16) == 0 and _is_usable(flags) and names:
            yield DefaultRoute(6, int(metric, 16), names[0])


def _linux_rows(table: str) -> list[list[str]]:
    try:
        return [line.split() for line in os.fsdecode((LINUX_TABLES / table).read_bytes()).splitlines()]
    except OSError:
        return []


def _is_usable(flags: str) -> bool:
    return int(flags, 16) & (_UP | _REJECT) == _UP


def _on_windows() -> Iterator[DefaultRoute]:
    # By its whole path, since Windows would first look in the current folder.
    table = _output_of(os.environ.get("SYSTEMROOT", r"C:\Windows") + r"\System32\route.exe", "print")
    for gateway, address, metric in _WINDOWS_IPV4.findall(table):
        yield DefaultRoute(4, int(metric), address, gateway)
    for number, metric in _WINDOWS_IPV6.findall(table):
        yield DefaultRoute(6, int(metric), number)


def _on_bsd() -> Iterator[DefaultRoute]:
    """As on macOS, which lists routes in its order of preference. The flag I marks one that serves only its adapter."""
    version, headings = 4, list[str]()
    for place, line in enumerate(_output_of("netstat", "-rn").splitlines()):
        if line.startswith("Internet"):
            version = 6 if line.startswith("Internet6") else 4
        elif line.startswith("Destination"):
            headings = line.split()
        elif line.startswith("default"):
            row = dict(zip(headings, line.split(), strict=False))
            if "Netif" in row and "I" not in row["Flags"]:
                yield DefaultRoute(version, place, row["Netif"], row["Gateway"])


def _output_of(*command: str) -> str:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=MAX_TOOL_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode("ascii", "replace")
