"""How the fields of a command's dialog look."""

from collections.abc import Callable, Sequence
from functools import partial

from session_tui.grammar.controls import Field, Option
from session_tui.text import width as text_width

from ..drawing.lines import Callback, Span, TextLine, clickable, clip, fit, flow, joined, styled, tail, width_of
from ..drawing.notices import error_rows
from .filling import FieldRow, Filling

MAX_LABEL = 22
SHORT_NOTE = 9
"""A longer note is shown only beside the option that has the cursor."""
TEXT_BOX, NUMBER_BOX, DIE_BOX = 24, 6, 3
_SHARED_LABELS = {"switch": "", "die": "Real dice"}


def _label_of(row: FieldRow) -> str:
    return _SHARED_LABELS.get(row.sort, row.fields[0].label)


def _around(parts: Sequence[TextLine], at: int, width: int) -> TextLine:
    """The parts on one line. If they are too many, it is the page of them that has this one, and counts the rest."""
    sizes = [width_of(part) + 1 for part in parts]
    if sum(sizes) <= width + 1:
        return joined(parts, " ")
    room, start, end, used = width - len(f"‹  {len(parts)} more ›"), 0, 0, 0
    for index, size in enumerate(sizes):
        if used + size > room and index > start:
            if index > at:
                break
            start, used = index, 0
        end, used = index + 1, used + size
    rest = [Span(f"{len(parts) - end} more ›", "dim")] if end < len(parts) else []
    return joined([[Span("‹" if start else "", "dim")], clip(joined(parts[start:end], " "), room), rest], " ")


def _box(field: Field, least: int, most: int, is_here: bool, caret: int | None, typed: str = "") -> TextLine:
    """A text between brackets. A long one scrolls to keep its caret in sight."""
    value, hint = field.value, Span(field.hint, "dim italic")
    if not is_here:
        inside = [Span(value)] if value else [hint]
    elif caret is None and value:
        inside = [Span(value[: len(typed)]), Span(value[len(typed) :], "selected")]
    else:
        at = caret or 0
        inside = [Span(value[:at]), Span(value[at : at + 1] or " ", "chip"), Span(value[at + 1 :])]
        inside = [*tail(inside, max(0, text_width(value[:at]) + 3 - most)), *([] if value else [hint])]
    return [Span("[", "dim"), *fit(inside, min(most, max(least, width_of(inside)))), Span("]", "dim")]


class FieldDrawing:
    """The rows of a dialog at one width. `act` does what a click means, and redraws."""

    def __init__(self, filling: Filling, width: int, act: Callable[[Callback], None]) -> None:
        self._filling, self._act = filling, act
        self._label_width = min(MAX_LABEL, width // 3, max((text_width(_label_of(r)) for r in filling.rows), default=0))
        self._width = max(8, width - self._label_width - 4)

    def lines(self, row: FieldRow, is_here: bool) -> list[TextLine]:
        """Its label and its controls, and under them any error."""
        filling, width = self._filling, self._width
        controls = self._dice(row, is_here) if row.sort == "die" else [self._control(row, is_here)]
        for error in dict.fromkeys(each.error for each in row.fields if row.sort != "more"):
            if controls[1:] or width_of(controls[0]) + text_width(error) + 4 > width:
                controls += error_rows(error, width)[:3]
            elif error:
                controls = [joined([controls[0], *error_rows(error, width)])]
        label = [Span("› " if is_here else "  ", "bold"), Span(_label_of(row), "bold" if is_here else "")]
        margin = [*fit(label, self._label_width + 2), Span("  ")]
        lines = [[*(fit([], width_of(margin)) if n else margin), *line] for n, line in enumerate(controls)]
        return [clickable(line, partial(self._act, partial(filling.go_to, row.fields[0]))) for line in lines]

    def _dice(self, row: FieldRow, is_here: bool) -> list[TextLine]:
        def die(field: Field) -> TextLine:
            box = _box(field, DIE_BOX, TEXT_BOX, is_here and field is self._filling.field, self._filling.caret)
            return clickable([Span(f"{field.label} "), *box], partial(self._act, partial(self._filling.go_to, field)))

        return flow(map(die, row.fields), self._width, "   ")

    def _control(self, row: FieldRow, is_here: bool) -> TextLine:
        filling, width, field = self._filling, self._width, row.fields[0]
        options = filling.matches if is_here else row.options
        start: TextLine = []
        if row.sort in ("text", "number"):
            least = NUMBER_BOX if row.sort == "number" else width if field.is_long else TEXT_BOX
            start, options = (
                _box(field, least, width - 2, is_here, filling.caret, filling.typed),
                options if is_here else (),
            )
        elif is_here and filling.typed:
            start = [Span(filling.typed, "bold"), Span(" ", "chip")]
            if not options:
                return joined([start, *error_rows("Nothing here has that name.", width)])
        chosen, room = row.chosen, width - width_of(start) - bool(start)
        if not options or room < 16:
            return start or [Span("There is nothing to choose from.", "dim")]
        if row.sort == "several" and not is_here and sum(text_width(each.label) + 6 for each in options) > room:
            options = sorted(options, key=lambda each: each.value not in chosen)  # No tick is to be out of sight.
        at = next((n for n, each in enumerate(options) if each.value in chosen), None)
        cursor = None if not is_here else filling.aim if row.sort in ("several", "switch") else at
        parts = [self._option(row, each, each.value in chosen, n == cursor) for n, each in enumerate(options)]
        return joined([start, _around(parts, cursor if cursor is not None else at or 0, room)], " ")

    def _option(self, row: FieldRow, option: Option, is_chosen: bool, has_cursor: bool) -> TextLine:
        is_noted = option.note and (has_cursor or len(option.note) <= SHORT_NOTE)
        note = Span(f" {option.note}" if is_noted else "", "dim")
        if row.sort in ("several", "switch"):
            line = [Span(f"[{'✓' if is_chosen else ' '}] {option.label}", "bold" if is_chosen else ""), note, Span(" ")]
        elif row.sort == "choice" and is_chosen:
            line = [Span(f"[{option.label}", "bold"), note, Span("]", "bold")]
        else:
            line = [Span(f" {option.label}", "dim"), note, Span(" ")]
        pick = partial(self._act, partial(self._filling.pick, row, option))
        return clickable(styled(line, "selected") if has_cursor else line, pick)
