"""Real saves for the benchmarks, which never touch the user's own."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from unittest import mock

from session_tui import lobby
from session_tui.game.seat import GM
from session_tui.table import Table


@contextmanager
def temporary_home() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, SESSION_TUI_HOME=home):
        yield home


@contextmanager
def temporary_table(name: str, set_up: Iterable[str]) -> Iterator[Table]:
    """A new campaign in a temporary home, once the GM has sent those lines."""
    with temporary_home(), Table.open(lobby.create(name), seed=1) as table:
        for line in set_up:
            assert table.send(GM, line).ok, line
        yield table
