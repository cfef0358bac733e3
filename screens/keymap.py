"""The keys as one seat has them: the defaults, the user's own, and those for a ruleset's actions."""

from collections.abc import Iterable, Mapping
from string import ascii_letters

from session_tui.game.seat import Seat

from .keys import ACT, KEYS, RESERVED, TOGETHER, Key

ACTS_AT = 2
"""In the key line a ruleset's actions follow the keys that start a fight and end a turn."""

Bindings = Mapping[str, str]
"""Keys in place of the defaults, by id."""


def _allows(key: Key, seat: Seat) -> bool:
    if seat.is_gm:
        return key.access != "local" or not seat.remote
    return key.access == "anyone" or (key.access == "players" and seat.role == "player")


class Keymap:
    def __init__(self, seat: Seat, own: Bindings, actions: Iterable[str] = ()) -> None:
        self.actions = tuple(actions)
        self._strokes = {key.id: own.get(key.id, key.default).split() for key in KEYS}
        taken = {stroke for key in KEYS if key.place in TOGETHER[0] for stroke in self._strokes[key.id]} | RESERVED
        taken |= {stroke for kind in self.actions for stroke in own.get(ACT + kind, "").split()}
        acts = []
        for kind in self.actions:
            free = next((letter for letter in kind + ascii_letters if letter.isalpha() and letter not in taken), "")
            key = Key(f"fight.{ACT}{kind}", free, kind, f"Spend a {kind} action", "players", f"act {kind}")
            self._strokes[key.id] = own.get(ACT + kind, free).split()
            taken |= set(self._strokes[key.id])
            acts.append(key)
        self.keys = [key for key in (*KEYS[:ACTS_AT], *acts, *KEYS[ACTS_AT:]) if _allows(key, seat)]

    def among(self, places: Iterable[str]) -> list[Key]:
        wanted = set(places)
        return [key for key in self.keys if key.place in wanted]

    def find(self, stroke: str, places: Iterable[str]) -> Key | None:
        name = "space" if stroke == " " else stroke
        return next((key for key in self.among(places) if name in self._strokes[key.id]), None)

    def strokes(self, key_id: str) -> list[str]:
        return self._strokes[key_id]

    def stroke(self, key_id: str) -> str:
        """The one to name in a hint."""
        return next(iter(self._strokes[key_id]), "(no key)")
