"""Showing a page to players, and taking it back."""

from session_tui.commands.call import Call
from session_tui.commands.parsing.words import text_of
from session_tui.commands.verb import verb
from session_tui.commands.verbs.story import page_words
from session_tui.commands.verbs.story.page_words import notebook_of, reader_of
from session_tui.commands.verbs.story.pages import MAX_PREVIEWED
from session_tui.errors import Refusal
from session_tui.game.journal import Line
from session_tui.game.notebook import handouts
from session_tui.game.notebook.model import EVERYONE, NotebookPage
from session_tui.structs import replace
from session_tui.views.notebook import readers_text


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


@verb("show PAGE [WHO]", "show Brann Mira", first="title")
def show(call: Call) -> None:
    """Let players read a page, as a handout. hide page PAGE takes it back.

    Front matter, %%text%%, callouts that begin > [!secret], treasure, a character's notes, and lines that note adds
    all stay yours. So does whatever is behind a link to a page that they have not been shown.
    """
    before, people = _take_page_and_readers(call)
    notebook = notebook_of(call)
    readers = tuple(dict.fromkeys([*before.readers, *people])) if people else (EVERYONE,)
    read = handouts.for_players(notebook.text(before), lambda _: None)
    notebook.put(replace(before, readers=readers))
    text = f"{before.title} is shown to {readers_text(call.tx.state, people or readers)}"
    call.tx.add_line(Line(text=text, shared=f"Handout: {before.title}", to=tuple(people), tone="note", topic="note"))
    for line in [line.expandtabs(4) for line in read.split("\n") if line][:MAX_PREVIEWED]:
        call.show(line, "detail")
    call.forecast(
        f"Show {before.title} to {readers_text(call.tx.state, people or readers)}: {' '.join(read.split())[:400]}"
    )
    if not read:
        call.tx.warn(f"Players will find only the title. All the rest of {before.title} is yours alone.")


def hide_page(call: Call) -> None:
    before, people = _take_page_and_readers(call)
    state = call.tx.state
    if not before.readers:
        raise Refusal(f"No player has been shown {before.title}.")
    party = [who.id for who in state.characters.values() if not who.npc]
    readers = [who for who in (party if EVERYONE in before.readers else before.readers) if people and who not in people]
    notebook_of(call).put(replace(before, readers=tuple(readers)))
    call.tx.tell_gm(f"{before.title} is hidden from {readers_text(state, people) or 'everyone'}", "note")
