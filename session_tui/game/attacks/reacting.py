"""Answering the offer of a reaction: using it or letting it pass, and going on with the deed that waited."""

from collections.abc import Sequence

from session_tui.dice.notation import parse_dice
from session_tui.errors import Incomplete, Refusal
from session_tui.game.attacks import extras, landing, reactions
from session_tui.game.changes import changes
from session_tui.game.characters import resistance
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.harm import blows, moments
from session_tui.game.model.changes import AnyChange, HeldUse, HitPoints, Threat, UseOptions
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.powers import HALF, HARMED, READY, TURN, TURN_END, Power
from session_tui.game.model.requests import HeldHit, ReactionRequest
from session_tui.game.powers import arsenal, pools
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import listed


def choices(tx: Transaction, request: ReactionRequest) -> list[Power]:
    """Those of the reactions on offer that can still be used."""
    who = tx.character(request.who)
    # Whoever is offered one afterwards may have been felled by the very deed that they answer.
    if not (request.landed or reactions.can_act(tx.rules, who)):
        return []
    return [each for each in reactions.usable(tx.state, tx.rules, who, request.moment) if each.name in request.powers]


def answer(
    tx: Transaction,
    request: ReactionRequest,
    name: str,
    targets: Sequence[CharacterId] = (),
    how: UseOptions | None = None,
) -> None:
    """Use a reaction that is on offer. It is aimed at whoever set it off, unless there are targets."""
    from session_tui.game.attacks import using, wards

    power = next((each for each in choices(tx, request) if each.name == name), None)
    if power is None:
        raise Refusal(f"{tx.character(request.who).name} cannot use {name} now.")
    if power.cancels and tuple(targets) not in ((), (request.other,)):
        raise Refusal(f"{name} can only be aimed at {tx.character(request.other).name}.")
    del tx.state.requests[request.id]
    fighter = tx.state.combatants.get(request.who) if request.is_before_turn else None
    # The start of their turn would have ended the guard, and given the reaction back.
    power = replace(power, lasts="") if fighter and power.guard else power
    _use(tx, request, power, targets, how or UseOptions())
    if fighter:
        tx.update(replace(tx.state.combatants[fighter.id], spent=fighter.spent, spent_on=fighter.spent_on))
    if request.hit:
        _judge_again(tx, request, request.hit, power)
    elif request.use and power.cancels:
        _counter(tx, request, replace(request.use, refunds=power.refunds, landed=request.landed), power)
    elif request.use and not request.landed:
        using.resume(tx, request.use)
    elif request.use and request.landed and power.guard:
        landing.take_back(tx, request.landed)
        wards.tell_unreached(tx, request.who, request.name)


def _use(
    tx: Transaction, request: ReactionRequest, power: Power, targets: Sequence[CharacterId], how: UseOptions
) -> None:
    from session_tui.game.attacks import reach, using

    who, state, serial = request.who, tx.state, tx.state.serial
    power = replace(power, action=reactions.action_of(tx.rules, power, request.moment))
    if power.cancels:
        power, targets = replace(power, save="", dc=""), [request.other]
    elif not targets and (power.has_result or power.makes):
        if not (power.heals or power.aim) and reactions.lacks_a_target(state, request):
            raise Incomplete(f"Give the target of {power.name}.")
        targets = [who if power.heals or power.aim else request.other]
    # Nobody but the GM can say that the trigger of a readied action has come.
    before, tx.is_reacting = tx.is_reacting, request.moment != READY
    with tx.paid_for(False), reach.before_they_leave(tx, request):
        using.react(tx, who, power, targets, how)
    tx.is_reacting = before
    if request.moment != READY:
        tx.costs = []
    elif fighter := state.combatants.get(who):
        tx.update(replace(fighter, holding="", note=""))
    if request.moment == TURN_END and state.turn and state.turn.who == who:
        pools.refill(tx, who, lambda pool: pool.per == TURN, aloud=False)  # It came before their own turn began.
    for other in reactions.waiting(state) if request.moment == TURN_END else ():
        if other.serial > serial and state.turn and other.who == state.turn.who:
            state.requests[other.id] = replace(other, is_before_turn=True)
    for other in reactions.waiting(state) if power.guard and power.time else ():
        if other.who == who and other.hit and other.hit.turned_by is not None:
            state.requests[other.id] = replace(
                other, hit=replace(other.hit, turned_by=other.hit.turned_by - power.guard)
            )


def _lessened(tx: Transaction, who: CharacterId, lands: Sequence[AnyChange], power: Power) -> tuple[AnyChange, ...]:
    harms = [each for each in lands if isinstance(each, HitPoints)]
    if not (harms and power.reduces):
        return tuple(lands)
    parts = tuple(part for each in harms for part in each.parts)
    whole = replace(harms[0], amount=sum(each.amount for each in harms), unseen=0, parts=parts)
    if power.reduces == HALF:
        less = resistance.scaled(whole, resistance.HALF)
    else:
        dice = parse_dice(arsenal.worked_out(tx.rules, tx.character(who), power).reduces)
        off, left = max(0, tx.cup.throw(dice, who, power.name).total), []
        for kind, amount in parts:
            left.append((kind, max(0, amount - off)))
            off = max(0, off - amount)
        less = replace(whole, amount=-sum(amount for _, amount in left), parts=tuple(left))
    change = Shift("damage", -whole.amount, -less.amount)
    tx.record(Deed("softened", tx.actor(who), name=power.name, shifts=(change,)), any(each.unseen for each in harms))
    return (less, *(each for each in lands if each not in harms))


def _judge_again(tx: Transaction, request: ReactionRequest, hit: HeldHit, power: Power) -> None:
    """Settle a hit that was answered with that power."""
    from session_tui.game.attacks import degrees, using

    is_turned = reactions.turns_aside(power, hit)
    lands = () if is_turned else _lessened(tx, request.who, degrees.after_guard(tx, request, hit, power), power)
    if is_turned:
        tx.record(Deed("turned", tx.actor(request.who), (tx.actor(request.other),)))
        extras.forget_hit(tx, request.other, request.who)
        for paid in request.cost:
            changes.apply(tx, paid)
    if request.landed:
        if is_turned or lands != hit.lands:
            landing.take_back(tx, request.landed, hit, lands)
        return
    if not is_turned:
        with landing.as_its_doer(tx, request.other if hit.by_player else NO_ONE, request.typed):
            landing.land(tx, request.other, request.who, replace(hit, lands=lands))
    if request.use:
        using.resume(tx, request.use, has_hit=not is_turned)


def _counter(tx: Transaction, request: ReactionRequest, held: HeldUse, power: Power) -> None:
    if not power.save:
        tx.released.append((held, False))
        return
    save = blows.save_against(tx, arsenal.worked_out(tx.rules, tx.character(request.who), power))
    is_evident = not tx.character(request.who).unseen
    tx.pending.append(Threat(who=held.who, name=power.name, save=save, holds=held, is_evident=is_evident))


def _release(tx: Transaction, held: HeldUse, goes_on: bool) -> None:
    from session_tui.game.attacks import using

    if held.who not in tx.state.characters:
        return
    if goes_on:
        if not held.landed:
            using.resume(tx, held)
        return
    caster = tx.character(held.who)
    tx.record(Deed("countered", actor(caster), name=held.power.name), held.secret)
    if held.landed:
        landing.take_back(tx, held.landed)
    for other in reactions.waiting(tx.state):
        if held.landed and other.landed == held.landed:
            del tx.state.requests[other.id]
    for paid in (each for each in held.cost if held.refunds and pools.slot_level(tx.rules, each.name)):
        if pool := pools.named(tx.rules, caster, paid.name):
            pools.change(tx, caster.id, pool, paid.amount)


def let_pass(tx: Transaction, request: ReactionRequest, aloud: bool = True) -> None:
    """Leave a reaction unused, and go on with the deed that waited for it."""
    from session_tui.game.attacks import using

    del tx.state.requests[request.id]
    if aloud:
        tx.record(Deed("let-pass", tx.actor(request.who)), request.secret)
    if request.hit:
        _judge_again(tx, request, request.hit, Power(name=""))
    elif request.use and not request.landed:
        using.resume(tx, request.use)


def let_all_pass(tx: Transaction) -> None:
    """Let the reactions on offer pass unused, before the turn moves on. A player does so only for their own."""
    missed = []
    while requests := [
        each
        for each in reactions.waiting(tx.state)
        if each.moment != READY and (tx.seat.is_gm or (each.who == tx.seat.character and not each.secret))
    ]:
        first = requests[0]
        missed.append(f"{tx.character(first.who).name}'s {listed(first.powers, 'or', most=3)}")
        let_pass(tx, first, aloud=False)
        settle(tx)
    if missed:
        tx.warn_sender(f"Nobody answered, so this passed unused: {'; '.join(dict.fromkeys(missed))}.")


def _is_moot(tx: Transaction, request: ReactionRequest) -> bool:
    is_turned = request.hit is not None and reactions.turns_aside(Power(name=""), request.hit)
    return is_turned or not choices(tx, request)


def _settle_one(tx: Transaction) -> bool:
    if tx.released:
        _release(tx, *tx.released.pop(0))
        return True
    if tx.harmed:
        who, by = tx.harmed.pop(0)
        if who in tx.state.characters and by in tx.state.characters:
            reactions.offer(tx, who, by, HARMED)
        return True
    for request in reactions.waiting(tx.state):
        if request.landed and not landing.can_be_taken_back(tx.state, request.landed, request.hit):
            del tx.state.requests[request.id]
        elif _is_moot(tx, request):
            let_pass(tx, request, aloud=False)
        elif request.always:
            answer_unasked(tx, request, request.always)
        else:
            continue
        return True
    return False


def answer_unasked(tx: Transaction, request: ReactionRequest, name: str) -> None:
    """Use it with no word from its owner. It is tried out first, since what set it off must not be refused."""
    costs, typed, tx.costs, tx.typed = tx.costs, tx.typed, [], ()
    trial = tx.trial()
    try:
        with trial.as_the_world():
            answer(trial, request, name)
    except Refusal as refusal:
        tx.alert(Deed("rule-failed", tx.actor(request.who), text=str(refusal)))
        let_pass(tx, request, aloud=False)
    else:
        with tx.as_the_world(), tx.cup.withholding_typed():
            answer(tx, request, name)
    tx.costs, tx.typed = [*costs, *tx.costs], typed


def settle(tx: Transaction) -> None:
    """Offer what harm has allowed, use what is always used, and go on with whatever no longer has to wait."""
    while (tx.state.requests or tx.harmed or tx.released) and not tx.previewing and _settle_one(tx):
        moments.settle(tx)
