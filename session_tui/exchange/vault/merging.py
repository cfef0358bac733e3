"""Bringing a vault into the notebook, again and again, without losing what was written here."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from session_tui.exchange.vault.layout import VaultLayout
from session_tui.exchange.vault.reading import Vault
from session_tui.exchange.vault.source_files import digest, remembered
from session_tui.game.model.notebook import NotebookPage
from session_tui.game.notebook import markup
from session_tui.game.notebook.pages import Notebook, with_notes
from session_tui.game.page_names import spelling, without_suffix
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


def _title_parts(source: str) -> tuple[str, str]:
    """The names of its folder and its file, as a title can have them."""
    parts = ("", *source.split("/"))[-2:]
    folder, stem = (" ".join(re.sub(r"[\[\]|]", " ", re.sub('["“„]', "”", part)).split()) for part in parts)
    return folder, stem[:MAX_NAME].rstrip() if fold(stem) else "Untitled"


class _Titles:
    """Gives each file its name for a title, and adds to that what tells it from namesakes in other folders."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken, self._numbers = set(map(spelling, taken)), Counter[str]()

    def claim(self, source: str) -> str:
        folder, title = _title_parts(source)
        stem = title[: MAX_NAME - 6]
        if folder and spelling(title) in self._taken:
            title = f"{title[: MAX_NAME - 23]} ({folder[:20]})"
        while spelling(title) in self._taken:
            self._numbers[spelling(stem)] += 1
            title = f"{stem} {self._numbers[spelling(stem)] + 1}"
        self._taken.add(spelling(title))
        return title


def _without_notes(text: str, notes: str) -> str:
    """An export writes a character's notes into their file, and they are not to come back twice."""
    front, rest = markup.split_front_matter(text)
    written, rest = with_notes("", notes), rest.lstrip("\n")
    if not notes or rest.partition("\n\n")[0] != written:
        return text
    return "\n\n".join(filter(None, [front, rest.partition("\n\n")[2]]))


def _from_file(notebook: Notebook, vault: Vault, page: NotebookPage, source: str, text: str | None) -> NotebookPage:
    """The page as tied to that file, with the text if it takes one."""
    file = remembered(notebook.tx, source, *vault.files[source], vault.texts[source])
    return replace(page if text is None else notebook.with_text(page, text), source=source, vault=vault.name, file=file)


def bring_in(tx: Transaction, vault: Vault, overwrite: bool) -> Merged:
    """A page that has changed both here and in the vault is kept as it is here, unless `overwrite`."""
    notebook, merged = Notebook(tx), Merged()
    changed: list[tuple[NotebookPage, str, str | None]] = []
    index = notebook.index
    layout = VaultLayout(index, notebook.text, list(tx.state.characters.values()))
    by_source = {without_suffix(path): index.by_id[key] for key, path in layout.files.items() if key in index.by_id}
    by_source |= {page.source: page for page in index.pages if page.source}
    known = [by_source[source] for source in vault.texts if source in by_source]
    titles, spoken_for = _Titles(page.title for page in known), {page.id for page in known}
    stems = {spelling(_title_parts(source)[1]) for source in vault.texts}
    updated: set[str] = set()
    for source, as_read in vault.texts.items():
        page: NotebookPage | None = by_source.get(source)
        if page is None or page.id in updated:
            page = index.titled(title := titles.claim(source))
            # A scene that was only named Old Mill takes old-mill.md. But a written Resign is not Re-sign.md.
            if page and spelling(page.title) != spelling(title) and (page.body or spelling(page.title) in stems):
                page = None
            if page is None or page.id in updated or page.id in spoken_for:
                page = notebook.blank(title)
        updated.add(page.id)
        text, ours = _without_notes(as_read, layout.notes.get(fold(page.title), "")), notebook.text(page)
        # A page of the same name from another path may be another vault's, so it counts as written here.
        is_edited = bool(ours) and (digest(ours) != page.imported or page.source != source)
        if page.id not in index.by_id:
            merged.new.append(page.title)
        elif digest(text) == page.imported or text == ours or as_read == layout.text(page):
            merged.unchanged.append(page.title)
            changed.append((replace(page, imported=digest(text) if text == ours else page.imported), source, None))
            continue
        else:
            merged.conflicts += [page.title] if is_edited else []
            if is_edited and not overwrite:
                continue
            merged.updated.append(page.title)
            merged.shown += [page.title] if page.readers else []
        changed.append((replace(page, imported=digest(text)), source, text))
    # Nothing is shelved until all has been read, since a read looks through what the command has shelved.
    notebook.put(*(_from_file(notebook, vault, *each) for each in changed))
    return merged
