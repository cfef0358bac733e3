"""Keeping the apps that share this process from each other and from the host, even when one crashes."""

import logging
import sys
from typing import Any

from rich.color import ColorSystem
from rich.console import Console
from textual.app import App
from textual.filter import Monochrome, NoColor
from textual.strip import Strip

logger = logging.getLogger(__name__)


def crash_quietly(app: App[Any]) -> None:
    """Textual would print a traceback with every local, and so every secret, over the GM's screen."""
    patched: Any = app

    def close(*_: object) -> None:
        logger.error("A screen failed", exc_info=app._exception)
        app._close_messages_no_wait()

    patched._fatal_error = patched.panic = close
    patched._print_error_renderables = app._exit_renderables.clear


def failure_of(app: App[Any]) -> Exception | None:
    return app._exception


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
