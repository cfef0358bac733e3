"""The command that tells the story so far."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of
from session_tui.grammar.declaring import ANYWHERE, Key, Label
from session_tui.grammar.kinds import Flag, WholeNumber
from session_tui.views import log, story
from session_tui.views.model import LogLine
from session_tui.views.overview import Viewer


@verb("recap", "recap", access="anyone", aliases=("previously",), slow=True)
class TellRecap(Command, frozen=True, kw_only=True):
    """Tell the story of this evening, or of the last if this one has none yet, and the deadlines ahead.

    The story is scenes, people met, fights, loot, finished work and notes. full gives every line of the log instead.
    """

    session: Annotated[int | None, WholeNumber(1), Key()] = None
    full: Annotated[bool, Flag(), ANYWHERE, Label("In full")] = False

    def run(self, call: Call) -> None:
        if self.session and self.session > (latest := call.services.campaign.head.session):
            raise Refusal(f"session must be from 1 to {latest:,}, not {self.session}.")
        call.when_sent.append(lambda _: _show_recap(call, self.session, self.full))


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
