"""The words for a thing that need only the rules: its count, its name and its price. Lines and files share them."""

import re
from collections.abc import Iterator

from session_tui.errors import Refusal
from session_tui.game.goods import items
from session_tui.game.goods.coins import begins_with_coins, coin_names
from session_tui.game.model.goods import Price
from session_tui.grammar.asking import Asking
from session_tui.grammar.fit import SHAPE, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import without_separators
from session_tui.grammar.own_words import NewName
from session_tui.grammar.readers import whole_number
from session_tui.grammar.setting import Setting
from session_tui.grammar.vocabulary import ARTICLES, BEFORE_A_PRICE
from session_tui.grammar.words import Word
from session_tui.names import fold
from session_tui.rules.model import Ruleset

MAX_NAME_WORDS = 16
MAX_TYPED_PRICE = 10**9
MEASURE = re.compile(r"(?:ft|feet|foot|m|lbs?|oz|days?|yards?)\b", re.IGNORECASE)
"""A number before one of these, as in 50 ft rope, is part of the name and no count."""
_PRICE = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,4})?) ?([a-z][-a-z]*)")
_STACK_NUMBER = re.compile("#([0-9]+)")


def price_in(rules: Ruleset, text: str) -> Price | None:
    """The price that a text such as “1.5 gp” is, if it is one."""
    found = _PRICE.fullmatch(text.lower())
    coin = coin_names(rules).get(fold(found[2])) if found else None
    return Price(amount=float(found[1]), coin=coin) if found and coin else None


def price_word(price: Price) -> str:
    """What `price_in` reads as this price."""
    return f"{price.amount:.4f}".rstrip("0").rstrip(".") + price.coin


class LeadingCount(Kind[Setting, int]):
    """How many there are, before a name: a plain number, or a small “a”."""

    usage, what = "N", "a count"
    is_independent = True

    @staticmethod
    def stands_at(at: Cursor[Setting]) -> bool:
        is_number = without_separators(at.word.keyword).isdecimal()
        is_measure = MEASURE.match(at.peek().keyword) and at.peek(2).is_plain
        return at.peek().is_plain and (at.word.raw in ARTICLES or (is_number and not is_measure))

    def read(self, at: Cursor[Setting]) -> Iterator[Match[int]]:
        if self.stands_at(at):
            text = "1" if at.word.raw in ARTICLES else without_separators(at.word.keyword)
            yield at.match(whole_number(text, "The count", 1, items.MAX_COUNT), cost=SHAPE)


class StackNumber(Kind[Setting, int]):
    """Which of several stacks of one name is meant, as inventory numbers them."""

    usage, what = "#N", "a number such as #2"
    is_independent = True

    def read(self, at: Cursor[Setting]) -> Iterator[Match[int]]:
        if found := _STACK_NUMBER.fullmatch(at.word.keyword):
            yield at.match(whole_number(found[1], "The number after #", 1, 2 * items.MAX_KINDS), cost=SHAPE)

    def write(self, value: int, pen: Pen[Setting]) -> str:
        return f"#{value}"

    def ask(self, at: Asking[Setting]) -> int | None:
        number = at.but(hint="the plainest").number()
        return at.read(self, number and f"#{number}")


def _bare_price(at: Cursor[Setting]) -> tuple[Price, int, bool] | None:
    """The price that stands here, how many words it has, and whether the last of them is “each”."""
    if not at.word.keyword.lstrip("(")[:1].isdecimal():
        return None
    for count in (3, 2, 1):
        text = " ".join(at.peek(ahead).keyword or "?" for ahead in range(count))
        text = without_separators(re.sub(r"^\((.*)\)", r"\1", text))
        if (price := price_in(at.rules, text.removesuffix(" each"))) and price.amount < MAX_TYPED_PRICE:
            return price, count, text.endswith(" each")
    return None


class Worth(Kind[Setting, Price]):
    """A price with no key: 30sp, worth 30 sp or (30 sp)."""

    usage, what = "PRICE", "a price"
    fillers = BEFORE_A_PRICE
    is_independent = True

    def __init__(self, each: bool | None = None) -> None:
        """`each` says whether that word must follow, or must not."""
        self._each = each

    def read(self, at: Cursor[Setting]) -> Iterator[Match[Price]]:
        if (found := _bare_price(at)) and self._each in (None, found[2]):
            yield at.match(found[0], found[1], SHAPE)

    def missed(self, at: Cursor[Setting]) -> Refusal:
        example = f"20{next(iter(at.rules.coins), 'gp')}"
        return Refusal(f"“{at.word.text}” is not a price. Give one number and its coin, such as {example}.")

    def write(self, value: Price, pen: Pen[Setting]) -> str:
        return price_word(value)


class ThingName(NewName):
    """The name of a thing. Without quotes it has no money in it, and neither begins with a count nor ends in one."""

    def __init__(self) -> None:
        super().__init__("name", MAX_NAME_WORDS)

    def is_foreign(self, at: Cursor[Setting], word: Word) -> bool:
        typed = word.keyword
        is_money = begins_with_coins(at.rules, typed) or (typed in at.rules.coins and not at.peek().is_plain)
        return is_money or super().is_foreign(at, word) or bool(_STACK_NUMBER.fullmatch(typed))

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if LeadingCount.stands_at(at):
            return
        money_ends = 0
        for match in super().read(at):
            last = at.moved_to(match.end - 1)
            if last.index > at.index and (price := _bare_price(last)):
                if last.peek().keyword in at.rules.coins or not last.word.keyword.isdecimal():
                    return
                money_ends = last.index + price[1]  # A name can still go on past it, as Pouch of 20 gold rings does.
            if last.word.keyword == "of" and last.peek().keyword in at.keywords:
                last.after().fail(Refusal(f"If “{last.peek().text}” is part of the name, put all of that in quotes."))
            elif match.end > money_ends and not last.word.keyword.isdecimal():
                yield match

    def missed(self, at: Cursor[Setting]) -> Refusal:
        if at.word.keyword in at.rules.coins or begins_with_coins(at.rules, f"{at.word.keyword} {at.peek().keyword}"):
            return Refusal(f"“{at.word.text}” is money. Use price= for what a thing costs, pay for coins, or quotes.")
        return super().missed(at)
