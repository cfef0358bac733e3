"""What can be done about where a character is."""

from collections.abc import Iterator

from session_tui.commands.offers.model import Offer
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.combat.fights import SpendAction
from session_tui.commands.verbs.combat.zones import DescribeZone, MoveToZone, RemoveZone
from session_tui.game.characters import actions
from session_tui.game.combat import opportunities, together
from session_tui.game.model.characters import Character
from session_tui.game.sheets import places


def _may_move(scope: Scope, who: Character) -> bool:
    """The GM may move anyone at any time. In a fight, a player needs the turn."""
    turn = scope.known.turn
    is_waiting = turn is not None and who.id in scope.known.combatants and turn.who != who.id
    return scope.seat.is_gm or (not is_waiting and together.is_able(scope.rules, who))


def to_close_in(scope: Scope, actor: Character, target: Character) -> Iterator[Offer]:
    """The offers to move the actor, or the actor's band, to the target's zone."""
    if (zone := places.zone_to_reach(scope.known, actor, target)) and _may_move(scope, actor) and not target.off_stage:
        values = {"who": (actor.id,), "zone": zone.name}
        yield Offer("character.approach", f"{actor.name} moves to {zone.name}", MoveToZone, values)
        is_led = scope.seat.is_gm and actor.npc and together.is_sides_turn(scope.known, actor.id)
        band = together.band_of(scope.known, scope.rules, actor) if is_led else []
        if (beside := tuple(who.id for who in band if who.zone == actor.zone))[1:]:
            label = f"{actor.plain_name} ×{len(beside)} move to {zone.name}"
            yield Offer("fight.advance", label, MoveToZone, values | {"who": beside})


def to_move(scope: Scope, who: Character) -> Iterator[Offer]:
    """The offer to move someone to a zone. Until the scene has zones, only the GM has it, as a rare entry."""
    has_zones = bool(places.zones_around(scope.known))
    if _may_move(scope, who) and (has_zones or scope.seat.is_gm):
        yield Offer("character.move", "Move to a zone", MoveToZone, {"who": (who.id,)}, is_rare=not has_zones)


def to_slip_away(scope: Scope, who: Character) -> Iterator[Offer]:
    """The offers to avoid an attack for leaving a zone, for whoever has the turn where a foe could make one."""
    known, rules = scope.known, scope.rules
    if rules.attack and known.turn and known.turn.who == who.id and opportunities.threats_to(known, rules, who):
        for way, kind in rules.attack.spared_by.items():
            if kind in actions.affordable(rules, known.combatants[who.id].spent):
                values = {"who": who.id, "action": kind, "note": way}
                yield Offer("fight.slip", way.capitalize(), SpendAction, values, note=actions.an_action(kind))


def for_zones(scope: Scope, who: Character) -> Iterator[Offer]:
    """The offers to describe or remove zones. Each dialog begins with their zone, and can be turned to any other."""
    if zones := places.zones_around(scope.known):
        zone = places.zone_of(scope.known, who) or zones[0]
        values = {"zone": (zone if zone in zones else zones[0]).name}
        yield Offer("zone.describe", "Give a zone a circumstance", DescribeZone, values, True, True, ("zone",))
        yield Offer("zone.remove", "Remove a zone", RemoveZone, values, True, True, ("zone",))
