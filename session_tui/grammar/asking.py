"""Asking for a parameter in a dialog. Its kind shows controls one by one, and gets each one's answer as it does so."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from itertools import islice
from typing import Any, Protocol, Self, TypeVar

from session_tui.errors import Refusal
from session_tui.grammar.controls import ON, Control, Field, Option, ticked, ticks
from session_tui.grammar.declaring import Group
from session_tui.grammar.fit import T_co
from session_tui.grammar.setting import Context, S_co
from session_tui.grammar.words import MAX_LINE
from session_tui.quoting import quoted
from session_tui.structs import replace
from session_tui.text import clean

T = TypeVar("T")
G = TypeVar("G", bound=Group)

MAX_OPTIONS = 500
Pick = tuple[Option, T]
"""An option, and the value that it stands for."""
NOTHING: Any = object()
"""What a kind gives where None is the value that was chosen, since None itself says that nothing was."""


class Askable(Protocol[T_co]):
    """A kind, as a dialog sees it."""

    def ask(self, at: Any) -> T_co | None: ...


class Asking(Context[S_co], ABC):
    """The place of one parameter, or of a part of one, in a dialog.

    A control gives None where it is unanswered or wrongly answered. An answer is only ever read by its own control.
    """

    def __init__(self, context: Context[S_co], answers: Mapping[str, str], fields: dict[str, Field]) -> None:
        super().__init__(context.scope, context.values, context.outer)
        self.answers, self.fields = answers, fields
        self.keys: dict[str, str] = {}
        """The field for each key of the command's words, since a refusal may name one."""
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
        self.keys.setdefault(name, part.name)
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
            options=tuple(islice(options, MAX_OPTIONS)),
            value=answer,
            is_required=self.is_required and not self.is_folded,
            is_folded=self.is_folded,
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
            self.refuse(refusal.cause)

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
        answer = answer or (options[0].value if options else "")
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

    def text(self, suggestions: Iterable[Option] = (), control: Control = "text", is_long: bool = False) -> str:
        """What was typed, on one line. The usual value is given as text."""
        answer = self.answers.get(self.name, "" if self.usual is None else str(self.usual))
        self._show(control, answer[:MAX_LINE], suggestions, is_long)
        if len(answer) > MAX_LINE:
            self.refuse(f"That can have at most {MAX_LINE:,} characters.")
            return ""
        return clean(answer.replace("\n", " ")).strip()

    def number(self) -> str:
        return self.text(control="number")

    def typed(self, kind: Askable[T]) -> T | None:
        return self.read(kind, self.text())

    def own_words(self, kind: Askable[T], suggestions: Iterable[str] = ()) -> T | None:
        """A name or a phrase, read whole."""
        text = self.text(Option(each, each) for each in suggestions)
        return self.read(kind, text and quoted(text))

    def whole(self, kind: Askable[T]) -> T | None:
        """A number, for a kind that takes it with no sign if it is not negative."""
        return self.read(kind, self.number().removeprefix("+"))

    def inner(self, values: Mapping[str, Any]) -> Self:
        """The same place, where these values come first."""
        inner = copy(self)
        inner.values, inner.outer = values, self
        return inner

    @abstractmethod
    def read(self, kind: Askable[T], words: str) -> T | None:
        """The words as a value of that kind alone. If they are not one, the reason goes beside the control."""

    @abstractmethod
    def values_for(
        self, group: type[Group], given: Mapping[str, Any] = {}, only: Collection[str] = ()
    ) -> dict[str, Any] | None:
        """Ask for each parameter that is not given. None if a required one is still unanswered."""

    @abstractmethod
    def group(self, group: type[G], only: Collection[str] = ()) -> G | None:
        """The parameters of a group that is one value."""
