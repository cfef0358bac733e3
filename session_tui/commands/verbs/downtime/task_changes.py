"""What `set` does to a task that is under way."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span, read_time
from session_tui.commands.parsing.check_words import read_onto
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.verbs.downtime.task_words import read_partners, read_title, require_able
from session_tui.commands.verbs.goods.item_words import take_pieces
from session_tui.errors import Incomplete, Refusal
from session_tui.game.checks import checking, narration
from session_tui.game.checks.plan import Plan
from session_tui.game.deeds.model import Deed, Shift
from session_tui.game.downtime import tasks
from session_tui.game.downtime.model import MAX_PIECES, MAX_SUCCESSES, Supplies, Task
from session_tui.game.downtime.products import materials_of, supplies_for
from session_tui.game.goods.money import price_text
from session_tui.rules.spans import long_span
from session_tui.structs import replace
from session_tui.text import listed, signed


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
        "with": listed(call.tx.character(who).name for who in task.partners),
        "makes": task.makes,
        "pieces": f"{task.made} of {task.pieces}",
        "aid": listed(helper.who.name for helper in plan.aid),
        "attempt": long_span(task.length),
        "worked": long_span(task.worked) if task.worked else "",
        "for": long_span(task.span) if task.span else "",
        "successes": f"{task.successes} of {task.needed}",
        "progress": f"{task.progress:,} of {task.goal:,}" if task.goal else "",
        "materials": price_text(materials) if (materials := materials_of(plan)) else "",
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
    if changed.participants != task.participants and changed.status == "working":
        changed = replace(changed, status="queued")
    tx.state.tasks[task.id] = changed
    if (changed.who, changed.manual, changed.worked, changed.length) != (
        task.who,
        task.manual,
        task.worked,
        task.length,
    ):
        tasks.withdraw_request(tx.state, task)
    tasks.assign_work(tx, quiet=task.id)
    plan = tasks.plan_task(tx.state, call.rules, changed)
    tasks.warn_if_hopeless(tx, changed, plan)
    was, now = (_terms(call, each) for each in (task, changed))
    shifts = tuple(Shift(key, was[key] or None, now[key] or None) for key in now if was[key] != now[key])
    tasks.record(tx, changed, Deed("task-changed", shifts=shifts))
    with tx.secretly(True):
        tasks.record(tx, changed, tasks.terms(changed, plan))


def _due_with_other_materials(call: Call, task: Task, changed: Task, plan: Plan) -> Supplies | None:
    """A piece that is paid for stays so. The new cost holds from the next."""
    if task.due is None:
        call.tx.warn("The piece under way is already supplied, so use pay for any difference.")
        return None
    return supplies_for(changed, plan)


def _read_changes(call: Call, task: Task) -> Task:
    words, tx = call.words, call.tx
    who = (
        call.character(given).id
        if (given := words.option("who", call.name_options()) or words.option("worker"))
        else task.who
    )
    title = read_title(call, given, task.id) if (given := words.option("title")) else task.title
    span = read_span(call, given) if (given := words.option("for")) else task.span
    worked = read_time(call, given) if (given := words.option("worked")) else task.worked
    needed, have = words.number("successes", 1, MAX_SUCCESSES), words.number("have", 0, MAX_SUCCESSES)
    partners = task.without(who).partners
    partners = read_partners(call, who, given) if (given := words.option("with", call.name_options())) else partners
    makes = task.makes
    if given := words.option("makes"):
        makes = "" if given.keyword == "none" else read_name(call, [given], "name")
    pieces = take_pieces(call, task.made + 1, MAX_PIECES) or task.pieces
    progress, mode = words.number("progress", 0, 10**12), words.flag("manual", "auto")
    base = replace(task.without(who).check, forced=False, take=None if words.flag("roll") else task.check.take)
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
    changed = replace(changed, until=task.until if span == task.span else None)
    changed = replace(changed, partners=partners, makes=makes, pieces=pieces)
    if partners != task.partners:
        require_able(call, changed)
    if check.materials != task.check.materials:
        changed = replace(changed, due=_due_with_other_materials(call, task, changed, plan))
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
