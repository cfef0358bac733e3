"""Verbs for notes, speech and whispers."""

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.commands.verbs.story import pages
from session_tui.errors import Incomplete, Refusal
from session_tui.game.deeds.model import Deed, actors


def _message(call: Call) -> str:
    text = call.words.free_text()
    if not text:
        raise Incomplete("Give the text.")
    return text


@verb("note [@PAGE] TEXT", "note The ferryman is the traitor", access="players", free_text=True)
def note(call: Call) -> None:
    """Write in the log, for yourself alone. With @PAGE, add a dated line to that page too.

    A player's notes go on pages of their own.
    """
    first = call.words.peek()
    if call.seat.is_gm and not (first and first.raw.startswith("@")):
        call.tx.record(Deed("noted", text=_message(call)))
    else:
        pages.append(call)


@verb("say TEXT", "say Roll for it!", access="players", free_text=True)
def say(call: Call) -> None:
    """Speak to the whole table."""
    call.tx.record(Deed("said", call.tx.actor(call.seat.character), text=_message(call)))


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
    call.tx.record(Deed("whispered", call.tx.actor(call.seat.character), actors(hearers), text=_message(call), to=to))
