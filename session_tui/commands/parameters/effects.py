"""The parameters that name an effect and say what it does."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from session_tui import names
from session_tui.commands.parameters.modifiers import TypedModifier
from session_tui.commands.parameters.moments import TimeOrDate, example_date
from session_tui.commands.parameters.people import Someone
from session_tui.commands.scope import Scope
from session_tui.dice.notation import looks_like_dice
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters.resistance import ALL
from session_tui.game.model.characters import Effect
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.powers.damage_words import CheckNamed, DamageWords
from session_tui.game.sheets import conditions, features
from session_tui.grammar.amounts import DiceAmount, SpanText
from session_tui.grammar.asking import Asking, Pick
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.declaring import ANYWHERE, Group, Key, Label, When, overlaid
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.kinds import Choice, Flag, Named, Several, WholeNumber
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.own_words import NewName
from session_tui.grammar.readers import bonus_dice
from session_tui.grammar.setting import Context, Setting
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import capitalised

MAX_VALUE = 1000
MAX_TYPES = 20
_NEW_NAME = NewName()
_DAMAGE_TYPES = Several(Choice("type of damage", lambda at: (*at.rules.damage.types, ALL)), MAX_TYPES, "TYPE,TYPE")


def _effects_known(scope: Scope) -> Lexicon[str]:
    rules, known = scope.rules, scope.known
    own = [*(each.name for who in known.characters.values() for each in who.effects), *reversed(known.effect_names)]
    own = list({names.fold(name): name for name in own if not conditions.key_named(rules.conditions, name)}.values())
    spelt = [(rule.name, key) for key, rule in rules.conditions.items()]
    for alias in (alias for rule in rules.conditions.values() for alias in rule.aliases):
        key = conditions.key_named(rules.conditions, alias)
        spelt.append((alias, alias if rules.conditions[key].several else key))
    return Lexicon(((name, name) for name in (*own, *rules.conditions)), whole=spelt)


class KnownEffect(Named[Scope, str]):
    """A condition of the game, or an effect that the GM has given before, spelt out."""

    usage, what, noun = "NAME", "a condition", "condition"
    whole_only = is_independent = True

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        return at.scope.once(_effects_known, lambda: _effects_known(at.scope))


class AnyEffect(KnownEffect):
    """A known effect, or a new name for one."""

    what = "the effect's name"
    is_independent = False

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        known = list(super().read(at))
        yield from known
        if known:
            return
        if at.word.sign == "-" and at.word.keyword[1:2].isalpha():
            raise Refusal(f"To end an effect, type clear WHO {at.word.text[1:]}.")
        if at.word.keyword and (near := names.nearest(at.word.text, at.rules.conditions, 0.85)):
            raise Refusal(
                f"Did you mean the condition {near}? For an effect of your own, put “{at.word.text}” in quotes."
            )
        yield from _NEW_NAME.read(at)

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return Incomplete(f"Give {self.what}.") if at.is_end else Refusal(f"Give {self.what} first.")

    def ask(self, at: Asking[Scope]) -> str | None:
        rules = at.rules.conditions
        shown = ((rules[name].name or plain_label(name)) if name in rules else name for name in self.options(at))
        return at.own_words(self, shown)


def _has_a_value(at: Context[Scope]) -> bool:
    """Whether the effect is a condition that counts, as exhaustion does."""
    rule = features.lasting(at.rules, conditions.recognised(at.rules, Effect(name=at.earlier("name", ""))).condition)
    return rule is not None and rule.valued


class SaveTerms(Group, frozen=True, kw_only=True):
    """A saving throw and its target, or neither."""

    save: Annotated[str, CheckNamed(saves_first=True), Key(), Label("Saving throw")] = ""
    dc: Annotated[
        int,
        WholeNumber(1, 1000),
        Key(also=lambda rules: rules.target_term.lower()),
        Label(lambda rules: f"Save {rules.target_term}", when=lambda at: at.earlier("save")),
    ] = 0

    def settled(self, scope: Scope) -> Self:
        if bool(self.save) != bool(self.dc):
            raise Incomplete("Give both save= and dc=.", ["dc=" if self.save else "save="])
        return self


class EffectTime(TimeOrDate):
    """How long an effect lasts. A character can follow `until` too, so a refusal shows both ways."""

    def no_date(self, at: Cursor[Setting]) -> Refusal:
        return Refusal(
            f"After until, give a character, for the end of their next turn, or a date such as {example_date(at)} or "
            "8:00. For one round, write 1r."
        )


class EffectTerms(Group, frozen=True, kw_only=True):
    """All that follows an effect's name."""

    value: Annotated[int, WholeNumber(1, MAX_VALUE), ANYWHERE, When(_has_a_value), Label("Level", up_front=True)] = 0
    time: Annotated[SpanText | None, EffectTime("r"), ANYWHERE, Label("Lasts", "until it is ended", up_front=True)] = (
        None
    )
    bonus: TypedModifier = TypedModifier()
    once: Annotated[bool, Flag(), ANYWHERE, Label("For one roll only")] = False
    resists: Annotated[tuple[str, ...], _DAMAGE_TYPES, Key(), When(lambda at: at.rules.damage.types)] = ()
    until: Annotated[Someone, Key(), Label("Until the next turn of")] = NO_ONE
    heals: Annotated[str, DiceAmount(), Key(), Label("Heals each turn")] = ""
    damage: Annotated[str, DamageWords(), Key(), Label("Damage each turn")] = ""
    ending: SaveTerms = SaveTerms()
    by: Annotated[Someone, Key(), Label("Sustained by")] = NO_ONE
    concentration: Annotated[bool, Flag(), ANYWHERE, Label("Needs concentration")] = False

    def settled(self, scope: Scope) -> Self:
        if self.time and self.until:
            raise Refusal("Give a time or until=, not both.")
        if self.bonus.on and not self.bonus.does_something:
            raise Incomplete("Give the modifier that on= is for, such as +2.")
        if self.once and not self.bonus.does_something:
            raise Incomplete("Give the modifier that counts once, such as adv.")
        return self

    def with_more(self, scope: Scope, more: Self) -> Self:
        """A saved effect, with what a line adds. Modifiers add up, and anything else replaces what was saved."""
        bonus = overlaid(self.bonus, more.bonus)
        if self.bonus.modifier and more.bonus.modifier:
            bonus = replace(bonus, modifier=self.bonus.modifier + more.bonus.modifier)
        if self.bonus.dice and more.bonus.dice:
            bonus = replace(bonus, dice=bonus_dice(self.bonus.dice + more.bonus.dice))
        own = replace(self, time=None, until=NO_ONE) if more.time or more.until else self
        return overlaid(replace(own, bonus=bonus), replace(more, bonus=bonus.settled(scope))).settled(scope)

    def effect(self, rules: Ruleset, name: str, caster: CharacterId = NO_ONE) -> Effect:
        """The effect of that name. `caster` sustains it, if it needs concentration and nobody is named."""
        if self.concentration and not (self.by or caster):
            raise Incomplete("Say who concentrates on it, with by=.", ["by="])
        bonus = self.bonus
        new = Effect(
            name=name,
            modifiers=(replace(bonus.unaimed, to=bonus.on),) if bonus.does_something else (),
            resists=self.resists,
            once=self.once,
            until=self.until,
            damage=self.damage,
            heals=self.heals.removeprefix("+"),
            save=self.ending.save,
            dc=self.ending.dc,
            by=self.by or (caster if self.concentration else NO_ONE),
            concentration=name if self.concentration else "",
        )
        # With +0, only the name is wanted, and not the condition's rules.
        return new if bonus.modifier == 0 else replace(conditions.recognised(rules, new), value=self.value)


class HeldEffect(Named[Scope, str]):
    """An effect that one of the characters named has now."""

    usage, what, noun = "NAME", "the effect's name", "effect"

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        people = map(at.scope.known.characters.__getitem__, at.earlier("who", ()))
        return Lexicon.of({names.fold(each.name): each.name for who in people for each in who.effects}.values())

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return super().missed(at) if self.lexicon(at) else Refusal("There is no effect to clear.")

    def picks(self, at: Context[Scope]) -> Iterable[Pick[str]]:
        return ((Option(name, capitalised(name)), name) for name in self.options(at))


class EffectTakenAway(HeldEffect):
    """An effect that someone has, with a minus before it, as in gob1 -prone."""

    what = "a minus and an effect to end"

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        word, words = at.word, list(at.words)
        if word.sign != "-" or not word.text[1:2].isalpha() or looks_like_dice(word.keyword):
            return ()
        words[at.index] = word._replace(text=word.text[1:], keyword=word.keyword[1:])
        found = self.lexicon(at).read(words, at.index)
        if not found:
            raise Refusal(f"There is no effect “{word.text[1:]}” to clear.")
        return found

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return ()
