"""The two ways in: at the host's own keyboard, and as one remote seat."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from textual.app import App
from textual.driver import Driver
from textual.theme import BUILTIN_THEMES

from session_tui.connection import Connection
from session_tui.errors import Refusal
from session_tui.game.seat import GM
from session_tui.storage import places
from session_tui.table import Table

from . import settings
from .scene import Scene
from .shell import Shell
from .table_scene import TableScene

HANG_UP_CHECK_SECONDS = 1


class LocalApp(Shell):
    def __init__(self, table: Table | None, open_table: Callable[[Path], Table] = Table.open) -> None:
        own = settings.load(places.settings_file(), BUILTIN_THEMES)
        super().__init__(own, colourless=bool(os.environ.get("NO_COLOR")))
        self.table, self._open_table = table, open_table

    def first_scene(self) -> Scene:
        if not self.is_headless:
            self.set_interval(HANG_UP_CHECK_SECONDS, self._leave_if_hung_up)
        scene = self._scene()
        if self.settings.problems:
            scene.warn("\n".join(self.settings.problems))
        return scene

    def _leave_if_hung_up(self) -> None:
        """Under nohup or some launchers no signal comes, and the campaign would stay locked."""
        if not os.isatty(0):
            self.close_table()
            os._exit(1)  # Textual's own way out waits on the terminal that has gone.

    def _scene(self) -> Scene:
        if self.table:
            return TableScene(self, Connection(self.table, GM))
        from .start_scene import StartScene

        return StartScene(self, self.open_campaign)

    def open_campaign(self, folder: Path) -> None:
        self.table = self._open_table(folder)
        self.scene = self._scene()

    def show_campaigns(self) -> None:
        self.scene.close()
        self.close_table()
        self.scene = self._scene()

    def close_table(self) -> None:
        if self.table:
            self.table.close()
        self.table = None

    def keep_theme(self) -> None:
        try:
            settings.remember_theme(places.settings_file(), self.theme, BUILTIN_THEMES)
        except Refusal as refusal:
            self.scene.warn(str(refusal))

    def on_unmount(self) -> None:
        self.close_table()


class RemoteApp(Shell):
    def __init__(self, connection: Connection, driver_class: type[Driver] | None = None) -> None:
        super().__init__(settings.Settings(), driver_class)
        self.connection = connection

    def first_scene(self) -> Scene:
        return TableScene(self, self.connection)

    def on_unmount(self) -> None:
        self.connection.close()


def run_locally(table: Table | None, open_table: Callable[[Path], Table]) -> int:
    """Without a table it opens the list of campaigns. It closes the table, and gives the exit code."""
    app = LocalApp(table, open_table)
    try:
        app.run()
    finally:
        app.close_table()
    if app.return_code:
        with suppress(OSError):
            print(f"The screen failed, but the campaign is saved; details are in {places.log_file()}", file=sys.stderr)
    return app.return_code or 0


def remote_app(connection: Connection, driver_class: type[Driver]) -> App[None]:
    """One SSH seat's screen. It closes the connection when it ends."""
    return RemoteApp(connection, driver_class)
