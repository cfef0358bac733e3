"""From what files say to a whole ruleset: `extends` is merged, uses inherit from skills, and defaults are filled in.

A null stays in the data until the end, so that it removes what a use would inherit as well as what a base file said.
"""

from collections.abc import Iterable
from functools import reduce
from typing import Any

import msgspec

from session_tui.rules.model import CLASS_SECTIONS, FAILURE, FEATURE_SECTIONS, MISHAP, SUCCESS, Ruleset

Data = dict[str, Any]

MERGED_BY_KEY = ("inputs", "circumstances", "choices", "modifiers", "outcomes")
NOT_INHERITED = (
    "key",
    "name",
    "aliases",
    "about",
    "house",
    "notes",
    "targets",
    "examined-by",
    "tier",
    "quiet",
    "specialities",
    "uses",
)

_BANDS = {SUCCESS: {"beat-by": 0}, FAILURE: {"fail-by": 1}, MISHAP: {"fail-by": 5}}
_SMALL_WORDS = ("a", "and", "of", "the", "to")


def merge(base: Any, changes: Any) -> Any:
    """Mappings merge at every depth. Anything else is replaced."""
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: merge(base.get(key), value) for key, value in changes.items()}


def without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


def _entries(data: Data, field: str) -> Data:
    return {key: value for key, value in (data.get(field) or {}).items() if value is not None}


def _title(key: str) -> str:
    first, *rest = key.split("-")
    return " ".join([first.capitalize(), *(word if word in _SMALL_WORDS else word.capitalize() for word in rest)])


def _inherit(skill: Data, use: Data) -> Data:
    inherited = {field: value for field, value in skill.items() if field not in NOT_INHERITED}
    if "action" in use:
        inherited.pop("time", None)
    merged = {field: (skill.get(field) or {}) | use[field] for field in MERGED_BY_KEY if use.get(field) is not None}
    return inherited | use | merged


def _band(key: str, band: Data) -> Data:
    is_placed = band.get("beat-by") is not None or band.get("fail-by") is not None
    return band if is_placed else band | _BANDS.get(key, {})


def _finish_use(key: str, name: str, use: Data) -> Data:
    bands: Data = {SUCCESS: {}, FAILURE: {}} | (use.get("outcomes") or {})
    outcomes = {band: _band(band, outcome) for band, outcome in bands.items() if outcome is not None}
    return use | {"key": key, "name": use.get("name") or name, "outcomes": outcomes}


def _finish_skill(key: str, skill: Data) -> Data:
    uses = {
        name: _finish_use(name, name.replace("-", " "), _inherit(skill, use))
        for name, use in _entries(skill, "uses").items()
    }
    return _finish_use(key, _title(key), skill) | {"uses": uses}


def _named(entries: Data) -> Data:
    return {
        key: _with_parts_named(entry) | {"name": entry.get("name") or _title(key)} for key, entry in entries.items()
    }


def _with_parts_named(feature: Data) -> Data:
    return feature | {
        part: _named(_entries(feature, part)) for part in ("pools", "powers", "grants") if feature.get(part)
    }


def _in_order(data: Data) -> Data:
    """Puts in order what the engine reads in order, since `extends` can only add at the end."""
    data["coins"] = dict(sorted(_entries(data, "coins").items(), key=lambda coin: coin[1]))
    for section, field, size, sign in (("actions", "kinds", "seconds", -1), ("health", "wounds", "penalty", 1)):
        if entries := data.get(section, {}).get(field):
            in_order = sorted(entries.items(), key=lambda entry: ("word" in entry[1], sign * entry[1].get(size, 0)))
            data[section][field] = dict(in_order)
    return data


def resolve(data: Data) -> Data:
    """The data of a Ruleset, from merged files whose values have the right types."""
    abilities = _entries(data.get("abilities") or {}, "names")
    ability_checks = {key: {"name": name, "abilities": [key], "steadying": False} for key, name in abilities.items()}
    checks = merge(ability_checks, _entries(data, "checks"))
    finished = {
        "skills": {key: _finish_skill(key, skill) for key, skill in _entries(data, "skills").items()},
        "checks": {key: _finish_skill(key, check) for key, check in checks.items()},
        "everyone": _with_parts_named(data.get("everyone") or {}),
        "goods": {key: _with_parts_named(ware) for key, ware in _entries(data, "goods").items()},
        **{
            section: _named(_entries(data, section))
            for section in (*FEATURE_SECTIONS, *CLASS_SECTIONS, "stats", "pools")
        },
    }
    if gives := _entries(data.get("ranks") or {}, "gives"):  # Each is a tier too, in which no ranks are spent.
        finished["ranks"] = data["ranks"] | {"tiers": dict.fromkeys(gives, 0) | _entries(data["ranks"], "tiers")}
    if kind := ((data.get("health") or {}).get("nonlethal") or {}).get("type"):  # It need not be listed twice.
        damage = data.get("damage") or {}
        finished["damage"] = damage | {
            key: list(dict.fromkeys([*(damage.get(key) or ()), kind])) for key in ("types", "physical")
        }
    return _in_order(without_nulls(data | finished))


def merge_all(files: Iterable[Data]) -> Data:
    """The base comes first."""
    merged: Data = reduce(merge, files, {})
    return merged


def to_ruleset(resolved: Data) -> Ruleset:
    return msgspec.convert(resolved, Ruleset, str_keys=True)
