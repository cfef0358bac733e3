"""The long lists that come with a shipped ruleset. Each is read when first wanted, so none slows a launch."""

from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from pathlib import Path

import msgspec

from session_tui.rules.model import Condition, Ruleset, Ware, once_per_ruleset

FOLDER = Path(str(import_module("session_tui.rulesets").__file__)).parent


def names() -> list[str]:
    return sorted({path.name.rsplit(".", 2)[0] for path in FOLDER.glob("*.*.json")} - {"ruleset"})


def read(name: str, part: str) -> bytes:
    """The JSON of one list, or nothing if that library has no such list."""
    path = FOLDER / f"{name}.{part}.json"
    return path.read_bytes() if name and name in names() and path.is_file() else b""


@lru_cache(maxsize=4)
def goods(name: str) -> Mapping[str, Ware]:
    data = read(name, "goods")
    return msgspec.json.decode(data, type=dict[str, Ware]) if data else {}


@lru_cache(maxsize=4)
def spells(name: str) -> Mapping[str, str]:
    """The words of each, by its name."""
    data = read(name, "spells")
    return msgspec.json.decode(data, type=dict[str, str]) if data else {}


@once_per_ruleset
def effects(rules: Ruleset) -> Mapping[str, Condition]:
    """What a ruleset's spells and powers give, by key: its library's, then its own."""
    data = read(rules.library, "effects")
    return {**(msgspec.json.decode(data, type=dict[str, Condition]) if data else {}), **rules.effects}


@once_per_ruleset
def wares(rules: Ruleset) -> list[tuple[str, Ware]]:
    """All that a ruleset knows, by key: its library's, then its own, which replace those of the same key."""
    return list({**goods(rules.library), **rules.goods}.items())
