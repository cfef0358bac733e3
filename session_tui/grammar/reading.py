"""Reading a whole text as one group or command: the best reading, or else a refusal."""

from collections.abc import Iterable, Mapping
from typing import TypeVar, cast

from session_tui.errors import Incomplete, Refusal
from session_tui.grammar.declaring import Group
from session_tui.grammar.refusing import refusal_of
from session_tui.grammar.search import TOO_MUCH, Search, TooManySteps, Trail
from session_tui.grammar.setting import Setting
from session_tui.grammar.shapes import plain_order
from session_tui.grammar.words import MAX_LINE, split
from session_tui.grammar.writing import written
from session_tui.text import brief, listed

G = TypeVar("G", bound=Group)

MAX_READINGS_TOLD = 4


class TooMuch(Refusal):
    """The search of a line gave up, so nothing is known of what is wrong with it."""


def read_group(group: type[G], text: str, scope: Setting, earlier: Mapping[str, object] | None = None) -> G:
    """The text as that group, such as the words of an attack on a sheet. `earlier` has values that it depends on."""
    if len(text) > MAX_LINE:
        raise Refusal(f"That can have at most {MAX_LINE:,} characters.")
    return cast(G, best_reading(Search(text, split(text), scope, earlier=earlier), [Trail(plain_order(group))]))


def best_reading(search: Search, starts: Iterable[Trail]) -> Group:
    """The one reading that fits best. A tie is refused with each of its readings."""
    try:
        found = search.best(starts)
        if not found:
            raise refusal_of(search)
    except TooManySteps:
        raise TooMuch(TOO_MUCH) from None
    if doubt := next((trail.doubt for trail, _ in found if trail.doubt), None):
        raise doubt
    if len(found) == 1:
        return found[0][1]
    groups = [group for _, group in found[:MAX_READINGS_TOLD]]
    plain = [written(group, search.scope).replace('"', "") for group in groups]
    is_unclear = [plain.count(line) > 1 or _is_same(line, search.line) for line in plain]
    lines = [written(group, search.scope, careful) for group, careful in zip(groups, is_unclear, strict=True)]
    readings = listed((f"“{brief(line, 120)}”" for line in lines), "or")
    raise Incomplete(f"That could mean {readings}. Say which.", lines=lines)


def _is_same(line: str, other: str) -> bool:
    return line.lower().split() == other.lower().split()
