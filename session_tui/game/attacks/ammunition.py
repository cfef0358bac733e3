"""What a shot uses up, for someone who holds any, and the lack of it once they have shot their last."""

from session_tui.game.goods import dealing
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.requests import Deal
from session_tui.game.sheets import wares
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


def _shot_by(rules: Ruleset, weapon: str) -> str:
    ware = wares.named(rules, weapon) if weapon else None
    return ware.ammunition if ware else ""


def _ready(rules: Ruleset, shooter: Character, kind: str) -> list[Item]:
    """A magic piece is shot only if it was made ready, with wear."""
    seen = (each for each in shooter.items if shooter.npc or not each.secret)
    held = (each for each in seen if wares.is_a(rules, each.name, kind))
    return [each for each in held if each.worn or not wares.sorts_worn(rules, each)]


def lack(tx: Transaction, who: CharacterId, weapon: str) -> str:
    """Why they cannot shoot it, if they cannot. A trial fight has no tactics for an empty quiver, and so shoots on."""
    shooter = tx.character(who)
    kind = _shot_by(tx.rules, weapon) if shooter.shot_last and tx.is_logged else ""
    if kind not in shooter.shot_last or _ready(tx.rules, shooter, kind):
        return ""
    return f"{shooter.name} has no {kind} ready for the {weapon}. Name another weapon, or get more."


def spend(tx: Transaction, who: CharacterId, weapon: str) -> None:
    """One piece of what the weapon of that name shoots."""
    shooter = tx.character(who)
    kind = _shot_by(tx.rules, weapon) if shooter.items else ""
    if ready := kind and _ready(tx.rules, shooter, kind):
        shot = replace(min(ready, key=lambda each: (not each.worn, each.masterwork, each.has_modifier)), count=1)
        dealing.use(tx, who, shot, NO_ONE)
        tx.costs.append(Deal(who=who, item=replace(shot, worn=False)))
        if sum(each.count for each in ready) == 1 and not shot.worn:
            tx.update(replace(tx.character(who), shot_last=tuple(dict.fromkeys((*shooter.shot_last, kind)))))
            tx.warn(f"That was {shooter.name}'s last {shot.name}.")
