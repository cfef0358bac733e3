"""settings.json: the theme, and keys in place of the defaults. A file with a fault is reported and never rewritten."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any

from textual.keys import Keys

from session_tui import names
from session_tui.errors import Refusal
from session_tui.files import decode, read_bytes, write_atomically

from .keyboard.keys import ACT, KEYS, RESERVED, REST, START_KEYS

DEFAULT_THEME = "tokyo-night"
MAX_BYTES = 100_000


@dataclass
class Settings:
    """What was sound in the file, and what was not."""

    theme: str = DEFAULT_THEME
    keys: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen: dict[str, Any] = {}
    for name, value in pairs:
        if name in seen:
            raise Refusal(f"“{name}” is given twice.")
        seen[name] = value
    return seen


def _read(path: Path) -> dict[str, Any]:
    try:
        text = decode(read_bytes(path, MAX_BYTES), path.name).text if path.exists() else ""
        data = json.loads(text, object_pairs_hook=_once_each) if text.strip() else {}
    except json.JSONDecodeError as error:
        raise Refusal(f"Line {error.lineno} is not valid JSON: {error.msg}.") from None
    except (OSError, ValueError, RecursionError):
        raise Refusal("It cannot be read.") from None
    if not isinstance(data, dict):
        raise Refusal('It must be an object, such as {"theme": "nord", "keys": {"table.next": "space"}}.')
    return data


def _strokes(key_id: str, given: object) -> str:
    from .keyboard.bindable import BINDABLE

    ids = [*(key.id for key in (*KEYS, *START_KEYS)), *BINDABLE]
    if key_id not in ids and not key_id.startswith((ACT, REST)):
        raise Refusal(f"There is no key “{key_id}”.{names.suggestion(key_id, ids)}")
    if not isinstance(given, str):
        raise Refusal(f'{key_id} needs text, such as "n" or "space f5".')
    strokes = [stroke if len(stroke) == 1 else stroke.lower() for stroke in given.split()]
    for stroke in strokes:
        if stroke in RESERVED:
            raise Refusal(f"{key_id} cannot have {stroke}, which is for moving about or leaving.")
        if not re.fullmatch(r"\S", stroke) and stroke not in {key.value for key in Keys}:
            raise Refusal(f"{key_id}: “{stroke}” is not a key. Give one character, or a name such as space or f5.")
    if not strokes and key_id == "table.prompt":
        raise Refusal(f"{key_id} needs a key.")
    return " ".join(strokes)


def _meet(one: str, other: str) -> bool:
    """Whether the keys with these ids can both apply at once."""
    places = {each.replace(ACT, "fight.").partition(".")[0] for each in (one, other)}
    if "start" in places or len(places) == 1:
        return len(places) == 1
    return "table" in places or places in ({"character", "party"}, {"character", "fight"})


def _clashes(own: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    """A key's id, its stroke, and the id of another of the user's own that has it too. A default just gives way."""
    for one, other in combinations(own, 2):
        if _meet(one, other) and (shared := set(own[one].split()) & set(own[other].split())):
            yield other, min(shared), one


def _take_keys(settings: Settings, given: object) -> None:
    if not isinstance(given, dict):
        settings.problems.append('keys must be an object, such as {"table.next": "space"}.')
        return
    for key_id, text in given.items():
        try:
            settings.keys[key_id] = _strokes(key_id, text)
        except Refusal as refusal:
            settings.problems.append(str(refusal))
    while clash := next(_clashes(settings.keys), None):
        settings.problems.append("{} cannot have {}, which {} has.".format(*clash))
        del settings.keys[clash[0]]


def load(path: Path, themes: Collection[str]) -> Settings:
    """The settings in a file. Whatever is sound is used, and the rest keeps its default."""
    settings = Settings()
    try:
        data = _read(path)
    except Refusal as refusal:
        data, settings.problems = {}, [str(refusal)]
    for name, value in data.items():
        if name == "keys":
            _take_keys(settings, value)
        elif name != "theme":
            settings.problems.append(f"There is no setting “{name}”. There are theme and keys.")
        elif isinstance(value, str) and value.lower() in themes:
            settings.theme = value.lower()
        else:
            settings.problems.append(f"There is no theme “{value}”.{names.suggestion(str(value), themes)}")
    settings.problems = [f"{path}: {problem}" for problem in settings.problems]
    return settings


def remember_theme(path: Path, theme: str, themes: Collection[str]) -> None:
    """Write the theme to the file, which is read again first, since it may have been edited meanwhile."""
    if problems := load(path, themes).problems:
        raise Refusal(f"The theme will not be remembered until this is mended. {problems[0]}")
    text = json.dumps(_read(path) | {"theme": theme}, indent=2, ensure_ascii=False) + "\n"
    try:
        write_atomically(path.resolve(), text.encode())
    except OSError as error:
        raise Refusal(f"The theme will not be remembered: {path}: {error.strerror}.") from None
