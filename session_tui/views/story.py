"""An evening as a story: its scenes, people, fights, loot, work and notes, without the dice."""

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from session_tui.game.calendar import moment, short_date
from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed
from session_tui.game.earshot import is_among
from session_tui.game.journal import JournalEntry, with_withdrawn
from session_tui.game.seat import GM, Seat
from session_tui.rules.model import Calendar
from session_tui.structs import replace
from session_tui.text import counted_copies, listed
from session_tui.views.model import LogLine, TableView
from session_tui.views.narrator.secrecy import known_to
from session_tui.views.narrator.telling import PHRASINGS, Sentence, in_full, texts

MAX_DEADLINES = 8
MAX_CATCHING_UP = 60
"""In lines."""
_PLAY: set[Act] = {"checked", "summed", "rolled", "rolled-unseen", "attacked", "used-power", "harmed", "fight-began"}
_PLAY |= {"advanced", "set-out", "rested", "said"}
_CHANGES_OF_SCENE = ("scene", "scene-over")
_LEAVINGS = ("went", "removed", "hidden")


def _stands(entry: JournalEntry, withdrawn: bool) -> bool:
    return not withdrawn and entry.reverses is None and entry.restores is None and entry.retracts is None


def evening(newest_first: Iterable[JournalEntry], session: int) -> list[JournalEntry]:
    """Its entries in order, with any gap that may hold some. Whatever took back or was taken back is left out."""
    entries: list[JournalEntry] = []
    gap: list[JournalEntry] = []
    for entry, withdrawn in with_withdrawn(newest_first):
        if entry.is_gap:
            gap = [entry]
            continue
        if entry.session <= session:
            entries += gap
        gap = []
        if entry.session < session:
            break
        if entry.session == session and _stands(entry, withdrawn):
            entries.append(entry)
    entries += gap
    return entries[::-1]


def since(newest_first: Iterable[JournalEntry], seq: int) -> list[JournalEntry]:
    """The entries after that one which still stand, in order."""
    later = takewhile(lambda entry: entry.seq > seq, newest_first)
    return [entry for entry, withdrawn in with_withdrawn(later) if _stands(entry, withdrawn)][::-1]


def _met(names: list[str]) -> str:
    return "Met " + listed(counted_copies(names))


def _with_wages(deeds: Iterable[Deed]) -> Iterator[Deed]:
    return (replace(deed, minor=False) if deed.what == "statements" else deed for deed in deeds)


def _is_play(deed: Deed) -> bool:
    """Whether it takes more than preparing: a roll, a fight, a note, loot or time."""
    return deed.what in _PLAY or PHRASINGS[deed.what].topic_of(deed) not in ("", "scene", "people")


def _played(entries: Iterable[JournalEntry], seat: Seat) -> list[tuple[Deed, int]]:
    """The deeds with their clocks, but for the scenes and people that were left again before anything was played."""
    kept: list[tuple[Deed, int]] = []
    waiting: list[tuple[Deed, int]] = []
    for entry in entries:
        heard = [
            deed
            for deed in entry.told
            if (not deed.players_only if seat.is_gm else not deed.secret and is_among(deed.heard_by, seat.character))
        ]
        if any(deed.what in _CHANGES_OF_SCENE for deed in heard):
            waiting = [(deed, clock) for deed, clock in waiting if deed.what not in _CHANGES_OF_SCENE]
        if gone := {who.id for deed in heard if deed.what in _LEAVINGS for who in (deed.who, *deed.whom) if who.id}:
            waiting = [
                (replace(deed, whom=tuple(who for who in deed.whom if who.id not in gone)), clock)
                for deed, clock in waiting
                if deed.who.id not in gone
            ]
        waiting += [(deed, entry.clock) for deed in heard]
        if entry.is_gap or any(map(_is_play, known_to(heard, seat))):
            kept += waiting
            waiting = []
    return kept + waiting


def told(entries: Iterable[JournalEntry], seat: Seat, calendar: Calendar, wages: bool = False) -> list[LogLine]:
    """The story in these entries. Scenes are its headings, and each line has its day as `when`.

    With `wages` it has what each stretch of time earned and cost, which a recap leaves out.
    """
    read: list[tuple[Sentence, str]] = []
    heading = ""
    for deed, clock in _played(entries, seat):
        for line in in_full(_with_wages([deed]) if wages else [deed], seat):
            is_scene = deed.what in _CHANGES_OF_SCENE
            if (line.topic or deed.what == "gap") and not (is_scene and line.text == heading):
                heading = line.text if is_scene else heading
                read.append((line, short_date(calendar, clock)))
    lines: list[LogLine] = []
    known: set[str] = set()
    for is_meeting, run in groupby(read, key=lambda each: bool(each[0].met)):
        group = list(run)
        if not is_meeting:
            lines += (_story_line(line, day) for line, day in group)
        elif names := list(dict.fromkeys(name for line, _ in group for name in line.met if name not in known)):
            known.update(names)
            lines.append(LogLine(text=_met(names), when=group[0][1]))
    return lines


def _story_line(line: Sentence, day: str) -> LogLine:
    tone = "plain" if line.tone == "detail" else line.tone
    return LogLine(text=line.text, tone=tone, when=day, gm_only=line.gm_only)


def ahead(view: TableView) -> Iterator[LogLine]:
    """The nearest deadlines that this seat knows of, under a heading."""
    due = [(task.ends, f"{task.title} ({task.name}) could be done") for task in view.tasks if task.ends is not None]
    due += [(each.due, each.text) for each in view.backstage.reminders] if view.backstage else []
    yield from [LogLine(text="Ahead", tone="heading")] if due else []
    for clock, text in sorted(due)[:MAX_DEADLINES]:
        yield LogLine(text=f"{moment(view.calendar, clock)}: {text}")
    if due[MAX_DEADLINES:]:
        yield LogLine(text=f"and {len(due) - MAX_DEADLINES:,} more", tone="note")


def title_of(session: int, entries: list[JournalEntry]) -> str:
    """An evening's title, as the entry that began it has it."""
    return texts(entries[0].told, GM)[0] if entries and entries[0].begins_evening else f"Session {session}"


def in_order(entries: list[JournalEntry], seat: Seat) -> list[tuple[int, list[Sentence]]]:
    """An evening's whole log below its title: each entry's clock, and its lines."""
    below = entries[1:] if entries and entries[0].begins_evening else entries
    return [(entry.clock, in_full(entry.told, seat)) for entry in below]


def dated(lines: Iterable[LogLine]) -> Iterator[LogLine]:
    """With the day said wherever it changes."""
    day = ""
    for line in lines:
        if line.when and line.when != day:
            day = line.when
            yield LogLine(text=day, tone="note")
        yield line


def latest_told(
    newest_first: Iterable[JournalEntry], session: int, seat: Seat, calendar: Calendar
) -> tuple[str, list[LogLine]]:
    """The title and story of that evening, or of the one before if it has none yet."""
    entries = list(takewhile(lambda entry: entry.is_gap or entry.session >= session - 1, newest_first))
    for number in (session, session - 1):
        night = evening(entries, number) if number else []
        if lines := told(night, seat, calendar):
            return title_of(number, night), lines
    return f"Session {session}", []


def catching_up(
    newest_first: Iterable[JournalEntry], last_read: int, seat: Seat, view: TableView
) -> tuple[str, list[LogLine]]:
    """A title, and for the GM the latest evening or for a player what followed the entry that they last read."""
    if seat.is_gm:
        title, lines = latest_told(newest_first, view.around.session, seat, view.calendar)
        title = f"Previously on {view.around.campaign} · {title}"
    else:
        title, lines = "While you were away", told(since(newest_first, last_read), seat, view.calendar, wages=True)
    return title, [*dated(lines[-MAX_CATCHING_UP:]), *ahead(view)] if lines else []
