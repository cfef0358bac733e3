"""The panel that shows the agenda."""

from session_tui.views.agenda import Agenda
from session_tui.views.model import TableView

from ..drawing.agenda import agenda_lines
from ..drawing.lines import TextLine
from ..link import TableLink
from .card import Card, CardPanel

MIN_DUE_ROWS = 2


class AgendaPanel(CardPanel):
    """It keeps NOW in sight unless it has the keyboard. Just after time has passed, most of it is the report."""

    def __init__(self, table: TableLink) -> None:
        super().__init__(self._agenda_card, indent=2)
        self._table, self._now = table, 0
        self._kept: tuple[TableView, Agenda] | None = None
        self._is_reporting = False

    @property
    def agenda(self) -> Agenda:
        view, before = self._table.view, self._kept
        if before is None or before[0] is not view:
            self._is_reporting = before is not None and view.clock > before[0].clock
            self._kept = before = view, self._table.connection.agenda()
        return before[1]

    def _agenda_card(self, width: int) -> Card:
        lines, self._now = agenda_lines(self._table.view, self.agenda, width)
        return Card("Agenda", lines)

    def window(self, top: int, width: int, height: int) -> list[TextLine]:
        self.count(width)
        if not self.has_focus:
            rows = height - 1
            above = rows - 1 - min(MIN_DUE_ROWS, rows // 4) if self._is_reporting else (rows - 1) // 3
            self.first_line = self._now - above
        return super().window(top, width, height)
