"""The parts of a game that its shelf cannot give, and going on without them."""

from collections.abc import Callable

import msgspec
from msgspec import Struct

from session_tui.game.binder import Binder, Unshelve
from session_tui.game.deeds.model import Deed
from session_tui.game.model.ids import NO_ONE, UNSHELVED, CharacterId, ShelfId
from session_tui.game.model.notebook import IndexPart, NotebookPage
from session_tui.game.notebook.pages import stage_of
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import counted, listed

IsHere = Callable[[ShelfId], bool]


class _Remains(Struct, frozen=True):
    """What can be read of one notebook."""

    pages: list[NotebookPage]
    losses: list[str]


def missing_parts(state: State, unshelve: Unshelve, is_here: IsHere) -> list[str]:
    """What the state refers to and the shelf lacks, its ruleset aside, each as a noun phrase."""
    found = [loss for owner in (NO_ONE, *state.own_notes) for loss in _remains(state, owner, unshelve, is_here).losses]
    if volumes := [key for key in state.bestiary if not is_here(key)]:
        found.append(f"{counted(len(volumes), 'change')} to the bestiary")
    if state.price_list and not is_here(state.price_list):
        found.append("your own price list")
    if state.wording and not is_here(state.wording):
        found.append("the imported wording of the rules")
    return found


def give_up(tx: Transaction, is_here: IsHere) -> None:
    """Leave the state referring to nothing that is missing. A page that may have been withdrawn is shown no more."""
    state = tx.state
    for owner in (NO_ONE, *state.own_notes):
        remains = _remains(state, owner, tx.shelf_item, is_here)
        if not remains.losses:
            continue
        ids = (tx.shelve(msgspec.json.encode(IndexPart(pages=tuple(remains.pages)))),)
        if owner:
            state.own_notes = state.own_notes | {owner: ids}
            continue
        state.notebook = ids
        if scene := state.scene:
            state.scene = next((stage_of(page) for page in remains.pages if page.id == scene.page), None)
        state.apart = {key: replace(stage, readers=()) for key, stage in state.apart.items()}
        tx.record(Deed("pages-withheld"))
    state.bestiary = tuple(filter(is_here, state.bestiary))
    if state.price_list and not is_here(state.price_list):
        state.price_list = UNSHELVED
    if state.wording and not is_here(state.wording):
        state.wording = UNSHELVED


def _remains(state: State, owner: CharacterId, unshelve: Unshelve, is_here: IsHere) -> _Remains:
    ids, binder = state.own_notes[owner] if owner else state.notebook, Binder()
    who = state.characters.get(owner)
    whose = f"{who.name}'s own notes" if who else "a player's own notes" if owner else "the notebook"
    pages = binder.index(ids, unshelve).pages
    kept = [_without_lost_text(page, is_here) for page in pages]
    losses = []
    if lost := set(ids) - binder.parts(ids, unshelve).keys():
        losses.append(f"{counted(len(lost), 'change')} to {whose}")
    if titles := [page.title for page, left in zip(pages, kept, strict=True) if page != left]:
        # The titles of a player's pages are theirs alone.
        losses.append(f"the text of {counted(len(titles), 'page') if owner else listed(titles, most=6)} in {whose}")
    return _Remains(kept, losses)


def _without_lost_text(page: NotebookPage, is_here: IsHere) -> NotebookPage:
    """The page, blank if its text is lost, and shown to nobody if that or a copy that players read is."""
    if page.file.content and not is_here(page.file.content):
        page = replace(page, file=replace(page.file, content=UNSHELVED))
    if page.body and not is_here(page.body):
        return replace(page, body=UNSHELVED, imported="").withdrawn()
    return page if all(is_here(copy.body) for copy in page.shown if copy.body) else page.withdrawn()
