"""The planner for a screen: the ways to go about some typed work, each with the line that starts it."""

from msgspec import Struct

from session_tui.commands.call import Call
from session_tui.commands.parameters.check_words import NOBODY
from session_tui.commands.parameters.recipes import recipe_by_key, terms_of
from session_tui.commands.parameters.skills import bare_check
from session_tui.commands.parser import line_for, parse
from session_tui.commands.scope import Scope, scope_of
from session_tui.commands.services import Services
from session_tui.commands.verbs.downtime.starting import FollowRecipe, StartTask
from session_tui.dice.cup import Cup, middle_face
from session_tui.errors import Refusal
from session_tui.game.model.checks import Check
from session_tui.game.seat import Seat
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.views import planner
from session_tui.views.plan_option import PlanOption
from session_tui.views.planner import EASE


class Planning(Struct, frozen=True):
    """What the planner makes of some typed work."""

    ways: list[tuple[PlanOption, str]] = []
    """Each with the whole line that starts the work in that way."""
    error: str = ""
    """Why there are no ways."""


def plan_line(services: Services, seat: Seat, line: str) -> Planning:
    """If the line is none of the usual ways, such as one that takes 10 with aid, it comes first among them."""
    scope = scope_of(services, seat)
    try:
        start = parse(line, scope)
        if not isinstance(start, StartTask | FollowRecipe):
            raise Refusal("That is not work for a task.")
        tx = Transaction(
            scope.known.draft(),
            scope.rules,
            Cup(middle_face),
            seat,
            force=start.force and seat.is_gm,
            previewing=True,
            unshelve=scope.unshelve,
        )
        call = Call(tx, scope, services)
        call.require_own([start.who])
        new = start.draft(call)
        usual = ((option, _done_so(scope, start, way)) for option, way in planner.plan_options(tx, new))
        ways = [(option, line if done == start else line_for(done, scope)) for option, done in usual]
        own = [] if any(each == line for _, each in ways) else [(planner.as_entered(tx, new), line)]
        return Planning(own + ways)
    except Refusal as refusal:
        return Planning(error=str(refusal))


def _in_the_way_of(typed: Check, way: Check, saved: Check) -> Check:
    """The typed words with the way's own take10, aid= and ease=, where those are not already in the `saved` check."""
    numbers = {key: number for key, number in typed.numbers.items() if key != EASE}
    if (ease := way.numbers.get(EASE, 0)) != saved.numbers.get(EASE, 0):
        numbers[EASE] = ease
    aid = () if way.aid == saved.aid else way.aid or NOBODY
    return replace(typed, take=None if way.take == saved.take else way.take, aid=aid, numbers=numbers)


def _done_so(scope: Scope, start: StartTask | FollowRecipe, way: Check) -> StartTask | FollowRecipe:
    if isinstance(start, StartTask):
        check = _in_the_way_of(start.terms.check, way, Check(skill=""))
        return replace(start, terms=replace(start.terms, check=check))
    saved = terms_of(scope, recipe_by_key(scope, start.recipe), start.who).check
    bare = bare_check((saved.skill, saved.use))
    added = _in_the_way_of(start.more.check or bare, way, saved)
    roll = way.take is None and saved.take is not None
    return replace(start, more=replace(start.more, check=None if added == bare else added, roll=roll))
