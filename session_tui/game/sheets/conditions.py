"""The ruleset's conditions and traits that a character is under."""

from typing import NamedTuple

from session_tui import names
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character, Effect
from session_tui.game.sheets import sheet
from session_tui.rules.model import Condition, Ruleset
from session_tui.structs import replace


class HeldCondition(NamedTuple):
    """A condition or a trait, as one character has it."""

    key: str
    rule: Condition
    value: int = 1
    secret: bool = False
    is_replaced: bool = False
    """The GM typed a modifier in place of its own."""
    is_trait: bool = False

    @property
    def name(self) -> str:
        name = self.rule.name if self.is_trait else self.rule.name.lower()
        return f"{name} {self.value}" if self.rule.valued else name


def key_named(among: dict[str, Condition], name: str) -> str:
    """The key of the condition or trait with exactly this name. Any other word can be an effect of the GM's own."""
    wanted = names.fold(name)
    spellings = ((each, key) for key, rule in among.items() for each in (key, rule.name, *rule.aliases))
    return next((key for each, key in spellings if names.fold(each) == wanted), "")


def pick(rules: Ruleset, word: str) -> str:
    if not rules.conditions:
        raise Refusal(f"{rules.name} has no conditions.")
    return key_named(rules.conditions, word) or names.pick_name(word, rules.conditions, "condition")


def recognised(rules: Ruleset, effect: Effect) -> Effect:
    """An effect that has a condition's name brings that condition's rules."""
    key = key_named(rules.conditions, effect.name)
    return replace(effect, name=rules.conditions[key].name.lower(), condition=key) if key else effect


def trait_parts(trait: str) -> tuple[str, int]:
    """The name and the value of “Regeneration 10”."""
    name, _, value = trait.rpartition(" ")
    return (name, int(value)) if name and value.isascii() and value.isdecimal() and len(value) < 5 else (trait, 1)


def held_by(rules: Ruleset, who: Character) -> list[HeldCondition]:
    """Their conditions, the conditions that those imply, and their traits. Each is listed once."""
    is_felled = who.hp is not None and who.hp <= 0 and rules.health.felled and sheet.is_felled(rules, who)
    if not (who.effects or who.traits or is_felled):
        return []
    waiting = [
        HeldCondition(each.condition, rules.conditions[each.condition], each.value or 1, each.secret, each.has_modifier)
        for each in sorted(who.effects, key=lambda each: (each.secret, each.has_modifier, -each.value))
        if each.condition in rules.conditions
    ]
    waiting[:0] = [HeldCondition(key, rules.conditions[key]) for key in rules.health.felled] if is_felled else []
    found: dict[str, HeldCondition] = {}
    while waiting:
        held = waiting.pop(0)
        if held.key not in found:
            found[held.key] = held
            implied = (key for key in held.rule.implies if key not in who.immune)
            waiting[:0] = [HeldCondition(key, rules.conditions[key], secret=held.secret) for key in implied]
    traits = [
        HeldCondition(key, rules.traits[key], value, is_trait=True)
        for name, value in map(trait_parts, who.traits)
        if (key := key_named(rules.traits, name))
    ]
    return [*found.values(), *traits]


def helpless_by(rules: Ruleset, who: Character, secrets: bool = True) -> str:
    """The condition that keeps them from acting, if any does."""
    helpless = (each for each in held_by(rules, who) if each.rule.helpless and (secrets or not each.secret))
    return next((each.name for each in helpless), "")
