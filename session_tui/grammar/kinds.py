"""The kinds of parameter that any declaration can use: flags, choices, numbers, lists and nested groups."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Self, TypeVar

from session_tui import names
from session_tui.errors import Refusal
from session_tui.grammar.asking import NOTHING, Asking, Pick
from session_tui.grammar.controls import ON, Option, plain_label
from session_tui.grammar.declaring import Group
from session_tui.grammar.fit import SHAPE, SLIGHT, Match
from session_tui.grammar.kind import Cursor, Kind, Pen, S
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.readers import MAX_NUMBER, whole_number
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.shapes import TakesItsName, plain_order
from session_tui.text import listed

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
G = TypeVar("G", bound=Group)

MAX_COMPARED = 300
STEPS_FOR_A_PART = 6
_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9,])")
_WHOLE = re.compile(r"[+-]?[0-9]+")
_COUNT = re.compile(r"[x×]([0-9]+)|([0-9]+)[x×]")


def without_separators(text: str) -> str:
    """1,250 is 1250. Any other comma stays, to be refused, since 1,5 may mean one and a half."""
    return _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)


class OneOf(Kind[Setting, T]):
    """One of some fixed words, spelt out, each standing for a value. Of two for one value, the first is usual."""

    is_independent = True

    def __init__(self, values: Mapping[str, T], fillers: tuple[str, ...] = ()) -> None:
        self._values, self.fillers, self.keywords = values, fillers, tuple(values)
        self._usual = [word for word, value in values.items() if self._word_for(value) == word]
        self.usage, self.what = "|".join(self._usual), listed(self._usual, "or")

    def _word_for(self, value: T) -> str:
        return next(word for word, each in self._values.items() if each == value)

    def read(self, at: Cursor[Setting]) -> Iterable[Match[T]]:
        return [at.match(self._values[at.word.keyword])] if at.word.keyword in self._values else ()

    def options(self, at: Context[Setting]) -> Iterable[str]:
        return self._usual

    def write(self, value: T, pen: Pen[Setting]) -> str:
        return self._word_for(value)

    def picks(self, at: Context[Setting]) -> Iterable[Pick[T]]:
        return ((Option(word, plain_label(word)), self._values[word]) for word in self._usual)

    def ask(self, at: Asking[Setting]) -> T | None:
        return at.choice(self.picks(at), "As usual")


class Flag(OneOf[bool], TakesItsName):
    """A word that is there or is not. Without one of its own, it is the name of its field."""

    def __init__(self, *words: str) -> None:
        super().__init__(dict.fromkeys(words, True))

    def named(self, word: str) -> Kind[Any, Any]:
        return self if self.keywords else Flag(word)

    def ask(self, at: Asking[Setting]) -> bool | None:
        return at.is_required or at.switch() or None


class Named(Kind[S, H]):
    """Something that is known by name, such as a task. The start of its name is enough, and it needs no quotes."""

    noun = "name"
    """As in “There is no task”."""
    whole_only = False

    def lexicon(self, at: Context[S]) -> Lexicon[H]:
        raise NotImplementedError

    def read(self, at: Cursor[S]) -> Iterable[Match[H]]:
        return at.look_up(self.lexicon(at), self.whole_only)

    def options(self, at: Context[S]) -> Iterable[str]:
        return self.lexicon(at).names

    def missed(self, at: Cursor[S]) -> Refusal:
        lexicon = self.lexicon(at)
        if not lexicon:
            return Refusal(f"There is no {self.noun}.")
        if not at.word.is_plain:
            return super().missed(at)
        initial = at.word.text[:1].lower()
        alike = sorted(lexicon.all_names, key=lambda name: name[:1].lower() != initial)[:MAX_COMPARED]
        near = names.nearest(at.word.text, alike)
        hint = names.suggestion(at.word.text, [near] if near else islice(self.options(at), MAX_COMPARED))
        return Refusal(f"There is no {self.noun} “{at.word.text}”.{hint}")

    def write(self, value: H, pen: Pen[S]) -> str:
        """The value as a name. A kind whose value is an id says otherwise."""
        return pen.name(str(value))

    def picks(self, at: Context[S]) -> Iterable[Pick[H]]:
        lexicon = self.lexicon(at)
        found = ((name, lexicon.whole(name)) for name in self.options(at))
        return ((Option(name, name), next(iter(hit.found))) for name, hit in found if hit)


class Choice(Named[Setting, str]):
    """One of the words that the ruleset or an earlier parameter allows, such as a kind of wound."""

    def __init__(
        self,
        noun: str,
        among: Callable[[Context[Any]], Iterable[str]],
        usage: str = "KIND",
        whole_only: bool = False,
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        """One that can stand anywhere should be `whole_only`, or it would take the start of many other words."""
        self._aliases = tuple((aliases or {}).items())
        self.noun, self._among, self.usage, self.whole_only = noun, among, usage, whole_only
        self.what = f"{'an' if re.match('[aeio]|u(?!s[ae])', noun) else 'a'} {noun}"

    def lexicon(self, at: Context[Setting]) -> Lexicon[str]:
        among = tuple(self._among(at))
        return at.scope.once((among, self._aliases), lambda: Lexicon(((each, each) for each in among), self._aliases))

    def write(self, value: str, pen: Pen[Setting]) -> str:
        return pen.word(value)

    def picks(self, at: Context[Setting]) -> Iterable[Pick[str]]:
        return ((Option(each, plain_label(each)), each) for each in self._among(at))


class WholeNumber(Kind[Setting, int], TakesItsName):
    """A whole number within limits. It takes a sign only where it can be negative."""

    usage = "N"
    is_independent = True

    def __init__(self, lowest: int = 0, highest: int = MAX_NUMBER, called: str = "") -> None:
        """A refusal calls it by the name of its field, unless it is `called` something else."""
        self._lowest, self._highest, self._called = lowest, highest, called
        self.what = called.lower() or "a number"

    def named(self, word: str) -> Kind[Any, Any]:
        named = WholeNumber(self._lowest, self._highest, self._called or word)
        named.what = self.what
        return named

    def read(self, at: Cursor[Setting]) -> Iterator[Match[int]]:
        text = without_separators(at.word.keyword or at.word.text)
        if _WHOLE.fullmatch(text) and (self._lowest < 0 or not at.word.sign or at.peek(-1).key):
            yield at.match(whole_number(text, self._called or "That", self._lowest, self._highest), cost=SHAPE)

    def missed(self, at: Cursor[Setting]) -> Refusal:
        if not at.word.is_plain:
            return super().missed(at)
        return Refusal(f"{self._called or 'That'} needs a whole number, not “{at.word.text}”.")

    def ask(self, at: Asking[Setting]) -> int | None:
        return at.whole(self)


class Decimal(Kind[Setting, float]):
    """A number that can have a fraction, such as 1.5."""

    usage, what = "N", "a number"

    def __init__(self, called: str, highest: int = MAX_NUMBER) -> None:
        self._called, self._highest = called, highest

    def read(self, at: Cursor[Setting]) -> Iterator[Match[float]]:
        if re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]{1,4})?", at.word.text) and float(at.word.text) <= self._highest:
            yield at.match(float(at.word.text), cost=SHAPE)

    def missed(self, at: Cursor[Setting]) -> Refusal:
        if not at.word.is_plain:
            return super().missed(at)
        return Refusal(
            f"{self._called} needs a number from 0 to {self._highest:,}, such as 4 or 1.5, not “{at.word.text}”."
        )

    def ask(self, at: Asking[Setting]) -> float | None:
        return at.whole(self)


class Signed(Kind[Setting, int]):
    """A number with its sign, such as a modifier."""

    usage, what = "+N", "a modifier such as +2"
    is_independent = True

    def __init__(self, most: int = MAX_NUMBER) -> None:
        self._most = most

    def read(self, at: Cursor[Setting]) -> Iterator[Match[int]]:
        is_apart = at.word.keyword in ("+", "-")
        text = without_separators(at.word.keyword + (at.peek().keyword if is_apart else ""))
        if at.word.sign and _WHOLE.fullmatch(text):
            number = whole_number(text, "A modifier", -self._most, self._most)
            yield at.match(number, 2, SLIGHT) if is_apart else at.match(number, 1, SHAPE)

    def write(self, value: int, pen: Pen[Setting]) -> str:
        return f"{value:+}"

    def ask(self, at: Asking[Setting]) -> int | None:
        return at.whole(WholeNumber(-self._most, self._most, at.label))


class Count(Kind[Setting, int]):
    """How many there are, as x3 or 3x."""

    usage, what = "xN", "a count such as x2"
    is_independent = True

    def __init__(self, highest: int, called: str = "The count") -> None:
        self._highest, self._called = highest, called

    def read(self, at: Cursor[Setting]) -> Iterator[Match[int]]:
        count = 2 if at.word.keyword in ("x", "×") else 1
        if found := _COUNT.fullmatch(without_separators(at.word.keyword + (at.peek().keyword if count > 1 else ""))):
            yield at.match(whole_number(found[1] or found[2], self._called, 1, self._highest), count, SHAPE)

    def write(self, value: int, pen: Pen[Setting]) -> str:
        return f"x{value}"

    def ask(self, at: Asking[Setting]) -> int | None:
        return at.but(hint=at.hint or "1").whole(WholeNumber(1, self._highest, self._called))


class OrWord(Kind[S, Any]):
    """Another kind, or else a fixed word that stands for a value of its own, as `all` and `none` do."""

    def __init__(self, kind: Kind[S, Any], **words: object) -> None:
        self._kind, self._words = kind, words
        self._labels: Mapping[str, str] = {}
        self.usage, self.what, self.fillers = "|".join([kind.usage, *words]), kind.what, kind.fillers
        self.is_subject, self.is_own_words = kind.is_subject, kind.is_own_words

    def read(self, at: Cursor[S]) -> Iterable[Match[Any]]:
        """A name that is such a word needs quotes, unless it has more words."""
        if at.word.keyword not in self._words:
            return self._kind.read(at)
        longer = [] if self.is_own_words else [each for each in self._kind.read(at) if each.end > at.index + 1]
        return [at.match(self._words[at.word.keyword]), *longer]

    def options(self, at: Context[S]) -> Iterable[str]:
        return (*self._kind.options(at), *self._words)

    def missed(self, at: Cursor[S]) -> Refusal:
        return self._kind.missed(at)

    def write(self, value: Any, pen: Pen[S]) -> str:
        word = next((word for word, each in self._words.items() if each == value and type(each) is type(value)), "")
        return word or self._kind.write(value, pen)

    def labelled(self, **labels: str) -> Self:
        """What a dialog calls the fixed words. It offers only those that have a label."""
        self._labels = labels
        return self

    def _fixed(self) -> list[Pick[Any]]:
        values = {word: NOTHING if value is None else value for word, value in self._words.items()}
        return [(Option(f"={word}", label), values[word]) for word, label in self._labels.items()]

    def ask(self, at: Asking[S]) -> Any:
        if self._kind.is_picked:
            fixed = [value for _, value in self._fixed()]
            others = [(option, value) for option, value in self._kind.picks(at) if value not in fixed]
            return at.choice([*others, *self._fixed()], "As usual")
        places = [(at.part(option.value[1:], option.label), value) for option, value in self._fixed()]
        is_replaced = any(at.answers.get(place.name) == ON for place, _ in places)
        own = None if is_replaced else self._kind.ask(at)
        return next(iter([value for place, value in places if place.switch()]), own)


class Scattered(Kind[S, tuple[T, ...]]):
    """A list whose parts can stand anywhere among a command's other words. A subclass reads each in `more`."""

    def read(self, at: Cursor[S]) -> Iterable[Match[tuple[T, ...]]]:
        return self.more(at, ())

    def options(self, at: Context[S]) -> Iterable[str]:
        return self.more_options(at, ())


class Several(Kind[S, tuple[T, ...]]):
    """A list with commas between its parts, each of one kind."""

    between = ","
    """What is written between the parts."""

    def __init__(self, each: Kind[S, T], most: int, usage: str = "") -> None:
        self.each, self.most = each, most
        self.usage, self.what, self.fillers = usage or f"{each.usage},...", each.what, each.fillers
        self.keywords, self.is_own_words, self.is_independent = each.keywords, each.is_own_words, each.is_independent

    def separator(self, at: Cursor[S]) -> Match[None] | None:
        """The words here that part one from the next."""
        return at.match(None) if at.word.raw == "," else None

    def read(self, at: Cursor[S]) -> Iterator[Match[tuple[T, ...]]]:
        lists: list[Match[tuple[T, ...]]] = [match.giving((match.value,)) for match in self.each.read(at)]
        least: dict[int, int] = {}
        for so_far in lists:
            if least.setdefault(so_far.end, so_far.cost) < so_far.cost:
                continue
            least[so_far.end] = so_far.cost
            at.reading.spend(STEPS_FOR_A_PART)
            following = self._going_on(at.moved_to(so_far.end), so_far)
            lists += following
            if not (following and at.moved_to(so_far.end).word.raw == ","):
                yield so_far

    def _going_on(self, at: Cursor[S], so_far: Match[tuple[T, ...]]) -> list[Match[tuple[T, ...]]]:
        """The list with one more part."""
        if (separator := self.separator(at)) is None:
            return []
        if len(so_far.value) >= self.most:
            at.moved_to(separator.end).fail(Refusal(f"This list can have at most {self.most:,} parts."))
            return []
        before, following = so_far.followed_by(separator, so_far.value), at.moved_to(separator.end).need(self.each)
        return [before.followed_by(match, (*so_far.value, match.value)) for match in following]

    def options(self, at: Context[S]) -> Iterable[str]:
        return self.each.options(at)

    def missed(self, at: Cursor[S]) -> Refusal:
        return self.each.missed(at)

    def write(self, value: tuple[T, ...], pen: Pen[S]) -> str:
        return self.between.join(self.each.write(each, pen) for each in value)

    def ask(self, at: Asking[S]) -> tuple[T, ...] | None:
        """Ticks where the parts can be listed. Otherwise one more can be given after each."""
        if self.each.is_picked:
            return at.several(self.each.picks(at)) or None
        found: list[T] = []
        while len(found) < self.most:
            place = at.part(
                str(len(found)), "Another" if found else at.label, at.is_required and not found, hint=at.hint
            )
            if (value := self.each.ask(place)) is None:
                break
            found.append(value)
        return tuple(found) or None


class Nested(Kind[Setting, G]):
    """A group or a command as one value, whose words stand together."""

    def __init__(self, *groups: type[G], usage: str = "", what: str = "") -> None:
        self._groups, self.what = groups, what or self.what
        self.usage = usage or plain_order(groups[0]).usage

    def read(self, at: Cursor[Setting]) -> Iterable[Match[G]]:
        return [match for match in at.nested(*self._groups) if match.end > at.index]

    def options(self, at: Context[Setting]) -> Iterable[str]:
        firsts = (plain_order(group).placed[:1] for group in self._groups)
        return (word for first in firsts for each in first for word in each.options(at))

    def write(self, value: G, pen: Pen[Setting]) -> str:
        return pen.nested(value)

    def ask(self, at: Asking[Setting]) -> G | None:
        if not self._groups[1:]:
            return at.group(self._groups[0])
        openings = ((plain_order(each).placed[0].kind.usage, each) for each in self._groups)
        group = at.choice((Option(word, plain_label(word)), each) for word, each in openings)
        return at.part(group.__name__, at.label, required=True).group(group) if group else None
