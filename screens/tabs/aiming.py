"""The menu of a row that stands for several copies. Each entry asks which of them is meant, or all."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from session_tui.structs import replace
from session_tui.views.copies import has_fallen, kind_name
from session_tui.views.model import CharacterView

from ..drawing.people import health_cell
from ..entries import MenuItem
from ..link import TableLink
from .people import thing_of

if TYPE_CHECKING:
    from session_tui.commands.dialogs.model import MenuEntry

_OF_THE_TURN = (
    "fight.together",
    "fight.attack",
    "fight.common",
    "fight.spend",
    "fight.slip",
    "fight.work",
    "fight.delay",
    "fight.ready",
    "table.next",
)
"""Only the one who has the turn can do these, so there is nothing to ask."""


_OF_NO_ONE = ("zone.describe", "zone.remove")


def group_entries(
    table: TableLink, members: Sequence[CharacterView], likeliest: CharacterView, row: int
) -> list[MenuItem]:
    """The menu of several copies, which has what the likeliest is offered. A question opens clear of this `row`."""
    ranked = sorted(members, key=lambda who: (who is not likeliest, has_fallen(who)))
    entries = []
    for each in table.connection.menu([thing_of(likeliest)]):
        label = each.label.replace(likeliest.name, kind_name(likeliest))
        if each.name in (*_OF_THE_TURN, *_OF_NO_ONE):
            entries.append(table.item_for(each))
        elif "targets" in each.draft.answers:  # Its own dialog asks, with the likeliest chosen.
            draft = replace(each.draft, title=each.draft.title.replace(likeliest.name, kind_name(likeliest)))
            entries.append(
                MenuItem(label, partial(table.ask, draft, begin_at="targets"), each.name, each.odds, each.is_rare)
            )
        else:
            entries.append(MenuItem(label, partial(_ask, table, each, label, ranked, row), each.name, "", each.is_rare))
    return entries


def _ask(table: TableLink, wanted: "MenuEntry", label: str, members: Sequence[CharacterView], row: int) -> None:
    def choice(title: str, note: str, people: Sequence[CharacterView]) -> list[MenuItem]:
        named = table.entries([*map(thing_of, people)], wanted.name)
        # Several entries can share a name, as there is one to end each effect.
        alike = (each for each in named if each.label == wanted.label or wanted.name != "character.clear")
        return [MenuItem(title, each.action, odds=note, line=each.line) for each in alike][:1]

    own = {who.id: choice(who.name, "".join(span.text for span in health_cell(who)), [who]) for who in members}
    choices, able = [each for found in own.values() for each in found], [who for who in members if own[who.id]]
    standing = [who for who in able if not has_fallen(who)]
    everyone = choice(f"All {len(standing)} standing", "", standing) if standing[1:] else []
    everyone += choice(f"All {len(able)}", "", able) if able[1:] and standing != able else []
    table.offer(f"{label}: which?", [*choices[:1], *everyone, *choices[1:]], row=row)
