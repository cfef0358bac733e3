"""What people do with goods, each told in one line: gaining, using, buying, selling, giving and sharing."""

from collections.abc import Sequence

from session_tui.game.deeds.model import Deed, Shift, actor, actors, given
from session_tui.game.goods import items, money
from session_tui.game.goods.purses import Coins, largest_first
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import STASH, Item
from session_tui.game.model.ids import CharacterId
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def _counts(counts: tuple[int, int]) -> tuple[Shift]:
    return (Shift("count", *counts),)


def gain(tx: Transaction, who: CharacterId, item: Item, why: str = "") -> None:
    """Give them an item. With no reason, before any time has passed, it is starting gear and is in no recap."""
    counts = items.add(tx, who, item, why or "added")
    deed = items.deed_with(tx.rules, "got", tx.holder(who), item)
    tx.record(replace(deed, shifts=_counts(counts) if counts[0] else (), minor=not (why or tx.state.clock)))


def use(tx: Transaction, who: CharacterId, item: Item, patient: CharacterId) -> None:
    counts = items.remove(tx, who, item, "used")
    on = (tx.actor(patient),) if patient else ()
    tx.record(Deed("used", tx.actor(who), on, item.name, amount=item.count, shifts=_counts(counts)), item.secret)


def alter(tx: Transaction, who: CharacterId, old: Item, new: Item) -> None:
    """Give a stack other qualities, as the GM says."""
    items.exchange(tx, who, old, new, "changed by the GM")
    holder = tx.holder(who)
    both = tuple(items.deed_with(tx.rules, "item", holder, each) for each in (old, replace(new, count=old.count)))
    tx.record(Deed("item-changed", actor(holder), parts=both), new.secret)


def trade(tx: Transaction, who: CharacterId, item: Item, coins: Coins, sells: bool) -> None:
    """Buy or sell. The coins are for the whole lot."""
    before, why = tx.holder(who), f"{'sold' if sells else 'bought'} {items.label(item)}"
    with tx.secretly(item.secret):
        if sells:
            items.remove(tx, who, item, "sold")
            after = money.add(tx, who, coins, why)
        else:
            money.take(tx, who, coins, why)
            items.add(tx, who, item, "bought")
            after = tx.holder(who)
        deed = Deed("sold" if sells else "bought", actor(after), name=item.name, amount=item.count)
        shifts = money.purse_shifts(tx.rules, before, after)
        tx.record(replace(deed, coins=largest_first(tx.rules, coins), shifts=shifts))


def _holding(who: Character, shifts: tuple[Shift, ...]) -> Deed:
    return Deed("holding", actor(who), shifts=shifts)


def _in_a_sentence(who: Character) -> str:
    return who.name.lower() if who.id == STASH else who.name


def _whys(giver: Character, taker: Character) -> tuple[str, str]:
    return f"given to {_in_a_sentence(taker)}", f"from {_in_a_sentence(giver)}"


def give_item(tx: Transaction, giver: CharacterId, taker: CharacterId, item: Item) -> None:
    people = tx.holder(giver), tx.holder(taker)
    whys = _whys(*people)
    with tx.secretly(item.secret or any(who.unseen for who in people)):
        counts = items.remove(tx, giver, item, whys[0]), items.add(tx, taker, replace(item, worn=False), whys[1])
        parts = tuple(map(_holding, people, map(_counts, counts)))
        tx.record(Deed("gave", actor(people[0]), actors(people[1:]), item.name, amount=item.count, parts=parts))


def give_coins(tx: Transaction, giver: CharacterId, taker: CharacterId, coins: Coins, why: str = "") -> None:
    people = tx.holder(giver), tx.holder(taker)
    reason = f" for {why}" if why else ""
    whys = [each + reason for each in _whys(*people)]
    with tx.secretly(any(who.unseen for who in people)):
        after = money.take(tx, giver, coins, whys[0]), money.add(tx, taker, coins, whys[1])
        parts = tuple(
            _holding(was, money.purse_shifts(tx.rules, was, now)) for was, now in zip(people, after, strict=True)
        )
        coins = largest_first(tx.rules, coins)
        tx.record(Deed("gave", actor(people[0]), actors(people[1:]), text=why, coins=coins, parts=parts))


def split(tx: Transaction, coins: Coins, people: Sequence[CharacterId], why: str = "") -> None:
    """Each gets the same whole coins, and the stash what is left over."""
    share = {coin: amount // len(people) for coin, amount in coins.items() if amount >= len(people)}
    rest = {coin: amount % len(people) for coin, amount in coins.items() if amount % len(people)}
    sharers, changes = [tx.holder(who) for who in people], []
    for before, part in (*((who, share) for who in sharers), (tx.holder(STASH), rest)):
        if part:
            after = money.add(tx, before.id, part, why or "a share of loot")
            changes.append(_holding(before, money.purse_shifts(tx.rules, before, after)))
    facts = given(each=largest_first(tx.rules, share), rest=largest_first(tx.rules, rest))
    tx.record(Deed("shared", whom=actors(sharers), text=why, coins=largest_first(tx.rules, coins), facts=facts))
    tx.record(Deed("shares", whom=actors(sharers), parts=tuple(changes)))
