"""Adding a character or changing a sheet. Its fields come from the ruleset, and it sends add, npc or set."""

from collections.abc import Callable
from itertools import groupby

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Grid, HorizontalGroup, Vertical
from textual.widgets import Select

from session_tui.commands.reply import Preview
from session_tui.game.characters.fields import field_keys
from session_tui.quoting import Syntax, command, field
from session_tui.rules.model import Ruleset
from session_tui.views.model import CharacterView

from ..link import TableLink
from ..widgets.inputs import LineInput
from .form import CommandForm, FormField

QUICK, FULL_NPC = "quick NPC", "NPC with a full sheet"
KINDS = ("player character", QUICK, FULL_NPC)
_TEXTS = ("race", "picks", "gear", "purse", "notes", "more")


def _about(rules: Ruleset, key: str, is_quick: bool) -> str:
    skill = rules.skills.get(key.partition("/")[0])
    if skill:
        return "The skill's whole modifier, if it differs." if is_quick else "Ranks. Type a skill's name to go to it."
    if key in rules.abilities.names:
        return f"{rules.abilities.names[key]}: the {'score' if rules.abilities.are_scores else 'modifier'}."
    if key in rules.ranks.tiers:
        return f"The skills that count as {key}, with commas between them."
    return {
        "race": f"One of {', '.join(rules.races)}, or your own." if rules.races else "Any race.",
        "hp": "Such as 12, 9/12 or 2d8+2. Leave it empty to count none.",
        "armor": "The armor penalty.",
        "picks": "Specialities, with commas between them.",
        "gear": "The skills for which they have masterwork gear, with commas between them.",
        "bonus": "The total for every roll, initiative too.",
        "purse": f"Such as 20{next(iter(rules.coins), 'gp')}.",
        "notes": "Only you see these.",
        "copies": "How many. Copies are numbered.",
        "more": "Any FIELD=VALUE, such as SKILL/SPECIALITY=ranks.",
    }.get(key, "")


class NumberInput(LineInput):
    """What is typed replaces its number, unless the form takes it as the name of another field."""

    def __init__(self, value: str, seek: Callable[[LineInput, events.Key], bool]) -> None:
        super().__init__(value, select_on_focus=True)
        self._seek = seek

    def on_key(self, event: events.Key) -> None:
        if self._seek(self, event):
            event.stop().prevent_default()


class CharacterForm(CommandForm):
    def __init__(self, table: TableLink, who: CharacterView | None) -> None:
        super().__init__(table, f"Edit {who.name}" if who else "Add a character")
        self._who, self._rules = who, table.connection.rules
        sheet = table.connection.sheet(who.id) if who else None
        self._before, self._was_quick = sheet.fields if sheet else {}, bool(sheet and sheet.improvised)
        self._called, self._kind = FormField("Name", who.name if who else ""), FormField("Kind", choices=KINDS)
        keys = [key for key in ("bonus", *field_keys(self._rules), *self._before, "more") if key != "max-hp"]
        keys.insert(keys.index("hp") + 1, "copies")
        self._all = {key: self._field(key) for key in keys}
        self._sought = ""
        """As much of a field's name as has been typed among the numbers."""
        self._show_fields()

    def _field(self, key: str) -> FormField:
        named, value = self._rules.skills.get(key) or self._rules.stats.get(key), self._before.get(key, "")
        label = named.name if named else {"hp": "Hit points"}.get(key, key.replace("-", " ").capitalize())
        if key in (*_TEXTS, *self._rules.ranks.tiers):
            return FormField(label, value, classes="text")
        return FormField(
            label, NumberInput(value, self._seek), classes="text" if key in ("level", "bonus") else "number"
        )

    def fields(self) -> ComposeResult:
        yield HorizontalGroup(self._called, *([] if self._who else [self._kind]))
        runs = groupby(self._all.values(), lambda each: each.has_class("text"))
        yield Vertical(*(Grid(*run, classes="texts" if is_text else "numbers") for is_text, run in runs))

    @property
    def _is_quick(self) -> bool:
        return self._was_quick if self._who else self._kind.text == QUICK

    def _keys(self) -> list[str]:
        rules = self._rules
        if self._is_quick:
            own = {"bonus", "hp", "notes", "more", *rules.stats, *rules.skills, *(self._before or ["copies"])}
            return [key for key in self._all if key in own and key != "level"]
        has_picks = any(skill.specialities and not skill.specialities.own_ranks for skill in rules.skills.values())
        return [key for key in self._all if key not in ("copies", "bonus") and (has_picks or key != "picks")]

    @on(Select.Changed)
    def _show_fields(self) -> None:
        shown = self._keys()
        for key, each in self._all.items():
            each.display = key in shown

    def _named(self, start: str) -> FormField | None:
        start = start.lower().replace("-", " ")
        numbers = ((key, self._all[key]) for key in self._keys() if isinstance(self._all[key].control, NumberInput))
        return next(
            (each for key, each in numbers if key.startswith(start) or each.label.lower().startswith(start)), None
        )

    @property
    def _is_lost(self) -> bool:
        return bool(self._sought) and self._named(self._sought) is None

    def _seek(self, box: LineInput, event: events.Key) -> bool:
        """Among the numbers, letters spell a field to go to. After a name that is none, no number lands anywhere."""
        sought, letter = self._sought, event.character if event.is_printable else None
        is_dice = (
            box is self._all["hp"].control and letter == "d" and not box.selected_text and box.value[-1:].isdigit()
        )
        if event.key == "backspace" and sought:
            sought = ""
        elif letter is None and self._is_lost:
            return event.key not in ("escape", "ctrl+c")
        elif (
            letter and not is_dice and (letter.isalpha() or self._is_lost or (sought and self._named(sought + letter)))
        ):
            sought += letter
        else:
            self._sought = ""
            return letter in (" ", ",", "=", ":")
        if sought and (found := self._named(sought)):
            found.take_keys()
        self._sought = sought
        self.redraw()
        return True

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

    def line(self) -> str:
        texts, who, name = {key: self._all[key].text for key in self._keys()}, self._who, self._called.text
        copies, more = texts.pop("copies", ""), Syntax(texts.pop("more"))
        changed = [field(key, text) for key, text in texts.items() if text != self._before.get(key, "")]
        if who:
            changed[:0] = [field("name", name)] if name != who.name else []
            return command("set", who.name, *changed, more) if changed or more.text else ""
        kind = Syntax("npc" if self._kind.text == FULL_NPC else copies and f"x{copies}")
        return command("npc" if self._is_quick else "add", name, kind, *changed, more)

    def preview(self) -> Preview:
        if self._is_lost:
            return Preview(error=f"No field begins with “{self._sought}”. Press Backspace to go on.")
        return super().preview() if self._called.text else Preview()

    def about(self) -> str:
        if self.focused is self._kind.control:
            return "← → choose. A quick NPC needs only a name and a number."
        key = next((key for key, each in self._all.items() if each.control is self.focused), "")
        return _about(self._rules, key, self._is_quick) or "Among the numbers, type a name to go to it: dex3 sneak5."
