"""The values of the fields that fights use, such as weapons and resists, as text in both directions."""

import re
from collections.abc import Iterable
from typing import Any

from session_tui import names
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.powers import arsenal, notation, pools
from session_tui.game.powers.damage import pick_type
from session_tui.game.sheets import conditions, features
from session_tui.game.sheets.field_table import SheetField
from session_tui.grammar.readers import list_items, tidy_name, whole_number
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


def _resistance(rules: Ruleset, item: str) -> tuple[str, int]:
    kind, colon, points = item.partition(":")
    return pick_type(rules, kind), whole_number(points, f"Resistance to {kind}", 1) if colon else 0


def _reduction(rules: Ruleset, text: str) -> str:
    """Such as 10/silver+good for both, and 10/silver/good for either."""
    points, *ways = text.split("/")
    known = [*rules.damage.qualities, *rules.damage.physical]
    needs = [
        "+".join(names.pick_name(word, known, "quality of a weapon") for word in way.split("+"))
        for way in ways
        if way.strip() not in ("-", "–", "—")
    ]
    return "/".join([str(whole_number(points, "Damage reduction", 1)), *needs])


def _traits(rules: Ruleset, items: Iterable[str], most: int) -> tuple[str, ...]:
    """One that the ruleset lacks is kept as typed, for the GM to read."""
    traits = []
    for item in map(tidy_name, items):
        name, _ = features.trait_parts(item)
        key = conditions.key_named(rules.traits, name)
        traits.append(rules.traits[key].name + item[len(name) :] if key else item)
    if len(traits) > most:
        raise Refusal(f"A character can have at most {most} traits.")
    return tuple(dict.fromkeys(traits))


def _parted_at_commas(rules: Ruleset, entry: str, is_spell: bool) -> list[str]:
    """Names from the ruleset's list need no semicolons between them."""
    if "," not in entry or re.search(r'[":=0-9]', entry):
        return [entry]
    known, parts = arsenal.listed_words(rules, is_spell), list(list_items(entry))
    if {*map(names.fold, parts)}.isdisjoint(map(names.fold, known)):
        return [entry]
    return [names.pick_name(each, known, "spell" if is_spell else "weapon") for each in parts]


def changes(rules: Ruleset, who: Character, field: SheetField, text: str) -> dict[str, Any]:
    """The parts of the character that this value of the field changes."""
    match key := field.key:
        case "weapons" | "spells":
            is_spell = key == "spells"
            others = replace(who, powers=tuple(each for each in who.powers if each.is_spell != is_spell))
            entries = (one for each in notation.entries(text) for one in _parted_at_commas(rules, each, is_spell))
            read = (arsenal.read_entry(rules, each, is_spell) for each in entries)
            return {"powers": arsenal.with_powers(others, read).powers}
        case "pools":
            who = replace(who, pools=())
            for entry in notation.entries(text):
                who = pools.with_pool(
                    rules,
                    who,
                    notation.read_pool(rules, *notation.split_entry(re.sub(r"^([^:]*?) ([0-9]+)$", r"\1: \2", entry))),
                )
            return {key: who.pools}
        case "resists":
            return {key: dict(_resistance(rules, item) for item in list_items(text))}
        case "immune":
            return {
                key: tuple(dict.fromkeys(names.pick_name(item, field.choices, "immunity") for item in list_items(text)))
            }
        case "vulnerable":
            return {key: tuple(dict.fromkeys(pick_type(rules, item) for item in list_items(text)))}
        case "nonlethal":
            return {key: whole_number(text, key, 0, field.highest) if text else 0}
        case "stopped-by":
            picked = (names.pick_name(item, field.choices, "type of damage") for item in list_items(text))
            return {field.part: tuple(dict.fromkeys(picked))}
        case "size" | "kind":
            return {key: names.pick_name(text, field.choices, key) if text else ""}
        case "reduction":
            return {key: _reduction(rules, text) if text else ""}
    return {key: _traits(rules, list_items(text), field.highest)}


def values(who: Character) -> dict[str, object]:
    def powers(is_spell: bool) -> str:
        own = (each for each in who.powers if each.is_spell == is_spell)
        return "; ".join(notation.entry_of(each.name, notation.power_words(each)) for each in own)

    written: dict[str, object] = {
        "weapons": powers(is_spell=False),
        "spells": powers(is_spell=True),
        "pools": "; ".join(notation.entry_of(each.name, notation.pool_words(each)) for each in who.pools),
        "resists": ",".join(f"{kind}:{points}" if points else kind for kind, points in who.resists.items()),
        "immune": ",".join(who.immune),
        "vulnerable": ",".join(who.vulnerable),
        "reduction": who.reduction,
        "stopped-by": ",".join(who.stopped_by),
        "nonlethal": who.nonlethal,
        "size": who.size,
        "kind": who.kind,
        "traits": ",".join(who.traits),
        "feats": ",".join(who.feats),
        "casting": who.casting,
        "tactics": who.tactics,
        "xp": who.xp,
    }
    return {key: value for key, value in written.items() if value}
