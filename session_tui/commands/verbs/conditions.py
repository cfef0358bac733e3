"""Verbs for hit points, wounds, effects and money."""

import re

from session_tui import names
from session_tui.commands.amounts import read_span
from session_tui.commands.call import Call
from session_tui.commands.skill_words import read_skill, skill_options
from session_tui.commands.verb import verb
from session_tui.commands.words import Word
from session_tui.dice.notation import parse_dice
from session_tui.errors import Incomplete, Refusal
from session_tui.game import changes, effects, fields, fight, health, roster, sheet
from session_tui.game.state import Check, Effect, NewWound
from session_tui.rules.spans import looks_like_span
from session_tui.text import plain_signs


def _apply_amount(call: Call, people: list[str], sign: str, amount: str) -> None:
    play = call.play
    if not amount:
        raise Incomplete("Give the amount.")
    dice = parse_dice(amount)
    thrown = play.cup.throw_or_take_total(dice)
    total = fields.whole_number(str(max(0, thrown.total)), "Hit points", 0, fields.MAX_HIT_POINTS)
    for who in people:
        if sign:
            health.change_hit_points(play, who, -total if sign == "-" else total)
        else:
            health.set_hit_points(play, who, total)
    if thrown.faces:
        play.tell_gm(f"{dice.text}: {thrown.told()}", "detail")


@verb("hp WHO -N|+N|N", "hp gob2 -7")
def hp(call: Call) -> None:
    """Deal damage, heal up to the maximum, or set hit points.

    Dice work too: -2d6+1 is 2d6+1 damage, rolled once for everyone named. An NPC at 0 is down.
    """
    people = call.take_characters()
    typed = plain_signs(call.words.take("-N for damage, +N for healing, or a new value").text)
    sign, amount = (typed[0], typed[1:]) if typed.startswith(("+", "-")) else ("", typed)
    _apply_amount(call, people, sign, amount)


@verb("damage WHO N", "damage gob2 2d6")
def damage(call: Call) -> None:
    """Deal damage. It is hp with a minus."""
    _apply_amount(call, call.take_characters(), "-", plain_signs(call.words.take("the amount").text).removeprefix("-"))


def pick_wound(call: Call, word: Word) -> str:
    if not call.rules.health.wounds:
        raise Refusal(f"{call.rules.name} counts hit points, not wounds. Use hp.")
    return names.pick_name(word.text, call.rules.health.wounds, "kind of wound")


@verb("wound WHO KIND [penalty=N] [dr=N]", "wound Brann serious")
def wound(call: Call) -> None:
    """Inflict a wound, which heals on the clock.

    With dr=, the attack's damage rating, someone who is casting must keep their focus.
    """
    people = call.take_characters()
    kind = pick_wound(call, call.words.take("the kind of wound", call.rules.health.wounds))
    penalty, dr = call.words.number("penalty", -fields.MAX_NUMBER), call.words.number("dr")
    for who in people:
        health.inflict(call.play, NewWound(who=who, kind=kind, penalty=penalty and abs(penalty), dr=dr))


@verb("heal WHO [KIND|N]", "heal Brann")
def heal(call: Call) -> None:
    """Remove all wounds and restore hit points, or remove one wound, or restore so many hit points."""
    play, people = call.play, call.take_characters()
    word = call.words.maybe(call.rules.health.wounds)
    if word and re.match("[+]?[0-9]*d?[0-9]", word.keyword):
        _apply_amount(call, people, "+", word.keyword.removeprefix("+"))
        return
    kind = pick_wound(call, word) if word else ""
    for who in map(play.character, people):
        wounds = [each for each in who.wounds if each.kind == kind][:1] if kind else list(who.wounds)
        health.remove_wounds(play, who.id, wounds)
        if not kind and who.max_hp is not None and who.hp != who.max_hp:
            health.set_hit_points(play, who.id, who.max_hp)
    if not play.lines:
        raise Refusal(f"There is no {kind} wound to heal." if kind else "There is nothing to heal.")


def _scope(call: Call) -> Check:
    word = call.words.option("on", [*skill_options(call.rules), sheet.INITIATIVE])
    if word is None or word.keyword in (sheet.INITIATIVE, "init"):
        return Check(skill=sheet.INITIATIVE if word else "")
    return read_skill(call.rules, word)


@verb("effect WHO NAME [TIME] [-N|+N] [on=SKILL] [until=WHO]", "effect gob2 shaken 3r -2", secret=True)
def effect(call: Call) -> None:
    """Give an effect, with or without a time and a modifier.

    The modifier applies to all checks, or with on= to one skill's. until= lasts through someone's next turn.
    """
    play, words, people = call.play, call.words, call.take_characters()
    in_use = (each.name for who in call.known.characters.values() for each in who.effects)
    name = words.take("the effect's name", in_use)
    if name.key or looks_like_span(name.keyword):
        raise Refusal("Give the effect's name first.")
    modifier, scope, until = words.pattern(r"[+-][0-9]+"), _scope(call), words.option("until", call.name_options())
    time = words.maybe()
    if time and until:
        raise Refusal("Give a time or until=, not both.")
    new = Effect(
        name=roster.tidy_name(name.text),
        modifier=fields.whole_number(modifier[0], "The modifier") if modifier else 0,
        skill=scope.skill,
        use=scope.use,
        until=call.character(until).id if until else "",
    )
    if new.until:
        fight.place_of(play, new.until)
    for who in people:
        effects.give(play, who, new, read_span(call, time) if time else None)


@verb("clear WHO NAME|all", "clear gob2 shaken")
def clear(call: Call) -> None:
    """End an effect now."""
    play, people = call.play, call.take_characters()
    held = list(dict.fromkeys(each.name for who in people for each in play.character(who).effects))
    if not held:
        raise Refusal("There is no effect to clear.")
    word = call.words.take("the effect's name", [*held, "all"])
    ending = held if word.keyword == "all" else [names.pick_name(word.text, held, "effect")]
    for who in people:
        effects.end_where(play, lambda each: each.name in ending, only=who)


@verb("pay WHO +N|-N COIN...", "pay Mira +20cp")
def pay(call: Call) -> None:
    """Add coins to a purse, or take them out. Each coin is kept apart."""
    play, people = call.play, call.take_characters()
    amounts = [call.words.take("an amount, such as +20cp"), *call.words.remaining()]
    for coin, amount in (fields.coins(call.rules, part.text) for word in amounts for part in word.parts()):
        for who in map(play.character, people):
            if (held := who.purse.get(coin, 0)) + amount < 0 and amount < 0:
                play.insist([f"{who.name} has only {held:,} {coin}."])
            changes.pay(play, who.id, coin, amount)


@verb("rest [WHO]", "rest party")
def rest(call: Call) -> None:
    """Reset the checks that get harder when repeated. It does not move the clock."""
    for who in call.characters(call.words.maybe(call.name_options(groups=True)) or Word("party")):
        character = call.play.update(who, repeats={})
        call.play.announce(f"{character.name} rests", character)
