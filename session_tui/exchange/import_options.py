"""An import as the GM asked for it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from session_tui.text import clean

ImportTarget = Literal["party", "npcs", "bestiary", "prices"]


@dataclass(frozen=True)
class ImportOptions:
    """The file, what it is to become, and the other words of the line."""

    path: Path
    target: ImportTarget = "party"
    abilities: str = ""
    """Scores or modifiers, if the GM has said."""
    ranks: bool = False
    hidden: bool = False
    sheet: str = ""
    encoding: str = ""
    whole: bool = False
    """The GM named no target, so a backup's creatures come in as well as its party."""

    @property
    def file(self) -> str:
        return clean(self.path.name)

    @property
    def full_sheets(self) -> bool:
        return self.target == "party" or self.ranks
