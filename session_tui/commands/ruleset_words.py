"""Checking what a ruleset writes in the words of commands, which the `rules` layer cannot read."""

from collections.abc import Iterator

from session_tui.commands.registry import VERBS
from session_tui.errors import Refusal
from session_tui.game.model.powers import Power
from session_tui.game.powers import granted, notation
from session_tui.rules.model import Ruleset
from session_tui.rules.yamlfile import Place


def _powers(rules: Ruleset) -> Iterator[tuple[Place, str, bool]]:
    yield from ((("goods", key, "attack"), ware.attack, False) for key, ware in rules.goods.items())
    yield from ((("spells", "known", name), words, True) for name, words in rules.spells.known.items())
    for place, feature in rules.features():
        for key, each in feature.powers.items():
            yield (*place, "powers", key, "words"), granted.with_value(each.words, 1), each.spell


def faults_in(rules: Ruleset) -> Iterator[tuple[Place, str]]:
    """Each power that cannot be read, and each example for a command that does not exist."""
    for place, words, is_spell in _powers(rules):
        try:
            notation.read_power(rules, Power(name="it", is_spell=is_spell), words)
        except Refusal as refusal:
            yield place, refusal.cause
    for name in (name for name in rules.examples if name not in VERBS):
        yield ("examples", name), f"There is no command “{name}”. The commands are {', '.join(sorted(VERBS))}."
