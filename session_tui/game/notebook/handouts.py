"""Showing a page to players, and taking it back. Players read the copy that showing makes, and never the page."""

from collections.abc import Sequence

from session_tui.errors import Refusal
from session_tui.game.binder import Unshelve
from session_tui.game.deeds.model import Deed
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.notebook import EVERYONE, NotebookPage, ShownCopy
from session_tui.game.notebook import copies, guesses
from session_tui.game.notebook.pages import Notebook
from session_tui.game.notebook.sifting import HeldBlock, Sifted, plain_words, sift
from session_tui.game.page_names import spelling
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import listed


def released_to(page: NotebookPage, people: Sequence[CharacterId], unshelve: Unshelve) -> set[str]:
    """The texts of the blocks that all of these characters, or everyone, have been given."""
    theirs = [page.copy_for(who) for who in people or [EVERYONE]]
    return set.intersection(*(set(copies.read(page, copy, unshelve).released if copy else ()) for copy in theirs))


def sifted_for(tx: Transaction, page: NotebookPage, people: Sequence[CharacterId] = ()) -> Sifted:
    """The page as these characters, or everyone, would be shown it now. What all of them were given stays released."""
    return sift(Notebook(tx).text(page), released_to(page, people, tx.shelf_item))


def show(
    tx: Transaction, page: NotebookPage, people: Sequence[CharacterId] = (), releases: Sequence[str] = ()
) -> Sifted:
    """To these characters' players, or to everyone. Each release has words of a block that is held back."""
    notebook, readers = Notebook(tx), tuple(dict.fromkeys(people)) or (EVERYONE,)
    _require_free_title(notebook, page, readers)
    text, sifted = notebook.text(page), sifted_for(tx, page, people)
    for release in releases:
        sifted = sift(text, (*sifted.released, _block_with(release, sifted, page.title).text))
    others = _without(_made(tx, page), readers) if people else ()
    copy = copies.with_text(tx, ShownCopy(readers=readers, title=page.title), sifted.text, sifted.released)
    notebook.put(_with_copies(page, (*others, copy)))
    with tx.openly():
        tx.record(
            Deed(
                "page-shown",
                whom=tuple(map(tx.actor, dict.fromkeys(people))),
                name=page.title,
                ref=page.id,
                to=tuple(people),
            )
        )
    if field := guesses.private_field(text):
        tx.warn(f"The front matter of {page.title} says “{field}”. If it is not for players, undo takes it back.")
    if not sifted.text:
        tx.warn(f"Players will find only the title. All the rest of {page.title} is yours alone.")
    return sifted


def hide(tx: Transaction, page: NotebookPage, people: Sequence[CharacterId] = ()) -> None:
    """From these characters' players, or from everyone. What was released to them is forgotten."""
    if not page.readers:
        raise Refusal(f"No player has been shown {page.title}.")
    everybody = tx.state.characters
    rest = tuple(key for key, who in everybody.items() if not who.npc and key not in page.readers)
    named = [replace(copy, readers=rest) if EVERYONE in copy.readers else copy for copy in page.copies]
    Notebook(tx).put(_with_copies(page, _without(named, people) if people else ()))
    tx.record(Deed("page-hidden", whom=tuple(map(tx.actor, people)), name=page.title, ref=page.id))


def copy_shown_pages(tx: Transaction) -> None:
    """Upgrade a save from before there were copies. Each page stays shown, and the GM is told what is held back."""
    notebook, made = Notebook(tx), []
    for page in (page for page in notebook.index.shown if not page.shown):
        made.append(_with_copies(page, _made(tx, page)))
        text = notebook.text(page)
        if names := tuple(block.name for block in sift(text).withheld):
            tx.record(Deed("page-holds-back", name=page.title, names=names))
        if field := guesses.private_field(text):
            tx.record(Deed("page-looks-private", name=page.title, text=field))
    if made:
        notebook.put(*made)
        tx.record(Deed("handouts-upgraded"))


def _made(tx: Transaction, page: NotebookPage) -> tuple[ShownCopy, ...]:
    """Its copies, each with a text of its own."""
    return tuple(
        copy if copy.body else copies.with_text(tx, copy, copies.read(page, copy, tx.shelf_item).text, ())
        for copy in page.copies
    )


def _without(shown: Sequence[ShownCopy], people: Sequence[CharacterId]) -> tuple[ShownCopy, ...]:
    left = (replace(copy, readers=tuple(who for who in copy.readers if who not in people)) for copy in shown)
    return tuple(copy for copy in left if copy.readers)


def _with_copies(page: NotebookPage, shown: tuple[ShownCopy, ...]) -> NotebookPage:
    titles = [(who, copy.title) for copy in (*page.copies, *shown) for who in copy.readers]
    readers = tuple(who for copy in shown for who in copy.readers)
    return replace(page, shown=shown, readers=readers, known_as=tuple(dict.fromkeys([*page.known_as, *titles])))


def _require_free_title(notebook: Notebook, page: NotebookPage, readers: tuple[CharacterId, ...]) -> None:
    for other in (other for other in notebook.index.shown if other.id != page.id):
        theirs = other.copies if EVERYONE in readers else map(other.copy_for, readers)
        if any(copy and spelling(copy.title) == spelling(page.title) for copy in theirs):
            raise Refusal(f"Players still know {other.title} as {page.title}. Show that again, or hide it, first.")


def _block_with(words: str, sifted: Sifted, title: str) -> HeldBlock:
    """A whole name comes before part of one, and that before words of the text."""
    wanted, held = plain_words(words).casefold(), sifted.withheld
    found = (
        [block for block in held if block.name.casefold() == wanted]
        or [block for block in held if wanted in block.name.casefold()]
        or [block for block in held if wanted in plain_words(block.text).casefold()]
    )
    names = [f"“{block.name}”" for block in found or held]
    if not wanted or not found:
        choice = f"It holds back {listed(names)}." if held else "It holds nothing back."
        raise Refusal(f"No held-back part of {title} has “{words}”. {choice} What you have marked is never shown.")
    if len({block.text for block in found}) > 1:
        raise Refusal(f"“{words}” could be {listed(names, 'or')}. Give one of those names.")
    return found[0]
