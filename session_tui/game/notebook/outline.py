"""The blocks of a page, as markdown-it finds them: where a paragraph, an item, a list or a section ends.

People write Markdown loosely, so each end is also reckoned by the look of the lines, and the later of the two counts.
Lines are counted from 0, and an end is the first line that is no longer part of the thing.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from session_tui.game.notebook.markup import tokens

Stretch = tuple[int, int]
"""Where some text begins and ends, in characters."""

MAX_WRAPPED = 10
"""A sentence of more lines than this is taken to begin with its paragraph."""

MARKERS = re.compile(r"(?:[ >\t]|(?:[-*+]|[0-9]{1,9}[.)])[ \t]|\[[ xX]\][ \t])*+")
"""What begins a line of a quotation or a list."""
UNDERLINE = re.compile(r" {0,3}(=+|-+)[ \t]*$")
_PLAIN_HEADING = re.compile(r"#+[ \t]")
"""Of the real headings, only those that nobody could mistake end a section, so that a doubt hides more."""
_GOES_ON = re.compile(r"[ \t]+\S|>|[a-z]")
_HAS_LABEL = re.compile(r"[^:.!?]{1,30}:")
_INTRODUCES = re.compile(r":[*_ \t]*$")
_IS_EMPHASISED = re.compile(r"[*_].*[*_][ \t]*$")
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][rst])(?<!\bMrs)[.!?…][\"'”’)*_]{0,5}[ \t]+")
_LISTS = ("bullet_list", "ordered_list")


class MarkdownBlock(NamedTuple):
    kind: str
    """As markdown-it names it: paragraph, heading, fence, tr, list_item and so on."""
    first: int
    end: int
    depth: int


class MarkdownHeading(NamedTuple):
    level: int
    is_underlined: bool


class Outline:
    """One text, with the blocks that each of its lines is in."""

    def __init__(self, text: str) -> None:
        self.text, self.lines = text, text.split("\n")
        self.bare = [line[found.end() :] if (found := MARKERS.match(line)) else line for line in self.lines]
        """The lines without their markers."""
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self._blocks: list[list[MarkdownBlock]] = [[] for _ in self.lines]
        self.headings: dict[int, MarkdownHeading] = {}
        """By the last line of their words."""
        self.named_fences: list[MarkdownBlock] = []
        """The blocks of code that name a language."""
        for token in tokens(text):
            if token.map and token.type != "inline":
                block = MarkdownBlock(token.type.removesuffix("_open"), token.map[0], token.map[1], token.level)
                for blocks in self._blocks[block.first : block.end]:
                    blocks.append(block)
                if block.kind == "heading":
                    is_underlined = token.markup in "=-"
                    self.headings[block.end - 1 - is_underlined] = MarkdownHeading(int(token.tag[1]), is_underlined)
                elif block.kind == "fence" and token.info.strip():
                    self.named_fences.append(block)
        self._blank = self._next_line(lambda at: not self.lines[at].strip(" \t"))
        self._written = self._next_line(lambda at: bool(self.lines[at].strip()))
        self._fresh = self._next_line(lambda at: not _GOES_ON.match(self.lines[at]))
        self._labelled = self._next_line(lambda at: bool(_HAS_LABEL.match(self.bare[at])))
        self._title = self._next_line(self._begins_a_part)
        self._concluded = self._next_line(
            lambda at: self._blank[at + 1] == at + 1 != self._blank[at] + 1 and not _INTRODUCES.search(self.lines[at])
        )
        self._section_ends: dict[tuple[int, bool], list[int]] = {}

    def _next_line(self, is_wanted: Callable[[int], bool]) -> list[int]:
        """For each line, the first from there on that is wanted."""
        found = [len(self.lines)] * (len(self.lines) + 2)
        for at in reversed(range(len(self.lines))):
            found[at] = at if is_wanted(at) else found[at + 1]
        return found

    def _begins_a_part(self, line: int) -> bool:
        block = self.block(line)
        return bool(block and block.first == line and (block.kind in ("heading", "hr") or self.is_title(line)))

    def start(self, line: int) -> int:
        return self._starts[line]

    def line_at(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def up_to(self, end: int) -> int:
        """The place where the text before that line ends."""
        return self._starts[min(end, len(self.lines))] - 1

    def block(self, line: int, *kinds: str) -> MarkdownBlock | None:
        """The innermost that the line is in, of these kinds or of any."""
        blocks = self._blocks[line] if line < len(self.lines) else []
        return next((block for block in reversed(blocks) if not kinds or block.kind in kinds), None)

    def is_title(self, line: int) -> bool:
        """Whether it stands for a heading: it is all bold, or ends in a colon."""
        return bool(_IS_EMPHASISED.match(self.lines[line].lstrip(" >\t")) or _INTRODUCES.search(self.lines[line]))

    def sentence_start(self, place: int) -> int:
        """A row of a table and a heading count as one sentence."""
        line = self.line_at(place)
        if self.block(line, "tr", "heading"):
            return self.start(line)
        paragraph = self.block(line, "paragraph")
        for _ in range(MAX_WRAPPED):
            words = self.up_to(line + 1) - len(self.bare[line])
            if ends := [found.end() for found in _SENTENCE_END.finditer(self.text, words, place)]:
                return ends[-1]
            is_wrapped = paragraph and line > paragraph.first and self.bare[line][:1].islower()
            if not is_wrapped or re.search(r":|[.!?…]\W{0,5}$", self.lines[line - 1]):
                return self.start(line)
            line -= 1
            place = self.up_to(line + 1)
        return self.start(paragraph.first if paragraph else line)

    def blank_after(self, line: int) -> int:
        return self._blank[line + 1]

    def written_after(self, line: int) -> int:
        return self._written[line + 1]

    def run_end(self, line: int) -> int:
        """The end of the lines that go on from this one: those indented, quoted, or beginning with a small letter."""
        return self._fresh[line + 1]

    def section_end(self, line: int, level: int, is_underlined: bool = False) -> int:
        """An underlined heading ends only another such, since a rule under a sentence makes one by accident."""
        if (level, is_underlined) not in self._section_ends:
            self._section_ends[level, is_underlined] = [
                at for at, each in self.headings.items() if each.level <= level and self._ends(at, is_underlined)
            ] + [len(self.lines)]
        ends = self._section_ends[level, is_underlined]
        return ends[min(bisect_right(ends, line + is_underlined), len(ends) - 1)]

    def _ends(self, heading: int, may_have_line: bool) -> bool:
        if self.block(heading, "blockquote", "list_item"):
            return False
        if self.headings[heading].is_underlined:
            return may_have_line and self.lines[heading + 1][0] in "=-"
        return bool(_PLAIN_HEADING.match(self.lines[heading]))

    def introduced_end(self, line: int) -> int:
        """The end of what a line such as “Clues:” introduces: the block below it, and a list to its last item."""
        below = self.written_after(line)
        end = min(self._concluded[below] + 1, len(self.lines))
        whole = self.block(below, *_LISTS, "fence")
        return max(end, whole.end if whole and whole.first == below else 0)

    def part_end(self, line: int) -> int:
        """The end of what stands under a title that is no heading. Paragraphs go on to the next title."""
        below = self.block(at := self.written_after(line))
        is_prose = below and below.kind == "paragraph" and below.first == at and not below.depth
        return max(self.introduced_end(line), self._title[at + 1] if is_prose else 0)

    def passage_end(self, line: int) -> int:
        """The end of what a line begins: its paragraph as far as the next label, and any list that hangs from it."""
        end = self.run_end(line)
        if paragraph := self.block(line, "paragraph"):
            end = max(end, min(paragraph.end, self._labelled[line + 1]))
            if (item := self.block(line, "list_item")) and item.first == paragraph.first:
                end = max(end, item.end)
            if end == paragraph.end:
                below = self._written[end] if _INTRODUCES.search(self.lines[end - 1]) else end
                hanging = self.block(below, *_LISTS)
                end = hanging.end if hanging and hanging.first == below else end
        return end
