"""Verbs that prepare an encounter, and bring it or single creatures into the game."""

import re
from collections.abc import Iterable, Sequence

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import ARTICLES, COPIES, read_copies, take_copies
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.words import Word, text_of
from session_tui.commands.verb import verb
from session_tui.commands.verbs.bestiary.entry_words import EMPTY, entry_named, index_of, name_length, pick_entry
from session_tui.commands.verbs.story.page_words import read_scene
from session_tui.errors import Incomplete, Refusal
from session_tui.game.bestiary import creatures, descriptions, encounters
from session_tui.game.bestiary.model import Encounter, Group
from session_tui.game.bestiary.volumes import Index
from session_tui.game.characters import roster
from session_tui.game.deeds.model import Deed
from session_tui.game.goods.items import singulars
from session_tui.grammar.readers import whole_number
from session_tui.structs import replace
from session_tui.views.overview import encounter_text


def _leading_count(index: Index, words: Sequence[Word], titles: Iterable[str] = ()) -> int | None:
    """As in 3 bandits or a wolf, unless a name begins so, as 3 Headed Hydra does."""
    if not words[1:] or not (words[0].keyword.isdecimal() or words[0].raw in ARTICLES):
        return None
    opening = text_of(words[:2]).rstrip(",").casefold()
    if any(name.casefold().startswith(opening) for name in (*titles, *(e.name for e in index.starting(opening)))):
        return None
    return 1 if words[0].raw in ARTICLES else whole_number(words[0].text, "The number of copies", 1, roster.MAX_COPIES)


def _refuse_bare_count(index: Index, text: str, titles: Sequence[str]) -> None:
    """As in `spawn wolf 3`, which reads like the name of one copy, unless the number is part of an entry's name."""
    name, _, count = text.rpartition(" ")
    if (
        name
        and count.isdecimal()
        and not any(count in each for each in (*titles, *(entry.name for entry in index.search(text))))
    ):
        raise Refusal(f"For a number of copies, write x{count}.")


@verb("spawn NAME [xN] [hidden] [average] [in=SCENE]", "spawn gob x4", first="new name")
def spawn(call: Call) -> None:
    """Bring in copies of a bestiary entry, or a prepared encounter. +4 gob is short for spawn gob x4.

    Each copy rolls its own hit points, if the entry has dice; average takes the usual number instead. They join a fight
    that is under way.
    """
    words, tx, index = call.words, call.tx, index_of(call)
    prepared = {names.fold(each.title): each for each in tx.state.encounters.values()}
    titles = [each.title for each in prepared.values()]
    if not words:
        words.offer([*titles, *(each.name for each in index.creatures)])
        raise Incomplete("Give an entry or an encounter." if index.creatures or titles else EMPTY)
    if count_first := _leading_count(index, list(words), titles):
        words.maybe()
    # A whole name keeps its keywords, as Average Salamander does.
    length = name_length(list(words), lambda text: bool(index.get(text)) or names.fold(text) in prepared)
    whole = [words.take("an entry") for _ in range(length if length > 1 else 0)]
    copies, hidden, average = take_copies(call), bool(words.flag("hidden")), bool(words.flag("average"))
    if copies and count_first:
        raise Refusal("The line gives two numbers of copies. Keep one.")
    copies = copies or count_first
    scene = read_scene(call)
    text = text_of([*whole, *words.remaining()])
    if not text:
        raise Incomplete("Give an entry or an encounter.")
    _refuse_bare_count(index, text, titles)
    name, times = pick_entry(index, text, titles), copies or 1
    # Where an entry and an encounter share a name, a number of copies means the entry.
    encounter = None if copies and index.get(name) else prepared.get(names.fold(name))
    for group in encounter.groups if encounter else [Group(name=name)]:
        entry, count = entry_named(index, group.name), group.count * times
        if count > roster.MAX_COPIES:
            raise Refusal(f"That is {count:,} of {entry.name}. The most at once is {roster.MAX_COPIES}.")
        facts = [f"{entry.name} ×{count}", ("hidden" if hidden or group.hidden else ""), descriptions.summary(entry)]
        call.forecast(" · ".join(filter(None, facts)))
        creatures.spawn(tx, entry, count, hidden or group.hidden, average, scene)


@verb(
    "encounter TITLE NAME [xN] [hidden] NAME...",
    "encounter Ambush gob x4 wolf hidden",
    aliases=("encounters",),
    first="title",
)
def encounter(call: Call) -> None:
    """Prepare an encounter from the bestiary, for spawn TITLE to bring in.

    Nothing enters the game until then. The same title replaces it, and drop removes it. Alone, this lists them.
    encounter TITLE more NAME adds one copy to it, and fewer takes one away.
    """
    words, state, index = call.words, call.tx.state, index_of(call)
    first = words.maybe(each.title for each in state.encounters.values())
    if first is None:
        rows = [(each.title, encounter_text(each)) for each in state.encounters.values()]
        call.show_rows(rows, if_none="No encounter is prepared. Give a title, then entries of the bestiary.")
        return
    earlier = encounters.encounter_titled(state, first.text)
    title = earlier.title if earlier else read_name(call, [first], "title")
    if not earlier and index.get(title):
        raise Refusal(f"{title} is an entry in the bestiary. Give the encounter a title of its own first.")
    given = words.remaining()
    # An entry's whole name may begin with one of these words.
    is_step = (
        given and given[0].keyword in ("more", "fewer") and name_length(given, lambda text: bool(index.get(text))) == 1
    )
    groups = _stepped(index, earlier.groups if earlier else (), given) if is_step else _groups(index, given)
    words.offer(["hidden"] if groups else [])
    words.offer(each.name for each in index.creatures)
    if not groups and earlier:
        call.show(f"{earlier.title}: {encounter_text(earlier)}")
        return
    if not groups:
        raise Incomplete("Give an entry of the bestiary." if index.creatures else EMPTY)
    prepare(call, title, groups)


def _as_deed(encounter: Encounter) -> Deed:
    parts = (Deed("group", name=e.name, how="hidden" if e.hidden else "", amount=e.count) for e in encounter.groups)
    return Deed("groups", parts=tuple(parts))


def prepare(call: Call, title: str, groups: list[Group]) -> None:
    """Keep an encounter, in place of any of that title, and tell the GM."""
    earlier = encounters.encounter_titled(call.tx.state, title)
    prepared = encounters.prepare(call.tx, title, groups)
    both = tuple(_as_deed(each) for each in (earlier, prepared) if each)
    call.tx.record(Deed("prepared", name=prepared.title, parts=both))


def _stepped(index: Index, groups: Sequence[Group], words: list[Word]) -> list[Group]:
    """With one copy more or fewer."""
    text, present = text_of(words[1:]), [group.name for group in groups]
    if not text:
        raise Incomplete("Give an entry of the bestiary.")
    is_more = words[0].keyword == "more"
    name = pick_entry(index, text) if is_more else names.pick_name(text, present, "creature in that encounter")
    at = max((at for at, each in enumerate(present) if names.fold(each) == names.fold(name)), default=None)
    if at is None:
        return [*groups, Group(name=name)]
    count = groups[at].count + (1 if is_more else -1)
    if count > roster.MAX_COPIES:
        raise Refusal(f"The most at once is {roster.MAX_COPIES}.")
    if not count and not groups[1:]:
        raise Refusal(f"{name} is the last one in it. To remove the encounter, use drop.")
    return [*groups[:at], *([replace(groups[at], count=count)] if count else []), *groups[at + 1 :]]


def _groups(index: Index, words: list[Word]) -> list[Group]:
    groups: list[Group] = []
    is_counted, is_new_part = False, True
    while words:
        keyword, length = words[0].keyword.rstrip(","), name_length(words, lambda text: bool(index.get(text)))
        copies = re.fullmatch(COPIES, keyword)
        if groups and keyword == "and" and length == 1 and words[1:]:
            words, is_new_part = words[1:], True
            continue
        if is_new_part and (count := _leading_count(index, words)):
            length = 1 + name_length(words[1:], lambda text: any(map(index.get, singulars(text))))
            groups.append(Group(name=pick_entry(index, text_of(words[1:length]).rstrip(",")), count=count))
            is_counted = True
        elif groups and copies and length == 1:
            if is_counted:
                raise Refusal(f"{groups[-1].name} is given two numbers of copies. Keep one.")
            groups[-1], is_counted = replace(groups[-1], count=read_copies(copies)), True
        elif groups and keyword == "hidden" and length == 1:
            groups[-1] = replace(groups[-1], hidden=True)
        else:
            groups.append(Group(name=pick_entry(index, text_of(words[:length]).rstrip(","))))
            is_counted = False
        # In “ogre 2 wolf”, nothing says whose the 2 is.
        words, is_new_part = words[length:], is_counted or words[length - 1].raw.endswith(",")
    return groups
