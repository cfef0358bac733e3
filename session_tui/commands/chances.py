"""The chances of a check, for screens that show them unasked. No command is run, and nothing is rolled."""

from session_tui.commands.call import Call
from session_tui.commands.parameters.checks import TypedCheck
from session_tui.commands.reply import Chances
from session_tui.commands.scope import scope_of
from session_tui.commands.services import Services
from session_tui.dice.cup import Cup, middle_face
from session_tui.errors import Refusal
from session_tui.game.checks import checking
from session_tui.game.checks.preparing import prepare
from session_tui.game.model.ids import CharacterId
from session_tui.game.rolls import narration
from session_tui.game.seat import Seat
from session_tui.game.transaction import Transaction
from session_tui.grammar.reading import read_group


def _on_a_draft(services: Services, seat: Seat) -> Call:
    scope = scope_of(services, seat)
    tx = Transaction(scope.known.draft(), services.rules, Cup(middle_face), seat, previewing=True)
    return Call(tx, scope, services)


def of_check(services: Services, seat: Seat, who: CharacterId, words: str) -> Chances:
    """For a skill and the words after it, as a page of the rules gives them."""
    call = _on_a_draft(services, seat)
    try:
        call.require_own([who])
        check = read_group(TypedCheck, words, call.scope, {"who": who}).to_roll(call)
        plan = prepare(call.tx, who, check)
    except Refusal as refusal:
        return Chances(obstacle=str(refusal))
    checking.warn_of_missing_input(call.tx, plan)
    return Chances(narration.forecast(call.tx, plan), tuple(call.tx.warnings))
