"""Hits that wait for the GM to say what they do."""

from session_tui.game.model.ids import CharacterId, RequestId
from session_tui.game.model.requests import HitRequest
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.structs import replace

MAX_LISTED_EACH = 20
"""Beyond this, hits on one character are added to the newest request's count. A refusal would give a hit away."""


def waiting_on(state: State, who: CharacterId) -> list[HitRequest]:
    return [each for each in state.requests.values() if isinstance(each, HitRequest) and each.who == who]


def add(tx: Transaction, who: CharacterId, attacker: str = "", wound: str = "", penalty: int | None = None) -> None:
    alike = [each for each in waiting_on(tx.state, who) if (each.wound, each.penalty) == (wound, penalty)]
    if len(alike) >= MAX_LISTED_EACH:
        hit = replace(alike[-1], count=alike[-1].count + 1)
    else:
        hit = HitRequest(
            who=who, attacker=attacker, wound=wound, penalty=penalty, secret=True, **tx.identity(RequestId)
        )
    tx.state.requests[hit.id] = hit


def settle(tx: Transaction, who: CharacterId, wound: str = "") -> None:
    """Harm that the GM deals is the answer to the oldest hit on that character, unless that is for another wound."""
    waiting = waiting_on(tx.state, who)
    if hit := next((each for wanted in (wound, "") for each in waiting if each.wound == wanted), None):
        remove_one(tx, hit)


def remove_one(tx: Transaction, hit: HitRequest) -> None:
    if hit.count > 1:
        tx.state.requests[hit.id] = replace(hit, count=hit.count - 1)
    else:
        del tx.state.requests[hit.id]
