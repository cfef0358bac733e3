"""The planner: the dialog that starts a task, with the ways to go about it side by side."""

from collections.abc import Mapping

from session_tui.commands.dialogs.model import DialogView, Draft
from session_tui.grammar.controls import Field, Option
from session_tui.structs import replace
from session_tui.text import capitalised
from session_tui.views.model import TableView
from session_tui.views.plan_option import PlanOption
from session_tui.views.planner import HEADINGS, IN_TIME, MONEY_HEADINGS

from ..drawing.columns import GridColumn, grid
from ..drawing.lines import Span, TextLine, flow, paragraph, rule, styled
from ..link import TableLink
from ..messages import OnReply
from .command import CommandDialog
from .dialog import MAX_FOOT_ROWS

WAY, WORKER = "way ", "who"
"""How the name of the planner's own field begins, and the name of the command's field for the worker."""
_COLUMNS = (
    GridColumn(f"  {HEADINGS[0]}", least=14),
    *(GridColumn(heading, right=True, optional=heading == "Attempt") for heading in HEADINGS[1:]),
    GridColumn(IN_TIME, right=True),
    GridColumn(MONEY_HEADINGS[2], right=True, optional=True),
)
ROWS_FOR_A_WAY = 6
"""The table shows one way for each so many rows of the screen."""


def _free_heroes(view: TableView) -> list[str]:
    """Their names. Those who have proposed a task count as busy."""
    active = (task for task in (*view.tasks, *view.proposed) if task.starts is not None)
    busy = {who for task in active for who in (task.who, *task.partners, *task.helpers)}
    heroes = (who for who in view.characters.values() if not (who.npc or who.benched or who.down))
    return [who.name for who in heroes if who.id not in busy and who.away_until <= view.clock]


def _with_free_worker(table: TableLink, draft: Draft) -> Draft:
    if WORKER in draft.given or WORKER in draft.answers or not table.seat.is_gm:
        return draft
    fields, free = table.connection.dialog(draft, {}).fields, _free_heroes(table.view)
    options = (option for field in fields if field.name == WORKER for option in field.options if option.label in free)
    return replace(draft, answers={**draft.answers, WORKER: found.value}) if (found := next(options, None)) else draft


class Planner(CommandDialog):
    """The command's own fields, and one more that chooses a way. The marked row is the task that Enter starts."""

    SHOWS_LINE = False

    def __init__(self, table: TableLink, draft: Draft, then: OnReply | None = None) -> None:
        self._ways: tuple[PlanOption, ...] = ()
        self._chosen = 0
        self._no_ways = ""
        """Why there are no figures, although the task can be started."""
        super().__init__(table, _with_free_worker(table, draft), then=then)

    def _ask(self, draft: Draft, answers: Mapping[str, str]) -> DialogView:
        view = super()._ask(draft, {name: answer for name, answer in answers.items() if not name.startswith(WAY)})
        # A choice counts only for the way then entered, so it does not overrule a later ease or helper.
        asked = {name.removeprefix(WAY): answer for name, answer in answers.items() if name.startswith(WAY)}
        planned = self._table.connection.with_ways(view, asked)
        view, self._ways, self._chosen, self._no_ways = planned.view, planned.ways, planned.chosen, planned.why_none
        labels, name = [way.label for way in self._ways], WAY + planned.entered
        if not labels[1:]:
            return view
        options = tuple(Option(label, capitalised(label)) for label in labels)
        way = Field(name=name, label="Way", control="choice", options=options, value=labels[self._chosen])
        return replace(view, fields=(*view.fields, way))

    def _comparison(self, width: int) -> list[TextLine]:
        """The ways around the chosen one, and then what that costs."""
        ways, chosen, room = self._ways, self._chosen, max(1, self.app.size.height // ROWS_FOR_A_WAY)
        cells = [
            [
                [Span(f"{'▶' if index == chosen else ' '} {capitalised(way.label)}")],
                *(
                    [Span(cell)]
                    for cell in (*way.cells[1:], way.in_time_cell, "" if way.profit is None else way.money_cells[2])
                ),
            ]
            for index, way in enumerate(ways)
        ]
        headings, rows = grid(_COLUMNS, cells, width)
        rows = [styled(row, "bold" if index == chosen else "dim") for index, row in enumerate(rows)]
        first = max(0, min(chosen - room // 2, len(rows) - room))
        money = [*zip(MONEY_HEADINGS, ways[chosen].money_cells, strict=False)]
        money += [(f"{IN_TIME} for", ways[chosen].deadline)] * bool(ways[chosen].deadline)
        sums = flow(([Span(f"{heading} ", "dim"), Span(cell)] for heading, cell in money), width, "   ")
        note = f"way {chosen + 1} of {len(ways)}, chosen in the field Way" if ways[1:] else ""
        return [rule("", width, note), headings, *rows[first : first + room], *sums]

    def _foot(self, width: int) -> list[TextLine]:
        wrong = self._trouble_rows(width)
        if self._ways:
            return [*wrong, *self._comparison(width)]
        return wrong or paragraph(self._no_ways, width, "dim")[:MAX_FOOT_ROWS]
