"""Making a check, from the rules' objections to what follows from its result."""

from collections.abc import Sequence

from session_tui.errors import Refusal
from session_tui.game.changes import changes
from session_tui.game.characters import actions
from session_tui.game.checks import effort, last_roll, outcomes
from session_tui.game.checks.preparing import prepare
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check, StoredTotal
from session_tui.game.model.ids import CharacterId, TotalId
from session_tui.game.plans.legality import unable, why_unable
from session_tui.game.plans.plan import Plan, plan_check
from session_tui.game.plans.roll import Roll
from session_tui.game.rolls import narration, rolling
from session_tui.game.sheets import sheet
from session_tui.game.titles import free_title
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import listed

MAX_STORED_TOTALS = 200


def allowed(plan: Plan) -> Check:
    """The plan's check, for rolling later without asking the rules again."""
    return replace(plan.check, forced=True)


def roll_preludes_aloud(tx: Transaction, plan: Plan) -> Roll | None:
    """Roll a plan and tell of every roll but its own, which the caller words."""
    first = len(tx.rolls)
    with tx.secretly(plan.is_secret):
        roll = rolling.roll_plan(tx, plan)
        for earlier in tx.rolls[first:]:
            if earlier is not roll:
                narration.narrate(tx, earlier)
    if roll is None:
        narration.narrate_failure_to_begin(tx, plan)
    return roll


def roll_out_of_sight(tx: Transaction, plan: Plan) -> None:
    """Tell players that the GM rolls this in secret. They may not type the die for it."""
    if not tx.seat.is_gm and tx.cup.has_face_for(plan.who.id):
        raise Refusal(f"{plan.title} is rolled in secret, so leave out your die.")
    if not tx.secret and not plan.who.npc:
        tx.record_for_players(Deed("rolled-unseen", actor(plan.who), name=plan.title))


def begin(tx: Transaction, plan: Plan, asked: bool = False) -> None:
    """Before any roll: refuse it if it cannot be made now, and spend its action."""
    if plan.is_opposed and not tx.is_paid_for:
        tx.insist(unable(plan, tx.seat.is_gm))
    if not tx.seat.is_gm and not asked and not tx.is_paid_for:
        changes.require_room(tx, plan.who.id)
    actions.spend_on_own_turn(tx, plan.who.id, plan.action, plan.check.weapon or plan.skill.name, asked)


def warn_of_missing_input(tx: Transaction, plan: Plan) -> None:
    if plan.missing:
        tx.warn(f"Give {plan.missing}= and the rules supply the {tx.rules.target_term}.")


def make_check(tx: Transaction, plan: Plan, asked: bool = False, with_notes: bool = True) -> Roll | None:
    """Roll a check, tell of it and carry out its results. If the GM `asked` for it, those need no accepting."""
    who = plan.who
    if tx.previewing:
        is_target_unknown = asked and not tx.seat.is_gm
        narration.foresee(tx, plan, is_target_unknown)
        tx.forecasts.append(narration.plan_text(plan) if is_target_unknown else narration.forecast(tx, plan))
    warn_of_missing_input(tx, plan)
    begin(tx, plan, asked)
    if plan.use.secret:
        roll_out_of_sight(tx, plan)
    roll = roll_preludes_aloud(tx, plan)
    if roll is None:
        return None
    if "(" in plan.duration.span:
        roll.seconds = plan.duration.seconds(tx.rules, tx.roller("the time", who.id))
    narration.narrate(tx, roll)
    if with_notes:
        narration.narrate_notes(tx, roll)
    last_roll.note(tx, roll)
    outcomes.settle(tx, roll, sanctioned=asked)
    effort.follow_through(tx, roll, sanctioned=asked)
    if plan.check.keep:
        keep_total(tx, plan.check.keep, roll)
    return roll


def each_ones(people: Sequence[CharacterId], check: Check) -> list[tuple[CharacterId, Check]]:
    """The same check for several, none of whom aids themselves."""
    if check.keep and len(people) > 1:
        raise Refusal("keep= stores one total, so name one character.")
    return [(who, check.without_aid_of(who)) for who in people]


def among_the_able(tx: Transaction, people: Sequence[CharacterId], check: Check) -> Sequence[CharacterId]:
    """A group leaves out those who cannot make the check. One who is named alone is for the rules to object to."""

    def can(who: Character) -> bool:
        if not why_unable(tx.rules, who, tx.seat.is_gm):
            return True
        return not any(unable(plan_check(tx.state, tx.rules, who, check), tx.seat.is_gm))

    able = [who for who in people if can(tx.character(who))]
    if not able or tx.force:
        return people
    left_out = (who for who in map(tx.character, people) if who.id not in able and not sheet.is_dead(tx.rules, who))
    if names := [who.name for who in left_out]:
        tx.warn(f"{listed(names)} cannot act, and did not roll.")
    return able


def among_the_living(tx: Transaction, people: Sequence[CharacterId]) -> Sequence[CharacterId]:
    """A group of targets leaves out its dead."""
    living = [who for who in people if not sheet.is_dead(tx.rules, tx.character(who))]
    return living if living and not tx.force else people


def make_checks(tx: Transaction, people: Sequence[CharacterId], check: Check) -> None:
    """Roll one check for several characters. Its notes are told once, after the last roll that players see."""
    people = among_the_able(tx, people, check)
    last = next((who for who in reversed(people) if not tx.character(who).npc), people[-1])
    for who, own in each_ones(people, check):
        make_check(tx, prepare(tx, who, own), with_notes=who == last)


def keep_total(tx: Transaction, title: str, roll: Roll) -> None:
    totals = tx.state.totals
    if len(totals) >= MAX_STORED_TOTALS:
        raise Refusal(f"At most {MAX_STORED_TOTALS} totals can be stored. Drop some first.")
    title = free_title(title, (each.title for each in totals.values()))
    source = f"{roll.plan.who.name} · {roll.plan.title}"
    stored = StoredTotal(
        title=title,
        total=roll.total,
        modifier=roll.steady_modifier,
        source=source,
        opposed_by=roll.plan.use.opposed_by,
        skill=roll.plan.skill.key,
        **tx.identity(TotalId),
    )
    totals[stored.id] = stored
    tx.record(Deed("stored", name=title, amount=roll.total))
