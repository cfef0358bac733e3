"""What a rest gives back."""

from session_tui.game.characters import effects
from session_tui.game.harm import moments
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import DAY, Pool
from session_tui.game.powers import pools
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def shake_off_weariness(tx: Transaction, who: CharacterId) -> None:
    """What any rest does: checks that had got harder are easy again, and effects that last until a rest end."""
    tx.update(replace(tx.character(who), repeats={}, repeated_at={}))
    effects.end_where(tx, lambda effect: effect.until_rest, only=who)


def refresh(tx: Transaction, who: CharacterId, kind: str) -> None:
    kinds = list(tx.rules.rests)
    longer = kinds[kinds.index(kind) + 1 :] if kind else []

    def is_due(pool: Pool) -> bool:
        return bool(pool.per or pool.recharge) and pool.per not in longer and not (pool.per == DAY and longer)

    character = tx.character(who)
    shake_off_weariness(tx, who)
    pools.refill(tx, who, is_due)
    if kind and not longer and character.temp_hp:
        tx.update(replace(tx.character(who), temp_hp=0))
    moments.carry_out(tx, who, tx.rules.rests[kind].then if kind else ())
