"""The parameter in=, which puts someone in a scene. The notebook is imported only for a line that has it."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from msgspec import Struct

from session_tui.commands.call import Call
from session_tui.commands.parameters.people import for_the_gm
from session_tui.commands.scope import Scope
from session_tui.game import earshot
from session_tui.game.deeds.model import Deed
from session_tui.game.model.ids import NO_PAGE, PageId
from session_tui.game.model.notebook import WITH_PARTY
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.declaring import Key, Label
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.setting import Context
from session_tui.grammar.vocabulary import PLACES


class Whereabouts(Struct, frozen=True):
    """Where someone is put: in the scene of this title or hero, or else `here`, with the `party`, or in `none`."""

    title: str = ""
    word: str = ""

    def scene_id(self, call: Call) -> PageId:
        """The value for a character's `scene`. A scene that is new is made."""
        from session_tui.commands.parameters.pages import hero_meant
        from session_tui.game import scenes

        tx = call.tx
        if not self.title:
            return {"here": earshot.present_scene(tx.state), "party": WITH_PARTY, "none": NO_PAGE}[self.word]
        if hero := hero_meant(call, self.title):
            return earshot.scene_of(tx.state, hero)
        if not call.scope.pages.title_of(self.title):
            tx.record(Deed("scene-new", name=self.title))
        return scenes.as_scene(tx, self.title).id


class SceneOrPlace(Kind[Scope, Whereabouts]):
    """A scene's title, or one of the words here, party and none."""

    usage, what = "SCENE", "a scene's title"
    is_own_words = is_independent = True

    @cached_property
    def _scene(self) -> Kind[Scope, str]:
        from session_tui.commands.parameters.pages import SceneTitle

        return SceneTitle()

    def read(self, at: Cursor[Scope]) -> Iterable[Match[Whereabouts]]:
        if at.word.keyword in PLACES:
            return [at.match(Whereabouts(word=at.word.keyword))]
        return [each.giving(Whereabouts(each.value)) for each in self._scene.read(at)]

    def options(self, at: Context[Scope]) -> Iterable[str]:
        from session_tui.commands.parameters.pages import scene_titles

        return (*scene_titles(at.scope.pages), *PLACES)

    def write(self, value: Whereabouts, pen: Pen[Scope]) -> str:
        return value.word or self._scene.write(value.title, pen)

    def ask(self, at: Asking[Scope]) -> Whereabouts | None:
        from session_tui.commands.parameters.pages import scene_titles

        words = {"here": "This scene", "party": "With the party", "none": "No scene"}
        places = [(Option(f"={word}", label), Whereabouts(word=word)) for word, label in words.items()]
        scenes = [(Option(title, title), Whereabouts(title)) for title in scene_titles(at.scope.pages)]
        return at.choice([*places, *scenes], "As usual")


InScene = Annotated[Whereabouts | None, SceneOrPlace(), Key("in"), for_the_gm("in="), Label("Where", folded=True)]
"""In `run`, the value for a character's `scene` is `self.scene.scene_id(call) if self.scene else None`."""
