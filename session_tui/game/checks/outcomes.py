"""Carrying out the consequences of an outcome."""

from collections.abc import Iterable
from contextlib import suppress

from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.changes import changes
from session_tui.game.characters import actions, effects
from session_tui.game.deeds.model import Deed, actor, plain_sum
from session_tui.game.goods import items, prices
from session_tui.game.goods.money import price_text, share_of
from session_tui.game.goods.purses import after_paying
from session_tui.game.model.changes import (
    AnyChange,
    Deal,
    Death,
    FreshStart,
    HitPoints,
    Lessening,
    NewEffect,
    NewWound,
    Payment,
    PoolChange,
    Stabilizing,
    TemporaryPoints,
    Treatment,
)
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.goods import Item, Price
from session_tui.game.model.ids import NO_ONE, CharacterId, RequestId
from session_tui.game.model.requests import RollRequest
from session_tui.game.plans import repeats
from session_tui.game.plans.plan import Plan, plan_check
from session_tui.game.plans.roll import Roll
from session_tui.game.powers import pools
from session_tui.game.rolls import narration, rolling
from session_tui.game.sheets import conditions, features
from session_tui.game.sheets.formula_scope import FormulaScope
from session_tui.game.sheets.skills import against_a_spell, check_title, named_check
from session_tui.game.tasks.products import materials_of
from session_tui.game.transaction import Transaction
from session_tui.rules import model
from session_tui.rules.aims import resolved
from session_tui.rules.formula import NotGiven, Number
from session_tui.rules.spans import DAY, MINUTE, parse_span
from session_tui.structs import replace
from session_tui.text import with_count


class Aftermath:
    """Turns a list of consequences into changes. There is no plan if they come of no roll, as those of a rest do."""

    def __init__(
        self, tx: Transaction, plan: Plan | None, scope: FormulaScope, opponent: CharacterId = NO_ONE, own: str = ""
    ) -> None:
        """`own` is the key of the effect that they belong to, if any."""
        self.tx, self.plan, self.scope, self.subject, self._own = tx, plan, scope, scope.who, own
        self.people = (
            scope.check.characters | {model.SELF: scope.who.id} | ({model.OPPONENT: opponent} if opponent else {})
        )
        if opponent in tx.state.characters:
            self.scope = replace(scope, at=scope.at._replace(other=tx.character(opponent)))
        self.changes: list[AnyChange] = []
        self.wasted: Price | None = None
        self.wasted_share: Number = 0
        self.lack: Deed | None = None
        """What could not be paid, if anything. Nothing after it in the list is done."""
        self._foreseen = 0

    def gather(self, consequences: Iterable[model.AnyConsequence]) -> None:
        for consequence in consequences:
            who = self.people.get(consequence.who, NO_ONE)
            if not who and self.plan and self.scope.number_or(consequence.when, True):
                self._tell_unaimed(consequence)
            self._foresee()
            if who in self.tx.state.characters and self.scope.is_true(consequence.when):
                with suppress(NotGiven):
                    self._do(consequence, who)
            if self.lack:
                break

    def _foresee(self) -> None:
        """Let formulas see the sheets as the changes so far leave them. The changes themselves may yet have to wait."""
        if self._foreseen < len(self.changes):
            trial, scope, self._foreseen = self.tx.trial(), self.scope, len(self.changes)
            with trial.as_the_world(), suppress(Refusal):
                for change in self.changes:
                    changes.apply(trial, change)
            people, other = trial.state.characters, scope.at.other
            at = scope.at._replace(state=trial.state, other=other and people.get(other.id))
            others = {key: people.get(each.id, each) for key, each in scope.others.items()}
            self.scope = replace(scope, who=people[scope.who.id], at=at, others=others)

    def _sheet_of(self, who: CharacterId) -> Character:
        return (self.scope.at.state or self.tx.state).characters[who]

    def _lacks(self, who: Character, what: str) -> None:
        self.lack = Deed("unpaid", actor(who), text=f"{who.name} {what}.")

    def _change_pool(self, who: CharacterId, name: str, amount: int, must_be_there: bool = True) -> None:
        rules, sheet = self.tx.rules, self._sheet_of(who)
        rule, pool = pools.rule_of(rules, name), pools.named(rules, sheet, name)
        has = pools.left(sheet, pool) if pool else 0
        amount = amount if must_be_there else max(amount, -has)
        if -amount > has and not (rule and rule.tally):
            title = pools.title(rules, pool.name if pool else rule.name if rule else name)
            self._lacks(sheet, f"has {f'only {has}' if has else 'no'} {title} left")
        elif amount < 0 or (pool and has < pool.size):
            self.changes.append(PoolChange(who=who, name=name, amount=amount))

    def _pay(self, who: CharacterId, coin: str, amount: int) -> None:
        rules, sheet = self.tx.rules, self._sheet_of(who)
        if amount < 0 and after_paying(rules, sheet.purse, {coin: -amount})[1]:
            self._lacks(sheet, f"cannot pay {-amount:,} {coin}")
        elif amount:
            self.changes.append(Payment(who=who, coin=coin, amount=amount, why=self.plan.title if self.plan else ""))

    def _change_items(self, who: CharacterId, name: str, count: int) -> None:
        sheet = self._sheet_of(who)
        stacks = [each for each in items.named(sheet, name, secrets=sheet.npc) if each.count >= -count]
        if count > 0:
            item = prices.ware(self.tx, name) or Item(name=name)
            self.changes.append(Deal(who=who, item=replace(item, count=count)))
        elif count and stacks:
            self.changes.append(Deal(who=who, item=replace(stacks[0], count=-count), sells=True))
        elif count:
            self._lacks(sheet, f"lacks {with_count(name, -count)}")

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
                # A wage that comes to less than nothing is none. Only dice that are written with a minus cost.
                self._pay(who, consequence.coin, amount if consequence.dice.startswith("-") else max(0, amount))
            case model.GiveEffect():
                self.changes.append(self._effect(consequence, who))
            case model.ChangeHitPoints():
                amount = self._throw(scope.text(consequence.amount), aloud=plan is None)
                amount = amount if consequence.least is None else max(amount, scope.number(consequence.least))
                soothes = amount and (rule := tx.rules.health.nonlethal) and rule.type == consequence.type
                parts = ((consequence.type, -amount),) if consequence.type and (amount < 0 or soothes) else ()
                self.changes.append(HitPoints(who=who, amount=amount, parts=parts, revives=consequence.revives))
            case model.ClearEffect() if consequence.spells is not None:
                most, held = scope.number(consequence.spells), self._sheet_of(who).effects
                names = dict.fromkeys(each.name for each in held if each.slot is not None and each.slot <= most)
                self.changes += [Lessening(who=who, name=name) for name in names]
            case model.ClearEffect():
                by = None if consequence.by is None else scope.number(consequence.by)
                if (by is None or by > 0) and effects.named(self._sheet_of(who), consequence.name or self._own):
                    seconds = tx.span(scope.text(consequence.time), self.subject.id) if consequence.time else None
                    name, value = consequence.name or self._own, scope.number_or(consequence.value, 0)
                    self.changes.append(Lessening(who=who, name=name, by=by, seconds=seconds, value=value))
            case model.ChangePool() if consequence.dice:
                amount = self._throw(scope.text(consequence.dice), aloud=True)
                self._change_pool(who, consequence.name, amount, must_be_there=False)
            case model.ChangePool():
                self._change_pool(who, consequence.name, scope.number(consequence.amount or 0))
            case model.ChangeItem():
                self._change_items(who, consequence.name, scope.number(consequence.amount))
            case model.GiveTemporary():
                if (amount := self._throw(scope.text(consequence.amount), aloud=plan is None)) > 0:
                    self.changes.append(TemporaryPoints(who=who, amount=amount))
            case model.GiveWound():
                self.changes.append(NewWound(who=who, kind=consequence.kind))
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
                    FreshStart(
                        who=who, counter=repeats.key_of(scope.use, scope.check, tx.secret and not scope.who.unseen)
                    )
                )
            case model.Forfeit() if consequence.kind:
                actions.spend_on_own_turn(tx, who, consequence.kind, plan.use.name if plan else self._own, asked=True)
            case model.Forfeit():
                actions.forfeit(tx, who)
            case model.GainAction():
                actions.gain(tx, who, consequence.kind)
            case model.RollDice():
                self.scope = scope.plus(rolled=self._throw(scope.text(consequence.dice)))
                tx.record(Deed("ruled", text=self.scope.text(consequence.text)))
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
        scope = self.scope
        modifiers = resolved(self.tx.rules, consequence.modifiers)
        effect = Effect(
            name=consequence.name,
            modifiers=tuple(
                replace(each, add=scope.number(each.add), dice=scope.text(each.dice)) for each in modifiers
            ),
            once=consequence.once,
            until=self.people.get(consequence.until, NO_ONE),
            early=consequence.early,
            secret=consequence.secret,
            until_rest=consequence.until_rest,
            restores=max(0, scope.number(consequence.restores)),
            value=max(0, scope.number(consequence.value)),
            giver=self.subject.id if who != self.subject.id else self.people.get(model.OPPONENT, who),
        )
        seconds = self.tx.span(scope.text(consequence.time), self.subject.id) if consequence.time else None
        effect = conditions.recognised(self.tx.rules, effect)
        if (rule := features.lasting(self.tx.rules, effect.condition)) and rule.sustained and effect.giver != who:
            effect = replace(effect, by=effect.giver)
        return NewEffect(who=who, effect=effect, seconds=seconds)

    def _follow_up(self, consequence: model.FollowUp, who: CharacterId) -> None:
        tx, first, scope = self.tx, self.plan, self.scope
        check = replace(named_check(tx.rules, consequence.check), advantage=consequence.advantage)
        check = against_a_spell(tx.rules, replace(check, forced=True)) if "slot" in scope.known else check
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
        self.scope, self._foreseen = scope.plus(passed=int(roll.success)), -1


def carry_out(
    tx: Transaction,
    plan: Plan | None,
    consequences: Iterable[model.AnyConsequence],
    scope: FormulaScope,
    opponent: CharacterId = NO_ONE,
    sanctioned: bool = False,
    own: str = "",
) -> Aftermath:
    aftermath = Aftermath(tx, plan, scope, opponent, own)
    aftermath.gather(consequences)
    if aftermath.lack:
        tx.alert(aftermath.lack)
    if aftermath.changes:
        changes.bring_about(tx, aftermath.changes, sanctioned)
    return aftermath


def settle(tx: Transaction, roll: Roll, opponent: CharacterId = NO_ONE, sanctioned: bool = False) -> Aftermath | None:
    band = roll.band
    if band is None or not band.then:
        return None
    with tx.secretly(roll.secret):
        return carry_out(tx, roll.plan, band.then, roll.scope, opponent, sanctioned)


def held_back(tx: Transaction, roll: Roll, opponent: CharacterId) -> list[AnyChange]:
    """The changes that `settle` would bring about, for a hit that may yet be turned."""
    aftermath = Aftermath(tx, roll.plan, roll.scope, opponent)
    with tx.secretly(roll.secret):
        aftermath.gather(roll.band.then if roll.band else ())
        if aftermath.lack:
            tx.alert(aftermath.lack)
    return aftermath.changes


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
