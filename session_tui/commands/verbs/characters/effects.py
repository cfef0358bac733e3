"""Verbs for effects."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span
from session_tui.commands.parsing.own_words import keeps_secret, read_name
from session_tui.commands.verb import verb
from session_tui.commands.verbs.characters.effect_words import read_effect
from session_tui.errors import Refusal
from session_tui.game.characters import effects
from session_tui.rules.spans import looks_like_span


@verb(
    "effect WHO NAME [VALUE] [TIME] [+N|+DICE|adv|dis] [on=A,B] [until=WHO] [damage=DICE] [save=CHECK dc=N] [by=WHO]",
    "effect gob2 shaken 3r -2",
    secret=True,
    first="character",
)
def effect(call: Call) -> None:
    """Give an effect or a condition, with or without a time. gob2 prone is short for a condition.

    A condition brings its own rules, and a modifier that you type replaces the condition's. A modifier counts for all
    checks, unless on= names skills, checks, stats such as ac, abilities, damage, or attackers (whoever attacks them).
    until=Mira lasts to the end of Mira's next turn. damage= and heals= come at the start of each of their turns, and
    save= with dc= gives a roll to end it at the end of each. With by=Teth it ends if Teth falls. Add concentration, and
    it also ends if Teth loses that. Effects of one name do not add up: the strongest counts. One that they have
    only in secret stays secret, unless you add openly.
    """
    tx, people = call.tx, call.take_characters()
    in_use = (each.name for who in call.known.characters.values() for each in who.effects)
    word = call.words.take("the effect's name", dict.fromkeys((*in_use, *call.rules.conditions)))
    if word.key or looks_like_span(word.keyword):
        raise Refusal("Give the effect's name first.")
    if word.keyword.startswith("-"):
        raise Refusal(f"To end an effect, type clear WHO {word.text[1:] or 'NAME'}.")
    name = read_name(call, [word], "name")
    unaware = [who for who in people if effects.has_only_in_secret(tx.rules, tx.character(who), name)]
    stays_secret = keeps_secret(call, bool(unaware))
    new, time = read_effect(call, name)
    if (
        word.keyword
        and not new.condition
        and (near := names.nearest(name, call.rules.conditions, 0.85))
        and near != name
    ):
        raise Refusal(f"Did you mean the condition {near}? For an effect of your own, put “{name}” in quotes.")
    if all(new.condition in tx.character(who).immune for who in people):
        tx.insist(f"{tx.character(who).name} is immune to being {new.name}." for who in people)
    for who in people:
        if stays_secret and who in unaware and not tx.secret:
            tx.warn(
                f"{tx.character(who).name}'s {new.name} is secret, and so is this. For players to see it, add openly."
            )
        with tx.secretly(stays_secret and who in unaware):
            effects.give(tx, who, new, read_span(call, time) if time else None)


@verb("clear WHO NAME|all", "clear gob2 shaken", first="character")
def clear(call: Call) -> None:
    """End an effect now."""
    tx, people = call.tx, call.take_characters()
    held = list(dict.fromkeys(each.name for who in people for each in tx.character(who).effects))
    if not held:
        raise Refusal("There is no effect to clear.")
    word = call.words.take("the effect's name", [*held, "all"])
    ending = held if word.keyword == "all" else [names.pick_name(word.text, held, "effect")]
    for who in people:
        effects.end_where(tx, lambda each: names.fold(each.name) in map(names.fold, ending), only=who)
