"""The verb that moves the story to a scene."""

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.commands.verbs.story import page_words
from session_tui.commands.verbs.story.pages import show_page
from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed
from session_tui.game.notebook import scenes
from session_tui.text import listed
from session_tui.views.notebook import Reader


@verb("scene [TITLE|none]", 'scene "The Mill"', aliases=("scenes",), first="title", secret=True)
def scene(call: Call) -> None:
    """Go to a scene: its page opens, its cast is on stage, and all other NPCs are off. Alone, this lists them.

    in=TITLE on npc, add, spawn or set puts an NPC in a scene, and in=party takes them along everywhere. Players are
    told a scene's title only if they have been shown its page.
    """
    reader, tx = page_words.reader_of(call), call.tx
    if not (words := call.words.remaining()):
        titles = page_words.scene_titles(reader)
        call.words.offer([*titles, *(page.title for page in reader.pages.values()), "none"])
        call.show(f"Scenes: {listed(titles, most=60)}" if titles else "There are no scenes yet. Give a title.")
        if tx.state.scene:
            show_page(call, reader.page(tx.state.scene.title))
    elif [word.keyword for word in words] == ["none"]:
        if tx.state.scene is None:
            raise Refusal("The game is in no scene.")
        scenes.go_to(tx, None)
    else:
        title = page_words.scene_title(call, reader, words)
        if not (tx.state.scene and tx.state.scene.title == title):
            scenes.go_to(tx, scenes.as_scene(tx, title))
        if not reader.title_of(title):
            call.tx.record(Deed("page-new"))
        if not call.previewing:
            show_page(call, Reader(tx.state, call.seat, tx.binder, tx.shelf_item).page(title))
