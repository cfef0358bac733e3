"""Characters and a bestiary as CSV, TSV or YAML that imports back the same."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import yaml

from session_tui.exchange.formats import item_list
from session_tui.exchange.formats.formula_guard import guarded
from session_tui.exchange.formats.headers import Vocabulary
from session_tui.exchange.importing import ability_scores
from session_tui.game.characters import fields, maximum
from session_tui.game.goods.purses import in_coins
from session_tui.game.model.bestiary import Creature
from session_tui.game.model.characters import Character
from session_tui.game.sheets.field_table import KEYS_FOR_THE_GM, field_for, keys_in
from session_tui.rules.model import Ruleset

SheetRow = dict[str, str]


def _hit_points(rules: Ruleset, who: Character) -> SheetRow:
    """As they would be once all effects had ended. They take two cells, as a spreadsheet would make a date of 9/12."""
    if who.hp is None or who.max_hp is None:
        return {}
    lent = maximum.from_effects(rules, who)
    most = max(1, who.max_hp - lent) if lent else who.max_hp
    return {"hp": str(min(who.hp, most) if lent else who.hp), "max-hp": str(most)}


def of_character(rules: Ruleset, who: Character) -> SheetRow:
    points = _hit_points(rules, who)
    flags = {"benched": who.benched, "full-sheet": who.npc and not who.improvised}
    return {"name": who.name} | fields.fields_of(rules, who) | points | {key: "yes" for key in flags if flags[key]}


def _goods(rules: Ruleset, who: Character, for_gm: bool) -> SheetRow:
    held = item_list.written(item for item in who.items if for_gm or not item.secret)
    owes = ",".join(f"{amount}{coin}" for coin, amount in in_coins(rules, who.owes).items())
    return {key: text for key, text in {"owes": owes, "items": held}.items() if text}


def of_people(rules: Ruleset, people: Iterable[Character], stash: Character | None, for_gm: bool) -> list[SheetRow]:
    """Private fields and secret items are for the GM alone. A stash with anything in it is one more row."""
    whole = (of_character(rules, who) | _goods(rules, who, for_gm) for who in people)
    sheets = [{key: text for key, text in each.items() if for_gm or key not in KEYS_FOR_THE_GM} for each in whole]
    if stash:
        purse = fields.fields_of(rules, stash).get("purse")
        held = ({"purse": purse} if purse else {}) | _goods(rules, stash, for_gm)
        sheets += [{"name": stash.name} | held] if held else []
    return sheets


def of_creatures(rules: Ruleset, creatures: Iterable[Creature]) -> list[SheetRow]:
    vocabulary = Vocabulary(rules)
    return [
        {"name": each.name}
        | each.shown
        | ({"full-sheet": "yes"} if each.full_sheet else {})
        # A column such as Attack, whose words were kept as a detail, must not come back as a field.
        | {f"{header} text" if vocabulary.meaning(header) else header: text for header, text in each.details.items()}
        for each in creatures
    ]


def _headers(rules: Ruleset, sheets: Sequence[SheetRow]) -> dict[str, str]:
    """By key, in the order of a sheet. They say what kind of number they hold where an import would ask."""
    order = {key: index for index, key in enumerate(["name", *keys_in(rules, "basics")])}
    used = dict.fromkeys(key for sheet in sheets for key in sheet)
    headers = {key: key for key in sorted(used, key=lambda key: order.get(key.partition("/")[0], len(order)))}
    wanted, names = ability_scores.wanted_kind(rules), [key for key in rules.abilities.names if key in used]
    given = ([ability_scores.read(rules, sheet[key], "") for key in names if key in sheet] for sheet in sheets)
    if any(each and ability_scores.likely_kind(rules, each) != wanted for each in given):
        headers |= {key: f"{key} {wanted.removesuffix('s')}" for key in names}
    return headers | ({"armor": "armor penalty"} if "armor" in used else {})


def _value(rules: Ruleset, key: str, text: str) -> str | int:
    field = field_for(rules, key)
    is_text = key == "name" or (field is not None and field.kind == "text" and field.section == "basics")
    return int(text) if not is_text and re.fullmatch("0|-?[1-9][0-9]{0,14}", text) else text


def encode(rules: Ruleset, title: str, sheets: Sequence[SheetRow], suffix: str) -> bytes:
    headers = _headers(rules, sheets)
    if suffix in (".yaml", ".yml"):
        return _yaml(
            {title: [{h: _value(rules, key, s[key]) for key, h in headers.items() if key in s} for s in sheets]}
        )
    out = io.StringIO()
    # With all text in quotes, a spreadsheet that expects semicolons cannot split a formula off a name.
    writer = csv.writer(out, delimiter="\t" if suffix == ".tsv" else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(guarded, headers.values()))
    rows = ([_value(rules, key, sheet.get(key, "")) for key in headers] for sheet in sheets)
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        is_word = re.fullmatch(r"[^\W\d_][\w ,/()'-]*", data) and data.lower() not in ("true", "false", "null")
        return self.represent_scalar("tag:yaml.org,2002:str", data, style=None if is_word else '"')


_Dumper.add_representer(str, _Dumper.represent_str)


def _yaml(data: object) -> bytes:
    text = yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1_000_000)
    return text.replace("\xa0", "\\_").encode()  # The reader takes a bare no-break space for indentation.
