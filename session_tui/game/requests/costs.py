"""What a player has paid for something that still waits, such as a slot or a potion. It comes back if nothing does."""

from session_tui.game.changes import changes
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.goods import items
from session_tui.game.model.changes import Deal
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.requests import AnyRequest, DefenceRequest, JointRequest, Proposal
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def _is_a_players_deed(request: AnyRequest) -> bool:
    return isinstance(request, Proposal | JointRequest) or (isinstance(request, DefenceRequest) and request.by_player)


def _has_cost_more(before: State, now: State, who: CharacterId) -> bool:
    """Whether the deed also took what does not come back: an action, or an effect that it ended."""
    was, fighter = before.combatants.get(who), now.combatants.get(who)
    has_acted = was is not None and fighter is not None and was.spent != fighter.spent
    effects = ((each, key) for key, bearer in before.characters.items() for each in bearer.effects if not each.secret)
    return has_acted or any(each.by == who and each not in now.characters[key].effects for each, key in effects)


def attach(tx: Transaction, before: State) -> None:
    """Put what has been paid since `before` with whatever waits because of it.

    Proposals that share a cost become one, or a player could keep one of them and have the cost back for another.
    """
    requests, cost, tx.costs = tx.state.requests, tuple(tx.costs), []
    if tx.state.serial == before.serial:
        return
    new = [each for each in requests.values() if each.serial > before.serial and _is_a_players_deed(each)]
    for each in new:
        if isinstance(each, Proposal) and _has_cost_more(before, tx.state, each.who):
            requests[each.id] = replace(each, is_final=True)
    if not (cost and new):
        return
    first, *others = (requests[each.id] for each in sorted(new, key=lambda each: each.secret))
    for other in others:
        if isinstance(first, Proposal) and isinstance(other, Proposal) and first.secret == other.secret:
            first = first.joined_by(other)
            del requests[other.id]
    requests[first.id] = replace(first, cost=cost)


def give_back(tx: Transaction, request: AnyRequest) -> None:
    for paid in (each for each in request.cost if each.who in tx.state.characters):
        if isinstance(paid, Deal) and items.has_room(holder := tx.holder(paid.who), paid.item):
            had, has = items.add(tx, paid.who, paid.item, "not used after all")
            deed = Deed("kept-item", actor(holder), name=paid.item.name, amount=paid.item.count)
            tx.record(replace(deed, shifts=(Shift("count", had, has),)), paid.item.secret)
        else:
            changes.apply(tx, paid)
