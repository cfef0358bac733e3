"""One use of a verb: its words, the game that it changes, and the reply that it builds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from session_tui import names
from session_tui.commands.parsing.words import Word, Words
from session_tui.commands.reply import Reply
from session_tui.commands.services import Services
from session_tui.commands.verb_info import VerbInfo
from session_tui.commands.world import World
from session_tui.errors import Incomplete, Refusal
from session_tui.game.bestiary.model import Encounter
from session_tui.game.characters.model import Character
from session_tui.game.checks.model import StoredTotal
from session_tui.game.contests.model import Contest
from session_tui.game.deeds.lines import Tone
from session_tui.game.downtime.model import Task
from session_tui.game.journal import Entry
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.text import columns
from session_tui.views.model import LogLine

Titled = TypeVar("Titled", Task, Contest, StoredTotal, Encounter)
GROUPS = ("party", "npcs", "everyone")


def names_in(known: State) -> list[tuple[str, str]]:
    """Each character's name and id."""
    return [(who.name, who.id) for who in known.characters.values()]


def is_someone(word: Word, known: State, seat: Seat) -> bool:
    """Whether the word is meant as one or more characters."""
    if word.key or not word.parts():
        return False
    first = word.parts()[0]
    is_own = first.keyword == "me" and seat.role == "player"
    return is_own or first.keyword in GROUPS or bool(names.matches(first.text.removesuffix("*"), names_in(known)))


@dataclass
class Call:
    """What a verb is given: the words after it, the transaction to change, and the reply to fill."""

    tx: Transaction
    words: Words
    known: State
    """The state as this seat knows it. Every name is looked up here."""
    services: Services
    sections: Mapping[str, Sequence[VerbInfo]]
    reply: Reply = field(default_factory=Reply)
    reverses: Entry | None = None
    """The entry that an undo or a redo acts on."""
    retracts: int | None = None
    """The entry that it takes back alone."""
    is_step: bool = True
    """False for a change that is no part of the game, and that the GM's undo passes over."""
    session_title: str | None = None
    """Set to begin a new evening."""
    handover: tuple[Seat, str] | None = None
    """Set to run a line as another seat instead."""
    when_sent: list[Callable[[World], None]] = field(default_factory=list)
    """The part of the work that reads files or is slow. It is done before the save, and a preview drops it."""
    after_save: list[Callable[[World], None]] = field(default_factory=list)
    """The part that changes anything outside the game. A preview drops it too."""

    @property
    def seat(self) -> Seat:
        return self.tx.seat

    @property
    def rules(self) -> Ruleset:
        return self.tx.rules

    @property
    def previewing(self) -> bool:
        return self.tx.previewing

    @property
    def is_gms_roll(self) -> bool:
        """Whether the GM has rolled something for the log, which is a step to undo even if nothing came of it."""
        tx = self.tx
        return tx.seat.is_gm and bool(tx.deeds) and (bool(tx.rolls) or tx.cup.used_chance or tx.cup.used_typed)

    def forecast(self, text: str) -> None:
        """Say in a preview what the line will do."""
        self.tx.forecasts.append(text)

    def show(self, text: str, tone: Tone = "plain") -> None:
        """Tell the sender alone, and keep nothing in the log."""
        self.reply.shown.append(LogLine(text=text, tone=tone))

    def show_rows(self, rows: Sequence[Sequence[str]], tone: Tone = "plain", if_none: str = "") -> None:
        """Show a table, with its cells lined up."""
        for line in columns(rows):
            self.show(line, tone)
        if if_none and not rows:
            self.show(if_none)

    @cached_property
    def names(self) -> list[tuple[str, str]]:
        return names_in(self.known)

    @property
    def party_names(self) -> list[str]:
        return [who.name for who in self.known.characters.values() if not who.npc]

    @property
    def actor(self) -> Character | None:
        """Who is meant if the line names nobody: a player's own character, or else whoever has the turn."""
        return self.known.characters.get(self.seat.character or (self.known.turn.who if self.known.turn else ""))

    def name_options(self, groups: bool = False) -> Iterable[str]:
        yield from (name for name, _ in self.names)
        yield from GROUPS if groups else ()

    def is_someone(self, word: Word | None) -> bool:
        return word is not None and is_someone(word, self.known, self.seat)

    def is_full_name(self, word: Word) -> bool:
        return word.spells(self.name_options())

    def character(self, word: Word) -> Character:
        if word.keyword == "me" and self.seat.role == "player":
            return self.known.characters[self.seat.character]
        if not self.names:
            raise Refusal("There are no characters yet. Add one with add NAME, or npc NAME +2.")
        is_group = word.keyword in GROUPS or word.raw.endswith("*") or len(word.parts()) > 1
        if is_group and not names.matches(word.text, self.names):
            raise Refusal(f"“{word.text}” names several, and this takes one character.")
        if (
            word.keyword.endswith("s")
            and not self.is_someone(word)
            and len(names.matches(word.text[:-1], self.names)) > 1
        ):
            raise Refusal(f"There is no character “{word.text}”. For all of that kind, write {word.text[:-1]}*.")
        return self.known.characters[names.pick(word.text, self._nearest_names(word), "character")]

    def _nearest_names(self, word: Word) -> list[tuple[str, str]]:
        """Those on stage have the first claim to a part of a name."""
        here = [(name, key) for name, key in self.names if not self.known.characters[key].off_stage]
        if len(here) == len(self.names) or self.is_full_name(word):
            return self.names
        return here if names.matches(word.text, here) else self.names

    def characters(self, word: Word, with_benched: bool = False) -> list[str]:
        """The ids that A,B or party or gob* names: in the order given, and within a group as they were added."""
        found = [who for part in word.parts() for who in self._group(part, with_benched)]
        if not found:
            raise Refusal(f"“{word.text}” names nobody.")
        return list(dict.fromkeys(found))

    def _group(self, word: Word, with_benched: bool) -> list[str]:
        everyone = self.known.characters.values()
        if word.keyword in GROUPS:
            kinds = {"party": (False,), "npcs": (True,), "everyone": (False, True)}[word.keyword]
            here = (who for who in everyone if who.npc in kinds and not who.off_stage)
            return [who.id for who in here if with_benched or not who.benched]
        if word.raw.endswith("*"):
            stem = word.text[:-1]
            found = [who for who in everyone if not stem or names.is_prefix(stem, who.name)]
            found = found or [who for who in everyone if any(names.is_prefix(stem, t) for t in names.tails(who.name))]
            return [who.id for who in found if not who.off_stage] or [who.id for who in found]
        return [self.character(word).id]

    def take_character(self, what: str = "a character") -> Character:
        return self.character(self.words.take(what, self.name_options()))

    def take_characters(self, what: str = "a character") -> list[str]:
        return self.characters(self.words.take(what, self.name_options(groups=True)))

    def require_own(self, people: Iterable[str]) -> None:
        if not self.seat.is_gm and any(who != self.seat.character for who in people):
            raise Refusal("You can act only for your own character.")

    def require_gm(self, what: str) -> None:
        if not self.seat.is_gm:
            raise Refusal(f"Only the GM can use {what}.")

    def take_titled(self, among: Iterable[Titled], what: str) -> Titled:
        """The task, contest or the like that the next word names."""
        things = {thing.id: thing for thing in among}
        word = self.words.maybe(thing.title for thing in things.values())
        if not things:
            raise Refusal(f"There is no {what}.")
        if word is None:
            raise Incomplete(f"Give the title of a {what}.")
        return things[names.pick(word.text, ((thing.title, key) for key, thing in things.items()), what)]
