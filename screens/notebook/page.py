"""One page to read: its Markdown, and under that everything that it leads to."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Markdown

from session_tui.game.model.ids import CharacterId
from session_tui.game.notebook.markup import links_in, split_front_matter
from session_tui.views.model import LogLine, TableView
from session_tui.views.notebook import PageView, Reader
from session_tui.views.status import standing_text

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span

PIECE = 4000
"""About so many characters are laid out at a time, since each block is a widget and all seats share one process."""


class PageLead(NamedTuple):
    """Something at hand beside a page."""

    kind: Literal["sheet", "cast", "encounter", "treasure", "scene", "link", "linked from", "log"]
    name: str
    about: str = ""


def leads_of(page: PageView, reader: Reader, view: TableView, mentions: Sequence[LogLine]) -> Iterator[PageLead]:
    def standing(key: CharacterId) -> PageLead:
        who = view.characters[key]
        return PageLead("cast", who.name, standing_text(view, who))

    if page.character in view.characters:
        yield standing(page.character)._replace(kind="sheet")
    cast = [standing(key) for key in page.cast if key in view.characters]
    yield from cast
    yield from (PageLead("encounter", title, who) for title, who in page.encounters)
    hoard = [", ".join(page.treasure)] if page.treasure[1:] else []
    yield from (PageLead("treasure", thing) for thing in dict.fromkeys((*hoard, *page.treasure)))
    yield from (PageLead("scene", title) for title in page.scenes)
    listed = {page.title, *(each.name for each in cast), *(title for title, _ in page.encounters)}
    targets = (reader.follow(link.target) for link in links_in(f"{page.notes}\n{page.text}\n{page.own}"))
    yield from (PageLead("link", title) for title in dict.fromkeys(targets) if title and title not in listed)
    yield from (PageLead("linked from", title) for title in page.backlinks if title not in page.scenes)
    yield from dict.fromkeys(PageLead("log", line.text, line.when) for line in reversed(mentions))


def lay_out_leads(shown: Sequence[PageLead], width: int) -> TextGrid:
    def cell(lead: PageLead) -> list[Span]:
        if lead.kind == "log":
            return [Span(f"{lead.about}  ", "dim"), Span(lead.name)]
        return [Span(lead.name, "bold"), Span(f"  {lead.about}", "dim")]

    return grid((GridColumn(), GridColumn(least=10)), [[[Span(e.kind, "accent")], cell(e)] for e in shown], width)


def markdown_of(page: PageView, reader: Reader) -> str:
    front, rest = split_front_matter(page.text)
    text = f"{front}\n" + f"{rest.lstrip()}\n".removeprefix(f"# {page.title}\n")  # The frame has the title.
    text = text.strip()
    own = f"---\n\n**Your notes**\n\n{page.own}" if text and page.own else page.own
    return "\n\n".join(map(reader.rendered, filter(None, (page.notes, text, own))))


def _piece_end(text: str, start: int) -> int:
    """At a blank line outside any fence, if one comes soon, and otherwise at the end of a line."""
    end = text.find("\n\n", start + PIECE)
    while end > 0 and text.count("```", start, end) % 2:
        end = text.find("\n\n", end + 2)
    if not 0 < end < start + 3 * PIECE:
        end = text.find("\n", start + 3 * PIECE)
    return len(text) if end < 0 else end + 1


class PageText(VerticalScroll):
    """Rendered Markdown. Its links only post a message, and a long text is laid out as it is scrolled to."""

    BINDINGS = [
        Binding("down,j", "scroll_down", show=False),
        Binding("up,k", "scroll_up", show=False),
        Binding("space", "page_down", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._markdown = Markdown(open_links=False)
        self._wanted, self._shown, self._end = ("", ""), ("", ""), 0
        self._is_laying_out = False

    def compose(self) -> ComposeResult:
        yield self._markdown

    def show(self, title: str, markdown: str) -> None:
        self._wanted = title, markdown
        self._catch_up()

    @property
    def _wants_more(self) -> bool:
        return self._end < len(self._shown[1]) and self.scroll_y > 0 and self.max_scroll_y - self.scroll_y < 20

    def _catch_up(self) -> None:
        if not self._is_laying_out and (self._wanted != self._shown or self._wants_more):
            self._is_laying_out = True
            self.call_later(self._lay_out)

    async def _lay_out(self) -> None:
        """While the arrows run down the list, the pages between are skipped."""
        title, text = self._wanted
        if self._wanted == self._shown:
            start, self._end = self._end, _piece_end(text, self._end)
            await self._markdown.append(text[start : self._end])
        else:
            is_same_page = title == self._shown[0]
            self._shown, self._end = self._wanted, _piece_end(text, max(0, self._end - PIECE) if is_same_page else 0)
            await self._markdown.update(text[: self._end])
            if not is_same_page:
                self.scroll_home(animate=False)
        for part in self._markdown.walk_children(Widget):
            part.tooltip = None  # A table's cells have their text for one, which would be read as markup.
        self._is_laying_out = False
        self.call_after_refresh(self._catch_up)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._catch_up()
