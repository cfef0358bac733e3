"""The order of a fight, short enough for a screen that nobody scrolls."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from session_tui.game.model.ids import CharacterId
from session_tui.views.copies import counted_names, has_fallen, kind_name
from session_tui.views.model import CharacterView, FightView, TableView, ZoneView


class FighterGroup(NamedTuple):
    """One fighter, or all the copies of one."""

    name: str
    people: tuple[CharacterView, ...]


class ShortOrder(NamedTuple):
    """Who acts now and next, those who are still in it, and the NPCs who have fallen."""

    acting: CharacterView
    next: CharacterView | None
    rows: list[FighterGroup]
    fallen: str


def counted(names: Iterable[str]) -> list[str]:
    """Each once, with its number if there are several."""
    return [f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items()]


def short_order(characters: Mapping[CharacterId, CharacterView], fight: FightView, folds: bool) -> ShortOrder:
    """If it `folds`, the rows begin with whoever has the turn, and copies share that of the next to act."""
    order, acting = [characters[each.id] for each in fight.order], characters[fight.turn]
    place = order.index(acting)
    done = {each.id for each in fight.order if each.has_acted}
    waiting = (*(who for who in order[place + 1 :] if who.id not in done), *order[:place])
    following = next((who for who in waiting if not has_fallen(who)), None)
    fallen = [who for who in order if who.npc and has_fallen(who) and who is not acting]
    groups: dict[str, list[CharacterView]] = {}
    for who in (*order[place:], *order[:place]) if folds else order:
        if who not in fallen:
            groups.setdefault(kind_name(who) if folds and who.npc else who.id, []).append(who)
    rows = [
        FighterGroup(f"{kind} ×{len(each)}" if each[1:] else each[0].name, tuple(each)) for kind, each in groups.items()
    ]
    return ShortOrder(acting, following, rows, counted_names(fallen))


def who_is_where(view: TableView) -> list[tuple[ZoneView, str]]:
    """Each zone with the names of the heroes there and the NPCs who stand. Empty until someone is in one."""

    def names(zone: ZoneView) -> str:
        return counted_names(who for key in zone.people if not (has_fallen(who := view.characters[key]) and who.npc))

    return [(zone, names(zone)) for zone in view.zones] if any(zone.people for zone in view.zones) else []
