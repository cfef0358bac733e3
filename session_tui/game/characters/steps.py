"""Changing a field of a sheet by a step, such as level=+1 or gear+=climb, instead of giving it a whole new value."""

from collections.abc import Mapping

from session_tui.game.characters import counts, fields
from session_tui.game.characters.model import Character
from session_tui.grammar.readers import list_items
from session_tui.rules.model import Ruleset


def is_a_list(rules: Ruleset, key: str) -> bool:
    return key in (*rules.ranks.tiers, "picks", "gear", "resists", "immune", "vulnerable", "traits")


def entries_in(rules: Ruleset, who: Character, key: str) -> list[str]:
    """The entries of a field that is a list, such as gear."""
    return list_items(fields.fields_of(rules, who).get(key, ""))


def _after(rules: Ruleset, who: Character, key: str, step: str) -> str:
    if not is_a_list(rules, key):
        return str((counts.number_in(rules, who, key) or 0) + int(step))
    before, named = entries_in(rules, who, key), list_items(step[1:])
    return ",".join(dict.fromkeys([*before, *named]) if step[0] == "+" else (e for e in before if e not in named))


def taken(rules: Ruleset, who: Character, steps: Mapping[str, str]) -> dict[str, str]:
    """What each field of this sheet becomes. A step is a sign, and then a number or the entries of a list."""
    return {key: _after(rules, who, key, step) for key, step in steps.items()}
