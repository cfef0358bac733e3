"""The game as a player knows it.

Every record is built anew from the fields that players may know, so a field added to the state stays secret until it is
named here, or shown to players in the table of a sheet's fields. A player's view, name lookup, completion, previews and
odds all start from this, never from the real state.
"""

from session_tui.game import earshot
from session_tui.game.calendar import calendar_of, without_secrets
from session_tui.game.characters import health
from session_tui.game.contests import standing
from session_tui.game.model.changes import AnyChange, HitPoints, NewEffect, NewTask, Threat, Treatment
from session_tui.game.model.characters import Character, Effect, Wound
from session_tui.game.model.checks import Attempt, Check
from session_tui.game.model.combat import Blow, Combatant
from session_tui.game.model.contests import UNROLLED, Contest, Side
from session_tui.game.model.downtime import Routine, Task
from session_tui.game.model.goods import Recipe
from session_tui.game.model.ids import NO_ONE, NO_PAGE, NO_ZONE, CharacterId
from session_tui.game.model.notebook import Stage
from session_tui.game.model.requests import (
    AnyRequest,
    DefenceRequest,
    DieRequest,
    JointRequest,
    Proposal,
    ReactionRequest,
    RollRequest,
)
from session_tui.game.plans import repeats
from session_tui.game.seat import Seat
from session_tui.game.sheets import features, places, sheet
from session_tui.game.sheets.field_table import PARTS_SEEN_BY_PLAYERS
from session_tui.game.state import State
from session_tui.game.tasks import tasks
from session_tui.game.time.repeats import is_public
from session_tui.rules.aims import ATTACKERS
from session_tui.rules.model import Modifier, Ruleset
from session_tui.structs import replace
from session_tui.views.zones import known_zones

_UNKNOWN_DATE = 2**62


def known_state(state: State, rules: Ruleset, seat: Seat) -> State:
    if seat.is_gm:
        return state
    if state.apart:
        state = earshot.as_seen_by(state, seat.character)
    turn = state.shown_turn or state.turn
    # A round that only hidden creatures have begun has not begun for the players.
    lag = (state.turn.round - turn.round) * rules.time.round if state.turn and turn else 0
    seen = {key: who for key, who in state.characters.items() if not who.unseen}
    order = tuple(who for who in state.order if who in seen)
    own = (request for request in state.requests.values() if request.who == seat.character and not request.secret)
    heard_of = (t for t in state.tasks.values() if t.is_open or earshot.is_among(t.heard_by, seat.character))
    work = [task for task in heard_of if not tasks.is_private(state, task)]
    ranks = {task.id: n for n, task in enumerate(sorted(work, key=lambda task: task.place or task.serial), 1)}
    return State(
        ruleset=state.ruleset,
        clock=state.clock - lag,
        calendar=without_secrets(calendar_of(state, rules)) or state.calendar,
        price_list=state.price_list,
        wording=state.wording,
        trusted=tuple(who for who in state.trusted if who == seat.character),
        stash=_character(state, rules, state.stash),
        routines={key: _routine(each) for key, each in state.routines.items() if is_public(state, each)},
        recipes={
            key: Recipe(id=key, title=r.title, words=r.words, needs=r.needs)
            for key, r in state.recipes.items()
            if not r.secret
        },
        scene=Stage(page=NO_PAGE, title=title)
        if state.scene and (title := state.scene.title_for(seat.character))
        else None,
        turn=turn if order else None,
        order=order,
        zones=known_zones(state),
        characters={key: _character(state, rules, who) for key, who in seen.items()},
        combatants={who: _combatant(state, state.combatants[who], seen[who].npc) for who in order},
        tasks={task.id: replace(_task(state, task, lag), place=ranks[task.id]) for task in work},
        contests={
            key: _contest(state, contest)
            for key, contest in state.contests.items()
            if not standing.is_private(state, contest) and earshot.is_among(contest.heard_by, seat.character)
        },
        requests={request.id: known for request in own if (known := _request(state, request))},
    )


def _routine(routine: Routine) -> Routine:
    return Routine(
        id=routine.id,
        title=routine.title,
        period=routine.period,
        due=routine.due,
        cycle=routine.cycle,
        ends=routine.ends,
    )


def _is_seen(state: State, who: CharacterId) -> bool:
    return who in state.characters and not state.characters[who].unseen


def _of_an_npc(modifier: Modifier) -> Modifier:
    """Players see what it is aimed at, any second die, and the dice that they would roll themselves."""
    dice = modifier.dice if ATTACKERS in modifier.to else ""
    return Modifier(to=modifier.to, word=modifier.word, dice=dice, advantage=modifier.advantage)


def _effect(state: State, rules: Ruleset, effect: Effect, npc: bool) -> Effect:
    known = Effect(
        name=effect.name,
        modifiers=tuple(map(_of_an_npc, effect.modifiers)) if npc else effect.modifiers,
        resists=() if npc else effect.resists,
        giver=effect.giver if _is_seen(state, effect.giver) else NO_ONE,
        once=effect.once,
        condition="" if npc and effect.has_modifier else effect.condition,
        value=effect.value,
        slot=None if npc else effect.slot,
        choice="" if npc else effect.choice,
        dc=0 if effect.save or npc else effect.dc,
        damage="" if npc else effect.damage,
        heals="" if npc else effect.heals,
        by=effect.by if _is_seen(state, effect.by) else NO_ONE,
        concentration=effect.concentration if _is_seen(state, effect.by) else "",
        ends=effect.ends,
        burns=effect.burns,
        anchor=effect.anchor,
        until=effect.until if _is_seen(state, effect.until) else NO_ONE,
        early=effect.early and _is_seen(state, effect.until),
        last_turn=effect.last_turn and _is_seen(state, effect.until),
    )
    if effect.anchor not in state.order or _is_seen(state, effect.anchor):
        return known
    # It began in what players took for the last visible turn, which may have been in the round before.
    seen = [who for who in state.order if _is_seen(state, who)]
    earlier = [who for who in state.order[: state.order.index(effect.anchor)] if who in seen]
    ends = (effect.ends or 0) - (0 if earlier else rules.time.round)
    return replace(known, anchor=(earlier or seen or [NO_ONE])[-1], ends=ends)


def _character(state: State, rules: Ruleset, who: Character) -> Character:
    seen_effects = tuple(_effect(state, rules, effect, who.npc) for effect in who.effects if not effect.secret)
    zone = who.zone if places.zone_of(state, who) else NO_ZONE
    if who.npc:
        return Character(
            id=who.id,
            name=who.name,
            npc=True,
            improvised=True,
            size=features.size_of(rules, who),
            hp=_stand_in_hit_points(rules, who),
            nonlethal=_stand_in_nonlethal(rules, who),
            max_hp=len(health.HIT_POINT_WORDS) - 1,
            stable=who.stable,
            dead=sheet.is_dead(rules, who),
            wounds=tuple(Wound(kind=wound.kind, penalty=0, taken=0, heals=_UNKNOWN_DATE) for wound in who.wounds),
            effects=_longest_of_each(seen_effects),
            zone=zone,
            benched=who.benched,
            down=who.down,
        )
    return Character(
        id=who.id,
        name=who.name,
        **{part: getattr(who, part) for part in PARTS_SEEN_BY_PLAYERS},
        stable=who.stable,
        wounds=who.wounds,
        temp_hp=who.temp_hp,
        added_hp=who.added_hp,
        rolled_hp=who.rolled_hp,
        dead=who.dead,
        shot_last=who.shot_last,
        last_attack=who.last_attack,
        reacts=who.reacts,
        spent=who.spent,
        effects=seen_effects,
        owes=who.owes,
        items=tuple(item for item in who.items if not item.secret),
        away_until=who.away_until,
        granted_until=who.granted_until,
        zone=zone,
        repeats=repeats.without_secrets(who.repeats),
        repeated_at=repeats.without_secrets(who.repeated_at),
        benched=who.benched,
        down=who.down,
    )


def _longest_of_each(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Of an NPC's effects that look alike, players see one. Seeing two would tell them that the modifiers differ."""
    by_length = sorted(effects, key=lambda effect: _UNKNOWN_DATE if effect.ends is None else effect.ends)
    longest = {replace(effect, ends=None, anchor=NO_ONE): effect for effect in by_length}
    return tuple(sorted(longest.values(), key=lambda effect: (effect.name, repr(effect.modifiers), effect.until)))


def _stand_in_nonlethal(rules: Ruleset, who: Character) -> int:
    """Just enough to leave them staggered or knocked out, if they are."""
    if not sheet.battered(rules, who):
        return 0
    return max(1, _stand_in_hit_points(rules, who) + (who.nonlethal != who.hp))


def _stand_in_hit_points(rules: Ruleset, who: Character) -> int:
    """A made-up number that gives the same health in words as the real one, and tells nothing more."""
    if sheet.is_dead(rules, who):
        return 0
    return -1 if sheet.is_dying(rules, who) else health.hit_point_step(who)


def _combatant(state: State, fighter: Combatant, npc: bool) -> Combatant:
    """Players get no initiative at all: someone moved by hand takes their neighbour's, who may be hidden."""
    return Combatant(
        id=fighter.id,
        initiative=0,
        modifier=0,
        spent=fighter.spent,
        spent_on=() if npc else fighter.spent_on,
        declared=fighter.declared,
        acted=fighter.acted,
        routine="" if npc else fighter.routine,
        made=0 if npc else fighter.made,
        attacks_left=0 if npc else fighter.attacks_left,
        spare=() if npc else fighter.spare,
        added=() if npc else tuple(each for each in fighter.added if _is_seen(state, each[1].who)),
        targets=() if npc else tuple(who for who in fighter.targets if _is_seen(state, who)),
        hit=replace(fighter.hit, serial=0, amount=0)
        if not npc and fighter.hit and _is_seen(state, fighter.hit.whom)
        else None,
        holding=fighter.holding,
        note="" if npc else fighter.note,
        repeats={} if npc else repeats.without_secrets(fighter.repeats),
    )


def _check(state: State, check: Check, npc: bool = False) -> Check:
    what = Check(skill=check.skill, use=check.use, speciality=check.speciality, ability=check.ability, forced=True)
    if npc:
        return what
    return replace(
        what,
        words=check.words,
        choices=check.choices,
        numbers=check.numbers,
        prices=check.prices,
        characters={key: who for key, who in check.characters.items() if _is_seen(state, who)},
        target=check.target if check.open_target else None,
        open_target=check.open_target,
        time_class=check.time_class,
        time=check.time,
        modifiers=check.modifiers,
        bonus_dice=check.bonus_dice,
        advantage=check.advantage,
        defender=check.defender if _is_seen(state, check.defender) else NO_ONE,
        ranged=check.ranged,
        weapon=check.weapon,
        stated=check.stated,
        wound=check.wound,
        take=check.take,
        aid=tuple(who for who in check.aid if _is_seen(state, who)),
        materials=check.materials,
    )


def _attempt(attempt: Attempt, check: Check, npc: bool = False) -> Attempt:
    if npc:
        return Attempt(attempt.clock, 0, 0, None, UNROLLED * (attempt.outcome == UNROLLED), attempt.success)
    adds_up = attempt.target is not None and attempt.success == (attempt.total - attempt.unseen >= attempt.target)
    target = attempt.target if check.open_target and (adds_up or not attempt.unseen) else None
    return Attempt(
        attempt.clock,
        attempt.die,
        attempt.modifier - attempt.unseen,
        target,
        attempt.outcome,
        attempt.success,
        0,
        attempt.typed,
    )


def _task(state: State, task: Task, lag: int) -> Task:
    lag = lag if task.status == "working" else 0
    return Task(
        id=task.id,
        title=task.title,
        who=task.who,
        check=_check(state, task.check),
        length=task.length,
        status=task.status,
        worked=max(0, task.worked - lag),
        successes=task.successes,
        needed=task.needed,
        span=task.span,
        elapsed=max(0, task.elapsed - lag),
        shift=task.shift,
        resting=task.resting,
        goal=task.goal,
        progress=task.progress,
        rolled=task.rolled and _attempt(task.rolled, task.check),
        gain=task.gain,
        manual=task.manual,
        in_fight=task.in_fight,
        attempts=task.attempts,
        history=tuple(_attempt(attempt, task.check) for attempt in task.history),
        earned=task.earned,
        wasted=task.wasted,
        spell=task.spell,
        targets=tuple(who for who in task.targets if _is_seen(state, who)),
        partners=tuple(who for who in task.partners if _is_seen(state, who)),
        makes=task.makes,
        improves=task.improves,
        pieces=task.pieces,
        made=task.made,
        needs=task.needs,
        due=task.due,
        alongside=task.alongside,
        until=task.until,
        ends=task.ends,
        by_grant=task.by_grant,
    )


def _contest(state: State, contest: Contest) -> Contest:
    awaited = {each.who for each in standing.awaited(state, contest)}
    sides = (
        Side(
            who=side.who,
            name=side.name,
            npc=side.npc,
            check=_check(state, side.check, side.npc),
            score=side.score,
            stake=side.stake,
            gave_in=side.gave_in,
            rolled=_attempt(side.rolled, side.check) if side.rolled and not side.npc else None,
            is_awaited=side.who in awaited,
            history=tuple(_attempt(attempt, side.check, side.npc) for attempt in side.history),
        )
        for side in contest.sides
    )
    return Contest(
        id=contest.id,
        title=contest.title,
        sides=tuple(sides),
        wins=contest.wins,
        winner=contest.winner,
        every=contest.every,
        due=contest.due,
    )


def _is_on_someone_unseen(state: State, change: AnyChange) -> bool:
    """A player's blast also catches those whom they cannot see."""
    return change.who != state.stash.id and not _is_seen(state, change.who)


def _change(state: State, change: AnyChange) -> AnyChange:
    match change:
        case Treatment():
            return Treatment(who=change.who, margin=0, kind=change.kind)
        case NewEffect():
            return NewEffect(who=change.who, effect=Effect(name=change.effect.name))
        case HitPoints() if change.amount < 0:
            return HitPoints(who=change.who, amount=change.amount - change.unseen)
        case Threat():
            lands = tuple(replace(each, parts=()) if isinstance(each, HitPoints) else each for each in change.lands)
            return Threat(who=change.who, name=change.name, save=_check(state, change.save), lands=lands)
        case NewTask():
            return NewTask(who=change.who, task=_task(state, change.task, 0))
    return change


def _request(state: State, request: AnyRequest) -> AnyRequest | None:
    match request:
        case RollRequest():
            check, threat = _check(state, request.check), request.threat
            named = Threat(who=threat.who, name=threat.name, save=check) if threat and threat.is_evident else None
            return RollRequest(
                id=request.id,
                who=request.who,
                check=check,
                blind=request.blind,
                threat=named,
                reason=request.reason,
                contest=request.contest,
                instead=tuple(_check(state, each) for each in request.instead),
            )
        case DieRequest() if not tasks.is_private(state, state.tasks[request.task]):
            return DieRequest(id=request.id, who=request.who, task=request.task)
        case Proposal():
            changes = (
                ()
                if request.answers
                else tuple(_change(state, each) for each in request.changes if not _is_on_someone_unseen(state, each))
            )
            is_final = not request.can_be_withdrawn
            return Proposal(id=request.id, who=request.who, changes=changes, source=request.source, is_final=is_final)
        case JointRequest() if _is_seen(state, request.asker):
            return JointRequest(
                id=request.id,
                who=request.who,
                asker=request.asker,
                check=_check(state, request.check),
                opponents=tuple(who for who in request.opponents if _is_seen(state, who)),
                opposing=request.opposing,
            )
        case ReactionRequest() if _is_seen(state, request.other):
            return ReactionRequest(
                id=request.id,
                who=request.who,
                other=request.other,
                moment=request.moment,
                powers=request.powers,
                name=request.name,
            )
        case DefenceRequest() if _is_seen(state, request.attacker):
            npc = state.characters[request.attacker].npc
            return DefenceRequest(
                id=request.id,
                who=request.who,
                attacker=request.attacker,
                check=_check(state, request.check, npc),
                attempt=_attempt(request.attempt, request.check, npc),
                ranged=request.ranged,
                blow=Blow(),
            )
    return None
