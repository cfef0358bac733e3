"""Words that newcomers try, which are no command or field, and the sentence that shows them the way."""

from session_tui.game.checks.skills import SAVES
from session_tui.rules.model import Ruleset
from session_tui.text import listed

_CLEAR = "To end an effect or a condition, type clear WHO NAME."
_SLOTS = "Spell slots are pools: pool WHO slot1 4 gives four of the first level."
_COMMANDS = {
    "cure": f"{_CLEAR} For hit points and wounds, type heal WHO.",
    "dispel": _CLEAR,
    "stand": "To get someone up, type clear WHO prone, or up WHO if they are marked as down.",
    "kill": "To take someone out of the fight, type down WHO, or remove WHO to be rid of them.",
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


def for_command(rules: Ruleset, word: str) -> str:
    """The sentence for this word, with a space before it so that it can follow an error. Empty if there is none."""
    if word == "save":
        saves = listed(rules.groups.get(SAVES, ()), "or") or "an ability or a skill"
        return f" The campaign saves itself. For a saving throw, type a name and then {saves}."
    sentence = _SLOTS if _is_about_slots(rules, word) else _COMMANDS.get(word)
    return f" {sentence}" if sentence else ""


def for_field(rules: Ruleset, key: str) -> str:
    sentence = _SLOTS if _is_about_slots(rules, key) else _FIELDS.get(key)
    return f" {sentence}" if sentence else ""


def _is_about_slots(rules: Ruleset, word: str) -> bool:
    return rules.spells.slots == "slot" and word.rstrip("0123456789") in ("slot", "slots")
