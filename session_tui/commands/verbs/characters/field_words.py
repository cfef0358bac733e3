"""Reading FIELD=VALUE words for a sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing import pointers
from session_tui.commands.parsing.words import Word
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import counts, fields, steps
from session_tui.game.characters.model import Character
from session_tui.grammar.readers import list_items
from session_tui.text import plain_signs


class TypedField(NamedTuple):
    """One FIELD=VALUE, as it was typed."""

    key: str
    text: str
    is_signed: bool = False
    """It begins with a sign outside quotes, so it changes a count that is there."""
    is_change: bool = False
    """It was written with += or -=, so it changes even a modifier."""


def read_fields(call: Call) -> list[TypedField]:
    """The rest of the line, as FIELD=VALUE words."""
    rules, words = call.rules, call.words
    specialities = [name for skill in rules.skills.values() if skill.specialities for name in skill.specialities.names]
    values = {"race": rules.races, "picks": specialities, **dict.fromkeys(("gear", *rules.ranks.tiers), rules.skills)}
    for key in fields.field_keys(rules):
        words.offer_values(key, values.get(key, ()))
    given: dict[str, TypedField] = {}
    key = ""
    for word in words.remaining():
        if word.key:
            field = _read_field(call, word)
            key = field.key
            if key in given and (field != given[key] or field.is_signed):
                raise Refusal(f"{key}= is given twice.")
            given[key] = field
        elif key == "purse":  # A purse is shown with spaces in it.
            given[key] = given[key]._replace(text=f"{given[key].text} {word.text}")
        else:
            raise Refusal(f"“{word.text}” is not FIELD=VALUE.{_way_to_write(call, word)}")
    return list(given.values())


def _way_to_write(call: Call, word: Word) -> str:
    if word.spells(call.rules.races):
        return f" For a race, write race={word.raw}."
    if word.spells((*fields.field_keys(call.rules), *call.rules.skills)):
        return f" Put its value after an equals sign: {word.raw}=…"
    if names.nearest(word.text, call.words.sought):
        return names.suggestion(word.text, call.words.sought)
    return f" A bonus needs its sign: +{word.text}." if word.text.isdigit() else " Quote a name that has spaces."


def read_bonus_and_fields(call: Call) -> list[TypedField]:
    """The rest of the line, in which a bare +2 stands for bonus=+2."""
    bonus, given = call.words.pattern(r"[+-][0-9]+"), read_fields(call)
    if bonus and any(field.key == "bonus" for field in given):
        raise Refusal(f"The bonus is given twice, as {bonus[0]} and in bonus=.")
    return [*given, TypedField("bonus", bonus[0])] if bonus else given


def _read_field(call: Call, word: Word) -> TypedField:
    name, value = plain_signs(word.key), word.value
    if name.endswith(("+", "-")):
        return TypedField(_pick_field(call, name[:-1]), name[-1] + value.text, True, True)
    return TypedField(_pick_field(call, word.key), value.text, plain_signs(value.raw).startswith(("+", "-")))


def _pick_field(call: Call, name: str) -> str:
    try:
        return fields.pick_field(call.rules, name)
    except Refusal:
        if pointer := pointers.for_field(call.rules, name):
            raise Refusal(f"There is no field “{name}”.{pointer}") from None
        raise


def _list_step(call: Call, who: Character, key: str, change: str) -> str:
    before, named = steps.entries_in(call.rules, who, key), list_items(change[1:])
    if not named:
        raise Incomplete(f"Give a name after {key}{change[0]}=.")
    if change[0] == "-":
        named = [names.pick_name(each, before, f"entry of {key}=") for each in named]
    return change[0] + ",".join(named)


def read_steps(call: Call, who: Character, given: Sequence[TypedField], is_new: bool) -> dict[str, str]:
    """The step of each field that a sign changes. A new sheet has nothing to change, so there +5 is 5."""
    found = {}
    for key, text, is_signed, is_change in given:
        if is_change and is_new:
            raise Refusal(f"A new sheet has no {key} to change. Write {key}=N.")
        if is_signed and not is_new and steps.is_a_list(call.rules, key):
            found[key] = _list_step(call, who, key, plain_signs(text))
        elif is_signed and not is_new and (step := _count_step(call, who, key, plain_signs(text), is_change)):
            found[key] = step
    return found


def new_values(call: Call, who: Character, given: Sequence[TypedField], by: dict[str, str]) -> list[tuple[str, str]]:
    """What each field becomes, with the steps that `read_steps` gave."""
    values = {each.key: each.text for each in given} | steps.taken(call.rules, who, by)
    if values.get("hp") and values.get("max-hp"):
        if "/" in values["hp"]:
            raise Refusal("The maximum is given twice, in hp= and in max-hp=.")
        values["hp"] += "/" + values.pop("max-hp")
    return list(values.items())


def _count_step(call: Call, who: Character, key: str, change: str, is_change: bool) -> str:
    """By how much the field changes, with its sign. Empty where the sign is part of the value."""
    if key == "hp" and "/" not in change:
        raise Refusal(f"Which is meant? hp WHO {change} changes hit points, and max-hp={change} the maximum.")
    if key == "purse":
        raise Refusal(f"purse= replaces the whole purse. To change it, write pay WHO {change}.")
    if not is_change and not counts.is_count(call.rules, who, key):
        before = counts.number_in(call.rules, who, key)
        if before and change[1:].isdecimal() and change.startswith("+") and int(change) < before:
            call.tx.warn(f"That lowers {who.name}'s {key}. To add to it, undo and write {key}+={change[1:]}.")
        return ""
    return f"{counts.step_of(call.rules, who, key, change, call.tx.roller(key)):+}"
