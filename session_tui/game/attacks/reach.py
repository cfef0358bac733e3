"""Melee from one zone into another, which is allowed with a warning."""

from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets import places
from session_tui.game.transaction import Transaction
from session_tui.quoting import Syntax, command, quoted
from session_tui.text import listed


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
    subject = f"{listed(names, most=3)} {'are' if names[1:] else 'is'}"
    return tx.advised(f"{subject} not in {zone}, and so out of reach.", f"To close in: {move}")
