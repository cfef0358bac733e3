"""The creatures, characters and saved encounters of the Improved Initiative tracker, alone or in a backup.

A backup is one object whose keys are a kind and an id, such as Creatures.x7f. Older ones put ImprovedInitiative.
before each key, and hold each value as JSON inside a string.
"""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from session_tui.dice.notation import DICE_WORD, parse_dice
from session_tui.errors import Refusal
from session_tui.exchange.formats import json_file
from session_tui.exchange.formats.keyed_data import as_text
from session_tui.exchange.formats.listing import MAX_ROWS, Listing, RawRecord, too_many
from session_tui.exchange.import_options import ImportTarget
from session_tui.exchange.statblocks import keyed
from session_tui.exchange.statblocks.form import Paragraph
from session_tui.game.model.bestiary import BETWEEN_PARAGRAPHS, CreatureGroup
from session_tui.game.sheets.field_table import MAX_NOTES
from session_tui.names import fold
from session_tui.text import brief, counted

_KEY = re.compile(r"(?:ImprovedInitiative\.)?(Creatures|P(?:ersistent|layer)Characters|SavedEncounters|Spells)\..+")
_BOOKKEEPING = ("Id", "Version", "LastUpdateMs")
_FIGURES = ("Name", "HP", "AC", "Abilities", "InitiativeModifier", "Saves", "Skills")

Cells = dict[str, str]
_Sheet = tuple[Cells, list[Paragraph]]
"""One creature's or character's cells, and its traits and actions."""


def read_backup(data: Any, file: str) -> dict[ImportTarget, Listing]:
    """A backup's party and its bestiary. Nothing if the data is not a backup."""
    kinds: dict[str, list[Any]] = defaultdict(list)
    for key, value in data.items() if isinstance(data, dict) else ():
        if found := _KEY.fullmatch(key):
            kinds[found[1]].append(json_file.load(value, f"{file} ({brief(key)})") if isinstance(value, str) else value)
    if not kinds:
        return {}
    if sum(map(len, kinds.values())) > MAX_ROWS:
        raise too_many(file, MAX_ROWS, "entries")
    library = _Library(file)
    for creature in kinds["Creatures"]:
        library.add(creature, as_text(_object(creature).get("Path")))
    for encounter in map(_object, kinds["SavedEncounters"]):
        library.add_encounter(encounter)
    party = _listing([_sheet(each, True) for each in kinds["PersistentCharacters"] + kinds["PlayerCharacters"]], file)
    both: dict[ImportTarget, Listing] = {"party": party, "bestiary": library.listing()}
    listings = {target: listing for target, listing in both.items() if listing.records}
    if not listings:
        raise Refusal(f"{file} is a backup of Improved Initiative with no creatures or characters in it.")
    if kinds["Spells"]:
        [*listings.values()][-1].notes.append(f"Not imported: {counted(len(kinds['Spells']), 'spell')}.")
    return listings


def read_creatures(data: Any, file: str, full_sheets: bool) -> Listing | None:
    """One creature or a list of them. None if the data is something else."""
    creatures = data if isinstance(data, list) else [data]
    if not any("Value" in _object(_stat_block(each).get("HP")) for each in creatures):
        return None
    rows = [_sheet(each, full_sheets) for each in creatures]
    if len(rows) == 1 and (cells := rows[0][0]):  # Its editor shows a creature's JSON without the name.
        cells.setdefault("Name", PurePath(file).stem)
    return _listing(rows, file)


class _Library:
    """A backup's creatures. Each encounter has copies of its own, which may differ from their namesakes."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._rows: list[_Sheet] = []
        self._names: dict[tuple[tuple[str, str], ...], str] = {}
        self._taken: Counter[str] = Counter()
        self._encounters: dict[str, list[CreatureGroup]] = {}
        self._titles: Counter[str] = Counter()

    def add(self, creature: Any, whence: str) -> str:
        """Add the creature unless its like is there already, and give the name of its entry."""
        cells, paragraphs = _sheet(creature, False)
        likeness = tuple(sorted((header, " ".join(text.split())) for header, text in cells.items() if header != "Path"))
        if likeness not in self._names:
            name = cells.get("Name", "")
            name = f"{name} ({brief(whence, 30)})" if name and whence and fold(name) in self._taken else name
            self._names[likeness] = name = name and _unique(name, self._taken)
            self._rows.append((cells | ({"Name": name} if name else {}), paragraphs))
        return self._names[likeness]

    def add_encounter(self, encounter: dict[str, Any]) -> None:
        title = brief(as_text(encounter.get("Name")), 70) or "Encounter"
        groups: Counter[tuple[str, bool]] = Counter()
        for combatant in map(_object, _list(encounter.get("Combatants"))):
            block = _stat_block(combatant)
            if block.get("Player") != "player" and not combatant.get("IsPlayerCharacter"):
                groups[self.add(block, title), bool(combatant.get("Hidden"))] += 1
        if named := [CreatureGroup(name=name, count=n, hidden=hidden) for (name, hidden), n in groups.items() if name]:
            self._encounters[_unique(title, self._titles)] = named

    def listing(self) -> Listing:
        listing = _listing(self._rows, self._file)
        listing.encounters = self._encounters
        return listing


def _unique(name: str, taken: Counter[str]) -> str:
    taken[fold(name)] += 1
    return name if taken[fold(name)] == 1 else f"{name} ({taken[fold(name)]})"


def _listing(rows: list[_Sheet], file: str) -> Listing:
    listing = Listing(file, [], [], [], has_totals=True)
    for number, (row, paragraphs) in enumerate(rows, 1):
        cells = {listing.keyed(header): text for header, text in row.items()}
        fault = "" if row else "It is not a creature."
        listing.records.append(RawRecord(f"entry {number}", cells, fault, paragraphs=paragraphs))
    if any("Skills: " in row.get("Notes", "") for row, _ in rows):
        listing.notes.append("Its skills are totals, and a full sheet takes ranks, so they are in the notes.")
    return listing


def _object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _stat_block(holder: Any) -> dict[str, Any]:
    """A character or a combatant has one inside it."""
    return _object(_object(holder).get("StatBlock", holder))


def _sheet(holder: Any, full_sheet: bool) -> _Sheet:
    return _cells(holder, full_sheet), [] if full_sheet else keyed.form_of(_stat_block(holder)).paragraphs


def _cells(holder: Any, full_sheet: bool) -> Cells:
    block = _stat_block(holder)
    own = _object(holder) if block is not holder else {}
    hp, ac, scores = (_object(block.get(key)) for key in ("HP", "AC", "Abilities"))
    dice = _dice(as_text(hp.get("Notes")), as_text(hp.get("Value")))
    cells = {
        "Name": as_text(own.get("Name") or block.get("Name")),
        "HP": as_text(hp.get("Value", block.get("HP"))) + (dice and f" ({dice})"),
        "HP notes": "" if dice else as_text(hp.get("Notes")).removeprefix("(1d1+0)"),
        "AC": as_text(ac.get("Value", block.get("AC"))),
        "AC notes": as_text(ac.get("Notes")),
        **{f"{ability} score": as_text(score) for ability, score in scores.items()},
        "Initiative": _initiative(block.get("InitiativeModifier") or 0, scores.get("Dex", 10)) if block else "",
        **{key: ", ".join(map(_figure, _list(block.get(key)))) for key in ("Saves", "Skills")},
        **{_spaced(key): _prose(value) for key, value in block.items() if key not in (*_FIGURES, *_BOOKKEEPING)},
        "Notes": as_text(own.get("Notes") or block.get("Notes")),
    }
    cells.pop("Player", None)  # Only says which side it is on.
    if full_sheet:
        skills = cells.pop("Skills")
        cells["Notes"] = " · ".join(filter(None, [skills and f"Skills: {skills}", cells["Notes"]]))
        cells["Current HP"] = as_text(own.get("CurrentHP"))
        if block.get("Player") and (
            levels := re.findall(r"(?<![0-9/])[0-9]{1,2}(?![0-9/])", cells.get("Challenge", ""))
        ):
            cells["Level"] = str(sum(map(int, levels)))  # As in Fighter 3, Rogue 2.
    if cells["Notes"][MAX_NOTES:]:
        cells["Notes"], cells["Rest of the notes"] = cells["Notes"][:MAX_NOTES], cells["Notes"][MAX_NOTES:]
    return {header: text for header, text in cells.items() if text}


def _dice(notes: str, stated: str) -> str:
    """The hit dice in the notes, if they fit the stated hit points. The tracker's default of 1d1+0 is often left in."""
    with suppress(Refusal):
        if re.fullmatch(rf"\(?{DICE_WORD}(?: ?[+-] ?[0-9]+)?\)?", notes):
            dice = parse_dice(notes.strip("()"))
            if re.fullmatch("[0-9]{1,9}", stated) and dice.lowest <= int(stated) <= dice.highest > dice.lowest:
                return dice.text
    return ""


def _initiative(modifier: Any, dexterity: Any) -> str:
    """Its modifier comes on top of Dexterity's, where ours is the whole."""
    try:
        return str(int(as_text(modifier)) + (int(as_text(dexterity)) - 10) // 2)
    except ValueError:
        return as_text(modifier)


def _figure(item: Any) -> str:
    if not isinstance(item, dict):
        return as_text(item)
    number = as_text(item.get("Modifier"))
    return f"{as_text(item.get('Name'))} {'+' if number.isdigit() else ''}{number}"


def _spaced(key: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", key)


def _prose(value: Any) -> str:
    """Traits and actions have a name, a content and perhaps a usage."""
    if not any("Content" in _object(item) for item in _list(value)):
        return as_text(value) if value else ""
    parts = ([as_text(_object(item).get(key)) for key in ("Name", "Usage", "Content")] for item in _list(value))
    return BETWEEN_PARAGRAPHS.join(f"{name}{usage and f' ({usage})'}: {content}" for name, usage, content in parts)
