"""What a roll costs and brings beyond its outcome: the strain of long effort, and what is gathered.

A check, a side of a contest and an attempt at a task all come here.
"""

from session_tui.game.changes import changes
from session_tui.game.checks import outcomes
from session_tui.game.goods import prices
from session_tui.game.model.changes import Deal
from session_tui.game.model.goods import Item
from session_tui.game.plans.roll import Roll
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def yield_of(roll: Roll, product: Item | None) -> Item | None:
    """How much of the product a successful roll brings."""
    amount = roll.reading.amount if roll.reading and roll.plan.use.gathers else None
    if product is None or (amount is not None and amount < 1):
        return None
    return product if amount is None else replace(product, count=amount)


def follow_through(tx: Transaction, roll: Roll, seconds: int = 0, earlier: int = 0, sanctioned: bool = False) -> None:
    """For a roll that is no task's. It took `seconds`, or else its own time, after so many `earlier` ones."""
    plan, seconds = roll.plan, seconds or roll.seconds
    if not (plan.use.gathers or plan.use.strain):
        return
    with tx.secretly(roll.secret):
        if (name := plan.use.gathers) and roll.success:
            found = yield_of(roll, replace(prices.ware(tx, name) or Item(name=name), name=name, secret=tx.secret))
            changes.bring_about(tx, [Deal(who=plan.who.id, item=found)] if found else [], sanctioned)
        outcomes.suffer_strain(tx, plan, earlier * seconds, (earlier + 1) * seconds)
