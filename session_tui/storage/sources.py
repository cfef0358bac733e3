"""A save holds no path of its machine. Where a ruleset's file is, this machine remembers outside the campaign."""

import os
import re
from contextlib import suppress

from session_tui.files import names_in, write_atomically
from session_tui.storage.places import sources_folder

_ROOT = r"(?:~[\w.-]*[/\\]|[A-Za-z]:[/\\]|/|\\\\)"
# In quotes, or else in a bare word, or else in several words that end in a file's suffix.
_FOLDERS = re.compile(
    rf'(?<="){_ROOT}(?:[^"]*[/\\])?(?=[^"]+")'
    rf'|(?<=[\s=]){_ROOT}(?:[^"”]*?[/\\])??(?=[^"”/\\]+\.[A-Za-z]{{2,4}}(?:[\s”]|$))'
    rf"|(?<=[\s=]){_ROOT}(?:\S*[/\\])?(?=\S)"
)


def without_folders(command: str) -> str:
    """The line with each full path cut down to the file's name."""
    return _FOLDERS.sub("", command)


def remember(campaign_id: str, key: str, path: str) -> None:
    with suppress(OSError):  # All that is lost is a shortcut: `rules reload` will ask for the file.
        write_atomically(sources_folder() / f"{key}-{campaign_id}", os.fsencode(path))


def recall(campaign_id: str, key: str) -> str | None:
    """The file that the ruleset with that shelf id was read from, by this campaign or else by another."""
    names = sorted(name for name in names_in(sources_folder()) if name.startswith(f"{key}-"))
    for name in (f"{key}-{campaign_id}", *names):
        with suppress(OSError):
            return os.fsdecode((sources_folder() / name).read_bytes())
    return None
