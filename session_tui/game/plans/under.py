"""Checks that are rolled under a number.

Such a check is planned as that number less the dice, against 0. So odds, advantage, naturals, contests and secrets all
work as for any other check, and only the telling differs.
"""

from session_tui.dice.model import Dice
from session_tui.dice.notation import parse_dice
from session_tui.game.plans.adjustments import Adjustments
from session_tui.game.terms import Term, stacked, total_of


def negated(dice: str) -> Dice:
    """Such as -d100."""
    return parse_dice(f"-{dice}".translate({ord("+"): "-", ord("-"): "+"}).replace("+", "-", 1))


def with_the_number(terms: list[Term], base: int, adjusted: Adjustments) -> list[Term]:
    """The roller's terms, with the base number and all that would make a target harder."""
    terms = [Term("", base), *terms]
    number = total_of(each for each in stacked(terms) if not each.secret)
    scaled = Term(f"×{adjusted.target_times}", int(number * adjusted.target_times // 1) - number)
    return [*terms, scaled, *(term._replace(value=-term.value) for term in adjusted.target)]
