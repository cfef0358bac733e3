"""The zones as one seat knows them, and as its screen is given them."""

from session_tui.game.model.ids import ZoneId
from session_tui.game.model.zones import Zone
from session_tui.game.sheets import places
from session_tui.game.state import State
from session_tui.views.model import ZoneView


def known_zones(state: State) -> dict[ZoneId, Zone]:
    """The zones on stage where players have seen someone, in the order in which they learnt of them."""
    is_looking_on = state.zones and any(not who.unseen for who in state.characters.values())
    around = places.zones_around(state) if is_looking_on else []  # A watcher is in no scene while the party is split.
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
