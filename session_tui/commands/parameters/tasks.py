"""The kinds of parameter that name tasks under way, and what can be changed in one."""

from collections.abc import Iterable, Iterator

from session_tui.commands.parameters.check_words import CheckReader
from session_tui.commands.parameters.checks import MoreCheckWords
from session_tui.commands.parameters.people import OneCharacter, OneOrAKind
from session_tui.commands.parameters.titled import OPEN_TASK
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.checks import Check
from session_tui.game.model.downtime import Status, Task
from session_tui.game.model.ids import NO_ONE, TaskId
from session_tui.game.state import State
from session_tui.game.tasks.tasks import MAX_OPEN_TASKS
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.fit import SHAPE, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Several
from session_tui.grammar.setting import Context
from session_tui.grammar.words import text_of
from session_tui.names import suggestion
from session_tui.quoting import by_id
from session_tui.structs import replace

_PERSON = OneCharacter()
_PEOPLE = OneOrAKind(_PERSON)


class TasksOfOneName(Kind[Scope, tuple[TaskId, ...]]):
    """A task by its title, or all those in one of some states that a character or a side has a hand in."""

    usage, what = "TITLE|WHO", "a task or a character"

    def __init__(self, doing: str, wanted: tuple[Status, ...], instead: str = "") -> None:
        self._doing, self._wanted, self._instead = doing, wanted, instead

    def _fitting(self, at: Context[Scope]) -> list[Task]:
        return [task for task in at.scope.known.tasks.values() if task.status in self._wanted]

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[TaskId, ...]]]:
        yield from (match.giving((match.value,)) for match in OPEN_TASK.read(at))
        for match in _PEOPLE.read(at):
            at.reading.spend(len(at.scope.known.tasks) // 20)
            people = set(match.value)
            found = tuple(task.id for task in self._fitting(at) if not people.isdisjoint(task.participants))
            # As a doubt, it keeps the name from being taken for the start of a title. A whole title still comes first.
            who = text_of(at.words[at.index : match.end])
            idle = Refusal(f"{who} has no task to {self._doing}.", advice=self._instead.format(who=who))
            yield replace(match.giving(found, 0 if found else SHAPE), doubt=match.doubt or (None if found else idle))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (*(task.title for task in self._fitting(at)), *_PEOPLE.options(at))

    def missed(self, at: Cursor[Scope]) -> Refusal:
        if not at.word.is_plain:
            return super().missed(at)
        return Refusal(f"There is no task or character “{at.word.text}”.{suggestion(at.word.text, self.options(at))}")

    def write(self, value: tuple[TaskId, ...], pen: Pen[Scope]) -> str:
        def one(key: TaskId) -> str:
            task = pen.scope.known.tasks.get(key)
            return by_id(key).text if task and _PERSON.lexicon(pen).whole(task.title) else OPEN_TASK.write(key, pen)

        return ",".join(map(one, value))


class SomeTasks(TasksOfOneName):
    """The tasks of several such names, with commas between them. The value has their ids."""

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[TaskId, ...]]]:
        for match in Several(TasksOfOneName(self._doing, self._wanted, self._instead), MAX_OPEN_TASKS).read(at):
            yield match.giving(tuple(dict.fromkeys(key for part in match.value for key in part)))

    def fitting(self, state: State, named: Iterable[TaskId]) -> list[Task]:
        """The tasks that were named. One that is in another state is refused."""
        found = [state.tasks[key] for key in named]
        if other := next((task for task in found if task.status not in self._wanted), None):
            raise Refusal(f"{other.title} is {other.status}, so there is nothing to {self._doing}.")
        return found

    def ask(self, at: Asking[Scope]) -> tuple[TaskId, ...] | None:
        return at.several((Option(task.id, task.title), task.id) for task in self._fitting(at)) or None


def task_named(at: Context[Scope]) -> Task | None:
    """The task that the earlier parameter `task` names."""
    return at.scope.known.tasks.get(at.earlier("task", ""))


class TaskCheckWords(MoreCheckWords):
    """Words that are added to the check of a task under way."""

    def __init__(self) -> None:
        super().__init__(lambda at: [task.check] if (task := task_named(at)) else [])

    def more(self, at: Cursor[Scope], value: Check) -> Iterator[Match[Check]]:
        """+0 is kept, since it takes away the modifiers that the task had."""
        is_zero = at.word.keyword in ("+0", "-0") and not value.modifiers
        return iter([at.match(replace(value, modifiers=(0,)))]) if is_zero else super().more(at, value)

    def reader(self, at: Cursor[Scope], check: Check) -> CheckReader:
        """Whose specialities count depends on who= if that came first. Who can aid is judged when it is run."""
        task = task_named(at)
        worker = at.scope.known.characters.get(at.earlier("who") or (task.who if task else NO_ONE))
        return CheckReader(at, check, worker and replace(worker, id=NO_ONE))
