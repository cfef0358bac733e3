"""Large things that never change, such as a bestiary, kept out of the live file and named by their content."""

import re
from contextlib import suppress
from pathlib import Path

from session_tui.errors import Refusal
from session_tui.files import shown
from session_tui.game.records import shelf_id
from session_tui.storage.database import write_file
from session_tui.storage.layout import FORMAT, SHELF, Damage, read_file

_ID = re.compile("[0-9a-f]{32}")
# A TinyDB file around the very bytes that were given, since the id depends on every one of them.
_BEFORE = b'{"shelf":{"1":{"format":%d,"content":' % FORMAT
_AFTER = b"}}}"


def shelve(folder: Path, data: bytes) -> str:
    key = shelf_id(data)
    with suppress(Refusal):
        unshelve(folder, key)
        return key
    write_file(folder, _name(key), _BEFORE + data + _AFTER)
    return key


def unshelve(folder: Path, key: str) -> bytes:
    if not _ID.fullmatch(key):
        raise Refusal("This save refers to a bestiary or ruleset that cannot exist. Try session-tui restore.")
    path = folder / _name(key)
    try:
        data = read_file(path).partition(b'"content":')[2].removesuffix(_AFTER)
        if shelf_id(data) != key:
            raise Damage("is cut short or garbled")
    except Damage as damage:
        raise Refusal(
            f"The campaign's copy of a bestiary or ruleset, {shown(path)}, {damage}. "
            "Put that file back from a copy of the campaign."
        ) from None
    return data


def _name(key: str) -> str:
    return f"{SHELF}/{key}.json"
