"""What a shot uses up, for someone who holds any, and the lack of it once they have shot their last."""

from session_tui.game.goods import dealing
from session_tui.game.model.changes import Deal
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.sheets import wares
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def lack(tx: Transaction, who: CharacterId, weapon: str) -> str:
    """Why they cannot shoot it, if they cannot."""
    shooter = tx.character(who)
    if not (kind := wares.lacking_for(tx.rules, shooter, weapon)):
        return ""
    return f"{shooter.name} has no {kind} ready for the {weapon}. Name another weapon, or get more."


def spend(tx: Transaction, who: CharacterId, weapon: str) -> None:
    """One piece of what the weapon of that name shoots."""
    shooter = tx.character(who)
    kind = wares.shot_by(tx.rules, weapon) if shooter.items else ""
    if ready := kind and wares.ready_to_shoot(tx.rules, shooter, kind):
        shot = replace(min(ready, key=lambda each: (not each.worn, each.masterwork, each.has_modifier)), count=1)
        dealing.use(tx, who, shot, NO_ONE)
        tx.costs.append(Deal(who=who, item=replace(shot, worn=False)))
        if sum(each.count for each in ready) == 1 and not shot.worn:
            tx.update(replace(tx.character(who), shot_last=tuple(dict.fromkeys((*shooter.shot_last, kind)))))
            tx.warn(f"That was {shooter.name}'s last {shot.name}.")
