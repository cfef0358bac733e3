"""Cutting the lower part of a stat block, or a table's cell, into its traits and actions."""

import re
from collections.abc import Sequence

from session_tui.exchange.statblocks.form import HIT_POINTS, MAX_PARAGRAPH, OTHER_TEXT, TRAITS, Paragraph
from session_tui.exchange.statblocks.lines import BlockLine, plain_lines
from session_tui.exchange.statblocks.phrases import loose
from session_tui.game.model.bestiary import BETWEEN_PARAGRAPHS, SECTIONS
from session_tui.names import fold

_OTHER_HEADINGS = {fold(each) for each in ("Lair Actions", "Regional Effects", "Mythic Actions", "Description")}
_SECTIONS = {fold(each): each for each in SECTIONS}
_WORD = r"(?:[^\W\d_a-z][\w'’/-]*)"
_NAME = rf"{_WORD}(?: (?:{_WORD}|of|the|and|or|in|to|from|with|a|an|on|for)){{0,6}}(?: ?\([^()]{{1,80}}\))?"
TITLE = re.compile(rf"({_NAME})\.(?!\d) ?")
_RUN_OF_WORDS = re.compile(r"[a-z\d]{18}|[a-z]{3}damage$")
"""A sentence that has lost its spaces, which would pass for a title of one word."""
_ATTACKS = loose("(?:Melee|Ranged)(?: or Ranged)? (?:Weapon |Spell )?Attack")
_SPELL_LIST = loose(r"(?:At will|\d/day|Cantrips|\d\w\w[-\s]?level)[^:]{0,20}:")
_NO_TITLES = {fold(each) for each in (HIT_POINTS, "Hit Point", "Advantage", "Disadvantage", "Speed", "Bonus Action")}
_WITHIN_AN_ACTION = loose(
    r"(?:hit(?: or miss)?|miss|trigger|response|(?:\w+ )?failure.*|success|\w+ saving throw|at will|cantrips.*)$"
)
"""Labels that some books set in bold, and that begin no new action."""
_BEFORE_A_COLON = re.compile(rf"({_NAME}): ?")
MAX_SPELL_LIST = 300


def is_a_section(text: str) -> bool:
    return fold(text).rstrip(":") in _SECTIONS


def begins_an_attack(line: BlockLine) -> bool:
    return bool(_ATTACKS.search(line.text, 0, MAX_SPELL_LIST))


def joined(before: str, after: str) -> str:
    """A hyphen between two small letters at a line's end is taken for a broken word."""
    if before.endswith("-") and before[-2:-1].isalnum():
        is_broken = before[-2].islower() and after[:1].islower()
        return (before[:-1] if is_broken else before) + after
    return f"{before} {after}".strip()


def _title(line: BlockLine, following: str, can_begin: bool) -> str:
    if line.title:
        return line.title
    named = _BEFORE_A_COLON.match(line.text)
    name = line.bold or (named[1] if named else "")
    if name and not _ATTACKS.match(name) and not _WITHIN_AN_ACTION.match(name):
        is_an_action = _ATTACKS.match(line.text.removeprefix(name).lstrip(": ")) or fold(name) == "multiattack"
        if is_an_action or (line.bold and can_begin and line.text != name):
            return name
    # A title's brackets may open or close on the next line.
    is_broken = following.startswith("(") or line.text.count("(") > line.text.count(")")
    text = joined(line.text, following) if is_broken else line.text
    found = TITLE.match(text)
    if not found or fold(found[1]) in _NO_TITLES or _RUN_OF_WORDS.search(found[1].partition("(")[0]):
        return ""
    return found[1] if can_begin or _ATTACKS.match(text[found.end() :] or following) else ""


def paragraphs_in(lines: Sequence[BlockLine], section: str = TRAITS) -> list[Paragraph]:
    """`section` is the one that the lines begin in."""
    paragraphs: list[Paragraph] = []
    is_marked = any(line.title for line in lines)
    current: Paragraph | None = None
    # Headings at the end are those of the next group of creatures.
    lines = lines[: max((at + 1 for at, line in enumerate(lines) if not line.is_heading), default=0)]
    for at, line in enumerate(lines):
        key = fold(line.text).rstrip(":")
        if key in _SECTIONS and line.text[0].isupper():
            section, current = _SECTIONS[key], None
            continue
        if line.is_heading or (key in _OTHER_HEADINGS and line.text[0].isupper()):
            section, current = OTHER_TEXT, Paragraph(OTHER_TEXT, "", f"{line.text}:")
            paragraphs.append(current)
            continue
        before = current.text if current else "."
        is_ended = before.endswith((".", ":", "!", "”", ".)")) or _SPELL_LIST.search(
            before[-MAX_SPELL_LIST:].rpartition(". ")[2]
        )
        following = lines[at + 1].text if at + 1 < len(lines) else ""
        title = _title(line, following, bool(is_ended) and not is_marked)
        if current is None or title or len(current.text) > MAX_PARAGRAPH:
            current = Paragraph(section, title, "")
            paragraphs.append(current)
        current.text = joined(current.text, line.text)
    for paragraph in paragraphs:
        paragraph.text = paragraph.text.removeprefix(paragraph.title).lstrip(".: ")
        paragraph.title = re.sub(r"\. ?\(", " (", paragraph.title)
    return paragraphs


def paragraphs_of_cell(section: str, text: str) -> list[Paragraph]:
    """A cell may have its paragraphs on lines, in HTML, or run together."""
    lines = plain_lines(text.replace(BETWEEN_PARAGRAPHS, "\n"))
    return paragraphs_in([each for line in lines for each in _sentences(line)], section)


def _sentences(line: BlockLine) -> list[BlockLine]:
    """The line, broken before each sentence, since any of them may be a title."""
    first, *rest = re.split(r"(?<=\.) (?=[A-Z])", line.text)
    return [line._replace(text=first), *map(BlockLine, rest)]
