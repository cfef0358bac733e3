"""Seeded damage to the shipped rulesets, of the kinds that a hand or a hostile author might do."""

import json
import random
from functools import cache

from session_tui.rules.library import FOLDER
from session_tui.rules.load import SHIPPED
from session_tui.rules.yamlfile import read_yaml

ODD_VALUES = (
    *(None, True, False, 0, 1, -1, 2, 0.5, 1000, -1000, 10**9, 10**17, [], [[]], [None], ["dex"], {}, {"a": {}}),
    *("", " ", "x", "dex", "level", "hp", "margin", "-level", "1 / (level - 1)", "level ** 20", "10 ** 12", "max(1)"),
    *("d1", "2d6", "d100", "0s", "99y", "(1000d1000)d", "{level - 9}d", "{", "{}", "{hp}", "full", "[/]", "a b c"),
)


@cache
def _shipped(name):
    return read_yaml((FOLDER / f"{name}.yaml").read_text(encoding="utf-8"), name).data


def _entries(data, place=()):
    for key, value in data.items():
        yield (*place, key), value
        if isinstance(value, dict):
            yield from _entries(value, (*place, key))


def _damaged(value, chance):
    if not value or not isinstance(value, list | dict) or chance.random() < 0.2:
        return chance.choice(ODD_VALUES)
    if isinstance(value, list):
        return [_damaged(value[0], chance), *value[1:]]
    key = chance.choice(list(value))
    return value | {key: _damaged(value[key], chance)}


def mutant(seed):
    """A house rule that changes one thing in a shipped ruleset, and the place of that thing."""
    chance = random.Random(seed)
    name = chance.choice(SHIPPED)
    data = _shipped(name)
    entries = list(_entries(data))
    # Skills are most of a file, so the rest would hardly ever be chosen by itself.
    place, value = chance.choice([e for e in entries if e[0][0] != "skills"] if chance.random() < 0.4 else entries)
    if chance.random() < 0.3:
        (*_, key), change = chance.choice([entry for entry in entries if len(entry[0]) == len(place)])
        place = (*place[:-1], key)
    else:
        change = _damaged(value, chance)
    for key in reversed(place):
        change = {key: change}
    return json.dumps({"extends": name} | change), place
