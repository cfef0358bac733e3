"""Reading, keeping and showing entries, for the commands that do."""

from session_tui.commands.call import Call
from session_tui.errors import Refusal
from session_tui.game.bestiary import descriptions
from session_tui.game.bestiary.volumes import Index
from session_tui.game.deeds.model import Deed, given, shifts_between
from session_tui.game.model.bestiary import Creature, Volume


def index_of(call: Call) -> Index:
    """The entries. While some are missing, the command can change nothing."""
    index = call.services.bestiary.index(call.tx.state.bestiary)
    call.tx.missing = call.tx.missing or index.missing
    return index


def entry_named(call: Call, name: str) -> Creature:
    if entry := index_of(call).get(name):
        return entry
    raise Refusal(f"{name} is no longer in the bestiary. Bring it back, or prepare the encounter again.")


def store(call: Call, entry: Creature, earlier: Creature | None, forgotten: tuple[str, ...] = ()) -> None:
    """Keep an entry in place of the `earlier` one, and tell the GM what changed."""
    if entry == earlier:
        call.show(f"The bestiary already has {entry.name}, with the same numbers.")
        return
    call.services.bestiary.change(call.tx, Volume((entry,), forgotten))
    if earlier:
        shifts = shifts_between(descriptions.facts(earlier), descriptions.facts(entry))
        call.tx.record(Deed("entry-kept", name=entry.name, how="replaced", shifts=shifts))
    else:
        call.tx.record(Deed("entry-kept", name=entry.name, facts=given(summary=descriptions.summary(entry))))


def show_in_full(call: Call, entry: Creature) -> None:
    call.show(entry.name, "heading")
    call.show_rows(descriptions.rows(call.rules, entry), "detail")
