"""Putting the faults of many rows into one refusal."""

from collections.abc import Sequence

from session_tui.errors import Refusal
from session_tui.text import capitalised, counted

MAX_FAULTS = 10


def nothing_imported(file: str, faults: Sequence[Refusal]) -> Refusal:
    more = f" And {counted(len(faults) - MAX_FAULTS, 'more fault')}." if faults[MAX_FAULTS:] else ""
    shown = faults[:MAX_FAULTS]
    message = f"Nothing was imported from {file}. " + " ".join(capitalised(str(fault)) for fault in shown) + more
    return Refusal(message, advised(shown))


def advised(faults: Sequence[Refusal]) -> list[str]:
    return list(dict.fromkeys(word for fault in faults for word in fault.additions))
