"""Hit points, and dying for want of them."""

from collections.abc import Mapping

from session_tui.errors import Refusal
from session_tui.game.characters import effects
from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.model.changes import Threat
from session_tui.game.model.characters import HEALING, TEMPORARY, Character, Effect
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.moments import Moment
from session_tui.game.model.powers import DRAINED
from session_tui.game.sheets import features, sheet
from session_tui.game.sheets.formula_scope import sheet_scope
from session_tui.game.sheets.skills import named_check
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.quoting import command, field
from session_tui.rules.aims import MAX_HP
from session_tui.rules.model import Modifier, Ruleset
from session_tui.structs import replace

HIT_POINT_WORDS = ("down", "near death", "badly hurt", "hurt", "unhurt")


def hit_point_step(who: Character) -> int:
    """An index into HIT_POINT_WORDS. Nonlethal damage shows as any other does."""
    if who.hp is None or who.max_hp is None or 0 < who.max_hp <= who.hp - who.nonlethal:
        return 4
    left = who.hp - who.nonlethal
    return 0 if who.hp <= 0 else 1 if left * 4 <= who.max_hp else 2 if left * 2 <= who.max_hp else 3


def in_words(rules: Ruleset, who: Character) -> str:
    """Such as “badly hurt” or “dying”."""
    if sheet.is_dead(rules, who):
        return "dead"
    if sheet.is_dying(rules, who):
        return "dying"
    if who.stable or who.down:
        return "stable" if who.stable and not (who.npc and rules.health.dying_at_zero) else "down"
    if who.nonlethal and (battered := sheet.battered(rules, who)):
        return rules.conditions[battered].name.lower()
    step = hit_point_step(who)
    if step == 0 and not who.npc:
        return "out of hit points"
    return "wounded" if step == 4 and who.wounds else HIT_POINT_WORDS[step]


def with_hit_points(who: Character, hp: int, most: int) -> Character:
    crossed_zero = who.hp is None or (who.hp > 0) != (hp > 0)
    down = hp <= 0 if who.npc and crossed_zero else who.down
    stable = who.stable and ((who.hp or 0) <= hp < 0 or who.hp == hp == 0)
    return replace(who, hp=hp, max_hp=most, down=down, stable=stable, dead=who.dead and hp <= max(0, who.hp or 0))


def without_hit_points(rules: Ruleset, who: Character, change: int) -> Refusal:
    """What to tell a GM who would change the hit points of someone who has none."""
    problem = f"{who.name} has no hit points to {'restore' if change > 0 else f'take {-change} damage from'}."
    giving = command("set", who.name, field("hp", 10))
    if not rules.health.wounds:
        return Refusal(problem, advice=f"Give them some first: {giving}")
    lightest = next(iter(rules.health.wounds))
    instead = command("heal", who.name) if change > 0 else f"{command('wound', who.name)} {lightest}"
    return Refusal(problem, advice=f"{rules.name} counts wounds: {instead}. To count hit points too: {giving}")


def _is_past_healing(rules: Ruleset, who: Character) -> bool:
    """An NPC who counts as dead just for reaching 0 hit points may only have been knocked out."""
    return who.dead or (sheet.is_dead(rules, who) and not rules.health.dying_at_zero)


def _is_unhealable(tx: Transaction, who: Character, by: str = HEALING) -> bool:
    return features.is_immune(tx.rules, who, by) and not tx.force


def change_nonlethal(tx: Transaction, who: CharacterId, amount: int) -> None:
    """Add to their nonlethal damage, or with a minus take from it."""
    before = tx.character(who)
    if (total := max(0, before.nonlethal + amount)) == before.nonlethal:
        return
    disturbed_at = tx.state.clock if amount > 0 else before.disturbed_at
    after = tx.update(replace(before, nonlethal=total, disturbed_at=disturbed_at))
    if sheet.is_standing(before) and not sheet.is_standing(after) and who in tx.state.combatants:
        tx.update(replace(tx.state.combatants[who], fell=True))
    shift, words = Shift("nonlethal", before.nonlethal, total), in_words(tx.rules, after)
    how = words if sheet.battered(tx.rules, before) != sheet.battered(tx.rules, after) else ""
    what: Act = "bruised" if amount > 0 else "soothed"
    tx.record(Deed(what, actor(after), how=how, amount=abs(total - before.nonlethal), shifts=(shift,), minor=True))


def change_hit_points(
    tx: Transaction,
    who: CharacterId,
    amount: int,
    critical: bool = False,
    by_type: Mapping[str, int] = {},
    joins: int = 0,
) -> None:
    """All harm ends here, once it is known how much gets through. `joins` is that of a hit which it adds to."""
    before = tx.character(who)
    if before.hp is None or before.max_hp is None:
        raise without_hit_points(tx.rules, before, amount)
    if amount > 0 and _is_past_healing(tx.rules, before):
        tx.warn(f"{before.name} is dead, and is not healed. To bring them back, set hit points with no sign.")
    elif amount > 0 and _is_unhealable(tx, before):
        tx.record(Deed("immune", actor(before), name="healed"))
    elif amount > 0 and before.nonlethal and before.hp >= before.max_hp:
        change_nonlethal(tx, who, -amount)
    elif amount >= 0:
        change_nonlethal(tx, who, -amount)
        set_hit_points(tx, who, min(before.hp + amount, max(before.max_hp, before.hp)))
        if amount and tx.rules.health.healing_stabilizes and sheet.is_dying(tx.rules, tx.character(who)):
            stabilize(tx, who)
    else:
        absorbed = min(before.temp_hp, -amount)
        hp = before.hp + amount + absorbed
        set_hit_points(tx, who, max(0, hp) if tx.rules.health.dying_at_zero else hp, -amount, absorbed)
        values = {"damage": -amount, "critical": int(critical), "excess": max(0, -hp)}
        values |= {f"damage.{kind.replace('-', '_')}": part for kind, part in by_type.items()}
        values["stopping"] = sum(by_type.get(kind, 0) for kind in before.stopped_by)
        _after_harm(tx, before, values | {"was_felled": int(sheet.is_felled(tx.rules, before) and not joins)}, joins)


def _after_harm(tx: Transaction, before: Character, values: dict[str, int], joins: int) -> None:
    who, rule = tx.character(before.id), tx.rules.health.concentration
    if sheet.is_dead(tx.rules, before):
        return
    tx.pending.append(Moment(who.id, "harmed", values))
    tx.pending += [Moment(who.id, "falls", values)] if (who.hp or 0) <= 0 < (before.hp or 0) else []
    if rule and (who.hp or 0) > 0 and effects.concentrating_on(tx.state, who.id):
        scope = sheet_scope(tx.rules, who, tx.state, **values)
        target = scope.plus(damage=values["damage"] + joins).number(rule.target)
        if joins and target <= scope.plus(damage=joins).number(rule.target):
            return
        save = replace(named_check(tx.rules, rule.check), target=target, forced=True)
        secret = not effects.concentrating_on(tx.state, who.id, secrets=False)
        threat = Threat(who=who.id, name="concentration", save=save, concentration=True, secret=secret)
        tx.pending.append(replace(threat, is_evident=not secret))


def set_temporary(tx: Transaction, who: CharacterId, points: int) -> None:
    """Give temporary hit points. They do not add up: the higher number stays, and 0 clears them."""
    before = tx.character(who)
    if points and _is_unhealable(tx, before, TEMPORARY):
        tx.record(Deed("immune", actor(before), name="given temporary hit points"))
        return
    after = tx.update(replace(before, temp_hp=max(points, before.temp_hp) if points else 0))
    tx.record(Deed("temporary", actor(after), shifts=(Shift("temporary", before.temp_hp, after.temp_hp),)))


def kill(tx: Transaction, who: CharacterId) -> None:
    if not sheet.is_dead(tx.rules, character := tx.character(who)):
        hp = character.hp and min(character.hp, 0)  # So that setting some brings them back.
        tx.update(replace(character, hp=hp, dead=True, stable=False, down=character.down or character.npc))
        tx.record(Deed("died", actor(character)))


def drain(tx: Transaction, who: CharacterId, amount: int) -> None:
    """Take that much off their maximum hit points, in one effect with any earlier loss. With none left they die."""
    character = tx.character(who)
    if not amount or character.max_hp is None or sheet.is_dead(tx.rules, character):
        return
    if amount >= character.max_hp:
        kill(tx, who)
        return
    earlier = [each for each in character.effects if each.name == DRAINED and not (each.secret or each.condition)]
    lost = sum(m.add for each in earlier for m in each.modifiers if MAX_HP in m.to and isinstance(m.add, int))
    tx.update(replace(character, effects=tuple(each for each in character.effects if each not in earlier)))
    effects.give(tx, who, Effect(name=DRAINED, modifiers=(Modifier(to=(MAX_HP,), add=lost - amount),)), None)


def note_recovery(tx: Transaction, before: Character, after: Character) -> None:
    """Have the rules for recovering carried out, if this change has brought someone back from dying or from death."""
    was_gone = sheet.is_felled(tx.rules, before) or sheet.is_dead(tx.rules, before)
    if was_gone and (after.hp or 0) > 0 and not sheet.is_dead(tx.rules, after):
        tx.pending.append(Moment(after.id, "recovers", {"was_dying": int(sheet.is_dying(tx.rules, before))}))


def _lingers(rules: Ruleset, who: Character) -> bool:
    """Whether they are an NPC whom 0 hit points would kill, but for a feature."""
    if not (who.npc and rules.health.dying_at_zero) or sheet.is_dead(rules, who):
        return False
    return any(each.rule.lingers for each in features.of(rules, who).held)


def set_hit_points(tx: Transaction, who: CharacterId, hp: int, damage: int = 0, absorbed: int = 0) -> None:
    """`absorbed` is the part of the damage that temporary hit points take."""
    earlier = tx.character(who)
    before = replace(earlier, temp_hp=earlier.temp_hp - absorbed, stable=False) if damage else earlier
    if before.hp is not None and (hp < before.hp or (before.hp <= 0 and hp != before.hp)):
        before = replace(before, disturbed_at=tx.state.clock)
    after = tx.update(with_hit_points(before, hp, max(hp, 1) if before.max_hp is None else before.max_hp))
    if damage and hp <= 0 and _lingers(tx.rules, earlier):
        after = tx.update(replace(after, stable=True, down=False))
    has_fallen = hp <= 0 < (before.hp or 0)
    if has_fallen and who in tx.state.combatants:
        tx.update(replace(tx.state.combatants[who], fell=True))
    change = -damage or (0 if before.hp is None else hp - before.hp)
    note_recovery(tx, before, after)
    if not tx.is_logged:
        return
    words = in_words(tx.rules, after)
    what: Act = "harmed" if change < 0 else "healed" if change else "hit-points-set"
    shifts = [Shift("hp", before.hp, hp, after.max_hp)]
    shifts += [Shift("temporary", earlier.temp_hp, after.temp_hp)] if absorbed else []
    # The end of a fight tells who fell in it.
    is_story = has_fallen and not after.npc and who not in tx.state.combatants
    tx.record(Deed(what, actor(after), how=words, amount=abs(change), shifts=tuple(shifts), minor=not is_story))


def stabilize(tx: Transaction, who: CharacterId) -> None:
    character = tx.character(who)
    if sheet.is_dying(tx.rules, character):
        tx.update(replace(character, stable=True))
        tx.pending.append(Moment(who, "recovers", {"was_dying": 1}))
    tx.record(Deed("stabilized", actor(character)))


def can_be_dying(rules: Ruleset) -> bool:
    return rules.health.dead_at is not None or rules.health.dying_at_zero


def dying(state: State, rules: Ruleset) -> list[Character]:
    return [who for who in state.characters.values() if sheet.is_dying(rules, who)] if can_be_dying(rules) else []


def living_party_on_stage(state: State, rules: Ruleset) -> list[CharacterId]:
    return [key for key in living_party(state, rules) if not state.characters[key].off_stage]


def living_party(state: State, rules: Ruleset) -> list[CharacterId]:
    """The ids of the players' characters who are neither benched nor dead."""
    return [key for key, who in state.characters.items() if not (who.npc or who.benched or sheet.is_dead(rules, who))]
