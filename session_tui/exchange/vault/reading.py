"""Reading a vault's folder. Nothing outside it is ever opened."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from session_tui import files
from session_tui.errors import Refusal
from session_tui.exchange.formats.foreign import refuse_other_kinds
from session_tui.game.notebook.markup import MAX_PAGE, tidy_text, without_controls
from session_tui.game.notebook.pages import MAX_PAGES
from session_tui.game.page_names import counting_order
from session_tui.text import clean, without_terminal_codes

MAX_FILES = 50_000
MAX_BYTES = 100 * 2**20
MAX_ONE_FILE = 4 * 2**20
MAX_FOLDER_DEPTH = 20
SUFFIXES = (".md", ".markdown")


@dataclass
class Vault:
    """What a folder holds."""

    name: str
    """The folder's own."""
    texts: dict[str, str] = field(default_factory=dict)
    """By path within the folder, without the suffix."""
    files: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    """For each of those, its path as the disk spells it, and its bytes."""
    attachments: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Each with its reason."""
    not_unicode: list[str] = field(default_factory=list)


def _walk(folder: Path, inside: str, vault: Vault) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Every entry, with its path within the vault. What begins with a dot, such as the trash, is Obsidian's own."""
    try:
        with os.scandir(folder) as listing:
            for entry in (entry for entry in listing if not entry.name.startswith(".")):
                name = inside + clean(without_terminal_codes(entry.name))
                yield name, entry
                if entry.is_dir(follow_symlinks=False):
                    if name.count("/") >= MAX_FOLDER_DEPTH:
                        raise Refusal(f"{name} lies too deep. A vault can have {MAX_FOLDER_DEPTH} levels of folders.")
                    yield from _walk(Path(entry.path), f"{name}/", vault)
    except OSError as error:
        if not inside:
            raise Refusal(f"Cannot read {files.shown(folder)}: {error.strerror}.") from None
        vault.left_out.append(f"{inside}: {error.strerror}")


def _pages_in(folder: Path, vault: Vault, most: int) -> list[tuple[str, Path]]:
    """The limits are checked before any file is read."""
    pages, size = [], 0
    for count, (name, entry) in enumerate(_walk(folder, "", vault), 1):
        if entry.is_symlink():
            vault.left_out.append(f"{name}: a link to somewhere else, which is not followed")
        elif name.lower().endswith(SUFFIXES) and entry.is_file():
            pages.append((name, Path(entry.path)))
            size += min(entry.stat().st_size, most)
        elif not entry.is_dir():
            vault.attachments.append(name)
        if count > MAX_FILES or len(pages) > MAX_PAGES or size > MAX_BYTES:
            raise Refusal(
                f"{files.shown(folder)} is too large. A vault can have {MAX_PAGES:,} pages, {MAX_BYTES // 2**20} MB of "
                f"text and {MAX_FILES:,} files in all. Import one of its folders."
            )
    return sorted(pages, key=lambda page: (page[0].count("/"), counting_order(page[0]), page[1]))


def read_one(path: Path, encoding: str = "") -> Vault:
    """A single file, as a vault of one page."""
    name = clean(without_terminal_codes(path.name))
    content = files.read_bytes(path, MAX_ONE_FILE)
    refuse_other_kinds(content, name)
    text, assumed = files.decode(content, name, encoding)
    return Vault(name, {name: without_controls(text)}, not_unicode=[name] if assumed else [])


def read(folder: Path, encoding: str = "", is_a_book: bool = False) -> Vault:
    """A book's files may be longer than a page."""
    if not folder.is_dir():
        what = "is a file. Give the folder that it is in" if folder.exists() else "does not exist"
        raise Refusal(f"{files.shown(folder)} {what}.")
    vault = Vault(clean(without_terminal_codes(folder.resolve().name)))
    encoding = encoding and files.codec_name(encoding)
    most = MAX_ONE_FILE if is_a_book else 4 * MAX_PAGE
    for name, path in _pages_in(folder, vault, most):
        try:
            decoded = files.decode(data := files.read_bytes(path, most), name, encoding)
            if "\0" in decoded.text:
                raise Refusal("It is not text. Save it as UTF-8.")
            source, number = name.rpartition(".")[0], 1
            while source in vault.texts:
                source, number = name if number == 1 else f"{name} {number}", number + 1
            vault.texts[source] = (without_controls if is_a_book else tidy_text)(decoded.text)
            vault.files[source] = path.relative_to(folder).as_posix(), data
            vault.not_unicode += [name] if decoded.assumed else []
        except Refusal as refusal:
            vault.left_out.append(f"{name}: {refusal}")
    if not vault.texts:
        raise Refusal(" ".join([f"{files.shown(folder)} has no Markdown file that can be read.", *vault.left_out[:3]]))
    return vault
