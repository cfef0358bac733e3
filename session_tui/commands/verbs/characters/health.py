"""Commands for hit points, wounds, rest and experience."""

import re
from collections.abc import Sequence
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.effects import SaveTerms
from session_tui.commands.parameters.health import DamageDealt, DamageQualities, KindOfWound, PointsChange, PointsHealed
from session_tui.commands.parameters.moments import TimeOrDate
from session_tui.commands.parameters.people import Characters, FromAnyScene
from session_tui.commands.scope import Scope
from session_tui.dice.notation import parse_dice
from session_tui.errors import Incomplete, Refusal
from session_tui.game.changes import changes, hits
from session_tui.game.characters import experience, health, wounds
from session_tui.game.deeds.model import Deed, plain_sum
from session_tui.game.harm import blows
from session_tui.game.model.changes import HitPoints, NewWound, TemporaryPoints, Threat
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.powers.damage import first_type
from session_tui.game.sheets import pool_sizes
from session_tui.game.sheets.field_table import MAX_EXPERIENCE, MAX_HIT_POINTS
from session_tui.grammar.amounts import DiceAmount, SpanText
from session_tui.grammar.declaring import ANYWHERE, Form, Key, Label, Offered, When
from session_tui.grammar.kinds import Choice, Flag, OneOf, WholeNumber
from session_tui.grammar.readers import MAX_NUMBER, whole_number
from session_tui.grammar.vocabulary import REGAINING
from session_tui.structs import replace
from session_tui.text import listed

_WITH_WOUNDS = When(lambda at: at.rules.health.wounds)


def _change_points(call: Call, people: Sequence[CharacterId], sign: str, amount: str) -> None:
    tx, dice = call.tx, parse_dice(amount)
    thrown = tx.cup.throw_or_take_total(dice)
    total = whole_number(str(max(0, thrown.total)), "Hit points", 0, MAX_HIT_POINTS)
    for who in people:
        before = tx.character(who).hp
        if not tx.seat.is_gm:
            if before is None:
                raise Refusal("Your sheet has no hit points.", advice="Propose some with set me hp=N.")
            changes.ask_for(tx, [HitPoints(who=who, amount={"-": -total, "+": total}.get(sign, total - before))])
            continue
        if sign:
            health.change_hit_points(tx, who, -total if sign == "-" else total)
        else:
            health.set_hit_points(tx, who, total)
        if sign == "-" or (not sign and before is not None and total < before):
            hits.settle(tx, who)
    if thrown.faces:
        tx.record(Deed("threw", roll=plain_sum(thrown, dice.text)))


def _has_no_type(command: "AdjustHitPoints", scope: Scope) -> bool:
    """In gob2 -7 force, the last word is the type of damage if the game has it."""
    return not (command.force and "force" in scope.rules.damage.types)


@verb("hp", "hp gob2 -7", Form("{who} {amount}", _has_no_type, amount=PointsChange(needs_sign=True)), access="players")
class AdjustHitPoints(Command, frozen=True, kw_only=True):
    """Deal damage, heal up to the maximum, or set hit points.

    Dice work too: -2d6+1 is 2d6+1 damage, rolled once for everyone named. An NPC at 0 is down. A number above the
    maximum leaves the maximum alone. A player's hp me is a proposal.
    """

    who: Characters
    amount: Annotated[str, PointsChange()]

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        if re.fullmatch("(?:-[0-9]+){2,}", self.amount):
            added = self.amount[1:].replace("-", "+")
            call.tx.warn(f"The later numbers are taken off the first. To add them up as damage, write -{added}.")
        sign = self.amount[0] if self.amount[0] in "+-" else ""
        _change_points(call, self.who, sign, self.amount.removeprefix(sign))


@verb("hp", "", Form("{who}"), access="players")
class GiveTemporaryPoints(Command, frozen=True, kw_only=True):
    """Temporary hit points keep the higher number, and temp=0 clears them."""

    who: Characters
    temp: Annotated[str, DiceAmount(), Key(), Label("Temporary hit points")]

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        points = call.tx.roller("temporary hit points")(parse_dice(self.temp))
        points = whole_number(str(points), "temp", 0, MAX_HIT_POINTS)
        changes.ask_for(call.tx, [TemporaryPoints(who=who, amount=points) for who in self.who])


@verb(
    "damage",
    "damage gob2 2d6",
    Form("{who} {amount}", lambda command, _: first_type(command.amount), amount=DamageDealt(needs_minus=True)),
    typed_damage=True,
)
class DealDamage(Command, frozen=True, kw_only=True):
    """Deal damage, rolled once for everyone named. With a type, resistances count.

    With save=, each makes that check to take none, or with half to take half. A connected player is asked for it, and
    with ask any player is. Typed dice go to the amount, and then to each save.
    """

    who: Characters
    amount: Annotated[str, DamageDealt(), ANYWHERE, Label("Damage")]
    qualities: Annotated[
        tuple[str, ...], DamageQualities(), ANYWHERE, When(lambda at: at.rules.damage.qualities), Label("Counts as")
    ] = ()
    saving: SaveTerms = SaveTerms()
    half: Annotated[bool, Flag(), ANYWHERE, Label("Half on a save", when=lambda at: at.earlier("save"))] = False
    ask: Annotated[bool, Flag(), ANYWHERE, Label("Wait for the player to roll", when=lambda at: at.earlier("save"))] = (
        False
    )

    def settled(self, scope: Scope) -> Self:
        if (self.half or self.ask) and not self.saving.save:
            raise Incomplete(f"{'half' if self.half else 'ask'} needs save= and dc=.", ["save="])
        return self

    def run(self, call: Call) -> None:
        if not (self.saving.save or self.qualities or first_type(self.amount)):
            _change_points(call, self.who, "-", self.amount)
            return
        tx, save, dc = call.tx, self.saving.save, self.saving.dc
        power = Power(name=self.amount, qualities=self.qualities, save=save, dc=str(dc), half=self.half)
        amount = blows.roll_once(tx, self.amount)
        whole_number(str(-amount.amount), "Hit points", 0, MAX_HIT_POINTS)
        saved = f", {save} {call.rules.target_term} {dc} for {'half' if self.half else 'none'}" if save else ""
        call.forecast(f"{self.amount} damage{saved}")
        for who in self.who:
            hits.settle(tx, who)
            for change in blows.results(tx, NO_ONE, power, who, amount, hit=False):
                changes.apply(tx, replace(change, ask=self.ask) if isinstance(change, Threat) else change)


@verb("wound", "wound Brann serious", Form("{who} {kind}", kind=(KindOfWound(whole_only=True), _WITH_WOUNDS)))
class InflictWound(Command, frozen=True, kw_only=True):
    """Inflict a wound, which heals on the clock.

    Someone who is casting must keep their focus, so for them it needs dr=, the attack's damage rating.
    """

    who: Characters
    kind: Annotated[str, KindOfWound(), ANYWHERE, Label("Wound")]
    penalty: Annotated[int | None, WholeNumber(-MAX_NUMBER), Key(), Label(hint="as usual", folded=True)] = None
    dr: Annotated[
        int | None, WholeNumber(), Key(), Label("Damage rating", when=lambda at: at.rules.health.keep_focus)
    ] = None

    def run(self, call: Call) -> None:
        tx, penalty = call.tx, self.penalty and abs(self.penalty)
        for who in self.who:
            at_risk = wounds.focus_at_risk(tx.state, call.rules, who)
            if at_risk and self.dr is None and not tx.force:
                busy = f"{tx.character(who).name} is busy with {at_risk[0].title}"
                advice = "Give dr=, the attack's damage rating, or add force to leave it unbroken."
                raise Incomplete(f"{busy}, so the damage rating counts.", ["dr=", "force"], advice=advice)
            struck = next((each.penalty for each in hits.waiting_on(tx.state, who) if each.wound == self.kind), None)
            wounds.inflict(
                tx, NewWound(who=who, kind=self.kind, penalty=struck if penalty is None else penalty, dr=self.dr)
            )
            hits.settle(tx, who, self.kind)


@verb("heal", "heal Brann")
class HealHarm(Command, frozen=True, kw_only=True):
    """Remove all wounds and restore hit points, or remove one wound, or restore so many hit points."""

    who: Characters
    kind: Annotated[str, KindOfWound(), _WITH_WOUNDS, Label("Only one wound")] = ""

    def run(self, call: Call) -> None:
        tx, kind = call.tx, self.kind
        for who in map(tx.character, self.who):
            healed = [each for each in who.wounds if each.kind == kind][:1] if kind else list(who.wounds)
            wounds.remove(tx, who.id, healed)
            health.change_nonlethal(tx, who.id, 0 if kind else -who.nonlethal)
            if not kind and who.max_hp is not None and (who.hp or 0) < who.max_hp:
                health.set_hit_points(tx, who.id, who.max_hp)
        if not tx.deeds:
            raise Refusal(f"There is no {kind} wound to heal." if kind else "There is nothing to heal.")


@verb("heal", "", Form(f"{{who}} {'|'.join(REGAINING)}"))
class RestoreHitPoints(Command, frozen=True, kw_only=True):
    """The hit points can be dice."""

    who: Characters
    amount: Annotated[str, PointsHealed(), Label("Hit points")]

    def run(self, call: Call) -> None:
        _change_points(call, self.who, "+", self.amount)


def _point_to_hit_dice(call: Call) -> None:
    """Name those whom a rest has left hurt, and who have hit dice to spend."""
    rules, key = call.rules, call.rules.levels.hit_dice if call.rules.levels else ""
    rested = (call.tx.character(each.who.id) for each in call.tx.deeds if key and each.what == "rested")
    hurt = (who for who in rested if 0 < (who.hp or 0) < (who.max_hp or 0))
    if able := [(who.name, left) for who in hurt if (left := pool_sizes.left_in(rules, who, key))]:
        named = listed(f"{name} ({left} left)" for name, left in able)
        text = f"{named} can spend {key.replace('-', ' ')} from their menu."
        call.show(text, "note", f"Or type use WHO {key}.")


_REST = Choice("kind of rest", lambda at: at.rules.rests, whole_only=True)


@verb("rest", "rest party", Form("{kind} rest"), slow=True)
class TakeRest(Command, frozen=True, kw_only=True):
    """Rest the party, or those named.

    Alone, it takes no time: it ends tiredness, refills pools, and resets the checks that get harder when repeated. One
    of the ruleset's own rests, such as long, also moves the clock and heals as the rules say. Where there is no choice
    of rests, give a time such as 8h to move the clock.
    """

    who: Annotated[Characters, Label("Only", folded=True)] = ()
    kind: Annotated[str, _REST, ANYWHERE, When(lambda at: at.rules.rests), Label("Rest", needed=True)] = ""
    time: Annotated[SpanText | None, TimeOrDate("h"), ANYWHERE, Offered(lambda at: not at.rules.rests)] = None

    def settled(self, scope: Scope) -> Self:
        kinds = list(scope.rules.rests)
        if self.time and self.kind:
            raise Refusal(f"The rules say how long a {self.kind} rest takes, so give it no time.")
        if not self.kind and kinds[1:]:
            raise Incomplete(f"Say which rest: {listed(kinds, 'or')}.", kinds)
        return self

    def run(self, call: Call) -> None:
        from session_tui.game.time import resting

        kinds = call.rules.rests
        if not (people := self.who or health.living_party_on_stage(call.known, call.rules)):
            raise Refusal("There is nobody in the party to rest.")
        resting.rest(call.tx, people, self.kind, call.seconds(self.time) if self.time else 0)
        _point_to_hit_dice(call)
        if kinds and not (self.kind or self.time):
            call.show(f"That took no time, and healed nobody. For that, add {listed(kinds, 'or')}.", "note")
            call.reply.additions += kinds
        elif not (kinds or self.time):
            call.show("That took no time. To move the clock as well, add a time such as 8h.", "note")


@verb("xp", "xp party 500")
class AwardExperience(Command, frozen=True, kw_only=True):
    """Give each character so many experience points, and say who can level up. shared divides the points instead."""

    who: FromAnyScene
    points: Annotated[
        int, WholeNumber(-MAX_EXPERIENCE, MAX_EXPERIENCE, "The experience"), ANYWHERE, Label("Experience")
    ]
    shared: Annotated[bool, OneOf({"shared": True, "each": False}), ANYWHERE, Label("Given")] = False

    def run(self, call: Call) -> None:
        for who in self.who:
            experience.award(call.tx, who, int(self.points / len(self.who)) if self.shared else self.points)
