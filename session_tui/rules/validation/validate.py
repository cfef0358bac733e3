"""From a GM's files to a Ruleset that the engine can trust, or to a list of every fault."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from session_tui.errors import Refusal
from session_tui.rules.model import FAILURE, FEATURE_SECTIONS, MISHAP, SUCCESS, Ruleset
from session_tui.rules.resolve import MERGED_BY_KEY, Data, merge, merge_all, resolve, to_ruleset
from session_tui.rules.validation.game import validate_ruleset
from session_tui.rules.validation.idle import idle_keys
from session_tui.rules.validation.report import NoUseGoingOn, Report, advice, cited
from session_tui.rules.validation.shape import complete, well_typed
from session_tui.rules.yamlfile import Document, Place
from session_tui.structs import replace

MAX_WEIGHT = 100_000
"""Values, once each use has inherited from its skill. Ten characters of text count as one more."""

MAX_ROUNDS = 30
"""Of leaving out what has lost its meaning, which can take the meaning from something else."""

Scrutiny = Callable[[Ruleset], Iterable[tuple[Place, str]]]
"""Finds faults that only a higher layer can, each with its place."""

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


def _validated(documents: list[Document], own_files: int, report: Report) -> Ruleset:
    merged = merge_all(shipped.data for shipped in documents[:-own_files])  # The tests check each of these alone.
    for document in documents[-own_files:]:
        data = well_typed(document, report)
        base, merged = merged, merge(merged, data)
        _validate_changes(document, data, base, merged, report)
    merged = complete(merged, report)
    skills = [skill for section in ("skills", "checks") for skill in _at(merged, (section,)).values() if skill]
    if _weight(merged) + sum(map(_inherited_weight, skills)) > MAX_WEIGHT:
        problem = f"The ruleset holds more than {MAX_WEIGHT:,} values, counting what each use inherits. Shorten it."
        report.add((), problem, documents[-1])
        raise NoUseGoingOn
    for _ in range(MAX_ROUNDS):
        rules = to_ruleset(resolve(merged))
        report.to_leave_out.clear()
        validate_ruleset(rules, report)
        places = {_as_far_as_written(merged, each) if report.is_stored else each for each in report.to_leave_out}
        lighter = _without(merged, places - {()})
        if report or lighter == merged:
            break
        merged = complete(lighter, report)
    return rules


def _as_far_as_written(value: Any, place: Place) -> Place:
    """The part to leave out for a fault: its own key or, once that is gone, the part around it."""
    has_it = place and (
        place[0] in value
        if isinstance(value, dict)
        else isinstance(value, list) and isinstance(place[0], int) and place[0] < len(value)
    )
    return (place[0], *_as_far_as_written(value[place[0]], place[1:])) if has_it else ()


def _has_lost_its_aims(before: Any, after: Any) -> bool:
    """A modifier with no aim would count for every check."""
    return (
        isinstance(before, dict) and bool(before.get("to")) and not after.get("to") and isinstance(before["to"], list)
    )


def _without(value: Any, places: set[Place]) -> Any:
    if not places or not isinstance(value, dict | list):
        return value
    entries = value.items() if isinstance(value, dict) else enumerate(value)
    inner = ((key, item, {place[1:] for place in places if place[0] == key}) for key, item in entries)
    lighter = ((key, item, _without(item, below)) for key, item, below in inner if () not in below)
    kept = {key: after for key, before, after in lighter if not _has_lost_its_aims(before, after)}
    return kept if isinstance(value, dict) else list(kept.values())


def validate(
    documents: list[Document], own_files: int, is_stored: bool = False, more: Scrutiny | None = None
) -> Ruleset:
    """The ruleset that these files make, or a refusal that lists their faults.

    The base comes first, and the GM's own files last. With `more`, a key that has no effect is a fault too.
    """
    report = Report(documents, own_files, is_stored)
    with suppress(NoUseGoingOn):
        rules = _validated(documents, own_files, report)
        if more and not report:
            idle = (
                (place, f"{cited(place[-1])} has no effect here: {why}. Remove it.") for place, why in idle_keys(rules)
            )
            for place, problem in (each for each in (*idle, *more(rules)) if report.is_written(each[0])):
                report.add(place, problem)
        if not report:
            return replace(rules, left_out=tuple(report.passed_over))
    raise report.refusal() if report else Refusal("\n".join(report.passed_over))
