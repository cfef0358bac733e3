"""Bringing what an earlier release saved up to date, where that takes the ruleset, the shelf or the commands.

Storage upgrades the files, and leaves `Head.content_format` as a mark. The table then runs every function in `UPGRADES`
and saves the result. An undo, redo or retraction of a step from before that brings old content back, so they run again.

So an upgrade must:

- know old content by its shape, and leave all else alone, saying nothing;
- give the same result each time, since later steps refer to it. It makes an id from what it upgrades, never by
  `tx.identity()`, whose serial an undo sets back.

It may tell the GM something by a deed. If it raises `Refusal`, as when a file has yet to sync,
its changes are dropped and it is tried again later.
"""

from collections.abc import Callable

from session_tui.errors import Missing, Refusal
from session_tui.game.model.changes import NewTask
from session_tui.game.model.ids import ShelfId
from session_tui.game.model.requests import Proposal
from session_tui.game.notebook.handouts import copy_shown_pages
from session_tui.game.powers import arsenal
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def _give_recipes_ids(tx: Transaction) -> None:
    if tx.state.recipes:  # The first frame of most campaigns need not wait for the verbs.
        from session_tui.commands.verbs.downtime.recipes import give_recipes_ids

        give_recipes_ids(tx)


def _give_spells_ids(tx: Transaction) -> None:
    if any(power.words for who in tx.state.characters.values() for power in who.powers):
        from session_tui.commands.parameters.spells import give_ids_to_spells

        give_ids_to_spells(tx)


def _mend_listed_spells(tx: Transaction) -> None:
    for who in list(tx.state.characters.values()):
        if (
            powers := tuple(arsenal.mended(tx.rules, each, even_if_unlisted=True) for each in who.powers)
        ) != who.powers:
            tx.update(replace(who, powers=powers))


def _renew_fighters(tx: Transaction) -> None:
    if tx.rules.sizes and tx.state.characters:
        from session_tui.game.bestiary.outdated import renew_fighters

        renew_fighters(tx)


def _mark_proposed_tasks(tx: Transaction) -> None:
    """What a player typed into a task used to be worked out whenever the proposal was shown."""
    for request in list(tx.state.requests.values()):
        if isinstance(request, Proposal) and not request.typed:
            from session_tui.game.requests.additions import of_check

            checks = (each.task.check for each in request.changes if isinstance(each, NewTask))
            if typed := tuple(word for check in checks for word in of_check(check)):
                tx.state.requests[request.id] = replace(request, typed=typed)


UPGRADES: tuple[Callable[[Transaction], None], ...] = (
    copy_shown_pages,
    _mend_listed_spells,
    _renew_fighters,
    _give_recipes_ids,
    _give_spells_ids,
    _mark_proposed_tasks,
)


def upgrade(tx: Transaction) -> list[str]:
    """Run every upgrade on the transaction's draft, and give the reasons why any of them has to wait."""
    obstacles: list[str] = []

    def unshelve(key: ShelfId) -> bytes:
        try:
            return tx.shelf_item(key)
        except Missing as missing:  # Some readers pass over a missing part, which would then never be upgraded.
            obstacles.append(str(missing))
            raise

    for each in UPGRADES:
        attempt = Transaction(tx.state.draft(), tx.rules, tx.cup, unshelve=unshelve, binder=tx.binder)
        earlier = len(obstacles)
        try:
            each(attempt)
        except Refusal as refusal:
            obstacles[earlier:] = [str(refusal)]
        if obstacles[earlier:]:
            continue
        tx.state = attempt.state
        tx.shelved += attempt.shelved
        tx.deeds += attempt.deeds
        tx.warnings += attempt.warnings
    return obstacles
