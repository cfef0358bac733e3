"""The keys that act on a selected character, which Party and Fight share."""

from functools import partial
from typing import TYPE_CHECKING

from session_tui.quoting import quoted
from session_tui.views.model import CharacterView
from session_tui.views.status import all_effects

from ..dialogs.menu import Menu, lettered
from ..keys import Key
from ..widgets.listing import Listing
from ..widgets.people import is_hidden
from ..widgets.sheet import Sheet
from .pane import Pane

if TYPE_CHECKING:
    from ..table_scene import TableScene


class CharactersPane(Pane):
    def __init__(self, table: "TableScene") -> None:
        super().__init__(table)
        self.people = Listing(self.everyone, lambda who: who.id)
        self.sheet = Sheet(table.connection, lambda: self.actor)

    def everyone(self) -> list[CharacterView]:
        return sorted(self.view.characters.values(), key=lambda who: (who.npc, who.benched))

    @property
    def character(self) -> CharacterView | None:
        return self.people.current

    @property
    def actor(self) -> CharacterView | None:
        """A player's own character, or else the selected one."""
        return self.table.me or self.character

    def subjects(self) -> dict[str, str]:
        return {name: who.ref for name, who in (("who", self.actor), ("it", self.character)) if who}

    def label(self, key: Key) -> str:
        if key.place == "character" and key.name != "npc" and self.character is None:
            return ""
        if key.name == "wound" and not self.table.connection.rules.health.wounds:
            return ""
        if key.name == "damage" and self.character and self.character.hp is None:
            return ""
        return super().label(key)

    def leave_sheet(self) -> None:
        self.sheet.focused = False

    def do_attack(self) -> None:
        """In a fight, whoever has the turn attacks the selected row."""
        who, fight = self.character, self.view.fight
        attacker = self.table.me or (self.view.characters.get(fight.turn) if fight else None) or who
        if attacker and who:
            self.table.run(f"attack {attacker.ref} " + f"{who.ref} " * (who.id != attacker.id))

    def do_wound(self) -> None:
        who, kinds = self.character, self.table.connection.rules.health.wounds
        if who and kinds:
            wounds = [(kind, partial(self.table.send, f"wound {who.ref} {kind}")) for kind in kinds]
            self.table.open(Menu(f"Wound {who.name}", lettered(wounds)))
        elif who:
            self.table.run(f"hp {who.ref} -")

    def do_clear(self) -> None:
        if who := self.character:
            held = dict.fromkeys(effect.name for effect in all_effects(self.view, who))
            ends = [(name, partial(self.table.send, f"clear {who.ref} {quoted(name)}")) for name in held]
            if len(ends) > 1:
                self.table.open(Menu(f"End which of {who.name}'s effects?", lettered(ends)))
            else:
                self.table.send(f"clear {who.ref} all")

    def do_down(self) -> None:
        if who := self.character:
            self.table.send(f"{'up' if who.down else 'down'} {who.ref}")

    def do_hide(self) -> None:
        if who := self.character:
            self.table.send(f"{'reveal' if is_hidden(self.view, who.id) else 'hide'} {who.ref}")

    def do_whisper(self) -> None:
        who = self.character
        self.table.run("whisper gm " if self.table.me else f"whisper {who.ref} " if who and not who.npc else "whisper ")

    def do_task(self) -> None:
        from ..dialogs.task_form import TaskForm

        if who := self.actor:
            self.table.open(TaskForm(self.table, who))

    def roll_skill(self) -> None:
        if (who := self.actor) and (skill := self.sheet.skills.current):
            self.table.run(f"check {who.ref} {skill.words} ")
