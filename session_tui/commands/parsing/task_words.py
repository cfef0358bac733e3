"""Reading a new task from a line, and changes to one under way."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span, read_time
from session_tui.commands.parsing.check_words import read_check, read_onto
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.words import Word
from session_tui.errors import Incomplete, Refusal
from session_tui.game.checks import checking, narration
from session_tui.game.checks.plan import Plan
from session_tui.game.downtime import tasks
from session_tui.game.downtime.model import MAX_SUCCESSES, Task
from session_tui.game.goods.money import price_text
from session_tui.rules.spans import long_span
from session_tui.structs import replace
from session_tui.text import listed, signed


def open_tasks(call: Call) -> list[Task]:
    return [task for task in call.known.tasks.values() if task.is_open]


def _read_title(call: Call, word: Word, own_id: str = "") -> str:
    title = read_name(call, [word], "title")
    if any(names.fold(task.title) == names.fold(title) and task.id != own_id for task in open_tasks(call)):
        raise Refusal(f"A task called {title} is under way. Pick another title, or change that one with set.")
    return title


def read_task(call: Call, titled: bool = True) -> tuple[Task, Plan, int | None]:
    """A task that has no id yet, its plan, and the successes that the line asks for."""
    words, tx = call.words, call.tx
    title = _read_title(call, words.take("a title")) if titled else ""
    is_implied = call.seat.role == "player" and not call.is_someone(words.peek())
    who = call.seat.character if is_implied else call.take_character("who does the work").id
    call.require_own([who])
    manual, successes, span = False, None, None
    if words:
        manual, successes = bool(words.flag("manual")), words.number("successes", 1, MAX_SUCCESSES)
        span = read_span(call, given) if (given := words.option("for")) else None
    plan = checking.prepare(tx, who, read_check(call, who), "task")
    if span and successes:
        raise Refusal("for= repeats attempts whatever they bring, so leave out successes=.")
    secret = tx.secret or plan.is_secret
    task = Task(
        id="", title=title, who=who, check=checking.allowed(plan), length=0, span=span, manual=manual, secret=secret
    )
    return tasks.shaped(tx, task, plan, successes), plan, successes


def _terms(call: Call, task: Task) -> dict[str, str]:
    """What `set` can change of a task, in words."""
    plan = tasks.plan_task(call.tx.state, call.rules, task)
    return {
        "title": task.title,
        "worker": plan.who.name,
        "check": plan.title,
        "target": narration.target_text(plan),
        "modifier": " ".join([signed(plan.modifier), *(term.text for term in plan.terms if not term.value)]),
        "words": " ".join(task.check.words),
        "aid": listed(helper.who.name for helper in plan.aid),
        "attempt": long_span(task.length),
        "worked": long_span(task.worked) if task.worked else "",
        "for": long_span(task.span) if task.span else "",
        "successes": f"{task.successes} of {task.needed}",
        "progress": f"{task.progress:,} of {task.goal:,}" if task.goal else "",
        "materials": price_text(materials) if (materials := tasks.materials_of(plan)) else "",
        "dice": "manual" if task.manual else f"take {task.check.take}" if task.check.take else "rolled",
        "secrecy": "secret" if task.secret else "",
    }


def change_task(call: Call, task: Task) -> None:
    words, tx = call.words, call.tx
    is_bare = not words and not tx.secret
    changed = _read_changes(call, task)  # Even on a bare line, since reading it is what offers the completions.
    if is_bare:
        keys = ["who=", "aid=", "time=", "worked=", "have=", "title="]
        raise Incomplete(f"Give what to change: {', '.join(keys)}, a target or a modifier.", keys)
    if changed.hands != task.hands and changed.status == "working":
        changed = replace(changed, status="queued")
    tx.state.tasks[task.id] = changed
    if (changed.who, changed.manual, changed.worked, changed.length) != (
        task.who,
        task.manual,
        task.worked,
        task.length,
    ):
        tasks.withdraw_request(tx.state, task)
    tasks.fill_hands(tx, quiet=task.id)
    plan = tasks.plan_task(tx.state, call.rules, changed)
    tasks.warn_if_hopeless(tx, changed, plan)
    was, now = (_terms(call, each) for each in (task, changed))
    told = ", ".join(f"{key} {was[key] or 'none'} → {now[key] or 'none'}" for key in now if was[key] != now[key])
    tasks.announce(tx, changed, f"{changed.title}: {told or 'no change'}", shared="")
    tasks.announce(tx, changed, tasks.summary(changed, plan, with_target=True), shared="", tone="detail")


def _read_changes(call: Call, task: Task) -> Task:
    words, tx = call.words, call.tx
    who = (
        call.character(given).id
        if (given := words.option("who", call.name_options()) or words.option("worker"))
        else task.who
    )
    title = _read_title(call, given, task.id) if (given := words.option("title")) else task.title
    span = read_span(call, given) if (given := words.option("for")) else task.span
    worked = read_time(call, given) if (given := words.option("worked")) else task.worked
    needed, have = words.number("successes", 1, MAX_SUCCESSES), words.number("have", 0, MAX_SUCCESSES)
    progress, mode = words.number("progress", 0, 10**12), words.flag("manual", "auto")
    base = replace(task.check.without_aid_of(who), forced=False, take=None if words.flag("roll") else task.check.take)
    if given := words.option("without", base.words):
        gone = [names.pick_name(part.text, base.words, "word on this task") for part in given.parts()]
        base = replace(base, words=tuple(word for word in base.words if word not in gone))
    before = tasks.plan_task(tx.state, call.rules, task)
    check = read_onto(call, who, base, words)
    # What the rules allowed, or the GM forced, at the start is not asked again.
    is_same_question = (who, check.aid, check.take, check.use) == (
        task.who,
        task.check.aid,
        task.check.take,
        task.check.use,
    )
    plan = checking.prepare(tx, who, replace(check, forced=is_same_question), "task")
    if progress is not None and task.goal is None:
        raise Refusal(f"{task.title} counts successes, not progress. Use have=N or worked=TIME.")
    changed = replace(
        task, who=who, title=title, span=span, check=checking.allowed(plan), secret=task.secret or tx.secret
    )
    same_need = plan.scope.number_or(plan.use.successes, 1) == before.scope.number_or(before.use.successes, 1)
    changed = tasks.shaped(tx, changed, plan, needed or (task.needed if same_need else None))
    changed = replace(
        changed,
        length=task.length if plan.duration == before.duration else changed.length,
        successes=task.successes if have is None else have,
        progress=task.progress if progress is None else progress,
        manual=task.manual if not mode else mode == "manual",
    )
    if changed.span is None and changed.goal is None and changed.successes >= changed.needed:
        raise Refusal(f"That leaves {task.title} nothing to roll for. Complete it with finish.")
    return replace(changed, worked=min(worked, changed.attempt_length))
