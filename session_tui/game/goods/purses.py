"""The arithmetic of coins: what they are worth, and making change."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from session_tui.game.model.goods import Price
from session_tui.rules.formula import Number
from session_tui.rules.model import Ruleset

Coins = Mapping[str, int]


def worth(rules: Ruleset, coins: Coins) -> int:
    """In the smallest coin. A coin that the rules no longer have is worth nothing."""
    return sum(rules.coins.get(coin, 0) * amount for coin, amount in coins.items())


def price_worth(rules: Ruleset, price: Price | None) -> Fraction:
    return Fraction(str(price.amount)) * rules.coins.get(price.coin, 0) if price else Fraction(0)


def in_coins(rules: Ruleset, value: Number, largest: str = "") -> dict[str, int]:
    """A value in the fewest coins up to `largest`, or else up to the third everyday one.

    Odd coins, such as one worth 50, are nobody's change.
    """
    sizes = list(rules.coins.items())
    is_decimal = all(str(size).strip("0") in ("1", "5") for _, size in sizes)
    everyday = [size for _, size in sizes if not (is_decimal and str(size).startswith("5"))]
    most = rules.coins.get(largest) or max(everyday[:3], default=0)
    left, coins = int(value), {}
    for coin, size in reversed(sizes):
        if size <= most and (size in everyday or coin == largest) and left >= size:
            coins[coin], left = divmod(left, size)
    return coins


def cost_of(rules: Ruleset, price: Price, count: Number = 1) -> dict[str, int]:
    return in_coins(rules, int(price_worth(rules, price) * count), price.coin)


def largest_first(rules: Ruleset, coins: Coins) -> dict[str, int]:
    return {coin: coins[coin] for coin in (*reversed(rules.coins), *coins) if coin in coins}


def coins_text(rules: Ruleset, coins: Coins) -> str:
    """Such as “3 gp 5 sp”."""
    return " ".join(f"{amount:,} {coin}" for coin, amount in largest_first(rules, coins).items() if amount) or "nothing"


def worth_text(rules: Ruleset, value: Number, most: int | None = None) -> str:
    """With `most`, in only so many of the largest coins."""
    coins = dict(list(in_coins(rules, abs(int(value))).items())[:most])
    return ("−" if value <= -1 else "") + coins_text(rules, coins) if coins else "0"


def is_hard_to_read(rules: Ruleset, coins: Coins) -> bool:
    """Whether it has a heap of small change."""
    tidy = in_coins(rules, abs(worth(rules, coins)))
    return any(abs(amount) >= 100 and abs(amount) > tidy.get(coin, 0) for coin, amount in coins.items())


def after_paying(rules: Ruleset, purse: Coins, cost: Coins) -> tuple[dict[str, int], int]:
    """The purse that is left, and how much it was short. A coin that runs short is made up in the others."""
    left = Counter(purse)
    due = 0
    for coin, amount in cost.items():
        paid = min(amount, max(0, left[coin]))
        left[coin] -= paid
        due += (amount - paid) * rules.coins.get(coin, 0)
    smaller = [coin for coin in reversed(rules.coins) if left[coin] > 0]
    exact, rest = Counter[str](), due
    for coin in smaller:
        exact[coin] = min(left[coin], rest // rules.coins[coin])
        rest -= exact[coin] * rules.coins[coin]
    if rest:  # Something must be broken: the smallest coin that will do.
        spare = [coin for coin in reversed(smaller) if left[coin] > exact[coin]]
        if spare:
            exact[spare[0]] += 1
            left.update(in_coins(rules, rules.coins[spare[0]] - rest, _below(rules, spare[0])))
            rest = 0
    left.subtract(exact)
    return {coin: amount for coin, amount in left.items() if amount or coin in purse}, rest


def _below(rules: Ruleset, coin: str) -> str:
    """The largest everyday coin that is worth less."""
    return next(iter(in_coins(rules, rules.coins[coin] - 1, coin)), coin)
