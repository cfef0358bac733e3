"""Pending contests with each side's chance, stored totals, and recent results."""

from functools import partial
from typing import TYPE_CHECKING

from session_tui.game.calendar import when
from session_tui.rules.spans import long_span
from session_tui.text import percent
from session_tui.views.model import AttemptView, ContestView, SideView, TableView, TotalView, ref

from ..dialogs.menu import Menu, lettered
from ..keys import Key
from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, advice, bar, box, grid
from ..widgets.lines import Line, Span, paragraph
from ..widgets.listing import MARGIN, Listing, Scroll
from ..widgets.people import is_hidden
from .pane import Pane

if TYPE_CHECKING:
    from ..table_scene import TableScene

_COLUMNS = (Column("Contest", least=14), Column("Score", least=22), Column("Standing", least=12))
EMPTY_HEIGHT = 8
MOST_PIPS = 7


def _exchange_cell(attempt: AttemptView) -> Line:
    mark = Span("✓ ", "good bold") if attempt.success else Span("· ", "dim")
    return [mark, Span(attempt.text.partition(" vs ")[0] or ("won" if attempt.success else "lost"))]


def _score_cell(side: SideView, wins: int) -> Line:
    pips = "●" * side.score + "○" * (wins - side.score) + " " if wins <= MOST_PIPS else ""
    return [Span(pips, "accent"), Span(f"{side.score} of {wins}")]


class ContestsPane(Pane):
    places = ("contests",)

    def __init__(self, table: "TableScene") -> None:
        super().__init__(table)
        self.rows: Listing[ContestView | TotalView] = Listing(self._rows, lambda row: row.id)
        self._exchanges, self._is_reading = Scroll(), False

    def _rows(self) -> list[ContestView | TotalView]:
        contests, totals = self.view.contests, self.view.backstage.totals if self.view.backstage else ()
        return [*(c for c in contests if not c.winner), *totals, *(c for c in contests[::-1] if c.winner)]

    @property
    def pending(self) -> ContestView | None:
        row = self.rows.current
        return row if isinstance(row, ContestView) and not row.winner else None

    def subjects(self) -> dict[str, str]:
        return {"it": self.pending.ref} if self.pending else {}

    def label(self, key: Key) -> str:
        if isinstance(self.rows.current, TotalView) and key.name in ("again", "drop"):
            return "roll against" if key.name == "again" else key.label
        return "" if key.place == "contests" and key.name != "new" and not self.pending else super().label(key)

    def move(self, key: str) -> bool:
        if key == "right" or (key in ("left", "escape") and self._is_reading):
            self._is_reading, self._exchanges.top = key == "right", 0
            return True
        return (self._exchanges if self._is_reading else self.rows).press(key)

    def follow(self, before: TableView) -> None:
        if new := {each.id for each in self.view.contests} - {each.id for each in before.contests}:
            self.rows.select(min(new))

    def _cells(self, row: ContestView | TotalView) -> list[Line]:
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
            [Span("◌ " * is_hidden(self.view, row.id), "warn"), Span(row.title, "dim" if row.winner else "bold")],
            [Span(f"{one.name} "), Span(f"{one.score}–{other.score}", "bold"), Span(f" {other.name}")],
            [Span(f"{row.winner} won", "good")] if row.winner else standing,
        ]

    def _detail_lines(self, width: int) -> list[Line]:
        """The newest exchange comes first."""
        row = self.rows.current
        if not isinstance(row, ContestView):
            text = (
                f"A total of {row.total}, from {row.source}, waits for a check to be rolled against it." if row else ""
            )
            return paragraph(text, width)
        cells: list[list[Line]] = [
            [[], *([Span(side.name, "bold"), Span(f" {side.check}", "dim")] for side in row.sides)],
            [[Span("Wins", "dim")], *(_score_cell(side, row.wins) for side in row.sides)],
        ]
        if chances := [side.chance for side in row.sides if side.chance is not None]:
            cells.append([[Span("To win", "dim")], *([*bar(c, 14), Span(f" {percent(c)}", "accent")] for c in chances)])
        pairs = list(enumerate(zip(row.sides[0].history, row.sides[1].history, strict=False), 1))
        cells += [[[Span(f"Roll {n}", "dim")], *map(_exchange_cell, pair)] for n, pair in reversed(pairs)]
        return grid((Column(), Column(least=12), Column(least=12)), cells, width)[1]

    def height_wanted(self, width: int, height: int) -> int:
        details = max(6, len(self._detail_lines(width - FRAME_WIDTH)))
        return min(height, len(self._rows()) + 1 + details + 2 * FRAME_HEIGHT) if self._rows() else EMPTY_HEIGHT

    def draw(self, width: int, height: int) -> list[Line]:
        row, inner = self.rows.current, width - FRAME_WIDTH
        if row is None:
            texts = ["There is no contest yet."]
            if self.table.seat.is_gm:
                texts[0] += f" Press {self.stroke('contests.new')} to start one, such as:"
                texts += ["  contest Mira str vs Guard wins=3", "A check with keep=TITLE stores its total here."]
            return advice("Contests", texts, width, height)
        details = self._detail_lines(inner)
        top = min(len(self._rows()) + FRAME_HEIGHT + 1, max(4, height // 2, height - 10))
        shown = self.rows.window(top - FRAME_HEIGHT - 1)
        headings, texts_ = grid(_COLUMNS, [self._cells(each) for each in shown], inner - MARGIN)
        rows = self.rows.rows(shown, texts_, inner, not self._is_reading, lambda: self.move("left"))
        lines = [[Span(" " * MARGIN), *headings], *rows]
        due = ""
        if isinstance(row, ContestView) and row.every and row.due is not None and not row.winner:
            due = f"every {long_span(row.every)}, next {when(self.view.calendar, self.view.clock, row.due)}"
        seen = self._exchanges.window(details, height - top - FRAME_HEIGHT)
        more = self._exchanges.more + "  → scroll" * bool(self._exchanges.more and not self._is_reading)
        return [
            *box("Contests", lines, width, top, more=self.rows.scroll.more, active=not self._is_reading),
            *box(row.title, seen, width, height - top, corner=[Span(due, "dim")], more=more, active=self._is_reading),
        ][:height]

    def do_again(self) -> None:
        row = self.rows.current
        if self.pending:
            self.table.send(f"again {self.pending.ref}")
        elif isinstance(row, TotalView):
            rest = f" {row.opposed_by} against={row.ref}".replace("  ", " ")
            self.table.prompt.enter(f"check {rest}", stays=False)
            self.table.prompt.editor.at -= len(rest)

    def do_concede(self) -> None:
        if contest := self.pending:
            lines = {side.name: f"concede {contest.ref} {ref(side.name)}" for side in contest.sides}
            sides = lettered((name, partial(self.table.send, line)) for name, line in lines.items())
            self.table.open(Menu("Who gives in?", sides))

    def do_drop(self) -> None:
        if row := self.rows.current:
            self.table.send(f"drop @{row.id}")
