"""Carrying out a use of a saved attack or spell, with what the line adds. Only what it adds counts as typed."""

from collections.abc import Sequence

from session_tui.commands.call import Call
from session_tui.commands.parameters.checks import added_to, require_time_class, to_roll
from session_tui.commands.parameters.effects import EffectTerms
from session_tui.commands.parameters.manner import Manner
from session_tui.commands.parameters.spells import SpellCheck, SpellEffect, SpellTask, start_of
from session_tui.commands.parameters.work import WorkDetails
from session_tui.commands.scope import scope_in
from session_tui.commands.verbs.downtime.tasks import WorkNow
from session_tui.errors import Incomplete, Refusal
from session_tui.game.attacks import aiming, lingering, paying, reacting, reactions, strikes, using
from session_tui.game.changes import changes
from session_tui.game.characters import effects
from session_tui.game.characters.actions import action_name
from session_tui.game.checks import checking
from session_tui.game.checks.preparing import prepare
from session_tui.game.combat import fight
from session_tui.game.model.changes import HeldUse, NewEffect, NewTask, PoolChange, UseOptions
from session_tui.game.model.characters import Character
from session_tui.game.model.downtime import MAX_SUCCESSES, Task
from session_tui.game.model.ids import NO_TASK, CharacterId
from session_tui.game.model.powers import LEAVES, READY, SELF, Power
from session_tui.game.model.requests import ReactionRequest
from session_tui.game.plans.plan import Role
from session_tui.game.powers import arsenal
from session_tui.game.requests import additions, joint
from session_tui.game.sheets.skills import named_check
from session_tui.game.tasks import tasks
from session_tui.grammar.writing import written
from session_tui.rules.spans import long_span
from session_tui.structs import replace
from session_tui.views.powers import power_text


def cast(call: Call, caster: Character, power: Power, targets: Sequence[CharacterId], manner: Manner) -> None:
    """Use a power of any kind. One that helps is for the caster, unless there are targets."""
    if not targets and (under_way := _casting(call, caster, power)):
        targets = [who for who in under_way.targets if who in call.known.characters]
    is_aimed = power.extra or _offer_of(call, caster, power, targets)
    if not (targets or is_aimed) and power.needs_target:
        raise Incomplete(f"Give the target of {power.name}.")
    is_own = power.heals or power.gives_effect or (power.aim and not power.again)
    targets = list(targets) or ([caster.id] if is_own else [])
    match start_of(call.scope, caster.id, power):
        case None:
            strike(call, caster, power, targets, manner)
        case SpellEffect(terms=terms):
            _give_effect(call, caster, power, targets, terms, manner)
        case SpellTask() as work:
            _work_on(call, caster, power, targets, work, manner)
        case SpellCheck() as roll:
            _roll_for(call, caster, power, targets, roll, manner)


def _offer_of(call: Call, user: Character, power: Power, targets: Sequence[CharacterId]) -> ReactionRequest | None:
    """The offer of a reaction that using this power takes up. An ordinary attack does so only off its user's turn."""
    is_own_turn = call.known.turn is not None and call.known.turn.who == user.id
    offers = (each for each in reactions.waiting(call.known) if each.who == user.id and power.name in each.powers)
    fitting = (each for each in offers if each.moment != LEAVES or set(targets) <= {each.other})
    return next(fitting, None) if power.when or not is_own_turn else None


def react(call: Call, known: ReactionRequest, name: str, targets: Sequence[CharacterId], how: UseOptions) -> None:
    """Take up the offer of a reaction."""
    tx, request = call.tx, call.tx.state.requests[known.id]
    assert isinstance(request, ReactionRequest)
    reacting.answer(tx, request, name, targets, how)
    if request.moment == READY and tx.state.turn and not aiming.attack_rules(call.rules).readied:
        fight.move(tx, request.who, tx.state.turn.who, after=False)


def strike(
    call: Call,
    user: Character,
    power: Power,
    targets: Sequence[CharacterId],
    manner: Manner,
    extras: Sequence[Power] = (),
) -> None:
    """Use a power that needs no check or task first, and gives no effect."""
    rules, tx, check, power = call.rules, call.tx, None, arsenal.chosen(power, manner.choice)
    _require_fitting_targets(call, user, power, targets, manner)
    if (power.takes or manner.ritual or _casting(call, user, power)) and not lingering.running(user, power):
        _take_time(call, user, power, targets, manner)
        return
    first = arsenal.first_step(power, arsenal.powers_of(rules, user))
    if first.rolls_to_hit:
        # These words go to each attack of the action, and each brings its own weapon's.
        plain = strikes.attack_check(rules, replace(first, properties=()), manner.ranged)
        check = to_roll(call, added_to(rules, plain, manner.check))
        if manner.defence or check.target is not None:
            call.require_gm("the defender's side of an attack")
        if (number := check.target) is not None:
            tx.warn(
                f"{number} is taken as the number to hit. For what was rolled, write die={number} or total={number}."
            )
    how = UseOptions(check, manner.blow, manner.ranged, manner.defence, manner.ask, manner.slot, tuple(extras))
    how = how._replace(saves=manner.saves)
    said = (" ".join([word, *(call.known.characters[who].name for who in whom)]) for word, whom in manner.saves)
    additions.note(tx, [*(additions.of_check(check) if check else ()), *additions.of_blow(how.blow), *said])
    if check and joint.needed(tx, check):
        _ask_for_aid(call, user, power, targets, how)
        return
    if call.previewing and (power.makes or power.count or not power.rolls_to_hit):
        call.forecast(f"{user.name} · {power.name}  {power_text(call.known, rules, user, power, how.slot)}")
    told = len(tx.forecasts)
    if offer := _offer_of(call, user, power, targets):
        react(call, offer, power.name, targets, how)
    else:
        using.use(tx, user.id, power, targets, how)
    for deed in tx.deeds if tx.forecasts[told:] else ():
        tx.forecasts[-1] += f" · spends the {action_name(deed.how)}" if deed.what == "reacted" else ""


def _require_fitting_targets(
    call: Call, user: Character, power: Power, targets: Sequence[CharacterId], manner: Manner
) -> None:
    if power.aim == SELF and not power.again and set(targets) != {user.id}:
        call.tx.insist([f"{power.name} is only for whoever casts it."])
    if other := next((who for each in manner.saves for who in each.whom if who not in targets), None):
        raise Refusal(f"{call.known.characters[other].name} is no target of {power.name}, and makes no save.")


def _take_time(call: Call, caster: Character, power: Power, targets: Sequence[CharacterId], manner: Manner) -> None:
    """Begin a long casting or go on with it. In a fight it takes the action of each turn."""
    tx, rules, task = call.tx, call.rules, _casting(call, caster, power)
    using.require_able(tx, caster)
    if task and (manner.slot or manner.choice):
        raise Refusal(f"{power.name} is under way, so it takes no more words.")
    if task is None:
        seconds = sum(tx.span(each) for each in (power.takes, rules.spells.ritual * manner.ritual) if each)
        rounds = max(1, seconds // rules.time.round) if caster.id in tx.state.combatants else 1
        if rounds > MAX_SUCCESSES:
            raise Refusal(f"{power.name} takes {long_span(seconds)}, which is too long for a fight.")
        tx.insist(arsenal.against_casting(rules, caster, power) if manner.ritual else [])
        slot = 0 if manner.ritual else paying.pay_for(tx, caster.id, power, manner.slot)
        effects.stop_concentrating(tx, caster.id, secretly=tx.secret and not caster.unseen)
        check = replace(named_check(rules, rules.spells.task), time=seconds // rounds)
        new = Task(id=NO_TASK, title=power.name, who=caster.id, check=check, length=seconds // rounds, needed=rounds)
        new = replace(new, spell=power.name, power=arsenal.worked_out(rules, caster, power, slot), secret=tx.secret)
        task = _start(call, replace(new, spent={c.name: c.amount for c in tx.costs if isinstance(c, PoolChange)}))
        if task.status == "queued":
            tasks.reorder(tx, [task, *(each for each in tasks.queue_of(tx.state, caster.id) if each.id != task.id)])
    _go_on(call, task, targets)


def _ask_for_aid(call: Call, user: Character, power: Power, targets: Sequence[CharacterId], how: UseOptions) -> None:
    tx = call.tx
    (step, _), *more = arsenal.steps_of(call.rules, user, power)
    if more or targets[1:] or how.extras or how.check is None:
        raise Refusal("Another player can aid one attack, not several.")
    aiming.require_possible(tx, user.id, targets[0])
    using.require_able(tx, user)
    role: Role = "opposed" if aiming.attack_rules(call.rules).defences else "check"
    plan = prepare(tx, user.id, replace(how.check, defender=targets[0]), role)
    paying.pay_for(tx, user.id, power, how.slot)
    joint.ask(tx, plan, blow=strikes.blow_of(strikes.changed_by(step, how.blow)), ranged=plan.check.ranged)


def _note_as_typed(call: Call, manner: Manner) -> None:
    """Mark what a player's line adds to a spell's own check, task or effect."""
    words = additions.of_check(manner.check) if manner.check else []
    words += [f"time={manner.time}"] if manner.time else []
    words += [written(each, call.scope) for each in (manner.effect, manner.work) if each]
    additions.note(call.tx, words)


def _give_effect(
    call: Call, caster: Character, power: Power, targets: Sequence[CharacterId], saved: EffectTerms, manner: Manner
) -> None:
    tx, terms = call.tx, saved.with_more(call.scope, manner.effect) if manner.effect else saved
    terms.bonus.require_hideable(tx.secret)
    effect = terms.effect(call.rules, power.name, caster.id)
    if effect.until:
        fight.place_of(tx, effect.until)
    _note_as_typed(call, manner)
    effect = replace(effect, slot=manner.slot or power.level) if power.level else effect
    if power.concentration:
        effect = replace(effect, by=caster.id, concentration=power.name)
    given = (
        NewEffect(who=who, effect=effect, seconds=call.seconds(terms.time) if terms.time else None) for who in targets
    )
    using.use(tx, caster.id, power, targets, UseOptions(slot=manner.slot, gives=tuple(given)))


def _roll_for(
    call: Call, caster: Character, power: Power, targets: Sequence[CharacterId], saved: SpellCheck, manner: Manner
) -> None:
    tx, check = call.tx, added_to(call.rules, saved.check, manner.check)
    require_time_class(call.rules, check)
    using.require_able(tx, caster)
    plan = prepare(tx, caster.id, to_roll(call, check, manner.time or saved.time))
    _note_as_typed(call, manner)
    paying.pay_for(tx, caster.id, power)
    if (roll := checking.make_check(tx, plan)) and (roll.success or roll.target is None):
        using.declare(tx, HeldUse(who=caster.id, power=power, targets=tuple(targets)))


def _casting(call: Call, caster: Character, power: Power) -> Task | None:
    """The task in which they are already casting it, if any."""
    own = (task for task in call.known.tasks.values() if task.who == caster.id and task.status == "working")
    return next((task for task in own if task.spell and task.spell == power.name), None)


def _work_on(
    call: Call, caster: Character, power: Power, targets: Sequence[CharacterId], saved: SpellTask, manner: Manner
) -> None:
    """Begin the casting or go on with it. One to which a player has added anything is a proposal."""
    tx, task = call.tx, _casting(call, caster, power)
    using.require_able(tx, caster)
    if task and (manner.check or manner.work):
        raise Refusal(f"{power.name} is under way, so it takes no more words. Change it with set.")
    if task is None:
        terms = saved.with_more(call.scope, manner.check, manner.work or WorkDetails())
        new = terms.draft(call, power.name, caster.id).task
        _note_as_typed(call, manner)
        paying.pay_for(tx, caster.id, power)
        new = replace(new, spell=power.name, spent={c.name: c.amount for c in tx.costs if isinstance(c, PoolChange)})
        if tx.typed:
            changes.propose(tx, [NewTask(who=caster.id, task=replace(new, targets=tuple(targets)))])
            return
        task = _start(call, new)
    _go_on(call, task, targets)


def _start(call: Call, new: Task) -> Task:
    before, call.tx.costs = set(call.tx.state.tasks), []
    tasks.start(call.tx, new)
    return next(each for key, each in call.tx.state.tasks.items() if key not in before)


def _go_on(call: Call, task: Task, targets: Sequence[CharacterId]) -> None:
    tx = call.tx
    task = tx.state.tasks[task.id] = replace(tx.state.tasks[task.id], targets=tuple(targets))
    if task.status == "working" and (call.known.turn or call.seat.is_gm):
        with_task = scope_in(call.rules, tx.state, call.seat, call.scope.unshelve)
        WorkNow(named=(task.id,)).run(replace(call, scope=with_task))
