"""Using a saved attack or spell: its action, its cost, and each of its rolls."""

from collections.abc import Sequence
from contextlib import nullcontext
from fractions import Fraction
from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.game.attacks import attacks
from session_tui.game.changes import changes
from session_tui.game.characters import actions, effects
from session_tui.game.deeds.model import Deed, actor, given
from session_tui.game.harm import blows, moments
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.checks import Check
from session_tui.game.model.combat import Blow
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Pool, Power
from session_tui.game.model.requests import AnyChange, NewEffect, PoolChange, Threat
from session_tui.game.plans.legality import cannot_act
from session_tui.game.plans.plan import plan_check
from session_tui.game.powers import arsenal, damage, pools
from session_tui.game.sheets import sheet
from session_tui.game.sheets.skills import named_check
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.quoting import command
from session_tui.rules.model import NO_ACTION, Ruleset
from session_tui.structs import replace
from session_tui.text import counted, listed


class UseOptions(NamedTuple):
    """What one line adds to a saved attack or spell."""

    check: Check | None = None
    """With the words and modifiers for each attack roll."""
    blow: Blow = Blow()
    """Damage or a wound in place of its own."""
    ranged: bool | None = None
    defence: str = ""
    ask: bool = False
    slot: int = 0
    extras: tuple[Power, ...] = ()
    """Added to the first hit, and paid for only then."""


def attack_check(rules: Ruleset, power: Power, ranged: bool | None = None) -> Check:
    rule, is_ranged = attacks.attack_rules(rules), power.ranged if ranged is None else ranged
    check = named_check(rules, power.roll or (rule.ranged if is_ranged else rule.melee))
    return replace(check, ranged=is_ranged, weapon=power.name, stated=power.bonus)


def _check_for(rules: Ruleset, step: Power, modifier: int, how: UseOptions) -> Check:
    own = attack_check(rules, step, how.ranged)
    typed = how.check or own
    kind = typed if typed.skill == own.skill else own
    return replace(
        typed,
        skill=kind.skill,
        use=kind.use,
        ability=kind.ability,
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
    tx.costs.append(PoolChange(who=who, name=pool.name, amount=cost))


def pay_for(tx: Transaction, who: CharacterId, power: Power, slot: int = 0) -> int:
    """Spend from its pools, and give the level of the slot that it took."""
    character = tx.character(who)
    if slot and slot < power.level:
        raise Refusal(f"{power.name} needs a slot of level {power.level} or more.")
    taken = arsenal.slot_for(tx.rules, character, power, slot)
    for pool, cost in arsenal.costs_of(tx.rules, character, power, slot):
        spend(tx, who, pool, cost)
    return _level_of(tx.rules, taken) or slot


def _level_of(rules: Ruleset, slot: Pool | None) -> int:
    return int(fold(slot.name).removeprefix(fold(rules.spells.slots))) if slot else 0


def spend_action(tx: Transaction, who: CharacterId, power: Power, how: UseOptions) -> None:
    character = tx.character(who)
    first = arsenal.first_step(power, arsenal.powers_of(tx.rules, character))
    for kind in _action_of(tx, character, power, first, how):
        actions.spend_on_own_turn(tx, who, kind, power.name or "attack")


def _remember(tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], made: int) -> None:
    """Note the attack and its targets as their usual ones. Players see those, so a secret use is not noted."""
    character = tx.character(who)
    if tx.secret and not character.npc:
        return
    if power.name and character.last_attack != power.name and arsenal.is_ordinary(tx.rules, character, power):
        tx.update(replace(character, last_attack=power.name))
    if fighter := tx.state.combatants.get(who):
        tx.update(replace(fighter, targets=tuple(targets), routine=power.name if made else "", made=made))


def _affect(tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], ask: bool) -> None:
    """What needs no attack roll: one amount for all, and a save each if it allows one."""
    text = power.damage or power.heals
    amount = blows.roll_once(tx, text, tx.character(who), heals=bool(power.heals)) if text else None
    if amount and amount.amount < 0 and not power.is_spell and not power.save:
        amount = replace(amount, weapon=())
    landing = [each for whom in targets for each in blows.results(tx, who, power, whom, amount, hit=False)]
    secret = tx.secret
    asked: list[AnyChange] = [replace(e, ask=ask, secret=secret) if isinstance(e, Threat) else e for e in landing]
    with tx.openly():
        changes.bring_about(tx, asked)


def _record_use(tx: Transaction, who: Character, power: Power, targets: Sequence[CharacterId]) -> None:
    whom, how = tuple(map(tx.actor, targets)), "spell" if power.is_spell else ""
    tx.record(Deed("used-power", actor(who), whom, power.name, how=how, facts=given(save=bool(power.save))))


def _is_standing(tx: Transaction, who: CharacterId) -> bool:
    character = tx.character(who)
    return not sheet.is_out(tx.rules, character) and (character.hp is None or character.hp > 0)


def _with_extras(tx: Transaction, who: CharacterId, step: Power, how: UseOptions) -> Power:
    character, parts = tx.character(who), list(damage.parts_of(step.damage))
    for extra in how.extras:
        slot = _level_of(tx.rules, arsenal.slot_for(tx.rules, character, extra, how.slot)) or how.slot
        added = damage.parts_of(arsenal.worked_out(tx.rules, character, extra, slot).damage)
        parts += [part._replace(type=part.type or damage.first_type(step.damage)) for part in added]
    return replace(step, damage=damage.written(parts)) if how.extras else step


def _pay_for_extras(tx: Transaction, who: CharacterId, how: UseOptions) -> None:
    """Spend the actions and pools of the extras, though the attack's own action is paid for."""
    with tx.paid_for(False):
        for extra in how.extras:
            spend_action(tx, who, extra, UseOptions())
            pay_for(tx, who, extra, how.slot if extra.level else 0)


def _make_steps(
    tx: Transaction,
    who: CharacterId,
    steps: Sequence[tuple[Power, int]],
    targets: Sequence[CharacterId],
    how: UseOptions,
) -> int:
    """Make each attack on the next target in turn, and stop once all have fallen. Gives how many were made."""
    were_standing = any(_is_standing(tx, each) for each in targets)
    for made, (step, modifier) in enumerate(steps):
        standing = [each for each in targets if _is_standing(tx, each)] if made and were_standing else targets
        if not standing:
            return made
        tx.cup.attack = made
        step, forecasts = changed_by(step, how.blow), len(tx.forecasts)
        if step.rolls_to_hit:
            check = _check_for(tx.rules, step, modifier, how)
            whom, is_last = standing[made % len(standing)], made == len(steps) - 1 and not tx.others_follow
            hits, waiting = tx.hits, len(tx.state.requests)
            blow = blow_of(_with_extras(tx, who, step, how))
            attacks.attack(tx, who, whom, check, blow, check.ranged, how.defence, how.ask, is_last)
            if tx.hits > hits or len(tx.state.requests) > waiting:
                _pay_for_extras(tx, who, how)
                how = how._replace(extras=())
        else:
            _affect(tx, who, step, [standing[made % len(standing)]] if steps[1:] else targets, how.ask)
        del tx.forecasts[forecasts + (not made) :]
        moments.settle(tx)
    return len(steps)


def _begin_to_concentrate(tx: Transaction, who: CharacterId, power: Power, slot: int) -> None:
    """Whatever they concentrated on ends, even if this comes to nothing."""
    effects.stop_concentrating(tx, who, secretly=tx.secret and not tx.character(who).unseen)
    if not (power.inflicts or power.gives_effect):
        # It leaves no effect of its own, so one on the caster stands for it.
        seconds = tx.span(power.time, who) if power.time else None
        effect = Effect(name=power.name, by=who, concentration=power.name, value=slot if slot > power.level else 0)
        changes.bring_about(tx, [NewEffect(who=who, effect=effect, seconds=seconds)])


def take_effect(
    tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], how: UseOptions, skip: int = 0
) -> None:
    """Do what a power does, once it is paid for. `skip` is how many of its attacks were made earlier in the turn."""
    character = tx.character(who)
    steps = arsenal.steps_of(tx.rules, character, power, how.slot)[skip:]
    if all(step.rolls_to_hit for step, _ in steps) and len(targets) > len(steps):
        raise Refusal(
            f"{power.name or 'That'} is {counted(len(steps), 'attack')}, so it cannot have {len(targets)} targets."
        )
    with tx.secretly(character.unseen), tx.paid_for():
        if power.is_spell or power.makes or not power.rolls_to_hit:
            _record_use(tx, character, power, targets)
        if power.concentration and not skip:
            _begin_to_concentrate(tx, who, power, how.slot)
        made = _make_steps(tx, who, steps, targets, how) if power.has_result or power.makes else len(steps)
        for note in dict.fromkeys(filter(None, (power.note, *(step.note for step, _ in steps[:made])))):
            tx.record(Deed("remarked", actor(character), text=note))
    if left := len(steps) - made:
        tx.warn(f"{character.name} has {counted(left, 'attack')} left. Name another target to go on.")
    _remember(tx, who, power, targets, skip + made if left else 0)


def _still_running(who: Character, power: Power, how: UseOptions) -> Effect | None:
    """A harmful spell that they are concentrating on strikes again without another slot, unless the line names one."""
    may_repeat = power.concentration and power.damage and not (how.slot or power.extra)
    return next(
        (each for each in who.effects if may_repeat and (each.by, each.concentration) == (who.id, power.name)), None
    )


def use(tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], how: UseOptions) -> None:
    """Pay for an attack or spell, and carry it out. A power without a name is a plain attack."""
    character, fighter = tx.character(who), tx.state.combatants.get(who)
    if arsenal.first_step(power, arsenal.powers_of(tx.rules, character)).rolls_to_hit:
        for whom in targets:
            attacks.require_possible(tx, who, whom)
    require_able(tx, character)
    skip = fighter.made if fighter and power.name and fighter.routine == power.name else 0
    if how.extras:  # Tried out now, since being refused only on a hit would tell of it.
        _pay_for_extras(tx.trial(), who, how)
    if dead := [
        each.name for each in map(tx.character, targets) if sheet.is_dead(tx.rules, each) and not power.rolls_to_hit
    ]:
        tx.warn(f"{listed(dead)} {'are' if dead[1:] else 'is'} dead.")
    if character.hidden and any(not tx.character(each).npc for each in targets):
        revealing = command("reveal", character.name)
        tx.warn(f"{character.name} is still hidden, so players are not told who did this. To show them: {revealing}")
    if running := _still_running(character, power, how):
        spend_action(tx, who, power, how)
        take_effect(tx, who, replace(power, concentration=False), targets, how._replace(slot=running.value))
        return
    start = len(tx.deeds)
    if not skip:
        with tx.secretly(character.unseen or (bool(targets) and all(tx.character(each).unseen for each in targets))):
            spend_action(tx, who, power, how)
            how = how._replace(slot=pay_for(tx, who, power, how.slot))
    costs, tx.deeds[start:] = tx.deeds[start:], []
    take_effect(tx, who, power, targets, how, skip)
    tx.deeds[start + 1 : start + 1] = costs


def land_castings(tx: Transaction, before: State) -> None:
    """A spell that was cast as a task takes effect once that is done, whatever finished it."""
    for task in [each for each in tx.state.tasks.values() if each.spell and each.status == "done"]:
        caster = tx.state.characters.get(task.who)
        if caster is None or (task.id in before.tasks and not before.tasks[task.id].is_open):
            continue
        power = next((each for each in caster.powers if each.name == task.spell), None)
        targets = [who for who in task.targets if who in tx.state.characters]
        if power and (targets or not power.has_result):
            if task.who == tx.seat.character:
                tx.costs += [PoolChange(who=task.who, name=name, amount=cost) for name, cost in task.spent.items()]
            with tx.secretly(task.secret), nullcontext() if task.who == tx.seat.character else tx.as_the_world():
                take_effect(tx, task.who, power, targets, UseOptions())
