"""Pending contests with each side's chance, stored totals, and recent results."""

from functools import partial

from session_tui.game.checks.skills import rollables
from session_tui.game.downtime.calendar import when
from session_tui.quoting import quoted
from session_tui.rules.spans import long_span
from session_tui.text import percent
from session_tui.views.model import AttemptView, ContestView, SideView, TableView, TotalView

from ..dialogs.menu import Menu, lettered
from ..keys import Key
from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, advice, bar, box, grid
from ..widgets.lines import Line, Span, fit, flow, paragraph
from ..widgets.listing import MARGIN
from ..widgets.people import hidden_mark
from .detailed import DetailedPane

_COLUMNS = (Column("Contest", least=14), Column("Score", least=22), Column("Standing", least=12))
EMPTY_HEIGHT = 8
MOST_PIPS = 7
PAIR_WIDTH = 44


def _exchange_cell(attempt: AttemptView) -> Line:
    mark = Span("✓ ", "good bold") if attempt.success else Span("· ", "dim")
    return [mark, Span(attempt.text or ("won" if attempt.success else "lost"))]


def _score_cell(side: SideView, wins: int) -> Line:
    pips = "●" * side.score + "○" * (wins - side.score) + " " if wins <= MOST_PIPS else ""
    return [Span(pips, "accent"), Span(f"{side.score} of {wins}")]


class ContestsPane(DetailedPane[ContestView | TotalView]):
    places = ("contests",)

    def all_rows(self) -> list[ContestView | TotalView]:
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

    def follow(self, before: TableView) -> None:
        self.select_new(before.contests, self.view.contests)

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
            [hidden_mark(self.view, row.id), Span(row.title, "dim" if row.winner else "bold")],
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
        return min(height, len(self.all_rows()) + 1 + details + 2 * FRAME_HEIGHT) if self.all_rows() else EMPTY_HEIGHT

    def reference(self, width: int) -> list[Line]:
        """In the words of the contest command. A use is left out where it only follows its skill."""
        inner, pairs = width - FRAME_WIDTH, []
        size = inner // max(1, inner // PAIR_WIDTH)
        for skill in rollables(self.table.connection.rules).values():
            opposed = {skill.key: skill.opposed_by} | {
                f"{skill.key} {key}": use.opposed_by
                for key, use in skill.uses.items()
                if use.opposed_by != skill.opposed_by
            }
            pairs += [[Span(one), Span(" vs ", "dim"), Span(other)] for one, other in opposed.items() if other]
        lines = flow((fit(pair, size) for pair in pairs), inner, "")
        return box("What opposes what", lines, width, len(lines) + FRAME_HEIGHT) if lines else []

    def _advice(self) -> list[str]:
        if not self.table.seat.is_gm:
            return ["There is no contest yet."]
        return [
            f"There is no contest yet. Press {self.stroke('contests.new')} to start one, such as:",
            "  contest Mira str vs Guard wins=3",
            "A check with keep=TITLE stores its total here.",
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        row, inner = self.rows.current, width - FRAME_WIDTH
        if row is None:
            return advice("Contests", self._advice(), width, height)
        top = min(len(self.all_rows()) + FRAME_HEIGHT + 1, max(4, height // 2, height - 10))
        top = self.list_height(top, height)
        shown = self.rows.window(top - FRAME_HEIGHT - 1)
        headings, texts = grid(_COLUMNS, [self._cells(each) for each in shown], inner - MARGIN)
        lines = self.list_lines(shown, headings, texts, inner)
        due = ""
        if isinstance(row, ContestView) and row.every and row.due is not None and not row.winner:
            due = f"every {long_span(row.every)}, next {when(self.view.calendar, self.view.clock, row.due)}"
        return [
            *box("Contests", lines, width, top, more=self.rows.scroll.more, active=not self.is_reading),
            *self.details_box(row.title, self._detail_lines(inner), due, width, height - top),
        ]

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
            lines = {side.name: f"concede {contest.ref} {quoted(side.name)}" for side in contest.sides}
            sides = lettered((name, partial(self.table.send, line)) for name, line in lines.items())
            self.table.open(Menu("Who gives in?", sides))
