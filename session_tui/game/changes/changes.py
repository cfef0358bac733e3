"""Bringing about what a roll or a player calls for. From a player it is a proposal until the GM accepts it."""

from collections import Counter
from collections.abc import Sequence

from session_tui.errors import Refusal
from session_tui.game.changes import descriptions, hits
from session_tui.game.characters import effects, health, resistance, wounds
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.goods import dealing, money
from session_tui.game.model.changes import (
    AnyChange,
    Deal,
    Death,
    FreshStart,
    HitPoints,
    Lessening,
    NewEffect,
    NewTask,
    NewWound,
    Payment,
    PoolChange,
    SheetEdit,
    Stabilizing,
    TemporaryPoints,
    Threat,
    Treatment,
    Withdrawal,
)
from session_tui.game.model.goods import STASH
from session_tui.game.model.ids import NO_ONE, CharacterId, RequestId
from session_tui.game.model.requests import AnyRequest, DefenceRequest, HitRequest, Proposal, RollRequest
from session_tui.game.plans import repeats
from session_tui.game.powers import arsenal, pools
from session_tui.game.sheets import sheet
from session_tui.game.tasks import tasks
from session_tui.game.transaction import Transaction
from session_tui.structs import replace

MAX_REQUESTS_EACH = 20


def has_room(tx: Transaction, who: CharacterId, secret: bool = False) -> bool:
    """Secret requests are counted apart, so that the limit tells a player nothing."""
    waiting = (each for each in tx.state.requests.values() if each.who == who and not isinstance(each, HitRequest))
    return sum(each.secret == secret for each in waiting) < MAX_REQUESTS_EACH


def require_room(tx: Transaction, who: CharacterId, secret: bool = False) -> None:
    if not has_room(tx, who, secret):
        raise Refusal(f"{MAX_REQUESTS_EACH} requests already wait for {tx.character(who).name}.")


def _harm(tx: Transaction, harm: HitPoints) -> None:
    who = tx.character(harm.who)
    left = resistance.resisted(tx.rules, who, harm)
    if left.amount:
        if nonlethal := resistance.nonlethal_share(tx.rules, who, harm, left):
            health.change_nonlethal(tx, who.id, nonlethal)
        if left.amount > nonlethal:
            health.change_hit_points(tx, who.id, nonlethal - left.amount, harm.critical, left.by_type, harm.joins)
        health.drain(tx, who.id, left.by_type.get(harm.lowers_maximum, 0) if harm.lowers_maximum else 0)
        tx.harmed += [(who.id, harm.by)] if harm.by and not harm.joins and arsenal.reactions_of(tx.rules, who) else []
        if not (harm.with_wound or harm.joins):
            wounds.roll_to_keep_focus(tx, who.id, left.amount if harm.dr is None else harm.dr)
    else:
        tx.record(Deed("unharmed", actor(who)))
    if left.reasons:
        tx.record(Deed("resisted", actor(who), parts=left.reasons), secret=bool(harm.unseen))
    if harm.drains and left.amount > 1 and harm.by in tx.state.characters and tx.character(harm.by).hp is not None:
        health.change_hit_points(tx, harm.by, left.amount // 2)
    if (healing := resistance.absorbed(tx.rules, who, harm)) and not sheet.is_dead(tx.rules, tx.character(who.id)):
        health.change_hit_points(tx, who.id, healing)


def add_request(tx: Transaction, request: AnyRequest) -> None:
    require_room(tx, request.who, request.secret)
    tx.state.requests[request.id] = request


def _edit(tx: Transaction, edit: SheetEdit) -> None:
    from session_tui.game.characters import fields, levels, limits, steps  # The launch can do without the grammar.

    before = tx.character(edit.who)
    values = edit.fields | steps.taken(tx.rules, before, edit.steps)
    if edit.is_level:
        levels.gain(tx, before, values, edit.rolled)
        return
    after = fields.with_fields(tx.rules, before, values.items(), tx.roller("hit points"))
    limits.require_allowed(tx, after, before)
    health.note_recovery(tx, before, after)
    shifts = descriptions.edit_shifts(tx.state, tx.rules, before, edit)
    tx.record(Deed("edited", actor(tx.update(after)), shifts=shifts))


def apply(tx: Transaction, change: AnyChange) -> None:
    if change.who not in tx.state.characters and change.who != STASH:
        return
    match change:
        case Payment():
            money.pay(tx, change.who, {change.coin: change.amount}, change.why)
        case Deal() if change.coins is None and change.sells:
            dealing.use(tx, change.who, change.item, NO_ONE)
        case Deal() if change.coins is None:
            dealing.gain(tx, change.who, change.item)
        case Deal():
            dealing.trade(tx, change.who, change.item, change.coins or {}, change.sells)
        case Withdrawal() if change.item:
            dealing.give_item(tx, STASH, change.who, change.item)
        case Withdrawal():
            dealing.give_coins(tx, STASH, change.who, change.coins, change.why)
        case NewEffect():
            effects.give(tx, change.who, change.effect, change.seconds)
        case HitPoints() if tx.character(change.who).hp is None:
            lack = health.without_hit_points(tx.rules, tx.character(change.who), change.amount)
            tx.warn(lack.cause, lack.advice)
            if change.amount < 0:
                hits.add(tx, change.who)
        case HitPoints() if change.revives:
            tx.update(replace(tx.character(change.who), dead=False))
            health.set_hit_points(tx, change.who, change.amount)
        case HitPoints() if change.parts and change.amount > 0:
            health.change_nonlethal(tx, change.who, -change.amount)
        case HitPoints() if change.parts:
            _harm(tx, change)
        case Lessening() if change.seconds is not None:
            effects.shorten(tx, change.who, change.name, change.seconds, change.value)
        case Lessening():
            effects.lessen(tx, change.who, change.name, change.by)
        case PoolChange():
            if pool := pools.named(tx.rules, tx.character(change.who), change.name):
                pools.change(tx, change.who, pool, change.amount)
        case SheetEdit():
            _edit(tx, change)
        case TemporaryPoints():
            health.set_temporary(tx, change.who, change.amount)
        case Death():
            health.kill(tx, change.who)
        case Threat():
            tx.pending.append(change)
        case HitPoints():
            health.change_hit_points(tx, change.who, change.amount)
        case Stabilizing():
            health.stabilize(tx, change.who)
        case FreshStart():
            tx.update(repeats.forgotten(tx.character(change.who), change.counter))
        case Treatment():
            wounds.treat(tx, change.who, change.margin, change.kind)
        case NewWound() if change.dr is None and wounds.focus_at_risk(tx.state, tx.rules, change.who):
            hits.add(tx, change.who, wound=change.kind, penalty=change.penalty)
            tx.alert(Deed("wound-waits", tx.actor(change.who), how=change.kind))
        case NewWound():
            wounds.inflict(tx, change)
        case NewTask():
            tasks.start(tx, change.task)


def _roll_behind_proposal(tx: Transaction) -> str:
    roll = next((each for each in reversed(tx.rolls) if each.plan.who.id == tx.seat.character), None)
    return f"{roll.plan.title}: {roll.thrown.told()}, total {roll.total}" if roll else ""


def _source_of_proposal(tx: Transaction) -> str:
    used = (each for each in reversed(tx.deeds) if each.what in ("used", "used-power") and not each.secret)
    return next((each.name for each in used if each.who.id == tx.seat.character), "")


def _typed_beside_checks(tx: Transaction) -> tuple[int, ...]:
    """The typed faces that no check took."""
    throws = (roll.thrown for roll in tx.rolls if roll.thrown.typed)
    in_checks = Counter(face for each in throws for at, face in enumerate(each.faces) if at not in each.filled_in)
    return tuple((Counter(face for _, face in tx.cup.assigned) - in_checks).elements())


def bring_about(tx: Transaction, changes: Sequence[AnyChange], sanctioned: bool = False) -> None:
    """Apply the changes, or for a player propose them.

    Those that are `sanctioned`, as of a roll that the GM asked for, wait only if the player typed more than the roll.
    So do a trusted player's, which must therefore come of the rules. For what they made up, there is `ask_for`.
    """
    if tx.seat.is_gm or ((sanctioned or tx.is_reacting) and not tx.typed):
        for change in changes:
            apply(tx, change)
    elif changes and not (_needs_no_leave(tx) and _land(tx, changes)):
        propose(tx, changes)


def ask_for(tx: Transaction, changes: Sequence[AnyChange]) -> None:
    """As `bring_about`, for changes that someone typed or chose. They wait even if that player is trusted."""
    if tx.seat.is_gm:
        bring_about(tx, changes)
    elif changes:
        propose(tx, changes)


def _needs_no_leave(tx: Transaction) -> bool:
    """What comes of a secret roll waits even for a trusted player, since its landing would tell how the roll went."""
    if tx.seat.character not in tx.state.trusted or tx.secret or tx.typed or (tx.answering and tx.answering.typed):
        return False
    helpers = {who for roll in tx.rolls if roll.plan.who.id == tx.seat.character for who in roll.plan.check.aid}
    return helpers <= tx.present  # Only a connected player has agreed to give aid.


def _land(tx: Transaction, changes: Sequence[AnyChange]) -> bool:
    """Apply a trusted player's changes as the GM's accept would, so that they hear no more than they would then.

    False if they cannot all be applied. The reason may be a secret, so it is left for the GM to meet.
    """
    if tx.previewing:  # It has only stand-in numbers for the others, and what came of those would pass for fact.
        changes = [each for each in changes if each.who == tx.seat.character]
    try:
        for draft in (tx.trial(), tx):
            with draft.as_the_world():
                bring_about(draft, changes)
    except Refusal:
        if draft is tx:
            raise
        return False
    tx.costs = []
    return True


def holding_answer(tx: Transaction) -> Proposal | None:
    """The proposal that has what has come so far of the answer that is being given."""
    proposals = (each for each in tx.state.requests.values() if isinstance(each, Proposal))
    return next((each for each in proposals if each.answers and each.answers is tx.answering), None)


def propose(tx: Transaction, changes: Sequence[AnyChange], took_no_action: bool = False) -> None:
    """Have a player's changes wait. A roll's are never refused for lack of room, which would tell how it went."""
    proposer, request = tx.character(tx.seat.character), tx.answering
    if not tx.rolls:
        require_room(tx, proposer.id, tx.secret)
    proposal = Proposal(
        who=proposer.id,
        changes=tuple(changes),
        basis=_roll_behind_proposal(tx),
        source=_source_of_proposal(tx),
        typed_faces=_typed_beside_checks(tx),
        took_no_action=took_no_action,
        # A task's dice give only its length, and its work is rolled later.
        is_final=tx.cup.used_chance and not any(isinstance(each, NewTask) for each in changes),
        typed=(*(request.typed if request else ()), *tx.typed),
        answers=request if tx.typed and isinstance(request, RollRequest | DefenceRequest) else None,
        secret=tx.secret,
        **tx.identity(RequestId),
    )
    whole = earlier.joined_by(proposal) if (earlier := holding_answer(tx)) else proposal
    tx.state.requests[whole.id] = whole
    tx.record(descriptions.as_deed(tx.state, tx.rules, proposal))
