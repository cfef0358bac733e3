"""Views of requests, each with the commands that answer it."""

from session_tui.game.attacks import attacks
from session_tui.game.changes import descriptions
from session_tui.game.characters import wounds
from session_tui.game.model.requests import (
    AnyRequest,
    DefenceRequest,
    DieRequest,
    HitRequest,
    JointRequest,
    Proposal,
    ResistRequest,
    RollRequest,
)
from session_tui.game.requests import joint
from session_tui.game.seat import GM
from session_tui.game.sheets.skills import check_title, is_in_rules, skill_and_use
from session_tui.game.state import State
from session_tui.quoting import Syntax, by_id, command
from session_tui.rules.model import Ruleset
from session_tui.views.model import Answer, RequestKind, RequestView
from session_tui.views.narrator import telling


def may_take_ten(state: State, rules: Ruleset, request: RollRequest) -> bool:
    if rules.taking is None or request.who in state.combatants or not is_in_rules(rules, request.check):
        return False
    return skill_and_use(rules, request.check)[1].take10


def _answer(request: AnyRequest, label: str, words: str = "") -> Answer:
    return Answer(label=label, line=command("answer", by_id(request.id), Syntax(words)), needs_number=words == "die=")


def _harms(state: State, rules: Ruleset, hit: HitRequest) -> list[Answer]:
    """Someone who must keep their focus is wounded only with a damage rating."""
    who, rated = state.characters[hit.who], bool(wounds.focus_at_risk(state, rules, hit.who))
    answers = [
        Answer(
            label=f"{kind} wound",
            line=command("wound", who.name, Syntax(kind), Syntax("dr=" if rated else "")),
            needs_number=rated,
        )
        for kind in ([hit.wound] if hit.wound else rules.health.wounds)
    ]
    if who.hp is not None and not hit.wound:
        answers.append(Answer(label="damage", line=command("hp", who.name, Syntax("-")), needs_number=True))
    return answers or [Answer(label="down", line=command("down", who.name))]


def request_view(state: State, rules: Ruleset, request: AnyRequest, for_gm: bool) -> RequestView:
    name = state.characters[request.who].name
    answers = [_answer(request, "roll"), _answer(request, "type the die", "die=")]
    kind: RequestKind
    match request:
        case RollRequest():
            kind, text = "roll", f"{name}: roll {check_title(rules, request.check)}"
            text += f" for {request.reason}" if request.reason else ""
            text += f" ({request.threat.name})" if request.threat else ""
            answers = answers[:1] if request.blind and not for_gm else answers
            answers += [_answer(request, "take 10", "take10")] if may_take_ten(state, rules, request) else []
        case ResistRequest():
            kind, text = "resist", f"{name} failed the save against {request.threat.name}"
            answers = [_answer(request, f"spend {request.pool}")]
        case DieRequest():
            kind, text = "die", f"{name}: roll for {state.tasks[request.task].title}"
        case JointRequest():
            asks = telling.texts([joint.as_deed(state, request)], GM)[0]
            kind, text = "joint", f"{asks}: {check_title(rules, request.check)}"
        case DefenceRequest():
            kind, text = "defence", f"{state.characters[request.attacker].name} attacks {name}"
            defences = attacks.defences_against(rules, request.ranged) if rules.attack else []
            answers = [_answer(request, defence, defence) for defence in defences]
        case HitRequest():
            kind, answers = "hit", _harms(state, rules, request)
            hits = f"{request.attacker}'s hit" if request.attacker else "A hit"
            text = f"{hits}{f' and {request.count - 1} more' if request.count > 1 else ''}: what lands on {name}?"
            text = f"What is the damage rating of {name}'s {request.wound} wound?" if request.wound else text
        case Proposal():
            what = telling.proposal(descriptions.as_deed(state, rules, request), for_gm)
            kind, text = "proposal", f"{name} proposes: {what}" if for_gm else f"Waiting for the GM: {what}"
            answers = [Answer(label="accept", line=command("accept", by_id(request.id)))] if for_gm else []
            if not for_gm and request.can_be_withdrawn:
                answers = [Answer(label="withdraw", line=command("drop", by_id(request.id)))]
    if for_gm or kind == "joint":
        label = "decline" if kind in ("proposal", "joint") else "let it fail" if kind == "resist" else "drop"
        answers.append(Answer(label=label, line=command("drop", by_id(request.id)), dismisses=label == "drop"))
    return RequestView(id=request.id, kind=kind, who=request.who, text=text, answers=tuple(answers))
