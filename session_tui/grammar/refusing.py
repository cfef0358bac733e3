"""Saying why a line has no reading: what was understood, and what could follow."""

from collections.abc import Iterator, Sequence
from typing import Any

from session_tui import names
from session_tui.errors import Astray, Incomplete, Refusal
from session_tui.grammar.fit import OWN, START
from session_tui.grammar.kind import Cursor
from session_tui.grammar.search import Failure, Search, Trail
from session_tui.grammar.shapes import Parameter
from session_tui.grammar.vocabulary import FILLERS, LIGHT_VERBS, LOOKED_FOR_AS, SMALL_WORDS
from session_tui.text import brief, listed

MAX_LISTED = 9
MAX_COMPARED = 300
_LOOKED_FOR = {word + s for words in LOOKED_FOR_AS.values() for word in words for s in ("", "s")}
_NO_SLIPS = SMALL_WORDS | LIGHT_VERBS | FILLERS | _LOOKED_FOR


def refusal_of(search: Search) -> Refusal:
    """The refusal for a search that found nothing. It comes from the readings that got furthest."""
    failures = sorted(search.failures, key=lambda each: each.at.trail.cost)
    best = [each for each in failures if each.at.trail.cost < failures[0].at.trail.cost + START]
    if stated := next((each.refusal for each in best if each.refusal), None):
        return _with_mended_line(stated, search, best)
    at = best[0].at
    needed = [(each.at, wanted) for each in best if (wanted := _needed(each.at))]
    could_go_on = sum(bool(_needed(each.at) or any(_could_follow(each.at))) for each in best)
    is_all_it_lacks = len(needed) == could_go_on and len({each.kind.what for _, each in needed}) == 1
    if needed and (at.is_end or is_all_it_lacks):
        at, wanted = needed[0]
        if at.is_end and wanted.floats:
            what = f"{wanted.kind.what} after “{wanted.what}”" if wanted.leads else wanted.what
            return Incomplete(f"Give {what}.", [wanted.what] if wanted.keys else [])
        if not (wanted.floats or _is_a_slip_for_another(at, wanted)):
            return _with_mended_line(wanted.kind.missed(at), search, best)
    understood = brief(search.line[: at.word.start or None].strip(), 60)
    following = listed(_what_follows(best, search.after_a_subject), "or", MAX_LISTED)
    if at.is_end:
        return Incomplete(f"After “{understood}”, give {following or 'more'}.")
    if keys := list(dict.fromkeys(_keys_for_several_words(best))):
        value, before, after = f"{at.word.raw} {at.peek().raw}", search.line[: at.word.start], at.rest_as_typed()
        ways = listed((f"{key}={value}" for key in keys), "or")
        return Refusal(f"“{value}” needs a key here: {ways}.", lines=[f"{before}{key}={after}" for key in keys])
    near = _nearest(best)
    hint = f" Did you mean {near}?" if near else f" Next could come {following}." if following else ""
    if (not near or near.endswith("=")) and _may_be_more_of_a_name(at):
        hint += " Put a name of several words in quotes."
    where = f"after “{understood}”" if at.index else "here"
    return _with_mended_line(Astray(f"“{brief(at.word.text)}” does not belong {where}.{hint}"), search, best)


def _may_be_more_of_a_name(at: Cursor[Any]) -> bool:
    last = at.trail.form.named.get(["", *at.values][-1])
    return bool(last and at.trail.cost >= OWN and at.word.keyword.isalpha() and at.values[last.name] == at.peek(-1).raw)


def _needed(at: Cursor[Any]) -> Parameter | None:
    """The first parameter that this reading cannot do without."""
    trail: Trail = at.trail
    floating = (each for _, each in trail.form.floating if each.name not in trail.values)
    return next((each for each in (*trail.form.placed[trail.place :], *floating) if each.is_required), None)


def _open_parameters(at: Cursor[Any]) -> Iterator[Parameter]:
    """Those that could stand here, and are worth offering."""
    trail: Trail = at.trail
    for each in trail.form.placed[trail.place :]:
        yield from [each] if each.is_offered(at) else ()
        if each.is_required or each.implied:
            break
    floating = (each for after, each in trail.form.floating if after <= trail.place and each.name not in trail.values)
    yield from (each for each in floating if each.is_offered(at))


def _what_follows(failures: Sequence[Failure], after_a_subject: str) -> list[str]:
    """Where only a name has been read, the line can go on in too many ways to list them all."""
    after_a_name = (each.at for each in failures if each.at.trail.place <= 1 and not isinstance(each.at.outer, Cursor))
    is_open_wide = len({at.trail.form.shape for at in after_a_name}) > MAX_LISTED // 2
    if after_a_subject and is_open_wide:
        return [after_a_subject]
    return list(dict.fromkeys(what for each in failures for what in _could_follow(each.at)))


def _could_follow(at: Cursor[Any]) -> Iterator[str]:
    going_on = (each for each in at.trail.form.going_on if each.name in at.values)
    yield from (what for each in going_on for what in each.kind.more_what(at, at.values[each.name]))
    yield from (each.what for each in _open_parameters(at) if each.keys or not each.is_general)


def _options(at: Cursor[Any]) -> Iterator[str]:
    for each in _open_parameters(at):
        yield from each.options(at)
    for each in at.trail.form.going_on:
        yield from each.kind.more_options(at, at.values[each.name]) if each.name in at.values else ()
    yield from at.keywords


def _is_a_slip_for_another(at: Cursor[Any], wanted: Parameter) -> bool:
    """Whether the word is nearly a key or a keyword that could stand here, and so no try at what is wanted."""
    others = [word for each in _open_parameters(at) if each is not wanted and each.floats for word in each.options(at)]
    return bool(at.word.key and others and names.nearest(at.word.raw, others[:MAX_COMPARED]))


def _nearest(failures: Sequence[Failure]) -> str | None:
    """The word that the one at fault could be a slip for."""
    word = failures[0].at.word
    if not word.raw or failures[0].index != failures[0].at.index:
        return None
    keyed = ((each, one.at) for one in failures for each in _open_parameters(one.at) if each.keys)
    # It may be a value that has lost its key, as ac has in `+4 ac`.
    if len(keys := {each.keys[0] for each, at in keyed if word.keyword in each.kind.options(at)}) == 1:
        return f"{keys.pop()}={word.raw}"
    if word.keyword in _NO_SLIPS:
        return None
    options = dict.fromkeys(option for each in failures for option in _options(each.at))
    alike = sorted(options, key=lambda option: option[:1].lower() != word.text[:1].lower())[:MAX_COMPARED]
    near = names.nearest(f"{word.key}=" if word.key else word.text, alike)
    return None if near is None or names.fold(near) == names.fold(word.raw) else near


def _keys_for_several_words(failures: Sequence[Failure]) -> list[str]:
    """The keys whose value the number here and its next word would be, as `3 days` is a time."""
    at = failures[0].at
    if not (at.word.keyword[:1].isdecimal() and at.peek().keyword.isalpha()):
        return []
    keyed = ((each, one.at) for one in failures for each in _open_parameters(one.at) if each.keys)
    return [
        each.keys[0]
        for each, here in keyed
        if not each.kind.is_own_words and any(match.end > here.index + 1 for match in here.attempt(each.kind.read))
    ]


def _with_mended_line(refusal: Refusal, search: Search, failures: Sequence[Failure]) -> Refusal:
    word = failures[0].at.word
    if not (isinstance(refusal, Incomplete) or refusal.lines) and (near := _nearest(failures)):
        near = f'"{near}"' if " " in near else near
        refusal.lines = (*refusal.lines, search.line[: word.start] + near + search.line[word.end :])
    return refusal
