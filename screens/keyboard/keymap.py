"""The keys as one seat has them: the user's own, and the defaults that those leave."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from textual import events

from session_tui.commands.verb_info import is_allowed
from session_tui.game.seat import Seat

from .keys import KEYS, BoundKey

ChosenKeys = Mapping[str, str]
"""Strokes in place of the defaults, by id."""

ALSO_MEANS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        "character.attack": ("character.cast_at", "fight.attack"),
        "character.damage": ("character.wound",),
        "character.condition": ("character.effect",),
        "inventory.pay": ("character.pay",),
        "sheet.roll": ("character.check",),
        "contests.add": ("contests.new",),
    }
)
"""The other entries that a key stands for, where a row has none of the key's own id."""

HOMES: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        "Party": ("party", "character", "inventory", "sheet"),
        "Fight": ("fight", "act", "character"),
        "Tasks": ("tasks",),
        "Contests": ("contests",),
        "Library": ("notebook", "bestiary", "rules"),
    }
)
"""For each tab, the first words of the ids that belong there. A user's own key wins over a default only at home."""


def stroke_of(event: events.Key) -> str:
    """A key as settings.json spells it."""
    return event.character if event.is_printable and event.character and event.key != "space" else event.key


def names_for(key_id: str) -> tuple[str, ...]:
    return key_id, *ALSO_MEANS.get(key_id, ())


class SeatKeys:
    """Which keys a seat has, and the strokes that they are on. A player has no letters, since those are talk."""

    def __init__(self, seat: Seat, own: ChosenKeys, defaults: Sequence[BoundKey] = KEYS) -> None:
        self.keys = [key for key in defaults if is_allowed(key.access, seat)]
        given = {**own, **{key.id: key.default for key in self.keys if key.id not in own}}
        talks = seat.role == "player"
        self._strokes = {
            key_id: [each for each in text.split() if not (talks and len(each) == 1 and each.isalpha())]
            for key_id, text in given.items()
        }
        self._own = own
        self.go_to("")

    def go_to(self, tab: str) -> None:
        """The tab with this title is shown, which settles what a stroke with several ids means first."""
        homes = ("table", *HOMES.get(tab, ()), "clock", "rest", "request")

        def rank(key_id: str) -> int:
            place = key_id.partition(".")[0]
            if key_id not in self._own:
                return len(homes)
            return homes.index(place) if place in homes else len(homes) + 1

        self._ids: dict[str, list[str]] = {}
        for key_id in sorted(self._strokes, key=rank):
            for stroke in self._strokes[key_id]:
                self._ids.setdefault(stroke, []).append(key_id)

    def ids_on(self, stroke: str) -> list[str]:
        """The likeliest first."""
        return self._ids.get(stroke, [])

    def strokes(self, key_id: str) -> list[str]:
        return self._strokes.get(key_id, [])

    def stroke(self, key_id: str) -> str:
        """The one to name in a hint, or nothing."""
        return next(iter(self.strokes(key_id)), "")

    def shortcuts(self, names: Sequence[str]) -> list[str]:
        """For each entry of a menu, the stroke that would choose it, or nothing."""
        found = [""] * len(names)
        for stroke, ids in self._ids.items():
            meant = (name for key_id in ids for name in names_for(key_id) if name in names)
            if name := next(meant, ""):
                found[names.index(name)] = found[names.index(name)] or stroke
        return found
