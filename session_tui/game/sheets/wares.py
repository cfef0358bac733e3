"""What the ruleset says of a thing, which is found by the thing's name."""

from collections.abc import Mapping

from session_tui.game.model.goods import Item
from session_tui.game.sheets.skills import weapon_words
from session_tui.names import fold, singulars
from session_tui.rules import library
from session_tui.rules.model import Ruleset, Ware, once_per_ruleset


@once_per_ruleset
def _by_name(rules: Ruleset) -> Mapping[str, Ware]:
    wares = library.wares(rules)
    aliases = {fold(alias): ware for _, ware in wares for alias in ware.aliases}
    return aliases | {fold(ware.title(key)): ware for key, ware in wares}


def named(rules: Ruleset, name: str) -> Ware | None:
    known = _by_name(rules)
    return next((known[each] for each in singulars(name) if each in known), None)


def sorts_worn(rules: Ruleset, item: Item) -> tuple[str, ...]:
    """What it counts as while it is worn, such as armor."""
    ware = named(rules, item.name)
    return ware.worn if ware else ()


def attack_words(rules: Ruleset, name: str, words: str) -> str:
    """The words of an attack with a thing, and its ware's properties if they have none and the game has those."""
    ware = None if any(key in words for key in ("properties=", "save=", "roll=none")) else named(rules, name)
    known = [word for word in ware.properties if word in weapon_words(rules)] if ware else []
    return f"{words} properties={','.join(known)}" if known else words
