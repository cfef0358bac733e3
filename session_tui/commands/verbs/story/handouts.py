"""Commands that show a page to players, and take it back."""

from collections.abc import Iterator
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.pages import KnownPage
from session_tui.commands.parameters.readers import Readers, players_among
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.notebook import EVERYONE, readers_text
from session_tui.game.notebook import handouts
from session_tui.game.notebook.pages import Notebook
from session_tui.grammar.declaring import EARLY, Key, Label
from session_tui.grammar.fit import OWN, Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.kinds import Several
from session_tui.grammar.own_words import ShortText
from session_tui.grammar.setting import Setting
from session_tui.text import clean
from session_tui.views.showing import read_by_players, showing_lines

MAX_RELEASES = 100


class PartWords(ShortText):
    """Some words of a part that is held back. A comma outside quotes ends them."""

    def __init__(self) -> None:
        super().__init__("some words of the part to release", "WORDS")

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if at.word.is_plain:
            yield at.match(clean(at.word.text), 1, OWN)


@verb("show", "show Brann Mira")
class ShowPage(Command, frozen=True, kw_only=True):
    """Let players read a page as it is now, and see all that they will read. hide page PAGE takes it back.

    What you put between marks, as in %%text%%, stays yours. What only looks secret is held back and named, and
    with= releases the parts that have those words. After an edit, show the page again.
    """

    title: Annotated[str, KnownPage()]
    readers: Annotated[tuple[CharacterId, ...], Readers()] = ()
    release: Annotated[
        tuple[str, ...],
        Several(PartWords(), MAX_RELEASES),
        Key("with"),
        EARLY,
        Label("Also the secret part that says", folded=True),
    ] = ()

    def run(self, call: Call) -> None:
        tx, people = call.tx, [who.id for who in players_among(call, self.readers)]
        page = Notebook(tx).page(self.title)
        sifted = handouts.show(tx, page, people, self.release)
        read = read_by_players(tx, page.title, people)
        call.reply.shown += showing_lines(read, sifted)
        call.reply.extra["page"] = {
            "title": page.title,
            "text": read,
            "withheld": [each.name for each in sifted.withheld],
        }
        to = readers_text(tx.state.characters, people or [EVERYONE])
        call.forecast(f"Show {page.title} to {to}: {' '.join(read.split())[:400]}")


@verb("hide page")
class HidePage(Command, frozen=True, kw_only=True):
    """hide page takes back a page that players were shown."""

    title: Annotated[str, KnownPage()]
    readers: Annotated[tuple[CharacterId, ...], Readers()] = ()

    def run(self, call: Call) -> None:
        people = [who.id for who in players_among(call, self.readers)]
        handouts.hide(call.tx, Notebook(call.tx).page(self.title), people)
