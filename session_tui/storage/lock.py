"""One writer for each campaign. The system frees the lock of a process that dies, so it is never stale."""

from contextlib import ExitStack, suppress
from pathlib import Path

from session_tui.errors import Refusal
from session_tui.files import discard_unfinished, names_in, refusing, shown
from session_tui.storage.format.layout import LIVE, LOCK, Damage, about_in, read_file
from session_tui.storage.format.rotation import copies
from session_tui.storage.migration import format_1


def is_campaign(folder: Path) -> bool:
    """Even one that has lost its live file."""
    return LIVE in names_in(folder) or bool(copies(folder) or format_1.copies(folder))


def take_lock(folder: Path) -> ExitStack:
    """Closing the result lets go."""
    from filelock import FileLock, Timeout  # Listing campaigns does not pay for the import.

    if not is_campaign(folder):
        raise Refusal(f"There is no campaign in {shown(folder)}.")
    with suppress(Damage):
        about_in(read_file(folder / LIVE))  # A newer save is refused before even the lock touches its folder.
    held = ExitStack()
    with refusing("The campaign cannot be opened.", folder):
        try:
            held.enter_context(FileLock(folder / LOCK, blocking=False, thread_local=False))
        except Timeout:
            raise Refusal(
                f"The campaign in {shown(folder)} is already open in another session-tui. Close that one first."
            ) from None
    discard_unfinished(folder)
    return held
