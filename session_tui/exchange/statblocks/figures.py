"""The top of a stat block as fields: armor class, hit points, abilities, saves, skills and defences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from session_tui.exchange.statblocks import form as labels
from session_tui.exchange.statblocks.form import WrittenCreature
from session_tui.exchange.statblocks.phrases import DICE, SIZE, agrees, loose, one_of
from session_tui.game.bestiary import creatures
from session_tui.game.characters import fields
from session_tui.game.model.bestiary import CHALLENGE, TYPE
from session_tui.game.sheets import conditions
from session_tui.game.sheets.field_table import keys_in
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.text import plain_signs

ABILITIES = "Abilities"
HIT_DICE = "hit-dice"
"""Stands among the fields for the entry's dice."""
_QUALIFIED = loose("from|that|while|dealt|made|magic")
_WHOLE = r"(?! ?\d| ?d ?\d)"


class Figure(NamedTuple):
    """One line of the top, as it was understood."""

    label: str
    fields: dict[str, str]
    unread: str = ""


def key_for(rules: Ruleset, name: str) -> str:
    """The field that has just this name, or nothing."""
    spellings = [*((key, key) for key in keys_in(rules, "basics")), *fields.field_aliases(rules)]
    return next((key for each, key in spellings if fold(each) == fold(name)), "")


def _number(rules: Ruleset, label: str, text: str, shape: str) -> Figure:
    found = loose(shape).match(plain_signs(text))
    given = {key_for(rules, label): str(int(found[1].replace(" ", "")))} if found else {}
    return Figure(label, given, text[found.end() :].strip(" ,") if found else text)


def _hit_points(text: str) -> Figure:
    found = loose(rf"(\d{{1,6}})(?: \( ({DICE}) \)|(?= \(|$))").match(plain_signs(text))
    if not found:
        return Figure(labels.HIT_POINTS, {}, text)
    dice = (found[2] or "").replace(" ", "")
    if dice and agrees(found[1], dice):
        return Figure(labels.HIT_POINTS, {"hp": found[1], HIT_DICE: dice}, text[found.end() :].strip())
    return Figure(labels.HIT_POINTS, {"hp": found[1]}, text[found.end(1) :].strip())


def _abilities(rules: Ruleset, text: str) -> Figure:
    """In a row under their names, or each after its name, where a save may follow the modifier."""
    plain, names = re.sub(r"(?<=[+-]) ", "", plain_signs(text)), one_of(rules.abilities.names)
    row = loose(rf"((?:{names} ){{6}})([-+()\d\s]*)$").match(plain.strip())
    if row:
        scores = loose(r"(?<![-+\d])(\d{1,2})(?: \( ([+-]?\d+) \)|\s([+-]\d+)|(?=\s|$))").findall(row[2])
        found = [(n, s, a or b, "") for n, (s, a, b) in zip(loose(names).findall(row[1]), scores, strict=False)]
        found = found if len(scores) == 6 else []
    else:
        found = loose(rf"({names}) (\d{{1,2}})(?!\d)(?: \(? ([+-]?\d+) \)?(?: ([+-]?\d+))?)?").findall(plain)
    given, is_doubtful = {}, False
    for name, score, modifier, save in found:
        usual = (int(score) - 10) // 2
        # A minus is the sign that copying loses. A score that its modifier belies is not to be trusted.
        if modifier and int(modifier) != usual and not (modifier.isdecimal() and int(modifier) == -usual):
            is_doubtful = True
            continue
        given[name.lower()] = score if rules.abilities.are_scores else str(usual)
        if save[:1] in ("+", "-") and int(save) != usual and (key := key_for(rules, f"{name} save")):
            given[key] = str(int(save))
        is_doubtful |= save.isdecimal() and int(save) != abs(usual)
    is_whole = not is_doubtful and given.keys() >= rules.abilities.names.keys()
    return Figure(ABILITIES, given, "" if is_whole else text.strip())


def _totals(rules: Ruleset, label: str, text: str) -> Figure:
    given, unread = {}, []
    for item in filter(None, map(str.strip, re.split(r",(?![^()]*\))", plain_signs(text)))):
        found = loose(r"([a-z'’\s]+?) ([+-]) (\d{1,3})\.?").fullmatch(item)
        name = found[1] if found else ""
        key = key_for(rules, f"{key_for(rules, name) or name} save" if label == labels.SAVES else name)
        if found and rules.rollable(key) and key not in rules.abilities.names:
            given[key] = str(int(found[2] + found[3]))
        else:
            unread.append(item)
    return Figure(label, given, ", ".join(unread))


def _defences(rules: Ruleset, label: str, text: str) -> Figure:
    """What holds only against some attacks, such as those that are not magical, stays text."""
    known: list[str] = []
    unread: list[str] = []
    kinds = {fold(kind): kind for kind in rules.damage.types}
    for number, group in enumerate(text.split(";")):
        items = [item.strip(" .") for item in re.split(r",(?![^()]*\))(?: ?and)?| and ", group) if item.strip(" .")]
        keys = [kinds.get(fold(item).removesuffix("damage"), "") for item in items]
        if label == labels.IMMUNITIES:
            keys = [key or conditions.key_named(rules.conditions, item) for key, item in zip(keys, items, strict=True)]
        limit = next((at for at, item in enumerate(items) if _QUALIFIED.search(item)), None)
        while limit and keys[limit - 1] and (keys[limit - 1] in rules.damage.physical or number):
            limit -= 1
        known += filter(None, keys[:limit])
        left = [item for at, item in enumerate(items) if not keys[at] or (limit is not None and at >= limit)]
        unread += [group.strip() if left == items else ", ".join(left)] if left else []
    key = {labels.RESISTANCES: "resists", labels.IMMUNITIES: "immune"}.get(label, "vulnerable")
    return Figure(label, {key: ",".join(dict.fromkeys(known))} if known else {}, "; ".join(unread))


def _challenge(text: str) -> Figure:
    number = r"\d{1,3}(?:[,\s]\d{3})+|\d+"
    worth = loose(rf"\( (?:XP ({number})(?![\d,.]\d)|({number})(?: or [\d,]+)? XP)").search(text)
    return Figure(CHALLENGE, {"xp": re.sub(r"\D", "", worth[1] or worth[2])} if worth else {})


def _figure(rules: Ruleset, label: str, text: str) -> Figure:
    if len(text) > labels.MAX_PARAGRAPH:
        return Figure(label, {}, text)
    match label:
        case labels.ARMOR_CLASS:
            return _number(rules, label, text, rf"(\d{{1,2}}){_WHOLE}(?! [+-]| plus)")
        case labels.INITIATIVE:
            return _number(rules, label, text, rf"([+-] \d{{1,2}}){_WHOLE}(?: \(\d+\))?")
        case labels.HIT_POINTS:
            return _hit_points(text)
        case labels.SAVES | labels.SKILLS:
            return _totals(rules, label, text)
        case labels.RESISTANCES | labels.IMMUNITIES | labels.VULNERABILITIES:
            return _defences(rules, label, text)
    return _challenge(text) if label == CHALLENGE else Figure(label, {}, text)


def _fits(rules: Ruleset, figure: Figure) -> bool:
    return all(creatures.fits(rules, key, text) for key, text in figure.fields.items() if key != HIT_DICE)


def figures(rules: Ruleset, block: WrittenCreature) -> Iterator[Figure]:
    if block.abilities:
        figure = _abilities(rules, block.abilities)
        yield figure if _fits(rules, figure) else Figure(ABILITIES, {}, block.abilities.strip())
    for label, text in block.stats.items():
        if label in (labels.SAVES, labels.SKILLS, *labels.DEFENCES) and not re.search(r"\w", text):
            continue  # A dash, for none.
        figure = _figure(rules, label, text)
        yield figure if _fits(rules, figure) else Figure(label, {}, "" if label == CHALLENGE else text)


def identity(block: WrittenCreature) -> dict[str, str]:
    """The details by which it is searched for."""
    kind, alignment = re.split(r",(?![^()]*\))|$", block.kind, maxsplit=1)
    kind = loose(f"^({SIZE}) ").sub(r"\1 ", kind)
    rating = block.stats.get(CHALLENGE, "").partition("(")[0].replace("½", "1/2").replace("¼", "1/4")
    return {TYPE: kind.strip(), "Alignment": alignment.strip(), CHALLENGE: rating.replace("⅛", "1/8").strip()}
