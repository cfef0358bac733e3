"""What every file format is read into: a record for each character, under headers that nobody has judged yet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from session_tui import names
from session_tui.errors import Refusal
from session_tui.exchange.import_options import ImportTarget
from session_tui.exchange.statblocks.form import Paragraph
from session_tui.game.model.bestiary import CreatureGroup
from session_tui.text import brief, listed

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 60_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 500
MAX_CELLS = 1_000_000
MAX_CHARACTERS = 20_000_000

TITLES: dict[ImportTarget, str] = {
    "party": "party|characters?|pcs?|players?|playercharacters|heroes",
    "npcs": "npcs?",
    "bestiary": "bestiary|monsters?|monsterlist|creatures?|enemies",
    "prices": "prices|pricelist",
}


class Faulty(str):
    """A cell that holds a spreadsheet's error in place of a value."""


class SeveralLines(str):
    """A cell whose lines have been run together."""

    lines: list[str]


@dataclass
class RawRecord:
    """One character's cells, as the file has them."""

    place: str
    """Such as “row 3”."""
    cells: dict[int, str]
    """Those that are not empty, by their header's index."""
    fault: str = ""
    """Why none of it can be trusted."""
    kept: dict[str, str] = field(default_factory=dict)
    """The whole text of cells that were only partly read, by the header to keep it under."""
    paragraphs: list[Paragraph] | None = None
    """Its traits and actions, where the file lists them one by one."""


@dataclass
class Listing:
    """A file's list of characters, and what the GM should be told about how it was read."""

    file: str
    headers: list[str]
    places: list[str]
    """Of each header, such as “column B”. Empty where the header itself says enough."""
    records: list[RawRecord]
    notes: list[str] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)
    """The words that the notes advise adding to the line."""
    remarks: dict[tuple[int, str], dict[str, None]] = field(default_factory=dict)
    """For a column and what was left of its cells, the places of the records."""
    taken_apart: set[int] = field(default_factory=set)
    """Columns whose figures are now in columns of their own."""
    encounters: dict[str, list[CreatureGroup]] = field(default_factory=dict)
    has_totals: bool = False
    """Its format says that its skills are not ranks."""
    _added: dict[tuple[str, int | None], int] = field(default_factory=dict)

    def keyed(self, header: str) -> int:
        """The column for a key of YAML or JSON."""
        return self._column(header, (header, None), "")

    def part(self, header: str, within: int) -> int:
        """The column for one figure of another column's cells, whose place in the file it shares."""
        return self._column(header, (names.fold(header), within), self.places[within])

    def _column(self, header: str, key: tuple[str, int | None], place: str) -> int:
        if key not in self._added:
            if len(self._added) >= MAX_COLUMNS:
                raise too_many(self.file, MAX_COLUMNS, "different keys or skills")
            self._added[key] = len(self.headers)
            self.headers.append(header)
            self.places.append(place)
        return self._added[key]

    def partly_read(self, record: RawRecord, column: int, remark: str) -> None:
        """Call this while the cell is still whole."""
        self.remarks.setdefault((column, remark), {})[record.place] = None
        record.kept.setdefault(f"{self.headers[column]} text", str(record.cells[column]))

    def label(self, column: int) -> str:
        return brief(self.headers[column]) or f"{self.places[column]} (no header)"

    def column_name(self, column: int) -> str:
        header, place = brief(self.headers[column]), self.places[column]
        return f"{place} ({header})" if place and header else place or header

    def where(self, record: RawRecord, column: int) -> str:
        return f"{record.place}, {self.column_name(column)}"


def too_many(file: str, most: int, what: str) -> Refusal:
    return Refusal(f"{file} has more than {most:,} {what}, which is the limit. Split it, or delete what is not needed.")


def no_sheets(file: str) -> Refusal:
    return Refusal(f"{file} has no sheets to choose from. Leave out sheet=.")


def is_title(title: str, target: ImportTarget) -> bool:
    return bool(re.fullmatch(TITLES[target], names.fold(title)))


def choose_sheet(file: str, titles: Sequence[str], target: ImportTarget) -> str:
    """Of the sheets that hold characters, the one whose title says that it is meant, or the only one that may be."""
    opposed: tuple[ImportTarget, ...] = ("npcs", "bestiary") if target == "party" else ("party",)
    fitting = (
        [title for title in titles if is_title(title, target)]
        or [title for title in titles if not any(is_title(title, other) for other in opposed)]
        or titles
    )
    if len(fitting) > 1:
        raise Refusal(f'{file} has several lists: {listed(titles)}. Say which, as in sheet="{fitting[0]}".', ["sheet="])
    return fitting[0]
