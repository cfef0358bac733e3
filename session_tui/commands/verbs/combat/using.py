"""Commands that spend from a pool, or use a feature."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.manner import Manner, power_called, power_named
from session_tui.commands.parameters.people import (
    OR_ACTOR,
    OR_ONLY_ACTOR,
    Characters,
    OneCharacter,
    first_named,
)
from session_tui.commands.parameters.powers import FeaturePower, PoolAfterName, PoolToSpend
from session_tui.commands.parameters.targets import people_aimed_at
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.combat.attacks import SpellTargets
from session_tui.errors import Refusal
from session_tui.game.checks import checking
from session_tui.game.harm import moments
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.powers import granted, pools
from session_tui.game.sheets import sheet, wares
from session_tui.grammar.asking import Asking
from session_tui.grammar.declaring import ANYWHERE, NEVER_IMPLIED, UNLISTED, Form, Label
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.kinds import Count, WholeNumber
from session_tui.grammar.setting import Setting
from session_tui.names import fold
from session_tui.structs import replace

MAX_USED = 1000


class AmountUsed(Count):
    """How many are spent, as x2 or just 2."""

    _NUMBER = WholeNumber(1, MAX_USED, "The count")

    def read(self, at: Cursor[Setting]) -> Iterator[Match[int]]:
        yield from super().read(at)
        yield from self._NUMBER.read(at)


def _hit_die(call: Call, who: Character, pool: str, earlier: int) -> dict[str, int]:
    """For formulas, the sides of the hit die that they spend after so many others. Classes may give several sizes."""
    key, spent = call.rules.levels.hit_die, {fold(pool): who.spent.get(fold(pool), 0) + earlier}
    sides = sheet.stat(call.rules, replace(who, spent=spent), key) if who.classes[1:] else None
    return {key.replace("-", "_"): sides} if sides else {}


@verb(
    "use",
    "",
    Form("use {who} {count} {name}"),
    Form("{who} {name}", who=NEVER_IMPLIED, name=(PoolAfterName(), UNLISTED)),
    access="players",
    rolls=True,
)
class UsePool(Command, frozen=True, kw_only=True):
    """Given the name of a pool, it spends from that."""

    who: Annotated[Characters, OR_ONLY_ACTOR]
    name: Annotated[str, PoolToSpend(), Label("Spend")]
    count: Annotated[int, AmountUsed(MAX_USED), Label("How many")] = 1

    def settled(self, scope: Scope) -> Self:
        held = (each.name for who in self.who for each in scope.known.characters[who].items)
        if self.name in held and wares.is_charged(scope.rules, self.name):
            raise Refusal(f"Name one holder, to use {self.name}.")
        return self

    def run(self, call: Call) -> None:
        from session_tui.game.attacks import paying, retrying, using

        call.require_own(self.who)
        tx, rule = call.tx, pools.rule_of(call.rules, self.name)
        if rule and rule.tally:
            call.require_gm(f"use on {self.name}")
        for who in map(tx.character, self.who):
            if rule and rule.used:
                using.require_able(tx, who)
            pool, once = pools.required(call.rules, who, self.name), self.count == 1
            if rule and rule.saves and once and retrying.answer_a_failed_save(tx, who.id, pool.name):
                continue
            paying.spend(tx, who.id, pool, self.count)
            if rule and rule.retries and once:
                retrying.roll_again(tx, who.id)
            for count in range(self.count) if rule and rule.used else ():
                known = _hit_die(call, who, self.name, count)
                moments.carry_out(tx, who.id, rule.used if rule else (), known, sanctioned=False)


class FeatureTargets(SpellTargets):
    """Whom a feature is used on. A dialog asks only if it does something to others."""

    def ask(self, at: Asking[Scope]) -> tuple[CharacterId, ...] | None:
        power = power_named(at)
        return super().ask(at) if power and (power.has_result or power.makes) else None


class Amount(Count):
    """How much of its pool a power spends, for one that does more with more."""

    def ask(self, at: Asking[Any]) -> int | None:
        who, power = first_named(at), power_named(at)
        return super().ask(at) if who and power and granted.takes_an_amount(at.rules, who, power) else None


@verb("use", access="players", secret=True, rolls=True)
class UsePower(Command, frozen=True, kw_only=True):
    """Given a feature, such as one of a class's, it does what that says. xN is how much of its pool to spend."""

    who: Annotated[CharacterId, OneCharacter("who uses it"), OR_ACTOR]
    name: Annotated[str, FeaturePower(), Label("Feature")]
    count: Annotated[int, Amount(MAX_USED), ANYWHERE, Label("How much", up_front=True)] = 1
    targets: Annotated[tuple[CharacterId, ...], FeatureTargets(), Label("On", up_front=True)] = ()
    manner: Manner = Manner()

    def settled(self, scope: Scope) -> Self:
        user = scope.known.characters[self.who]
        power = power_called(scope, user, self.name)
        if self.count > 1 and not granted.takes_an_amount(scope.rules, user, power):
            raise Refusal(f"{power.name} is used once at a time, so it takes no x{self.count}.")
        if self.targets and not (power.has_result or power.makes or power.words):
            raise Refusal(f"{power.name} is for its user alone, so it takes no target.")
        self.manner.require_fit(scope, user, power)
        return self

    def run(self, call: Call) -> None:
        from session_tui.commands.verbs.combat import casting

        call.require_own([self.who])
        power = power_called(call.scope, user := call.known.characters[self.who], self.name)
        targets = checking.among_the_living(call.tx, people_aimed_at(call, user, self.targets, power, False))
        casting.cast(call, user, replace(power, cost=power.cost * self.count), targets, self.manner)
