"""The listening socket, and the addresses at which players can find it."""

import errno
import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, IPv6Address, IPv6Interface, ip_address, ip_interface
from typing import NamedTuple

import ifaddr

from session_tui.commands.hosting import Reach
from session_tui.errors import Refusal
from session_tui.remote import routes
from session_tui.text import clean

# How the names begin of adapters that lead only to this machine's containers and virtual machines.
_INWARD_ADAPTERS = (
    *("docker", "br-", "veth", "podman", "cni", "lxc", "lxd", "virbr", "vmnet", "vboxnet"),
    *("hyper-v", "virtualbox", "vmware"),
)


class OwnAddress(NamedTuple):
    """One of this machine's addresses, with its subnet, and the adapter that has it."""

    interface: IPv4Interface | IPv6Interface
    adapter: ifaddr.Adapter

    def is_on(self, route: routes.DefaultRoute) -> bool:
        names = self.adapter.name.partition(":")[0], str(self.interface.ip), str(self.adapter.index)
        return route.version == self.interface.version and route.interface in names

    def is_beside(self, gateway: str) -> bool:
        with suppress(ValueError):  # A direct link has a word in place of a gateway.
            return ip_address(gateway) in self.interface.network
        return False


def _address_to_bind(bind: str) -> IPv4Address | IPv6Address | None:
    """None stands for every interface."""
    try:
        return ip_address("127.0.0.1" if bind.lower() == "localhost" else bind.strip("[]")) if bind else None
    except ValueError:
        raise Refusal(f"“{bind}” is not an IP address. Give one of this machine's, such as 127.0.0.1.") from None


def _ip_versions(address: IPv4Address | IPv6Address | None) -> set[int]:
    if address:
        return {address.version}
    return {4, 6} if socket.has_dualstack_ipv6() else {4}


def listening_socket(bind: str, port: int) -> socket.socket:
    """Bound at once, so that a busy port is the answer to the command that asked for it."""
    address = _address_to_bind(bind)
    versions, bind = _ip_versions(address), str(address or "")
    try:
        return socket.create_server(
            (bind, port), family=socket.AF_INET6 if 6 in versions else socket.AF_INET, dualstack_ipv6=versions == {4, 6}
        )
    except OSError as error:
        raise Refusal(_trouble(error, bind, port)) from None


def _trouble(error: OSError, bind: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is in use by another program. Close that, or choose another port."
    if error.errno == errno.EACCES and port < 1024 and os.name != "nt":
        return f"This account may not listen on port {port}. Choose a port above 1023."
    if error.errno == errno.EACCES:  # Hyper-V and WSL keep ranges of a hundred, so the next port would fail too.
        return f"Port {port} is reserved by the system or by another program. Choose one that is far from it."
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{bind} is not an address of this machine. Give one that is, or none for all of them."
    return f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}."


def reach(bind: str) -> Reach:
    """Where players can find a server that listens on `bind`, as the machine is connected now."""
    bound = _address_to_bind(bind)
    if bound and not bound.is_unspecified:
        return Reach(address=str(bound))
    versions, defaults = _ip_versions(bound), routes.default_routes()
    usable = [own for own in _own_addresses() if own.interface.version in versions]
    usable.sort(key=lambda own: _rank(own, defaults))
    return Reach(
        address=str(usable[0].interface.ip) if usable else socket.gethostname(),
        others={str(own.interface.ip): clean(own.adapter.nice_name) for own in usable[1:]},
        on_every_interface=True,
    )


def _rank(own: OwnAddress, defaults: list[routes.DefaultRoute]) -> tuple[int, bool, int]:
    """Lowest for the address that players are likeliest to reach. An adapter may have several, on other subnets."""
    for place, route in enumerate(defaults):
        if own.is_on(route):
            return place, not own.is_beside(route.gateway), own.interface.version
    return len(defaults), own.adapter.nice_name.lower().startswith(_INWARD_ADAPTERS), own.interface.version


def _own_addresses() -> list[OwnAddress]:
    """Those that another machine could use."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # A sandbox may hide them, and still let players in.
        return []
    found = (
        OwnAddress(ip_interface((each.ip if isinstance(each.ip, str) else each.ip[0], each.network_prefix)), adapter)
        for adapter in adapters
        for each in adapter.ips
    )
    return [own for own in found if not (own.interface.ip.is_loopback or own.interface.ip.is_link_local)]
