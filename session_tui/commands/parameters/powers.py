"""The parameters that name an attack, a spell or a pool, and those that say what one does."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Annotated, Any, ClassVar, Self

from session_tui.commands.parameters.people import first_named
from session_tui.commands.parameters.spells import SpellStart, StartOfSpell
from session_tui.commands.scope import Scope
from session_tui.dice.notation import DICE_WORD
from session_tui.errors import Incomplete, Refusal
from session_tui.game.attacks import extras
from session_tui.game.model.characters import Character
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal, granted, pools
from session_tui.game.powers.notation import PowerTerms
from session_tui.grammar.asking import Asking, Pick
from session_tui.grammar.controls import Option
from session_tui.grammar.declaring import UNLISTED, Group, Label, Offered
from session_tui.grammar.fit import LATER, SLIGHT, START, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Flag, Named
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.own_words import NewName
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.vocabulary import BEFORE_A_MEANS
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


def _names(names: Collection[str]) -> Lexicon[str]:
    """Each can be typed without its apostrophe too."""
    return Lexicon(((name, name) for name in names), [(name.replace("'", ""), name) for name in names if "'" in name])


@once_per_ruleset
def listed_spells(rules: Ruleset) -> Lexicon[str]:
    return _names(arsenal.listed_words(rules, is_spell=True))


@once_per_ruleset
def listed_weapons(rules: Ruleset) -> Lexicon[str]:
    return Lexicon.of(arsenal.listed_words(rules, is_spell=False))


def own_powers(at: Context[Scope]) -> list[Power]:
    """The attacks and spells of whoever the line is about."""
    who = first_named(at)
    return at.scope.once((own_powers, who.id), lambda: arsenal.powers_of(at.rules, who)) if who else []


def anyones_powers(at: Context[Scope], attacks: bool | None = None) -> list[Power]:
    """What that character can do as anyone can, and has no power of their own for: all, the attacks, or the rest."""

    def gather() -> list[Power]:
        own = {fold(each.name) for each in own_powers(at)}
        return [each for each in granted.for_anyone(at.rules, who) if fold(each.name) not in own] if who else []

    found = at.scope.once((anyones_powers, who.id), gather) if (who := first_named(at)) else []
    return [each for each in found if attacks in (None, each.is_an_attack)]


def has_powers(at: Context[Scope]) -> bool:
    return bool(own_powers(at) or anyones_powers(at))


def _with_anyones(at: Context[Scope], own: Iterable[str], attacks: bool | None = None) -> Lexicon[str]:
    """What anyone can do counts only when it, or its first word, is spelt out. So it is in no other word's way."""
    names, common = tuple(own), tuple(each.name for each in anyones_powers(at, attacks))
    if not common:
        return _lexicon_of(at, names)
    starts = {fold(name.split()[0]) for name in names}
    whole = [
        (word, name) for name in common for word in {name, name.split()[0]} if word == name or fold(word) not in starts
    ]
    among = {fold(name): name for name in names}.values()
    return at.scope.once((_with_anyones, names, common), lambda: Lexicon(((n, n) for n in among), whole=whole))


def power_pick(power: Power) -> Pick[str]:
    """A saved attack or spell as an option, with the dice that it rolls where those need no working out."""
    does = power.damage or (power.heals and f"heals {power.heals}") or (power.wound and f"{power.wound} wound")
    return Option(power.name, power.name, "" if "{" in does else does), power.name


def _owners(at: Context[Scope]) -> Iterator[Character]:
    named, known = at.earlier("who", ()), at.scope.known.characters
    return (known[who] for who in (named if isinstance(named, tuple) else [named]) if who in known)


def _lexicon_of(at: Context[Scope], names: Iterable[str]) -> Lexicon[str]:
    among = tuple({fold(name): name for name in names}.values())
    return at.scope.once((_lexicon_of, among), lambda: _names(among))


class OwnPower(Named[Scope, str]):
    """One of a character's saved attacks and spells, other than extra damage."""

    usage, what, noun = "NAME", "a saved attack", "attack"
    fillers: tuple[str, ...] = BEFORE_A_MEANS

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        return _with_anyones(at, (each.name for each in own_powers(at) if not each.extra), attacks=True)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return dict.fromkeys(self.lexicon(at).names + [each.name for each in anyones_powers(at, attacks=True)])

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        """A later word of a weapon's name means the weapon, and not the series that is named after it."""
        own = self.lexicon(at)
        if series := [each.name for each in own_powers(at) if each.makes and each.makes[0].name in each.name]:
            own = Lexicon(
                ((n, n) for n in own.names if n not in series), ((n, n) for n in own.names if n in series), later=2
            )
        return at.look_up_among_others(own)

    def write(self, value: str, pen: Pen[Scope]) -> str:
        return pen.name(value)


class ExtraDamage(Kind[Scope, tuple[str, ...]]):
    """Any of a character's saved powers that add to a hit, such as a sneak attack."""

    usage, what = "EXTRA", "saved extra damage"
    fillers = BEFORE_A_MEANS

    def read(self, at: Cursor[Scope]) -> Iterable[Match[tuple[str, ...]]]:
        return self.more(at, ())

    def more(self, at: Cursor[Scope], value: tuple[str, ...]) -> Iterable[Match[tuple[str, ...]]]:
        left = _lexicon_of(at, self.more_options(at, value))
        return [each.giving((*value, each.value)) for each in at.look_up_among_others(left)] if left else ()

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return self.more_options(at, ())

    def more_options(self, at: Context[Scope], value: tuple[str, ...]) -> Iterable[str]:
        return [each.name for each in own_powers(at) if each.extra and each.name not in value]

    def write(self, value: tuple[str, ...], pen: Pen[Scope]) -> str:
        return " ".join(map(pen.name, value))

    def ask(self, at: Asking[Scope]) -> tuple[str, ...] | None:
        return at.several(power_pick(each) for each in own_powers(at) if each.extra) or None


class CastablePower(OwnPower):
    """One of the caster's own. The GM can also name any spell that the ruleset lists."""

    what, noun, fillers = "the spell", "spell", ()

    def _own(self, at: Context[Scope]) -> Lexicon[str]:
        return _with_anyones(at, (each.name for each in own_powers(at)))

    def _listed(self, at: Context[Scope]) -> Lexicon[str]:
        return listed_spells(at.rules) if at.scope.seat.is_gm else Lexicon()

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        return _lexicon_of(at, self.options(at))

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        own = at.look_up(self._own(at))
        yield from own
        for match in at.look_up(self._listed(at)):
            if not any(each.end == match.end and not each.cost for each in own):
                yield match.giving(match.value, LATER if match.cost else 0)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (*self._own(at).names, *self._listed(at).names)

    def missed(self, at: Cursor[Scope]) -> Refusal:
        if (who := first_named(at)) and not self.lexicon(at):
            return Refusal(f"{who.name} has no saved spell. The GM can save one with spell.")
        return super().missed(at)

    def picks(self, at: Context[Scope]) -> Iterable[Pick[str]]:
        own = sorted((each for each in own_powers(at) if not each.extra), key=lambda each: not each.is_spell)
        theirs = {fold(each.name) for each in own}
        listed = ((Option(name, name), name) for name in self._listed(at).names if fold(name) not in theirs)
        return [*map(power_pick, own), *listed]


class PowerAfterName(CastablePower):
    """One of their own with no verb before it, spelt out or by one of its words.

    A skill of that name comes first, but straight after a hit any word of extra damage means that. One that
    begins a line is of whoever has the turn, and yields to a command or a character.
    """

    what = "a saved attack or spell"

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        return (match if at.index else match.giving(match.value, LATER) for match in self._matches(at))

    def _matches(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        has_hit = (who := first_named(at)) and extras.last_hit(at.scope.known, who.id)
        addable = {each.name for each in own_powers(at) if each.extra} if has_hit else ()
        for match in at.look_up(self._own(at)) if has_powers(at) else ():
            if match.value in addable and fold(at.word.text) in map(fold, match.value.split()):
                yield match.giving(match.value, -match.cost - SLIGHT)
            elif not match.cost or (match.cost < LATER and fold(match.value.split()[0]) == fold(at.word.text)):
                yield match.giving(match.value, 2 * SLIGHT)
            elif fold(at.word.text) in map(fold, match.value.split()):
                yield match

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return ()


class OwnPool(Named[Scope, str]):
    """A pool of the characters named."""

    usage, what, noun = "POOL", "a pool", "pool"

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        return _lexicon_of(at, (each.name for who in _owners(at) for each in pools.pools_of(at.rules, who).values()))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (each.name for who in _owners(at) for each in pools.shown(at.rules, who))

    def write(self, value: str, pen: Pen[Scope]) -> str:
        return pen.name(value)

    def picks(self, at: Context[Scope]) -> Iterable[Pick[str]]:
        held = [(each.name, pools.left(who, each)) for who in _owners(at) for each in pools.shown(at.rules, who)]
        return ((Option(name, pools.label(at.rules, name), f"{left} left"), name) for name, left in held)


def _to_use(at: Context[Scope], who: Character) -> list[Power]:
    return at.scope.once((_to_use, who.id), lambda: granted.to_use(at.rules, who))


class FeaturePower(OwnPower):
    """A power of one of a character's features."""

    usage, what, noun, fillers = "FEATURE", "a feature", "feature", ()

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        return _with_anyones(at, (each.name for who in _owners(at) for each in _to_use(at, who)), attacks=False)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return self.lexicon(at).names + [each.name for each in anyones_powers(at, attacks=False)]

    def picks(self, at: Context[Scope]) -> Iterable[Pick[str]]:
        return ((Option(name, name), name) for name in self.options(at))

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        return at.look_up(self.lexicon(at))


class PoolToSpend(OwnPool):
    """A pool to spend from. The name of one that a feature's power shares means the power."""

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        powers = {fold(each.name) for who in _owners(at) for each in _to_use(at, who)}
        own = (each.name for who in _owners(at) for each in pools.pools_of(at.rules, who).values())
        return _lexicon_of(at, (name for name in own if fold(name) not in powers))


class PoolAfterName(PoolToSpend):
    """A pool with no verb before it, spelt out. A skill or a power of that name comes first."""

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        return [match.giving(match.value, START // 2) for match in at.look_up(self.lexicon(at), whole_only=True)]

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return ()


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
        own = (each.name for who in _owners(at) for each in arsenal.powers_of(at.rules, who))
        return at.scope.once((_powers_known, at.earlier("who")), lambda: _lexicon_of(at, own)), listed(at.rules)

    return NameToSave(known)


WEAPON_NAME, SPELL_NAME = _powers_known(listed_weapons), _powers_known(listed_spells)
POOL_NAME = NameToSave(
    lambda at: [_lexicon_of(at, (rule.name for rule in at.rules.pools.values())), OwnPool().lexicon(at)]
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
        own, entries = {each.name for each in own_powers(at)}, library.spells(at.rules.library)
        classes = {fold(key) for who in _owners(at) for key in who.classes}
        spells = [(name, entries.get(name, _UNLISTED)) for name in listed_spells(at.rules).names if name not in own]
        spells.sort(
            key=lambda each: (classes.isdisjoint(map(fold, each[1].classes)), not each[1].school, each[1].level)
        )
        notes = (
            (name, spell.school and (f"level {spell.level}" if spell.level else "cantrip")) for name, spell in spells
        )
        return at.several((Option(name, name, note), name) for name, note in notes) or None


def _has_no_terms(at: Context[Scope]) -> bool:
    return at.values.keys().isdisjoint(PowerTerms.__struct_fields__)


class PowerDefinition(Group, frozen=True, kw_only=True):
    """An attack's name, and then the words that say what it does, or `none` to remove it."""

    is_spell: ClassVar[bool] = False

    name: Annotated[str, WEAPON_NAME]
    is_removed: Annotated[bool, Flag("none"), Offered(_has_no_terms), Label("Remove it")] = False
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
        rules, old = scope.rules, arsenal.named(scope.rules, who, self.name)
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
    """The same for a spell, whose check or task needs no verb."""

    is_spell: ClassVar[bool] = True

    name: Annotated[str, SPELL_NAME]
    start: Annotated[SpellStart | None, StartOfSpell(by_skill=True), Label("Begins with")] = None
