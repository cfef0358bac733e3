"""The bestiary as the GM's screens show it."""

from typing import NamedTuple

from session_tui.game.bestiary import creatures, descriptions
from session_tui.game.bestiary.volumes import Index
from session_tui.game.model.bestiary import Creature
from session_tui.game.state import State
from session_tui.rules.model import Ruleset
from session_tui.views.sheets import SheetView, sheet_view

MAX_FOUND = 1000


class EntryRow(NamedTuple):
    """An entry in one line."""

    name: str
    summary: str


class FoundEntries(NamedTuple):
    """The first entries that a search finds, and how many it finds in all."""

    rows: list[EntryRow]
    total: int


class EntryView(NamedTuple):
    """An entry, with the sheet that a copy of it would have."""

    entry: Creature
    sheet: SheetView


def found_entries(index: Index, text: str) -> FoundEntries:
    found = index.search(text)
    return FoundEntries([EntryRow(each.name, descriptions.summary(each)) for each in found[:MAX_FOUND]], len(found))


def entry_view(state: State, rules: Ruleset, entry: Creature) -> EntryView:
    return EntryView(entry, sheet_view(state, rules, creatures.sheet_of(rules, entry)))
