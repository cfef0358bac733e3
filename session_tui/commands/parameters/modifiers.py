"""The parameters for a lasting modifier and what it is aimed at, as in +1d4 on=attack,saves."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from session_tui import names
from session_tui.commands.parameters.skills import SKILL, skill_lexicon, use_names
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.checks import Check
from session_tui.game.sheets.skills import check_label, rollables
from session_tui.grammar.amounts import BonusDice
from session_tui.grammar.asking import Asking, Pick
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.declaring import ANYWHERE, Group, Key, Label
from session_tui.grammar.fit import SLIGHT, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import OneOf, Several, Signed
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.vocabulary import ADVANTAGE, BEFORE_A_MEANS
from session_tui.rules import aims
from session_tui.rules.model import Feature, Modifier, Ruleset, once_per_ruleset
from session_tui.structs import replace

MAX_AIMS = 20


@once_per_ruleset
def _named_aims(rules: Ruleset) -> Lexicon[str]:
    return Lexicon(aims.named_aims(rules).items())


class Aim(Kind[Scope, str]):
    """What a modifier counts for: a skill, a use, a stat, an ability or a group of checks."""

    usage, what = "A", "what it counts for, such as a skill or ac"
    is_independent = True

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        """Of two that fit as well, a spelt-out stat or group comes before a skill, and a shortened one after."""
        named = at.look_up(_named_aims(at.rules))
        yield from (match.giving(match.value, SLIGHT * 2 if match.cost else 0) for match in named)
        for match in SKILL.read(at):
            if not any(each.end == match.end and not each.cost for each in named):
                yield match.giving(_aim_at(at.rules, *match.value))
        if (skill := rollables(at.rules).get(at.word.keyword.partition("/")[0])) and "/" in at.word.keyword:
            yield at.match(f"{skill.key} {names.pick(at.word.keyword.partition('/')[2], use_names(skill), 'use')}")

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (
            *rollables(at.rules),
            *(name for name in aims.named_aims(at.rules) if name.islower() and name != "init"),
        )

    def missed(self, at: Cursor[Scope]) -> Refusal:
        if not at.word.is_plain:
            return super().missed(at)
        hint = names.suggestion(at.word.text, [*aims.named_aims(at.rules), *skill_lexicon(at.rules).names])
        return Refusal(f"on= takes skills, checks, stats and abilities, and “{at.word.text}” is none.{hint}")

    def write(self, value: str, pen: Pen[Scope]) -> str:
        named = next((name for name, aim in aims.named_aims(pen.rules).items() if aim == value), None)
        return pen.word(named or value.replace(" ", "/"))

    def picks(self, at: Context[Scope]) -> Iterable[Pick[str]]:
        return _all_aims(at.rules)


@once_per_ruleset
def _all_aims(rules: Ruleset) -> list[Pick[str]]:
    named = {aim: plain_label(aims.aim_name(rules, aim)) for aim in aims.named_aims(rules).values()}
    skills = (key for key in rollables(rules) if key not in aims.named_aims(rules))
    labels = named | {_aim_at(rules, key, ""): check_label(rules, Check(skill=key)) for key in skills}
    return [(Option(aim, label), aim) for aim, label in labels.items()]


def _aim_at(rules: Ruleset, skill: str, use: str) -> str:
    return aims.on_ability(skill) if skill in rules.abilities.names and not use else f"{skill} {use}".strip()


class AdvantageWord(OneOf[int]):
    """Advantage as 1, or disadvantage as -1."""

    def ask(self, at: Asking[Setting]) -> int | None:
        return at.choice([(Option("adv", "Advantage"), 1), (Option("dis", "Disadvantage"), -1)], "Neither")


ADVANTAGE_WORD = AdvantageWord(ADVANTAGE, BEFORE_A_MEANS)
Aims = Annotated[tuple[str, ...], Several(Aim(), MAX_AIMS, "A,B"), Key("on"), Label("Counts for")]


class TypedModifier(Group, frozen=True, kw_only=True):
    """A number, dice or advantage that lasts, and what it counts for."""

    modifier: Annotated[int | None, Signed(), ANYWHERE] = None
    dice: Annotated[str, BonusDice(), ANYWHERE, Label("Bonus dice")] = ""
    advantage: Annotated[int, ADVANTAGE_WORD, ANYWHERE] = 0
    on: Aims = ()

    @property
    def does_something(self) -> bool:
        return bool(self.modifier or self.dice or self.advantage)

    @property
    def is_given(self) -> bool:
        """Whether any modifier was typed, even +0."""
        return self.modifier is not None or self.does_something

    @property
    def unaimed(self) -> Modifier:
        return Modifier(add=self.modifier or 0, dice=self.dice, advantage=self.advantage)

    def in_place_of(self, rule: Feature | None) -> tuple[Modifier, ...]:
        """As an item keeps it. +0 is kept only to take the place of a modifier that the thing would have."""
        return (self.unaimed,) if self.does_something or (rule and rule.modifiers) else ()

    def settled(self, scope: Scope) -> Self:
        rules = scope.rules
        for aim in self.on if self.dice or self.advantage else ():
            kind, _, key = aim.partition(":")
            is_fixed = kind == "ability" or aim == aims.MAX_HP or (kind == "stat" and key not in _rolled_stats(rules))
            if is_fixed or (aim in (aims.DAMAGE, aims.DAMAGE_TAKEN) and self.advantage):
                checks = f" For its checks, write on={key}-checks." if kind == "ability" else ""
                raise Refusal(f"{aims.aim_name(rules, aim)} is not a check, so it takes only a number.{checks}")
        return replace(self, on=tuple(dict.fromkeys(self.on)))

    def require_hideable(self, is_secret: bool) -> None:
        if self.advantage and is_secret:
            raise Refusal("Players would see the second die, so advantage cannot be secret. A number or dice can.")
        if aims.MAX_HP in self.on and is_secret:
            raise Refusal("Players would see the hit points change, so that cannot be secret.")


def _rolled_stats(rules: Ruleset) -> set[str]:
    return {
        aims.INITIATIVE,
        *(use.stat for skill in rollables(rules).values() for use in (skill, *skill.uses.values())),
    }
