"""A campaign's bestiary, kept in volumes outside the live file so that its size never slows a save."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

import msgspec

from session_tui.errors import Missing, Refusal
from session_tui.game.model.bestiary import Creature, Volume
from session_tui.game.model.ids import ShelfId
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules import library

MAX_ENTRIES = 20_000
MAX_VOLUMES = 30
"""With more, they are bound into one, so that opening the bestiary stays quick."""
MAX_SEARCHED = 80
"""Longer details, such as a description, are not searched."""
_RATING = r"[0-9]{1,3}(?:/[1-9][0-9]?)?"
_CHALLENGE = re.compile(rf"\b(?:cr|challenge) ?=? ?({_RATING})(?:[-–]({_RATING}))?(?!\S)", re.IGNORECASE)


@lru_cache(maxsize=4)
def shipped(name: str) -> Volume:
    """The creatures that come with a ruleset's library."""
    return msgspec.json.decode(library.read(name, "creatures") or b"{}", type=Volume)


def has_unclear_challenge(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:cr|challenge) ?=? ?[-+0-9]", text)) and not _CHALLENGE.search(text)


def _is_rated(creature: Creature, lowest: Fraction, highest: Fraction) -> bool:
    rating = re.match(_RATING, creature.challenge)
    return rating is not None and lowest <= Fraction(rating[0]) <= highest


def _searchable(text: str) -> str:
    return text.lower().replace("-", "") if text.isascii() else " ".join(map(fold.__wrapped__, text.split()))


class Index:
    """The entries of some volumes, in the order of their names."""

    def __init__(self, volumes: Iterable[Volume], shipped: Sequence[Creature] = (), missing: str = "") -> None:
        self.missing = missing
        """Why a volume is left out, if one is. Any entry may then be out of date."""
        own: dict[str, Creature] = {}
        forgotten: dict[str, str] = {}
        for volume in volumes:
            own.update((fold(creature.name), creature) for creature in volume.creatures)
            for name in volume.forgotten:
                own.pop(fold(name), None)
                forgotten[fold(name)] = name
        self._own = own
        self._by_key = {fold(each.name): each for each in shipped if fold(each.name) not in forgotten} | own
        self.forgotten = tuple(name for key, name in forgotten.items() if key not in own)
        self._keys = sorted(self._by_key)
        self.creatures = [self._by_key[key] for key in self._keys]

    @property
    def own(self) -> list[Creature]:
        """Without those that came with the ruleset."""
        return [self._own[key] for key in sorted(self._own)]

    def is_own(self, name: str) -> bool:
        return fold(name) in self._own

    def get(self, name: str) -> Creature | None:
        return self._by_key.get(fold(name))

    def starting(self, prefix: str) -> list[Creature]:
        key = fold(prefix)
        return self.creatures[bisect_left(self._keys, key) : bisect_left(self._keys, key + "\U0010ffff")]

    def holding(self, text: str) -> list[Creature]:
        """Those that have this anywhere in their names."""
        key = fold(text)
        return [self._by_key[each] for each in self._keys if key in each]

    @cached_property
    def _texts(self) -> list[str]:
        def text(creature: Creature) -> str:
            parts = (creature.fields.get("race", ""), creature.fields.get("notes", ""), *creature.details.values())
            return _searchable(" ".join(part for part in parts if len(part) <= MAX_SEARCHED))

        return list(map(text, self.creatures))

    def search(self, text: str) -> list[Creature]:
        """Those with every word: first the names that begin so, then other names, then types, then details.

        Such as cr 5 or cr 1/2-3 keeps to that challenge.
        """
        if rated := _CHALLENGE.search(text):
            lowest, highest = sorted((Fraction(rated[1]), Fraction(rated[2] or rated[1])))
            rest = self._with_words(text.replace(rated[0], " "))
            return [each for each in rest if _is_rated(each, lowest, highest)]
        return self._with_words(text)

    @cached_property
    def _types(self) -> list[str]:
        return [_searchable(each.kind) for each in self.creatures]

    def _with_words(self, text: str) -> list[Creature]:
        words, whole = list(filter(None, map(fold, text.split()))), fold(text)
        if not words:
            return self.creatures
        keys, texts = self._keys, self._texts
        found = named = list(range(len(keys)))
        for word in words:
            found = [at for at in found if word in keys[at] or word in texts[at]]
            named = [at for at in named if word in keys[at]]
        typed = [at for at in found if words[-1] in self._types[at]]
        ranked = dict.fromkeys([*(at for at in named if keys[at].startswith(whole)), *named, *typed, *found])
        return [self.creatures[at] for at in ranked]


class Bestiary:
    """Reads the ruleset's creatures and the volumes that a state names, and remembers the latest index of them."""

    def __init__(
        self, unshelve: Callable[[ShelfId], bytes], on_loss: Callable[[str], None], library: Callable[[], str] = str
    ) -> None:
        """A volume that cannot be read is left out, and `on_loss` is given a notice for the GM."""
        self._unshelve, self._on_loss, self._library = unshelve, on_loss, library
        # One value, replaced whole, since an import's thread and the prompt may both be here.
        self._latest: tuple[tuple[str, ...], dict[ShelfId, Volume], Index] = ((), {}, Index(()))

    def index(self, ids: tuple[ShelfId, ...]) -> Index:
        """The entries that can be read now. A volume that could not be is looked for again."""
        sources, read, index = self._latest
        is_same = (name := self._library(), *ids) == sources
        if is_same and not index.missing:
            return index
        found = {key: read.get(key) or self._open(key) for key in ids}
        volumes = {key: each for key, each in found.items() if not isinstance(each, str)}
        if not is_same or volumes.keys() != read.keys():
            missing = next((each for each in found.values() if isinstance(each, str)), "")
            index = Index((volumes[key] for key in ids if key in volumes), shipped(name).creatures, missing)
            self._latest = (name, *ids), volumes, index
        return index

    def whole(self, ids: tuple[ShelfId, ...]) -> Index:
        """All the entries, or a refusal while a volume is missing."""
        index = self.index(ids)
        if index.missing:
            raise Missing(index.missing)
        return index

    def _open(self, key: ShelfId) -> Volume | str:
        """The volume, or else why it cannot be read."""
        try:
            return msgspec.json.decode(self._unshelve(key), type=Volume)
        except (msgspec.MsgspecError, Refusal) as error:
            self._on_loss(reason := f"Part of the bestiary is missing, so it can only be read for now. {error}")
            return reason

    def require_room(self, ids: tuple[ShelfId, ...], creatures: Sequence[Creature]) -> None:
        index = self.whole(ids)
        if len(index.own) + sum(not index.is_own(each.name) for each in creatures) > MAX_ENTRIES:
            raise Refusal(f"A bestiary can have at most {MAX_ENTRIES:,} entries. Make room with forget.")

    def change(self, tx: Transaction, volume: Volume) -> None:
        ids = tx.state.bestiary
        self.require_room(ids, volume.creatures)
        if len(ids) >= MAX_VOLUMES:
            index = self.index(ids)
            bound = Index([Volume(tuple(index.own), index.forgotten), volume])
            volume = Volume(tuple(bound.own), bound.forgotten)
            ids = ()
        tx.state.bestiary = (*ids, tx.shelve(msgspec.json.encode(volume)))
