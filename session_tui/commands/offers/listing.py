"""The offers for any thing, and the command or the words that each comes to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module

from session_tui.commands.command import Command
from session_tui.commands.offers.model import Offer, Sort, Thing
from session_tui.commands.scope import Scope
from session_tui.commands.verb_info import is_allowed
from session_tui.errors import Refusal
from session_tui.game.goods import items, ledger
from session_tui.game.model.characters import Character
from session_tui.game.powers import arsenal
from session_tui.grammar.shapes import shape_of
from session_tui.structs import replace

_LISTERS: Mapping[Sort, str] = {
    "character": "people.for_character",
    "stash": "goods.for_holder",
    "item": "goods.for_item",
    "power": "people.for_power",
    "task": "work.for_task",
    "contest": "work.for_contest",
    "request": "requests.for_request",
    "recipe": "work.for_recipe",
    "total": "work.for_whatever_waits",
    "reminder": "work.for_whatever_waits",
    "routine": "work.for_whatever_waits",
    "page": "library.for_page",
    "creature": "library.for_creature",
    "encounter": "library.for_encounter",
    "scene apart": "scenes.for_scene_apart",
    "party": "table.for_party",
    "fight": "table.for_fight",
    "tasks": "table.for_tasks",
    "contests": "table.for_contests",
    "library": "table.for_library",
    "clock": "table.for_clock",
    "table": "table.for_table",
}
"""Within this package. Each is imported when it is first wanted, since it brings the verbs that it offers."""


def _lister(sort: Sort) -> Callable[[Scope, Thing, Character | None], Iterable[Offer]]:
    module, name = _LISTERS[sort].split(".")
    return getattr(import_module(f"{__package__}.{module}"), name)  # type: ignore[no-any-return]


def offers(scope: Scope, thing: Thing, actor: Character | None = None) -> list[Offer]:
    """What this seat can do with a thing, likeliest first. For one that has gone, or that it does not know, nothing.

    `actor` is whoever would do it. By default that is a player's own character, or whoever has the turn.
    """
    if not _is_known(scope, thing):
        return []
    found = _lister(thing.sort)(scope, thing, actor or scope.actor)
    allowed = (each for each in found if is_allowed(each.command.declared.access, scope.seat, scope.has_folder))
    return sorted(allowed, key=lambda each: each.is_rare)


def offers_for_all(scope: Scope, things: Sequence[Thing]) -> list[Offer]:
    """The deeds that take all of these things at once."""
    first, *others = [offers(scope, thing) for thing in things] or [[]]
    for more in others:
        first = [both for one in first if (both := next(filter(None, (_joined(one, each) for each in more)), None))]
    return first


def _joined(one: Offer, other: Offer) -> Offer | None:
    """One offer for both, if they differ only in a parameter that takes several."""
    if (one.name, one.command, one.values.keys()) != (other.name, other.command, other.values.keys()):
        return None
    differing = [name for name, value in one.values.items() if value != other.values[name]]
    if len(differing) != 1 or not isinstance(one.values[name := differing[0]], tuple):
        return None
    both = tuple(dict.fromkeys(one.values[name] + other.values[name]))
    return replace(one, values={**one.values, name: both}, label=one.label_for_all or one.label)


def _is_known(scope: Scope, thing: Thing) -> bool:
    known = scope.known
    match thing.sort:
        case "stash" | "party" | "fight" | "tasks" | "contests" | "library" | "clock" | "table":
            return True
        case "item":
            return thing.holder in (holders := ledger.holders(known)) and bool(
                items.named(holders[thing.holder], thing.key)
            )
        case "power":
            who = known.characters.get(thing.holder)
            return who is not None and any(each.name == thing.key for each in arsenal.powers_of(scope.rules, who))
        case "scene apart":
            return thing.key in known.apart
        case "page":
            return scope.pages.title_of(thing.key) is not None
        case "creature":
            return scope.seat.is_gm and scope.bestiary.get(thing.key) is not None
        case _:
            return thing.key in getattr(known, f"{thing.sort}s")


def command_of(offer: Offer, scope: Scope) -> Command | None:
    """The offer's command, if it needs nothing more."""
    shape = shape_of(offer.command)
    if any(each.is_required and each.name not in offer.values for each in shape.parameters):
        return None
    try:
        command = shape.build(offer.values, scope)
    except Refusal:
        return None
    assert isinstance(command, Command)
    return command
