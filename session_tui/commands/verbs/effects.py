"""Verbs for effects."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span
from session_tui.commands.parsing.skill_words import read_skill, skill_options
from session_tui.commands.verb import verb
from session_tui.errors import Refusal
from session_tui.game.characters import effects, fields, roster, sheet
from session_tui.game.characters.model import Effect
from session_tui.game.checks.model import Check
from session_tui.game.combat import fight
from session_tui.rules.spans import looks_like_span


def _scope(call: Call) -> Check:
    word = call.words.option("on", [*skill_options(call.rules), sheet.INITIATIVE])
    if word is None or word.keyword in (sheet.INITIATIVE, "init"):
        return Check(skill=sheet.INITIATIVE if word else "")
    return read_skill(call.rules, word)


@verb(
    "effect WHO NAME [TIME] [-N|+N] [on=SKILL] [until=WHO]", "effect gob2 shaken 3r -2", secret=True, first="character"
)
def effect(call: Call) -> None:
    """Give an effect, with or without a time and a modifier.

    The modifier applies to all checks, or with on= to one skill's. until= lasts through someone's next turn.
    """
    tx, words, people = call.tx, call.words, call.take_characters()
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
        effects.end_where(tx, lambda each: each.name in ending, only=who)
