"""The rest that the party takes by itself, once a day, as the clock moves."""

from session_tui.game.characters import health
from session_tui.game.deeds.model import Deed
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets import sheet
from session_tui.game.time import recovery
from session_tui.game.time.dates import NEVER
from session_tui.game.time.digest import Digest
from session_tui.game.transaction import Transaction
from session_tui.rules.spans import DAY

_SUMMED_UP = ("healed", "hit-points-set", "temporary", "stabilized", "mended", "treated", "pool-changed", "threw")


class Nights:
    """The nights of one advance. The first is a day after it begins, unless it takes up one that stopped early."""

    def __init__(self, tx: Transaction, are_slept: bool) -> None:
        self._tx, state = tx, tx.state
        self._kind = next((key for key, rest in tx.rules.rests.items() if rest.nightly and are_slept), "")
        self._period = max(DAY, tx.span(tx.rules.rests[self._kind].time)) if self._kind else 0
        party = health.living_party(state, tx.rules) if self._kind else []
        self._hit_points = {who: tx.character(who).hp or 0 for who in party}
        """As of the night before."""
        self._refreshed: dict[CharacterId, object] = {}
        """What a rest could change of those for whom it last changed nothing, so that years pass quickly."""
        self._rested: dict[CharacterId, None] = {}
        earlier = state.next_night or 0
        first = earlier if earlier > state.clock else state.clock + self._period
        self.next = first if party else NEVER

    def sleep(self, digest: Digest) -> None:
        """Whoever has lost hit points since the night before gets no rest."""
        tx = self._tx
        self.next += self._period
        for who, earlier in self._hit_points.items():
            tired = tx.character(who)
            stamp = tired.hp, tired.temp_hp, tired.spent, tired.effects, tired.repeats
            is_able = (tired.hp or 0) >= earlier and not sheet.is_dying(tx.rules, tired)
            if self._refreshed.get(who) != stamp and is_able and not sheet.is_dead(tx.rules, tired):
                tx.deeds = []
                recovery.refresh(tx, who, self._kind)
                # The statements sum up the healing, which would otherwise take a line a night.
                digest.deeds_for(who).extend(deed for deed in tx.deeds if deed.what not in _SUMMED_UP)
                if tx.character(who) == tired:
                    self._refreshed[who] = stamp
                else:
                    self._rested[who] = None
            self._hit_points[who] = tx.character(who).hp or 0

    def tell(self) -> None:
        if self._rested:
            self._tx.record(Deed("rested-nightly", whom=tuple(map(self._tx.actor, self._rested))))
