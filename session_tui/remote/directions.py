"""Which address an invite gives, and what the GM is told of where it works."""

from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from session_tui.commands.hosting import DEFAULT_WEB_PORT, Endpoint, Entrances, Invitation, Reach, RelayStatus
from session_tui.structs import replace

# Not `is_private`, which has the ranges kept for examples and lacks the one that mesh VPNs use.
_PRIVATE_NETWORKS = tuple(
    ip_network(each)
    for each in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "100.64.0.0/10"),
        *("::1/128", "fc00::/7", "fe80::/10"),
    )
)
_MESH_ENDINGS = (".ts.net", ".netbird.cloud", ".netbird.selfhosted", ".nord")
"""Of the names that Tailscale, NetBird and Meshnet give their machines."""
_PRIVATE_ENDINGS = (".local", ".localhost", ".lan", ".home.arpa", ".internal", *_MESH_ENDINGS)
QR_BORDER = 2


def is_ip_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def is_private(name: str) -> bool:
    """Whether a name or an IP address means something only on this machine or a private network."""
    if not is_ip_address(name):
        return bool(name) and ("." not in name or name.lower().endswith(_PRIVATE_ENDINGS))
    address = ip_address(name)
    address = (address.ipv4_mapped if isinstance(address, IPv6Address) else None) or address
    return any(address in network for network in _PRIVATE_NETWORKS)


def https_front(entrances: Entrances) -> Endpoint | None:
    """The tunnel or proxy through which the page is reached from outside. A bare IP address has no certificate."""
    name = entrances.address.name if entrances.address else ""
    return entrances.https or (Endpoint(name) if name and not is_private(name) and not is_ip_address(name) else None)


def qr_rows(link: str) -> tuple[str, ...]:
    """Two rows of the code to a row of text. The blocks are its light parts, as a dark terminal needs."""
    import segno

    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=QR_BORDER)]
    rows.append([0] * len(rows[0]))
    return tuple(
        "".join("█▄▀ "[upper + 2 * lower] for upper, lower in zip(above, below, strict=True))
        for above, below in zip(rows[::2], rows[1::2], strict=False)
    )


def _how_far(name: str) -> str:
    if name.endswith(_MESH_ENDINGS):
        return "your mesh VPN"
    is_loopback = ip_address(name).is_loopback if is_ip_address(name) else name == "localhost"
    return "this machine" if is_loopback else "this network"


@dataclass(frozen=True)
class Directions:
    """All that decides how a guest gets to the table, at one moment."""

    reach: Reach
    port: int
    entrances: Entrances
    is_listening: bool
    relay: RelayStatus | None
    far_end: Endpoint | None
    """Where the relay takes players' connections, while a tunnel is kept."""

    @property
    def _outside(self) -> Endpoint | None:
        """The way to the SSH server that the GM has set up, whether or not it works now."""
        address, via = self.entrances.address, self.entrances.via
        way = self.far_end or address or (Endpoint(via.name) if via else None)
        return way and Endpoint(way.name, way.port or self.port)

    @property
    def _is_relay_down(self) -> bool:
        return self.relay is not None and self.relay.state == "down"

    @property
    def _ssh(self) -> Endpoint:
        return (None if self._is_relay_down else self._outside) or Endpoint(self.reach.address, self.port)

    @property
    def _nearby_page(self) -> Endpoint:
        address = None if self.entrances.via else self.entrances.address
        name = address.name if address and is_private(address.name) else self.reach.address
        return Endpoint(name, self.entrances.web or DEFAULT_WEB_PORT)

    @property
    def _page(self) -> str:
        front = https_front(self.entrances)
        return f"https://{front}/" if front else f"http://{self._nearby_page}/"

    def _ssh_notes(self) -> list[str]:
        ssh, outside = self._ssh, self._outside
        notes = [self.relay.text] if self.relay else []
        if self._is_relay_down and outside:
            notes.append(f"So {ssh.name} is given, which works only on {_how_far(ssh.name)}.")
            notes.append(f"Once the relay is up, players elsewhere put {outside.name} and port {outside.port} instead.")
        elif is_private(ssh.name) and not self.entrances.via:
            further = "" if ssh.name.endswith(_MESH_ENDINGS) else " For another town, see help host."
            notes.append(f"{ssh.name} works only on {_how_far(ssh.name)}.{further}")
        return notes

    def _page_notes(self) -> list[str]:
        nearby = self._nearby_page.name
        if https_front(self.entrances):
            return [f"{self._page} needs your HTTPS tunnel or proxy, leading to port {self._nearby_page.port} here."]
        if not is_private(nearby):
            return [f"{nearby} is a public address, where the page is not served. It needs address=https://NAME."]
        return [f"The page works only on {_how_far(nearby)}."]

    def of_the_table(self) -> list[str]:
        outside = [f"Invites give {self._outside}."] if self.entrances.address and not self.entrances.via else []
        page = [] if self.entrances.web is None else [f"The phone page is at {self._page}", *self._page_notes()]
        return [*self.reach.notes(), *outside, *page, *([self.relay.text] if self.relay else [])]

    def invitation(self, name: str, user: str, passphrase: str | None, secret: str, fingerprint: str) -> Invitation:
        """A link's secret follows the #, which a browser puts in no request and no referrer."""
        ssh, reach, link = self._ssh, self.reach, f"{self._page}#{secret}" if secret else None
        if ssh.name != reach.address:
            nearby = "this network" + ("" if ssh.port == self.port else f", port {self.port}")
            reach = replace(reach, address=ssh.name, others={reach.address: nearby} | reach.others)
        command = f"ssh -p {ssh.port} {user}@{ssh.name}"
        message = f"{command}  ({f'passphrase {passphrase} · ' if passphrase else ''}host key {fingerprint})"
        notes, has_page = self._ssh_notes(), self.entrances.web is not None
        if link and has_page:
            message += f"  or on a phone: {link}"
            is_said = link.startswith(f"http://{Endpoint(ssh.name)}:") and is_private(ssh.name)
            notes += [] if is_said else self._page_notes()
            if https_front(self.entrances) and is_private(self._nearby_page.name):
                notes.append(f"On this network, this works too: http://{self._nearby_page}/#{secret}")
        elif link:
            notes.insert(0, "The link works once you use host web.")
        notes += reach.notes(self.is_listening)
        notes += [] if self.is_listening else ["Nothing listens until you use host, or session-tui serve."]
        return Invitation(
            name=name,
            user=user,
            passphrase=passphrase,
            fingerprint=fingerprint,
            command=command,
            message=message,
            reach=reach,
            link=link,
            qr=qr_rows(link) if link else (),
            notes=tuple(notes),
        )
