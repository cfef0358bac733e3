"""The command that moves the story to a scene."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.pages import SceneTitle, scene_titles
from session_tui.commands.verbs.story.pages import show_page
from session_tui.errors import Refusal
from session_tui.game import scenes
from session_tui.game.deeds.model import Deed
from session_tui.grammar.declaring import Label
from session_tui.grammar.kinds import OrWord
from session_tui.text import listed
from session_tui.views.notebook import Reader


@verb("scene", 'scene "The Mill"', aliases=("scenes",), secret=True)
class GoToScene(Command, frozen=True, kw_only=True):
    """Go to a scene: its page opens, its cast is on stage, and all other NPCs are off. Alone, this lists them.

    in=TITLE on npc, add, spawn or set puts an NPC in a scene, and in=party takes them along everywhere. Players are
    told a scene's title only if they have been shown its page.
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
        elif not title:
            if tx.state.scene is None:
                raise Refusal("The game is in no scene.")
            scenes.go_to(tx, None)
        else:
            if not (tx.state.scene and tx.state.scene.title == title):
                scenes.go_to(tx, scenes.as_scene(tx, title))
            if not reader.title_of(title):
                call.tx.record(Deed("page-new"))
            if not call.previewing:
                show_page(call, Reader(tx.state, call.seat, tx.binder, tx.shelf_item).page(title))
