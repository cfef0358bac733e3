"""Working out what a reading of stat blocks and encounters does to a bestiary. Nothing here changes the game."""

from dataclasses import dataclass, field

from session_tui.exchange.statblocks.plugins import EncounterMember, WrittenEncounter
from session_tui.exchange.statblocks.reading import BlockReading
from session_tui.game.bestiary import creatures
from session_tui.game.bestiary.merging import merged
from session_tui.game.bestiary.volumes import Index
from session_tui.game.model.bestiary import Creature, CreatureGroup
from session_tui.grammar.readers import MAX_NAME
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import brief, listed


@dataclass
class Stock:
    """What a bestiary and its encounters are to gain."""

    entries: list[Creature] = field(default_factory=list)
    """Those that are new or different."""
    encounters: dict[str, list[CreatureGroup]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def kept_note(names: list[str]) -> list[str]:
    """What to tell the GM about entries that are now partly the file's and partly what they were."""
    kept = f"What the file does not mention is kept in {listed(names, most=6)}."
    return [f"{kept} To replace an entry whole, forget it first."] if names else []


def stock_from(rules: Ruleset, reading: BlockReading, index: Index) -> Stock:
    stock, found, mixed = Stock(), dict[str, Creature](), []
    for block in sorted(reading.blocks, key=lambda block: bool(block.base)):
        creature, base = block.creature, found.get(fold(block.base)) or index.get(block.base)
        if block.base and not base:
            if "hp" not in creature.fields:
                stock.notes.append(f"Left out {creature.name}, which builds on an unknown {brief(block.base)}.")
                continue
            stock.notes.append(f"The bestiary has no {brief(block.base)}, so {creature.name} has only its own numbers.")
        creature = merged(rules, base, creature)
        found[fold(creature.name)] = entry = merged(rules, index.get(creature.name), creature)
        mixed += [entry.name] if entry not in (creature, index.get(creature.name)) else []
    for encounter in reading.encounters:
        groups = [group for each in encounter.members if (group := _group(rules, encounter, each, found, index, stock))]
        stock.notes += [f"In the encounter {encounter.title}, {remark}" for remark in encounter.remarks]
        if groups:
            stock.encounters[encounter.title] = groups
        else:
            stock.notes.append(f"Left out the encounter {encounter.title}, which has no creatures.")
    stock.entries = [each for each in found.values() if each != index.get(each.name)]
    stock.notes += kept_note(mixed)
    return stock


def _group(
    rules: Ruleset,
    encounter: WrittenEncounter,
    member: EncounterMember,
    found: dict[str, Creature],
    index: Index,
    stock: Stock,
) -> CreatureGroup | None:
    """Copies with a name or numbers of their own get an entry of their own, which is added to `found`."""
    base, where = found.get(fold(member.entry)) or index.get(member.entry), f"In the encounter {encounter.title}"
    if not base and not member.fields:
        stock.notes.append(f"{where}, {member.entry} is not in the bestiary. Add it before you spawn the encounter.")
        return CreatureGroup(name=member.entry, count=member.copies, hidden=member.hidden)
    is_rolled = "d" in member.fields.get("hp", "")
    if unfit := [f"{key} {brief(text)}" for key, text in member.fields.items() if not creatures.fits(rules, key, text)]:
        stock.notes.append(f"{where}, {member.entry} is left out, since it cannot have {listed(unfit)}.")
        return None
    fields = {key: text for key, text in member.fields.items() if key != "hp" or not is_rolled}
    name = base.name if base else member.entry
    entry = merged(rules, base, Creature(name, fields, member.fields["hp"] if is_rolled else ""))
    if entry != base or fold(member.alias) not in ("", fold(name)):
        own = f"{brief(member.alias or name, MAX_NAME - 40)} ({brief(encounter.title, 30)})"
        stem = own if base or member.alias else name
        names = (stem if number == 1 else f"{stem} {number}" for number in range(1, len(found) + 2))
        name = next(each for each in names if found.get(fold(each)) in (None, replace(entry, name=each)))
        found[fold(name)] = replace(entry, name=name)
    return CreatureGroup(name=name, count=member.copies, hidden=member.hidden)
