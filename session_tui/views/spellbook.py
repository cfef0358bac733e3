"""A listed spell as a page to look up, with its numbers for no caster in particular."""

from collections.abc import Iterator
from contextlib import suppress

from session_tui.errors import Refusal
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal
from session_tui.rules import library
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.views import featurebook, powers, rulebook
from session_tui.views.formula_words import FormulaWords, with_units

HIGHEST_SLOT, HIGHEST_LEVEL, MAX_STEPS_TOLD = 9, 20, 4
_CHANGING = ("damage", "heals", "count", "lasts", "stays")


def summary(spell: library.SpellEntry) -> str:
    """Such as “Level 3 evocation”."""
    school = spell.school.lower()
    return school and (f"Level {spell.level} {school}" if spell.level else f"{spell.school} cantrip")


def _cast_at(rules: Ruleset, power: Power, slot: int, level: int) -> Power:
    """With its formulas worked out as far as the slot and the caster's level settle them."""
    shown = featurebook.in_words(power, FormulaWords(rules, {"slot": slot, "level": level}))
    return replace(shown, dc="") if "{" in power.dc else shown


def _growth(rules: Ruleset, power: Power) -> Iterator[str]:
    """What changes with a higher slot, or for one that takes none with the caster's level."""
    before = _cast_at(rules, power, power.level, 1)
    for step in range(power.level + 1, HIGHEST_SLOT + 1) if power.level else range(2, HIGHEST_LEVEL + 1):
        now = _cast_at(rules, power, step, 1) if power.level else _cast_at(rules, power, 0, step)
        changed = (key for key in _CHANGING if getattr(now, key) != getattr(before, key))
        if told := dict.fromkeys("×" * (key == "count") + getattr(now, key) for key in changed):
            yield f"{', '.join(told)} at level {step}"
        before = now


def page(rules: Ruleset, name: str) -> rulebook.Page:
    listed = library.spells(rules.library).get(name) if name not in rules.spells.known else None
    spell, facts, notes = listed or library.SpellEntry(""), list[tuple[str, str]](), list[str]()
    with suppress(Refusal):  # A GM's own may not fit the rules, and casting it tells why.
        power = arsenal.from_lists(rules, name, is_spell=True) or Power(name=name)
        shown = _cast_at(rules, power, power.level, 1)
        if spell.facts:
            is_all_own = not power.ending and rules.conditions.keys().isdisjoint(power.inflicts)
            shown = replace(shown, lasts="") if is_all_own and not power.guard else shown
            shown = replace(shown, level=0, action=(), takes="", ritual=False, stays="", concentration=False)
        to_hit = f"{'ranged' if power.ranged else 'melee'} attack" if power.rolls_to_hit else ""
        steps = [*_growth(rules, power)]
        growth = "; ".join([*steps[:2], "and so on"] if steps[MAX_STEPS_TOLD:] else steps)
        facts = [
            ("Does", with_units(powers.terms_text(rules, shown, power.words, to_hit))),
            ("Grows", with_units(growth)),
        ]
        notes = [*featurebook.effect_lines(rules, power.inflicts, power.name, power.note), power.note, spell.about]
    return rulebook.Page(
        title=name,
        about=summary(spell),
        facts=tuple(each for each in (*spell.facts.items(), *facts, ("Classes", ", ".join(spell.classes))) if each[1]),
        notes=tuple(filter(None, notes)),
    )
