"""The log as one seat reads it."""

import unicodedata
from collections.abc import Iterable, Iterator

from session_tui.game.downtime.calendar import moment
from session_tui.game.journal import Entry, Line, with_undone
from session_tui.game.seat import Seat
from session_tui.rules.model import Calendar
from session_tui.structs import replace
from session_tui.text import plain_signs
from session_tui.views.model import LogLine

UNDONE = " (undone)"


def read_lines(lines: Iterable[Line], seat: Seat, when: str = "") -> list[LogLine]:
    # Players get a round's heading too, in a line of their own when its first visible turn begins.
    return [
        LogLine(text=text, tone=line.tone, when=when, gm_only=line.shared is None and line.tone != "heading")
        for line in lines
        if (text := line.read_by(seat))
    ]


def read_entry(entry: Entry, seat: Seat, calendar: Calendar, undone: bool = False) -> list[LogLine]:
    lines = read_lines(entry.lines, seat, moment(calendar, entry.clock))
    if not undone:
        return lines
    # A detail goes with the line above it, which has the word.
    return [
        replace(line, undone=True, text=line.text if index and line.tone == "detail" else line.text + UNDONE)
        for index, line in enumerate(lines)
    ]


def _searchable(text: str) -> str:
    """Without case or accents. Not `fold`, whose cache a long log would flush."""
    if text.isascii():
        return text.lower()
    return "".join(
        c for c in unicodedata.normalize("NFKD", plain_signs(text).casefold()) if not "\u0300" <= c <= "\u036f"
    )


def search(newest_first: Iterable[Entry], seat: Seat, calendar: Calendar, text: str) -> Iterator[list[LogLine]]:
    """For each entry, the lines that have every word, each with its details. The list is empty if there are none.

    A gap in the log is always found, since what is looked for may have been in it.
    """
    words = _searchable(text).split()
    for entry, undone in with_undone(newest_first):
        if entry.is_gap:
            yield read_entry(entry, seat, calendar)
            continue
        whole = _searchable(" ".join([line.read_by(seat) or "" for line in entry.lines])) if words else ""
        whole += UNDONE if undone else ""
        if not all(word in whole for word in words):
            yield []
            continue
        groups: list[list[LogLine]] = []
        for line in read_entry(entry, seat, calendar, undone):
            if line.tone != "detail" or not groups:
                groups.append([])
            groups[-1].append(line)
        texts = (_searchable(" ".join(line.text for line in group)) for group in groups)
        yield [line for group, has in zip(groups, texts, strict=True) if all(w in has for w in words) for line in group]
