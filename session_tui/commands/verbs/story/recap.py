"""The verb that tells the story so far."""

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.game.time.calendar import calendar_of
from session_tui.views import log, story
from session_tui.views.model import LogLine
from session_tui.views.overview import Viewer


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
        call.reply.additions.append("full")
    if given in (None, head.session):
        call.reply.shown += story.ahead(Viewer(seat).view(head.state, call.rules, call.services.surroundings))
