"""The days ahead, with a row for each character."""

from collections.abc import Callable, Sequence

from session_tui.game.calendar import short_date, time_of_day
from session_tui.game.model.ids import CharacterId
from session_tui.rules.spans import DAY, HOUR, WEEK
from session_tui.text import width as text_width
from session_tui.views.model import CharacterView, ReminderView, TableView, TaskView

from .lines import Span, TextLine, clip, fit, joined, width_of

LEGEND = "━ work  ┄ queued  ═ proposed  ░ idle  ◆ roll  + heals  ⚑ reminder"
MAX_NAME = 12
MAX_LEAP = 4
"""Work that lasts this many times as long as all before it runs off the edge, unless it is selected."""
_STEPS = (HOUR, 2 * HOUR, 6 * HOUR, 12 * HOUR, *(days * DAY for days in (1, 2, 5, 7, 14, 30, 90, 180, 365)))

Track = list[tuple[str, str]]


def _tasks_of(view: TableView, who: CharacterView) -> list[TaskView]:
    """Proposed ones too."""
    timed = (task for task in (*view.tasks, *view.proposed) if task.ends is not None)
    return [task for task in timed if who.id in (task.who, *task.partners, *task.helpers)]


def queue_of(view: TableView, who: CharacterId) -> list[TaskView]:
    """The work that keeps someone's hands full, in order."""
    tasks = _tasks_of(view, view.characters[who]) if who in view.characters else []
    return sorted((task for task in tasks if not (task.in_fight or task.alongside)), key=lambda task: task.starts or 0)


def _free_from(view: TableView, who: CharacterView) -> int:
    return max(view.clock, who.away_until, *(task.ends or 0 for task in queue_of(view, who.id)))


def _party(view: TableView) -> list[CharacterView]:
    return [who for who in view.characters.values() if not (who.npc or who.benched)]


def planned(view: TableView, selected: str) -> int:
    """The seconds from now that the party's plans cover."""
    tasks = [task for who in _party(view) for task in _tasks_of(view, who)]
    span = max([0, *(who.granted_until - view.clock for who in _party(view))])
    for left, key in sorted(((task.ends or 0) - view.clock, task.id) for task in tasks):
        if not span or key == selected or left <= MAX_LEAP * max(span, WEEK):
            span = max(span, left)
    return span


def idle_days(view: TableView, span: int) -> dict[str, int]:
    """By id, for those of the party who have any within the span."""
    days = {who.id: (view.clock + span - _free_from(view, who)) // DAY for who in _party(view)}
    return {who: count for who, count in days.items() if count > 0}


def _span(view: TableView, selected: str) -> int:
    """Wounds, reminders and NPCs' work stretch it only a little."""
    dues: dict[str, int] = {task.id: task.ends or 0 for task in view.tasks}
    dues |= {each.id: each.due for each in (view.backstage.reminders if view.backstage else ())}
    heals = [wound.heals or 0 for who in view.characters.values() for wound in who.wounds]
    span = max(planned(view, selected), dues.get(selected, 0) - view.clock)
    near = [left for due in (*dues.values(), *heals) if 0 < (left := due - view.clock) <= max(span * 3 // 2, 2 * WEEK)]
    return max(6 * HOUR, max([span, *near]) * 21 // 20 or WEEK)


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


def _person(
    view: TableView, who: CharacterView, place: Callable[[int], int], width: int, selected: str, idle_until: int
) -> Track:
    """`place` gives `width` for whatever is beyond the edge."""
    row: Track = [("·" if x % 2 == 0 else " ", "frame") for x in range(width + 1)]
    for at in range(place(_free_from(view, who)), place(idle_until)):
        row[at] = ("░", "frame")
    tasks = _tasks_of(view, who)
    marks = [place(task.rolls_at or 0) for task in tasks] + [place(wound.heals or 0) for wound in who.wounds]
    # The longest first, since wages that fill idle days run under the work that they give way to.
    for task in sorted(tasks, key=lambda each: (each.starts or 0) - (each.ends or 0)):
        start, end = place(task.starts or 0), place(task.ends or 0)
        style = "accent" if task.id == selected else "primary" if task.status == "working" else "dim"
        sign = "━" if task.status == "working" else "┄"
        if task in view.proposed:
            sign, style = "═", "accent" if task.id == selected else "warn"
        for at in range(start, end + 1):
            _mark(row, at, sign, style)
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
    _mark(row, width, "›" if any(place(task.ends or 0) == width for task in tasks) else " ", "primary")
    return row


def _aside(view: TableView, who: CharacterView, idle: int, edge: int) -> TextLine:
    """Idle days, and the first wound to heal beyond the edge."""
    heals = min((wound.heals for wound in who.wounds if wound.heals and wound.heals >= edge), default=0)
    far = f"+ in {-((view.clock - heals) // DAY)}d" if heals else ""
    return joined([[Span(f"{idle}d idle" if idle else "", "warn")], [Span(far, "good")]], " ")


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
    people, span, plans = people_on(view), _span(view, selected), planned(view, selected)
    idle, edge = idle_days(view, plans), view.clock + span
    reminders = [each for each in (view.backstage.reminders if view.backstage else ()) if each.due < edge]
    room = max(1, height - 1 - bool(reminders))
    if len(people) > room:
        worker = next((task.who for task in (*view.tasks, *view.proposed) if task.id == selected), "")
        people = sorted(people, key=lambda who: (who.id != worker, not _tasks_of(view, who)))[:room]
    asides = {who.id: _aside(view, who, idle.get(who.id, 0), edge) for who in people}
    margin = min(MAX_NAME, max([3, *(text_width(who.name) for who in people)]))
    size = max(1, width - margin - 2 - max(map(width_of, asides.values()), default=0))

    def place(clock: int) -> int:
        return max(0, min(size, (clock - view.clock) * size // span))

    rows: list[tuple[str, Track, TextLine]] = [("", _axis(view, span, place, size), [])]
    for who in people:
        idle_until = view.clock + plans if who.id in idle else 0
        rows.append((who.name, _person(view, who, place, size, selected, idle_until), asides[who.id]))
    if reminders:
        rows.append(("", _flags(reminders, place, size), []))
    return [
        [*fit([Span(name)], margin), Span(" "), *(Span(*cell) for cell in row), *aside] for name, row, aside in rows
    ]
