"""The zones as one seat knows them, and as its screen is given them."""

from session_tui.game.model.ids import ZoneId
from session_tui.game.model.zones import Zone
from session_tui.game.seat import Seat
from session_tui.game.sheets import places
from session_tui.game.state import State
from session_tui.views.model import ZoneView


def known_zones(state: State, seat: Seat) -> dict[ZoneId, Zone]:
    """Those of a player's scene where they have seen someone, in the order in which they learnt of them."""
    around = places.zones_around(state, state.characters.get(seat.character))
    known = (zone for zone in around if places.is_known(state, zone))
    in_order = sorted(known, key=lambda zone: (not zone.known_since, zone.known_since, zone.name))
    return {zone.id: Zone(id=zone.id, name=zone.name, words=zone.words) for zone in in_order}


def zone_views(state: State, for_gm: bool) -> tuple[ZoneView, ...]:
    return tuple(
        ZoneView(
            name=zone.name,
            words=zone.words,
            people=tuple(who.id for who in places.people_in(state, zone)),
            is_secret=for_gm and not places.is_known(state, zone),
        )
        for zone in places.zones_around(state)
    )
