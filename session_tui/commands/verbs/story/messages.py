"""Verbs for notes, speech and whispers."""

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.commands.verbs.story import pages
from session_tui.errors import Incomplete, Refusal
from session_tui.game.journal import Line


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
