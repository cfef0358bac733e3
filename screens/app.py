"""The two ways in: at the host's own keyboard, and as one remote seat."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from textual import events, on
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen
from textual.theme import BUILTIN_THEMES

from session_tui.connection import Connection
from session_tui.errors import Refusal
from session_tui.game.seat import GM
from session_tui.storage import places
from session_tui.table import Table
from session_tui.textual_internals.frames import send_only_changes, skip_repeated_frames
from session_tui.textual_internals.input import tolerate_bad_input

from . import garbage, settings
from .shell import Shell
from .table import TableScreen

HANG_UP_CHECK_SECONDS = 1
LAUNCH_SECONDS = 0.3


def _suspend_between_events() -> None:
    """Textual's handler writes to the terminal, and so hangs for good if the signal comes during a write."""
    if sys.platform != "win32" and callable(suspend := signal.getsignal(signal.SIGTSTP)):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTSTP, suspend, signal.SIGTSTP, None)


class LocalApp(Shell):
    """The GM's app on the host, which opens and closes campaigns."""

    def __init__(
        self, table: Table | None, open_table: Callable[[Path], Table] = Table.open, guided: bool = False
    ) -> None:
        own = settings.load(places.settings_file(), BUILTIN_THEMES)
        super().__init__(own, ansi_color=bool(os.environ.get("NO_COLOR")) or None)
        skip_repeated_frames(self)
        self.table, self._open_table, self._is_guided = table, open_table, guided

    def on_mount(self) -> None:
        if not self.is_headless:
            self.set_interval(HANG_UP_CHECK_SECONDS, self._leave_if_hung_up)
            _suspend_between_events()
        self.call_later(self.push_screen, self._screen(self.settings.problems))
        if not gc.isenabled():  # The command line turns it off for the launch.
            self.set_timer(LAUNCH_SECONDS, self._finish_launching)

    def _finish_launching(self) -> None:
        """Do what the first frame could do without."""
        from session_tui.commands import forms, prompting  # noqa: F401 (so that the first key does not wait for them)

        forms.short_forms()
        self.set_interval(garbage.CHECK_SECONDS, garbage.Collector(self._is_hosting).check)

    def _is_hosting(self) -> bool:
        return bool(self.table and self.table.hosting and self.table.hosting.address)

    def _leave_if_hung_up(self) -> None:
        """Under nohup or some launchers no signal comes, and the campaign would stay locked."""
        if not os.isatty(0):
            self.close_table()
            os._exit(1)  # Textual's own way out waits on the terminal that has gone.

    def _screen(self, problems: list[str]) -> Screen[None]:
        if self.table and self._is_guided:
            from .tour import TourScreen

            return TourScreen(self, Connection(self.table, GM), problems)
        if self.table:
            return TableScreen(self, Connection(self.table, GM), problems)
        from .start import StartScreen

        return StartScreen(self, self.open_campaign, problems)

    def _show_anew(self) -> None:
        while self.screen.is_modal:
            self.pop_screen()
        self.switch_screen(self._screen([]))

    def open_campaign(self, folder: Path, guided: bool = False) -> None:
        self.table, self._is_guided = self._open_table(folder), guided
        self._show_anew()

    def show_campaigns(self) -> None:
        self.close_table()
        self._show_anew()

    def close_table(self) -> None:
        if self.table:
            self.table.close()
        self.table = None

    def keep_theme(self) -> str:
        try:
            settings.remember_theme(places.settings_file(), self.theme, BUILTIN_THEMES)
        except Refusal as refusal:
            return str(refusal)
        return ""

    @on(events.Unmount)
    async def _see_guests_out_and_close(self) -> None:
        """A client that is cut off drops what it has yet to show, such as the codes that restore its terminal."""
        try:
            if self.table:
                await self.table.wind_down()
        finally:
            self.close_table()


class RemoteApp(Shell):
    """One guest's app. It runs on the host, but has nothing of it except the connection."""

    is_remote = True

    def __init__(self, connection: Connection, driver_class: type[Driver] | None = None) -> None:
        super().__init__(settings.Settings(), driver_class=driver_class)
        send_only_changes(self)
        skip_repeated_frames(self)
        self.connection = connection

    def on_mount(self) -> None:
        self.call_later(self.push_screen, TableScreen(self, self.connection))

    def on_unmount(self) -> None:
        self.connection.close()


def run_locally(table: Table | None, open_table: Callable[[Path], Table], guided: bool = False) -> int:
    """Run the GM's app.

    Without a table it opens the list of campaigns. It closes the table, and gives the exit code.
    """
    tolerate_bad_input()
    app = LocalApp(table, open_table, guided)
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
