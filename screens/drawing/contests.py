"""How a contest and a stored total look in a row, and a contest on its card."""

from session_tui.game.calendar import when
from session_tui.game.model.contests import UNROLLED
from session_tui.rules.spans import long_span
from session_tui.text import counted, listed, percent, signed
from session_tui.text import width as text_width
from session_tui.views.model import AttemptView, ContestView, SideView, TableView, TotalView

from .columns import GridColumn, bar, grid
from .lines import Span, TextLine, fit, joined, paragraph
from .tasks import name_cell, title_cell

COLUMNS = (GridColumn("  Contest", least=16), GridColumn("Standing", least=20), GridColumn("Ends", least=12))
_SIDES = (
    GridColumn("  Side", least=8),
    GridColumn("Rolls", least=8, optional=True),
    GridColumn("", right=True),
    GridColumn("Wins"),
    GridColumn("Chance", right=True),
)
_STAKES = GridColumn("If first", least=8)
MAX_STEP = 5
MAX_NAME = 14
ROLL_WIDTH = 6


def contest_cells(view: TableView, contest: ContestView) -> list[TextLine]:
    style = "dim" if contest.winner else ""
    leading = sorted(contest.sides, key=lambda side: -side.score)
    standing = ([Span(side.name, style if side.npc else "friend"), Span(f" {side.score}", style)] for side in leading)
    ends = f"{contest.winner} won" if contest.winner else f"first to {contest.wins}"
    if awaited := [side.name for side in contest.sides if side.is_awaited]:
        ends, style_of_end = f"waits for {listed(awaited, most=2)}", "waiting"
    else:
        style_of_end = style
    title = [Span("  "), *title_cell(view, contest.id, contest.title, style)]
    return [title, joined(standing, ", "), [Span(ends, style_of_end)]]


def total_cells(total: TotalView) -> list[TextLine]:
    return [[Span(f"  {total.title}")], [Span(f"{total.total}, from {total.source}")], [Span("when checked")]]


def pace(view: TableView, contest: ContestView) -> str:
    """When it is rolled, if the clock does that, or else how."""
    if contest.winner or not contest.every or contest.due is None:
        return "highest roll gains a step" if contest.sides[2:] and not contest.winner else ""
    return f"every {long_span(contest.every)}, next {when(view.calendar, view.clock, contest.due)}"


def _track(score: int, wins: int, room: int) -> TextLine:
    """A stop for each win that is needed, or a bar where they would not fit."""
    if not (step := min(MAX_STEP, (room - 1) // wins)):
        return [*bar(score / wins, max(4, room - 6)), Span(f" {score}/{wins}")]
    return [Span("├" + "●".rjust(step, "━") * score), Span("○".rjust(step, "─") * (wins - score), "dim")]


def _side_cells(side: SideView, wins: int, room: int) -> list[TextLine]:
    return [
        name_cell(side.name, side.npc),
        [Span(side.check)],
        [Span("" if side.modifier is None else signed(side.modifier))],
        _track(side.score, wins, room),
        [Span("gave in" if side.gave_in else "" if side.chance is None else percent(side.chance))],
        [Span(side.stake)],
    ]


def _roll(attempt: AttemptView) -> Span:
    """The winner's is in brackets. A total that this seat may not see is a question mark."""
    total = "–" if attempt.outcome == UNROLLED else "?" if attempt.total is None else attempt.total
    text = f"[{total}]" if attempt.success else f"{total} "
    return Span(text.rjust(ROLL_WIDTH), "" if attempt.success else "dim")


def _roll_at_hand(side: SideView) -> Span:
    """In an exchange that waits."""
    text = "…" if side.is_awaited else "" if side.rolled is None else side.rolled
    return Span(f"{text} ".rjust(ROLL_WIDTH), "waiting" if side.is_awaited else "")


def _rolls(contest: ContestView, width: int) -> list[TextLine]:
    """As many of the latest as fit."""
    margin = 2 + min(MAX_NAME, max(4, *(text_width(side.name) for side in contest.sides)))
    waits = any(side.is_awaited for side in contest.sides)
    rolls = [[*map(_roll, side.history), *[_roll_at_hand(side)] * waits] for side in contest.sides]
    count = min(map(len, rolls))
    shown = range(count)[-max(1, (width - margin) // ROLL_WIDTH) :]
    numbers = [*fit([Span("  Roll", "dim")], margin), *(Span(f"{n + 1} ".rjust(ROLL_WIDTH), "dim") for n in shown)]
    rows = (
        [*fit(name_cell(s.name, s.npc), margin), *(own[n] for n in shown)]
        for s, own in zip(contest.sides, rolls, strict=True)
    )
    return [[], numbers, *rows] if count else []


def contest_card(contest: ContestView, width: int) -> list[TextLine]:
    """A row for each side, and the table of rolls."""
    columns = (*_SIDES, _STAKES) if any(side.stake for side in contest.sides) else _SIDES
    room = width * 2 // 5 if width > 60 and columns is _SIDES else width // 3 if width > 60 else width // 4
    cells = [_side_cells(side, contest.wins, room)[: len(columns)] for side in contest.sides]
    headings, sides = grid(columns, cells, width)
    setbacks = (
        f"  {side.name}: {side.setback}. The menu can end it on that." for side in contest.sides if side.setback
    )
    warnings = [line for text in setbacks for line in paragraph(text, width, "waiting")]
    unrolled = sum(side.score for side in contest.sides) - len(contest.sides[0].history)
    note = f"  {counted(unrolled, 'exchange')} went unrolled, since a side could not begin." if unrolled > 0 else ""
    return [headings, *sides, *warnings, *_rolls(contest, width), *paragraph(note, width, "dim")]
