"""An xlsx workbook's sheets as grids of cells."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from functools import lru_cache
from typing import Any

import openpyxl
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from session_tui import names
from session_tui.errors import Refusal
from session_tui.exchange.formats.grid import UNCALCULATED, Grid, Growth, Heading, collect
from session_tui.exchange.formats.listing import MAX_CELLS, MAX_CHARACTERS, MAX_COLUMNS, MAX_UNPACKED_BYTES, too_many
from session_tui.text import clean

MAX_SHEETS = 100
MAX_GROWTH = 100
"""A real workbook unpacks to some ten or twenty times its size."""
MAX_UNSUSPECTED_BYTES = 1_000_000
MAX_TAGS_PER_CELL = 5
MAX_OTHER_TAGS = 300_000
"""openpyxl builds an object for each, at many times the cost of a cell."""
_TAG_ENDS = (b" ", b">", b"/")
_MERGED = re.compile(rb"mergeCell\s+ref=[\"']([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})")


def read_grids(content: bytes, file: str, wanted: str) -> tuple[dict[str, Grid], list[str]]:
    """The sheet that is wanted, or else all that are not hidden; and the titles of all."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Of styles and extensions, which would land on the screen.
            return _read(content, file, wanted)
    except Refusal:
        raise
    except Exception:  # A damaged workbook makes openpyxl raise nearly anything.
        raise Refusal(f"{file} is not an xlsx workbook, or is damaged. Save it again as xlsx or CSV.") from None


def _read(content: bytes, file: str, wanted: str) -> tuple[dict[str, Grid], list[str]]:
    has_formulas, merges = _vet(content, file)
    values = _sheets(content, data_only=True)
    if len(values) > MAX_SHEETS:
        raise too_many(file, MAX_SHEETS, "sheets")
    formulas = _sheets(content, data_only=False) if has_formulas else {}
    shown = [title for title, sheet in values.items() if sheet.sheet_state == "visible"]
    chosen = [names.pick_name(wanted, values, "sheet")] if wanted else shown
    grids, growth = {}, Growth(file, min(MAX_CHARACTERS, _most_growth(content)))
    for title in chosen:
        grids[title] = collect(_rows(values[title], formulas.get(title)), growth)
        # In its quick mode, openpyxl neither reads merged ranges nor has a public name for a sheet's part.
        _fill_merged(grids[title], merges.get(values[title]._worksheet_path, []), growth)
    return grids, list(values)


def _most_growth(content: bytes) -> int:
    return max(MAX_UNSUSPECTED_BYTES, MAX_GROWTH * len(content))


def _vet(content: bytes, file: str) -> tuple[bool, dict[str, list[bytes]]]:
    """Refuse what is too large before any of it is parsed. Tell whether it has formulas, and each part's merges."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            raise too_many(file, MAX_UNPACKED_BYTES, "bytes once unpacked")
        if unpacked > _most_growth(content):
            raise Refusal(f"{file} unpacks to over {MAX_GROWTH} times its size, which is the limit. Save it as CSV.")
        cells, texts, others, has_formulas, merges = 0, 0, 0, False, {}
        for part in archive.infolist():
            with archive.open(part) as packed:
                xml = packed.read(part.file_size).replace(b"\0", b"")  # The markup of UTF-16 is then as UTF-8's.
            if b"<!ENTITY" in xml:
                raise Refusal(f"{file} defines XML entities, which no spreadsheet does. Save it again as xlsx or CSV.")
            own_cells, own_texts = (sum(xml.count(b"<" + tag + end) for end in _TAG_ENDS) for tag in (b"c", b"si"))
            cells, texts = cells + own_cells, texts + own_texts
            if xml.lstrip(b"\xef\xbb\xbf\xff\xfe \r\n\t").startswith(b"<"):
                others += max(0, xml.count(b"<") - xml.count(b"</") - MAX_TAGS_PER_CELL * (own_cells + own_texts))
            has_formulas = has_formulas or bool(re.search(rb"[/:]f>", xml))
            if max(cells, texts) > MAX_CELLS:
                raise too_many(file, MAX_CELLS, "cells")
            if others > MAX_OTHER_TAGS:
                raise too_many(file, MAX_OTHER_TAGS, "styles, merges and other things that are not cells")
            merges[part.filename] = _MERGED.findall(xml)
    return has_formulas, merges


def _fill_merged(grid: Grid, ranges: list[bytes], growth: Growth) -> None:
    """A row or column that has nothing of its own stays empty: it only makes its neighbour taller or wider."""
    numbers = list(grid)
    used = sorted({index for row in grid.values() for index, cell in enumerate(row) if cell}) if ranges else []
    for merged in ranges:
        left, top, right, bottom = (bound or 0 for bound in range_boundaries(merged.decode()))
        text = "".join(grid.get(top, [])[left - 1 : left])
        rows = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)] if text else []
        columns = used[bisect_left(used, left - 1) : bisect_left(used, right)] if text else []
        growth.spend(0, len(rows) * len(columns), len(rows) * len(columns) * len(text))
        if len(columns) > 1 and sum(map(bool, grid[top])) == 1:
            grid[top] = Heading(grid[top])
            continue
        for row in map(grid.__getitem__, rows):
            row += [""] * (columns[-1] + 1 - len(row))
            for column in columns:
                row[column] = row[column] or text


def _sheets(content: bytes, data_only: bool) -> dict[str, Any]:
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False)
    sheets: dict[str, Any] = {clean(sheet.title): sheet for sheet in book.worksheets}
    for sheet in sheets.values():
        sheet.reset_dimensions()  # Some programs record too small a size, which would cut rows off.
    return sheets


def _rows(values: Any, formulas: Any) -> Iterator[list[str]]:
    sources = formulas.iter_rows() if formulas else None
    unescaped = lru_cache(MAX_COLUMNS)(unescape)  # A long text may fill a row before anything has counted it.
    for row in values.iter_rows():
        texts = [unescaped(cell.value) if isinstance(cell.value, str) else _text(cell) for cell in row]
        for index, source in enumerate(next(sources) if sources else ()):
            # A formula whose result is empty text has that type saved with it.
            if source.data_type == "f" and row[index].value is None and row[index].data_type != "str":
                texts[index] = UNCALCULATED
        yield texts


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, float):
        is_shown_as_fraction = 0 < value < 1 and "?/" in cell.number_format
        return str(Fraction(value).limit_denominator(100)) if is_shown_as_fraction else f"{value:.15g}"
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    return "" if value is None else str(value)
