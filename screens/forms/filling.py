"""A command's dialog while it is being filled in: the answers, where the cursor is, and what each key does to them."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from session_tui.commands.dialogs.model import DialogView
from session_tui.grammar.controls import ON, Field, Option, ticked, ticks
from session_tui.grammar.words import MAX_LINE
from session_tui.names import fold
from session_tui.text import clean

from ..narrowing import narrowed

MAX_NARROWING = 60
FORCE = "force"
"""The name of the switch that overrules a refusal."""
MORE = Field(name="", label="More…", control="text")
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{0,9}")


class FieldRow(NamedTuple):
    """One row of the dialog. Switches that follow each other share one, and so do dice."""

    sort: Literal["choice", "several", "number", "switch", "text", "die", "more"]
    fields: tuple[Field, ...]

    @property
    def options(self) -> Sequence[Option]:
        if self.sort in ("switch", "more"):
            return [Option(each.name, each.label) for each in self.fields if each is not MORE]
        return self.fields[0].options

    @property
    def chosen(self) -> list[str]:
        """The values of the options that are chosen or ticked."""
        if self.sort == "switch":
            return [each.name for each in self.fields if each.value == ON]
        return ticked(self.fields[0].value) if self.sort == "several" else [self.fields[0].value]


def _rows_of(fields: Sequence[Field]) -> list[FieldRow]:
    def is_shared(field: Field) -> bool:
        return field.control in ("switch", "die") and field.name != FORCE

    groups = groupby(fields, lambda each: (each.control, is_shared(each) or each.name))
    return [FieldRow(control, tuple(group)) for (control, _), group in groups]


def _lacks(field: Field) -> bool:
    return bool(field.error) or (field.is_required and not field.value.strip())


class Filling:
    """The answers and the cursor of a dialog of fields.

    It knows no rules: after each change it asks for the dialog again, whose fields may then be others.
    """

    def __init__(self, ask: Callable[[Mapping[str, str]], DialogView]) -> None:
        self._ask, self._answers = ask, dict[str, str]()
        self.view = ask({})
        self._is_unfolded = all(each.is_folded for each in self.view.fields)
        self._late: set[str] = set()
        """The fields that came from under More. They stay at the end, whatever is typed into them."""
        self.rows: list[FieldRow] = []
        self._name = self.typed = ""
        """`typed` narrows the options of the cursor's row. In a text, it is what a suggestion has completed."""
        self.aim: int | None = None
        """Which of the ticks in sight has the cursor."""
        self.is_aiming = False
        """The cursor has just been put on that tick, so Enter changes it and does not send."""
        self.caret: int | None = None
        """With None the whole text is selected, so that typing replaces it."""
        self._arrange()
        if not self.go_to_what_lacks() and self.rows:
            self.go_to(self.rows[0].fields[0])

    def _arrange(self) -> None:
        fields = self.view.fields
        for each in fields:  # A part of a field, such as its unit, goes with it.
            if each.is_folded or each.name.rpartition(".")[0] in self._late:
                self._late.add(each.name)
        late = [each for each in fields if each.name in self._late]
        # One that a refusal brought out must not go back under More while it is being typed into.
        folded = [e for e in late if e.is_folded and not self._is_unfolded and e.name not in self._answers]
        self.rows = _rows_of([each for each in fields if each.name not in self._late])
        self.rows += _rows_of([each for each in late if each not in folded])
        self.rows += [FieldRow("more", (MORE, *folded))] if folded else []

    def refill(self) -> None:
        """The answers have changed, or the game has."""
        self.view = self._ask(self._answers)
        self._arrange()
        if self.rows and self.field.name != self._name:
            self.go_to(self.field)

    @property
    def index(self) -> int:
        """Of the row that has the cursor."""
        return next((n for n, row in enumerate(self.rows) if any(f.name == self._name for f in row.fields)), 0)

    @property
    def row(self) -> FieldRow:
        return self.rows[self.index]

    @property
    def field(self) -> Field:
        return next((each for each in self.row.fields if each.name == self._name), self.row.fields[0])

    @property
    def matches(self) -> list[Option]:
        """The options of the cursor's row that are in sight. A text's are the suggestions that go with it."""
        if self.row.sort != "text":
            return narrowed(self.row.options, self.typed)
        return narrowed(self.row.options, self.typed if self.caret is None else self.field.value)

    @property
    def is_written(self) -> bool:
        """Whether letters go into the field, and do not narrow it."""
        return self.row.sort in ("text", "number", "die")

    @property
    def is_astray(self) -> bool:
        """Whether what was typed names no option. It is not to be dropped, so Enter waits."""
        return bool(self.typed and not self.matches)

    @property
    def enter_does(self) -> str:
        """In a word, for the line of keys."""
        if self.is_astray:
            return "waits"
        if self.rows and self.row.sort == "more":
            return "open"
        return "tick" if self.is_aiming else "do it" if self.view.is_ready and not self._next_blank else "next"

    @property
    def _next_blank(self) -> Field | None:
        """In a form that begins with a new name, the empty box below a filled one: Mira, Enter, 4, Enter."""
        begins_with_a_new_name = self.rows and self.rows[0].sort == "text" and not self.rows[0].options
        so_far = self.rows[: self.index + 1]
        if not (begins_with_a_new_name and all(e.sort in ("number", "text") and e.fields[0].value for e in so_far)):
            return None
        below = [each.fields[0] for each in self.rows[self.index + 1 :][:1] if each.sort in ("number", "text")]
        return next((each for each in below if not each.value and each.name not in self._late), None)

    @property
    def lacking(self) -> list[str]:
        """The labels of the fields that must still be answered."""
        return [each.label for each in self.view.fields if _lacks(each) and not each.error]

    def go_to(self, field: Field) -> None:
        self._name, self.typed = field.name, ""
        self.aim = 0 if field.control == "several" and field.is_required and not field.value else None
        self.is_aiming = self.aim is not None
        self.caret = len(field.value) if field.is_long else None

    def go_to_what_lacks(self) -> bool:
        """To the first field that is wrong or still wants an answer, if there is one."""
        field = next(filter(_lacks, self.view.fields), None)
        if field and field.name != self._name:
            self.go_to(field)
        return field is not None

    def go_to_first(self, wanted: str) -> None:
        """To the first field that has this name or this control."""
        if field := next((each for each in self.view.fields if wanted in (each.name, each.control)), None):
            self._is_unfolded |= field.is_folded
            self._arrange()
            self.go_to(field)

    def _tick_what_is_typed(self) -> None:
        """On leaving a row of ticks, since in a row of choices too, typing a name is enough."""
        if self.typed and self.is_aiming and (option := self.matches[self.aim or 0]).value not in self.row.chosen:
            self.pick(self.row, option)

    def move(self, step: int) -> None:
        self._tick_what_is_typed()
        if self.rows:
            self.go_to(self.rows[max(0, min(len(self.rows) - 1, self.index + step))].fields[0])

    def tab(self, step: int) -> None:
        """As `move`, but it stops at each die, and goes round."""
        self._tick_what_is_typed()
        stops = [each for row in self.rows for each in (row.fields if row.sort == "die" else row.fields[:1])]
        if stops:
            here = self.field if self.field in stops else self.row.fields[0]
            self.go_to(stops[(stops.index(here) + step) % len(stops)])

    def _answer(self, name: str, answer: str) -> None:
        self._answers[name] = answer
        self.refill()

    def pick(self, row: FieldRow, option: Option) -> None:
        """Choose an option, or change its tick. Under More, it is a field to go to."""
        first = row.fields[0]
        self._name, self.typed, self.is_aiming, self.caret = first.name, "", False, None
        self.aim = row.options.index(option) if row.sort in ("several", "switch") else None
        if row.sort == "more":
            self._is_unfolded, self._name = True, option.value
            self._arrange()
            self.go_to(self.field)
        elif row.sort == "switch":
            self._answer(option.value, "" if option.value in row.chosen else ON)
        elif row.sort == "several":
            others = [each for each in row.chosen if each != option.value]
            self._answer(first.name, ticks(others if option.value in row.chosen else [*others, option.value]))
        else:
            self._answer(first.name, option.value)

    def turn(self, step: int) -> None:
        """← and →."""
        if not self.rows:
            return
        row, field, matches = self.row, self.field, self.matches
        values = [each.value for each in matches]
        if row.sort == "die":
            self.go_to(row.fields[max(0, min(len(row.fields) - 1, row.fields.index(field) + step))])
        elif row.sort == "more":
            if step > 0 and matches:
                self.pick(row, matches[0])
        elif row.sort in ("several", "switch"):
            start = self.aim if self.aim is not None else -1 if step > 0 else 0
            self.aim = (start + step) % len(matches) if matches else None
            self.is_aiming = bool(matches)
        elif row.sort == "number" and _WHOLE_NUMBER.fullmatch(field.value):
            shown = field.value or (field.hint if _WHOLE_NUMBER.fullmatch(field.hint) else "")
            number, self.caret = int(shown if shown.strip("+-") else 0) + step, None
            self._answer(field.name, f"{number:+}" if shown.startswith(("+", "-")) else str(number))
        elif values and (self.caret is None or (step > 0 and self.caret >= len(field.value))):
            is_chosen = self.caret is None and field.value in values
            start, self.caret = values.index(field.value) if is_chosen else -1 if step > 0 else 0, None
            self._answer(field.name, values[(start + step) % len(values)])
        elif self.is_written:
            self.put_caret(len(field.value) + min(0, step) if self.caret is None else self.caret + step)

    def put_caret(self, at: int) -> None:
        if self.rows and self.is_written:
            self.typed, self.caret = "", max(0, min(len(self.field.value), at))

    def write(self, text: str) -> None:
        if not self.rows:
            return
        row, value = self.row, self.field.value
        if self.is_written:
            before, after = (self.typed, "") if self.caret is None else (value[: self.caret], value[self.caret :])
            self._write_or_complete(before + clean(text), after)
        elif text == " " and not self.typed:
            if row.sort != "choice" and row.options:
                self.pick(row, row.options[min(self.aim or 0, len(row.options) - 1)])
        else:
            self._narrow(self.typed + clean(text))

    def _write_or_complete(self, before: str, after: str) -> None:
        """As in a browser's address bar, a suggestion that begins so is filled in, and Backspace takes that away."""
        start = fold(before).lstrip()
        begun = [each for each in narrowed(self.row.options, before) if fold(each.label).startswith(start)]
        if start and begun and not after and not before.endswith(" "):
            self.typed, self.caret = before, None
            self._answer(self.field.name, begun[0].value)
        else:
            self._rewrite(before, after)

    def erase(self, pattern: str) -> None:
        """What matches, just before the caret."""
        if self.rows and self.is_written and pattern == "." and len(self.typed) in range(1, len(self.field.value)):
            self._rewrite(self.typed, "")
        elif self.rows and self.is_written:
            value = self.field.value
            at = len(value) if self.caret is None else self.caret
            self._rewrite(re.sub(f"{pattern}$", "", value[:at], count=1), value[at:])
        elif self.rows:
            self._narrow(re.sub(f"{pattern}$", "", self.typed, count=1))

    def delete(self) -> None:
        if self.rows and self.is_written:
            value, at = self.field.value, self.caret
            self._rewrite(*((self.typed, "") if at is None else (value[:at], value[at + 1 :])))

    def _rewrite(self, before: str, after: str) -> None:
        self.typed, self.caret = "", min(len(before), MAX_LINE)
        self._answer(self.field.name, (before + after)[: MAX_LINE + 1])  # One too many, so that it is refused.

    def _narrow(self, text: str) -> None:
        self.typed = text[:MAX_NARROWING]
        matches = self.matches if self.typed else []
        if self.row.sort in ("several", "switch"):
            self.aim, self.is_aiming = 0 if matches else None, bool(matches)
        elif self.row.sort == "choice" and matches:
            self._answer(self.field.name, matches[0].value)

    def enter(self) -> bool:
        """Whether the command is to be sent. Otherwise it has ticked, opened More, or gone to what still lacks."""
        if not self.rows:
            return self.view.is_ready
        row, matches = self.row, self.matches
        if self.is_astray:
            return False
        if matches and (row.sort == "more" or self.is_aiming):
            self.pick(row, matches[min(self.aim or 0, len(matches) - 1)])
            return False
        if (blank := self._next_blank) and not self.field.error:
            self.go_to(blank)
            return False
        if not self.view.is_ready:
            self._go_on()
        return self.view.is_ready

    def _go_on(self) -> None:
        """To a mistake, or else to the next required field, so that no choice is passed over unseen."""
        later = (each for row in self.rows[self.index + 1 :] for each in row.fields if each.is_required)
        is_stuck = _lacks(self.field) or any(each.error for each in self.view.fields)
        if self.lacking and not is_stuck and (following := next(later, None)):
            self.go_to(following)
        elif not self.go_to_what_lacks() and (force := [each for each in self.view.fields if each.name == FORCE]):
            self.go_to(force[0])
