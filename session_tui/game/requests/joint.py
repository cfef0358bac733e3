"""A player's roll that needs another connected player's too. It waits until each of them has agreed to roll."""

from session_tui.dice.cup import Typed
from session_tui.game.changes import changes
from session_tui.game.checks import checking
from session_tui.game.checks.preparing import prepare
from session_tui.game.contests import standing
from session_tui.game.deeds.model import Deed, actors
from session_tui.game.model.checks import Check
from session_tui.game.model.combat import Blow
from session_tui.game.model.ids import CharacterId, RequestId
from session_tui.game.model.requests import JointRequest
from session_tui.game.plans.plan import Plan
from session_tui.game.rolls import narration
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import listed


def needed(tx: Transaction, check: Check, opponents: tuple[CharacterId, ...] = ()) -> tuple[CharacterId, ...]:
    """The connected players whom a player's line would roll for."""
    others = dict.fromkeys((*check.aid, *opponents))
    return () if tx.seat.is_gm else tuple(who for who in others if who in tx.present and who != tx.seat.character)


def ask(
    tx: Transaction,
    plan: Plan,
    opponents: tuple[CharacterId, ...] = (),
    opposing: Check | None = None,
    blow: Blow | None = None,
    ranged: bool = False,
) -> None:
    first, *also = asked = needed(tx, plan.check, opponents)
    tx.forecasts.append(f"Ask {listed(tx.character(who).name for who in asked)} to roll: {narration.plan_text(plan)}")
    checking.begin(tx, plan)
    if tx.cup.survey is not None and not plan.use.secret:
        tx.cup.throw(plan.dice, plan.who.id, plan.skill.name)  # It is rolled later, but a dialog asks for it now.
    request = JointRequest(
        who=first,
        asker=plan.who.id,
        check=checking.allowed(plan),
        opponents=opponents,
        opposing=opposing,
        blow=blow,
        ranged=ranged,
        also=tuple(also),
        typed=tx.typed,
        **tx.identity(RequestId),
    )
    _wait(tx, _with_typed(tx, request, plan.who.id))


def _with_typed(tx: Transaction, request: JointRequest, owner: CharacterId) -> JointRequest:
    faces, totals = (
        tuple((each.number, each.owner or owner) for each in typed) for typed in (tx.cup.faces, tx.cup.totals)
    )
    tx.cup.faces, tx.cup.totals = [], []
    return replace(request, faces=request.faces + faces, totals=request.totals + totals)


def _wait(tx: Transaction, request: JointRequest) -> None:
    changes.add_request(tx, request)
    tx.record(as_deed(tx.state, request))


def as_deed(state: State, request: JointRequest) -> Deed:
    asker, asked = actors(state.characters[who] for who in (request.asker, request.who))
    return Deed("asked-jointly", asker, (asked,), how="oppose" if request.who in request.opponents else "aid")


def answer(tx: Transaction, request: JointRequest) -> None:
    placed = [] if request.also else [each for each in tx.cup.faces if each.place]
    tx.cup.faces = [each for each in tx.cup.faces if each not in placed]
    request = _with_typed(tx, request, request.who)
    if request.also:
        _wait(tx, replace(request, who=request.also[0], also=request.also[1:], **tx.identity(RequestId)))
        return
    faces, totals = ([Typed(*each) for each in typed] for typed in (request.faces, request.totals))
    was_lenient, tx.cup.lenient = tx.cup.lenient, True  # One player's slip must not refuse another's answer.
    with tx.on_behalf_of(request.asker), tx.cup.holding([*faces, *placed], totals, with_places=True):
        _roll(tx, request)
        if unused := [str(each.number) for each in (*tx.cup.faces, *tx.cup.totals)]:
            tx.record(Deed("dice-unused", names=tuple(unused)))
    tx.cup.lenient = was_lenient


def _roll(tx: Transaction, request: JointRequest) -> None:
    from session_tui.game.attacks import attacks
    from session_tui.game.contests import crowds

    asker, check = request.asker, request.check
    if request.blow is not None:
        attacks.attack(tx, asker, check.defender, check, request.blow, request.ranged, "", ask=False)
    elif request.opposing is not None:
        own, theirs = standing.roles_for(tx.rules, check, None)
        others = [prepare(tx, who, request.opposing, theirs) for who in request.opponents]
        crowds.set_against(tx, [prepare(tx, asker, check, own)], others)
    else:
        checking.make_check(tx, prepare(tx, asker, check))
