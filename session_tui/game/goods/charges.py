"""Spending the charges of things such as wands, and their return at dawn. They are kept on the thing itself."""

from session_tui.dice.notation import parse_dice
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.goods import items, ledger
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Pool
from session_tui.game.sheets import pool_sizes, wares
from session_tui.game.transaction import Transaction
from session_tui.rules.spans import DAY
from session_tui.structs import replace

MAX_PIECES = 20
"""Of one stack, which regain charges at one dawn."""


def change(tx: Transaction, who: CharacterId, pool: Pool, amount: int) -> None:
    """Of several such things, the emptiest that has any charges is drawn on, and the emptiest of all is filled."""
    while amount:
        stacks = pool_sizes.charged(tx.holder(who), pool.name)
        size = pool.size // sum(each.count for each in stacks)
        usable = [each for each in stacks if (each.spent < size if amount < 0 else each.spent)]
        if not usable:
            return
        stack = max(usable, key=lambda each: each.spent)
        spent = min(size, max(0, stack.spent - amount))
        items.change_one(tx, who, stack, replace(stack, spent=spent))
        amount += spent - stack.spent


def crumble(tx: Transaction, who: CharacterId, name: str) -> Item | None:
    """Take away a thing such as a scroll, if its last charge is spent."""
    ware = wares.named(tx.rules, name)
    for stack in pool_sizes.charged(tx.holder(who), name):
        if ware and ware.crumbles and stack.spent >= ware.charges:
            items.remove(tx, who, gone := replace(stack, count=1), "used")
            return gone
    return None


def _regain(tx: Transaction, who: Character, stack: Item, dawns: int) -> None:
    ware = wares.named(tx.rules, stack.name)
    for _ in range(min(stack.count, MAX_PIECES)) if ware and ware.regains else ():
        assert ware is not None
        spent, dice = min(stack.spent, ware.charges), parse_dice(ware.regains)
        was = ware.charges - spent
        for _ in range(min(dawns, ware.charges)):
            spent = spent and max(0, spent - max(1, tx.cup.throw(dice, who.id, stack.name).total))
        items.change_one(tx, who.id, stack, replace(stack, spent=spent))
        shifts = (Shift("", was, ware.charges - spent, ware.charges),)
        tx.record(Deed("pool-changed", actor(who), name=stack.name, shifts=shifts), stack.secret or who.unseen)


def regain_since(tx: Transaction, start: int) -> None:
    """Roll for each dawn between that clock and now, whoever holds the thing."""
    dawn = tx.rules.time.dawn
    if dawns := (tx.state.clock - dawn) // DAY - (start - dawn) // DAY:
        for who in list(ledger.holders(tx.state).values()):
            # The fullest go first, so that none joins a stack that has yet to be rolled for.
            for stack in sorted((each for each in who.items if each.spent), key=lambda each: each.spent):
                _regain(tx, who, stack, dawns)
