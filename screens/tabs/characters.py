"""The keys that act on a selected character, which Party and Fight share."""

from collections.abc import Sequence

from session_tui.quoting import Syntax, Value, command
from session_tui.views.model import CharacterView
from session_tui.views.status import all_effects

from ..drawing.columns import TextGrid
from ..drawing.people import is_hidden, is_off_stage
from ..keys import Key, bindings
from ..link import TableLink
from ..widgets.rows import RowList
from ..widgets.sheet import SheetPanel
from .tab import TableTab


class CharactersTab(TableTab):
    """A list of people over the sheet of one."""

    BINDINGS = bindings("character")
    SHEET_HINT = ""

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self.main = self.people = RowList(self.everyone, lambda who: who.id, self.lay_out, self.advice, self.labels)
        self.sheet = SheetPanel(table, lambda: self.actor, self.SHEET_HINT)

    def everyone(self) -> list[CharacterView]:
        """The party, then those who are here, then the fallen and those off stage."""
        view = self.view
        return sorted(
            view.characters.values(), key=lambda w: (w.npc, is_off_stage(view, w.id), w.benched, w.npc and w.down)
        )

    def lay_out(self, shown: Sequence[CharacterView], width: int) -> TextGrid:
        raise NotImplementedError

    def advice(self) -> list[str]:
        return ["Nobody is here yet."]

    @property
    def character(self) -> CharacterView | None:
        return self.people.current

    @property
    def actor(self) -> CharacterView | None:
        """A player's own character, or else the selected one."""
        return self.table.me or self.character

    def subjects(self) -> dict[str, Value]:
        return {name: who.name for name, who in (("WHO", self.actor), ("IT", self.character)) if who}

    def label(self, key: Key) -> str:
        if key.place == "character" and key.name != "npc" and self.character is None:
            return ""
        if key.name == "wound" and not self.table.connection.rules.health.wounds:
            return ""
        if key.name == "damage" and self.character and self.character.hp is None:
            return ""
        return super().label(key)

    def action_attack(self) -> None:
        """In a fight, whoever has the turn attacks the selected row."""
        table, who = self.table, self.character
        attacker = table.me or table.acting or who
        if attacker and who and (table.me or not table.turn_has_just_moved()):
            table.draft(command("attack", *dict.fromkeys([attacker.name, who.name])))

    def action_wound(self) -> None:
        who, kinds = self.character, self.table.connection.rules.health.wounds
        if who and kinds:
            self.choose_by_letter(f"Wound {who.name}", ((k, command("wound", who.name, Syntax(k))) for k in kinds))
        elif who:
            self.table.draft(command("hp", who.name, Syntax("-")))

    def action_clear(self) -> None:
        if who := self.character:
            ends = {effect.name: command("clear", who.name, effect.name) for effect in all_effects(self.view, who)}
            if len(ends) > 1:
                self.choose_by_letter(f"End which of {who.name}'s effects?", ends.items())
            else:
                self.table.send(command("clear", who.name, Syntax("all")))

    def action_down(self) -> None:
        if who := self.character:
            self.table.send(command("up" if who.down else "down", who.name))

    def action_hide(self) -> None:
        if who := self.character:
            self.table.send(
                command(
                    "reveal" if is_hidden(self.view, who.id) or is_off_stage(self.view, who.id) else "hide", who.name
                )
            )

    def action_whisper(self) -> None:
        who = self.character
        listener = Syntax("gm") if self.table.me else who.name if who and not who.npc else Syntax("")
        self.table.draft(command("whisper", listener))

    def action_task(self) -> None:
        if who := self.actor:
            self.plan_task(who)
