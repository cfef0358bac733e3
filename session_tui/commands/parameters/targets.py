"""Whom a dialog offers as the targets of an attack or a spell."""

from contextlib import suppress

from session_tui.commands.parameters.manner import PLAIN, power_named
from session_tui.commands.parameters.people import first_named, is_away, people_picks
from session_tui.commands.parameters.spells import SpellEffect, start_of
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.sheets import sheet
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import ticked


def helps(scope: Scope, who: Character, power: Power) -> bool:
    """Whether it is for friends: it heals, or does nothing that anyone would resist."""
    if power.heals:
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
    if user is None:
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
        one = at.but(is_required=True).choice(people_picks(meant))
        return (one,) if one else None
    chosen = at.several(people_picks(meant))
    rest = people_picks(who for who in here if who.id not in ids and who.id not in already)
    return (*chosen, *at.part("others", "Also on", folded=True).several(rest)) or None
