"""A campaign's bestiary, kept in volumes outside the live file so that its size never slows a save."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import msgspec

from session_tui.errors import Refusal
from session_tui.game.bestiary.model import Creature, Volume
from session_tui.game.transaction import Transaction
from session_tui.names import fold

MAX_ENTRIES = 20_000
MAX_VOLUMES = 30
"""With more, they are bound into one, so that opening the bestiary stays quick."""
MAX_SEARCHED = 80
"""Longer details, such as a description, are not searched."""


def _searchable(text: str) -> str:
    return text.lower().replace("-", "") if text.isascii() else " ".join(map(fold.__wrapped__, text.split()))


class Index:
    """The entries of some volumes, in the order of their names."""

    def __init__(self, volumes: Iterable[Volume]) -> None:
        self._by_key: dict[str, Creature] = {}
        for volume in volumes:
            self._by_key.update((fold(creature.name), creature) for creature in volume.creatures)
            for name in volume.forgotten:
                self._by_key.pop(fold(name), None)
        self._keys = sorted(self._by_key)
        self.creatures = [self._by_key[key] for key in self._keys]

    def get(self, name: str) -> Creature | None:
        return self._by_key.get(fold(name))

    def starting(self, prefix: str) -> list[Creature]:
        key = fold(prefix)
        return self.creatures[bisect_left(self._keys, key) : bisect_left(self._keys, key + "\U0010ffff")]

    @cached_property
    def _texts(self) -> list[str]:
        def text(creature: Creature) -> str:
            parts = (creature.fields.get("race", ""), creature.fields.get("notes", ""), *creature.details.values())
            return _searchable(" ".join(part for part in parts if len(part) <= MAX_SEARCHED))

        return list(map(text, self.creatures))

    def search(self, text: str) -> list[Creature]:
        """Those with every word: first the names that begin so, then other names, then details."""
        words, whole = list(filter(None, map(fold, text.split()))), fold(text)
        if not words:
            return self.creatures
        keys, texts = self._keys, self._texts
        found = named = list(range(len(keys)))
        for word in words:
            found = [at for at in found if word in keys[at] or word in texts[at]]
            named = [at for at in named if word in keys[at]]
        ranked = dict.fromkeys([*(at for at in named if keys[at].startswith(whole)), *named, *found])
        return [self.creatures[at] for at in ranked]


class Bestiary:
    """Reads the volumes that a state names, and remembers the latest index of them."""

    def __init__(self, unshelve: Callable[[str], bytes], on_loss: Callable[[str], None]) -> None:
        """A volume that cannot be read is left out, and `on_loss` is given a notice for the GM."""
        self._unshelve, self._on_loss = unshelve, on_loss
        # One value, replaced whole, since an import's thread and the prompt may both be here.
        self._latest: tuple[tuple[str, ...], dict[str, Volume], Index] = ((), {}, Index(()))

    def index(self, ids: tuple[str, ...]) -> Index:
        latest_ids, volumes, index = self._latest
        if ids != latest_ids:
            volumes = {key: volume for key in ids if (volume := volumes.get(key) or self._open(key))}
            index = Index(volumes[key] for key in ids if key in volumes)
            self._latest = ids, volumes, index
        return index

    def _open(self, key: str) -> Volume | None:
        try:
            return msgspec.json.decode(self._unshelve(key), type=Volume)
        except (msgspec.MsgspecError, Refusal) as error:
            self._on_loss(f"Part of the bestiary is left out until it is put back or imported again. {error}")
            return None

    def require_room(self, ids: tuple[str, ...], creatures: Sequence[Creature]) -> None:
        index = self.index(ids)
        if len(index.creatures) + sum(index.get(each.name) is None for each in creatures) > MAX_ENTRIES:
            raise Refusal(f"A bestiary can have at most {MAX_ENTRIES:,} entries. Make room with forget.")

    def change(self, tx: Transaction, volume: Volume) -> None:
        ids = tx.state.bestiary
        self.require_room(ids, volume.creatures)
        if len(ids) >= MAX_VOLUMES:
            volume = Volume(tuple(Index([Volume(tuple(self.index(ids).creatures)), volume]).creatures))
            ids = tuple(key for key in ids if key not in self._latest[1])  # An unreadable one may yet come back.
        tx.state.bestiary = (*ids, tx.shelve(msgspec.json.encode(volume)))
