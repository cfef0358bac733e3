"""Using a saved attack or spell: each of its rolls, and waiting for any reaction on the way."""

from collections.abc import Sequence
from functools import partial

from session_tui.dice.cup import Typed
from session_tui.errors import Refusal
from session_tui.game.attacks import (
    aiming,
    ammunition,
    attacks,
    auras,
    consequences,
    extras,
    landing,
    lingering,
    paying,
    reactions,
    strikes,
    wards,
)
from session_tui.game.changes import changes
from session_tui.game.deeds.model import Deed, actor, given
from session_tui.game.harm import blows, moments
from session_tui.game.model.changes import AnyChange, HeldUse, NewEffect, PoolChange, Threat, UseOptions
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.moments import Moment
from session_tui.game.model.powers import SELF, Power
from session_tui.game.plans.legality import cannot_act, why_unable
from session_tui.game.powers import arsenal, damage, granted, improving
from session_tui.game.sheets import features, sheet
from session_tui.game.transaction import Transaction
from session_tui.quoting import command
from session_tui.rules.aims import on_stat
from session_tui.rules.model import Modifier
from session_tui.structs import replace
from session_tui.text import counted, listed


def require_able(tx: Transaction, who: Character) -> None:
    tx.insist(cannot_act(tx.rules, who, tx.seat.is_gm))
    if not tx.seat.is_gm:
        changes.require_room(tx, who.id)


def _remember(tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], made: int) -> None:
    """Note the attack and its targets as their usual ones. Players see those, so a secret use is not noted."""
    character = tx.character(who)
    if tx.secret and not character.npc:
        return
    if power.name and character.last_attack != power.name and arsenal.is_ordinary(tx.rules, character, power):
        is_own = not granted.is_anyones(tx.rules, character, power)
        tx.update(replace(character, last_attack=power.name if is_own else character.last_attack))
    if fighter := tx.state.combatants.get(who):
        tx.update(replace(fighter, targets=tuple(targets), routine=power.name if made else "", made=made))


def _affect(tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], how: UseOptions) -> None:
    """What needs no attack roll: one amount for all, and a save each if it allows one."""
    text = power.damage or power.heals
    amount = blows.roll_once(tx, text, tx.character(who), heals=bool(power.heals)) if text else None
    if amount and amount.amount < 0 and not power.is_spell and not power.save:
        amount = replace(amount, weapon=())
    amount = replace(amount, by=who) if amount and amount.amount < 0 else amount
    landing = [each for whom in targets for each in blows.results(tx, who, power, whom, amount, hit=False)]
    secret = tx.secret
    asked: list[AnyChange] = [
        replace(e, ask=how.ask, secret=secret, save=blows.with_words(e.save, e.who, how.saves))
        if isinstance(e, Threat)
        else e
        for e in landing
    ]
    with tx.openly():
        changes.bring_about(tx, asked)


def _record_use(tx: Transaction, who: Character, power: Power, targets: Sequence[CharacterId]) -> None:
    whom, how = tuple(map(tx.actor, targets)), "spell" if power.is_spell and (power.level or not power.when) else ""
    tx.record(Deed("used-power", actor(who), whom, power.name, how=how, facts=given(save=bool(power.save))))


def _is_standing(tx: Transaction, who: CharacterId) -> bool:
    character = tx.character(who)
    return not sheet.is_out(tx.rules, character) and sheet.is_standing(character)


def _with_extras(tx: Transaction, who: CharacterId, step: Power, how: UseOptions, whom: CharacterId) -> Power:
    if not how.extras:
        return step
    character, parts = tx.character(who), list(damage.parts_of(step.damage))
    for extra in (each for each in how.extras if not extras.is_wasted(tx, each, whom)):
        slot = paying.level_of(tx.rules, arsenal.slot_for(tx.rules, character, extra, how.slot)) or how.slot
        added = damage.parts_of(extras.damage_to(tx, who, arsenal.worked_out(tx.rules, character, extra, slot), whom))
        parts += [part._replace(type=part.type or damage.first_type(step.damage)) for part in added]
    return replace(step, damage=damage.written(parts))


def _held(tx: Transaction, use: HeldUse) -> HeldUse:
    """The use with all that its line still has for it, so that it can go on in another command."""

    def taken(among: list[Typed]) -> tuple[tuple[int, str | None, str], ...]:
        own = [each for each in among if each.owner == use.who or not tx.others_follow]
        among[:] = [each for each in among if each not in own]
        return tuple((number, owner, place) for number, owner, place in own)

    return replace(
        use,
        faces=taken(tx.cup.faces),
        totals=taken(tx.cup.totals),
        typed=tx.typed,
        cost=tuple(each for each in tx.costs if isinstance(each, PoolChange) and each.who == use.who),
        by_player=not tx.seat.is_gm,
        is_reaction=tx.is_reacting,
        forced=tx.force,
        secret=tx.secret,
    )


def _forget_stand_in_harm(tx: Transaction, struck: Sequence[Character]) -> None:
    """Put a preview's targets back as they were, or what stand-in dice did would decide the attacks that follow.

    What an attack uses up, such as an opening for the next one only, stays gone.
    """
    for was in struck if tx.cup.used_chance else ():
        now = tx.character(was.id)
        tx.update(replace(was, effects=tuple(each for each in was.effects if each in now.effects)))


def _make_steps(tx: Transaction, use: HeldUse, steps: Sequence[tuple[Power, int]]) -> int | None:
    """Make each attack on the next target in turn, and stop once all have fallen.

    Gives how many of the action's attacks have been made, or None if one waits for a reaction, and the rest with it.
    """
    who, targets, how = use.who, use.targets, use.how
    were_standing = use.made > use.first or any(_is_standing(tx, each) for each in targets)
    for made, (step, modifier) in enumerate(steps[use.made :], use.made - use.first):
        standing = [each for each in targets if _is_standing(tx, each)] if made and were_standing else targets
        if not standing:
            return use.first + made
        aimed = [standing[made % len(standing)]] if step.rolls_to_hit or steps[use.first + 1 :] else targets
        if not (reached := [each for each in aimed if each not in use.warded]):
            continue
        tx.cup.attack, struck = made, [tx.character(each) for each in reached if tx.previewing and each != who]
        step, forecasts = strikes.changed_by(step, how.blow), len(tx.forecasts)
        if step.rolls_to_hit:
            check = strikes.check_for(tx.rules, step, modifier, how)
            if how.check and how.check.words and not (how.blow.damage or step.is_spell):
                step = improving.with_larger_die(tx.rules, tx.character(who), step, check)
            shot = step.name if check.ranged and not step.is_spell else ""
            if lack := ammunition.lack(tx, who, shot):
                if made and not tx.force:
                    return use.first + made
                tx.insist([lack])
            whom, is_last = reached[0], use.first + made == len(steps) - 1
            hits, serial, waiting = tx.hits, tx.state.serial, len(tx.state.requests)
            blow = strikes.blow_of(_with_extras(tx, who, step, how, whom))
            attacks.attack(
                tx, who, whom, check, blow, check.ranged, how.defence, how.ask, is_last and not tx.others_follow
            )
            ammunition.spend(tx, who, shot)
            for request in reactions.waiting(tx.state) if tx.state.serial > serial else ():
                if request.serial > serial and not request.landed and (how.extras or not is_last):
                    rest = _held(tx, replace(use, how=how, made=use.first + made + 1))
                    tx.state.requests[request.id] = replace(request, use=rest)
                    return None
            if tx.hits > hits or len(tx.state.requests) > waiting:
                paying.pay_for_extras(tx, who, how, whom)
                how = how._replace(extras=())
        else:
            _affect(tx, who, step, reached, how)
        del tx.forecasts[forecasts + (not made) :]
        moments.settle(tx)
        _forget_stand_in_harm(tx, struck)
    return len(steps)


def _raise_guard(tx: Transaction, who: CharacterId, power: Power) -> None:
    """Its rounds are counted from the start of their own last turn."""
    state, rule, seconds = tx.state, aiming.attack_rules(tx.rules), tx.span(power.time, who)
    aims = (
        (on_stat(rule.against),)
        if rule.against
        else tuple(dict.fromkeys(each.check for each in rule.defences.values()))
    )
    effect = Effect(name=power.name, modifiers=(Modifier(to=aims, add=power.guard),))
    if state.turn is None or who not in state.order:
        changes.bring_about(tx, [NewEffect(who=who, effect=effect, seconds=seconds)])
        return
    is_ahead = state.order.index(who) > state.order.index(state.turn.who)
    ends = state.clock + max(0, seconds - is_ahead * tx.rules.time.round)
    changes.bring_about(tx, [NewEffect(who=who, effect=replace(effect, ends=ends, anchor=who))])


def _steps_for(tx: Transaction, use: HeldUse) -> list[tuple[Power, int]]:
    steps = arsenal.steps_of(tx.rules, tx.character(use.who), use.power, use.how.slot)
    left, targets = steps[use.first :], len(use.targets)
    if all(step.rolls_to_hit for step, _ in left) and targets > len(left):
        raise Refusal(
            f"{use.power.name or 'That'} is {counted(len(left), 'attack')}, so it cannot have {targets} targets."
        )
    return steps


def _note_fighting(
    tx: Transaction, who: Character, steps: Sequence[tuple[Power, int]], targets: Sequence[CharacterId]
) -> None:
    fighter = tx.state.combatants.get(who.id)
    if who.effects and targets and fighter and not fighter.fought and any(s.rolls_to_hit or s.save for s, _ in steps):
        tx.update(replace(fighter, fought=True))


def _carry_out(tx: Transaction, use: HeldUse) -> None:
    who, power, targets, how = use.who, use.power, use.targets, use.how
    character, steps = tx.character(who), _steps_for(tx, use)
    _note_fighting(tx, character, steps, targets)
    auras.note_caught(tx, who, power, targets)
    with tx.secretly(character.unseen), tx.paid_for():
        if use.made == use.first and (power.is_spell or power.makes or not power.rolls_to_hit):
            _record_use(tx, character, power, targets)
        if power.is_spell and not (use.made or how.is_again) and features.await_moment(tx.rules, character, "casts"):
            tx.pending.append(Moment(who, "casts"))
            moments.settle(tx)
        if (tested := wards.tested(tx, use)) is not use:
            use, steps = tested, _steps_for(tx, tested)
        if (power.concentration or power.stays) and not (use.made or how.is_again):
            lingering.begin(tx, who, power, targets, how.slot)
        if power.guard and power.time:
            _raise_guard(tx, who, power)
        made = _make_steps(tx, use, steps) if targets and (power.has_result or power.makes) else len(steps)
        if made is None:
            return
        if not use.first:
            consequences.carry_out(tx, who, power, [each for each in targets if each not in use.warded], how.slot)
        for note in dict.fromkeys(filter(None, (power.note, *(step.note for step, _ in steps[use.first : made])))):
            tx.record(Deed("remarked", actor(character), text=note))
    if how.gives:
        with tx.secretly(character.unseen and targets == (who,)):
            changes.bring_about(tx, [each for each in how.gives if each.who not in use.warded])
    if left := len(steps) - made:
        tx.warn(f"{character.name} has {counted(left, 'attack')} left. Name another target to go on.")
    if not tx.is_reacting:
        _remember(tx, who, power, targets, made if left else 0)


def take_effect(
    tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], how: UseOptions, skip: int = 0
) -> None:
    """Do what a power does, once it is paid for. `skip` is how many of its attacks were made earlier in the turn."""
    _carry_out(tx, HeldUse(who=who, power=power, targets=tuple(targets), how=how, made=skip, first=skip))


def declare(tx: Transaction, use: HeldUse) -> None:
    """Carry out a power that is paid for, unless it is a spell that has to wait for a foe's reaction."""
    foes = reactions.against_a_spell(tx, use) if use.power.is_spell else None
    if not (drafts := foes and [each for each in foes if each.who not in use.asked]):
        _carry_out(tx, use)
    elif first := next((each for each in drafts if reactions.pauses(tx, each)), None):
        _steps_for(tx, use)
        caster = tx.character(use.who)
        tx.record(Deed("began-casting", actor(caster), tuple(map(tx.actor, use.targets)), use.power.name))
        reactions.put(tx, replace(first, use=_held(tx, replace(use, asked=(*use.asked, first.who)))))
    else:
        paid = tuple(each for each in tx.costs if isinstance(each, PoolChange))
        landed = landing.measured(tx, partial(_carry_out, tx, use))
        for each in drafts:
            reactions.put(tx, replace(each, use=replace(use, cost=paid), landed=landed))


def resume(tx: Transaction, use: HeldUse, has_hit: bool = False) -> None:
    """Go on with what waited for a reaction. `has_hit` is whether the attack that was answered has landed."""
    left = tuple(each for each in use.targets if each in tx.state.characters)
    before = tx.force, tx.is_reacting
    tx.force, tx.is_reacting, tx.costs = use.forced, use.is_reaction, list(use.cost)
    faces, totals = [Typed(*each) for each in use.faces], [Typed(*each) for each in use.totals]
    player = use.who if use.by_player else NO_ONE
    with landing.as_its_doer(tx, player, use.typed), tx.secretly(use.secret), tx.cup.holding(faces, totals):
        moments.settle(tx)
        try:
            if has_hit:
                hit = extras.last_hit(tx.state, use.who)
                paying.pay_for_extras(tx, use.who, use.how, hit.whom if hit else use.targets[0])
                use = replace(use, how=use.how._replace(extras=()))
            if (left or not use.targets) and (use.forced or not why_unable(tx.rules, tx.character(use.who))):
                (_carry_out if use.made > use.first else declare)(tx, replace(use, targets=left))
        except Refusal as refusal:  # The answer is not to blame, and it must not be left waiting for good.
            tx.alert(Deed("rule-failed", tx.actor(use.who), text=str(refusal)))
    tx.force, tx.is_reacting = before


def react(tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], how: UseOptions) -> None:
    """Pay for a reaction that was offered, and carry it out. Nobody can stop it as it is declared."""
    how, at, costs = paying.pay_in_full(tx, who, power, targets, how)
    take_effect(tx, who, power, targets, how)
    tx.deeds[at:at] = costs


def _add_to_a_hit(
    tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], how: UseOptions
) -> None:
    character, hit = tx.character(who), extras.require_hit(tx, who, power, tuple(targets))
    extras.use_once(tx, who, power)
    how, at, costs = paying.pay_in_full(tx, who, power, [hit.whom], how)
    with tx.secretly(character.unseen):
        _record_use(tx, character, power, [hit.whom])
        extras.add(tx, who, strikes.changed_by(arsenal.worked_out(tx.rules, character, power, how.slot), how.blow), hit)
        lingering.follow_a_hit(tx, who, power, hit.whom, how.slot)
    tx.deeds[at:at] = costs


def use(tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], how: UseOptions) -> None:
    """Pay for an attack or spell, and carry it out. A power without a name is a plain attack."""
    character, fighter = tx.character(who), tx.state.combatants.get(who)
    if arsenal.opening_step(tx.rules, character, power).rolls_to_hit:
        for whom in targets:
            aiming.require_possible(tx, who, whom)
    require_able(tx, character)
    consequences.require_payable(tx, who, power)
    if power.extra:
        _add_to_a_hit(tx, who, power, targets, how)
        return
    skip = fighter.made if fighter and power.name and fighter.routine == power.name else 0
    if how.extras:  # Tried out now, since being refused only on a hit would tell of it.
        paying.pay_for_extras(tx.trial(), who, how)
        for extra in how.extras if targets else ():
            tx.insist(paying.against_adding(tx, who, power, targets[0], how, extra))
    if dead := [
        each.name
        for each in map(tx.character, targets)
        if sheet.is_dead(tx.rules, each) and not (power.rolls_to_hit or power.aim)
    ]:
        tx.warn(f"{listed(dead)} {'are' if dead[1:] else 'is'} dead.")
    if character.hidden and any(not tx.character(each).npc for each in targets):
        revealing = command("reveal", character.name)
        tx.warn(f"{character.name} is still hidden, so players are not told who did this. To show them: {revealing}")
    if running := (targets and not how.slot and lingering.running(character, power)):
        power = lingering.repeated(tx, power, running)
        paying.spend_action(tx, who, power, how)
        take_effect(tx, who, power, targets, how._replace(slot=running.value, is_again=True))
        return
    if power.aim == SELF and power.again and targets:  # The casting only makes it ready, and using it is apart.
        power = replace(power, action=(*power.action, power.again))
    if skip:
        take_effect(tx, who, power, targets, how, skip)
        return
    how, at, costs = paying.pay_in_full(tx, who, power, targets, how)
    declare(tx, HeldUse(who=who, power=power, targets=tuple(targets), how=how))
    tx.deeds[at:at] = costs
