"""Reading a sum of money, and the reason for it."""

import re

from session_tui.commands.call import Call
from session_tui.commands.parsing.own_words import refuse_a_slip_for_secret
from session_tui.commands.parsing.words import text_of
from session_tui.commands.verbs.goods.item_words import COUNT
from session_tui.errors import Incomplete, Refusal
from session_tui.game.goods.coins import read_coins
from session_tui.rules.spans import is_span
from session_tui.text import plain_signs

MAX_REASON = 300
_NOT_A_REASON = re.compile(rf"[+-]?[0-9]*d[0-9]+|[+-][0-9].*|{COUNT}|.*=.*")


def take_reason(call: Call) -> str:
    """What follows `for`, if that is there. The words before it are left to be read."""
    if (head := call.words.before("for")) is None:
        return ""
    words = call.words.remaining()
    call.words.read_instead(head)
    if not (why := text_of(words)):
        raise Incomplete("Give the reason after for.")
    last = words[-1].keyword
    pieces = [piece for word in words for piece in word.parts()]  # The space after a comma may have been closed up.
    refuse_a_slip_for_secret(pieces)
    if pieces[1:] and pieces[-1].keyword in ("split", "shared"):
        raise Refusal("To share coins out, type split. If that word is part of the reason, put the reason in quotes.")
    if _NOT_A_REASON.fullmatch(last) or is_span(last, call.rules.time):
        raise Refusal(
            f"“{words[-1].text}” would only be part of the reason. If that is meant, put the reason in quotes."
        )
    if len(why) > MAX_REASON:
        raise Refusal(f"A reason can have at most {MAX_REASON} characters.")
    return why


def take_payment(call: Call, needs_sign: bool = False) -> tuple[dict[str, int], str]:
    """Coins that someone gets or, with a minus, pays. “Pay 5gp for ink” could mean either, and is refused."""
    is_signed = plain_signs(text_of(call.words)).startswith(("+", "-"))
    coins, why = take_coins(call)
    if not is_signed:
        typed = " ".join(f"{amount}{coin}" for coin, amount in coins.items())
        if needs_sign or why:
            raise Incomplete(f"Say which way: -{typed} takes it from their purse, and +{typed} adds it.")
        call.tx.warn(f"That adds to their purse. To take it out instead, write -{typed}.")
    return coins, why


def take_coins(call: Call) -> tuple[dict[str, int], str]:
    """The rest of the line as coins, and any reason after `for`."""
    why = take_reason(call)
    coins = read_coins(call.rules, call.words.text(), signs_carry=True)
    if not any(coins.values()):
        raise Incomplete(f"Give an amount, such as 20{next(iter(call.rules.coins), 'gp')}.")
    return coins, why
