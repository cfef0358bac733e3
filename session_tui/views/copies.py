"""How both front ends name the copies of an NPC, and tell who has fallen."""

from collections import Counter
from collections.abc import Iterable

from session_tui.text import with_count, without_copy_number
from session_tui.views.model import CharacterView


def has_fallen(who: CharacterView) -> bool:
    return who.down or who.condition == "dead"


def kind_name(who: CharacterView) -> str:
    """The name that an NPC shares with its copies: Goblin, for Goblin 2."""
    return without_copy_number(who.name) if who.npc else who.name


def counted_names(people: Iterable[CharacterView]) -> str:
    """Such as “Miller, Cutthroat ×2”."""
    names = [(kind_name(who), who.name) for who in people]
    counts = Counter(kind for kind, _ in names)
    return ", ".join(dict.fromkeys(with_count(kind, counts[kind]) if counts[kind] > 1 else own for kind, own in names))
