"""Running a contest: exchanges of rolls, until one side has won enough of them.

An exchange can wait for players to roll their own sides. Until then each side keeps what it has rolled.
"""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from session_tui.errors import Refusal
from session_tui.game import titles
from session_tui.game.changes import changes
from session_tui.game.characters import actions
from session_tui.game.checks import checking
from session_tui.game.checks.preparing import prepare
from session_tui.game.contests import scoring, standing
from session_tui.game.deeds.model import Deed, actor, actors, given
from session_tui.game.model.checks import Check, Prospect
from session_tui.game.model.contests import Contest, Side
from session_tui.game.model.ids import CharacterId, ContestId, RequestId
from session_tui.game.model.requests import AnyRequest, RollRequest
from session_tui.game.plans.legality import objections
from session_tui.game.plans.plan import Plan, plan_check
from session_tui.game.plans.roll import Roll, recalled
from session_tui.game.rolls import narration
from session_tui.game.sheets.skills import is_in_rules
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import listed, percent

MAX_OPEN_CONTESTS = 100

Asked = Literal["nobody", "players"]
"""Who is asked to roll their own side."""


def forecast(
    tx: Transaction, first: Plan, second: Plan, chance: Fraction | float, how: str = "wins", stake: str = ""
) -> None:
    known = None if narration.is_veiled(tx, first, second) else float(chance)
    tx.prospects.append(Prospect(first.who.name, first.title, first.modifier, known, how, second.who.name, stake))
    other = f"{second.who.name} · {second.title}"
    if known is None:
        tx.forecasts.append(f"{narration.plan_text(first)}  vs {other}")
    else:
        head = f"{first.who.name} {how} {percent(float(chance))}"
        tx.forecasts += [f"{head}: {narration.plan_text(first)}", f"vs {narration.plan_text(second)}"]


def _forecast_all(tx: Transaction, contest: Contest) -> None:
    """With words that count for one exchange, the chances are those of that exchange."""
    plans, is_changed = standing.plans_of(tx.state, tx.rules, contest), any(side.now for side in contest.sides)
    chances, how = standing.chances(contest, plans, is_changed), "wins the exchange" if is_changed else "wins"
    if not contest.is_a_race:
        forecast(tx, plans[0], plans[1], chances[0], how)
        return
    tx.forecasts.append(" · ".join(f"{plan.who.name} {percent(chances[at])}" for at, plan in plans.items()))
    for place, plan in plans.items():
        tx.prospects.append(Prospect(plan.who.name, plan.title, plan.modifier, chances[place], how))
        tx.forecasts.append(narration.plan_text(plan))


def drafted(tx: Transaction, plans: Sequence[Plan], title: str = "") -> Contest:
    """A contest of one exchange between these sides, for its other terms to be put in."""
    return Contest(
        title=title or " vs ".join(plan.who.name for plan in plans),
        sides=tuple(Side(who=p.who.id, name=p.who.name, npc=p.who.npc, check=checking.allowed(p)) for p in plans),
        secret=tx.secret or any(plan.is_secret for plan in plans),
        **tx.identity(ContestId),
    )


def start(tx: Transaction, contest: Contest, asked: Asked = "nobody") -> None:
    state, plans = tx.state, standing.plans_of(tx.state, tx.rules, contest)
    if tx.previewing:
        _forecast_all(tx, contest)
    if 0 in plans and plans[0].use.secret:
        checking.roll_out_of_sight(tx, plans[0])
    if contest.wins > 1 or (asked == "players" and any(_is_theirs(tx, contest, plan) for plan in plans.values())):
        if sum(each.is_open for each in state.contests.values()) >= MAX_OPEN_CONTESTS:
            raise Refusal(f"At most {MAX_OPEN_CONTESTS} contests can be pending. Drop some first.")
        contest = titles.enter(state.contests, contest.id, contest, lambda each: standing.is_private(state, each))
    exchange(tx, contest, asked)


def again(tx: Transaction, contest: Contest, changed: Mapping[CharacterId, Check], to_the_end: bool) -> None:
    """The next exchange, in which those in `changed` roll that check.

    Nobody is asked to roll if it goes to the end, or if an exchange already waits, which is then rolled for them.
    """
    if waiting := standing.awaited(tx.state, contest):
        names = listed(tx.character(each.who).name for each in waiting)
        if changed:
            raise Refusal(f"{contest.title} waits for {names} to roll, so it is too late to change this exchange.")
        tx.warn(f"{contest.title} was waiting for {names}, so this rolls for them.")
    else:
        contest = replace(contest, sides=tuple(replace(side, now=None, rolled=None) for side in contest.sides))
    for place, side in enumerate(contest.sides):
        if side.who in changed:
            plan = prepare(tx, side.who, changed[side.who], standing.role_of(tx.rules, contest, place))
            contest = contest.with_side(place, replace(side, now=checking.allowed(plan)))
    if not standing.plans_of(tx.state, tx.rules, contest):
        raise Refusal(f"Nobody in {contest.title} can act.")
    if tx.previewing:
        _forecast_all(tx, contest)
    contest = exchange(tx, contest, "nobody" if to_the_end or waiting else "players")
    while to_the_end and contest.is_open:
        scored, contest = contest.exchanges, exchange(tx, contest)
        if contest.exchanges == scored:  # Nobody could roll.
            break


def _is_theirs(tx: Transaction, contest: Contest, plan: Plan) -> bool:
    """Whether a side's player rolls it. They do not if the GM has given its die, or it is rolled in secret."""
    who = plan.who
    is_at_hand = not who.npc and (contest.asks or who.id in tx.present) and not tx.cup.has_face_for(who.id)
    return is_at_hand and not (tx.secret or contest.secret or plan.use.secret or plan.check.take)


def exchange(tx: Transaction, contest: Contest, asked: Asked = "nobody", on_clock: bool = False) -> Contest:
    """Roll one exchange, or all of it but what players are asked for. One that already waits is rolled for them."""
    state = tx.state
    plans, rolls = standing.plans_of(state, tx.rules, contest), dict[int, Roll]()
    waiting = {each.who for each in standing.awaited(state, contest)}
    scoring.stop_waiting(state, contest)
    with tx.secretly(standing.is_private(state, contest) or any(plan.is_secret for plan in plans.values())):
        for place, plan in plans.items() if not (on_clock or waiting) else ():
            if place == 0:
                checking.begin(tx, plan)
            elif tx.seat.is_gm:
                actions.spend_on_own_turn(tx, plan.who.id, plan.action, plan.skill.name)
        is_asking = False
        for place, plan in plans.items():
            if waiting and plan.who.id not in waiting:
                continue
            contest = contest.with_side(place, replace(contest.sides[place], rolled=None))
            if asked == "players" and _is_theirs(tx, contest, plan):
                _ask(tx, contest, place, plan)
                is_asking = True
            elif roll := checking.roll_preludes_aloud(tx, plan):
                rolls[place] = roll
            elif not (contest.is_a_race or is_asking):
                break
        if not is_asking:
            return scoring.score(tx, contest, _with_earlier(tx, contest, rolls) if waiting else rolls)
    for place, roll in rolls.items():
        contest = contest.with_side(place, replace(contest.sides[place], rolled=roll.attempt(state.clock)))
    state.contests[contest.id] = replace(contest, due=state.clock + contest.every if contest.every else None)
    return state.contests[contest.id]


def _ask(tx: Transaction, contest: Contest, place: int, plan: Plan) -> None:
    """Another approach keeps the modifiers that the GM gave. If the GM has named the skill, there is no other."""
    side, check = contest.sides[place], plan.check
    own = (check.skill, check.use)
    others = [
        replace(each, modifiers=check.modifiers, bonus_dice=check.bonus_dice, advantage=check.advantage)
        for each in (contest.approaches if own == (side.check.skill, side.check.use) else ())
        if (each.skill, each.use) != own and is_in_rules(tx.rules, each)
    ]
    plans = (plan_check(tx.state, tx.rules, plan.who, each, plan.role) for each in others)
    instead = tuple(checking.allowed(each) for each in plans if not any(objections(tx.state, each, False)))
    request = RollRequest(
        who=side.who, check=check, reason=contest.title, contest=contest.id, instead=instead, **tx.identity(RequestId)
    )
    changes.add_request(tx, request)
    facts = given(check=plan.title, exchange=contest.exchanges + 1)
    tx.record(Deed("to-roll", actor(plan.who), name=contest.title, ref=contest.id, facts=facts))


def plan_for(tx: Transaction, request: RollRequest, check: Check) -> Plan:
    """The plan of a side's roll that was asked for."""
    contest = tx.state.contests.get(request.contest)
    if check.target is not None or check.keep:
        raise Refusal("In a contest the other side's total is the target. A modifier needs its sign, as in +2.")
    role = standing.role_of(tx.rules, contest, contest.place_of(request.who)) if contest else "opposed"
    return prepare(tx, request.who, check, role)


def answer(tx: Transaction, request: RollRequest, plan: Plan) -> None:
    """Roll the side that was asked for. If its player added anything, the exchange waits for the GM's word."""
    if tx.previewing:
        narration.foresee(tx, plan, True)
        tx.forecasts.append(narration.plan_text(plan))
    roll = checking.roll_preludes_aloud(tx, plan)
    if (contest := tx.state.contests.get(request.contest)) is None:
        return  # A player's preview lacks a contest in which someone has since been hidden.
    place, attempt = contest.place_of(request.who), roll.attempt(tx.state.clock) if roll else None
    side = replace(contest.sides[place], now=checking.allowed(plan), rolled=attempt)
    contest = tx.state.contests[contest.id] = contest.with_side(place, side)
    if roll and (tx.typed or standing.awaited(tx.state, contest)):
        tx.record(Deed("rolled-side", actor(plan.who), name=contest.title, ref=contest.id, roll=narration.sum_of(roll)))
    if tx.typed:
        changes.propose(tx, [])
    elif tx.seat.is_gm or not tx.previewing:  # A player's preview knows of no other side's roll.
        go_on(tx, contest.id, {place: roll} if roll else {})


def go_on(tx: Transaction, key: ContestId, rolls: Mapping[int, Roll] = {}) -> None:
    """Score the exchange if it waits for nothing more. It is the GM's doing, whoever rolled last."""
    contest = tx.state.contests.get(key)
    if contest is None or standing.awaited(tx.state, contest):
        return
    with tx.as_the_world(), tx.secretly(standing.is_private(tx.state, contest)):
        contest = scoring.score(tx, contest, _with_earlier(tx, contest, rolls))
    if contest.winner is not None and not contest.secret:
        tx.winner = contest.sides[contest.winner].name


def _with_earlier(tx: Transaction, contest: Contest, rolls: Mapping[int, Roll]) -> dict[int, Roll]:
    whole = {}
    for place, plan in standing.plans_of(tx.state, tx.rules, contest).items():
        if place in rolls:
            whole[place] = rolls[place]
        elif attempt := contest.sides[place].rolled:
            whole[place] = replace(recalled(plan, attempt), secret=tx.secret or plan.is_secret)
    return whole


def sit_out(tx: Transaction, request: RollRequest) -> None:
    """The side that was asked makes no roll in this exchange."""
    contest = tx.state.contests[request.contest]
    place = contest.place_of(request.who)
    tx.state.contests[contest.id] = contest.with_side(place, replace(contest.sides[place], rolled=None))
    go_on(tx, contest.id)


def call_off(tx: Transaction, contest: Contest) -> None:
    """End a contest with no winner, and forget it."""
    state = tx.state
    scoring.stop_waiting(state, state.contests.pop(contest.id))
    sides = actors(state.characters[side.who] for side in contest.sides if side.who in state.characters)
    tx.record(Deed("called-off", whom=sides, name=contest.title, ref=contest.id), standing.is_private(state, contest))


def go_on_without(tx: Transaction, contest: Contest, gone: Collection[CharacterId]) -> None:
    """Take out the sides of those who leave the campaign. It is called off unless two are left to contend."""
    state, waiting = tx.state, standing.awaited(tx.state, contest)
    sides = tuple(side for side in contest.sides if side.who not in gone)
    if sum(not side.gave_in for side in sides) < 2:
        call_off(tx, contest)
        return
    # Its title may name a hidden creature that was in it.
    state.contests[contest.id] = replace(contest, sides=sides, secret=standing.is_private(state, contest))
    _stop_asking(tx, contest.id, waiting, gone)


def _stop_asking(
    tx: Transaction, key: ContestId, waiting: Sequence[AnyRequest], people: Collection[CharacterId]
) -> None:
    """If an exchange waits, it does so no longer for these."""
    for request in waiting:
        if request.who in people:
            del tx.state.requests[request.id]
    if waiting:
        go_on(tx, key)


def concede(tx: Transaction, contest: Contest, loser: int) -> None:
    """The side at that place gives in. The last one left wins."""
    state, side, waiting = tx.state, contest.sides[loser], standing.awaited(tx.state, contest)
    ref = contest.id if contest.wins > 1 else ""
    tx.record(Deed("conceded", tx.actor(side.who), name=contest.title, ref=ref), standing.is_private(state, contest))
    contest = state.contests[contest.id] = contest.with_side(loser, replace(side, gave_in=True, setback=""))
    left = [place for place, each in enumerate(contest.sides) if not each.gave_in]
    if len(left) == 1:
        scoring.decide(tx, contest, left[0])
    else:
        _stop_asking(tx, contest.id, waiting, [side.who])
