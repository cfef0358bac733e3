"""What people do with goods, each told in one line: gaining, using, buying, selling, giving and sharing."""

from collections.abc import Sequence

from session_tui.game.characters.model import Character
from session_tui.game.goods import items, money
from session_tui.game.goods.model import STASH, Item
from session_tui.game.goods.purses import Coins, coins_text
from session_tui.game.transaction import Transaction
from session_tui.text import listed


def _counts(counts: tuple[int, int]) -> str:
    return f"{counts[0]:,} → {counts[1]:,}"


def _tell(tx: Transaction, who: Character, item: Item, text: str, is_story: bool = True) -> None:
    with tx.secretly(item.secret):
        tx.announce(text, who, shared="" if who.npc else text, topic="loot" if is_story else "")


def gain(tx: Transaction, who: str, item: Item, why: str = "") -> None:
    """Give them an item. With no reason, before any time has passed, it is starting gear and is in no recap."""
    counts = items.add(tx, who, item, why or "added")
    more = f" ({_counts(counts)})" if counts[0] else ""
    text = f"{tx.holder(who).name} gets {items.described(tx.rules, item)}{more}"
    _tell(tx, tx.holder(who), item, text, is_story=bool(why or tx.state.clock))


def use(tx: Transaction, who: str, item: Item, patient: str) -> None:
    counts = items.remove(tx, who, item, "used")
    on = f" on {tx.character(patient).name}" if patient and not tx.character(patient).unseen else ""
    holder = tx.holder(who)
    _tell(tx, holder, item, f"{holder.name} uses {items.label(item)}{on} ({_counts(counts)})", is_story=False)


def trade(tx: Transaction, who: str, item: Item, coins: Coins, sells: bool) -> None:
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
    deal = f"{'sells' if sells else 'buys'} {items.label(item)} for {coins_text(tx.rules, coins)}"
    _tell(tx, after, item, f"{after.name} {deal} ({money.change_text(tx.rules, before, after)})")


def _tell_gift(tx: Transaction, giver: Character, taker: Character, what: str, changes: tuple[str, str]) -> None:
    """Players see a gift that one of their own gives or gets, but not what an NPC has left."""

    def text(people: Sequence[Character]) -> str:
        told = "; ".join(
            f"{who.name} {change}" for who, change in zip((giver, taker), changes, strict=True) if who in people
        )
        return f"{giver.name} gives {what} to {_in_a_sentence(taker)} ({told})"

    party = [who for who in (giver, taker) if not who.npc]
    tx.announce(text([giver, taker]), giver, taker, shared=text(party) if party else "", topic="loot")


def _in_a_sentence(who: Character) -> str:
    return who.name.lower() if who.id == STASH else who.name


def _whys(giver: Character, taker: Character) -> tuple[str, str]:
    return f"given to {_in_a_sentence(taker)}", f"from {_in_a_sentence(giver)}"


def give_item(tx: Transaction, giver: str, taker: str, item: Item) -> None:
    people = tx.holder(giver), tx.holder(taker)
    whys = _whys(*people)
    with tx.secretly(item.secret or any(who.unseen for who in people)):
        counts = items.remove(tx, giver, item, whys[0]), items.add(tx, taker, item, whys[1])
        _tell_gift(tx, *people, items.label(item), (_counts(counts[0]), _counts(counts[1])))


def give_coins(tx: Transaction, giver: str, taker: str, coins: Coins, why: str = "") -> None:
    people = tx.holder(giver), tx.holder(taker)
    reason = f" for {why}" if why else ""
    whys = [each + reason for each in _whys(*people)]
    with tx.secretly(any(who.unseen for who in people)):
        after = money.take(tx, giver, coins, whys[0]), money.add(tx, taker, coins, whys[1])
        given, taken = (money.change_text(tx.rules, *pair) for pair in zip(people, after, strict=True))
        _tell_gift(tx, *people, coins_text(tx.rules, coins) + reason, (given, taken))


def split(tx: Transaction, coins: Coins, people: Sequence[str], why: str = "") -> None:
    """Each gets the same whole coins, and the stash what is left over."""
    share = {coin: amount // len(people) for coin, amount in coins.items() if amount >= len(people)}
    rest = {coin: amount % len(people) for coin, amount in coins.items() if amount % len(people)}
    sharers, changes = [tx.holder(who) for who in people], []
    for before, part in (*((who, share) for who in sharers), (tx.holder(STASH), rest)):
        if part:
            after = money.add(tx, before.id, part, why or "a share of loot")
            changes.append((before, f"{before.name} {money.change_text(tx.rules, before, after)}"))
    left = f", and {coins_text(tx.rules, rest)} to the stash" if rest else ""
    each = f"{coins_text(tx.rules, share)} each to {listed(who.name for who in sharers)}"
    how = each + left if share else "too few coins to go round, so all to the stash"
    text = f"{coins_text(tx.rules, coins)} is shared{f' for {why}' if why else ''}: {how}"
    tx.announce(text, *sharers, topic="loot")
    tx.announce(
        "; ".join(change for _, change in changes),
        *sharers,
        shared="; ".join(change for who, change in changes if not who.npc),
        tone="detail",
    )
