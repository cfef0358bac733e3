"""Commands for who is in the game."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.fields import NpcFields, SheetFields
from session_tui.commands.parameters.people import DeadOrAlive, OneCharacter, SomeCharacters, Someone
from session_tui.commands.parameters.whereabouts import InScene
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game import roster
from session_tui.game.characters import editing, fields
from session_tui.game.deeds.model import Deed, Fact, actor
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.sheets import choices, classes
from session_tui.game.sheets.sheet import is_dead
from session_tui.grammar.declaring import ANYWHERE, Label
from session_tui.grammar.fit import WHOLE, Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.kinds import Count, Flag
from session_tui.grammar.lexicon import MAX_NAME_WORDS, Lexicon
from session_tui.grammar.own_words import NewName
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.vocabulary import BEFORE_A_NEW_NAME
from session_tui.grammar.words import Word
from session_tui.rules import library
from session_tui.structs import replace
from session_tui.text import listed


class NewcomersName(NewName):
    """The name of a new character. Without quotes, it has several words only if each has a capital."""

    def is_foreign(self, at: Cursor[Setting], word: Word) -> bool:
        is_a_name = word is at.word and word.raw in ("Force", "Secret")
        return not is_a_name and super().is_foreign(at, word)

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if at.word.keyword.isdecimal() and at.peek().keyword.isalpha():
            many = f"NAME x{at.word.text}"
            several = f"For several, write spawn {many} to take them from the bestiary, or npc {many} to improvise."
            raise Refusal(f"{several} A name that begins with a number needs quotes.")
        return super().read(at)

    def goes_on(self, at: Cursor[Setting], word: Word) -> bool:
        if not (at.word.keyword and at.word.raw[0].isupper() and word.raw.isalpha() and word.raw.istitle()):
            return False
        if word.keyword in at.rules.races:
            advice = "If it is part of the name, put the whole name in quotes."
            at.moved_to(at.words.index(word)).fail(Refusal(f"For a race, write race={word.keyword}. {advice}"))
        return word.keyword not in at.rules.races


Newcomer = Annotated[str, NewcomersName(most_words=MAX_NAME_WORDS)]


def _show_fields(call: Call, blank: Character, sheets: Sequence[Character]) -> None:
    """Tell the GM how the line was read. Copies differ only in what they rolled."""
    unfilled, written = fields.fields_of(call.rules, blank), [editing.as_told(call.rules, each) for each in sheets]
    told: dict[str, Fact] = {}
    for key in (key for key, text in written[0].items() if text != unfilled.get(key)):
        values = [each[key] for each in written]
        told[key] = values[0] if len(set(values)) == 1 else tuple(values)
    if told:
        call.tx.record(Deed("filled-in", facts=told))


@verb("add", "add Mira level=4 hp=20")
class AddCharacter(Command, frozen=True, kw_only=True):
    """Add a player character, or an NPC with a full sheet.

    Fields are level, race, the abilities, SKILL=ranks (SKILL/SPECIALITY=ranks where each has its own), the ruleset's
    tiers such as expert=A,B, picks=, gear=SKILL, armor, hp (12, 9/12 or dice), ac, attack, initiative, purse and notes.
    Where the game has classes, class=NAME or class=NAME/3,NAME/2 gives the numbers and features, beside any feats=.
    """

    name: Newcomer
    fields: SheetFields = ()
    npc: Annotated[bool, Flag(), ANYWHERE, Label("An NPC")] = False
    hidden: Annotated[bool, Flag(), ANYWHERE, Label("Hidden from players")] = False
    scene: InScene = None

    def run(self, call: Call) -> None:
        scene = self.scene.scene_id(call) if self.scene else None
        blank = Character(
            id=NO_ONE, name=self.name, npc=self.npc or self.hidden or scene is not None, hidden=self.hidden
        )
        sheet = editing.filled_in(call.tx, blank, self.fields, is_new=True)
        roster.add(call.tx, sheet, scene)
        _show_fields(call, blank, [sheet])
        species = library.classes(call.rules).species if sheet.classes and sheet.race else {}
        if species and sheet.race not in call.rules.races and not classes.species_of(call.rules, sheet)[0]:
            call.tx.warn(f"“{sheet.race}” gives no features. Those that do are {listed(species, most=12)}.")
        if left := [each.name for each in choices.unchosen(call.rules, sheet) if not each.rule.usual]:
            call.show(f"Still to choose for {sheet.name}: {listed(dict.fromkeys(left))}.", advice="Add them to feats=.")


@verb("npc", "npc Goblin x3 +1 hp=7")
class ImproviseNpcs(Command, frozen=True, kw_only=True):
    """Improvise NPCs from a name and a number.

    +M is the total for every roll, initiative too, and SKILL=N is that skill's total. They count as trained, and join a
    fight that is under way. A hidden copy has a stand-in number, such as ?2, until it is revealed.
    """

    name: Newcomer
    copies: Annotated[
        int, Count(roster.MAX_COPIES, "The number of copies"), ANYWHERE, Label("How many", up_front=True)
    ] = 1
    fields: NpcFields = ()
    hidden: Annotated[bool, Flag(), ANYWHERE, Label("Hidden from players")] = False
    scene: InScene = None

    def run(self, call: Call) -> None:
        scene = self.scene.scene_id(call) if self.scene else None
        blank = Character(id=NO_ONE, name=self.name, npc=True, improvised=True, hidden=self.hidden)
        sheets = [editing.filled_in(call.tx, blank, self.fields, is_new=True) for _ in range(self.copies)]
        roster.add_copies(call.tx, sheets, scene)
        _show_fields(call, blank, sheets)


@verb("rename", 'rename Goblin1 "Old Snag"')
class RenameCharacter(Command, frozen=True, kw_only=True):
    """Give a character or a page another name. Links to it still work."""

    who: Someone
    name: Annotated[str, NewName(most_words=MAX_NAME_WORDS, fillers=BEFORE_A_NEW_NAME), Label("New name")]

    def run(self, call: Call) -> None:
        roster.rename(call.tx, self.who, self.name)


@verb("remove", "remove gob*", aliases=("delete",))
class RemoveCharacters(Command, frozen=True, kw_only=True):
    """Take characters out of the campaign, and drop their tasks."""

    who: DeadOrAlive

    def run(self, call: Call) -> None:
        roster.remove(call.tx, self.who)


@verb("remove fallen")
class RemoveFallen(Command, frozen=True, kw_only=True):
    """fallen is the NPCs here who are down or dead."""

    def run(self, call: Call) -> None:
        here = (who for who in call.known.characters.values() if who.npc and not who.off_stage)
        if not (fallen := [who.id for who in here if who.down or is_dead(call.rules, who)]):
            raise Refusal("No NPC here has fallen.")
        roster.remove(call.tx, fallen)


def _set_benched(call: Call, people: Sequence[CharacterId], benched: bool) -> None:
    for who in people:
        character = call.tx.update(replace(call.tx.character(who), benched=benched))
        call.tx.record(Deed("benched" if benched else "unbenched", actor(character)))


@verb("bench", "bench Teth")
class BenchCharacters(Command, frozen=True, kw_only=True):
    """Leave characters out of party and of fights."""

    who: DeadOrAlive

    def run(self, call: Call) -> None:
        _set_benched(call, self.who, True)
        roster.withdraw_from_fight(call.tx, self.who)


def _benched(at: Context[Scope]) -> Iterable[Character]:
    return (who for who in at.scope.known.characters.values() if who.benched)


@verb("unbench", "unbench Teth")
class UnbenchCharacters(Command, frozen=True, kw_only=True):
    """Bring benched characters back."""

    who: Annotated[
        tuple[CharacterId, ...], SomeCharacters(OneCharacter(offering=_benched), with_benched=True, with_dead=True)
    ]

    def run(self, call: Call) -> None:
        if not (people := [who for who in self.who if call.tx.character(who).benched]):
            call.show("Nobody whom that names is benched.")
            return
        _set_benched(call, people, False)
        if call.known.turn:
            call.tx.warn(f"To enter the fight, {listed(call.tx.character(who).name for who in people)} must join.")


@verb("hide", "hide Lurker")
class HideNpcs(Command, frozen=True, kw_only=True):
    """Keep NPCs, and all that they do, from the players."""

    who: Annotated[tuple[CharacterId, ...], SomeCharacters(OneCharacter("an NPC"))]

    def run(self, call: Call) -> None:
        for who in self.who:
            roster.hide(call.tx, who)


def _unseen(at: Context[Scope]) -> list[Character]:
    return [who for who in at.scope.known.characters.values() if who.unseen]


class UnseenFirst(OneCharacter):
    """A character, where one whom the players cannot see has the first claim to a name."""

    def read(self, at: Cursor[Scope]) -> Iterable[Match[CharacterId]]:
        usual, people = list(super().read(at)), at.scope.known.characters
        tiers = ([(who.name, who.id) for who in _unseen(at) if who.off_stage == away] for away in (False, True))
        lexicon = at.scope.once(UnseenFirst, lambda: Lexicon(*tiers, later=2))
        unseen = {each.end: each for each in at.look_up(lexicon) if not each.doubt}
        for each in usual:
            rival = unseen.get(each.end, each)
            stems = {names.split_number(people[match.value].name)[0] for match in (each, rival)}
            # A name that is spelt out yields only to a namesake, such as Goblin ?2.
            yield each if each.cost == WHOLE and (len(stems) > 1 or at.word.is_quoted) else rival


@verb("reveal", "reveal Lurker")
class RevealNpcs(Command, frozen=True, kw_only=True):
    """Let the players see hidden NPCs. One who is off stage comes into this scene."""

    who: Annotated[tuple[CharacterId, ...], SomeCharacters(UnseenFirst("a hidden NPC", offering=_unseen))]

    def run(self, call: Call) -> None:
        tx = call.tx
        kinds = [tx.character(who).copy_of for who in self.who]
        for who in [who for who in self.who if tx.character(who).unseen] or self.who:
            roster.reveal(tx, who, with_namesakes=kinds.count(tx.character(who).copy_of) > 1)
