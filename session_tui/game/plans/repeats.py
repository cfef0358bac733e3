"""Counting tries at a check that gets harder. Secret tries are counted apart, so they move nothing that is seen."""

from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.state import State
from session_tui.rules.model import Ruleset, Use
from session_tui.rules.spans import parse_span
from session_tui.structs import replace

_SECRET = " (secret)"


def key_of(use: Use, check: Check, secret: bool = False) -> str:
    return (use.counter or f"{check.skill} {check.use}".strip()) + (_SECRET if secret else "")


def without_secrets(counts: dict[str, int]) -> dict[str, int]:
    return {key: count for key, count in counts.items() if not key.endswith(_SECRET)}


def count(state: State, rules: Ruleset, who: Character, use: Use, check: Check, secret: bool) -> int:
    """How many earlier tries count: the secret ones with `secret`, and otherwise those that players saw."""
    key = key_of(use, check, secret)
    if use.repeats == "round":
        fighter = state.combatants.get(who.id)
        return fighter.repeats.get(key, 0) if fighter else 0
    if key not in who.repeats:
        return 0
    left_off = state.clock - who.repeated_at.get(key, state.clock) - (check.time or 0)
    return 0 if use.lapses and left_off >= parse_span(use.lapses, rules.time) else who.repeats[key]


def add_one(state: State, rules: Ruleset, who: Character, use: Use, check: Check, secret: bool) -> None:
    key, tries = key_of(use, check, secret), count(state, rules, who, use, check, secret) + 1
    if use.repeats == "rest":
        counts, times = who.repeats | {key: tries}, who.repeated_at | {key: state.clock}
        state.characters[who.id] = replace(who, repeats=counts, repeated_at=times)
    elif use.repeats == "round" and (fighter := state.combatants.get(who.id)):
        state.combatants[who.id] = replace(fighter, repeats=fighter.repeats | {key: tries})


def forgotten(who: Character, key: str) -> Character:
    """The character with that count at zero. Ending the open count ends the secret one too."""
    gone = (key, key + _SECRET)
    counts, times = ({k: v for k, v in each.items() if k not in gone} for each in (who.repeats, who.repeated_at))
    return replace(who, repeats=counts, repeated_at=times)
