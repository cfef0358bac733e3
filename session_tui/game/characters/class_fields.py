"""The values of the fields class= and feats=, and keeping a sheet's level and hit points in step with its classes."""

import re
from collections.abc import Collection

from session_tui import names
from session_tui.errors import Refusal
from session_tui.game.characters import health, maximum
from session_tui.game.model.characters import Character
from session_tui.game.sheets import classes
from session_tui.grammar.readers import list_items, whole_number
from session_tui.rules import library
from session_tui.rules.model import Ruleset
from session_tui.structs import replace

MAX_LEVEL = 1000
_CLASS = re.compile(r"\s*([^0-9/,;]+?)\s*(?:/?\s*([0-9]+))?\s*(?:[/,;]|$)")
_UNSTATED = 0
"""The level of a class that was named without one, until `in_step` gives it the sheet's."""


def pick_class(rules: Ruleset, word: str) -> str:
    known = library.classes(rules).classes
    return names.pick(word, ((key, key) for key in known), "class", [(each.name, key) for key, each in known.items()])


def read_classes(rules: Ruleset, text: str) -> tuple[tuple[str, int], ...]:
    """From `fighter`, `fighter/3,wizard/2` or “Fighter 3 / Wizard 2”."""
    found: dict[str, int] = {}
    at = len(text) if text.lower() == "none" else 0
    while at < len(text):
        if (part := _CLASS.match(text, at)) is None:
            raise Refusal(f"“{text}” is not a list of classes. Write each with its level, as NAME/3,NAME/2.")
        if (key := pick_class(rules, part[1])) in found:
            raise Refusal(f"class= names {key} twice.")
        found[key], at = whole_number(part[2], "A class's level", 1, MAX_LEVEL) if part[2] else _UNSTATED, part.end()
    if len(found) > 1 and _UNSTATED in found.values():
        raise Refusal(f"Give each class its level, as in class={','.join(f'{key}/1' for key in found)}.")
    return tuple(found.items())


def classes_text(who: Character) -> str:
    """A single class needs no level, since it has the sheet's."""
    return ",".join(f"{key}/{level}" if who.classes[1:] else key for key, level in who.classes)


def pick_feat(rules: Ruleset, word: str) -> str:
    known = library.classes(rules).feats
    others = [(name, key) for key, each in known.items() for name in (each.name, *each.aliases)]
    if key := names.find(word, ((key, key) for key in known), others):
        return key
    near = names.nearest(word, known)
    hint = f"Did you mean {near}?" if near else "One from another book can be a note under traits=."
    raise Refusal(f"There is no feat or option “{word}”. {hint}")


def read_feats(rules: Ruleset, text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(pick_feat(rules, item) for item in list_items(text)))


def _with_one_level(who: Character, typed: Collection[str]) -> Character:
    """A character's level is the sum of those in their classes."""
    (key, level), *others = who.classes
    if not others and (level == _UNSTATED or "class" not in typed):
        if not 1 <= who.level <= MAX_LEVEL:
            raise Refusal(f"Someone with a class has a level from 1 to {MAX_LEVEL:,}.")
        return replace(who, classes=((key, who.level),))
    total = sum(level for _, level in who.classes)
    if "level" in typed and who.level != total:
        advice = "Give each class its level with class=, or add one level with the command level."
        raise Refusal(f"The levels in {who.name or 'those'}'s classes come to {total}, not {who.level}.", advice=advice)
    return replace(who, level=total)


def has_typed_hit_points(rules: Ruleset, who: Character) -> bool:
    """Whether their maximum is another than their classes give."""
    return who.max_hp is not None and who.max_hp - who.added_hp != maximum.by_class(rules, who)


def with_maximum(who: Character, own: int) -> Character:
    """They keep the damage that they have taken, but a change to the sheet neither fells nor raises anyone."""
    most = max(1, own + who.added_hp)
    if who.hp is None or who.max_hp is None:
        return health.with_hit_points(who, most, most)
    return health.with_hit_points(who, max(1, who.hp + most - who.max_hp) if who.hp > 0 else who.hp, most)


def in_step(rules: Ruleset, before: Character, who: Character, typed: Collection[str]) -> Character:
    """The sheet with what follows from the fields that were just typed. A maximum that was ever typed stays."""
    if not who.classes:
        return replace(who, rolled_hp=0) if who.rolled_hp else who
    who = _with_one_level(who, typed)
    is_typed = "hp" in typed or "max-hp" in typed
    if is_typed and who.max_hp is None:  # It was cleared.
        who = replace(who, hp=before.hp, max_hp=before.max_hp, stable=before.stable, rolled_hp=0)
    elif is_typed or has_typed_hit_points(rules, before):
        return who
    own = maximum.by_class(rules, who)
    return who if own is None else with_maximum(who, own)


def typed_over(rules: Ruleset, who: Character) -> list[str]:
    """The names of the pools and powers on their sheet that count in place of those which their classes give."""
    grants = [each.rule for each in classes.grants_of(rules, who)]
    given = {names.fold(each.name) for rule in grants for each in rule.pools.values()}
    given |= {names.fold(each.name) for rule in grants for each in rule.powers.values()}
    own = (*(pool.name for pool in who.pools), *(power.name for power in who.powers))
    return [name for name in dict.fromkeys(own) if names.fold(name) in given]
