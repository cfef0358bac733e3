"""The conditions of a ruleset, and the effects that it names: finding one, and whether it keeps someone from acting."""

from collections.abc import Mapping, Sequence
from itertools import chain

from session_tui import names
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.checks import Check
from session_tui.game.sheets import features
from session_tui.rules import library
from session_tui.rules.model import Feature, Ruleset
from session_tui.structs import replace


def key_named(among: Mapping[str, Feature], name: str) -> str:
    """The key of the feature with exactly this name. Any other word can be an effect of the GM's own."""
    wanted = names.fold(name)
    spellings = ((each, key) for key, rule in among.items() for each in (key, rule.name))
    aliases = ((each, key) for key, rule in reversed(list(among.items())) for each in rule.aliases)  # A GM's own first.
    return next((key for each, key in chain(spellings, aliases) if names.fold(each) == wanted), "")


def pick(rules: Ruleset, word: str) -> str:
    """The key of a condition, or of an effect that is named in full."""
    if key := key_named(rules.conditions, word) or key_named(library.effects(rules), word):
        return key
    if not rules.conditions:
        raise Refusal(f"{rules.name} has no conditions.")
    return names.pick_name(word, rules.conditions, "condition")


def recognised(rules: Ruleset, effect: Effect) -> Effect:
    """An effect that has the name of a condition, or of one of the ruleset's effects, brings its rules."""
    if key := key_named(rules.conditions, effect.name):
        rule = rules.conditions[key]
        return replace(effect, name=(effect.name if rule.several else rule.name).lower(), condition=key)
    key = key_named(library.effects(rules), effect.name)
    if not key or (library.effects(rules)[key].instant and not effect.giver):  # One that is typed is meant to last.
        return effect
    return replace(effect, name=library.effects(rules)[key].name, condition=key)


def held_by(rules: Ruleset, who: Character) -> list[features.HeldFeature]:
    """Their conditions and effects that have rules, the conditions that those imply, and their traits."""
    held = features.of(rules, who).held
    return [each for each in held if each.source in ("condition", "effect", "trait") and each.rule.name]


def helpless_by(rules: Ruleset, who: Character, secrets: bool = True) -> str:
    """The feature that keeps them from acting, if any does."""
    for each in features.of(rules, who).helpless:
        if secrets or not each.secret:
            return each.name
    return ""


def save_to_avoid(rules: Ruleset, who: Character, save: Check, effects: Sequence[Effect]) -> Check:
    """Their save against these effects, with advantage if they withstand a condition that one brings."""
    withstood = {key for each in features.of(rules, who).held for key in each.rule.withstands}
    lasting = ((each.condition, features.lasting(rules, each.condition)) for each in effects if withstood)
    brought = (key for own, rule in lasting for key in (own, *(rule.implies if rule else ())))
    return save if withstood.isdisjoint(brought) else replace(save, advantage=1)
