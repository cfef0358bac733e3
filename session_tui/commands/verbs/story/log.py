"""Verbs that write in the log and search it."""

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.commands.verbs.story import pages
from session_tui.errors import Incomplete, Refusal
from session_tui.game.downtime.calendar import calendar_of
from session_tui.game.journal import Line
from session_tui.game.readers import tidy_name
from session_tui.views import log
from session_tui.views.model import LogLine

MAX_LOG_LINES = 200


@verb("log [TEXT]", "log sword", access="anyone", free_text=True, slow=True)
def log_(call: Call) -> None:
    """Show the latest lines of the log, or the latest with these words."""
    text = call.words.text()
    call.when_sent.append(lambda _: _show_log(call, text))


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


@verb("session [TITLE]", "session The ferry crossing", free_text=True)
def session(call: Call) -> None:
    """Begin a new evening of play in the log. A campaign starts in session 1, so the first that you begin is 2."""
    title = call.words.text()
    call.session_title = title and tidy_name(title, "title")
    number = call.services.campaign.head.session + 1
    call.tx.announce(f"Session {number}" + (f": {call.session_title}" if title else ""), tone="heading")


def _message(call: Call) -> str:
    text = call.words.free_text()
    if not text:
        raise Incomplete("Give the text.")
    return text


def _speaker(call: Call) -> str:
    return "GM" if call.seat.is_gm else call.known.characters[call.seat.character].name


@verb("note [@PAGE] TEXT", "note The ferryman is the traitor", access="players", free_text=True)
def note(call: Call) -> None:
    """Write in the log, for yourself alone. With @PAGE, add a dated line to that page too.

    A player's notes go on pages of their own.
    """
    first = call.words.peek()
    if call.seat.is_gm and not (first and first.raw.startswith("@")):
        call.tx.tell_gm(f"Note: {_message(call)}", "note", "note")
    else:
        pages.append(call)


@verb("say TEXT", "say Roll for it!", access="players", free_text=True)
def say(call: Call) -> None:
    """Speak to the whole table."""
    call.tx.announce(f"{_speaker(call)} says: {_message(call)}", tone="chat")


@verb(
    "whisper WHO TEXT",
    "whisper Brann Your dagger glows",
    access="players",
    aliases=("w",),
    free_text=True,
    first="character",
)
def whisper(call: Call) -> None:
    """Speak to some players, or to gm. The GM reads every whisper."""
    word = call.words.take("a player's character, or gm", [*call.party_names, *([] if call.seat.is_gm else ["gm"])])
    hearers = [] if word.keyword == "gm" else [call.known.characters[who] for who in call.characters(word)]
    if npc := next((who for who in hearers if who.npc), None):
        raise Refusal(f"{npc.name} has no player to read it.")
    to = tuple(filter(None, (call.seat.character, *(who.id for who in hearers))))
    text = f"{_speaker(call)} whispers to {', '.join(who.name for who in hearers) or 'the GM'}: {_message(call)}"
    call.tx.lines.append(Line(text=text, shared=text if to else None, to=to, tone="chat"))
