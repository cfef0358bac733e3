"""What every tab has."""

from collections.abc import Callable, Iterable
from functools import partial

from textual import on
from textual.actions import SkipAction
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Input

from session_tui.quoting import Value
from session_tui.views.model import CharacterView, TableView

from ..drawing.lines import Span, TextLine, titled
from ..keyboard.keys import BY_ID, BoundKey
from ..link import TableLink
from ..styles import content
from ..widgets.inputs import LineInput
from ..widgets.panel import Labels
from ..widgets.rows import RowActivated
from ..widgets.stack import Stack

_WHILE_LOOKING_ON = ("go_right", "go_left", "back")


class SearchBox(LineInput):
    """The arrows move in what it finds."""

    BINDINGS = [
        Binding("enter,tab", "done", "done"),
        Binding("up", "pass_on('move(-1)')", "move", key_display="↑↓"),
        Binding("down", "pass_on('move(1)')", show=False),
        Binding("pageup", "pass_on('turn_page(-1)')", show=False),
        Binding("pagedown", "pass_on('turn_page(1)')", show=False),
        Binding("escape,ctrl+c", "done(True)", "clear the search", key_display="esc"),
    ]

    def __init__(self, placeholder: str, results: Callable[[], Widget]) -> None:
        super().__init__(placeholder=placeholder)
        self._results = results

    def action_done(self, clears: bool = False) -> None:
        if clears:
            self.put("")
        self.screen.set_focus(self._results())

    async def action_pass_on(self, action: str) -> None:
        await self._results().run_action(action)


class TableTab(Stack):
    """One tab of the table: panels in a stack, and the actions of its keys. It holds no game state."""

    TITLE = ""
    PLACES: tuple[str, ...] = ()
    """Whose keys are live here. Its BINDINGS are `bindings(*PLACES)`."""
    WANTS_LOG = True
    REFERENCE_TITLE = ""
    BINDINGS = [
        Binding("right", "go_right", show=False),
        Binding("left", "go_left", show=False),
        Binding("escape", "back", show=False),
    ]

    main: Widget
    """What has the keys when the tab is shown."""
    aside: Widget | None = None
    """What → goes to."""
    search: SearchBox | None = None

    def __init__(self, table: TableLink) -> None:
        super().__init__()
        self.table = table

    @property
    def view(self) -> TableView:
        return self.table.view

    @property
    def character(self) -> CharacterView | None:
        """The selected one, which other tabs take up."""
        return None

    @property
    def is_aside(self) -> bool:
        return self.aside is not None and self.is_attached and self.screen.focused is self.aside

    def stroke(self, key_id: str) -> str:
        return self.table.keys.stroke(key_id)

    def labels(self) -> Labels:
        """For its main panel."""
        return [Span(self.TITLE)], []

    def entitle(self, note: str) -> None:
        """For a tab with a border of its own. Setting a title repaints it all, even if it is the same."""
        if self.border_title != (title := content(titled(self.TITLE, note))).markup:
            self.border_title = title

    def reference(self, width: int) -> list[TextLine]:
        """Things to look up, for a screen with room to spare."""
        return []

    def subjects(self) -> dict[str, Value]:
        """What WHO and IT stand for in a key's line."""
        return {}

    def label(self, key: BoundKey) -> str:
        """The key's word in the footer. Empty while it is of no use."""
        if key.id == "table.next":
            is_live = self.table.is_my_turn or (self.table.seat.is_gm and self.view.fight and "fight" in self.PLACES)
            return ("end turn" if self.table.me else key.label) if is_live else ""
        if key.id == "table.undo" and self.table.me:
            return ""
        if key.id == "table.say" and self.table.seat.is_gm and not self.view.around.hosting:
            return ""
        return "" if key.id == "table.search" and self.search is None else key.label

    def follow(self, before: TableView) -> None:
        """This seat's own command has changed the view."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.table.connection.present:
            return action in _WHILE_LOOKING_ON
        return not self.table.keys.forbids(self.PLACES, action, parameters)

    def action_send(self, key_id: str) -> None:
        self.table.use_line(BY_ID[key_id].line, self.subjects())

    def action_go_right(self) -> None:
        if self.aside:
            self.screen.set_focus(self.aside, scroll_visible=False)

    def action_go_left(self) -> None:
        self.screen.set_focus(self.main, scroll_visible=False)

    def action_back(self) -> None:
        if self.is_aside:
            self.action_go_left()
        elif self.search and self.search.value:
            self.search.put("")
        else:
            raise SkipAction

    @on(RowActivated)
    async def _activate(self) -> None:
        """A double click does what Enter does by default."""
        for key in self.table.keys.among(self.PLACES):
            if "enter" in key.default.split():
                await self.run_action(key.action)

    def search_box(self, hint: str) -> SearchBox:
        return SearchBox(f"{self.stroke('table.search')} {hint}", lambda: self.main)

    def begin_search(self) -> None:
        if self.search:
            self.search.put("")
            self.screen.set_focus(self.search, scroll_visible=False)

    def searched(self) -> None:
        """The search's text has changed."""

    @on(Input.Changed)
    def _search(self) -> None:
        self.searched()
        self.app.redraw()

    def choose_by_letter(self, title: str, lines: Iterable[tuple[str, str]]) -> None:
        """A menu of labels, each with the command that it sends."""
        from ..dialogs.menu import Menu, lettered

        self.app.push_screen(Menu(title, lettered((label, partial(self.table.send, line)) for label, line in lines)))

    def confirm(self, question: str, yes: str, no: str, line: str, text: str = "") -> None:
        from ..dialogs.menu import confirmation

        self.app.push_screen(confirmation(question, yes, no, lambda: self.table.send(line), text))

    def plan_task(self, who: CharacterView, words: str = "") -> None:
        from ..forms.task import TaskForm

        self.app.push_screen(TaskForm(self.table, who, words))

    def import_file(self, target: str) -> None:
        from ..dialogs.importing import choose_import

        choose_import(self.table, target)
