"""The arithmetic of coins: what they are worth, and making change."""

from collections.abc import Mapping
from fractions import Fraction

from session_tui.game.model.goods import Price
from session_tui.rules.formula import Number
from session_tui.rules.model import Ruleset, once_per_ruleset

Coins = Mapping[str, int]


def worth(rules: Ruleset, coins: Coins) -> int:
    """In the smallest coin. A coin that the rules no longer have is worth nothing."""
    total = 0
    for coin, amount in coins.items():
        total += rules.coins.get(coin, 0) * amount
    return total


def price_worth(rules: Ruleset, price: Price | None) -> Fraction:
    return Fraction(str(price.amount)) * rules.coins.get(price.coin, 0) if price else Fraction(0)


@once_per_ruleset
def _everyday_sizes(rules: Ruleset) -> tuple[int, ...]:
    """What the coins that are given as change are worth. Odd coins, such as one worth 50, are nobody's change."""
    is_decimal = all(str(size).strip("0") in ("1", "5") for size in rules.coins.values())
    return tuple(size for size in rules.coins.values() if not (is_decimal and str(size).startswith("5")))


def in_coins(rules: Ruleset, value: Number, largest: str = "") -> dict[str, int]:
    """A value in the fewest coins up to `largest`, or else up to the third everyday one."""
    everyday = _everyday_sizes(rules)
    most = rules.coins.get(largest) or max(everyday[:3], default=0)
    left, coins = int(value), {}
    for coin, size in reversed(rules.coins.items()):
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
    left, due = dict(purse), 0
    for coin, amount in cost.items():
        held = left.get(coin, 0)
        paid = min(amount, max(0, held))
        left[coin] = held - paid
        due += (amount - paid) * rules.coins.get(coin, 0)
    short = _pay_in_any_coins(rules, left, due) if due else 0
    return {coin: amount for coin, amount in left.items() if amount or coin in purse}, short


def _pay_in_any_coins(rules: Ruleset, purse: dict[str, int], due: int) -> int:
    """Take that much out of the purse, and put in any change. Gives how much it was short."""
    held = [coin for coin in reversed(rules.coins) if purse.get(coin, 0) > 0]
    for coin in held:
        paid = min(purse[coin], due // rules.coins[coin])
        purse[coin] -= paid
        due -= paid * rules.coins[coin]
    # If something must be broken, it is the smallest coin that will do.
    if due and (broken := next((coin for coin in reversed(held) if purse[coin]), "")):
        purse[broken] -= 1
        for coin, amount in in_coins(rules, rules.coins[broken] - due, _below(rules, broken)).items():
            purse[coin] = purse.get(coin, 0) + amount
        return 0
    return due


def _below(rules: Ruleset, coin: str) -> str:
    """The largest everyday coin that is worth less."""
    return next(iter(in_coins(rules, rules.coins[coin] - 1, coin)), coin)
