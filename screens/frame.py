"""The parts of a seat's screen, and which of them has the keyboard."""

from collections.abc import Callable, Sequence

from textual import on

from session_tui.commands.offers.model import Thing
from session_tui.connection import Connection
from session_tui.views.model import LogLine

from .body import TableBody
from .forms.opening import dialog_for
from .link import TableLink
from .messages import Drafted, Heard
from .shell import BaseScreen, Shell
from .tabs.catalog import FIGHT, LIBRARY, TABS
from .tabs.tab import TableTab
from .tabs.tree import LeftTheList
from .widgets.header import TableHeader
from .widgets.prompt import Prompt, PromptMoved
from .widgets.prompt_bar import CompletionList, PromptBar


class TableFrame(BaseScreen[None]):
    """The header, the tabs, the log and the prompt, with the ways to move among them. It gives no key a meaning."""

    BLANK = True

    def __init__(self, app: Shell, connection: Connection) -> None:
        super().__init__()
        self.table = TableLink(app, self, connection, dialog_for)
        self.prompt = Prompt(self.table)
        self.body = TableBody(self.table, self.prompt)
        self._header = TableHeader(self.table, [entry.title for entry in TABS], lambda: self.body.index)
        self._completions: CompletionList | None = None
        self._asked = ""
        """The id of the request that this seat was last seen to be asked."""
        self._knows_of_fight = bool(self.table.view.fight)

    @property
    def tab(self) -> TableTab:
        return self.body.tab

    def on_resize(self) -> None:
        self.tab.fit_width()
        self.redraw()

    def select_own_row(self) -> None:
        if self.table.me and self.body.index <= FIGHT:
            self.tab.reveal(Thing("character", self.table.me.id))

    def on_descendant_focus(self) -> None:
        if self.prompt.is_open and self.focused is not self.prompt and self.table.progress is None:
            self.prompt.action_leave()  # For a field that was clicked.
        if self.focused is not self.prompt:
            self.body.enter_log(self.focused is self.body.log_panel)
        self.redraw()

    @on(Heard)
    async def _hear(self) -> None:
        if self.table.progress is not None and self.focused is self.prompt and not self.prompt.stays:
            self.action_to_list()
        await self._follow_fight()
        self.follow_question()
        self.app.redraw()

    async def _follow_fight(self) -> None:
        """A new fight takes a player to its tab, once they are not in the midst of something or reading."""
        if not self.table.view.fight or self.body.index == FIGHT or self.table.seat.is_gm:
            self._knows_of_fight = bool(self.table.view.fight)
        elif not self._knows_of_fight and self.is_active and self.focused is self.tab.main:
            self._knows_of_fight = True
            await self.action_tab(FIGHT)

    def follow_question(self) -> None:
        """A player has no y or x, so a new question takes the keys from their list."""
        question, asked = self.table.question, self._asked
        self._asked = question.id if question and question.kind != "proposal" else ""
        if self.focused is self.body.question and (question is None or (asked and not self._asked and self.table.me)):
            self.action_to_list()
        elif self._asked not in ("", asked) and self.table.me and self.focused is self.tab.main:
            self.set_focus(self.body.question)

    @on(Drafted)
    def _draft(self, event: Drafted) -> None:
        self.prompt.open(event, stays=self.prompt.is_open and self.prompt.stays)

    @on(PromptMoved)
    async def _follow_prompt(self) -> None:
        self.query_one(PromptBar).display = self.prompt.is_open
        if self.prompt.is_open:
            self.set_focus(self.prompt, scroll_visible=False)
        elif self.focused in (self.prompt, None):
            self.set_focus(self.body.log_panel if self.body.is_in_log else self.tab.main, scroll_visible=False)
        self.redraw()
        if self.prompt.cycle and self._completions is None:
            self._completions = CompletionList(self.prompt)
            await self.mount(self._completions)
        if self._completions:
            self._completions.follow_prompt(lift=2 + self.body.status.count(self.body.status.room.width))

    def action_prompt(self) -> None:
        self.prompt.open(Drafted(""))

    @on(LeftTheList)
    def _leave_list(self, event: LeftTheList) -> None:
        if event.step < 0:
            self.set_focus(self._header)
        elif not event.step:
            self.action_to_list()
        elif self.table.question:
            self.set_focus(self.body.question)

    def action_to_list(self) -> None:
        self.body.enter_log(False)
        self.set_focus(self.tab.main, scroll_visible=False)

    def enter_log(self) -> None:
        self.set_focus(self.body.log_panel, scroll_visible=False)

    def step_panel(self, step: int) -> None:
        """The list, the question, the log, and then whatever of the tab can be scrolled."""
        body, main = self.body, self.tab.main
        shown = (each for each in self.tab.query("*") if each.display and each.region and each.focusable)
        question = [body.question] if self.table.question else []
        panels = [main, *question, body.log_panel, *(each for each in shown if each is not main)]
        at = panels.index(self.focused) if self.focused in panels else 0
        self.set_focus(panels[(at + step) % len(panels)], scroll_visible=False)

    async def action_tab(self, index: int) -> None:
        is_new = not self.body.has_shown(index)
        with self.app.batch_update():
            await self.body.show(index)
            if is_new:
                self.select_own_row()
            self.body.enter_log(False)
            if self.focused is not self.prompt:
                self.action_to_list()
            self.redraw()

    async def action_step_tab(self, step: int) -> None:
        stays = self.focused is self._header
        await self.action_tab((self.body.index + step) % len(TABS))
        if stays:
            self.set_focus(self._header)

    async def open_page(self, title: str) -> None:
        await self.action_tab(LIBRARY)
        self.tab.reveal(Thing("page", title))
        self.table.mail.open(lambda letter: letter.page == title)
        self.redraw()

    def read(
        self, title: str, lines: Sequence[LogLine], must_be_seen: bool = False, then: Callable[[], None] | None = None
    ) -> None:
        """`then` follows when the reader is closed."""
        from .dialogs.reader import TextReader

        reader = TextReader(title, lines, not must_be_seen, over_prompt=self.prompt.is_open)
        self.app.push_screen(reader, (lambda _: then()) if then else None)

    def action_leave(self) -> None:
        from .dialogs.questions import offer_to_leave

        if self.table.connection.present:
            offer_to_leave(self.table)
        elif self.is_active:
            self.dismiss()
