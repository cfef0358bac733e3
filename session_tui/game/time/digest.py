"""What a stretch of time brought, gathered by character, with a long run of rolls in one line."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from session_tui.game.deeds.model import Deed, given
from session_tui.game.model.downtime import Routine, Task
from session_tui.game.model.ids import NO_ONE, CharacterId, RoutineId, TaskId
from session_tui.game.sheets.skills import is_in_rules
from session_tui.game.state import State
from session_tui.game.tasks import tasks
from session_tui.game.time import upkeep
from session_tui.game.transaction import Transaction
from session_tui.structs import replace

MAX_ROLLS_TOLD = 3
MAX_DRAWS_TOLD = 100


class Happening(NamedTuple):
    """The deeds of one moment."""

    clock: int
    deeds: list[Deed]

    def dated(self) -> list[Deed]:
        return [replace(deed, at=self.clock) for deed in self.deeds]


@dataclass
class TaskRolls:
    """One task's rolls in this stretch."""

    first: Task
    last: Task
    rolls: int = 0
    successes: int = 0
    saved: int = 0
    """The seconds that they took off the healing of wounds."""
    told: list[Happening] = field(default_factory=list)
    clock: int = 0
    """Of the latest."""

    @property
    def is_told_in_full(self) -> bool:
        return self.rolls <= MAX_ROLLS_TOLD

    def deeds_at(self, clock: int) -> list[Deed]:
        """A list to add the deeds of its next attempt to. Only the first few are kept."""
        deeds: list[Deed] = []
        self.clock = clock
        if self.is_told_in_full:
            self.told.append(Happening(clock, deeds))
        return deeds


class Digest:
    """Collects the deeds of one movement of the clock, to tell them in order of character at its end."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._by_character: dict[CharacterId, list[Happening | TaskRolls]] = {}
        self._runs: dict[TaskId, TaskRolls] = {}
        self._routines: dict[RoutineId, tuple[Routine, list[Happening]]] = {}
        self._times: Counter[RoutineId] = Counter()
        self._shortages: Counter[RoutineId] = Counter()

    def deeds_for(self, who: CharacterId) -> list[Deed]:
        """A list to add a character's next deeds to."""
        deeds: list[Deed] = []
        self._by_character.setdefault(who, []).append(Happening(self._state.clock, deeds))
        return deeds

    def deeds_for_routine(self, routine: Routine) -> list[Deed]:
        """A list for what it says this time. Only its first few times are kept, but every draw from a table."""
        deeds: list[Deed] = []
        self._times[routine.id] += 1
        if self._times[routine.id] <= (MAX_DRAWS_TOLD if routine.page else MAX_ROLLS_TOLD):
            self._routines.setdefault(routine.id, (routine, []))[1].append(Happening(self._state.clock, deeds))
        return deeds

    def count_shortage(self, routine: Routine) -> None:
        self._shortages[routine.id] += 1

    def _tell_routines(self, tx: Transaction) -> None:
        """Coins and things are summed up in the statements."""
        for key, (routine, told) in self._routines.items():
            times, is_goods = self._times[key], bool(routine.coins or routine.item)
            if not is_goods and (times == len(told) or routine.page):
                tx.deeds += [deed for each in told for deed in each.dated()]
            if is_goods or times > len(told):
                deed = Deed("repeated", name=routine.title, amount=times, facts=given(short=self._shortages[key]))
                upkeep.record(tx, routine, deed)

    def rolls_of(self, task: Task) -> TaskRolls:
        if task.id not in self._runs:
            self._runs[task.id] = TaskRolls(task, task)
            self._by_character.setdefault(task.who, []).append(self._runs[task.id])
        return self._runs[task.id]

    def happenings(self) -> Iterator[tuple[int, Deed]]:
        """What befell the characters, each deed with its clock, but without the rolls of their tasks."""
        parts = (part for own in self._by_character.values() for part in own if isinstance(part, Happening))
        return ((part.clock, deed) for part in parts for deed in part.deeds)

    def tell(self, tx: Transaction) -> None:
        self._tell_routines(tx)
        for who in [*tx.state.characters, NO_ONE]:
            for part in self._by_character.get(who, ()):
                if isinstance(part, Happening):
                    tx.deeds += part.dated()
                elif part.is_told_in_full:
                    # A day's pay is nothing for a recap.
                    told = (deed for each in part.told for deed in each.dated())
                    tx.deeds += (
                        replace(each, minor=True) if each.what in ("earned", "paid") else each for each in told
                    )
                else:
                    tasks.record(tx, part.last, replace(_summary(part), at=part.clock))
                    if not part.successes and part.last.is_open and is_in_rules(tx.rules, part.last.check):
                        tasks.warn_if_hopeless(tx, part.last, tasks.plan_task(tx.state, tx.rules, part.last))


def _summary(run: TaskRolls) -> Deed:
    first, last = run.first, run.last
    earned = {coin: amount - first.earned.get(coin, 0) for coin, amount in last.earned.items()}
    facts = given(made=last.made, pieces=last.pieces) if last.pieces > 1 else {}
    facts |= given(progress=last.progress, goal=last.goal) if last.goal else {}
    facts |= given(saved=run.saved)
    if first.history == last.history:  # Nothing was rolled.
        return Deed("task-summed-up", seconds=run.rolls * last.length, coins=earned, facts=facts)
    return Deed("task-summed-up", amount=run.rolls, coins=earned, facts=facts | given(successes=run.successes))
