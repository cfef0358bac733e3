"""The targets of an attack or a spell: whom a dialog offers, and whom a zone stands for.

A zone stays among a command's targets as @ and its name, since a blast also catches those whom its sender cannot see.
"""

from collections.abc import Sequence
from contextlib import suppress

from session_tui.commands.call import Call
from session_tui.commands.parameters.manner import PLAIN, power_named
from session_tui.commands.parameters.people import (
    OneCharacter,
    OneOrAKind,
    SomeCharacters,
    first_named,
    is_away,
    people_picks,
)
from session_tui.commands.parameters.spells import SpellEffect, start_of
from session_tui.commands.parameters.zones import MARK
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import SELF, Power
from session_tui.game.sheets import places, sheet
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option, ticked
from session_tui.grammar.kind import Pen
from session_tui.text import listed


class _OneOrAZone(OneOrAKind):
    """One part of a list of targets."""

    def _in_zone(self, scope: Scope, name: str) -> tuple[CharacterId, ...]:
        return (CharacterId(MARK + name),)


class PeopleOrZones(SomeCharacters):
    """The targets of an attack or a spell. `people_aimed_at` gives the characters that they come to."""

    def __init__(self, one: OneCharacter) -> None:
        super().__init__(one, part=_OneOrAZone(one))

    def write(self, value: tuple[CharacterId, ...], pen: Pen[Scope]) -> str:
        return ",".join(MARK + pen.name(each[1:]) if each[0] == MARK else self._one.write(each, pen) for each in value)


def people_aimed_at(
    call: Call, user: Character, targets: Sequence[CharacterId], power: Power = PLAIN, spares_user: bool = True
) -> list[CharacterId]:
    """The targets, with each zone's people in its place. Attack rolls go only to the foes there.

    A player's blast takes the unseen too, but whether it is refused depends only on those whom they see.
    """
    state, people = call.tx.state, list[CharacterId]()
    for target in targets:
        if not target.startswith(MARK):
            people.append(target)
            continue
        zone = places.zone_named(call.known, target[1:])
        is_blast = not (power.rolls_to_hit or power.makes or power.count)
        seen = [who for who in (places.people_in(call.known, zone) if zone else ()) if is_blast or who.npc != user.npc]
        seen = [who for who in seen if not sheet.is_dead(call.rules, who) and not (spares_user and who.id == user.id)]
        if not (zone and seen):
            raise Refusal(f"{'There is' if call.seat.is_gm else 'You see'} nobody to aim at in {target[1:]}.")
        people += (who.id for who in seen)
        if is_blast and not helps(call.scope, user, power):
            people += (
                who.id for who in places.people_in(state, state.zones[zone.id]) if who.hidden and who.id != user.id
            )
            if call.previewing and (friends := [who.name for who in seen if who.npc == user.npc]):
                call.tx.warn_sender(f"It would catch {listed(friends, most=6)} too.")
    return list(dict.fromkeys(people))


def foes_of(scope: Scope, user: Character) -> list[Character]:
    """Those of the other side who take part and are not out of it."""
    others = (who for who in scope.known.characters.values() if who.npc != user.npc and not is_away(scope, who))
    return [who for who in others if not sheet.is_out(scope.rules, who)]


def helps(scope: Scope, who: Character, power: Power) -> bool:
    """Whether it is for friends: it heals, or does nothing that anyone would resist."""
    if power.heals or (power.aim and not (power.again or power.save)):
        return True
    if power.damage or power.wound or power.save or power.makes or power.rolls_to_hit:
        return False
    with suppress(Refusal):
        if isinstance(start := start_of(scope, who.id, power), SpellEffect):
            terms, bonus = start.terms, start.terms.bonus
            is_a_penalty = (bonus.modifier or 0) < 0 or bonus.advantage < 0 or bonus.dice.startswith("-")
            return not (is_a_penalty or terms.damage or terms.ending.save)
    return not (power.inflicts or power.words)


def takes_several(power: Power) -> bool:
    return bool(power.makes or power.count or not power.rolls_to_hit)


def ask_targets(at: Asking[Scope], may_be_the_user: bool) -> tuple[CharacterId, ...] | None:
    """Those of the side that the power is for. Where it can catch several, the other side is under More."""
    scope, user, power = at.scope, first_named(at), power_named(at) or PLAIN
    if user is None or (power.aim == SELF and not power.again):
        return None
    is_kind, already = helps(scope, user, power), ticked(at.answers.get(at.name, ""))
    others = [
        who
        for who in scope.known.characters.values()
        if who is not user or (may_be_the_user and not power.rolls_to_hit)
    ]
    here = [who for who in others if not is_away(scope, who) and not sheet.is_dead(at.rules, who)]
    meant = [who for who in here if (who.npc == user.npc) == is_kind] or here or others
    # The fallen are the first to be helped, and the last to be attacked.
    meant.sort(key=lambda who: (sheet.is_out(at.rules, who) != is_kind, who is user))
    ids = {who.id for who in meant}
    meant += [who for who in others if who.id in already and who.id not in ids]
    if not takes_several(power) and not already[1:]:
        strikes_at_once = power.rolls_to_hit and not power.aim and user.id in scope.known.combatants
        one = at.but(is_required=not power.again or strikes_at_once).choice(people_picks(meant))
        return (one,) if one else None
    zones = (zone.name for zone in places.zones_around(scope.known) if places.people_in(scope.known, zone))
    blasts = [(Option(MARK + name, f"All in {name}"), CharacterId(MARK + name)) for name in zones]
    chosen = at.several([*people_picks(meant), *blasts])
    rest = people_picks(who for who in here if who.id not in ids and who.id not in already)
    return (*chosen, *at.part("others", "Also on", folded=True).several(rest)) or None
