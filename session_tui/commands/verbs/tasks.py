"""Verbs for long tasks."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.task_words import open_tasks, read_task
from session_tui.commands.verb import verb
from session_tui.errors import Refusal
from session_tui.game.checks import legality, narration
from session_tui.game.combat import actions
from session_tui.game.downtime import attempts, clock, tasks
from session_tui.game.downtime.model import Status, Task
from session_tui.game.requests import changes
from session_tui.game.requests.model import NewTask
from session_tui.rules.spans import long_span
from session_tui.text import columns, counted
from session_tui.views import planner


@verb(
    "task TITLE WHO SKILL ... [time=T] [successes=N] [ease=N] [materials=6sp] [for=21d] [manual]",
    "task Tunnel Brann str 15 time=1d successes=3",
    access="players",
    secret=True,
    first="title",
)
def task(call: Call) -> None:
    """Start work that takes time on the clock.

    It takes the words of check. time= is the length of one attempt, for= repeats attempts for that long, and manual
    waits for a real die. A character works on one task at a time, and the rest queue. A player's task is a proposal.
    """
    new, plan, _ = read_task(call)
    if call.previewing:
        needs = f" · {counted(new.needed, 'success', 'successes')}" if new.needed > 1 else ""
        call.tx.forecasts.append(narration.forecast(call.tx, plan) + needs)
    changes.bring_about(call.tx, [NewTask(who=new.who, task=new)])


@verb("plan WHO SKILL ...", "plan Brann str 15 time=1d successes=3", secret=True, first="character")
def plan(call: Call) -> None:
    """Compare the ways to go about a task before starting it.

    It takes what task takes after the title. Success is the chance of one attempt, and ruin that of a mishap before the
    work is done. The times assume that work goes on at once after a mishap.
    """
    new, _, successes = read_task(call, titled=False)
    options = call.reply.plans = planner.plan_options(call.tx, new, successes)
    call.tx.lines.clear()
    for index, row in enumerate(columns([planner.HEADINGS, *(option.cells for option in options)])):
        call.show(row, "plain" if index else "heading")


def _take_tasks(call: Call, wanted: tuple[Status, ...], doing: str) -> list[Task]:
    """By title, or by whoever has a hand in them."""
    among = open_tasks(call)
    fitting = [each for each in among if each.status in wanted]
    word = call.words.take(
        "a task or a character", [*(each.title for each in fitting), *call.name_options(groups=True)]
    )
    titles = [(each.title, each.id) for each in among]
    exact = [key for title, key in titles if names.fold(title) == names.fold(word.text)]
    key = None if word.keyword == "party" else exact[0] if exact else names.find(word.text, [*titles, *call.names])
    if key in call.known.tasks:
        named = call.known.tasks[key]
        if named not in fitting:
            raise Refusal(f"{named.title} is {named.status}, so there is nothing to {doing}.")
        return [named]
    if not call.is_someone(word):
        names.pick(word.text, [*titles, *call.names], "task or character")
    people = set(call.characters(word))
    found = [each for each in fitting if not people.isdisjoint(each.hands)]
    if not found:
        raise Refusal(f"{word.text} has no task to {doing}.")
    return found


@verb("work TITLE", "work Sword", access="players", slow=True, first="title")
def work(call: Call) -> None:
    """Make one attempt now. In a fight it spends the action; otherwise it moves the clock to the roll."""
    tx, state = call.tx, call.tx.state
    *_, chosen = sorted(_take_tasks(call, ("working",), "work on"), key=lambda each: each.in_fight)
    call.require_own([chosen.who])
    chosen = state.tasks[chosen.id]
    left, is_waiting = clock.seconds_to_roll(chosen), chosen.id in tasks.waiting_for_die(state)
    if call.known.turn is None and not is_waiting:
        call.require_gm("work outside a fight, since it moves the clock")
        clock.advance(tx, state.clock + left)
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
        tx.insist(legality.unable(plan))
        with tx.secretly(chosen.secret):
            actions.spend_on_own_turn(tx, chosen.who, plan.action)
    attempts.attempt_now(tx, chosen, whole=not is_waiting)


@verb("interrupt TITLE|WHO", "interrupt Brann")
def interrupt(call: Call) -> None:
    """Disturb work, which loses its unfinished increment."""
    for each in _take_tasks(call, ("working",), "interrupt"):
        tasks.interrupt(call.tx, each)


@verb("pause TITLE|WHO", "pause party")
def pause(call: Call) -> None:
    """Set tasks aside. They keep their progress."""
    # The queued go first, or pausing the one at work would start them.
    for each in sorted(_take_tasks(call, ("working", "queued"), "pause"), key=lambda each: each.status == "working"):
        tasks.set_status(call.tx, call.tx.state.tasks[each.id], "paused")


@verb("resume TITLE|WHO", "resume Sword")
def resume(call: Call) -> None:
    """Take up paused or stalled tasks again."""
    for each in _take_tasks(call, ("paused", "stalled"), "resume"):
        tasks.set_status(call.tx, each, "queued")


@verb("finish TITLE", "finish Sword", first="title")
def finish(call: Call) -> None:
    """Complete a task by fiat."""
    attempts.finish(call.tx, call.take_titled(open_tasks(call), "task under way"))
