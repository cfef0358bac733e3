"""What Party and Fight share: a character's row and card."""

from collections.abc import Callable, Sequence

from session_tui.commands.offers.model import Thing
from session_tui.views.model import CharacterView

from ..drawing.lines import Span, joined
from ..drawing.people import kind_text
from ..link import TableLink
from ..widgets.card import Card
from .tree import ListRow


def thing_of(who: CharacterView) -> Thing:
    return Thing("character", who.id)


def character_row(who: CharacterView, data: object, children: Callable[[], Sequence[ListRow]] | None = None) -> ListRow:
    return ListRow(who.id, who.name, [thing_of(who)], data, children, can_mark=True)


def character_card(table: TableLink, who: CharacterView, width: int) -> Card:
    from ..drawing.roster import character_lines

    title = joined([[Span(who.name, "bold")], [Span(kind_text(who), "dim")]], " · ")
    return Card(title, character_lines(table.view, who, table.sheet(who.id), width))
