"""Adding a character or changing a sheet. Its fields come from the ruleset, and it sends add, npc or set."""

from typing import TYPE_CHECKING

from session_tui.commands.reply import Preview, Reply
from session_tui.game.characters.fields import field_keys
from session_tui.quoting import quoted
from session_tui.rules.model import Ruleset
from session_tui.views.model import CharacterView

from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, box
from ..widgets.lines import Line, fit, paragraph
from ..widgets.listing import Scroll
from ..widgets.notices import preview_rows
from .form import Field, Form

if TYPE_CHECKING:
    from ..table_scene import TableScene

KINDS = {"player character": "add {}", "quick NPC": "npc {}", "NPC with a full sheet": "add {} npc"}
QUICK = "quick NPC"
LABEL_WIDTH, NUMBER_WIDTH = 15, 8
FOOT_ROWS = 3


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


class CharacterForm(Form):
    hints = (*Form.hints, ("dex3", "jump to a number"))
    fills = True

    def __init__(self, table: "TableScene", who: CharacterView | None) -> None:
        self._table, self._who, self._rules = table, who, table.connection.rules
        sheet = table.connection.sheet(who.id) if who else None
        self._before, self._was_quick = sheet.fields if sheet else {}, bool(sheet and sheet.improvised)
        self._name, self._kind = Field("Name", who.name if who else ""), Field("Kind", choices=list(KINDS))
        keys = dict.fromkeys(["copies", *field_keys(self._rules), *self._before, "more"])
        self._all = {key: Field(self._label(key), self._before.get(key, "")) for key in keys if key != "max-hp"}
        self._sought = ""
        """As much of a field's name as has been typed among the numbers."""
        self._scroll, self._refusal = Scroll(), ("", "")
        self._wide_label = min(LABEL_WIDTH, max(map(len, ["Notes", *self._rules.ranks.tiers])))
        super().__init__([])
        self._arrange()

    def _label(self, key: str) -> str:
        named = self._rules.skills.get(key) or self._rules.stats.get(key)
        return named.name if named else {"hp": "Hit points"}.get(key, key.replace("-", " ").capitalize())

    @property
    def _is_quick(self) -> bool:
        return self._was_quick if self._who else self._kind.text == QUICK

    def _keys(self) -> list[str]:
        rules = self._rules
        if self._is_quick:
            first = ["bonus", "hp", *["copies"] * (not self._who), *rules.stats, "notes"]
            return list(
                dict.fromkeys([*first, *(key for key in self._before if key != "level"), *rules.skills, "more"])
            )
        picks = any(skill.specialities and not skill.specialities.own_ranks for skill in rules.skills.values())
        unused = {"copies", "bonus", "picks" * (not picks)}
        return [key for key in self._all if key not in unused]

    def _arrange(self) -> None:
        self.fields = [self._name, *[self._kind] * (not self._who), *(self._all[key] for key in self._keys())]

    def _is_wide(self, field: Field) -> bool:
        texts = ("level", "race", "picks", "gear", "purse", "notes", "more", *self._rules.ranks.tiers)
        return field in (self._name, self._kind) or any(field is self._all[key] for key in texts)

    def focus(self, index: int) -> None:
        super().focus(index)
        self.field.is_fresh, self._sought = self._is_number(self.field), ""

    def _is_number(self, field: Field) -> bool:
        return not self._is_wide(field) or field is self._all["level"]

    def _named(self, start: str) -> int | None:
        start = start.lower().replace("-", " ")
        names = {id(field): key for key, field in self._all.items()}
        found = (
            index
            for index, field in enumerate(self.fields)
            if self._is_number(field) and any(n.startswith(start) for n in (field.label.lower(), names[id(field)]))
        )
        return next(found, None)

    def _seek(self, key: str) -> bool:
        """Among the numbers, letters spell a field to go to. After a name that is none, no number lands anywhere."""
        sought, field = self._sought, self.field
        is_lost = bool(sought) and self._named(sought) is None
        is_dice = field is self._all["hp"] and key == "d" and not field.is_fresh and field.editor.text[-1:].isdigit()
        if key == "backspace" and sought:
            sought = ""
        elif len(key) > 1 and is_lost:
            return True
        elif len(key) > 1 or not self._is_number(field) or is_dice:
            self._sought = ""
            return False
        elif key.isalpha() or is_lost or (sought and self._named(sought + key) is not None):
            sought += key
        else:
            self._sought = ""
            return key in " ,=:"
        if sought and (index := self._named(sought)) is not None:
            self.focus(index)
        self._sought = sought
        return True

    def press(self, key: str) -> None:
        if self._seek(key):
            pass
        elif key in ("up", "down"):
            self._step(1 if key == "down" else -1)
        else:
            super().press(key)
        self._arrange()

    def _rows(self) -> list[list[int]]:
        """Fields side by side: three numbers to a row, or two texts."""
        rows: list[list[int]] = []
        for index, field in enumerate(self.fields):
            is_wide = self._is_wide(field)
            if rows and self._is_wide(self.fields[rows[-1][0]]) == is_wide and len(rows[-1]) < 3 - is_wide:
                rows[-1].append(index)
            else:
                rows.append([index])
        return rows

    def _step(self, step: int) -> None:
        rows = self._rows()
        at = next(number for number, row in enumerate(rows) if self.at in row)
        row = rows[(at + step) % len(rows)]
        self.focus(row[min(len(row) - 1, rows[at].index(self.at))])

    def _line(self) -> str:
        """Empty if an existing sheet is as it was."""
        texts = {key: self._all[key].text for key in self._keys()}
        copies, more = texts.pop("copies", ""), texts.pop("more")
        words = [f"{key}={quoted(text)}" for key, text in texts.items() if text != self._before.get(key, "")]
        if self._who:
            return " ".join([f"set {self._who.ref}", *words, more]) if words or more else ""
        verb = KINDS[self._kind.text].format(quoted(self._name.text))
        return " ".join(filter(None, [verb, copies and f"x{copies}", *words, more]))

    def submit(self) -> None:
        if line := self._line():
            self._table.send(line, self._saved)
        else:
            self._saved(Reply())

    def _saved(self, reply: Reply) -> None:
        if reply.ok and self._who and self._name.text != self._who.name:
            self._before = {key: field.text for key, field in self._all.items()}
            self._table.send(f"rename {self._who.ref} {quoted(self._name.text)}", self._done)
        else:
            self._done(reply)

    def _done(self, reply: Reply) -> None:
        self._refusal = (self._line() + self._name.text, reply.error or "")
        if reply.ok:
            self.close()

    def _foot(self, width: int) -> list[Line]:
        line = self._line()
        key = next((key for key, field in self._all.items() if field is self.field), "")
        about = (
            "← → choose. A quick NPC needs only a name and a number."
            if self.field is self._kind
            else _about(self._rules, key, self._is_quick)
        )
        preview = self._table.connection.preview(line) if line and self._name.text else Preview()
        if self._refusal[0] == line + self._name.text:
            preview = Preview(error=self._refusal[1])
        if self._sought and self._named(self._sought) is None:
            preview = Preview(error=f"No field begins with “{self._sought}”. Press Backspace to go on.")
        rows = preview_rows(preview, width) if preview.error or preview.warnings else []
        return (rows or paragraph(about, width, "dim"))[:FOOT_ROWS]

    def draw(self, width: int, height: int) -> list[Line]:
        self._arrange()
        width, rows = min(width, 104), self._rows()
        inner, lines = width - FRAME_WIDTH, []
        for row in rows:
            is_wide = self._is_wide(self.fields[row[0]])
            size = inner // (len(row) if is_wide else 3)
            label = min(LABEL_WIDTH, size - 7) if not is_wide else self._wide_label
            used = size - 1 if is_wide else min(size - 1, label + NUMBER_WIDTH + 2)
            lines.append([span for index in row for span in fit(self.row(index, label, used), size)])
        keep = next(number for number, row in enumerate(rows) if self.at in row)
        height, foot = min(height, len(lines) + FOOT_ROWS + FRAME_HEIGHT), self._foot(inner)
        shown = self._scroll.window(lines, height - FRAME_HEIGHT - max(1, len(foot)), keep)
        title = f"Edit {self._who.name}" if self._who else "Add a character"
        lines = [*shown, *[[]] * (len(shown) + len(foot) + FRAME_HEIGHT < height), *foot]
        return box(title, lines, width, height, more=self._scroll.more, active=True)
