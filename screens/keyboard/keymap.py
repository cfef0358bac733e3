"""The keys as one seat has them: the defaults, the user's own, and those for a ruleset's actions."""

from collections.abc import Iterable, Mapping
from string import ascii_letters

from session_tui.game.seat import Seat

from .keys import ACT, KEYS, MAX_ACTS, RESERVED, TOGETHER, BoundKey, act_key, textual_keys

ACTS_AT = 2
"""In the footer a ruleset's actions follow the keys that start a fight and end a turn."""

OwnKeys = Mapping[str, str]
"""Keys in place of the defaults, by id."""


def _allows(key: BoundKey, seat: Seat) -> bool:
    if seat.is_gm:
        return key.access != "local" or not seat.remote
    return key.access == "anyone" or (key.access == "players" and seat.role == "player")


class SeatKeys:
    """Which keys a seat has, and the strokes that they are on."""

    def __init__(self, seat: Seat, own: OwnKeys, actions: Iterable[str] = ()) -> None:
        self.actions = tuple(actions)
        self._strokes = {key.id: own.get(key.id, key.default).split() for key in KEYS}
        taken = {stroke for key in KEYS if key.place in TOGETHER[0] for stroke in self._strokes[key.id]} | RESERVED
        taken |= {stroke for kind in self.actions for stroke in own.get(ACT + kind, "").split()}
        acts = []
        for number, kind in enumerate(self.actions):
            free = next((letter for letter in kind + ascii_letters if letter.isalpha() and letter not in taken), "")
            key = act_key(number, free, kind)
            self._strokes[key.id] = own.get(ACT + kind, free).split()
            taken |= set(self._strokes[key.id])
            acts.append(key)
        self.keys = [key for key in (*KEYS[:ACTS_AT], *acts, *KEYS[ACTS_AT:]) if _allows(key, seat)]
        self._among: dict[frozenset[str], list[BoundKey]] = {}
        self._lacking = {(key.place, key.action) for key in KEYS if not _allows(key, seat)}
        self._lacking |= {
            ("fight", act_key(n).action) for n in range(MAX_ACTS) if n >= len(acts) or acts[n] not in self.keys
        }
        changed = (*acts, *(key for key in KEYS if key.id in own))
        self.keymap = {key.id: textual_keys(key.id, self._strokes[key.id]) for key in changed}
        """For `App.set_keymap`."""

    def forbids(self, places: Iterable[str], action: str, parameters: tuple[object, ...]) -> bool:
        """Whether the action is that of a key which this seat does not have."""
        called = f"{action}({', '.join(map(repr, parameters))})"
        return any((place, called) in self._lacking for place in places)

    def among(self, places: Iterable[str]) -> list[BoundKey]:
        if (wanted := frozenset(places)) not in self._among:
            self._among[wanted] = [key for key in self.keys if key.place in wanted]
        return self._among[wanted]

    def find(self, stroke: str, places: Iterable[str]) -> BoundKey | None:
        name = "space" if stroke == " " else stroke
        return next((key for key in self.among(places) if name in self._strokes[key.id]), None)

    def strokes(self, key_id: str) -> list[str]:
        return self._strokes[key_id]

    def stroke(self, key_id: str) -> str:
        """The one to name in a hint."""
        return next(iter(self._strokes[key_id]), "(no key)")
