"""Sizes and kinds of creature: finding them in a description, and whether someone is among those that a power names."""

import re
from collections.abc import Iterable, Sequence

from session_tui.game.model.characters import Character
from session_tui.game.sheets import classes, features
from session_tui.rules import library
from session_tui.rules.model import Ruleset

ONE_LARGER = "one-larger"
NOT = "not-"


def limits(rules: Ruleset) -> list[str]:
    """The words that only= takes: a largest size, kinds that it works on, and kinds or races that it spares."""
    return [
        *rules.sizes,
        *([ONE_LARGER] if rules.sizes else []),
        *rules.kinds,
        *(NOT + key for key in (*rules.kinds, *rules.races, *library.classes(rules).species)),
    ]


def relative_to(rules: Ruleset, user: Character, only: Sequence[str]) -> tuple[str, ...]:
    """With the size above the user's in place of ONE_LARGER."""
    sizes, own = list(rules.sizes), features.size_of(rules, user)
    above = sizes[sizes.index(own) + 1 :][:1] if own in sizes else []
    return tuple(word for each in only for word in (above if each == ONE_LARGER else [each]))


def is_within(rules: Ruleset, who: Character, only: Sequence[str]) -> bool:
    """An NPC whose size or kind was never given passes for any, since the GM has chosen them as the target."""
    size, kind, sizes = features.size_of(rules, who), features.kind_of(rules, who), list(rules.sizes)
    is_vague = who.npc and who.race not in rules.races
    largest = [sizes.index(each) for each in only if each in rules.sizes]
    if largest and size in sizes and (who.size or not is_vague) and sizes.index(size) > max(largest):
        return False
    spared = (each.removeprefix(NOT) for each in only if each.startswith(NOT))
    if who.race and any(classes.is_of_race(rules, who, each) for each in spared):
        return False
    kinds = [each for each in only if each in rules.kinds]
    return (is_vague and not who.kind) or (NOT + kind not in only and (not kinds or kind in kinds))


def in_words(rules: Ruleset, only: Sequence[str]) -> str:
    """Such as “medium or smaller, not undead”."""
    words = {ONE_LARGER: "at most one size larger"} | {each: f"{each} or smaller" for each in rules.sizes}
    return ", ".join(words.get(each, each.replace("-", " ")) for each in only)


def _first_named(keys: Iterable[str], text: str) -> str:
    found = ((re.search(rf"\b{re.escape(key.replace('-', ' '))}s?\b", text), key) for key in keys)
    return min(((match.start(), key) for match, key in found if match), default=(0, ""))[1]


def described(rules: Ruleset, text: str) -> dict[str, str]:
    """The fields that a line such as “Large Magical Beast (Cold)” gives."""
    plain = text.lower().replace("-", " ")
    found = {"size": _first_named(rules.sizes, plain), "kind": _first_named(rules.kinds, plain)}
    return {key: value for key, value in found.items() if value}
