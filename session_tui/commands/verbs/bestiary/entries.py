"""Commands that search the bestiary, and keep or forget entries."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.bestiary import EMPTY, MAX_NAME_WORDS, InBestiary, OneEntry
from session_tui.commands.parameters.people import OneCharacter
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.bestiary.keeping import entry_named, index_of, show_in_full, store
from session_tui.commands.world import World
from session_tui.errors import Incomplete, Refusal
from session_tui.game.bestiary import creatures
from session_tui.game.bestiary.volumes import has_unclear_challenge
from session_tui.game.deeds.model import Deed
from session_tui.game.model.bestiary import Volume
from session_tui.game.model.ids import CharacterId
from session_tui.game.powers import arsenal
from session_tui.grammar.fit import OWN, START, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.own_words import NewName
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.vocabulary import BEFORE_A_NEW_NAME
from session_tui.grammar.words import Word, text_of
from session_tui.names import fold
from session_tui.quoting import quoted
from session_tui.text import listed
from session_tui.views.bestiary import found_entries

MAX_SHOWN = 40
MAX_IN_JSON = 200
MAX_PREVIEWED = 6


class SoughtCreatures(Kind[Scope, str]):
    """The words to search the bestiary for: the rest of the line, without its quotes."""

    usage, what = "TEXT", "a name, a type or a challenge"

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        yield at.match(text_of(at.rest()), len(at.rest()), OWN)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return OneEntry().options(at)

    def write(self, value: str, pen: Pen[Scope]) -> str:
        return pen.name(value)


@verb("bestiary", "bestiary undead cr 1-3", free_text=True)
class SearchBestiary(Command, frozen=True, kw_only=True):
    """Search the bestiary, by name, type, challenge and details such as a habitat. One entry is shown in full."""

    text: Annotated[str, SoughtCreatures()] = ""

    def run(self, call: Call) -> None:
        index = index_of(call)
        rows, total = found_entries(index, self.text)
        if not total and has_unclear_challenge(self.text):
            raise Incomplete("Write a challenge like cr 5, cr 1/2 or cr 1-3.")
        fields = [{"name": name, "ref": quoted(name), "summary": summary} for name, summary in rows[:MAX_IN_JSON]]
        call.reply.extra |= {"bestiary": fields, "bestiary_total": total}
        most = MAX_PREVIEWED if call.previewing else MAX_SHOWN
        only = None if call.previewing else index.get(rows[0].name if total == 1 else self.text)
        if only:
            show_in_full(call, only)
        call.show_rows(rows[bool(only) : most])
        if total > most:
            call.show(f"and {total - most:,} more", "note")
        if not total:
            call.show("Nothing in the bestiary matches." if index.creatures else EMPTY)


class NameToKeepAs(NewName):
    """The name of a new entry. It cannot end in a filler or a keyword of spawn, though Hidden Blade is a name."""

    def is_foreign(self, at: Cursor[Setting], word: Word) -> bool:
        is_stray = word is at.words[-1] and word.keyword in ("hidden", "average", *self.fillers)
        return is_stray or super().is_foreign(at, word)


_NPC = OneCharacter("an NPC", offering=lambda at: (who for who in at.scope.known.characters.values() if who.npc))


@verb("keep", "keep Guard")
class KeepInBestiary(Command, frozen=True, kw_only=True):
    """Keep an NPC in the bestiary, unharmed, under its own name or another."""

    who: Annotated[CharacterId, _NPC]
    name: Annotated[str | None, NameToKeepAs("name", MAX_NAME_WORDS, BEFORE_A_NEW_NAME)] = None

    def run(self, call: Call) -> None:
        who = call.tx.character(self.who)
        if not who.npc:
            raise Refusal(f"{who.name} is in the party. Only an NPC can be kept in the bestiary.")
        name = self.name or creatures.kind_of(call.known, who)
        earlier = index_of(call).get(name)
        store(call, creatures.from_sheet(call.rules, arsenal.with_names(call.known, who), name, earlier), earlier)


@verb("paste")
class KeepPastedBlocks(Command, frozen=True, kw_only=True):
    """Keep the stat blocks that were pasted in the Library. For those in a file, use import FILE bestiary."""

    def run(self, call: Call) -> None:
        def keep_all(world: World) -> None:
            from session_tui.commands.verbs.bestiary import stat_blocks
            from session_tui.exchange.statblocks import reading

            try:
                text = world.manuscript.text
            except Incomplete:
                raise Refusal(
                    "Paste a stat block in the Library, under Creatures, or put it in a file and import that."
                ) from None
            stat_blocks.take_in(call, reading.read(call.rules, text), is_preview=False)

        call.when_sent.append(keep_all)


@verb("forget", "forget gob*")
class ForgetEntry(Command, frozen=True, kw_only=True):
    """Take an entry out of the bestiary. Copies in the game stay."""

    name: Annotated[str, OneEntry()]

    def run(self, call: Call) -> None:
        _forget(call, [entry_named(call, self.name).name])


class StartOfNames(InBestiary[str]):
    """All the entries that begin alike, as in gob*. The value is that beginning."""

    usage = "START*"

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        words = list(takewhile(lambda word: not word.key, at.rest()[:MAX_NAME_WORDS]))
        if count := next((count for count, word in enumerate(words, 1) if word.raw.endswith("*")), 0):
            yield at.match(text_of(words[:count])[:-1], count, START * count)

    def write(self, value: str, pen: Pen[Scope]) -> str:
        return f"{pen.name(value)}*"


@verb("forget")
class ForgetAlike(Command, frozen=True, kw_only=True):
    """gob* takes all that begin so."""

    start: Annotated[str, StartOfNames()]

    def run(self, call: Call) -> None:
        if not (gone := [each.name for each in index_of(call).starting(self.start)]):
            raise Refusal(f"“{self.start}*” names no entry.")
        _forget(call, gone)


def _forget(call: Call, gone: list[str]) -> None:
    keys = set(map(fold, gone))
    if needing := [e.title for e in call.known.encounters.values() if any(fold(g.name) in keys for g in e.groups)]:
        call.tx.warn(f"{listed(needing)} cannot be spawned until prepared again.")
    call.services.bestiary.change(call.tx, Volume(forgotten=tuple(gone)))
    call.tx.record(Deed("entries-forgotten", names=tuple(gone)))
