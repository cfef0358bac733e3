"""Going from scene to scene, which decides who is on stage."""

from session_tui.errors import Refusal
from session_tui.game import roster
from session_tui.game.deeds.model import Deed, given
from session_tui.game.model.ids import NO_PAGE
from session_tui.game.model.notebook import EVERYONE, WITH_PARTY, NotebookPage
from session_tui.game.notebook.pages import Notebook, stage_of
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import listed


def as_scene(tx: Transaction, title: str) -> NotebookPage:
    """The page of that title, made if need be, and marked as a scene."""
    notebook = Notebook(tx)
    page = replace(notebook.page(title), is_scene=True)
    notebook.put(page)
    return page


def go_to(tx: Transaction, page: NotebookPage | None) -> None:
    """With no page, the game is in no scene, as it began."""
    state, key = tx.state, page.id if page else NO_PAGE
    left = [who for who in map(tx.character, state.order) if who.npc and who.scene not in (key, WITH_PARTY)]
    if left and not tx.force:
        fighters = listed((who.name for who in left), most=6)
        raise Refusal(
            f"The fight with {fighters} is not over.", ["force"], advice="End it, or add force to bring them along."
        )
    for who in left:
        tx.update(replace(who, scene=key))
    state.scene = stage_of(page) if page else None
    if page:
        _tell_scene(tx, page)
    else:
        tx.record(Deed("scene-over"))
    roster.settle_stage(tx)


def _tell_scene(tx: Transaction, page: NotebookPage) -> None:
    """Each player is told the title that they were shown, if any."""
    told = {copy.title: () if EVERYONE in page.readers else page.readers for copy in page.copies}
    if len(told) > 1:
        stage, party = stage_of(page), [key for key, who in tx.state.characters.items() if not who.npc]
        told = {title: to for title in told if (to := tuple(who for who in party if stage.title_for(who) == title))}
    with tx.openly():
        for index, (title, to) in enumerate((told or {"": ()}).items()):
            facts = given(shown_as=title)
            tx.record(Deed("scene", name=page.title, ref=page.id, facts=facts, to=to, players_only=index > 0))


def remove_page(tx: Transaction, page: NotebookPage) -> None:
    state = tx.state
    if cast := [who.name for who in state.characters.values() if who.scene == page.id]:
        raise Refusal(
            f"{page.title} is the scene of {listed(cast, most=6)}.",
            advice="Remove them, or move them with set WHO in=.",
        )
    if state.scene and state.scene.page == page.id:
        raise Refusal(f"{page.title} is the present scene. Go to another first, or to scene none.")
    Notebook(tx).remove(page)
