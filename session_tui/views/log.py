"""The log as one seat reads it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, tee
from typing import NamedTuple

from session_tui.game.calendar import moment
from session_tui.game.deeds.model import Actor, Deed
from session_tui.game.journal import JournalEntry, with_withdrawn
from session_tui.game.seat import Seat
from session_tui.rules.model import Calendar
from session_tui.structs import replace
from session_tui.text import listed, plain_signs, with_count
from session_tui.views.model import LogLine, LogRow
from session_tui.views.narrator import telling
from session_tui.views.narrator.secrecy import as_known, known_to
from session_tui.views.narrator.wording import joined

UNDONE = " (undone)"
MAX_MENTIONS = 5
MAX_LOOKED_BACK = 1500
MAX_BETWEEN_EXCHANGES = 40
"""After more entries than this, a contest that goes on gets a new row, so that a screen need not read far back."""
_OF_A_CONTEST = ("beat", "to-roll", "rolled-side", "conceded", "won", "called-off")
_BEGIN_A_TURN = ("round", "turn")
_ACCENTS = re.compile("[\u0300-\u036f]")


def read_lines(deeds: Iterable[Deed], seat: Seat, when: str = "", seq: int = 0) -> list[LogLine]:
    # Players get a round's heading too, in a line of their own when its first visible turn begins.
    return [
        LogLine(
            text=line.text,
            tone=line.tone,
            when=when,
            gm_only=line.gm_only and line.tone != "heading",
            seq=seq,
            whisper=line.tone == "chat" and (line.is_addressed or line.gm_only),
        )
        for line in telling.in_full(deeds, seat)
    ]


def alerts(deeds: Iterable[Deed], seat: Seat) -> list[str]:
    """A command's alerts, as warnings for its sender. Only the GM gets them."""
    return telling.texts(deeds, seat) if seat.is_gm else []


def read_entry(entry: JournalEntry, seat: Seat, calendar: Calendar, undone: bool = False) -> list[LogLine]:
    lines = read_lines(
        entry.told, seat, moment(calendar, entry.clock), entry.seq if seat.is_gm and entry.command else 0
    )
    if not undone:
        return lines
    # A detail goes with the line above it, which has the word.
    return [
        replace(line, undone=True, text=line.text if index and line.tone == "detail" else line.text + UNDONE)
        for index, line in enumerate(lines)
    ]


def _named(people: Sequence[Actor]) -> str:
    """Copies of one NPC are counted, as in “Goblin ×11”."""
    kinds = {each.npc and each.name.rstrip("0123456789").rstrip(" ?") for each in people}
    kind = kinds.pop() if len(kinds) == 1 and people[1:] else ""
    return with_count(kind, len(people)) if kind else listed((each.name for each in people), most=3)


class WordedPart(NamedTuple):
    """As much of an entry as makes one row, with its lines."""

    deeds: tuple[Deed, ...]
    lines: list[LogLine]


def read_parts(entry: JournalEntry, seat: Seat, calendar: Calendar, undone: bool = False) -> list[WordedPart]:
    """The whole entry, but for a player what begins a turn is kept apart from what ended the last.

    Otherwise the two would part only where a hidden turn lay between them, and so give it away.
    """
    parts = [entry]
    if not seat.is_gm:
        starts = (at for at, each in enumerate(entry.deeds) if each.what in _BEGIN_A_TURN and as_known(each, seat))
        if cut := next(starts, 0):
            parts = [replace(entry, deeds=entry.deeds[:cut]), replace(entry, deeds=entry.deeds[cut:])]
    return [WordedPart(part.told, read_entry(part, seat, calendar, undone)) for part in parts]


def as_rows(parts: Iterable[WordedPart], seat: Seat) -> Iterator[LogRow]:
    """Each part as one line. It has none if the seat knows nothing of it, or only that a turn was passed."""
    for deeds, lines in parts:
        if not lines or (row := telling.as_columns(deeds, seat)) is None:
            continue
        known = known_to(deeds, seat)
        # The GM is looking at another scene, and would take it for this one.
        where = f"(in {known[-1].name or 'no scene'})" if known[-1].what == "meanwhile" else ""
        yield LogRow(
            who=_named(row.who),
            what=joined(" ", where, row.what),
            verdict=row.verdict,
            numbers=row.numbers,
            consequence=row.consequence,
            npc=bool(row.who) and all(each.npc for each in row.who),
            actors=tuple(each.id for each in row.who if each.id),
            contest="" if lines[0].undone else _contest_in(known),
            is_attack=any(each.what in ("attacked", "challenged") for each in known),
            harms_party=any(d.what in ("harmed", "wounded", "died") and not d.who.npc for d in known),
            text=joined(" ", where, telling.gist(deeds, seat) or lines[0].text),
            lines=tuple(lines),
        )


def _contest_in(known: Iterable[Deed]) -> str:
    """The id of the one contest that an entry is about. Time that passes has a row of its own, whatever was rolled."""
    keys = {"" if each.what == "advanced" else each.ref for each in known if each.what in (*_OF_A_CONTEST, "advanced")}
    return keys.pop() if len(keys) == 1 else ""


def read_rows(entry: JournalEntry, seat: Seat, calendar: Calendar, undone: bool = False) -> list[LogRow]:
    return list(as_rows(read_parts(entry, seat, calendar, undone), seat))


def rows(newest_first: Iterable[JournalEntry], seat: Seat, calendar: Calendar) -> Iterator[LogRow]:
    """Newest first. A contest has one row, where it was last played, which holds all its lines."""
    entries, folded = with_withdrawn(newest_first), set[int]()
    while each := next(entries, None):
        for row in reversed(read_rows(each[0], seat, calendar, each[1])) if each[0].seq not in folded else ():
            if row.contest:
                entries, older = tee(entries)
                parts = dict(_earlier_parts(row.contest, older, seat, calendar))
                folded |= parts.keys()
                row = replace(row, lines=(*chain.from_iterable(reversed(parts.values())), *row.lines))
            yield row


def _earlier_parts(
    contest: str, older: Iterator[tuple[JournalEntry, bool]], seat: Seat, calendar: Calendar
) -> Iterator[tuple[int, list[LogLine]]]:
    """The number and the lines of each earlier entry of a contest, newest first."""
    since = 0
    for entry, undone in older:
        known = known_to(entry.told, seat)
        if not undone and _contest_in(known) == contest:
            since = 0
            yield entry.seq, read_entry(entry, seat, calendar)
        elif (since := since + bool(known)) > MAX_BETWEEN_EXCHANGES:
            return


def with_details(lines: Iterable[LogLine]) -> list[list[LogLine]]:
    """Each line together with the details that follow it."""
    groups: list[list[LogLine]] = []
    for line in lines:
        if line.tone != "detail" or not groups:
            groups.append([])
        groups[-1].append(line)
    return groups


def searchable(text: str) -> str:
    """Without case or accents. Not `fold`, whose cache a long log would flush."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", plain_signs(text).casefold()))


def search(newest_first: Iterable[JournalEntry], seat: Seat, calendar: Calendar, text: str) -> Iterator[list[LogLine]]:
    """For each entry, the lines that have every word, each with its details. The list is empty if there are none.

    A gap in the log is always found, since what is looked for may have been in it.
    """
    words = searchable(text).split()
    for entry, undone in with_withdrawn(newest_first):
        if entry.is_gap:
            yield read_entry(entry, seat, calendar)
            continue
        whole = searchable(" ".join(telling.texts(entry.told, seat))) if words else ""
        whole += UNDONE if undone else ""
        if not all(word in whole for word in words):
            yield []
            continue
        groups = with_details(read_entry(entry, seat, calendar, undone))
        texts = (searchable(" ".join(line.text for line in group)) for group in groups)
        yield [line for group, has in zip(groups, texts, strict=True) if all(w in has for w in words) for line in group]


def whole_words(text: str) -> re.Pattern[str]:
    """Finds the text in searchable text, but not as part of a longer word or number."""
    return re.compile(rf"(?<!\w)(?<![0-9],){re.escape(' '.join(searchable(text).split()))}(?!\w|,[0-9])")


def mentions(newest_first: Iterable[JournalEntry], seat: Seat, calendar: Calendar, name: str) -> list[LogLine]:
    """The latest lines that name someone, oldest first."""
    pattern = whole_words(name)
    found = (
        line
        for lines in search(islice(newest_first, MAX_LOOKED_BACK), seat, calendar, name)
        for line in reversed(lines)
        if line.tone != "detail" and not line.undone and pattern.search(searchable(line.text))
    )
    return list(islice(found, MAX_MENTIONS))[::-1]
