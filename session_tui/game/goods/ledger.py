"""The ledger's lines. Whatever a command moves without saying why gets one too, so holdings always equal their sum."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from session_tui.game import earshot
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import STASH, Move
from session_tui.game.model.ids import CharacterId
from session_tui.game.state import State
from session_tui.structs import replace

Holding = tuple[str, str, bool]
"""Whether it is a coin, an item or a debt; its name; and whether it is secret."""
DEBT: Holding = ("debt", "", False)


def holders(state: State) -> dict[CharacterId, Character]:
    return state.characters | {STASH: state.stash}


def holdings(who: Character | None) -> Counter[Holding]:
    held: Counter[Holding] = Counter()
    if who:
        held.update({("coin", coin, False): amount for coin, amount in who.purse.items()} | {DEBT: who.owes})
        for item in who.items:
            held["item", item.name, item.secret] += item.count
    return held


def sum_of(moves: Iterable[Move]) -> Counter[Holding]:
    total: Counter[Holding] = Counter()
    for move in moves:
        total.update({("coin", coin, False): amount for coin, amount in move.coins.items()} | {DEBT: move.owed})
        total["item", move.item, move.secret] += move.count
    return total


def explaining(who: Character, clock: int, why: str, change: Counter[Holding]) -> Iterator[Move]:
    """The lines that account for a change in what someone holds."""
    blank = Move(who=who.id, name=who.name, clock=clock, why=why, private=who.npc)
    coins = {name: amount for (kind, name, _), amount in change.items() if kind == "coin" and amount}
    if coins or change[DEBT]:
        yield replace(blank, coins=coins, owed=change[DEBT])
    for (kind, name, secret), count in change.items():
        if kind == "item" and count:
            yield replace(blank, item=name, count=count, secret=secret)


def summed(alike: list[Move]) -> Move:
    """One line with the totals of all, and otherwise like the last."""
    coins: dict[str, int] = {}
    owed = count = times = 0
    for move in alike:
        for coin, amount in move.coins.items():
            coins[coin] = coins.get(coin, 0) + amount
        owed, count, times = owed + move.owed, count + move.count, times + move.times
    coins = {coin: amount for coin, amount in coins.items() if amount}
    return replace(alike[-1], coins=coins, owed=owed, count=count, times=times)


def merged(moves: Iterable[Move]) -> list[Move]:
    """Moves for one reason become one line, so that a year of daily rent is as short as a day's."""
    groups: dict[tuple[object, ...], list[Move]] = defaultdict(list)
    for move in moves:
        groups[move.who, move.why, move.item, move.kind, move.secret, move.why_is_secret, move.count > 0].append(move)
    return list(map(summed, groups.values()))


def balanced(before: State, after: State, moves: Iterable[Move]) -> tuple[Move, ...]:
    """A command's own lines, and one for each change that they leave unexplained, such as a purse set by hand."""
    lines, was, now = merged(moves), holders(before), holders(after)
    for key in was | now:
        old, new = was.get(key), now.get(key)
        if old is new or (old and new and (old.purse, old.items, old.owes) == (new.purse, new.items, new.owes)):
            continue
        rest = holdings(new)
        rest.subtract(holdings(old))
        rest.subtract(sum_of(move for move in lines if move.who == key))
        why = "came with it" if old is None else "left with it" if new is None else "changed by the GM"
        lines += explaining(now.get(key) or was[key], after.clock, why, rest)
    if not after.apart:
        return tuple(lines)
    # What the stash gains or loses is explained only where the rest of it happened, or else on stage.
    usual = earshot.locales_of(after, (move.who for move in lines)) or {None}
    heard = (earshot.hearers(after, earshot.locales_of(after, [move.who]) or usual) for move in lines)
    return tuple(replace(move, heard_by=by) for move, by in zip(lines, heard, strict=True))
