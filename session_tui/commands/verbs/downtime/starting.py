"""Starting a task that has been read from a line, for `task` and `make` alike."""

from session_tui.commands.call import Call
from session_tui.errors import Refusal
from session_tui.game.checks.plan import Plan
from session_tui.game.downtime import grants, tasks
from session_tui.game.downtime.model import Task
from session_tui.game.downtime.products import lacking_for_all, materials_of, product_of
from session_tui.game.goods.money import price_text
from session_tui.game.requests import additions, changes
from session_tui.game.requests.model import NewTask
from session_tui.structs import replace
from session_tui.text import counted


def propose(call: Call, task: Task, plan: Plan, recipe: Task | None = None) -> None:
    """Start it, or from a player ask the GM to, unless it fits their granted days.

    `recipe` is the task as the GM wrote it, if there is one for what it makes.
    """
    if call.previewing:
        parts = [
            tasks.forecast(call.tx, plan),
            counted(task.needed, "success", "successes") if task.needed > 1 else "",
        ]
        parts += [f"makes {task.makes}{f' ×{task.pieces}' if task.pieces > 1 else ''}"] if task.makes else []
        parts += [f"materials {price_text(materials)}"] if (materials := materials_of(plan)) else []
        call.forecast(" · ".join(filter(None, parts)))
    if short := lacking_for_all(call.known, task):
        raise Refusal(f"{task.title} needs {short}.")
    if task.makes and call.rules.trade.masterwork in task.check.words and not product_of(call.tx, task, plan).on:
        call.tx.warn(
            "A masterwork gives its bonus to the checks that it is for. Name them with on=, here or later with item."
        )
    if not call.seat.is_gm and not plan.involves_npc:  # By what they know, since a secret may be the cause.
        call.tx.warnings += filter(None, [tasks.hopelessness(task, tasks.plan_task(call.known, call.rules, task))])
    if not call.seat.is_gm:
        additions.note(call.tx, grants.made_up(call.tx, call.known, task, recipe))
    is_granted = not call.seat.is_gm and grants.is_open(call.known, task.who)
    if is_granted and (obstacle := grants.obstacle(call.tx, call.known, task, recipe)):
        call.show(f"{obstacle}, so it waits for the GM.", "note")
        is_granted = False
    changes.bring_about(call.tx, [NewTask(who=task.who, task=replace(task, by_grant=is_granted))], is_granted)
