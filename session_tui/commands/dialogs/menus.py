"""The menu of some rows: their offers, each with its line or the draft of its dialog."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from session_tui.commands.command import Command
from session_tui.commands.dialogs.model import Draft, MenuEntry
from session_tui.commands.offers.listing import command_of, offers_for_all
from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.parser import line_for
from session_tui.commands.scope import Scope, scope_of
from session_tui.commands.services import Services
from session_tui.commands.verbs.combat.attacks import MakeAttack
from session_tui.dice.cup import Cup, middle_face
from session_tui.errors import Refusal
from session_tui.game.attacks import strikes
from session_tui.game.model.ids import CharacterId
from session_tui.game.seat import Seat
from session_tui.game.transaction import Transaction
from session_tui.grammar.controls import ticks
from session_tui.grammar.shapes import shape_of
from session_tui.grammar.writing import words_of_each, written
from session_tui.text import percent

MAX_NAMED = 3


def menu(services: Services, seat: Seat, things: Sequence[Thing], name: str = "") -> list[MenuEntry]:
    scope = scope_of(services, seat)
    if seat.role == "player" and scope.own is None:
        return []
    # A request is named by its id, so that an answer which is sent twice cannot spill into the next.
    write = partial(written, careful=True) if any(each.sort == "request" for each in things) else line_for
    return [_entry(offer, scope, write) for offer in offers_for_all(scope, things) if name in ("", offer.name)]


def _entry(offer: Offer, scope: Scope, write: Callable[[Command, Scope], str]) -> MenuEntry:
    command = command_of(offer, scope)
    words = words_of_each(shape_of(offer.command), offer.values, scope)
    given = {name: each for name, each in words.items() if name not in offer.open}
    begun = ((name, offer.values[name]) for name in offer.open if name in offer.values)
    answers = {name: value if isinstance(value, str) else ticks(value) for name, value in begun}
    return MenuEntry(
        name=offer.name,
        label=offer.label,
        odds=offer.note or _chance_to_hit(offer, scope),
        is_rare=offer.is_rare,
        line=write(command, scope) if command else "",
        needs_dialog=offer.asks or command is None,
        draft=Draft(offer.command.__name__, _title(offer, scope), given, answers | dict(offer.answers)),
    )


def _title(offer: Offer, scope: Scope) -> str:
    """The label, and whom or what it is about, since the dialog has no field for that."""
    values = {name: value for name, value in offer.values.items() if name not in offer.open}
    named, known = values.get("who") or values.get("to") or values.get("opponents") or (), scope.known
    people = [
        known.characters[CharacterId(key)].name
        for key in ((named,) if isinstance(named, str) else named)
        if key in known.characters
    ]
    about = [*(people if len(people) <= MAX_NAMED else [f"{len(people)} characters"])]
    about = [] if f"×{len(people)}" in offer.label else about
    about += [values[key] for key in ("name", "title", "page", "entry") if isinstance(values.get(key), str)]
    about += [known.tasks[values["task"]].title] if "task" in values else []
    unsaid = ", ".join(each for each in about if each.casefold() not in offer.label.casefold())
    return f"{unsaid} · {offer.label}" if unsaid else offer.label


def _chance_to_hit(offer: Offer, scope: Scope) -> str:
    """Only the GM has it, since it rests on an NPC's numbers."""
    if scope.seat.is_gm and offer.command is MakeAttack and len(targets := offer.values.get("targets", ())) == 1:
        tx = Transaction(scope.known.draft(), scope.rules, Cup(middle_face), scope.seat)
        with suppress(Refusal):
            chance = strikes.usual_chance_to_hit(tx, offer.values["who"], targets[0])
            return "" if chance is None else percent(float(chance))
    return ""
