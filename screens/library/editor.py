"""Writing a page. What is typed is kept on the host as a draft until it is saved or thrown away."""

import re
from collections.abc import Callable

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.timer import Timer
from textual.widgets import Input, OptionList, TextArea

from session_tui.commands.reply import Reply
from session_tui.commands.world import Manuscript
from session_tui.errors import Refusal
from session_tui.game.notebook.markup import MAX_PAGE, without_controls
from session_tui.quoting import command
from session_tui.storage.desk import UnsavedPage
from session_tui.views.log import searchable

from ..dialogs.dialog import Dialog
from ..dialogs.menu import Menu
from ..drawing.lines import Span, TextLine, paragraph
from ..drawing.notices import error_rows
from ..entries import MenuItem
from ..link import TableLink
from ..styles import content
from ..widgets.inputs import LineInput, Options
from ..widgets.panel import Panel

DRAFT_SECONDS = 0.4
MAX_OFFERED = 6
_OPEN_LINK = re.compile(r"\[\[([^\[\]|]{0,80})$")


def draft_of(table: TableLink, title: str) -> tuple[UnsavedPage, UnsavedPage]:
    """The page as it is saved, and as it was last typed."""
    page = table.connection.notebook().page(title)
    text = page.text if table.seat.is_gm else page.own
    saved = UnsavedPage(page.title, text, text, page.notes if page.character and table.seat.is_gm else None)
    return saved, next((each for each in table.connection.desk.drafts() if each.title == page.title), saved)


async def save(table: TableLink, draft: UnsavedPage, saved: UnsavedPage) -> Reply:
    notes = None if draft.notes == saved.notes else draft.notes
    reply = await table.connection.submit(
        command("rewrite", draft.title), None, Manuscript(draft.text, draft.replaces, notes)
    )
    if reply.ok:
        table.connection.desk.discard(draft.title)
        table.reply = reply
    return reply


def edit(table: TableLink, title: str, done: Callable[[], None]) -> None:
    try:
        table.app.push_screen(PageEditor(table, *draft_of(table, title)), lambda _: done())
    except Refusal as refusal:
        table.warn(str(refusal) if table.seat.is_gm else "This page cannot be read. Tell the GM.")


class LinkChosen(Message):
    """A key has taken the title that is offered."""


class PageArea(TextArea):
    """The box in which a page is typed. While titles are offered for a link, the arrows, Tab and Enter are theirs."""

    def __init__(self, text: str, offered: Options) -> None:
        super().__init__(text, compact=True, highlight_cursor_line=False)
        self.cursor_blink, self._offered = False, offered

    def on_key(self, event: events.Key) -> None:
        if self._offered.display and event.key in ("up", "down", "tab", "enter", "escape"):
            event.stop().prevent_default()
            if event.key == "escape":
                self._offered.display = False
            elif event.key in ("up", "down"):
                self._offered.action_move(1 if event.key == "down" else -1)
            else:
                self.post_message(LinkChosen())

    def on_paste(self, event: events.Paste) -> None:
        """One character too many gets in, so that saving says what the limit is."""
        event.stop().prevent_default()
        text = without_controls(event.text[: max(0, MAX_PAGE + 1 - len(self.text))])
        self.replace(text, *self.selection, maintain_selection_offset=False)


class PageEditor(Dialog):
    """The dialog in which a page is written. It offers titles for a link, and keeps a draft as one types."""

    BINDINGS = [
        Binding("ctrl+s", "save", "save", priority=True),
        Binding("tab,shift+tab", "app.focus_next", show=False),
    ]
    AUTO_FOCUS = "PageArea"

    def __init__(self, table: TableLink, saved: UnsavedPage, draft: UnsavedPage) -> None:
        super().__init__(saved.title + ("" if table.seat.is_gm else ": your notes"))
        self._table, self._saved, self._replaces = table, saved, draft.replaces
        prepared = table.view.backstage.encounters if table.view.backstage else ()
        self._titles = [*table.connection.notebook().titles(), *(each.title for each in prepared)]
        self._offered, self._matching = Options(), list[str]()
        self._offered.display = self._offered.can_focus = False
        self._area = PageArea(without_controls(draft.text), self._offered)
        notes = saved.notes if draft.notes is None else draft.notes
        self._notes = None if saved.notes is None else LineInput(notes or "", "Notes on the sheet: never shown")
        self._error, self._is_resumed = "", draft != saved
        self._keeping: Timer | None = None

    def contents(self) -> ComposeResult:
        yield from [self._notes] if self._notes else []
        yield from (self._area, self._offered, Panel(self._foot))

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def _foot(self, width: int) -> list[TextLine]:
        hint = "[[Link]]   %%yours alone%%   > [!secret] also yours" if self._table.seat.is_gm else "[[Link]]"
        hint = "This is the draft that you left." if self._is_resumed else hint
        return error_rows(self._error, width) or paragraph(hint, width, "dim")

    @property
    def _draft(self) -> UnsavedPage:
        return UnsavedPage(
            self._saved.title, self._area.text, self._replaces, self._notes.value if self._notes else None
        )

    @property
    def _is_changed(self) -> bool:
        return (self._draft.text, self._draft.notes) != (self._saved.text, self._saved.notes)

    @on(TextArea.Changed)
    @on(Input.Changed)
    def _typed(self) -> None:
        self._keeping = self._keeping or self.set_timer(DRAFT_SECONDS, self._keep)

    def _keep(self) -> None:
        desk = self._table.connection.desk
        self._stop_keeping()
        if not self._is_changed:
            desk.discard(self._saved.title)
        elif not desk.keep(self._draft):
            self._error = "The draft could not be written to disk. Save soon."
            self.redraw()

    def _stop_keeping(self) -> None:
        if self._keeping:
            self._keeping.stop()
        self._keeping = None

    def on_unmount(self) -> None:
        """For a seat that quits or is cut off in the midst of a word."""
        if self._keeping:
            self._keep()

    def _open_link(self) -> re.Match[str] | None:
        row, column = self._area.cursor_location
        return _OPEN_LINK.search(self._area.document[row][:column]) if self._area.selection.is_empty else None

    @on(TextArea.SelectionChanged)
    def _offer(self) -> None:
        self._matching = []
        if begun := self._open_link():
            typed = searchable(begun[1])
            having = (title for title in self._titles if typed in searchable(title) and title != self._saved.title)
            self._matching = sorted(having, key=lambda title: not searchable(title).startswith(typed))[:MAX_OFFERED]
            self._offered.show([content([Span(title)]) for title in self._matching])
        self._offered.display = bool(self._matching)

    @on(LinkChosen)
    @on(OptionList.OptionSelected)
    def _complete(self) -> None:
        area = self._area
        if (begun := self._open_link()) and self._matching:
            row, column = area.cursor_location
            rest = re.match(r"[^\[\]|]*\]\]", area.document[row][column:])
            link = f"{self._matching[self._offered.highlighted or 0]}]]"
            end = column + (rest.end() if rest else 0)
            area.replace(link, (row, begun.start(1)), (row, end), maintain_selection_offset=False)

    def action_save(self) -> None:
        self.app.work_on(self._save())

    async def _save(self) -> None:
        self._keep()
        reply = await save(self._table, self._draft, self._saved)
        if reply.ok:
            super().action_close()
            return
        self._error = reply.error or ""
        if "overwrite" in reply.additions:
            self._take_in_later_text()
        self.redraw()

    def _take_in_later_text(self) -> None:
        """Nothing that was written meanwhile is lost unseen."""
        now = draft_of(self._table, self._saved.title)[0].text
        added = now.removeprefix(self._replaces).strip("\n")
        self._area.insert(f"\n\n{added}", self._area.document.end)
        self._replaces = now
        self._error += " What is there now has been put at the end. Look it over, and save again."

    def _leave(self, keeps_draft: bool) -> None:
        self._keep()
        if not keeps_draft:
            self._table.connection.desk.discard(self._saved.title)
        super().action_close()

    def action_close(self) -> None:
        if not self._is_changed:
            self._leave(keeps_draft=False)
            return
        choices = [
            MenuItem("Save it", self.action_save),
            MenuItem("Keep it as a draft", lambda: self._leave(keeps_draft=True)),
            MenuItem("Throw the changes away", lambda: self._leave(keeps_draft=False)),
        ]
        self.app.push_screen(Menu("The page has changed", choices))
