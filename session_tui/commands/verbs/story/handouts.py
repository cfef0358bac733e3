"""Showing a page to players, and taking it back."""

from session_tui.commands.call import Call
from session_tui.commands.parsing.words import text_of
from session_tui.commands.verb import verb
from session_tui.commands.verbs.story import page_words
from session_tui.commands.verbs.story.page_words import notebook_of, reader_of
from session_tui.errors import Refusal
from session_tui.game.notebook import handouts
from session_tui.game.notebook.model import EVERYONE, NotebookPage, readers_text
from session_tui.views.showing import read_by_players, showing_lines


def _take_page_and_readers(call: Call) -> tuple[NotebookPage, list[str]]:
    """With no readers named, the list is empty."""
    reader, words = reader_of(call), call.words
    title_words = page_words.take_title_words(call, reader)
    title = page_words.pick_title(reader, text_of(title_words))
    words.offer([*call.party_names, "party"])
    named = words.remaining()
    named = named[1:] if named[1:] and named[0].keyword in ("to", "from") else named
    if [word.keyword for word in named] in (["party"], ["everyone"], ["all"]):
        named = []
    people = [call.known.characters[who] for word in named for who in call.characters(word)]
    if npc := next((who for who in people if who.npc), None):
        raise Refusal(f"{npc.name} has no player to read it.")
    return notebook_of(call).page(title), [who.id for who in people]


@verb("show PAGE [WHO] [with=WORDS]", "show Brann Mira", first="title")
def show(call: Call) -> None:
    """Let players read a page as it is now, and see all that they will read. hide page PAGE takes it back.

    What you have marked, as with %%text%% or Secret:, stays yours. What only looks secret is held back and named, and
    with= releases the part that has those words. After an edit, show the page again.
    """
    tx, release = call.tx, call.words.option("with")
    page, people = _take_page_and_readers(call)
    sifted = handouts.show(tx, page, people, release.text if release else "")
    read = read_by_players(tx, page.title, people)
    call.reply.shown += showing_lines(read, sifted)
    call.reply.extra["page"] = {"title": page.title, "text": read, "withheld": [each.name for each in sifted.withheld]}
    to = readers_text(tx.state.characters, people or [EVERYONE])
    call.forecast(f"Show {page.title} to {to}: {' '.join(read.split())[:400]}")


def hide_page(call: Call) -> None:
    handouts.hide(call.tx, *_take_page_and_readers(call))
