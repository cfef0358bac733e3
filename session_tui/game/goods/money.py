"""Coins coming and going, and debts."""

from fractions import Fraction

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.goods.coins import MAX_COINS, require_within_limit
from session_tui.game.goods.purses import Coins, after_paying, coins_text, in_coins, largest_first, worth, worth_text
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Move, Price
from session_tui.game.model.ids import CharacterId
from session_tui.game.transaction import Transaction
from session_tui.rules.formula import Number
from session_tui.rules.model import Ruleset


def move(tx: Transaction, who: Character, why: str, coins: dict[str, int], owed: int = 0) -> Move:
    """A line of the ledger for this holder, now."""
    clock, secret = tx.state.clock, tx.secret
    return Move(
        who=who.id, name=who.name, clock=clock, why=why, coins=coins, owed=owed, private=who.npc, why_is_secret=secret
    )


def _set(tx: Transaction, before: Character, purse: dict[str, int], owes: int, why: str) -> Character:
    require_within_limit((*purse.values(), owes))
    coins = {coin: change for coin in purse if (change := purse[coin] - before.purse.get(coin, 0))}
    tx.moves.append(move(tx, before, why, coins, owes - before.owes))
    return tx.update_purse(before, purse, owes)


def add(tx: Transaction, who: CharacterId, coins: Coins, why: str) -> Character:
    """Add coins to a purse, paying off any debt first. Gives the holder as they are then."""
    before = tx.holder(who)
    purse, owes = dict(before.purse), before.owes
    for coin, amount in coins.items():
        purse[coin] = purse.get(coin, 0) + amount
    if owes:
        purse, owes = after_paying(tx.rules, purse, in_coins(tx.rules, owes))
    return _set(tx, before, purse, owes, why)


def take(tx: Transaction, who: CharacterId, cost: Coins, why: str, may_owe: bool = False) -> Character:
    """Take coins from a purse. If it is too short that is refused, unless they `may_owe` the rest."""
    before = tx.holder(who)
    purse, short = after_paying(tx.rules, before.purse, cost)
    if short and not may_owe:
        has = f"only {coins_text(tx.rules, before.purse)}" if worth(tx.rules, before.purse) > 0 else "no coins"
        tx.insist([f"{before.name} has {has}, which is {worth_text(tx.rules, short)} short."])
    if short and (warning := f"{before.name} cannot pay it all, and owes the rest.") not in tx.warnings:
        tx.warn(warning)
    return _set(tx, before, purse, before.owes + short, why)


def change_up(tx: Transaction, who: CharacterId) -> None:
    """Turn the purse into the fewest everyday coins. Those of a larger kind, or that the rules lack, stay."""
    before, rules = tx.holder(who), tx.rules
    largest = max(in_coins(rules, MAX_COINS), key=rules.coins.__getitem__, default="")
    small = {
        coin: n
        for coin, n in before.purse.items()
        if n > 0 and 0 < rules.coins.get(coin, 0) <= rules.coins.get(largest, 0)
    }
    purse = before.purse | dict.fromkeys(small, 0)
    for coin, amount in in_coins(rules, worth(rules, small)).items():
        purse[coin] = purse.get(coin, 0) + amount
    after = _set(tx, before, purse, before.owes, "changed coins") if purse != before.purse else before
    tx.record(Deed("changed-coins", actor(after), shifts=purse_shifts(rules, before, after)))


def purse_shifts(rules: Ruleset, before: Character, after: Character) -> tuple[Shift, ...]:
    """How a holder's coins and debt have changed. Coins that have not are left out."""
    changed = [coin for coin in before.purse | after.purse if before.purse.get(coin, 0) != after.purse.get(coin, 0)]
    was, now = (largest_first(rules, {coin: who.purse.get(coin, 0) for coin in changed}) for who in (before, after))
    shifts = (Shift("purse", was, now),) if changed else ()
    if before.owes != after.owes:
        return (*shifts, Shift("owes", in_coins(rules, before.owes), in_coins(rules, after.owes)))
    return shifts


def pay(tx: Transaction, who: CharacterId, coins: Coins, why: str = "", may_owe: bool = False) -> None:
    """Add the coins, take those with a minus, and say so."""
    if income := {coin: amount for coin, amount in coins.items() if amount > 0}:
        before, after = tx.holder(who), add(tx, who, income, why)
        if tx.tells_payments:
            _record(tx, "earned", before, after, income, why)
    if cost := {coin: -amount for coin, amount in coins.items() if amount < 0}:
        before, after = tx.holder(who), take(tx, who, cost, why, may_owe)
        if tx.tells_payments:
            _record(tx, "paid", before, after, cost, why)


def _record(tx: Transaction, what: Act, before: Character, after: Character, coins: Coins, why: str) -> None:
    shifts = purse_shifts(tx.rules, before, after)
    tx.record(Deed(what, actor(after), text=why, coins=largest_first(tx.rules, coins), shifts=shifts))


def price_text(price: Price) -> str:
    return f"{round(price.amount, 2):,g} {price.coin}" if price.amount < 1e6 else f"{price.amount:,.0f} {price.coin}"


def share_of(rules: Ruleset, price: Price, share: Number) -> Price:
    """A share of a price, rounded down. It is in the price's own coin, unless that would leave nothing."""
    amount, coin = Fraction(str(price.amount)) * max(0, share), price.coin
    for smaller in reversed(rules.coins) if coin in rules.coins else ():
        if 0 < amount < 1 and rules.coins[smaller] < rules.coins[coin]:
            amount, coin = amount * rules.coins[coin] / rules.coins[smaller], smaller
    return Price(amount=int(amount), coin=coin)
