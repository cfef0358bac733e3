"""One record of a listing as the fields of one character."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from session_tui.errors import Refusal
from session_tui.exchange.formats import item_list
from session_tui.exchange.formats.grid import UNCALCULATED
from session_tui.exchange.formats.headers import COIN, Vocabulary
from session_tui.exchange.formats.listing import Faulty, Listing, RawRecord, SeveralLines
from session_tui.exchange.importing import ability_scores, cells
from session_tui.exchange.importing.cells import HitPointCell
from session_tui.exchange.importing.columns import Columns
from session_tui.exchange.importing.creature_cells import armed
from session_tui.game.bestiary.creatures import body_of
from session_tui.game.characters import fields
from session_tui.game.goods.coins import MAX_COINS, read_coins, read_one_coin
from session_tui.game.goods.purses import worth
from session_tui.game.model.bestiary import Creature
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import NO_ONE
from session_tui.game.sheets.field_table import field_for
from session_tui.grammar.readers import tidy_name
from session_tui.names import fold
from session_tui.text import brief

T = TypeVar("T")

_SENTENCES = re.compile(r"[.:] .*\w\.|</")
"""What tells a stat block's traits from a list of their names."""


@dataclass
class ImportedRow:
    """One character or creature, read and checked but not yet in the game."""

    place: str
    name: str
    full_sheet: bool
    fields: dict[str, str] = field(default_factory=dict)
    """All but the hit points and the coins that have columns of their own."""
    totals: dict[str, int] = field(default_factory=dict)
    """Of saving throws that its sheet works out."""
    hit_points: HitPointCell = field(default_factory=HitPointCell)
    coins: dict[str, int] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    owes: int | None = None
    benched: bool | None = None
    details: dict[str, str] = field(default_factory=dict)
    """The cells of columns that were not used, and those that were only partly read."""


class RowReader:
    """Reads the records of one listing."""

    def __init__(
        self, listing: Listing, columns: Columns, vocabulary: Vocabulary, said: str, full: bool, keeps_text: bool
    ) -> None:
        """`said` is what the GM called the abilities, and `full` whether skills are ranks unless a row says not."""
        self._listing, self._columns, self._vocabulary = listing, columns, vocabulary
        self._rules, self._said, self._full, self._keeps_text = vocabulary.rules, said, full, keeps_text

    def read(self, record: RawRecord) -> ImportedRow | None:
        """None if there is nothing in the columns that count."""
        if record.fault:
            raise Refusal(f"{record.place}: {record.fault}")
        by_key: dict[str, list[int]] = defaultdict(list)
        for column, text in record.cells.items():
            meaning = self._columns.used.get(column)
            if meaning and (meaning.key in ("name", "notes") or not cells.is_blank(text)):
                by_key[meaning.key].append(column)
        if not by_key:
            return None

        def take(key: str, read: Callable[[str], T]) -> T | None:
            return self._agreed(record, by_key.pop(key, []), lambda text, _: read(text))

        name = take("name", tidy_name)
        if name is None:
            where = self._listing.where(record, self._columns.having("name")[0])
            raise Refusal(f"{where}: There is no name. Give one, or delete the {record.place.split()[0]}.")
        full_sheet = take("full-sheet", cells.yes_or_no)
        row = ImportedRow(record.place, name, self._full or bool(full_sheet), benched=take("benched", cells.yes_or_no))
        row.owes = take("owes", self._debt)
        for column in by_key.pop("items", []):
            try:
                row.items += item_list.read(self._rules, record.cells[column])
            except Refusal as refusal:  # Prose under Equipment is no reason to lose a character.
                self._listing.partly_read(record, column, f"no item is taken from it. {refusal}".rstrip("."))
        row.totals = {key: take(key, cells.number) or 0 for key in sorted(self._columns.totals & by_key.keys())}
        most = take("max-hp", cells.hit_points)
        plain = take("hp", _hit_points_left if most else cells.hit_points)
        now, dice = take("current-hp", cells.number), take("hit-dice", _hit_dice)
        given = {key: self._ability(record, by_key.pop(key)) for key in self._rules.abilities.names if key in by_key}
        try:
            row.hit_points = _combined(plain, most, now, dice)
            row.fields = ability_scores.settle(self._rules, given, self._said)
            self._require_valid(row, row.fields)
        except Refusal as refusal:
            raise type(refusal)(f"{record.place} ({name}): {refusal}", refusal.additions) from None
        if not row.full_sheet and any(_SENTENCES.search(record.cells[each]) for each in by_key.get("traits", ())):
            record.kept |= {self._detail_header(each): record.cells[each] for each in by_key.pop("traits")}
        for key, columns in by_key.items():
            try:
                self._add(row, record, key, columns)
            except Refusal:
                about = field_for(self._rules, key)
                is_optional = about and (about.section == "fights" or about.part == "classes")
                if not (is_optional or (about and self._keeps_text and about.may_be_prose)):
                    raise
                for column in columns:
                    self._listing.partly_read(record, column, f"it does not fit the field {key}, and is only text")
        unused = (column for column in record.cells if column in self._columns.unused)
        details = {self._detail_header(column): record.cells[column] for column in unused} | record.kept
        if self._keeps_text or not row.full_sheet:
            creature = armed(self._rules, Creature(name, row.fields, details=details), record.paragraphs)
            body = {} if self._keeps_text else body_of(self._rules, creature)  # An entry's is read as it is brought in.
            row.fields, row.details = body | creature.fields, creature.details
        return row

    def _debt(self, text: str) -> int:
        owed = 0 if text == "0" else worth(self._rules, read_coins(self._rules, cells.purse(text)))
        if not 0 <= owed <= MAX_COINS:
            raise Refusal(f"A debt must be from 0 to {MAX_COINS:,} of the smallest coin.")
        return owed

    def _detail_header(self, column: int) -> str:
        """It must not pass for the field, on the screen or in an export."""
        header = self._listing.headers[column] or self._listing.label(column)
        return f"{header} text" if self._vocabulary.meaning(header) else header

    def _each(self, record: RawRecord, columns: list[int], read: Callable[[str, int], T]) -> list[T]:
        values = []
        for column in columns:
            text = record.cells[column]
            try:
                if isinstance(text, Faulty):
                    raise Refusal(_fault(text))
                values.append(read(self._on_one_line(text, column), column))
            except Refusal as refusal:
                raise Refusal(f"{self._listing.where(record, column)}: {refusal}") from None
        return values

    def _on_one_line(self, text: str, column: int) -> str:
        """Plain text, which can be saved. In a field that is a list, each line of a cell is an entry."""
        about = field_for(self._rules, self._columns.used[column].key)
        if not (isinstance(text, SeveralLines) and about and (about.has_definitions or about.kind == "list")):
            return str(text)
        entries = filter(None, (line.strip(" ,;") for line in text.lines))
        return ("; " if about.has_definitions else ",").join(entries)

    def _agreed(self, record: RawRecord, columns: list[int], read: Callable[[str, int], T]) -> T | None:
        """The value of a field, which several columns may give as long as they agree."""
        values = self._each(record, columns, read)
        for column, value in zip(columns[1:], values[1:], strict=True):
            if value != values[0]:
                first, other = (f"“{brief(record.cells[each])}”" for each in (columns[0], column))
                raise Refusal(
                    f"{self._listing.where(record, column)}: {other} is at odds with {first} under "
                    f"{self._listing.label(columns[0])}, which is the same field. Rename or delete one of the two."
                )
        return values[0] if values else None

    def _ability(self, record: RawRecord, columns: list[int]) -> ability_scores.Given:
        def read(text: str, column: int) -> ability_scores.Given:
            return ability_scores.read(self._rules, text, self._columns.used[column].kind)

        self._agreed(record, columns, lambda text, column: read(text, column).value)
        return self._each(record, columns[:1], read)[0]

    def _add(self, row: ImportedRow, record: RawRecord, key: str, columns: list[int]) -> None:
        def read(text: str, _: int) -> str:
            if key.startswith(COIN):
                return str(read_one_coin(self._rules, f"{cells.number(text)}{key.removeprefix(COIN)}")[1])
            self._require_valid(row, {key: (text := self._field_text(key, text))})
            return text

        headers = {fold(self._listing.headers[column]) for column in columns}
        if 1 < len(columns) == len(headers) and self._vocabulary.is_skill(key):
            # Spot and Listen may be one skill here.
            row.fields[key] = max(self._each(record, columns, read), key=int)
        elif key == "notes":
            row.fields[key] = " · ".join(dict.fromkeys(self._each(record, columns, read)))
        elif key.startswith(COIN):
            row.coins[key.removeprefix(COIN)] = int(self._agreed(record, columns, read) or 0)
        else:
            row.fields[key] = self._agreed(record, columns, read) or ""

    def _field_text(self, key: str, text: str) -> str:
        if key == "race" and text.lower().rstrip(".") in self._rules.races:
            return text.rstrip(".")
        about = field_for(self._rules, key)
        if key == "purse":
            return cells.purse(text)
        if about and about.part in ("gear", "tiers"):
            return cells.skills(text, self._vocabulary)
        if about and (not about.is_number or about.section == "fights"):
            return text
        return str(cells.number(text))

    def _require_valid(self, row: ImportedRow, given: dict[str, str]) -> None:
        blank = Character(id=NO_ONE, name=row.name, improvised=not row.full_sheet)
        fields.with_fields(self._rules, blank, given.items(), lambda _: 0)


def _fault(text: str) -> str:
    if text == UNCALCULATED:
        return "Its formula has no saved result. Open the file in a spreadsheet and save it again."
    return f"Its formula gives {text}. Mend it in the spreadsheet."


def _hit_points_left(text: str) -> HitPointCell:
    return HitPointCell(cells.number(text)) if cells.is_signed(text) and "/" not in text else cells.hit_points(text)


def _hit_dice(text: str) -> HitPointCell:
    if "d" not in text.lower():
        raise Refusal(f"“{brief(text)}” is not dice. Write them like 2d8+1.")
    return cells.hit_points(text)


def _combined(
    plain: HitPointCell | None, most: HitPointCell | None, now: int | None, dice: HitPointCell | None
) -> HitPointCell:
    """Beside Max HP, HP is what is left. Beside Current HP, it is the maximum."""
    if plain and most:
        if plain.dice or (plain.now is not None and plain.most != most.most):
            raise Refusal("It gives two different maximums of hit points. Keep one.")
        left = plain.most if plain.now is None else plain.now
        if now not in (None, left) and left != most.most:
            raise Refusal("It gives two different numbers of current hit points. Keep one.")
        now = left if now is None else now
    points = most or plain or dice or HitPointCell()
    points = points if now is None else points._replace(now=now)
    if points.now is not None and (points.most is None or points.now > points.most):
        raise Refusal(f"It has {points.now} hit points, which needs a maximum of at least as many.")
    return points
