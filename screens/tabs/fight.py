"""The Fight tab: the order, with copies folded together, over the card of whoever has the turn."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.widget import Widget

from session_tui.commands.offers.model import Thing
from session_tui.quoting import command
from session_tui.views.copies import counted_names, has_fallen, kind_name
from session_tui.views.model import CharacterView, TableView

from ..drawing.columns import TextGrid
from ..drawing.lines import Span, TextLine, flow, joined, paragraph, width_of
from ..drawing.order import Fighter, KeptCells, OrderRow, fighters_of, in_groups, next_up, order_grid, turn_lines
from ..drawing.people import SPLIT_FOR_A_WATCHER, effects_of, health_cell, is_hidden, is_off_stage
from ..drawing.zones import zone_strip
from ..entries import MenuItem
from ..link import TableLink, round_and_turn
from ..widgets.card import Card, CardPanel
from ..widgets.panel import Panel
from .people import character_card, character_row, thing_of
from .tab import USUAL_HEIGHT, TableTab
from .tree import ListRow, adding_row

TURNING = "start or end"
"""The key of the row that starts the fight, and then ends it."""
_OF_THE_WHOLE_FIGHT = ("fight.begin", "fight.odds", "party.sweep", "table.next")
"""These are in that row's menu, in this order. The row that adds has the rest."""
TURN_ROWS = 5
"""The height of the turn's card on 24 rows, with its rule."""
SURE_TO_FIT = 9
"""Effects that are wider than this may be cut short in their row."""


class ZoneStrip(Panel):
    """Who is in which zone. It takes no room until someone has been moved."""

    def __init__(self, table: TableLink) -> None:
        super().__init__()
        self._table = table

    def draw(self, width: int) -> list[TextLine]:
        return zone_strip(self._table.view, width)


class FightTab(TableTab):
    """The order of the fight, with the zones over it and the turn's card under it."""

    KEYS = (
        "table.next",
        "character.attack",
        "character.damage",
        "character.move",
        "fight.spend",
        "character.check",
        "character.effect",
        "table.add",
    )
    CARD_ROWS = 0

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self._turn = CardPanel(self._turn_card, indent=3)
        self.above = self._strip = ZoneStrip(table)
        self._read: tuple[TableView | None, list[Fighter]] = None, []
        self._cells: KeptCells = {}
        self.tree_list.pinned = self._pinned
        self._select_anew()

    @property
    def fighters(self) -> list[Fighter]:
        if self._read[0] is not self.view:
            self._read = self.view, fighters_of(self.view)
        return self._read[1]

    @property
    def acting(self) -> Fighter | None:
        return next((each for each in self.fighters if each.has_turn), None)

    def rows(self) -> list[ListRow]:
        rows = [self._row_of(group) for group in in_groups(self.view, self.fighters)]
        if not self.table.seat.is_gm:
            return rows or [ListRow("peace", "No fight", text=[Span("No fight is under way.", "dim")])]
        label = "End the fight" if self.view.fight else "Start a fight"
        turning = ListRow(TURNING, label, [Thing("fight")], text=[Span(f"  {label}", "dim" if self.view.fight else "")])
        return [*rows, turning, adding_row("Add to the fight" if self.view.fight else "Add foes", Thing("fight"))]

    def _row_of(self, group: Sequence[Fighter]) -> ListRow:
        first = group[0].who
        if len(group) == 1:
            return character_row(first, group)
        standing = [each for each in group if not has_fallen(each.who)] or group
        return ListRow(
            ("group", first.id),
            f"{kind_name(first)} ×{len(group)}",
            [thing_of(each.who) for each in standing],
            group,
            lambda: [character_row(each.who, [each]) for each in group],
            can_mark=True,
        )

    def lay_out(self, shown: Sequence[ListRow], width: int) -> TextGrid:
        rows = [OrderRow(row.data, row.fold_mark, row.parent is not None) for row in shown]
        return order_grid(self.view, self.view.fight, rows, width, self._cells) if self.view.fight else ([], [])

    def _pinned(self, row: ListRow) -> bool:
        """Whoever has the turn, and a player's own row, are in sight however long the order is."""
        own = self.table.seat.character
        return not row.is_open and any(each.has_turn or each.who.id == own for each in row.data or ())

    def card(self, row: ListRow, width: int) -> Card | None:
        if row.data is None:
            return Card(row.title)
        if len(row.data) == 1:
            return character_card(self.table, row.data[0].who, width)
        members = ([Span(f"{each.who.name} ", "dim"), *health_cell(each.who)] for each in row.data)
        return Card(
            row.title, [*flow(members, width), [], *character_card(self.table, self._likeliest(row), width).lines]
        )

    def footer_keys(self) -> tuple[str, ...]:
        return tuple(key for key in self.KEYS if self.view.zones or key != "character.move")

    def below(self) -> Iterable[Widget]:
        return [self._strip, self._turn]

    def fixed_heights(self) -> dict[Widget, int]:
        """The turn's card keeps one height, so that a turn moves nothing."""
        return super().fixed_heights() | {self._turn: TURN_ROWS + max(0, self.app.size.height - USUAL_HEIGHT) // 8}

    def _turn_card(self, width: int) -> Card | None:
        view, acting = self.view, self.acting
        if not (view.fight and acting):
            here = [who for who in view.characters.values() if not (who.benched or is_off_stage(view, who.id))]
            nobody = SPLIT_FOR_A_WATCHER if view.elsewhere else "Nobody yet."
            return Card("Here", paragraph(counted_names(here) or nobody, width))
        then = next_up(self.fighters)
        whose = Span("Your turn" if self.table.is_my_turn else f"{acting.who.name}'s turn", "waiting bold")
        title = joined([[whose], [Span(f"then {then.name}" if then else "", "dim")]], " · ")
        lines = turn_lines(view, view.fight, acting, self.table.turn_outlook(), width)
        return Card(title, [*lines, *self._cut_short(width)])

    def _cut_short(self, width: int) -> list[TextLine]:
        """The selected row's effects in full, where there is no card at the side to give them."""
        members = self.current.data if self.current and not self.is_wide else None
        if not members or members[1:]:
            return []
        effects = effects_of(self.view, members[0].who, members[0].part)
        is_long = width_of(joined(effects, " · ")) > SURE_TO_FIT
        return flow([[Span(members[0].who.name, "dim")], *effects], width, " · ") if is_long else []

    def _likely_target(self, among: Iterable[Fighter]) -> CharacterView | None:
        """For whoever would attack: in their zone if any is, whom they last went for, or the first foe in sight."""
        own = self.table.seat.character
        attacker = next((each for each in self.fighters if each.who.id == own), self.acting)
        if attacker is None:
            return None
        foes = (each.who for each in among if each.who.npc != attacker.who.npc and not has_fallen(each.who))

        def unlikeliness(who: CharacterView) -> tuple[bool, ...]:
            is_dying = who.hp is not None and who.hp <= 0
            return (
                is_dying,
                who.zone != attacker.who.zone,
                who.id not in attacker.part.targets,
                is_hidden(self.view, who.id),
            )

        return min(foes, key=unlikeliness, default=None)

    def _likeliest(self, group: ListRow) -> CharacterView:
        """The one of a group who is most likely meant."""
        ranked: list[Fighter] = sorted(group.data, key=lambda each: (not each.has_turn, has_fallen(each.who)))
        return self._likely_target(group.data) or ranked[0].who

    def _select_anew(self) -> None:
        """A player's own row. For the GM it is the likely target, so that the usual next deed needs no arrows."""
        who = self.table.me or self.table.acting
        if who and self.table.seat.is_gm and not who.casting:
            who = self._likely_target(self.fighters) or who
        self.tree_list.forget()
        rows = (row for row in self.tree_list.items() if not row.is_open)
        if row := next((row for row in rows if any(each.who is who for each in row.data or ())), None):
            self.tree_list.select(row.key)
        else:
            self.tree_list.select(TURNING)

    def follow(self, before: TableView) -> None:
        if round_and_turn(before) != round_and_turn(self.view):
            self.tree_list.marks = set()
            self._select_anew()

    def entries_for(self, rows: Sequence[ListRow]) -> list[MenuItem]:
        """A marked group means all who stand. One that is only selected asks who is meant."""
        from .aiming import group_entries

        if len(rows) == 1 and rows[0].children and not self.tree_list.is_marked(rows[0]):
            members = [each.who for each in rows[0].data]
            entries = group_entries(self.table, members, self._likeliest(rows[0]), self.tree_list.selected_y)
            return [*entries, *self.own_entries(rows)]
        entries = super().entries_for(rows)
        if rows and rows[0].key == TURNING:
            return [each for name in _OF_THE_WHOLE_FIGHT for each in entries if each.name == name]
        if rows and rows[0].adds:
            return [each for each in entries if each.name not in _OF_THE_WHOLE_FIGHT]
        return entries

    def own_entries(self, rows: Sequence[ListRow]) -> list[MenuItem]:
        """A player has no key for the end of their turn, so every row's menu has it."""
        me = self.table.me
        if me and self.table.is_my_turn and all(row.key != me.id for row in rows):
            end_turn = partial(self.table.end_turn, "next")
            return [MenuItem("End turn", end_turn, "table.next", line=command("next", me.name))]
        if self.table.seat.is_gm and [row.key for row in rows] == [TURNING] and not self.view.fight:
            return [self.table.sending("Odds of a fight", "odds fight", "fight.odds")]
        return []
