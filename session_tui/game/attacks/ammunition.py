"""What a shot uses up, for someone who holds any."""

from session_tui.game.goods import dealing
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.requests import Deal
from session_tui.game.sheets import wares
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def spend(tx: Transaction, who: CharacterId, weapon: str) -> None:
    """One piece of what the weapon of that name shoots. A magic one is shot only if it was made ready, with wear."""
    shooter = tx.character(who)
    ware = wares.named(tx.rules, weapon) if shooter.items and weapon else None
    if not (ware and ware.ammunition):
        return
    seen = (each for each in shooter.items if shooter.npc or not each.secret)
    held = [each for each in seen if wares.is_a(tx.rules, each.name, ware.ammunition)]
    if ready := [each for each in held if each.worn or not wares.sorts_worn(tx.rules, each)]:
        shot = replace(min(ready, key=lambda each: (not each.worn, each.masterwork, each.has_modifier)), count=1)
        dealing.use(tx, who, shot, NO_ONE)
        tx.costs.append(Deal(who=who, item=replace(shot, worn=False)))
        if sum(each.count for each in ready) == 1 and not shot.worn:
            tx.warn(f"That was {shooter.name}'s last {shot.name}.")
