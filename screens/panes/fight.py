"""The order of a fight, whose turn it is, and what the turn still affords."""

from functools import partial
from typing import TYPE_CHECKING

from session_tui.views.model import CharacterView, FightView, TableView

from ..dialogs.menu import Menu, confirmation, lettered
from ..keys import ACT, Key
from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, advice, box, grid, lost
from ..widgets.lines import Line, Span, joined
from ..widgets.listing import MARGIN, under_headings
from ..widgets.people import NAME, health_cell, is_casting, marks_cell, name_cell, pips_cell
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
            return key.label * bool(self._holders())
        if key.name == "work":
            return key.label * bool(self.actor and is_casting(self.actor))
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
        lines = under_headings(headings, rows) if headed else rows
        chosen = self.character
        foot = next((lost(row, text) for who, row, text in zip(shown, cells, texts, strict=True) if who is chosen), [])
        more = self.people.scroll.more
        return box(title, lines, width, height, corner=self._on_deck(fight), foot=foot, more=more, active=True)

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
        """It asks before ending one, since the key is a slip of Shift from an action's, and may come twice."""
        if self.view.fight:
            self.table.open(confirmation("End the fight?", "End it", "Fight on", partial(self.table.send, "end")))
        else:
            self.table.send("fight")

    def _holders(self) -> list[CharacterView]:
        """Those who have delayed or readied, and whom this seat plays."""
        order, me = self.view.fight.order if self.view.fight else (), self.table.me
        return [self.view.characters[each.id] for each in order if each.holding and (me is None or me.id == each.id)]

    def do_go(self) -> None:
        """The selection follows the turn, so there it cannot mean who is to cut in."""
        who, holders, fight = self.actor, self._holders(), self.view.fight
        if holders and who and fight and who.id == fight.turn and who not in holders:
            if len(holders) > 1:
                lines = ((each.name, partial(self.table.send, f"go {each.ref}")) for each in holders)
                self.table.open(Menu("Who goes now?", lettered(lines)))
                return
            who = holders[0]
        if who:
            self.table.send(f"go {who.ref}")

    def _shift(self, step: int, side: str) -> None:
        order, who = self.everyone(), self.character
        if who and 0 <= (index := order.index(who) + step) < len(order):
            self.table.send(f"move {who.ref} {side} {order[index].ref}")

    def do_earlier(self) -> None:
        self._shift(-1, "before")

    def do_later(self) -> None:
        self._shift(1, "after")
