"""Finding the list in a grid of cells: its header, which way it runs, and which rows are not characters."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

from session_tui.errors import Refusal
from session_tui.exchange.formats.formula_guard import SUMMING_UP, unguarded
from session_tui.exchange.formats.grid import HEADER_WITHIN, Grid, Heading
from session_tui.exchange.formats.headers import Vocabulary
from session_tui.exchange.formats.listing import MAX_COLUMNS, Faulty, Listing, RawRecord
from session_tui.text import brief, listed

_ERROR = re.compile(r"#(?:N/A|NAME\?|[A-Z/0-]+!)|Err:[0-9]+")
_COMMENT = re.compile(r"#+ |#+[^\W\d].*|//")
_REMARK = re.compile(r"[*(].*|.*:(?: .*)?|.*[0-9]{4}.*|(?:\S+ ){5}.*|[0-9]+ (?:rows|records).*|page [0-9].*", re.I)


def _score(line: Iterable[str], vocabulary: Vocabulary) -> int:
    return len({meaning.key for cell in line if cell and (meaning := vocabulary.meaning(cell))})


def header_score(rows: Sequence[Sequence[str]], vocabulary: Vocabulary) -> int:
    """How many fields the likeliest header names, along a row or down a column."""
    return max((_score(line, vocabulary) for line in (*rows, *zip_longest(*rows, fillvalue=""))), default=0)


def has_listing(grid: Grid, vocabulary: Vocabulary) -> bool:
    return header_score(list(islice(grid.values(), HEADER_WITHIN)), vocabulary) > 1


def _header(grid: Grid, vocabulary: Vocabulary) -> tuple[int, int]:
    """The likeliest header's score and row number. A title may name a field too, but fewer than the header does."""
    lines = islice(grid.items(), HEADER_WITHIN)
    merits = [(_score(line, vocabulary), sum(map(bool, line)), -number) for number, line in lines]
    score, _, number = max(merits, default=(0, 0, 0))
    return score, -number


def _turned(grid: Grid) -> Grid:
    columns = zip_longest(*grid.values(), fillvalue="")
    return {number: list(column) for number, column in enumerate(columns, 1) if any(column)}


def _letters(number: int) -> str:
    return _letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


def find_listing(grid: Grid, file: str, vocabulary: Vocabulary, can_slip: bool) -> Listing | None:
    """None if it has no header. `can_slip` is for text, where a stray separator shifts the rest of its row."""
    comments = {number for number, row in grid.items() if _is_comment(row, vocabulary) or isinstance(row, Heading)}
    grid = {number: row for number, row in grid.items() if number not in comments}
    score, top = _header(grid, vocabulary)
    # Characters may be called Will or Spot, so a header that is understood throughout is never doubted.
    is_sure = score > 1 and all(vocabulary.meaning(cell) for cell in grid[top] if cell)
    turned = {} if is_sure or len(grid) > MAX_COLUMNS else _turned(grid)
    turned_score, left = _header(turned, vocabulary)
    if turned_score > score:
        lines = {f"column {_letters(number)}": line for number, line in turned.items() if number > left}
        listing = Listing(
            file, turned[left], [f"row {number}" for number in grid], [], [f"Each column is one {vocabulary.entry}."]
        )
    elif score:
        lines = {f"row {number}": line for number, line in grid.items() if number > top}
        width = max(map(len, grid.values()))
        headers = _with_upper_tier(grid[top], grid.get(top - 1, []), width, vocabulary)
        listing = Listing(file, headers, [f"column {_letters(number + 1)}" for number in range(width)], [])
    else:
        return None
    _fill(listing, lines, file, vocabulary, len(grid[top]) if can_slip and turned_score <= score else 0)
    if below := [f"row {number}" for number in sorted(comments) if number > top]:
        listing.notes.append(f"Left out, as comments or headings: {listed(below)}.")
    return listing


def _is_comment(row: Sequence[str], vocabulary: Vocabulary) -> bool:
    return bool(_COMMENT.match(row[0])) and not _ERROR.fullmatch(row[0]) and not vocabulary.meaning(row[0])


def _with_upper_tier(header: list[str], above: list[str], width: int, vocabulary: Vocabulary) -> list[str]:
    """In a header of two rows, a merged cell has its text in the upper one."""
    pairs = zip_longest(header + [""] * (width - len(header)), above, fillvalue="")
    return [cell or (upper if vocabulary.meaning(upper) else "") for cell, upper in pairs]


def _fill(listing: Listing, lines: dict[str, list[str]], file: str, vocabulary: Vocabulary, width: int) -> None:
    """`width` is how many cells a line should have, if that tells anything."""
    header = [cell for cell in listing.headers if cell]
    left_out, short = [], []
    for place, line in lines.items():
        filled = [cell for cell in line if cell]
        if filled == header and all(a == b for a, b in zip(line, listing.headers, strict=False)):
            continue
        if not listing.records and _is_lower_tier(line, listing.headers, vocabulary):
            continue
        if len(filled) > 1 and not any(cell[-1].isdigit() for cell in filled) and _is_header(filled, vocabulary):
            raise Refusal(f"{file}: {place} begins a second list. Give each list a file or a sheet of its own.")
        is_remark = len(filled) == 1 < len(header) and _REMARK.fullmatch(filled[0])
        if is_remark or re.fullmatch(SUMMING_UP, filled[0], re.IGNORECASE):
            left_out.append(f"{place} (“{brief(filled[0])}”)")
            continue
        cells = {i: Faulty(c) if _ERROR.fullmatch(c) else unguarded(c) for i, c in enumerate(line) if c}
        slipped = "It has more cells than the header. Put quotes around a cell that holds the separator."
        listing.records.append(RawRecord(place, cells, slipped if width and any(line[width:]) else ""))
        short += [place] if width and any(listing.headers[len(line) :]) else []
    if left_out:
        listing.notes.append(f"Left out, as totals or remarks: {listed(left_out)}.")
    if short:
        listing.notes.append(f"Fewer cells than the header, so the last ones count as blank: {listed(short)}.")


def _is_lower_tier(line: list[str], headers: list[str], vocabulary: Vocabulary) -> bool:
    """Whether the header of the names is merged down into this line."""
    is_merged = any(a == b and vocabulary.key(a) == "name" for a, b in zip(line, headers, strict=False))
    return is_merged and _is_header(line, vocabulary) and not any(cell[-1:].isdigit() for cell in line)


def _is_header(cells: Sequence[str], vocabulary: Vocabulary) -> bool:
    keys = {meaning.key for cell in cells if (meaning := vocabulary.meaning(cell))}
    return "name" in keys and len(keys) > 1
