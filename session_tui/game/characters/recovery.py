"""Rests, and what they give back."""

from collections.abc import Sequence

from session_tui.game.characters import effects, sheet
from session_tui.game.harm import moments
from session_tui.game.powers import pools
from session_tui.game.powers.model import DAY, Pool
from session_tui.game.time import clock
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def shake_off_weariness(tx: Transaction, who: str) -> None:
    """What any rest does: checks that had got harder are easy again, and effects that last until a rest end."""
    tx.update(replace(tx.character(who), repeats={}, repeated_at={}))
    effects.end_where(tx, lambda effect: effect.until_rest, only=who)


def _refresh(tx: Transaction, who: str, kind: str) -> None:
    kinds = list(tx.rules.rests)
    longer = kinds[kinds.index(kind) + 1 :] if kind else []

    def is_due(pool: Pool) -> bool:
        return bool(pool.per or pool.recharge) and pool.per not in longer and not (pool.per == DAY and longer)

    character = tx.character(who)
    tx.announce(f"{character.name} {f'takes a {kind} rest' if kind else 'rests'}", character)
    shake_off_weariness(tx, who)
    pools.refill(tx, who, is_due)
    if kind and not longer and character.temp_hp:
        tx.update(replace(tx.character(who), temp_hp=0))
    moments.carry_out(tx, who, tx.rules.rests[kind].then if kind else ())


def rest(tx: Transaction, people: Sequence[str], kind: str = "", seconds: int = 0) -> None:
    """A rest that takes time on the clock gives nothing if something cuts it short."""
    if kind or seconds:
        goal = tx.state.clock + (seconds or tx.span(tx.rules.rests[kind].time))
        clock.advance(tx, goal, can_resume=False)
        if tx.state.clock < goal and not tx.previewing:
            tx.alert("The rest is cut short, and gives nothing. Rest again once this is dealt with.")
            return
    for who in people:
        character = tx.character(who)
        if sheet.is_dying(tx.rules, character):
            tx.warn(f"{character.name} is dying, and gets no rest. Stabilize or heal them first.")
        elif not (kind and sheet.is_dead(tx.rules, character)):
            _refresh(tx, who, kind)
