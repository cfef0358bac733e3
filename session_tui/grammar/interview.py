"""Asking for a whole group of parameters in a dialog, and reading what is typed into its boxes."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Self, TypeVar, cast

from msgspec import defstruct

from session_tui.grammar.asking import NOTHING, Askable, Asking
from session_tui.grammar.controls import plain_label
from session_tui.grammar.declaring import Group
from session_tui.grammar.reading import read_group
from session_tui.grammar.setting import Context, S_co
from session_tui.grammar.shapes import Parameter, shape_of

T = TypeVar("T")
G = TypeVar("G", bound=Group)

FEW = 3
"""A group with no more parameters than this has none of them folded."""


class Interview(Asking[S_co]):
    """The part of asking that needs the shapes and the search, which themselves stand on the kinds."""

    def read(self, kind: Askable[T], words: str) -> T | None:
        if words:
            with self.refusals():
                return read_alone(kind, words, self)
        return None

    def values_for(
        self, group: type[Group], given: Mapping[str, Any] = {}, only: Collection[str] = ()
    ) -> dict[str, Any] | None:
        """In a place that can be left out, nothing follows a required parameter until that has been answered."""
        shape, values, is_whole = shape_of(group), dict(given), True
        at, is_needed = self.inner(values), self.is_required
        asked = [each for each in shape.in_a_dialog if each.name not in given and (not only or each.name in only)]
        for each in (each for each in asked if each.is_asked(at)):
            value = each.kind.ask(at._place_of(each, is_needed, are_few=len(asked) <= FEW))
            if value is not None:
                values[each.name], is_needed = None if value is NOTHING else value, True
            elif each.is_needed and not is_needed:
                return None
            is_whole = is_whole and (value is not None or not each.is_needed)
        return values if is_whole else None

    def _place_of(self, each: Parameter, is_needed: bool, are_few: bool) -> Self:
        label = each.label
        text = label.text if isinstance(label.text, str) else label.text(self.rules)
        up_front = label.up_front(self) if callable(label.up_front) else label.up_front
        is_folded = label.folded or not (each.is_needed or up_front or are_few)
        usual = each.implied.value(self) if each.implied else None
        place = self.part(each.name, text or plain_label(each.name), each.is_needed and is_needed, is_folded, usual)
        self.keys |= dict.fromkeys(each.keys, place.name)
        if each.is_needed and not is_needed:
            place.label = self.label
        place.hint = label.hint
        return place

    def group(self, group: type[G], only: Collection[str] = ()) -> G | None:
        if (values := self.values_for(group, only=only)) is not None:
            with self.refusals():
                return cast(G, shape_of(group).build(values, self.scope))
        return None


def read_alone(kind: Askable[T], words: str, at: Context[Any]) -> T:
    """The words as one value, with nothing else that they could be taken for."""
    if "_alone" not in vars(kind):
        vars(kind)["_alone"] = defstruct("Alone", [("alone", Annotated[Any, kind])], bases=(Group,))
    value: T = read_group(vars(kind)["_alone"], words, at.scope, _all_earlier(at)).alone
    return value


def _all_earlier(at: Context[Any]) -> dict[str, Any]:
    return {**(_all_earlier(at.outer) if at.outer else {}), **at.values}
