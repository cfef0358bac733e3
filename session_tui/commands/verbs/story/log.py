"""Commands that search the log, and begin a new evening in it."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.game.calendar import calendar_of
from session_tui.game.deeds.model import Deed
from session_tui.grammar.declaring import Label
from session_tui.grammar.own_words import UnquotedText
from session_tui.grammar.readers import tidy_name
from session_tui.views import log
from session_tui.views.model import LogLine

MAX_LOG_LINES = 200


@verb("log", "log sword", access="anyone", free_text=True, slow=True)
class ShowLog(Command, frozen=True, kw_only=True):
    """Show the latest lines of the log, or the latest with these words."""

    text: Annotated[str, UnquotedText("the words to look for"), Label("Words to look for")] = ""

    def run(self, call: Call) -> None:
        call.when_sent.append(lambda _: _show_log(call, self.text))


def _show_log(call: Call, text: str) -> None:
    found: list[list[LogLine]] = []
    count = 0
    for lines in log.search(
        call.services.campaign.newest_first(), call.seat, calendar_of(call.known, call.rules), text
    ):
        found += [lines] if lines else []
        if (count := count + len(lines)) >= MAX_LOG_LINES:
            break
    call.reply.shown += [line for lines in reversed(found) for line in lines]
    if not found:
        call.show("Nothing in the log matches." if text else "The log is empty.")


@verb("session", "session The ferry crossing", free_text=True)
class BeginSession(Command, frozen=True, kw_only=True):
    """Begin a new evening of play in the log. A campaign starts in session 1, so the first that you begin is 2."""

    title: Annotated[str, UnquotedText("a title", "TITLE")] = ""

    def run(self, call: Call) -> None:
        call.session_title = self.title and tidy_name(self.title, "title")
        number = call.services.campaign.head.session + 1
        call.tx.record(Deed("session", name=call.session_title, amount=number))
