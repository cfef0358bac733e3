"""What using a saved attack or spell costs: its action, and what it takes from pools, slots and charges."""

from collections.abc import Sequence

from session_tui.errors import Refusal
from session_tui.game.attacks import extras, lingering, strikes
from session_tui.game.characters import actions
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.goods import charges
from session_tui.game.model.changes import Deal, PoolChange, UseOptions
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.powers import MAX_STEPS, Pool, Power
from session_tui.game.plans.plan import plan_check
from session_tui.game.powers import arsenal, item_spells, pools, provisos
from session_tui.game.sheets import modifiers
from session_tui.game.sheets.facts import Situation
from session_tui.game.sheets.skills import named_check, skill_and_use
from session_tui.game.transaction import Transaction
from session_tui.rules.aims import EXTRA_ATTACKS
from session_tui.rules.model import NO_ACTION, Ruleset
from session_tui.structs import replace


def _action_of(tx: Transaction, who: Character, power: Power, first: Power, how: UseOptions) -> Sequence[str]:
    rule = tx.rules.attack
    if power.action or power.extra:
        return [kind for kind in power.action if kind != NO_ACTION]
    if rule is None:
        return [next(iter(tx.rules.actions.kinds))]
    if rule.reaction and who.id in tx.state.combatants and not actions.has_turn(tx, who.id) and not power.is_spell:
        return [rule.reaction]
    check = strikes.check_for(tx.rules, first, 0, how) if first.rolls_to_hit else named_check(tx.rules, rule.melee)
    return [plan_check(tx.state, tx.rules, who, check).action]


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
    tx.insist(arsenal.against_casting(tx.rules, character, power))
    if slot and slot < power.level:
        raise Refusal(f"{power.name} needs a slot of level {power.level} or more.")
    if (how := item_spells.casting_of(tx.rules, character, power)) and slot > power.level:
        highest = power.level + max(0, how.most - how.charges)
        tx.insist([f"{power.pool} casts it at level {highest} at most."] if slot > highest else [])
    taken = arsenal.slot_for(tx.rules, character, power, slot)
    if arsenal.is_second_slot(tx.state, tx.rules, character, power, slot):
        problem = f"{character.name} has spent a spell slot in this turn already."
        if not tx.seat.is_gm:
            raise Refusal(problem)
        tx.warn(problem)
    is_counted = tx.rules.spells.one_slot_a_turn and power.is_spell and (character.npc or not tx.secret)
    if is_counted and level_of(tx.rules, taken) and (fighter := tx.state.combatants.get(who)):
        tx.update(replace(fighter, slot_spent=tx.state.shown_turn or tx.state.turn))
    for pool, cost in arsenal.costs_of(tx.rules, character, power, slot):
        spend(tx, who, pool, cost)
    return level_of(tx.rules, taken) or slot


def level_of(rules: Ruleset, slot: Pool | None) -> int:
    """The level of a spell slot, or 0 for none."""
    return pools.slot_level(rules, slot.name) if slot else 0


def is_one_attack(power: Power) -> bool:
    """Whether it can be one of the several attacks that a feature allows in an action. A saved x2 states its own."""
    is_other = power.is_spell or power.action or power.extra or power.makes or power.words or power.count
    return not is_other and bool(power.rolls_to_hit or power.save)


def extra_attacks(tx: Transaction, who: Character, power: Power) -> int:
    """How many attacks they may make after this one, with the same action."""
    if tx.rules.attack is None:
        return 0
    at = Situation(tx.state, strikes.attack_check(tx.rules, power if power.rolls_to_hit else Power(name=power.name)))
    return min(MAX_STEPS, max(0, modifiers.added_to(tx.rules, who, EXTRA_ATTACKS, at)))


def _with_typed_action(tx: Transaction, who: Character, power: Power, how: UseOptions) -> Power:
    """With the action that a word of the line makes it take, as an off-hand attack does."""
    if not (how.check and how.check.words and power.rolls_to_hit):
        return power
    check = strikes.check_for(tx.rules, power, 0, how)
    aims = modifiers.aims_of(tx.rules, skill_and_use(tx.rules, check)[1], check)
    found = modifiers.applied(tx.rules, who, aims, Situation(tx.state, check))
    kinds = [e.rule.action for e in sorted(found, key=lambda e: e.held.source != "everyone") if e.rule.action]
    return replace(power, action=(kinds[-1],)) if kinds else power


def spend_action(tx: Transaction, who: CharacterId, power: Power, how: UseOptions) -> None:
    """Spend the action that a power takes, or else one of the attacks that an earlier action has left them."""
    character = tx.character(who)
    power = _with_typed_action(tx, character, power, how)
    first = arsenal.opening_step(tx.rules, character, power)
    fighter = tx.state.combatants.get(who)
    is_plain = fighter and is_one_attack(power) and actions.has_turn(tx, who) and not tx.is_paid_for
    if fighter and is_plain and fighter.attacks_left:
        tx.update(replace(fighter, attacks_left=fighter.attacks_left - 1, declared=0))
        return
    for kind in _action_of(tx, character, power, first, how):
        actions.spend_on_own_turn(tx, who, kind, power.name or "attack", to_attack=bool(first.rolls_to_hit))
        if is_plain and tx.state.combatants[who] != fighter and (more := extra_attacks(tx, character, power)):
            tx.update(replace(tx.state.combatants[who], attacks_left=more))
        if who in tx.state.combatants and kind in tx.rules.actions.kinds and tx.rules.actions.kinds[kind].off_turn:
            tx.record(Deed("reacted", actor(character), how=kind))


def against_adding(
    tx: Transaction, who: CharacterId, power: Power, whom: CharacterId, how: UseOptions, extra: Power
) -> list[str]:
    """Why this extra damage cannot go with the attack that they are about to make."""
    character = tx.character(who)
    first = arsenal.opening_step(tx.rules, character, power)
    if not (first.rolls_to_hit and provisos.of(tx.rules, extra).needs):
        return []
    check = replace(strikes.check_for(tx.rules, first, 0, how), defender=whom)
    made = extras.as_made(tx, plan_check(tx.state, tx.rules, character, check), first)
    return provisos.against_adding(tx.rules, character, extra, made)


def pay_for_extras(tx: Transaction, who: CharacterId, how: UseOptions, whom: CharacterId = NO_ONE) -> None:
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


def pay_in_full(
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
