"""Rolling a die again with a pool that allows it: that of a failed save, a missed attack or a check."""

from session_tui.game.attacks import attacks
from session_tui.game.checks import checking, last_roll
from session_tui.game.checks.preparing import prepare
from session_tui.game.harm import saves
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.requests import ResistRequest
from session_tui.game.sheets.skills import is_in_rules
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def answer_a_failed_save(tx: Transaction, who: CharacterId, pool: str) -> bool:
    """Spend the pool on their latest save that waits for such an answer. False if none does."""
    waiting = [each for each in tx.state.requests.values() if isinstance(each, ResistRequest) and each.who == who]
    if not (known := [each for each in waiting if tx.seat.is_gm or not each.threat.secret]):
        return False
    del tx.state.requests[known[-1].id]
    with tx.as_the_world():
        saves.resist(tx, replace(known[-1], pool=pool))
    return True


def roll_again(tx: Transaction, who: CharacterId) -> None:
    """For a pool that is spent already. It takes no action."""
    character = tx.character(who)
    last = last_roll.fresh(tx.state, character)
    if last is None or not is_in_rules(tx.rules, last.check):
        tx.warn(f"{character.name} has not just missed or made a plain check, so roll the die again yourself.")
        return
    tx.retrying = last
    with tx.paid_for():
        if last.blow:
            attacks.attack(tx, who, last.check.defender, last.check, last.blow, last.check.ranged, "", ask=False)
        else:
            checking.make_check(tx, prepare(tx, who, last.check))
