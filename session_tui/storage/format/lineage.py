"""Asking whether one save came from another."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from session_tui.storage.format.descent import Descent, Stamp, before_upgrade, known_from
from session_tui.storage.format.layout import Damage, Save, entries_in
from session_tui.storage.format.pages import page_stamps, read_page
from session_tui.storage.migration import format_1


class Lineage:
    """A save's ancestors. Its own file names the recent ones, and pages are read only to answer for older ones."""

    def __init__(self, folder: Path, save: Save) -> None:
        self.save = save
        self._folder = folder
        self._ends: dict[str, int] = {}
        self._known_from = 0
        self._learn(save.about.descent)

    def includes(self, stamp: Stamp) -> bool | None:
        """Whether it is this save or an ancestor. None if the pages that would tell are unreadable."""
        while stamp.sitting not in self._ends and stamp.seq < self._known_from:
            if not self._look_further():
                return None
        if stamp.sitting in self._ends:
            return stamp.seq <= self._ends[stamp.sitting]
        return self._has_entries_of(stamp) if format_1.has_made(stamp) else False

    def accounts_for(self, stamp: Stamp) -> bool | None:
        """Whether it needs no choice: it is an ancestor, or of a history that the GM has set aside."""
        declined = self.save.about.declined
        return any(each.sitting == stamp.sitting and each.seq >= stamp.seq for each in declined) or self.includes(stamp)

    def overtakes(self, other: Save) -> bool:
        """Whether the other save has only upgraded what this one went on from, and so holds no play of its own."""
        before = before_upgrade(other.about.descent)
        return before is not None and self.save.stamp not in (before, other.stamp) and bool(self.includes(before))

    def sittings(self) -> list[Stamp]:
        """Where each sitting that led to this save left off, oldest first."""
        while self._known_from and self._look_further():
            pass
        return sorted(Stamp(seq, sitting) for sitting, seq in self._ends.items())

    @cached_property
    def _pages(self) -> list[Stamp]:
        return page_stamps(self._folder)

    def _learn(self, descent: Descent) -> None:
        self._ends = {each.sitting: each.seq for each in descent} | self._ends
        self._known_from = known_from(descent)

    def _is_named(self, stamp: Stamp) -> bool:
        return stamp.seq <= self._ends.get(stamp.sitting, -1)

    def _look_further(self) -> bool:
        for stamp in filter(self._is_named, self._pages):
            with suppress(Damage):
                about = read_page(self._folder, stamp).about
                if about and known_from(about.descent) < self._known_from:
                    self._learn(about.descent)
                    return True
        return False

    def _has_entries_of(self, stamp: Stamp) -> bool | None:
        """Whether a save whose stamp was made from its entries is an ancestor, as it is if this log has them."""
        upgraded = max((each.seq for each in self.sittings() if format_1.has_made(each)), default=-1)
        if stamp.seq > upgraded:
            return False
        entries = entries_in(self.save.data, self.save.head.seq)
        if stamp.seq and not (entries and entries[-1].seq <= stamp.seq):
            ours = (
                each
                for each in self._pages
                if self._is_named(each) or (format_1.has_made(each) and each.seq <= upgraded)
            )
            try:
                entries = read_page(self._folder, next(each for each in ours if each.seq >= stamp.seq)).entries
            except (Damage, StopIteration):
                return None
            if entries[-1].seq > stamp.seq:
                return None
        return stamp == format_1.stamp_for(self.save.about.id, stamp.seq, (e for e in entries if e.seq <= stamp.seq))
