"""Groups of creatures that the GM has prepared under a title."""

from collections.abc import Sequence

from session_tui.game.bestiary.model import Encounter, Group
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.structs import replace


def encounter_titled(state: State, title: str) -> Encounter | None:
    return next((each for each in state.encounters.values() if fold(each.title) == fold(title)), None)


def prepare(tx: Transaction, title: str, groups: Sequence[Group]) -> Encounter:
    """Save an encounter, in place of any with the same title."""
    earlier = encounter_titled(tx.state, title)
    prepared = replace(earlier or Encounter(title=title, groups=(), **tx.identity()), groups=tuple(groups))
    tx.state.encounters[prepared.id] = prepared
    return prepared


def follow_rename(tx: Transaction, old: str, new: str) -> None:
    """Rename a creature in every encounter that has it."""
    for each in list(tx.state.encounters.values()):
        if any(fold(group.name) == fold(old) for group in each.groups):
            prepare(tx, each.title, [replace(g, name=new) if fold(g.name) == fold(old) else g for g in each.groups])
