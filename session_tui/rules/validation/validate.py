"""From a GM's files to a Ruleset that the engine can trust, or to a list of every fault."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from session_tui.rules.model import FAILURE, FEATURE_SECTIONS, MISHAP, SUCCESS, Ruleset
from session_tui.rules.resolve import MERGED_BY_KEY, Data, merge, resolve, to_ruleset
from session_tui.rules.validation.game import validate_ruleset
from session_tui.rules.validation.report import NoUseGoingOn, Report, advice, cited
from session_tui.rules.validation.shape import complete, well_typed
from session_tui.rules.yamlfile import Document, Place

MAX_WEIGHT = 100_000
"""Values, once each use has inherited from its skill. Ten characters of text count as one more."""

_REMOVABLE = (
    "skills",
    "checks",
    "stats",
    "uses",
    "wounds",
    "defences",
    "powers",
    *FEATURE_SECTIONS,
    "pools",
    "rests",
    *MERGED_BY_KEY,
)


def _at(data: Any, place: Place) -> Data:
    for key in place:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _nulls(data: Data, place: Place = ()) -> Iterator[Place]:
    for key, value in data.items():
        if value is None:
            yield (*place, key)
        elif isinstance(value, dict):
            yield from _nulls(value, (*place, key))


def _validate_changes(document: Document, data: Data, base: Data, merged: Data, report: Report) -> None:
    """A misspelt key would remove nothing, or add a skill where it should change one, and nobody would notice."""
    for place in _nulls(data):
        *section, key = place
        if not section or section[-1] not in _REMOVABLE:
            continue
        known = [*_at(base, tuple(section)), *((SUCCESS, FAILURE, MISHAP) if section[-1] == "outcomes" else ())]
        if section[2:3] == ["uses"]:
            known += _at(merged, (*section[:2], *section[4:])) if section[4:] else ()
        if key not in known:
            how = advice(str(key), known, "Delete this line, or write {} to add it.")
            report.add(place, f"There is no {cited(key)} to remove. {how}", document)
    skills = _at(base, ("skills",))
    for key, skill in _at(data, ("skills",)).items():
        if skills and skill is not None and key not in skills and "abilities" not in skill:
            problem = f"The new skill {cited(key)} needs abilities, or abilities: [] for none."
            report.add(("skills", key), f"{problem} {advice(key, skills, '')}".strip(), document)


def _weight(value: Any) -> int:
    if isinstance(value, dict | list):
        return 1 + sum(map(_weight, value.values() if isinstance(value, dict) else value))
    return 1 + len(value) // 10 if isinstance(value, str) else 1


def _inherited_weight(skill: Data) -> int:
    return len(skill.get("uses") or ()) * (20 + _weight(skill | {"uses": None}))


def _validated(documents: list[Document], report: Report) -> Ruleset:
    merged: Data = {}
    for document in documents:
        data = well_typed(document, report)
        base, merged = merged, merge(merged, data)
        _validate_changes(document, data, base, merged, report)
    merged = complete(merged, report)
    skills = [skill for section in ("skills", "checks") for skill in _at(merged, (section,)).values() if skill]
    if _weight(merged) + sum(map(_inherited_weight, skills)) > MAX_WEIGHT:
        problem = f"The ruleset holds more than {MAX_WEIGHT:,} values, counting what each use inherits. Shorten it."
        report.add((), problem, documents[-1])
        raise NoUseGoingOn
    while True:
        rules = to_ruleset(resolve(merged))
        report.to_leave_out.clear()
        validate_ruleset(rules, report)
        lighter = _without(merged, report.to_leave_out)
        if report or lighter == merged:
            return rules
        merged = lighter


def _without(value: Any, places: set[Place]) -> Any:
    if not places or not isinstance(value, dict | list):
        return value
    entries = value.items() if isinstance(value, dict) else enumerate(value)
    inner = ((key, item, {place[1:] for place in places if place[0] == key}) for key, item in entries)
    kept = {key: _without(item, below) for key, item, below in inner if () not in below}
    return kept if isinstance(value, dict) else list(kept.values())


def validate(documents: list[Document], own_files: int) -> Ruleset:
    """The base comes first, and the GM's own files last."""
    report = Report(documents, own_files)
    with suppress(NoUseGoingOn):
        rules = _validated(documents, report)
        if not report:
            return rules
    raise report.refusal()
