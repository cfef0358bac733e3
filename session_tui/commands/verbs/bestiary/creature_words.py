"""Reading the words that make or change a bestiary entry."""

import re

from session_tui.commands.call import Call
from session_tui.commands.verbs.characters.field_words import new_values, read_bonus_and_fields, read_steps
from session_tui.dice.notation import parse_dice
from session_tui.errors import Incomplete, Refusal
from session_tui.game.bestiary import creatures
from session_tui.game.bestiary.model import CHALLENGE, TYPE, Creature
from session_tui.game.characters import fields
from session_tui.game.powers import arsenal, notation
from session_tui.game.powers.model import Power
from session_tui.grammar.readers import tidy_name
from session_tui.names import fold
from session_tui.structs import replace

POWER_KINDS = ("weapon", "spell")
_DETAILS = {"cr": CHALLENGE, "type": TYPE}


def with_power(call: Call, entry: Creature, is_spell: bool) -> Creature:
    """A name, then the words of weapon or spell, or none."""
    rules, who = call.rules, creatures.sheet_of(call.rules, entry)
    known = [*(each.name for each in who.powers), *arsenal.listed_words(rules, is_spell)]
    name = tidy_name(call.words.take("a name for it", known).text)
    typed = notation.tokens(call.words.free_text())
    old = next((each for each in who.powers if fold(each.name) == fold(name)), None)
    if [word.lower() for word in typed] == ["none"]:
        if old is None:
            raise Refusal(f"{entry.name} has no {name}.")
        after = replace(who, powers=tuple(each for each in who.powers if each is not old))
    else:
        base = old if old and old.is_spell == is_spell else arsenal.from_lists(rules, name, is_spell)
        if not (base or typed):
            raise Incomplete(f"Say what {name} does, such as +4 1d8+2.")
        after = arsenal.with_powers(
            who, [notation.read_power(rules, base or Power(name=name, is_spell=is_spell), typed)]
        )
    return creatures.revised(rules, entry, who, after)


def _with_hit_points(entry: Creature, text: str) -> tuple[Creature, str]:
    """A number, dice, or both as in 13 (2d8+4). Gives the entry with the dice, and the number."""
    both = re.fullmatch(r"\s*([0-9]+)\s*\((.+)\)\s*", text)
    stated, dice = (both[1], both[2]) if both else ("", text) if re.search("[dD][0-9]", text) else (text, "")
    if "/" in stated:
        raise Refusal("An entry is unharmed, so give hp= one number, or dice.")
    return replace(entry, dice=dice and parse_dice(dice).text), stated


def with_fields(call: Call, entry: Creature, is_new: bool) -> Creature:
    """The rest of the line: +M, cr=, type= and the fields of a sheet."""
    rules, words, details = call.rules, call.words, dict(entry.details)
    for key, header in _DETAILS.items():
        if word := words.option(key):
            details.pop(header, None)
            details = {header: tidy_name(word.text, key)} | details if word.text else details
    given = read_bonus_and_fields(call)
    if any(field.key == "max-hp" for field in given):
        raise Refusal("An entry is unharmed, so write hp= for its maximum.")
    who = creatures.sheet_of(rules, entry)
    values = dict(new_values(call, who, given, read_steps(call, who, given, is_new)))
    if "hp" in values:
        entry, values["hp"] = _with_hit_points(entry, values["hp"])
    after = fields.with_fields(rules, who, values.items(), lambda _: 0)
    return replace(creatures.revised(rules, entry, who, after), details=details)
