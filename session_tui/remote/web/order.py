"""The order of a fight, short enough for a screen that nobody scrolls."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from session_tui.game.model.ids import CharacterId
from session_tui.views.model import CharacterView, FightView


class OrderRow(NamedTuple):
    """One fighter, or copies who act one after another."""

    name: str
    people: tuple[CharacterView, ...]


class ShortOrder(NamedTuple):
    """Who acts now and next, those who are still in it, and the NPCs who have fallen."""

    acting: CharacterView
    next: CharacterView | None
    rows: list[OrderRow]
    fallen: str


def _kind(who: CharacterView) -> str:
    return (who.npc and who.name.rstrip("0123456789").rstrip(" ?")) or who.name


def _is_out(who: CharacterView) -> bool:
    return who.down or who.condition == "dead"


def counted(names: Iterable[str]) -> list[str]:
    """Each once, with its number if there are several."""
    return [f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items()]


def short_order(characters: Mapping[CharacterId, CharacterView], fight: FightView, folds: bool) -> ShortOrder:
    """If it `folds`, copies share a row, and the rows begin with that of whoever has the turn."""
    order, acting = [characters[each.id] for each in fight.order], characters[fight.turn]
    place = order.index(acting)
    following = next((who for who in (*order[place + 1 :], *order[:place]) if not _is_out(who)), None)
    fallen = [who for who in order if who.npc and _is_out(who) and who is not acting]
    standing = (who for who in order if who not in fallen)
    runs = [tuple(run) for _, run in groupby(standing, lambda who: _kind(who) if folds else who.id)]
    first = next(at for at, run in enumerate(runs) if acting in run) if folds else 0
    rows = [
        OrderRow(f"{_kind(run[0])} ×{len(run)}" if run[1:] else run[0].name, run)
        for run in (*runs[first:], *runs[:first])
    ]
    alike = Counter(map(_kind, fallen))
    names = counted(_kind(who) if alike[_kind(who)] > 1 else who.name for who in fallen)
    return ShortOrder(acting, following, rows, ", ".join(names))
