"""The parameters that save an attack, a spell or a pool: a name that may be new, and the words for what it does."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Annotated, Any, ClassVar, Self

from session_tui.commands.parameters.powers import OwnPool, lexicon_of, listed_spells, owners
from session_tui.commands.parameters.spell_starts import StartOfSpell
from session_tui.commands.parameters.spells import SpellStart
from session_tui.commands.scope import Scope
from session_tui.dice.notation import DICE_WORD
from session_tui.errors import Incomplete, Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal, pools
from session_tui.game.powers.notation import PowerTerms
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.declaring import UNLISTED, Group, Label, Offered
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Flag
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.own_words import NewName
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.words import Word
from session_tui.grammar.writing import written
from session_tui.names import fold
from session_tui.quoting import quoted
from session_tui.rules import library
from session_tui.rules.model import Ruleset, once_per_ruleset
from session_tui.structs import replace

MAX_NAME_WORDS = 8
_AN_AMOUNT = re.compile(rf"\+?[0-9]|{DICE_WORD}|\{{")
_NO_TERMS = PowerTerms()
_UNLISTED = library.SpellEntry("")


@once_per_ruleset
def listed_weapons(rules: Ruleset) -> Lexicon[str]:
    return Lexicon.of(arsenal.listed_words(rules, is_spell=False))


class NameToSave(NewName):
    """A known name spelt out, or a new one. A new one of several words needs no quotes if an amount follows it."""

    def __init__(self, known: Callable[[Context[Scope]], Iterable[Lexicon[str]]]) -> None:
        super().__init__(most_words=MAX_NAME_WORDS)
        self._known = known

    def goes_on(self, at: Cursor[Setting], word: Word) -> bool:
        return word.keyword.isalpha() and word.keyword not in ("damage", "heal", "heals")

    def spelt_out(self, at: Cursor[Any]) -> list[Match[str]]:
        found = (match for lexicon in self._known(at) for match in at.look_up(lexicon, whole_only=True))
        return sorted(found, key=lambda match: -match.end)[:1]

    def read(self, at: Cursor[Any]) -> Iterator[Match[str]]:
        known = self.spelt_out(at)
        yield from known
        for match in super().read(at):
            following = at.moved_to(match.end)
            is_ended = match.end == at.index + 1 or bool(_AN_AMOUNT.match(following.word.keyword))
            is_ended = is_ended or (following.is_end and not known)
            if is_ended and not (known and match.end <= known[0].end):
                yield match

    def options(self, at: Context[Any]) -> Iterable[str]:
        return (name for lexicon in self._known(at) for name in lexicon.names)

    def ask(self, at: Asking[Any]) -> str | None:
        known = {pools.label(at.rules, name): name for name in self.options(at)}
        text = at.text(Option(label, label) for label in known)
        return at.read(self, text and quoted(known.get(text, text)))


def _powers_known(listed: Callable[[Ruleset], Lexicon[str]]) -> NameToSave:
    def known(at: Context[Scope]) -> Iterable[Lexicon[str]]:
        own = (each.name for who in owners(at) for each in arsenal.powers_of(at.rules, who))
        return at.scope.once((_powers_known, at.earlier("who")), lambda: lexicon_of(at, own)), listed(at.rules)

    return NameToSave(known)


WEAPON_NAME, SPELL_NAME = _powers_known(listed_weapons), _powers_known(listed_spells)
POOL_NAME = NameToSave(
    lambda at: [lexicon_of(at, (rule.name for rule in at.rules.pools.values())), OwnPool().lexicon(at)]
)


class MoreNames(Kind[Scope, tuple[str, ...]]):
    """Further known names after the first, each after a comma."""

    usage, what = ", NAME...", "a comma and another name"

    def __init__(self, each: NameToSave) -> None:
        self._each = each

    def read(self, at: Cursor[Scope]) -> Iterable[Match[tuple[str, ...]]]:
        return self.more(at, ())

    def more(self, at: Cursor[Scope], value: tuple[str, ...]) -> Iterable[Match[tuple[str, ...]]]:
        if at.word.raw != ",":
            return ()
        following = at.after()
        if following.is_end:
            following.need(self._each)
        elif not (found := self._each.spelt_out(following)):
            following.fail(Refusal(f"Several at once must all be known by name, and “{following.word.text}” is not."))
        else:
            return [match.giving((*value, match.value)) for match in found]
        return ()

    def write(self, value: tuple[str, ...], pen: Pen[Scope]) -> str:
        return "".join(f", {pen.name(name)}" for name in value)


class ListedSpells(Kind[Scope, tuple[str, ...]]):
    """Spells that the ruleset lists, with commas. Without one it is a spell to save, so a single one ends in its."""

    usage, what = "NAME, NAME...", "spells with commas between them"

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[str, ...]]]:
        names: list[str] = []
        while found := SPELL_NAME.spelt_out(at):
            names, at = [*names, found[0].value], at.moved_to(found[0].end)
            if at.word.raw != ",":
                break
            at = at.after()
        if at.is_end and at.peek(-1).raw == ",":
            at.reading.expect(at, lambda: SPELL_NAME.options(at))
        if at.is_end and (names[1:] or at.peek(-1).raw == ","):
            yield at.match(tuple(dict.fromkeys(names)), 0)
        elif names and at.peek(-1).raw == ",":
            at.fail(Refusal(f"Several at once must all be known by name, and “{at.word.text}” is not."))
        elif names[1:]:
            at.fail(Refusal("Several at once take no other words. Save one at a time to say what it does."))

    def write(self, value: tuple[str, ...], pen: Pen[Scope]) -> str:
        return ", ".join(map(pen.name, value)) + ("" if value[1:] else ",")

    def ask(self, at: Asking[Scope]) -> tuple[str, ...] | None:
        """Those of their classes come first, and the lowest among those."""
        own = {each.name for who in islice(owners(at), 1) for each in arsenal.learnt(at.rules, who)}
        entries = library.spells(at.rules.library)
        classes = {fold(key) for who in owners(at) for key, _ in who.classes}
        spells = [(name, entries.get(name, _UNLISTED)) for name in listed_spells(at.rules).names if name not in own]
        options = []
        for name, spell in sorted(spells, key=lambda each: (not each[1].school, each[1].level)):
            note = spell.school and (f"level {spell.level}" if spell.level else "cantrip")
            options.append(Option(name, name, note, is_rare=classes.isdisjoint(map(fold, spell.classes))))
        return at.several((each, each.value) for each in sorted(options, key=lambda each: each.is_rare)) or None


def _has_no_terms(at: Context[Scope]) -> bool:
    return at.values.keys().isdisjoint(PowerTerms.__struct_fields__)


def _may_be_saved(at: Context[Scope]) -> bool:
    """A bestiary's entry is no character, so nothing is known here of what it has."""
    people = list(owners(at))
    return not people or any(arsenal.named(at.rules, who, at.earlier("name", "")) for who in people)


class PowerDefinition(Group, frozen=True, kw_only=True):
    """An attack's name, and then the words that say what it does, or `none` to remove it."""

    is_spell: ClassVar[bool] = False

    name: Annotated[str, WEAPON_NAME]
    is_removed: Annotated[bool, Flag("none"), Offered(_has_no_terms), Label("Remove it", when=_may_be_saved)] = False
    start: Annotated[SpellStart | None, StartOfSpell(by_skill=False), UNLISTED] = None
    terms: PowerTerms = _NO_TERMS

    @property
    def says_something(self) -> bool:
        return self.start is not None or self.terms != _NO_TERMS

    def settled(self, scope: Scope) -> Self:
        if self.is_removed and self.says_something:
            raise Refusal(f"none removes {self.name}, so it takes no other words.")
        return self

    def power_for(self, scope: Scope, who: Character, by_id: bool = True) -> Power | None:
        """What they have under this name afterwards. A bestiary's entry keeps names, and a sheet goes `by_id`."""
        rules, old = scope.rules, arsenal.to_change(scope.rules, who, self.name)
        if self.is_removed:
            if old is None:
                raise Refusal(f"{who.name} has no {self.name}.")
            return None
        base = old if old and old.is_spell == self.is_spell else arsenal.from_lists(rules, self.name, self.is_spell)
        if not (base or self.says_something):
            wound = "".join(f" or wound={kind}" for kind in list(rules.health.wounds)[:1])
            cost = ", or only what it costs: level=2 action=bonus" if self.is_spell and rules.spells.slots else ""
            advice = f"Say what {self.name} does, such as {'3d6' if self.is_spell else '1d8+2'}{wound}{cost}."
            raise Incomplete(f"{self.name} does nothing yet.", advice=advice)
        base = base or Power(name=self.name, is_spell=self.is_spell)
        return self.terms.applied_to(
            rules, replace(base, words=written(self.start, scope, by_id=by_id)) if self.start else base
        )


class SpellDefinition(PowerDefinition, frozen=True, kw_only=True):
    """A spell's name and what it does. Its check or task needs no verb."""

    is_spell: ClassVar[bool] = True

    name: Annotated[str, SPELL_NAME]
    start: Annotated[SpellStart | None, StartOfSpell(by_skill=True), Label("Begins with")] = None
