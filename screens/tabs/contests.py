"""Pending contests with each side's chance, stored totals, and recent results."""

from collections.abc import Sequence

from textual.app import ComposeResult

from session_tui.game.calendar import when
from session_tui.game.sheets.skills import rollables
from session_tui.quoting import Syntax, Value, command, field
from session_tui.rules.spans import long_span
from session_tui.text import percent
from session_tui.views.model import AttemptView, ContestView, SideView, TableView, TotalView

from ..drawing.columns import GridColumn, TextGrid, bar, grid
from ..drawing.lines import Span, TextLine, fit, flow, paragraph
from ..drawing.people import hidden_mark
from ..keyboard.keys import BoundKey, bindings
from .detailed import DetailedTab

_COLUMNS = (GridColumn("Contest", least=14), GridColumn("Score", least=22), GridColumn("Standing", least=12))
MAX_PIPS = 7
PAIR_WIDTH = 44


def _exchange_cell(attempt: AttemptView) -> TextLine:
    mark = Span("✓ ", "good bold") if attempt.success else Span("· ", "dim")
    return [mark, Span(attempt.text or ("won" if attempt.success else "lost"))]


def _score_cell(side: SideView, wins: int) -> TextLine:
    pips = "●" * side.score + "○" * (wins - side.score) + " " if wins <= MAX_PIPS else ""
    return [Span(pips, "accent"), Span(f"{side.score} of {wins}")]


class ContestsTab(DetailedTab[ContestView | TotalView]):
    TITLE = "Contests"
    PLACES = ("contests",)
    BINDINGS = bindings(*PLACES)
    REFERENCE_TITLE = "What opposes what"

    def compose(self) -> ComposeResult:
        yield from (self.rows, self.details)

    def all_rows(self) -> list[ContestView | TotalView]:
        contests, totals = self.view.contests, self.view.backstage.totals if self.view.backstage else ()
        return [*(c for c in contests if not c.winner), *totals, *(c for c in contests[::-1] if c.winner)]

    @property
    def pending(self) -> ContestView | None:
        row = self.rows.current
        return row if isinstance(row, ContestView) and not row.winner else None

    def subjects(self) -> dict[str, Value]:
        return {"IT": self.pending.title} if self.pending else {}

    def label(self, key: BoundKey) -> str:
        if isinstance(self.rows.current, TotalView) and key.name in ("again", "drop"):
            return "roll against" if key.name == "again" else key.label
        return "" if key.place == "contests" and key.name != "new" and not self.pending else super().label(key)

    def follow(self, before: TableView) -> None:
        self.select_new(before.contests, self.view.contests)

    def _cells(self, row: ContestView | TotalView) -> list[TextLine]:
        if isinstance(row, TotalView):
            return [
                [Span(row.title)],
                [Span(f"{row.total} ", "bold"), Span(row.source, "dim")],
                [Span("stored", "dim")],
            ]
        one, other = row.sides
        odds = "" if one.chance is None or other.chance is None else f"{percent(one.chance)} : {percent(other.chance)}"
        standing = [Span(f"first to {row.wins}  "), Span(odds, "accent")]
        return [
            [hidden_mark(self.view, row.id), Span(row.title, "dim" if row.winner else "bold")],
            [Span(f"{one.name} "), Span(f"{one.score}–{other.score}", "bold"), Span(f" {other.name}")],
            [Span(f"{row.winner} won", "good")] if row.winner else standing,
        ]

    def lay_out(self, shown: Sequence[ContestView | TotalView], width: int) -> TextGrid:
        return grid(_COLUMNS, [self._cells(row) for row in shown], width)

    def describe(self, row: ContestView | TotalView, width: int) -> tuple[str, str, list[TextLine]]:
        """The newest exchange comes first."""
        if isinstance(row, TotalView):
            text = f"A total of {row.total}, from {row.source}, waits for a check to be rolled against it."
            return row.title, "", paragraph(text, width)
        cells: list[list[TextLine]] = [
            [[], *([Span(side.name, "bold"), Span(f" {side.check}", "dim")] for side in row.sides)],
            [[Span("Wins", "dim")], *(_score_cell(side, row.wins) for side in row.sides)],
        ]
        if chances := [side.chance for side in row.sides if side.chance is not None]:
            cells.append([[Span("To win", "dim")], *([*bar(c, 14), Span(f" {percent(c)}", "accent")] for c in chances)])
        pairs = list(enumerate(zip(row.sides[0].history, row.sides[1].history, strict=False), 1))
        cells += [[[Span(f"Roll {n}", "dim")], *map(_exchange_cell, pair)] for n, pair in reversed(pairs)]
        due = ""
        if row.every and row.due is not None and not row.winner:
            due = f"every {long_span(row.every)}, next {when(self.view.calendar, self.view.clock, row.due)}"
        return row.title, due, grid((GridColumn(), GridColumn(least=12), GridColumn(least=12)), cells, width)[1]

    def reference(self, width: int) -> list[TextLine]:
        """In the words of the contest command. A use is left out where it only follows its skill."""
        size, pairs = width // max(1, width // PAIR_WIDTH), []
        for skill in rollables(self.table.connection.rules).values():
            opposed = {skill.key: skill.opposed_by} | {
                f"{skill.key} {key}": use.opposed_by
                for key, use in skill.uses.items()
                if use.opposed_by != skill.opposed_by
            }
            pairs += [[Span(one), Span(" vs ", "dim"), Span(other)] for one, other in opposed.items() if other]
        return flow((fit(pair, size) for pair in pairs), width, "")

    def advice(self) -> list[str]:
        if not self.table.seat.is_gm:
            return ["There is no contest yet."]
        return [
            f"There is no contest yet. Press {self.stroke('contests.new')} to start one, such as:",
            "  contest Mira str vs Guard wins=3",
            "A check with keep=TITLE stores its total here.",
        ]

    def action_again(self) -> None:
        row = self.rows.current
        if self.pending:
            self.table.send(command("again", self.pending.title))
        elif isinstance(row, TotalView):
            self.table.draft("check", " " + command("", Syntax(row.opposed_by), field("against", row.title)))

    def action_concede(self) -> None:
        if contest := self.pending:
            lines = ((side.name, command("concede", contest.title, side.name)) for side in contest.sides)
            self.choose_by_letter("Who gives in?", lines)
