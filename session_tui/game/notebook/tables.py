"""Random tables: a page's table whose first column is headed by dice, or else its list."""

import re
from functools import lru_cache
from typing import NamedTuple

from session_tui.dice.model import Dice
from session_tui.dice.notation import DICE_WORD, parse_dice
from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed, plain_sum
from session_tui.game.model.ids import PageId
from session_tui.game.model.notebook import NotebookPage
from session_tui.game.notebook import markup
from session_tui.game.notebook.pages import Notebook
from session_tui.game.transaction import Transaction
from session_tui.text import clean, plain_signs

MAX_DEPTH = 12
MAX_DRAWS = 100
MAX_RESULT = 4000
MAX_THROWS = 200

_HEADER_DICE = re.compile(r"(?<![a-z0-9])[0-9]*d(?:[0-9]+|%)(?:k[hl][0-9]*)?(?: ?[+-] ?[0-9]*d?[0-9]+)*(?![a-z])", re.I)
_IN_A_CELL = re.compile(
    rf"{markup.LINK.pattern}|"
    rf"(?:`dice: *)?(?<![\w'’])({DICE_WORD}(?:k[hl][0-9]*)?(?: ?[+*×x-] ?[0-9]*d?[0-9]+)*)(?!\w)`?"
)
_RANGE = re.compile(r"([0-9]{1,9})(?: ?(?:-|to|\.\.) ?([0-9]{1,9})| ?(\+|or more|or higher)| ?(-|or less|or lower))?")
_BOUND = re.compile(r"(<=?|≤|>=?|≥) ?([0-9]{1,9})")


class RandomTable(NamedTuple):
    dice: Dice | None
    """Without dice, each row is as likely as the next."""
    rows: tuple[tuple[str, str], ...]
    """The numbers that give each, and its text."""
    is_whole_page: bool
    """There is no prose beside it."""


@lru_cache(maxsize=64)
def table_in(text: str) -> RandomTable | None:
    """The first table with dice, or else the first list, or else the first table."""
    from markdown_it import MarkdownIt  # Only a draw pays for the import.

    text = re.sub(r"(?m)^[ \t]*%%|%%[ \t]*$", "", markup.split_front_matter(text)[1].replace("\xa0", " "))
    text = markup.LINK.sub(lambda found: re.sub(r"\\?\|", r"\\|", found[0]), text)
    tokens = MarkdownIt("commonmark").enable("table").disable("inline").parse(text)
    grids: list[list[list[str]]] = []
    lists: list[list[str]] = []
    inside, has_prose, list_level = "", False, None
    for token in tokens:
        if token.type == "table_open":
            grids.append([])
        elif token.type == "tr_open":
            grids[-1].append([])
        elif token.type.endswith("_list_open") and list_level is None:
            lists.append([])
            list_level = token.level
        elif token.type.endswith("_list_close") and token.level == list_level:
            list_level = None
        elif token.type == "list_item_open" and token.level - 1 == list_level:
            lists[-1].append("")
        elif token.type == "inline" and inside in ("th_open", "td_open"):
            grids[-1][-1].append(token.content)
        elif token.type == "inline" and list_level is not None:
            lists[-1][-1] = f"{lists[-1][-1]}; {token.content}".removeprefix("; ")
        elif token.type == "inline":
            has_prose |= inside != "heading_open"
        inside = token.type
    grids = [grid for grid in grids if grid[1:]]
    for header, *rows in grids:
        if dice := _HEADER_DICE.search(plain_signs(header[0])):
            return RandomTable(parse_dice(dice[0]), tuple((row[0], _joined(row[1:])) for row in rows), not has_prose)
    choices = next(iter(lists), None) or (grids and [_joined(row) for row in grids[0][1:]])
    return RandomTable(None, tuple(("", each) for each in choices), not has_prose) if choices else None


def _joined(cells: list[str]) -> str:
    return " · ".join(filter(None, cells))


def _covers(cell: str, total: int) -> bool:
    """Whether a first cell such as 3–5, 96-00, 1, 2 or 11+ has the total."""

    def number(digits: str) -> int:
        return 10 ** len(digits) if len(digits) > 1 and not int(digits) else int(digits)

    for part in plain_signs(cell).lower().split(","):
        part = part.strip(" *_`.")
        if bound := _BOUND.fullmatch(part):
            limit, is_inclusive = int(bound[2]), bound[1] not in ("<", ">")
            if (total < limit if bound[1][0] in "<≤" else total > limit) or (is_inclusive and total == limit):
                return True
        elif found := _RANGE.fullmatch(part):
            first, last = int(found[1]) if found[2] else number(found[1]), number(found[2] or found[1])
            if (found[4] or first <= total) and (found[3] or total <= last):
                return True
    return False


def table_of(notebook: Notebook, page: NotebookPage, heading: str = "") -> RandomTable:
    text = notebook.text(page)
    part = markup.section(text, heading) if heading else text
    if part is None:
        raise Refusal(f"{page.title} has no heading “{heading}”.")
    if table := table_in(part):
        return table
    raise Refusal(f"{page.title} has no table or list to draw from. Give it a table whose first column is headed d6.")


class _Draw:
    """One draw, with all the tables that it leads to."""

    def __init__(self, tx: Transaction) -> None:
        self._tx, self._notebook = tx, Notebook(tx)
        self._draws = self._throws = 0
        self.working: list[Deed] = []

    def from_table(self, title: str, table: RandomTable, depth: int) -> str:
        self._draws += 1
        if depth > MAX_DEPTH or self._draws > MAX_DRAWS:
            raise Refusal(
                f"{title} leads to tables that go on calling each other. "
                f"A draw can go {MAX_DEPTH} tables deep, and use {MAX_DRAWS} in all."
            )
        if table.dice:
            total = self._throw(table.dice, title)
            text = next((text for numbers, text in table.rows if _covers(numbers, total)), None)
            if text is None:
                raise Refusal(f"{title} has no row for {total}, which its {table.dice.text} came to. Add one.")
        elif table.rows[1:]:
            text = table.rows[self._throw(parse_dice(f"d{len(table.rows)}"), title) - 1][1]
        else:
            text = table.rows[0][1]
        result = _IN_A_CELL.sub(lambda found: self._filled(found, page_title=title, depth=depth), text)
        if len(result) > MAX_RESULT:
            raise Refusal(f"That draw from {title} comes to more than {MAX_RESULT:,} characters. Shorten its rows.")
        return result

    def _throw(self, dice: Dice, purpose: str) -> int:
        self._throws += 1
        if self._throws > MAX_THROWS:
            raise Refusal(f"A draw can roll at most {MAX_THROWS} times.")
        thrown = self._tx.cup.throw_or_take_total(dice)
        self.working.append(Deed("table-rolled", name=purpose, roll=plain_sum(thrown, dice.text)))
        return thrown.total

    def _filled(self, found: re.Match[str], page_title: str, depth: int) -> str:
        if found[3]:
            return str(self._throw(parse_dice(found[3]), ""))
        link = markup.read_link(found)
        name, _, heading = link.target.partition("#")
        page = self._notebook.index.behind(name or page_title)
        text = self._notebook.text(page)
        heading = "" if heading.startswith("^") else heading
        table = table_in((markup.section(text, heading) or "") if heading else text)
        # A person's page may well have a list in it, and a link to them means the person.
        if page and table and (table.dice or table.is_whole_page) and not _is_someone_or_somewhere(self._tx, page):
            return self.from_table(page.title, table, depth + 1)
        return link.label


def _is_someone_or_somewhere(tx: Transaction, page: NotebookPage) -> bool:
    return page.is_scene or any(who.name == page.title for who in tx.state.characters.values())


def draw(tx: Transaction, page_id: PageId, heading: str = "") -> str:
    """Roll on a page's table, tell the GM alone, and give the result."""
    notebook, drawing = Notebook(tx), _Draw(tx)
    page = notebook.index.by_id.get(page_id)
    if page is None:
        raise Refusal("The page to draw from is no longer in the notebook.")
    result = clean(drawing.from_table(page.title, table_of(notebook, page, heading), 1))
    tx.record(Deed("drew", name=page.title, ref=page.id, text=result, parts=tuple(drawing.working)))
    return result
