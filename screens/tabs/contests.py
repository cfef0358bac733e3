"""The Contests tab: those under way, the stored totals, and those that are over."""

from collections.abc import Sequence

from session_tui.commands.offers.model import Thing
from session_tui.views.model import ContestView, TableView, TotalView

from ..drawing import contests
from ..drawing.columns import TextGrid, grid
from ..drawing.lines import Span, paragraph
from ..widgets.card import Card
from .tab import TableTab
from .tree import ListRow, adding_row, folder_row

_NONE = ListRow("none", "No contest", text=[Span("  No contest is under way.", "dim")])


def _row(contest: ContestView) -> ListRow:
    return ListRow(contest.id, contest.title, [Thing("contest", contest.id)], contest)


def _progress(contest: ContestView) -> object:
    return [(side.history, side.is_awaited) for side in contest.sides]


class ContestsTab(TableTab):
    """The list of contests and stored totals, over the selected one's card."""

    CARD_ROWS = 11

    @property
    def is_wide(self) -> bool:
        """The card stays under the list, since its tracks and its table of rolls need the width."""
        return False

    def rows(self) -> list[ListRow]:
        view = self.view
        totals = view.backstage.totals if view.backstage else ()
        over = [_row(each) for each in reversed(view.contests) if each.winner]
        rows = [
            *(_row(each) for each in view.contests if not each.winner),
            *(ListRow(each.id, each.title, [Thing("total", each.id)], each) for each in totals),
            *folder_row("Finished", over),
            *([adding_row("Start a contest", Thing("contests"))] if self.table.seat.is_gm else []),
        ]
        return rows or [_NONE]

    def lay_out(self, shown: Sequence[ListRow], width: int) -> TextGrid:
        cells = [
            contests.total_cells(each) if isinstance(each, TotalView) else contests.contest_cells(self.view, each)
            for each in (row.data for row in shown)
        ]
        return grid(contests.COLUMNS, cells, width)

    def card(self, row: ListRow, width: int) -> Card | None:
        if isinstance(row.data, TotalView):
            text = f"A total of {row.data.total}, from {row.data.source}, waits for a check to be rolled against it."
            return Card(row.title, paragraph(text, width))
        if isinstance(row.data, ContestView):
            return Card(row.title, contests.contest_card(row.data, width), contests.pace(self.view, row.data))
        return None

    def follow(self, before: TableView) -> None:
        """A contest that has just begun, or been rolled, is selected. One that is won so stays in sight."""
        was = {each.id: _progress(each) for each in before.contests}
        moved = (each for each in self.view.contests if was.get(each.id) != _progress(each))
        if contest := next(moved, None):
            self.reveal(Thing("contest", contest.id))
