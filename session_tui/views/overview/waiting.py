"""Views of requests. Their answers are offers."""

from session_tui.game.model import powers
from session_tui.game.model.requests import (
    AnyRequest,
    DefenceRequest,
    DieRequest,
    HitRequest,
    JointRequest,
    Proposal,
    ReactionRequest,
    ResistRequest,
    RollRequest,
)
from session_tui.game.seat import GM
from session_tui.game.sheets.skills import check_title, is_in_rules, skill_and_use
from session_tui.game.state import State
from session_tui.rules.model import Ruleset
from session_tui.views.model import RequestKind, RequestView
from session_tui.views.narrator import telling


def may_take_ten(state: State, rules: Ruleset, request: RollRequest) -> bool:
    if rules.taking is None or request.who in state.combatants or not is_in_rules(rules, request.check):
        return False
    return skill_and_use(rules, request.check)[1].take10


def _reaction_text(state: State, request: ReactionRequest) -> str:
    """Its trigger and its question. Only the GM's request has the hit, and so its damage."""
    from session_tui.game.attacks import reactions

    name, other = state.characters[request.who].name, state.characters[request.other].name
    if request.moment == powers.READY:
        note = fighter.note if (fighter := state.combatants.get(request.who)) else ""
        return f"It is {other}'s turn. Does {name} use their readied action{f' ({note})' if note else ''}?"
    harm = reactions.damage_of(request.hit) if request.hit else 0
    hits = f"{other} hits {name}{f' with {request.name}' if request.name else ''}{f' for {harm}' if harm else ''}"
    trigger = {
        powers.HARMED: f"{other} has harmed {name}",
        powers.SPELL: f"{other} casts {request.name}",
        powers.TURN_END: f"{other}'s turn has ended",
        powers.LEAVES: f"{other} moves away from {name}",
    }.get(request.moment, hits)
    return f"{trigger}. Does {name} react?"


def request_view(state: State, rules: Ruleset, request: AnyRequest, for_gm: bool) -> RequestView:
    from session_tui.game.changes import descriptions
    from session_tui.game.requests import joint

    name = state.characters[request.who].name
    kind: RequestKind
    match request:
        case RollRequest():
            kind, text = "roll", f"{name}: roll {check_title(rules, request.check)}"
            text += f" for {request.reason}" if request.reason else ""
            text += f" ({request.threat.name})" if request.threat else ""
        case ResistRequest():
            kind, text = "resist", f"{name} failed the save against {request.threat.name}"
        case ReactionRequest():
            kind, text = "reaction", _reaction_text(state, request)
        case DieRequest():
            kind, text = "die", f"{name}: roll for {state.tasks[request.task].title}"
        case JointRequest():
            asks = telling.texts([joint.as_deed(state, request)], GM)[0]
            kind, text = "joint", f"{asks}: {check_title(rules, request.check)}"
        case DefenceRequest():
            kind, text = "defence", f"{state.characters[request.attacker].name} attacks {name}"
        case HitRequest():
            kind = "hit"
            hits = f"{request.attacker}'s hit" if request.attacker else "A hit"
            text = f"{hits}{f' and {request.count - 1} more' if request.count > 1 else ''}: what lands on {name}?"
            text = f"What is the damage rating of {name}'s {request.wound} wound?" if request.wound else text
        case Proposal():
            what = telling.proposal(descriptions.as_deed(state, rules, request), for_gm)
            kind, text = "proposal", f"{name} proposes: {what}" if for_gm else f"Waiting for the GM: {what}"
    can_answer = for_gm or not isinstance(request, Proposal) or request.can_be_withdrawn
    is_a_deed = for_gm and isinstance(request, Proposal) and request.is_a_deed
    return RequestView(id=request.id, kind=kind, who=request.who, text=text, can_answer=can_answer, is_a_deed=is_a_deed)
