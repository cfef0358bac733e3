"""The most hit points that someone can have: what their classes give, and what effects and things add to that."""

from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets import classes, features, modifiers, sheet
from session_tui.game.terms import stacked, total_of
from session_tui.game.transaction import Transaction
from session_tui.rules.aims import MAX_HP
from session_tui.rules.formula import evaluate
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


def _per_level(rules: Ruleset, who: Character) -> int:
    return evaluate(rules.levels.hit_points, sheet.basics(rules, who), rules.tables)


def fixed_face(sides: int) -> int:
    """What a hit die gives for a level if it is not rolled."""
    return sides // 2 + 1


def _from_dice(rules: Ruleset, who: Character) -> int:
    dice, bonus = classes.hit_dice(rules, who), _per_level(rules, who)
    return sum(max(1, (fixed_face(sides) if place else sides) + bonus) for place, sides in enumerate(dice))


def beyond_the_fixed(rules: Ruleset, who: Character, sides: int, face: int) -> int:
    """How many more hit points a level gives them with this face of its hit die than without a roll."""
    bonus = _per_level(rules, who)
    return max(1, face + bonus) - max(1, fixed_face(sides) + bonus)


def by_class(rules: Ruleset, who: Character) -> int | None:
    """Their maximum by their classes, with the features that a typed one would include. None without hit dice."""
    if not classes.hit_dice(rules, who):
        return None
    included = [each for each in modifiers.applied(rules, who, [MAX_HP]) if each.rule.in_totals]
    own = total_of(stacked(modifiers.terms_in([each for each in included if each.held.source == "class"])))
    return max(1, _from_dice(rules, who) + own + who.rolled_hp)


def added(rules: Ruleset, who: Character) -> int:
    """What their effects, things and traits add to their maximum, by themselves or by changing an ability."""
    by_abilities = _from_dice(rules, modifiers.as_changed(rules, who)) - _from_dice(rules, who) if who.classes else 0
    return by_abilities + modifiers.added_hit_points(rules, who)


def from_effects(rules: Ruleset, who: Character) -> int:
    """The part of their maximum that goes when their effects end. A file's sheet has no effects, and so lacks it."""
    return added(rules, who) - added(rules, replace(who, effects=())) if who.effects else 0


def keep_in_step(tx: Transaction, who: CharacterId) -> None:
    """Bring their maximum up to date with what is added to it.

    A rise above their own maximum brings as many hit points with it. A fall takes only those that are then too many.
    """
    before = tx.character(who)
    if before.hp is None or before.max_hp is None:
        return
    held = features.of(tx.rules, before)
    if not (before.added_hp or MAX_HP in held.by_aim or (before.classes and held.changed_abilities)):
        return
    own = before.max_hp - before.added_hp
    most = max(1, own + added(tx.rules, before))
    if most != before.max_hp:
        gained = max(0, most - max(before.max_hp, own)) if before.hp > 0 else 0
        hp = before.hp + gained if most > before.max_hp else min(before.hp, most)
        after = tx.update(replace(before, hp=hp, max_hp=most, added_hp=most - own))
        tx.record(Deed("hit-points-set", actor(after), shifts=(Shift("hp", before.hp, hp, most),)))
