"""Finding the stat blocks in a text, and each one's statistics and paragraphs. No number is read here."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from session_tui.exchange.statblocks.form import (
    ARMOR_CLASS,
    HIT_POINTS,
    IMMUNITIES,
    INITIATIVE,
    MAX_PARAGRAPH,
    OTHER_TEXT,
    PROFICIENCY,
    RESISTANCES,
    SAVES,
    SKILLS,
    VULNERABILITIES,
    Paragraph,
    WrittenCreature,
)
from session_tui.exchange.statblocks.lines import BlockLine
from session_tui.exchange.statblocks.paragraphs import TITLE, begins_an_attack, is_a_section, joined, paragraphs_in
from session_tui.exchange.statblocks.phrases import SIZE, loose, one_of
from session_tui.game.model.bestiary import CHALLENGE
from session_tui.names import fold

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
_NO_NAMES = loose(r"(?:stat block|statistics|stats|game statistics|description|lore|tactics|combat|5e)s?:?$")
"""Headings that stand between a creature's name and its numbers."""
_KIND = f"{SIZE}.*,"
_CAPITALISED = re.compile(r"[^\W_a-z]\S*(?: (?:[^\sa-z]\S*|of|the|and|or|in|to|from|with|a|an|on|for))*")
MAX_LINES_TO_HIT_POINTS = 4
MAX_TOP_LINES = 300
MAX_NAME_WORDS = 8


class _Start(NamedTuple):
    """Where the parts of a block's top stand among the lines."""

    first: int
    kind: int
    stats: int
    name: str


def _label(text: str) -> tuple[str, str]:
    for label, pattern in _LABELS.items():
        if text[:1].isupper() and (found := loose(f"(?:{pattern}) :? ").match(text)):
            return label, text[found.end() :]
    return "", text


def names_a_creature(line: BlockLine) -> bool:
    return line.is_heading and not is_a_section(line.text) and not _NO_NAMES.match(line.text)


def _could_be_a_name(line: BlockLine) -> bool:
    """Not a sentence, nor the line of size and type."""
    count = len(line.text.split())
    is_sentence = count > MAX_NAME_WORDS or (count > 3 and line.text.endswith((".", "!", "”", '"')))
    return not (line.is_heading or is_sentence or loose(_KIND).match(line.text))


def _is_set_as_a_name(line: BlockLine) -> bool:
    """Whether a line under a heading is a name of its own, and not a motto or a source."""
    is_short = len(line.text.split()) <= 3 or _CAPITALISED.fullmatch(line.text)
    return line.bold == line.text or bool(is_short and not line.is_italic and not re.search(r":|\.$", line.text))


def _start(lines: Sequence[BlockLine], armor: int, floor: int) -> _Start:
    """The top of the block that has this Armor Class. The lines before `floor` are an earlier block's."""
    stats = armor
    while stats > floor and not lines[stats - 1].is_heading and _is_an_early_stat(lines[stats - 1].text):
        stats -= 1
    # The line of size and type may be broken in two, or missing. A name too may begin with a size.
    sized = (at for at in (stats - 1, stats - 2) if at >= 0 and loose(SIZE if at else _KIND).match(lines[at].text))
    kind = next((at for at in sized if not any(line.is_heading for line in lines[at:stats])), stats)
    above = lines[kind - 1] if kind > floor else BlockLine("")
    headings = (at for at in reversed(range(floor, kind)) if lines[at].is_heading)
    heading = next((at for at in headings if not _NO_NAMES.match(lines[at].text)), None)
    is_named = bool(above.text) and _could_be_a_name(above)
    if heading is not None and names_a_creature(lines[heading]) and not (is_named and _is_set_as_a_name(above)):
        return _Start(heading, kind, stats, lines[heading].text)
    return _Start(kind - 1, kind, stats, above.text) if is_named else _Start(kind, kind, stats, "")


def _is_an_early_stat(text: str) -> bool:
    """Some layouts put these above the Armor Class."""
    label, value = _label(text)
    return label in (INITIATIVE, CHALLENGE, PROFICIENCY) and value.lstrip("+-−–")[:1].isdigit()


def _starts(lines: Sequence[BlockLine]) -> Iterator[_Start]:
    floor = 0
    for at, line in enumerate(lines):
        near = (part for each in lines[at : at + MAX_LINES_TO_HIT_POINTS] for part in _RUN_TOGETHER.split(each.text))
        if loose(_LABELS[ARMOR_CLASS]).match(line.text) and any(_label(each)[0] == HIT_POINTS for each in near):
            yield _start(lines, at, floor)
            floor = at + 1


def _with_whole_labels(lines: Sequence[BlockLine]) -> list[BlockLine]:
    """A narrow column can break the two labels by which a block is found."""
    whole: list[BlockLine] = []
    for line in lines:
        if whole and whole[-1].text in ("Armor", "Hit") and line.text.startswith(("Class", "Points")):
            whole[-1] = BlockLine(f"{whole[-1].text} {line.text}")
        else:
            whole.append(line)
    return whole


def forms_in(lines: Sequence[BlockLine], abilities: Sequence[str]) -> tuple[list[WrittenCreature], int]:
    """The blocks, and how many lines come before the first."""
    lines = _with_whole_labels(lines)
    starts = list(_starts(lines))
    forms = []
    for start, end in zip(starts, [*(each.first for each in starts[1:]), len(lines)], strict=False):
        form = WrittenCreature(start.name, " ".join(line.text for line in lines[start.kind : start.stats]))
        body = lines[start.stats : end]
        # In plain text, such as “Guards” above Guard is all that marks the heading of a group.
        group = fold(body[-1].text).removesuffix("s") if body[2:] and end < len(lines) else ""
        body = body[:-1] if len(group) > 2 and group.isalpha() and group in fold(lines[end].text) else body
        form.paragraphs = paragraphs_in(body[_read_stats(form, body, abilities) :])
        for line in lines[start.first + 1 : start.kind]:
            if not form.kind and loose(rf"{SIZE}\s[^.]*$").match(line.text):
                form.kind = line.text
            elif not line.is_heading:
                form.paragraphs.append(Paragraph(OTHER_TEXT, "", line.text))
        forms.append(form)
    return forms, starts[0].first if starts else len(lines)


def _read_stats(block: WrittenCreature, lines: Sequence[BlockLine], abilities: Sequence[str]) -> int:
    """Fill in the block's statistics and abilities. Gives how many lines they take."""
    names, last = one_of([*abilities, "mod", "save", "ability", "score"]), ""
    table = loose(rf"(?:{names}|[-+−–—()\d\s])+")
    for at, line in enumerate(lines):
        is_stat = _label(line.text)[0]
        is_titled = line.title or (TITLE.match(line.text) and (CHALLENGE in block.stats or not is_stat))
        is_titled = is_titled or (not is_stat and begins_an_attack(line))
        if at == MAX_TOP_LINES or len(line.text) > MAX_PARAGRAPH:
            return at
        if line.is_heading or is_a_section(line.text) or (is_titled and not table.fullmatch(line.text)):
            return at
        for text in _RUN_TOGETHER.split(line.text):
            label, value = _label(text)
            if label:
                block.add(label, value)
                last = label
            elif table.fullmatch(text) and (not last or (not block.abilities and text[:1].isalpha())):
                block.abilities, last = f"{block.abilities} {text}", ""
            elif not last:
                block.abilities += f" {text}"
            elif last in (CHALLENGE, PROFICIENCY) and re.search(r"\)$|^\+\d+$", block.stats[last]):
                return at
            else:
                block.stats[last] = joined(block.stats[last], text)
    return len(lines)
