"""What lies outside the game. A verb is handed it only in the steps that it leaves for later, so no preview has it."""

from pathlib import Path
from typing import TYPE_CHECKING

from session_tui import files
from session_tui.commands.hosting import Hosting
from session_tui.errors import Refusal
from session_tui.exchange import paths
from session_tui.rules import load
from session_tui.rules.model import Ruleset

if TYPE_CHECKING:
    from session_tui.exchange.importing.read_file import Order, ReadFile

CANNOT_HOST = "This table cannot host. Open the campaign with session-tui play, or session-tui serve."


class World:
    """The host's files, its invites and its sockets."""

    def __init__(self, hosting: Hosting | None) -> None:
        self._hosting = hosting

    @property
    def hosting(self) -> Hosting:
        if self._hosting is None:
            raise Refusal(CANNOT_HOST)
        return self._hosting

    def read_text(self, path: Path, most_bytes: int) -> str:
        return files.decode(files.read_bytes(path, most_bytes), path.name).text

    def read_ruleset(self, path: Path) -> load.Bundle:
        return load.gather(path)

    def read_import(self, order: "Order", rules: Ruleset) -> "list[ReadFile]":
        from session_tui.exchange.importing import read_file  # Only an import pays for loading the readers.

        return read_file.read(order, rules)

    def write(self, path: Path, content: bytes, overwrite: bool) -> None:
        paths.write(path, content, overwrite)
