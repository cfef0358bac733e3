"""The log's pages. Each is named for its last entry and the sitting that wrote it, so no two histories share a name."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct

from session_tui.errors import Missing, Refusal
from session_tui.game.deeds.model import Deed
from session_tui.game.journal import JournalEntry
from session_tui.storage.format import twins
from session_tui.storage.format.database import write_file
from session_tui.storage.format.descent import STAMP_PATTERN, Descent, Stamp, known_from, stamp_at
from session_tui.storage.format.layout import (
    LIVE,
    PAGES,
    UNDO,
    About,
    Damage,
    Save,
    checked,
    compose,
    entries_in,
    patch_in,
    read_file,
)
from session_tui.storage.migration import format_1
from session_tui.structs import replace

_NAME = re.compile(STAMP_PATTERN + r"\.json")


class LogPage(Struct, frozen=True):
    """A stretch of the log as it was read. It has no entries if it is damaged."""

    name: str
    first: int
    last: int
    about: About | None = None
    data: bytes = b""
    entries: list[JournalEntry] = []
    """Newest first."""
    damage: str = ""
    undo_file: str = ""
    """Where its undo records are, unless they are in its own data."""


def page_name(stamp: Stamp, inside: str = PAGES) -> str:
    return f"{inside}/{stamp}.json"


def page_stamps(folder: Path, inside: str = PAGES) -> list[Stamp]:
    """Of every history, oldest first."""
    found = filter(None, map(_NAME.fullmatch, twins.names(folder, inside)))
    return sorted(Stamp(int(each["seq"]), each["sitting"]) for each in found)


def write_page(folder: Path, about: About, log: Mapping[Any, object], undo: Mapping[Any, object]) -> None:
    """The undo records get a file of their own, so that reclaiming them rewrites nothing."""
    if undo:
        write_file(folder, page_name(about.stamp, UNDO), compose(about, undo=undo))
    twins.write(folder, page_name(about.stamp), compose(about, log=log))


def parse_page(name: str, last: int, content: bytes) -> LogPage:
    about, data = checked(content)
    if name != page_name(about.stamp):
        raise Damage("is another page's")
    return page_of(name, last, about, data, page_name(about.stamp, UNDO))


def page_of(name: str, last: int, about: About, data: bytes, undo_file: str = "") -> LogPage:
    entries = entries_in(data, last)
    if not entries:
        raise Damage("is empty")
    return LogPage(name, entries[-1].seq, last, about, data, entries, undo_file=undo_file)


def read_page(folder: Path, stamp: Stamp) -> LogPage:
    name = page_name(stamp)
    return twins.read(folder, name, partial(parse_page, name, stamp.seq))


def read_undo(folder: Path, stamp: Stamp) -> bytes:
    about, data = checked(read_file(folder / page_name(stamp, UNDO)))
    if about.descent[-1:] != (stamp,):
        raise Damage("is another page's")
    return data


def pages_of(folder: Path, save: Save) -> Iterator[LogPage]:
    """The whole log of that save, newest first, beginning with what the live file holds."""
    last, descent = save.head.seq, save.about.descent
    reader = _Reader(folder)
    if entries := entries_in(save.data, last):
        yield LogPage(LIVE, entries[-1].seq, last, save.about, save.data, entries)
        last = entries[-1].seq - 1
    while last > 0:
        page = reader.ending_at(last, descent)
        yield page
        last, descent = page.first - 1, page.about.descent if page.about else descent


class _Reader:
    """Finds pages by their descent. It lists the folder only if that is not enough, and then once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._listed: dict[int, list[Stamp]] | None = None

    def ending_at(self, last: int, descent: Descent) -> LogPage:
        problem = "is missing"
        for stamp in self._candidates(last, descent):
            try:
                return read_page(self._folder, stamp)
            except Damage as damage:
                problem = str(damage)
        name = format_1.page_name(last)
        if descent and not format_1.has_made(stamp_at(descent, last)):
            name = page_name(stamp_at(descent, last))
        else:
            with suppress(Damage):  # It is yet to be upgraded.
                return page_of(name, last, *format_1.read(self._folder / name))
        ends = (end for end in sorted(self._stamps(), reverse=True) if end < last)
        before = next((end for end in ends if set(self._candidates(end, descent)) & set(self._stamps()[end])), 0)
        return LogPage(name, before + 1, last, damage=problem)

    def _candidates(self, last: int, descent: Descent) -> list[Stamp]:
        if not descent or last < known_from(descent):
            return []  # A page that might be another history's is worse than a gap.
        stamp = stamp_at(descent, last)
        return (
            [each for each in self._stamps().get(last, []) if format_1.has_made(each)]
            if format_1.has_made(stamp)
            else [stamp]
        )

    def _stamps(self) -> dict[int, list[Stamp]]:
        if self._listed is None:
            self._listed = {}
            for stamp in page_stamps(self._folder):
                self._listed.setdefault(stamp.seq, []).append(stamp)
        return self._listed


def newest_first(folder: Path, save: Save) -> Iterator[JournalEntry]:
    """The log as it stood at that save, without patches. One entry stands in for each stretch that is unreadable."""
    clock, session, in_gap = save.head.state.clock, save.head.session, False
    for page in pages_of(folder, save):
        if page.entries:
            yield from page.entries
            clock, session = page.entries[-1].clock, page.entries[-1].session
        elif not in_gap:
            gap = Deed("gap", name=page.name, text=page.damage)
            yield JournalEntry(seq=page.last, clock=clock, session=session, deeds=(gap,), is_gap=True)
        in_gap = not page.entries


def find_entry(folder: Path, save: Save, seq: int) -> JournalEntry:
    """One entry of the log with its patch, which is gone only from an entry that undo can no longer reach."""
    if not 1 <= seq <= save.head.seq:
        raise Refusal(f"The log has no entry {seq}.")
    page = next(page for page in pages_of(folder, save) if page.first <= seq)
    name, data = page.name, page.data
    try:
        if page.about is None:
            raise Damage(page.damage)
        if page.undo_file:
            name = page.undo_file
            is_reclaimed = seq not in (*save.head.undo, *save.head.redo) and not (folder / name).exists()
            data = b"{}" if is_reclaimed else read_undo(folder, page.about.stamp)
        return replace(page.entries[page.last - seq], patch=patch_in(data, seq))
    except Damage as damage:
        raise Missing(
            f"That part of the log is unreadable: {name} {damage}. If the campaign's folder is still syncing, "
            "wait and try again. The game itself is intact, so you can also make the change with a command."
        ) from None
