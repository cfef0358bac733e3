"""The type of a parameter, and what it is given to read words with and to write them."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from session_tui.errors import Incomplete, Refusal
from session_tui.grammar.asking import Asking, Pick
from session_tui.grammar.fit import BARE_KEY, SLIGHT, WHOLE, Match
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context, S_co, Setting
from session_tui.grammar.vocabulary import FILLERS
from session_tui.grammar.words import NO_WORD, Word, split, unspaced
from session_tui.quoting import quoted

S = TypeVar("S", bound=Setting)
S_contra = TypeVar("S_contra", bound=Setting, contravariant=True)
T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

SHORT_RUN = 300
_NEEDS_NO_QUOTES = re.compile(r"[^\W\d_][\w'’.-]*")


class LineSearch(Protocol):
    """The search of a line, as a kind sees it."""

    line: str
    words: Sequence[Word]
    opens_with_a_verb: bool

    def fail(self, at: "Cursor[Any]", refusal: Refusal) -> None: ...

    def expect(self, at: "Cursor[Any]", options: Callable[[], Iterable[str]]) -> None: ...

    def spend(self, steps: int) -> None: ...

    def nested(self, at: "Cursor[Any]", groups: Sequence[type]) -> list[Match[Any]]: ...


class Cursor(Context[S_co]):
    """A place in a line, in one reading of the words before it."""

    __slots__ = ("index", "reading", "trail", "word")

    def __init__(self, context: Context[S_co], reading: LineSearch, index: int, trail: Any) -> None:
        self.scope, self.values, self.outer = context.scope, context.values, context.outer
        self.reading, self.index, self.trail = reading, index, trail
        self.word: Word = reading.words[index] if index < len(reading.words) else NO_WORD

    @property
    def words(self) -> Sequence[Word]:
        """All the words of the line."""
        return self.reading.words

    @property
    def is_end(self) -> bool:
        return self.word is NO_WORD

    @property
    def keywords(self) -> frozenset[str]:
        """The plain words that mean something anywhere in this command, such as force."""
        keywords: frozenset[str] = self.trail.form.keywords
        return keywords

    @property
    def keys(self) -> frozenset[str]:
        """The keys that the command declares, without their equals signs."""
        keys: frozenset[str] = self.trail.form.keys
        return keys

    def peek(self, ahead: int = 1) -> Word:
        at = self.index + ahead
        return self.words[at] if 0 <= at < len(self.words) else NO_WORD

    def moved_to(self, index: int) -> "Cursor[S_co]":
        return Cursor(self, self.reading, index, self.trail)

    def after(self, count: int = 1) -> "Cursor[S_co]":
        return self.moved_to(self.index + count)

    def match(self, value: T, count: int = 1, cost: int = WHOLE) -> Match[T]:
        """The value, as read from this many words here."""
        return Match(value, self.index + count, cost)

    def rest(self) -> Sequence[Word]:
        """The words from here on. Whoever asks for them may go through them all, so a long run counts as steps."""
        self.reading.spend(max(0, len(self.words) - self.index - SHORT_RUN) // 10)
        return self.words[self.index :]

    def rest_as_typed(self) -> str:
        return "" if self.is_end else self.reading.line[self.word.start :].strip()

    def unspaced(self) -> Sequence[Word]:
        """The words from here to the next space, for a value that has its own commas."""
        return self.words[self.index : unspaced(self.words, self.index)]

    def look_up(self, lexicon: Lexicon[H], whole_only: bool = False) -> list[Match[H]]:
        """What the words here name."""
        self.reading.spend(1 + len(lexicon) // 100)
        return lexicon.read(self.words, self.index, whole_only or (self.reading.opens_with_a_verb and not self.index))

    def look_up_among_others(self, lexicon: Lexicon[H]) -> list[Match[H]]:
        """As `look_up`, where other parameters could stand too. A word of the command is never short for a name."""
        keyword = self.word.keyword
        return self.look_up(lexicon, keyword in self.keywords or keyword in self.keys or keyword in FILLERS)

    def key(self, keys: Lexicon[H]) -> list[Match[H]]:
        """The key that stands here: KEY=, the start of one with its =, or a whole one without."""
        if self.word.key:
            found = keys.read([Word(self.word.key, self.word.key)], 0)
            return [Match(each.value, self.index + 1, each.cost, each.doubt) for each in found]
        bare = keys.whole(self.word.keyword) if self.word.keyword and self.peek().is_plain else None
        return [self.match(key, cost=BARE_KEY) for key in bare.found] if bare else []

    def read(self, kind: "Kind[S_co, T]") -> list[Match[T]]:
        """The ways to read the words here as that kind, after one of its fillers or with none."""
        if self.is_end:
            self.reading.expect(self, lambda: kind.options(self))
            return []
        found = self.attempt(kind.read)
        # With its capital, a filler begins the user's own words, as in As You Like It.
        filler = self.word.raw if kind.is_own_words else self.word.keyword
        if filler in kind.fillers and not self.after().is_end:
            found += [each.giving(each.value, SLIGHT) for each in self.after().attempt(kind.read)]
        return found

    def need(self, kind: "Kind[S_co, T]") -> list[Match[T]]:
        """As `read`, where nothing else can stand, such as after a key. So a miss is a reason to refuse the line."""
        found = self.read(kind)
        if not found:
            self.fail(kind.missed(self))
        return found

    def attempt(self, read: "Callable[[Cursor[S_co]], Iterable[Match[T]]]") -> list[Match[T]]:
        """What a reader gives before it ends or refuses."""
        found: list[Match[T]] = []
        try:
            for match in read(self):
                found.append(match)
        except Refusal as refusal:
            self.fail(refusal)
        return found

    def fail(self, refusal: Refusal) -> None:
        """Note why the words here are wrong. It is told if no reading of the line gets further."""
        self.reading.fail(self, refusal)

    def nested(self, *groups: type[T]) -> list[Match[T]]:
        """The best reading of each run of words from here as one of these groups or commands."""
        return self.reading.nested(self, groups)


class Pen(Context[S_co]):
    """What a value is written with."""

    __slots__ = ("by_id", "careful", "write_group")

    def __init__(self, context: Context[S_co], careful: bool, by_id: bool, write_group: Callable[..., str]) -> None:
        self.scope, self.values, self.outer = context.scope, context.values, context.outer
        self.careful = careful
        """Quote all that can be quoted, since the plain form would be read otherwise."""
        self.by_id = by_id
        """The words are to be stored, so they must outlast a rename."""
        self.write_group = write_group

    def name(self, text: str) -> str:
        """A name or a title, in quotes unless it is one plain word."""
        return text if not self.careful and _NEEDS_NO_QUOTES.fullmatch(text) else quoted(text)

    def word(self, text: str) -> str:
        """A word of the rules, such as a skill's key."""
        return text if [word.text for word in split(text) if word.is_plain] == [text] else quoted(text)

    def nested(self, group: object) -> str:
        """A group or a command that `Cursor.nested` read."""
        return self.write_group(group, self)


class Kind(Generic[S_contra, T]):
    """The type of a parameter: how its values are read from words, completed, described and written back."""

    usage = "WORD"
    """What stands for it in a usage line."""
    what = "a word"
    """What a refusal calls it."""
    fillers: tuple[str, ...] = ()
    """The small words that may stand before it, from `vocabulary.py`."""
    keywords: tuple[str, ...] = ()
    """The fixed words that it reads. A new name cannot have them without quotes."""
    is_own_words = False
    """It takes any words, so its key always needs the equals sign."""
    is_subject = False
    """It names characters, so as a command's first parameter it can stand before the verb."""
    is_independent = False
    """It reads the same whatever came before, so the readings of a line can share the work."""

    def read(self, at: Cursor[S_contra]) -> Iterable[Match[T]]:
        """Each way to read the words here. It refuses only words that are plainly meant for it, and are wrong."""
        raise NotImplementedError

    def more(self, at: Cursor[S_contra], value: T) -> Iterable[Match[T]]:
        """For a value that later words add to: each way in which those here do. It is asked at the line's end too."""
        return ()

    def options(self, at: Context[S_contra]) -> Iterable[str]:
        """The words that could stand here, likeliest first. One that ends in = is a key."""
        return ()

    def more_options(self, at: Context[S_contra], value: T) -> Iterable[str]:
        """The words that `more` could take."""
        return ()

    def more_what(self, at: Context[S_contra], value: T) -> Iterable[str]:
        """What a refusal calls the words that `more` could take."""
        return ()

    def missed(self, at: Cursor[S_contra]) -> Refusal:
        """Why the line is refused, if this must stand here and does not."""
        if at.is_end or at.word.key:
            return (Incomplete if at.is_end else Refusal)(f"Give {self.what}{'' if at.is_end else ' first'}.")
        return Refusal(f"“{at.word.text}” is not {self.what}.")

    def write(self, value: T, pen: Pen[S_contra]) -> str:
        """The words that `read` takes for this value."""
        return str(value)

    def picks(self, at: Context[S_contra]) -> Iterable[Pick[T]]:
        """For a kind whose values can all be listed: those that a dialog offers, likeliest first."""
        return ()

    @property
    def is_picked(self) -> bool:
        return type(self).picks is not Kind.picks

    def ask(self, at: Asking[S_contra]) -> T | None:
        """Show the controls for it in a dialog, and give the value that their answers come to, if they come to one."""
        return at.choice(self.picks(at), "Not set") if self.is_picked else at.typed(self)
