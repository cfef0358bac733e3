"""The long lists that come with a shipped ruleset. Each is read when first wanted, so none slows a launch."""

import re
from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from session_tui.rules import variants
from session_tui.rules.model import CLASS_SECTIONS, ClassBook, Condition, Ruleset, Ware, once_per_ruleset
from session_tui.structs import replace

FOLDER = Path(str(import_module("session_tui.rulesets").__file__)).parent


def names() -> list[str]:
    return sorted({path.name.rsplit(".", 2)[0] for path in FOLDER.glob("*.*.json")} - {"ruleset"})


def read(name: str, part: str) -> bytes:
    """The JSON of one list, or nothing if that library has no such list."""
    path = FOLDER / f"{name}.{part}.json"
    return path.read_bytes() if name and name in names() and path.is_file() else b""


@lru_cache(maxsize=4)
def goods(name: str) -> Mapping[str, Ware]:
    lists = filter(None, (read(name, "goods"), read(name, "magic-items")))
    return {key: ware for data in lists for key, ware in msgspec.json.decode(data, type=dict[str, Ware]).items()}


class SpellEntry(msgspec.Struct, frozen=True):
    """A spell of a library."""

    words: str
    """What it does, as for the `spell` command."""
    level: int = 0
    school: str = ""
    classes: tuple[str, ...] = ()
    facts: dict[str, str] = {}
    """What a reader looks up, such as its range, by label."""
    about: str = ""
    """What is worth knowing of it, and need not be said each time that it is cast."""


@lru_cache(maxsize=4)
def spells(name: str) -> Mapping[str, SpellEntry]:
    """By name."""
    data = read(name, "spells")
    return msgspec.json.decode(data, type=dict[str, SpellEntry]) if data else {}


def fitted(rules: Ruleset, words: str) -> str:
    """Listed attacks or spells, without the words for which a ruleset that only borrows the lists has no rule."""
    needs = {
        r"only=[\w,-]+": rules.sizes or rules.kinds,
        r"takes=\w+": rules.spells.task,
        "ritual": rules.spells.ritual,
    }
    if not (lacking := "|".join(word for word, rule in needs.items() if not rule)):
        return words
    return re.sub(rf'("[^"]*")|(?<!\S)(?:{lacking})(?![^\s;])', r"\1", words)


@lru_cache(maxsize=4)
def has_spells(name: str) -> bool:
    """It is told without reading them."""
    return name in names() and (FOLDER / f"{name}.spells.json").is_file()


@lru_cache(maxsize=4)
def former_spells(name: str) -> Mapping[str, str]:
    """The words that an earlier release listed for each spell, which its saves still hold."""
    data = read(name, "former-spells")
    return msgspec.json.decode(data, type=dict[str, str]) if data else {}


@once_per_ruleset
def effects(rules: Ruleset) -> Mapping[str, Condition]:
    """What a ruleset's spells and powers give, by key: its library's, then its own."""
    lists = filter(None, (read(rules.library, part) for part in ("class-effects", "effects")))
    known = [msgspec.json.decode(data, type=dict[str, Condition]) for data in lists]
    return {key: effect for each in (*known, rules.effects) for key, effect in each.items()}


def declared_wares(rules: Ruleset) -> dict[str, Ware]:
    """By key: its library's, then its own, which replace those of the same key."""
    return {**goods(rules.library), **rules.goods}


@once_per_ruleset
def wares(rules: Ruleset) -> list[tuple[str, Ware]]:
    """All that a ruleset lists, by key. A variant is there once, on its usual base."""
    return list(variants.with_usual_bases(rules, declared_wares(rules)))


@once_per_ruleset
def has_classes(rules: Ruleset) -> bool:
    """Whether a sheet can have a class or a feat. It reads no list."""
    return bool(rules.classes or rules.feats) or (FOLDER / f"{rules.library}.classes.json").is_file()


def _changed(listed: Any, own: Any) -> Any:
    """A library's class, species or feat with what a ruleset says of it. Their grants are merged by key."""
    blank = type(own)()
    given = {key: value for key, value in msgspec.structs.asdict(own).items() if value != getattr(blank, key)}
    return replace(listed, **given | {"grants": listed.grants | own.grants}) if listed else own


@once_per_ruleset
def classes(rules: Ruleset) -> ClassBook:
    """A ruleset's classes, species and feats: its library's, and its own."""
    book = msgspec.json.decode(read(rules.library, "classes") or b"{}", type=ClassBook)
    for section in CLASS_SECTIONS:
        listed = getattr(book, section)
        listed |= {key: _changed(listed.get(key), own) for key, own in getattr(rules, section).items()}
    return book
