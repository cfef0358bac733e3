"""Reading and writing the notebook's pages."""

from collections.abc import Iterator
from itertools import islice

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.own_words import take_new_name
from session_tui.commands.parsing.words import text_of
from session_tui.commands.verb import verb
from session_tui.commands.verbs.story import page_words
from session_tui.commands.verbs.story.page_words import notebook_of, reader_of
from session_tui.commands.world import Manuscript
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import fields, roster
from session_tui.game.deeds.model import Deed, Shift
from session_tui.game.notebook import markup, scenes
from session_tui.game.time.calendar import calendar_of
from session_tui.structs import replace
from session_tui.text import clean, listed
from session_tui.views import log, status
from session_tui.views.notebook import PageView
from session_tui.views.overview import Viewer

MAX_LISTED = 60
MAX_PREVIEWED = 6
OWN_PAGE = "My notes"


def _record_for_writer(call: Call, deed: Deed) -> None:
    """What a player writes is not in the GM's log."""
    if call.seat.is_gm:
        call.tx.record(deed)
    else:
        call.tx.record_for_players(replace(deed, to=(call.seat.character,)))


def _written(view: PageView) -> Iterator[str]:
    own = f"Your notes:\n{view.own}" if view.own and view.text else view.own
    for text in filter(None, (view.notes, view.text, own)):
        yield from (line.expandtabs(4) for line in markup.with_labels(text).split("\n") if line.strip())


def show_page(call: Call, view: PageView) -> None:
    call.show(view.title + (f" · {view.showing}" if view.shown_to else ""), "heading")
    written = list(islice(_written(view), MAX_PREVIEWED if call.previewing else None))
    for line in written:
        call.show(line)
    if not written:
        call.show("Nothing is written here yet.", "note")
    if call.previewing:
        return
    people = call.tx.state.characters
    facts = {
        "Cast": listed(people[who].name for who in view.cast),
        "Encounters": "; ".join(f"{title} ({who})" for title, who in view.encounters),
        "Treasure": "; ".join(view.treasure),
        "Handed out": "; ".join(view.handed_out),
        "Scenes": listed(view.scenes),
        "Linked from": listed(view.backlinks, most=MAX_LISTED),
    }
    if view.character:
        table = Viewer(call.seat).view(call.tx.state, call.rules, call.services.surroundings)
        call.show(status.character_text(table, table.characters[view.character]), "note")
    for label, text in facts.items():
        if text:
            call.show(f"{label}: {text}", "note")
    read = {"title": view.title, "text": view.text, "backlinks": view.backlinks}
    call.reply.extra["page"] = read | {"seat": call.seat.role}
    if view.character:
        calendar = calendar_of(call.known, call.rules)
        for mention in log.mentions(call.services.campaign.newest_first(), call.seat, calendar, view.title):
            call.show(f"{mention.when}: {mention.text}", "detail")


@verb(
    "page [TITLE [TEXT]]",
    'page "The Mill" A mossy wheel. %%The idol is below.%% Ask [[Guard]].',
    access="anyone",
    aliases=("pages",),
    first="title",
    free_text=True,
)
def page(call: Call) -> None:
    """Read a page, with what links to it, or begin one. Alone, this lists them.

    Every character has a page, which begins as their notes. A player reads what they have been shown, and their own.
    """
    reader, words = reader_of(call), call.words
    if not words:
        titles = reader.titles()
        words.offer(titles)
        call.show(listed(titles, most=MAX_LISTED) or "There are no pages yet.")
        return
    typed = text_of(words)
    if len(list(words)) == 1 or (names.fold(list(words)[-1].text) and page_words.find_title(reader, typed)):
        show_page(call, reader.page(page_words.take_whole_title(call, reader)))
        return
    title_words = page_words.take_title_words(call, reader)
    title = reader.title_of(text_of(title_words))
    if not title and title_words[0].keyword and page_words.title_may_go_on(list(words)):
        raise Refusal("Where does the title end? Put it in quotes.")
    title = title or page_words.new_title(call, title_words)
    notebook = notebook_of(call)
    if (blank := notebook.page(title)).body:
        raise Refusal(f"{title} has text already. Add a line with note @TITLE TEXT, or replace it all with rewrite.")
    notebook.put(notebook.with_text(blank, text := words.free_text()))
    _record_for_writer(call, Deed("page-added", name=title, text=text))


def append(call: Call) -> None:
    """What `note` does with @TITLE, and with any note of a player's."""
    reader, first = reader_of(call), call.words.peek()
    if first and first.raw.startswith("@"):
        title = page_words.found_or_new_title(call, reader, page_words.take_title_words(call, reader, "@"))
    else:
        title = OWN_PAGE
    if not (text := call.words.free_text()):
        raise Incomplete(f"Give the line to add to {title}.")
    notebook_of(call).append(title, text)
    _record_for_writer(call, Deed("page-noted", name=title, how="" if reader.title_of(title) else "new", text=text))


@verb("rewrite PAGE TEXT", "rewrite Brann A smith from the hills", access="players", first="title", free_text=True)
def rewrite(call: Call) -> None:
    """Replace all of a page's text. The Notebook tab has an editor for more than a line."""
    reader = reader_of(call)
    title = page_words.found_or_new_title(call, reader, page_words.take_title_words(call, reader))
    if text := call.words.free_text():
        _rewrite(call, title, Manuscript(text))
        call.show(text, "detail")
    else:
        call.forecast(f"Give the new text of {title}")
        call.when_sent.append(lambda world: _rewrite(call, title, world.manuscript))


def _rewrite(call: Call, title: str, written: Manuscript) -> None:
    notebook, tx = notebook_of(call), call.tx
    is_new, before = not notebook.index.titled(title), notebook.page(title)
    if written.replaces is not None and notebook.text(before) not in (written.replaces, written.text):
        raise Refusal(f"{title} has changed since you began to edit it.", ["overwrite"])
    if written.notes is not None and call.seat.is_gm and (who := roster.named(tx.state, title)):
        tx.update(fields.with_fields(call.rules, who, [("notes", clean(written.notes))], tx.roller("")))
    if call.seat.is_gm or written.text.strip():
        notebook.put(notebook.with_text(before, written.text))
    else:  # This is how a player removes one.
        notebook.remove(before)
    _record_for_writer(call, Deed("page-written", name=title, how="new" if is_new else ""))


def is_about_a_page(call: Call) -> bool:
    """Whether the line goes on with the word `page`, which is then taken. A character called Page comes first."""
    is_name = roster.named(call.known, "page") is not None and call.words.peek(1) is None
    return not is_name and call.words.skip("page")


def rename_page(call: Call) -> None:
    reader, notebook = reader_of(call), notebook_of(call)
    title_words = page_words.take_title_words(call, reader)
    title = page_words.pick_title(reader, text_of(title_words))
    words = take_new_name(call, "title")
    if who := roster.named(call.known, title):
        raise Refusal(f"That is the page of {who.name}, and follows their name. Use rename WHO NAME.")
    notebook.rename(notebook.page(title), new := page_words.new_title(call, words))
    call.tx.record(Deed("page-renamed", name=title, shifts=(Shift("title", title, new),)))


def remove_page(call: Call) -> None:
    notebook, title = notebook_of(call), page_words.take_whole_title(call, reader_of(call))
    if (found := notebook.index.titled(title)) is None:
        raise Refusal(f"{title} has nothing but notes, which set WHO notes= clears.")
    scenes.remove_page(call.tx, found)
    call.tx.record(Deed("page-removed", name=title))
