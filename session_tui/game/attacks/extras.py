"""Extra damage, such as a smite, that is added straight after the hit which carries it."""

from collections.abc import Sequence
from functools import partial

from session_tui.dice.cup import Thrown
from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.attacks import landing, reactions
from session_tui.game.changes import changes
from session_tui.game.deeds.model import Deed, given, plain_sum
from session_tui.game.model.changes import Deal, HitPoints, PoolChange
from session_tui.game.model.characters import CRITICAL
from session_tui.game.model.checks import Check
from session_tui.game.model.combat import LastHit, MadeAttack
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.model.requests import Proposal, ReactionRequest
from session_tui.game.plans.plan import Plan
from session_tui.game.powers import damage, provisos
from session_tui.game.sheets import features, places
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Critical
from session_tui.structs import replace


def as_made(tx: Transaction, plan: Plan, power: Power | None) -> MadeAttack:
    """Its player sees this, so it has none of the check's numbers."""
    check = Check(skill=plan.check.skill, weapon=plan.check.weapon, words=plan.check.words, ranged=plan.check.ranged)
    target = tx.state.characters.get(plan.check.defender) if tx.state.zones and tx.is_logged else None
    zone = target and places.zone_of(tx.state, target)
    beside = bool(places.friends_in(tx.state, tx.rules, plan.who, zone)) if zone else None
    return MadeAttack(check=check, advantage=plan.advantage, is_spell=bool(power and power.is_spell), beside=beside)


def _tell_what_to_judge(tx: Transaction, who: CharacterId, power: Power) -> None:
    if tx.is_logged and (hit := last_hit(tx.state, who)) and hit.attack:
        for text in provisos.left_to_judge(tx.rules, tx.character(who), power, hit.attack):
            tx.record(Deed("prompted", tx.actor(who), text=text), secret=True)


def note_attack(
    tx: Transaction,
    who: CharacterId,
    whom: CharacterId | None,
    harm: HitPoints | None,
    critical: Critical | None,
    attack: MadeAttack | None = None,
) -> None:
    """Remember whom their attack has hit for that damage, or with None that it missed."""
    fighter, turn = tx.state.combatants.get(who), tx.state.shown_turn or tx.state.turn
    if fighter is None or turn is None or not (whom or fighter.hit) or (tx.secret and not tx.character(who).npc):
        return
    times = {critical.multiplies: critical.times} if critical else {}
    kind, dice, total = harm.parts[0][0] if harm and harm.parts else "", times.get("dice", 1), times.get("total", 1)
    hit = LastHit(whom=whom, turn=turn, serial=tx.state.serial, type=kind, dice=dice, total=total) if whom else None
    tx.update(replace(fighter, hit=hit and replace(hit, amount=-harm.amount if harm else 0, attack=attack)))


def forget_hit(tx: Transaction, who: CharacterId, whom: CharacterId) -> None:
    if (fighter := tx.state.combatants.get(who)) and fighter.hit and fighter.hit.whom == whom:
        tx.update(replace(fighter, hit=None))


def last_hit(state: State, who: CharacterId) -> LastHit | None:
    """That of their last attack, if it hit and was made in this turn."""
    hit = fighter.hit if (fighter := state.combatants.get(who)) else None
    return hit if hit and hit.turn == (state.shown_turn or state.turn) and hit.whom in state.characters else None


def _offer_against(state: State, who: CharacterId, hit: LastHit) -> ReactionRequest | None:
    """The offer of a reaction to their last hit."""
    offers = (each for each in reversed(reactions.waiting(state)) if (each.who, each.other) == (hit.whom, who))
    return next((each for each in offers if each.hit and each.serial > hit.serial), None)


def carried(tx: Transaction, who: CharacterId, names: tuple[str, ...], cost: Sequence[PoolChange | Deal]) -> None:
    """Note that their last hit has had these extras. What they cost comes back if a reaction turns it."""
    if names and (hit := last_hit(tx.state, who)):
        tx.update(replace(tx.state.combatants[who], hit=replace(hit, extras=(*hit.extras, *names))))
        if request := _offer_against(tx.state, who, hit):
            tx.state.requests[request.id] = replace(request, cost=(*request.cost, *cost))


def is_used(state: State, who: CharacterId, power: Power) -> bool:
    """Whether it can be added once in a turn, and has been."""
    fighter = state.combatants.get(who)
    return bool(power.once and fighter and (power.name, state.shown_turn or state.turn) in fighter.added)


def use_once(tx: Transaction, who: CharacterId, power: Power) -> None:
    fighter, turn = tx.state.combatants.get(who), tx.state.shown_turn or tx.state.turn
    _tell_what_to_judge(tx, who, power)
    if power.once and fighter and turn:
        tx.insist([f"{power.name} has been added in this turn already."] if is_used(tx.state, who, power) else [])
        others = (each for each in fighter.added if each[1] == turn and each[0] != power.name)
        tx.update(replace(fighter, added=(*others, (power.name, turn))))


def require_hit(tx: Transaction, who: CharacterId, power: Power, targets: tuple[CharacterId, ...]) -> LastHit:
    hit, name = last_hit(tx.state, who), tx.character(who).name
    if hit is None or targets not in ((), (hit.whom,)):
        whom = f" {tx.character(targets[0]).name}" if len(targets) == 1 else " that" if targets else " anyone"
        cause = f"{power.name} adds to a hit, and {name} has not just hit{whom} in a fight."
        raise Refusal(cause, advice="Name it in the attack, after the weapon.")
    if power.name in hit.extras:
        raise Refusal(f"That hit has had {power.name} already.")
    tx.insist(provisos.against_adding(tx.rules, tx.character(who), power, hit.attack) if hit.attack else [])
    return hit


def damage_to(tx: Transaction, who: CharacterId, extra: Power, whom: CharacterId) -> str:
    """For one that is worked out. A player's preview does not tell what kind of creature the target is."""
    if tx.previewing and not tx.seat.is_gm:
        return extra.damage
    return provisos.damage_to(tx.rules, tx.character(who), extra, tx.character(whom))


def is_wasted(tx: Transaction, extra: Power, whom: CharacterId) -> bool:
    """Whether it needs a weak spot, and they have none. The log then tells the GM."""
    is_precise = provisos.of(tx.rules, extra).precise
    if wasted := is_precise and features.is_immune(tx.rules, tx.character(whom), CRITICAL):
        tx.record(Deed("immune", tx.actor(whom), name=f"hurt by {extra.name}"), secret=tx.character(whom).npc)
    return wasted


def _roll(tx: Transaction, who: CharacterId, text: str, hit: LastHit) -> HitPoints:
    parts, faces, fixed, typed = [], list[int](), 0, False
    for part in damage.parts_of(text):
        throws = [tx.cup.throw(parse_dice(part.dice), who, "the damage") for _ in range(hit.dice)]
        amount = sum(each.total - each.fixed for each in throws) + throws[0].fixed
        parts.append((part.type or hit.type, max(0, amount) * hit.total))
        faces += (face for each in throws for face in each.faces)
        fixed, typed = fixed + throws[0].fixed, typed or any(each.typed for each in throws)
    total, times = sum(amount for _, amount in parts), hit.dice * hit.total
    roll = plain_sum(Thrown(total, tuple(faces), typed, fixed=fixed), text)
    tx.record(Deed("dealt", tx.actor(who), amount=total, facts=given(times=times * (times > 1)), roll=roll))
    return HitPoints(who=hit.whom, amount=-total, parts=tuple(parts), weapon=(), by=who, joins=hit.amount)


def _land(tx: Transaction, who: CharacterId, harm: HitPoints) -> None:
    """If it has to be proposed, it joins the hit's own proposal, so that the GM grants both or neither."""
    requests, serial = tx.state.requests, tx.state.serial
    with tx.openly():
        changes.bring_about(tx, [harm])
    own = (each for each in requests.values() if isinstance(each, Proposal) and each.who == who)
    harming = [each for each in own if any(isinstance(c, HitPoints) and c.who == harm.who for c in each.changes)]
    if harming[1:] and harming[-1].serial > serial:
        *_, hit, extra = harming
        del requests[extra.id]
        requests[hit.id] = replace(hit.joined_by(extra), typed=(*hit.typed, *extra.typed), cost=(*hit.cost, *tx.costs))


def add(tx: Transaction, who: CharacterId, power: Power, hit: LastHit) -> None:
    """Roll and land it, once it is paid for. It shares the fate of a hit that someone may yet react to."""
    if is_wasted(tx, power, hit.whom):
        carried(tx, who, (power.name,), tx.costs)
        return
    harm = _roll(tx, who, damage_to(tx, who, power, hit.whom), hit)
    tx.update(replace(tx.state.combatants[who], hit=replace(hit, amount=hit.amount - harm.amount)))
    carried(tx, who, (power.name,), tx.costs)
    request = _offer_against(tx.state, who, hit)
    if request is None or request.hit is None:
        _land(tx, who, harm)
        return
    held, landed = replace(request.hit, lands=(*request.hit.lands, harm)), request.landed
    if landed:
        more = landing.measured(tx, partial(_land, tx, who, harm))
        landed = replace(landed, tolls=(*more.tolls, *landed.tolls), serials=(*landed.serials, *more.serials))
    tx.state.requests[request.id] = replace(request, hit=held, landed=landed)
