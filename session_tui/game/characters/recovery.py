"""What a rest gives back."""

from session_tui.game.characters import effects, health, sheet
from session_tui.game.harm import moments
from session_tui.game.powers import pools
from session_tui.game.powers.model import DAY, Pool
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules import spans
from session_tui.structs import replace
from session_tui.text import listed


def shake_off_weariness(tx: Transaction, who: str) -> None:
    """What any rest does: checks that had got harder are easy again, and effects that last until a rest end."""
    tx.update(replace(tx.character(who), repeats={}, repeated_at={}))
    effects.end_where(tx, lambda effect: effect.until_rest, only=who)


def refresh(tx: Transaction, who: str, kind: str) -> None:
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


def sleep_through(tx: Transaction, before: State) -> None:
    """Give the party a night's rest for each whole day since then. Whoever has lost hit points meanwhile gets none."""
    kind = next((key for key, rest in tx.rules.rests.items() if rest.nightly), "")
    nights = (tx.state.clock - before.clock) // max(spans.DAY, tx.span(tx.rules.rests[kind].time)) if kind else 0
    lines, rested = tx.lines, []
    tx.lines = []
    for was in (before.characters[who] for who in health.living_party(before, tx.rules) if nights):
        tired = tx.character(was.id)
        if (tired.hp or 0) < (was.hp or 0) or sheet.is_dying(tx.rules, tired):
            continue
        for _ in range(nights):
            night_before = tx.character(was.id)
            refresh(tx, was.id, kind)
            if tx.character(was.id) == night_before:
                break
        rested += [was.name] if tx.character(was.id) != tired else []
    # The statements sum up the healing, which would otherwise take a line a night.
    tx.lines = lines + [line for line in tx.lines if line.tone not in ("good", "detail")]
    if rested:
        tx.tell_gm(f"{listed(rested)} rested each night", "detail")
