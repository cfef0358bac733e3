"""Verbs for the bestiary and prepared encounters. Players learn of neither."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing import creature_words
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.page_words import read_scene
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.commands.world import World
from session_tui.errors import Incomplete, Refusal
from session_tui.game.bestiary import creatures
from session_tui.game.bestiary.model import Creature, Group, Volume
from session_tui.game.bestiary.volumes import Index, has_unclear_challenge
from session_tui.game.characters import roster
from session_tui.game.readers import whole_number
from session_tui.quoting import quoted
from session_tui.structs import replace
from session_tui.text import columns, counted, listed
from session_tui.views.overview import encounter_text
from session_tui.views.sheets import sheet_view

MAX_FOUND = 200
MAX_SHOWN = 40
MAX_PREVIEWED = 6
MAX_COMPARED = 200
MAX_NAME_WORDS = 8
_COPIES = r"[x×]([0-9]+)"
_EMPTY = "The bestiary is empty. Fill it with import FILE bestiary or creature NAME, or keep an NPC."


def _index(call: Call) -> Index:
    return call.services.bestiary.index(call.tx.state.bestiary)


def _pick(index: Index, text: str, titles: Iterable[str] = ()) -> str:
    """The name of an entry, or one of the titles."""
    titles = list(titles)
    if not index.creatures and not titles:
        raise Refusal(_EMPTY)
    starting = [each.name for each in index.starting(names.split_number(text)[0])]
    holders = [each.name for each in index.search(text)]
    # Short of a whole name, the GM's own entries come before those of the ruleset.
    own = [[*titles, *filter(index.is_own, starting)], list(filter(index.is_own, holders))]
    for candidates in (*(() if index.get(text) else own), [*titles, *starting], holders):
        if found := names.find(text, ((name, name) for name in candidates)):
            return found
    # Comparing a slip with thousands of names would hold up the prompt.
    alike = [*index.starting(text[:2])[:MAX_COMPARED], *index.starting(text[:1])[:MAX_COMPARED]]
    holding = listed(holders, "or", most=5)
    near = holding or names.nearest(text, [*titles, *(each.name for each in alike)])
    raise Refusal(f"There is no “{text}” in the bestiary." + (f" Did you mean {near}?" if near else ""))


def _entry(index: Index, name: str) -> Creature:
    if entry := index.get(name):
        return entry
    raise Refusal(f"{name} is no longer in the bestiary. Bring it back, or prepare the encounter again.")


def _copies(found: re.Match[str]) -> int:
    return whole_number(found[1], "The number of copies", 1, roster.MAX_COPIES)


@verb("bestiary [TEXT]", "bestiary undead cr 1-3", free_text=True)
def bestiary(call: Call) -> None:
    """Search the bestiary, by name, type, challenge and details such as a habitat. One entry is shown in full."""
    index = _index(call)
    call.words.offer(() if call.words else (each.name for each in index.creatures))
    text = call.words.text()
    found = index.search(text)
    if not found and has_unclear_challenge(text):
        raise Incomplete("Write a challenge like cr 5, cr 1/2 or cr 1-3.")
    rows = [{"name": c.name, "ref": quoted(c.name), "summary": creatures.summary(c)} for c in found[:MAX_FOUND]]
    call.reply.extra |= {"bestiary": rows, "bestiary_total": len(found)}
    most = MAX_PREVIEWED if call.previewing else MAX_SHOWN
    only = None if call.previewing else index.get(text) or (found[0] if len(found) == 1 else None)
    if only:
        call.show(only.name, "heading")
        for line in columns(creatures.rows(call.rules, only)):
            call.show(line, "detail")
    for line in columns([(row["name"], row["summary"]) for row in rows[bool(only) : most]]):
        call.show(line)
    if found[most:]:
        call.show(f"and {len(found) - most:,} more", "note")
    if not found:
        call.show("Nothing in the bestiary matches." if index.creatures else _EMPTY)


@verb("spawn NAME [xN] [hidden] [average] [in=SCENE]", "spawn gob x4", first="new name")
def spawn(call: Call) -> None:
    """Bring in copies of a bestiary entry, or a prepared encounter. +4 gob is short for spawn gob x4.

    Each copy rolls its own hit points, if the entry has dice; average takes the usual number instead. They join a fight
    that is under way.
    """
    words, tx, index = call.words, call.tx, _index(call)
    encounters = {names.fold(each.title): each for each in tx.state.encounters.values()}
    titles = [each.title for each in encounters.values()]
    if not words:
        words.offer([*titles, *(each.name for each in index.creatures)])
        raise Incomplete("Give an entry or an encounter." if index.creatures or titles else _EMPTY)
    # A whole name keeps its keywords, as Average Salamander does.
    length = _name_length(list(words), lambda text: bool(index.get(text)) or names.fold(text) in encounters)
    whole = [words.take("an entry").text for _ in range(length if length > 1 else 0)]
    copies, hidden, average = words.pattern(_COPIES), bool(words.flag("hidden")), bool(words.flag("average"))
    scene = read_scene(call)
    text = " ".join([*whole, *(word.text for word in words.remaining())])
    if not text:
        raise Incomplete("Give an entry or an encounter.")
    name, times = _pick(index, text, titles), _copies(copies) if copies else 1
    # Where an entry and an encounter share a name, a number of copies means the entry.
    encounter = None if copies and index.get(name) else encounters.get(names.fold(name))
    for group in encounter.groups if encounter else [Group(name=name)]:
        entry, count = _entry(index, group.name), group.count * times
        if count > roster.MAX_COPIES:
            raise Refusal(f"That is {count:,} of {entry.name}. The most at once is {roster.MAX_COPIES}.")
        facts = [f"{entry.name} ×{count}", ("hidden" if hidden or group.hidden else ""), creatures.summary(entry)]
        tx.forecasts.append(" · ".join(filter(None, facts)))
        creatures.spawn(tx, entry, count, hidden or group.hidden, average, scene)


@verb("keep WHO [NAME]", "keep Guard", first="character")
def keep(call: Call) -> None:
    """Keep an NPC in the bestiary, unharmed, under its own name or another."""
    npcs = [who.name for who in call.known.characters.values() if who.npc]
    who = call.character(call.words.take("an NPC", npcs))
    if not who.npc:
        raise Refusal(f"{who.name} is in the party. Only an NPC can be kept in the bestiary.")
    name = _new_name(call) if call.words else creatures.kind_of(call.known, who)
    earlier = _index(call).get(name)
    _store(call, creatures.from_sheet(call.rules, who, name, earlier), earlier)


def _store(call: Call, entry: Creature, earlier: Creature | None, forgotten: tuple[str, ...] = ()) -> None:
    name = entry.name
    if entry == earlier:
        call.show(f"The bestiary already has {name} just so.")
        return
    call.services.bestiary.change(call.tx, Volume((entry,), forgotten))
    changed = creatures.changes(creatures.facts(earlier), creatures.facts(entry)) if earlier else ""
    replaced = ", in place of the earlier entry" + (changed and f": {changed}") if earlier else ""
    call.tx.tell_gm(f"{name} is kept in the bestiary{replaced}")
    if not earlier and (summary := creatures.summary(entry)):
        call.tx.tell_gm(summary, "detail")


def _new_name(call: Call) -> str:
    if (first := call.words.peek()) and first.keyword == "as":
        call.words.take("as")
    if not (given := call.words.remaining()):
        raise Incomplete("Give a name.")
    # At the end they are spawn's keywords, but Hidden Blade is a name.
    return read_name(call, given, keywords={"hidden", "average"} & {given[-1].keyword})


@verb(
    "creature NAME [+M] [FIELD=VALUE...] | creature NAME weapon|spell TITLE WORDS...",
    "creature Bogling +2 hp=2d6",
    first="new name",
    free_text=True,
)
def creature(call: Call) -> None:
    """Make or change a bestiary entry. Copies that are in the game stay as they are.

    It takes the fields of npc, and cr=, type=, name= and from=ENTRY to start from another. Dice in hp= are rolled for
    each copy. After weapon or spell come a name and the words of those commands, or none.
    """
    words, index = call.words, _index(call)
    first = words.take("a name", (each.name for each in index.creatures))
    more = list(takewhile(_is_in_a_name, list(words)))
    words.split_off(more)
    earlier = index.get(" ".join(word.text for word in (first, *more)))
    entry = earlier or Creature(read_name(call, [first, *more]))
    if not words:
        words.offer(creature_words.POWER_KINDS)
        _show_entry(call, index, entry.name)
    elif (following := words.peek()) and following.keyword in creature_words.POWER_KINDS:
        _store(call, creature_words.with_power(call, entry, words.take("a kind").keyword == "spell"), earlier)
    else:
        source, typed = words.option("from", (each.name for each in index.creatures)), words.option("name")
        name = read_name(call, [typed]) if typed else entry.name
        is_renamed = names.fold(name) != names.fold(entry.name)
        if is_renamed and index.get(name):
            raise Refusal(f"The bestiary already has {name}. Choose another name, or forget that one first.")
        base = _entry(index, _pick(index, source.text)) if source else entry
        made = creature_words.with_fields(call, replace(base, name=name), is_new=not (earlier or source))
        _store(call, made, earlier, (entry.name,) if earlier and is_renamed else ())
        if earlier and is_renamed:
            creatures.follow_rename(call.tx, entry.name, name)


def _is_in_a_name(word: Word) -> bool:
    return bool(word.keyword) and not (
        word.key or word.keyword in creature_words.POWER_KINDS or word.keyword[0] in "+-"
    )


def _show_entry(call: Call, index: Index, name: str) -> None:
    entry = index.get(name)
    if entry is None:
        raise Incomplete(f"There is no {name} yet. To make it, give its numbers, such as +2 hp=9.")
    if call.previewing:  # The Bestiary tab draws it from these.
        sheet = sheet_view(call.tx.state, call.rules, creatures.sheet_of(call.rules, entry))
        call.reply.extra |= {"entry": entry, "sheet": sheet, "is_own": index.is_own(name)}
        call.show(f"{entry.name} · {creatures.summary(entry)}")
        return
    call.show(entry.name, "heading")
    for line in columns(creatures.rows(call.rules, entry)):
        call.show(line, "detail")


@verb("paste")
def paste(call: Call) -> None:
    """Keep the stat blocks that are in the Bestiary's paste box. For those in a file, use import FILE bestiary."""

    def keep_all(world: World) -> None:
        from session_tui.commands import stat_blocks
        from session_tui.exchange.statblocks import reading

        try:
            text = world.manuscript.text
        except Incomplete:
            raise Refusal("Paste a stat block in the Bestiary tab, or put it in a file and import that.") from None
        stat_blocks.take_in(call, reading.read(call.rules, text), is_preview=False)

    call.when_sent.append(keep_all)


@verb("forget NAME", "forget gob*", first="new name")
def forget(call: Call) -> None:
    """Take an entry out of the bestiary. gob* takes all that begin so. Copies in the game stay."""
    index = _index(call)
    first = call.words.take("an entry", (each.name for each in index.creatures))
    parts = [first, *call.words.remaining()]
    text = " ".join(word.text for word in parts)
    gone = [each.name for each in index.starting(text[:-1])] if parts[-1].raw.endswith("*") else [_pick(index, text)]
    if not gone:
        raise Refusal(f"“{text}” names no entry.")
    keys = set(map(names.fold, gone))
    if needing := [
        e.title for e in call.known.encounters.values() if any(names.fold(g.name) in keys for g in e.groups)
    ]:
        call.tx.warn(f"{listed(needing)} cannot be spawned until prepared again.")
    call.services.bestiary.change(call.tx, Volume(forgotten=tuple(gone)))
    call.tx.tell_gm(f"The bestiary forgets {counted(len(gone), 'entry', 'entries')}: {listed(gone, most=6)}")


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
    words, state, index = call.words, call.tx.state, _index(call)
    first = words.maybe(each.title for each in state.encounters.values())
    if first is None:
        rows = [(each.title, encounter_text(each)) for each in state.encounters.values()]
        for line in columns(rows) or ["No encounter is prepared. Give a title, then entries of the bestiary."]:
            call.show(line)
        return
    earlier = creatures.encounter_titled(state, first.text)
    title = earlier.title if earlier else read_name(call, [first], "title")
    if not earlier and index.get(title):
        raise Refusal(f"{title} is an entry in the bestiary. Give the encounter a title of its own first.")
    given = words.remaining()
    # An entry's whole name may begin with one of these words.
    is_step = (
        given and given[0].keyword in ("more", "fewer") and _name_length(given, lambda text: bool(index.get(text))) == 1
    )
    groups = _stepped(index, earlier.groups if earlier else (), given) if is_step else _groups(index, given)
    words.offer(["hidden"] if groups else [])
    words.offer(each.name for each in index.creatures)
    if not groups and earlier:
        call.show(f"{earlier.title}: {encounter_text(earlier)}")
        return
    if not groups:
        raise Incomplete("Give an entry of the bestiary." if index.creatures else _EMPTY)
    prepared = creatures.prepare(call.tx, title, groups)
    was = f" anew: {encounter_text(earlier)} →" if earlier else ":"
    call.tx.tell_gm(f"{prepared.title} is prepared{was} {encounter_text(prepared)}")


def _stepped(index: Index, groups: Sequence[Group], words: list[Word]) -> list[Group]:
    """With one copy more or fewer."""
    text, present = " ".join(word.text for word in words[1:]), [group.name for group in groups]
    if not text:
        raise Incomplete("Give an entry of the bestiary.")
    is_more = words[0].keyword == "more"
    name = _pick(index, text) if is_more else names.pick_name(text, present, "creature in that encounter")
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
    is_counted = False
    while words:
        keyword, length = words[0].keyword.rstrip(","), _name_length(words, lambda text: bool(index.get(text)))
        copies = re.fullmatch(_COPIES, keyword)
        if groups and copies and length == 1:
            if is_counted:
                raise Refusal(f"{groups[-1].name} is given two numbers of copies. Keep one.")
            groups[-1], is_counted = replace(groups[-1], count=_copies(copies)), True
        elif groups and keyword == "hidden" and length == 1:
            groups[-1] = replace(groups[-1], hidden=True)
        else:
            groups.append(Group(name=_pick(index, " ".join(word.text for word in words[:length]).rstrip(","))))
            is_counted = False
        words = words[length:]
    return groups


def _name_length(words: list[Word], is_name: Callable[[str], bool]) -> int:
    """How many unquoted words at the start are one whole name. At least one."""
    plain = [word.text for word in takewhile(lambda word: word.keyword, words[:MAX_NAME_WORDS])]
    return next((n for n in range(len(plain), 1, -1) if is_name(" ".join(plain[:n]).rstrip(","))), 1)
