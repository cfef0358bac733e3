"""Telling ability scores from modifiers, since a number of the wrong kind would spoil every roll."""

from collections.abc import Mapping
from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.exchange.importing import cells
from session_tui.rules.formula import evaluate
from session_tui.rules.model import Ruleset
from session_tui.text import listed

AVERAGE_SCORE = 10
HIGHEST_USUAL_MODIFIER = 5
LOWEST_USUAL_MEAN_SCORE = 6.5


class OtherKind(Refusal):
    """The numbers look like scores where modifiers are wanted, or the reverse."""


class Given(NamedTuple):
    """One ability, as its cell has it."""

    value: int
    kind: str = ""
    """Scores or modifiers, where the file says so."""
    signed: bool = False


def wanted_kind(rules: Ruleset) -> str:
    return "scores" if rules.abilities.are_scores else "modifiers"


def read(rules: Ruleset, text: str, kind: str) -> Given:
    if both := cells.score_and_modifier(text):
        return Given(both[0 if rules.abilities.are_scores else 1], wanted_kind(rules))
    return Given(cells.number(text), kind, cells.is_signed(text))


def likely_kind(rules: Ruleset, given: list[Given]) -> str:
    """Judged from all of one character's abilities."""
    values, signed = [each.value for each in given], any(each.signed for each in given)
    if rules.abilities.are_scores:
        return "modifiers" if signed or max(values) <= HIGHEST_USUAL_MODIFIER else "scores"
    is_high = not signed and sum(values) / len(values) >= LOWEST_USUAL_MEAN_SCORE
    return "scores" if is_high or max(values) > rules.abilities.highest else "modifiers"


def settle(rules: Ruleset, given: Mapping[str, Given], said: str) -> dict[str, str]:
    """One character's abilities as fields. They are converted only if the GM has `said` what kind they are."""
    wanted, settled = wanted_kind(rules), {}
    likely = said or (likely_kind(rules, list(given.values())) if given else "")
    for key, each in given.items():
        kind = each.kind or likely
        if kind not in (wanted, said):
            shown = listed((f"{name} {one.value}" for name, one in given.items()), most=6)
            raise OtherKind(
                f"Its abilities ({shown}) look like {kind}, but {rules.name} uses {wanted}. "
                f"Add the word {kind} to convert them" + ("." if each.kind else f", or {wanted} if they are right."),
                [kind] if each.kind else [kind, wanted],
            )
        settled[key] = str(each.value if kind == wanted else _converted(rules, key, each.value))
    return settled


def _converted(rules: Ruleset, key: str, value: int) -> int:
    abilities = rules.abilities
    if not abilities.are_scores:
        if value < 0:
            raise Refusal(f"{key} {value} cannot be a score.")
        return (value - AVERAGE_SCORE) // 2
    for score in sorted(range(abilities.lowest, abilities.highest + 1), key=lambda each: abs(each - AVERAGE_SCORE)):
        if _bonus(rules, score) == value:
            return score
    raise Refusal(f"No {key} score gives {value:+} in {rules.name}. Change the cell, or write scores in the file.")


def _bonus(rules: Ruleset, score: int) -> int:
    return evaluate(rules.abilities.bonus, lambda _: score, rules.tables)


def conversion(rules: Ruleset) -> str:
    if rules.abilities.are_scores:
        return "Each ability modifier becomes the most average score that gives it."
    return "Each ability score becomes a modifier: (score − 10) / 2, rounded down."
