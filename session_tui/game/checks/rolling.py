"""Rolling a plan: what must come first, those who aid, then the check itself."""

from session_tui.dice.cup import Thrown
from session_tui.game.characters.sheet import Term, affects, total_of
from session_tui.game.checks.plan import Plan, repeats_key
from session_tui.game.checks.roll import Roll
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import signed


def roll_plan(tx: Transaction, plan: Plan, main: bool = True) -> Roll | None:
    """None if a wounded character fails to begin. Every roll is added to `play.rolls`."""
    if plan.steadying and not throw(tx, plan.steadying).success:
        return None
    extras: tuple[Term, ...] = ()
    if plan.first and not throw(tx, plan.first).success:
        extras += (Term(f"{plan.first.title} failed", -plan.ranks),)
    for helper in plan.aid:
        helped = roll_plan(tx, helper, main=False)
        if helped and helped.success:
            extras += (Term(f"{helper.who.name}'s aid", plan.aid_bonus, secret=helper.who.hidden),)
    roll = throw(tx, plan, extras, plan.check.take, main)
    if plan.use.repeats or plan.who.effects:
        _leave_traces(tx, plan)
    return roll


def throw(
    tx: Transaction, plan: Plan, extras: tuple[Term, ...] = (), take: int | None = None, main: bool = False
) -> Roll:
    """Roll one check by itself."""
    who = plan.who
    modifier = plan.modifier + total_of(extras) if extras else plan.modifier
    roll = Roll(plan, Thrown(take or 0, (), False), modifier, extras, take is not None, plan.seconds)
    if main and take is None and (called := tx.cup.take_called_total(who.id)) is not None:
        _work_back(tx, roll, called)
    elif take is None:
        roll.thrown = tx.cup.throw(plan.dice, who.id, f"{who.name}'s {plan.skill.name}")
    roll.secret = tx.secret or plan.is_secret
    roll.open_target = plan.check.open_target
    if plan.target is not None:
        roll.target = plan.target
        roll.reading = plan.read(roll.thrown.total, roll.modifier, plan.target)
        if roll.open_target and roll.unseen:
            # Beside the target, a total without its secret part could be seen not to add up.
            roll.open_target = roll.success == (roll.total - roll.unseen >= plan.target)
    tx.rolls.append(roll)
    return roll


def _work_back(tx: Transaction, roll: Roll, called: int) -> None:
    """Find the die from a total that was called out, by someone who knows of no secret modifier."""
    dice, seen = roll.plan.dice, roll.modifier - roll.unseen
    die = min(max(called - seen, dice.lowest), dice.highest)
    if surplus := called - seen - die:
        tx.insist([f"{dice.text} {signed(seen)} cannot make {called}."])
        roll.extras += (Term("called", surplus),)
        roll.modifier += surplus
    roll.thrown = Thrown(die, (die,), True)


def _leave_traces(tx: Transaction, plan: Plan) -> None:
    """Count a check that gets harder, and use up effects that were good for one check."""
    who, key = tx.character(plan.who.id), repeats_key(plan.check)
    if tx.seat.character not in ("", who.id) and plan.use.repeats != "round":
        return  # A player wears others out only by making them defend.
    kept = tuple(e for e in who.effects if not (e.once and affects(e, plan.check.skill, plan.check.use)))
    if len(kept) < len(who.effects):
        tx.update(replace(tx.character(who.id), effects=kept))
    if plan.role == "aid":
        return
    if plan.use.repeats == "rest":
        tx.update(replace(tx.character(who.id), repeats=who.repeats | {key: who.repeats.get(key, 0) + 1}))
    elif plan.use.repeats == "round" and (fighter := tx.state.combatants.get(who.id)):
        repeats = fighter.repeats | {key: fighter.repeats.get(key, 0) + 1}
        tx.state.combatants[who.id] = replace(fighter, repeats=repeats)
