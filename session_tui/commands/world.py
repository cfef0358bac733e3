"""What lies outside the game. A verb is handed it only in the steps that it leaves for later, so no preview has it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from session_tui import files
from session_tui.commands.hosting import Hosting
from session_tui.errors import Incomplete, Refusal
from session_tui.rules import load
from session_tui.rules.model import Ruleset

if TYPE_CHECKING:
    from session_tui.exchange.import_options import ImportOptions
    from session_tui.exchange.importing.price_lists import PriceList
    from session_tui.exchange.importing.read_file import ReadFile
    from session_tui.exchange.paths import FileReach
    from session_tui.exchange.statblocks.reading import BlockReading
    from session_tui.exchange.vault.reading import Vault

CANNOT_HOST = "This table cannot host. Open the campaign with session-tui play, or session-tui serve."


class Manuscript(NamedTuple):
    """A page's text from an editor. It comes beside a line, which could hold neither its length nor its line ends."""

    text: str
    replaces: str | None = None
    """What the page had when the editing began, so that nothing written since is lost."""
    notes: str | None = None
    """For a character's page."""


class World:
    """The host's files, its invites and its sockets."""

    def __init__(
        self, hosting: Hosting | None, reach: "FileReach | None", manuscript: Manuscript | None = None
    ) -> None:
        self._hosting, self._reach, self._manuscript = hosting, reach, manuscript

    @property
    def manuscript(self) -> Manuscript:
        if self._manuscript is None:
            raise Incomplete("Give the page's new text.")
        return self._manuscript

    @property
    def hosting(self) -> Hosting:
        if self._hosting is None:
            raise Refusal(CANNOT_HOST)
        return self._hosting

    @contextmanager
    def _on_disk(self) -> Iterator["FileReach"]:
        if self._reach is None:
            raise Refusal("This seat cannot read or write files.")
        with self._reach.discreetly():
            yield self._reach

    def read_text(self, path: Path, most_bytes: int) -> str:
        with self._on_disk():
            return files.decode(files.read_bytes(path, most_bytes), path.name).text

    def read_ruleset(self, path: Path) -> load.Bundle:
        with self._on_disk() as reach:
            return load.gather(path, reach.beside)

    def read_import(self, options: "ImportOptions", rules: Ruleset) -> "list[ReadFile]":
        from session_tui.exchange.importing import read_file  # Only an import pays for loading the readers.

        with self._on_disk():
            return read_file.read(options, rules)

    def read_stat_blocks(self, options: "ImportOptions", rules: Ruleset) -> "BlockReading | None":
        from session_tui.exchange.statblocks import reading

        with self._on_disk():
            return reading.read_file(rules, options.path, options.encoding)

    def read_prices(self, options: "ImportOptions", rules: Ruleset) -> "PriceList":
        from session_tui.exchange.importing import price_lists

        with self._on_disk():
            return price_lists.read(options, rules)

    def read_vault(self, folder: Path, encoding: str, is_a_book: bool = False) -> "Vault":
        from session_tui.exchange.vault import reading

        with self._on_disk() as reach:
            vault = reading.read(folder, encoding, is_a_book)
        vault.left_out = list(map(reach.discreet, vault.left_out))
        return vault

    def read_markdown(self, path: Path, encoding: str) -> "Vault":
        """One file, or all those in a folder."""
        from session_tui.exchange.vault import reading

        with self._on_disk():
            if not path.is_dir():
                return reading.read_one(path, encoding)
        return self.read_vault(path, encoding, is_a_book=True)

    def write_vault(self, folder: Path, contents: Mapping[str, bytes], overwrite: bool, for_players: bool) -> None:
        from session_tui.exchange.vault import writing

        with self._on_disk():
            writing.write(folder, contents, overwrite, for_players)

    def write(self, path: Path, content: bytes, overwrite: bool) -> None:
        from session_tui.exchange import paths

        with self._on_disk():
            paths.write(path, content, overwrite)
