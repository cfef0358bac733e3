"""Attacks: against a defence that is rolled, or against a number on the sheet."""

from contextlib import nullcontext

from session_tui.dice.cup import Typed
from session_tui.dice.notation import parse_dice
from session_tui.game.attacks import aiming, criticals, degrees, extras, landing, reach, rehearsing, variants
from session_tui.game.changes import changes
from session_tui.game.characters import resistance, wounds
from session_tui.game.checks import checking, last_roll, outcomes
from session_tui.game.contests import opposed
from session_tui.game.deeds.model import Bar, Deed, Judgement, Sum, actor, addends
from session_tui.game.harm import blows, moments
from session_tui.game.model.changes import NewWound
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.combat import Blow
from session_tui.game.model.ids import CharacterId, RequestId
from session_tui.game.model.moments import Moment
from session_tui.game.model.powers import Power
from session_tui.game.model.requests import DefenceRequest, HeldHit
from session_tui.game.plans.plan import Plan, plan_check
from session_tui.game.plans.roll import Roll, recalled
from session_tui.game.powers import arsenal, provisos
from session_tui.game.powers.damage import parts_of
from session_tui.game.rolls import narration
from session_tui.game.sheets import modifiers, sheet
from session_tui.game.sheets.facts import Situation
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def attack(
    tx: Transaction,
    who: CharacterId,
    whom: CharacterId,
    check: Check,
    blow: Blow,
    ranged: bool,
    defence: str,
    ask: bool,
    is_last: bool = True,
) -> None:
    """A player who is connected, or whom the GM asks, chooses their own defence.

    Unless it `is_last` of its action, typed dice that it does not need are for the next attack.
    """
    aiming.require_possible(tx, who, whom)
    defender, check = tx.character(whom), replace(check, defender=whom, ranged=ranged)
    if defender.down:
        tx.warn(f"{defender.name} is down, but is treated as if up.")
    if not ranged and tx.state.zones:
        reach.warn_if_apart(tx, who, whom)
    with tx.secretly(defender.unseen or tx.character(who).unseen):
        if not aiming.attack_rules(tx.rules).defences:
            _attack_number(tx, who, defender, check, blow, is_last)
            return
        plan, key, guard = aiming.aim_past_a_defence(tx, who, defender, check, blow, defence)
        is_theirs = not defence and not defender.npc and not tx.secret and (ask or whom in tx.present)
        if is_theirs:
            changes.require_room(tx, whom)
        checking.begin(tx, plan)
        roll = checking.roll_preludes_aloud(tx, plan)
        if roll is None:
            return
        if is_theirs and not (tx.seat.is_gm and tx.cup.has_face_for(whom)):
            waiting = _with_damage_typed(tx, plan.who, blow) if is_last or tx.cup.goes_by_place else blow
            _ask_defender(tx, roll, defender, ranged, waiting)
        else:
            _defend(tx, roll, key, guard, blow, is_last=is_last)


def _ask_defender(tx: Transaction, roll: Roll, defender: Character, ranged: bool, blow: Blow) -> None:
    attacker = roll.plan.who
    request = DefenceRequest(
        who=defender.id,
        attacker=attacker.id,
        check=roll.plan.check,
        attempt=roll.attempt(tx.state.clock),
        ranged=ranged,
        blow=blow,
        by_player=not tx.seat.is_gm,
        typed=(*(tx.answering.typed if tx.answering else ()), *tx.typed),
        **tx.identity(RequestId),
    )
    tx.state.requests[request.id] = request
    choices, weapon = tuple(aiming.defences_against(tx.rules, ranged)), roll.plan.check.weapon
    tx.record(Deed("challenged", actor(attacker), (actor(defender),), weapon, names=choices))
    opposed.narrate_sums(tx, roll)


def answer_attack(tx: Transaction, request: DefenceRequest, defence: str, added: tuple[int, ...]) -> None:
    attacker, defender = tx.character(request.attacker), tx.character(request.who)
    key, guard = aiming.choose_defence(tx, defender, defence, request.ranged)
    guard = plan_check(tx.state, tx.rules, defender, replace(guard.check, modifiers=added), "opposed")
    if tx.previewing:
        narration.foresee(tx, guard, True)
        tx.forecasts.append(narration.plan_text(guard))
    roll = recalled(plan_check(tx.state, tx.rules, attacker, request.check, "opposed"), request.attempt)
    roll.secret = attacker.unseen
    with tx.secretly(attacker.unseen):
        _defend(tx, roll, key, guard, request.blow, request)


def _defend(
    tx: Transaction,
    roll: Roll,
    key: str,
    guard: Plan,
    blow: Blow,
    request: DefenceRequest | None = None,
    is_last: bool = True,
) -> None:
    attacker, defender = roll.plan.who, guard.who
    defence = checking.roll_preludes_aloud(tx, guard)
    if defence:
        opposed.judge(roll, defence, wins_tie=True)
        opposed.judge(defence, roll, wins_tie=False)
        moments.set_off(tx, Moment(defender.id, "defends", other=attacker.id, attack=roll.plan.check))
    hit = defence is None or roll.success
    _record(tx, roll, defender, hit, Bar(value=roll.target, opposed=True) if defence else None, key)
    opposed.narrate_sums(tx, roll, *([defence] if defence else []))
    may_be_turned = hit and _has_reactions(tx, defender)
    if defence:
        opposed.settle_both(tx, [roll, defence], held=roll if may_be_turned else None)
    elif not may_be_turned:
        outcomes.settle(tx, roll, defender.id)
    with tx.on_behalf_of(attacker.id) if request and request.by_player and not attacker.npc else nullcontext():
        _conclude(tx, roll, defender, hit, blow, is_last, sanctioned=request is not None and not request.by_player)


def _attack_number(
    tx: Transaction, who: CharacterId, defender: Character, check: Check, blow: Blow, is_last: bool
) -> None:
    if tx.is_logged:
        plan, against, replaced = aiming.aim_at_a_number(tx, who, defender, check, blow)
    else:
        plan = rehearsing.planned(
            tx, tx.character(who), defender, check, lambda: aiming.aim_at_a_number(tx, who, defender, check, blow)[0]
        )
    checking.begin(tx, plan)
    roll = checking.roll_preludes_aloud(tx, plan)
    if roll is None or roll.reading is None:
        if roll:
            narration.narrate(tx, roll)
        return
    veil = _roll_miss_chance(tx, plan) if plan.miss_chance and roll.success else None
    hit = roll.success and not (veil and veil.verdict and not veil.verdict.success)
    if tx.is_logged:
        bar = Bar(value=plan.target, name=against.upper())
        _record(tx, roll, defender, hit, bar, replaced=replaced)
        opposed.narrate_sums(tx, roll)
        if veil:
            tx.record(veil)
        if check.target is None:
            _record_guard(tx, defender, against, Situation(tx.state, check, plan.who), bar)
        opposed.narrate_meaning(tx, roll)
    last_roll.note(tx, roll, blow)
    if not (hit and _has_reactions(tx, defender)):
        outcomes.settle(tx, roll, defender.id)
    _conclude(tx, roll, defender, hit, blow, is_last)


def _record_guard(tx: Transaction, defender: Character, stat: str, at: Situation, bar: Bar) -> None:
    """Log what the number to hit is made of, if anything was added to it."""
    if terms := addends(modifiers.stat_terms(tx.rules, defender, stat, at)):
        own = sheet.stat(tx.rules, defender, stat)
        tx.record(Deed("guarded", actor(defender), amount=own, bar=replace(bar, terms=terms)))


def _has_reactions(tx: Transaction, defender: Character) -> bool:
    """If so, what the outcome of a hit on them brings waits with its damage."""
    return bool(arsenal.reactions_of(tx.rules, defender))


def _roll_miss_chance(tx: Transaction, plan: Plan) -> Deed:
    thrown = tx.cup.throw(parse_dice("d100"), plan.who.id, "the miss chance")
    verdict = Judgement(success=thrown.total > plan.miss_chance)
    return Deed("veiled", actor(plan.who), amount=plan.miss_chance, roll=Sum(total=thrown.total), verdict=verdict)


def _record(
    tx: Transaction,
    roll: Roll,
    defender: Character,
    hit: bool,
    bar: Bar | None,
    defence: str = "",
    replaced: int | None = None,
) -> None:
    """Log a hit or a miss. `replaced` is the defender's own number, if another was typed in its place."""
    told, bar = narration.as_told(roll, Sum(total=roll.total, die=roll.thrown.total), bar)
    deed = Deed(
        "attacked",
        actor(roll.plan.who),
        (actor(defender),),
        roll.plan.check.weapon,
        how=defence,
        facts={} if replaced is None else {"own": replaced},
        roll=told,
        bar=bar,
        verdict=Judgement(success=hit, natural=roll.is_natural),
    )
    tx.record(deed)


def _conclude(
    tx: Transaction, roll: Roll, defender: Character, hit: bool, blow: Blow, is_last: bool, sanctioned: bool = False
) -> None:
    attacker = roll.plan.who
    if tx.seat.is_gm or not tx.secret:
        tx.winner = (attacker if hit else defender).name
    moments.set_off(tx, Moment(attacker.id, "attacks", {"hit": int(hit)}, other=defender.id, attack=roll.plan.check))
    if not hit:
        extras.note_attack(tx, attacker.id, None, None, None)
        if blow.damage and blow.power and provisos.always_halves(tx.rules, attacker, blow.power):
            harm = resistance.scaled(
                blows.roll_hit(tx, attacker, roll.plan.check, blow.damage, None, is_hit=False), resistance.HALF
            )
            with tx.openly():
                changes.bring_about(tx, [replace(harm, by=attacker.id, weapon=None)], sanctioned)
        elif is_last or tx.cup.goes_by_place:
            _set_aside_damage_dice(tx, attacker, blow)
        return
    narration.narrate_notes(tx, roll)
    blow = replace(blow, damage=variants.damage_of(roll.plan, defender, blow)) if blow.damage else blow
    if critical := criticals.judge(tx, roll, defender, blow.power):
        tx.record(Deed("critical", actor(attacker)))
    power = replace(blow.power or Power(name=""), wound=blow.wound, dr=blow.dr)
    with tx.cup.holding([Typed(face, attacker.id) for face in blow.faces], []) if blow.faces else nullcontext():
        amount = blows.roll_hit(tx, attacker, roll.plan.check, blow.damage, critical) if blow.damage else None
    if amount and (share := roll.damage_share) is not None:
        amount = resistance.scaled(amount, share)
    lands = blows.results(tx, attacker.id, power, defender.id, amount and replace(amount, by=attacker.id), hit=True)
    lands = [
        wounds.as_struck(tx.rules, each, roll.plan.check) if isinstance(each, NewWound) else each for each in lands
    ]
    held = HeldHit(
        lands=tuple(lands),
        turned_by=None if roll.is_natural or roll.margin is None else max(0, roll.margin) + 1,
        ranged=roll.plan.check.ranged,
        is_bare=not lands and not power.note,
        by_player=not tx.seat.is_gm,
        sanctioned=sanctioned or tx.is_reacting,
        attack=roll.plan.check,
    )
    if _has_reactions(tx, defender):
        held = degrees.with_outcome(tx, roll, defender.id, held)
    extras.note_attack(tx, attacker.id, defender.id, amount, critical, extras.as_made(tx, roll.plan, blow.power))
    tx.hits += 1
    landing.deliver(tx, attacker.id, defender.id, held, roll.plan.check.weapon, roll.plan.check.ranged)


def _with_damage_typed(tx: Transaction, attacker: Character, blow: Blow) -> Blow:
    """Move any typed damage dice into the blow, so that they can wait with it for the defence."""
    if not (blow.damage and (tx.cup.has_face_for(attacker.id) or tx.cup.goes_by_place)):
        return blow
    throws = [tx.cup.throw(parse_dice(part.dice), attacker.id, "the damage") for part in parts_of(blow.damage)]
    faces = [(face, each.typed and n not in each.filled_in) for each in throws for n, face in enumerate(each.faces)]
    # A die that was left to chance before a typed one keeps its face, so that the typed one keeps its place.
    last = max((n for n, (_, is_typed) in enumerate(faces, 1) if is_typed), default=0)
    return replace(blow, faces=tuple(face for face, _ in faces[:last])) if last else blow


def _set_aside_damage_dice(tx: Transaction, attacker: Character, blow: Blow) -> None:
    """Use up damage dice that were typed for a miss. A bad one is refused as on a hit, so that tells nothing."""
    if _with_damage_typed(tx, attacker, blow) is not blow and not tx.previewing:
        tx.warn_sender("The attack missed, so the damage dice were not needed.")
