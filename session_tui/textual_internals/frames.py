"""Sending a terminal only the cells that have changed, and keeping none that it no longer shows."""

import sys
from collections.abc import Iterator
from time import monotonic
from typing import Any, NamedTuple

from rich.color import ColorSystem
from rich.console import Console
from rich.control import Control
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual.app import App
from textual.strip import Strip

from session_tui.text import width

NEAR = 6
"""Changes this close are sent as one, since a jump of the cursor costs bytes too."""
REPEAT_SECONDS = 0.1


class _Cell(NamedTuple):
    text: str
    """A piece with wide letters is all in its first cell, and the others are empty."""
    codes: str
    look: object
    """What shows of the style. On a space that is not the colour of letters."""


def _cells(strip: Strip, depth: ColorSystem) -> list[_Cell]:
    cells: list[_Cell] = []
    for text, style, _ in strip:
        codes = Strip.render_ansi(style, depth) if style else ""
        is_plain = style and not (style.reverse or style.underline or style.strike)
        space = _Cell(" ", codes, style.bgcolor if style and is_plain else codes)
        if (size := width(text)) == len(text) and (text.isascii() or all(width(letter) == 1 for letter in text)):
            cells += [space if letter == " " else _Cell(letter, codes, (codes, space.look)) for letter in text]
        elif size:
            cells += [_Cell("" if n else text, codes, (codes, text, n)) for n in range(size)]
    return cells


def _written(cells: list[_Cell]) -> str:
    """A change of style costs some 40 bytes, so a space takes its neighbour's where it would look the same."""
    parts, codes, ground = [], None, None
    for cell in cells:
        if cell.codes != codes and not (cell.text == " " and cell.look == ground):
            codes, ground = cell.codes, cell.look[1] if isinstance(cell.look, tuple) else cell.look
            parts.append(f"\x1b[0;{codes}m")
        parts.append(cell.text)
    return "".join(parts) + "\x1b[0m"


class _Difference(ChopsUpdate):
    """An update that leaves out what the terminal already shows."""

    def __init__(self, update: ChopsUpdate | LayoutUpdate, shown: dict[int, dict[int, _Cell]]) -> None:
        self._update, self._shown = update, shown

    def _pieces(self) -> Iterator[tuple[int, int, Strip]]:
        if isinstance(update := self._update, LayoutUpdate):
            self._shown.clear()
            yield from ((0, y, Strip.join(strips)) for y, strips in enumerate(update.strips))
            return
        for y, start, end in update.spans:
            chops = update.chops[y].items()
            yield from ((x, y, strip) for x, strip in chops if strip and x < end and start < x + strip.cell_length)

    def render_segments(self, console: Console) -> str:
        changes: dict[int, list[int]] = {}
        for left, y, strip in self._pieces():
            row = self._shown.setdefault(y, {})
            for x, cell in enumerate(_cells(strip, console._color_system or ColorSystem.TRUECOLOR), left):
                if (old := row.get(x)) is None or old.text != cell.text or old.look != cell.look:
                    changes.setdefault(y, []).append(x)
                row[x] = cell
        parts = []
        for y, changed in changes.items():
            row, start = self._shown[y], changed[0]
            for x, following in zip(changed, [*changed[1:], sys.maxsize], strict=True):
                if following - x > NEAR or any(at not in row for at in range(x, following)):
                    while start and not row[start].text:
                        start -= 1
                    parts += [Control.move_to(start, y).segment.text, _written([row[at] for at in range(start, x + 1)])]
                    start = following
        return "".join(parts)


def send_only_changes(app: App[Any]) -> None:
    """For a slow link. Textual sends whole rows of a widget, and after a new layout whole widgets."""
    patched: Any = app
    display, shown = app._display, dict[int, dict[int, _Cell]]()

    def narrowed(screen: Any, update: Any) -> None:
        display(screen, _Difference(update, shown) if isinstance(update, ChopsUpdate | LayoutUpdate) else update)

    patched._display = narrowed


def skip_repeated_frames(app: App[Any]) -> None:
    """Textual paints a screen that has just opened several times over. The terminal gets it once.

    A later repeat is sent, since the terminal may show something else by then, as after suspending.
    """
    patched: Any = app
    display = app._display
    last: tuple[float, list[list[Strip]]] = 0, []

    def once(screen: Any, update: Any) -> None:
        nonlocal last
        frame = [[*row] for row in update.strips] if isinstance(update, LayoutUpdate) else []
        if frame and frame == last[1] and monotonic() < last[0] + REPEAT_SECONDS:
            return
        if update is not None:
            last = monotonic(), [] if app._batch_count else frame
        display(screen, update)

    patched._display = once


def forget_closed_widgets() -> None:
    """A cache of Textual's holds the painted lines of a thousand widgets, open or not."""
    StylesCache.get_inner_outer.cache_clear()
