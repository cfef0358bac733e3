"""Moving between zones, and making, describing and removing them."""

from collections.abc import Sequence
from contextlib import nullcontext

from session_tui.errors import Refusal
from session_tui.game import earshot
from session_tui.game.characters import actions
from session_tui.game.combat import opportunities, together
from session_tui.game.deeds.model import Deed, actor, given
from session_tui.game.model.ids import NO_ZONE, CharacterId, PageId, ZoneId
from session_tui.game.model.zones import Zone
from session_tui.game.sheets import places, sheet
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import listed

MAX_ZONES, MAX_WORDS = 50, 12
_MOVING = ("move", "half")
"""Changing zones spends the first of these actions that the game has."""


def _found_or_made(tx: Transaction, name: str, scene: PageId) -> Zone:
    """A player is held to the limit only by the zones that they know of, or a refusal would tell of the others."""
    state, zone = tx.state, places.zone_named(tx.state, name, scene)
    if zone and (tx.seat.is_gm or places.is_known(state, zone)):
        return zone
    if sum(tx.seat.is_gm or places.is_known(state, each) for each in places.zones_around(state, scene)) >= MAX_ZONES:
        raise Refusal(f"A scene can have at most {MAX_ZONES} zones. The GM can remove some.")
    # A zone that is new to a player takes their spelling, for the same reason.
    zone = replace(zone, name=name) if zone else Zone(name=name, scene=scene, **tx.identity(ZoneId))
    state.zones[zone.id] = zone
    return zone


def move(tx: Transaction, people: Sequence[CharacterId], name: str) -> None:
    """Put them in the zone of that name, or with no name in none. Several who move in their side's turn each pay.

    Each foe who is left behind is offered one attack. Whoever is moved by force pays nothing, and allows none.
    """
    moved, offered = 0, set[CharacterId]()
    for who in _without_the_fallen(tx, people):
        character = tx.character(who)
        origin = places.zone_of(tx.state, character)
        goal = _found_or_made(tx, name, earshot.scene_of(tx.state, character)) if name else None
        if origin != goal:
            with together.in_their_own_turn(tx, who) if people[1:] and origin else nullcontext():
                foes = opportunities.threats_to(tx.state, tx.rules, tx.character(who)) if goal and not tx.force else []
                _step(tx, who, origin, goal)
                opportunities.offer(tx, (foe for foe in foes if foe.id not in offered), who)
            offered.update(foe.id for foe in foes if not character.unseen)
            moved += 1
    if not moved:
        subject = "They are" if people[1:] else f"{tx.character(people[0]).name} is"
        raise Refusal(f"{subject} in {name or 'no zone'} already.")


def _without_the_fallen(tx: Transaction, people: Sequence[CharacterId]) -> Sequence[CharacterId]:
    """A band leaves its dead where they fell. Heroes carry theirs."""
    left = [who for who in people if (each := tx.character(who)).npc and (each.down or sheet.is_dead(tx.rules, each))]
    return people if tx.force else [who for who in people if who not in left] or people


def _step(tx: Transaction, who: CharacterId, origin: Zone | None, goal: Zone | None) -> None:
    state, character = tx.state, tx.update(replace(tx.character(who), zone=goal.id if goal else NO_ZONE))
    if goal and not tx.force and (kind := next((each for each in _MOVING if each in tx.rules.actions.kinds), "")):
        actions.spend_on_own_turn(tx, who, kind, goal.name)
    for zone in () if character.unseen else (origin, goal):
        if zone and not zone.known_since:
            state.serial += 1
            state.zones[zone.id] = replace(zone, known_since=state.serial)
    facts = given(origin=origin.name if origin else "")
    tx.record(Deed("changed-zone", actor(character), name=goal.name if goal else "", facts=facts))


def describe(tx: Transaction, name: str, words: Sequence[str] | None, scene: PageId) -> None:
    """Add circumstances and reminders to a zone, each in place of any other of its group. None takes them all away."""
    zone, rules = _found_or_made(tx, name, scene), places.every_circumstance(tx.rules)
    by_group = {(word in rules and rules[word].group) or word: word for word in (*zone.words, *(words or ()))}
    if words and len(by_group) > MAX_WORDS:
        raise Refusal(f"A zone can have at most {MAX_WORDS} circumstances. Take them away, and give it fewer.")
    if reminders := [f"“{word}”" for word in words or () if word not in rules]:
        tx.warn_sender(f"This game has no rule for {listed(reminders, 'or')}, so it is shown but changes no roll.")
    zone = tx.state.zones[zone.id] = replace(zone, words=() if words is None else tuple(by_group.values()))
    is_seen = scene == earshot.present_scene(tx.state) and places.is_known(tx.state, zone)
    tx.record(Deed("zone-described", name=zone.name, names=zone.words), secret=not is_seen)


def remove(tx: Transaction, zone: Zone) -> None:
    """Whoever was in it is then in none."""
    tx.record(Deed("zone-removed", name=zone.name), secret=not places.is_known(tx.state, zone))
    for who in [who for who in tx.state.characters.values() if who.zone == zone.id]:
        tx.update(replace(who, zone=NO_ZONE))
    del tx.state.zones[zone.id]
