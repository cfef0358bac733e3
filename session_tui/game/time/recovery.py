"""What a rest gives back."""

from session_tui.game.characters import effects
from session_tui.game.harm import moments
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.moments import Moment
from session_tui.game.model.powers import DAY, Pool
from session_tui.game.powers import pools
from session_tui.game.sheets import conditions, features, sheet
from session_tui.game.state import State
from session_tui.game.tasks import tasks
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


def nightly_kind(rules: Ruleset) -> str:
    """The rest that the party takes by itself, if the game has one."""
    return next((key for key, rest in rules.rests.items() if rest.nightly), "")


def obstacle(rules: Ruleset, who: Character, kind: str) -> str:
    """What keeps someone from this kind of rest, such as “is dying”."""
    if sheet.is_dying(rules, who):
        return "is dying"
    if kind and sheet.is_dead(rules, who):
        return "is dead"
    is_too_low = rules.health.dying_at_zero and who.hp == 0 and kind and kind == nightly_kind(rules)
    return "has no hit points" if is_too_low else ""


def _shake_off_weariness(tx: Transaction, who: CharacterId) -> None:
    """What any rest does: checks that had got harder are easy again, and effects that last until a rest end."""
    tx.update(replace(tx.character(who), repeats={}, repeated_at={}))
    effects.end_where(tx, lambda effect: effect.until_rest, only=who)


def refresh(tx: Transaction, who: CharacterId, kind: str) -> None:
    """Give someone all that comes of a rest. One of no kind refills every pool, and heals nothing."""
    kinds = list(tx.rules.rests)
    longer = kinds[kinds.index(kind) + 1 :] if kind else []
    is_short = bool(longer) and kind != nightly_kind(tx.rules)

    def is_due(pool: Pool) -> bool:
        return bool(pool.per or pool.recharge) and pool.per not in longer and not (pool.per == DAY and is_short)

    character = tx.character(who)
    _shake_off_weariness(tx, who)
    pools.refill(tx, who, is_due)
    if kind and not longer and character.temp_hp:
        tx.update(replace(tx.character(who), temp_hp=0))
    moments.carry_out(tx, who, tx.rules.rests[kind].then if kind else (), {"busy": int(is_busy(tx.state, character))})
    if (kind or not kinds) and features.await_moment(tx.rules, character, "rests"):
        tx.pending.append(Moment(who, "rests"))
        moments.settle(tx)


def is_busy(state: State, who: Character) -> bool:
    """On the road, or at work that players know of. Its end would give any other away."""
    working = (task for task in state.tasks.values() if task.status == "working" and who.id in task.participants)
    return who.away_until > state.clock or any(who.npc or not tasks.is_private(state, task) for task in working)


def rouse_the_busy(tx: Transaction) -> None:
    """End the effects that work or a journey breaks, such as bed rest."""
    for name, left in tx.rules.health.broken_by_effort.items():
        for who in [who for who in tx.state.characters.values() if who.effects]:
            broken = [each for each in who.effects if fold(each.name) == fold(name)]
            if broken and is_busy(tx.state, who):
                effects.end_where(tx, broken.__contains__, only=who.id)
                if left:
                    effect = Effect(name=left, secret=all(each.secret for each in broken))
                    effects.give(tx, who.id, conditions.recognised(tx.rules, effect), None)
