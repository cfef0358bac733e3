"""Which row is selected, and how far something is scrolled."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Generic, TypeVar

from .lines import Line, Span, clickable, fit, inked

T = TypeVar("T")
MARGIN = 2
"""The cells that `Listing.rows` takes for its mark."""
FAR = 10**9


def step_of(key: str, page: int) -> int:
    """How many rows a key moves. 0 for any other key."""
    steps = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -page, "pagedown": page, "home": -FAR, "end": FAR}
    return steps.get(key, 0)


def out_of_sight(above: int, below: int) -> str:
    return " ".join(f"{arrow}{count:,}" for arrow, count in (("↑", above), ("↓", below)) if count > 0)


def under_headings(headings: Line, rows: list[Line]) -> list[Line]:
    """For rows that `Listing.rows` has given a margin."""
    return [[Span(" " * MARGIN), *headings], *rows]


class Scroll:
    def __init__(self) -> None:
        self.top, self._page, self.more = 0, 10, ""
        self.leaps = False
        """Next time, an item that is out of sight comes in at the top, with what follows it."""

    def press(self, key: str) -> bool:
        step = step_of(key, self._page)
        self.top = max(0, self.top + step)
        return bool(step)

    def window(self, items: Sequence[T], height: int, keep: int | None = None) -> Sequence[T]:
        """What fits, with the item at `keep` in sight."""
        height = max(1, height)
        if keep is not None and not self.top <= keep < self.top + height:
            self.top = keep if keep < self.top or self.leaps else keep - height + 1
        self.leaps = False
        self.top, self._page = max(0, min(self.top, len(items) - height)), max(1, height - 1)
        self.more = out_of_sight(self.top, len(items) - self.top - height)
        return items[self.top : self.top + height]


class Listing(Generic[T]):
    """The selection is kept by identity, so rows may come and go around it."""

    def __init__(self, items: Callable[[], Sequence[T]], identity: Callable[[T], Hashable]) -> None:
        self.items, self._identity = items, identity
        self.scroll = Scroll()
        self._selected: Hashable = None
        self._index, self._page = 0, 10

    def _settled(self) -> Sequence[T]:
        items = self.items()
        if items and not (self._index < len(items) and self._identity(items[self._index]) == self._selected):
            found = (index for index, item in enumerate(items) if self._identity(item) == self._selected)
            self._index = next(found, min(self._index, len(items) - 1))
            self._selected = self._identity(items[self._index])
        return items

    @property
    def current(self) -> T | None:
        items = self._settled()
        return items[self._index] if items else None

    def select(self, identity: Hashable) -> None:
        self._selected = identity

    def reset(self) -> None:
        self._selected, self._index = None, 0

    def move(self, step: int) -> None:
        if items := self._settled():
            self._index = max(0, min(len(items) - 1, self._index + step))
            self._selected = self._identity(items[self._index])

    def press(self, key: str) -> bool:
        if step := step_of(key, self._page):
            self.move(step)
        return bool(step)

    def window(self, height: int) -> Sequence[T]:
        self._page = max(1, height - 1)
        return self.scroll.window(self._settled(), height, self._index)

    def rows(
        self,
        items: Sequence[T],
        lines: Sequence[Line],
        width: int,
        active: bool = True,
        clicked: Callable[[], object] | None = None,
        marked: bool = True,
    ) -> list[Line]:
        """The items' lines, made clickable and with the selected one marked."""

        def choose(identity: Hashable) -> None:
            self.select(identity)
            if clicked:
                clicked()

        rows = []
        for identity, line in zip(map(self._identity, items), lines, strict=True):
            is_selected = marked and identity == self._selected
            row = fit([Span("› " if is_selected else "  ", "primary bold"), *line], width)
            row = inked(row, "selected" if active else "marked") if is_selected else row
            rows.append(clickable(row, partial(choose, identity)))
        return rows
