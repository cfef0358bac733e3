"""A declaration, worked out into the parameters and the word orders that reading and writing go by."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, TypeVar, get_args, get_origin

from msgspec import structs

from session_tui.grammar.declaring import (
    ANYWHERE,
    EARLY,
    GENERAL,
    RARE,
    REQUIRED,
    Form,
    Group,
    Implied,
    Key,
    Label,
    Lead,
    Offered,
    Preset,
    When,
)
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Kind
from session_tui.grammar.setting import Context, Setting

M = TypeVar("M")


class Fixed(Kind[Setting, None]):
    """A word that a form always has, such as its verb."""

    is_independent = True

    def __init__(self, *words: str, what: str = "") -> None:
        self.words, self.usage, self.what = words, words[0], what or words[0]

    def read(self, at: Cursor[Setting]) -> Iterable[Match[None]]:
        return [at.match(None)] if at.word.keyword in self.words else ()

    def options(self, at: Context[Setting]) -> Iterable[str]:
        return self.words[:1]


class Parameter:
    """One field of a group, with all that its annotation says. A fixed word is one with no name."""

    def __init__(self, name: str, marks: Sequence[object], default: Any = None, has_default: bool = False) -> None:
        def last(sort: type[M]) -> M | None:
            return next((each for each in reversed(marks) if isinstance(each, sort)), None)

        kind, key, lead = last(Kind), last(Key), last(Lead)
        assert kind is not None, f"{name} has no kind"
        self.name, self.marks, self.default, self.has_default = name, marks, default, has_default
        self.word = name.rstrip("_").replace("_", "-")
        self.kind: Kind[Any, Any] = kind.named(self.word) if isinstance(kind, TakesItsName) else kind
        self.keys = (key.names or (self.word,)) if key else ()
        self.ruleset_key = key.also if key else None
        self.leads = lead.words if lead else ()
        self.implied, self.preset, self.when, self.offered = last(Implied), last(Preset), last(When), last(Offered)
        self.label = last(Label) or Label()
        self.is_general = GENERAL in marks
        self.floats = bool(key or lead or self.is_general or ANYWHERE in marks)
        self.is_required = not has_default or REQUIRED in marks
        self.is_needed = self.is_required or self.label.needed
        """A dialog requires it."""
        self.goes_on = type(self.kind).more is not Kind.more

    def changed(self, *marks: object) -> "Parameter":
        return Parameter(self.name, [*self.marks, *marks], self.default, self.has_default)

    @property
    def is_listed(self) -> bool:
        return RARE not in self.marks and (self.offered is None or self.offered.holds is not None)

    def is_offered(self, at: Context[Any]) -> bool:
        is_there = self.when is None or self.when.holds(at)
        return bool(is_there and (self.offered is None or (self.offered.holds and self.offered.holds(at))))

    def is_asked(self, at: Context[Any]) -> bool:
        """Whether a dialog has it."""
        if self.label.when is None:
            return self.is_offered(at)
        return bool((self.when is None or self.when.holds(at)) and self.label.when(at))

    def options(self, at: Context[Any]) -> Iterable[str]:
        """The words with which it could begin."""
        return [f"{self.keys[0]}="] if self.keys else self.leads[:1] or self.kind.options(at)

    @property
    def usage(self) -> str:
        lead = f"{self.keys[0]}=" if self.keys else f"{self.leads[0]} " if self.leads else ""
        return f"{lead}{self.kind.usage}" if self.is_required and not self.implied else f"[{lead}{self.kind.usage}]"

    @property
    def what(self) -> str:
        return f"{self.keys[0]}=" if self.keys else self.leads[0] if self.leads else self.kind.what


class TakesItsName:
    """A kind that can go by the name of its field, as a flag does."""

    def named(self, word: str) -> Kind[Any, Any]:
        raise NotImplementedError


class Shape:
    """The parameters of a group in the order of their declaration, with those of inner groups in their places."""

    def __init__(self, group: type[Group]) -> None:
        self.group = group
        self._parts: dict[str, Parameter | Shape] = {}
        for field in structs.fields(group):
            marks = get_args(field.type)[1:] if get_origin(field.type) is Annotated else ()
            if any(isinstance(each, Kind) for each in marks):
                default = field.default_factory() if callable(field.default_factory) else field.default
                self._parts[field.name] = Parameter(field.name, marks, default, not field.required)
            elif isinstance(field.type, type) and issubclass(field.type, Group):
                self._parts[field.name] = shape_of(field.type)
        everything = [each for part in self._parts.values() for each in _parameters_in(part)]
        assert len({each.name for each in everything}) == len(everything), f"{group} has two fields of one name"
        self.parameters: list[Parameter] = [each for each in everything if not each.is_general]
        self.general = [each for each in everything if each.is_general]

    @cached_property
    def in_a_dialog(self) -> list[Parameter]:
        places = {each.name: index for index, each in enumerate(self.parameters)}
        return sorted(self.parameters, key=lambda each: (places[each.label.after or each.name], bool(each.label.after)))

    def build(self, values: Mapping[str, Any], scope: Setting) -> Group:
        """The group that has these values, which are by the parameters' names."""
        given = {
            name: part.build(values, scope) if isinstance(part, Shape) else values[name]
            for name, part in self._parts.items()
            if isinstance(part, Shape) or name in values
        }
        return self.group(**given).settled(scope)

    def values_of(self, group: Group) -> dict[str, Any]:
        """What `build` takes."""
        values: dict[str, Any] = {}
        for name, part in self._parts.items():
            values |= part.values_of(getattr(group, name)) if isinstance(part, Shape) else {name: getattr(group, name)}
        return values


def _parameters_in(part: Parameter | Shape) -> Sequence[Parameter]:
    return part.parameters if isinstance(part, Shape) else [part]


@cache
def shape_of(group: type[Group]) -> Shape:
    return Shape(group)


@dataclass(frozen=True, eq=False)
class Order:
    """One order in which a group's words can come."""

    shape: Shape
    placed: tuple[Parameter, ...]
    """Those that stand in this order, fixed words among them."""
    floating: tuple[tuple[int, Parameter], ...]
    """The others, each with how many of the placed must come before it."""
    preset: Mapping[str, Any]
    holds: Callable[[Any, Any], object] | None = None

    @cached_property
    def named(self) -> dict[str, Parameter]:
        return {each.name: each for each in (*self.placed, *(each for _, each in self.floating)) if each.name}

    @cached_property
    def general(self) -> tuple[Parameter, ...]:
        return tuple(each for _, each in self.floating if each.is_general)

    @cached_property
    def going_on(self) -> tuple[Parameter, ...]:
        return tuple(each for each in self.named.values() if each.goes_on)

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(word for each in self.named.values() if not each.keys for word in each.kind.keywords)

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(key for each in self.named.values() for key in each.keys)

    @cached_property
    def opening(self) -> int:
        """How many fixed words it begins with."""
        return next((index for index, each in enumerate(self.placed) if each.name), len(self.placed))

    @cached_property
    def in_writing(self) -> tuple[Parameter, ...]:
        """Its fixed words and then its parameters, as they are declared."""
        declared = (self.named[each.name] for each in self.shape.parameters if each.name in self.named)
        return (*self.placed[: self.opening], *declared)

    @property
    def usage(self) -> str:
        return " ".join(each.usage for each in self.in_writing if each.is_listed)

    def within(self, outer: "Order") -> "Order":
        """This order inside another, whose general words can stand among its own."""
        own = tuple(each for each in self.floating if not each[1].is_general)
        general = tuple((0, each) for each in outer.general if each.name not in {own.name for _, own in own})
        return Order(self.shape, self.placed, own + general, self.preset, self.holds)


def order_of(group: type[Group], form: Form, general: Sequence[Parameter] = (), verb: Fixed | None = None) -> Order:
    """The order that a form describes. In its pattern, VERB stands for the verb that is given here."""
    shape = shape_of(group)
    assert not form.changes.keys() - {each.name for each in shape.parameters}, f"{group} lacks a field of its form"
    declared = {each.name: each.changed(*form.changes.get(each.name, ())) for each in shape.parameters}
    preset = {name: each.preset.value for name, each in declared.items() if each.preset}
    placed = list(_in_pattern(form.pattern, declared, verb))
    rest = [each for each in declared.values() if each.name not in (*preset, *(first.name for first in placed))]
    after, opening = len(placed), next((index for index, each in enumerate(placed) if each.name), len(placed))
    placed += [each for each in rest if not each.floats]
    places = {each.name: index + 1 for index, each in enumerate(placed) if each.is_required or each.implied}
    first = max(opening, 1) if form.pattern else 0
    floating = [(first, each) for each in general]
    for each in declared.values():
        after = max(after, places.get(each.name, 0))
        if each in rest and each.floats:
            floating.append((first if EARLY in each.marks else after, each))
    return Order(shape, tuple(placed), tuple(sorted(floating, key=lambda each: each[1].is_general)), preset, form.holds)


def _in_pattern(pattern: str, declared: Mapping[str, Parameter], verb: Fixed | None) -> Iterator[Parameter]:
    for piece in pattern.split():
        if found := re.fullmatch(r"\{(\w+)\}", piece):
            each = declared[found[1]]
            marks = [mark for mark in each.marks if mark != ANYWHERE and not isinstance(mark, Key | Lead)]
            yield Parameter(each.name, [*marks, REQUIRED], each.default, each.has_default)
        else:
            yield Parameter("", [verb if piece == "VERB" else Fixed(*piece.split("|"))])


@cache
def plain_order(group: type[Group]) -> Order:
    """A group's parameters as they are declared, after the verb if it is a command."""
    return order_of(group, Form(getattr(group, "opening", "")))


@cache
def nested_order(group: type[Group], outer: Order) -> Order:
    return plain_order(group).within(outer)
