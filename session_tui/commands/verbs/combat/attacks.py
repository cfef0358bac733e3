"""Verbs for attacking and casting."""

from collections.abc import Callable, Sequence

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span
from session_tui.commands.parsing.check_words import read_check
from session_tui.commands.parsing.words import Word, Words, split
from session_tui.commands.verb import verb
from session_tui.commands.verbs.characters.effect_words import read_effect
from session_tui.commands.verbs.combat.attack_words import take_sides
from session_tui.commands.verbs.combat.power_words import (
    PLAIN,
    attack_keywords,
    read_manner,
    take_attack_name,
    take_reach,
    take_whole_name,
)
from session_tui.commands.verbs.downtime import tasks as task_verbs
from session_tui.commands.verbs.downtime.task_words import read_work
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters.model import Character, Effect
from session_tui.game.checks import checking
from session_tui.game.checks.plan import Role
from session_tui.game.combat import attacks
from session_tui.game.downtime import tasks
from session_tui.game.downtime.model import Task
from session_tui.game.powers import arsenal, using
from session_tui.game.powers.model import Power
from session_tui.game.requests import additions, changes, joint
from session_tui.game.requests.model import NewEffect, NewTask, PoolChange
from session_tui.quoting import quoted
from session_tui.structs import replace
from session_tui.views.known import known_state
from session_tui.views.powers import power_text


def _ask_for_aid(call: Call, user: Character, power: Power, targets: Sequence[str], how: using.UseOptions) -> None:
    tx = call.tx
    (step, _), *more = arsenal.steps_of(call.rules, user, power)
    if more or targets[1:] or how.extras or how.check is None:
        raise Refusal("Another player can aid one attack, not several.")
    attacks.require_possible(tx, user.id, targets[0])
    using.require_able(tx, user)
    role: Role = "opposed" if attacks.attack_rules(call.rules).defences else "check"
    plan = checking.prepare(tx, user.id, replace(how.check, defender=targets[0]), role)
    using.pay_for(tx, user.id, power, how.slot)
    joint.ask(tx, plan, blow=using.blow_of(using.changed_by(step, how.blow)), ranged=plan.check.ranged)


def _use(
    call: Call, user: Character, power: Power, targets: Sequence[str], ranged: bool | None, extras: Sequence[Power] = ()
) -> None:
    how = read_manner(call, user, power, ranged, extras)
    additions.note(call.tx, [*(additions.of_check(how.check) if how.check else ()), *additions.of_blow(how.blow)])
    if how.check and joint.needed(call.tx, how.check):
        _ask_for_aid(call, user, power, targets, how)
        return
    if call.previewing and (power.makes or power.count or not power.rolls_to_hit):
        call.forecast(f"{user.name} · {power.name}  {power_text(call.known, call.rules, user, power, how.slot)}")
    using.use(call.tx, user.id, power, targets, how)


@verb(
    "attack [A] B [NAME] [DEFENCE] [ranged] [adv|dis] ... [wound=KIND] [damage=DICE] [ask]",
    "attack Brann gob1 wound=light",
    access="players",
    secret=True,
    first="character",
)
def attack(call: Call) -> None:
    """Roll an attack and its defence, spend the action, and land the blow.

    Leave out A, and it is whoever has the turn. Leave out NAME, and it is the saved attack that they last used, or else
    their best; plain uses none. Name any saved extra damage too, such as a sneak attack. Modifiers and other words are
    as for check. If you name no defence, a connected player chooses their own, and anyone else uses their best; ask
    waits for a player who is not connected too. Several attacks in one action take the targets in turn. The faces in
    die= go to the attack, then any defence or roll to confirm a critical, then the damage.
    """
    user, targets = take_sides(call, attack_keywords(call))
    call.require_own([user.id])
    own = arsenal.powers_of(call.rules, user)
    named, extras = take_attack_name(call, [each for each in own if not each.extra]), list[Power]()
    while extra := take_attack_name(call, [each for each in own if each.extra and each not in extras]):
        extras.append(extra)
    if named:
        call.words.pattern("with")
    is_plain = bool(call.words.flag(PLAIN) if own else call.words.pattern(PLAIN))
    if named and is_plain:
        raise Refusal(f"Give either {named.name} or plain, not both.")
    if named and named.words and not extras:
        _cast(call, user, named, targets)
        return
    ranged = take_reach(call)
    usual = None if named or is_plain else arsenal.usual_attack(call.rules, user, ranged)
    if usual and not ranged:
        ranged = None  # The word melee has done its work by picking the attack.
    _use(call, user, named or usual or Power(name=""), targets, ranged, extras)


def _take_caster(call: Call) -> Character:
    implied = call.actor
    first = call.words.peek()
    if implied and first:
        spells = [each.name for each in arsenal.powers_of(call.rules, implied)]
        if not call.is_someone(first) or (first.could_mean(spells) and not call.is_full_name(first)):
            return implied
    call.words.offer(each.name for each in (arsenal.powers_of(call.rules, implied) if implied and not first else ()))
    return call.take_character("who casts")


def _take_spell(call: Call, caster: Character) -> Power:
    """One of the caster's own. The GM can also name any that the ruleset lists."""
    own = {each.name: each for each in arsenal.powers_of(call.rules, caster)}
    listed = list(arsenal.listed_words(call.rules, is_spell=True)) if call.seat.is_gm else []
    if not own and not listed:
        raise Refusal(f"{caster.name} has no saved spell. The GM can save one with spell.")
    name = take_whole_name(call, [*listed, *own])
    if not name:
        typed = call.words.take("the spell", [*own, *listed]).text
        name = names.find(typed, ((each, each) for each in own)) or names.pick_name(typed, [*own, *listed], "spell")
    power = own.get(name) or arsenal.from_lists(call.rules, name, is_spell=True)
    assert power is not None
    return power


def _note_additions(call: Call, saved: list[Word], given: list[str], read: Callable[[Call], list[str]]) -> None:
    """Mark what a player's line has beyond what `read` makes of the spell's own words."""
    if not call.seat.is_gm:
        alone = replace(call, tx=call.tx.trial(force=True), words=Words("", list(saved), None))
        additions.note(call.tx, additions.beyond(given, read(alone)))


def _effect_words(call: Call, effect: Effect, time: Word | None) -> list[str]:
    return additions.of_effect(call.known, effect, time.text if time else "")


def _give_effect(call: Call, caster: Character, power: Power, targets: Sequence[str], words: list[Word]) -> None:
    tx, slot = call.tx, call.words.number("slot", 1, 20) if power.level else None
    call.words.read_instead([*words, *call.words])
    effect, time = read_effect(call, power.name, caster.id)
    _note_additions(
        call,
        words,
        _effect_words(call, effect, time),
        lambda alone: _effect_words(alone, *read_effect(alone, power.name, caster.id)),
    )
    if power.concentration:
        effect = replace(effect, by=caster.id, concentration=power.name)
    using.use(tx, caster.id, power, targets, using.UseOptions(slot=slot or 0))
    with tx.secretly(caster.unseen and targets == [caster.id]):
        given = [NewEffect(who=who, effect=effect, seconds=read_span(call, time) if time else None) for who in targets]
        changes.bring_about(tx, given)


def _casting(call: Call, caster: Character, power: Power) -> Task | None:
    """The task in which they are already casting it, if any."""
    own = (task for task in call.known.tasks.values() if task.who == caster.id and task.status == "working")
    return next((task for task in own if task.spell == power.name), None)


def _work_on(call: Call, caster: Character, power: Power, targets: Sequence[str], words: list[Word]) -> None:
    """Begin the casting or go on with it. One to which a player has added anything is a proposal."""
    tx, task = call.tx, _casting(call, caster, power)
    if task is None:
        call.words.read_instead([*words, *call.words])
        new, _, _ = read_work(call, power.name, caster.id)
        _note_additions(
            call,
            words,
            additions.of_task(new),
            lambda alone: additions.of_task(read_work(alone, power.name, caster.id)[0]),
        )
        using.pay_for(tx, caster.id, power)
        new = replace(new, spell=power.name, spent={c.name: c.amount for c in tx.costs if isinstance(c, PoolChange)})
        if tx.typed:
            changes.propose(tx, [NewTask(who=caster.id, task=replace(new, targets=tuple(targets)))])
            return
        before, tx.costs = set(tx.state.tasks), []
        tasks.start(tx, new)
        task = next(each for key, each in tx.state.tasks.items() if key not in before)
    task = tx.state.tasks[task.id] = replace(tx.state.tasks[task.id], targets=tuple(targets))
    if task.status == "working" and (call.known.turn or call.seat.is_gm):
        known = known_state(tx.state, call.rules, call.seat)
        task_verbs.work.run(replace(call, known=known, words=call.words.like([Word(quoted(task.title))])))


def _cast(call: Call, caster: Character, power: Power, targets: Sequence[str]) -> None:
    tx = call.tx
    if not targets and (under_way := _casting(call, caster, power)):
        targets = [who for who in under_way.targets if who in call.known.characters]
    if not targets and (power.makes or (power.has_result and not power.heals)):
        raise Incomplete(f"Give the target of {power.name}.")
    targets = list(targets) or ([caster.id] if power.heals or power.gives_effect else [])
    if not power.words:
        _use(call, caster, power, targets, take_reach(call))
        return
    kind, *words = split(power.words)
    if kind.keyword == "effect":
        _give_effect(call, caster, power, targets, words)
        return
    using.require_able(tx, caster)
    if kind.keyword == "task":
        _work_on(call, caster, power, targets, words)
        return
    call.words.read_instead([*words, *call.words])
    plan = checking.prepare(tx, caster.id, read_check(call, caster.id))
    _note_additions(
        call, words, additions.of_check(plan.check), lambda alone: additions.of_check(read_check(alone, caster.id))
    )
    using.pay_for(tx, caster.id, power)
    if (roll := checking.make_check(tx, plan)) and (roll.success or roll.target is None):
        using.take_effect(tx, caster.id, power, targets, using.UseOptions())


@verb(
    "cast [WHO] NAME [TARGETS] [slot=N] ...",
    "cast Teth Sparks gob*",
    access="players",
    secret=True,
    first="character",
    slow=True,
)
def cast(call: Call) -> None:
    """Use a saved spell, or one that the ruleset lists. WHO defaults to whoever has the turn.

    It spends the action and any slot, rolls once for all the targets, and has each make its save. A spell that needs
    several successes goes on each time that you cast it, and remembers its targets.
    """
    caster = _take_caster(call)
    call.require_own([caster.id])
    power = _take_spell(call, caster)
    call.words.pattern("on|at")
    call.words.offer(() if call.words else call.name_options(groups=True))
    targets: list[str] = []
    while (word := call.words.peek()) and word.keyword not in ("ask", "adv", "dis") and call.is_someone(word):
        targets += checking.among_the_living(call.tx, call.take_characters())
    _cast(call, caster, power, list(dict.fromkeys(targets)))
