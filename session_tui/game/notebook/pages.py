"""Writing in a notebook: making, changing, renaming and removing its pages."""

from collections.abc import Sequence

import msgspec

from session_tui.errors import Missing, Refusal
from session_tui.game.binder import PageIndex, text_of
from session_tui.game.calendar import calendar_of, short_date
from session_tui.game.deeds.model import Deed
from session_tui.game.model.ids import NO_ONE, UNSHELVED, CharacterId, PageId, ShelfId
from session_tui.game.model.notebook import IndexPart, NotebookPage, Stage
from session_tui.game.notebook import markup
from session_tui.game.notebook.received import Received
from session_tui.game.transaction import Transaction
from session_tui.grammar.readers import tidy_name
from session_tui.names import fold
from session_tui.structs import replace
from session_tui.text import listed

MAX_PAGES = 20_000
MAX_OWN_PAGES = 200
MAX_PARTS = 16
"""With more, the index's parts are bound together, so that opening it stays quick and the state small."""


def tidy_title(text: str) -> str:
    """A title that a command line can quote and a link can name."""
    title = tidy_name(text, "title")
    if any(sign in title for sign in "[]|"):
        raise Refusal("A title cannot have [, ] or | in it, since no link could name it.")
    return title


class Notebook:
    """The GM's pages or one player's, as a transaction reads and changes them."""

    def __init__(self, tx: Transaction, owner: CharacterId = NO_ONE, received: Received | None = None) -> None:
        """`owner` is the id of a player's character, and `received` has their handouts."""
        self.tx, self.owner, self._received = tx, owner, received

    @property
    def _ids(self) -> tuple[ShelfId, ...]:
        return self.tx.state.own_notes.get(self.owner, ()) if self.owner else self.tx.state.notebook

    @property
    def index(self) -> PageIndex:
        """All of its pages. While a part is missing it is refused, since a change would bury what that part holds."""
        index = self.tx.binder.index(self._ids, self.tx.shelf_item)
        if index.missing:
            raise Missing(index.missing)
        return self._received.with_notes_following(index) if self._received else index

    def text(self, page: NotebookPage | None) -> str:
        return text_of(page, self.tx.shelf_item)

    def page(self, title: str) -> NotebookPage:
        """The one of that title, or else a blank one that is yet to be put in."""
        return self.index.titled(title) or self.blank(title)

    def blank(self, title: str) -> NotebookPage:
        # A player's writing is no step, so it must leave alone the serial that an undo sets back.
        number = max(map(int, self.index.by_id), default=0) + 1 if self.owner else self.tx.identity(PageId)["serial"]
        return NotebookPage(id=PageId(str(number)), title=title)

    def with_text(self, page: NotebookPage, text: str) -> NotebookPage:
        text = markup.tidy_text(text)
        return replace(
            page,
            body=self.tx.shelve(msgspec.json.encode(text)) if text else UNSHELVED,
            aliases=markup.aliases_in(text),
            links=tuple(dict.fromkeys(link.target for link in markup.links_in(text))),
        )

    def put(self, *pages: NotebookPage) -> None:
        known, most = self.index.by_id, MAX_OWN_PAGES if self.owner else MAX_PAGES
        if len(known) + sum(page.id not in known for page in pages) > most:
            how = "by emptying one in the editor" if self.owner else "with remove page TITLE"
            raise Refusal(f"A notebook can have at most {most:,} pages. Make room {how}.")
        pages = tuple(map(self._received.as_notes, pages)) if self._received else self._with_copies_kept(pages)
        if changed := tuple(page for page in pages if page != known.get(page.id)):
            self._add_part(IndexPart(pages=changed))
        for page in pages:
            if not self.owner and self.tx.state.scene and self.tx.state.scene.page == page.id:
                self.tx.state.scene = stage_of(page)
            if not self.owner and page.id in self.tx.state.apart:
                self.tx.state.apart = self.tx.state.apart | {page.id: stage_of(page)}

    def _with_copies_kept(self, pages: tuple[NotebookPage, ...]) -> tuple[NotebookPage, ...]:
        """Every edit, import and rename passes here, so none reaches players unseen."""
        known, kept, cut, behind = self.index.by_id, [], [], []
        for page in pages:
            before = known.get(page.id)
            if before and before.readers and (before.body, before.title) != (page.body, page.title):
                from session_tui.game.notebook import copies  # Only a handout pays for importing the parser.

                page, is_cut = copies.after_edit(self.tx, before, page)
                cut += [page.title] if is_cut else []
                behind += [page.title] if any(copy.is_behind for copy in page.copies) else []
            kept.append(page)
        if cut:
            self.tx.record(Deed("pages-cut", names=tuple(cut)))
        if behind:
            self.tx.warn(
                f"Players keep what they were shown of {listed(behind)}. To give them the changes, show again."
            )
        return tuple(kept)

    def remove(self, page: NotebookPage) -> None:
        if page.id in self.index.by_id:
            self._add_part(IndexPart(removed=(page.id,)))

    def append(self, title: str, text: str) -> NotebookPage:
        """A dated line. The GM's is theirs alone, even if the page is shown later."""
        page, state = self.page(title), self.tx.state
        line = f"{short_date(calendar_of(state, self.tx.rules), state.clock)}: {text}"
        before = self.text(page)
        page = self.with_text(
            page, (f"{before}\n\n" if before else "") + ("> [!secret] " if self.tx.seat.is_gm else "") + line
        )
        self.put(page)
        return page

    def rename(self, page: NotebookPage, title: str) -> None:
        if (other := self.index.titled(title)) and other.id != page.id:
            raise Refusal(f"There is already a page called {other.title}. Rename that first, or pick another name.")
        former = (name for name in (*page.former, page.title) if fold(name) != fold(title))
        self.put(replace(page, title=title, former=tuple(former)[-markup.MAX_ALIASES :]))

    def _add_part(self, part: IndexPart) -> None:
        ids = self._ids
        if len(ids) >= MAX_PARTS and not self.tx.previewing:
            read = self.tx.binder.parts(ids, self.tx.shelf_item)
            # An id comes twice when a page is put back as it was, as by show and then hide, so go by their order.
            first, *rest = (read[key] for key in ids)
            # A large first part, such as a vault, is written again only once much of it is out of date.
            if len(first.pages) > 4 * sum(len(each.pages) for each in rest):
                ids, part = ids[:1], _bound([*rest, part], is_whole=False)
            else:
                ids, part = (), _bound([first, *rest, part], is_whole=True)
        ids = (*ids, self.tx.shelve(msgspec.json.encode(part)))
        if self.owner:
            self.tx.state.own_notes = self.tx.state.own_notes | {self.owner: ids}
        else:
            self.tx.state.notebook = ids


def _bound(parts: Sequence[IndexPart], is_whole: bool) -> IndexPart:
    index = PageIndex(parts)
    removed = () if is_whole else (key for part in parts for key in part.removed if key not in index.by_id)
    return IndexPart(pages=tuple(index.pages), removed=tuple(removed))


def stage_of(page: NotebookPage) -> Stage:
    known_as = {who: copy.title for copy in page.copies for who in copy.readers}
    return Stage(page=page.id, title=page.title, readers=page.readers, known_as=known_as)


def follow_name(tx: Transaction, old: str, new: str) -> None:
    """A character has been renamed. Their page goes with them, and so do links to them."""
    notebook = Notebook(tx)
    index = notebook.index
    page, other = index.titled(old), index.titled(new)
    if page and other and other is not page:
        # Both have been written of, as when a stranger turns out to be someone known. Neither text is lost.
        tx.record(Deed("page-kept", name=page.title, facts={"taken": new}))
    elif page:
        notebook.rename(page, new)
    elif fold(old) in index.linking:
        page = notebook.page(new)
        notebook.put(replace(page, former=(*page.former, old)))


def keep_notes(tx: Transaction, name: str, notes: str) -> None:
    """A character is leaving the game. If the notebook knows of them, their notes stay on their page."""
    notebook = Notebook(tx)
    if notes and (notebook.index.titled(name) or fold(name) in notebook.index.linking):
        page = notebook.page(name)
        if notes not in (text := notebook.text(page)):
            notebook.put(notebook.with_text(page, with_notes(text, notes)))


def with_notes(text: str, notes: str) -> str:
    """A page's text with a character's notes written into its beginning, where they stay the GM's."""
    front, rest = markup.split_front_matter(text)
    # A lone %% in them would turn the page's own secrets inside out.
    pieces = (front, notes and f"> [!secret] {notes.replace('%%', '')}", rest.lstrip("\n"))
    return "\n\n".join(filter(None, pieces)) if notes else text
