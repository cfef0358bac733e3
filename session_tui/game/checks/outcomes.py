"""Carrying out the consequences of an outcome."""

from collections.abc import Iterable
from contextlib import suppress

from session_tui.dice.notation import parse_dice
from session_tui.game.changes import changes
from session_tui.game.characters import actions
from session_tui.game.deeds.model import Deed, actor, plain_sum
from session_tui.game.goods.money import price_text, share_of
from session_tui.game.model.characters import Effect
from session_tui.game.model.goods import Price
from session_tui.game.model.ids import NO_ONE, CharacterId, RequestId
from session_tui.game.model.requests import (
    AnyChange,
    Death,
    FreshStart,
    HitPoints,
    Lessening,
    NewEffect,
    Payment,
    PoolChange,
    RollRequest,
    Stabilizing,
    Treatment,
)
from session_tui.game.plans import repeats
from session_tui.game.plans.plan import Plan, plan_check
from session_tui.game.plans.roll import Roll
from session_tui.game.rolls import narration, rolling
from session_tui.game.sheets import conditions
from session_tui.game.sheets.formula_scope import FormulaScope
from session_tui.game.sheets.skills import check_title, named_check
from session_tui.game.tasks.products import materials_of
from session_tui.game.transaction import Transaction
from session_tui.rules import model
from session_tui.rules.formula import NotGiven, Number
from session_tui.rules.spans import DAY, MINUTE, parse_span
from session_tui.structs import replace


class Aftermath:
    """Turns a list of consequences into changes. There is no plan if they come of no roll, as those of a rest do."""

    def __init__(self, tx: Transaction, plan: Plan | None, scope: FormulaScope, opponent: CharacterId = NO_ONE) -> None:
        self.tx, self.plan, self.scope, self.subject = tx, plan, scope, scope.who
        self.people = (
            scope.check.characters | {model.SELF: scope.who.id} | ({model.OPPONENT: opponent} if opponent else {})
        )
        self.changes: list[AnyChange] = []
        self.wasted: Price | None = None
        self.wasted_share: Number = 0

    def gather(self, consequences: Iterable[model.AnyConsequence]) -> None:
        for consequence in consequences:
            who = self.people.get(consequence.who, NO_ONE)
            if not who:
                self._tell_unaimed(consequence)
            with suppress(NotGiven):
                if who in self.tx.state.characters and self.scope.exactly(consequence.when):
                    self._do(consequence, who)

    def _tell_unaimed(self, consequence: model.AnyConsequence) -> None:
        """An effect's time is still rolled, for someone who has no sheet."""
        if isinstance(consequence, model.GiveEffect) and (time := self.scope.text_or_nothing(consequence.time)):
            self.tx.record(Deed("unaimed", name=consequence.name, seconds=self.tx.span(time, self.subject.id)))
        self.tx.warn(
            f"Nobody was named for this to affect, so no sheet has changed. Name them with {consequence.who}=."
        )

    def _do(self, consequence: model.AnyConsequence, who: CharacterId) -> None:
        tx, plan, scope = self.tx, self.plan, self.scope
        match consequence:
            case model.Earn():
                amount = self._throw(scope.text(consequence.dice)) if consequence.dice else int(scope.lookup("amount"))
                if amount > 0:
                    why = plan.title if plan else ""
                    self.changes.append(Payment(who=who, coin=consequence.coin, amount=amount, why=why))
            case model.GiveEffect():
                self.changes.append(self._effect(consequence, who))
            case model.ChangeHitPoints():
                amount = self._throw(scope.text(consequence.amount), aloud=plan is None)
                amount = amount if consequence.least is None else max(amount, consequence.least)
                parts = ((consequence.type, -amount),) if consequence.type and amount < 0 else ()
                self.changes.append(HitPoints(who=who, amount=amount, parts=parts))
            case model.ClearEffect():
                self.changes.append(Lessening(who=who, name=consequence.name, by=consequence.by))
            case model.ChangePool():
                self.changes.append(PoolChange(who=who, name=consequence.name, amount=scope.number(consequence.amount)))
            case model.Die():
                self.changes.append(Death(who=who))
            case model.Note():
                tx.alert(Deed("prompted", tx.actor(who), text=scope.text(consequence.text)))
            case model.AskForCheck():
                self._ask(who, consequence.check)
            case model.Stabilize():
                self.changes.append(Stabilizing(who=who))
            case model.Treat():
                self.changes.append(
                    Treatment(who=who, margin=max(0, int(scope.lookup("margin"))), kind=scope.check.wound)
                )
            case model.Waste():
                self._waste(scope.exactly(consequence.share))
            case model.ResetRepeats():
                self.changes.append(
                    FreshStart(who=who, counter=repeats.key_of(scope.check, tx.secret and not scope.who.unseen))
                )
            case model.Forfeit():
                actions.forfeit(tx, who)
            case model.RollDice():
                rolled = self._throw(scope.text(consequence.dice))
                tx.record(Deed("ruled", text=scope.plus(rolled=rolled).text(consequence.text)))
            case model.FollowUp() if plan is None or plan.role != "prelude":
                self._follow_up(consequence, who)

    def _waste(self, share: Number) -> None:
        self.wasted_share = min(1, max(0, share))
        if self.plan and (materials := materials_of(self.plan)):
            self.wasted = share_of(self.tx.rules, materials, self.wasted_share)
            self.tx.record(Deed("wasted", actor(self.subject), facts={"price": price_text(self.wasted)}))

    def _ask(self, who: CharacterId, name: str) -> None:
        tx, check = self.tx, replace(named_check(self.tx.rules, name), forced=True)
        character, waiting = tx.character(who), tx.state.requests.values()
        if not any(isinstance(each, RollRequest) and (each.who, each.check) == (who, check) for each in waiting):
            request = RollRequest(who=who, check=check, secret=tx.secret or character.unseen, **tx.identity(RequestId))
            tx.state.requests[request.id] = request
            tx.record(Deed("asked", actor(character), name=check_title(tx.rules, check)))

    def _throw(self, text: str, aloud: bool = False) -> int:
        thrown = self.tx.cup.throw(dice := parse_dice(text), self.subject.id)
        if aloud and thrown.faces:
            self.tx.record(Deed("threw", actor(self.subject), roll=plain_sum(thrown, dice.text)))
        return thrown.total

    def _effect(self, consequence: model.GiveEffect, who: CharacterId) -> NewEffect:
        effect = Effect(
            name=consequence.name,
            modifier=consequence.modifier,
            on=(consequence.check,) if consequence.check else (),
            once=consequence.once,
            until_rest=consequence.until_rest,
            restores=consequence.restores,
            value=consequence.value,
        )
        seconds = self.tx.span(self.scope.text(consequence.time), self.subject.id) if consequence.time else None
        return NewEffect(who=who, effect=conditions.recognised(self.tx.rules, effect), seconds=seconds)

    def _follow_up(self, consequence: model.FollowUp, who: CharacterId) -> None:
        tx, first, scope = self.tx, self.plan, self.scope
        check = named_check(tx.rules, consequence.check)
        plan = plan_check(tx.state, tx.rules, tx.character(who), check, "prelude")
        # A use that only inherits its skill's target takes the one that the GM gave the first check.
        inherits = (
            first and plan.skill is first.skill and plan.use.target == first.use.target and "target" in scope.known
        )
        if consequence.target is not None or plan.target is None or inherits:
            check = replace(check, target=scope.number("target" if consequence.target is None else consequence.target))
            plan = plan_check(tx.state, tx.rules, plan.who, check, "prelude")
        with tx.secretly(plan.is_secret):
            roll = rolling.throw(tx, plan)
        narration.narrate(tx, roll)
        settle(tx, roll)


def carry_out(
    tx: Transaction,
    plan: Plan | None,
    consequences: Iterable[model.AnyConsequence],
    scope: FormulaScope,
    opponent: CharacterId = NO_ONE,
    sanctioned: bool = False,
) -> Aftermath:
    aftermath = Aftermath(tx, plan, scope, opponent)
    aftermath.gather(consequences)
    changes.bring_about(tx, aftermath.changes, sanctioned)
    return aftermath


def settle(tx: Transaction, roll: Roll, opponent: CharacterId = NO_ONE, sanctioned: bool = False) -> Aftermath | None:
    band = roll.band
    if band is None or not band.then:
        return None
    with tx.secretly(roll.secret):
        return carry_out(tx, roll.plan, band.then, roll.scope, opponent, sanctioned)


def suffer_strain(tx: Transaction, plan: Plan, before: int, after: int) -> None:
    """Roll the checks that long effort calls for between two amounts of it, until one is failed.

    A day or more at a stretch has its rests in it.
    """
    strain = plan.use.strain
    if strain is None or after - before >= DAY:
        return
    period, check = max(MINUTE, parse_span(strain.every, tx.rules.time)), named_check(tx.rules, strain.check)
    for _ in range(after // period - before // period):
        roll = rolling.roll_plan(tx, plan_check(tx.state, tx.rules, tx.character(plan.who.id), check, "prelude"), False)
        assert roll is not None  # A prelude needs no steadying.
        narration.narrate(tx, roll)
        settle(tx, roll, sanctioned=plan.role == "task")
        if not roll.success:
            return
