"""Contests between two: exchanges of rolls, until one side has won enough of them."""

from collections.abc import Sequence
from fractions import Fraction

from session_tui.errors import Refusal
from session_tui.game import titles
from session_tui.game.characters import actions
from session_tui.game.checks import checking, effort
from session_tui.game.contests import opposed
from session_tui.game.deeds.model import Deed, given
from session_tui.game.model.checks import Check, Prospect
from session_tui.game.model.contests import Contest, Side
from session_tui.game.model.ids import ContestId
from session_tui.game.plans import odds
from session_tui.game.plans.plan import Plan, Role, plan_check
from session_tui.game.plans.roll import Roll
from session_tui.game.rolls import narration
from session_tui.game.sheets.skills import skill_and_use
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import percent

MAX_OPEN_CONTESTS = 100
FINISHED_KEPT = 20


def is_private(state: State, contest: Contest) -> bool:
    """Whether players must not know of it."""
    people = (state.characters.get(side.who) for side in contest.sides)
    return contest.secret or (contest.is_open and any(who is None or who.unseen for who in people))


def roles_for(rules: Ruleset, first: Check, every: int | None) -> tuple[Role, Role]:
    """The defending side needs no steadying, and neither does either in a contest of long exchanges."""
    if (every or 0) >= rules.health.steadying_below:
        return "steady-opposed", "steady-opposed"
    is_first_a_reaction = not skill_and_use(rules, first)[1].steadying
    return "opposed", "opposed" if is_first_a_reaction else "steady-opposed"


def plans_of(state: State, rules: Ruleset, contest: Contest) -> tuple[Plan, Plan]:
    roles = roles_for(rules, contest.sides[0].check, contest.every)
    first, second = (
        plan_check(state, rules, state.characters[side.who], side.check, role)
        for side, role in zip(contest.sides, roles, strict=True)
    )
    return first, second


def first_side_chance(first: Plan, second: Plan, wins: int, scores: tuple[int, int] = (0, 0)) -> Fraction:
    return odds.race_chance(odds.exchange_chance(first, second), wins - scores[0], wins - scores[1])


def forecast(tx: Transaction, first: Plan, second: Plan, chance: Fraction, how: str = "wins", stake: str = "") -> None:
    known = None if narration.is_veiled(tx, first, second) else float(chance)
    tx.prospects.append(Prospect(first.who.name, first.title, first.modifier, known, how, second.who.name, stake))
    other = f"{second.who.name} · {second.title}"
    if known is None:
        tx.forecasts.append(f"{narration.plan_text(first)}  vs {other}")
    else:
        head = f"{first.who.name} {how} {percent(float(chance))}"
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
        **tx.identity(ContestId),
    )
    if first.use.secret:
        checking.roll_out_of_sight(tx, first)
    if wins > 1:
        contest = titles.enter(state.contests, contest.id, contest, lambda each: is_private(state, each))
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
        if not on_clock:
            checking.begin(tx, plans[0])
        if not on_clock and tx.seat.is_gm:
            actions.spend_on_own_turn(tx, plans[1].who.id, plans[1].action, plans[1].skill.name)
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
        is_decisive = sides[won].score >= contest.wins
        if rolls:
            opposed.settle_both(tx, rolls, is_decisive)
        for roll, side in zip(rolls, sides, strict=False):
            effort.follow_through(tx, roll, contest.every or 0, len(side.history) - 1)
        if not is_decisive:
            return contest
        for roll in rolls:
            narration.narrate_notes(tx, roll)
        return decide(tx, contest, won)


def _narrate(tx: Transaction, contest: Contest, won: int, rolls: Sequence[Roll]) -> None:
    winner, loser = contest.sides[won], contest.sides[1 - won]
    deed = Deed("beat", tx.actor(winner.who), (tx.actor(loser.who),))
    if rolls and rolls[0].total == rolls[1].total:
        deed = replace(deed, how="tie" if rolls[0].plan.loses_ties != rolls[1].plan.loses_ties else "modifier")
    elif rolls:
        deed = replace(deed, amount=abs(rolls[0].total - rolls[1].total))
    if contest.wins > 1:
        score = given(won=winner.score, lost=loser.score, needed=contest.wins)
        deed = replace(deed, name=contest.title, ref=contest.id, facts=score)
    tx.record(deed)
    opposed.narrate_sums(tx, *rolls)


def concede(tx: Transaction, contest: Contest, loser: int) -> None:
    tx.record(Deed("conceded", tx.actor(contest.sides[loser].who)), is_private(tx.state, contest))
    decide(tx, contest, 1 - loser)


def decide(tx: Transaction, contest: Contest, won: int) -> Contest:
    state = tx.state
    sides = [replace(side, name=tx.character(side.who).name) for side in contest.sides]
    secret = tx.secret or is_private(state, contest)
    contest = replace(contest, sides=(sides[0], sides[1]), winner=won, due=None, secret=secret)
    state.contests[contest.id] = contest
    if tx.seat.is_gm or not secret:
        tx.winner = sides[won].name
    if contest.wins > 1:
        tx.record(Deed("won", tx.actor(sides[won].who), name=contest.title, ref=contest.id), secret)
    titles.forget_oldest(state.contests, FINISHED_KEPT, sparing=contest.id)
    return contest
