"""Changing a sheet by the FIELD=VALUE words that someone typed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from session_tui import names
from session_tui.dice.notation import parse_dice
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import class_fields, fields, health, limits, maximum, steps
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.powers import arsenal
from session_tui.game.transaction import Transaction
from session_tui.grammar.kinds import without_separators
from session_tui.grammar.readers import list_items, whole_number
from session_tui.rules.model import Ruleset
from session_tui.text import listed, plain_signs

MAX_LIKE_A_MODIFIER = 5


class TypedField(NamedTuple):
    """One FIELD=VALUE. The value is text, as on a form or in a file, and may have dice that are yet to be rolled."""

    key: str
    text: str
    is_signed: bool = False
    """It begins with a sign outside quotes, so it changes a count that is there."""
    is_change: bool = False
    """It was written with += or -=, so it changes even a modifier."""


def filled_in(tx: Transaction, who: Character, given: Sequence[TypedField], is_new: bool) -> Character:
    """The sheet with these fields set, if the rules allow it."""
    after = fields.with_fields(tx.rules, who, new_values(tx, who, given, is_new).items(), tx.roller("hit points"))
    limits.require_allowed(tx, after, None if is_new else who)
    _warn_of_low_scores(tx, after, [each.key for each in given if is_new or not each.is_signed])
    if not is_new:
        _warn_of_what_stays(tx, who, after, [each.key for each in given])
    return after


def _warn_of_what_stays(tx: Transaction, before: Character, after: Character, keys: Sequence[str]) -> None:
    """A typed number wins, which may surprise someone who has just changed what it would follow from."""
    own = maximum.by_class(tx.rules, after)
    is_moved = own is not None and own != maximum.by_class(tx.rules, before) and {"hp", "max-hp"}.isdisjoint(keys)
    if is_moved and class_fields.has_typed_hit_points(tx.rules, after):
        stays = f"{after.name}'s most hit points were typed, so they stay {after.max_hp}. The class gives {own}."
        tx.warn(stays, "An empty max-hp= goes back to that.")
    if before.classes != after.classes:
        warn_of_typed_features(tx, after)


def warn_of_typed_features(tx: Transaction, who: Character) -> None:
    if kept := class_fields.typed_over(tx.rules, who):
        advice = "To have the class's, remove yours with weapon, spell or an empty pools=."
        tx.warn(f"{who.name} keeps what was typed, which does not grow with a level: {listed(kept)}.", advice)


def _warn_of_low_scores(tx: Transaction, who: Character, keys: Sequence[str]) -> None:
    """A beast may well have Int 2, but a hero's 3 is likelier meant as +3."""
    typed = {key: who.abilities[key] for key in keys if key in who.abilities}
    if tx.rules.abilities.are_scores and not who.npc and typed and max(typed.values()) <= MAX_LIKE_A_MODIFIER:
        low = listed(f"{key} {score}" for key, score in typed.items())
        tx.warn(f"In {tx.rules.name} an ability is a score, where 10 is average, so {low} would be very poor.")


def edit(tx: Transaction, who: CharacterId, given: Sequence[TypedField]) -> None:
    """Change the sheet of someone who is in the game, and record each field that differs."""
    before = tx.character(who)
    after = tx.state.characters[who] = filled_in(tx, before, given, is_new=False)
    health.note_recovery(tx, before, after)
    if before.hp != before.max_hp and after.hp == after.max_hp is not None:
        tx.warn(
            f"{after.name} was at {before.hp}/{before.max_hp} and is now unhurt.", advice="max-hp= keeps the damage."
        )
    for field in given:
        if fields.required(tx.rules, after, field.key).kind == "list" and not field.is_signed:
            was, now = (steps.entries_in(tx.rules, each, field.key) for each in (before, after))
            if was and now and set(was).isdisjoint(now):
                advice = f"To add to it, undo and write {field.key}+={field.text}."
                tx.warn(f"That replaces {after.name}'s list.", advice)
    tx.record(
        Deed(
            "edited",
            actor(after),
            shifts=shifts(tx.rules, *(arsenal.with_names(tx.state, each) for each in (before, after))),
        )
    )


def power_names(who: Character) -> dict[str, str]:
    """By the keys of their fields."""
    kinds = {"spells": True, "weapons": False}
    return {key: ", ".join(each.name for each in who.powers if each.is_spell == kinds[key]) for key in kinds}


def as_told(rules: Ruleset, who: Character) -> dict[str, str]:
    """A sheet's fields for the log, where spells and weapons that are made of formulas go by their names."""
    written = fields.fields_of(rules, who)
    return written | {key: names for key, names in power_names(who).items() if "{" in written.get(key, "")}


def shifts(rules: Ruleset, before: Character, after: Character) -> tuple[Shift, ...]:
    # With the same names it is a definition that has changed, if anything has.
    write = fields.fields_of if power_names(before) == power_names(after) else as_told
    was, now = write(rules, before), write(rules, after)

    def shown(who: Character, written: dict[str, str], key: str) -> str:
        implied = steps.number_in(rules, who, key)
        return written.get(key, "none" if implied is None else str(implied))

    differing = [key for key in now | was if was.get(key) != now.get(key)]
    return tuple(Shift(key, shown(before, was, key), shown(after, now, key)) for key in differing)


def new_values(tx: Transaction, who: Character, given: Sequence[TypedField], is_new: bool) -> dict[str, str]:
    """What each field becomes, for `fields.with_fields`. A new sheet has nothing to change, so there +5 is 5."""
    if is_new and (key := next((each.key for each in given if each.is_change), None)):
        raise Refusal(f"A new sheet has no {key} to change. Write {key}=N.")
    return values_after(tx.rules, who, given, {} if is_new else steps_in(tx, who, given))


def values_after(rules: Ruleset, who: Character, given: Sequence[TypedField], by: Mapping[str, str]) -> dict[str, str]:
    """What each field becomes, with the steps that `steps_in` gave."""
    values = {each.key: each.text for each in given} | steps.taken(rules, who, by)
    if values.get("hp") and values.get("max-hp"):
        if "/" in values["hp"]:
            raise Refusal("The maximum is given twice, in hp= and in max-hp=.")
        values["hp"] += "/" + values.pop("max-hp")
    return values


def steps_in(tx: Transaction, who: Character, given: Sequence[TypedField]) -> dict[str, str]:
    """The step of each field that a sign changes, with its dice rolled."""
    found = {}
    for key, text, is_signed, is_change in given:
        if is_signed and fields.required(tx.rules, who, key).kind == "list":
            found[key] = _list_step(tx.rules, who, key, plain_signs(text))
        elif is_change and text.startswith("+") and fields.required(tx.rules, who, key).has_definitions:
            found[key] = text
        elif is_signed and (step := _count_step(tx, who, key, plain_signs(text), is_change)):
            found[key] = step
    return found


def _list_step(rules: Ruleset, who: Character, key: str, change: str) -> str:
    before, named = steps.entries_in(rules, who, key), list_items(change[1:])
    if not named:
        raise Incomplete(f"Give a name after {key}{change[0]}=.")
    if change[0] == "-":
        named = [names.pick_name(each, before, f"entry of {key}=") for each in named]
    return change[0] + ",".join(named)


def _count_step(tx: Transaction, who: Character, key: str, change: str, is_change: bool) -> str:
    """By how much the field changes, with its sign. Empty where the sign is part of the value."""
    if key == "hp" and "/" not in change:
        raise Refusal(f"Which is meant? hp WHO {change} changes hit points, and max-hp={change} the maximum.")
    if key == "purse":
        raise Refusal(f"purse= replaces the whole purse. To change it, write pay WHO {change}.")
    field, before = fields.required(tx.rules, who, key), steps.number_in(tx.rules, who, key)
    if not is_change and (field.kind != "count" or key == "hp"):
        if before and change[1:].isdecimal() and change.startswith("+") and int(change) < before:
            tx.warn(f"That lowers {who.name}'s {key}.", f"To add to it, undo and write {key}+={change[1:]}.")
        return ""
    if not field.is_number:
        raise Refusal(f"{key} is no number or list, so it can only be replaced whole, with {key}=.")
    if before is None:
        raise Refusal(f"{who.name} has no {key} to change by {change}. Give the whole number, as {key}=N.")
    if not (text := without_separators(change[1:].strip())):
        raise Incomplete(f"Give a number after {key}={change}.")
    most = field.highest - field.lowest
    amount = tx.roller(key)(parse_dice(text)) if "d" in text.lower() else whole_number(text, key, 0, most)
    return f"{-amount if change.startswith('-') else amount:+}"
