"""How good a hit is while it waits for a reaction: what its outcome brings, and what a better defence leaves."""

from fractions import Fraction

from session_tui.game.characters import resistance
from session_tui.game.checks import outcomes
from session_tui.game.deeds.model import Deed, Shift
from session_tui.game.model.changes import AnyChange, HitPoints
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.model.requests import HeldHit, ReactionRequest
from session_tui.game.plans.plan import plan_check
from session_tui.game.plans.roll import Roll, recalled
from session_tui.game.sheets.skills import is_in_rules
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def with_outcome(tx: Transaction, roll: Roll, defender: CharacterId, hit: HeldHit) -> HeldHit:
    """The hit with the changes that its outcome brings, so that they land or are turned with it."""
    if brought := outcomes.held_back(tx, roll, defender):
        hit = replace(hit, lands=(*brought, *hit.lands), of_outcome=len(brought))
    edges = [band.beat_by for band in roll.plan.use.outcomes.values() if band.beat_by]
    if beyond := [roll.margin - edge for edge in edges if roll.margin is not None and roll.margin >= edge]:
        hit = replace(hit, attempt=roll.attempt(tx.state.clock), lowered_by=min(beyond) + 1)
    return hit


def _multiplier(roll: Roll, is_critical: bool) -> Fraction:
    """What its outcome multiplies the whole damage by."""
    rule = roll.plan.rules.attack and roll.plan.rules.attack.critical
    by_outcome = rule and roll.reading and (rule.outcome, rule.multiplies) == (roll.reading.outcome, "total")
    share = Fraction(1 if roll.damage_share is None else roll.damage_share)
    return share * rule.times if rule and by_outcome and is_critical else share


def after_guard(tx: Transaction, request: ReactionRequest, hit: HeldHit, power: Power) -> tuple[AnyChange, ...]:
    """What lands of a hit that the power did not turn, but may have put in a lower band."""
    made = hit.attempt
    if not (power.guard and made and made.target is not None and hit.attack and is_in_rules(tx.rules, hit.attack)):
        return hit.lands
    plan = plan_check(tx.state, tx.rules, tx.character(request.other), hit.attack)
    was, now = (recalled(plan, replace(made, target=made.target + more)) for more in (0, power.guard))
    if now.band is was.band or not now.success:
        return hit.lands
    lands = outcomes.held_back(tx, now, request.who)
    for each in hit.lands[hit.of_outcome :]:
        if isinstance(each, HitPoints) and (before := _multiplier(was, each.critical)):
            after = _multiplier(now, each.critical)
            is_critical = each.critical and _multiplier(was, False) == before
            lands.append(less := replace(resistance.scaled(each, after / before), critical=is_critical))
            if less.amount != each.amount:
                change = Shift("damage", -each.amount, -less.amount)
                tx.record(Deed("softened", tx.actor(request.who), name=power.name, shifts=(change,)), bool(each.unseen))
        else:
            lands.append(each)
    return tuple(lands)
