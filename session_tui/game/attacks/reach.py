"""Melee from one zone into another: it is allowed with a warning, and reaches someone who is just leaving."""

from collections.abc import Iterator
from contextlib import contextmanager

from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import LEAVES, Power
from session_tui.game.model.requests import ReactionRequest
from session_tui.game.powers import arsenal
from session_tui.game.sheets import places
from session_tui.game.transaction import Transaction
from session_tui.quoting import Syntax, command, quoted
from session_tui.structs import replace
from session_tui.text import counted_copies, listed


@contextmanager
def before_they_leave(tx: Transaction, request: ReactionRequest) -> Iterator[None]:
    """While an opportunity attack is made, its target is still in the attacker's zone, and not in the new one."""
    if request.moment != LEAVES:
        yield
        return
    zone = tx.character(request.other).zone
    tx.update(replace(tx.character(request.other), zone=tx.character(request.who).zone))
    yield
    tx.update(replace(tx.character(request.other), zone=zone))


def attack_that_reaches(tx: Transaction, who: CharacterId, whom: CharacterId) -> Power | None:
    """Their usual missile for a target in another zone, and their usual melee attack for one beside them."""
    attacker, target = tx.character(who), tx.character(whom)
    if not places.zone_of(tx.state, target):
        return None
    return arsenal.usual_attack(tx.rules, attacker, ranged=bool(places.zone_to_reach(tx.state, attacker, target)))


def warn_if_apart(tx: Transaction, who: CharacterId, whom: CharacterId) -> None:
    """All who strike into one zone in a command share a warning, which offers their move."""
    attacker = tx.character(who)
    if zone := places.zone_to_reach(tx.state, attacker, tx.character(whom)):
        earlier = tx.out_of_reach.get(zone.name, ())
        names = tx.out_of_reach[zone.name] = tuple(dict.fromkeys((*earlier, attacker.name)))
        outdated = earlier and _warning(tx, earlier, zone.name)
        tx.warnings[:] = [*(each for each in tx.warnings if each != outdated), _warning(tx, names, zone.name)]


def _warning(tx: Transaction, names: tuple[str, ...], zone: str) -> str:
    move = command("move", Syntax(",".join(map(quoted, names))), Syntax("to"), zone)
    subject = f"{listed(counted_copies(names), most=3)} {'are' if names[1:] else 'is'}"
    return tx.advised(f"{subject} not in {zone}, and so out of reach.", f"To close in: {move}")
