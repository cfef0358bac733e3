"""The kinds of parameter for a sum of money, and for the reason that it moves."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from session_tui import names
from session_tui.commands.parameters.prices import MAX_AMOUNT, ask_coin
from session_tui.dice.notation import DICE_WORD, NOTATION_WORD, looks_like_dice, parse_dice
from session_tui.errors import Incomplete, Refusal
from session_tui.game.goods.coins import begins_with_coins, coin_names, read_coins, read_one_coin
from session_tui.grammar.amounts import names_its_unit
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.declaring import Label, Lead
from session_tui.grammar.fit import BARE_KEY, SHAPE, START, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import WholeNumber
from session_tui.grammar.own_words import Phrase, asks_for_secrecy
from session_tui.grammar.setting import Setting
from session_tui.grammar.vocabulary import BEFORE_A_LIMIT
from session_tui.grammar.words import text_of
from session_tui.rules.spans import is_span

MAX_WORDS_IN_A_SUM = 30
MAX_COIN_LETTERS = 6
"""A word as short as this after a number may be a coin of another game."""
MAX_REASON = 300
_AMOUNT = WholeNumber(1, MAX_AMOUNT, "The amount")
_AFTER_A_COIN = ("piece", "pieces", "coin", "coins")
_BETWEEN_COINS = (",", "and", "·")
_NOT_A_REASON = re.compile(rf"[+-]?{DICE_WORD}|[+-][0-9].*|[x×][0-9]+|[0-9]+[x×]")


def _example(at: Cursor[Setting]) -> str:
    return f"20{next(iter(at.rules.coins), 'gp')}"


def _is_like_a_coin(at: Cursor[Setting], word: str) -> bool:
    known = coin_names(at.rules)
    return len(word) <= MAX_COIN_LETTERS or bool(names.nearest(word, known)) or word.startswith(tuple(known))


class SumOfCoins(Kind[Setting, dict[str, int]]):
    """Amounts of coins, such as 1,250 gp 3sp. None has a minus."""

    usage, what = "COINS", "an amount of money"
    is_independent = True

    def __init__(self, in_a_list: bool = False) -> None:
        """`in_a_list`, a comma ends it, and a coin must be spelt out to tell it from a thing."""
        self._in_a_list = in_a_list

    def as_typed(self, at: Cursor[Setting]) -> Iterator[Match[dict[str, int]]]:
        """With their signs, each of which covers the coins after it."""
        text = ""
        for count, word in enumerate(at.rest()[:MAX_WORDS_IN_A_SUM], 1):
            typed, has_number = word.keyword, text[-1:].isdecimal()
            is_amount = (word.sign or typed[:1].isdecimal()) and not looks_like_dice(typed)
            is_joining = typed in _BETWEEN_COINS and not self._in_a_list
            if not (is_amount or (text and (is_joining or typed in _AFTER_A_COIN or (has_number and typed.isalpha())))):
                return
            text = f"{text} {typed}"
            is_spelt_out = begins_with_coins(at.rules, text.strip())
            if is_joining or not typed.rstrip(";")[-1:].isalpha() or (self._in_a_list and not is_spelt_out):
                continue
            # In `+1 longsword`, the word is no try at a coin.
            if count == 2 and typed.isalpha() and not is_spelt_out and not _is_like_a_coin(at, typed):
                return
            if not any((coins := read_coins(at.rules, text, signs_carry=True)).values()):
                raise Incomplete(f"Give an amount, such as {_example(at)}.")
            yield at.match(coins, count, SHAPE * count if is_spelt_out else START)

    def read(self, at: Cursor[Setting]) -> Iterator[Match[dict[str, int]]]:
        for match in self.as_typed(at):
            if min(match.value.values()) < 0:
                raise Refusal("These coins take no minus sign.")
            yield match

    def missed(self, at: Cursor[Setting]) -> Refusal:
        if not at.word.is_plain:
            return Incomplete(f"Give an amount, such as {_example(at)}.")
        error = Incomplete if re.fullmatch("[+-]?[ 0-9,]*", at.rest_as_typed()) else Refusal
        return error(f"“{at.word.text}” is not an amount of money. Write it like {_example(at)}.")

    def write(self, value: dict[str, int], pen: Pen[Setting]) -> str:
        return " ".join(f"{amount}{coin}" for coin, amount in value.items())

    def ask(self, at: Asking[Setting]) -> dict[str, int] | None:
        """An amount and its coin. Once it is given, another can be added under More."""
        coins: dict[str, int] = {}
        place = at
        while len(coins) < len(at.rules.coins):
            if names_its_unit(typed := place.number().removeprefix("+")):
                more = place.read(self, typed)
                return more and dict(Counter(coins) + Counter(more))
            amount = place.read(_AMOUNT, typed)
            coin = ask_coin(place, coins) if amount or place.is_required else None
            if not (amount and coin):
                break
            coins[coin] = amount
            place = at.part(str(len(coins)), "And", folded=True)
        return coins or None


class PurseChange(Struct, frozen=True):
    """Coins that go into a purse, or with a minus come out of it."""

    coins: dict[str, int]
    says_which_way: bool = True
    """False for coins that were typed with no sign. They are added."""

    def which_way(self) -> Incomplete:
        """The refusal for such coins, where they could be meant either way."""
        typed = " ".join(f"{amount}{coin}" for coin, amount in self.coins.items())
        return Incomplete(f"Say which way: -{typed} takes it from their purse, and +{typed} adds it.")


class SignedCoins(Kind[Setting, PurseChange]):
    """A change to a purse, such as -1gp 2sp. Only a line that begins with its verb can leave out the sign."""

    usage, what = "+N|-N COIN...", SumOfCoins.what
    _sum = SumOfCoins()

    def read(self, at: Cursor[Setting]) -> Iterator[Match[PurseChange]]:
        for match in self._sum.as_typed(at):
            change = PurseChange(match.value, bool(at.word.sign))
            if not (change.says_which_way or at.reading.opens_with_a_verb):
                at.moved_to(match.end).fail(change.which_way())
            else:
                yield match.giving(change)

    def missed(self, at: Cursor[Setting]) -> Refusal:
        return self._sum.missed(at)

    def write(self, value: PurseChange, pen: Pen[Setting]) -> str:
        amounts = (f"{n:+}{coin}" if value.says_which_way or n < 0 else f"{n}{coin}" for coin, n in value.coins.items())
        return " ".join(amounts)

    def ask(self, at: Asking[Setting]) -> PurseChange | None:
        ways = [(Option("out", "Pay"), -1), (Option("in", "Receive"), 1)]
        sign, coins = at.part("way", "Which way", required=True).choice(ways), self._sum.ask(at.but(label="Amount"))
        return PurseChange({coin: sign * amount for coin, amount in coins.items()}) if sign and coins else None


class CoinsAfterAName(SignedCoins):
    """A change to a purse straight after a name, as in mira +20cp. It needs a sign and a whole coin."""

    what = "coins such as +20cp"

    def read(self, at: Cursor[Setting]) -> Iterator[Match[PurseChange]]:
        if at.word.sign and begins_with_coins(at.rules, text_of(at.rest()[:3])):
            yield from super().read(at)


class CoinsOneWay(SignedCoins):
    """A change to a purse after a word that says which way it goes, as in oda pays 5gp."""

    def __init__(self, sign: str) -> None:
        self._sign = sign

    def read(self, at: Cursor[Setting]) -> Iterator[Match[PurseChange]]:
        for match in self._sum.as_typed(at):
            if any(word.sign not in ("", self._sign) for word in at.words[at.index : match.end]):
                raise Refusal(f"“{at.peek(-1).text}” already says which way the coins go. Leave out the sign.")
            yield match.giving(PurseChange({coin: int(f"{self._sign}{abs(n)}") for coin, n in match.value.items()}))


class RolledCoins(Struct, frozen=True):
    """Coins whose number is still to be rolled."""

    dice: str
    coin: str


class DiceOfCoins(Kind[Setting, RolledCoins]):
    """Dice and a coin, such as 3d6 gp or 2d6x10sp."""

    def read(self, at: Cursor[Setting]) -> Iterator[Match[RolledCoins]]:
        text = ""
        for count, word in enumerate(at.rest()[:MAX_WORDS_IN_A_SUM], 1):
            text += f" {word.keyword}"
            found = re.fullmatch(" (.*[0-9%)!]) ?([a-z]+)", text)
            if found and looks_like_dice(found[1]) and begins_with_coins(at.rules, f"1{found[2]}"):
                coin = read_one_coin(at.rules, f"1{found[2]}")[0]
                yield at.match(RolledCoins(parse_dice(found[1]).text, coin), count, SHAPE * count)
            if not NOTATION_WORD.fullmatch(word.keyword):
                return

    def write(self, value: RolledCoins, pen: Pen[Setting]) -> str:
        return f"{value.dice} {value.coin}"

    def ask(self, at: Asking[Setting]) -> RolledCoins | None:
        if text := at.text():
            with at.refusals():
                dice, coin = parse_dice(text).text, ask_coin(at, {})
                if not looks_like_dice(dice):
                    raise Refusal(f"“{text}” is not dice, such as 3d6.")
                return RolledCoins(dice, coin) if coin else None
        return None


class Why(Phrase):
    """The reason for a payment. It cannot end in a word that looks as if it were meant to do something."""

    may_end_before = BEFORE_A_LIMIT

    def __init__(self) -> None:
        super().__init__("the reason", "REASON", MAX_REASON)

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        for whole in super().read(at):
            # A command may take for= too, as in “for lodging for 3 days”. That comes before a reason.
            ends = (end for end in range(at.index + 1, whole.end) if at.words[end].keyword == "for")
            for end in (*ends, whole.end):
                count, last = end - at.index, at.words[end - 1]
                if count > 1 and asks_for_secrecy(last):
                    raise Refusal(f"Did you mean secret? If “{last.text}” is part of the reason, put that in quotes.")
                if count > 1 and last.keyword in ("split", "shared"):
                    raise Refusal("To share coins out, type split. If that is part of the reason, put it in quotes.")
                if _NOT_A_REASON.fullmatch(last.keyword) or is_span(last.keyword, at.rules.time):
                    raise Refusal(
                        f"“{last.text}” would only be part of the reason. If that is meant, put it in quotes."
                    )
                yield at.match(text_of(at.words[at.index : end]), count, BARE_KEY * count)


Reason = Annotated[str, Why(), Lead("for"), Label("For", up_front=True)]
