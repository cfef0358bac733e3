"""CSV and TSV text as a grid of cells."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from session_tui.errors import Refusal
from session_tui.exchange.formats.grid import HEADER_WITHIN, Grid, Growth, collect
from session_tui.exchange.formats.grid_listing import header_score
from session_tui.exchange.formats.headers import Vocabulary
from session_tui.exchange.formats.listing import MAX_COLUMNS

SEPARATORS = ",;\t|"


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(text: str, vocabulary: Vocabulary) -> str:
    """The one that brings out the most headers. Counting would be misled by titles, notes and decimal commas."""

    def merit(separator: str) -> int:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows += (row[:MAX_COLUMNS] for row in islice(filter(any, _rows(text, separator)), HEADER_WITHIN))
        return header_score(rows, vocabulary)

    return max(SEPARATORS, key=merit)


def read_grid(text: str, file: str, vocabulary: Vocabulary) -> Grid:
    if "\0" in text:
        raise Refusal(f"{file} is not text. Save it as CSV, TSV, xlsx or YAML.")
    separator = _separator(text[:200_000], vocabulary)
    try:
        return collect(_rows(text, separator, strict=True), Growth(file))
    except csv.Error:
        return collect(_loosely_quoted(text, separator, file), Growth(file))


def _loosely_quoted(text: str, separator: str, file: str) -> Iterator[list[str]]:
    """Stray quotes, as in "Red" Jack, do no harm unless they swallow the rows below."""
    number = 1
    with suppress(csv.Error):
        for row in _rows(text + "\n", separator):
            if any("\n" in cell or "\r" in cell for cell in row):
                break
            yield row
            number += 1
        else:
            return
    raise Refusal(f'{file}: from row {number} on, a " is never closed, or a cell is far too long. Mend that row.')
