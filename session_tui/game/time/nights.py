"""What a day gives back by itself: the party's nightly rest, and for anyone else the pools that last a day."""

from session_tui.game.deeds.model import Deed
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.powers import DAY as EACH_DAY
from session_tui.game.powers import pools
from session_tui.game.sheets import sheet
from session_tui.game.time import recovery
from session_tui.game.time.cycles import Cycle, Instant, next_multiple
from session_tui.game.time.dates import NEVER
from session_tui.game.time.digest import Digest
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import DAY, parse_span
from session_tui.structs import replace

_SUMMED_UP = ("healed", "hit-points-set", "temporary", "stabilized", "mended", "treated", "pool-changed", "threw")


def _sleeps(rules: Ruleset, who: Character) -> bool:
    return not (who.npc or who.benched) and bool(recovery.nightly_kind(rules))


def _what_rest_changes(who: Character) -> object:
    return who.hp, who.temp_hp, who.spent, who.effects, who.repeats, who.stable


class Nights(Cycle):
    """A night's rest comes with each day in which someone has neither fought, lost hit points nor spent from a pool."""

    def __init__(self, tx: Transaction, digest: Digest) -> None:
        super().__init__(tx, digest)
        self._kind = recovery.nightly_kind(tx.rules)
        self._refreshed: dict[CharacterId, object] = {}
        """How those were for whom a night last changed nothing."""
        self._rested: dict[CharacterId, None] = {}

    @property
    def _period(self) -> int:
        return max(DAY, parse_span(self.tx.rules.rests[self._kind].time, self.tx.rules.time))

    def notice(self, who: Character, reached: Instant) -> None:
        state = self.tx.state
        if who.disturbed_at is None and who.id not in state.combatants and _sleeps(self.tx.rules, who):
            night = state.next_night or 0
            begun = night - self._period if night > state.clock else state.clock
            who = state.characters[who.id] = replace(who, disturbed_at=begun)
        super().notice(who, reached)

    def due_for(self, who: Character, after: int) -> int:
        rules = self.tx.rules
        if who.disturbed_at is None or who.id in self.tx.state.combatants or not _sleeps(rules, who):
            return NEVER
        if self._refreshed.get(who.id) == _what_rest_changes(who) or recovery.obstacle(rules, who, self._kind):
            return NEVER
        return next_multiple(self._period, after, who.disturbed_at)

    def happen(self, who: CharacterId) -> None:
        tx, tired = self.tx, _what_rest_changes(self.tx.character(who))
        recovery.refresh(tx, who, self._kind)
        # The statements sum up the healing, which would otherwise take a line a night.
        tx.deeds[:] = [deed for deed in tx.deeds if deed.what not in _SUMMED_UP]
        if _what_rest_changes(tx.character(who)) != tired:
            self._rested[who] = None
        elif not (tx.character(who).effects and recovery.is_busy(tx.state, tx.character(who))):  # That will pass.
            self._refreshed[who] = tired

    def sum_up(self) -> None:
        if self._rested:
            self.tx.deeds = self.digest.deeds_for(NO_ONE)
            self.tx.record(Deed("rested-nightly", whom=tuple(map(self.tx.actor, self._rested))))


class DailyPools(Cycle):
    """For those who take no nightly rest, a pool that lasts a day is full again a day after it was first drawn on."""

    def notice(self, who: Character, reached: Instant) -> None:
        state, rules = self.tx.state, self.tx.rules
        if who.spent and not _sleeps(rules, who):
            daily = (key for key, pool in pools.pools_of(rules, who).items() if pool.per == EACH_DAY)
            drawn = {key: who.drawn_at.get(key, state.clock) for key in daily if key in who.spent}
            if drawn != who.drawn_at:
                who = state.characters[who.id] = replace(who, drawn_at=drawn)
        super().notice(who, reached)

    def due_for(self, who: Character, after: int) -> int:
        if not (who.drawn_at and who.spent) or _sleeps(self.tx.rules, who) or sheet.is_dead(self.tx.rules, who):
            return NEVER
        return max(after + 1, min(who.drawn_at.values()) + DAY)

    def happen(self, who: CharacterId) -> None:
        tx = self.tx
        due = [key for key, clock in tx.character(who).drawn_at.items() if clock + DAY <= tx.state.clock]
        pools.refill(tx, who, lambda pool: fold(pool.name) in due)
