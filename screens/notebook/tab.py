"""The notebook: its pages, one of them to read, and what that one brings to hand."""

import re
from collections.abc import Sequence
from functools import partial
from urllib.parse import unquote

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Markdown

from session_tui.errors import Refusal
from session_tui.names import fold
from session_tui.quoting import Syntax, Value, command
from session_tui.views.log import searchable
from session_tui.views.model import TableView
from session_tui.views.notebook import PAGE_LINK, PageView

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span, TextLine, flow
from ..keyboard.keys import BoundKey, bindings
from ..link import TableLink
from ..styles import content
from ..tabs.tab import SearchBox, TableTab
from ..widgets.rows import RowList
from .page import PageLead, PageText, lay_out_leads, leads_of, markdown_of

MAX_TRAIL = 100


class NotebookTab(TableTab):
    TITLE = "Notebook"
    PLACES = ("notebook",)
    BINDINGS = bindings(*PLACES)
    DEFAULT_CSS = """
    NotebookTab > Horizontal { height: 1fr; }
    NotebookTab #pages { width: 28%; min-width: 20; max-width: 36; }
    NotebookTab #pages SearchBox { padding: 0 1; }
    NotebookTab #leads { max-height: 40%; }
    PageText { height: 1fr; }
    PageText Markdown { padding: 0; background: transparent; }
    PageText MarkdownH1, PageText MarkdownH2, PageText MarkdownH3 {
        content-align: left top; margin: 0; color: $line-primary; text-style: bold; background: transparent;
    }
    PageText MarkdownBlock { link-color: $line-accent; link-style: underline; }
    PageText MarkdownBlockQuote, PageText MarkdownFence { margin: 0 0 1 0; }
    PageText MarkdownFence > Label { padding: 0 1; }
    """

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self.search: SearchBox = self.search_box("Titles")
        self.main = self.rows = RowList(lambda: self._titles, fold, self._lay_out)
        self.aside = self.text = PageText()
        self.leads = RowList(lambda: self._leads, lambda lead: lead, lay_out_leads, labels=self._labels, id="leads")
        self.rows.has_headings = self.leads.has_headings = False
        self._trail: list[str] = []
        self._leads: list[PageLead] = []
        self._page: PageView | None = None
        self._drawn_for: tuple[str | None, TableView] | None = None
        self._is_stale = False
        self._read_again()

    def compose(self) -> ComposeResult:
        pages = Vertical(self.search, self.rows, id="pages")
        pages.border_title = self.TITLE
        yield Horizontal(pages, Vertical(self.text, self.leads))

    def on_mount(self) -> None:
        self.table.connection.watch_pages(self.pages_changed)

    def pages_changed(self) -> None:
        """It runs in the midst of whichever seat's command made the change, so it draws nothing."""
        self._is_stale = True
        self.call_later(self.app.redraw)

    def _read_again(self) -> None:
        connection = self.table.connection
        self._reader, self._is_stale, self._drawn_for = connection.notebook(), False, None
        self._drafts = {draft.title for draft in connection.desk.drafts()} if connection.present else set()
        unsaved = sorted(title for title in self._drafts if not self._reader.title_of(title))
        words = searchable(self.search.value).split()
        titles = [*unsaved, *self._reader.titles()]
        self._titles = [title for title in titles if all(w in searchable(title) for w in words)] if words else titles

    def searched(self) -> None:
        self._read_again()
        if self.search.value:
            self.rows.reset()

    def _lay_out(self, shown: Sequence[str], width: int) -> TextGrid:
        def cell(title: str) -> TextLine:
            page, is_gm = self._reader.pages.get(fold(title)), self.table.seat.is_gm
            style = "primary bold" if is_gm and page and page.is_scene else "" if page or not is_gm else "dim"
            marks = ["here" if title == self.view.scene else "", "shown" if is_gm and page and page.readers else ""]
            marks.append("draft" if title in self._drafts else "")
            return flow([[Span(title, style)], *([Span(mark, "accent italic")] for mark in marks)], width, " ")[0]

        return grid((GridColumn(least=6),), [[cell(title)] for title in shown], width)

    def _labels(self) -> tuple[TextLine, TextLine]:
        hint = "" if self.leads.has_focus else f"{self.stroke('notebook.leads')} to choose one"
        return [Span("At hand")], [Span(hint)]

    def _advice(self) -> str:
        stroke = self.stroke
        if self.search.value:
            return f"No title has that. `{stroke('table.find')}` searches all that is written."
        if self.table.seat.role == "watcher":
            return "Pages that the GM shows to everyone will be here."
        return f"Press `{stroke('notebook.new')}` to begin a page" + (
            f", or `{stroke('notebook.import')}` to bring in an Obsidian vault." if not self.table.seat.remote else "."
        )

    def redraw(self) -> None:
        if self._is_stale:
            self._read_again()
        title, drawn = self.rows.current, self._drawn_for
        if not (drawn and drawn[0] == title and drawn[1] is self.view):
            self._drawn_for = title, self.view
            self._turn_to(title)
        self.leads.display = bool(self._leads)
        self.leads.shows_selection = self.leads.has_focus
        super().redraw()

    def _turn_to(self, title: str | None) -> None:
        connection = self.table.connection
        reader, before = connection.notebook(), self._page
        try:
            self._page = page = reader.page(title) if title else None
            markdown = markdown_of(page, reader) if page else self._advice()
        except Refusal as refusal:
            self._page = page = None
            markdown = "    " + (str(refusal) if self.table.seat.is_gm else "This page cannot be read. Tell the GM.")
        if page and not markdown:
            markdown = f"*Nothing is written here yet.* Press `{self.stroke('notebook.edit')}` to begin."
        mentions = connection.mentions(page.title) if page and page.character else []
        self._leads = list(leads_of(page, reader, self.view, mentions)) if page else []
        if not (page and before and page.title == before.title):
            self.leads.reset()
        note = Span(f"  {page.showing}" if page and self.table.seat.is_gm else "", "dim not bold")
        self.text.border_title = content([Span(title or ""), note])
        self.text.show(title or "", markdown)

    def open(self, title: str, remembering: bool = True) -> None:
        if remembering and (current := self.rows.current) and current != title:
            self._trail = [*self._trail[-MAX_TRAIL:], current]
        self.search.put("")
        self._read_again()
        self.rows.select(fold(title))
        self.rows.bring_into_sight(fold(title))
        if self.leads.has_focus:
            self.screen.set_focus(self.rows, scroll_visible=False)
        self.app.redraw()

    def subjects(self) -> dict[str, Value]:
        return {"IT": self.rows.current} if self.rows.current else {}

    def label(self, key: BoundKey) -> str:
        page = self._page
        if key.name == "follow" and self.leads.has_focus and (lead := self.leads.current):
            return {"encounter": "spawn", "treasure": "hand out", "sheet": "sheet", "log": "log"}.get(lead.kind, "open")
        if key.name == "show" and page and page.shown_to:
            return "show/hide"
        is_useless = {"retrace": not self._trail, "go": not page or page.character or page.title == self.view.scene}
        is_useless |= {
            "draw": not page or page.is_scene or not re.search(r"(?m)^ *(?:\||[-*] |1\. )", page.text),
            "follow": True,
        }
        return "" if is_useless.get(key.name) else super().label(key)

    @on(Markdown.LinkClicked)
    def _follow_link(self, event: Markdown.LinkClicked) -> None:
        """Any other address leads nowhere: it would be opened on the host."""
        event.stop()
        if event.href.startswith(PAGE_LINK) and self.table.connection.present:
            title = event.href.removeprefix(PAGE_LINK)
            found = self._reader.title_of(title) or self._reader.title_of(unquote(title))
            if found:
                self.open(found)
            else:
                self._edit(title)

    def action_leads(self) -> None:
        if self._leads:
            self.screen.set_focus(self.rows if self.leads.has_focus else self.leads, scroll_visible=False)

    def action_go_right(self) -> None:
        if self.is_aside:
            self.action_leads()
        else:
            super().action_go_right()

    def action_back(self) -> None:
        if self.leads.has_focus:
            self.action_go_left()
        else:
            super().action_back()

    def action_follow(self) -> None:
        lead, table = self.leads.current, self.table
        if lead is None or not self.leads.has_focus:
            self.action_go_right()
        elif lead.kind == "sheet":
            table.send(command("sheet", lead.name))
        elif lead.kind == "encounter":
            table.send(command("spawn", lead.name))
        elif lead.kind == "treasure":
            table.draft(command("loot", Syntax(lead.name)))
        elif lead.kind == "log":
            table.send(command("log", self.rows.current or ""))
        elif self._reader.title_of(lead.name):
            self.open(lead.name)

    def action_retrace(self) -> None:
        if self._trail:
            self.open(self._trail.pop(), remembering=False)

    def _edit(self, title: str) -> None:
        from .editor import edit

        if title and self.table.seat.role != "watcher":
            edit(self.table, title, partial(self._edited, title))

    def _edited(self, title: str) -> None:
        self._read_again()
        if fold(title) in map(fold, (*self._drafts, *self._reader.titles())):
            self.open(title)
        self.app.redraw()

    def action_edit(self) -> None:
        if self.rows.current:
            self._edit(self.rows.current)
        else:
            self.action_new()

    def action_outside(self) -> None:
        from .outside_editor import edit_outside

        if title := self.rows.current:
            self.app.work_on(edit_outside(self.table, title, partial(self._edited, title)))

    def action_new(self) -> None:
        from ..forms.form import ValueForm

        def begin(typed: str) -> None:
            try:
                title = typed and self._reader.title_to_write(typed)
            except Refusal as refusal:
                self.table.warn(str(refusal))
            else:
                self._edit(title)

        self.app.push_screen(ValueForm("Title", "of the new page", begin))

    def action_show(self) -> None:
        if page := self._page:
            party = [who.name for who in self.view.characters.values() if not who.npc]
            lines = [("Everyone", command("show", page.title)), *((n, command("show", page.title, n)) for n in party)]
            lines += [("Take it back", command("hide page", page.title))] if page.shown_to else []
            self.choose_by_letter(f"Show {page.title} to", lines)

    def action_remove(self) -> None:
        if title := self.rows.current:
            self.confirm(f"Remove {title}?", "Remove", "Keep", command("remove page", title), "Undo brings it back.")
