"""The command that imports a file. The readers are imported only when it runs."""

import os
from typing import TYPE_CHECKING, Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.files import Encoding, FileName, OnlyPreview
from session_tui.commands.scope import Scope
from session_tui.commands.world import World
from session_tui.errors import Incomplete, Refusal
from session_tui.exchange import paths
from session_tui.exchange.import_options import ImportOptions, ImportTarget
from session_tui.game.deeds.model import Deed
from session_tui.game.model.bestiary import Volume
from session_tui.grammar.declaring import ANYWHERE, EARLY, Key, Label
from session_tui.grammar.kinds import Flag, OneOf
from session_tui.grammar.own_words import ShortText
from session_tui.structs import replace
from session_tui.text import clean

if TYPE_CHECKING:
    from session_tui.exchange.importing.into_campaign import RowResult
    from session_tui.exchange.importing.read_file import ReadFile
    from session_tui.exchange.statblocks.reading import BlockReading

TARGETS: dict[str, ImportTarget] = {"party": "party", "npcs": "npcs", "bestiary": "bestiary", "prices": "prices"}


@verb("import", "import party.csv preview", access="files", slow=True)
class ImportFile(Command, frozen=True, kw_only=True):
    """Bring in a party, NPCs, a bestiary or prices from CSV, TSV, xlsx, YAML, JSON or an Improved Initiative backup.

    A bestiary can also come from stat blocks, as text or Markdown.
    Importing again updates. preview shows what would happen and how each column is read. sheet=NAME picks a sheet,
    encoding=NAME is for text that is not Unicode, and scores or modifiers says what the abilities are. NPCs' skills are
    totals unless you add ranks; hidden hides them.
    """

    file: Annotated[str, FileName(paths.READABLE, is_offered=True)]
    target: Annotated[ImportTarget | None, OneOf(TARGETS), ANYWHERE, EARLY, Label("It holds", up_front=True)] = None
    preview: OnlyPreview = False
    abilities: Annotated[
        str, OneOf({"scores": "scores", "modifiers": "modifiers"}), ANYWHERE, Label("Abilities are")
    ] = ""
    ranks: Annotated[bool, Flag(), ANYWHERE, Label("Skills are ranks")] = False
    hidden: Annotated[bool, Flag(), ANYWHERE] = False
    sheet: Annotated[str, ShortText("a sheet's name", "NAME"), Key(), EARLY] = ""
    encoding: Encoding = ""

    def settled(self, scope: Scope) -> Self:
        if self.hidden and self.target != "npcs":
            raise Incomplete("Only NPCs can be hidden. Add npcs, or leave out hidden.")
        if self.target == "prices" and (self.abilities or self.ranks):
            raise Refusal(f"Prices have no abilities or skills. Leave out {self.abilities or 'ranks'}.")
        return self

    def run(self, call: Call) -> None:
        given = self.abilities, self.ranks, self.hidden, self.sheet, self.encoding
        options = ImportOptions(
            call.scope.files.source(self.file), self.target or "party", *given, whole=not self.target
        )
        what = {"npcs": "NPCs", "bestiary": "bestiary entries", "prices": "prices"}.get(options.target, "the party")
        file = call.scope.files.discreet(clean(str(options.path)))
        if os.path.isdir(options.path):  # noqa: PTH112 (Path's raises on a long name)
            raise Refusal(
                f"{file} is a folder. Add notes for its pages or rules for their wording, or name a file in it.",
                ["notes", "rules"],
            )
        call.forecast(f"{'Preview' if self.preview else 'Import'} {what} from {file}")

        def bring_in(world: World) -> None:
            if options.target == "prices":
                _import_prices(call, world, options, self.preview)
            elif options.target == "bestiary" and (blocks := world.read_stat_blocks(options, call.rules)):
                _import_stat_blocks(call, blocks, options, self.preview)
            else:
                _import_rows(call, world, options, self.preview)
            if self.preview:
                call.show("This is a preview, and nothing has changed.", "note")

        call.when_sent.append(bring_in)


def _import_prices(call: Call, world: World, options: ImportOptions, is_preview: bool) -> None:
    from session_tui.exchange.importing import price_lists

    for text, tone in price_lists.bring_in(call.tx, world.read_prices(options, call.rules), is_preview):
        call.show(text, tone)


def _import_stat_blocks(call: Call, blocks: "BlockReading", options: ImportOptions, is_preview: bool) -> None:
    from session_tui.commands.verbs.bestiary import stat_blocks

    if unused := options.abilities or ("ranks" if options.ranks else "sheet=" if options.sheet else ""):
        raise Refusal(f"{options.file} has stat blocks, and no table. Leave out {unused}.")
    stat_blocks.take_in(call, blocks, is_preview)


def _import_rows(call: Call, world: World, options: ImportOptions, is_preview: bool) -> None:
    from session_tui.exchange.importing import report

    for read in world.read_import(options, call.rules):
        outcomes = (_into_bestiary if read.options.target == "bestiary" else _into_game)(call, read, is_preview)
        for text, tone in report.report(read, outcomes, is_preview):
            call.show(text, tone)
        call.reply.additions += report.suggestions(read)


def _into_game(call: Call, read: "ReadFile", is_preview: bool) -> "list[RowResult]":
    from session_tui.exchange.importing import into_campaign

    tx = replace(call.tx.trial(), previewing=True, warnings=call.tx.warnings) if is_preview else call.tx
    return into_campaign.bring_in(tx, read)


def _into_bestiary(call: Call, read: "ReadFile", is_preview: bool) -> "list[RowResult]":
    from session_tui.commands.verbs.bestiary import stat_blocks
    from session_tui.exchange.importing import into_campaign

    state, bestiary = call.tx.state, call.services.bestiary
    creatures, outcomes = into_campaign.as_creatures(read, bestiary.index(state.bestiary))
    bestiary.require_room(state.bestiary, creatures)
    if creatures and not is_preview:
        bestiary.change(call.tx, Volume(tuple(creatures)))
        call.tx.record(Deed("imported", name=read.options.file, how="entry", amount=len(creatures)))
    stat_blocks.prepare_encounters(call, read.listing.encounters, is_preview)
    return outcomes
