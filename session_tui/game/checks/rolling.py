"""Rolling a plan: what must come first, those who aid, then the check itself."""

from msgspec.structs import replace

from session_tui.dice.cup import Thrown
from session_tui.game.characters.sheet import Term, affects, total_of
from session_tui.game.checks.plan import Plan, repeats_key
from session_tui.game.checks.roll import Roll
from session_tui.game.transaction import Play
from session_tui.text import signed


def roll_plan(play: Play, plan: Plan, main: bool = True) -> Roll | None:
    """None if a wounded character fails to begin. Every roll is added to `play.rolls`."""
    if plan.steadying and not throw(play, plan.steadying).success:
        return None
    extras: tuple[Term, ...] = ()
    if plan.first and not throw(play, plan.first).success:
        extras += (Term(f"{plan.first.title} failed", -plan.ranks),)
    for helper in plan.aid:
        helped = roll_plan(play, helper, main=False)
        if helped and helped.success:
            extras += (Term(f"{helper.who.name}'s aid", plan.aid_bonus, secret=helper.who.hidden),)
    roll = throw(play, plan, extras, plan.check.take, main)
    if plan.use.repeats or plan.who.effects:
        _leave_traces(play, plan)
    return roll


def throw(play: Play, plan: Plan, extras: tuple[Term, ...] = (), take: int | None = None, main: bool = False) -> Roll:
    """Roll one check by itself."""
    who = plan.who
    modifier = plan.modifier + total_of(extras) if extras else plan.modifier
    roll = Roll(plan, Thrown(take or 0, (), False), modifier, extras, take is not None, plan.seconds)
    if main and take is None and (called := play.cup.take_called_total(who.id)) is not None:
        _work_back(play, roll, called)
    elif take is None:
        roll.thrown = play.cup.throw(plan.dice, who.id, f"{who.name}'s {plan.skill.name}")
    roll.secret = play.secret or plan.is_secret
    roll.open_target = plan.check.open_target
    if plan.target is not None:
        roll.target = plan.target
        roll.reading = plan.read(roll.thrown.total, roll.modifier, plan.target)
        if roll.open_target and roll.unseen:
            # Beside the target, a total without its secret part could be seen not to add up.
            roll.open_target = roll.success == (roll.total - roll.unseen >= plan.target)
    play.rolls.append(roll)
    return roll


def _work_back(play: Play, roll: Roll, called: int) -> None:
    """Find the die from a total that was called out, by someone who knows of no secret modifier."""
    dice, seen = roll.plan.dice, roll.modifier - roll.unseen
    die = min(max(called - seen, dice.lowest), dice.highest)
    if surplus := called - seen - die:
        play.insist([f"{dice.text} {signed(seen)} cannot make {called}."])
        roll.extras += (Term("called", surplus),)
        roll.modifier += surplus
    roll.thrown = Thrown(die, (die,), True)


def _leave_traces(play: Play, plan: Plan) -> None:
    """Count a check that gets harder, and use up effects that were good for one check."""
    who, key = play.character(plan.who.id), repeats_key(plan.check)
    if play.seat.character not in ("", who.id) and plan.use.repeats != "round":
        return  # A player wears others out only by making them defend.
    kept = tuple(e for e in who.effects if not (e.once and affects(e, plan.check.skill, plan.check.use)))
    if len(kept) < len(who.effects):
        play.update(who.id, effects=kept)
    if plan.role == "aid":
        return
    if plan.use.repeats == "rest":
        play.update(who.id, repeats=who.repeats | {key: who.repeats.get(key, 0) + 1})
    elif plan.use.repeats == "round" and (fighter := play.state.combatants.get(who.id)):
        repeats = fighter.repeats | {key: fighter.repeats.get(key, 0) + 1}
        play.state.combatants[who.id] = replace(fighter, repeats=repeats)
