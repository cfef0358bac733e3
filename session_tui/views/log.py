"""The log as one seat reads it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice

from session_tui.game.journal import Entry, Line, with_withdrawn
from session_tui.game.seat import Seat
from session_tui.game.time.calendar import moment
from session_tui.rules.model import Calendar
from session_tui.structs import replace
from session_tui.text import plain_signs
from session_tui.views.model import LogLine

UNDONE = " (undone)"
MAX_MENTIONS = 5
MAX_LOOKED_BACK = 1500
_ACCENTS = re.compile("[\u0300-\u036f]")


def read_lines(lines: Iterable[Line], seat: Seat, when: str = "", seq: int = 0) -> list[LogLine]:
    # Players get a round's heading too, in a line of their own when its first visible turn begins.
    return [
        LogLine(
            text=text,
            tone=line.tone,
            when=when,
            gm_only=line.shared is None and line.tone != "heading",
            seq=seq,
            whisper=line.tone == "chat" and (bool(line.to) or line.shared is None),
        )
        for line in lines
        if (text := line.read_by(seat))
    ]


def read_entry(entry: Entry, seat: Seat, calendar: Calendar, undone: bool = False) -> list[LogLine]:
    lines = read_lines(
        entry.lines, seat, moment(calendar, entry.clock), entry.seq if seat.is_gm and entry.command else 0
    )
    if not undone:
        return lines
    # A detail goes with the line above it, which has the word.
    return [
        replace(line, undone=True, text=line.text if index and line.tone == "detail" else line.text + UNDONE)
        for index, line in enumerate(lines)
    ]


def searchable(text: str) -> str:
    """Without case or accents. Not `fold`, whose cache a long log would flush."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", plain_signs(text).casefold()))


def search(newest_first: Iterable[Entry], seat: Seat, calendar: Calendar, text: str) -> Iterator[list[LogLine]]:
    """For each entry, the lines that have every word, each with its details. The list is empty if there are none.

    A gap in the log is always found, since what is looked for may have been in it.
    """
    words = searchable(text).split()
    for entry, undone in with_withdrawn(newest_first):
        if entry.is_gap:
            yield read_entry(entry, seat, calendar)
            continue
        whole = searchable(" ".join([line.read_by(seat) or "" for line in entry.lines])) if words else ""
        whole += UNDONE if undone else ""
        if not all(word in whole for word in words):
            yield []
            continue
        groups: list[list[LogLine]] = []
        for line in read_entry(entry, seat, calendar, undone):
            if line.tone != "detail" or not groups:
                groups.append([])
            groups[-1].append(line)
        texts = (searchable(" ".join(line.text for line in group)) for group in groups)
        yield [line for group, has in zip(groups, texts, strict=True) if all(w in has for w in words) for line in group]


def whole_words(text: str) -> re.Pattern[str]:
    """Finds the text in searchable text, but not as part of a longer word or number."""
    return re.compile(rf"(?<!\w)(?<![0-9],){re.escape(' '.join(searchable(text).split()))}(?!\w|,[0-9])")


def mentions(newest_first: Iterable[Entry], seat: Seat, calendar: Calendar, name: str) -> list[LogLine]:
    """The latest lines that name someone, oldest first."""
    pattern = whole_words(name)
    found = (
        line
        for lines in search(islice(newest_first, MAX_LOOKED_BACK), seat, calendar, name)
        for line in reversed(lines)
        if line.tone != "detail" and not line.undone and pattern.search(searchable(line.text))
    )
    return list(islice(found, MAX_MENTIONS))[::-1]
