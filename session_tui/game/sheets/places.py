"""Which zone each character is in, and what that does to their checks."""

from collections.abc import Mapping

from session_tui.game import earshot
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.ids import PageId
from session_tui.game.model.zones import Zone
from session_tui.game.sheets import features, sheet
from session_tui.game.sheets.skills import circumstances_of, rollables
from session_tui.game.state import State
from session_tui.names import fold
from session_tui.rules.model import Modifier, Ruleset, Use, once_per_ruleset
from session_tui.structs import replace


def zones_around(state: State, scene: PageId | None = None) -> list[Zone]:
    """The zones of that scene, or else of the present one."""
    scene = earshot.present_scene(state) if scene is None else scene
    return [zone for zone in state.zones.values() if zone.scene == scene]


def zone_named(state: State, name: str, scene: PageId | None = None) -> Zone | None:
    return next((zone for zone in zones_around(state, scene) if fold(zone.name) == fold(name)), None)


def zone_of(state: State, who: Character) -> Zone | None:
    """The zone that someone is in. None if they have not been moved, or have since gone to another scene."""
    zone = state.zones.get(who.zone)
    return zone if zone and zone.scene == earshot.scene_of(state, who) else None


def people_in(state: State, zone: Zone) -> list[Character]:
    there = (who for who in state.characters.values() if who.zone == zone.id and not who.benched)
    return [who for who in there if zone_of(state, who)]


def is_known(state: State, zone: Zone) -> bool:
    """Whether players know of a zone, which they do once they have seen someone in it."""
    return bool(zone.known_since) or any(not who.unseen for who in people_in(state, zone))


def zone_to_reach(state: State, who: Character, target: Character) -> Zone | None:
    """The target's zone, unless the two share it."""
    zone = zone_of(state, target)
    return zone if zone and zone.id != who.zone else None


@once_per_ruleset
def every_circumstance(rules: Ruleset) -> Mapping[str, Modifier]:
    """The words that any check takes, which are those that a zone can have."""
    uses = (use for skill in rollables(rules).values() for use in (skill, *skill.uses.values()))
    return {word: rule for use in uses for word, rule in circumstances_of(rules, use).items()}


def with_zone_words(state: State, rules: Ruleset, who: Character, use: Use, check: Check) -> Check:
    """The check with those words of the roller's zone that it takes, and for an attack those of the target's.

    What raises an attack's target, as cover does, shields those in the zone from outside, and never hinders them.
    Of a group of words, one that is typed comes before a zone's.
    """
    taken, own, defender = circumstances_of(rules, use), zone_of(state, who), state.characters.get(check.defender)
    words = [word for word in (own.words if own else ()) if word in taken and not (defender and taken[word].target)]
    if defender and (theirs := zone_to_reach(state, who, defender)):
        words += [word for word in theirs.words if word in taken]
    by_group = {(word in taken and taken[word].group) or word: word for word in (*words, *check.words)}
    return replace(check, words=tuple(dict.fromkeys((*by_group.values(), *check.words)))) if words else check


def friends_in(state: State, rules: Ruleset, who: Character, zone: Zone) -> list[Character]:
    """The others of their side who are there, in plain sight and able to act."""
    friends = (each for each in people_in(state, zone) if each.npc == who.npc and each.id != who.id)
    return [
        each
        for each in friends
        if not (each.unseen or sheet.is_out(rules, each) or sheet.is_felled(rules, each))
        and not any(held.rule.helpless for held in features.of(rules, each).held)
    ]


def auras_on(state: State | None, rules: Ruleset, who: Character) -> list[tuple[Character, features.HeldFeature]]:
    """Each feature that reaches them from a friend in their zone, with its bearer."""
    if not (who.zone and state and (zone := zone_of(state, who))):
        return []
    friends = friends_in(state, rules, who, zone)
    return [(each, held) for each in friends for held in features.of(rules, each).held if held.rule.aura]
