"""All that needs Textual's private names: reading a terminal's bytes, serving seats over SSH, and crash output.

A test checks that each name exists. Read this again whenever Textual's version changes.
"""

import codecs
import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any, NamedTuple

from rich.color import ColorSystem
from rich.console import Console
from rich.control import Control
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.filter import Monochrome, NoColor
from textual.message import Message
from textual.strip import Strip

from session_tui.text import width

NEAR = 6
"""Changes this close are sent as one, since a jump of the cursor costs bytes too."""
WORD_MOVES = {"alt+b": "ctrl+left", "alt+f": "ctrl+right"}
"""Esc b and Esc f are also what a Mac sends for Option and an arrow, so only a screen can tell which was meant."""

logger = logging.getLogger(__name__)


def _split_escapes() -> None:
    """Teach Textual's parser that Esc and a key which arrive together, as over a slow link, are two keys.

    By itself it reads Esc 1 as ¡, loses the Esc before Enter, and turns Esc into ^ when more than a few keys follow.
    """
    sequences: Any = ANSI_SEQUENCES_KEYS
    names = {chr(code): chr(code) for code in range(32, 127) if chr(code) not in "[O"} | {"\r": "enter"}
    for character, name in names.items():
        keys = [f"alt+{name}"] if f"alt+{name}" in WORD_MOVES else ["escape", name]
        sequences[f"\x1b{character}"] = tuple(SimpleNamespace(value=key) for key in keys)


class _UncachedParser(XTermParser):
    # The cache is shared by all parsers, and what it holds refers to their apps, long after they have closed.
    _parse_extended_key = XTermParser._parse_extended_key.__wrapped__  # type: ignore[assignment]


class InputParser:
    """Turns characters into events, and outlives a sequence that Textual's parser dies of, such as ESC[9999999u."""

    def __init__(self, debug: bool = False) -> None:
        _split_escapes()
        self._parser = _UncachedParser()

    def feed(self, text: str) -> list[Message]:
        return [event for character in text for event in self._guarded(partial(self._parser.feed, character))]

    def tick(self) -> list[Message]:
        return self._guarded(self._parser.tick)

    def give_up_waiting(self) -> list[Message]:
        """Nothing followed, so an unfinished sequence was keys."""
        if self._parser._timeout_time is not None:
            self._parser._timeout_time = float("-inf")
        return self.tick()

    def _guarded(self, parse: Callable[[], Iterable[Message]]) -> list[Message]:
        try:
            return list(parse())
        except Exception:
            self._parser = _UncachedParser()
            return []


def _render_for(strip: Strip, console: Console) -> str:
    """Textual keeps colour codes on strips and styles, which apps share, so the first to paint sets every depth."""
    depth, pieces = console._color_system or ColorSystem.TRUECOLOR, []
    for text, style, _ in strip:
        if style is not None:
            style._ansi = Strip.render_ansi(style, depth)
            text = Strip.render_style(style, text, depth)
        pieces.append(text)
    return "".join(pieces)


def tolerate_bad_input() -> None:
    """For the host's own terminal. Textual's driver ends the app at a byte that is not UTF-8, or a bad sequence."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        driver: Any = linux_driver
        driver.getincrementaldecoder = lambda encoding: partial(codecs.getincrementaldecoder(encoding), "ignore")
        driver.XTermParser = InputParser


def crash_quietly(app: App[Any]) -> None:
    """Textual would print a traceback with every local, and so every secret, over the GM's screen."""
    patched: Any = app

    def close(*_: object) -> None:
        logger.error("A screen failed", exc_info=app._exception)
        app._close_messages_no_wait()

    patched._fatal_error = patched.panic = close
    patched._print_error_renderables = app._exit_renderables.clear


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


def confine(app: App[Any], no_colour: bool) -> None:
    """Keep an app from the host's files, streams and terminal, and from the host's choice about colour."""
    patched: Any = app
    crash_quietly(app)
    # Each app puts its own streams in place, and on closing puts back those of an app that may have closed since.
    patched._capture_stdout, patched._capture_stderr = sys.stdout, sys.stderr
    patched.save_screenshot = patched.deliver_screenshot = lambda *_, **__: ""

    # A seat paints in full colour, whatever the host's terminal has, and each frame is then fitted to the guest's.
    Strip.render = _render_for  # type: ignore[method-assign, assignment]
    app.console._color_system = ColorSystem.TRUECOLOR
    app.no_color = no_colour
    app.ansi_color = no_colour or None
    app._filters[:] = [each for each in app._filters if not isinstance(each, Monochrome | NoColor)]
    if no_colour:
        app._filters.append(NoColor())


def failure_of(app: App[Any]) -> Exception | None:
    return app._exception
