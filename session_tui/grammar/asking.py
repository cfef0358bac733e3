"""Asking for a parameter in a dialog. Its kind shows controls one by one, and gets each one's answer as it does so."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Annotated, Any, Self, TypeVar

from msgspec import defstruct

from session_tui.errors import Refusal
from session_tui.grammar.controls import ON, Control, Field, Option, ticked, ticks
from session_tui.grammar.declaring import Group
from session_tui.grammar.kind import Context, Kind, S_co
from session_tui.grammar.reading import read_group
from session_tui.grammar.words import MAX_LINE
from session_tui.structs import replace
from session_tui.text import clean

T = TypeVar("T")

MAX_OPTIONS = 500
Pick = tuple[Option, T]
"""An option, and the value that it stands for."""


class Asking(Context[S_co]):
    """The place of one parameter, or of a part of one, in a dialog.

    A control gives None where it is unanswered or wrongly answered. An answer is only ever read by its own control.
    """

    def __init__(self, context: Context[S_co], answers: Mapping[str, str], fields: dict[str, Field]) -> None:
        super().__init__(context.scope, context.values, context.outer)
        self.answers, self.fields = answers, fields
        self.name = self.label = self.hint = ""
        self.is_required = self.is_folded = False
        self.usual: Any = None
        """The value that is chosen to begin with."""

    def part(
        self, name: str, label: str, required: bool = False, folded: bool = False, usual: Any = None, hint: str = ""
    ) -> Self:
        """The place of a further control. It is folded if this one is."""
        part = copy(self)
        part.name, part.label = f"{self.name}.{name}" if self.name else name, label
        part.is_required, part.is_folded, part.usual, part.hint = required, folded or self.is_folded, usual, hint
        return part

    def but(self, **changes: Any) -> Self:
        """The same place, with another label, hint or usual value."""
        changed = copy(self)
        vars(changed).update(changes)
        return changed

    def _show(self, control: Control, answer: str, options: Iterable[Option] = (), is_long: bool = False) -> None:
        self.fields[self.name] = Field(
            name=self.name,
            label=self.label,
            control=control,
            options=tuple(options)[:MAX_OPTIONS],
            value=answer,
            is_required=self.is_required,
            is_folded=self.is_folded and not self.is_required,
            hint=self.hint,
            is_long=is_long,
        )

    def refuse(self, error: str) -> None:
        """Put an error beside this place's control, or else beside the last that was shown."""
        if field := self.fields.get(self.name) or next(reversed(self.fields.values()), None):
            self.fields[field.name] = replace(field, error=field.error or error, is_folded=False)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refuse(str(refusal))

    def choice(self, picks: Iterable[Pick[T]], unset: str = "None") -> T | None:
        """One of some values. A required one begins at the first, and `unset` labels leaving any other out.

        An answer that is not among them, as after a change to an earlier one, chooses nothing.
        """
        by_answer = {option.value: (option, value) for option, value in picks}
        if not by_answer and not self.is_required:
            return None
        options = [option for option, _ in by_answer.values()]
        if not self.is_required and "" not in by_answer:
            options.insert(0, Option("", unset))
        usual = next((key for key, (_, value) in by_answer.items() if value == self.usual), None)
        answer = self.answers.get(self.name, usual if usual is not None else options[0].value if options else "")
        self._show("choice", answer if answer in by_answer else "", options)
        if answer and answer not in by_answer:
            self.refuse("That choice is not open now. Choose again.")
        return by_answer[answer][1] if answer in by_answer else None

    def several(self, picks: Iterable[Pick[T]]) -> tuple[T, ...]:
        by_answer = {option.value: (option, value) for option, value in picks}
        if not by_answer and not self.is_required:
            return ()
        usual = (key for key, (_, value) in by_answer.items() if value in (self.usual or ()))
        answer = dict.fromkeys(ticked(self.answers[self.name]) if self.name in self.answers else usual)
        chosen = [key for key in answer if key in by_answer]
        self._show("several", ticks(chosen), (option for option, _ in by_answer.values()))
        if len(chosen) < len(answer):
            self.refuse("One of those is not open now. Choose again.")
        return tuple(by_answer[key][1] for key in chosen)

    def switch(self) -> bool:
        is_on = self.answers.get(self.name, ON if self.usual else "") == ON
        self.but(is_required=False)._show("switch", ON if is_on else "")
        return is_on

    def text(self, suggestions: Sequence[Option] = (), control: Control = "text", is_long: bool = False) -> str:
        """What was typed, on one line. The usual value is given as text."""
        answer = self.answers.get(self.name, "" if self.usual is None else str(self.usual))
        self._show(control, answer[:MAX_LINE], suggestions, is_long)
        if len(answer) > MAX_LINE:
            self.refuse(f"That can have at most {MAX_LINE:,} characters.")
            return ""
        return clean(answer.replace("\n", " ")).strip()

    def number(self) -> str:
        return self.text(control="number")

    def read(self, kind: Kind[Any, T], words: str) -> T | None:
        """The words as a value of that kind alone. If they are not one, the reason goes beside the control."""
        if words:
            with self.refusals():
                return read_alone(kind, words, self)
        return None

    def typed(self, kind: Kind[Any, T], suggestions: Sequence[Option] = ()) -> T | None:
        return self.read(kind, self.text(suggestions))


def read_alone(kind: Kind[Any, T], words: str, at: Context[Any]) -> T:
    """The words as one value, with nothing else that they could be taken for."""
    if "_alone" not in vars(kind):
        vars(kind)["_alone"] = defstruct("Alone", [("alone", Annotated[Any, kind])], bases=(Group,))
    earlier = {**(at.outer.values if at.outer else {}), **at.values}
    value: T = read_group(vars(kind)["_alone"], words, at.scope, earlier).alone
    return value
