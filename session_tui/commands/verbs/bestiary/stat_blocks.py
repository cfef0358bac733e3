"""Keeping stat blocks that have been read, for paste and import. Only they load this, and with it the reader."""

from session_tui.commands.call import Call
from session_tui.errors import Refusal
from session_tui.exchange.statblocks import reading
from session_tui.game.deeds.model import Deed
from session_tui.game.model.bestiary import Volume
from session_tui.text import listed
from session_tui.views.narrator.keeping import entries


def take_in(call: Call, read: reading.BlockReading, is_preview: bool) -> None:
    if not read.blocks:
        raise Refusal(" ".join(read.skipped[: reading.MAX_PREVIEWED] if read.found else [reading.NONE_FOUND]))
    bestiary, ids = call.services.bestiary, call.tx.state.bestiary
    index, found = bestiary.index(ids), [block.creature for block in read.blocks]
    changed = [each for each in found if each != index.get(each.name)]
    replaced = [each.name for each in changed if index.get(each.name)]
    bestiary.require_room(ids, changed)
    call.reply.extra["pasted"] = [each.name for each in found]
    if is_preview or not found[1:]:
        for text, tone in reading.preview(read):
            call.show(text, tone)
    else:
        parts = [part for block in read.blocks for part in block.parts if part.section and part.name]
        ruled = sum(bool(part.rule) for part in parts)
        call.show(f"Of {len(parts):,} traits and actions, {ruled:,} have rules. preview shows which.", "note")
        for text in read.skipped[: reading.MAX_PREVIEWED]:
            call.show(text, "note")
    if not changed:
        call.show(f"The bestiary already has {listed((each.name for each in found), most=6)}, with the same numbers.")
        return
    gain = Deed(
        "entries-gained", name="" if changed[1:] else changed[0].name, amount=len(changed), names=tuple(replaced)
    )
    if is_preview:
        call.show(f"The bestiary would gain {entries(gain)}.", "note")
    else:
        bestiary.change(call.tx, Volume(tuple(changed)))
        call.tx.record(gain)
