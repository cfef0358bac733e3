"""The parameters that say how a saved attack or spell is used this once: all that follows its name and its targets."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any, Self

from session_tui.commands.parameters.check_vocabulary import CheckPurpose
from session_tui.commands.parameters.checks import MoreCheckWords
from session_tui.commands.parameters.effects import EffectTerms
from session_tui.commands.parameters.moments import KeyedTime
from session_tui.commands.parameters.people import first_named, has_hit_points
from session_tui.commands.parameters.powers import OwnPower, own_powers
from session_tui.commands.parameters.save_words import SaidOfSaves, SaveWords
from session_tui.commands.parameters.skills import bare_check
from session_tui.commands.parameters.spells import SpellCheck, SpellTask, start_of
from session_tui.commands.parameters.work import WorkDetails
from session_tui.commands.scope import Scope
from session_tui.errors import Incomplete, Refusal
from session_tui.game.attacks import aiming, strikes
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.combat import Blow
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal, item_spells, pools
from session_tui.game.powers.damage_words import BARE_WOUND, WOUND_KIND, DamageWords, Qualities
from session_tui.game.sheets.skills import check_title
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.declaring import ANYWHERE, RARE, UNLISTED, Group, Key, Label, Offered, When
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Choice, Flag, Named, Nested, WholeNumber
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context
from session_tui.grammar.shapes import plain_order
from session_tui.structs import replace
from session_tui.text import listed, signed

PLAIN = Power(name="")
"""An attack that uses none of those saved."""
_OWN_POWER = OwnPower()


def power_called(scope: Scope, who: Character, name: str) -> Power:
    """One of their own or, for the GM, a spell that the ruleset lists."""

    def find() -> Power:
        own = arsenal.usable(scope.rules, who, name) if name else PLAIN
        power = own or (arsenal.from_lists(scope.rules, name, is_spell=True) if scope.seat.is_gm else None)
        if power is None:
            raise Refusal(f"{who.name} has no {name}.")
        return power

    return scope.once((power_called, who.id, name), find)


def power_named(at: Context[Scope]) -> Power | None:
    """The attack or spell that the line has named so far, if any."""
    who, name = first_named(at), at.earlier("name")
    return power_called(at.scope, who, name) if who and name is not None else None


def _where(holds: Callable[[Power], object], unnamed: bool = True) -> When:
    """For a parameter that only some powers take. `unnamed` is whether it can come before the power's name."""

    def test(at: Context[Scope]) -> object:
        power = power_named(at)
        return unnamed if power is None else holds(arsenal.first_step(power, own_powers(at)))

    return When(test)


def _harms(power: Power) -> bool:
    return power.has_result and not power.heals and not power.words


def _aims(power: Power) -> bool:
    return power.rolls_to_hit and not power.words


def _begins_with(verb: str) -> When:
    return _where(lambda power: power.words.lower().startswith(verb), unnamed=False)


def _checks_that_could_be_meant(at: Context[Scope]) -> Iterator[Check]:
    who, power = first_named(at), power_named(at)
    if who and power and power.words:
        with suppress(Refusal):  # Running the command tells why.
            start = start_of(at.scope, who.id, power)
            yield from [start.check] if isinstance(start, SpellCheck | SpellTask) else ()
    elif at.rules.attack:
        steps = [arsenal.first_step(power, own_powers(at))] if power else [PLAIN, *own_powers(at)]
        for step in {each.roll: each for each in steps if each.rolls_to_hit}.values():
            yield from (strikes.attack_check(at.rules, step, ranged) for ranged in (False, True))


class RollWords(MoreCheckWords):
    """The words that are added to an attack roll, or to a spell's own check."""

    what = "a modifier such as +2, a word of the check"
    purpose: CheckPurpose = "attack"

    def __init__(self) -> None:
        super().__init__(_checks_that_could_be_meant)

    def more(self, at: Cursor[Scope], value: Check) -> Iterator[Match[Check]]:
        power = power_named(at)
        names = _OWN_POWER.read(at) if power is None else ()
        for match in super().more(at, value):
            # A difficulty is for a task that nobody resists, so it cannot stand for a defence.
            is_a_difficulty = match.value.target != value.target and not at.words[match.end - 1].text[-1:].isdecimal()
            if is_a_difficulty and not (power and power.words):
                continue
            rival = next((each for each in names if each.end == match.end), None)
            if rival is None:
                yield match
            elif rival.cost and match.value.speciality == value.speciality:
                # A part of a weapon's name is as good as the start of another word, wherever in the name it is.
                yield match.giving(match.value, max(0, rival.cost - match.cost) if match.cost else 0)

    def more_options(self, at: Context[Scope], value: Check) -> Iterator[str]:
        power = power_named(at)
        unwanted = () if power and power.words else (*at.rules.difficulties, "keep=", "against=")
        return (word for word in super().more_options(at, value) if word not in unwanted)

    def more_what(self, at: Context[Scope], value: Check) -> Iterator[str]:
        return super().more_what(at, replace(value, target=0))

    def ask(self, at: Asking[Scope]) -> Check | None:
        power = power_named(at) or PLAIN
        step = arsenal.first_step(power, own_powers(at))
        if power.words:
            return super().ask(at)
        if not (at.rules.attack and _aims(step)):
            return None
        roll = strikes.attack_check(at.rules, step, at.earlier("ranged"))
        return self.ask_about(at, bare_check((roll.skill, roll.use)))


class MeleeOrRanged(Named[Scope, bool]):
    """Whether an attack is made from afar."""

    usage, what = "ranged", "ranged"
    keywords = ("ranged", "melee")
    _WORDS = Lexicon([("ranged", True)], whole=[("melee", False)])

    def lexicon(self, at: Context[Scope]) -> Lexicon[bool]:
        return self._WORDS

    def write(self, value: bool, pen: Pen[Scope]) -> str:
        return "ranged" if value else "melee"

    def ask(self, at: Asking[Scope]) -> bool | None:
        return at.choice([(Option("melee", "Melee"), False), (Option("ranged", "Ranged"), True)], "As usual")


class AddedTerms(Nested[Any]):
    """Words of a spell's effect or task, which stand together."""

    def __init__(self, group: type[Group], what: str) -> None:
        super().__init__(group, what=what)
        self._order, self._blank = plain_order(group), group()

    def read(self, at: Cursor[Any]) -> Iterable[Match[Any]]:
        return [match for match in super().read(at) if match.value != self._blank]

    def options(self, at: Context[Any]) -> Iterable[str]:
        return (word for _, each in self._order.floating if each.is_offered(at) for word in each.options(at))

    def ask(self, at: Asking[Any]) -> Any:
        added = super().ask(at)
        return None if added == self._blank else added


class DefenceNamed(Choice):
    """The defence that the target must use."""

    def __init__(self) -> None:
        super().__init__("defence", lambda at: at.rules.attack.defences if at.rules.attack else (), "DEFENCE")

    def ask(self, at: Asking[Any]) -> str | None:
        target, step = first_named(at, "targets"), arsenal.first_step(power_named(at) or PLAIN, own_powers(at))
        keys = aiming.defences_against(at.rules, step.ranged) if at.rules.attack else []
        notes = {key: defence_modifier(at.scope, target, key) if target else "" for key in keys}
        return at.choice(((Option(key, plain_label(key), note), key) for key, note in notes.items()), "Best")


def defence_modifier(scope: Scope, who: Character, key: str) -> str:
    return signed(aiming.plan_defence(scope.known, scope.rules, who, key).seen_modifier)


class SlotLevel(Kind[Scope, int]):
    """The level of the spell slot to spend. For the spell of a thing such as a wand, a dialog asks for charges."""

    usage, what = "N", "a number"
    _number = WholeNumber(1, 20, "slot")

    def read(self, at: Cursor[Scope]) -> Iterable[Match[int]]:
        return self._number.read(at)

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return self._number.missed(at)

    def ask(self, at: Asking[Scope]) -> int | None:
        who, named = first_named(at), at.earlier("extras", ())
        used = [power_named(at) or PLAIN, *(each for each in own_powers(at) if each.name in named)]
        if who is None or not (least := max(each.level for each in used)):
            return None
        if how := item_spells.casting_of(at.rules, who, used[0]):
            counts = range(how.charges + 1, how.most + 1)
            levels = [(Option(str(least + n - how.charges), str(n)), least + n - how.charges) for n in counts]
            return at.but(label="Charges").choice(levels, str(how.charges)) if levels else None
        held = [(pools.slot_level(at.rules, pool.name), pool) for pool in pools.pools_of(at.rules, who).values()]
        if not any(level for level, _ in held):
            return self._number.ask(at.but(label="At level", hint=str(least)))
        usable = ((level, pool) for level, pool in held if level >= least and pools.left(who, pool))
        options = (
            (Option(str(n), pools.label(at.rules, pool.name), f"{pools.left(who, pool)} left"), n) for n, pool in usable
        )
        return at.choice(options, "The lowest left")


class ChoiceOfPower(Choice):
    """The one that is picked of a power's alternatives, such as its type of damage."""

    def __init__(self) -> None:
        super().__init__("choice", lambda at: (power_named(at) or PLAIN).choose, "CHOICE")

    def ask(self, at: Asking[Any]) -> str | None:
        words = (power_named(at) or PLAIN).choose
        return at.but(is_required=True).choice((Option(word, plain_label(word)), word) for word in words)


def _lands_nothing(at: Context[Scope]) -> bool:
    power = power_named(at) or PLAIN
    return not (power.damage or power.wound or power.makes or power.inflicts)


def _can_be_asked(at: Context[Scope]) -> bool:
    step, rule = arsenal.first_step(power_named(at) or PLAIN, own_powers(at)), at.rules.attack
    is_resisted = step.save or (_aims(step) and rule and rule.defences)
    return at.scope.seat.is_gm and bool(is_resisted) and not step.words


_DEFENCE = DefenceNamed()
_SAVED_AGAINST = _where(lambda power: power.save and not power.rolls_to_hit and not power.words, unnamed=False)
_HAS_A_CHOICE = _where(lambda power: power.choose, unnamed=False)
_CAN_BE_A_RITUAL = _where(lambda power: power.ritual, unnamed=False)
_HARMS, _AIMS = _where(_harms), _where(_aims)
_TAKES_A_SLOT = Offered(lambda at: any(each.level for each in [*own_powers(at), power_named(at) or PLAIN]))
_HAS_DEFENCES = Offered(lambda at: at.scope.seat.is_gm and at.rules.attack and at.rules.attack.defences)
_HAS_QUALITIES = Offered(lambda at: at.rules.damage.qualities)
_HAS_A_ROLL = Offered(lambda at: any(_checks_that_could_be_meant(at)))
_HAS_WOUNDS = Offered(lambda at: at.rules.health.wounds)
_HAS_RATINGS = When(lambda at: at.rules.health.keep_focus)
_CAN_WAIT = Offered(lambda at: (at.rules.attack and at.rules.attack.defences) or (power_named(at) or PLAIN).save)


class Manner(Group, frozen=True, kw_only=True):
    """What one line adds to a saved attack or spell. It depends on the earlier parameters `who` and `name`."""

    defence: Annotated[str, _DEFENCE, ANYWHERE, _AIMS, _HAS_DEFENCES, Label(up_front=True)] = ""
    ranged: Annotated[bool | None, MeleeOrRanged(), ANYWHERE, _AIMS, Label("Reach")] = None
    check: Annotated[Check | None, RollWords(), ANYWHERE, _HAS_A_ROLL, Label(up_front=True)] = None
    wound: Annotated[str, WOUND_KIND, Key(), _HARMS, _HAS_WOUNDS, Label(up_front=_lands_nothing)] = ""
    bare_wound: Annotated[str, BARE_WOUND, ANYWHERE, _HARMS, UNLISTED] = ""
    damage: Annotated[
        str, DamageWords(), Key(), _HARMS, Label(up_front=lambda at: _lands_nothing(at) and has_hit_points(at.scope))
    ] = ""
    bare_damage: Annotated[str, DamageWords(needs_dice=True), ANYWHERE, _HARMS, UNLISTED] = ""
    qualities: Annotated[tuple[str, ...], Qualities(), ANYWHERE, _HARMS, _HAS_QUALITIES, RARE, Label("Counts as")] = ()
    dr: Annotated[int | None, WholeNumber(), Key(), _HAS_RATINGS, RARE, Label("Damage rating")] = None
    choice: Annotated[str, ChoiceOfPower(), ANYWHERE, _HAS_A_CHOICE, Label("Which", up_front=True)] = ""
    saves: Annotated[SaidOfSaves, SaveWords(power_named), ANYWHERE, _SAVED_AGAINST, RARE] = ()
    ritual: Annotated[bool, Flag(), ANYWHERE, _CAN_BE_A_RITUAL, Label("As a ritual", up_front=True)] = False
    slot: Annotated[int, SlotLevel(), Key(), _TAKES_A_SLOT, Label(up_front=True)] = 0
    ask: Annotated[bool, Flag(), ANYWHERE, _CAN_WAIT, Label("Wait for the player to roll", when=_can_be_asked)] = False
    time: Annotated[SpanText | None, KeyedTime(), Key(), _begins_with("check"), RARE, Label("Takes")] = None
    effect: Annotated[
        EffectTerms | None, AddedTerms(EffectTerms, "a word of effect"), ANYWHERE, _begins_with("effect"), RARE
    ] = None
    work: Annotated[
        WorkDetails | None, AddedTerms(WorkDetails, "a word of task"), ANYWHERE, _begins_with("task"), RARE
    ] = None

    def settled(self, scope: Scope) -> Self:
        if (self.wound and self.bare_wound) or (self.damage and self.bare_damage):
            raise Refusal(f"The line gives {'a wound' if self.wound and self.bare_wound else 'damage'} twice.")
        wound, damage = self.wound or self.bare_wound, self.damage or self.bare_damage
        return replace(self, wound=wound, damage=damage, bare_wound="", bare_damage="")

    @property
    def blow(self) -> Blow:
        power = Power(name="", qualities=self.qualities) if self.qualities else None
        return Blow(wound=self.wound, damage=self.damage, dr=self.dr, power=power)

    def require_fit(self, scope: Scope, who: Character, power: Power, extras: Iterable[Power] = ()) -> None:
        """Refuse what the power has no use for. A word can come before the power's name, so only now is that known."""
        first, extras = arsenal.first_step(power, arsenal.powers_of(scope.rules, who) if power.makes else ()), [*extras]
        title, rule = power.name or "A plain attack", scope.rules.attack
        if self.slot and not (any(each.level for each in (power, *extras)) and (power.gives_effect or not power.words)):
            raise Refusal(f"{title} takes no slot=.")
        if self.slot and self.ritual:
            raise Refusal("A ritual spends no slot, so it takes no slot=.")
        if power.chooses_effect and not self.choice:
            raise Incomplete(f"Say which {power.name} is to be: {listed(power.choose, 'or', most=20)}.", power.choose)
        if power.takes and (self.saves or self.ask or self.check or self.blow != Blow()):
            raise Refusal(f"{power.name} lands only when its casting is done, so it takes no words for that now.")
        if self.blow != Blow() and not _harms(first):
            raise Refusal(f"{title} takes no damage or wound here.")
        if self.ask and (power.words or not (first.save or (_aims(first) and rule and rule.defences))):
            raise Refusal(f"Nobody rolls against {power.name or 'this attack'}, so it takes no ask.")
        if _aims(first):
            self._require_attack_roll(scope, first)
        elif extras:
            raise Refusal(f"{extras[0].name} is added to a hit, and {title} has no attack roll.")
        elif self.check and power.save and not power.words:
            raise Refusal(f"{title} has no attack roll. Put the words for its save after its name.")
        elif self.ranged is not None or self.defence or (self.check and not power.words):
            raise Refusal(f"{title} has no attack roll, so it takes no words for one.")
        elif self.check:
            start = start_of(scope, who.id, power)
            if not isinstance(start, SpellCheck | SpellTask) or start.check.skill != self.check.skill:
                raise Refusal(f"Put the words for {title} after its name.")

    def _require_attack_roll(self, scope: Scope, step: Power) -> None:
        rules, check = scope.rules, self.check
        own = strikes.attack_check(rules, step, self.ranged)
        if check is None:
            return
        title = check_title(rules, own)
        if (
            check.keep
            or check.time_class is not None
            or (check.target is not None and aiming.attack_rules(rules).defences)
        ):
            raise Refusal(f"{title} takes no target or keep= here. A modifier needs its sign.")
        if check.skill != own.skill or own.use not in ("", check.use) or _is_the_other_reach(scope, step, own, check):
            raise Refusal(f"This attack rolls {title}, and the line has a word of {check_title(rules, check)}.")


def _is_the_other_reach(scope: Scope, step: Power, own: Check, check: Check) -> bool:
    """Where a ranged attack is a use of the melee skill, or the reverse, the skill alone does not tell them apart."""
    other = strikes.attack_check(scope.rules, step, not own.ranged)
    return (check.skill, check.use) == (other.skill, other.use) != (own.skill, own.use)
