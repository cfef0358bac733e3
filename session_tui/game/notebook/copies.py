"""The copies that players read of a page. An edit can take words out of them, but only showing puts any in."""

import re
from difflib import SequenceMatcher

import msgspec

from session_tui.game.binder import Unshelve, text_of
from session_tui.game.model.notebook import NotebookPage, ShownCopy, ShownText
from session_tui.game.notebook.links import LINK, links_in
from session_tui.game.notebook.sifting import Sifted, sift
from session_tui.game.transaction import Transaction
from session_tui.structs import replace

# A link is one piece, since taking away its label would bare its target.
_PIECE = re.compile(rf"(?:{LINK.pattern}|\w+|\S)\s*")


def read(page: NotebookPage, copy: ShownCopy, unshelve: Unshelve) -> ShownText:
    if copy.body:
        return msgspec.json.decode(unshelve(copy.body), type=ShownText)
    return ShownText(text=sift(text_of(page, unshelve)).text)


def with_text(tx: Transaction, copy: ShownCopy, text: str, released: tuple[str, ...]) -> ShownCopy:
    body = tx.shelve(msgspec.json.encode(ShownText(text=text, released=released)))
    return replace(copy, body=body, links=tuple(dict.fromkeys((link.target, link.label) for link in links_in(text))))


def after_edit(tx: Transaction, before: NotebookPage, after: NotebookPage) -> tuple[NotebookPage, bool]:
    """The page with its copies as the edit leaves them, and whether any of them has lost words."""
    old_text, new_text = text_of(before, tx.shelf_item), text_of(after, tx.shelf_item)
    copies, is_cut = [], False
    for copy in before.copies:
        shown = read(before, copy, tx.shelf_item)
        old = sift(old_text, shown.released)
        new = _with_releases(old, new_text, shown.released)
        if _only_removes(shown.text, new.text):
            text = shown.text if _words(shown.text) == _words(new.text) else new.text
        else:
            text = _without_removed(shown.text, old.text, new.text) if _only_removes(old.text, new.text) else shown.text
        is_cut |= text != shown.text
        copy = with_text(tx, copy, text, tuple(dict.fromkeys(shown.released + new.released)))
        copies.append(replace(copy, is_behind=_words(text) != _words(new.text) or copy.title != after.title))
    return replace(after, shown=tuple(copies)), is_cut


def _with_releases(old: Sifted, text: str, released: tuple[str, ...]) -> Sifted:
    """A block that was released stays so if the edit has only shortened it."""
    sifted, unchanged = sift(text, released), {block.text for block in old.blocks}
    shortened = [
        block.text
        for block in sifted.withheld
        if block.text not in unchanged and any(_only_removes(each, block.text) for each in old.released)
    ]
    return _with_releases(old, text, (*released, *shortened)) if shortened else sifted


def _words(text: str) -> list[str]:
    return [piece[0].rstrip() for piece in _PIECE.finditer(text)]


def _only_removes(before: str, after: str) -> bool:
    left = iter(_words(before))
    return all(word in left for word in _words(after))


def _without_removed(shown: str, old: str, new: str) -> str:
    """For a copy that is behind its page: it loses the words that the page has just lost."""
    old_words, pieces = _words(old), [piece[0] for piece in _PIECE.finditer(shown)]
    kept = {
        at + n
        for at, _, size in SequenceMatcher(None, old_words, _words(new)).get_matching_blocks()
        for n in range(size)
    }
    for at, in_shown, size in SequenceMatcher(None, old_words, _words(shown)).get_matching_blocks():
        for n in (n for n in range(size) if at + n not in kept):
            pieces[in_shown + n] = "\n" * pieces[in_shown + n].count("\n")
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<! ) +\n", "\n", "".join(pieces))).strip()
