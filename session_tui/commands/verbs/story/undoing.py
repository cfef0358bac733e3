"""Commands that take back what the log records."""

from itertools import takewhile
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.errors import Missing, Refusal
from session_tui.game import patch
from session_tui.game.characters import actions
from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed
from session_tui.game.journal import JournalEntry, with_withdrawn
from session_tui.game.seat import GM
from session_tui.grammar.declaring import Label
from session_tui.grammar.own_words import UnquotedText
from session_tui.views import log
from session_tui.views.narrator import telling
from session_tui.views.narrator.secrecy import known_to


def summary(entry: JournalEntry) -> str:
    """What an undo would take back, for the GM."""
    return telling.step(entry.command, known_to(entry.told, GM))


def _record_reversal(call: Call, what: Act, entry: JournalEntry) -> None:
    with call.tx.openly():  # What players were told of it is taken back whatever else is secret.
        call.tx.record(Deed(what, text=entry.command, parts=telling.enough_for_a_gist(entry.told)))


def _reverse(call: Call, steps: tuple[int, ...], is_undo: bool) -> None:
    if not steps:
        raise Refusal(f"There is nothing to {'undo' if is_undo else 'redo'}.")
    entry = call.reverses = call.services.campaign.entry(steps[-1])
    if entry.patch is None:
        raise Refusal("The log has lost its record of that change, so it cannot be taken back.")
    call.forecast(f"{'Undo' if is_undo else 'Redo'} {summary(entry)}")
    patch.apply(call.tx.state, entry.patch.before if is_undo else entry.patch.after)
    _record_reversal(call, "undid" if is_undo else "redid", entry)


@verb("undo", aliases=("u",), access="players")
class UndoStep(Command, frozen=True, kw_only=True):
    """Take back the last change, or your own last roll.

    It passes over chat, notes in the log, and players' rolls that changed nothing. A player takes back an action that
    they have just spent with act, while it is still their turn.
    """

    def run(self, call: Call) -> None:
        if call.seat.is_gm:
            _reverse(call, call.services.campaign.head.undo, is_undo=True)
        else:
            actions.take_back(call.tx, call.seat.character)


@verb("redo")
class RedoStep(Command, frozen=True, kw_only=True):
    """Bring back what was undone, with the same dice."""

    def run(self, call: Call) -> None:
        _reverse(call, call.services.campaign.head.redo, is_undo=False)


def _readable(entry: JournalEntry) -> JournalEntry:
    """The entry, unless it stands for a gap in the log, which may hold the step that is meant, or its retraction."""
    if entry.is_gap:
        raise Missing(
            f"{telling.gist(entry.told, GM)} If the campaign's folder is still syncing, wait and try again. "
            "You can also make the change with a command."
        )
    return entry


def _is_only_a_roll(entry: JournalEntry) -> bool:
    return entry.patch is not None and not entry.patch.after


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
        lines = [(line.text, line.tone) for line in telling.in_full(map(telling.without_shifts, entry.told), GM)]
        whole = log.searchable("\n".join([*(line for line, _ in lines), entry.command]))
        told = log.searchable("\n".join([*(line for line, tone in lines if tone != "detail"), entry.command]))
        if all(word.search(whole) for word in words) and _is_only_a_roll(campaign.entry(entry.seq)):
            continue
        if text == f"@{entry.seq}" or phrase.search(told):
            return entry.seq
        loosely = loosely or (entry.seq if all(word.search(told) for word in words) else None)
        in_details = in_details or (entry.seq if all(word.search(whole) for word in words) else None)
    if not (found := loosely or in_details):
        which = "That is no step" if text.startswith("@") else f"No step has “{text}” in its log"
        raise Refusal(f"{which}, among those that still stand and that undo could reach.")
    return found


@verb("retract", free_text=True)
class RetractStep(Command, frozen=True, kw_only=True):
    """Take back the latest step whose log has these words, and leave later steps alone: retract 7 damage.

    It is for a wound, damage, a payment, a gift or an effect. If something later stands in the way, it says what.
    """

    text: Annotated[str, UnquotedText("some words from the log, such as 7 damage"), Label("Words to look for")]

    def run(self, call: Call) -> None:
        from session_tui.game import retracting

        entry = call.services.campaign.entry(_step_with(call, self.text))
        try:
            if entry.patch is None:
                raise Refusal("the log has lost its record of that change")
            changes = retracting.take_back(call.tx, entry.patch)
        except Refusal as obstacle:
            raise Refusal(f"“{entry.command}” cannot be taken back alone: {obstacle}.") from None
        call.retracts = entry.seq
        _record_reversal(call, "retracted", entry)
        call.tx.record(Deed("changed-back", parts=tuple(changes)))
