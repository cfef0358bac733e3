"""Spells that are cast as tasks."""

from contextlib import nullcontext

from session_tui.game.model.changes import PoolChange, UseOptions
from session_tui.game.state import State
from session_tui.game.transaction import Transaction


def land_castings(tx: Transaction, before: State) -> None:
    """A spell that was cast as a task takes effect once that is done, whatever finished it."""
    for task in [each for each in tx.state.tasks.values() if each.spell and each.status == "done"]:
        caster = tx.state.characters.get(task.who)
        if caster is None or (task.id in before.tasks and not before.tasks[task.id].is_open):
            continue
        power = task.power or next((each for each in caster.powers if each.name == task.spell), None)
        targets = [who for who in task.targets if who in tx.state.characters]
        if power and (targets or power.again or not power.has_result):
            from session_tui.game.attacks.using import take_effect  # Every command comes here, and few get this far.

            if task.who == tx.seat.character:
                tx.costs += [PoolChange(who=task.who, name=name, amount=cost) for name, cost in task.spent.items()]
            with tx.secretly(task.secret), nullcontext() if task.who == tx.seat.character else tx.as_the_world():
                take_effect(tx, task.who, power, targets, UseOptions())
