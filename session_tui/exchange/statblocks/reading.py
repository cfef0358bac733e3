"""From a text to the bestiary entries in it, with an account of what was read as a rule."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.exchange.statblocks import figures, layout
from session_tui.exchange.statblocks.actions import ActionReader
from session_tui.exchange.statblocks.features import BlockPart, Features, Retelling
from session_tui.exchange.statblocks.lines import plain_lines
from session_tui.files import decode, read_bytes
from session_tui.game.deeds.lines import Tone
from session_tui.game.model.bestiary import BETWEEN_PARAGRAPHS, CHALLENGE, SECTIONS, Creature
from session_tui.game.sheets.field_table import field_for
from session_tui.grammar.readers import tidy_name
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.text import clean, counted

MAX_CHARACTERS = 5_000_000
MAX_PREVIEWED = 20
MARKED_UP = (".md", ".markdown")
NONE_FOUND = "No stat block was found. One begins with a name, then its Armor Class and Hit Points, each on a line."


class StatBlock(NamedTuple):
    creature: Creature
    parts: list[BlockPart]


class BlockReading(NamedTuple):
    """All that came of reading one text."""

    blocks: list[StatBlock]
    skipped: list[str]
    """A sentence for each piece of the text that is in no entry."""
    found: int
    """How many blocks there are, with those that are left out."""


def as_written(_title: str, unread: str) -> str:
    return unread


def _entry(rules: Ruleset, actions: ActionReader, block: layout.RawBlock, retell: Retelling) -> StatBlock:
    name = tidy_name(block.name.title().replace("'S", "'s") if block.name.isupper() else block.name)
    top, details = list(figures.figures(rules, block)), figures.identity(block)
    given = {key: text for figure in top for key, text in figure.fields.items()}
    dice = given.pop(figures.HIT_DICE, "")
    details |= {each.label: each.unread for each in top if each.label != CHALLENGE}
    parts = [
        BlockPart("", each.label, ", ".join(f"{key} {text}" for key, text in each.fields.items()), each.unread)
        for each in top
    ]
    parts += Features(rules, actions, retell, given).read(block.paragraphs)
    for section in SECTIONS:
        own = (each for each in block.paragraphs if each.section == section)
        details[section] = BETWEEN_PARAGRAPHS.join(f"{p.title}. {p.text}" if p.title else p.text for p in own)
    known = {key: text for key, text in given.items() if field_for(rules, key)}
    return StatBlock(Creature(name, known, dice, {header: text for header, text in details.items() if text}), parts)


def read(rules: Ruleset, text: str, retell: Retelling = as_written) -> BlockReading:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"Stat blocks can have at most {MAX_CHARACTERS:,} characters at once.")
    blocks, before = layout.blocks_in(list(plain_lines(text)), list(rules.abilities.names))
    skipped = [f"Left out {counted(before, 'line')} before the first stat block."] if blocks and before else []
    found: dict[str, StatBlock] = {}
    actions = ActionReader(rules)
    for number, block in enumerate(blocks, 1):
        try:
            entry = _entry(rules, actions, block, retell)
        except Refusal as refusal:
            skipped.append(f"Left out stat block {number}, for the line above its size and type. {refusal}")
            continue
        if found.setdefault(fold(entry.creature.name), entry) is not entry:
            skipped.append(f"Left out stat block {number}, a second {entry.creature.name}. Rename one.")
    return BlockReading(list(found.values()), skipped, len(blocks))


def read_file(rules: Ruleset, path: Path, encoding: str) -> BlockReading | None:
    """None for a file that may be a table instead."""
    suffix = path.suffix.lower()
    if suffix not in (*MARKED_UP, ".txt", ".text", ".html", ""):
        return None
    try:
        text, assumed = decode(read_bytes(path, 4 * MAX_CHARACTERS), clean(path.name), encoding)
        reading = read(rules, text)
    except Refusal:
        if suffix in MARKED_UP:
            raise
        return None
    if assumed:
        reading.skipped.append(f"It is not Unicode, so it is read as {assumed}. If letters look wrong, add encoding=.")
    return reading if reading.found or suffix in MARKED_UP else None


def preview(reading: BlockReading) -> Iterator[tuple[str, Tone]]:
    """Each part of each block, marked as a rule or as text."""
    for block in reading.blocks[:MAX_PREVIEWED]:
        creature = block.creature
        rating = creature.challenge and f"challenge {creature.challenge}"
        yield " · ".join(filter(None, [creature.name, creature.kind, rating])), "heading"
        for part in block.parts:
            name = part.name or part.section
            if part.rule:
                yield f"rule  {name}: {part.rule}", "plain"
            if part.text:
                yield f"text  {name}: {part.text}", "detail"
    if more := len(reading.blocks[MAX_PREVIEWED:]):
        yield f"and {more:,} more", "note"
    yield from ((line, "note") for line in reading.skipped[:MAX_PREVIEWED] or ([] if reading.blocks else [NONE_FOUND]))
