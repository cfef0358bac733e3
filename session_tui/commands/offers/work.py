"""What can be done with a task, a contest, a request and whatever else waits or is kept under a title."""

from collections.abc import Iterator

from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.downtime import tasks
from session_tui.commands.verbs.downtime.starting import FollowRecipe
from session_tui.commands.verbs.downtime.task_changes import ChangeTask
from session_tui.commands.verbs.requests import answering
from session_tui.commands.verbs.requests.dropping import DropThing
from session_tui.commands.verbs.rolling import contests
from session_tui.game import abandoning
from session_tui.game.attacks import attacks
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import ContestId, RecipeId, RequestId, TaskId
from session_tui.game.model.requests import DefenceRequest, HitRequest, Proposal, ResistRequest
from session_tui.game.tasks.tasks import queue_of


def _dropping(scope: Scope, thing: Thing, name: str, label: str, is_rare: bool = True) -> Iterator[Offer]:
    if any(each.id == thing.key for each in abandoning.droppable(scope.known, scope.rules, scope.seat)):
        yield Offer(name, label, DropThing, {"thing": thing.key}, is_rare)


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
    if task.is_open:
        yield Offer("tasks.edit", "Change", ChangeTask, one, asks=True)
        yield Offer("tasks.finish", "Finish with no more rolls", tasks.FinishTask, one, is_rare=True)
    if task.status == "working":
        yield Offer("tasks.interrupt", "Interrupt", tasks.InterruptTasks, named, is_rare=True)
    yield from _dropping(scope, thing, "tasks.drop", "Abandon")


def for_contest(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    contest = scope.known.contests[ContestId(thing.key)]
    one = {"contest": contest.id}
    if contest.is_open:
        yield Offer("contests.again", "Roll the next exchange", contests.RollExchange, one)
        yield Offer("contests.settle", "Roll to the end", contests.RollExchange, one | {"to_the_end": True})
        for side in contest.sides:
            yield Offer("contests.concede", f"{side.name} gives in", contests.Concede, one | {"who": side.who}, True)
    yield from _dropping(scope, thing, "contests.drop", "Call off")


def for_request(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    request, one = scope.known.requests[RequestId(thing.key)], {"requests": (thing.key,)}
    if isinstance(request, Proposal):
        yield Offer("tasks.accept", "Accept", answering.AcceptProposals, one)
    elif isinstance(request, DefenceRequest):
        for defence in attacks.defences_against(scope.rules, request.ranged):
            yield Offer("request.defend", defence.title(), answering.ChooseDefence, one | {"defence": defence})
    elif not isinstance(request, HitRequest):
        label = f"Spend {request.pool}" if isinstance(request, ResistRequest) else "Roll"
        yield Offer("request.answer", label, answering.AnswerRequest, one)
    is_own = isinstance(request, Proposal) and not scope.seat.is_gm
    yield from _dropping(scope, thing, "request.drop", "Withdraw" if is_own else "Decline")


def for_recipe(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    made = {"recipe": scope.known.recipes[RecipeId(thing.key)].title} | ({"who": actor.id} if actor else {})
    yield Offer("tasks.make", "Make", FollowRecipe, made, asks=True)
    yield from _dropping(scope, thing, "tasks.drop", "Forget")


def for_whatever_waits(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    """A reminder, a routine or a stored total."""
    return _dropping(scope, thing, "tasks.drop", "Stop" if thing.sort == "routine" else "Remove")
