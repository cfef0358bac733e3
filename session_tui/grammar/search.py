"""Finding the best reading of a whole line, among all the orders that it could be in. Nothing is run.

Readings are followed cheapest first, a parameter at a time. So the first to reach the end of the line is the best, and
another that gets there at the same cost is a tie.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from msgspec import Struct

from session_tui.errors import Incomplete, Refusal
from session_tui.grammar.declaring import Group
from session_tui.grammar.fit import BARE_KEY, SLIGHT, START, WHOLE, Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.shapes import Order, Parameter, nested_order
from session_tui.grammar.words import Word
from session_tui.structs import replace

MAX_STEPS = 6000
"""About one for each parameter that is tried at each word. It keeps the longest line within a keystroke's time."""
STEPS_FOR_A_REPEAT = 50
MAX_DEPTH = 4
TOO_MUCH = "This line has too many parts, or can be read in too many ways. Split it, or put its names in quotes."


class TooManySteps(Exception):
    """The search has run out of steps. It is no `Refusal`, which would end only one reading."""


class Trail(Struct, frozen=True):
    """One reading of the words so far."""

    form: Order
    cost: int = WHOLE
    index: int = 0
    """Of the next word."""
    place: int = 0
    """Of the next parameter among those that stand in order."""
    values: Mapping[str, Any] = {}
    doubt: Refusal | None = None
    is_barred: bool = False
    """This seat cannot use it, so it says nothing unless the whole line is read."""


class Failure(Struct, frozen=True):
    """A place at which a reading stopped."""

    at: Cursor[Any]
    index: int
    refusal: Refusal | None
    """None where the word simply fitted nothing."""


class Search:
    """The readings of one line."""

    after_a_subject = ""
    """What a refusal says can follow a bare name."""

    def __init__(
        self,
        line: str,
        words: Sequence[Word],
        scope: Setting,
        opens_with_a_verb: bool = False,
        earlier: Mapping[str, object] | None = None,
    ) -> None:
        self._around = Context(scope, earlier) if earlier else None
        self.line, self.words, self.scope = line, words, scope
        self.opens_with_a_verb = opens_with_a_verb
        """Then the first word is not short for anything else."""
        self.failures: list[Failure] = []
        """Those that got furthest."""
        self.cost = WHOLE
        """Of the best reading, once there is one."""
        self._expected: list[tuple[int, Callable[[], Iterable[str]]]] = []
        self._shared: dict[tuple[int, int], list[Match[Any]]] = {}
        self._steps = self._depth = 0
        self._unsettled: tuple[int, Refusal] | None = None
        """The cost of the best reading that took every word and was then refused, and why it was."""

    def best(self, starts: Iterable[Trail]) -> list[tuple[Trail, Group]]:
        """The readings of the whole line that fit best. More than one is a tie."""
        found: list[tuple[Trail, Group]] = []
        for trail, group in self._follow(starts, None, lambda: found[0][0].cost if found else None):
            # Where the words as they are spelt make a command that is refused, a looser reading would be a guess.
            if self._unsettled and trail.cost >= self._unsettled[0] + START and not found:
                raise self._unsettled[1]
            if all((group, bool(trail.doubt)) != (other, bool(way.doubt)) for way, other in found):
                found.append((trail, group))
                self.cost = trail.cost
        return found

    def options(self, starts: Iterable[Trail]) -> list[str]:
        """The words that could follow the line, in its best readings."""
        for _ in self._follow(
            starts, None, lambda: min((cost + SLIGHT - 1 for cost, _ in self._expected), default=None)
        ):
            pass
        least = min((cost for cost, _ in self._expected), default=0)
        return list(dict.fromkeys(word for cost, each in self._expected if cost < least + SLIGHT for word in each()))

    def fail(self, at: Cursor[Any], refusal: Refusal | None, index: int | None = None) -> None:
        trail, index = at.trail, at.index if index is None else index
        furthest = self.failures[0].index if self.failures else 0
        if index >= furthest and not trail.is_barred:
            failure = Failure(at, index, trail.doubt or refusal)
            self.failures = [failure] if index > furthest else [*self.failures, failure]

    def expect(self, at: Cursor[Any], options: Callable[[], Iterable[str]]) -> None:
        if not at.trail.is_barred:
            self._expected.append((at.trail.cost, options))

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise TooManySteps

    def nested(self, at: Cursor[Any], groups: Sequence[type]) -> list[Match[Any]]:
        outer: Trail = at.trail
        if self._depth >= MAX_DEPTH:
            raise TooManySteps
        starts = [
            Trail(nested_order(group, outer.form), outer.cost, at.index, is_barred=outer.is_barred) for group in groups
        ]
        least: dict[int, int] = {}
        found: list[Match[Any]] = []
        self._depth += 1
        for trail, group in self._follow(starts, at, lambda: None):
            general = {each.name: trail.values[each.name] for each in trail.form.general if each.name in trail.values}
            match = Match(group, trail.index, trail.cost - outer.cost, trail.doubt, general)
            if least.setdefault(trail.index, trail.cost) == trail.cost and match not in found:
                found.append(match)
        self._depth -= 1
        return found

    def _follow(
        self, starts: Iterable[Trail], outer: Cursor[Any] | None, most: Callable[[], int | None]
    ) -> Iterator[tuple[Trail, Group]]:
        """The readings that are complete, cheapest first. Inside another, they can end before the line does."""
        serial = count()
        waiting = [(trail.cost, next(serial), replace(trail, values=trail.form.preset)) for trail in starts]
        heapq.heapify(waiting)
        while waiting and ((limit := most()) is None or waiting[0][0] <= limit):
            trail = heapq.heappop(waiting)[2]
            at = Cursor(Context(self.scope, trail.values, outer or self._around), self, trail.index, trail)
            self.fail(at, None)
            if (at.is_end or outer is not None) and (group := self._finish(at, trail, outer is None)) is not None:
                yield trail, group
            for onward in self._steps_from(at, trail):
                heapq.heappush(waiting, (onward.cost, next(serial), onward))

    def _finish(self, at: Cursor[Any], trail: Trail, is_whole_line: bool) -> Group | None:
        form = trail.form
        lacking = [each for each in form.placed[trail.place :] if each.is_required or each.implied]
        lacking += [each for _, each in form.floating if each.is_required and each.name not in trail.values]
        if lacking:
            return None
        self.spend(2)
        values = trail.values
        if not is_whole_line:
            outer = [each.name for each in form.general]
            values = {name: value for name, value in values.items() if name not in outer}
        try:
            group = form.shape.build(values, self.scope)
        except Refusal as refusal:
            if form.holds is None:
                self.fail(at, refusal, at.index + at.is_end)
                if is_whole_line and not (self._unsettled or trail.is_barred or isinstance(refusal, Incomplete)):
                    self._unsettled = trail.cost, trail.doubt or refusal
            return None
        return group if form.holds is None or form.holds(group, self.scope) else None

    def _steps_from(self, at: Cursor[Any], trail: Trail) -> Iterator[Trail]:
        form, place, values = trail.form, trail.place, trail.values
        for ahead, each in enumerate(form.placed[place:], place + 1):
            yield from (_onward(trail, each, match, ahead) for match in self._read(at, each))
            if each.implied and (value := each.implied.value(at)) is not None:
                yield _onward(trail, each, at.match(value, 0), ahead)
            if each.is_required or each.implied:
                break
        for each in form.going_on:
            if each.name in values:
                yield from (_onward(trail, each, match, place) for match in self._read_more(at, each))
        for after, each in form.floating:
            if after > place or (each.goes_on and each.name in values and not each.keys):
                continue
            for match in self._read(at, each):
                if each.name not in values or match.value == values[each.name]:
                    self.spend(STEPS_FOR_A_REPEAT if each.name in values else 0)
                    yield _onward(trail, each, match, place)
                elif each.is_general and each.keys:
                    yield _onward(trail, each, match.giving(values[each.name] + match.value), place)
                else:
                    at.fail(Refusal(_given_twice(each)))

    def _read_more(self, at: Cursor[Any], each: Parameter) -> list[Match[Any]]:
        value = at.values[each.name]
        self.spend(1)
        if at.is_end:
            self.expect(at, lambda: each.kind.more_options(at, value))
        return at.attempt(lambda here: each.kind.more(here, value))

    def _read(self, at: Cursor[Any], each: Parameter) -> list[Match[Any]]:
        if at.is_end:
            if each.name not in at.values:
                self.expect(at, lambda: each.options(at) if each.is_offered(at) else ())
            return []
        cost = _cost_of_opening(at, each)
        if cost is None:
            return []
        self.spend(1)
        if each.when and not each.when.holds(at):
            if each.when.otherwise and (at.word.key in each.keys or (not each.keys and at.read(each.kind))):
                at.fail(Refusal(each.when.otherwise))
            return []
        if each.keys and (at.peek().key or at.after().is_end):
            at.after().fail((Incomplete if at.after().is_end else Refusal)(f"Give a value after {at.word.key}=."))
        if each.keys or each.leads:
            return [match.giving(match.value, cost) for match in at.after().need(each.kind)]
        if not each.kind.is_independent:
            return at.read(each.kind)
        key = id(each.kind), at.index
        if not self._shared.get(key):
            self._shared[key] = at.read(each.kind)
        return self._shared[key]


def _cost_of_opening(at: Cursor[Any], each: Parameter) -> int | None:
    """What the parameter's key or leading word costs here. None if it has one, and that is not here."""
    word = at.word
    if each.leads:
        return WHOLE if word.keyword in each.leads else None
    if not each.keys:
        # With its capital, Force begins a name in `npc Force Captain`.
        return None if each.is_general and at.index == 1 and word.raw.istitle() else WHOLE
    keys = (*each.keys, each.ruleset_key(at.rules)) if each.ruleset_key else each.keys
    if word.key:
        return WHOLE if word.key in keys and not word.sign else None
    return BARE_KEY if word.keyword in keys and not each.kind.is_own_words and at.peek().is_plain else None


def _onward(trail: Trail, each: Parameter, match: Match[Any], place: int) -> Trail:
    values = {**trail.values, **match.general, each.name: match.value} if each.name else trail.values
    cost, doubt = trail.cost + match.cost, trail.doubt or match.doubt
    return Trail(trail.form, cost, match.end, place, values, doubt, trail.is_barred)


def _given_twice(each: Parameter) -> str:
    if each.keys:
        return f"{each.keys[0]}= is given twice."
    return f"The line gives {each.kind.what} twice. Give one of them, not both."
