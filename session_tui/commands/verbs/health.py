"""Verbs for hit points, wounds and rest."""

import re

from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import pick_wound
from session_tui.commands.parsing.dice_words import take_dice
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import effects, fields, health
from session_tui.game.requests import hits
from session_tui.game.requests.model import NewWound
from session_tui.structs import replace


def _apply_amount(call: Call, people: list[str], sign: str) -> None:
    tx, dice = call.tx, take_dice(call.words, "the amount")
    thrown = tx.cup.throw_or_take_total(dice)
    total = fields.whole_number(str(max(0, thrown.total)), "Hit points", 0, fields.MAX_HIT_POINTS)
    for who in people:
        before = tx.character(who).hp
        if sign:
            health.change_hit_points(tx, who, -total if sign == "-" else total)
        else:
            health.set_hit_points(tx, who, total)
        if sign == "-" or (not sign and before is not None and total < before):
            hits.settle(tx, who)
    if thrown.faces:
        tx.tell_gm(f"{dice.text}: {thrown.told()}", "detail")


@verb("hp WHO -N|+N|N", "hp gob2 -7", first="character")
def hp(call: Call) -> None:
    """Deal damage, heal up to the maximum, or set hit points.

    Dice work too: -2d6+1 is 2d6+1 damage, rolled once for everyone named. An NPC at 0 is down. A number above the
    maximum leaves the maximum alone.
    """
    people = call.take_characters()
    if not call.words:
        raise Incomplete("Give -N for damage, +N for healing, or a new value.")
    _apply_amount(call, people, call.words.sign())


@verb("damage WHO N", "damage gob2 2d6", first="character")
def damage(call: Call) -> None:
    """Deal damage. It is hp with a minus."""
    people = call.take_characters()
    if call.words.sign() == "+":
        raise Refusal("Damage takes no plus sign. To restore hit points, use heal.")
    _apply_amount(call, people, "-")


@verb("wound WHO KIND [penalty=N] [dr=N]", "wound Brann serious", first="character")
def wound(call: Call) -> None:
    """Inflict a wound, which heals on the clock.

    Someone who is casting must keep their focus, so for them it needs dr=, the attack's damage rating.
    """
    people = call.take_characters()
    kind = pick_wound(call, call.words.take("the kind of wound", call.rules.health.wounds))
    penalty, dr = call.words.number("penalty", -fields.MAX_NUMBER), call.words.number("dr")
    for who in people:
        at_risk = health.focus_at_risk(call.tx.state, call.rules, who)
        if at_risk and dr is None and not call.tx.force:
            busy = f"{call.tx.character(who).name} is busy with {at_risk[0].title}"
            raise Incomplete(
                f"{busy}. Give dr=, the attack's damage rating, or add force to leave it unbroken.", ["dr=", "force"]
            )
        health.inflict(call.tx, NewWound(who=who, kind=kind, penalty=penalty and abs(penalty), dr=dr))
        hits.settle(call.tx, who, kind)


@verb("heal WHO [KIND|N]", "heal Brann", first="character")
def heal(call: Call) -> None:
    """Remove all wounds and restore hit points, or remove one wound, or restore so many hit points."""
    tx, people = call.tx, call.take_characters()
    if re.match("[+-]|[0-9]*d?[0-9]", (call.words.peek() or Word("")).keyword):
        if call.words.sign() == "-":
            raise Refusal("Healing takes no minus sign. To take hit points away, use damage.")
        _apply_amount(call, people, "+")
        return
    word = call.words.maybe(call.rules.health.wounds)
    kind = pick_wound(call, word) if word else ""
    for who in map(tx.character, people):
        wounds = [each for each in who.wounds if each.kind == kind][:1] if kind else list(who.wounds)
        health.remove_wounds(tx, who.id, wounds)
        if not kind and who.max_hp is not None and (who.hp or 0) < who.max_hp:
            health.set_hit_points(tx, who.id, who.max_hp)
    if not tx.lines:
        raise Refusal(f"There is no {kind} wound to heal." if kind else "There is nothing to heal.")


@verb("rest [WHO]", "rest party", first="character")
def rest(call: Call) -> None:
    """End tiredness, and reset the checks that get harder when repeated. It does not move the clock."""
    for who in call.characters(call.words.maybe(call.name_options(groups=True)) or Word("party")):
        character = call.tx.update(replace(call.tx.character(who), repeats={}, repeated_at={}))
        call.tx.announce(f"{character.name} rests", character)
        effects.end_where(call.tx, lambda effect: effect.until_rest, only=who)
