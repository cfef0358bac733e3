"""The cells of a CSV file or a workbook's sheet, tidied and kept within the limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from session_tui.exchange.formats.listing import (
    MAX_CELLS,
    MAX_CHARACTERS,
    MAX_COLUMNS,
    MAX_ROWS,
    SeveralLines,
    too_many,
)
from session_tui.text import clean

Grid = dict[int, list[str]]
"""The rows that hold anything, by their number."""

HEADER_WITHIN = 50
MAX_EMPTY_ROWS = 1_100_000
"""Enough for one stray cell in a sheet's last row."""
UNCALCULATED = "#NOT-CALCULATED!"

_INVISIBLE = " \ufeff\u200b\x1a"


class Heading(list[str]):
    """A row that is one cell, merged across the others."""


@dataclass
class Growth:
    """A count of what a file has grown to. A workbook can repeat one text or one sheet at no cost to its size."""

    file: str
    most_characters: int = MAX_CHARACTERS
    rows: int = 0
    cells: int = 0
    characters: int = 0

    def spend(self, rows: int, cells: int, characters: int) -> None:
        self.rows += rows
        self.cells += cells
        self.characters += characters
        if self.cells > MAX_CELLS:
            raise too_many(self.file, MAX_CELLS, "cells")
        if self.characters > self.most_characters:
            raise too_many(self.file, self.most_characters, "characters in its cells")
        if self.rows > MAX_EMPTY_ROWS:
            raise too_many(self.file, MAX_ROWS, "rows")


def collect(rows: Iterable[Sequence[str]], growth: Growth) -> Grid:
    grid: Grid = {}
    for number, row in enumerate(rows, 1):
        growth.spend(1, len(row), sum(map(len, row)))
        if len(grid) > MAX_ROWS + HEADER_WITHIN:
            raise too_many(growth.file, MAX_ROWS, "rows")
        if any(row[MAX_COLUMNS:]):
            raise too_many(growth.file, MAX_COLUMNS, "columns")
        if row and "".join(row).strip(" \t\xa0-–—=:`\x1a"):
            grid[number] = list(map(_tidy, row))
    return grid


def _tidy(cell: str) -> str:
    if cell.isascii() and cell.isprintable() and "_x" not in cell:
        return cell.strip()
    # Excel's escape for a carriage return outlives the workbook, in CSV that other programs made of it.
    whole = cell.replace("_x000D_", "\r").strip(_INVISIBLE).replace("\r\n", "\n")
    if "\n" not in whole:
        return clean(whole).strip()
    text = SeveralLines(clean(whole).strip())
    text.lines = [clean(line) for line in whole.split("\n")]
    return text
