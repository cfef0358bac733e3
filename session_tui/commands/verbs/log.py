"""Verbs for the log: writing in it, searching it, and taking back what it records."""

import re
from itertools import takewhile

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.commands.verbs import notebook
from session_tui.errors import Incomplete, Refusal
from session_tui.game import patch
from session_tui.game.combat import actions
from session_tui.game.downtime.calendar import calendar_of
from session_tui.game.journal import Entry, Line, with_withdrawn
from session_tui.game.readers import tidy_name
from session_tui.views import log
from session_tui.views.model import LogLine

MAX_LOG_LINES = 200
_OLD_AND_NEW = re.compile(r"[^:;(\n]*→[^;)\n]*")
"""Such as “4 → 5 sp”. A later step would be found by what an earlier one left."""


def _gist(texts: list[str | None]) -> str:
    told = [text for text in texts if text]
    shown = 2 if sum(map(len, told[:2])) < 80 else 1
    return "; ".join(told[:shown]) + ("; …" if told[shown:] else "")


def summary(entry: Entry) -> str:
    """What an undo would take back, for the GM."""
    gist = _gist([line.text for line in entry.lines if line.tone != "detail"])
    command = entry.command.replace('"', "")
    return f"“{command}”" + (f": {gist}" if gist else "")


def _public_gist(entry: Entry) -> str:
    """Players hear only of what they were told at the time."""
    return _gist([line.shared for line in entry.lines if line.tone != "detail" and not line.to])


def _reverse(call: Call, steps: tuple[int, ...], is_undo: bool) -> None:
    if not steps:
        raise Refusal(f"There is nothing to {'undo' if is_undo else 'redo'}.")
    entry = call.reverses = call.services.campaign.entry(steps[-1])
    if entry.patch is None:
        raise Refusal("The log has lost its record of that change, so it cannot be taken back.")
    call.tx.forecasts.append(f"{'Undo' if is_undo else 'Redo'} {summary(entry)}")
    patch.apply(call.tx.state, entry.patch.before if is_undo else entry.patch.after)
    public = _public_gist(entry)
    shared = f"{'Taken back' if is_undo else 'Brought back'}: {public}" if public else None
    call.tx.lines.append(Line(text=f"{'Undid' if is_undo else 'Redid'} {summary(entry)}", shared=shared, tone="note"))


@verb("undo", aliases=("u",), access="players")
def undo(call: Call) -> None:
    """Take back the last change. Chat, notes in the log and rolls that changed nothing are not steps.

    A player takes back an action that they have just spent with act, while it is still their turn.
    """
    if call.seat.is_gm:
        _reverse(call, call.services.campaign.head.undo, is_undo=True)
    else:
        actions.take_back(call.tx, call.seat.character)


@verb("redo")
def redo(call: Call) -> None:
    """Bring back what was undone, with the same dice."""
    _reverse(call, call.services.campaign.head.redo, is_undo=False)


def _step_with(call: Call, text: str) -> int:
    """The latest step that has the words as they were typed, or else that has each of them. 7 is no part of 17.

    Arithmetic counts last, since an effect's name stands in that of every roll that it touched.
    """
    campaign = call.services.campaign
    steps = set(campaign.head.undo)
    first = min(steps, default=campaign.head.seq + 1)
    entries = with_withdrawn(takewhile(lambda entry: entry.seq >= first, campaign.newest_first()))
    standing = (entry for entry, withdrawn in entries if entry.seq in steps and not withdrawn and not entry.retracts)
    phrase, words = log.whole_words(text), [log.whole_words(word) for word in text.split()]
    loosely = in_details = None
    for entry in standing:
        lines = [(_OLD_AND_NEW.sub("", line.text), line.tone) for line in entry.lines]
        whole = log.searchable("\n".join([*(line for line, _ in lines), entry.command]))
        told = log.searchable("\n".join([*(line for line, tone in lines if tone != "detail"), entry.command]))
        if text == f"@{entry.seq}" or phrase.search(told):
            return entry.seq
        loosely = loosely or (entry.seq if all(word.search(told) for word in words) else None)
        in_details = in_details or (entry.seq if all(word.search(whole) for word in words) else None)
    if not (found := loosely or in_details):
        which = "That is no step" if text.startswith("@") else f"No step has “{text}” in its log"
        raise Refusal(f"{which}, among those that still stand and that undo could reach.")
    return found


@verb("retract TEXT", free_text=True)
def retract(call: Call) -> None:
    """Take back the latest step whose log has these words, and leave later steps alone: retract 7 damage.

    It is for a wound, damage, a payment, a gift or an effect. If something later stands in the way, it says what.
    """
    from session_tui.game import retracting

    if not (text := call.words.text().strip()):
        raise Incomplete("Give some words from the log, such as 7 damage.")
    entry = call.services.campaign.entry(_step_with(call, text))
    try:
        if entry.patch is None:
            raise Refusal("the log has lost its record of that change")
        changes = retracting.take_back(call.tx, entry.patch)
    except Refusal as obstacle:
        raise Refusal(f"“{entry.command}” cannot be taken back alone: {obstacle}.") from None
    call.retracts, public = entry.seq, _public_gist(entry)
    shared = f"Taken back: {public}" if public else None
    call.tx.lines.append(Line(text=f"Retracted {summary(entry)}", shared=shared, tone="note"))
    call.tx.tell_gm("; ".join(changes), "detail")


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
    """Begin a new evening of play in the log."""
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
        notebook.append(call)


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
    party = [who.name for who in call.known.characters.values() if not who.npc]
    word = call.words.take("a player's character, or gm", [*party, *([] if call.seat.is_gm else ["gm"])])
    hearers = [] if word.keyword == "gm" else [call.known.characters[who] for who in call.characters(word)]
    if npc := next((who for who in hearers if who.npc), None):
        raise Refusal(f"{npc.name} has no player to read it.")
    to = tuple(filter(None, (call.seat.character, *(who.id for who in hearers))))
    text = f"{_speaker(call)} whispers to {', '.join(who.name for who in hearers) or 'the GM'}: {_message(call)}"
    call.tx.lines.append(Line(text=text, shared=text if to else None, to=to, tone="chat"))
