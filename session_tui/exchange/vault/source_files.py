"""Remembering how a vault's file was saved, so that a page that has not changed goes back byte for byte."""

import unicodedata

import msgspec

from session_tui.game.binder import Unshelve
from session_tui.game.model.notebook import SourceFile
from session_tui.game.model.records import shelf_id
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import clean

MAX_ENDING = 20


def digest(text: str) -> str:
    """A mark by which to tell later whether the text has changed. It is too short to pass for a shelf id."""
    return shelf_id(text.encode())[:20]


def is_plain(name: str) -> bool:
    """Whether a file's name has nothing in it that a terminal would act on, or that a save could not hold."""
    return clean(name) == unicodedata.normalize("NFC", name)


def remembered(tx: Transaction, source: str, name: str, data: bytes, text: str) -> SourceFile:
    """`text` is what `data` was read as. The bytes themselves are kept only where nothing shorter will do."""
    file = SourceFile(
        name=name if name != f"{source}.md" and is_plain(name) else "",
        line_end="\r\n" if b"\r\n" in data else "\n",
    )
    ended = replace(file, ending=data[len(data.rstrip()) :][:MAX_ENDING].decode())
    if _encoded(ended, text) == data:
        return ended
    return replace(file, ending=file.line_end, content=tx.shelve(msgspec.json.encode(data)), digest=digest(text))


def content(file: SourceFile, text: str, unshelve: Unshelve) -> bytes:
    if file.content and file.digest == digest(text):
        return msgspec.json.decode(unshelve(file.content), type=bytes)
    return _encoded(file, text)


def _encoded(file: SourceFile, text: str) -> bytes:
    return (text.replace("\n", file.line_end) + file.ending).encode()
