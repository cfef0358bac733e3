"""Commands for notes, speech and whispers."""

from collections.abc import Iterator
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.pages import MarkedPage
from session_tui.commands.parameters.readers import Hearers, players_among
from session_tui.commands.verbs.story.pages import notebook_of, record_for_writer
from session_tui.errors import Incomplete, Refusal
from session_tui.game.deeds.model import Deed, actors
from session_tui.game.model.ids import CharacterId
from session_tui.grammar.declaring import Label
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.own_words import FreeText
from session_tui.grammar.setting import Setting

OWN_PAGE = "My notes"


class NoteText(FreeText):
    """The text of a note. An @ at its head was meant to name a page, even if that page is refused."""

    is_independent = False

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if at.earlier("page") or not at.word.raw.startswith("@"):
            yield from super().read(at)

    def missed(self, at: Cursor[Setting]) -> Refusal:
        return super().missed(at) if at.is_end else Incomplete("Give a page's title straight after the @.")


@verb("note", "note The ferryman is the traitor", access="players", free_text=True)
class WriteNote(Command, frozen=True, kw_only=True):
    """Write in the log, for yourself alone. With @PAGE, add a dated line to that page too.

    A player's notes go on pages of their own.
    """

    page: Annotated[str, MarkedPage(), Label("On the page", folded=True)] = ""
    text: Annotated[str, NoteText()]

    def run(self, call: Call) -> None:
        if call.seat.is_gm and not self.page:
            call.tx.record(Deed("noted", text=self.text))
            return
        title = self.page or OWN_PAGE
        notebook_of(call).append(title, self.text)
        is_new = not call.scope.pages.title_of(title)
        record_for_writer(call, Deed("page-noted", name=title, how="new" if is_new else "", text=self.text))


@verb("say", "say Roll for it!", access="players", free_text=True)
class SayToTable(Command, frozen=True, kw_only=True):
    """Speak to the whole table.

    While the party is split, a player is heard only in their own scene. The GM is heard in all, and whisper party
    reaches those on stage.
    """

    text: Annotated[str, FreeText()]

    def run(self, call: Call) -> None:
        call.tx.record(Deed("said", call.tx.actor(call.seat.character), text=self.text))


@verb("whisper", "whisper Brann Your dagger glows", access="players", aliases=("w",), free_text=True)
class WhisperTo(Command, frozen=True, kw_only=True):
    """Speak to some players, or to gm. The GM reads every whisper."""

    who: Annotated[tuple[CharacterId, ...], Hearers(), Label("To")]
    text: Annotated[str, FreeText()]

    def run(self, call: Call) -> None:
        speaker, hearers = call.seat.character, actors(players_among(call, self.who))
        to = tuple(filter(None, (speaker, *self.who)))
        call.tx.record(Deed("whispered", call.tx.actor(speaker), hearers, text=self.text, to=to))
