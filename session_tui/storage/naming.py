"""A campaign's name, which can be nearly anything, and its folder's, which every system must accept."""

import os
import unicodedata
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from session_tui.errors import Refusal
from session_tui.files import portable_name
from session_tui.storage.format.layout import MAX_NAME
from session_tui.text import clean

_FOLDER_BYTES = 80


def is_path(text: str) -> bool:
    return "/" in text or os.sep in text or text in (".", "..")


def as_path(text: str) -> Path:
    if "\0" in text:
        raise Refusal(f"“{clean(text)}” cannot be a folder's path.")
    return Path(os.path.abspath(os.path.expanduser(text)))  # noqa: PTH100, PTH111 (Path's keep ".." and can raise)


def campaign_name(typed: str) -> str:
    name = clean(typed).strip()
    if not name:
        raise Refusal("A campaign needs a name.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A campaign's name can have at most {MAX_NAME} characters.")
    return name


def caseless(name: str) -> str:
    return unicodedata.normalize("NFC", clean(name).strip().casefold())


def folder_name(name: str) -> str:
    return portable_name(name, "_", _FOLDER_BYTES) or "campaign"


def first_free(base: str, taken: Iterable[str]) -> str:
    """The base, or else the base with the lowest number from 2 that sets it apart."""
    used = set(map(caseless, taken))
    names = (base if number == 1 else f"{base} {number}" for number in count(1))
    return next(name for name in names if caseless(name) not in used)
