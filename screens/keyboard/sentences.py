"""Telling a player's sentence from their keys, so that "ok here I go" spends no action."""

from collections.abc import Sequence

from textual import events

from ..link import TableLink
from .keys import BoundKey

PAUSE_SECONDS = 0.4
"""Letters that are closer together than this are a word."""
_AT_ONCE = (
    "inventory.give",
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
        self._lead = "", float("-inf")
        """The last j or k, or digits, and when they came. They have had their effect, but may have begun a sentence."""
        self.begun_on = 0
        """The tab that was shown before them."""
        self._opener = "", float("-inf")
        """A key that has opened a line and all that was typed straight after it, and when the key came."""

    def _is_at_once(self, key: BoundKey) -> bool:
        """With saved attacks, the attack key opens a form, from which a sentence would not come back."""
        sheet = self._table.sheet(self._table.seat.character) if key.id == "character.attack" else None
        return key.id in _AT_ONCE and not (sheet and sheet.powers)

    async def _is_a_key(self, letter: str, key: BoundKey) -> bool:
        table = self._table
        if self._is_at_once(key):
            self._opener = letter, table.app.pressed_at
            return True
        following = await table.app.next_key(PAUSE_SECONDS)
        after = following.character or "" if following and following.is_printable else ""
        goes_with = (letter, *table.keys.strokes("table.next")) if key.name.startswith(("act", "next")) else ()
        return after in goes_with or not (after.isalpha() or after in _IN_WORDS)

    async def catches(self, character: str, places: Sequence[str], tab: int) -> bool:
        table, pressed_at = self._table, self._table.app.pressed_at
        lead = self._lead[0] if pressed_at < self._lead[1] + PAUSE_SECONDS else ""
        self._lead, self._opener = ("", pressed_at), ("", pressed_at)
        self.begun_on = self.begun_on if lead.isdigit() else tab
        if character.isdigit() or character in _MOVES:
            self._lead = lead + character if (lead + character).isdigit() else character, pressed_at
            return False
        if character.isalpha():
            if (key := table.keys.find(character, places)) and await self._is_a_key(character, key):
                return False
        elif not (character in (" ", ",") and lead.isdigit()):
            return False
        table.draft(f"say {lead}{character}", is_mid_word=True)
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
