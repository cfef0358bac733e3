"""The blocks that Obsidian's plugins draw: a creature in `statblock` or `ad-statblock`, a fight in `encounter`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from session_tui.dice.notation import DICE_WORD, parse_dice
from session_tui.dice.odds import mean
from session_tui.errors import Refusal
from session_tui.exchange.statblocks import keyed, layout
from session_tui.exchange.statblocks.form import ARMOR_CLASS, HIT_POINTS, WrittenCreature, bare_key
from session_tui.exchange.statblocks.lines import Fence, plain_lines, with_title_as_heading
from session_tui.game.notebook.links import LINK, read_link
from session_tui.game.roster import MAX_COPIES
from session_tui.grammar.readers import tidy_name, whole_number
from session_tui.rules.yamlfile import read_yaml
from session_tui.text import brief

_SETTINGS = (
    "statblock",
    "layout",
    "dice",
    "render",
    "columns",
    "columnwidth",
    "columnheight",
    "forcecolumns",
    "image",
    "bestiary",
)
"""How Fantasy Statblocks is to draw a block."""
_NUMBERS = ("hp", "ac", "initiative", "xp")
"""What may follow a name in an encounter, in this order."""


class EncounterMember(NamedTuple):
    """One line of an encounter's list."""

    entry: str
    copies: int
    hidden: bool
    alias: str
    """What these copies are called, if not by the entry's name."""
    fields: dict[str, str]
    """Where they differ from the entry."""


class WrittenEncounter(NamedTuple):
    """An encounter as a page gives it. Nobody has looked for its creatures in the bestiary yet."""

    title: str
    members: list[EncounterMember]
    remarks: list[str]
    """A sentence for each thing that could not be taken as it is written."""


def _as_words(found: re.Match[str]) -> str:
    """The plugins allow links and pictures, which are no YAML. With a comma, [[Wolf, Grey]] is a list in a list."""
    link = read_link(found)
    return "" if link.is_embed else found[0] if "," in found[0] else link.label


def _data(text: str, file: str, lines_before: int) -> dict[str, Any]:
    text = LINK.sub(_as_words, text)
    try:
        document = read_yaml(text, file, ignores_tags=True)
    except Refusal:  # It is refused again, with the line that the fault has in the file.
        document = read_yaml("\n" * lines_before + text, file, ignores_tags=True)
    if document.faults:
        raise Refusal(f"{file}:{document.faults[0].line + lines_before}: {document.faults[0].problem}")
    if not isinstance(document.data, dict):
        raise Refusal(f"{file}:{lines_before}: This block has no keys, such as “name:”.")
    return document.data


def creature_forms(fence: Fence, file: str, name: str, abilities: Sequence[str]) -> list[WrittenCreature]:
    """The creatures of a `statblock` or `ad-statblock`. `name` is for one that has none of its own.

    A block that only shows a creature from elsewhere gives none, and one that cannot be read is refused.
    """
    if fence.kind == "ad-statblock" and (
        forms := layout.forms_in(plain_lines(with_title_as_heading(fence.text)), abilities)[0]
    ):
        forms[0].name = forms[0].name or name
        return forms
    data = _data(fence.text, file, fence.line)
    form = keyed.form_of({key: value for key, value in data.items() if bare_key(key) not in _SETTINGS})
    if form.base and not (form.name or form.stats or form.abilities or form.paragraphs):
        return []
    if not (form.base or form.stats.keys() & {HIT_POINTS, ARMOR_CLASS}):
        raise Refusal(f"{file}:{fence.line}: This block has no hit points or armor class. Give it hp: and ac:.")
    form.name = form.name or keyed.words(form.others.pop("title", "")) or form.base or name
    details = {key.replace("_", " ").capitalize(): keyed.words(value) for key, value in form.others.items()}
    form.stats |= {header: text for header, text in details.items() if text and header not in form.stats}
    return [form]


def encounters(fence: Fence, file: str, title: str) -> Iterator[WrittenEncounter]:
    """Those of an `encounter` block, which has `---` between several. `title` is for one that has no name."""
    line = fence.line
    for text in re.split(r"(?m)^---+[ \t]*$", fence.text):
        if text.strip():
            data, remarks = _data(text, file, line), list[str]()
            try:
                members = [_member(each, remarks) for each in keyed.as_list(data.get("creatures")) if each]
                if not members:
                    raise Refusal("This encounter has no creatures. List them under “creatures:”, as in “- 2: Wolf”.")
                yield WrittenEncounter(tidy_name(keyed.words(data.get("name")) or title, "title"), members, remarks)
            except Refusal as refusal:
                raise Refusal(f"{file}:{line}: {refusal}") from None
        line += text.count("\n")


def _member(item: Any, remarks: list[str]) -> EncounterMember:
    """From “Wolf”, “3: Wolf”, “3: Wolf, 20, 13, hidden”, “[[Wolf, Grey], 20]”, or keys such as creature: and hp:."""
    count = "1"
    if isinstance(item, dict) and item and re.match(f"[0-9]|{DICE_WORD}", first := next(iter(item))):
        count, item = first, item[first] or {key: value for key, value in item.items() if key != first}
    elif isinstance(item, str) and (counted := re.fullmatch("([0-9][^:]*): *(.+)", item)):
        count, item = counted.groups()
    if isinstance(item, dict):
        entry, alias = keyed.words(item.get("creature")), keyed.words(item.get("name"))
        values = [keyed.words(item.get(key)) for key in ("hp", "ac", "mod", "xp")]
        values += [key for key in ("hidden", "friendly", "ally") if item.get(key)]
    else:
        head, *rest = (item or [""]) if isinstance(item, list) else keyed.words(item).split(",")
        entry, alias = [*map(keyed.words, head if isinstance(head, list) else [head]), "", ""][:2]
        values = [keyed.words(each) for each in rest]
    entry, flags = tidy_name(entry or alias), [each for each in values if re.fullmatch("[A-Za-z]+", each)]
    numbers = [each for each in values if each not in flags]
    if numbers[len(_NUMBERS) :]:
        raise Refusal(f"{entry} has more numbers than hit points, armor class, initiative and XP.")
    remarks += [f"“{brief(each)}” after {entry} is not used." for each in flags if each.lower() != "hidden"]
    if "d" in count.lower():
        dice, count = count, str(max(1, int(mean(parse_dice(count)))))
        remarks.append(f"{brief(dice)} of {entry} became {count}, the average.")
    return EncounterMember(
        entry,
        whole_number(count, f"The number of {entry}", 1, MAX_COPIES),
        "hidden" in map(str.lower, flags),
        alias and tidy_name(alias),
        {key: text for key, text in zip(_NUMBERS, numbers, strict=False) if text},
    )
