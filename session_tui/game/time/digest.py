"""What a stretch of time brought, gathered by character, with a long run of rolls in one line."""

from collections import Counter
from dataclasses import dataclass, field

from session_tui.game.checks.skills import is_in_rules
from session_tui.game.downtime import tasks
from session_tui.game.downtime.model import Task
from session_tui.game.goods import upkeep
from session_tui.game.goods.model import Routine
from session_tui.game.journal import Line
from session_tui.game.transaction import Transaction
from session_tui.rules.spans import long_span
from session_tui.structs import replace
from session_tui.text import counted, listed

MAX_ROLLS_TOLD = 3
MAX_DRAWS_TOLD = 100


@dataclass
class TaskRolls:
    """One task's rolls in this stretch."""

    first: Task
    last: Task
    rolls: int = 0
    successes: int = 0
    lines: list[Line] = field(default_factory=list)

    @property
    def is_told_in_full(self) -> bool:
        return self.rolls <= MAX_ROLLS_TOLD


class Digest:
    """Collects the lines of one movement of the clock, to tell them in order of character at its end."""

    def __init__(self) -> None:
        self._by_character: dict[str, list[list[Line] | TaskRolls]] = {}
        self._runs: dict[str, TaskRolls] = {}
        self._routines: dict[str, tuple[Routine, list[list[Line]]]] = {}
        self._times: Counter[str] = Counter()
        self._shortages: Counter[str] = Counter()

    def lines_for(self, who: str) -> list[Line]:
        """A list to add a character's next lines to."""
        lines: list[Line] = []
        self._by_character.setdefault(who, []).append(lines)
        return lines

    def lines_for_routine(self, routine: Routine) -> list[Line]:
        """A list for what it says this time. Only its first few times are kept, but every draw from a table."""
        lines: list[Line] = []
        self._times[routine.id] += 1
        if self._times[routine.id] <= (MAX_DRAWS_TOLD if routine.page else MAX_ROLLS_TOLD):
            self._routines.setdefault(routine.id, (routine, []))[1].append(lines)
        return lines

    def count_shortage(self, routine: Routine) -> None:
        self._shortages[routine.id] += 1

    def _tell_routines(self, tx: Transaction) -> None:
        """Coins and things are summed up in the statements."""
        for key, (routine, told) in self._routines.items():
            times, is_goods = self._times[key], bool(routine.coins or routine.item)
            if not is_goods and (times == len(told) or routine.page):
                tx.lines += [line for lines in told for line in lines]
            if is_goods or times > len(told):
                short = self._shortages[key]
                text = f"{routine.title}: {_how_often(times)}"
                text += f", but supplies ran short {_how_often(short)}" if short else ""
                with tx.secretly(not upkeep.is_public(tx.state, routine)):
                    tx.announce(text, tone="bad" if short else "plain")

    def rolls_of(self, task: Task) -> TaskRolls:
        if task.id not in self._runs:
            self._runs[task.id] = TaskRolls(task, task)
            self._by_character.setdefault(task.who, []).append(self._runs[task.id])
        return self._runs[task.id]

    def tell(self, tx: Transaction) -> None:
        self._tell_routines(tx)
        for who in [*tx.state.characters, ""]:
            for part in self._by_character.get(who, ()):
                if isinstance(part, list):
                    tx.lines += part
                elif part.is_told_in_full:
                    # A day's pay is nothing for a recap.
                    tx.lines += (replace(line, topic="") if line.topic == "loot" else line for line in part.lines)
                else:
                    tasks.announce(tx, part.last, _summary(tx, part))
                    if not part.successes and part.last.is_open and is_in_rules(tx.rules, part.last.check):
                        tasks.warn_if_hopeless(tx, part.last, tasks.plan_task(tx.state, tx.rules, part.last))


def _how_often(times: int) -> str:
    return "once" if times == 1 else f"{times:,} times"


def _summary(tx: Transaction, run: TaskRolls) -> str:
    first, last = run.first, run.last
    earned = [f"{amount - first.earned.get(coin, 0):,} {coin}" for coin, amount in last.earned.items()]
    parts = [counted(run.rolls, "attempt"), counted(run.successes, "success", "successes")]
    is_rolled = first.history != last.history
    parts = parts if is_rolled else [long_span(run.rolls * last.length)]
    parts += [f"earned {listed(earned)}"] if earned else []
    parts += [f"{last.made:,} of {last.pieces:,} pieces done"] if last.pieces > 1 else []
    parts += [f"progress {last.progress:,} of {last.goal:,}"] if last.goal else []
    return f"{last.title}: {tx.character(last.who).name} {'made' if is_rolled else 'worked'} {', '.join(parts)}"
