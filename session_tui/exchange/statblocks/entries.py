"""The one reader that makes a creature's form into rules, whichever kind of file the form was found in."""

from collections.abc import Mapping
from typing import NamedTuple

from session_tui.exchange.statblocks import figures, third_edition
from session_tui.exchange.statblocks.actions import ActionReader
from session_tui.exchange.statblocks.features import BlockPart, Features, Retelling
from session_tui.exchange.statblocks.form import WrittenCreature
from session_tui.game.model.bestiary import CHALLENGE, Creature
from session_tui.game.sheets.field_table import field_for
from session_tui.grammar.readers import tidy_name
from session_tui.rules.model import Ruleset, once_per_ruleset


class StatBlock(NamedTuple):
    """An entry for the bestiary, and how each part of its form was understood."""

    creature: Creature
    parts: list[BlockPart]
    can_act: bool
    """Whether any of its paragraphs became an action that the rules can play."""
    base: str = ""
    """The name of an entry from which it is to take whatever it does not say."""


def as_written(_title: str, unread: str) -> str:
    return unread


@once_per_ruleset
def _action_reader(rules: Ruleset) -> ActionReader:
    return ActionReader(rules)


def entry_of(
    rules: Ruleset, form: WrittenCreature, retell: Retelling = as_written, known: Mapping[str, str] | None = None
) -> StatBlock:
    """`known` has fields that were read already, as a table's columns of numbers are. They stand."""
    name = tidy_name(form.name.title().replace("'S", "'s") if form.name.isupper() else form.name)
    top, details = list(figures.figures(rules, form)), figures.identity(form)
    given = {key: text for figure in top for key, text in figure.fields.items()} | dict(known or {})
    dice = given.pop(figures.HIT_DICE, "")
    details |= {each.label: each.unread for each in top if each.label != CHALLENGE}
    parts = [
        BlockPart("", each.label, ", ".join(f"{key} {text}" for key, text in each.fields.items()), each.unread)
        for each in top
    ]
    features = Features(rules, _action_reader(rules), retell, given)
    parts += features.read(form.paragraphs)
    given |= {key: text for key, text in third_edition.fields_in(rules, form.stats).items() if key not in given}
    details |= form.sections
    fields = {key: text for key, text in given.items() if field_for(rules, key)} | dict(known or {})
    creature = Creature(name, fields, dice, {header: text for header, text in details.items() if text})
    return StatBlock(creature, parts, features.can_act, form.base)
