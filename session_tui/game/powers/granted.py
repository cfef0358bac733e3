"""The powers that a character has from their things and their features, and not from their sheet."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.powers import NO_ROLL, Power
from session_tui.game.sheets import facts, features, wares
from session_tui.names import fold
from session_tui.quoting import quoted
from session_tui.rules.formula import NotGiven, evaluate_exactly
from session_tui.rules.model import OPPONENT, PowerRule, Ruleset, Ware, once_per_ruleset
from session_tui.structs import replace

LIMITED, REACTING = ("uses=", "per=", "recharge="), ("when=",)
"""The keys of which a power has one if it has a pool of its own, and if it is a reaction."""
_VALUE = re.compile(r"\bvalue\b(?=[^{}]*\})")
"""Within a {formula}."""


def read(rules: Ruleset, base: Power, words: str) -> Power:
    from session_tui.game.powers import notation  # A sheet's powers are data, so the launch can do without the grammar.

    return notation.read_power(rules, base, words)


def _holds(rules: Ruleset, who: Character, held: features.HeldFeature, rule: PowerRule) -> bool:
    with suppress(NotGiven):
        return bool(evaluate_exactly(rule.when, partial(facts.read, rules, who, facts.NOWHERE, held), rules.tables))
    return False


def _rules_for(rules: Ruleset, who: Character) -> Iterator[tuple[features.HeldFeature, PowerRule]]:
    """A hero has none from what is kept secret from them."""
    for held in features.of(rules, who).with_powers:
        if held.item and held.item.attack and (who.npc or not held.secret):
            yield (held, PowerRule(name=held.item.name, words=wares.attack_words(rules, held.item)))
        for rule in held.rule.powers.values() if who.npc or not held.secret else ():
            if not rule.quiet and _holds(rules, who, held, rule):
                is_charged = isinstance(held.rule, Ware) and held.rule.charges
                yield held, replace(rule, words=f"{rule.words} pool={quoted(held.name)}") if is_charged else rule


def _quiet_rules(rules: Ruleset, who: Character) -> Iterator[tuple[features.HeldFeature, PowerRule]]:
    held = next(each for each in features.of(rules, who).held if each.source == "everyone")
    return ((held, rule) for rule in rules.everyone.powers.values() if rule.quiet and _holds(rules, who, held, rule))


def with_value(words: str, value: int) -> str:
    """A power's words, with the value of its feature wherever a formula names that."""
    return _VALUE.sub(str(value), words) if "value" in words else words


def _as_power(rules: Ruleset, held: features.HeldFeature, rule: PowerRule) -> Power:
    power = read(rules, Power(name=rule.name, is_spell=rule.spell), with_value(rule.words, held.value))
    if rule.then and not (power.damage or power.wound or power.roll or power.bonus is not None):
        power = replace(power, roll=NO_ROLL)
    return replace(power, is_aimed=any(each.who == OPPONENT for each in rule.then))


def powers(rules: Ruleset, who: Character, with_any: tuple[str, ...] = ("",)) -> Iterator[Power]:
    """Only those whose words have one of these keys are read."""
    for held, rule in _rules_for(rules, who):
        if any(key in rule.words for key in with_any):
            with suppress(Refusal):  # It may be written for rules that have since changed.
                yield _as_power(rules, held, rule)


@once_per_ruleset
def _quiet_powers(rules: Ruleset) -> dict[int, Power]:
    return {}


@once_per_ruleset
def _quiet_names(rules: Ruleset) -> frozenset[str]:
    return frozenset(fold(rule.name) for rule in rules.everyone.powers.values() if rule.quiet)


def is_anyones(rules: Ruleset, who: Character, power: Power) -> bool:
    """Whether it is one of `for_anyone`, and not their own of that name."""
    return fold(power.name) in _quiet_names(rules) and power in for_anyone(rules, who)


def for_anyone(rules: Ruleset, who: Character) -> list[Power]:
    """What anyone can do, such as dodging. It is on no sheet, and is never anyone's usual attack."""
    known, found = _quiet_powers(rules), []
    for held, rule in _quiet_rules(rules, who):
        with suppress(Refusal):
            found.append(known.get(id(rule)) or known.setdefault(id(rule), _as_power(rules, held, rule)))
    return found


def rule_for(rules: Ruleset, who: Character, power: Power) -> tuple[features.HeldFeature, PowerRule] | None:
    """The feature that gives them this power, and what it says of it. One on their sheet has neither."""
    name = fold(power.name)
    found = next((each for each in _rules_for(rules, who) if fold(each[1].name) == name), None)
    if found is None and not power.is_spell and name in _quiet_names(rules):
        found = next((each for each in _quiet_rules(rules, who) if fold(each[1].name) == name), None)
    return None if found is None or any(fold(each.name) == name for each in who.powers) else found


def to_use(rules: Ruleset, who: Character) -> list[Power]:
    """The powers of their features that `use` takes: all but those of things, spells and plain attacks."""
    own = {fold(each.name) for each in who.powers}
    found: dict[str, Power] = {}
    for held, rule in _rules_for(rules, who):
        if not (held.item or rule.spell or fold(rule.name) in own):
            with suppress(Refusal):
                found.setdefault(fold(rule.name), _as_power(rules, held, rule))
    return [each for each in found.values() if each.action or each.pool or each.extra or not each.rolls_to_hit]


def takes_an_amount(rules: Ruleset, who: Character, power: Power) -> bool:
    """Whether what it does depends on how much of its pool is spent."""
    found = rule_for(rules, who, power)
    return bool(power.pool and found and re.search(r"\bspent\b", f"{power.heals} {power.damage} {found[1].then}"))
