"""What import and export do with the word notes. The reader and the writer are imported only when they run."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from session_tui.commands.call import Call
from session_tui.commands.verbs.files.file_words import file_name
from session_tui.commands.world import World
from session_tui.errors import Refusal
from session_tui.exchange import paths
from session_tui.game.deeds.model import Deed, Fact
from session_tui.game.notebook.pages import Notebook
from session_tui.text import clean, counted, listed
from session_tui.views.narrator.keeping import imported

if TYPE_CHECKING:
    from session_tui.exchange.vault.merging import Merged
    from session_tui.exchange.vault.reading import Vault

MAX_NAMED = 20


def is_wanted(call: Call) -> bool:
    """Whether an import's line asks for notes. A file such as “my notes list.csv” does not."""
    words = list(call.words)
    call.words.offer(["notes"])
    has_suffix = any(word.text.lower().rstrip("'").endswith(paths.READABLE) for word in words)
    return any(word.keyword == "notes" for word in words) and bool(words[1:]) and not has_suffix


def _folder(call: Call) -> Path:
    return paths.source(file_name(call.words, "", "a folder"), suffixes=())


def import_notes(call: Call) -> None:
    words = call.words
    words.split_off([word for word in words if word.keyword == "notes"][-1:])  # The folder may be called notes too.
    is_preview, overwrite = bool(words.flag("preview")), bool(words.flag("overwrite")) or call.tx.force
    encoding = word.text if (word := words.option("encoding")) else ""
    folder = _folder(call)
    call.forecast(f"{'Preview' if is_preview else 'Import'} pages from {clean(str(folder))}")

    def bring_in(world: World) -> None:
        from session_tui.exchange.vault import merging

        tx, vault = call.tx, world.read_vault(folder, encoding)
        merged = merging.bring_in(tx.trial() if is_preview else tx, vault, overwrite)
        counts: dict[str, Fact] = {
            "new": len(merged.new),
            "updated": len(merged.updated),
            "unchanged": len(merged.unchanged),
        }
        deed = Deed("imported", name=clean(folder.resolve().name), how="page", amount=len(vault.texts), facts=counts)
        if is_preview or tx.state == call.known:
            call.show(imported(deed))
        else:
            tx.record(deed)
        for line in _remarks(vault, merged):
            call.show(line, "note")
        if merged.conflicts:
            both = f"Changed both here and in the vault: {listed(merged.conflicts, most=MAX_NAMED)}."
            kept = "What is here is kept. To take the vault's instead, add overwrite."
            tx.warn(f"{both} {'The text of the vault replaces what was here.' if overwrite else kept}")
            call.reply.additions += [] if overwrite else ["overwrite"]
        if is_preview:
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


def export_notes(call: Call) -> None:
    overwrite = bool(call.words.flag("overwrite")) or call.tx.force
    folder = _folder(call)
    call.forecast(f"Write the notebook, with its secrets, to {clean(str(folder.absolute()))}")

    def prepare(_: World) -> None:
        from session_tui.exchange.vault.layout import VaultLayout

        layout = VaultLayout(Notebook(call.tx), list(call.tx.state.characters.values()))
        if not layout.pages:
            raise Refusal("There is nothing in the notebook to export.")
        contents = {f"{layout.paths[page.id]}.md": f"{layout.text(page)}\n".encode() for page in layout.pages}
        call.after_save.append(lambda world: world.write_vault(folder, contents, overwrite))
        call.show(
            f"Wrote {counted(len(contents), 'page')}, with their secrets, to {clean(str(folder.absolute()))}", "good"
        )

    call.when_sent.append(prepare)
