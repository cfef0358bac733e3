"""Views of requests, each with the commands that answer it."""

from session_tui.game.checks.skills import check_title, is_in_rules, skill_and_use
from session_tui.game.combat import attacks
from session_tui.game.requests import changes
from session_tui.game.requests.model import AnyRequest, DefenceRequest, DieRequest, Proposal, RollRequest
from session_tui.game.state import State
from session_tui.quoting import quoted
from session_tui.rules.model import Ruleset
from session_tui.text import listed
from session_tui.views.model import Answer, RequestKind, RequestView


def _may_take_ten(state: State, rules: Ruleset, request: RollRequest) -> bool:
    if rules.taking is None or request.who in state.combatants or not is_in_rules(rules, request.check):
        return False
    return skill_and_use(rules, request.check)[1].take10


def request_view(state: State, rules: Ruleset, request: AnyRequest, for_gm: bool) -> RequestView:
    name, ref = state.characters[request.who].name, f"@{request.id}"
    answers = {"roll": f"answer {ref}", "type the die": f"answer {ref} die="}
    kind: RequestKind
    match request:
        case RollRequest():
            kind, text = "roll", f"{name}: roll {check_title(rules, request.check)}"
            if request.blind and not for_gm:
                del answers["type the die"]
            answers |= {"take 10": f"answer {ref} take10"} if _may_take_ten(state, rules, request) else {}
        case DieRequest():
            kind, text = "die", f"{name}: roll for {state.tasks[request.task].title}"
        case DefenceRequest():
            kind, text = "defence", f"{state.characters[request.attacker].name} attacks {name}"
            defences = attacks.defences_against(rules, request.ranged) if rules.attack else []
            answers = {defence: f"answer {ref} {defence}" for defence in defences}
        case Proposal():
            what = listed(changes.describe(state, rules, change, for_gm) for change in request.changes)
            kind, text = "proposal", f"{name} proposes: {what}" if for_gm else f"Waiting for the GM: {what}"
            answers = {"accept": f"accept {ref}"} if for_gm else {}
    if for_gm:
        answers["decline" if kind == "proposal" else "drop"] = f"drop {ref}"
    offered = tuple(
        Answer(label=label, line=line, needs_number=label == "type the die", dismisses=label == "drop")
        for label, line in answers.items()
    )
    return RequestView(id=request.id, ref=ref, kind=kind, who=request.who, text=text, answers=offered)


def hit_view(state: State, rules: Ruleset, struck: str) -> RequestView | None:
    """For the GM: what could land on someone who was just hit."""
    who = state.characters.get(struck)
    if who is None:
        return None
    name = quoted(who.name)
    answers = [Answer(label=f"{kind} wound", line=f"wound {name} {kind}") for kind in rules.health.wounds]
    answers += [Answer(label="damage", line=f"hp {name} -", needs_number=True)] if who.hp is not None else []
    text = f"What lands on {who.name}?"
    return RequestView(id="", ref="", kind="hit", who=struck, text=text, answers=tuple(answers)) if answers else None
