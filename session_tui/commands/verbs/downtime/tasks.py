"""The commands that steer tasks which are under way."""

from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.tasks import SomeTasks
from session_tui.commands.parameters.titled import OPEN_TASK
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.downtime.clock import advance_to
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import actions
from session_tui.game.deeds.model import Deed, Shift
from session_tui.game.downtime import attempts
from session_tui.game.model.ids import NO_TASK, TaskId
from session_tui.game.plans import legality
from session_tui.game.tasks import products, tasks
from session_tui.grammar.declaring import Label, When
from session_tui.grammar.kinds import OneOf
from session_tui.quoting import quoted
from session_tui.rules.spans import long_span
from session_tui.structs import replace
from session_tui.text import listed

_TO_WORK_ON = SomeTasks("work on", ("working",), "For a week of wages, type “fill {who} 1w”.")
_TO_INTERRUPT = SomeTasks("interrupt", ("working",))
_TO_PAUSE = SomeTasks("pause", ("working", "queued"))
_TO_RESUME = SomeTasks("resume", ("paused", "stalled"))
_BESIDE_ANOTHER = ("before", "after")


@verb("work", "work Sword", access="players", slow=True)
class WorkNow(Command, frozen=True, kw_only=True):
    """Make one attempt now. In a fight it spends the action; otherwise it moves the clock to the roll."""

    named: Annotated[tuple[TaskId, ...], _TO_WORK_ON, Label("Tasks")]

    def run(self, call: Call) -> None:
        tx, state = call.tx, call.tx.state
        found = _TO_WORK_ON.fitting(call.known, self.named)
        found = [each for each in found if each.in_fight] or [each for each in found if not each.alongside] or found
        if found[1:]:
            raise Incomplete(f"That could be {listed((each.title for each in found), 'or')}. Give one title.")
        call.require_own([found[0].who])
        chosen = state.tasks[found[0].id]
        left, is_waiting = chosen.seconds_to_roll, chosen.id in tasks.waiting_for_die(state)
        if call.known.turn is None and not is_waiting:
            call.require_gm("work outside a fight, since it moves the clock")
            advance_to(call, state.clock + left)
            return
        if state.turn and not is_waiting:
            if not call.seat.is_gm and not actions.has_turn(tx, chosen.who):
                raise Refusal("It is not your turn.")
            if chosen.who in state.combatants and not actions.has_turn(tx, chosen.who):
                tx.warn(f"It is not {tx.character(chosen.who).name}'s turn, so this spends no action.")
            if left > call.rules.time.round:
                call.require_gm("work on an attempt that needs more than this round")
                tx.warn(f"That attempt still needed {long_span(left)}.")
            plan = tasks.plan_task(state, call.rules, chosen)
            tx.insist(legality.unable(plan, call.seat.is_gm))
            with tx.secretly(chosen.secret):
                actions.spend_on_own_turn(tx, chosen.who, plan.action, chosen.title)
        attempts.attempt_now(tx, chosen, whole=not is_waiting)


@verb("interrupt", "interrupt Brann")
class InterruptTasks(Command, frozen=True, kw_only=True):
    """Disturb work, so that the attempt under way starts over."""

    named: Annotated[tuple[TaskId, ...], _TO_INTERRUPT, Label("Tasks")]

    def run(self, call: Call) -> None:
        for each in _TO_INTERRUPT.fitting(call.known, self.named):
            tasks.interrupt(call.tx, each)


@verb("pause", "pause party")
class PauseTasks(Command, frozen=True, kw_only=True):
    """Set tasks aside. They keep their progress."""

    named: Annotated[tuple[TaskId, ...], _TO_PAUSE, Label("Tasks")]

    def run(self, call: Call) -> None:
        # The queued go first, or pausing the one at work would start them.
        for each in sorted(_TO_PAUSE.fitting(call.known, self.named), key=lambda each: each.status == "working"):
            tasks.set_status(call.tx, call.tx.state.tasks[each.id], "paused")


@verb("resume", "resume Sword")
class ResumeTasks(Command, frozen=True, kw_only=True):
    """Take up paused or stalled tasks again, buying anew what a mishap wasted."""

    named: Annotated[tuple[TaskId, ...], _TO_RESUME, Label("Tasks")]

    def run(self, call: Call) -> None:
        state = call.tx.state
        for each in _TO_RESUME.fitting(call.known, self.named):
            if each.due and (short := products.lacking(state, each, each.due.items)):
                raise Refusal(f"{each.title} needs {short}.")
            if products.coins_lacking(state, call.rules, each):  # Now it is the GM who gives the credit.
                each = state.tasks[each.id] = replace(each, by_grant=False)
            tasks.set_status(call.tx, each, "queued")
            if state.tasks[each.id].status == "queued":
                advice = f"To put it first: queue {quoted(each.title)} first"
                call.tx.warn(f"{each.title} waits until its workers are free. {advice}")


@verb("finish", "finish Sword")
class FinishTask(Command, frozen=True, kw_only=True):
    """Complete a task at once, with no more rolls."""

    task: Annotated[TaskId, OPEN_TASK]

    def run(self, call: Call) -> None:
        attempts.finish_by_fiat(call.tx, call.tx.state.tasks[self.task])


@verb("queue", "queue Sword first")
class QueueTask(Command, frozen=True, kw_only=True):
    """Change the order of someone's tasks. Work that is set aside keeps its progress.

    After before or after, give the title of another task in the same queue.
    """

    task: Annotated[TaskId, OPEN_TASK]
    place: Annotated[str, OneOf({word: word for word in ("first", "last", *_BESIDE_ANOTHER)}), Label("Goes")]
    other: Annotated[
        TaskId, OPEN_TASK, When(lambda at: at.earlier("place") in _BESIDE_ANOTHER), Label("Which task")
    ] = NO_TASK

    def settled(self, scope: Scope) -> Self:
        if self.place in _BESIDE_ANOTHER and not self.other:
            raise Incomplete(f"Give the task that it goes {self.place}.")
        return self

    def run(self, call: Call) -> None:
        state = call.tx.state
        moved = state.tasks[self.task]
        if moved.status not in ("working", "queued"):
            raise Refusal(f"{moved.title} is {moved.status}, so it is in no queue.")
        before = tasks.queue_of(state, moved.who)
        others = [each for each in before if each.id != moved.id]
        if not others or moved not in before:
            raise Refusal(f"{moved.title} shares a queue with no other task.")
        at = 0 if self.place == "first" else len(others)
        if self.other:
            if (other := state.tasks[self.other]) not in others:
                raise Refusal(f"{other.title} is not another task in the same queue.")
            at = others.index(other) + (self.place == "after")
        tasks.reorder(call.tx, [*others[:at], moved, *others[at:]])
        was, now = (tuple(each.title for each in order) for order in (before, tasks.queue_of(state, moved.who)))
        call.tx.record(Deed("requeued", call.tx.actor(moved.who), shifts=(Shift("queue", was, now),)))
