"""Remembering someone's last roll, while they have a pool with which to roll its die again."""

from session_tui.game.model.characters import Character, LastRoll
from session_tui.game.model.combat import Blow
from session_tui.game.plans.roll import Roll
from session_tui.game.powers import pools
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


def _can_retry(rules: Ruleset, who: Character) -> bool:
    held = (pools.named(rules, who, key) for key, rule in rules.pools.items() if rule.retries)
    return not who.npc and any(pool and pools.left(who, pool) for pool in held)


def note(tx: Transaction, roll: Roll, blow: Blow | None = None) -> None:
    """An attack comes with its blow. What has hit, or has brought something about, is past rolling again."""
    who, plan, last = tx.character(roll.plan.who.id), roll.plan, None
    is_done = (blow and roll.success) or (roll.band and roll.band.then) or plan.check.keep or plan.check.take
    if tx.is_logged and not (is_done or roll.secret) and _can_retry(tx.rules, who):
        defender = tx.state.characters.get(plan.check.defender)
        last = LastRoll(
            check=replace(plan.check, forced=True),
            blow=blow,
            modifier=plan.seen_modifier + sum(each.value for each in roll.bonus if not each.secret),
            ceiling=roll.spare if plan.advantage < 0 else None,
            clock=tx.state.clock,
            turn=tx.state.turn,
            their_hp=defender.hp if defender else None,
        )
    if last != who.last_roll:
        tx.update(replace(who, last_roll=last))


def fresh(state: State, who: Character) -> LastRoll | None:
    """Their last roll, if the game has not moved on from it."""
    last = who.last_roll
    if last is None or (last.clock, last.turn) != (state.clock, state.turn):
        return None
    defender = state.characters.get(last.check.defender)
    return last if not last.check.defender or (defender and defender.hp == last.their_hp) else None
