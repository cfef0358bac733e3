"""How a contest stands: who is in it, what they roll, their chances, and whom it waits for. Nothing is changed."""

from collections.abc import Iterable, Mapping

from session_tui.game.model.checks import Check
from session_tui.game.model.contests import Contest
from session_tui.game.model.requests import AnyRequest, contest_of
from session_tui.game.plans import odds
from session_tui.game.plans.legality import unable
from session_tui.game.plans.plan import Plan, Role, plan_check
from session_tui.game.sheets.skills import circumstances_of, skill_and_use
from session_tui.game.state import State
from session_tui.rules.model import Ruleset
from session_tui.structs import replace

Plans = Mapping[int, Plan]
"""By the side's place in the contest."""


def roles_for(rules: Ruleset, first: Check, every: int | None, sides: int = 2) -> tuple[Role, Role]:
    """The first side's role, and the others'. Only one of two can be the defender, who needs no steadying.

    Nobody needs it in a contest of long exchanges.
    """
    if (every or 0) >= rules.health.steadying_below:
        return "steady-opposed", "steady-opposed"
    is_first_a_reaction = not skill_and_use(rules, first)[1].steadying
    return "opposed", "opposed" if is_first_a_reaction or sides > 2 else "steady-opposed"


def with_shared_words(rules: Ruleset, check: Check, sides: Iterable[Check]) -> Check:
    """The check with what any side has said of the place that they share, such as that the water is rough."""
    taken = circumstances_of(rules, skill_and_use(rules, check)[1])
    alike = (side for side in sides if (side.skill, side.use) == (check.skill, check.use))
    said = {taken[word].group or word for word in check.words if word in taken}
    shared = {taken[w].group or w: w for side in alike for w in side.words if w in taken and taken[w].shared}
    return replace(check, words=(*check.words, *(word for group, word in shared.items() if group not in said)))


def role_of(rules: Ruleset, contest: Contest, place: int) -> Role:
    return roles_for(rules, contest.sides[0].check, contest.every, len(contest.sides))[place > 0]


def plans_of(state: State, rules: Ruleset, contest: Contest, is_usual: bool = False) -> Plans:
    """The plan of each side that is still in it, for the exchange at hand or else as they usually roll.

    Of three or more, the others go on without one who cannot act.
    """
    plans = {}
    for place, side in enumerate(contest.sides):
        if not side.gave_in:
            check = side.check if is_usual else side.now or side.check
            plans[place] = plan_check(state, rules, state.characters[side.who], check, role_of(rules, contest, place))
    if contest.is_a_race:
        return {place: plan for place, plan in plans.items() if not any(unable(plan, contest.secret))}
    return plans


def chances(contest: Contest, plans: Plans, of_one_exchange: bool = False) -> dict[int, float]:
    """Each of these sides' chance to win it."""
    from session_tui.game.plans import races

    needed = [1 if of_one_exchange else contest.wins - contest.sides[place].score for place in plans]
    if contest.is_a_race:
        return dict(zip(plans, races.race_chances(races.exchange_chances([*plans.values()]), needed), strict=True))
    first = odds.race_chance(odds.exchange_chance(plans[0], plans[1]), *needed)
    return {0: float(first), 1: float(1 - first)}


def awaited(state: State, contest: Contest) -> list[AnyRequest]:
    """What its exchange waits for: players' rolls, and the GM's word on any to which they added something."""
    return [each for each in state.requests.values() if contest_of(each) == contest.id]


def is_private(state: State, contest: Contest) -> bool:
    """Whether players must not know of it."""
    people = (state.characters.get(side.who) for side in contest.sides)
    return contest.secret or (contest.is_open and any(who is None or who.unseen for who in people))
