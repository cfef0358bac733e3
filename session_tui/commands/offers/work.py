"""What can be done with a task, a contest, a request and whatever else waits or is kept under a title."""

from collections.abc import Iterator

from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.downtime import tasks
from session_tui.commands.verbs.downtime.recipes import ListRecipes
from session_tui.commands.verbs.downtime.starting import FollowRecipe
from session_tui.commands.verbs.downtime.task_changes import ChangeTask
from session_tui.commands.verbs.requests.answering import AnswerRequest
from session_tui.commands.verbs.requests.dropping import DropThing
from session_tui.commands.verbs.rolling import contests
from session_tui.commands.verbs.rolling.checks import MakeCheck
from session_tui.game import abandoning
from session_tui.game.contests import standing
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import ContestId, RecipeId, TaskId, TotalId
from session_tui.game.model.requests import RollRequest
from session_tui.game.sheets.skills import named_check, rollables
from session_tui.game.tasks.tasks import queue_of
from session_tui.grammar.controls import ticks
from session_tui.names import fold
from session_tui.text import listed


def dropping(scope: Scope, thing: Thing, name: str, label: str) -> Iterator[Offer]:
    """The offer to drop a thing, if this seat may."""
    if any(each.id == thing.key for each in abandoning.droppable(scope.known, scope.rules, scope.seat)):
        yield Offer(name, label, DropThing, {"thing": thing.key}, is_rare=True)


def for_task(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    task = scope.known.tasks[TaskId(thing.key)]
    one, named = {"task": task.id}, {"named": (task.id,)}
    may_work = scope.seat.is_gm or (task.who == scope.seat.character and scope.known.turn is not None)
    if task.status == "working" and may_work:
        yield Offer("tasks.work", "Work until the next roll", tasks.WorkNow, named)
    if task.status in ("paused", "stalled"):
        yield Offer("tasks.pause", "Resume", tasks.ResumeTasks, named)
    if task.status in ("working", "queued"):
        yield Offer("tasks.pause", "Pause", tasks.PauseTasks, named)
    if task.status == "queued" and task in queue_of(scope.known, task.who)[1:]:
        yield Offer("tasks.earlier", "Do this first", tasks.QueueTask, one | {"place": "first"})
    if task.status in ("working", "queued") and task in queue_of(scope.known, task.who)[:-1]:
        yield Offer("tasks.later", "Do this last", tasks.QueueTask, one | {"place": "last"})
    if task.is_open:
        yield Offer("tasks.edit", "Change", ChangeTask, one, asks=True)
        yield Offer("tasks.finish", "Finish with no more rolls", tasks.FinishTask, one, is_rare=True)
    if task.status == "working":
        yield Offer("tasks.interrupt", "Interrupt", tasks.InterruptTasks, named, is_rare=True)
    yield from dropping(scope, thing, "tasks.drop", "Abandon")


def for_contest(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    contest = scope.known.contests[ContestId(thing.key)]
    one = {"contest": contest.id}
    waiting = standing.awaited(scope.known, contest)
    if rolls := [each for each in waiting if isinstance(each, RollRequest)]:
        names = listed(scope.known.characters[each.who].name for each in rolls)
        label, requests = f"Roll for {names}" if scope.seat.is_gm else "Roll", tuple(each.id for each in rolls)
        yield Offer("request.answer", label, AnswerRequest, {"requests": requests}, asks=True)
    if contest.is_open and not waiting:
        yield Offer("contests.again", "Roll the next exchange", contests.RollExchange, one)
        are_plain = not any(each.use for each in contest.approaches)  # A dialog ticks skills, and no use of one.
        allowed = {"allow": ticks(each.skill for each in contest.approaches)} if are_plain else {}
        label = "Roll it with changes or real dice"
        yield Offer("contests.dice", label, contests.RollExchange, one, asks=True, answers=allowed)
    if contest.is_open:
        yield Offer("contests.settle", "Roll to the end", contests.RollExchange, one | {"to_the_end": True})
        for side in (each for each in contest.sides if not each.gave_in):
            label, who = f"Let {side.name} give in", one | {"who": side.who}
            yield Offer("contests.concede", label, contests.Concede, who, not side.setback, note=side.setback)
    yield from dropping(scope, thing, "contests.drop", "Call off")


def for_recipe(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    made = {"recipe": fold(scope.known.recipes[RecipeId(thing.key)].title)} | ({"who": actor.id} if actor else {})
    yield Offer("tasks.make", "Make", FollowRecipe, made, asks=True, open=("who",))
    yield Offer("tasks.recipe", "Read the recipe", ListRecipes, {"recipe": made["recipe"]})
    yield from dropping(scope, thing, "tasks.drop", "Forget")


def for_whatever_waits(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    """The offers for a reminder, a routine or a stored total."""
    name = {"routine": "inventory.drop", "total": "contests.drop"}.get(thing.sort, "tasks.drop")
    if thing.sort == "total" and scope.seat.is_gm:
        total = scope.known.totals[TotalId(thing.key)]
        opposing = named_check(scope.rules, total.opposed_by or next(iter(rollables(scope.rules))))
        answers = {
            "check": opposing.skill,
            f"check.use-{opposing.skill}": opposing.use,
            "check.target": str(total.total),
        }
        yield Offer("contests.again", "Roll a check against it", MakeCheck, answers=answers)
    yield from dropping(scope, thing, name, "Stop" if thing.sort == "routine" else "Remove")
