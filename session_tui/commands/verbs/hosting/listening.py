"""Commands that open the table to players, and close it."""

from collections.abc import Iterable
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.hosting import DEFAULT_PORT, Entrances
from session_tui.commands.verbs.hosting.host_words import changed_entrances
from session_tui.commands.verbs.hosting.invites import guard_lockout, guest_list, show_guests
from session_tui.commands.world import World
from session_tui.errors import Refusal
from session_tui.grammar.declaring import ANYWHERE, Key, Label
from session_tui.grammar.kinds import Flag, WholeNumber
from session_tui.grammar.own_words import ShortText
from session_tui.grammar.setting import Context, Setting
from session_tui.text import listed


class AddressText(ShortText):
    """An address or a port as it is typed, here as after `session-tui serve`, with one word to offer for it."""

    def __init__(self, what: str, usage: str, offered: str = "off") -> None:
        super().__init__(what, usage)
        self._offered = offered

    def options(self, at: Context[Setting]) -> Iterable[str]:
        return [self._offered]


@verb("host", "host web")
class HostTable(Command, frozen=True, kw_only=True):
    """Let invited players join over SSH, and with web from a phone's browser.

    It listens on port 2323 of every interface unless told otherwise, and the page on 8323. via= keeps an SSH tunnel to
    a relay, for players in another town. address= is the name that invites give, or https://NAME for a tunnel in front
    of the page. These three are remembered until you give web=off, via=off or address=off.
    """

    web: Annotated[bool, Flag(), ANYWHERE, Label("Phone page too", up_front=True)] = False
    web_port: Annotated[str | None, AddressText("a port", "PORT"), Key("web"), Label("Port of the phone page")] = None
    address: Annotated[str | None, AddressText("an address", "NAME"), Key(), Label("Address in invites")] = None
    via: Annotated[str | None, AddressText("a relay", "USER@SERVER[:PORT]"), Key(), Label("Through a relay")] = None
    port: Annotated[int | None, WholeNumber(0, 65_535, "The port"), Key()] = None
    bind: Annotated[
        str | None, AddressText("an address of this machine", "ADDR", "127.0.0.1"), Key(), Label("Listen only on")
    ] = None

    def run(self, call: Call) -> None:
        hosting = guest_list(call)
        entrances = changed_entrances(hosting.entrances, self.web, self.web_port, self.address, self.via)
        if call.seat.remote and entrances.via and entrances.address != hosting.entrances.address:
            raise Refusal("With a relay, address= is set only at the host's own keyboard, or by session-tui serve.")
        if call.seat.remote and entrances.via != hosting.entrances.via:
            raise Refusal("via= is set only at the host's own keyboard, or by session-tui serve.")
        if not hosting.address:
            port = DEFAULT_PORT if self.port is None else self.port
            call.forecast(f"Listen for players on port {port} of {self.bind or 'every interface'}.")
            call.after_save.append(lambda world: world.hosting.start(self.bind or "", port, entrances))
        elif (self.port, self.bind) == (None, None):
            call.after_save.append(lambda world: world.hosting.change(entrances))
        else:
            where = " at the host's own keyboard" if call.seat.remote else ""
            raise Refusal(f"Already hosting at {hosting.address}. To move, use host off{where} first.")
        _forecast_entrances(call, entrances, hosting.entrances)
        call.after_save.append(lambda world: _show_hosting(call, world))


def _forecast_entrances(call: Call, now: Entrances, before: Entrances) -> None:
    if now.web is not None:
        call.forecast(f"Serve the phone page on {f'port {now.web}' if now.web else 'any free port'}.")
    elif before.web is not None:
        call.forecast("Close the phone page.")
    if now.via or before.via:
        call.forecast(f"Keep a tunnel to {now.via}." if now.via else f"Give up the tunnel to {before.via}.")
    if given := [str(each) for each in (now.address, now.https and f"https://{now.https}") if each]:
        call.forecast(f"Give {listed(given)} in invites.")


def _show_hosting(call: Call, world: World) -> None:
    notes = world.hosting.describe()
    call.show(f"Hosting at {world.hosting.address}", "heading")
    for note in notes:
        call.show(note, "note")
    show_guests(call)


@verb("host off")
class StopHosting(Command, frozen=True, kw_only=True):
    """host off disconnects everyone."""

    def run(self, call: Call) -> None:
        if not guest_list(call).address:
            raise Refusal("You are not hosting.")
        guard_lockout(call, "That would disconnect everyone, you included", "host off")
        call.forecast("Disconnect everyone and stop hosting.")
        call.after_save.append(lambda world: world.hosting.stop())
        call.show("Stopped hosting. Invites stay valid.")
