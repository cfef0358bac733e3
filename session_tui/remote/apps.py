"""How the server gets a screen for a seat, without importing the screens."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textual.app import App
    from textual.driver import Driver

    from session_tui.connection import Connection

MakeApp = Callable[["Connection", type["Driver"]], "App[Any]"]
