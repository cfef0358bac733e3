"""The panel that shows the agenda."""

from session_tui.views.agenda import Agenda
from session_tui.views.model import TableView

from ..drawing.agenda import agenda_lines
from ..drawing.lines import TextLine
from ..link import TableLink
from .card import Card, CardPanel

MIN_DUE_ROWS = 2


class AgendaPanel(CardPanel):
    """The agenda under the tasks.

    It keeps NOW in sight unless it has the keyboard. Just after time has passed, most of it is the report.
    """

    def __init__(self, table: TableLink) -> None:
        super().__init__(self._agenda_card, indent=2)
        self._table, self._now = table, 0
        self._kept: tuple[TableView, Agenda] | None = None
        self._is_reporting = False

    @property
    def agenda(self) -> Agenda:
        view, kept = self._table.view, self._kept
        if kept is None or kept[0] is not view:
            agenda = self._table.connection.agenda()
            has_news = bool(agenda.past) and agenda.past[-1].clock == view.clock
            self._is_reporting = has_news if kept is None else view.clock > kept[0].clock
            self._kept = kept = view, agenda
        return kept[1]

    @property
    def is_reporting(self) -> bool:
        """Whether time has just passed, and something came of it."""
        return bool(self.agenda.past) and self._is_reporting

    def _agenda_card(self, width: int) -> Card:
        lines, self._now = agenda_lines(self._table.view, self.agenda, width)
        return Card("Agenda", lines)

    def window(self, top: int, width: int, height: int) -> list[TextLine]:
        self.count(width)
        if not self.has_focus:
            rows = height - 1
            above = rows - 1 - min(MIN_DUE_ROWS, rows // 4) if self._is_reporting else max(0, rows - 4) // 3
            self.first_line = self._now - above
        note = "tab for more" if self.has_more and not self.has_focus else ""
        self._shows = self._shows and self._shows._replace(note=note)
        return super().window(top, width, height)
