"""From a bestiary's entry to NPCs in the game, and back."""

import re
from collections.abc import Sequence

from session_tui.dice.notation import DICE_WORD, parse_dice
from session_tui.dice.odds import mean
from session_tui.errors import Refusal
from session_tui.game import roster
from session_tui.game.characters import fields
from session_tui.game.characters.editing import TypedField, new_values
from session_tui.game.deeds.model import Deed
from session_tui.game.model.bestiary import SECTIONS, Creature
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, PageId
from session_tui.game.powers import arsenal
from session_tui.game.sheets import bodies
from session_tui.game.sheets.field_table import MAX_NOTES, field_for
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.names import fold, split_number
from session_tui.rules import library
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import brief, listed

MAX_NOTED = 200
OF_ITS_BODY = ("size", "type", "kind", "look", "meta", "creaturetype", "sizetype", "sizeandtype")
_NOT_FOR_FIGHTS = ("type", "alignment", "languages", "gear", "environment", "organization", *map(str.lower, SECTIONS))


def _notes(creature: Creature) -> str:
    """Where its attacks are saved, the sheet takes only the short details that matter in a fight."""
    details = creature.details
    if "weapons" in creature.fields:
        details = {
            h: text for h, text in details.items() if len(text) <= MAX_NOTED and h.lower() not in _NOT_FOR_FIGHTS
        }
    text = " · ".join(f"{header}: {text}" for header, text in details.items())
    return brief(text, MAX_NOTES)


def _worth(rules: Ruleset, creature: Creature) -> dict[str, str]:
    """The experience that the ruleset gives for its challenge, for an entry that states none."""
    rating = creature.challenge.partition(" ")[0]
    points = rules.experience.challenges.get(rating) if rules.experience else None
    return {"xp": str(points)} if points else {}


def body_of(rules: Ruleset, creature: Creature) -> dict[str, str]:
    """The size and the kind that its details name, for an entry that has no such fields."""
    return bodies.described(rules, " ".join(text for h, text in creature.details.items() if fold(h) in OF_ITS_BODY))


def fits(rules: Ruleset, key: str, text: str) -> bool:
    """Whether an entry can have this field."""
    try:
        fields.with_fields(rules, Character(id=NO_ONE, name="", npc=True, improvised=True), [(key, text)], lambda _: 0)
    except Refusal:
        return False
    return True


def _as_sheet(rules: Ruleset, creature: Creature) -> tuple[Character, list[str]]:
    """The entry as a sheet, and any of its fields that these rules lack, as after a change of ruleset."""
    who, lost = Character(id=NO_ONE, name=creature.name, npc=True, improvised=not creature.full_sheet), []
    given = {"notes": _notes(creature)} | _worth(rules, creature) | body_of(rules, creature) | creature.fields
    for key in sorted(given, key=lambda key: key == "picks"):
        if not field_for(rules, key):
            lost.append(key)
            continue
        text = library.fitted(rules, given[key]) if key in ("weapons", "spells") else given[key]
        try:
            who = fields.with_fields(rules, who, [(key, text)], lambda _: 0)
        except Refusal as refusal:
            raise Refusal(f"{creature.name}'s {key}: {refusal} Mend the entry with creature.") from None
    return who, lost


def sheet_of(rules: Ruleset, creature: Creature) -> Character:
    """A copy of it that is in no game, with any hit points that it states."""
    return _as_sheet(rules, creature)[0]


def revised(rules: Ruleset, creature: Creature, before: Character, after: Character) -> Creature:
    """The entry with the changes between two sheets. It is refused if one of its attacks could no longer be made."""
    was, now = fields.fields_of(rules, before), fields.fields_of(rules, after)
    for power in after.powers:
        arsenal.steps_of(rules, after, power)
    changed = {key: now.get(key, "") for key in now | was if now.get(key) != was.get(key)}
    return replace(creature, fields={key: text for key, text in (creature.fields | changed).items() if text})


def _with_hit_points(entry: Creature, text: str) -> tuple[Creature, str]:
    """The entry with the dice of a text such as 13, 2d8+4 or 13 (2d8+4), and the number that the text states."""
    both = re.fullmatch(r"\s*([0-9]+)\s*\((.+)\)\s*", text)
    stated, dice = (both[1], both[2]) if both else ("", text) if re.search(DICE_WORD, text.lower()) else (text, "")
    if "/" in stated:
        raise Refusal("An entry is unharmed, so give hp= one number, or dice.")
    return replace(entry, dice=dice and parse_dice(dice).text), stated


def edited(tx: Transaction, entry: Creature, given: Sequence[TypedField], is_new: bool) -> Creature:
    """The entry with the FIELD=VALUE words of a sheet. Dice for its hit points are kept, and not rolled."""
    if any(field.key == "max-hp" for field in given):
        raise Refusal("An entry is unharmed, so write hp= for its maximum.")
    who = sheet_of(tx.rules, entry)
    values = new_values(tx, who, given, is_new)
    if "hp" in values:
        entry, values["hp"] = _with_hit_points(entry, values["hp"])
    return revised(tx.rules, entry, who, fields.with_fields(tx.rules, who, values.items(), lambda _: 0))


def spawn(
    tx: Transaction, creature: Creature, copies: int, hidden: bool, average: bool, scene: PageId | None = None
) -> None:
    rules, given = tx.rules, creature.fields
    sheet, lost = _as_sheet(rules, creature)
    if lost:
        tx.warn(f"{rules.name} has no {listed(lost, 'or')}, so {creature.name} comes without.")
    sheet = replace(sheet, hidden=hidden)
    is_rolled = bool(creature.dice) and not average
    if creature.dice and average and "hp" not in given:
        dice = parse_dice(creature.dice)
        sheet = fields.with_fields(rules, sheet, [("hp", dice.text)], lambda _: int(mean(dice)))
    rolled = [("hp", creature.dice)] if is_rolled else []
    sheets = [fields.with_fields(rules, sheet, rolled, tx.roller("hit points")) for _ in range(copies)]
    roster.add_copies(tx, sheets, scene)
    if is_rolled:
        tx.record(Deed("hit-dice", name=creature.dice, names=tuple(str(each.hp) for each in sheets)))


def kind_of(state: State, who: Character) -> str:
    """The name without the number that it got as a copy."""
    base = who.name.rpartition(" ")[0]
    is_numbered = split_number(who.name)[1] and fold(base) in state.numbers
    return who.copy_of or (base if is_numbered else who.name)


def from_sheet(rules: Ruleset, who: Character, name: str, earlier: Creature | None = None) -> Creature:
    """An entry for this NPC, unharmed and with no effect on it. It inherits the details of the one that it replaces."""
    own_hp = None if who.max_hp is None else who.max_hp - who.added_hp
    given = fields.fields_of(rules, replace(who, hp=own_hp, max_hp=own_hp, nonlethal=0))
    if who.level == 1:
        del given["level"]
    if earlier and who.notes == _notes(earlier):
        given.pop("notes", None)
    return Creature(name, given, details=earlier.details if earlier else {}, full_sheet=not who.improvised)
