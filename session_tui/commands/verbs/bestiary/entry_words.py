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
EMPTY = "The bestiary is empty. Fill it with creature NAME, with keep WHO for an NPC, or with import FILE bestiary."


def index_of(call: Call) -> Index:
    index = call.services.bestiary.index(call.tx.state.bestiary)
    call.tx.missing = call.tx.missing or index.missing
    return index


def _among(text: str, candidates: Iterable[str]) -> str | None:
    return names.find(text, ((name, name) for name in candidates))


def pick_entry(index: Index, text: str, titles: Iterable[str] = ()) -> str:
    """The name of an entry, or one of the titles."""
    titles = list(titles)
    if not index.creatures and not titles:
        raise Refusal(EMPTY)
    starting = [each.name for each in index.starting(names.split_number(text)[0])]
    holders = [each.name for each in index.search(text)]
    stems = singulars(text)[1:]
    singular = [entry.name for entry in map(index.get, stems) if entry]
    # Short of a whole name, the GM's own entries come before those of the ruleset.
    ours = [list(filter(index.is_own, each)) for each in (starting, singular, holders)]
    for begins_so, is_one_of, has_it in [*([] if index.get(text) else [ours]), [starting, singular, holders]]:
        # “rats” is the plural of Rat before it is the end of Swarm of Rats.
        found = _among(text, [*titles, *begins_so]) or next(iter(is_one_of), None) or _among(text, has_it)
        if found:
            return found
    for stem in stems:
        if found := _among(stem, (each.name for each in index.starting(stem))):
            return found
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
