"""Keeping stat blocks and encounters that have been read, for paste and import. Only they load the reader."""

from collections.abc import Mapping

from session_tui.commands.call import Call
from session_tui.errors import Refusal
from session_tui.exchange.statblocks import reading
from session_tui.exchange.statblocks.stocking import stock_from
from session_tui.game.bestiary.encounters import encounter_titled, prepare_and_tell
from session_tui.game.deeds.model import Deed
from session_tui.game.model.bestiary import CreatureGroup, Volume
from session_tui.grammar.readers import tidy_name
from session_tui.text import listed
from session_tui.views.narrator.keeping import entries


def take_in(call: Call, read: reading.BlockReading, is_preview: bool) -> None:
    """Keep what a text holds, and say how it was understood."""
    if not read.blocks and not read.encounters:
        raise Refusal(" ".join(read.skipped[: reading.MAX_PREVIEWED] if read.found else [reading.NONE_FOUND]))
    found = [block.creature.name for block in read.blocks]
    call.reply.extra["pasted"] = found
    if is_preview or not found[1:]:
        for text, tone in reading.preview(read):
            call.show(text, tone)
    else:
        parts = [part for block in read.blocks for part in block.parts if part.section and part.name]
        ruled = sum(bool(part.rule) for part in parts)
        call.show(f"Of {len(parts):,} traits and actions, {ruled:,} have rules. preview shows which.", "note")
        for text in reading.at_most(read.skipped):
            call.show(text, "note")
    keep(call, read, is_preview)


def keep(call: Call, read: reading.BlockReading, is_preview: bool) -> None:
    """Put a reading's creatures into the bestiary, and prepare its encounters."""
    bestiary, ids = call.services.bestiary, call.tx.state.bestiary
    index = bestiary.index(ids)
    stock = stock_from(call.rules, read, index)
    changed, names = stock.entries, [block.creature.name for block in read.blocks]
    bestiary.require_room(ids, changed)
    replaced = tuple(each.name for each in changed if index.get(each.name))
    name = changed[0].name if len(changed) == 1 else ""
    gain = Deed("entries-gained", name=name, amount=len(changed), names=replaced)
    if changed and is_preview:
        call.show(f"The bestiary would gain {entries(gain)}.", "note")
    elif changed:
        bestiary.change(call.tx, Volume(tuple(changed)))
        call.tx.record(gain)
    elif known := list(filter(index.get, names)):
        call.show(f"The bestiary already has {listed(known, most=6)}, with the same numbers.")
    prepare_encounters(call, stock.encounters, is_preview)
    for text in reading.at_most(stock.notes):
        call.show(text, "note")


def prepare_encounters(call: Call, encounters: Mapping[str, list[CreatureGroup]], is_preview: bool) -> None:
    for written, groups in encounters.items():
        earlier = encounter_titled(call.tx.state, title := tidy_name(written, "title"))
        if earlier and earlier.groups == tuple(groups):
            continue
        if is_preview:
            call.show(f"The encounter {title} would be prepared{' anew' if earlier else ''}.", "note")
        else:
            prepare_and_tell(call.tx, title, groups)
