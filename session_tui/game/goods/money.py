"""Coins and prices."""

from fractions import Fraction

from session_tui.errors import Refusal
from session_tui.game.goods.coins import MAX_COINS
from session_tui.game.goods.model import Price
from session_tui.game.transaction import Transaction
from session_tui.rules.formula import Number
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


def pay(tx: Transaction, who: str, coin: str, amount: int) -> None:
    purse = tx.character(who).purse
    held = purse.get(coin, 0) + amount
    if abs(held) > MAX_COINS:
        raise Refusal(f"A purse holds at most {MAX_COINS:,} of a coin.")
    character = tx.update(replace(tx.character(who), purse=purse | {coin: held}))
    change = f"{held - amount:,} → {held:,} {coin}"
    text = f"{character.name} {'gets' if amount >= 0 else 'pays'} {abs(amount):,} {coin} ({change})"
    tx.announce(text, character, shared="" if character.npc else text, topic="loot")


def price_text(price: Price) -> str:
    return f"{round(price.amount, 2):,g} {price.coin}" if price.amount < 1e6 else f"{price.amount:,.0f} {price.coin}"


def share_of(rules: Ruleset, price: Price, share: Number) -> Price:
    """Rounded down, in the price's own coin unless that would leave nothing."""
    amount, coin = Fraction(str(price.amount)) * max(0, share), price.coin
    for smaller in reversed(rules.coins) if coin in rules.coins else ():
        if 0 < amount < 1 and rules.coins[smaller] < rules.coins[coin]:
            amount, coin = amount * rules.coins[coin] / rules.coins[smaller], smaller
    return Price(amount=int(amount), coin=coin)
