"""Adding a character or a bestiary's entry, or changing one. The fields come from the ruleset."""

from collections.abc import Callable
from itertools import chain, groupby

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Grid, HorizontalGroup, Vertical
from textual.widgets import Select

from session_tui.commands.reply import Preview, Reply
from session_tui.game.model.bestiary import Creature
from session_tui.game.sheets.field_table import field_for, keys_in
from session_tui.quoting import Syntax, command, field
from session_tui.rules.model import Ruleset
from session_tui.views.model import CharacterView
from session_tui.views.sheets import SheetView

from ..dialogs.menu import confirmation
from ..link import TableLink
from ..widgets.inputs import LineInput
from .form import CommandForm, FormField

QUICK, FULL_NPC = "quick NPC", "NPC with a full sheet"
KINDS = ("player character", QUICK, FULL_NPC)
_OWN_FIELDS = {
    "cr": "Its challenge, such as 2 or 1/4.",
    "copies": "How many. Copies are numbered.",
    "more": "Any FIELD=VALUE, such as SKILL/SPECIALITY=ranks.",
}
"""What a form says of those that are no field of a sheet."""
WORTH_ASKING = 3
"""With so many fields changed, Esc asks first."""


def _how_to_hurry(rules: Ruleset) -> str:
    ability = [f"{key}{14 if rules.abilities.are_scores else 2}" for key in rules.abilities.names][:1]
    return f"Among the numbers, type a name to go to it: {' '.join([*ability, 'hp20'])}."


class NumberInput(LineInput):
    """What is typed replaces its number, unless the form takes it as the name of another field."""

    def __init__(self, value: str, seek: Callable[[LineInput, events.Key], bool]) -> None:
        super().__init__(value, select_on_focus=True)
        self._seek = seek

    def on_key(self, event: events.Key) -> None:
        if self._seek(self, event):
            event.stop().prevent_default()


class SheetForm(CommandForm):
    """A name and a sheet's fields. `was_called` is empty for a new one."""

    FIRST: tuple[str, ...] = ()
    """Fields of text that come before the rest."""

    def __init__(self, table: TableLink, title: str, was_called: str, before: dict[str, str], is_quick: bool) -> None:
        super().__init__(table, f"Edit {was_called}" if was_called else title)
        self._who, self._rules, self._before, self._was_quick = was_called, table.connection.rules, before, is_quick
        self._called, self._kind = FormField("Name", was_called), FormField("Kind", choices=KINDS)
        self._kind.display = not (was_called or is_quick)
        self._of_fights = keys_in(self._rules, "fights")
        keys = [*self.FIRST, "bonus", *keys_in(self._rules, "basics"), *self._of_fights, *before, "more"]
        keys = [key for key in keys if key != "max-hp"]
        keys.insert(keys.index("hp") + 1, "copies")
        self._all = {key: self._field(key) for key in keys}
        self._sought = ""
        """As much of a field's name as has been typed among the numbers."""
        self._sought_from: LineInput | None = None
        self._is_erasing = self._is_sent = False
        self._show_fields()

    def _field(self, key: str) -> FormField:
        row, value = field_for(self._rules, key), self._before.get(key, "")
        label = row.label if row and row.key == key else "CR" if key == "cr" else key.replace("-", " ").capitalize()
        if key in ("more", *self._of_fights, *self.FIRST) or (row and not row.is_number):
            label = "HP" if key == "hp" else label
            return FormField(label, value, classes="text long" if row and row.part == "powers" else "text")
        classes = {"level": "text", "bonus": "text", "hp": "number fraction"}.get(key, "number")
        return FormField(label, NumberInput(value, self._seek), classes=classes)

    def fields(self) -> ComposeResult:
        yield HorizontalGroup(self._called, self._kind)
        runs = groupby(self._all.values(), lambda each: each.has_class("text"))
        yield Vertical(*(Grid(*run, classes="texts" if is_text else "numbers") for is_text, run in runs))

    @property
    def _is_quick(self) -> bool:
        return self._was_quick or self._kind.text == QUICK

    def _keys(self) -> list[str]:
        rules = self._rules
        if self._is_quick:
            own = {"bonus", "hp", "notes", "more", *rules.stats, *rules.skills, *(self._before or ["copies"])}
            own |= set(self._of_fights) - {"xp"}
            return [key for key in self._all if key in own and key != "level"]
        has_picks = any(skill.specialities and not skill.specialities.own_ranks for skill in rules.skills.values())
        has_armor = "armor" in self._before or any(skill.armor for skill in rules.skills.values())
        unused = ("copies", "bonus", "" if has_picks else "picks", "" if has_armor else "armor")
        return [key for key in self._all if key not in unused]

    @on(Select.Changed)
    def _show_fields(self) -> None:
        shown = self._keys()
        for key, each in self._all.items():
            each.display = key in shown

    def _named(self, start: str) -> FormField | None:
        """A field of text only by its whole name, since any more letters would be typed into it."""
        start, shown = start.lower().replace("-", " "), [(key, self._all[key]) for key in self._keys()]
        numbers = ((key, each) for key, each in shown if isinstance(each.control, NumberInput))
        begun = (each for key, each in numbers if key.startswith(start) or each.label.lower().startswith(start))
        return next(chain(begun, (each for _, each in shown if each.label.lower() == start)), None)

    @property
    def _is_lost(self) -> bool:
        return bool(self._sought) and self._named(self._sought) is None

    def _seek(self, box: LineInput, event: events.Key) -> bool:
        """Among the numbers, letters spell a field to go to. After a name that is none, no number lands anywhere."""
        sought, letter = self._sought, event.character if event.is_printable else None
        is_dice = (
            box is self._all["hp"].control and letter == "d" and not box.selected_text and box.value[-1:].isdigit()
        )
        if sought.lower() == "d" and letter and letter.isdigit() and self._takes_a_die(self._sought_from):
            self._spell("")
            self.app.press_again(event)
        elif event.key == "backspace" and sought:
            self._spell("")
            self._is_erasing = True
        elif event.key == "backspace" and self._is_erasing:
            pass  # One for each letter of the name must not go on into the number.
        elif letter is None and self._is_lost:
            return event.key not in ("escape", "ctrl+c")
        elif (
            letter and not is_dice and (letter.isalpha() or self._is_lost or (sought and self._named(sought + letter)))
        ):
            self._sought_from = self._sought_from if sought else box
            self._spell(sought + letter)
        else:
            self._sought, self._is_erasing = "", False
            return letter in (" ", ",", "=", ":")
        return True

    def _takes_a_die(self, box: LineInput | None) -> bool:
        """There d10 is a die, and not the way to Dex."""
        return any(key.endswith("die") and each.control is box for key, each in self._all.items())

    def _spell(self, sought: str) -> None:
        """While it names no field, the keys are back where it was begun."""
        self._sought, found = sought, self._named(sought) if sought else None
        self.set_focus(found.control if found else self._sought_from)
        if found and not isinstance(found.control, NumberInput):
            self._sought = ""
            self.app.ignore_rest("=")
        self.redraw()

    def action_step(self, step: int) -> None:
        """To the field above or below."""
        here = self.focused.region if self.focused else None
        beyond = [each for each in self.focus_chain if here and (each.region.y - here.y) * step > 0 and each.region]
        if here and beyond:
            self.set_focus(min(beyond, key=lambda each: (abs(each.region.y - here.y), abs(each.region.x - here.x))))
        else:
            super().action_step(step)

    def action_submit(self) -> None:
        if not self._is_lost:
            super().action_submit()

    def action_close(self) -> None:
        """Esc must not cost a whole sheet."""
        if self._is_sent or len(self._changes()) < WORTH_ASKING:
            super().action_close()
        else:
            self.app.push_screen(confirmation("Leave without saving?", "Leave", "Go back", super().action_close))

    def _sent(self, line: str, reply: Reply) -> None:
        self._is_sent = reply.ok
        super()._sent(line, reply)

    def _changes(self) -> list[Syntax]:
        texts, name = {key: self._all[key].text for key in self._keys() if key != "copies"}, self._called.text
        more = texts.pop("more")
        changed = [field(key, text) for key, text in texts.items() if text != self._before.get(key, "")]
        renamed = [field("name", name)] if self._who and name != self._who else []
        return [*renamed, *changed, *([Syntax(more)] if more else [])]

    def preview(self) -> Preview:
        if self._is_lost:
            return Preview(error=f"These fields take numbers, and none is called “{self._sought}”. Backspace goes on.")
        return super().preview() if self._called.text else Preview()

    def about(self) -> str:
        if self.focused is self._kind.control:
            return "← → choose. A quick NPC needs only a name and a number."
        key = next((key for key, each in self._all.items() if each.control is self.focused), "")
        row = field_for(self._rules, key, self._is_quick)
        return (row.about if row else _OWN_FIELDS.get(key)) or _how_to_hurry(self._rules)


class CharacterForm(SheetForm):
    def __init__(self, table: TableLink, who: CharacterView | None) -> None:
        sheet = table.sheet(who.id) if who else None
        before, is_quick = (sheet.fields, sheet.improvised) if sheet else ({}, False)
        super().__init__(table, "Add a character", who.name if who else "", before, is_quick)

    def line(self) -> str:
        changes, copies = self._changes(), self._all["copies"].text if self._is_quick else ""
        if self._who:
            return command("set", self._who, *changes) if changes else ""
        kind = Syntax("npc" if self._kind.text == FULL_NPC else copies and f"x{copies}")
        return command("npc" if self._is_quick else "add", self._called.text, kind, *changes)


class CreatureForm(SheetForm):
    FIRST = ("cr", "type", "tactics", "hp", "weapons", "spells")

    def __init__(
        self, table: TableLink, entry: Creature | None, sheet: SheetView | None, show: Callable[[str], object]
    ) -> None:
        """`show` gets the entry's name once it is kept."""
        before = dict.fromkeys(("cr", "type", *table.connection.rules.abilities.names), "")
        if entry and sheet:
            before |= sheet.fields | {"hp": entry.shown.get("hp", ""), "cr": entry.challenge, "type": entry.kind}
            before["notes"] = entry.fields.get("notes", "")
        super().__init__(table, "New creature", entry.name if entry else "", before, not (entry and entry.full_sheet))
        self._show = show

    def line(self) -> str:
        changes = self._changes()
        return command("creature", self._who or self._called.text, *changes) if changes or not self._who else ""

    def _sent(self, line: str, reply: Reply) -> None:
        super()._sent(line, reply)
        if reply.ok:
            self._show(self._called.text)

    def preview(self) -> Preview:
        is_taken = not self._who and self.table.bestiary_entry(self._called.text)
        return Preview(warnings=["There is such an entry, which this would change."]) if is_taken else super().preview()
