"""The bottom row: the keys that are of use now, and that fit."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from session_tui.text import width as text_width

from ..drawing.lines import Hint, Span, TextLine, fit, joined, styled
from .panel import Panel

GAP = 2
_KEPT = ("undo", "command", "help", "esc")
"""By their labels or keys. They come last, and never give way."""
_FOREMOST = ("next", "end turn", "attack")
"""Of the others, these give way last."""


class KeyHint(NamedTuple):
    """A binding as the footer shows it."""

    stroke: str
    label: str
    action: str


def fitting(offers: Sequence[KeyHint], room: int) -> Sequence[KeyHint]:
    """The first ones, as many as fit."""
    for count, offer in enumerate(offers):
        if (room := room - text_width(offer.stroke + offer.label) - 1 - GAP) < 0:
            return offers[:count]
    return offers


def divided(offers: Sequence[KeyHint], width: int) -> tuple[list[KeyHint], list[KeyHint]]:
    """Those that a footer of this width shows, and the rest."""
    kept = [offer for offer in offers if offer.label in _KEPT or offer.stroke in _KEPT]
    others = [offer for offer in offers if offer not in kept]
    shown = fitting([*kept, *sorted(others, key=lambda offer: offer.label not in _FOREMOST)], width)
    return [*(offer for offer in others if offer in shown), *kept], [offer for offer in others if offer not in shown]


class KeyFooter(Panel):
    """It changes with each turn. Textual's own would make a widget for every binding each time, and keep some."""

    ALLOW_SELECT = False

    def __init__(self, offers: Callable[[], Sequence[KeyHint] | None] = lambda: None) -> None:
        """Where `offers` gives None, it shows the active bindings that have no id."""
        super().__init__()
        self._offers = offers
        self._bound: list[KeyHint] | None = None
        self._row = lru_cache(1)(self._make_row)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._bindings_changed)

    def _bindings_changed(self, _: object) -> None:
        self._bound = None
        self.redraw()

    def _bound_offers(self) -> list[KeyHint]:
        if self._bound is None:
            active = (each.binding for each in self.screen.active_bindings.values())
            by_action = {each.action: each for each in reversed([*active]) if each.show and not each.id}
            offers = [KeyHint(b.key_display or b.key, b.description, b.action) for b in reversed(by_action.values())]
            self._bound = sorted(offers, key=lambda offer: (offer.stroke != "enter", not offer.stroke.isascii()))
        return self._bound

    def draw(self, width: int) -> list[TextLine]:
        offers = self._offers()
        return [self._row(tuple(self._bound_offers() if offers is None else offers), width)]

    def _make_row(self, offers: Sequence[KeyHint], width: int) -> TextLine:
        hints = (
            Hint(stroke, label, partial(self._use, action)).line for stroke, label, action in divided(offers, width)[0]
        )
        return styled(fit([Span(" "), *joined(hints)], width), "band")

    async def _use(self, action: str) -> None:
        if found := next(
            (each for each in self.screen.active_bindings.values() if each.binding.action == action), None
        ):
            await self.app.run_action(action, found.node)
