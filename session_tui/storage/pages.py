"""Reading the log backwards. A page is named for its last entry, so each leads to the one before without an index."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from session_tui.errors import Refusal
from session_tui.files import names_in, shown
from session_tui.game.journal import Entry, Line
from session_tui.storage.layout import LIVE, PAGES, Damage, Save, entries_in, patch_in, read_harmless
from session_tui.structs import replace

_NAME = re.compile(r"([0-9]{9})\.json")


class _Page(Struct, frozen=True):
    path: Path
    first: int
    last: int
    data: bytes = b""
    entries: list[Entry] = []
    damage: str = ""


def page_name(last: int) -> str:
    return f"{PAGES}/{last:09}.json"


def page_ends(folder: Path) -> list[int]:
    return [int(found[1]) for name in names_in(folder / PAGES) if (found := _NAME.fullmatch(name))]


def newest_first(folder: Path, save: Save) -> Iterator[Entry]:
    """The log as it stood at that save, without patches. One entry stands in for each stretch that is unreadable."""
    clock, session = save.head.state.clock, save.head.session
    for page in _pages(folder, save):
        if page.damage:
            text = f"Part of the log is unreadable here: {page_name(page.last)} {page.damage}."
            line = Line(text=text, shared="Part of the log is unreadable here.", tone="bad")
            yield Entry(seq=page.last, clock=clock, session=session, lines=(line,), is_gap=True)
        else:
            yield from page.entries
            clock, session = page.entries[-1].clock, page.entries[-1].session


def find_entry(folder: Path, save: Save, seq: int) -> Entry:
    if not 1 <= seq <= save.head.seq:
        raise Refusal(f"The log has no entry {seq}.")
    page = next(page for page in _pages(folder, save) if page.first <= seq)
    try:
        if page.damage:
            raise Damage(page.damage)
        return replace(page.entries[page.last - seq], patch=patch_in(page.data, seq))
    except Damage as damage:
        raise Refusal(
            f"That part of the log is unreadable: {shown(page.path)} {damage}. "
            "The game itself is intact, so make the change with a command instead."
        ) from None


def _pages(folder: Path, save: Save) -> Iterator[_Page]:
    last = save.head.seq
    ends: list[int] | None = None
    while last > 0:
        is_live = last == save.head.seq
        path = folder / (LIVE if is_live else page_name(last))
        try:
            data = save.data if is_live else read_harmless(path)
            entries = entries_in(data, last)
            if not entries:
                raise Damage("is empty")
            page = _Page(path, entries[-1].seq, last, data, entries)
        except Damage as damage:
            ends = page_ends(folder) if ends is None else ends
            page = _Page(path, max((end for end in ends if end < last), default=0) + 1, last, damage=str(damage))
        yield page
        last = page.first - 1
