"""The table of a sheet's fields: what each holds, its limits, who may see it and how it is shown.

Commands, forms, imports, exports, `retract` and the players' view all go by this. `fields.py` has the values.
"""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from session_tui.game.model.characters import CRITICAL
from session_tui.grammar.readers import MAX_NUMBER
from session_tui.rules import library
from session_tui.rules.aims import INITIATIVE
from session_tui.rules.model import Ruleset, once_per_ruleset
from session_tui.structs import replace

MAX_HIT_POINTS = 999_999
MAX_EXPERIENCE = 100_000_000
MAX_NOTES = 2000
MAX_TACTICS = 200
MAX_TRAITS = 50


class SheetField(Struct, frozen=True):
    """One field of a sheet."""

    key: str
    kind: Literal["count", "modifier", "list", "text"]
    """A sign adds to a count or a list, or takes from it. In a modifier or in text, it is part of the value."""
    part: str
    """The attribute of `Character` that holds it."""
    seen_by: Literal["players", "gm"]
    """On the party's sheets. Players see no field of an NPC's."""
    label: str = ""
    about: str = ""
    """What a form says of it."""
    lowest: int = -MAX_NUMBER
    highest: int = MAX_NUMBER
    """For a number. It also limits the characters of text and the entries of a list, where those have a limit."""
    choices: tuple[str, ...] = ()
    """The values or entries to offer."""
    has_definitions: bool = False
    """Its text is entries such as “Bow: +5 1d8”, with semicolons between them."""
    may_be_prose: bool = False
    """Published lists put prose under this header, which is no reason to lose a creature."""
    section: Literal["basics", "checks", "fights"] = "basics"
    """Only the basics are on every sheet. The name of a field for fights counts only when it is typed in full."""

    @property
    def is_number(self) -> bool:
        return self.kind in ("count", "modifier")


_COMMAS = "with commas between them."
_BASICS = (
    SheetField("level", "count", "level", "players", "Level", lowest=0),
    SheetField("class", "text", "classes", "players", "Class", "For several, as in NAME/3,NAME/2.", may_be_prose=True),
    SheetField("race", "text", "race", "players", "Race", "Any race.", may_be_prose=True),
    SheetField("", "modifier", "abilities", "players"),
    SheetField(
        "hp",
        "count",
        "hp",
        "players",
        "Hit points",
        "Such as 12, 9/12 or 2d8+2. Leave it empty to count none.",
        lowest=-MAX_HIT_POINTS,
        highest=MAX_HIT_POINTS,
    ),
    SheetField("max-hp", "count", "max_hp", "players", "Most hit points", lowest=0, highest=MAX_HIT_POINTS),
    SheetField(
        "armor",
        "modifier",
        "armor",
        "players",
        "Armor penalty",
        "What their armor takes off the skills that it hinders.",
        may_be_prose=True,
    ),
    SheetField("", "count", "stats", "players"),
    SheetField("", "list", "tiers", "players"),
    SheetField("picks", "list", "picks", "players", "Picks", f"Specialities, {_COMMAS}", may_be_prose=True),
    SheetField(
        "gear",
        "list",
        "gear",
        "players",
        "Gear for",
        "The skills for which they have masterwork gear. Things that they carry are items.",
        may_be_prose=True,
    ),
    SheetField("bonus", "modifier", "bonus", "players", "Bonus", "The total for every roll, initiative too."),
    SheetField("purse", "text", "purse", "players", "Purse", may_be_prose=True),
    SheetField("notes", "text", "notes", "gm", "Notes", "Only you see these.", highest=MAX_NOTES, may_be_prose=True),
    SheetField("", "count", "ranks", "players", about="Ranks. Type a skill's name to go to it.", lowest=0),
)
"""In the order of a sheet. A row with no key stands for one for each of the ruleset's abilities, stats and so on."""
_FOR_FIGHTS = (
    SheetField(
        "weapons",
        "text",
        "powers",
        "players",
        "Weapons",
        "Such as Longsword: +5 1d8+2 slashing; Longbow: 1d8 ranged",
        has_definitions=True,
    ),
    SheetField(
        "spells",
        "text",
        "powers",
        "players",
        "Spells",
        "Such as Sparks: 2d6 uses=3 per=day; Mend: heals=1d8",
        has_definitions=True,
    ),
    SheetField("pools", "text", "pools", "players", "Pools", "Such as Charges: 3 per=day", has_definitions=True),
    SheetField("resists", "list", "resists", "players", "Resists", f"Types of damage, {_COMMAS} fire:10 takes off 10."),
    SheetField("immune", "list", "immune", "players", "Immune", f"Types of damage, conditions and critical, {_COMMAS}"),
    SheetField("vulnerable", "list", "vulnerable", "players", "Weak to", f"Types of damage, {_COMMAS}"),
    SheetField("reduction", "text", "reduction", "players", "Reduces", "Damage reduction, such as 5 or 10/silver."),
    SheetField("stopped-by", "list", "stopped_by", "players", "Regeneration stopped by", f"Types of damage, {_COMMAS}"),
    SheetField("nonlethal", "count", "nonlethal", "players", "Nonlethal damage", lowest=0, highest=MAX_HIT_POINTS),
    SheetField("size", "text", "size", "players", "Size", may_be_prose=True),
    SheetField("kind", "text", "kind", "players", "Kind of creature", may_be_prose=True),
    SheetField(
        "traits",
        "list",
        "traits",
        "players",
        "Traits",
        "With commas between them. One that the ruleset knows brings its rule.",
        highest=MAX_TRAITS,
    ),
    SheetField("feats", "list", "feats", "players", "Feats and options", may_be_prose=True),
    SheetField("casting", "text", "casting", "players", "Casts with", "An ability.", may_be_prose=True),
    SheetField(
        "tactics", "text", "tactics", "gm", "Tactics", "You are shown this as their turn begins.", highest=MAX_TACTICS
    ),
    SheetField("xp", "count", "xp", "players", "XP", lowest=0, highest=MAX_EXPERIENCE),
)
_ROWS = (*_BASICS, *_FOR_FIGHTS)

PARTS_SEEN_BY_PLAYERS = frozenset(row.part for row in _ROWS if row.seen_by == "players")
PARTS_THAT_COUNT = frozenset(row.part for row in _ROWS if row.key and row.kind == "count")
KEYS_FOR_THE_GM = tuple(row.key for row in _ROWS if row.seen_by != "players")


def _in_this_game(rules: Ruleset, row: SheetField) -> Iterator[SheetField]:
    """The fields that a row stands for, with what the ruleset adds to them."""
    skills = rules.skills.values()
    match row.part:
        case "abilities":
            row, what = (replace(row, kind="count"), "score") if rules.abilities.are_scores else (row, "modifier")
            for key, name in rules.abilities.names.items():
                yield replace(row, key=key, about=f"{name}: the {what}.")
        case "stats":
            rollable = (*skills, *rules.checks.values())
            uses = (use for skill in rollable for use in (skill, *skill.uses.values()))
            rolled = {INITIATIVE, *(key for use in uses for key in (use.stat, use.total))}
            for key, stat in rules.stats.items():
                yield replace(row, key=key, kind="modifier" if key in rolled else "count", label=stat.name)
        case "tiers":
            for key in rules.ranks.tiers:
                about = f"The skills that count as {key}, {_COMMAS}"
                yield replace(row, key=key, about=about, choices=tuple(rules.skills))
        case "ranks":
            yield from (replace(row, key=key, label=skill.name) for key, skill in rules.skills.items())
            yield from (replace(row, key=key, kind="modifier", about="", section="checks") for key in rules.checks)
        case "race" if rules.races:
            yield replace(row, choices=tuple(rules.races), about=f"One of {', '.join(rules.races)}, or your own.")
        case "size" | "kind":
            known = tuple(rules.sizes if row.part == "size" else rules.kinds)
            yield from [replace(row, choices=known, about=f"One of {', '.join(known)}.")] if known else []
        case "classes" | "feats":
            yield from [row] if library.has_classes(rules) else []
        case "casting":
            yield from [replace(row, choices=rules.spells.abilities)] if rules.spells.abilities else []
        case "picks":
            yield replace(
                row, choices=tuple(name for each in skills if each.specialities for name in each.specialities.names)
            )
        case "gear":
            yield replace(row, choices=tuple(rules.skills))
        case "purse":
            yield replace(row, about=f"Such as 20{next(iter(rules.coins), 'gp')}.")
        case "resists" | "vulnerable":
            yield replace(row, choices=tuple(rules.damage.types))
        case "stopped_by":
            yield from [replace(row, choices=(*rules.damage.types, *rules.damage.qualities))] if rules.kinds else []
        case "nonlethal":
            yield from [row] if rules.health.nonlethal else []
        case "immune":
            yield replace(row, choices=(*rules.damage.types, *rules.conditions, CRITICAL))
        case _:
            yield row


@once_per_ruleset
def sheet_fields(rules: Ruleset) -> Mapping[str, SheetField]:
    """By key, in the order of a sheet. Where the ruleset has a field of its own by a name for fights, that is meant."""
    table: dict[str, SheetField] = {}
    for row in (*_BASICS, *(replace(row, section="fights") for row in _FOR_FIGHTS)):
        for each in _in_this_game(rules, row):
            table.setdefault(each.key, replace(each, label=each.label or each.key.replace("-", " ").capitalize()))
    return table


def field_for(rules: Ruleset, key: str, is_improvised: bool = False) -> SheetField | None:
    """The field of a key, with or without a speciality. An improvised NPC's skills are whole modifiers."""
    found = sheet_fields(rules).get(key.partition("/")[0])
    if found and is_improvised and found.part == "ranks":
        return replace(found, kind="modifier", lowest=-MAX_NUMBER, about="The skill's whole modifier, if it differs.")
    return found


def choices_for(rules: Ruleset, field: SheetField) -> tuple[str, ...]:
    """Its values or entries to offer. Those in a library's lists are read only now."""
    if field.part == "race" and library.has_classes(rules):
        return (*field.choices, *library.classes(rules).species)
    return tuple(getattr(library.classes(rules), field.part)) if field.part in ("classes", "feats") else field.choices


def keys_in(rules: Ruleset, section: str) -> list[str]:
    return [key for key, each in sheet_fields(rules).items() if each.section == section]
