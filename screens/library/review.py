"""Showing a page: the GM reads it as players will, chooses who gets it, and releases what only looks secret."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from session_tui.commands.reply import Reply
from session_tui.errors import Refusal
from session_tui.game.notebook.sifting import HeldBlock, plain_words
from session_tui.quoting import command, field
from session_tui.text import brief, counted
from session_tui.views.review import Review

from ..dialogs.dialog import Dialog
from ..drawing.lines import Span, TextLine, flow, paragraph
from ..link import TableLink
from .reader import ReaderPart, ReadingPane

MAX_EXCERPT = 300


class ShowReview(Dialog):
    """A dialog that has a page as players will read it. Nothing reaches them until Show is chosen."""

    BINDINGS = [
        Binding("enter,space", "choose", "choose", key_display="enter"),
        Binding("ctrl+s", "show", "show it"),
    ]

    def __init__(self, table: TableLink, title: str, is_again: bool = False) -> None:
        """It begins with those who have the page already, and otherwise with everyone."""
        super().__init__(f"Saved. Show {title} again?" if is_again else f"{title}, as players will read it")
        self._table, self._title = table, title
        self._party = {who.id: who.name for who in table.view.characters.values() if not who.npc}
        readers = table.connection.notebook().readers_of(title)
        self._people = [who for who in self._party if who in readers]
        self._releasing: list[str] = []
        self._review: Review | None = None
        self._pane = ReadingPane(table.connection.notebook().rendered, None)

    def contents(self) -> ComposeResult:
        self._read()
        yield self._pane

    def _read(self) -> None:
        try:
            self._review = self._table.connection.review(self._title, self._people, self._releasing)
            self._pane.show(self._title, list(self._parts(self._review)), chosen=0)
        except Refusal as refusal:
            self._review = None
            self._pane.show(self._title, [partial(paragraph, str(refusal))])

    def _parts(self, review: Review) -> Iterator[ReaderPart]:
        yield partial(self._head, review)
        yield from (part if isinstance(part, str) else partial(self._block, part) for part in review.parts)
        if not any(isinstance(part, str) for part in review.parts):
            yield partial(paragraph, "Players will find only the title.", style="dim")
        if any(isinstance(part, HeldBlock) for part in review.parts):
            yield lambda _: [self._button()]

    def _button(self) -> TextLine:
        return [Span("[ Show it ]", "bold", partial(self.action_show))]

    def _head(self, review: Review, width: int) -> list[TextLine]:
        choices = [self._button(), [_tick("Everyone", not self._people, partial(self._address, ""))]]
        choices += (
            [_tick(name, who in self._people, partial(self._address, who))] for who, name in self._party.items()
        )
        held = sum(isinstance(part, HeldBlock) and not part.is_released for part in review.parts)
        notes = [f"◌ {counted(held, 'part looks', 'parts look')} secret. Tick one to release it." if held else ""]
        notes.append(review.private_field and f"! Its front matter says “{review.private_field}”.")
        return [*flow(choices, width), *paragraph("\n".join(filter(None, notes)), width, "waiting", 2)]

    def _block(self, block: HeldBlock, width: int) -> list[TextLine]:
        if block.is_released and block.text not in self._releasing:
            return paragraph(f"Released before: {block.name}", width, "dim")
        tick = _tick(f"Release: {block.name}", block.is_released, partial(self._release, block.text))
        if block.is_released:
            return [[tick]]
        excerpt = paragraph(brief(plain_words(block.text), MAX_EXCERPT), width - 4, "dim")
        return [[tick, Span("  held back", "waiting")], *([Span("  ◌ ", "dim"), *row] for row in excerpt)]

    def _address(self, who: str) -> None:
        self._people = [each for each in self._party if who and (each in self._people) != (each == who)]
        self._read()
        self.redraw()

    def _release(self, text: str) -> None:
        self._releasing = [each for each in self._releasing if each != text] + [text] * (text not in self._releasing)
        self._read()
        self.redraw()

    def action_choose(self) -> None:
        if chosen := self._pane.chosen:
            chosen()

    def action_show(self) -> None:
        """Only what was looked over is shown, though an outside editor may have saved the page since."""
        seen = self._review
        self._read()
        if seen is None or seen != self._review:
            self.box.border_subtitle = "The page has just changed. Look it over again." if seen else ""
            self.redraw()
            return
        releases = [field("with", seen.releases)] if seen.releases else []
        names = [[self._party[who] for who in self._people]] if self._people else []
        line = command("show", self._title, *names, *releases)
        self.close_and(partial(self._table.send, line, _drop_text))


def _drop_text(reply: Reply) -> None:
    """The GM has just read it."""
    reply.shown.clear()
    reply.extra.clear()


def _tick(label: str, is_ticked: bool, click: Callable[[], object]) -> Span:
    return Span(f"[{'x' if is_ticked else ' '}] {label}", "", click)
