"""Which requests are answered at all, before any link is shown."""

import socket
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlsplit

from session_tui.commands.hosting import Entrances
from session_tui.remote.directions import https_front, is_ip_address, is_private

ONLY_NEARBY = "Plain HTTP is answered only on a private network. From outside, the GM needs host address=https://NAME."
UNKNOWN_NAME = "This table does not go by that name. The GM can give it with host address=NAME."
OTHER_SITE = "Only the table's own page may connect."
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")


def safety_headers(host: str) -> dict[str, str]:
    """`host` has been checked. It is spelt out because older Safaris do not count a socket as 'self'."""
    sockets = "" if "[" in host or not host else f" ws://{host} wss://{host}"
    policy = (
        f"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return {
        "Content-Security-Policy": policy,
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Cache-Control": "no-store",
        "X-Robots-Tag": "noindex",
        "Server": "session-tui",
    }


def _name_in(host: str) -> str:
    """Empty unless the header is a name with at most a port."""
    with suppress(ValueError):
        parts = urlsplit(f"//{host}")
        if parts.netloc == host and parts.username is None and parts.port != 0:
            return parts.hostname or ""
    return ""


def _is_own_name(name: str, entrances: Entrances) -> bool:
    """Any other name may be a stranger's site that has been pointed at this machine."""
    machine = socket.gethostname().lower()
    given = [entrances.address.name] if entrances.address else []
    names = ("localhost", machine, f"{machine.partition('.')[0]}.local", *given)
    return is_private(name) and (is_ip_address(name) or name in names)


def objection(peer: str, headers: Mapping[str, str], entrances: Entrances, opens_socket: bool) -> str:
    """Why the request is refused. Empty if it is not."""
    host, front = headers.get("Host", "").lower(), https_front(entrances)
    name, origin = _name_in(host), headers.get("Origin", "").lower()
    is_front = front is not None and name == front.name
    is_proxied = any(header in headers for header in _PROXY_HEADERS)
    came_plain = headers.get("X-Forwarded-Proto", "https").lower() in ("http", "ws")
    if not (is_ip_address(peer) and is_private(peer)) or (is_proxied and (front is None or came_plain)):
        return ONLY_NEARBY
    is_own = _is_own_name(name, entrances)
    if not (is_front or is_own):
        return UNKNOWN_NAME
    origins = [*([f"https://{front}"] if front else []), *([f"http://{host}"] if is_own and not is_proxied else [])]
    return OTHER_SITE if (origin or opens_socket) and origin not in origins else ""
