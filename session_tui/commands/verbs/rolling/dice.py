"""The verb for plain dice."""

from contextlib import suppress

from session_tui.commands.call import Call
from session_tui.commands.parsing.dice_words import take_dice
from session_tui.commands.verb import verb
from session_tui.dice.model import Dice
from session_tui.dice.odds import mean
from session_tui.errors import Incomplete, Refusal
from session_tui.game.deeds.model import Addend, Deed, plain_sum
from session_tui.structs import replace


def _forecast(dice: Dice) -> str:
    top = "up" if any(each.explodes for each in dice.handfuls) else f"to {dice.highest:,}"
    text = f"{dice.text}: from {dice.lowest:,} {top}"
    with suppress(Refusal):  # Dice that are too many to count can still be rolled.
        text += f", {float(mean(dice)):,.1f}".removesuffix(".0") + " on average"
    return text


@verb("roll DICE [LABEL]", "roll 4d6kh3+2", access="players", aliases=("r",), secret=True)
def roll(call: Call) -> None:
    """Roll plain dice, with spaces and labels anywhere.

    kh and kl keep the highest or lowest, and dh and dl drop them. ! explodes, and ro1 rerolls each 1 once. * or x
    multiplies, / divides and rounds down, and brackets group. With a skill in place of dice, it is a check.
    """
    tx, dice = call.tx, take_dice(call.words, labelled=True)
    if (number := dice.text.lstrip("+-")).isdecimal():
        example = f"d{number} or {number}d6" if number == dice.text else f"d20{dice.text}"
        raise Incomplete(f"{dice.text} is a number. Give dice, such as {example}.")
    if call.previewing:
        call.forecast(_forecast(dice))
    thrown = tx.cup.throw_or_take_total(dice, call.seat.character)
    parts = tuple(Addend(label, total) for label, total in thrown.terms) if dice.labels[1:] else ()
    rolled = replace(plain_sum(thrown, dice.text), terms=parts)
    tx.record(Deed("rolled", tx.actor(call.seat.character), names=tuple(dice.labels), roll=rolled))
    terms = [{"label": label, "total": total} for label, total in thrown.terms]
    call.reply.extra |= {"total": thrown.total, "dice": thrown.faces, "terms": terms}
