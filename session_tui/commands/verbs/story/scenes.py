"""Commands that make a scene, send people there, and move the story to it."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.pages import PageOrNew, SceneTitle, hero_meant, scene_titles
from session_tui.commands.parameters.people import DeadOrAlive
from session_tui.commands.parameters.whereabouts import Whereabouts
from session_tui.commands.verbs.story.pages import show_page
from session_tui.errors import Refusal
from session_tui.game import earshot, scenes
from session_tui.game.deeds.model import Deed
from session_tui.game.model.ids import NO_PAGE
from session_tui.grammar.declaring import Label, Lead
from session_tui.grammar.kinds import OrWord
from session_tui.text import listed
from session_tui.views.notebook import Reader


@verb("scene", 'scene "The Mill"', aliases=("scenes",), secret=True)
class GoToScene(Command, frozen=True, kw_only=True):
    """Go to a scene: its page opens, its cast is on stage, and all other NPCs are off. Alone, this lists them.

    in=TITLE on npc, add, spawn or set puts an NPC in a scene, and in=party takes them along everywhere. Players are
    told a scene's title only if they have been shown its page. If heroes are in that scene already, or you name a hero,
    this cuts to them, and those on stage stay where they are.
    """

    title: Annotated[
        str | None, OrWord(SceneTitle(is_last=True), none="").labelled(none="Leave this scene"), Label("Scene")
    ] = None

    def run(self, call: Call) -> None:
        reader, tx, title = call.scope.pages, call.tx, self.title
        if title is None:
            titles = scene_titles(reader)
            call.show(f"Scenes: {listed(titles, most=60)}" if titles else "There are no scenes yet. Give a title.")
            if tx.state.scene:
                show_page(call, reader.page(tx.state.scene.title))
            return
        if hero := hero_meant(call, title):
            if not hero.off_stage:
                raise Refusal(f"{hero.name} is on stage already.")
            scenes.go_to(tx, earshot.scene_of(tx.state, hero))
        elif not title:
            if tx.state.scene is None:
                raise Refusal("The game is in no scene.")
            scenes.go_to(tx, NO_PAGE)
        elif not (tx.state.scene and tx.state.scene.title == title):
            scenes.go_to(tx, scenes.as_scene(tx, title).id)
            if not reader.title_of(title):
                call.tx.record(Deed("page-new"))
        if tx.state.scene and not call.previewing:
            show_page(call, Reader(tx.state, call.seat, tx.binder, tx.shelf_item).page(tx.state.scene.title))


@verb("scene prepare")
class PrepareScene(Command, frozen=True, kw_only=True):
    """scene prepare makes a scene without going there."""

    title: Annotated[str, PageOrNew(is_last=True), Label("Title")]

    def run(self, call: Call) -> None:
        if self.title in scene_titles(call.scope.pages):
            raise Refusal(f"{self.title} is a scene already.")
        call.tx.record(Deed("scene-new", name=scenes.as_scene(call.tx, self.title).title))


@verb("send", "send Brann to Vault")
class SendToScene(Command, frozen=True, kw_only=True):
    """Send characters to another scene, as set WHO in=TITLE does.

    Sending heroes splits the party, and each player then has only their scene.
    """

    who: DeadOrAlive
    title: Annotated[str, SceneTitle(is_last=True), Lead("to"), Label("To the scene")]

    def run(self, call: Call) -> None:
        scenes.send(call.tx, self.who, Whereabouts(self.title).scene_id(call))
