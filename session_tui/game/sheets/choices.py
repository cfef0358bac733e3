"""The choices that a character's classes leave open, and the words for what they have."""

from contextlib import suppress
from typing import NamedTuple

from session_tui.game.model.characters import Character
from session_tui.game.sheets import classes, sheet
from session_tui.game.sheets.classes import Granted
from session_tui.rules.formula import NotGiven, Number, evaluate, fill
from session_tui.rules.model import Choosing, Feat, Grant, Ruleset


class OpenChoice(NamedTuple):
    """A choice that someone has yet to make."""

    name: str
    rule: Choosing
    number: int
    """How many feats or skills it takes."""


def count_in(rules: Ruleset, grant: Grant, level: int) -> int:
    """How many of its choice someone has made in all by that level."""
    return _count(rules, Granted("", grant, level))


def _count(rules: Ruleset, granted: Granted) -> int:
    return evaluate(granted.rule.choose.count, lambda _: granted.value, rules.tables) if granted.rule.choose else 0


def unchosen(rules: Ruleset, who: Character) -> list[OpenChoice]:
    """The choices of feats that their sheet has yet to show. What went to abilities or skills cannot be told."""
    left, found = list(classes.chosen_feats(rules, who).values()), []
    choosing = [(each, rule) for each in classes.grants_of(rules, who) if (rule := each.rule.choose)]
    for granted, rule in sorted(choosing, key=lambda each: len(each[1].feats)):
        if rule.feats and not rule.points:
            taken = [each for each in left if each.group in rule.feats][: _count(rules, granted)]
            left = [each for each in left if each not in taken]
            found.append(OpenChoice(granted.rule.name, rule, _count(rules, granted) - len(taken)))
    return [each for each in found if each.number > 0]


def opened(rules: Ruleset, before: Character, after: Character) -> list[OpenChoice]:
    """The choices that come between two levels, with any of feats that are still open from earlier ones."""
    had = {(each.of, each.key): _count(rules, each) for each in classes.grants_of(rules, before)}
    new = [
        OpenChoice(each.rule.name, rule, _count(rules, each) - had.get((each.of, each.key), 0))
        for each in classes.grants_of(rules, after)
        if (rule := each.rule.choose) and (rule.points or rule.tier)
    ]
    left = (each for each in unchosen(rules, after) if not each.rule.usual or each not in unchosen(rules, before))
    return [*(each for each in new if each.number > 0), *left]


def _about(rules: Ruleset, who: Character, granted: Granted) -> str:
    """A grant's rule in words, with their own numbers."""

    def lookup(name: str) -> Number:
        return granted.value if name == "value" else sheet.basics(rules, who)(name)

    with suppress(NotGiven):
        return fill(granted.rule.about, lookup, rules.tables)
    return granted.rule.about


def lines(rules: Ruleset, who: Character) -> list[tuple[str, str]]:
    """The name and the rule of each feature that their classes give, and of each choice that is open.

    One that has no words is seen in their numbers or their powers.
    """
    chosen = classes.chosen_feats(rules, who)
    # Of the feats that count until others are chosen, only those that bring more are worth a line.
    grants = [
        each
        for each in classes.grants_of(rules, who)
        if not isinstance(each.rule, Feat) or each.key in chosen or each.rule.grants
    ]
    shared = {each.rule.name for each in grants for other in grants if each.key == other.key and each.of != other.of}
    told = [
        (f"{each.rule.name} ({each.of})" if each.rule.name in shared and each.of else each.rule.name, text)
        for each in grants
        if (text := _about(rules, who, each))
    ]
    return told + [
        (each.name, f"{each.number} still to choose.") for each in unchosen(rules, who) if not each.rule.usual
    ]
