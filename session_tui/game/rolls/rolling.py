"""Rolling a plan: what must come first, those who aid, then the check itself."""

from collections.abc import Collection, Iterable
from contextlib import nullcontext

from session_tui.dice.cup import Thrown
from session_tui.dice.model import Dice
from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.model.characters import Effect
from session_tui.game.model.ids import CharacterId
from session_tui.game.plans import repeats
from session_tui.game.plans.plan import Plan
from session_tui.game.plans.roll import Roll
from session_tui.game.terms import Term, total_of
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import signed

# Only dice that cannot differ get this far.
MAX_REROLLS = 100


def roll_plan(tx: Transaction, plan: Plan, main: bool = True) -> Roll | None:
    """None if a wounded character fails to begin. Only a `main` roll takes a total that was called out."""
    if plan.steadying and not throw(tx, plan.steadying).success:
        return None
    extras: tuple[Term, ...] = ()
    if plan.first and not throw(tx, plan.first).success:
        extras += (Term(f"{plan.first.title} failed", -plan.ranks),)
    for helper in plan.aid:
        helped = roll_plan(tx, helper, main=False)
        if helped and helped.success:
            extras += (Term(f"{helper.who.name}'s aid", plan.aid_bonus, secret=helper.who.unseen),)
    roll = throw(tx, plan, extras, plan.check.take, main)
    if plan.use.repeats or plan.uses_up:
        _count_try_and_spend_effects(tx, plan)
    return roll


def throw(
    tx: Transaction, plan: Plan, extras: tuple[Term, ...] = (), take: int | None = None, main: bool = False
) -> Roll:
    """Roll one check by itself, and add it to `tx.rolls`."""
    who = plan.who
    modifier = plan.modifier + total_of(extras) if extras else plan.modifier
    roll = Roll(plan, Thrown(take or 0, (), False), modifier, extras, take is not None, plan.seconds)
    called = tx.cup.take_called_total(who.id) if main and take is None else None
    earlier = tx.retrying if main else None
    if take is None and (called is None or not _take_die_from_total(tx, roll, called)):
        purpose = f"{who.name}'s {plan.skill.name}"
        roll.thrown, roll.spare, roll.rerolled_by = throw_keeping(
            tx, plan.dice, 0 if earlier else plan.advantage, who.id, purpose, plan.rerolled_by
        )
        if earlier and earlier.ceiling is not None:
            roll.spare = max(earlier.ceiling, roll.thrown.total)
            kept = Thrown(earlier.ceiling, (earlier.ceiling,), False)
            roll.thrown = min(roll.thrown, kept, key=lambda each: each.total)
        if plan.least_die and (lacking := plan.least_die.value - roll.thrown.total) > 0:
            roll.extras += (plan.least_die._replace(value=lacking),)
            roll.modifier += lacking
    if earlier:
        tx.retrying = None
        if spent := earlier.modifier - plan.seen_modifier:
            roll.extras += (Term("as before", spent),)
            roll.modifier += spent
    elif plan.bonus_dice:
        roll.bonus = throw_bonus_dice(tx, plan.bonus_dice, who.id)
        roll.modifier += total_of(roll.bonus)
    roll.secret = tx.secret or plan.is_secret
    roll.open_target = plan.check.open_target
    if plan.target is not None:
        roll.target = plan.target
        roll.reading = plan.read(roll.thrown.total, roll.modifier, plan.target)
        if plan.check.rival_modifier is not None and (
            lost := plan.lost_tie(roll.thrown.total, roll.modifier, plan.target)
        ):
            roll.reading = roll.reading if _wins_a_tie(tx, plan) else lost
        if roll.open_target and roll.unseen:
            # Beside the target, a total without its secret part could be seen not to add up.
            roll.open_target = roll.success == (roll.total - roll.unseen >= plan.target + plan.loses_ties)
    tx.rolls.append(roll)
    return roll


def _wins_a_tie(tx: Transaction, plan: Plan) -> bool:
    """Roll again against a stored total. Only the GM is told, since a tie gives that total away."""
    own = rival = 0
    with tx.cup.unforeseen(), tx.cup.withholding_typed():
        for _ in range(MAX_REROLLS):
            own, rival = (tx.cup.throw(plan.dice, plan.who.id, "the tie").total for _ in range(2))
            if own != rival:
                break
    tx.record(Deed("tied", actor(plan.who), facts={"own": own, "rival": rival}), secret=True)
    return own >= rival


def throw_keeping(
    tx: Transaction, dice: Dice, advantage: int, who: CharacterId, purpose: str, rerolled_by: str = ""
) -> tuple[Thrown, int | None, str]:
    """The roll that counts, the total of any other for advantage, and `rerolled_by` if one was rolled again."""
    first = tx.cup.throw(dice, who, purpose)
    if not (advantage or rerolled_by):
        return first, None, ""
    throws = [first, tx.cup.throw(dice, who, purpose)] if advantage else [first]
    if first.typed and not throws[-1].typed and not tx.cup.goes_by_place:
        how = f"die={','.join(map(str, first.faces))},N"
        tx.warn_sender(f"This takes two rolls, so the second is rolled for you. To give both, write {how}.")
    lowest = next((at for at, each in enumerate(throws) if each.total == dice.lowest), None) if rerolled_by else None
    if lowest is not None:
        with tx.cup.unforeseen():
            throws[lowest] = tx.cup.throw(dice, who, purpose)
    *spare, kept = sorted(throws, key=lambda thrown: thrown.total * advantage)
    return kept, spare[0].total if spare else None, "" if lowest is None else rerolled_by


def throw_bonus_dice(tx: Transaction, terms: Iterable[Term], who: CharacterId) -> tuple[Term, ...]:
    """Roll each term's dice, giving a term with their total. A secret one never takes a typed die."""
    thrown = []
    for term in terms:
        with tx.cup.withholding_typed() if term.secret else nullcontext():
            total = tx.cup.throw(parse_dice(term.dice), who, term.label).total
        thrown.append(Term(f"{term.label} ({term.dice.lstrip('+-')})".strip(), total, secret=term.secret))
    return tuple(thrown)


def _take_die_from_total(tx: Transaction, roll: Roll, called: int) -> bool:
    """Find the die from a total that was called out, by someone who knows of no secret modifier. False if it cannot."""
    dice, seen = roll.plan.dice, roll.modifier - roll.unseen
    if roll.plan.use.under:
        raise Refusal(
            "Nothing is added to a roll under a number, so it has no total.", advice="Give the die with die=."
        )
    bonus = [term.text for term in roll.plan.bonus_dice if not term.secret]
    die = min(max(called - seen, dice.lowest), dice.highest)
    surplus = called - seen - die
    if tx.cup.lenient and (bonus or surplus):
        tx.warn_sender(f"{dice.text} {signed(seen)} cannot make {called}, so it was rolled.")
        return False
    if bonus:
        raise Refusal(
            f"With {bonus[0]} in it, a total does not tell the {dice.text}.", advice="Give each die with die=."
        )
    if surplus:
        tx.insist([f"{dice.text} {signed(seen)} cannot make {called}."])
        roll.extras += (Term("called", surplus),)
        roll.modifier += surplus
    roll.thrown = Thrown(die, (die,), True)
    return True


def use_up(tx: Transaction, sides: Iterable[CharacterId], spent: Collection[Effect], secret: bool) -> None:
    """Take effects that were good for one roll from both sides. A secret roll uses up none that players see."""
    for who in [tx.character(each) for each in sides if each and spent]:
        kept = (each for each in who.effects if each not in spent or (secret and not each.secret and not who.unseen))
        tx.update(replace(who, effects=tuple(kept)))


def _count_try_and_spend_effects(tx: Transaction, plan: Plan) -> None:
    """Count a check that gets harder, and use up effects that were good for one check."""
    who, secret = tx.character(plan.who.id), tx.secret or plan.involves_hidden
    if tx.seat.character not in ("", who.id) and plan.use.repeats != "round":
        return  # A player wears others out only by making them defend.
    use_up(tx, (who.id, plan.check.defender), plan.uses_up, secret)
    who = tx.character(who.id)
    if plan.use.repeats and plan.role != "aid":
        repeats.add_one(tx.state, tx.rules, who, plan.use, plan.check, secret and not who.unseen)
