"""Verbs for long tasks."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.verb import verb
from session_tui.commands.verbs.downtime.clock import add_statements
from session_tui.commands.verbs.downtime.recipes import compare_with_recipe, known_recipes, read_making
from session_tui.commands.verbs.downtime.starting import propose
from session_tui.commands.verbs.downtime.task_words import open_tasks, read_task, read_work, take_worker
from session_tui.errors import Refusal
from session_tui.game.checks import legality, narration
from session_tui.game.combat import actions
from session_tui.game.deeds.model import Deed, Shift
from session_tui.game.downtime import attempts, products, tasks
from session_tui.game.downtime.model import Status, Task
from session_tui.game.goods import prices
from session_tui.game.time import clock
from session_tui.quoting import quoted
from session_tui.rules.spans import long_span
from session_tui.structs import replace
from session_tui.text import columns, listed
from session_tui.views import planner


@verb(
    "task TITLE WHO SKILL ... [time=T] [successes=N] [materials=6sp] [for=21d] [manual] [xN] [makes=NAME] [with=WHO]",
    "task Tunnel Brann str 15 time=1d successes=3",
    access="players",
    secret=True,
    first="title",
)
def task(call: Call) -> None:
    """Start work that takes time on the clock.

    It takes the words of check. time= is the length of one attempt, for= repeats attempts for that long, and manual
    waits for a real die. A character works on one task at a time, and the rest queue. A player's task is a proposal.
    Work that makes a thing pays for its materials as each piece begins, and delivers it under the task's title or
    makes=. xN is a batch. with= names others who work on it and roll too. item=NAME is what a repair mends.
    """
    new, plan, _ = read_task(call)
    propose(call, new, plan, compare_with_recipe(call, new))


@verb(
    "plan WHO SKILL|recipe=NAME ... [title=TEXT]",
    "plan Brann str 15 time=1d successes=3",
    access="players",
    secret=True,
    first="character",
)
def plan(call: Call) -> None:
    """Compare the ways to go about a task before starting it.

    Write what you would for task, without the title. Success is the chance that one attempt succeeds, and ruin the
    chance of a mishap before the work is done. The times assume that work goes on at once after a mishap. Profit is
    what the thing sells for, less its materials and the usual waste, and is shown beside what the worker could earn in
    wages. title= names the thing, so that its price can be looked up.
    """
    trial = replace(call, tx=replace(call.tx.trial(call.known), warnings=call.tx.warnings))
    title, recipe = (
        call.words.option("title"),
        call.words.option("recipe", (r.title for r in known_recipes(call).values())),
    )
    who = take_worker(trial)
    if recipe and title:
        raise Refusal("A recipe brings its own title, so leave out title=.")
    call.words.read_instead([recipe, *call.words] if recipe else call.words)
    new, plan, successes = (
        read_making(trial, who) if recipe else read_work(trial, read_name(call, [title], "title") if title else "", who)
    )
    if narration.is_veiled(trial.tx, plan):
        raise Refusal("Only the GM knows the odds of this, since they depend on an NPC.")
    options = call.reply.plans = planner.plan_options(trial.tx, new, successes)
    tables = [[planner.HEADINGS, *(option.cells for option in options)]]
    if priced := [(option.label, *option.money_cells) for option in options if option.money_cells]:
        tables.append([(planner.HEADINGS[0], *planner.MONEY_HEADINGS), *priced])
    for index, row in (each for table in tables for each in enumerate(columns(table))):
        call.show(row, "plain" if index else "heading")
    fine = prices.masterwork_ware(trial.tx, new.makes) if new.makes else None
    if new.makes and call.rules.trade.masterwork in new.check.words and not (fine and fine.price):
        name = title.text if title else new.makes if recipe else "NAME"
        how = f"price masterwork {name} 60{next(iter(call.rules.coins), 'gp')}"
        call.show(f"No price is known for a masterwork, so it is valued at price=. The GM can give one: {how}", "note")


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
    found = [each for each in fitting if not people.isdisjoint(each.participants)]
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
    left, is_waiting = chosen.seconds_to_roll, chosen.id in tasks.waiting_for_die(state)
    if call.known.turn is None and not is_waiting:
        call.require_gm("work outside a fight, since it moves the clock")
        clock.advance(tx, state.clock + left)
        add_statements(call)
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
    """Disturb work, so that the attempt under way starts over."""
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
    """Take up paused or stalled tasks again, buying anew what a mishap wasted."""
    for each in _take_tasks(call, ("paused", "stalled"), "resume"):
        if each.due and (short := products.lacking(call.tx.state, each, each.due.items)):
            raise Refusal(f"{each.title} needs {short}.")
        tasks.set_status(call.tx, each, "queued")
        if call.tx.state.tasks[each.id].status == "queued":
            call.tx.warn(
                f"{each.title} waits until its workers are free. To put it first: queue {quoted(each.title)} first"
            )


@verb("finish TITLE", "finish Sword", first="title")
def finish(call: Call) -> None:
    """Complete a task at once, with no more rolls."""
    attempts.finish_by_fiat(call.tx, call.take_titled(open_tasks(call), "task under way"))


@verb("queue TITLE first|last|before TITLE|after TITLE", "queue Sword first", first="title")
def queue(call: Call) -> None:
    """Change the order of someone's tasks. Work that is set aside keeps its progress."""
    state, active = call.tx.state, [each for each in open_tasks(call) if each.status in ("working", "queued")]
    moved, places = call.take_titled(active, "task that is working or queued"), ("first", "last", "before", "after")
    where = names.pick_name(call.words.take(listed(places, "or"), places).text, places, "place")
    before = tasks.queue_of(state, moved.who)
    others = [each for each in before if each.id != moved.id]
    if not others or moved not in before:
        raise Refusal(f"{moved.title} shares a queue with no other task.")
    at = 0 if where == "first" else len(others)
    if where in ("before", "after"):
        at = others.index(call.take_titled(others, "task in the same queue")) + (where == "after")
    tasks.reorder(call.tx, [*others[:at], moved, *others[at:]])
    was, now = (tuple(each.title for each in order) for order in (before, tasks.queue_of(state, moved.who)))
    call.tx.record(Deed("requeued", call.tx.actor(moved.who), shifts=(Shift("queue", was, now),)))
