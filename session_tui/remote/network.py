"""The listening socket, and the address at which players can find it."""

import errno
import ipaddress
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress

from session_tui.errors import Refusal

_GET_INTERFACE_ADDRESS = 0x8915


def listening_socket(bind: str, port: int) -> socket.socket:
    """Bound at once, so that a busy port is the answer to the command that asked for it."""
    bind = "127.0.0.1" if bind.lower() == "localhost" else bind.strip("[]")
    try:
        both = not bind and socket.has_dualstack_ipv6()
        is_v6 = ipaddress.ip_address(bind).version == 6 if bind else both
    except ValueError:
        raise Refusal(f"“{bind}” is not an IP address. Give one of this machine's, such as 127.0.0.1.") from None
    try:
        return socket.create_server(
            (bind, port), family=socket.AF_INET6 if is_v6 else socket.AF_INET, dualstack_ipv6=both
        )
    except OSError as error:
        raise Refusal(_trouble(error, bind, port)) from None


def _trouble(error: OSError, bind: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is in use by another program. Close that, or choose another port."
    if error.errno == errno.EACCES:
        return f"This account may not listen on port {port}. Choose a port above 1023."
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{bind} is not an address of this machine. Give one that is, or none for all of them."
    return f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}."


def reachable_at(bound: str) -> str:
    """The address to give to players. For every interface, that is the first one that leads off this machine."""
    if bound and not ipaddress.ip_address(bound).is_unspecified:
        return bound
    outward = (address for address in _own_addresses() if not address.startswith(("127.", "169.254.")))
    return next(outward, None) or socket.gethostname()


def _own_addresses() -> Iterator[str]:
    if sys.platform == "linux":
        # Many distributions resolve the machine's own name to loopback, so ask its interfaces.
        import fcntl

        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asking:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(asking, _GET_INTERFACE_ADDRESS, name.encode().ljust(256, b"\0"))
                    yield socket.inet_ntoa(answer[20:24])
    else:
        with suppress(OSError):
            yield from socket.gethostbyname_ex(socket.gethostname())[2]
