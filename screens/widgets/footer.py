"""Textual's footer, cut to the keys that are of use now and that fit."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Footer

from session_tui.text import width as text_width

GAP = 2
_KEPT = ("undo", "command", "help", "esc")
"""By their labels or keys. They come last, and never give way."""
_FOREMOST = ("next", "end turn", "attack")
"""Of the others, these give way last."""


class Offer(NamedTuple):
    """A binding as the footer shows it."""

    stroke: str
    label: str
    action: str


def fitting(offers: Sequence[Offer], room: int) -> Sequence[Offer]:
    """The first ones, as many as fit."""
    for count, offer in enumerate(offers):
        if (room := room - text_width(offer.stroke + offer.label) - 1 - GAP) < 0:
            return offers[:count]
    return offers


def divided(offers: Sequence[Offer], width: int) -> tuple[list[Offer], list[Offer]]:
    """Those that a footer of this width shows, and the rest."""
    kept = [offer for offer in offers if offer.label in _KEPT or offer.stroke in _KEPT]
    others = [offer for offer in offers if offer not in kept]
    shown = fitting([*kept, *sorted(others, key=lambda offer: offer.label not in _FOREMOST)], width)
    return [*(offer for offer in others if offer in shown), *kept], [offer for offer in others if offer not in shown]


class KeyFooter(Footer):
    """It is composed again only when what it shows has changed."""

    BLANK = True

    def __init__(self, offers: Callable[[], Sequence[Offer] | None] = lambda: None) -> None:
        """Where `offers` gives None, it shows the active bindings that have no id."""
        super().__init__(show_command_palette=False, compact=True)
        self._offers = offers
        self._shown: list[Offer] = []
        self._made: list[Any] = []
        self._is_shown = False

    def _plain_offers(self) -> list[Offer]:
        active = (each.binding for each in self.screen.active_bindings.values())
        by_action = {each.action: each for each in reversed([*active]) if each.show and not each.id}
        offers = [Offer(b.key_display or b.key, b.description, b.action) for b in reversed(by_action.values())]
        return sorted(offers, key=lambda offer: (offer.stroke != "enter", not offer.stroke.isascii()))

    def on_show(self) -> None:
        """Composing holds painting back, so it waits until the screen has been painted."""
        self._is_shown = True
        self.call_after_refresh(self.bindings_changed, self.screen)

    def bindings_changed(self, screen: Screen[Any]) -> None:
        if not self._is_shown:
            return
        offers = self._offers()
        shown = divided(self._plain_offers() if offers is None else offers, self.app.size.width)[0]
        if shown != self._shown:
            self._shown = shown
            self.mutate_reactive(Footer.compact)  # Only now does Textual let go of the old keys that watched it.
            super().bindings_changed(screen)

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)

    def compose(self) -> ComposeResult:
        for old in self._made:
            old.refresh()  # It drops its painted rows, which a cache of Textual's would keep for a thousand keys.
        self._made = list(super().compose())
        keys = {key.action: key for key in self._made}
        if any(offer.action not in keys for offer in self._shown):
            self._shown = [offer for offer in self._shown if offer.action in keys]  # The focus has moved on.
        for stroke, label, action in self._shown:
            keys[action].key_display, keys[action].description, keys[action].tooltip = stroke, label, None
            yield keys[action]
