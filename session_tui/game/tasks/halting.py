"""What becomes of the work of those who cannot act."""

from session_tui.game.plans.legality import why_unable
from session_tui.game.sheets import sheet
from session_tui.game.tasks import tasks
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def halt_the_unable(tx: Transaction) -> bool:
    """Pause their tasks until they can act again, and drop their spells. Gives whether any task has changed."""
    state, has_changed = tx.state, False
    for key in [key for key, task in state.tasks.items() if task.status in ("working", "queued") or task.halted]:
        task = state.tasks.get(key)
        if task is None or not task.is_open or task.alongside or task.who not in state.characters:
            continue
        worker = tx.character(task.who)
        # Players would learn of a secret condition from the work that it stopped.
        unable = why_unable(tx.rules, worker, secrets=tasks.is_private(state, task))
        if unable and task.spell:
            tasks.set_status(tx, task, "dropped")
            tx.warn(f"{worker.name} is {unable}, so {task.title} is lost.")
        elif unable and not task.halted and not sheet.is_dead(tx.rules, worker):
            tasks.set_status(tx, task, "paused")
            state.tasks[key] = replace(state.tasks[key], halted=True)
        elif task.halted and not unable:
            tasks.set_status(tx, task, "queued")
        else:
            continue
        has_changed = True
    return has_changed


def drop_half_cast_spells(tx: Transaction) -> None:
    """As a fight ends."""
    for task in [each for each in tx.state.tasks.values() if each.spell and each.in_fight and each.is_open]:
        tasks.set_status(tx, task, "dropped")
        tx.warn(f"{task.title} was half cast, and ends with the fight.")
