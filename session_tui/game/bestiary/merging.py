"""Laying an imported creature over the entry of its name, so that whatever the file does not mention stays."""

from session_tui.game.model.bestiary import CHALLENGE_HEADERS, Creature
from session_tui.game.powers import arsenal, notation, pools
from session_tui.game.sheets import features
from session_tui.game.sheets.field_table import MAX_TRAITS, field_for
from session_tui.grammar.readers import list_items
from session_tui.names import fold
from session_tui.rules.model import Ruleset

_DEFENCES = ("resists", "immune", "vulnerable")


def merged(rules: Ruleset, earlier: Creature | None, imported: Creature) -> Creature:
    if earlier is None:
        return imported
    kept = dict(earlier.fields)
    has_hit_points = bool(imported.dice) or "hp" in imported.fields
    if has_hit_points:  # The number and the dice are one fact.
        kept.pop("hp", None)
    if imported.challenge not in ("", earlier.challenge):
        kept.pop("xp", None)
    full_sheet = imported.full_sheet or (earlier.full_sheet and not _skills(rules, imported))
    if full_sheet != earlier.full_sheet:  # Totals would pass for ranks, or ranks for totals.
        kept = {key: text for key, text in kept.items() if key not in _skills(rules, earlier)}
    fields = kept | imported.fields | _lists(earlier, imported) | _defences(rules, earlier, imported)
    return Creature(
        imported.name,
        {key: text for key, text in fields.items() if text},
        imported.dice if has_hit_points else earlier.dice,
        _details(earlier, imported),
        full_sheet,
    )


def _skills(rules: Ruleset, creature: Creature) -> list[str]:
    parts = {key: field.part for key in creature.fields if (field := field_for(rules, key))}
    return [key for key, part in parts.items() if part in ("ranks", "bonus")]


def _details(earlier: Creature, imported: Creature) -> dict[str, str]:
    """One that has not changed keeps its header, though an export adds “text” to some."""
    old = {(_subject(header), text): header for header, text in earlier.details.items()}
    new = {old.get((_subject(header), text), header): text for header, text in imported.details.items()}
    stated = set(map(_subject, new))
    return new | {header: text for header, text in earlier.details.items() if _subject(header) not in stated}


def _subject(header: str) -> str:
    return CHALLENGE_HEADERS[0] if header.lower() in CHALLENGE_HEADERS else fold(header.removesuffix(" text"))


def _lists(earlier: Creature, imported: Creature) -> dict[str, str]:
    """Attacks, spells, pools and traits are matched by name. The file's come first, and the others as room allows."""
    room = {"weapons": arsenal.MAX_POWERS, "spells": arsenal.MAX_POWERS, "pools": pools.MAX_POOLS, "traits": MAX_TRAITS}
    new = {key: _by_name(key, imported) for key in room}
    powers = new["weapons"].keys() | new["spells"].keys()
    found = {}
    for key in room:
        taken = powers if key in ("weapons", "spells") else set(new[key])
        others = [item for item in _by_name(key, earlier).items() if item[0] not in taken]
        others = others[: max(0, room[key] - len(taken))]
        taken |= {name for name, _ in others}
        if new[key] or len(others) < len(_by_name(key, earlier)):
            texts = [imported.fields.get(key, ""), *(text for _, text in others)]
            found[key] = ("," if key == "traits" else "; ").join(filter(None, texts))
    return found


def _by_name(key: str, creature: Creature) -> dict[str, str]:
    text = creature.fields.get(key, "")
    if key == "traits":
        return {fold(features.trait_parts(each)[0]): each for each in list_items(text)}
    return {fold(notation.split_entry(each)[0]): each for each in notation.entries(text)}


def _defences(rules: Ruleset, earlier: Creature, imported: Creature) -> dict[str, str]:
    """A list that the file gives replaces the earlier one. Immunities to damage and to conditions are two lists."""
    new = {key: list_items(imported.fields.get(key, "")) for key in _DEFENCES}
    named = {each.partition(":")[0] for items in new.values() for each in items}
    found = {}
    for key, items in new.items():
        sorts = {each.partition(":")[0] in rules.damage.types for each in items}
        old = {each.partition(":")[0]: each for each in list_items(earlier.fields.get(key, ""))}
        kept = [each for kind, each in old.items() if kind not in named and (kind in rules.damage.types) not in sorts]
        found[key] = ",".join(filter(None, [imported.fields.get(key, ""), *kept]))
    return found
