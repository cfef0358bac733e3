"""The answers to a request."""

from collections.abc import Iterator
from contextlib import suppress

from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.offers.work import dropping
from session_tui.commands.parameters.manner import defence_modifier
from session_tui.commands.parameters.requests import bare_approaches, bare_roll
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.characters import health
from session_tui.commands.verbs.combat.fights import MarkDown
from session_tui.commands.verbs.requests.answering import AcceptProposals, AnswerRequest, ChooseDefence
from session_tui.commands.verbs.requests.reacting import UseReaction
from session_tui.dice.cup import Cup, middle_face
from session_tui.errors import Refusal
from session_tui.game.attacks import aiming, reach, reactions, strikes
from session_tui.game.characters import wounds
from session_tui.game.harm import blows
from session_tui.game.model import requests as model
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import RequestId
from session_tui.game.model.powers import HALF, READY, Power
from session_tui.game.plans import odds
from session_tui.game.plans.plan import plan_check
from session_tui.game.powers import arsenal, pools
from session_tui.game.sheets.skills import check_label
from session_tui.game.transaction import Transaction
from session_tui.grammar.controls import plain_label
from session_tui.structs import replace
from session_tui.text import percent, signed
from session_tui.views.overview.waiting import may_take_ten


def for_request(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    request, one = scope.known.requests[RequestId(thing.key)], {"requests": (thing.key,)}
    refusing = "Withdraw" if isinstance(request, model.Proposal) and not scope.seat.is_gm else "Decline"
    if isinstance(request, model.Proposal):
        yield Offer("tasks.accept", "Accept", AcceptProposals, one)
        if request.who not in scope.known.trusted:
            label = f"Accept, and trust {scope.known.characters[request.who].name}"
            yield Offer("request.trust", label, AcceptProposals, one | {"trust": True})
    elif isinstance(request, model.HitRequest):
        yield from _harms(scope, request)
        refusing = "Nothing lands"
    elif scope.seat.is_gm or request.who == scope.seat.character:
        yield from answers_to(scope, request)
        refusing = "Let it fail" if isinstance(request, model.ResistRequest) else refusing
        if isinstance(request, model.ReactionRequest):
            refusing = "Keep holding" if request.moment == READY else "Let it pass"
        refusing = "No roll" if model.contest_of(request) else refusing
    yield from dropping(scope, thing, "request.drop", refusing)


def for_hits_on(scope: Scope, who: Character) -> Iterator[Offer]:
    """What can land from the first hit that waits on someone. No shortcut of the row's is to choose among them."""
    hits = (each for each in scope.known.requests.values() if isinstance(each, model.HitRequest))
    if hit := next((each for each in hits if each.who == who.id), None):
        yield from (
            replace(each, name="request.answer") for each in _harms(scope, hit) if each.command is health.InflictWound
        )


def answers_to(scope: Scope, request: model.AnyRequest) -> Iterator[Offer]:
    """The ways to make the roll that is asked for. Each says what it is for."""
    known, rules, who = scope.known, scope.rules, scope.known.characters[request.who]
    one: dict[str, object] = {"requests": (request.id,)}
    label, note = "", ""
    match request:
        case model.DefenceRequest():
            usual = aiming.usual_defences(known, rules, who, request.ranged)
            notes = {key: defence_modifier(scope, who, key) for key in usual}
            keys = sorted(notes, key=lambda key: -int(notes[key].replace("−", "-")))
            for key in keys:
                yield Offer("request.defend", plain_label(key), ChooseDefence, one | {"defence": key}, note=notes[key])
            label, best = "Defend with real dice or a bonus", one | {"defence": keys[0]}
            yield Offer("request.dice", label, ChooseDefence, best, asks=True, open=("defence",))
            return
        case model.ReactionRequest():
            yield from _reactions(scope, request)
            return
        case model.ResistRequest():
            yield Offer("request.answer", f"Spend {pools.label(rules, request.pool)}", AnswerRequest, one)
            return
        case model.RollRequest():
            label = check_label(rules, request.check) + (f" against {request.threat.name}" if request.threat else "")
            with suppress(Refusal):
                note = signed(plan_check(known, rules, who, request.check).seen_modifier)
        case model.DieRequest():
            label = f"for {known.tasks[request.task].title}"
        case model.JointRequest():
            label = f"for {known.characters[request.asker].name}'s {check_label(rules, request.check)}"
        case _:
            return
    yield Offer("request.answer", f"Roll {label}", AnswerRequest, one, note=note)
    if isinstance(request, model.RollRequest):
        for way, check in zip(bare_approaches(request)[1:], request.instead, strict=True):
            other, modifier = f"Roll {check_label(rules, way)}", plan_check(known, rules, who, check).seen_modifier
            yield Offer("request.answer", other, AnswerRequest, one | {"words": (way,)}, note=signed(modifier))
    yield Offer("request.dice", f"Roll {label}, with real dice or a bonus", AnswerRequest, one, asks=True)
    if isinstance(request, model.RollRequest) and may_take_ten(known, rules, request):
        yield Offer("request.take", "Take 10", AnswerRequest, one | {"words": (replace(bare_roll(request), take=10),)})


def _reactions(scope: Scope, request: model.ReactionRequest) -> Iterator[Offer]:
    usable = reactions.usable(scope.known, scope.rules, scope.known.characters[request.who], request.moment)
    powers, one = [each for each in usable if each.name in request.powers], {"requests": (request.id,)}
    asks = reactions.lacks_a_target(scope.known, request)
    for power in powers:
        note = "" if asks else _outlook(scope, request, power)
        yield Offer("request.react", power.name, UseReaction, one | {"name": power.name}, asks=asks, note=note)
    if rolled := next((each for each in powers if each.has_result or each.makes), None):
        label, values = "React with real dice, or at another target", one | {"name": rolled.name}
        yield Offer("request.dice", label, UseReaction, values, asks=True, open=("name",))


def _outlook(scope: Scope, request: model.ReactionRequest, power: Power) -> str:
    """What a reaction would do and cost. Only the GM is told whether it would help, and the odds."""
    known, rules, who, hit = scope.known, scope.rules, scope.known.characters[request.who], request.hit
    tx, told = Transaction(known.draft(), rules, Cup(middle_face), scope.seat), []
    if power.guard:
        verdict = hit and ("it would miss" if reactions.turns_aside(power, hit) else "it would still hit")
        told.append(verdict or signed(power.guard))
    with suppress(Refusal):
        step = arsenal.steps_of(rules, who, power)[0][0]
        told += ["half damage" if power.reduces == HALF else "less damage"] if power.reduces else []
        if scope.seat.is_gm and step.rolls_to_hit:
            check = strikes.attack_check(rules, step)
            with reach.before_they_leave(tx, request):
                chance = aiming.chance_to_hit(tx, who.id, request.other, check, strikes.blow_of(step))
            told.append(f"hits {percent(float(chance))}")
        elif scope.seat.is_gm and step.save:
            save = plan_check(known, rules, known.characters[request.other], blows.save_against(tx, step))
            told.append(f"works {percent(float(1 - odds.success_chance(save)))}")
        told.append(step.damage)
    told += [
        pools.label(rules, pool.name) for pool, _ in arsenal.costs_of(rules, who, power) if pool.name != power.name
    ]
    return ", ".join(filter(None, told))


def _harms(scope: Scope, hit: model.HitRequest) -> Iterator[Offer]:
    """What a hit can do to its target. Someone who must keep their focus is wounded only with a damage rating."""
    who, is_rated = scope.known.characters[hit.who], bool(wounds.focus_at_risk(scope.known, scope.rules, hit.who))
    them: dict[str, object] = {"who": (who.id,)}
    for kind in [hit.wound] if hit.wound else scope.rules.health.wounds:
        label = f"{plain_label(kind)} wound"
        yield Offer("character.wound", label, health.InflictWound, them | {"kind": kind}, asks=is_rated)
    if who.hp is not None and not hit.wound:
        yield Offer("character.damage", "Damage", health.DealDamage, them)
    elif not scope.rules.health.wounds:
        yield Offer("character.down", "Mark as down", MarkDown, them)
