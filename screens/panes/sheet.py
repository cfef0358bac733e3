"""A player's own sheet."""

from typing import TYPE_CHECKING

from ..widgets.lines import Line
from .characters import CharactersPane

if TYPE_CHECKING:
    from ..table_scene import TableScene


class SheetPane(CharactersPane):
    places = ("sheet",)

    def __init__(self, table: "TableScene") -> None:
        super().__init__(table)
        self.sheet.focused = True

    def move(self, key: str) -> bool:
        return self.sheet.skills.press(key)

    def height_wanted(self, width: int, height: int) -> int:
        return self.sheet.height_wanted(width)

    def draw(self, width: int, height: int) -> list[Line]:
        return self.sheet.draw(width, height)

    def do_roll(self) -> None:
        self.roll_skill()
