"""Finding the stat blocks in a text, and each one's statistics and paragraphs. No number is read here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from session_tui.exchange.statblocks.lines import BlockLine
from session_tui.exchange.statblocks.phrases import SIZE, loose, one_of
from session_tui.game.model.bestiary import CHALLENGE, SECTIONS
from session_tui.names import fold

TRAITS, _, BONUS_ACTIONS, REACTIONS, LEGENDARY_ACTIONS, OTHER_TEXT = SECTIONS
ARMOR_CLASS, HIT_POINTS, INITIATIVE, PROFICIENCY = "Armor Class", "Hit Points", "Initiative", "Proficiency Bonus"
SAVES, SKILLS = "Saving Throws", "Skills"
RESISTANCES, IMMUNITIES, VULNERABILITIES = "Resistances", "Immunities", "Vulnerabilities"
_LABELS = {
    ARMOR_CLASS: r"(?:Armou?r Class|AC)(?= :? \d)",
    HIT_POINTS: r"(?:Hit Points|HP)(?= :? \d)",
    INITIATIVE: r"Initiative(?= :? [-+−–\d])",
    "Speed": "Speed",
    SAVES: "Saving Throws|Saves",
    SKILLS: "Skills",
    RESISTANCES: "(?:Damage )?Resistances?",
    IMMUNITIES: "(?:Damage |Condition )?Immunities",
    VULNERABILITIES: "(?:Damage )?Vulnerabilities",
    "Gear": "Gear",
    "Senses": "Senses",
    "Languages": "Languages",
    CHALLENGE: r"Challenge(?: Rating)?|CR(?= :? [-—–\d]| None)",
    PROFICIENCY: r"Proficiency Bonus",
}
_RUN_TOGETHER = re.compile(
    r"(?<=[\d).])\s?(?=Initiative|Hit ?Points|HP ?\d|Speed ?\d|Proficiency ?Bonus|STR ?(?:DEX|\d))"
)
_OTHER_HEADINGS = {fold(each) for each in ("Lair Actions", "Regional Effects", "Mythic Actions", "Description")}
_SECTIONS = {fold(each): each for each in SECTIONS}
_WORD = r"(?:[^\W\d_a-z][\w'’/-]*)"
_TITLE = re.compile(
    rf"({_WORD}(?: (?:{_WORD}|of|the|and|or|in|to|from|with|a|an|on|for)){{0,6}}(?: ?\([^()]{{1,80}}\))?)\.(?!\d) ?"
)
_RUN_OF_WORDS = re.compile(r"[a-z\d]{18}|[a-z]{3}damage$")
"""A sentence that has lost its spaces, which would pass for a title of one word."""
_ATTACKS = loose("(?:Melee|Ranged)(?: or Ranged)? (?:Weapon |Spell )?Attack")
_SPELL_LIST = loose(r"(?:At will|\d/day|Cantrips|\d\w\w[-\s]?level)[^:]{0,20}:")
_NO_TITLES = {fold(each) for each in (HIT_POINTS, "Hit Point", "Advantage", "Disadvantage", "Speed", "Bonus Action")}
MAX_LINES_TO_HIT_POINTS = 4
MAX_TOP_LINES = 300
MAX_SPELL_LIST = 300
MAX_PARAGRAPH = 4000
"""A longer one is kept as text, and not searched for rules."""


@dataclass
class Paragraph:
    section: str
    title: str
    text: str


@dataclass
class RawBlock:
    """One stat block, cut into its parts and still all text."""

    name: str
    kind: str = ""
    """Its line of size, type and alignment."""
    stats: dict[str, str] = field(default_factory=dict)
    abilities: str = ""
    paragraphs: list[Paragraph] = field(default_factory=list)


def _joined(before: str, after: str) -> str:
    """A hyphen between two small letters at a line's end is taken for a broken word."""
    if before.endswith("-") and before[-2:-1].isalnum():
        is_broken = before[-2].islower() and after[:1].islower()
        return (before[:-1] if is_broken else before) + after
    return f"{before} {after}".strip()


def _label(text: str) -> tuple[str, str]:
    for label, pattern in _LABELS.items():
        if text[:1].isupper() and (found := loose(f"(?:{pattern}) :? ").match(text)):
            return label, text[found.end() :]
    return "", text


def _starts(lines: Sequence[BlockLine]) -> Iterator[tuple[int, int]]:
    """Where each block's name and its Armor Class stand."""
    for at, line in enumerate(lines):
        near = (part for each in lines[at : at + MAX_LINES_TO_HIT_POINTS] for part in _RUN_TOGETHER.split(each.text))
        if loose(_LABELS[ARMOR_CLASS]).match(line.text) and any(_label(each)[0] == HIT_POINTS for each in near):
            # The line of size and type may be broken in two, or missing. A name too may begin with a size.
            sized = (n for n in (1, 2) if at > n and loose(SIZE).match(lines[at - n].text))
            yield at - 1 - next((n for n in sized if not lines[at - n].is_heading), 0), at


def blocks_in(lines: Sequence[BlockLine], abilities: Sequence[str]) -> tuple[list[RawBlock], int]:
    """The blocks, and how many lines come before the first."""
    starts = list(_starts(lines))
    blocks = []
    for (first, armor), (end, _) in zip(starts, [*starts[1:], (len(lines), 0)], strict=False):
        is_nameless = first < 0 or (first == armor - 1 and loose(f"{SIZE}.*,").match(lines[first].text))
        block = RawBlock("" if is_nameless else lines[first].text)
        block.kind = " ".join(line.text for line in lines[first + 1 : armor])
        body = lines[armor:end]
        # In plain text, such as “Guards” above Guard is all that marks the heading of a group.
        group = fold(body[-1].text).removesuffix("s") if body[2:] and end < len(lines) else ""
        body = body[:-1] if len(group) > 2 and group.isalpha() and group in fold(lines[end].text) else body
        _read_paragraphs(block, body[_read_stats(block, body, abilities) :])
        blocks.append(block)
    return blocks, max(0, starts[0][0]) if starts else len(lines)


def _read_stats(block: RawBlock, lines: Sequence[BlockLine], abilities: Sequence[str]) -> int:
    """Fill in the block's statistics and abilities. Gives how many lines they take."""
    names, last = one_of([*abilities, "mod", "save", "ability", "score"]), ""
    table = loose(rf"(?:{names}|[-+−–—()\d\s])+")
    for at, line in enumerate(lines):
        is_titled = line.title or (_TITLE.match(line.text) and (CHALLENGE in block.stats or not _label(line.text)[0]))
        if at == MAX_TOP_LINES or len(line.text) > MAX_PARAGRAPH:
            return at
        if line.is_heading or fold(line.text) in _SECTIONS or (is_titled and not table.fullmatch(line.text)):
            return at
        for text in _RUN_TOGETHER.split(line.text):
            label, value = _label(text)
            if label:
                block.stats[label] = f"{block.stats[label]}; {value}".strip() if label in block.stats else value
                last = label
            elif table.fullmatch(text) and (not last or (not block.abilities and text[:1].isalpha())):
                block.abilities, last = f"{block.abilities} {text}", ""
            elif not last:
                block.abilities += f" {text}"
            elif last in (CHALLENGE, PROFICIENCY) and re.search(r"\)$|^\+\d+$", block.stats[last]):
                return at
            else:
                block.stats[last] = _joined(block.stats[last], text)
    return len(lines)


def _title(line: BlockLine, following: str, can_begin: bool) -> str:
    if line.title:
        return line.title
    # A title's brackets may open or close on the next line.
    is_broken = following.startswith("(") or line.text.count("(") > line.text.count(")")
    text = _joined(line.text, following) if is_broken else line.text
    found = _TITLE.match(text)
    if not found or fold(found[1]) in _NO_TITLES or _RUN_OF_WORDS.search(found[1].partition("(")[0]):
        return ""
    return found[1] if can_begin or _ATTACKS.match(text[found.end() :] or following) else ""


def _read_paragraphs(block: RawBlock, lines: Sequence[BlockLine]) -> None:
    section, is_marked = TRAITS, any(line.title for line in lines)
    current: Paragraph | None = None
    while lines and lines[-1].is_heading:  # The heading of the next group of creatures.
        lines = lines[:-1]
    for at, line in enumerate(lines):
        key = fold(line.text).rstrip(":")
        if key in _SECTIONS and line.text[0].isupper():
            section, current = _SECTIONS[key], None
            continue
        if line.is_heading or (key in _OTHER_HEADINGS and line.text[0].isupper()):
            section, current = OTHER_TEXT, Paragraph(OTHER_TEXT, "", f"{line.text}:")
            block.paragraphs.append(current)
            continue
        before = current.text if current else "."
        is_ended = before.endswith((".", ":", "!", "”", ".)")) or _SPELL_LIST.search(
            before[-MAX_SPELL_LIST:].rpartition(". ")[2]
        )
        following = lines[at + 1].text if at + 1 < len(lines) else ""
        title = _title(line, following, bool(is_ended) and not is_marked)
        if current is None or title or len(current.text) > MAX_PARAGRAPH:
            current = Paragraph(section, title, "")
            block.paragraphs.append(current)
        current.text = _joined(current.text, line.text)
    for paragraph in block.paragraphs:
        paragraph.text = paragraph.text.removeprefix(paragraph.title).lstrip(". ")
