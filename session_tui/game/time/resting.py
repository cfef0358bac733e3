"""A rest that the GM calls, and the time that it takes."""

from collections.abc import Sequence

from session_tui.game.deeds.model import Deed, actor
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets import sheet
from session_tui.game.time import clock, recovery
from session_tui.game.transaction import Transaction


def rest(tx: Transaction, people: Sequence[CharacterId], kind: str = "", seconds: int = 0) -> None:
    """A rest that takes time on the clock gives nothing if something cuts it short."""
    if kind or seconds:
        goal = tx.state.clock + (seconds or tx.span(tx.rules.rests[kind].time))
        clock.advance(tx, goal, is_a_rest=True)
        if tx.state.clock < goal and not tx.previewing:
            tx.alert(Deed("rest-cut-short"))
            return
    for who in people:
        character = tx.character(who)
        if sheet.is_dying(tx.rules, character):
            tx.warn(f"{character.name} is dying, and gets no rest. Stabilize or heal them first.")
        elif not (kind and sheet.is_dead(tx.rules, character)):
            tx.record(Deed("rested", actor(character), how=kind))
            recovery.refresh(tx, who, kind)
