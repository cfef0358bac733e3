"""A character's sheet as FIELD=VALUE text, in both directions. Commands, forms and imports all go through here."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from session_tui import names
from session_tui.dice.model import Dice
from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.characters import class_fields, fight_fields, health
from session_tui.game.goods.coins import read_coins, require_within_limit
from session_tui.game.model.characters import Character
from session_tui.game.sheets.field_table import SheetField, field_for, keys_in, sheet_fields
from session_tui.game.sheets.skills import pick_skill, rollables, skill_aliases, speciality_key
from session_tui.grammar.readers import list_items, tidy_name, whole_number
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import clean, plain_signs

T = TypeVar("T")


def required(rules: Ruleset, who: Character, key: str) -> SheetField:
    """The field that a key stands for on this sheet."""
    if field := field_for(rules, key, who.improvised):
        return field
    raise Refusal(f"There is no field “{key}” in {rules.name}.")


def field_aliases(rules: Ruleset) -> list[tuple[str, str]]:
    """The other names of fields, with their keys."""
    abilities = [(name, key) for key, name in rules.abilities.names.items()]
    stats = [(name, key) for key, stat in rules.stats.items() for name in (stat.name, *stat.aliases)]
    skills = [(skill.name, key) for key, skill in rollables(rules).items()]
    return [*abilities, *stats, *skills, *((key, key) for key in rules.checks), *skill_aliases(rules)]


def pick_field(rules: Ruleset, word: str) -> str:
    """The key that a typed name stands for. A speciality follows its skill after a slash."""
    name, _, speciality = word.partition("/")
    if word.lower() in keys_in(rules, "fights"):
        return word.lower()
    if word.lower() == "species" and not field_for(rules, "species"):
        return "race"
    options = [(key, key) for key in keys_in(rules, "basics")]
    try:
        key = names.pick(name, options, "field or skill", field_aliases(rules))
    except Refusal:
        if not names.matches(name, options) and (near := names.nearest(name, keys_in(rules, "fights"), 0.75)):
            raise Refusal(f"There is no field “{name}”. Did you mean {near}?") from None
        raise
    if not speciality:
        return key
    skill = rules.skills.get(key)
    if not skill or not skill.specialities or not skill.specialities.own_ranks:
        raise Refusal(
            f"{key} has one rank total, so write {key}=N." + (" List specialities with picks=." if skill else "")
        )
    return f"{key}/{speciality_key(skill, speciality)}"


def with_fields(
    rules: Ruleset, who: Character, fields: Iterable[tuple[str, str]], roll: Callable[[Dice], int]
) -> Character:
    """The sheet with each (key, text) set. Empty text clears a field."""
    # Picks come last, since the skills with ranks decide which skill a shared name belongs to.
    before, given = who, sorted(fields, key=lambda field: field[0] == "picks")
    for key, text in given:
        if key in ("hp", "max-hp"):
            who = _with_hit_points(rules, who, key, text.strip(), roll)
        else:
            who = replace(who, **_changes(rules, who, key, text.strip()))
    return class_fields.in_step(rules, before, who, [key for key, _ in given])


def _with(mapping: dict[str, T], key: str, value: T | None) -> dict[str, T]:
    return {k: v for k, v in mapping.items() if k != key} if value is None else mapping | {key: value}


def _changes(rules: Ruleset, who: Character, key: str, text: str) -> dict[str, Any]:
    field = required(rules, who, key)

    def number() -> int | None:
        return whole_number(text, key, field.lowest, field.highest) if text else None

    match field.part:
        case "level":
            return {key: number() if text else 1}
        case "xp":
            text = text.replace(",", "")
            return {key: number() or 0}
        case "classes":
            return {"classes": class_fields.read_classes(rules, text)}
        case "feats":
            return {key: class_fields.read_feats(rules, text)}
        case "casting":
            return {key: names.pick_name(text, rules.abilities.names, "ability") if text else ""}
        case "race":
            return {key: _race(rules, text)}
        case "armor":
            return {key: abs(number() or 0)}
        case "bonus" if who.improvised or not text:
            return {key: number()}
        case "bonus":
            raise Refusal(f"{who.name} has a full sheet. Only an improvised NPC has one bonus for every roll.")
        case "notes" | "tactics" if len(text) > field.highest:
            raise Refusal(f"{key} can have at most {field.highest:,} characters.")
        case "notes" | "tactics":
            return {key: clean(text)}
        case "purse":
            return {key: _purse(rules, text)}
        case "gear":
            return {key: tuple(dict.fromkeys(pick_skill(rules, item).key for item in list_items(text)))}
        case "picks":
            return {key: tuple(dict.fromkeys(p for item in list_items(text) for p in _picks(rules, who, item)))}
        case "stats" if key.endswith("die") and (sides := re.fullmatch("1?d([0-9]+)", text.lower())):
            return {"stats": _with(who.stats, key, whole_number(sides[1], key, 1))}
        case "abilities" | "stats":
            return {field.part: _with(getattr(who, field.part), key, number())}
        case "tiers":
            others = {skill: tier for skill, tier in who.tiers.items() if tier != key}
            return {"tiers": others | {_ranked_key(rules, item): key for item in list_items(text)}}
        case "ranks" if who.improvised:
            return {"ranks": _with(who.ranks, key, number())}
        case "ranks":
            is_given = bool(text and whole_number(text, key))
            if rules.ranks.gives and is_given:
                lists = " or ".join(f"{tier}={key}" for tier in rules.ranks.gives)
                raise Refusal(f"{rules.name} has no ranks. Write {lists}.")
            if key in rules.checks and is_given:
                raise Refusal(f"{rules.checks[key].name} takes no ranks in {rules.name}.")
            return {"ranks": _with(who.ranks, key, number() or None)}
    return fight_fields.changes(rules, who, field, text)


def _purse(rules: Ruleset, text: str) -> dict[str, int]:
    purse = read_coins(rules, text)
    require_within_limit(purse.values())
    return purse


def _race(rules: Ruleset, text: str) -> str:
    """A race that the ruleset lacks is kept as typed, unless it looks like a slip for one that it has."""
    if not text or text.lower() == "none":
        return ""
    known = [(name, key) for key, race in rules.races.items() for name in (key, race.name, *race.aliases)]
    if found := names.find(text, known):
        return found
    near = names.nearest(text, (name for name, _ in known), cutoff=0.75)
    if near and names.fold(near) not in names.fold(text):
        raise Refusal(f"There is no race “{text}”. Did you mean {near}?")
    return tidy_name(text, "race").lower()


def _ranked_key(rules: Ruleset, item: str) -> str:
    name, _, speciality = item.partition("/")
    skill = pick_skill(rules, name)
    return f"{skill.key}/{speciality_key(skill, speciality)}" if speciality else skill.key


def _picks(rules: Ruleset, who: Character, item: str) -> list[str]:
    if "/" in item:
        return [_ranked_key(rules, item)]
    offered = [
        (name, key)
        for key, skill in rules.skills.items()
        if skill.specialities and not skill.specialities.own_ranks
        for name in skill.specialities.names
    ]
    try:
        name = names.pick_name(item, (name for name, _ in offered), "speciality")
    except Refusal as refusal:
        raise Refusal(f"{refusal} For one of your own, write SKILL/{item}.") from None
    skills = [key for each, key in offered if each == name]
    return [f"{key}/{name}" for key in [key for key in skills if key in who.ranks] or skills]


def _with_hit_points(rules: Ruleset, who: Character, key: str, text: str, roll: Callable[[Dice], int]) -> Character:
    """hp=12 sets both numbers, hp=9/12 each, and max-hp= keeps the damage taken."""
    if not text:
        return replace(who, hp=None, max_hp=None, stable=False)
    now, slash, most = text.rpartition("/")
    if re.search("[dD][0-9]", most):
        if plain_signs(most).startswith("-"):
            raise Refusal(f"{key} cannot be less than nothing. Write its dice like 2d8+2.")
        most = str(max(1, roll(parse_dice(most))))
    present, greatest = sheet_fields(rules)["hp"], sheet_fields(rules)["max-hp"]
    maximum = whole_number(most, key, greatest.lowest, greatest.highest)
    damage = (who.max_hp or 0) - (who.hp or 0) if key == "max-hp" else 0
    hp = whole_number(now, key, present.lowest, present.highest) if slash else maximum - damage
    return health.with_hit_points(who, hp, maximum)


def fields_of(rules: Ruleset, who: Character) -> dict[str, str]:
    """Each field that is filled in, as text that `with_fields` reads back the same."""
    hp = "" if who.hp is None else str(who.hp) if who.hp == who.max_hp else f"{who.hp}/{who.max_hp}"
    values: dict[str, object] = {
        "level": who.level,
        **({"class": class_fields.classes_text(who)} if who.classes else {}),
        "race": who.race,
        **{key: who.abilities.get(key, "") for key in rules.abilities.names},
        "hp": hp,
        "armor": who.armor or "",
        **{key: who.stats.get(key, "") for key in rules.stats},
        **{tier: ",".join(skill for skill, its in who.tiers.items() if its == tier) for tier in rules.ranks.tiers},
        "picks": ",".join(who.picks),
        "gear": ",".join(who.gear),
        "bonus": "" if who.bonus is None else who.bonus,
        "purse": ",".join(f"{amount}{coin}" for coin, amount in who.purse.items() if amount),
        "notes": who.notes,
        **dict(sorted(who.ranks.items())),
        **fight_fields.values(who),
    }
    return {key: str(value) for key, value in values.items() if value != ""}
