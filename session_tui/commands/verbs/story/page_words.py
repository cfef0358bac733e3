"""Taking a page's title from a line. Titles are looked up among those that the seat may read."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.words import Word, text_of
from session_tui.errors import Incomplete, Refusal
from session_tui.game.deeds.model import Deed
from session_tui.game.notebook import scenes
from session_tui.game.notebook.model import WITH_PARTY
from session_tui.game.notebook.pages import Notebook
from session_tui.views.notebook import Reader

MAX_TITLE_WORDS = 12
MAX_COMPARED = 200
_BEGIN_A_TITLE = ("the", "a", "an", "old", "new", "my")


def reader_of(call: Call) -> Reader:
    campaign = call.services.campaign
    return Reader(campaign.head.state, call.seat, call.services.binder, campaign.unshelve)


def notebook_of(call: Call) -> Notebook:
    """The notebook that this seat writes in: the campaign's, or a player's own."""
    if call.seat.role == "watcher":
        raise Refusal("This seat only watches.")
    if owner := call.seat.character:
        # What a player writes is no step of the game. Their preview begins from a state that has no notebooks.
        call.is_step, call.tx.state.own_notes = False, call.services.campaign.head.state.own_notes
    return Notebook(call.tx, owner, reader_of(call).received if owner else None)


def find_title(reader: Reader, text: str) -> str | None:
    """`mill` is The Mill. Between the Old Mill and the Miller it is refused, since the wrong one might be shown."""
    if exact := reader.title_of(text) or (reader.title_of(f"the {text}") if text else None):
        return exact
    # Matching by every word is slow among thousands, so only those that hold the text are tried.
    stem = names.split_number(text)[0]
    titles = [(title, title) for title in reader.titles() if stem in names.fold(title)]
    found = names.find(text, titles, reader.aliases())
    word = f" {text.casefold()} "
    spelt = [title for title, _ in titles if word in f" {title.casefold()} "]
    if found and spelt and found not in spelt:
        raise Incomplete(f"“{text}” could be {found} or {spelt[0]}. Type more of it.")
    return found


def _near(reader: Reader, text: str) -> str | None:
    alike = [title for title in reader.titles() if names.fold(title)[:2] == names.fold(text)[:2]]
    return names.nearest(text, alike[:MAX_COMPARED])


def pick_title(reader: Reader, text: str) -> str:
    if title := find_title(reader, text):
        return title
    near = _near(reader, text)
    raise Refusal(f"There is no page “{text}”." + (f" Did you mean {near}?" if near else ""))


def take_whole_title(call: Call, reader: Reader) -> str:
    """The title that the rest of the line names."""
    if not call.words:
        call.words.offer(reader.titles())
        raise Incomplete("Give a page's title.")
    return pick_title(reader, call.words.text())


def take_title_words(call: Call, reader: Reader, mark: str = "") -> list[Word]:
    """The words at the start of the line that spell out a title, or else the first alone. `mark` comes before it."""
    if not call.words:
        call.words.offer(reader.titles())
        raise Incomplete("Give a page's title.")
    words = list(call.words)[:MAX_TITLE_WORDS]
    words[0] = Word(words[0].raw.removeprefix(mark), words[0].start)
    lengths = range(len(words) if words[0].keyword else 1, 1, -1)
    spelt = (n for n in lengths if names.fold(words[n - 1].text) and reader.title_of(text_of(words[:n])))
    length = next(spelt, 1)
    call.words.split_off(list(call.words)[:length])
    return words[:length]


def title_may_go_on(text: Sequence[Word]) -> bool:
    """As in Salt Quay A stinking wharf, where the article begins the text and Quay may end the title."""
    leading = list(takewhile(lambda word: word.raw.isalpha() and word.raw.istitle(), text))
    return any(word.keyword in ("a", "an", "the") for word in leading[1:])


def new_title(call: Call, words: Sequence[Word]) -> str:
    title = read_name(call, words, "title")
    if any(sign in title for sign in "[]|"):
        raise Refusal("A title cannot have [, ] or | in it, since no link could name it.")
    if len(words) == 1 and words[0].keyword in _BEGIN_A_TITLE:
        raise Refusal("Put a new title of several words in quotes.")
    return title


def found_or_new_title(call: Call, reader: Reader, words: Sequence[Word]) -> str:
    """In quotes, a title is just what it says. Without, a slip is refused before it can begin a page."""
    text = text_of(words)
    if not text:
        raise Incomplete("Give a page's title.")
    if not words[0].keyword:
        aliased = (title for name, title in reader.aliases() if names.fold(name) == names.fold(text))
        return reader.title_of(text) or next(aliased, "") or new_title(call, words)
    if len(words) == 1 and words[0].keyword in _BEGIN_A_TITLE and not reader.title_of(text):
        raise Refusal("Put a new title of several words in quotes.")
    if title := find_title(reader, text):
        return title
    if near := _near(reader, text):
        raise Refusal(f"There is no page “{text}”. Did you mean {near}? For a new page, put its title in quotes.")
    return new_title(call, words)


def scene_titles(reader: Reader) -> list[str]:
    return [page.title for page in reader.pages.values() if page.is_scene]


def scene_title(call: Call, reader: Reader, words: Sequence[Word]) -> str:
    """A scene has the first claim, so that `mill` is The Mill and not the Miller."""
    text = text_of(words)
    if words[0].keyword and text and not reader.pages.get(names.fold(text)):
        places = [(page.title, page.title) for key, page in reader.pages.items() if key not in reader.people]
        known = [(title, title) for title in scene_titles(reader)]
        if title := names.find(text, known) or names.find(text, places):
            return title
    return found_or_new_title(call, reader, words)


def _places(reader: Reader) -> Iterator[str]:
    """What in= can be. The pages are read only if a completion is wanted."""
    yield from (*scene_titles(reader), "here", "party", "none")


def read_scene(call: Call) -> str | None:
    """The value for a character's `scene` that in= gives. None if the line has no in=."""
    if not call.seat.is_gm:
        return None
    reader = reader_of(call)
    word = call.words.option("in", _places(reader))
    if word is None:
        return None
    present = call.tx.state.scene.page if call.tx.state.scene else ""
    if word.keyword in ("here", "party", "none"):
        return {"here": present, "party": WITH_PARTY, "none": ""}[word.keyword]
    title = scene_title(call, reader, [word])
    if not reader.title_of(title):
        call.tx.record(Deed("scene-new", name=title))
    return scenes.as_scene(call.tx, title).id
