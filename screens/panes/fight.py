"""The order of a fight, whose turn it is, and what the turn still affords."""

from typing import TYPE_CHECKING

from session_tui.views.model import CharacterView, FightView, TableView

from ..keys import ACT, Key
from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, advice, box, grid
from ..widgets.lines import Line, Span, joined
from ..widgets.listing import MARGIN
from ..widgets.people import NAME, health_cell, marks_cell, name_cell, pips_cell
from .characters import CharactersPane

if TYPE_CHECKING:
    from ..table_scene import TableScene

_COLUMNS = (
    Column(),
    Column("Init", right=True),
    NAME,
    Column("Acts"),
    Column("Health", least=14),
    Column("Effects", least=14),
)
EMPTY_HEIGHT = 7
LEAST_SHEET_HEIGHT = 7


class FightPane(CharactersPane):
    places = ("fight", "character")

    def __init__(self, table: "TableScene") -> None:
        super().__init__(table)
        self.select_turn()

    def select_turn(self) -> None:
        self.people.select(self.view.fight.turn if self.view.fight else None)
        self.people.scroll.leaps = True

    def everyone(self) -> list[CharacterView]:
        return [self.view.characters[fighter.id] for fighter in self.view.fight.order] if self.view.fight else []

    def move(self, key: str) -> bool:
        self.leave_sheet()
        return self.people.press(key)

    def follow(self, before: TableView) -> None:
        fight = self.view.fight
        if fight and not (before.fight and before.fight.turn == fight.turn):
            self.select_turn()

    def label(self, key: Key) -> str:
        fight = self.view.fight
        if key.name == "begin":
            return "" if fight else "start a fight"
        if key.place == "fight" and not (
            fight and (self.table.seat.is_gm or self.table.is_my_turn or key.name == "go")
        ):
            return ""
        if key.name == "go" and fight:
            return key.label * any(f.holding and self.actor and f.id == self.actor.id for f in fight.order)
        if key.name.startswith(ACT) and fight and key.label not in fight.can:
            return ""
        return super().label(key)

    def height_wanted(self, width: int, height: int) -> int:
        return len(self.view.fight.order) + FRAME_HEIGHT + 1 if self.view.fight else EMPTY_HEIGHT

    def height_used(self, width: int, height: int) -> int:
        return self.height_wanted(width, height) + self.sheet.height_wanted(width)

    def order(self, fight: FightView, width: int, height: int, headed: bool = True) -> list[Line]:
        view, inner = self.view, width - FRAME_WIDTH
        shown = self.people.window(height - FRAME_HEIGHT - headed)
        fighters = fight.order[self.people.scroll.top :]
        initiative = view.backstage.initiative if view.backstage else {}
        cells = [
            [
                [Span("▶" if who.id == fight.turn else " ", "accent bold")],
                [Span(str(initiative.get(who.id, "")), "dim")],
                name_cell(view, who),
                pips_cell(fighter, who.id == fight.turn),
                health_cell(who),
                marks_cell(view, who, fighter),
            ]
            for who, fighter in zip(shown, fighters, strict=False)
        ]
        headings, texts = grid(_COLUMNS, cells, inner - MARGIN)
        rows = self.people.rows(shown, texts, inner, clicked=self.leave_sheet, marked=self.table.seat.role != "watcher")
        acting = view.characters.get(fight.turn)
        turn = [Span(f"{acting.name}'s turn", "accent bold")] if acting else []
        title = joined([[Span(f"Round {fight.round}", "primary bold")], turn], " · ")
        lines = [[Span(" " * MARGIN), *headings]] * headed + rows
        return box(title, lines, width, height, corner=self._on_deck(fight), more=self.people.scroll.more, active=True)

    def _on_deck(self, fight: FightView) -> Line:
        ids = [fighter.id for fighter in fight.order]
        start = ids.index(fight.turn) + 1 if fight.turn in ids else 0
        following = (self.view.characters[who] for who in ids[start:] + ids[: max(0, start - 1)])
        who = next((who for who in following if not who.down), None)
        return [Span(f"then {who.name}", "dim")] if who else []

    def draw(self, width: int, height: int) -> list[Line]:
        if self.view.fight is None:
            texts = [
                f"No fight is under way. Press {self.stroke('fight.begin')} to roll initiative for everyone.",
                f"Press {self.stroke('character.npc')} to add foes first, such as: npc Goblin x3 +1 hp=7",
                "For only some, type: fight party,gob*",
            ]
            return advice("Fight", texts, width, height)
        wanted = self.height_wanted(width, height)
        if height - wanted < LEAST_SHEET_HEIGHT:
            return self.order(self.view.fight, width, height)
        return self.order(self.view.fight, width, wanted) + self.sheet.draw(width, height - wanted)

    def do_begin(self) -> None:
        self.table.send("end" if self.view.fight else "fight")

    def _shift(self, step: int, side: str) -> None:
        order, who = self.everyone(), self.character
        if who and 0 <= (index := order.index(who) + step) < len(order):
            self.table.send(f"move {who.ref} {side} {order[index].ref}")

    def do_earlier(self) -> None:
        self._shift(-1, "before")

    def do_later(self) -> None:
        self._shift(1, "after")
