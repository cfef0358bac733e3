"""Saves with something at stake: against a blast, to shake off an effect, or to keep concentrating."""

from fractions import Fraction

from session_tui.game.changes import changes
from session_tui.game.characters import effects, resistance
from session_tui.game.checks import outcomes
from session_tui.game.deeds.model import Deed, actor, given
from session_tui.game.model.changes import HitPoints, Threat
from session_tui.game.model.characters import Effect
from session_tui.game.model.ids import CharacterId, RequestId
from session_tui.game.model.powers import SAVE, Pool
from session_tui.game.model.requests import ResistRequest, RollRequest
from session_tui.game.plans.plan import plan_check
from session_tui.game.plans.roll import Roll
from session_tui.game.powers import pools
from session_tui.game.rolls import narration, rolling
from session_tui.game.sheets import conditions, modifiers, sheet
from session_tui.game.sheets.facts import Situation
from session_tui.game.sheets.formula_scope import sheet_scope
from session_tui.game.sheets.skills import is_in_rules, skill_and_use
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def _is_moot(tx: Transaction, threat: Threat) -> bool:
    who = tx.character(threat.who)
    if threat.concentration:
        return not effects.concentrating_on(tx.state, who.id)
    return sheet.is_dead(tx.rules, who) or (threat.ends is not None and threat.ends not in who.effects)


def make(tx: Transaction, threat: Threat) -> None:
    """A connected player is asked for it, unless the GM has typed their die. Anyone else rolls at once."""
    if _is_moot(tx, threat):
        return
    if threat.passed is not None:
        conclude(tx, threat, threat.passed)
        return
    who = tx.character(threat.who)
    plan = plan_check(tx.state, tx.rules, who, threat.save, "prelude")
    with tx.secretly(threat.secret):
        is_theirs = not who.npc and (who.id in tx.present or threat.ask) and not tx.secret and not plan.is_secret
        if is_theirs and not tx.cup.has_face_for(who.id) and changes.has_room(tx, who.id):
            request = RollRequest(who=who.id, check=threat.save, threat=threat, **tx.identity(RequestId))
            tx.state.requests[request.id] = request
            facts = given(target=narration.target_text(plan), threat=threat.name)
            tx.record(Deed("asked", actor(who), name=plan.title, facts=facts))
            return
        roll = rolling.roll_plan(tx, plan)
        assert roll is not None  # A prelude needs no steadying.
        narration.narrate(tx, roll)
        outcomes.settle(tx, roll)
    conclude(tx, after_roll(threat, roll), roll.success)


def after_roll(threat: Threat, roll: Roll | None) -> Threat:
    """With the share of its damage that the save's outcome lets through, if it is for half and the ruleset says."""
    share = roll.damage_share if roll and threat.half else None
    return threat if share is None else replace(threat, share=(share.numerator, share.denominator))


def _land(tx: Transaction, threat: Threat, passed: bool) -> None:
    share = Fraction(*threat.share) if threat.share else (resistance.HALF if threat.half else 0) if passed else 1
    if share and _evades(tx, threat):
        share = 0 if passed else min(share, resistance.HALF)
    for change in threat.lands:
        with tx.openly():
            if isinstance(change, HitPoints) and change.amount < 0 and share:
                changes.apply(tx, change if share == 1 else resistance.scaled(change, share))
            elif not passed and not (isinstance(change, HitPoints) and change.amount < 0):
                changes.apply(tx, change)


def _pool_to_pass_with(tx: Transaction, threat: Threat) -> Pool | None:
    who = tx.character(threat.who)
    usable = (pools.named(tx.rules, who, key) for key, rule in tx.rules.pools.items() if rule.saves)
    # Outside a fight the save to shake something off comes round after round, and the clock waits for no answer.
    is_routine = threat.ends is not None and who.id not in tx.state.combatants
    return None if is_routine else next((pool for pool in usable if pool and pools.left(who, pool)), None)


def _bonus_to_reroll(tx: Transaction, request: ResistRequest) -> int | None:
    """None if the pool makes the save pass."""
    rule = pools.rule_of(tx.rules, request.pool)
    if rule is None or rule.rerolls is None:
        return None
    return sheet_scope(tx.rules, tx.character(request.who)).number_or(rule.rerolls, 0)


def _evades(tx: Transaction, threat: Threat) -> bool:
    """Whether a feature spares them half the damage of a save for half, however that went. The log then says so."""
    who, save = tx.character(threat.who), threat.save
    if not (threat.half and is_in_rules(tx.rules, save)):
        return False
    aims = modifiers.aims_of(tx.rules, skill_and_use(tx.rules, save)[1], save)
    found = modifiers.applied(tx.rules, who, aims, Situation(tx.state, save))
    held = min((each.held for each in found if each.rule.evades), key=lambda each: each.secret, default=None)
    if held:
        tx.record(Deed("evaded", actor(who), name=held.name), held.secret)
    return held is not None


def _worsen(tx: Transaction, who: CharacterId, effect: Effect) -> None:
    """Put in an effect's place the condition that a second failed save brings."""
    time = effect.worse_lasts.removeprefix(SAVE).removeprefix(",")
    worse = Effect(name=effect.worsens, by=effect.by, concentration=effect.concentration, slot=effect.slot)
    worse = replace(worse, save=effect.save, dc=effect.dc) if effect.worse_lasts.startswith(SAVE) else worse
    with tx.as_the_world(), tx.secretly(effect.secret):
        effects.end_where(tx, effect.__eq__, only=who)
        effects.give(tx, who, conditions.recognised(tx.rules, worse), tx.span(time, who) if time else None)


def conclude(tx: Transaction, threat: Threat, passed: bool, is_final: bool = False) -> None:
    if tx.character(threat.who).last_roll:
        tx.update(replace(tx.character(threat.who), last_roll=None))
    if not passed and not (is_final or threat.is_second_try) and (pool := _pool_to_pass_with(tx, threat)):
        request = ResistRequest(who=threat.who, threat=threat, pool=pool.name, secret=True, **tx.identity(RequestId))
        tx.state.requests[request.id] = request
        how = "" if _bonus_to_reroll(tx, request) is None else "reroll"
        tx.record(Deed("may-resist", tx.actor(threat.who), name=pool.name, how=how))
    elif threat.holds:
        tx.released.append((threat.holds, passed))
    elif passed:
        if threat.ends:
            effects.end_where(tx, lambda effect: effect == threat.ends, only=threat.who)
        _land(tx, threat, passed)
    else:
        if threat.concentration:
            effects.stop_concentrating(tx, threat.who)
        if threat.ends and threat.ends.worsens and threat.ends in tx.character(threat.who).effects:
            _worsen(tx, threat.who, threat.ends)
        _land(tx, threat, passed)


def resist(tx: Transaction, request: ResistRequest) -> None:
    who = tx.character(request.who)
    pools.spend(tx, who.id, pools.named(tx.rules, who, request.pool) or Pool(name=request.pool, size=0))
    if (bonus := _bonus_to_reroll(tx, request)) is not None:
        save = replace(request.threat.save, modifiers=(*request.threat.save.modifiers, *filter(None, [bonus])))
        with tx.openly():
            make(tx, replace(request.threat, save=save, share=None, passed=None, is_second_try=True))
        return
    tx.record(Deed("passed-anyway", actor(who)))
    conclude(tx, replace(request.threat, share=None), passed=True)


def let_failures_stand(tx: Transaction) -> None:
    """Before the turn moves on, land each failed save for which nobody has spent anything."""
    while request := next((each for each in tx.state.requests.values() if isinstance(each, ResistRequest)), None):
        del tx.state.requests[request.id]
        tx.record(Deed("kept-pool", tx.actor(request.who), name=request.pool), request.secret)
        conclude(tx, request.threat, passed=False, is_final=True)
