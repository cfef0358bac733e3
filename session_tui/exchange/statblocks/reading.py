"""From a text to the bestiary entries in it, with an account of what was read as a rule."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from session_tui.errors import Refusal
from session_tui.exchange.formats.foreign import refuse_other_kinds
from session_tui.exchange.statblocks import layout, plugins
from session_tui.exchange.statblocks.entries import StatBlock, as_written, entry_of
from session_tui.exchange.statblocks.features import Retelling
from session_tui.exchange.statblocks.form import WrittenCreature
from session_tui.exchange.statblocks.lines import BlockLine, Fence, pieces
from session_tui.files import decode, read_bytes
from session_tui.game.deeds.lines import Tone
from session_tui.game.notebook.markup import split_front_matter
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.text import clean, counted, with_count

MAX_CHARACTERS = 5_000_000
MAX_PREVIEWED = 20
MARKED_UP = (".md", ".markdown")
NONE_FOUND = "No stat block was found. One begins with a name, then its Armor Class and Hit Points, each on a line."


@dataclass
class BlockReading:
    """All that came of reading a text, or the pages of a vault."""

    blocks: list[StatBlock] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """A sentence for each piece of the text that is in no entry."""
    found: int = 0
    """How many blocks there are, with those that are left out."""
    encounters: list[plugins.WrittenEncounter] = field(default_factory=list)


class _Gatherer:
    """Fills one reading, in which no two creatures or encounters have one name."""

    def __init__(self, rules: Ruleset, retell: Retelling) -> None:
        self.reading = BlockReading()
        self._rules, self._retell = rules, retell
        self._blocks: dict[str, StatBlock] = {}
        self._titles: dict[str, int] = {}

    def add(self, form: WrittenCreature, what: str) -> None:
        self.reading.found += 1
        try:
            if not form.name:
                raise Refusal("It has no name. Put one on the line above its size and type.")
            block = entry_of(self._rules, form, self._retell)
        except Refusal as refusal:
            self.reading.skipped.append(f"Left out {what}. {refusal}")
            return
        if self._blocks.setdefault(fold(block.creature.name), block) is block:
            self.reading.blocks.append(block)
        else:
            self.reading.skipped.append(f"Left out {what}, a second {block.creature.name}. Rename one.")

    def add_fences(self, text: str, file: str, title: str) -> list[BlockLine]:
        """Read the plugins' blocks, which are named after the heading above if need be. Gives the other lines."""
        lines, found = [], self.reading.found
        for piece in pieces(text):
            if isinstance(piece, Fence):
                self._add_fence(piece, file, title)
            else:
                lines.append(piece)
                title = piece.text if layout.names_a_creature(piece) else title
        front = split_front_matter(text)[0].strip().strip("-")
        if found == self.reading.found and re.search(r"(?m)^statblock: *true", front):
            self._add_fence(Fence("statblock", front, 0), file, title)
        return lines

    def _add_fence(self, fence: Fence, file: str, title: str) -> None:
        try:
            if fence.kind.startswith("encounter"):
                for encounter in plugins.encounters(fence, file, title):
                    self._add_encounter(encounter)
            else:
                for form in plugins.creature_forms(fence, file, title, list(self._rules.abilities.names)):
                    self.add(form, f"the block at {file}:{fence.line}")
        except Refusal as refusal:
            self.reading.found += 1
            self.reading.skipped.append(f"Left out a block. {refusal}")

    def _add_encounter(self, encounter: plugins.WrittenEncounter) -> None:
        """A second of one title gets a number."""
        title = encounter.title
        while fold(title) in self._titles:
            self._titles[fold(encounter.title)] += 1
            title = f"{encounter.title[:70]} {self._titles[fold(encounter.title)]}"
        self._titles[fold(title)] = 1
        self.reading.found += 1
        self.reading.encounters.append(encounter._replace(title=title))


def read(rules: Ruleset, text: str, retell: Retelling = as_written, file: str = "") -> BlockReading:
    """The stat blocks of a text, plain or in a plugin's block, and its encounters."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"Stat blocks can have at most {MAX_CHARACTERS:,} characters at once.")
    gatherer = _Gatherer(rules, retell)
    lines = gatherer.add_fences(text, file or "text", Path(file).stem or "Unnamed")
    forms, before = layout.forms_in(lines, list(rules.abilities.names))
    if forms and before:
        gatherer.reading.skipped.append(f"Left out {counted(before, 'line')} before the first stat block.")
    for number, form in enumerate(forms, 1):
        gatherer.add(form, f"stat block {number}")
    return gatherer.reading


def read_pages(rules: Ruleset, pages: Mapping[str, str]) -> BlockReading:
    """The plugins' blocks in a vault's pages, which are given by their paths. Plain text is not searched."""
    gatherer = _Gatherer(rules, as_written)
    for path, text in pages.items():
        if re.search("(?i)statblock|[`~] *encounter", text):
            gatherer.add_fences(text, path, path.rpartition("/")[2])
    return gatherer.reading


def read_file(rules: Ruleset, path: Path, encoding: str) -> BlockReading | None:
    """None for a file that may be a table instead."""
    suffix = path.suffix.lower()
    if suffix not in (*MARKED_UP, ".txt", ".text", ".html", ".htm", ""):
        return None
    try:
        file, content = clean(path.name), read_bytes(path, 4 * MAX_CHARACTERS)
        refuse_other_kinds(content, file)
        text, assumed = decode(content, file, encoding)
        reading = read(rules, text, file=file)
    except Refusal:
        if suffix in MARKED_UP:
            raise
        return None
    if assumed:
        reading.skipped.append(f"It is not Unicode, so it is read as {assumed}. If letters look wrong, add encoding=.")
    return reading if reading.found or suffix in MARKED_UP else None


def at_most(notes: list[str]) -> list[str]:
    """As many as are worth reading, and a count of the others."""
    more = len(notes[MAX_PREVIEWED:])
    return [*notes[:MAX_PREVIEWED], *([f"and {more:,} more like these"] if more else [])]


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
    for encounter in reading.encounters[:MAX_PREVIEWED]:
        members = ", ".join(with_count(each.alias or each.entry, each.copies) for each in encounter.members)
        yield f"Encounter {encounter.title}: {members}", "heading"
    if more := len(reading.blocks[MAX_PREVIEWED:]):
        yield f"and {more:,} more", "note"
    yield from ((line, "note") for line in at_most(reading.skipped) or ([] if reading.found else [NONE_FOUND]))
