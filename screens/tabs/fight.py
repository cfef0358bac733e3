"""The order of a fight, whose turn it is, and what the turn still affords."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult

from session_tui.quoting import Syntax, command
from session_tui.text import width as text_width
from session_tui.views.model import CharacterView, FighterView, FightView, TableView

from ..drawing.columns import GAP, GridColumn, TextGrid, grid, lost
from ..drawing.lines import Span, TextLine, clickable, flow, joined, paragraph
from ..drawing.people import (
    BRIEF_BELOW,
    NAME,
    fighter_cell,
    has_fallen_npcs,
    health_cell,
    marks_cell,
    name_cell,
    pips_cell,
)
from ..drawing.stat_block import pool_cell
from ..keyboard.keys import BY_ID, BoundKey, bindings
from ..link import TableLink
from ..widgets.panel import Labels, Panel
from .characters import CharactersTab

MAX_FOES = 6
_COLUMNS = (
    GridColumn("Init", right=True),
    GridColumn("  Name", least=17, keeps_end=True),
    GridColumn("Acts"),
    GridColumn("Health", least=14),
    GridColumn("Effects", least=14),
)


class FightTab(CharactersTab):
    TITLE = "Fight"
    PLACES = ("fight", "character")
    BINDINGS = bindings("fight")
    REFERENCE_TITLE = "Chances to hit"

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self._cut_short: TextLine = []
        """What the selected row had no room for."""
        self._kept: dict[str, tuple[object, list[TextLine]]] = {}

    def compose(self) -> ComposeResult:
        self.sheet.can_focus = False
        self._select_turn()
        briefing = Panel(self._briefing, id="briefing", labels=self._briefing_labels)
        yield from (self.people, briefing, self.sheet)

    def _briefing(self, width: int) -> list[TextLine]:
        """What matters for the turn under way."""
        acting, backstage = self.table.acting, self.view.backstage
        if not (acting and backstage):
            return []
        told = ([Span(text, "warn")] for text in backstage.briefing if text_width(text) <= width)
        long = (
            line
            for text in backstage.briefing
            if text_width(text) > width
            for line in paragraph(text, width, "warn", 2)
        )
        return [*flow([*told, *map(pool_cell, acting.pools)], width, " · "), *long]

    def _briefing_labels(self) -> Labels:
        return [Span(f"For {self.table.acting.name}" if self.table.acting else "")], []

    def _select_turn(self) -> None:
        if acting := self.table.acting:
            self.people.select(acting.id)
            self.people.bring_into_sight(acting.id)

    def everyone(self) -> list[CharacterView]:
        characters, fight = self.view.characters, self.view.fight
        return [characters[fighter.id] for fighter in fight.order] if fight else []

    def follow(self, before: TableView) -> None:
        fight = self.view.fight
        if fight and not (before.fight and before.fight.turn == fight.turn):
            self.people.marks = frozenset()
            self._select_turn()

    def label(self, key: BoundKey) -> str:
        fight, table = self.view.fight, self.table
        if key.name == "begin":
            return "" if fight else "start a fight"
        if key.place == "fight" and not (fight and (table.seat.is_gm or table.is_my_turn or key.name == "go")):
            return ""
        if key.name == "go":
            return key.label if self._holders() else ""
        if key.name == "work":
            return key.label if self.actor and self.actor.casting else ""
        if key.name.startswith("act") and fight and key.label not in fight.can:
            return ""
        return super().label(key)

    def advice(self) -> list[str]:
        return [
            f"No fight is under way. Press {self.stroke('fight.begin')} to roll initiative for everyone.",
            f"Press {self.stroke('character.npc')} to add foes first, such as: npc Goblin x3 +1 hp=7",
            "For only some, type: fight party,gob*",
        ]

    def _tallies(self, who: CharacterView) -> list[TextLine]:
        """Such as death saves, each by the last word of its name."""
        kept = (pool for pool in who.pools if pool.is_tally)
        return [[Span(f"{pool.name.rpartition(' ')[2]} {pool.left}/{pool.size}", "accent")] for pool in kept]

    def _cells(self, who: CharacterView, fighter: FighterView, is_acting: bool, is_brief: bool) -> list[TextLine]:
        """A turn changes two rows, so the others are kept for as long as all that they are made from is the same."""
        view, backstage = self.view, self.view.backstage
        initiative = backstage.initiative.get(who.id, "") if backstage else ""
        secrets = backstage and (backstage.secret, backstage.off_stage, backstage.secret_effects.get(who.id))
        made_from = who, fighter, is_acting, is_brief, initiative, secrets, self.table.connection.rules
        if who.id not in self._kept or self._kept[who.id][0] != made_from:
            cells = [
                [Span(str(initiative), "dim")],
                fighter_cell(view, who, is_acting),
                pips_cell(fighter, is_acting),
                health_cell(who),
                joined([*self._tallies(who), marks_cell(view, who, fighter, is_brief)], " · "),
            ]
            self._kept[who.id] = made_from, cells
        return self._kept[who.id][1]

    def lay_out(self, shown: Sequence[CharacterView], width: int) -> TextGrid:
        fight, acting, chosen = self.view.fight, self.table.acting, self.character
        fighters = {fighter.id: fighter for fighter in fight.order} if fight else {}
        cells = [self._cells(who, fighters[who.id], who is acting, width < BRIEF_BELOW) for who in shown]
        self._kept = {who.id: self._kept[who.id] for who in shown}
        headings, rows = grid(_COLUMNS, cells, width)
        self._cut_short = []
        for who, own, row in zip(shown, cells, rows, strict=True):
            if who is chosen:
                self._cut_short = lost(
                    [*own[:-1], *self._tallies(who), marks_cell(self.view, who, fighters[who.id])], row
                )
        return headings, rows

    def labels(self) -> Labels:
        fight, acting = self.view.fight, self.table.acting
        if fight is None:
            return super().labels()
        turn = [Span(f"{acting.name}'s turn", "accent")] if acting else []
        return joined([[Span(f"Round {fight.round}")], turn, self._who_is_next(fight)], " · "), self._cut_short

    def reference(self, width: int) -> list[TextLine]:
        """For the GM: whoever has the turn, against those of the other side who still stand."""
        attacker = self.table.acting
        if not (attacker and self.table.seat.is_gm):
            return []
        foes = [who for who in self.everyone() if who.npc != attacker.npc and not who.down][:MAX_FOES]
        room, cells = width - GAP - max((text_width(foe.name) for foe in foes), default=0), list[list[TextLine]]()
        for foe in foes:
            if chances := self.table.attack_chances(attacker.id, foe.id).text:
                line = command("attack", attacker.name, foe.name)
                name = clickable(name_cell(self.view, foe), partial(self.table.draft, line))
                cells += ([[] if at else name, row] for at, row in enumerate(paragraph(chances, max(20, room))))
        return grid((NAME, GridColumn(least=20)), cells, width)[1]

    def _who_is_next(self, fight: FightView) -> TextLine:
        ids = [fighter.id for fighter in fight.order]
        start = ids.index(fight.turn) + 1 if fight.turn in ids else 0
        following = (self.view.characters[who] for who in ids[start:] + ids[: max(0, start - 1)])
        who = next((who for who in following if not who.down), None)
        return [Span(f"then {who.name}", "dim not bold")] if who else []

    def action_begin(self) -> None:
        """It asks before ending one, since the key is a slip of Shift from an action's, and may come twice."""
        if self.view.fight and has_fallen_npcs(self.view):
            from ..dialogs.menu import Menu, MenuItem

            send = self.table.send
            choices = [
                MenuItem("y", "End it", lambda: send("end")),
                MenuItem("c", "End it, and clear the fallen", lambda: send("end", lambda _: send("remove fallen"))),
                MenuItem("n", "Fight on", lambda: None),
            ]
            self.app.push_screen(Menu("End the fight?", choices))
        elif self.view.fight:
            self.confirm("End the fight?", "End it", "Fight on", "end")
        else:
            self.table.send("fight")

    def action_act(self, number: int) -> None:
        if self.table.me or not self.table.turn_has_just_moved():
            self.table.send(command("act", Syntax(self.table.keys.actions[number])))

    def action_delay(self) -> None:
        self.table.end_turn("delay")

    def action_send(self, key_id: str) -> None:
        if BY_ID[key_id].name != "ready" or not self.table.turn_has_just_moved():
            super().action_send(key_id)

    def _holders(self) -> list[CharacterView]:
        """Those who have delayed or readied, and whom this seat plays."""
        order, me = self.view.fight.order if self.view.fight else (), self.table.me
        return [self.view.characters[each.id] for each in order if each.holding and (me is None or me.id == each.id)]

    def action_go(self) -> None:
        """The selection follows the turn, so there it cannot mean who is to cut in."""
        who, holders = self.actor, self._holders()
        meant = holders if holders and who is self.table.acting and who not in holders else [who] if who else []
        if meant[1:]:
            self.choose_by_letter("Who goes now?", ((each.name, command("go", each.name)) for each in meant))
        elif meant:
            self.table.send(command("go", meant[0].name))

    def _shift(self, step: int, side: str) -> None:
        order, who = self.everyone(), self.character
        if who and 0 <= (index := order.index(who) + step) < len(order):
            self.table.send(command("move", who.name, Syntax(side), order[index].name))

    def action_earlier(self) -> None:
        self._shift(-1, "before")

    def action_later(self) -> None:
        self._shift(1, "after")
