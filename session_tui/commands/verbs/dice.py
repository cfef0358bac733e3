"""The verb for plain dice."""

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.dice.notation import parse_dice
from session_tui.errors import Incomplete


@verb("roll DICE [NOTE]", "roll 4d6kh3+2", access="players", aliases=("r",), secret=True)
def roll(call: Call) -> None:
    """Roll plain dice. kh and kl keep the highest or lowest."""
    tx, words = call.tx, call.words
    if not words:
        raise Incomplete("Give dice, such as 2d6+1.")
    typed = words.take("dice").text
    while (following := words.peek()) and (typed.endswith(("+", "-")) or following.keyword.startswith(("+", "-"))):
        typed += words.take("dice").text
    dice, note = parse_dice(typed), words.text()
    if call.previewing:
        tx.forecasts.append(f"{dice.text}: from {dice.lowest:,} to {dice.highest:,}")
    thrown = tx.cup.throw_or_take_total(dice, call.seat.character)
    roller = "The GM" if call.seat.is_gm else tx.character(call.seat.character).name
    tx.announce(f"{roller} rolls {dice.text}{f' ({note})' if note else ''}: {thrown.total:,}")
    if thrown.typed or thrown.faces != (thrown.total,):
        tx.announce(thrown.told(", "), tone="detail")
    call.reply.extra |= {"total": thrown.total, "dice": thrown.faces}
