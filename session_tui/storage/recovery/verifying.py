"""Reading all of a campaign, mending what has a second copy, and saying what is left."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from session_tui.files import refusing
from session_tui.game.losses import missing_parts
from session_tui.game.model.records import shelf_ids_in
from session_tui.storage.format import pages, rotation, twins
from session_tui.storage.format.layout import LIVE, Damage, Save, undo_seqs_in, waiting_in
from session_tui.storage.format.lineage import Lineage
from session_tui.storage.format.shelf import Shelf, items_of
from session_tui.storage.lock import take_lock
from session_tui.storage.recovery.opening import settle
from session_tui.storage.recovery.reclaiming import reclaim
from session_tui.storage.recovery.survey import (
    conflicted_copies,
    move_to_damaged,
    read_if_sound,
    time_of,
)
from session_tui.text import clean, counted, listed, shell_command


class Verdict(Struct):
    """What a check of a campaign's files found, as sentences."""

    sound: list[str] = []
    mended: list[str] = []
    lost: list[str] = []
    reclaimed: int = 0
    """In bytes."""


def verify(folder: Path) -> Verdict:
    with take_lock(folder), refusing("The campaign could not be mended.", folder):
        save, notices = settle(folder)
        entries = counted(save.head.seq, "entry", "entries")
        verdict = Verdict([f"The game, as saved {time_of(save)} after {entries}."], notices)
        stamps, shelved = pages.page_stamps(folder), Shelf(folder).files()
        parsers = {(name := pages.page_name(each)): partial(pages.parse_page, name, each.seq) for each in stamps}
        _mend_twins(folder, dict(parsers), "page", "of the log", verdict)
        _mend_twins(folder, {name: partial(items_of, name) for name in shelved}, "file", "on the shelf", verdict)
        _check_copies(folder, save, verdict)
        verdict.lost += losses(folder, save)
        verdict.reclaimed = reclaim(folder, save)
        return verdict


def _mend_twins(
    folder: Path, parsers: dict[str, Callable[[bytes], object]], noun: str, place: str, verdict: Verdict
) -> None:
    count = 0
    for name, parse in parsers.items():
        try:
            if twins.mend(folder, name, parse):
                verdict.mended.append(f"{name} had one sound copy, and now has two.")
            count += 1
        except Damage:
            continue  # It matters only if the game needs it, which `losses` tells.
    if count:
        verdict.sound.append(f"{counted(count, noun)} {place}.")


def _check_copies(folder: Path, save: Save, verdict: Verdict) -> None:
    lineage, count = Lineage(folder, save), 0
    for copy in rotation.copies(folder):
        name = clean(copy.path.relative_to(folder).as_posix())
        if read_if_sound(copy.path):
            count += copy.stamp != save.stamp
        elif lineage.includes(copy.stamp):
            verdict.mended.append(f"The damaged backup {name} is now {move_to_damaged(folder, copy.path)}.")
        else:
            verdict.lost.append(f"{name}, another save, is damaged. Unless it is still syncing, delete it.")
    if count:
        verdict.sound.append(f"{counted(count, 'backup')}.")
    for path in conflicted_copies(folder):
        if read_if_sound(path):
            verdict.sound.append(f"{clean(path.name)} holds nothing that needs a choice.")
        else:
            verdict.lost.append(f"{clean(path.name)} is named like a copy of {LIVE}, but is no sound save.")


def losses(folder: Path, save: Save) -> list[str]:
    """What that save needs and the folder cannot give."""
    state, shelf, lost = save.head.state, Shelf(folder, waiting_in(save.data)), []
    if shelf_ids_in(msgspec.json.encode(state.ruleset)) and not shelf.has(state.ruleset):
        lost.append(f"The campaign's copy of its ruleset is lost, or yet to sync. {rules_advice(folder)}")
    if parts := missing_parts(state, shelf.get, shelf.has):
        lost.append(
            f"The shelf lacks {listed(parts)}. If the folder is still syncing, wait. "
            f"To go on without what is lost for good, run: {shell_command('verify', folder)} --give-up"
        )
    steps = {*save.head.undo, *save.head.redo}
    for page in pages.pages_of(folder, save):
        if page.about is None:
            entries = f"Entries {page.first:,} to {page.last:,} of the log"
            lost.append(f"{entries} are lost, or yet to sync: {page.name} {page.damage}.")
        elif (needed := steps.intersection(range(page.first, page.last + 1))) and not _can_undo(folder, page, needed):
            name = page.undo_file
            lost.append(f"Undo stops at entry {max(needed):,}: {name} is damaged or missing. The game is not affected.")
    return lost


def rules_advice(folder: Path) -> str:
    verify = shell_command("verify", folder)
    return f"To give it its rules again, from a file or a shipped ruleset, run: {verify} --rules FILE"


def _can_undo(folder: Path, page: pages.LogPage, needed: set[int]) -> bool:
    if not page.about or not page.undo_file:
        return True
    try:
        return needed <= undo_seqs_in(pages.read_undo(folder, page.about.stamp))
    except Damage:
        return False
