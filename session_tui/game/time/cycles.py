"""What comes round again and again for each character as the clock moves, such as a round's harm or a night's rest."""

import heapq
from abc import ABC, abstractmethod

from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.time.dates import NEVER
from session_tui.game.time.digest import Digest
from session_tui.game.transaction import Transaction

Instant = tuple[int, int]
"""A clock, and a phase within that second."""

# A round is over before the effects that lasted through it. What ends comes next, so that the day's wages and food are
# there for its upkeep. A beginning happens only if time moves on from there.
ROUNDS, ENDS, UPKEEP, BEGINS = -1, 0, 1, 2


def next_multiple(period: int, after: int, since: int = 0) -> int:
    """The first clock after `after` that is one or more whole periods from `since`."""
    return since + max(1, (after - since) // period + 1) * period


class Cycle(ABC):
    """One kind of thing that recurs, during one movement of the clock. `passage.CYCLES` lists the kinds.

    When it is due must follow from the saved state alone, so that splitting an advance changes nothing. Someone for
    whom it can change nothing is never due, so that years pass quickly. They are asked about again when they change.
    """

    phase = UPKEEP

    def __init__(self, tx: Transaction, digest: Digest) -> None:
        self.tx, self.digest = tx, digest
        self.needs_gm = False
        """Set it to stop the clock."""
        self._heap: list[tuple[int, int, CharacterId]] = []
        self._due: dict[CharacterId, int] = {}

    @abstractmethod
    def due_for(self, who: Character, after: int) -> int:
        """The first clock after that one at which it comes for them, or NEVER."""

    @abstractmethod
    def happen(self, who: CharacterId) -> None:
        """Carry it out. Its deeds go to the digest, unless it sets `tx.deeds`."""

    def sum_up(self) -> None:  # noqa: B027
        """Add any last deeds to the digest, once the clock has stopped."""

    def notice(self, who: Character, reached: Instant) -> None:
        """Work out anew when it is due for someone. `reached` is the latest instant that has been dealt with."""
        due = self.due_for(who, reached[0] - (reached[1] < self.phase))
        if due != self._due.get(who.id, NEVER):
            self._due[who.id] = due
            heapq.heappush(self._heap, (due, who.serial, who.id))

    @property
    def next(self) -> Instant:
        while self._heap and self._due.get(self._heap[0][2]) != self._heap[0][0]:
            heapq.heappop(self._heap)
        return self._heap[0][0] if self._heap else NEVER, self.phase

    def take_due(self) -> int:
        """Carry it out for all for whom it is due now, and give how many they were."""
        tx, count = self.tx, 0
        while self.next[0] <= tx.state.clock:
            who = heapq.heappop(self._heap)[2]
            del self._due[who]
            # Something earlier in this instant may have put it off.
            if self.due_for(tx.character(who), tx.state.clock - 1) == tx.state.clock:
                tx.deeds = self.digest.deeds_for(who)
                self.happen(who)
            tx.touched.add(who)
            count += 1
        return count
