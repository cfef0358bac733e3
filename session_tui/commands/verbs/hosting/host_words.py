"""Reading the ways in that `host` and `serve` are given."""

import re
from contextlib import suppress
from ipaddress import IPv6Address

from session_tui.commands.hosting import DEFAULT_WEB_PORT, Endpoint, Entrances
from session_tui.errors import Refusal
from session_tui.grammar.readers import whole_number
from session_tui.structs import replace

MAX_NAME = 253
OFF = ("off", "none")
# Neither a user nor a name may begin with a hyphen, which ssh would take for an option.
_ENDPOINT = re.compile(
    r"(?:(?P<user>\w[\w.+-]*)@)?(?:(?P<name>\w[\w-]*(?:\.\w[\w-]*)*)\.?|\[(?P<ipv6>[0-9a-fA-F:.]+)\])(?::(?P<port>\d+))?",
    re.ASCII,
)


def _endpoint(text: str) -> Endpoint | None:
    with suppress(ValueError):  # A scope such as %eth0 means nothing on another machine, so it must not parse.
        return Endpoint(str(IPv6Address(text.replace("%", " "))))
    with suppress(ValueError):
        if len(text) <= MAX_NAME and (found := _ENDPOINT.fullmatch(text)):
            port = whole_number(found["port"], "The port", 1, 65_535) if found["port"] else None
            return Endpoint(found["name"] or str(IPv6Address(found["ipv6"])), port, found["user"] or "")
    return None


def _with_address(before: Entrances, text: str) -> Entrances:
    if text.lower() in OFF:
        return replace(before, address=None, https=None)
    name = text.lower().removeprefix("https://").removesuffix("/")
    found = _endpoint(name)
    if found is None or found.user:
        raise Refusal(
            f"“{text}” is not an address. Give a name such as table.example.org, with :PORT if need be, "
            "or https://NAME for a tunnel in front of the phone page."
        )
    if text.lower().startswith("https://"):
        return replace(before, https=replace(found, port=None) if found.port == 443 else found)
    return replace(before, address=found)


def _with_relay(before: Entrances, text: str) -> Entrances:
    relay = None if text.lower() in OFF else _endpoint(text)
    if relay is None and text.lower() not in OFF:
        raise Refusal(f"“{text}” is not a relay. Give it as you log in there, as in via=me@example.org:22.")
    # The address led to the way in that is being replaced.
    return before if relay == before.via else replace(before, via=relay, address=None)


def changed_entrances(
    before: Entrances, web: bool, web_port: str | None, address: str | None, via: str | None
) -> Entrances:
    """What is not given stays as it was."""
    now = before
    if web_port is not None:
        port = None if web_port.lower() in OFF else whole_number(web_port, "The page's port", 0, 65_535)
        if web and port is None:
            raise Refusal("Give either web or web=off, not both.")
        now = replace(now, web=port)
    elif web and now.web is None:
        now = replace(now, web=DEFAULT_WEB_PORT)
    now = now if via is None else _with_relay(now, via)
    return now if address is None else _with_address(now, address)
