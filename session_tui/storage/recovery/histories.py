"""A campaign that was played in two places has two histories. The GM goes on with one, and the other is kept."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from session_tui.errors import Refusal
from session_tui.files import refusing
from session_tui.game.deeds.model import Deed
from session_tui.storage.format import rotation
from session_tui.storage.format.layout import LIVE, Save
from session_tui.storage.format.lineage import Lineage
from session_tui.storage.lock import take_lock
from session_tui.storage.recovery.opening import look_over, record
from session_tui.storage.recovery.survey import Survey, move_to_damaged, read_if_sound, time_of
from session_tui.structs import replace

HistoryStatus = Literal["current", "parted", "set aside"]


class Branch(Struct, frozen=True):
    """The last save of one history."""

    save: Save
    number: int
    """From 1. It is the same on every machine, and neither a choice nor further play changes it."""
    status: HistoryStatus
    shared: int | None
    """The last entry that it has in common with another history. None if it has nothing in common."""


def branches(found: Survey) -> list[Branch]:
    """Those that are in play, the one last played first, and then those that were set aside."""
    lineages = _lineages(found)
    playing: HistoryStatus = "parted" if found.tips[1:] else "current"
    # Two histories differ first in a sitting, or in where they left it, and nothing that is added later changes that.
    numbered = sorted(lineages, key=lambda each: [(stamp.sitting, -stamp.seq) for stamp in each.sittings()])
    return [
        Branch(
            each.save, numbered.index(each) + 1, playing if each in found.tips else "set aside", _shared(each, lineages)
        )
        for each in lineages
    ]


def surveyed(folder: Path) -> Survey:
    """Histories of an older format can be told apart only once they are upgraded."""
    found = Survey(folder)
    if not found.old:
        return found
    with take_lock(folder):
        return look_over(folder, [])


def choose(folder: Path, key: str) -> None:
    """Go on with the history whose last save has that stamp. The choice is saved, so other machines follow it."""
    with take_lock(folder), refusing("The history was not chosen.", folder):
        found = look_over(folder, [])
        chosen = next((each for each in _lineages(found) if str(each.save.stamp) == key), None)
        if chosen is None:
            raise Refusal("That history has been played on since it was shown. Look at them again, and choose.")
        others = [each for each in found.tips if each is not chosen]
        if not others:
            return
        declined = {*chosen.save.about.declined}
        for other in others:
            rotation.keep(folder, other.save, "set-aside")
            declined.update(other.sittings(), other.save.about.declined)
        rotation.keep(folder, chosen.save, "backup")
        if found.live is None:
            move_to_damaged(folder, folder / LIVE)
        elif not any(each.includes(found.live.stamp) for each in (chosen, *others)):
            rotation.keep(folder, found.live, "set-aside")
        furthest = {each.sitting: each for each in sorted(declined) if not chosen.includes(each)}
        about = replace(chosen.save.about, declined=tuple(furthest.values()))
        deed = Deed("history-chosen", names=tuple(time_of(other.save) for other in others))
        record(folder, chosen.save, deed, about=about)


def _lineages(found: Survey) -> list[Lineage]:
    lineages = list(found.tips)
    for copy in rotation.copies(found.folder):
        # Any copy will do, since the one that was named as set aside may be damaged or still on its way.
        if not any(_has(each, copy) for each in lineages) and (save := read_if_sound(copy.path)):
            lineages += [] if any(each.overtakes(save) for each in lineages) else [Lineage(found.folder, save)]
    return lineages


def _has(lineage: Lineage, copy: rotation.SaveCopy) -> bool:
    answer = lineage.includes(copy.stamp)
    return copy.purpose != "set-aside" if answer is None else answer


def _shared(lineage: Lineage, everyone: list[Lineage]) -> int | None:
    others = [each for each in everyone if each is not lineage]
    common = [stamp.seq for other in others for stamp in other.sittings() if lineage.includes(stamp)]
    common += [stamp.seq for stamp in lineage.sittings() if any(other.includes(stamp) for other in others)]
    return max(common, default=None)
