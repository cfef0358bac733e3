"""The kind of parameter for a price."""

import re
from collections.abc import Iterable, Iterator

from session_tui.errors import Refusal
from session_tui.game.goods.coins import coin_names
from session_tui.game.model.goods import Price
from session_tui.grammar.amounts import names_its_unit
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.fit import SHAPE, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Decimal, without_separators
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Setting
from session_tui.rules.model import Ruleset, once_per_ruleset

MAX_AMOUNT = 999_999_999
_AMOUNT = Decimal("A price", MAX_AMOUNT)
_AMOUNT_AND_COIN = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,4})?)([a-z]*)")


@once_per_ruleset
def _coins(rules: Ruleset) -> Lexicon[str]:
    return Lexicon(((coin, coin) for coin in rules.coins), coin_names(rules).items())


def ask_coin(at: Asking[Setting], unwanted: Iterable[str] = ()) -> str | None:
    """The coin of an amount that was just asked for."""
    coins = [coin for coin in reversed(at.rules.coins) if coin not in unwanted]
    return at.part("coin", "Coin", required=True, usual="gp").choice((Option(coin, coin), coin) for coin in coins)


class OnePrice(Kind[Setting, Price]):
    """One number and its coin, such as 20sp, 1.5 gp or 1,500 gold."""

    usage, what = "PRICE", "a price"
    is_independent = True

    def read(self, at: Cursor[Setting]) -> Iterator[Match[Price]]:
        found = _AMOUNT_AND_COIN.fullmatch(without_separators(at.word.text.lower().replace(" ", "")))
        coins = _coins(at.rules)
        if found and found[2]:
            hit = coins.find(found[2]) if at.peek(-1).key else coins.whole(found[2])
            if hit and len(hit.found) == 1:
                yield at.match(Price(amount=float(found[1]), coin=next(iter(hit.found))), cost=SHAPE)
        elif found:
            for count in (1, 2):
                if hit := coins.whole("".join(at.peek(1 + each).keyword or "?" for each in range(count))):
                    yield at.match(Price(amount=float(found[1]), coin=next(iter(hit.found))), count + 1, SHAPE)

    def missed(self, at: Cursor[Setting]) -> Refusal:
        if not at.word.is_plain:
            return super().missed(at)
        typed, example = "".join(word.text for word in at.unspaced()), f"20{next(iter(at.rules.coins), 'gp')}"
        advice = "Give the coin too, as in" if typed.isdecimal() else "Give one number and its coin, such as"
        return Refusal(f"“{typed}” is not a price. {advice} {example}.")

    def write(self, value: Price, pen: Pen[Setting]) -> str:
        from session_tui.game.goods.thing_words import price_word

        return price_word(value)

    def ask(self, at: Asking[Setting]) -> Price | None:
        if names_its_unit(typed := at.number()):
            return at.read(self, typed)
        amount = at.read(_AMOUNT, typed)
        coin = ask_coin(at) if at.is_required or amount is not None else None
        return Price(amount=amount, coin=coin) if coin and amount is not None else None
