"""What every file format is read into: a record for each character, under headers that nobody has judged yet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from session_tui import names
from session_tui.errors import Refusal
from session_tui.text import listed

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 60_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 500
MAX_CELLS = 1_000_000

Target = Literal["party", "npcs", "bestiary"]
TITLES: dict[Target, str] = {
    "party": "party|characters?|pcs?|players?|playercharacters|heroes",
    "npcs": "npcs?",
    "bestiary": "bestiary|monsters?|monsterlist|creatures?|enemies",
}


class Faulty(str):
    """A cell that holds a spreadsheet's error in place of a value."""


class RawRecord(NamedTuple):
    place: str
    """Such as “row 3”."""
    cells: dict[int, str]
    """Those that are not empty, by their header's index."""
    fault: str = ""
    """Why none of it can be trusted."""


@dataclass
class Listing:
    headers: list[str]
    places: list[str]
    """Of each header, such as “column B”. Empty where the header itself says enough."""
    records: list[RawRecord]
    notes: list[str] = field(default_factory=list)
    """What the GM should know of how it was read."""

    def add_column(self, header: str, within: int) -> int:
        """For a part of another column's cells, whose place in the file it shares."""
        self.headers.append(header)
        self.places.append(self.places[within])
        return len(self.headers) - 1

    def label(self, column: int) -> str:
        return brief(self.headers[column]) or f"{self.places[column]} (no header)"

    def where(self, record: RawRecord, column: int) -> str:
        header, place = brief(self.headers[column]), self.places[column]
        return f"{record.place}, " + (f"{place} ({header})" if place and header else place or header)


def brief(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def too_many(file: str, most: int, what: str) -> Refusal:
    return Refusal(f"{file} has more than {most:,} {what}, which is the limit. Split it, or delete what is not needed.")


def is_title(title: str, target: Target) -> bool:
    return bool(re.fullmatch(TITLES[target], names.fold(title)))


def choose_sheet(file: str, titles: Sequence[str], target: Target) -> str:
    """Of the sheets that hold characters, the one whose title says that it is meant, or the only one that may be."""
    opposed: tuple[Target, ...] = ("npcs", "bestiary") if target == "party" else ("party",)
    fitting = (
        [title for title in titles if is_title(title, target)]
        or [title for title in titles if not any(is_title(title, other) for other in opposed)]
        or titles
    )
    if len(fitting) > 1:
        raise Refusal(f'{file} has several lists: {listed(titles)}. Say which, as in sheet="{fitting[0]}".', ["sheet="])
    return fitting[0]
