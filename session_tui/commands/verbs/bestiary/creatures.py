"""Commands that make, change and show one bestiary entry."""

from collections.abc import Iterator
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.bestiary import MAX_NAME_WORDS, OneEntry
from session_tui.commands.parameters.definitions import PowerDefinition, SpellDefinition
from session_tui.commands.parameters.fields import NpcFields
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.bestiary.keeping import entry_named, index_of, show_in_full, store
from session_tui.errors import Incomplete, Refusal
from session_tui.game.bestiary import creatures, descriptions, encounters
from session_tui.game.model.bestiary import CHALLENGE, TYPE, Creature
from session_tui.game.powers import arsenal
from session_tui.grammar.declaring import Key, Label
from session_tui.grammar.fit import WHOLE, Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.kinds import Flag
from session_tui.grammar.own_words import NewName, ShortText
from session_tui.grammar.readers import tidy_name
from session_tui.grammar.setting import Setting
from session_tui.grammar.words import Word
from session_tui.names import fold
from session_tui.structs import replace

_BEFORE_A_POWER = ("weapon", "spell")


class _NewEntryName(NewName):
    """The name of an entry that is yet to be made."""

    def goes_on(self, at: Cursor[Setting], word: Word) -> bool:
        return bool(word.keyword) and word.keyword not in _BEFORE_A_POWER

    def is_foreign(self, at: Cursor[Setting], word: Word) -> bool:
        return word.keyword not in _BEFORE_A_POWER and super().is_foreign(at, word)  # Spell Eater is a name.


class EntryOrNew(OneEntry):
    """The whole name of an entry, or the name of a new one."""

    what = "a name"
    is_independent = False
    _new = _NewEntryName(most_words=MAX_NAME_WORDS)

    def __init__(self, shortens_own: bool = False) -> None:
        """With `shortens_own`, part of the name is enough for an entry that the GM has made."""
        super().__init__(whole_only=not shortens_own)

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        yield from (each for each in super().read(at) if each.cost == WHOLE or at.scope.bestiary.is_own(each.value))
        yield from self._new.read(at)

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return self._new.missed(at)


@verb("creature", "creature Bogling +2 hp=2d6", free_text=True)
class EditEntry(Command, frozen=True, kw_only=True):
    """Make or change a bestiary entry. Copies that are in the game stay as they are.

    It takes the fields of npc, and cr=, type=, name= and from=ENTRY to start from another. Dice in hp= are rolled for
    each copy. With only a name, it shows the entry.
    """

    name: Annotated[str, EntryOrNew()]
    fields: NpcFields = ()
    challenge: Annotated[str | None, ShortText("a challenge rating", "N"), Key("cr")] = None
    kind: Annotated[str | None, ShortText("a type"), Key("type"), Label("Type")] = None
    new_name: Annotated[str | None, NewName(), Key("name")] = None
    source: Annotated[str | None, OneEntry(needs_its_equals_sign=True), Key("from"), Label("Begin as a copy of")] = None

    def run(self, call: Call) -> None:
        earlier = index_of(call).get(self.name)
        if not self.fields and (self.challenge, self.kind, self.new_name, self.source) == (None,) * 4:
            self._show(call, earlier)
            return
        entry = earlier or Creature(self.name)
        name = self.new_name or entry.name
        is_renamed = fold(name) != fold(entry.name)
        if is_renamed and index_of(call).get(name):
            raise Refusal(f"The bestiary already has {name}. Choose another name, or forget that one first.")
        base = replace(entry_named(call, self.source) if self.source else entry, name=name)
        made = creatures.edited(call.tx, base, self.fields, is_new=not (earlier or self.source))
        store(call, self._with_details(made), earlier, (entry.name,) if earlier and is_renamed else ())
        if earlier and is_renamed:
            encounters.follow_rename(call.tx, entry.name, name)

    def _with_details(self, entry: Creature) -> Creature:
        details = dict(entry.details)
        for key, header, text in (("cr", CHALLENGE, self.challenge), ("type", TYPE, self.kind)):
            if text is not None:
                details.pop(header, None)
                details = {header: tidy_name(text, key)} | details if text else details
        return replace(entry, details=details)

    def _show(self, call: Call, entry: Creature | None) -> None:
        if entry is None:
            raise Incomplete(f"There is no {self.name} yet.", advice="To make it, give its numbers, such as +2 hp=9.")
        if call.previewing:
            call.show(f"{entry.name} · {descriptions.summary(entry)}")
        else:
            show_in_full(call, entry)


def _arm(call: Call, name: str, definition: PowerDefinition) -> None:
    earlier = index_of(call).get(name)
    entry = earlier or Creature(name)
    who = creatures.sheet_of(call.rules, entry)
    power = definition.power_for(call.scope, who, by_id=False)
    after = arsenal.with_powers(who, [power]) if power else arsenal.without(who, definition.name)
    store(call, creatures.revised(call.rules, entry, who, after), earlier)


EntryToArm = Annotated[str, EntryOrNew(shortens_own=True)]


@verb("creature", free_text=True)
class GiveEntryWeapon(Command, frozen=True, kw_only=True):
    """After weapon come a name and the words of that command, or none."""

    entry: EntryToArm
    weapon: Annotated[bool, Flag()]
    definition: PowerDefinition

    def run(self, call: Call) -> None:
        _arm(call, self.entry, self.definition)


@verb("creature", free_text=True)
class GiveEntrySpell(Command, frozen=True, kw_only=True):
    """The same goes for spell."""

    entry: EntryToArm
    spell: Annotated[bool, Flag()]
    definition: SpellDefinition

    def run(self, call: Call) -> None:
        _arm(call, self.entry, self.definition)
