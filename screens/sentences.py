"""Telling a player's sentence from their keys, so that "ok here I go" spends no action."""

from collections.abc import Sequence

from .link import TableLink

PAUSE_SECONDS = 0.4
"""Letters that are closer together than this are a word."""
_AT_ONCE = (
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


class SentenceCatcher:
    """A letter's key waits a moment. If more of a word follows, or the letter has no key, it begins a `say`."""

    def __init__(self, table: TableLink) -> None:
        self._table = table
        self._move = "", float("-inf")
        """The last j or k, and when it came. It has moved the selection, but may have begun a word."""

    async def catches(self, letter: str, places: Sequence[str]) -> bool:
        table, pressed_at = self._table, self._table.app.pressed_at
        if letter in _MOVES:
            self._move = letter, pressed_at
            return False
        if key := table.keys.find(letter, places):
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
