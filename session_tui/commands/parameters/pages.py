"""The kinds of parameter that name a page. Each value has its title, since a page that is yet to be written has no id.

A notebook can be too large to rank all of its titles at each keystroke, so these kinds keep no `Lexicon`.
"""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

from msgspec import Struct

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.scope import Scope
from session_tui.errors import Incomplete, Missing, Refusal
from session_tui.game import roster
from session_tui.game.model.characters import Character
from session_tui.game.model.notebook import NotebookPage
from session_tui.game.notebook.pages import Notebook, tidy_title
from session_tui.game.page_names import split_target
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.fit import OWN, START, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.lexicon import MAX_NAME_WORDS
from session_tui.grammar.own_words import NewName
from session_tui.grammar.setting import Context
from session_tui.grammar.vocabulary import BEFORE_A_NEW_NAME, PLACES
from session_tui.grammar.words import text_of
from session_tui.quoting import quoted
from session_tui.text import brief

if TYPE_CHECKING:
    from session_tui.views.notebook import Reader

MAX_COMPARED = 200
_BEGIN_A_TITLE = ("the", "a", "an", "old", "new", "my")
_ANY_NAME = NewName("title")
_WITHIN_A_TITLE = ("of", "the", "a", "an", "and", "in", "on", "at", "to", "for", "from")
_ONLY_IN_A_TEXT = re.compile(r"^[^\w(]|^An? [a-z]|[.!][\"'”’)*_]*$|\w{4}[.!?] |: [^A-Z]|%%|\[\[|=")
"""A dash or other mark at its head, a sentence's end, a label, or markup."""


def _found(reader: "Reader", text: str) -> str | None:
    """The title that a text means, if any: `mill` is The Mill. A doubt is refused, lest the wrong page be shown."""
    if exact := reader.title_of(text) or reader.title_of(f"the {text}"):
        return exact
    stem = names.split_number(text)[0]
    titles = [(title, title) for title in reader.titles() if stem in names.fold(title)]
    found = names.find(text, titles, reader.aliases())
    word = f" {text.casefold()} "
    spelt = [title for title, _ in titles if word in f" {title.casefold()} "]
    if found and spelt and found not in spelt:
        raise Incomplete(f"“{text}” could be {found} or {spelt[0]}. Type more of it.")
    return found


def _near(reader: "Reader", text: str) -> str | None:
    start = names.fold(text)[:2]
    return names.nearest(text, [title for title in reader.titles() if names.fold(title)[:2] == start][:MAX_COMPARED])


def _no_page(reader: "Reader", text: str, advice: str = "") -> Refusal:
    if reader.missing:
        return Missing(f"The page “{text}” may not have arrived yet. {reader.missing}")
    near = _near(reader, text)
    return Refusal(f"There is no page “{text}”." + (f" Did you mean {near}?" if near else "") + advice)


def _is_plainly_a_text(text: str) -> bool:
    """Whether these words, after a title's first, cannot be taken for the rest of that title."""
    small = [word for word in text.split() if word[0].islower() and word not in _WITHIN_A_TITLE]
    return bool(_ONLY_IN_A_TEXT.search(text)) or len(small) > 2


class KnownPage(Kind[Scope, str]):
    """A page that this seat may read. Its title can be spelt out without quotes, or shortened to one word."""

    usage, what = "PAGE", "a page's title"
    is_independent = True
    mark = ""
    """The sign that comes before the title."""

    def __init__(self, is_last: bool = False) -> None:
        """Where no other parameter follows, all the words up to a keyword or a key are the title."""
        self._is_last = is_last

    def text(self, at: Cursor[Scope], count: int) -> str:
        return text_of(at.rest()[:count]).removeprefix(self.mark)

    def length(self, at: Cursor[Scope]) -> int:
        """How many words are taken for a title that is not spelt out."""
        if not self._is_last:
            return len(at.unspaced())
        ends = (count for count, word in enumerate(at.rest()) if word.key or word.keyword in at.keywords)
        # With its capital, a keyword can begin a title, as in Secret Door.
        return next((count for count in ends if count or not at.word.raw.istitle()), len(at.rest()))

    def spelt_out(self, at: Cursor[Scope]) -> list[Match[str]]:
        """Quotes hold a whole title. A dash is no part of one's end, though titles are compared without theirs."""
        words = at.rest()[: MAX_NAME_WORDS if at.word.keyword else 1]
        ends = (n for n, word in enumerate(words, 1) if names.fold(word.text) and at.peek(n).start != word.end)
        return [at.match(title, n) for n in ends if (title := at.scope.pages.title_of(self.text(at, n)))]

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        if not (at.word.is_plain and at.word.raw.startswith(self.mark)):
            return ()
        spelt, count = self.spelt_out(at), self.length(at)
        if any(each.end >= at.index + count for each in spelt) or not names.fold(text := self.text(at, count)):
            return spelt
        try:
            return [*spelt, *self.otherwise(at, text, count)]
        except Refusal as refusal:  # As a doubt, it keeps these words from being taken for something else.
            return [*spelt, Match(text, at.index + count, START, refusal)]

    def otherwise(self, at: Cursor[Scope], text: str, count: int) -> Iterable[Match[str]]:
        """What so many words name, which are no page's whole title."""
        if title := _found(at.scope.pages, text):
            return [at.match(title, count, START)]
        raise _no_page(at.scope.pages, text)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return at.scope.pages.titles()

    def write(self, value: str, pen: Pen[Scope]) -> str:
        is_safe = self._is_last and pen.scope.pages.title_of(value) and value.lower() not in PLACES
        return self.mark + (pen.name(value) if is_safe else quoted(value))

    def ask(self, at: Asking[Scope]) -> str | None:
        """A notebook can have too many pages to list them all, so the title is typed."""
        text = at.text(Option(title, title) for title in self.options(at))
        return at.read(self, text and self.mark + quoted(text))


class PageToRead(KnownPage):
    """The page that all the rest of a line names. Several words that name none are left to be a title and its text."""

    usage = "TITLE"

    def otherwise(self, at: Cursor[Scope], text: str, count: int) -> Iterable[Match[str]]:
        if count == len(at.unspaced()):
            return super().otherwise(at, text, count)
        title = names.fold(at.peek(count - 1).text) and _found(at.scope.pages, text)
        return [at.match(title, count, START)] if title else ()


def _new_title(at: Cursor[Scope], text: str, count: int) -> Match[str]:
    """In quotes it can be anything. Without, it is no amount, and no word that only begins a title."""
    bare = text.lower() if count == 1 and at.word.keyword else ""
    for ahead, word in enumerate(at.rest()[:count]):
        typed = word._replace(keyword=bare) if bare else word
        if word.key or bare.isdecimal() or _ANY_NAME.is_foreign(at, typed):
            raise Refusal(f"“{at.peek(ahead).text}” does not look like a title. Put the title in quotes if it is one.")
    if bare in _BEGIN_A_TITLE:
        raise Refusal("Put a new title of several words in quotes.")
    return at.match(tidy_title(text), count, OWN * count)


class PageOrNew(KnownPage):
    """A page, or the title of a new one. In quotes it is just what it says. Without, a slip begins no page."""

    def otherwise(self, at: Cursor[Scope], text: str, count: int) -> Iterable[Match[str]]:
        reader = at.scope.pages
        if self.spelt_out(at) and not self._is_last:
            return ()
        if at.word.is_quoted:  # The quotes say where the title ends.
            count = len(at.unspaced())
            return [at.match(reader.title_to_write(self.text(at, count)), count, START)]
        if text.lower() not in _BEGIN_A_TITLE:
            if title := _found(reader, text):
                return [at.match(title, count, START)]
            if _near(reader, text):
                raise _no_page(reader, text, " For a new page, put its title in quotes.")
        return [_new_title(at, text, count)]


class MarkedPage(PageOrNew):
    """A page or a new one, after an @ that sets it apart from a text."""

    usage, what, mark = "@PAGE", "a page's title after @", "@"

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return ()


class PageToBegin(KnownPage):
    """The title before a page's first text. It is never short for another."""

    usage = "TITLE"

    def otherwise(self, at: Cursor[Scope], text: str, count: int) -> Iterable[Match[str]]:
        if self.spelt_out(at) or at.after(count).is_end:
            return ()
        # In `Salt Quay A stinking wharf`, the article begins the text, and Quay may end the title.
        for ahead, word in enumerate(at.rest()[count:] if at.word.keyword else ()):
            if not (word.raw.isalpha() and word.raw.istitle()):
                break
            if ahead and word.keyword in ("a", "an", "the"):
                raise Refusal("Where does the title end? Put it in quotes.")
        return [_new_title(at, text, count)]

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        """The same verb reads a page, so without quotes a line that could all be a title begins none."""
        found = [each for each in super().read(at) if each.end < len(at.words)]
        if at.word.is_quoted or not found:
            return found
        reader, whole = at.scope.pages, at.rest_as_typed()
        sure = [each for each in found if _is_plainly_a_text(at.moved_to(each.end).rest_as_typed())]
        is_a_slip = len(at.rest()) <= MAX_NAME_WORDS and len(_near(reader, whole) or "") > len(whole) - 3
        if is_a_slip or not sure:
            doubt = _no_page(reader, brief(whole, 80), " To begin one, put its title in quotes before its text.")
            return [Match(each.value, each.end, each.cost, doubt) for each in found]
        return sure

    def ask(self, at: Asking[Scope]) -> str | None:
        title = at.own_words(_ANY_TITLE)
        return title and (at.scope.pages.title_of(title) or title)


class NewTitle(KnownPage):
    """Another title for a page, whatever pages there are."""

    usage, what, fillers = "TITLE", "the new title", BEFORE_A_NEW_NAME
    is_own_words = True

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        count = self.length(at)
        if count == 1 and at.word.raw in self.fillers:
            raise Incomplete(f"Give {self.what}.")
        return [_new_title(at, self.text(at, count), count)] if count else ()

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return ()

    def write(self, value: str, pen: Pen[Scope]) -> str:
        return quoted(value)


_ANY_TITLE = NewTitle(is_last=True)


def scene_titles(reader: "Reader") -> list[str]:
    return [page.title for page in reader.pages.values() if page.is_scene]


def _heroes_apart(scope: Scope) -> list[Character]:
    """All of the party, if it is split."""
    return [who for who in scope.known.characters.values() if not who.npc] if scope.known.apart else []


class SceneTitle(PageOrNew):
    """A scene, any other page, or a new one. They have their claims in that order, so `mill` is not the Miller."""

    usage, what = "TITLE", "a scene's title"

    def spelt_out(self, at: Cursor[Scope]) -> list[Match[str]]:
        written = at.scope.pages.pages
        return [each for each in super().spelt_out(at) if at.word.is_quoted or names.fold(each.value) in written]

    def otherwise(self, at: Cursor[Scope], text: str, count: int) -> Iterable[Match[str]]:
        reader, stem = at.scope.pages, names.split_number(text)[0]
        if at.word.keyword and (self._is_last or not self.spelt_out(at)):
            fitting = [(key, page) for key, page in reader.pages.items() if stem in key]
            known = [(page.title, page.title) for _, page in fitting if page.is_scene]
            places = [(page.title, page.title) for key, page in fitting if key not in reader.people]
            heroes = [(who.name, who.name) for who in _heroes_apart(at.scope)]
            if title := names.find(text, known) or names.find(text, heroes) or names.find(text, places):
                return [at.match(title, count, START)]
        return super().otherwise(at, text, count)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        heroes = (who.name for who in _heroes_apart(at.scope))
        return (*scene_titles(at.scope.pages), *heroes, *(page.title for page in at.scope.pages.pages.values()))

    def write(self, value: str, pen: Pen[Scope]) -> str:
        return super().write(value, pen) if names.fold(value) in pen.scope.pages.pages else quoted(value)


def hero_meant(call: Call, title: str) -> Character | None:
    """The one of the party whose name stands in place of a scene's title, unless a scene is called so."""
    who = roster.named(call.known, title)
    return who if who and not who.npc and who.name not in scene_titles(call.scope.pages) else None


class TableOnPage(Struct, frozen=True):
    """A random table, by its page's title and the heading that it is under, if one is given."""

    title: str
    heading: str = ""

    @property
    def label(self) -> str:
        return f"{self.title}#{self.heading}" if self.heading else self.title

    def page(self, call: Call) -> NotebookPage:
        """Its page. It is refused if that has no such table."""
        from session_tui.game.notebook import tables  # Every table loads this module, and few roll on a page.

        notebook = Notebook(call.tx)
        page = notebook.page(self.title)
        tables.table_of(notebook, page, self.heading)
        return page


class TableNamed(Kind[Scope, TableOnPage]):
    """PAGE, or PAGE#HEADING for one of a page's several tables."""

    usage, what = "PAGE", "a page that has a table or a list"
    is_independent = True
    _page = KnownPage(is_last=True)

    def read(self, at: Cursor[Scope]) -> Iterator[Match[TableOnPage]]:
        count = self._page.length(at)
        name, heading = split_target(text := self._page.text(at, count))
        if name == text or at.scope.pages.title_of(text):
            yield from (each.giving(TableOnPage(each.value)) for each in self._page.read(at))
        elif title := names.fold(name) and _found(at.scope.pages, name.strip()):
            yield at.match(TableOnPage(title, heading), count, START)
        else:
            raise _no_page(at.scope.pages, name.strip())

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (page.title for page in at.scope.pages.pages.values())

    def write(self, value: TableOnPage, pen: Pen[Scope]) -> str:
        return pen.name(value.label)

    def ask(self, at: Asking[Scope]) -> TableOnPage | None:
        return at.own_words(self, self.options(at))


TableToDraw = Annotated[TableOnPage, TableNamed()]
"""In `run`, `self.table.page(call)` is the page, and `.heading` and `.label` are the rest."""
