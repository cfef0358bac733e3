"""Commands that import and export the notebook. The reader and the writer are imported only when they run."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.files import Encoding, Exported, FolderName, OnlyPreview, Overwrite
from session_tui.commands.world import World
from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed, Fact
from session_tui.game.model.notebook import EVERYONE
from session_tui.game.notebook.pages import Notebook
from session_tui.game.seat import Seat
from session_tui.grammar.declaring import ANYWHERE, EARLY
from session_tui.grammar.kinds import Flag
from session_tui.text import counted, listed
from session_tui.views.narrator.keeping import imported
from session_tui.views.notebook import Reader

if TYPE_CHECKING:
    from session_tui.exchange.vault.layout import VaultLayout
    from session_tui.exchange.vault.merging import Merged
    from session_tui.exchange.vault.reading import Vault

MAX_NAMED = 20


@verb("import", access="files", slow=True)
class ImportVault(Command, frozen=True, kw_only=True):
    """import FOLDER notes brings in an Obsidian vault, with its stat blocks and encounters.

    A page that was also changed here is kept, unless you add overwrite.
    """

    folder: Annotated[str, FolderName(is_no_file=True)]
    notes: Annotated[bool, Flag(), ANYWHERE, EARLY]
    preview: OnlyPreview = False
    overwrite: Overwrite = False
    encoding: Encoding = ""

    def run(self, call: Call) -> None:
        folder, overwrite = call.scope.files.source(self.folder, suffixes=()), self.overwrite or self.force
        call.forecast(f"{'Preview' if self.preview else 'Import'} pages from {call.scope.files.shown(folder)}")

        def bring_in(world: World) -> None:
            from session_tui.commands.verbs.bestiary import stat_blocks
            from session_tui.exchange.statblocks import reading
            from session_tui.exchange.vault import merging

            tx, vault = call.tx, world.read_vault(folder, self.encoding)
            merged = merging.bring_in(tx.trial() if self.preview else tx, vault, overwrite)
            counts: dict[str, Fact] = {
                "new": len(merged.new),
                "updated": len(merged.updated),
                "unchanged": len(merged.unchanged),
            }
            deed = Deed("imported", name=vault.name, how="page", amount=len(vault.texts), facts=counts)
            if self.preview or tx.state == call.known:
                call.show(imported(deed))
            else:
                tx.record(deed)
            blocks = reading.read_pages(call.rules, vault.texts)
            if blocks.blocks or blocks.encounters:
                stat_blocks.keep(call, blocks, self.preview)
            for line in (*_remarks(vault, merged), *reading.at_most(blocks.skipped)):
                call.show(line, "note")
            if merged.conflicts:
                both = f"Changed both here and in the vault: {listed(merged.conflicts, most=MAX_NAMED)}."
                kept = "What is here is kept. To take the vault's instead, add overwrite."
                tx.warn(f"{both} {'The text of the vault replaces what was here.' if overwrite else kept}")
                call.reply.additions += [] if overwrite else ["overwrite"]
            if self.preview:
                call.show("This is a preview, and nothing has changed.", "note")

        call.when_sent.append(bring_in)


def _remarks(vault: "Vault", merged: "Merged") -> Iterator[str]:
    lists = {
        "Updated": merged.updated,
        "Handouts among them, which gain nothing for players until you show them again": merged.shown,
        "Attachments, which are skipped": sorted(vault.attachments),
        "Not Unicode, so read as windows-1252 (encoding= names another)": vault.not_unicode,
    }
    yield from (f"{label}: {listed(names, most=MAX_NAMED)}" for label, names in lists.items() if names)
    yield from (f"Left out {each}" for each in sorted(vault.left_out)[:MAX_NAMED])
    yield from [f"and {len(vault.left_out) - MAX_NAMED:,} more"] if vault.left_out[MAX_NAMED:] else []


@verb("export", access="files", slow=True)
class ExportVault(Command, frozen=True, kw_only=True):
    """A vault is a folder, and has all your secrets. With players, it has only what every player has been shown."""

    what: Annotated[str, Exported("notes")]
    folder: Annotated[str, FolderName()]
    players: Annotated[bool, Flag(), ANYWHERE, EARLY] = False
    overwrite: Overwrite = False

    def run(self, call: Call) -> None:
        folder, overwrite = call.scope.files.folder_to_write(self.folder), self.overwrite or self.force
        how = "as all players read them" if self.players else "with their secrets"
        told = f"{how}, to {call.scope.files.shown(folder)}"
        call.forecast(f"Write the pages, {told}")

        def prepare(_: World) -> None:
            contents = (_handouts if self.players else _whole_notebook)(call).contents(call.tx.shelf_item)
            call.after_save.append(lambda world: world.write_vault(folder, contents, overwrite, self.players))
            call.show(f"Wrote {counted(len(contents), 'page')}, {told}", "good")

        call.when_sent.append(prepare)


def _whole_notebook(call: Call) -> "VaultLayout":
    from session_tui.exchange.vault.layout import VaultLayout

    notebook = Notebook(call.tx)
    layout = VaultLayout(notebook.index, notebook.text, list(call.tx.state.characters.values()))
    if not layout.pages:
        raise Refusal("There is nothing in the notebook to export.")
    return layout


def _handouts(call: Call) -> "VaultLayout":
    """Through a watcher's own reader, so that the files can have nothing that a screen would not."""
    from session_tui.exchange.vault.layout import of_handouts

    tx = call.tx
    shown, reader = Notebook(tx).index.shown, Reader(tx.state, Seat("watcher"), tx.binder, tx.shelf_item)
    texts = {page.title: reader.text(page) for page in reader.pages.values()}
    if not texts:
        raise Refusal("No page has been shown to all players. Use show PAGE first.")
    if private := [page.title for page in shown if EVERYONE not in page.readers]:
        call.show(f"Left out, as shown only to some: {listed(private, most=MAX_NAMED)}", "note")
    return of_handouts(texts)
