"""Verbs for where the story is, and for how it got there."""

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.commands.verbs.story import page_words
from session_tui.commands.verbs.story.pages import show_page
from session_tui.errors import Refusal
from session_tui.game.downtime.calendar import calendar_of
from session_tui.game.notebook import scenes
from session_tui.text import listed
from session_tui.views import log, story
from session_tui.views.model import LogLine
from session_tui.views.notebook import Reader
from session_tui.views.overview import Viewer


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
            call.tx.tell_gm("This is a new page", "detail")
        if not call.previewing:
            show_page(call, Reader(tx.state, call.seat, tx.binder, tx.shelf_item).page(title))


@verb("recap [session=N] [full]", "recap", access="anyone", aliases=("previously",), slow=True)
def recap(call: Call) -> None:
    """Tell the story of this evening, or of the last if this one has none yet, and the deadlines ahead.

    The story is scenes, people met, fights, loot, finished work and notes. full gives every line of the log instead.
    """
    given = call.words.number("session", 1, call.services.campaign.head.session)
    is_full = bool(call.words.flag("full"))
    call.when_sent.append(lambda _: _show_recap(call, given, is_full))


def _show_recap(call: Call, given: int | None, is_full: bool) -> None:
    campaign, seat, calendar = call.services.campaign, call.seat, calendar_of(call.known, call.rules)
    head = campaign.head
    if given or is_full:
        entries = story.evening(campaign.newest_first(), given or head.session)
        title, lines = story.title_of(given or head.session, entries), story.told(entries, seat, calendar)
        if is_full:
            read = (line for entry in entries for line in log.read_entry(entry, seat, calendar))
            call.reply.shown += list(read) or [LogLine(text=f"{title} has nothing to recap.")]
            return
    else:
        title, lines = story.latest_told(campaign.newest_first(), head.session, seat, calendar)
    call.show(title, "heading")
    call.reply.shown += story.dated(lines)
    if not lines:
        call.show("There is no story to tell yet. For every line of the log, add full.", "note")
        call.reply.suggestions.append("full")
    if given in (None, head.session):
        call.reply.shown += story.ahead(Viewer(seat).view(head.state, call.rules, call.services.surroundings))
