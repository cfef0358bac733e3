"""Verbs that search, make, change and forget bestiary entries."""

from itertools import takewhile

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.words import Word, text_of
from session_tui.commands.verb import verb
from session_tui.commands.verbs.bestiary import creature_words
from session_tui.commands.verbs.bestiary.entry_words import EMPTY, entry_named, index_of, pick_entry
from session_tui.commands.world import World
from session_tui.errors import Incomplete, Refusal
from session_tui.game.bestiary import creatures, descriptions, encounters
from session_tui.game.bestiary.model import Creature, Volume
from session_tui.game.bestiary.volumes import Index, has_unclear_challenge
from session_tui.game.deeds.model import Deed, given, shifts_between
from session_tui.quoting import quoted
from session_tui.structs import replace
from session_tui.text import listed
from session_tui.views.sheets import sheet_view

MAX_FOUND = 200
MAX_SHOWN = 40
MAX_PREVIEWED = 6


@verb("bestiary [TEXT]", "bestiary undead cr 1-3", free_text=True)
def bestiary(call: Call) -> None:
    """Search the bestiary, by name, type, challenge and details such as a habitat. One entry is shown in full."""
    index = index_of(call)
    call.words.offer(() if call.words else (each.name for each in index.creatures))
    text = call.words.text()
    found = index.search(text)
    if not found and has_unclear_challenge(text):
        raise Incomplete("Write a challenge like cr 5, cr 1/2 or cr 1-3.")
    rows = [{"name": c.name, "ref": quoted(c.name), "summary": descriptions.summary(c)} for c in found[:MAX_FOUND]]
    call.reply.extra |= {"bestiary": rows, "bestiary_total": len(found)}
    most = MAX_PREVIEWED if call.previewing else MAX_SHOWN
    only = None if call.previewing else index.get(text) or (found[0] if len(found) == 1 else None)
    if only:
        _show_in_full(call, only)
    call.show_rows([(row["name"], row["summary"]) for row in rows[bool(only) : most]])
    if found[most:]:
        call.show(f"and {len(found) - most:,} more", "note")
    if not found:
        call.show("Nothing in the bestiary matches." if index.creatures else EMPTY)


@verb("keep WHO [NAME]", "keep Guard", first="character")
def keep(call: Call) -> None:
    """Keep an NPC in the bestiary, unharmed, under its own name or another."""
    npcs = [who.name for who in call.known.characters.values() if who.npc]
    who = call.character(call.words.take("an NPC", npcs))
    if not who.npc:
        raise Refusal(f"{who.name} is in the party. Only an NPC can be kept in the bestiary.")
    name = _new_name(call) if call.words else creatures.kind_of(call.known, who)
    earlier = index_of(call).get(name)
    _store(call, creatures.from_sheet(call.rules, who, name, earlier), earlier)


def _store(call: Call, entry: Creature, earlier: Creature | None, forgotten: tuple[str, ...] = ()) -> None:
    name = entry.name
    if entry == earlier:
        call.show(f"The bestiary already has {name}, with the same numbers.")
        return
    call.services.bestiary.change(call.tx, Volume((entry,), forgotten))
    if earlier:
        shifts = shifts_between(descriptions.facts(earlier), descriptions.facts(entry))
        call.tx.record(Deed("entry-kept", name=name, how="replaced", shifts=shifts))
    else:
        call.tx.record(Deed("entry-kept", name=name, facts=given(summary=descriptions.summary(entry))))


def _new_name(call: Call) -> str:
    call.words.skip("as")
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
    words, index = call.words, index_of(call)
    first = words.take("a name", (each.name for each in index.creatures))
    more = list(takewhile(_is_in_a_name, list(words)))
    words.split_off(more)
    earlier = index.get(typed_name := text_of((first, *more)))
    is_arming = (words.peek() or first).keyword in creature_words.POWER_KINDS
    if is_arming and not earlier and any(index.is_own(each.name) for each in index.search(typed_name)):
        earlier = index.get(pick_entry(index, typed_name))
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
        base = entry_named(index, pick_entry(index, source.text)) if source else entry
        made = creature_words.with_fields(call, replace(base, name=name), is_new=not (earlier or source))
        _store(call, made, earlier, (entry.name,) if earlier and is_renamed else ())
        if earlier and is_renamed:
            encounters.follow_rename(call.tx, entry.name, name)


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
        call.show(f"{entry.name} · {descriptions.summary(entry)}")
    else:
        _show_in_full(call, entry)


def _show_in_full(call: Call, entry: Creature) -> None:
    call.show(entry.name, "heading")
    call.show_rows(descriptions.rows(call.rules, entry), "detail")


@verb("paste")
def paste(call: Call) -> None:
    """Keep the stat blocks that are in the Bestiary's paste box. For those in a file, use import FILE bestiary."""

    def keep_all(world: World) -> None:
        from session_tui.commands.verbs.bestiary import stat_blocks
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
    index = index_of(call)
    first = call.words.take("an entry", (each.name for each in index.creatures))
    parts = [first, *call.words.remaining()]
    text = text_of(parts)
    gone = (
        [each.name for each in index.starting(text[:-1])] if parts[-1].raw.endswith("*") else [pick_entry(index, text)]
    )
    if not gone:
        raise Refusal(f"“{text}” names no entry.")
    keys = set(map(names.fold, gone))
    if needing := [
        e.title for e in call.known.encounters.values() if any(names.fold(g.name) in keys for g in e.groups)
    ]:
        call.tx.warn(f"{listed(needing)} cannot be spawned until prepared again.")
    call.services.bestiary.change(call.tx, Volume(forgotten=tuple(gone)))
    call.tx.record(Deed("entries-forgotten", names=tuple(gone)))
