"""Using a saved attack or spell: its action, its cost, and each of its rolls."""

from collections.abc import Sequence
from contextlib import nullcontext
from fractions import Fraction
from functools import partial

from session_tui.dice.cup import Typed
from session_tui.errors import Refusal
from session_tui.game.attacks import ammunition, attacks, consequences, extras, landing, lingering, reactions
from session_tui.game.changes import changes
from session_tui.game.characters import actions
from session_tui.game.deeds.model import Deed, actor, given
from session_tui.game.goods import charges
from session_tui.game.harm import blows, moments
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.checks import Check
from session_tui.game.model.combat import Blow
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.moments import Moment
from session_tui.game.model.powers import MAX_STEPS, SELF, Pool, Power
from session_tui.game.model.requests import AnyChange, Deal, HeldUse, NewEffect, PoolChange, Threat
from session_tui.game.model.requests import UseOptions as UseOptions
from session_tui.game.plans.legality import cannot_act, why_unable
from session_tui.game.plans.plan import plan_check
from session_tui.game.powers import arsenal, damage, granted, item_spells, pools
from session_tui.game.sheets import features, modifiers, sheet
from session_tui.game.sheets.facts import Situation
from session_tui.game.sheets.skills import named_check, skill_and_use, speciality_among, with_weapon_words
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.quoting import command
from session_tui.rules.aims import EXTRA_ATTACKS, on_stat
from session_tui.rules.model import NO_ACTION, Modifier, Ruleset
from session_tui.structs import replace
from session_tui.text import counted, listed


def _ranged_roll(rules: Ruleset, power: Power) -> str:
    """A weapon is known by its name for one that is thrown, however it was saved."""
    rule = attacks.attack_rules(rules)
    for name in (power.name, *power.name.split()) if rule.thrown and power.bonus is None else ():
        if weapon := arsenal.from_lists(rules, name, is_spell=False):
            return rule.ranged if weapon.ranged else weapon.roll or rule.thrown
    return rule.ranged


def attack_check(rules: Ruleset, power: Power, ranged: bool | None = None) -> Check:
    rule, is_ranged = attacks.attack_rules(rules), power.ranged if ranged is None else ranged
    check = named_check(rules, power.roll or (_ranged_roll(rules, power) if is_ranged else rule.melee))
    check = replace(check, ranged=is_ranged, weapon=power.name, stated=power.bonus)
    if not power.properties:
        return check
    speciality = speciality_among(rules, check, power.properties)
    return replace(check, speciality=speciality, words=tuple(word for word in power.properties if word != speciality))


def _check_for(rules: Ruleset, step: Power, modifier: int, how: UseOptions) -> Check:
    own = attack_check(rules, step, how.ranged)
    typed = how.check or own
    kind = typed if typed.skill == own.skill else own
    return replace(
        typed,
        skill=kind.skill,
        use=kind.use,
        ability=kind.ability,
        speciality=typed.speciality or own.speciality,
        words=with_weapon_words(rules, own.words, typed.words) if own.words else typed.words,
        ranged=own.ranged,
        weapon=own.weapon,
        stated=own.stated,
        modifiers=(*typed.modifiers, *([modifier] if modifier else [])),
    )


def changed_by(power: Power, blow: Blow) -> Power:
    """With the line's own damage or wound. Damage that names no type has the power's."""
    usual = damage.first_type(power.damage)
    typed = f"{blow.damage} {usual}".strip() if blow.damage and " " not in blow.damage else blow.damage
    return replace(
        power,
        damage=typed or power.damage,
        instead="" if typed else power.instead,
        wound=blow.wound or power.wound,
        dr=power.dr if blow.dr is None else blow.dr,
        qualities=tuple(dict.fromkeys((*power.qualities, *(blow.power.qualities if blow.power else ())))),
    )


def blow_of(power: Power) -> Blow:
    return Blow(wound=power.wound, damage=power.damage, dr=power.dr, power=power)


def usual_chance_to_hit(tx: Transaction, who: CharacterId, whom: CharacterId) -> Fraction | None:
    """For the first roll in the attack that they usually make. None if that has no roll."""
    character = tx.character(who)
    steps = arsenal.steps_of(tx.rules, character, arsenal.usual_attack(tx.rules, character) or Power(name=""))
    for step, modifier in (each for each in steps if each[0].rolls_to_hit):
        return attacks.chance_to_hit(tx, who, whom, _check_for(tx.rules, step, modifier, UseOptions()), blow_of(step))
    return None


def _action_of(tx: Transaction, who: Character, power: Power, first: Power, how: UseOptions) -> Sequence[str]:
    rule = tx.rules.attack
    if power.action or power.extra:
        return [kind for kind in power.action if kind != NO_ACTION]
    if rule is None:
        return [next(iter(tx.rules.actions.kinds))]
    if rule.reaction and who.id in tx.state.combatants and not actions.has_turn(tx, who.id) and not power.is_spell:
        return [rule.reaction]
    check = _check_for(tx.rules, first, 0, how) if first.rolls_to_hit else named_check(tx.rules, rule.melee)
    return [plan_check(tx.state, tx.rules, who, check).action]


def needs_the_turn(rules: Ruleset, power: Power) -> bool:
    """Whether a player can use it only in their own turn."""
    if power.action or power.extra:
        return any(actions.needs_the_turn(rules, kind) for kind in power.action)
    return power.is_spell or not (rules.attack and rules.attack.reaction)


def require_able(tx: Transaction, who: Character) -> None:
    tx.insist(cannot_act(tx.rules, who, tx.seat.is_gm))
    if not tx.seat.is_gm:
        changes.require_room(tx, who.id)


def spend(tx: Transaction, who: CharacterId, pool: Pool, cost: int) -> None:
    """Spend from a pool for something that may yet be declined."""
    pools.spend(tx, who, pool, cost)
    if pool.dawn is not None and (gone := charges.crumble(tx, who, pool.name)):
        tx.costs.append(Deal(who=who, item=replace(gone, spent=max(0, gone.spent - cost))))
    else:
        tx.costs.append(PoolChange(who=who, name=pool.name, amount=cost))


def pay_for(tx: Transaction, who: CharacterId, power: Power, slot: int = 0) -> int:
    """Spend from its pools, and give the level of the slot that it took."""
    character = tx.character(who)
    if slot and slot < power.level:
        raise Refusal(f"{power.name} needs a slot of level {power.level} or more.")
    if (how := item_spells.casting_of(tx.rules, character, power)) and slot > power.level:
        highest = power.level + max(0, how.most - how.charges)
        tx.insist([f"{power.pool} casts it at level {highest} at most."] if slot > highest else [])
    taken = arsenal.slot_for(tx.rules, character, power, slot)
    for pool, cost in arsenal.costs_of(tx.rules, character, power, slot):
        spend(tx, who, pool, cost)
    return _level_of(tx.rules, taken) or slot


def _level_of(rules: Ruleset, slot: Pool | None) -> int:
    return pools.slot_level(rules, slot.name) if slot else 0


def is_one_attack(power: Power) -> bool:
    """Whether it can be one of the several attacks that a feature allows in an action. A saved x2 states its own."""
    is_other = power.is_spell or power.action or power.extra or power.makes or power.words or power.count
    return not is_other and bool(power.rolls_to_hit or power.save)


def extra_attacks(tx: Transaction, who: Character, power: Power) -> int:
    """How many attacks they may make after this one, with the same action."""
    if tx.rules.attack is None:
        return 0
    at = Situation(tx.state, attack_check(tx.rules, power if power.rolls_to_hit else Power(name=power.name)))
    return min(MAX_STEPS, max(0, modifiers.added_to(tx.rules, who, EXTRA_ATTACKS, at)))


def _with_typed_action(tx: Transaction, who: Character, power: Power, how: UseOptions) -> Power:
    """With the action that a word of the line makes it take, as an off-hand attack does."""
    if not (how.check and how.check.words and power.rolls_to_hit):
        return power
    check = _check_for(tx.rules, power, 0, how)
    aims = modifiers.aims_of(tx.rules, skill_and_use(tx.rules, check)[1], check)
    found = modifiers.applied(tx.rules, who, aims, Situation(tx.state, check))
    kinds = [e.rule.action for e in sorted(found, key=lambda e: e.held.source != "everyone") if e.rule.action]
    return replace(power, action=(kinds[-1],)) if kinds else power


def spend_action(tx: Transaction, who: CharacterId, power: Power, how: UseOptions) -> None:
    character = tx.character(who)
    power = _with_typed_action(tx, character, power, how)
    first = arsenal.opening_step(tx.rules, character, power)
    fighter = tx.state.combatants.get(who)
    is_plain = fighter and is_one_attack(power) and actions.has_turn(tx, who) and not tx.is_paid_for
    if fighter and is_plain and fighter.attacks_left:
        tx.update(replace(fighter, attacks_left=fighter.attacks_left - 1, declared=0))
        return
    for kind in _action_of(tx, character, power, first, how):
        actions.spend_on_own_turn(tx, who, kind, power.name or "attack")
        if is_plain and tx.state.combatants[who] != fighter and (more := extra_attacks(tx, character, power)):
            tx.update(replace(tx.state.combatants[who], attacks_left=more))
        if who in tx.state.combatants and kind in tx.rules.actions.kinds and tx.rules.actions.kinds[kind].off_turn:
            tx.record(Deed("reacted", actor(character), how=kind))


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


def _with_extras(tx: Transaction, who: CharacterId, step: Power, how: UseOptions) -> Power:
    if not how.extras:
        return step
    character, parts = tx.character(who), list(damage.parts_of(step.damage))
    for extra in how.extras:
        slot = _level_of(tx.rules, arsenal.slot_for(tx.rules, character, extra, how.slot)) or how.slot
        added = damage.parts_of(arsenal.worked_out(tx.rules, character, extra, slot).damage)
        parts += [part._replace(type=part.type or damage.first_type(step.damage)) for part in added]
    return replace(step, damage=damage.written(parts))


def _pay_for_extras(tx: Transaction, who: CharacterId, how: UseOptions, whom: CharacterId = NO_ONE) -> None:
    """Spend the extras' actions and pools, though the attack's own action is paid for, and leave what they leave."""
    if not how.extras:
        return
    paid = len(tx.costs)
    with tx.paid_for(False):
        for extra in how.extras:
            extras.use_once(tx, who, extra)
            spend_action(tx, who, extra, UseOptions())
            slot = pay_for(tx, who, extra, how.slot if extra.level else 0)
            if whom:
                lingering.follow_a_hit(tx, who, extra, whom, slot)
    extras.carried(tx, who, tuple(each.name for each in how.extras), tx.costs[paid:])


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
        tx.cup.attack = made
        step, forecasts = changed_by(step, how.blow), len(tx.forecasts)
        if step.rolls_to_hit:
            check = _check_for(tx.rules, step, modifier, how)
            whom, is_last = standing[made % len(standing)], use.first + made == len(steps) - 1
            hits, serial, waiting = tx.hits, tx.state.serial, len(tx.state.requests)
            blow = blow_of(_with_extras(tx, who, step, how))
            attacks.attack(
                tx, who, whom, check, blow, check.ranged, how.defence, how.ask, is_last and not tx.others_follow
            )
            ammunition.spend(tx, who, step.name if check.ranged and not step.is_spell else "")
            for request in reactions.waiting(tx.state) if tx.state.serial > serial else ():
                if request.serial > serial and not request.landed and (how.extras or not is_last):
                    rest = _held(tx, replace(use, how=how, made=use.first + made + 1))
                    tx.state.requests[request.id] = replace(request, use=rest)
                    return None
            if tx.hits > hits or len(tx.state.requests) > waiting:
                _pay_for_extras(tx, who, how, whom)
                how = how._replace(extras=())
        else:
            _affect(tx, who, step, [standing[made % len(standing)]] if steps[use.first + 1 :] else targets, how)
        del tx.forecasts[forecasts + (not made) :]
        moments.settle(tx)
    return len(steps)


def _raise_guard(tx: Transaction, who: CharacterId, power: Power) -> None:
    """Its rounds are counted from the start of their own last turn."""
    state, rule, seconds = tx.state, attacks.attack_rules(tx.rules), tx.span(power.time, who)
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


def _carry_out(tx: Transaction, use: HeldUse) -> None:
    who, power, targets, how = use.who, use.power, use.targets, use.how
    character, steps = tx.character(who), _steps_for(tx, use)
    with tx.secretly(character.unseen), tx.paid_for():
        if use.made == use.first and (power.is_spell or power.makes or not power.rolls_to_hit):
            _record_use(tx, character, power, targets)
        if power.is_spell and not (use.made or how.is_again) and features.await_moment(tx.rules, character, "casts"):
            tx.pending.append(Moment(who, "casts"))
            moments.settle(tx)
        if (power.concentration or power.stays) and not (use.made or how.is_again):
            lingering.begin(tx, who, power, targets, how.slot)
        if power.guard and power.time:
            _raise_guard(tx, who, power)
        made = _make_steps(tx, use, steps) if targets and (power.has_result or power.makes) else len(steps)
        if made is None:
            return
        if not use.first:
            consequences.carry_out(tx, who, power, targets, how.slot)
        for note in dict.fromkeys(filter(None, (power.note, *(step.note for step, _ in steps[use.first : made])))):
            tx.record(Deed("remarked", actor(character), text=note))
    if how.gives:
        with tx.secretly(character.unseen and targets == (who,)):
            changes.bring_about(tx, how.gives)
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
    foes = reactions.against_a_spell(tx, use.who, use.power.name) if use.power.is_spell else None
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
                _pay_for_extras(tx, use.who, use.how, hit.whom if hit else use.targets[0])
                use = replace(use, how=use.how._replace(extras=()))
            if (left or not use.targets) and (use.forced or not why_unable(tx.rules, tx.character(use.who))):
                (_carry_out if use.made > use.first else declare)(tx, replace(use, targets=left))
        except Refusal as refusal:  # The answer is not to blame, and it must not be left waiting for good.
            tx.alert(Deed("rule-failed", tx.actor(use.who), text=str(refusal)))
    tx.force, tx.is_reacting = before


def react(tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], how: UseOptions) -> None:
    """Pay for a reaction that was offered, and carry it out. Nobody can stop it as it is declared."""
    how, at, costs = _pay(tx, who, power, targets, how)
    take_effect(tx, who, power, targets, how)
    tx.deeds[at:at] = costs


def _add_to_a_hit(
    tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], how: UseOptions
) -> None:
    character, hit = tx.character(who), extras.require_hit(tx, who, power, tuple(targets))
    extras.use_once(tx, who, power)
    how, at, costs = _pay(tx, who, power, [hit.whom], how)
    with tx.secretly(character.unseen):
        _record_use(tx, character, power, [hit.whom])
        extras.add(tx, who, changed_by(arsenal.worked_out(tx.rules, character, power, how.slot), how.blow), hit)
        lingering.follow_a_hit(tx, who, power, hit.whom, how.slot)
    tx.deeds[at:at] = costs


def _pay(
    tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], how: UseOptions
) -> tuple[UseOptions, int, list[Deed]]:
    """Spend its action and pools. Gives the options with the slot that it took, and where and what to log of that.

    The log has what a power cost after the first line of what it did.
    """
    start = len(tx.deeds)
    with tx.secretly(tx.character(who).unseen or (bool(targets) and all(tx.character(e).unseen for e in targets))):
        spend_action(tx, who, power, how)
        slot = pay_for(tx, who, power, how.slot)
    costs, tx.deeds[start:] = tx.deeds[start:], []
    return how if slot == how.slot else how._replace(slot=slot), start + 1, costs


def use(tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], how: UseOptions) -> None:
    """Pay for an attack or spell, and carry it out. A power without a name is a plain attack."""
    character, fighter = tx.character(who), tx.state.combatants.get(who)
    if arsenal.opening_step(tx.rules, character, power).rolls_to_hit:
        for whom in targets:
            attacks.require_possible(tx, who, whom)
    require_able(tx, character)
    consequences.require_payable(tx, who, power)
    if power.extra:
        _add_to_a_hit(tx, who, power, targets, how)
        return
    skip = fighter.made if fighter and power.name and fighter.routine == power.name else 0
    if how.extras:  # Tried out now, since being refused only on a hit would tell of it.
        _pay_for_extras(tx.trial(), who, how)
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
        spend_action(tx, who, power, how)
        take_effect(tx, who, power, targets, how._replace(slot=running.value, is_again=True))
        return
    if power.aim == SELF and power.again and targets:  # The casting only makes it ready, and using it is apart.
        power = replace(power, action=(*power.action, power.again))
    if skip:
        take_effect(tx, who, power, targets, how, skip)
        return
    how, at, costs = _pay(tx, who, power, targets, how)
    declare(tx, HeldUse(who=who, power=power, targets=tuple(targets), how=how))
    tx.deeds[at:at] = costs


def land_castings(tx: Transaction, before: State) -> None:
    """A spell that was cast as a task takes effect once that is done, whatever finished it."""
    for task in [each for each in tx.state.tasks.values() if each.spell and each.status == "done"]:
        caster = tx.state.characters.get(task.who)
        if caster is None or (task.id in before.tasks and not before.tasks[task.id].is_open):
            continue
        power = task.power or next((each for each in caster.powers if each.name == task.spell), None)
        targets = [who for who in task.targets if who in tx.state.characters]
        if power and (targets or power.again or not power.has_result):
            if task.who == tx.seat.character:
                tx.costs += [PoolChange(who=task.who, name=name, amount=cost) for name, cost in task.spent.items()]
            with tx.secretly(task.secret), nullcontext() if task.who == tx.seat.character else tx.as_the_world():
                take_effect(tx, task.who, power, targets, UseOptions())
