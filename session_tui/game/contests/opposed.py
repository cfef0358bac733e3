"""One exchange of opposed rolls, as contests and attacks share it."""

from session_tui.game.checks import narration, rolling
from session_tui.game.checks.roll import Roll
from session_tui.game.transaction import Transaction

# Only dice that cannot differ get this far.
MAX_REROLLS = 100


def judge(roll: Roll, against: Roll, wins_tie: bool) -> None:
    """Read a roll with the other side's total as its target."""
    margin = roll.total - against.total
    roll.target = against.total
    roll.open_target = not against.plan.who.npc and not against.unseen and not against.secret
    roll.reading = roll.plan.read_margin(margin if margin or wins_tie else -1, roll.total, against.total)


def break_ties(tx: Transaction, first: Roll, second: Roll) -> tuple[Roll, Roll]:
    """The pair that decides the exchange, judged. A tie is rolled again even by one who took 10."""
    for _ in range(MAX_REROLLS):
        by_modifier = tx.rules.ties == "higher-modifier" and first.modifier != second.modifier
        if first.total != second.total or by_modifier:
            break
        shared = f"{first.plan.who.name} and {second.plan.who.name} tie, and roll again"
        tx.announce(shared, tone="plain")
        narrate_sums(tx, first, second)
        first, second = (rolling.throw(tx, roll.plan, roll.extras) for roll in (first, second))
    judge(first, second, first.modifier >= second.modifier)
    judge(second, first, first.modifier < second.modifier)
    return first, second


def narrate_sums(tx: Transaction, *rolls: Roll) -> None:
    for roll in rolls:
        label = f"{roll.plan.who.name} · {roll.plan.title}"
        shared = label if roll.plan.who.npc else f"{label}: {narration.arithmetic(roll, False)}"
        with tx.secretly(roll.secret):
            tx.announce(f"{label}: {narration.arithmetic(roll, True)}", shared=shared, tone="detail")


def narrate_meaning(tx: Transaction, roll: Roll) -> None:
    if meaning := narration.meaning(roll):
        text = f"{roll.plan.who.name}: {meaning}"
        with tx.secretly(roll.secret or roll.plan.who.npc):
            tx.announce(text, tone="detail")
