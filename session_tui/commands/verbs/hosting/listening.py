"""The verb that opens the table to players, and closes it."""

from session_tui.commands.call import Call
from session_tui.commands.hosting import DEFAULT_PORT, Entrances, GuestList
from session_tui.commands.verb import verb
from session_tui.commands.verbs.hosting.host_words import take_entrances
from session_tui.commands.verbs.hosting.invites import guard_lockout, guest_list, show_guests
from session_tui.commands.world import World
from session_tui.errors import Refusal
from session_tui.grammar.readers import whole_number
from session_tui.text import listed


@verb("host [web[=PORT]] [address=NAME] [via=USER@SERVER[:PORT]] [port=N] [bind=ADDR] [off]", "host web")
def host(call: Call) -> None:
    """Let invited players join over SSH, and with web from a phone's browser.

    It listens on port 2323 of every interface unless told otherwise, and the page on 8323. via= keeps an SSH tunnel to
    a relay, for players in another town. address= is the name that invites give, or https://NAME for a tunnel in front
    of the page. These three are remembered until you give web=off, via=off or address=off. host off disconnects
    everyone.
    """
    hosting, words = guest_list(call), call.words
    off, port, bind = words.flag("off"), words.option("port"), words.option("bind", ["127.0.0.1"])
    entrances = take_entrances(words, hosting.entrances)
    words.finish()
    number = whole_number(port.text, "The port", 0, 65_535) if port else DEFAULT_PORT
    if off and (port or bind or entrances):
        raise Refusal("host off takes no other words. To close only the phone page, use host web=off.")
    entrances = entrances or hosting.entrances
    if call.seat.remote and entrances.via and entrances.address != hosting.entrances.address:
        raise Refusal("With a relay, address= is set only at the host's own keyboard, or by session-tui serve.")
    if call.seat.remote and entrances.via != hosting.entrances.via:
        raise Refusal("via= is set only at the host's own keyboard, or by session-tui serve.")
    if off:
        _stop_hosting(call, hosting)
    elif hosting.address and (port or bind):
        where = " at the host's own keyboard" if call.seat.remote else ""
        raise Refusal(f"Already hosting at {hosting.address}. To move, use host off{where} first.")
    else:
        if hosting.address:
            call.after_save.append(lambda world: world.hosting.change(entrances))
        else:
            call.forecast(f"Listen for players on port {number} of {bind.text if bind else 'every interface'}.")
            call.after_save.append(lambda world: world.hosting.start(bind.text if bind else "", number, entrances))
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


def _stop_hosting(call: Call, hosting: GuestList) -> None:
    if not hosting.address:
        raise Refusal("You are not hosting.")
    guard_lockout(call, "That would disconnect everyone, you included", "host off")
    call.forecast("Disconnect everyone and stop hosting.")
    call.after_save.append(lambda world: world.hosting.stop())
    call.show("Stopped hosting. Invites stay valid.")
