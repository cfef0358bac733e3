"""Changing a field of a sheet by a step, such as level=+1 or gear+=climb, instead of giving it a whole new value."""

from collections.abc import Mapping

from session_tui.game.characters import fields
from session_tui.game.model.characters import Character
from session_tui.game.sheets import sheet
from session_tui.game.sheets.field_table import field_for
from session_tui.grammar.readers import list_items
from session_tui.rules.model import Ruleset


def number_in(rules: Ruleset, who: Character, key: str) -> int | None:
    """What the sheet itself has or implies for a field, without any effect."""
    field = field_for(rules, key)
    if field is None or not field.is_number or field.section == "checks" or key == "hp":
        return None
    match field.part:
        case "abilities":
            return who.abilities.get(key, sheet.plain_score(rules) if who.classes else None)
        case "stats":
            return sheet.stat(rules, who, key)
        case "ranks":
            return who.ranks.get(key, who.ranks.get(field.key, who.bonus) if who.improvised else 0)
    number: int | None = getattr(who, field.part)
    return number


def entries_in(rules: Ruleset, who: Character, key: str) -> list[str]:
    """The entries of a field that is a list, such as gear."""
    return list_items(fields.fields_of(rules, who).get(key, ""))


def _after(rules: Ruleset, who: Character, key: str, step: str) -> str:
    if (field := fields.required(rules, who, key)).has_definitions:
        added = step[1:] if ":" in step else "; ".join(list_items(step[1:]))
        return "; ".join(filter(None, [fields.fields_of(rules, who).get(key, ""), added]))
    if field.kind != "list":
        return str((number_in(rules, who, key) or 0) + int(step))
    before, named = entries_in(rules, who, key), list_items(step[1:])
    return ",".join(dict.fromkeys([*before, *named]) if step[0] == "+" else (e for e in before if e not in named))


def taken(rules: Ruleset, who: Character, steps: Mapping[str, str]) -> dict[str, str]:
    """What each field of this sheet becomes. A step is a sign, and then a number or the entries of a list."""
    return {key: _after(rules, who, key, step) for key, step in steps.items()}
