"""Finding the bestiary entry that a line names."""

from collections.abc import Callable, Iterable
from itertools import takewhile

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.words import Word
from session_tui.errors import Refusal
from session_tui.game.bestiary.model import Creature
from session_tui.game.bestiary.volumes import Index
from session_tui.game.goods.items import singulars
from session_tui.text import listed

MAX_COMPARED = 200
MAX_NAME_WORDS = 8
EMPTY = "The bestiary is empty. Fill it with import FILE bestiary or creature NAME, or keep an NPC."


def index_of(call: Call) -> Index:
    return call.services.bestiary.index(call.tx.state.bestiary)


def pick_entry(index: Index, text: str, titles: Iterable[str] = ()) -> str:
    """The name of an entry, or one of the titles."""
    titles = list(titles)
    if not index.creatures and not titles:
        raise Refusal(EMPTY)
    starting = [each.name for each in index.starting(names.split_number(text)[0])]
    holders = [each.name for each in index.search(text)]
    # Short of a whole name, the GM's own entries come before those of the ruleset.
    own = [[*titles, *filter(index.is_own, starting)], list(filter(index.is_own, holders))]
    for candidates in (*(() if index.get(text) else own), [*titles, *starting], holders):
        if found := names.find(text, ((name, name) for name in candidates)):
            return found
    if one := next(filter(None, map(index.get, singulars(text)[1:])), None):
        return one.name
    # Comparing a slip with thousands of names would hold up the prompt.
    alike = [*index.starting(text[:2])[:MAX_COMPARED], *index.starting(text[:1])[:MAX_COMPARED]]
    holding = listed(holders, "or", most=5)
    near = holding or names.nearest(text, [*titles, *(each.name for each in alike)])
    raise Refusal(f"There is no “{text}” in the bestiary." + (f" Did you mean {near}?" if near else ""))


def entry_named(index: Index, name: str) -> Creature:
    if entry := index.get(name):
        return entry
    raise Refusal(f"{name} is no longer in the bestiary. Bring it back, or prepare the encounter again.")


def name_length(words: list[Word], is_name: Callable[[str], bool]) -> int:
    """How many unquoted words at the start are one whole name. At least one."""
    plain = [word.text for word in takewhile(lambda word: word.keyword, words[:MAX_NAME_WORDS])]
    return next((n for n in range(len(plain), 1, -1) if is_name(" ".join(plain[:n]).rstrip(","))), 1)
