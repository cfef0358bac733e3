"""Verbs that take back what the log records."""

import re
from itertools import takewhile

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.errors import Incomplete, Missing, Refusal
from session_tui.game import patch
from session_tui.game.combat import actions
from session_tui.game.journal import Entry, Line, with_withdrawn
from session_tui.views import log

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
    call.forecast(f"{'Undo' if is_undo else 'Redo'} {summary(entry)}")
    patch.apply(call.tx.state, entry.patch.before if is_undo else entry.patch.after)
    public = _public_gist(entry)
    shared = f"{'Taken back' if is_undo else 'Brought back'}: {public}" if public else None
    call.tx.lines.append(Line(text=f"{'Undid' if is_undo else 'Redid'} {summary(entry)}", shared=shared, tone="note"))


@verb("undo", aliases=("u",), access="players")
def undo(call: Call) -> None:
    """Take back the last change. It passes over chat, notes in the log, and rolls that changed nothing.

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


def _readable(entry: Entry) -> Entry:
    """The entry, unless it stands for a gap in the log, which may hold the step that is meant, or its retraction."""
    if entry.is_gap:
        raise Missing(
            f"{entry.lines[0].text} If the campaign's folder is still syncing, wait and try again. "
            "You can also make the change with a command."
        )
    return entry


def _step_with(call: Call, text: str) -> int:
    """The latest step that has the words as they were typed, or else that has each of them. 7 is no part of 17.

    Arithmetic counts last, since an effect's name stands in that of every roll that it touched.
    """
    campaign = call.services.campaign
    steps = set(campaign.head.undo)
    first = min(steps, default=campaign.head.seq + 1)
    entries = with_withdrawn(map(_readable, takewhile(lambda entry: entry.seq >= first, campaign.newest_first())))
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
