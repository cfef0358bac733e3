"""The menu of some rows: their offers, each with its line or the draft of its dialog."""

from collections.abc import Sequence

from session_tui.commands.dialogs.model import Draft, MenuEntry
from session_tui.commands.offers.listing import command_of, offers_for_all
from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.parser import line_for
from session_tui.commands.scope import Scope, scope_of
from session_tui.commands.services import Services
from session_tui.game.seat import Seat
from session_tui.grammar.shapes import shape_of
from session_tui.grammar.writing import words_of_each


def menu(services: Services, seat: Seat, things: Sequence[Thing]) -> list[MenuEntry]:
    scope = scope_of(services, seat)
    return [_entry(offer, scope) for offer in offers_for_all(scope, things)]


def _entry(offer: Offer, scope: Scope) -> MenuEntry:
    command = command_of(offer, scope)
    given = words_of_each(shape_of(offer.command), offer.values, scope)
    return MenuEntry(
        name=offer.name,
        label=offer.label,
        odds="",
        is_rare=offer.is_rare,
        line=line_for(command, scope) if command else "",
        needs_dialog=offer.asks or command is None,
        draft=Draft(offer.command.__name__, offer.label, given),
    )
