"""The days ahead, with a row for each character."""

from collections.abc import Callable, Sequence

from session_tui.game.downtime.calendar import short_date, time_of_day
from session_tui.rules.spans import DAY, HOUR
from session_tui.text import width as text_width
from session_tui.views.model import CharacterView, ReminderView, TableView, TaskView

from .lines import Span, TextLine, clip, fit

LEGEND = "━ work  ┄ queued  ◆ roll  + heals  ⚑ reminder"
MAX_NAME = 12
_STEPS = (HOUR, 2 * HOUR, 6 * HOUR, 12 * HOUR, *(days * DAY for days in (1, 2, 5, 7, 14, 30, 90, 180, 365)))

Track = list[tuple[str, str]]


def _tasks_of(view: TableView, who: CharacterView) -> list[TaskView]:
    return [task for task in view.tasks if task.ends is not None and who.id in (task.who, *task.helpers)]


def people_on(view: TableView) -> list[CharacterView]:
    """The party, idle or not, and any NPC with something on the clock."""
    return [
        who
        for who in view.characters.values()
        if not (who.npc or who.benched) or _tasks_of(view, who) or any(wound.heals for wound in who.wounds)
    ]


def _write(row: Track, at: int, text: str, style: str) -> None:
    for letter in text:
        size = text_width(letter)
        if size and at + size <= len(row):
            row[at : at + size] = [(letter, style), ("", style)][:size]
        at += size


def _mark(row: Track, at: int, sign: str, style: str) -> None:
    """Both halves of a wide letter give way."""
    if not row[at][0]:
        row[at - 1] = (" ", "")
    elif at + 1 < len(row) and not row[at + 1][0]:
        row[at + 1] = (" ", "")
    row[at] = (sign, style)


def _person(view: TableView, who: CharacterView, place: Callable[[int], int], width: int, selected: str) -> Track:
    row: Track = [("·" if x % 2 == 0 else " ", "frame") for x in range(width)]
    tasks = _tasks_of(view, who)
    marks = [place(task.rolls_at or 0) for task in tasks] + [place(wound.heals or 0) for wound in who.wounds]
    for task in sorted(tasks, key=lambda each: each.starts or 0):
        start, end = place(task.starts or 0), place(task.ends or 0)
        style = "accent" if task.id == selected else "primary" if task.status == "working" else "dim"
        for at in range(start, end + 1):
            _mark(row, at, "━" if task.status == "working" else "┄", style)
        size = text_width(task.title) + 2
        free = (at for at in range(start + 1, end - size + 1) if not any(at <= mark < at + size for mark in marks))
        if (at := next(free, 0)) > 0:
            _write(row, at, f" {task.title} ", style)
        elif task.ends == max(each.ends or 0 for each in tasks) and end + text_width(task.title) + 3 <= width:
            _write(row, end + 1, f" {task.title} ", style)
    for task in tasks:
        _mark(row, place(task.rolls_at or 0), "◆", "accent bold" if task.id == selected else "bold")
    for wound in who.wounds:
        if wound.heals is not None:
            _mark(row, place(wound.heals), "+", "good bold")
    return row


def _axis(view: TableView, span: int, place: Callable[[int], int], width: int) -> Track:
    row: Track = [(" ", "")] * width
    least = text_width(short_date(view.calendar, view.clock + span)) + 3
    step = next((step for step in _STEPS if step * width >= span * least), -(-span * least // width // DAY) * DAY)
    unit = min(step, DAY)
    for clock in range(-(-view.clock // unit) * unit, view.clock + span, step):
        label = "╷" + (time_of_day(clock) if clock % DAY else short_date(view.calendar, clock))
        if place(clock) + text_width(label) <= width:
            _write(row, place(clock), label, "dim")
    return row


def _flags(reminders: Sequence[ReminderView], place: Callable[[int], int], width: int) -> Track:
    """A flag's text goes on whichever side has more room, if it does not fit after it."""
    row: Track = [(" ", "")] * width
    places, used = [place(each.due) for each in reminders], 0
    for each, at, following in zip(reminders, places, [*places[1:], width + 1], strict=True):
        before, after = at - used - 1, following - at - 3
        is_before = after < min(before, text_width(each.text))
        text = "".join(span.text for span in clip([Span(each.text)], before if is_before else after))
        _write(row, at - text_width(text) - 1 if is_before else at + 2, text, "warn")
        _mark(row, at, "⚑", "warn")
        used = at + 2 + (0 if is_before else text_width(text) + 1)
    return row


def timeline(view: TableView, width: int, height: int, selected: str) -> list[TextLine]:
    """The selected task's worker is always among the rows."""
    people, reminders = people_on(view), view.backstage.reminders if view.backstage else ()
    room = max(1, height - 1 - bool(reminders))
    if len(people) > room:
        worker = next((task.who for task in view.tasks if task.id == selected), "")
        people = sorted(people, key=lambda who: (who.id != worker, not _tasks_of(view, who)))[:room]
    dues = [task.ends or 0 for task in view.tasks] + [each.due for each in reminders]
    dues += [wound.heals or 0 for who in people for wound in who.wounds]
    span = max(6 * HOUR, (max(dues, default=0) - view.clock) * 21 // 20)
    margin = min(MAX_NAME, max([3, *(text_width(who.name) for who in people)]))
    size = width - margin - 1

    def place(clock: int) -> int:
        return max(0, min(size - 1, (clock - view.clock) * size // span))

    rows = [("", _axis(view, span, place, size))]
    rows += [(who.name, _person(view, who, place, size, selected)) for who in people]
    if reminders:
        rows.append(("", _flags(reminders, place, size)))
    return [[*fit([Span(name)], margin), Span(" "), *(Span(*cell) for cell in row)] for name, row in rows]
