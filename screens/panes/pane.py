"""What every tab's pane has."""

from typing import TYPE_CHECKING

from session_tui.views.model import CharacterView, TableView

from ..keys import Key
from ..widgets.editor import Editor
from ..widgets.lines import Line, Span, clickable

if TYPE_CHECKING:
    from ..table_scene import TableScene


class Pane:
    places: tuple[str, ...] = ()
    """Whose keys are live here."""
    wants_log = True
    search: Editor | None = None
    searching = False

    def __init__(self, table: "TableScene") -> None:
        self.table = table

    @property
    def view(self) -> TableView:
        return self.table.view

    @property
    def character(self) -> CharacterView | None:
        """The selected one, which other tabs take up."""
        return None

    def stroke(self, key_id: str) -> str:
        return self.table.keymap.stroke(key_id)

    def draw(self, width: int, height: int) -> list[Line]:
        """Exactly this large."""
        raise NotImplementedError

    def height_wanted(self, width: int, height: int) -> int:
        """The log gets what is left of the height."""
        return height

    def height_used(self, width: int, height: int) -> int:
        """As much as it has a use for, when it need not share with the log."""
        return self.height_wanted(width, height)

    def reference(self, width: int) -> list[Line]:
        """A box of things to look up, for a screen with room to spare."""
        return []

    def move(self, key: str) -> bool:
        """Take a key that moves about, and say whether it did."""
        return False

    def subjects(self) -> dict[str, str]:
        """What a key's line can name."""
        return {}

    def label(self, key: Key) -> str:
        """The key's word in the key line. Empty while it is of no use."""
        if key.id == "table.next":
            is_live = self.table.is_my_turn or (self.table.seat.is_gm and self.view.fight and "fight" in self.places)
            return ("end turn" if self.table.me else key.label) if is_live else ""
        if key.id == "table.say" and self.table.seat.is_gm and not self.view.around.hosting:
            return ""
        return "" if key.id == "table.search" and self.search is None else key.label

    def follow(self, before: TableView) -> None:
        """This seat's own command has changed the view."""

    def hear_lines(self) -> None:
        """The log has grown."""

    def searched(self) -> None:
        """The search's text has changed."""

    def begin_search(self) -> None:
        self.table.prompt.leave()
        self.searching = True
        self._set_search("")

    def _set_search(self, text: str) -> None:
        if self.search and self.search.text != text:
            self.search.set(text)
            self.searched()

    def paste(self, text: str) -> None:
        if self.search:
            self.search.insert(" ".join(text.split()))
            self.searched()

    def press(self, key: str) -> bool:
        if not (self.search and self.searching):
            if key == "escape" and self.search and self.search.text:
                self._set_search("")
                return True
            return self.move(key)
        before = self.search.text
        if key in ("escape", "ctrl+c"):
            self._set_search("")
        if key in ("escape", "ctrl+c", "enter", "tab"):
            self.searching = False
        elif not self.search.press(key):
            self.move(key)
        elif self.search.text != before:
            self.searched()
        return True

    def search_row(self, width: int, hint: str) -> Line:
        assert self.search is not None
        line = [
            Span(f"{self.stroke('table.search')} ", "accent bold"),
            *self.search.draw(width - 2, hint, self.searching),
        ]
        return line if self.searching or not self.table.connection.present else clickable(line, self.begin_search)
