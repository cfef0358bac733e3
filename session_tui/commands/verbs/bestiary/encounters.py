"""Commands that prepare an encounter, and bring it or single creatures into the game."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, NamedTuple

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.bestiary import InBestiary, OneEntry
from session_tui.commands.parameters.titled import Titled
from session_tui.commands.parameters.whereabouts import InScene
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.bestiary import encounters
from session_tui.game.model import bestiary as model
from session_tui.game.model.ids import NO_ENCOUNTER, EncounterId
from session_tui.game.roster import MAX_COPIES
from session_tui.grammar.declaring import ANYWHERE, EARLY, Form, Group, Label
from session_tui.grammar.fit import SHAPE, SLIGHT, Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.kinds import Count, Flag, Nested, OneOf, Several
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.own_words import NewName
from session_tui.grammar.readers import whole_number
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.vocabulary import ARTICLES
from session_tui.views.overview import encounter_text

MAX_SQUADS = 100
_COPIES = "The number of copies"


class Copies(Count):
    """How many copies there are: x3, or a number before the name, as in 3 bandits and a wolf."""

    is_independent = False

    def __init__(self, in_a_list: bool = False) -> None:
        """In a list, x3 belongs to the name before it. A number can belong to either, so `ogre 2 wolf` is a tie."""
        super().__init__(MAX_COPIES, _COPIES)
        self._in_a_list = in_a_list

    def read(self, at: Cursor[Setting]) -> Iterator[Match[int]]:
        is_early, word = "name" not in at.values, at.word
        if not (is_early and self._in_a_list):
            yield from super().read(at)
        if "copies" in at.values:
            return
        if word.keyword.isdecimal() and (is_early or self._in_a_list):
            yield at.match(whole_number(word.text, _COPIES, 1, MAX_COPIES), cost=SHAPE)
        elif word.raw in ARTICLES and is_early:
            yield at.match(1, cost=SHAPE)


class AddedCopies(Count):
    """The +4 of the short form +4 gob."""

    def read(self, at: Cursor[Setting]) -> Iterator[Match[int]]:
        if re.fullmatch(r"\+[0-9]+", at.word.keyword):
            yield at.match(whole_number(at.word.keyword[1:], _COPIES, 1, MAX_COPIES), cost=SHAPE)


class Spawnable(NamedTuple):
    """What a name stands for: an entry's name, an encounter's id, or both if they are called alike."""

    entry: str = ""
    encounter: EncounterId = NO_ENCOUNTER


class EntryOrEncounter(InBestiary[Spawnable]):
    """An entry of the bestiary, or a prepared encounter."""

    what = "an entry or an encounter"

    def titles(self, at: Context[Scope]) -> tuple[str, ...]:
        return tuple(each.title for each in at.scope.known.encounters.values())

    def read(self, at: Cursor[Scope]) -> Iterator[Match[Spawnable]]:
        if not at.scope.seat.is_gm:  # A player's +4 gob is barred whatever it names, so the bestiary stays shut.
            yield at.match(Spawnable(), len(at.rest()))
            return
        for match in self.named(at):
            entry = at.scope.bestiary.get(match.value)
            prepared = encounters.encounter_titled(at.scope.known, match.value)
            others = len(at.words) - (match.end - at.index)  # So Average Newt comes before a Newt that is average.
            yield match.giving(
                Spawnable(entry.name if entry else "", prepared.id if prepared else NO_ENCOUNTER), SHAPE * others
            )

    def write(self, value: Spawnable, pen: Pen[Scope]) -> str:
        return pen.name(value.entry or pen.scope.known.encounters[value.encounter].title)


@verb("spawn", "spawn gob x4", Form("{copies} {name}", copies=AddedCopies(MAX_COPIES)))
class SpawnCreatures(Command, frozen=True, kw_only=True):
    """Bring in copies of a bestiary entry, or a prepared encounter. +4 gob is short for spawn gob x4.

    Each copy rolls its own hit points, if the entry has dice; average takes the usual number instead. They join a fight
    that is under way.
    """

    name: Annotated[Spawnable, EntryOrEncounter(), Label("Creature")]
    copies: Annotated[int | None, Copies(), ANYWHERE, EARLY, Label("How many", up_front=True)] = None
    hidden: Annotated[bool, Flag(), ANYWHERE, EARLY, Label("Hidden from players", up_front=True)] = False
    average: Annotated[bool, Flag(), ANYWHERE, EARLY, Label("Average hit points")] = False
    scene: InScene = None

    def run(self, call: Call) -> None:
        from session_tui.commands.verbs.bestiary.keeping import entry_named
        from session_tui.game.bestiary import creatures, descriptions

        # Where an entry and an encounter share a name, a number of copies means the entry.
        prepared = None if self.copies and self.name.entry else call.known.encounters.get(self.name.encounter)
        scene = self.scene.scene_id(call) if self.scene else None
        for group in prepared.groups if prepared else [model.CreatureGroup(name=self.name.entry)]:
            entry, count = entry_named(call, group.name), group.count * (self.copies or 1)
            if count > MAX_COPIES:
                raise Refusal(f"That is {count:,} of {entry.name}. The most at once is {MAX_COPIES}.")
            hidden = self.hidden or group.hidden
            facts = [f"{entry.name} ×{count}", "hidden" if hidden else "", descriptions.summary(entry)]
            call.forecast(" · ".join(filter(None, facts)))
            creatures.spawn(call.tx, entry, count, hidden, self.average, scene)


class PreparedEncounter(Titled[EncounterId]):
    """An encounter that has been prepared. Only its whole title counts, since a shorter one makes another."""

    whole_only = True

    def __init__(self) -> None:
        super().__init__("encounter", lambda at: at.scope.known.encounters.values())


class TitleToPrepare(NewName):
    """The title of an encounter that there is, or a new one."""

    def __init__(self) -> None:
        super().__init__("title")

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:  # type: ignore[override]
        yield from (known := at.look_up(Lexicon.of(self.options(at)), whole_only=True))
        for match in () if known else super().read(at):
            if at.scope.bestiary.get(match.value):
                at.after().fail(
                    Refusal(f"{match.value} is an entry in the bestiary. Give the encounter a title of its own first.")
                )
            else:
                yield match

    def options(self, at: Context[Scope]) -> Iterable[str]:  # type: ignore[override]
        return (each.title for each in at.scope.known.encounters.values())


class Squad(Group, frozen=True, kw_only=True):
    """Some copies of one entry, as a part of an encounter."""

    name: Annotated[str, OneEntry(), Label("Creature")]
    copies: Annotated[int, Copies(in_a_list=True), ANYWHERE, EARLY, Label("How many", up_front=True)] = 1
    hidden: Annotated[bool, Flag(), ANYWHERE, Label("Hidden from players", up_front=True)] = False


class OneSquad(Nested[Squad]):
    """One part of an encounter. Where there is none, it is the entry that is missed."""

    def missed(self, at: Cursor[Any]) -> Refusal:
        return OneEntry().missed(at)


class Squads(Several[Scope, Squad]):
    """The parts of an encounter, with commas, “and” or nothing between them."""

    between = ", "

    def __init__(self) -> None:
        super().__init__(OneSquad(Squad, what=OneEntry.what), MAX_SQUADS, "NAME [xN] [hidden] NAME...")

    def separator(self, at: Cursor[Scope]) -> Match[None] | None:
        count = int(at.word.raw == ",")
        count += at.peek(count).keyword == "and"
        return None if at.is_end else at.match(None, count, SLIGHT)


@verb("encounter", "encounter Ambush gob x4 wolf hidden", aliases=("encounters",))
class PrepareEncounter(Command, frozen=True, kw_only=True):
    """Prepare an encounter from the bestiary, for spawn TITLE to bring in.

    Nothing enters the game until then. The same title replaces it, and drop removes it.
    """

    title: Annotated[str, TitleToPrepare()]
    squads: Annotated[tuple[Squad, ...], Squads()]

    def run(self, call: Call) -> None:
        from session_tui.commands.verbs.bestiary.keeping import entry_named

        groups = [
            model.CreatureGroup(name=entry_named(call, e.name).name, count=e.copies, hidden=e.hidden)
            for e in self.squads
        ]
        encounters.prepare_and_tell(call.tx, self.title, groups)


class EntryToStep(OneEntry):
    """Any entry after `more`. After `fewer`, one that the encounter has, even if it has since been forgotten."""

    is_independent = False

    def _present(self, at: Context[Scope]) -> Lexicon[str]:
        earlier = encounters.encounter_titled(at.scope.known, at.earlier("title"))
        return Lexicon.of(group.name for group in (earlier.groups if earlier else ()))

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        return super().read(at) if at.earlier("step") > 0 else at.look_up(self._present(at))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return super().options(at) if at.earlier("step") > 0 else self._present(at).names

    def missed(self, at: Cursor[Scope]) -> Refusal:
        if at.earlier("step") > 0 or not at.word.is_plain:
            return super().missed(at)
        return Refusal(f"There is no creature “{at.word.text}” in that encounter.")


@verb("encounter")
class ResizeEncounter(Command, frozen=True, kw_only=True):
    """more adds one copy to it, and fewer takes one away."""

    title: Annotated[str, TitleToPrepare()]
    step: Annotated[int, OneOf({"more": 1, "fewer": -1}), Label("Change")]
    name: Annotated[str, EntryToStep(), Label("Creature")]

    def run(self, call: Call) -> None:
        from session_tui.commands.verbs.bestiary.keeping import entry_named

        earlier = encounters.encounter_titled(call.known, self.title)
        name = entry_named(call, self.name).name if self.step > 0 else self.name
        groups = encounters.resized(earlier.groups if earlier else (), name, self.step)
        encounters.prepare_and_tell(call.tx, self.title, groups)


@verb("encounter")
class ShowEncounters(Command, frozen=True, kw_only=True):
    """With only a title it shows that one, and alone it lists them."""

    only: Annotated[EncounterId | None, PreparedEncounter()] = None

    def run(self, call: Call) -> None:
        if prepared := call.known.encounters.get(self.only or NO_ENCOUNTER):
            call.show(f"{prepared.title}: {encounter_text(prepared)}")
            return
        rows = [(each.title, encounter_text(each)) for each in call.known.encounters.values()]
        call.show_rows(rows, if_none="No encounter is prepared.", advice="Give a title, then entries of the bestiary.")
