"""The keys that act on a selected character, which Party and Fight share."""

from collections.abc import Sequence
from functools import partial

from session_tui.quoting import Syntax, Value, command
from session_tui.text import listed
from session_tui.views.model import CharacterView
from session_tui.views.status import all_effects

from ..drawing.columns import TextGrid
from ..drawing.lines import Span, TextLine
from ..drawing.people import is_hidden, is_off_stage
from ..keyboard.keys import BoundKey, bindings
from ..link import TableLink
from ..widgets.panel import Labels
from ..widgets.rows import RowList
from ..widgets.sheet import SheetPanel
from .tab import TableTab


class PeopleList(RowList[CharacterView]):
    """Rows can be marked, so that one command is aimed at them all."""

    marks: frozenset[str] = frozenset()

    def row(self, item: CharacterView, line: TextLine, width: int) -> TextLine:
        row = super().row(item, line, width)
        if item.id not in self.marks:
            return row
        return [row[0]._replace(text=f"{row[0].text[0]}●", style=f"{row[0].style} accent"), *row[1:]]

    def labels(self) -> Labels:
        top, bottom = super().labels()
        count = sum(who.id in self.marks for who in self.items()) if self.marks else 0
        return [*top, Span(f" · {count} marked (esc clears)" if count else "", "accent")], bottom


class CharactersTab(TableTab):
    """A list of people over the sheet of one."""

    BINDINGS = bindings("character")
    SHEET_HINT = ""

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self.main = self.people = PeopleList(self.everyone, lambda who: who.id, self.lay_out, self.advice, self.labels)
        self.sheet = SheetPanel(table, lambda: self.actor, self.SHEET_HINT)
        self._last_used: dict[str, str] = {}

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

    @property
    def marked(self) -> list[CharacterView]:
        return [who for who in self.everyone() if who.id in self.people.marks]

    @property
    def aimed(self) -> list[CharacterView]:
        """The marked, or else the selected one."""
        return self.marked or ([self.character] if self.character else [])

    @property
    def aimed_names(self) -> list[str]:
        return [who.name for who in self.aimed]

    def subjects(self) -> dict[str, Value]:
        whom = self.aimed_names
        return {"WHO": self.table.me.name if self.table.me else whom, "IT": whom} if whom else {}

    def label(self, key: BoundKey) -> str:
        if key.place == "character" and key.name != "npc" and self.character is None:
            return ""
        if key.name == "aim" and not self.marked:
            return ""
        if key.name == "condition" and not self.table.connection.rules.conditions:
            return ""
        if key.name == "wound" and not self.table.connection.rules.health.wounds:
            return ""
        if key.name == "damage" and self.character and self.character.hp is None:
            return ""
        return super().label(key)

    def action_mark(self) -> None:
        if who := self.character:
            self.people.marks ^= {who.id}
            self.people.action_move(1)

    def action_back(self) -> None:
        if self.marked and not self.is_aside:
            self.people.marks = frozenset()
            self.app.redraw()
        else:
            super().action_back()

    def action_send(self, key_id: str) -> None:
        """Damage to several is a blast, which may have dice, a type and a save."""
        if key_id == "character.damage" and self.marked:
            self.table.draft(command("damage", self.aimed_names))
        else:
            super().action_send(key_id)

    def action_aim(self) -> None:
        from ..dialogs.palette import Chooser, Pick

        verbs = (verb for each in self.table.connection.verbs().values() for verb in each if " WHO" in verb.usages[0])
        if whom := self.aimed_names:
            picks = [Pick(v.name, partial(self.table.draft, command(v.name, whom)), v.summary) for v in verbs]
            self.app.push_screen(Chooser(f"Which command for {listed(whom, most=4)}?", picks))

    def _likely_targets(self, attacker: CharacterView) -> list[CharacterView]:
        """Whom they last went for, or else the first foe who stands."""
        order = self.view.fight.order if self.view.fight else ()
        last = next((fighter.targets for fighter in order if fighter.id == attacker.id), ())
        foes = [who for who in self.everyone() if who.npc != attacker.npc and not (who.down or who.benched)]
        return sorted(foes, key=lambda who: (who.hp is not None and who.hp <= 0, who.id not in last))[:1]

    def action_attack(self) -> None:
        """In a fight, whoever has the turn attacks the selected row, or the marked ones."""
        table, targets = self.table, self.aimed
        attacker = table.me or table.acting or self.character
        if not (attacker and targets and (table.me or not table.turn_has_just_moved())):
            return
        is_unaimed = not self.marked and targets == [attacker]
        if (sheet := table.sheet(attacker.id)) and sheet.powers:
            from ..forms.attack import AttackForm

            # A player's selection rests on a foe, whom they do not mean to heal.
            is_aimed = bool(self.marked) or not (is_unaimed or (table.me and targets[0].npc))
            targets = self._likely_targets(attacker) if is_unaimed else targets
            self.app.push_screen(AttackForm(table, attacker, self.everyone(), targets, is_aimed, self._last_used))
        else:
            table.draft(command("attack", attacker.name, [] if is_unaimed else self.aimed_names))

    def action_wound(self) -> None:
        whom, kinds = self.aimed_names, self.table.connection.rules.health.wounds
        if whom and kinds:
            lines = ((kind, command("wound", whom, Syntax(kind))) for kind in kinds)
            self.choose_by_letter(f"Wound {listed(whom, most=3)}", lines)
        elif whom:
            self.table.draft(command("hp", whom, Syntax("-")))

    def action_condition(self) -> None:
        """The prompt shows what it will do, and takes a time or a value."""
        from session_tui.views.rulebook import condition_lines

        from ..dialogs.palette import Chooser, Pick

        whom, rules = self.aimed_names, self.table.connection.rules
        if whom and rules.conditions:
            picks = [
                Pick(
                    rule.name or key,
                    partial(self.table.draft, command("effect", whom, Syntax(key))),
                    " · ".join(condition_lines(rules, rule)),
                )
                for key, rule in rules.conditions.items()
            ]
            self.app.push_screen(Chooser(f"Which condition for {listed(whom, most=4)}?", picks))
        else:
            self.action_send("character.effect")

    def action_clear(self) -> None:
        bearers: dict[str, list[str]] = {}
        for who in self.aimed:
            for name in dict.fromkeys(effect.name for effect in all_effects(self.view, who)):
                bearers.setdefault(name, []).append(who.name)
        if len(bearers) > 1:
            ends = ((name, command("clear", whom, name)) for name, whom in bearers.items())
            self.choose_by_letter(f"End which effect on {listed(self.aimed_names, most=3)}?", ends)
        elif self.aimed:
            self.table.send(command("clear", next(iter(bearers.values()), self.aimed_names), Syntax("all")))

    def action_down(self) -> None:
        if self.aimed:
            self.table.send(command("up" if all(who.down for who in self.aimed) else "down", self.aimed_names))

    def action_hide(self) -> None:
        if self.aimed:
            are_hidden = all(is_hidden(self.view, who.id) for who in self.aimed)
            self.table.send(command("reveal" if are_hidden else "hide", self.aimed_names))

    def action_whisper(self) -> None:
        who = self.character
        listener = Syntax("gm") if self.table.me else who.name if who and not who.npc else Syntax("")
        self.table.draft(command("whisper", listener))

    def action_task(self) -> None:
        if who := self.actor:
            self.plan_task(who)
