"""The fields of a sheet that count something, which a signed number changes: level=+1."""

from collections.abc import Callable

from session_tui.dice.model import Dice
from session_tui.dice.notation import parse_dice
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import sheet
from session_tui.game.characters.fields import MAX_HIT_POINTS
from session_tui.game.characters.model import Character
from session_tui.game.checks.skills import rollables
from session_tui.grammar.readers import whole_number
from session_tui.rules.aims import INITIATIVE
from session_tui.rules.model import Ruleset


def is_count(rules: Ruleset, who: Character, key: str) -> bool:
    """Whether a sign means a change to this field. In a field that holds a modifier, the sign is part of the value."""
    if key in rules.abilities.names:
        return rules.abilities.are_scores
    if key in rules.stats:
        rolled = {use.stat for skill in rollables(rules).values() for use in (skill, *skill.uses.values())}
        return key not in (INITIATIVE, *rolled)
    return key in ("level", "max-hp", "xp") or (key.partition("/")[0] in rules.skills and not who.improvised)


def number_in(rules: Ruleset, who: Character, key: str) -> int | None:
    """What the sheet itself has or implies for a field, without any effect."""
    if key in ("level", "max-hp"):
        return who.level if key == "level" else who.max_hp
    if key in rules.abilities.names:
        return who.abilities.get(key)
    if key in rules.stats:
        return sheet.stat(rules, who, key)
    if key.partition("/")[0] not in rules.skills:
        return {"bonus": who.bonus, "armor": who.armor, "xp": who.xp}.get(key)
    return who.ranks.get(key, who.ranks.get(key.partition("/")[0], who.bonus) if who.improvised else 0)


def step_of(rules: Ruleset, who: Character, key: str, change: str, roll: Callable[[Dice], int]) -> int:
    """By how much a change such as +1 or -1d4+1 moves the field. The first sign covers the rest."""
    if number_in(rules, who, key) is None:
        raise Refusal(f"{who.name} has no {key} to change by {change}. Give the whole number, as {key}=N.")
    text = change[1:].strip()
    if not text:
        raise Incomplete(f"Give a number after {key}={change}.")
    if key == "xp":
        text = text.replace(",", "")
    amount = roll(parse_dice(text)) if "d" in text.lower() else whole_number(text, key, 0, MAX_HIT_POINTS)
    return -amount if change.startswith("-") else amount
