"""Verbs for hit points, wounds, rest and experience."""

import re

from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import pick_wound, read_span, without_separators
from session_tui.commands.parsing.dice_words import take_dice
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.commands.verbs.characters.effect_words import read_save
from session_tui.dice.notation import parse_dice
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import experience, fields, health, wounds
from session_tui.game.deeds.model import Deed, plain_sum
from session_tui.game.harm import blows
from session_tui.game.harm import damage as harm
from session_tui.game.powers.model import Power
from session_tui.game.requests import changes, hits
from session_tui.game.requests.model import HitPoints, NewWound, TemporaryPoints, Threat
from session_tui.game.time import resting
from session_tui.grammar.readers import MAX_NUMBER, whole_number
from session_tui.rules.spans import looks_like_span
from session_tui.structs import replace
from session_tui.text import listed


def _apply_amount(call: Call, people: list[str], sign: str) -> None:
    tx, dice = call.tx, take_dice(call.words, "the amount")
    thrown = tx.cup.throw_or_take_total(dice)
    total = whole_number(str(max(0, thrown.total)), "Hit points", 0, fields.MAX_HIT_POINTS)
    for who in people:
        before = tx.character(who).hp
        if not tx.seat.is_gm:
            if before is None:
                raise Refusal("Your sheet has no hit points. Propose some with set me hp=N.")
            changes.bring_about(tx, [HitPoints(who=who, amount={"-": -total, "+": total}.get(sign, total - before))])
            continue
        if sign:
            health.change_hit_points(tx, who, -total if sign == "-" else total)
        else:
            health.set_hit_points(tx, who, total)
        if sign == "-" or (not sign and before is not None and total < before):
            hits.settle(tx, who)
    if thrown.faces:
        tx.record(Deed("threw", roll=plain_sum(thrown, dice.text)))


@verb("hp WHO -N|+N|N|temp=N", "hp gob2 -7", access="players", first="character")
def hp(call: Call) -> None:
    """Deal damage, heal up to the maximum, or set hit points.

    Dice work too: -2d6+1 is 2d6+1 damage, rolled once for everyone named. An NPC at 0 is down. A number above the
    maximum leaves the maximum alone. Temporary hit points keep the higher number, and temp=0 clears them.
    A player's hp me is a proposal.
    """
    people = call.take_characters()
    call.require_own(people)
    if temporary := call.words.option("temp"):
        points = call.tx.roller("temporary hit points")(parse_dice(temporary.text))
        points = whole_number(str(points), "temp", 0, fields.MAX_HIT_POINTS)
        changes.bring_about(call.tx, [TemporaryPoints(who=who, amount=points) for who in people])
        return
    if not call.words:
        raise Incomplete("Give -N for damage, +N for healing, or a new value.")
    if both := re.fullmatch(r"[0-9]+/[0-9]+", "".join(word.text for word in call.words)):
        raise Refusal(f"To give hit points and their maximum, write set WHO hp={both[0]}.")
    if call.words.peek(1) and all(re.fullmatch("-[0-9]+", word.keyword) for word in call.words):
        added = "+".join(word.keyword[1:] for word in call.words)
        call.tx.warn(f"The later numbers are taken off the first. To add them up as damage, write -{added}.")
    _apply_amount(call, people, call.words.sign())


@verb(
    "damage WHO AMOUNT [TYPE]... [save=CHECK dc=N [half] [ask]]",
    "damage gob2 2d6",
    first="character",
    typed_damage=True,
)
def damage(call: Call) -> None:
    """Deal damage, rolled once for everyone named. With a type, resistances count.

    With save=, each makes that check to take none, or with half to take half. A connected player is asked for it, and
    with ask any player is. Typed dice go to the amount, and then to each save.
    """
    tx, words, people = call.tx, call.words, call.take_characters()
    save, dc = read_save(call)
    half, ask = bool(words.flag("half")), bool(save and words.flag("ask"))
    if half and not save:
        raise Incomplete("half needs save= and dc=.", ["save="])
    if words.sign() == "+":
        raise Refusal("Damage takes no plus sign. To restore hit points, use heal.")
    qualities = tuple(words.keywords(call.rules.damage.qualities))
    words.offer(call.rules.damage.types if words else ())
    if not (save or qualities or any(harm.is_a_word(word.text) for word in words)):
        _apply_amount(call, people, "-")
        return
    words.refuse_keys()
    text = harm.read(call.rules, [word.text for word in words.remaining()])
    if not text or "{" in text:
        raise Incomplete("Give the amount, as dice or a number.")
    power = Power(name=text, qualities=qualities, save=save, dc=str(dc), half=half)
    amount = blows.roll_once(tx, text)
    whole_number(str(-amount.amount), "Hit points", 0, fields.MAX_HIT_POINTS)
    call.forecast(
        f"{text} damage" + (f", {save} {call.rules.target_term} {dc} for {'half' if half else 'none'}" if save else "")
    )
    for who in people:
        hits.settle(tx, who)
        for change in blows.results(tx, "", power, who, amount, hit=False):
            changes.apply(tx, replace(change, ask=ask) if isinstance(change, Threat) else change)


@verb("wound WHO KIND [penalty=N] [dr=N]", "wound Brann serious", first="character")
def wound(call: Call) -> None:
    """Inflict a wound, which heals on the clock.

    Someone who is casting must keep their focus, so for them it needs dr=, the attack's damage rating.
    """
    people = call.take_characters()
    kind = pick_wound(call, call.words.take("the kind of wound", call.rules.health.wounds))
    penalty, dr = call.words.number("penalty", -MAX_NUMBER), call.words.number("dr")
    for who in people:
        at_risk = wounds.focus_at_risk(call.tx.state, call.rules, who)
        if at_risk and dr is None and not call.tx.force:
            busy = f"{call.tx.character(who).name} is busy with {at_risk[0].title}"
            raise Incomplete(
                f"{busy}. Give dr=, the attack's damage rating, or add force to leave it unbroken.", ["dr=", "force"]
            )
        wounds.inflict(call.tx, NewWound(who=who, kind=kind, penalty=penalty and abs(penalty), dr=dr))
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
        healed = [each for each in who.wounds if each.kind == kind][:1] if kind else list(who.wounds)
        wounds.remove(tx, who.id, healed)
        if not kind and who.max_hp is not None and (who.hp or 0) < who.max_hp:
            health.set_hit_points(tx, who.id, who.max_hp)
    if not tx.deeds:
        raise Refusal(f"There is no {kind} wound to heal." if kind else "There is nothing to heal.")


@verb("rest [WHO] [KIND|TIME]", "rest party", first="character", slow=True)
def rest(call: Call) -> None:
    """Rest the party, or those named.

    Alone, it takes no time: it ends tiredness, refills pools, and resets the checks that get harder when repeated. One
    of the ruleset's own rests, such as long, also moves the clock and heals as the rules say. In a game that has none,
    give a time such as 8h to move the clock.
    """
    kinds = call.rules.rests
    kind = call.words.flag(*kinds)
    time = [] if kind else call.words.where(lambda word: looks_like_span(word.keyword), most=1)
    people = call.characters(call.words.maybe(call.name_options(groups=True)) or Word("party"))
    if time and not kinds:
        resting.rest(call.tx, people, seconds=read_span(call, time[0]))
        return
    if time or (len(kinds) > 1 and not kind):
        call.words.finish()
        raise Incomplete(f"Say which rest: {listed(kinds, 'or')}.", list(kinds))
    resting.rest(call.tx, people, kind)
    if kinds and not kind:
        call.show(f"That took no time, and healed nobody. For that, add {listed(kinds, 'or')}.", "note")
        call.reply.additions += kinds
    elif not kinds:
        call.show("That took no time. To move the clock as well, add a time such as 8h.", "note")


@verb("xp WHO N [shared]", first="character")
def xp(call: Call) -> None:
    """Give each character so many experience points, and say who can level up. shared divides the points instead."""
    people, shared = call.take_characters(), call.words.flag("shared", "each") == "shared"
    text = without_separators(call.words.take("the points").text)
    points = whole_number(text, "Experience", -experience.MAX_EXPERIENCE, experience.MAX_EXPERIENCE)
    for who in people:
        experience.award(call.tx, who, int(points / len(people)) if shared else points)
