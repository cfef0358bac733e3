"""Finding the random table in a page's Markdown. What is meant as one and cannot be read is refused."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from session_tui.dice.model import Dice
from session_tui.errors import Refusal
from session_tui.game.notebook import markup
from session_tui.game.notebook import table_numbers as numbers
from session_tui.game.notebook.links import LINK, with_wiki_links
from session_tui.game.notebook.table_numbers import Totals
from session_tui.text import brief

_OWN_NUMBERS = "\x01"
"""Ends the numbers that an item was written with, which Markdown would drop. No page has one of its own."""
_NUMBERED = re.compile(rf"([ >\t]*)([*_]*{numbers.ANY}[*_]*)([.):][*_]*[ \t]+| - | – | — |[ \t]+)(?=\S)", re.I)
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
_HEADS_ROLLS = re.compile(r"\b(?:roll\w*|die|dice|result|[dw][0-9]*)\b|%", re.IGNORECASE)


class TableRow(NamedTuple):
    """One thing that a table can give."""

    totals: Totals
    cells: tuple[str, ...]


class RandomTable(NamedTuple):
    """A table or a list, ready to be rolled on."""

    dice: Dice | None
    """Without dice, each row is as likely as the next."""
    rows: tuple[TableRow, ...]
    columns: tuple[str, ...] = ()
    """The headers of its cells."""
    is_whole_page: bool = False
    """There is no prose beside it."""


@dataclass
class _Block:
    """A table, a list or a paragraph. An item of a list is a row of one cell."""

    kind: str
    lines: range
    lead: str
    """The paragraph or heading above it, which may name its dice."""
    rows: list[list[str]] = field(default_factory=list)


def table_in(text: str, place: str = "") -> RandomTable | None:
    """The first that has dice or ranges, or else the first list or table. `place` is a heading or a ^block's id."""
    if place.startswith("^"):
        return _table_in(text, place[1:].casefold())
    return _table_in((markup.section(text, place) or "") if place else text, "")


@lru_cache(maxsize=64)
def _table_in(text: str, block_id: str) -> RandomTable | None:
    text = re.sub(r"(?m)^[ \t]*%%|%%[ \t]*$", "", markup.split_front_matter(text)[1].replace("\xa0", " "))
    text = LINK.sub(lambda found: re.sub(r"\\?\|", r"\\|", found[0]), with_wiki_links(text))
    lines = text.split("\n")
    at = markup.block_ids(text).get(block_id)
    blocks = _blocks("\n".join(_with_own_numbers([markup.BLOCK_ID.sub("", line) for line in lines])))
    is_whole_page = all(block.kind != "paragraph" for block in blocks)
    if block_id:
        blocks = [block for block in blocks if at is not None and block.lines.start <= at][-1:]
    tables_first = sorted(blocks, key=lambda block: block.kind == "list")
    table = next(filter(None, map(_rolled, tables_first)), None) or _picked(blocks)
    return table and table._replace(is_whole_page=is_whole_page)


def _with_own_numbers(lines: list[str]) -> Iterator[str]:
    """Each numbered line as an item of a list, since Markdown knows no item 3-4."""
    found = [None if _UNESCAPED_BAR.search(line) else _NUMBERED.match(line) for line in lines]
    at = 0
    while at < len(lines):
        end = next((n for n in range(at, len(lines)) if not found[n]), len(lines))
        run = [each for each in found[at:end] if each]
        # “2 wolves” is no row 2, unless it stands among ranges.
        has_ranges = bool(run[1:]) and any(not each[2].strip("*_").isdigit() for each in run)
        for each in run:
            is_item = has_ranges or each[3].strip() or "\t" in each[3]
            item = f"{each[1]}1. {each[2].strip('*_')}{_OWN_NUMBERS}{each.string[each.end() :]}"
            yield item if is_item else each.string
        yield from lines[end : end + 1]
        at = end + 1


def _blocks(text: str) -> list[_Block]:
    blocks: list[_Block] = []
    lead, inside = "", ""
    grid = listing = None
    level = 0
    for token in markup.tokens(text):
        lines = range(*token.map) if token.map else range(0)
        if token.type == "table_open":
            blocks.append(grid := _Block("table", lines, lead))
        elif token.type == "tr_open" and grid:
            grid.rows.append([])
        elif token.type.endswith("_list_open") and not listing:
            blocks.append(listing := _Block("list", lines, lead))
            level = token.level
        elif token.type.endswith("_list_close") and token.level == level:
            listing, lead = None, ""
        elif token.type == "table_close":
            lead = ""
        elif token.type == "list_item_open" and listing and token.level == level + 1:
            listing.rows.append([""])
        elif token.type == "inline" and grid and inside in ("th_open", "td_open"):
            grid.rows[-1].append(token.content)
        elif token.type == "inline" and listing:
            before = listing.rows[-1][0]
            listing.rows[-1][0] = f"{before}; {token.content.split(_OWN_NUMBERS, 1)[-1]}" if before else token.content
        elif token.type == "inline":
            lead = token.content
            blocks += [] if inside == "heading_open" else [_Block("paragraph", lines, "", [[lead]])]
        inside = token.type
    return blocks


def _rolled(block: _Block) -> RandomTable | None:
    """The block as a table with dice, if it is meant as one."""
    if block.kind == "table":
        return _rolled_grid(block) if block.rows[1:] else None
    if block.kind == "list":
        return _rolled_list(block)
    text = block.rows[0][0]
    heads = (_UNESCAPED_BAR.split(line.strip("| "))[0] for line in text.split("\n")[:-1] if _UNESCAPED_BAR.search(line))
    if any(numbers.DICE.search(head) and len(head) < 20 for head in heads):
        raise Refusal("Its table needs a row such as |---|---| under the header, with as many cells as the header.")
    if "<table" in text.lower() and numbers.DICE.search(text):
        raise Refusal("Its table is HTML. Write it in Markdown, with | between the cells.")
    return None


def _rolled_list(block: _Block) -> RandomTable | None:
    items = [row[0] for row in block.rows]
    if _OWN_NUMBERS in items[0]:
        pairs = [item.partition(_OWN_NUMBERS)[::2] for item in items]
    else:
        found = [each for item in items if (each := _NUMBERED.match(item))]
        is_marked = all(each[3].strip() or "*" in each[2] for each in found)
        pairs = [(each[2], each.string[each.end() :]) for each in found]
        if len(found) < max(2, len(items)) or not (is_marked or numbers.are_a_run(each[2] for each in found)):
            return None
        if not is_marked and all(number.isdigit() for number, _ in pairs) and not numbers.DICE.search(block.lead):
            return None
    rows = _rows([[number, text] for number, text in pairs])
    totals = [row.totals for row in rows]
    dice = numbers.dice_fitting(totals, block.lead)
    written, first = [number for number, _ in pairs], totals[0][0][0]
    if all(number.strip("*_").isdigit() for number in written):
        # Markdown numbers a list by itself. But one that begins at 2 or 3 is meant for several dice.
        is_meant = first in (2, 3) and len(rows) > 3 and numbers.are_a_run(written)
    else:  # Years and hours are numbers too.
        is_meant = first <= 3 or bool(numbers.DICE.search(block.lead))
    if not dice and not is_meant:
        return None
    return RandomTable(dice or numbers.dice_implied(totals), rows)


def _rolled_grid(block: _Block, needs_header: bool = True) -> RandomTable | None:
    header, *body = block.rows
    if not body[1:] and header[2:] and numbers.DICE.search(header[0]) and all(map(numbers.totals_in, header[1:])):
        header, *body = map(list, zip(header, *body, strict=True))

    def is_numbered(column: int) -> bool:
        return 2 * sum(bool(numbers.totals_in(row[column])) for row in body) >= len(body)

    rolled = [at for at, cell in enumerate(header) if numbers.heads_dice(cell) and (not at or is_numbered(at))]
    if not rolled:
        has_ranges = any(numbers.totals_in(row[0]) and not row[0].strip("*_. ").isdigit() for row in body)
        is_headed = _HEADS_ROLLS.search(header[0]) or numbers.DICE.search(block.lead) if needs_header else has_ranges
        if not (is_headed and header[1:] and is_numbered(0)):
            return None
        rows = _rows(body)
        totals = [row.totals for row in rows]
        dice = numbers.dice_fitting(totals, block.lead)
        if not dice and needs_header and not _HEADS_ROLLS.search(header[0]):
            return None
        return RandomTable(dice or numbers.dice_implied(totals), rows, tuple(header[1:]))
    first = rolled[0]
    if not any(numbers.totals_in(row[first]) for row in body):
        return _unnumbered(header, body)
    width = len(header) // len(rolled)
    if rolled[1:] and all(header[at] == header[0] and at == n * width for n, at in enumerate(rolled)):
        # A long table, folded into columns side by side.
        body = [row[at : at + width] for at in rolled for row in body if any(row[at : at + width])]
        header = header[:width]
    elif rolled[1:]:
        raise Refusal("Its table has several columns of dice. Give each a table of its own.")
    rows = _rows([[row[first], *row[:first], *row[first + 1 :]] for row in body])
    dice = numbers.dice_of_header(header[first], [row.totals for row in rows])
    return RandomTable(dice, rows, (*header[:first], *header[first + 1 :]))


def _unnumbered(header: list[str], body: list[list[str]]) -> RandomTable:
    """Under dice, rows without numbers will do if there is one for each total."""
    dice = numbers.dice_of_header(header[0], [])
    totals = numbers.each_total(dice)
    if len(totals) != len(body):
        raise Refusal(f"Its {len(body)} rows have no numbers for {dice.text}. Begin each with some, such as 1-3.")
    rows = (TableRow(((total, total),), tuple(row)) for total, row in zip(totals, body, strict=True))
    return RandomTable(dice, tuple(rows), tuple(header))


def _rows(body: Sequence[Sequence[str]]) -> tuple[TableRow, ...]:
    """Each begins with its numbers. A row with none goes on from the one above, and a dash is never rolled."""
    rows: list[TableRow] = []
    for first, *cells in body:
        if totals := numbers.totals_in(first):
            rows.append(TableRow(totals, tuple(cells)))
        elif not first and rows:
            joined = (" ".join(filter(None, both)) for both in zip(rows[-1].cells, cells, strict=True))
            rows[-1] = rows[-1]._replace(cells=tuple(joined))
        elif first.strip("-–— "):
            raise Refusal(f"Its row “{brief(first)}” has no numbers that can be read. Write them as 3, 4-6 or 7+.")
    return tuple(rows)


def _picked(blocks: list[_Block]) -> RandomTable | None:
    """The first list, or else the first table."""
    if listing := next((block for block in blocks if block.kind == "list"), None):
        return RandomTable(None, tuple(TableRow((), (row[0].split(_OWN_NUMBERS, 1)[-1],)) for row in listing.rows))
    if grid := next((block for block in blocks if block.kind == "table" and block.rows[1:]), None):
        rows = tuple(TableRow((), tuple(row)) for row in grid.rows[1:])
        return _rolled_grid(grid, needs_header=False) or RandomTable(None, rows, tuple(grid.rows[0]))
    return None
