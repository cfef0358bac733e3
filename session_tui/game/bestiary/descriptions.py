"""A bestiary's entry, in words."""

from session_tui.advice import spelt_out
from session_tui.game.model.bestiary import BETWEEN_PARAGRAPHS, Creature
from session_tui.game.powers import notation
from session_tui.rules.model import Ruleset
from session_tui.text import MAX_QUOTED, brief

_LISTS = ("weapons", "spells")


def summary(creature: Creature) -> str:
    """Its numbers and short details, on one line. Of one with saved attacks, just enough to choose it by."""
    if creature.challenge and creature.kind and creature.fields.keys() & {"weapons", "xp"}:
        numbers = (f"{key} {creature.fields[key]}" for key in ("hp", "ac") if key in creature.fields)
        return " · ".join([f"cr {creature.challenge}", creature.kind, *numbers])
    parts = creature.shown | {header.lower(): text for header, text in creature.details.items()}
    short = ((key, text) for key, text in parts.items() if len(text) <= 30 and key not in ("notes", *_LISTS))
    return " · ".join(f"{spelt_out(key)} {text}" for key, text in short)


def rows(rules: Ruleset, creature: Creature) -> list[tuple[str, str]]:
    """All that it says, with a row for each attack and paragraph, and its abilities and skills run together."""
    shown = creature.shown
    abilities = [key for key in shown if key in rules.abilities.names]
    skills = [key for key in shown if key not in (*abilities, *rules.stats) and rules.rollable(key)]
    joined = {"abilities": abilities, "skills": skills} if "weapons" in shown else {}
    apart = {*_LISTS, *(key for keys in joined.values() for key in keys)}
    found = [(spelt_out(key), text) for key, text in shown.items() if key not in apart]
    found += [
        (title, ", ".join(f"{spelt_out(key)} {shown[key]}" for key in keys)) for title, keys in joined.items() if keys
    ]
    lists = [(key, [*map(spelt_out, notation.entries(shown.get(key, "")))]) for key in _LISTS]
    lists += [(header, text.split(BETWEEN_PARAGRAPHS)) for header, text in creature.details.items()]
    return found + [("" if at else title, each) for title, items in lists for at, each in enumerate(items)]


def facts(creature: Creature) -> dict[str, str]:
    """All that an entry says, by field or header."""
    return creature.details | creature.shown | ({"skills": "ranks"} if creature.full_sheet else {})


def changes(was: dict[str, str], now: dict[str, str]) -> str:
    """Such as “level 2 → 3, ac none → 14”."""
    keys = [key for key in now | was if was.get(key) != now.get(key)]
    return ", ".join(f"{key} {_short(was.get(key, 'none'))} → {_short(now.get(key, 'none'))}" for key in keys)


def _short(text: str) -> str:
    return brief(text, MAX_QUOTED)
