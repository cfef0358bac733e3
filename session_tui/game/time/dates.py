"""When wounds heal, effects end, travellers arrive, contests go on and reminders fall due."""

import heapq
from collections.abc import Iterator
from enum import IntEnum

from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.ids import ContestId
from session_tui.game.state import State
from session_tui.game.transaction import Transaction

NEVER = 2**62


class Dated(IntEnum):
    """What has a date. Within one second they come in this order."""

    CHARACTER = 0
    CONTEST = 1
    REMINDER = 2


def is_on_clock(effect: Effect) -> bool:
    return effect.ends is not None and not effect.anchor


def _next_for(who: Character) -> int:
    if not (who.effects or who.wounds):
        return who.away_until or NEVER
    ends = [effect.ends or 0 for effect in who.effects if is_on_clock(effect)]
    return min((who.away_until or NEVER, *ends, *(wound.heals for wound in who.wounds)))


def _all_of(state: State) -> Iterator[tuple[int, Dated, int, str]]:
    for who in state.characters.values():
        if who.away_until or who.effects or who.wounds:
            yield _next_for(who), Dated.CHARACTER, who.serial, who.id
    yield from ((c.due, Dated.CONTEST, c.serial, c.id) for c in state.contests.values() if c.due is not None)
    yield from ((each.due, Dated.REMINDER, each.serial, each.id) for each in state.reminders.values())


def next_date(state: State) -> int:
    return min((date for date, *_ in _all_of(state)), default=NEVER)


class UpcomingDates:
    """The dates ahead, in order. It looks again only at characters who have changed, so bystanders cost nothing."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._heap = sorted(_all_of(tx.state))
        self._noted = {key: date for date, kind, _, key in self._heap if kind == Dated.CHARACTER}
        tx.touched.clear()

    @property
    def next(self) -> int:
        people = self._tx.state.characters
        while self._tx.touched:
            who = people.get(self._tx.touched.pop())
            if who and (date := _next_for(who)) != self._noted.get(who.id, NEVER):
                self._noted[who.id] = date
                heapq.heappush(self._heap, (date, Dated.CHARACTER, who.serial, who.id))
        return self._heap[0][0] if self._heap else NEVER

    def note_contest(self, key: ContestId) -> None:
        if (contest := self._tx.state.contests.get(key)) and contest.due is not None:
            heapq.heappush(self._heap, (contest.due, Dated.CONTEST, contest.serial, key))

    def take_due(self) -> list[tuple[Dated, str]]:
        due = set()
        while self.next <= self._tx.state.clock:
            _, kind, serial, key = heapq.heappop(self._heap)
            due.add((kind, serial, key))
        for kind, _, key in due:
            if kind == Dated.CHARACTER:
                self._noted.pop(key, None)
        return [(kind, key) for kind, _, key in sorted(due)]
