"""Drawing from a random table: rolling for a row, and then for the dice and the tables in that row."""

import re

from session_tui.dice.model import Dice
from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed, plain_sum
from session_tui.game.model.ids import PageId
from session_tui.game.model.notebook import NotebookPage
from session_tui.game.notebook import markup
from session_tui.game.notebook.links import LINK, WikiLink, read_link
from session_tui.game.notebook.pages import Notebook
from session_tui.game.notebook.table_numbers import FORMULA, covers, read_dice
from session_tui.game.notebook.table_reading import RandomTable, table_in
from session_tui.game.page_names import split_target
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.text import brief, clean, listed

MAX_DEPTH = 12
MAX_DRAWS = 100
MAX_RESULT = 4000
MAX_THROWS = 200

_IN_A_CELL = re.compile(
    rf"{LINK.pattern}|(?i:`dice(?:-mod|[+-])?: *(?P<roller>[^`]*)`)"
    # A capital D needs its count, since D4 may be a room.
    rf"|`?(?<![\w'’])(?!D)(?P<dice>(?i:{FORMULA}))(?!\w)`?"
)
_ROLLER_FLAGS = re.compile(r"\|(?:no)?(?:dice|form|render|round|avg|none|paren|signed)\b", re.IGNORECASE)
_ROLLER_LINK = re.compile(r"(?:(?P<times>[0-9d+ -]*?)d? ?)(?P<link>\[\[.*\]\])(?:\|(?P<column>.+))?")


def _table_at(page: NotebookPage, text: str, place: str) -> RandomTable | None:
    if place.startswith("^") and place[1:].casefold() not in markup.block_ids(text):
        raise Refusal(f"{page.title} has no block “{place}”.")
    try:
        return table_in(text, place)
    except Refusal as refusal:
        raise Refusal(f"{page.title} cannot be drawn from. {refusal}") from None


def table_of(notebook: Notebook, page: NotebookPage, place: str = "") -> RandomTable:
    """The page's table, or the one under that heading or with that ^id."""
    text = notebook.text(page)
    if table := _table_at(page, text, place):
        return table
    if place and not place.startswith("^") and markup.section(text, place) is None:
        raise Refusal(f"{page.title} has no heading “{place}”.")
    where = f"{page.title}#{place}" if place else page.title
    raise Refusal(f"{where} has no table or list to draw from. Give it a table whose first column is headed d6.")


class _Draw:
    """One draw, with all the tables that it leads to."""

    def __init__(self, tx: Transaction) -> None:
        self._tx, self._notebook = tx, Notebook(tx)
        self._draws = self._throws = 0
        self.working: list[Deed] = []

    def from_table(self, page: NotebookPage, table: RandomTable, depth: int, column: str = "") -> str:
        title = page.title
        self._draws += 1
        if depth > MAX_DEPTH or self._draws > MAX_DRAWS:
            raise Refusal(
                f"{title} leads to tables that go on calling each other. "
                f"A draw can go {MAX_DEPTH} tables deep, and use {MAX_DRAWS} in all."
            )
        cells = self._row(title, table)
        if column:
            if fold(column) not in (columns := list(map(fold, table.columns))):
                raise Refusal(f"{title} has no column “{column}”. It has {listed(table.columns) or 'none'}.")
            cells = (cells[columns.index(fold(column))],)
        text = re.sub(r"(?i)<br ?/?>", " ", " · ".join(filter(None, cells))).replace("\\|", "|")
        result = _IN_A_CELL.sub(lambda found: self._filled(found, page, depth), text)
        if len(result) > MAX_RESULT:
            raise Refusal(f"That draw from {title} comes to more than {MAX_RESULT:,} characters. Shorten its rows.")
        return result

    def _row(self, title: str, table: RandomTable) -> tuple[str, ...]:
        if not table.dice:
            return table.rows[self._throw(parse_dice(f"d{len(table.rows)}"), title) - 1 if table.rows[1:] else 0].cells
        total = self._throw(table.dice, title)
        rows = [row.cells for row in table.rows if covers(row.totals, total)]
        if len(rows) != 1:
            fault, advice = (f"{len(rows)} rows", "Leave it to one") if rows else ("no row", "Add one")
            raise Refusal(f"{title} has {fault} for {total}, which its {table.dice.text} came to. {advice}.")
        return rows[0]

    def _throw(self, dice: Dice, purpose: str) -> int:
        self._throws += 1
        if self._throws > MAX_THROWS:
            raise Refusal(f"A draw can roll at most {MAX_THROWS} times.")
        thrown = self._tx.cup.throw_or_take_total(dice)
        self.working.append(Deed("table-rolled", name=purpose, roll=plain_sum(thrown, dice.text)))
        return thrown.total

    def _filled(self, found: re.Match[str], on: NotebookPage, depth: int) -> str:
        if found["dice"]:
            return str(self._throw(read_dice(found["dice"]), ""))
        if found["roller"] is not None:
            return self._by_roller(_ROLLER_FLAGS.sub("", found["roller"]).strip(), on, depth)
        link = read_link(found)
        page, place = self._behind(link, on)
        # A person's page may well have a list in it, and a link to them means the person.
        if not page or (_is_someone_or_somewhere(self._tx, page) and not place):
            return link.label
        table = _table_at(page, self._notebook.text(page), place)
        if table and (table.dice or table.is_whole_page or place.startswith("^")):
            return self.from_table(page, table, depth + 1)
        return link.label

    def _behind(self, link: WikiLink, on: NotebookPage) -> tuple[NotebookPage | None, str]:
        page = self._notebook.index.behind(link.target, on)
        return page, "" if page and fold(page.title) == fold(link.target) else split_target(link.target)[1]

    def _by_roller(self, formula: str, on: NotebookPage, depth: int) -> str:
        """What Obsidian's Dice Roller writes: dice, or a table with how often to roll and which column to read."""
        asked = _ROLLER_LINK.fullmatch(formula)
        link = LINK.fullmatch(asked["link"]) if asked else None
        if not (asked and link):
            try:
                dice = read_dice(formula)
            except Refusal:
                raise Refusal(f"{on.title} has “dice: {brief(formula)}”, which is neither dice nor a link.") from None
            return str(self._throw(dice, ""))
        page, place = self._behind(read_link(link), on)
        if not page:
            raise Refusal(f"{on.title} rolls on “{read_link(link).target}”, and there is no such page.")
        table, count = table_of(self._notebook, page, place), asked["times"].strip() or "1"
        times = int(count[:9]) if count.isdigit() else self._throw(read_dice(count), "")
        return ", ".join(self.from_table(page, table, depth + 1, asked["column"] or "") for _ in range(times))


def _is_someone_or_somewhere(tx: Transaction, page: NotebookPage) -> bool:
    return page.is_scene or any(who.name == page.title for who in tx.state.characters.values())


def draw(tx: Transaction, page_id: PageId, heading: str = "") -> str:
    """Roll on a page's table, tell the GM alone, and give the result."""
    notebook, drawing = Notebook(tx), _Draw(tx)
    page = notebook.index.by_id.get(page_id)
    if page is None:
        raise Refusal("The page to draw from is no longer in the notebook.")
    result = clean(drawing.from_table(page, table_of(notebook, page, heading), 1))
    tx.record(Deed("drew", name=page.title, ref=page.id, text=result, parts=tuple(drawing.working)))
    return result
