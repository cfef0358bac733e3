"""Asking a player for a roll, and answering or accepting whatever waits."""

from session_tui.errors import Refusal
from session_tui.game.attacks import extras, reacting
from session_tui.game.changes import changes, descriptions, hits
from session_tui.game.checks import checking
from session_tui.game.checks.preparing import prepare
from session_tui.game.contests import exchanges
from session_tui.game.deeds.model import Deed, actor, given
from session_tui.game.downtime import attempts
from session_tui.game.harm import saves
from session_tui.game.model.changes import Threat
from session_tui.game.model.checks import Check
from session_tui.game.model.ids import CharacterId, RequestId
from session_tui.game.model.requests import (
    AnyRequest,
    DefenceRequest,
    DieRequest,
    HitRequest,
    JointRequest,
    Proposal,
    ReactionRequest,
    ResistRequest,
    RollRequest,
    contest_of,
)
from session_tui.game.plans.legality import aid_objections, taking_objections
from session_tui.game.requests import additions, costs, joint
from session_tui.game.rolls import narration
from session_tui.game.sheets.skills import circumstances_of, skill_and_use
from session_tui.game.state import State
from session_tui.game.tasks import tasks
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def ask(tx: Transaction, who: CharacterId, check: Check, reason: str = "") -> None:
    plan = prepare(tx, who, check)
    if tx.previewing:
        narration.foresee(tx, plan, False)
        tx.forecasts.append(f"Ask {narration.forecast(tx, plan)}")
    blind, secret = tx.secret or plan.use.secret, plan.involves_hidden
    request = RollRequest(
        who=who, check=checking.allowed(plan), blind=blind, secret=secret, reason=reason, **tx.identity(RequestId)
    )
    changes.add_request(tx, request)
    how, facts = "blind" if blind else "", given(target=narration.target_text(plan), reason=reason)
    with tx.openly():  # It is the result of a blind roll that is secret, and not that it is asked for.
        tx.record(Deed("asked", actor(plan.who), name=plan.title, how=how, facts=facts), secret)


def _with_additions(tx: Transaction, asked: Check, added: Check) -> Check:
    """The roll that was asked for, with what the one who makes it has to add."""
    if not tx.seat.is_gm and (added.target is not None or added.time is not None or added.time_class is not None):
        raise Refusal(f"The GM asked for this roll, and sets its {tx.rules.target_term} and time. Leave them out.")
    if added.take == 20 and not tx.seat.is_gm:
        raise Refusal("Only the GM can let you take 20 on a roll that they asked for.")
    if joint.needed(tx, added):
        raise Refusal("Only the GM can add another player's aid to a roll that they asked for.")
    rules = circumstances_of(tx.rules, skill_and_use(tx.rules, asked)[1])
    groups = {rules[word].group: word for word in asked.words if word in rules and rules[word].group}
    fixed = [key for key in (*added.choices, *added.numbers, *added.prices) if _is_given_otherwise(asked, added, key)]
    fixed += [word for word in added.words if word in rules and groups.get(rules[word].group, word) != word]
    fixed += [
        own
        for own, theirs in ((added.ability, asked.ability), (added.speciality, asked.speciality))
        if own and theirs not in ("", own)
    ]
    if fixed:
        raise Refusal(f"The roll was asked for with something else in place of {fixed[0]}. Leave it out.")
    return replace(
        asked,
        speciality=asked.speciality or added.speciality,
        ability=asked.ability or added.ability,
        words=tuple(dict.fromkeys((*asked.words, *added.words))),
        choices=added.choices | asked.choices,
        numbers=added.numbers | asked.numbers,
        prices=added.prices | asked.prices,
        characters=added.characters | asked.characters,
        target=asked.target if added.target is None else added.target,
        time=added.time or asked.time,
        time_class=asked.time_class if added.time_class is None else added.time_class,
        modifiers=asked.modifiers + added.modifiers,
        bonus_dice=asked.bonus_dice + added.bonus_dice,
        advantage=sum({asked.advantage, added.advantage}),
        take=added.take or asked.take,
        aid=tuple(dict.fromkeys((*asked.aid, *added.aid))),
        wound=asked.wound or added.wound,
        materials=asked.materials or added.materials,
        keep=added.keep or asked.keep,
    )


def _is_given_otherwise(asked: Check, added: Check, key: str) -> bool:
    theirs, own = ({**check.choices, **check.numbers, **check.prices} for check in (asked, added))
    return theirs.get(key, own[key]) != own[key]


def _roll_as_asked(tx: Transaction, request: RollRequest, added: Check | None) -> None:
    """The rules were asked when the request was made, except about what is added now."""
    check = _with_additions(tx, request.check, added) if added else request.check
    plan = exchanges.plan_for(tx, request, check) if request.contest else prepare(tx, request.who, check)
    if added and added.take:
        tx.insist(taking_objections(tx.state, plan, tx.seat.is_gm))
    if added and added.aid:
        tx.insist(aid_objections(plan, tx.seat.is_gm))
    if request.contest:
        exchanges.answer(tx, request, plan)
        return
    if request.blind and not request.secret and not plan.use.secret:
        checking.roll_out_of_sight(tx, plan)
    with tx.secretly(request.blind):
        roll = checking.make_check(tx, plan, asked=True)
    passed = roll is not None and roll.success
    if request.threat and tx.typed:
        changes.propose(tx, [replace(saves.after_roll(request.threat, roll), passed=passed)])
    elif request.threat:
        with tx.as_the_world():
            saves.conclude(tx, saves.after_roll(request.threat, roll), passed)


def asked_for(known: State, who: CharacterId, check: Check) -> RollRequest | None:
    """The request that this check answers: the oldest for the same skill, and for the same use if it names one."""
    rolls = (each for each in known.requests.values() if isinstance(each, RollRequest) and each.who == who)
    ways = ((each, each.by_way_of(check).check) for each in rolls)
    return next((each for each, way in ways if way.skill == check.skill and check.use in ("", way.use)), None)


def answer(tx: Transaction, request: AnyRequest, added: Check | None = None, defence: str = "") -> None:
    """Make the roll that a request waits for. `added` has any words and modifiers that came with the answer."""
    before = tx.state.draft()
    del tx.state.requests[request.id]
    chosen = request.by_way_of(added) if added and isinstance(request, RollRequest) else request
    asked = chosen.check if isinstance(chosen, RollRequest) else None
    additions.note(tx, additions.of_answer(tx.state, added, asked) if added else ())
    tx.answering, tx.costs = request, list(request.cost)
    _make_roll(tx, chosen, added, defence)
    tx.answering = None
    additions.tell(tx)
    costs.attach(tx, before)


def _defend(tx: Transaction, request: DefenceRequest, defence: str, added: Check | None) -> None:
    """A miss changes nothing, but one that a player's own modifier may have brought about is the GM's to allow."""
    from session_tui.game.attacks import attacks

    landed = tx.hits
    attacks.answer_attack(tx, request, defence, added.modifiers if added else ())
    if tx.typed and tx.hits == landed and not changes.holding_answer(tx):
        changes.propose(tx, [])


def _make_roll(tx: Transaction, request: AnyRequest, added: Check | None, defence: str) -> None:
    match request:
        case RollRequest():
            _roll_as_asked(tx, request, added)
        case DefenceRequest():
            _defend(tx, request, defence, added)
        case DieRequest():
            attempts.attempt_now(tx, tx.state.tasks[request.task], whole=False)
        case JointRequest():
            joint.answer(tx, request)
        case ResistRequest():
            saves.resist(tx, request)


def accept(tx: Transaction, proposal: Proposal) -> None:
    del tx.state.requests[proposal.id]
    with tx.secretly(proposal.secret):
        threats = (each for each in proposal.changes if isinstance(each, Threat) and each.name == proposal.source)
        whom = tuple(tx.actor(each.who) for each in threats if each.who in tx.state.characters and not each.secret)
        tx.record(Deed("accepted", tx.actor(proposal.who), whom, name=proposal.source if whom else ""))
        changes.bring_about(tx, proposal.changes)
    if contest := contest_of(proposal):
        exchanges.go_on(tx, contest)


def _ask_again(tx: Transaction, request: RollRequest | DefenceRequest) -> None:
    again = replace(request, **tx.identity(RequestId))
    tx.state.requests[again.id] = again
    tx.record(Deed("asked-again", tx.actor(request.who)), request.secret)


def drop(tx: Transaction, request: AnyRequest) -> None:
    """Let nothing come of a request, and give back what a player paid for it.

    A task whose die is not wanted now is paused, so that it does not ask again at once.
    """
    who = tx.character(request.who)
    if isinstance(request, HitRequest):
        hits.remove_one(tx, request)
        tx.record(Deed("hit-dropped", actor(who)))
        return
    if isinstance(request, ReactionRequest):
        reacting.let_pass(tx, request)
        return
    del tx.state.requests[request.id]
    if isinstance(request, RollRequest) and request.threat and request.threat.holds:
        tx.released.append((request.threat.holds, True))
    if isinstance(request, ResistRequest):
        tx.record(Deed("kept-pool", actor(who), name=request.pool))
        saves.conclude(tx, request.threat, passed=False, is_final=True)
        return
    with tx.secretly(request.secret):
        if isinstance(request, JointRequest):
            tx.record(Deed("refused-jointly", actor(who), (tx.actor(request.asker),)))
        elif isinstance(request, Proposal):
            for change in request.changes:
                extras.forget_hit(tx, who.id, change.who)
            is_own = tx.seat.character == who.id
            tx.record(descriptions.as_deed(tx.state, tx.rules, request, "withdrew" if is_own else "declined"))
        else:
            tx.record(Deed("excused", actor(who)))
    if isinstance(request, Proposal) and request.answers:
        _ask_again(tx, request.answers)
    else:
        costs.give_back(tx, request)
    if isinstance(request, RollRequest) and request.contest:
        exchanges.sit_out(tx, request)
    if isinstance(request, DieRequest):
        tasks.set_status(tx, tx.state.tasks[request.task], "paused")
