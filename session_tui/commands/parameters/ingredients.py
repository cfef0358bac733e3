"""The parameter for what a piece of work uses up, as in needs=Herb:2,Vial."""

from collections.abc import Iterator
from typing import Annotated

from session_tui.errors import Refusal
from session_tui.grammar.asking import Asking
from session_tui.grammar.declaring import Key
from session_tui.grammar.fit import OWN, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Count, Several
from session_tui.grammar.own_words import NewName
from session_tui.grammar.readers import whole_number
from session_tui.grammar.setting import Setting
from session_tui.names import fold

MAX_INGREDIENTS = 20
MAX_OF_EACH = 1000
_NAME = NewName()


class Ingredient(Kind[Setting, tuple[str, int]]):
    """A thing's name, and after a colon how many of it."""

    what = "an ingredient, such as Herb:2"

    def read(self, at: Cursor[Setting]) -> Iterator[Match[tuple[str, int]]]:
        name, _, count = at.word.text.rpartition(":") if ":" in at.word.text else (at.word.text, "", "1")
        if at.word.is_plain and fold(name):
            yield at.match(
                (" ".join(name.split()), whole_number(count, f"The count of {name}", 1, MAX_OF_EACH)), 1, OWN
            )

    def ask(self, at: Asking[Setting]) -> tuple[str, int] | None:
        name = _NAME.ask(at)
        return (name, Count(MAX_OF_EACH).ask(at.part("count", "How many of it")) or 1) if name else None


class IngredientList(Kind[Setting, dict[str, int]]):
    """How many of each thing, by its name."""

    usage, what = "ITEM:N,...", "the ingredients, such as Herb:2,Vial"
    is_own_words = is_independent = True
    _list = Several(Ingredient(), MAX_INGREDIENTS)

    def read(self, at: Cursor[Setting]) -> Iterator[Match[dict[str, int]]]:
        for match in self._list.read(at):
            if len({fold(name) for name, _ in match.value}) < len(match.value):
                at.moved_to(match.end).fail(Refusal("Name each ingredient once, as in needs=Herb:2,Vial."))
                return
            yield match.giving(dict(match.value))

    def write(self, value: dict[str, int], pen: Pen[Setting]) -> str:
        return ",".join(pen.name(name) + (f":{n}" if n > 1 or ":" in name else "") for name, n in value.items())

    def ask(self, at: Asking[Setting]) -> dict[str, int] | None:
        given = self._list.ask(at) or ()
        if len({fold(name) for name, _ in given}) < len(given):
            at.refuse("Name each ingredient once.")
        return dict(given) or None


Ingredients = Annotated[dict[str, int], IngredientList(), Key("needs")]
"""Its default is {}."""
