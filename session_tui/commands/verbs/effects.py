"""Verbs for effects."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span
from session_tui.commands.parsing.modifier_words import read_modifier
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.verb import verb
from session_tui.errors import Refusal
from session_tui.game.characters import effects
from session_tui.game.characters.model import Effect
from session_tui.game.combat import fight
from session_tui.rules.spans import looks_like_span


@verb(
    "effect WHO NAME [TIME] [+N|+DICE|adv|dis] [on=A,B] [until=WHO]",
    "effect gob2 shaken 3r -2",
    secret=True,
    first="character",
)
def effect(call: Call) -> None:
    """Give an effect, with or without a time and a modifier.

    The modifier applies to all checks. on= aims it at skills, checks, stats such as ac, abilities, damage, or whoever
    attacks them (attackers). until= lasts through someone's next turn. Effects of one name all run, and where they
    overlap the strongest counts.
    """
    tx, words, people = call.tx, call.words, call.take_characters()
    in_use = (each.name for who in call.known.characters.values() for each in who.effects)
    word = words.take("the effect's name", in_use)
    if word.key or looks_like_span(word.keyword):
        raise Refusal("Give the effect's name first.")
    name, typed = read_name(call, [word], "name"), read_modifier(call)
    until = words.option("until", call.name_options())
    time = words.maybe()
    if time and until:
        raise Refusal("Give a time or until=, not both.")
    new = Effect(
        name=name,
        modifier=typed.value,
        dice=typed.dice,
        advantage=typed.advantage,
        on=typed.on,
        until=call.character(until).id if until else "",
    )
    if new.until:
        fight.place_of(tx, new.until)
    for who in people:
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
