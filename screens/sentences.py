"""Telling a player's sentence from their keys, so that "ok here I go" spends no action."""

from collections.abc import Sequence

from textual import events

from .link import TableLink

PAUSE_SECONDS = 0.4
"""Letters that are closer together than this are a word."""
_AT_ONCE = (
    "inventory.give",
    "inventory.buy",
    "inventory.add",
    "character.attack",
    "character.check",
    "sheet.roll",
    "rules.check",
    "notebook.edit",
    "notebook.new",
)
"""They only open something to type in, which shows what follows and does nothing until it is sent."""
_MOVES = ("j", "k")
_IN_WORDS = (" ", "'", ",")
_ENDINGS = ("?", "!", ".")


class SentenceCatcher:
    """A letter's key waits a moment. If more of a word follows, or the letter has no key, it begins a `say`."""

    def __init__(self, table: TableLink) -> None:
        self._table = table
        self._move = "", float("-inf")
        """The last j or k, and when it came. It has moved the selection, but may have begun a word."""
        self._opener = "", float("-inf")
        """A key that has opened a line and all that was typed straight after it, and when the key came."""

    async def catches(self, letter: str, places: Sequence[str]) -> bool:
        table, pressed_at = self._table, self._table.app.pressed_at
        if letter in _MOVES:
            self._move = letter, pressed_at
            return False
        if key := table.keys.find(letter, places):
            self._opener = letter if key.id in _AT_ONCE else "", pressed_at
            following = None if key.id in _AT_ONCE else await table.app.next_key(PAUSE_SECONDS)
            after = following.character or "" if following and following.is_printable else ""
            is_rest_of_turn = key.name.startswith(("act", "next")) and after in (
                letter,
                *table.keys.strokes("table.next"),
            )
            if is_rest_of_turn or not (after.isalpha() or after in _IN_WORDS):
                return False
        move, moved_at = self._move
        table.draft(f"say {move if pressed_at < moved_at + PAUSE_SECONDS else ''}{letter}", is_mid_word=True)
        return True

    def catches_in_line(self, key: events.Key, line: str) -> bool:
        """The c of "can I climb" opens a check. The first word that makes no sense there turns it all into a `say`."""
        table, (typed, opened_at) = self._table, self._opener
        character = key.character if key.is_printable and key.character else ""
        is_late = len(typed) == 1 and table.app.pressed_at > opened_at + PAUSE_SECONDS
        goes_on = typed and not is_late and (character.isalpha() or character in _IN_WORDS)
        self._opener = typed + character if goes_on else "", opened_at
        ends_word = (goes_on and character == " ") or (" " in typed and (key.key == "enter" or character in _ENDINGS))
        if not ends_word or table.complete(line) or not (preview := table.preview(line)).error or preview.incomplete:
            return False
        self._opener = "", opened_at
        table.draft(f"say {typed}{character}", is_mid_word=True)
        return True
