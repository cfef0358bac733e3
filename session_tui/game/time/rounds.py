"""What happens each turn, for those who are in no fight: it happens once a round, and its saves are rolled."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle

from session_tui.dice.cup import Cup
from session_tui.game.characters import health
from session_tui.game.checks import checking
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.harm import moments
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.requests import RollRequest
from session_tui.game.plans.plan import plan_check
from session_tui.game.sheets import sheet
from session_tui.game.time.cycles import ROUNDS, Cycle, next_multiple
from session_tui.game.time.dates import NEVER
from session_tui.game.time.digest import MAX_ROLLS_TOLD, Digest
from session_tui.game.transaction import Transaction
from session_tui.structs import replace

MAX_ROUNDS = 2000
"""The clock stops for someone who has not settled after this many, as when harm and healing take turns for ever."""
_EXTREMES = ((False,), (True,), (False, True), (True, False))
"""Ways for the dice to fall, as whether each in turn shows its highest face or its lowest."""
_ALWAYS_TOLD = ("effect-ended", "affected", "died", "stabilized", "rule-failed")


def _roll_requests(tx: Transaction, who: CharacterId) -> list[RollRequest]:
    return [each for each in tx.state.requests.values() if isinstance(each, RollRequest) and each.who == who]


def _take_turn(tx: Transaction, who: CharacterId) -> None:
    """Begin and end a turn of theirs. What a fight would ask them to roll is rolled for them."""
    state, present, waiting = tx.state, tx.present, _roll_requests(tx, who)
    tx.present = frozenset()
    for request in waiting:  # The rules do not ask for a roll that waits already.
        del state.requests[request.id]
    for half in (moments.begin_turn, moments.end_turn):
        half(tx, who)
        for request in _roll_requests(tx, who):
            del state.requests[request.id]
            tx.deeds[:] = [deed for deed in tx.deeds if deed.what != "asked"]
            with tx.secretly(request.secret):
                checking.make_check(tx, plan_check(state, tx.rules, tx.character(who), request.check), asked=True)
            moments.settle(tx)
    tx.present = present
    if waiting:
        both = sorted([*waiting, *state.requests.values()], key=lambda each: each.serial)
        state.requests = {each.id: each for each in both}
        moments.drop_forbidden_rolls(tx, tx.character(who))


def _loaded_cup(highs: Iterator[bool]) -> Cup:
    return Cup(lambda sides: sides if next(highs) else 1)


def _can_change(tx: Transaction, who: Character) -> bool:
    """Whether a round could make any difference to them. It is tried out, so that no real die is spent on it."""
    if sheet.is_out(tx.rules, who) or not moments.has_turn_rules(tx, who):
        return False
    for highs in _EXTREMES:
        trial = tx.trial()
        trial.cup = _loaded_cup(cycle(highs))
        _take_turn(trial, who.id)
        after = replace(trial.character(who.id), disturbed_at=who.disturbed_at)
        if after != who or len(trial.state.requests) != len(tx.state.requests):
            return True
        if not trial.cup.used_chance:
            break
    return False


class Rounds(Cycle):
    """Rounds are counted from the start of the campaign. Only a character's first few are told in full."""

    phase = ROUNDS

    def __init__(self, tx: Transaction, digest: Digest) -> None:
        super().__init__(tx, digest)
        self._judged: dict[CharacterId, tuple[object, bool]] = {}
        self._taken: Counter[tuple[CharacterId, bool]] = Counter()
        """Rounds of which players see nothing are counted apart."""
        self._untold: dict[CharacterId, tuple[int, Character, list[Deed]]] = {}
        """For the rounds that are summed up: the hit points before them, the character after, and where to tell it."""

    def due_for(self, who: Character, after: int) -> int:
        if who.id in self.tx.state.combatants:
            return NEVER
        points = who.hp, who.temp_hp, who.nonlethal
        stamp = points, who.effects, who.spent, who.wounds, who.stable, who.down, who.dead, len(who.items)
        if who.id not in self._judged or self._judged[who.id][0] != stamp:
            self._judged[who.id] = stamp, _can_change(self.tx, who)
        return next_multiple(self.tx.rules.time.round, after) if self._judged[who.id][1] else NEVER

    def happen(self, who: CharacterId) -> None:
        tx, before, waiting = self.tx, self.tx.character(who), len(self.tx.state.requests)
        _take_turn(tx, who)
        self.needs_gm |= len(tx.state.requests) > waiting
        key = who, all(deed.secret for deed in tx.deeds)
        self._taken[key] += 1
        # The dying are near their end one way or the other, and each of their rolls matters.
        if self._taken[key] > MAX_ROLLS_TOLD and not sheet.is_dying(tx.rules, before):
            tx.deeds[:] = [
                deed for deed in tx.deeds if deed.what in _ALWAYS_TOLD or (deed.what == "soothed" and deed.how)
            ]
            if before.hp is not None and before.hp != tx.character(who).hp:
                self._untold[who] = self._untold.get(who, (before.hp,))[0], tx.character(who), tx.deeds
        if self._taken[key] == MAX_ROUNDS:
            tx.warn(f"What happens to {before.name} each round has gone on for {MAX_ROUNDS:,} rounds.")
            self.needs_gm = True

    def sum_up(self) -> None:
        for was, who, deeds in self._untold.values():
            if change := (who.hp or 0) - was:
                shift, words = Shift("hp", was, who.hp, who.max_hp), health.in_words(self.tx.rules, who)
                deed = Deed("healed" if change > 0 else "harmed", actor(who), how=words, amount=abs(change))
                deeds.insert(0, replace(deed, shifts=(shift,), minor=True, secret=self.tx.secret))


def leave_off_fighting(tx: Transaction) -> None:
    """As a fight ends, its fighters' rest begins, and what harms or heals them keeps as many turns as it had left."""
    state, now = tx.state, tx.state.turn.round if tx.state.turn else 0
    for place, who in enumerate(map(tx.character, state.order)):
        held = []
        for effect in who.effects:
            owed = (state.combatants[who.id].began != now) + (effect.anchor in state.order[place + 1 :])
            acts = effect.anchor and (effect.damage or effect.heals)
            held.append(replace(effect, ends=(effect.ends or 0) + owed * tx.rules.time.round) if acts else effect)
        tx.update(replace(who, effects=tuple(held), disturbed_at=state.clock))
