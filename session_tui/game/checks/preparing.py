"""Planning a check within a command: what the rules object to, and what they warn of."""

from session_tui.errors import Refusal
from session_tui.game.model.checks import Check
from session_tui.game.model.ids import CharacterId
from session_tui.game.plans.legality import objections, unable
from session_tui.game.plans.plan import Plan, Role, plan_check
from session_tui.game.rolls import narration
from session_tui.game.transaction import Transaction


def prepare(tx: Transaction, who: CharacterId, check: Check, role: Role = "check") -> Plan:
    """The plan of a check that the rules allow, or that the GM insists on."""
    plan = plan_check(tx.state, tx.rules, tx.character(who), check, role)
    if check.take == 20 and narration.is_veiled(tx, plan):
        # Whether the rules allow it depends on the NPC's numbers, which a refusal would give away.
        raise Refusal("Only the GM can let you take 20 where an NPC is involved.")
    if not check.forced:
        tx.insist(objections(tx.state, plan, tx.seat.is_gm))
    if plan.is_opposed and not (check.forced or tx.force or tx.is_paid_for):  # Else `begin` tells what was overruled.
        tx.insist(unable(plan, tx.seat.is_gm))
    for warning in plan.warnings:
        tx.warn(warning)
    if "gear" in check.words and not plan.use.gear:
        tx.warn(f"The rules give {plan.title} no bonus for gear. Add +2 if you want one.")
    return plan
