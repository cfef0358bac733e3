"""An xlsx workbook's sheets as grids of cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from typing import Any

import openpyxl

from session_tui import names
from session_tui.errors import Refusal
from session_tui.exchange.formats.grid import UNCALCULATED, Grid, collect
from session_tui.exchange.formats.listing import MAX_CELLS, MAX_UNPACKED_BYTES, too_many
from session_tui.text import clean

MAX_SHEETS = 100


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
    has_formulas = _vet(content, file)
    values = _sheets(content, data_only=True)
    if len(values) > MAX_SHEETS:
        raise too_many(file, MAX_SHEETS, "sheets")
    formulas = _sheets(content, data_only=False) if has_formulas else {}
    shown = [title for title, sheet in values.items() if sheet.sheet_state == "visible"]
    chosen = [names.pick_name(wanted, values, "sheet")] if wanted else shown
    return {title: collect(_rows(values[title], formulas.get(title)), file) for title in chosen}, list(values)


def _vet(content: bytes, file: str) -> bool:
    """Refuse what is too large before any of it is parsed, and tell whether there are formulas."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_many(file, MAX_UNPACKED_BYTES, "bytes once unpacked")
        cells, has_formulas = 0, False
        for part in archive.infolist():
            with archive.open(part) as packed:
                xml = packed.read(part.file_size)
            if b"<!ENTITY" in xml:
                raise ValueError("No spreadsheet defines entities, which can expand without end")
            cells += xml.count(b"<c ") + xml.count(b"<c>")
            has_formulas = has_formulas or bool(re.search(rb"[/:]f>", xml))
    if cells > MAX_CELLS:
        raise too_many(file, MAX_CELLS, "cells")
    return has_formulas


def _sheets(content: bytes, data_only: bool) -> dict[str, Any]:
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False)
    sheets: dict[str, Any] = {clean(sheet.title): sheet for sheet in book.worksheets}
    for sheet in sheets.values():
        sheet.reset_dimensions()  # Some programs record too small a size, which would cut rows off.
    return sheets


def _rows(values: Any, formulas: Any) -> Iterator[list[str]]:
    sources = formulas.iter_rows() if formulas else None
    for row in values.iter_rows():
        texts = [_text(cell.value) for cell in row]
        for index, source in enumerate(next(sources) if sources else ()):
            # A formula whose result is empty text has that type saved with it.
            if source.data_type == "f" and row[index].value is None and row[index].data_type != "str":
                texts[index] = UNCALCULATED
        yield texts


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    return "" if value is None else str(value)
