"""Contests: first to so many wins, or one against many."""

from collections.abc import Sequence
from fractions import Fraction

from session_tui.errors import Refusal
from session_tui.game import titles
from session_tui.game.checks import checking, narration, odds, outcomes
from session_tui.game.checks.plan import Plan, Role, plan_check
from session_tui.game.checks.roll import Roll
from session_tui.game.combat import actions
from session_tui.game.contests import opposed
from session_tui.game.contests.model import Contest, Side
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import OPPONENT, Ruleset
from session_tui.structs import replace
from session_tui.text import listed, percent

MAX_OPEN_CONTESTS = 100
FINISHED_KEPT = 20


def is_private(state: State, contest: Contest) -> bool:
    """Whether players must not know of it."""
    people = (state.characters.get(side.who) for side in contest.sides)
    return contest.secret or (contest.is_open and any(who is None or who.hidden for who in people))


def role_for(rules: Ruleset, every: int | None) -> Role:
    return "opposed-task" if (every or 0) > rules.time.round else "opposed"


def plans_of(state: State, rules: Ruleset, contest: Contest) -> tuple[Plan, Plan]:
    first, second = (
        plan_check(state, rules, state.characters[side.who], side.check, role_for(rules, contest.every))
        for side in contest.sides
    )
    return first, second


def first_side_chance(first: Plan, second: Plan, wins: int, scores: tuple[int, int] = (0, 0)) -> Fraction:
    return odds.race_chance(odds.exchange_chance(first, second), wins - scores[0], wins - scores[1])


def forecast(tx: Transaction, first: Plan, second: Plan, chance: Fraction, consequence: str = "wins") -> None:
    other = f"{second.who.name} · {second.title}"
    if narration.is_veiled(tx, first, second):
        tx.forecasts.append(f"{narration.plan_text(first)}  vs {other}")
    else:
        head = f"{first.who.name} {consequence} {percent(float(chance))}"
        tx.forecasts += [f"{head}: {narration.plan_text(first)}", f"vs {narration.plan_text(second)}"]


def start(tx: Transaction, first: Plan, second: Plan, title: str, wins: int, every: int | None) -> None:
    state = tx.state
    if wins > 1 and sum(contest.is_open for contest in state.contests.values()) >= MAX_OPEN_CONTESTS:
        raise Refusal(f"At most {MAX_OPEN_CONTESTS} contests can be pending. Drop some first.")
    if tx.previewing:
        forecast(tx, first, second, first_side_chance(first, second, wins))
    sides = [Side(who=p.who.id, name=p.who.name, npc=p.who.npc, check=checking.allowed(p)) for p in (first, second)]
    contest = Contest(
        title=title or f"{first.who.name} vs {second.who.name}",
        sides=(sides[0], sides[1]),
        wins=wins,
        every=every,
        secret=tx.secret or first.is_secret or second.is_secret,
        **tx.identity(),
    )
    if first.use.secret:
        checking.roll_out_of_sight(tx, first)
    if wins > 1:
        contest = titles.enter(state.contests, contest, lambda each: is_private(state, each))
    exchange(tx, contest)


def again(tx: Transaction, contest: Contest, to_the_end: bool) -> None:
    if tx.previewing:
        first, second = plans_of(tx.state, tx.rules, contest)
        scores = (contest.sides[0].score, contest.sides[1].score)
        forecast(tx, first, second, first_side_chance(first, second, contest.wins, scores))
    contest = exchange(tx, contest)
    while to_the_end and contest.is_open:
        contest = exchange(tx, contest)


def exchange(tx: Transaction, contest: Contest, on_clock: bool = False) -> Contest:
    """Roll one exchange. A side too hurt to begin loses it."""
    state = tx.state
    plans = plans_of(state, tx.rules, contest)
    with tx.secretly(is_private(state, contest) or any(plan.is_secret for plan in plans)):
        for plan in () if on_clock else plans if tx.seat.is_gm else plans[:1]:
            actions.spend_on_own_turn(tx, plan.who.id, plan.action)
        first = checking.roll_preludes_aloud(tx, plans[0])
        second = checking.roll_preludes_aloud(tx, plans[1]) if first else None
        rolls: Sequence[Roll] = opposed.break_ties(tx, first, second) if first and second else ()
        won = int(not rolls[0].success) if rolls else int(first is None)
        sides = [replace(side, score=side.score + (index == won)) for index, side in enumerate(contest.sides)]
        for index, roll in enumerate(rolls):
            sides[index] = replace(sides[index], history=(*sides[index].history, roll.attempt(state.clock)))
        due = state.clock + contest.every if contest.every else None
        contest = state.contests[contest.id] = replace(contest, sides=(sides[0], sides[1]), due=due)
        _narrate(tx, contest, won, rolls)
        if sides[won].score < contest.wins:
            return contest
        for roll, other in zip(rolls, reversed(plans), strict=False):
            # The other side only resists, so its plain success or failure needs no words of its own.
            if roll is rolls[0] or (roll.band and roll.band.then):
                opposed.narrate_meaning(tx, roll)
                outcomes.settle(tx, roll, other.who.id)
        if rolls:
            narration.narrate_notes(tx, rolls[0])
        return decide(tx, contest, won)


def _narrate(tx: Transaction, contest: Contest, won: int, rolls: Sequence[Roll]) -> None:
    winner, loser = (tx.character(contest.sides[index].who).name for index in (won, 1 - won))
    by = f" by {abs(rolls[0].total - rolls[1].total)}" if rolls else ""
    by = " on the higher modifier" if by == " by 0" else by
    head, tail = f"{winner} beats {loser}", ""
    if contest.wins > 1:
        score = "–".join(str(contest.sides[index].score) for index in (won, 1 - won))
        head, tail = f"{contest.title}: {head}", f" ({score}, first to {contest.wins})"
    tx.announce(f"{head}{by}{tail}", shared=head + tail)
    opposed.narrate_sums(tx, *rolls)


def decide(tx: Transaction, contest: Contest, won: int) -> Contest:
    state = tx.state
    sides = [replace(side, name=tx.character(side.who).name) for side in contest.sides]
    secret = tx.secret or is_private(state, contest)
    contest = replace(contest, sides=(sides[0], sides[1]), winner=won, due=None, secret=secret)
    state.contests[contest.id] = contest
    if tx.seat.is_gm or not secret:
        tx.winner = sides[won].name
    if contest.wins > 1:
        with tx.secretly(secret):
            tx.announce(f"{sides[won].name} wins {contest.title}", tone="good")
    titles.forget_oldest(state.contests, FINISHED_KEPT, sparing=contest.id)
    return contest


def one_against_many(tx: Transaction, one: Plan, many: Sequence[Plan]) -> None:
    """One total is the target that each of the others must meet."""
    if tx.previewing:
        tx.forecasts.append(f"{narration.plan_text(one)}  vs {listed(plan.who.name for plan in many)}")
    actions.spend_on_own_turn(tx, one.who.id, one.action)
    with tx.secretly(one.is_secret):
        roll = checking.roll_preludes_aloud(tx, one)
        if roll is None:
            return
        narration.narrate(tx, roll)
        answers = [answer for plan in many if (answer := checking.roll_preludes_aloud(tx, plan))]
        for answer in answers:
            opposed.judge(answer, roll, wins_tie=True)
        for answer in sorted(answers, key=lambda answer: -answer.total):
            with tx.secretly(True):
                narration.narrate(tx, answer)
        _share_answers(tx, answers)
        met = [answer.plan.who.name for answer in answers if answer.success]
        tx.tell_gm(f"{listed(met)} met {one.who.name}'s {roll.total}" if met else f"{one.who.name} beats them all")
        if not met and (tx.seat.is_gm or not tx.secret):
            tx.winner = one.who.name
        for answer in answers:
            outcomes.settle(tx, answer, one.who.id)
        _settle_against_each(tx, roll, answers)


def _settle_against_each(tx: Transaction, roll: Roll, answers: Sequence[Roll]) -> None:
    """What the one roll means, and does, to each of the many. It changes nothing for the one, who rolled only once."""
    told: dict[str, list[str]] = {}
    for answer in answers:
        against = replace(roll)
        opposed.judge(against, answer, wins_tie=False)
        told.setdefault(narration.meaning(against), []).append(answer.plan.who.name)
        consequences = [
            consequence for consequence in (against.band.then if against.band else ()) if consequence.who == OPPONENT
        ]
        with tx.secretly(answer.secret):
            outcomes.carry_out(tx, against.plan, consequences, against.scope, answer.plan.who.id)
    for meaning, names in told.items():
        if meaning:
            tx.tell_gm(f"{roll.plan.who.name}, against {listed(names)}: {meaning}", "detail")


def _share_answers(tx: Transaction, answers: Sequence[Roll]) -> None:
    """Players read successes first and no finer order, since ranking NPCs by total would give their numbers away."""
    first = len(tx.lines)
    for answer in sorted(answers, key=lambda answer: not answer.success):
        narration.narrate(tx, answer)
    tx.lines[first:] = [replace(line, text="") for line in tx.lines[first:] if line.shared]
