"""The parameters that name an attack, a spell, a feature or a pool that someone has."""

from collections.abc import Collection, Iterable, Iterator

from session_tui.commands.parameters.people import first_named
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.attacks import extras
from session_tui.game.model.characters import Character
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal, granted, pools
from session_tui.grammar.asking import Asking, Pick
from session_tui.grammar.controls import Option
from session_tui.grammar.fit import LATER, SLIGHT, START, Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.kinds import Named, Scattered
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context
from session_tui.grammar.vocabulary import BEFORE_A_MEANS
from session_tui.names import fold
from session_tui.rules.model import Ruleset, once_per_ruleset


def _names(names: Collection[str]) -> Lexicon[str]:
    """Each can be typed without its apostrophe too."""
    return Lexicon(((name, name) for name in names), [(name.replace("'", ""), name) for name in names if "'" in name])


@once_per_ruleset
def listed_spells(rules: Ruleset) -> Lexicon[str]:
    return _names(arsenal.listed_words(rules, is_spell=True))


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
        return lexicon_of(at, names)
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


def owners(at: Context[Scope]) -> Iterator[Character]:
    """The characters that the line has named as its subject."""
    named, known = at.earlier("who", ()), at.scope.known.characters
    return (known[who] for who in (named if isinstance(named, tuple) else [named]) if who in known)


def lexicon_of(at: Context[Scope], names: Iterable[str]) -> Lexicon[str]:
    """These names to look up, each once whatever its case."""
    among = tuple({fold(name): name for name in names}.values())
    return at.scope.once((lexicon_of, among), lambda: _names(among))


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


class ExtraDamage(Scattered[Scope, str]):
    """Any of a character's saved powers that add to a hit, such as a sneak attack."""

    usage, what = "EXTRA", "saved extra damage"
    fillers = BEFORE_A_MEANS

    def more(self, at: Cursor[Scope], value: tuple[str, ...]) -> Iterable[Match[tuple[str, ...]]]:
        left = lexicon_of(at, self.more_options(at, value))
        return [each.giving((*value, each.value)) for each in at.look_up_among_others(left)] if left else ()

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
        return lexicon_of(at, self.options(at))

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
        usable = (each for each in own_powers(at) if not each.extra and (each.is_spell or not each.rolls_to_hit))
        own = sorted(usable, key=lambda each: not each.is_spell)
        theirs = {fold(each.name) for each in own}
        listed = (name for name in self._listed(at).names if fold(name) not in theirs)
        return [*map(power_pick, own), *((Option(name, name, is_rare=True), name) for name in listed)]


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
        return lexicon_of(at, (each.name for who in owners(at) for each in pools.pools_of(at.rules, who).values()))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (each.name for who in owners(at) for each in pools.shown(at.rules, who))

    def picks(self, at: Context[Scope]) -> Iterable[Pick[str]]:
        held = [(each.name, pools.left(who, each)) for who in owners(at) for each in pools.shown(at.rules, who)]
        return ((Option(name, pools.label(at.rules, name), f"{left} left"), name) for name, left in held)


def _to_use(at: Context[Scope], who: Character) -> list[Power]:
    return at.scope.once((_to_use, who.id), lambda: granted.to_use(at.rules, who))


class FeaturePower(OwnPower):
    """A power of one of a character's features."""

    usage, what, noun, fillers = "FEATURE", "a feature", "feature", ()

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        return _with_anyones(at, (each.name for who in owners(at) for each in _to_use(at, who)), attacks=False)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return self.lexicon(at).names + [each.name for each in anyones_powers(at, attacks=False)]

    def picks(self, at: Context[Scope]) -> Iterable[Pick[str]]:
        return ((Option(name, name), name) for name in self.options(at))

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        return at.look_up(self.lexicon(at))


class PoolToSpend(OwnPool):
    """A pool to spend from. The name of one that a feature's power shares means the power."""

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        powers = {fold(each.name) for who in owners(at) for each in _to_use(at, who)}
        own = (each.name for who in owners(at) for each in pools.pools_of(at.rules, who).values())
        return lexicon_of(at, (name for name in own if fold(name) not in powers))


class PoolAfterName(PoolToSpend):
    """A pool with no verb before it, spelt out. A skill or a power of that name comes first."""

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        return [match.giving(match.value, START // 2) for match in at.look_up(self.lexicon(at), whole_only=True)]

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return ()
