"""Reading prices, counts, decimals, lengths of time and kinds of wound."""

import re

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.words import Word
from session_tui.errors import Refusal
from session_tui.game.characters.roster import MAX_COPIES
from session_tui.game.goods.coins import coin_names
from session_tui.game.goods.model import Price
from session_tui.game.readers import MAX_NUMBER, whole_number
from session_tui.game.time.calendar import calendar_of, own_units
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import parse_span

ARTICLES = ("a", "an")
"""Before a name, each is a count of one. With a capital it is part of the name."""
COPIES = r"[x×]([0-9]+)"
_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9,])")
_DECIMAL = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,4})?)([a-z]*)")
# 1d12h is a day and a half, but nobody writes that as 1d12 hours, or means a day and four minutes by 1d4m.
_DICE_AND_UNIT = re.compile(r"([0-9]*d(?:4|6|8|10|12|20|100)(?:[+-][0-9]+)?)( [a-z]+|m|[a-z]{3,})")


def without_separators(text: str) -> str:
    """1,250 is 1250. Any other comma stays, to be refused, since 1,5 may mean one and a half."""
    return _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)


def take_copies(call: Call) -> int | None:
    """x3, anywhere in the rest of the line."""
    found = call.words.pattern(COPIES)
    return read_copies(found) if found else None


def read_copies(found: re.Match[str]) -> int:
    return whole_number(found[1], "The number of copies", 1, MAX_COPIES)


def read_price(rules: Ruleset, word: Word) -> Price:
    found = _DECIMAL.fullmatch(without_separators(word.text.lower().replace(" ", "")))
    if not found or not found[2]:
        coin = next(iter(rules.coins), "gp")
        advice = f"Give the coin too, as in 20{coin}" if found else f"Give one number and its coin, such as 20{coin}"
        raise Refusal(f"“{word.text}” is not a price. {advice}.")
    coins = ((coin, coin) for coin in rules.coins)
    return Price(amount=float(found[1]), coin=names.pick(found[2], coins, "coin", list(coin_names(rules).items())))


def read_decimal(key: str, word: Word) -> float:
    found = _DECIMAL.fullmatch(word.text)
    if not found or found[2] or float(found[1]) > MAX_NUMBER:
        raise Refusal(f"{key} needs a number from 0 to {MAX_NUMBER:,}, such as 4 or 1.5, not “{word.text}”.")
    return float(found[1])


def read_time(call: Call, word: Word) -> int:
    """Seconds, in which a week, a month and a year are the campaign calendar's."""
    tx = call.tx
    if found := _DICE_AND_UNIT.fullmatch(word.text.lower()):
        dice, unit = found[1], found[2].strip()
        raise Refusal(f"“{word.text}” reads as days. Put dice in brackets: ({dice}){unit}.")
    units = own_units(calendar_of(tx.state, call.rules), tx.state.clock)
    return parse_span(word.text, call.rules.time, tx.roller("the time", call.seat.character), units)


def read_span(call: Call, word: Word) -> int:
    """A time that is more than nothing."""
    seconds = read_time(call, word)
    if seconds <= 0:
        raise Refusal(f"“{word.text}” is no time at all.")
    return seconds


def pick_wound(call: Call, word: Word) -> str:
    if not call.rules.health.wounds:
        raise Refusal(f"{call.rules.name} counts hit points, not wounds. Use hp.")
    return names.pick_name(word.text, call.rules.health.wounds, "kind of wound")
