"""The list of campaigns: resume one, create one, try a demo, or take the tour."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from session_tui import lobby
from session_tui.errors import Refusal
from session_tui.game.seat import GM
from session_tui.rules import load
from session_tui.text import local_time
from session_tui.text import width as text_width

from .drawing.columns import GridColumn, TextGrid, grid
from .drawing.lines import Callback, Hint, Span, TextLine, clip, paragraph, titled
from .drawing.log_lines import where_it_left_off
from .drawing.notices import error_rows
from .entries import MenuItem
from .keyboard.keymap import SeatKeys, stroke_of
from .keyboard.keys import FIVE, START_KEYS
from .shell import BaseScreen, Shell
from .widgets.footer import KeyFooter, hints_line
from .widgets.panel import Labels, Panel
from .widgets.rows import RowActivated, RowList

_COLUMNS = (GridColumn(least=22), GridColumn(optional=True), GridColumn(least=16))
_NEW = "An empty table, with the rules of your choice. Every change is saved as it is made, and can be undone."
_DEMO = "A fresh copy of a campaign in full swing, with a party, a fight and tasks. Try anything you like on it."
_TOUR = (
    "New here? Press Enter, choose your game, and learn its five keys in a demo, "
    "with a card that says what to press. You can leave it at any time."
)


class CampaignOpener(Protocol):
    """What opens a campaign's folder at the table, with or without the tour."""

    def __call__(self, folder: Path, guided: bool = False) -> None: ...


class StartEntry(NamedTuple):
    """A row of the list: a campaign, or something else to do."""

    name: str
    ruleset: str
    action: Callback
    about: str = ""
    campaign: lobby.Summary | None = None

    @property
    def identity(self) -> Hashable:
        return self.campaign.folder if self.campaign else (self.name, self.ruleset)

    @property
    def cells(self) -> list[TextLine]:
        if self.campaign is None:
            return [[Span(self.name)], [Span(self.ruleset, "dim")], []]
        trouble = "! played in two places" if self.campaign.histories else "✗ cannot be opened"
        standing = Span(trouble, "bold") if self.campaign.problem else Span(self.campaign.standing)
        return [[Span(self.name, "bold")], [Span(self.ruleset, "dim")], [standing]]


def _lay_out(entries: Sequence[StartEntry], width: int) -> TextGrid:
    return grid(_COLUMNS, [entry.cells for entry in entries], width)


class EntryDetails(Panel):
    """Where a campaign left off, or what a new one or a demo is."""

    def __init__(self, entry: Callable[[], StartEntry], first_keys: Sequence[Hint]) -> None:
        super().__init__()
        self._entry, self._first_keys = entry, first_keys

    def window(self, top: int, width: int, height: int) -> list[TextLine]:
        campaign = self._entry().campaign
        if campaign is None:
            margin = max(text_width(hint.stroke) for hint in self._first_keys)
            rows = [clip(hint._replace(stroke=hint.stroke.rjust(margin)).line, width) for hint in self._first_keys]
            return [*paragraph(self._entry().about, width), [], [Span("At the table", "bold")], *rows][:height]
        if campaign.problem:
            return paragraph(campaign.problem, width)[:height]
        return where_it_left_off(campaign, width, height)

    def labels(self) -> Labels:
        entry = self._entry()
        if entry.campaign is None or entry.campaign.problem:
            return [Span(entry.name if entry.campaign else entry.name[2:])], []
        played = f"last played {local_time(entry.campaign.modified)}"
        return titled("Where you left off", played), []


class StartScreen(BaseScreen[None]):
    """What the host sees while no campaign is open."""

    CSS_PATH = "start.tcss"
    AUTO_FOCUS = "#campaigns"
    BINDINGS = [Binding("ctrl+c", "leave", show=False)]

    def __init__(self, app: Shell, open_campaign: CampaignOpener, problems: Sequence[str]) -> None:
        super().__init__()
        self._open_campaign, self._keys = open_campaign, SeatKeys(GM, app.settings.keys, START_KEYS)
        self._problem = "\n".join(problems)
        self._entries = self._find_entries()
        self._list = RowList(lambda: self._entries, lambda entry: entry.identity, _lay_out, id="campaigns")
        self._list.title, self._list.has_headings = "Campaigns", False

    def _find_entries(self) -> list[StartEntry]:
        campaigns = [StartEntry(c.name, c.ruleset, partial(self._resume, c), campaign=c) for c in lobby.campaigns()]
        tour = StartEntry("▷ Take the tour", "two minutes", partial(self.action_demo, guided=True), _TOUR)
        others = [
            StartEntry("+ New campaign", "", self.action_new, _NEW),
            *(StartEntry("▷ Try the demo", name, partial(self._try, name), _DEMO) for name in load.SHIPPED),
            StartEntry("◐ Choose a theme", "", self.action_theme, "Dark or light. Each is tried on as you move."),
        ]
        return [*campaigns, *others, tour] if campaigns else [tour, *others]

    def compose(self) -> ComposeResult:
        keys = self._keys
        title = [Span(" session-tui", "bold"), Span(" · fights, checks and downtime on one clock", "dim")]
        first = [Hint(stroke, meaning) for stroke, meaning in FIVE]
        yield Panel(lambda width: [title], id="title")
        yield Vertical(self._list, EntryDetails(lambda: self._entry, first))
        yield Panel(lambda width: error_rows(self._problem, width) or [[]], id="problem")
        named = (key for key in keys.keys if key.label and keys.stroke(key.id))
        hints = [Hint(keys.stroke(key.id), key.label, partial(self._use, key.id)) for key in named]
        yield KeyFooter(lambda width: hints_line(hints, [], width))

    async def _use(self, key_id: str) -> None:
        await self.run_action(key_id.removeprefix("start."))

    @property
    def _entry(self) -> StartEntry:
        return self._list.current or self._entries[0]

    async def intercepts(self, key: events.Key) -> bool:
        self._warn("")
        ids = [each for each in self._keys.ids_on(stroke_of(key)) if each.startswith("start.")]
        if ids:
            await self._use(ids[0])
        return bool(ids)

    def _warn(self, text: str) -> None:
        self._problem = text
        self.redraw()

    def _open(self, find: Callable[[], Path], guided: bool = False) -> None:
        try:
            self._open_campaign(find(), guided)
        except Refusal as refusal:
            self._entries = self._find_entries()  # Trying may have shown that there are two histories.
            self._warn(str(refusal))

    def _resume(self, campaign: lobby.Summary) -> None:
        def go_on_with(history: lobby.History) -> Path:
            lobby.choose_history(campaign.folder, history.key)
            return campaign.folder

        if campaign.histories:
            from .dialogs.histories import HistoryChooser

            self.app.push_screen(HistoryChooser(campaign, lambda history: self._open(partial(go_on_with, history))))
        else:
            self._open(lambda: campaign.folder)

    def _try(self, ruleset: str, guided: bool = False) -> None:
        self._open(partial(lobby.create_demo, ruleset), guided)

    @on(RowActivated)
    def action_open(self) -> None:
        self._entry.action()

    def action_new(self) -> None:
        from .forms.campaign import CampaignForm

        self.app.push_screen(CampaignForm(self._open_campaign))

    def action_demo(self, guided: bool = False) -> None:
        from .dialogs.menu import Menu

        games = [MenuItem(name, partial(self._try, name, guided)) for name in load.SHIPPED]
        self.app.push_screen(Menu("Which game?" if guided else "Which demo?", games))

    def action_theme(self) -> None:
        from .dialogs.themes import ThemeChooser

        self.app.push_screen(ThemeChooser(self.app, self._warn))

    def action_leave(self) -> None:
        self.app.exit()
