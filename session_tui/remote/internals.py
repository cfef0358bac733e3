"""Everything for which a seat needs Textual's private names. Check it whenever Textual's version changes."""

import sys
from collections.abc import Callable, Iterable
from typing import Any

from rich.color import ColorSystem
from rich.console import Console
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.filter import Monochrome, NoColor
from textual.message import Message
from textual.strip import Strip


class _UncachedParser(XTermParser):
    # The cache is shared by all parsers, and what it holds refers to their apps, long after they have closed.
    _parse_extended_key = XTermParser._parse_extended_key.__wrapped__  # type: ignore[assignment]


class InputParser:
    """Turns characters into events, and outlives a sequence that Textual's parser dies of, such as ESC[9999999u."""

    def __init__(self) -> None:
        self._parser = _UncachedParser()

    def read(self, character: str) -> list[Message]:
        return self._guarded(lambda: self._parser.feed(character))

    def give_up_waiting(self) -> list[Message]:
        """Nothing followed, so an unfinished sequence was keys."""
        if self._parser._timeout_time is not None:
            self._parser._timeout_time = float("-inf")
        return self._guarded(self._parser.tick)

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


def confine(app: App[Any], no_colour: bool) -> None:
    """Keep an app from the host's files, streams and terminal, and from the host's choice about colour."""
    patched: Any = app

    def close_quietly(*_: object) -> None:
        app._close_messages_no_wait()

    # Textual would spend a second on drawing a traceback with its locals, and print that over the GM's screen.
    patched._fatal_error = patched.panic = close_quietly
    patched._print_error_renderables = app._exit_renderables.clear
    # Each app puts its own streams in place, and on closing puts back those of an app that may have closed since.
    patched._capture_stdout, patched._capture_stderr = sys.stdout, sys.stderr
    patched.save_screenshot = patched.deliver_screenshot = lambda *_, **__: ""

    # A seat paints in full colour, whatever the host's terminal has, and each frame is then fitted to the guest's.
    Strip.render = _render_for  # type: ignore[method-assign, assignment]
    app.console._color_system = ColorSystem.TRUECOLOR
    app.no_color = no_colour
    app._filters[:] = [each for each in app._filters if not isinstance(each, Monochrome | NoColor)]
    if no_colour:
        app._filters.append(NoColor() if app.native_ansi_color else Monochrome())


def failure_of(app: App[Any]) -> Exception | None:
    return app._exception
