"""A rest that the GM calls, and the time that it takes."""

from collections.abc import Sequence

from session_tui.game.deeds.model import Deed, actor
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets import sheet
from session_tui.game.time import clock, recovery
from session_tui.game.transaction import Transaction
from session_tui.rules.spans import DAY
from session_tui.structs import replace


def kind_that_fits(tx: Transaction, seconds: int) -> str:
    """The nightly rest, if it fits in so much sleep. A day or more has its nights in it anyway."""
    kind = recovery.nightly_kind(tx.rules)
    return kind if kind and tx.span(tx.rules.rests[kind].time) <= seconds < DAY else ""


def sleep_until(tx: Transaction, people: Sequence[CharacterId], kind: str, goal: int, can_go_on: bool = False) -> bool:
    """Move the clock, and give whether it got there. If it did, those who could begin the rest have had it."""
    is_nightly = bool(kind) and kind == recovery.nightly_kind(tx.rules)
    obstacles = {who: recovery.obstacle(tx.rules, tx.character(who), kind) for who in people}
    sleepers = {who: tx.character(who).disturbed_at for who in people if is_nightly and not obstacles[who]}
    # It stands for the night that would come by itself, and the next is counted from its end.
    for who in sleepers:
        tx.update(replace(tx.character(who), disturbed_at=goal))
    if goal > tx.state.clock or kind:
        clock.advance(tx, goal, is_a_rest=not can_go_on)
    if tx.state.clock < goal and not tx.previewing:
        for who in (who for who in sleepers if tx.character(who).disturbed_at == goal):
            tx.update(replace(tx.character(who), disturbed_at=sleepers[who]))
        return False
    for who in people:
        sleeper = tx.character(who)
        if kind and sheet.is_dead(tx.rules, sleeper):
            continue
        if obstacle := (is_nightly and obstacles[who]) or recovery.obstacle(tx.rules, sleeper, kind):
            tx.warn(f"{sleeper.name} {obstacle}, and gets no rest. Stabilize or heal them first.")
            continue
        if kind or not can_go_on:
            tx.record(Deed("rested", actor(sleeper), name=tx.rules.rests[kind].name if kind else "", how=kind))
        recovery.refresh(tx, who, kind)
        if is_nightly:
            tx.update(replace(tx.character(who), disturbed_at=tx.state.clock))
    return True


def rest(tx: Transaction, people: Sequence[CharacterId], kind: str = "", seconds: int = 0) -> None:
    """A rest that takes time on the clock gives nothing if something cuts it short."""
    goal = tx.state.clock + (seconds or (tx.span(tx.rules.rests[kind].time) if kind else 0))
    if not sleep_until(tx, people, kind or kind_that_fits(tx, seconds), goal):
        tx.alert(Deed("rest-cut-short"))
