"""Keeping the most hit points that someone can have in step with the effects and things that add to it."""

from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets import features, modifiers
from session_tui.game.transaction import Transaction
from session_tui.rules.aims import MAX_HP
from session_tui.structs import replace


def keep_in_step(tx: Transaction, who: CharacterId) -> None:
    """A rise brings as many hit points with it. A fall takes only those that are then above the maximum."""
    before = tx.character(who)
    if before.hp is None or before.max_hp is None:
        return
    if not before.added_hp and MAX_HP not in features.of(tx.rules, before).by_aim:
        return
    own = before.max_hp - before.added_hp
    most = max(1, own + modifiers.added_hit_points(tx.rules, before))
    if most != before.max_hp:
        hp = before.hp + most - before.max_hp if most > before.max_hp and before.hp > 0 else min(before.hp, most)
        after = tx.update(replace(before, hp=hp, max_hp=most, added_hp=most - own))
        tx.record(Deed("hit-points-set", actor(after), shifts=(Shift("hp", before.hp, hp, most),)))
