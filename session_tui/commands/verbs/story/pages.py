"""Commands that read and write the notebook's pages."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.pages import KnownPage, NewTitle, PageOrNew, PageToBegin, PageToRead
from session_tui.commands.world import Manuscript
from session_tui.errors import Refusal
from session_tui.game import roster, scenes
from session_tui.game.calendar import calendar_of
from session_tui.game.characters import fields
from session_tui.game.deeds.model import Deed, Shift
from session_tui.game.notebook.pages import Notebook
from session_tui.grammar.declaring import Label
from session_tui.grammar.own_words import FreeText
from session_tui.structs import replace
from session_tui.text import clean, listed
from session_tui.views import log, status
from session_tui.views.notebook import PageView
from session_tui.views.overview import Viewer
from session_tui.views.plain_page import plain_lines

MAX_LISTED = 60
MAX_PREVIEWED = 6


def notebook_of(call: Call) -> Notebook:
    """The notebook that this seat writes in: the campaign's, or a player's own."""
    if call.seat.role == "watcher":
        raise Refusal("This seat only watches.")
    if owner := call.seat.character:
        # What a player writes is no step of the game. Their preview begins from a state that has no notebooks.
        call.is_step, call.tx.state.own_notes = False, call.services.campaign.head.state.own_notes
    return Notebook(call.tx, owner, call.scope.pages.received if owner else None)


def record_for_writer(call: Call, deed: Deed) -> None:
    """Log a change to a page for whoever made it. What a player writes is not in the GM's log."""
    if call.seat.is_gm:
        call.tx.record(deed)
    else:
        call.tx.record_for_players(replace(deed, to=(call.seat.character,)))


def _written(view: PageView) -> Iterator[str]:
    own = f"Your notes:\n{view.own}" if view.own and view.text else view.own
    for text in filter(None, (view.notes, view.text, own)):
        yield from plain_lines(text)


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
        "Zones": "; ".join(f"{name} ({words})" if words else name for name, words in view.zones),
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
    "page",
    'page "The Mill" A mossy wheel. %%The idol is below.%% Ask [[Guard]].',
    access="anyone",
    aliases=("pages",),
    free_text=True,
)
class ReadPage(Command, frozen=True, kw_only=True):
    """Read a page, with what links to it, or begin one. Alone, this lists them.

    Every character has a page, which begins as their notes. A player reads what they have been shown, and their own.
    """

    title: Annotated[str, PageToRead(is_last=True)] = ""

    def run(self, call: Call) -> None:
        reader = call.scope.pages
        if self.title:
            show_page(call, reader.page(self.title))
        else:
            call.show(listed(reader.titles(), most=MAX_LISTED) or "There are no pages yet.")


@verb("page", access="anyone", free_text=True)
class BeginPage(Command, frozen=True, kw_only=True):
    """A title with text after it begins a page."""

    title: Annotated[str, PageToBegin()]
    text: Annotated[str, FreeText()]

    def run(self, call: Call) -> None:
        notebook, title = notebook_of(call), self.title
        if (blank := notebook.page(title)).body:
            raise Refusal(
                f"{title} has text already. Add a line with note @TITLE TEXT, or replace it all with rewrite."
            )
        notebook.put(notebook.with_text(blank, self.text))
        record_for_writer(call, Deed("page-added", name=title, text=self.text))


@verb("rewrite", "rewrite Brann A smith from the hills", access="players", free_text=True)
class RewritePage(Command, frozen=True, kw_only=True):
    """Replace all of a page's text. The Library has an editor for more than a line."""

    title: Annotated[str, PageOrNew()]
    text: Annotated[str, FreeText()] = ""
    """Without one, the editor sends the text along with the command."""

    def run(self, call: Call) -> None:
        if self.text:
            _rewrite(call, self.title, Manuscript(self.text))
            call.show(self.text, "detail")
        else:
            call.forecast(f"Give the new text of {self.title}")
            call.when_sent.append(lambda world: _rewrite(call, self.title, world.manuscript))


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
    record_for_writer(call, Deed("page-written", name=title, how="new" if is_new else ""))


@verb("rename page")
class RenamePage(Command, frozen=True, kw_only=True):
    """rename page gives a page another title."""

    title: Annotated[str, KnownPage()]
    new: Annotated[str, NewTitle(is_last=True), Label("New title")]

    def run(self, call: Call) -> None:
        if who := roster.named(call.known, self.title):
            raise Refusal(f"That is the page of {who.name}, and follows their name. Use rename WHO NAME.")
        notebook = Notebook(call.tx)
        notebook.rename(notebook.page(self.title), self.new)
        call.tx.record(Deed("page-renamed", name=self.title, shifts=(Shift("title", self.title, self.new),)))


@verb("remove page")
class RemovePage(Command, frozen=True, kw_only=True):
    """remove page takes a page out of the notebook."""

    title: Annotated[str, KnownPage(is_last=True)]

    def run(self, call: Call) -> None:
        if (found := Notebook(call.tx).index.titled(self.title)) is None:
            raise Refusal(f"{self.title} has nothing but notes, which set WHO notes= clears.")
        scenes.remove_page(call.tx, found)
        call.tx.record(Deed("page-removed", name=self.title))
