"""Going from scene to scene, splitting the party between scenes, and cutting from one part of it to another."""

from collections.abc import Sequence

from session_tui.errors import Refusal
from session_tui.game import earshot
from session_tui.game.deeds.model import Deed
from session_tui.game.model.ids import CharacterId, PageId
from session_tui.game.model.notebook import WITH_PARTY, NotebookPage
from session_tui.game.notebook.pages import Notebook
from session_tui.game.staging import restage
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import listed


def as_scene(tx: Transaction, title: str) -> NotebookPage:
    """The page of that title, made if need be, and marked as a scene."""
    notebook = Notebook(tx)
    page = replace(notebook.page(title), is_scene=True)
    notebook.put(page)
    return page


def go_to(tx: Transaction, scene: PageId) -> None:
    """Cut to those of the party who are in that scene, or else take those on stage there. NO_PAGE is no scene."""
    state = tx.state
    if scene in state.apart:
        restage(tx, scene, {})
        return
    left = [who for who in map(tx.character, state.order) if who.npc and who.scene != WITH_PARTY and not who.off_stage]
    if left and not tx.force:
        fighters = listed((who.name for who in left), most=6)
        raise Refusal(
            f"The fight with {fighters} is not over.", ["force"], advice="End it, or add force to bring them along."
        )
    heroes = (who for who in state.characters.values() if not (who.npc or who.off_stage))
    restage(tx, scene, {who.id: scene for who in (*heroes, *left)})


def place(tx: Transaction, people: Sequence[CharacterId], scene: PageId) -> None:
    """Move characters to a scene. The stage goes with the last of the party to leave it."""
    state = tx.state
    on_stage = {key for key, who in state.characters.items() if not (who.npc or who.off_stage or who.benched)}
    follows = on_stage and on_stage.issubset(people) and scene != WITH_PARTY
    restage(tx, scene if follows else earshot.present_scene(state), dict.fromkeys(people, scene))


def send(tx: Transaction, people: Sequence[CharacterId], scene: PageId) -> None:
    """As `place`, when that is what the GM asked for."""
    page = Notebook(tx).index.by_id.get(scene)
    how = "party" if scene == WITH_PARTY else ""
    tx.record(Deed("placed", whom=tuple(map(tx.actor, people)), name=page.title if page else "", how=how))
    place(tx, people, scene)


def gather(tx: Transaction, people: Sequence[CharacterId]) -> None:
    """Bring fighters to the fight. A new one is on stage, which first cuts to its heroes if they are all elsewhere."""
    state, named = tx.state, [*map(tx.character, people)]
    locales = {who.apart for who in named if not who.npc}
    if not state.order and len(locales) == 1 and (theirs := locales.pop()) is not None:
        go_to(tx, theirs)
    ground = earshot.scene_of(state, tx.character(state.order[0])) if state.order else earshot.present_scene(state)
    if absent := [key for key in people if earshot.scene_of(state, tx.character(key)) != ground]:
        place(tx, absent, ground)


def settle(tx: Transaction, before: State) -> None:
    """What ends every command while the party is split."""
    state, sender = tx.state, tx.state.characters.get(tx.seat.character)
    if {who.apart for who in state.characters.values() if not who.npc} - {None} != state.apart.keys():
        restage(tx, earshot.present_scene(state), {})  # The last hero in a scene has left the campaign.
    for key, contest in state.contests.items():
        if not contest.is_open and contest is not before.contests.get(key):
            locales = earshot.locales_of(state, (side.who for side in contest.sides))
            state.contests[key] = replace(contest, heard_by=earshot.hearers(state, locales))
    for task in [task for key, task in state.tasks.items() if not task.is_open and task is not before.tasks.get(key)]:
        locales = earshot.locales_of(state, task.participants)
        state.tasks[task.id] = replace(task, heard_by=earshot.hearers(state, locales))
    if sender and sender.apart is not None and any(not deed.players_only for deed in tx.deeds):
        tx.record(Deed("meanwhile", name=state.apart[sender.apart].title), secret=True)


def remove_page(tx: Transaction, page: NotebookPage) -> None:
    state = tx.state
    if cast := [who.name for who in state.characters.values() if page.id in (who.scene, who.apart)]:
        raise Refusal(
            f"{page.title} is the scene of {listed(cast, most=6)}.",
            advice="Remove them, or move them with set WHO in=.",
        )
    if state.scene and state.scene.page == page.id:
        raise Refusal(f"{page.title} is the present scene. Go to another first, or to scene none.")
    Notebook(tx).remove(page)
