"""The command that imports the full wording of the rules. The reader is imported only when it runs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import msgspec

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.files import Encoding, FolderName, OnlyPreview
from session_tui.commands.world import World
from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed
from session_tui.grammar.declaring import ANYWHERE, EARLY, Label
from session_tui.grammar.kinds import Flag
from session_tui.text import listed

if TYPE_CHECKING:
    from session_tui.exchange.rule_texts import Matched
    from session_tui.views.reference import Reference, Wording

MAX_CHARACTERS = 4_000_000
MAX_NAMED, MAX_NAMED_IN_PREVIEW = 8, 400


@verb("import", access="files", slow=True)
class ImportWording(Command, frozen=True, kw_only=True):
    """import FOLDER rules keeps a rule book's Markdown, from a folder or one file, for all to read under each entry."""

    folder: Annotated[str, FolderName(is_no_file=True, word="rules"), Label("File or folder")]
    rules: Annotated[bool, Flag(), ANYWHERE, EARLY]
    preview: OnlyPreview = False
    encoding: Encoding = ""

    def run(self, call: Call) -> None:
        path = call.scope.files.source(self.folder, suffixes=(".md",))
        call.forecast(
            f"{'Preview' if self.preview else 'Import'} the rules' wording from {call.scope.files.shown(path)}"
        )

        def bring_in(world: World) -> None:
            from session_tui.exchange import rule_texts
            from session_tui.views import reference

            tx, source = call.tx, world.read_markdown(path, self.encoding)
            if sum(map(len, source.texts.values())) > MAX_CHARACTERS:
                raise Refusal(f"{source.name} has over {MAX_CHARACTERS:,} characters. Import its files one by one.")
            had = (
                msgspec.json.decode(tx.shelf_item(tx.state.wording), type=reference.Wording) if tx.state.wording else {}
            )
            book = reference.Reference(call.rules, {})
            sought = [
                rule_texts.Sought(e.subject, e.key, (e.title, *e.aliases, *e.keywords * (e.subject == reference.ITEMS)))
                for e in book.entries
            ]
            matched = rule_texts.match(source.texts, sought)
            if not matched.wording:
                raise Refusal(
                    f"No heading in {source.name} names a spell, a feature or an item of {call.rules.name}. The file's "
                    "name or a heading above must say which it is, as in spells.md."
                )
            now = had | {subject: had.get(subject, {}) | texts for subject, texts in matched.wording.items()}
            if now != had and not self.preview:
                tx.state.wording = tx.shelve(msgspec.json.encode(now))
                tx.record(
                    Deed("imported", name=source.name, how="text", amount=sum(map(len, matched.wording.values())))
                )
            for line in (*_report(book, matched, now, self.preview), *source.left_out[:MAX_NAMED]):
                call.show(line)
            if source.not_unicode:
                call.show(f"Not Unicode: {listed(source.not_unicode)}. If letters look wrong, add encoding=.", "note")
            ending = "Players can read it too." if now != had else "The campaign has all of this already."
            call.show("This is a preview, and nothing has changed." if self.preview else ending, "note")

        call.when_sent.append(bring_in)


def _report(book: "Reference", matched: "Matched", now: "Wording", is_preview: bool) -> Iterator[str]:
    most = MAX_NAMED_IN_PREVIEW if is_preview else MAX_NAMED
    for subject, texts in matched.wording.items():
        entries = book.subjects.get(subject, [])
        lacking = listed((each.title for each in entries if each.key not in now[subject]), most=most)
        tally = f"{len(texts)} of {len(entries)} matched" if entries else f"{len(texts)} terms added"
        yield f"{subject}: {tally}." + (lacking and f" Still without wording: {lacking}.")
    for file, titles in matched.strays.items():
        yield f"Not matched in {file}: {listed(dict.fromkeys(titles), most=most)}."
    if matched.unused:
        yield f"Nothing matched in {listed(matched.unused, most=most)}."
