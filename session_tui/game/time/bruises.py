"""Nonlethal damage wearing off as the clock moves."""

from session_tui.game.characters import health
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets import sheet
from session_tui.game.sheets.formula_scope import sheet_scope
from session_tui.game.time.cycles import Cycle, next_multiple
from session_tui.game.time.dates import NEVER
from session_tui.rules.spans import HOUR


class Bruises(Cycle):
    """The hours are counted from when they last lost hit points, fought or were bruised."""

    def _hourly(self, who: Character) -> int:
        rule = self.tx.rules.health.nonlethal
        return sheet_scope(self.tx.rules, who, self.tx.state).number_or(rule.hourly, 0) if rule else 0

    def due_for(self, who: Character, after: int) -> int:
        if not who.nonlethal or sheet.is_dead(self.tx.rules, who) or self._hourly(who) <= 0:
            return NEVER
        return next_multiple(HOUR, after, who.disturbed_at or 0)

    def happen(self, who: CharacterId) -> None:
        tx, before, told = self.tx, self.tx.character(who), len(self.tx.deeds)
        health.change_nonlethal(tx, who, -self._hourly(before))
        after = tx.character(who)
        if after.nonlethal and sheet.battered(tx.rules, after) == sheet.battered(tx.rules, before):
            del tx.deeds[told:]  # Only coming round, and the end of it, are news.
