"""Carrying out the verbs of an outcome."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from session_tui.dice.notation import parse_dice
from session_tui.game.characters.model import Effect
from session_tui.game.checks import narration, rolling
from session_tui.game.checks.formula_scope import Facts
from session_tui.game.checks.plan import Plan, plan_check, repeats_key
from session_tui.game.checks.roll import Roll
from session_tui.game.checks.skills import named_check
from session_tui.game.downtime.tasks import materials_of
from session_tui.game.goods.model import Price
from session_tui.game.goods.money import price_text, share_of
from session_tui.game.requests import changes
from session_tui.game.requests.model import AnyChange, FreshStart, HitPoints, NewEffect, Payment, Stabilizing, Treatment
from session_tui.game.transaction import Play
from session_tui.rules import model
from session_tui.rules.formula import NotGiven


class Aftermath:
    """What follows from one roll."""

    def __init__(self, play: Play, plan: Plan, opponent: str = "") -> None:
        self.play, self.plan = play, plan
        self.people = plan.check.characters | {model.SELF: plan.who.id, model.OPPONENT: opponent}
        self.changes: list[AnyChange] = []
        self.wasted: Price | None = None

    def gather(self, verbs: Iterable[model.AnyVerb], facts: Facts) -> None:
        for verb in verbs:
            who = self.people.get(verb.who, "")
            if not who:
                how = (
                    "Name them in a contest, after vs" if verb.who == model.OPPONENT else f"Name them with {verb.who}="
                )
                self.play.warn(f"Nobody was named for this to affect, so no sheet has changed. {how}.")
            with suppress(NotGiven):
                if who in self.play.state.characters and facts.exactly(verb.when):
                    self._do(verb, who, facts)

    def _do(self, verb: model.AnyVerb, who: str, facts: Facts) -> None:
        play, plan = self.play, self.plan
        match verb:
            case model.Earn():
                amount = self._throw(facts.text(verb.dice)) if verb.dice else int(facts.lookup("amount"))
                self.changes += [Payment(who=who, coin=verb.coin, amount=amount)] if amount > 0 else []
            case model.GiveEffect():
                self.changes.append(self._effect(verb, who, facts))
            case model.ChangeHitPoints():
                self.changes.append(HitPoints(who=who, amount=self._throw(facts.text(verb.amount))))
            case model.Stabilize():
                self.changes.append(Stabilizing(who=who))
            case model.Treat():
                self.changes.append(Treatment(who=who, margin=max(0, int(facts.lookup("margin")))))
            case model.Waste() if materials := materials_of(plan):
                self.wasted = share_of(play.rules, materials, facts.exactly(verb.share))
                text = f"{price_text(self.wasted)} of materials wasted"
                play.announce(text, shared="" if plan.who.npc else text, tone="detail")
            case model.ResetRepeats():
                self.changes.append(FreshStart(who=who, counter=repeats_key(plan.check)))
            case model.RollDice():
                play.tell_gm(facts.plus(rolled=self._throw(facts.text(verb.dice))).text(verb.text), "note")
            case model.FollowUp() if plan.role != "prelude":
                self._follow_up(verb, who, facts)

    def _throw(self, dice: str) -> int:
        return self.play.cup.throw(parse_dice(dice), self.plan.who.id).total

    def _effect(self, verb: model.GiveEffect, who: str, facts: Facts) -> NewEffect:
        scope = named_check(self.play.rules, verb.check) if verb.check else None
        effect = Effect(
            name=verb.name,
            modifier=verb.modifier,
            skill=scope.skill if scope else "",
            use=scope.use if scope else "",
            once=verb.once,
        )
        seconds = self.play.span(facts.text(verb.time), self.plan.who.id) if verb.time else None
        return NewEffect(who=who, effect=effect, seconds=seconds)

    def _follow_up(self, verb: model.FollowUp, who: str, facts: Facts) -> None:
        play = self.play
        check = named_check(play.rules, verb.check)
        plan = plan_check(play.state, play.rules, play.character(who), check, "prelude")
        # A use that only inherits its skill's target takes the one that the GM gave the first check.
        if plan.target is None or (plan.skill is self.plan.skill and plan.use.target == self.plan.use.target):
            check = replace(check, target=int(facts.lookup("target")))
            plan = plan_check(play.state, play.rules, plan.who, check, "prelude")
        with play.secretly(plan.is_secret):
            roll = rolling.throw(play, plan)
        narration.narrate(play, roll)
        settle(play, roll)


def carry_out(
    play: Play, plan: Plan, verbs: Iterable[model.AnyVerb], facts: Facts, opponent: str = "", sanctioned: bool = False
) -> Aftermath:
    aftermath = Aftermath(play, plan, opponent)
    aftermath.gather(verbs, facts)
    changes.bring_about(play, aftermath.changes, sanctioned)
    return aftermath


def settle(play: Play, roll: Roll, opponent: str = "", sanctioned: bool = False) -> Aftermath | None:
    band = roll.band
    if band is None or not band.then:
        return None
    with play.secretly(roll.secret):
        return carry_out(play, roll.plan, band.then, roll.facts, opponent, sanctioned)
