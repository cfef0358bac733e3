"""Words that newcomers try, which are no command or field, and the sentence that shows them the way."""

from session_tui.game.checks.skills import SAVES
from session_tui.game.goods.coins import begins_with_coins
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import is_span
from session_tui.text import listed

_CLEAR = "To end an effect or a condition, type clear WHO NAME."
_SLOTS = "Spell slots are pools: pool WHO slot1 4 gives four of the first level."
_COMMANDS = {
    "cure": f"{_CLEAR} For hit points and wounds, type heal WHO.",
    "dispel": _CLEAR,
    "stand": "To get someone up, type clear WHO prone, or up WHO if they are marked as down.",
    **dict.fromkeys(
        ("kill", "dead", "die"), "To take someone out of the fight, type down WHO, or remove WHO to be rid of them."
    ),
    "work": "For paid work, type fill WHO TIME. For any other, type task TITLE WHO SKILL.",
    "sleep": "To rest, type rest party. For an effect, give its time, as in WHO sleep 1m.",
    "time": "To move the clock, type advance 2h, or advance to 18:00.",
    **dict.fromkeys(("stop", "cancel"), "To end a task, a reminder or something that repeats, type drop TITLE."),
    "group": "For everyone in the party, type party and then the skill.",
    "craft": "To make something, type make WHO RECIPE, or task TITLE WHO craft.",
    **dict.fromkeys(("lifestyle", "rent", "upkeep"), "For a regular cost, type every 1w pay party -2sp for rent."),
    "discard": "To be rid of a thing, type use WHO ITEM.",
    "levelup": "To raise a level, type set WHO level=+1.",
}
_FIELDS = {
    "class": 'A sheet has no class, only the numbers that come of one. To remember it, write notes="Fighter".',
    "lvl": "Write level=.",
    "bab": "Write attack=, with the whole bonus to hit.",
}


_IN_A_CHECK = {
    **dict.fromkeys(("rolled", "rolls", "got"), "For a real die, write die=N, or total=N for the whole result."),
    "best": "For a contest of several rolls, write wins=2 for the best of three.",
}


def for_command(rules: Ruleset, word: str) -> str:
    """The sentence for this word, with a space before it so that it can follow an error. Empty if there is none."""
    if word == "save":
        saves = listed(rules.groups.get(SAVES, ()), "or") or "an ability or a skill"
        return f" For a saving throw, type a name and then {saves}. The campaign itself needs no saving."
    sentence = _SLOTS if _is_about_slots(rules, word) else _COMMANDS.get(word.removesuffix("s"))
    return f" {sentence}" if sentence else ""


def for_field(rules: Ruleset, key: str) -> str:
    if key in ("money", "gold", "coins", *rules.coins):
        return f" Money goes in the purse, as in purse=20{next(iter(rules.coins), 'gp')}."
    sentence = _SLOTS if _is_about_slots(rules, key) else _FIELDS.get(key)
    return f" {sentence}" if sentence else ""


def for_check_word(rules: Ruleset, word: str) -> str:
    if is_span(word, rules.time) or begins_with_coins(rules, word):
        return " Work that takes time or money is a task: task TITLE WHO SKILL."
    return f" {_IN_A_CHECK[word]}" if word in _IN_A_CHECK else ""


def _is_about_slots(rules: Ruleset, word: str) -> bool:
    return rules.spells.slots == "slot" and word.rstrip("0123456789") in ("slot", "slots")
