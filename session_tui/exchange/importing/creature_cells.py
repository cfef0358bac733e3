"""Finding a creature's actions and defences among a row's cells, for the reader of stat blocks to make them rules."""

from collections.abc import Mapping
from functools import lru_cache

from session_tui.exchange.formats.listing import MAX_COLUMNS, SeveralLines
from session_tui.exchange.statblocks import form as labels
from session_tui.exchange.statblocks.entries import entry_of
from session_tui.exchange.statblocks.form import Paragraph, WrittenCreature, bare_key
from session_tui.exchange.statblocks.lines import plain_text
from session_tui.exchange.statblocks.paragraphs import paragraphs_of_cell
from session_tui.game.bestiary import creatures
from session_tui.game.model.bestiary import CHALLENGE, SECTIONS, Creature
from session_tui.game.sheets.field_table import keys_in
from session_tui.rules.model import Ruleset
from session_tui.structs import replace

MAX_CELL = 50_000
_ACTING = ("weapons", "spells", "pools")


@lru_cache(maxsize=MAX_COLUMNS)
def label_of(header: str) -> str:
    """What a column says of fighting, if anything. A cell that was partly read has “text” after its header."""
    key = bare_key(header).removesuffix("text")
    return labels.ARMOR_CLASS if key == "armorclass" else labels.label_for(key)


def _form(creature: Creature, paragraphs: list[Paragraph] | None) -> WrittenCreature:
    form = WrittenCreature(creature.name, paragraphs=list(paragraphs or []))
    for header, text in creature.details.items():
        if (label := label_of(header)) in ("", CHALLENGE) or len(text) > MAX_CELL:
            continue
        lines = text.lines if isinstance(text, SeveralLines) else [text]
        if label in labels.DEFENCES:
            form.add(label, plain_text(", ".join(lines)))
        elif label not in SECTIONS:
            form.stats[label] = str(text)
        elif paragraphs is None:
            form.paragraphs += paragraphs_of_cell(label, "\n".join(lines))
    return form


def _readable(header: str, text: str, read: Mapping[str, str]) -> str:
    """A cell of paragraphs in HTML is kept without its tags."""
    return read.get(label_of(header), str(text)) if label_of(header) in SECTIONS and "</" in text else str(text)


def armed(rules: Ruleset, creature: Creature, paragraphs: list[Paragraph] | None = None) -> Creature:
    """With the attacks and defences that its details state. `paragraphs` are its actions, if the file lists them apart.

    A column such as weapons, from an export, is that field, and then the paragraphs are only text.
    """
    keys = keys_in(rules, "fights")
    exported = {h: str(text) for h, text in creature.details.items() if h in keys and creatures.fits(rules, h, text)}
    given = exported | creature.fields
    creature = replace(creature, details={h: text for h, text in creature.details.items() if h not in exported})
    form = _form(creature, [] if "weapons" in given else paragraphs)
    fields, read = given, dict[str, str]()
    if form.stats or form.paragraphs:
        block = entry_of(rules, form, known=given)
        fields, read = block.creature.fields, block.creature.details
        if form.paragraphs and not block.can_act:  # Empty attacks would only hide the plain bonus.
            plain = entry_of(rules, replace(form, paragraphs=[]), known=given).creature.fields
            fields = {key: text for key, text in fields.items() if key not in _ACTING} | plain
    details = {header: _readable(header, text, read) for header, text in creature.details.items()}
    return replace(creature, fields=fields, details=details)
