"""Giving back the fractions that a spreadsheet took for dates, as it takes a challenge rating of 1/4."""

import re

from session_tui.exchange.formats.listing import Listing
from session_tui.names import fold
from session_tui.text import listed

MAX_DENOMINATOR = 12
_HEADERS = re.compile(r"cr|challenge.*|rating|hd|hitdice")
"""Elsewhere, 4 January may well be a date."""
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATES = (
    re.compile(r"[0-9]{4}[-/]([0-9]{1,2})[-/]([0-9]{1,2})(?:[ t]0?0:00(?::00)?)?"),
    re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.](?:[0-9]{2}){1,2}(?: 0?0:00(?::00)?)?"),
    re.compile(r"([0-9]{1,2})[-. ]{1,2}([a-z]{3})[a-z.]*(?:[- ][0-9]{2,4})?"),
    re.compile(r"([a-z]{3})[a-z]*[-. ]{1,2}([0-9]{1,2})"),
)


def restore_fractions(listing: Listing) -> None:
    for column in [index for index, header in enumerate(listing.headers) if _HEADERS.fullmatch(fold(header))]:
        restored = {}
        for record in listing.records:
            if fraction := _fraction(text := record.cells.get(column, "")):
                record.cells[column] = restored[text] = fraction
        if restored:
            pairs = listed(f"{date} → {fraction}" for date, fraction in restored.items())
            listing.notes.append(f"Under {listing.label(column)}, a spreadsheet had made dates of fractions: {pairs}.")


def _fraction(text: str) -> str:
    """Whichever of day and month came first, the numerator is the 1."""
    found = next(filter(None, (date.fullmatch(text.lower()) for date in _DATES)), None)
    parts = found.groups() if found else ("0", "0")
    low, high = sorted(
        _MONTHS.index(part) + 1 if part in _MONTHS else int(part) if part.isdigit() else 0 for part in parts
    )
    return f"1/{high}" if low == 1 < high <= MAX_DENOMINATOR else ""
