"""The usual attack of whoever has the turn, and its chance against each foe."""

from collections import deque
from contextlib import suppress

from session_tui.dice.cup import Cup, middle_face
from session_tui.errors import Refusal
from session_tui.game.attacks import strikes
from session_tui.game.characters import actions
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.plans.legality import cannot_act
from session_tui.game.powers import arsenal
from session_tui.game.seat import Seat
from session_tui.game.sheets import places, sheet
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.views.model import View
from session_tui.views.powers import power_text

MAX_FOES = 8
MAX_SHARED = 64
"""How many of the latest chances are looked through for a pair that is just the same."""


class AttackOutlook(View, frozen=True, kw_only=True):
    """An attack before it is made."""

    name: str = ""
    """Empty if they have no saved attack."""
    text: str = ""
    chances: tuple[tuple[CharacterId, float], ...] = ()
    """To hit each foe who stands, by id. Only the GM has them, since they rest on an NPC's numbers."""


class AttackOutlooks:
    """Works out one seat's outlooks. A chance is slow to find, so it is kept until either of the two changes."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._kept: dict[tuple[str, str], tuple[object, float | None]] = {}
        self._latest: deque[tuple[object, float | None]] = deque(maxlen=MAX_SHARED)

    def of_turn(self, known: State, rules: Ruleset) -> AttackOutlook:
        who = known.characters[known.turn.who] if known.turn else None
        if who is None or rules.attack is None or (who.npc and not self._seat.is_gm):
            return AttackOutlook()
        others = (known.characters[key] for key in known.order if self._seat.is_gm)
        foes = [each for each in others if each.npc != who.npc and not sheet.is_out(rules, each)][:MAX_FOES]
        chances = ((foe.id, self._chance(known, rules, who, foe)) for foe in foes)
        usual = arsenal.usual_attack(rules, who, barred=actions.ruled_out(known, rules, who.id))
        return AttackOutlook(
            name=usual.name if usual else "",
            text=power_text(known, rules, who, usual) if usual else "",
            chances=tuple((key, chance) for key, chance in chances if chance is not None),
        )

    def _chance(self, known: State, rules: Ruleset, who: Character, foe: Character) -> float | None:
        # Copies are alike but for who they are, which counts only where one has given the other an effect.
        are_linked = any(each.by in (who.id, foe.id) for each in (*who.effects, *foe.effects))
        sheets = (who, foe) if are_linked else [replace(each, id=NO_ONE, serial=0, name="") for each in (who, foe)]
        zones = places.zone_of(known, who), places.zone_of(known, foe)
        basis = rules, sheets, zones, known.combatants[who.id].repeats, known.combatants[foe.id].repeats
        kept = self._kept.get((who.id, foe.id))
        if kept is None or kept[0] != basis:
            kept = next((each for each in self._latest if each[0] == basis), None)
        if kept is None:
            chance = None
            with suppress(Refusal):
                tx = Transaction(known.draft(), rules, Cup(middle_face), self._seat)
                tx.insist(cannot_act(rules, who, self._seat.is_gm))
                chance = strikes.usual_chance_to_hit(tx, who.id, foe.id)
            self._latest.appendleft(kept := (basis, None if chance is None else float(chance)))
        self._kept[who.id, foe.id] = kept
        return kept[1]
