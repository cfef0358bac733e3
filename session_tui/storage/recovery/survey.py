"""Looking over a campaign's folder for the newest save of each history. Nothing here replaces a save."""

import time
from pathlib import Path

from session_tui.errors import Refusal
from session_tui.files import names_in
from session_tui.storage.format import rotation
from session_tui.storage.format.descent import Stamp
from session_tui.storage.format.layout import CHANGED, DAMAGED, LIVE, Damage, Save, read_save
from session_tui.storage.format.lineage import Lineage
from session_tui.storage.migration import format_1
from session_tui.text import local_time, shell_command


def time_of(save: Save) -> str:
    return local_time(save.about.saved)


def conflicted_copies(folder: Path) -> list[Path]:
    """Each syncing service adds to the name in its own way and language, so any name around the word will do."""
    stem, _, suffix = LIVE.partition(".")
    names = (name for name in sorted(names_in(folder)) if name != LIVE and not name.startswith("."))
    return [folder / name for name in names if stem in name.lower() and f".{suffix}" in name.lower()]


class Survey:
    """What a folder holds: the live file, and its `tips`, the saves that no other save in it came from."""

    def __init__(self, folder: Path, ours: Save | None = None) -> None:
        """`ours` is the save of a campaign that is open, which counts whatever has become of its files."""
        self.folder = folder
        self.live: Save | None = None
        self.damage = ""
        """Why there is no live save."""
        self.old: dict[Path, Save | None] = {}
        """Saves whose files have yet to be upgraded, with None for a damaged one."""
        self.unreadable: list[rotation.SaveCopy] = []
        """Damaged copies whose names show play that no sound save has."""
        self._lineages: dict[Stamp, Lineage] = {}
        self._current: set[Stamp] = set()
        """Saves that were found as the newest of their machine, and not only as a backup."""

        if ours:
            self._add(ours)
        try:
            self.live = read_save(folder / LIVE)
            self._add(self.live)
        except Damage as damage:
            self.damage = str(damage)
            self._look_for_old(folder / LIVE)
        for path in conflicted_copies(folder):
            if save := read_if_sound(path):
                self._add(save)
            else:
                self._look_for_old(path)
        self.old.update((path, format_1.save_at(path)) for path in format_1.copies(folder))
        for copy in rotation.copies(folder):
            self._look_at(copy)
        self.unreadable = [copy for copy in self.unreadable if not self._is_accounted_for(copy.stamp)]
        tips = [each for stamp, each in self._lineages.items() if not self._is_accounted_for(stamp, but=each)]
        tips = [each for each in tips if not any(other.overtakes(each.save) for other in tips)]
        self.tips = sorted(tips, key=lambda each: each.save.about.saved, reverse=True)
        """More than one means that histories have parted. The one last played is first."""

    def _add(self, save: Save, is_current: bool = True) -> None:
        self._lineages.setdefault(save.stamp, Lineage(self.folder, save))
        if is_current:
            self._current.add(save.stamp)

    def _look_for_old(self, path: Path) -> None:
        if save := format_1.save_at(path):
            self.old[path] = save

    def _look_at(self, copy: rotation.SaveCopy) -> None:
        # Lost pages can hide whether a copy is an ancestor. A `latest` copy then counts as a history, and a backup not.
        answers = [each.accounts_for(copy.stamp) for each in self._lineages.values()]
        if any(answers) or (None in answers and copy.purpose != "latest"):
            return
        if save := read_if_sound(copy.path):
            self._add(save, is_current=copy.purpose == "latest")
        else:
            self.unreadable.append(copy)

    def _is_accounted_for(self, stamp: Stamp, but: Lineage | None = None) -> bool:
        return any(each.accounts_for(stamp) for each in self._lineages.values() if each is not but)

    def only_history(self) -> Save | None:
        if len(self.tips) > 1:
            count = len(self.tips)
            raise Refusal(
                f"This campaign has been played in more than one place, and now has {count} histories. All are kept. "
                f"To see where each left off and choose one, run: {shell_command('histories', self.folder)}"
            )
        return self.tips[0].save if self.tips else None

    def newest(self) -> Save:
        """The save to go on from. It is refused if that takes a choice, or if later play is known to be lost."""
        save = self.only_history()
        is_last = save and save.stamp in self._current and all(c.stamp.seq <= save.head.seq for c in self.unreadable)
        if save and (self.live or is_last):
            return save
        raise Refusal(
            f"This campaign's save is damaged: {LIVE} {self.damage}, and has no sound second copy. It has been left as "
            f"it is. To go back to the newest backup, run: {shell_command('restore', self.folder)}"
            + edit_advice(self.folder, self.damage)
        )


def edit_advice(folder: Path, damage: str) -> str:
    return f" If you edited it on purpose, run: {shell_command('adopt', folder)}" if damage == CHANGED else ""


def read_if_sound(path: Path) -> Save | None:
    try:
        return read_save(path)
    except Damage:
        return None


def move_to_damaged(folder: Path, path: Path) -> str:
    """Gives the file's new name, or nothing if there was no such file."""
    if not path.exists():
        return ""
    name = f"{DAMAGED}/{time.strftime('%Y-%m-%d')}-{time.time_ns()}.json"
    (folder / DAMAGED).mkdir(exist_ok=True)
    path.rename(folder / name)
    return name
