"""Bringing a vault into the notebook, again and again, without losing what was written here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from session_tui.exchange.vault.layout import VaultLayout
from session_tui.exchange.vault.reading import Vault
from session_tui.game.model.notebook import NotebookPage
from session_tui.game.model.records import shelf_id
from session_tui.game.notebook import markup
from session_tui.game.notebook.pages import Notebook, with_notes
from session_tui.game.transaction import Transaction
from session_tui.grammar.readers import MAX_NAME
from session_tui.names import fold
from session_tui.structs import replace


@dataclass
class Merged:
    """The titles of a vault's pages, by what became of them."""

    new: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    """Changed both here and there. They are among `updated` too if they were overwritten."""
    shown: list[str] = field(default_factory=list)
    """Those of `updated` that players are reading."""


def _digest(text: str) -> str:
    """A mark by which to tell later whether the text has changed. It is too short to pass for a shelf id."""
    return shelf_id(text.encode())[:20]


def _titles_for(source: str) -> Iterator[str]:
    """Its file's name, and then what tells it from namesakes in other folders."""
    *folders, stem = (
        " ".join(re.sub(r"[\[\]|]", " ", re.sub('["“„]', "”", part)).split()) for part in source.split("/")
    )
    stem = stem if fold(stem) else "Untitled"
    yield stem[:MAX_NAME].rstrip()
    yield from [f"{stem[: MAX_NAME - 23]} ({folders[-1][:20]})"] if folders else []
    yield from (f"{stem[: MAX_NAME - 6]} {number}" for number in range(2, 10**5))


def _without_notes(text: str, notes: str) -> str:
    """An export writes a character's notes into their file, and they are not to come back twice."""
    front, rest = markup.split_front_matter(text)
    written, rest = with_notes("", notes), rest.lstrip("\n")
    if not notes or rest.partition("\n\n")[0] != written:
        return text
    return "\n\n".join(filter(None, [front, rest.partition("\n\n")[2]]))


def bring_in(tx: Transaction, vault: Vault, overwrite: bool) -> Merged:
    """A page that has changed both here and in the vault is kept as it is here, unless `overwrite`."""
    notebook, merged, changed = Notebook(tx), Merged(), []
    index, layout = notebook.index, VaultLayout(notebook, list(tx.state.characters.values()))
    by_source = {path: index.by_id[key] for key, path in layout.paths.items() if key in index.by_id}
    by_source |= {page.source: page for page in index.pages if page.source}
    claimed = {fold(by_source[source].title) for source in vault.texts if source in by_source}
    updated: set[str] = set()
    for source, as_read in vault.texts.items():
        page: NotebookPage | None = by_source.get(source)
        if page is None or page.id in updated:
            title = next(title for title in _titles_for(source) if fold(title) not in claimed)
            claimed.add(fold(title))
            page = index.titled(title) or notebook.blank(title)
        updated.add(page.id)
        text, ours = _without_notes(as_read, layout.notes.get(fold(page.title), "")), notebook.text(page)
        # A page of the same name from another path may be another vault's, so it counts as written here.
        is_edited = bool(ours) and (_digest(ours) != page.imported or page.source != source)
        if page.id not in index.by_id:
            merged.new.append(page.title)
        elif _digest(text) == page.imported or text == ours or as_read == layout.text(page):
            merged.unchanged.append(page.title)
            changed.append(replace(page, source=source, imported=_digest(text) if text == ours else page.imported))
            continue
        else:
            merged.conflicts += [page.title] if is_edited else []
            if is_edited and not overwrite:
                continue
            merged.updated.append(page.title)
            merged.shown += [page.title] if page.readers else []
        changed.append(replace(notebook.with_text(page, text), source=source, imported=_digest(text)))
    notebook.put(*changed)
    return merged
