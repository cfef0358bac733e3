"""Groups of creatures that the GM has prepared under a title."""

from collections.abc import Sequence

from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed
from session_tui.game.model.bestiary import CreatureGroup, Encounter
from session_tui.game.model.ids import EncounterId
from session_tui.game.roster import MAX_COPIES
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.structs import replace


def encounter_titled(state: State, title: str) -> Encounter | None:
    return next((each for each in state.encounters.values() if fold(each.title) == fold(title)), None)


def prepare(tx: Transaction, title: str, groups: Sequence[CreatureGroup]) -> Encounter:
    """Save an encounter, in place of any with the same title."""
    earlier = encounter_titled(tx.state, title)
    prepared = replace(earlier or Encounter(title=title, groups=(), **tx.identity(EncounterId)), groups=tuple(groups))
    tx.state.encounters[prepared.id] = prepared
    return prepared


def _as_deed(encounter: Encounter) -> Deed:
    parts = (Deed("group", name=e.name, how="hidden" if e.hidden else "", amount=e.count) for e in encounter.groups)
    return Deed("groups", parts=tuple(parts))


def prepare_and_tell(tx: Transaction, title: str, groups: Sequence[CreatureGroup]) -> None:
    """Save an encounter, and tell the GM what it was and is."""
    earlier, prepared = encounter_titled(tx.state, title), prepare(tx, title, groups)
    tx.record(Deed("prepared", name=prepared.title, parts=tuple(_as_deed(e) for e in (earlier, prepared) if e)))


def resized(groups: Sequence[CreatureGroup], name: str, step: int) -> list[CreatureGroup]:
    """The groups with one copy of an entry more, or one fewer."""
    at = max((at for at, each in enumerate(groups) if fold(each.name) == fold(name)), default=None)
    if at is None and step < 0:
        raise Refusal(f"There is no {name} in that encounter.")
    if at is None:
        return [*groups, CreatureGroup(name=name)]
    count = groups[at].count + step
    if count > MAX_COPIES:
        raise Refusal(f"The most at once is {MAX_COPIES}.")
    if not count and not groups[1:]:
        raise Refusal(f"{name} is the last one in it. To remove the encounter, use drop.")
    return [*groups[:at], *([replace(groups[at], count=count)] if count else []), *groups[at + 1 :]]


def follow_rename(tx: Transaction, old: str, new: str) -> None:
    """Rename a creature in every encounter that has it."""
    for each in list(tx.state.encounters.values()):
        if any(fold(group.name) == fold(old) for group in each.groups):
            prepare(tx, each.title, [replace(g, name=new) if fold(g.name) == fold(old) else g for g in each.groups])
