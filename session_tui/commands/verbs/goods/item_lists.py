"""Telling the things of a list apart, as in: rapier, shortbow, 20 arrows."""

import re
from itertools import pairwise, zip_longest

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import ARTICLES
from session_tui.commands.parsing.skill_words import names_a_skill
from session_tui.commands.parsing.words import Word, text_of
from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.characters.model import Character
from session_tui.game.deeds.model import Deed, plain_sum
from session_tui.game.goods import prices
from session_tui.game.goods.coins import begins_with_coins
from session_tui.quoting import quoted
from session_tui.rules.aims import named_aims
from session_tui.rules.model import Ruleset


def take_things(call: Call, who: Character) -> list[list[Word]]:
    """The rest of the line as the words of each thing in a list, unless it is one name that has a comma."""
    typed = call.words.remaining()
    parts = list(filter(None, between_commas(call.rules, typed)))
    known = {*prices.catalogue(call.tx), *(names.fold(item.name) for item in who.items)} if parts[1:] else set()
    line = names.fold(text_of(typed)).lstrip("0123456789")
    return parts if parts[1:] and not any("," in name and line.startswith(name) for name in known) else [typed]


def between_commas(rules: Ruleset, words: list[Word]) -> list[list[Word]]:
    """The words of each thing in a list. The commas in on=A,B and 1,250 do not count.

    “and” counts as a comma after one, or before a count. Elsewhere it is part of a name, as in Flint and steel.
    """
    parts: list[list[Word]] = [[]]
    for word, following in zip_longest(words, words[1:], fillvalue=Word("")):
        is_count_next = following.raw in ARTICLES or following.raw[:1].isdecimal()
        if word.raw == "and" and following.raw and (is_count_next or (parts[1:] and not parts[-1])):
            parts += [[]] if parts[-1] else []
            continue
        is_whole = word.key in ("on", "notes") or re.search("(?<![^=+(])[0-9]{1,3},[0-9]{3}", word.keyword)
        pieces = [Word(word.raw.removesuffix(","))] if is_whole else word.parts()
        parts += [[]] if word.raw.startswith(",") else []
        for index, piece in enumerate(pieces):
            parts += [[]] if index else []
            parts[-1].append(piece)
        parts += [[]] if word.raw.endswith(",") else []
    for before, part in pairwise(parts):
        if before and part and before[-1].key == "on" and _is_an_aim(rules, part[0]):
            raise Refusal(f"If {part[0].text} belongs to on=, leave out the space before it. If not, put it in quotes.")
    return parts


def _is_an_aim(rules: Ruleset, word: Word) -> bool:
    return word.keyword in named_aims(rules) or (bool(word.keyword) and names_a_skill(rules, word))


def as_part_of_a_haul(call: Call, part: list[Word]) -> list[Word]:
    """One thing of a list that can hold coins too, in words that are plainly the one or the other."""
    return _with_metal_in_name(call, _with_coins_rolled(call, part))


def _with_coins_rolled(call: Call, part: list[Word]) -> list[Word]:
    """3d6 gp as the coins that those dice make."""
    found = re.fullmatch(r"([0-9]*d[0-9][-+*x×0-9d ]*?) ?([a-z]+)", " ".join(word.keyword for word in part))
    if not found or not begins_with_coins(call.rules, f"1{found[2]}"):
        return part
    thrown = call.tx.cup.throw(dice := parse_dice(found[1]))
    call.tx.record(Deed("threw", roll=plain_sum(thrown, f"{dice.text} {found[2]}")))
    return [Word(f"{thrown.total}{found[2]}")]


def _with_metal_in_name(call: Call, part: list[Word]) -> list[Word]:
    """10 gold rings are things, where 10 gold pieces are money."""
    count, metal, thing = (word.keyword for word in (*part, Word(""), Word(""))[:3])
    is_metal = metal not in call.rules.coins and count.isdecimal() and begins_with_coins(call.rules, f"{count} {metal}")
    if is_metal and thing.isalpha() and thing.removesuffix("s") not in ("piece", "coin", "for", "and", "each"):
        return [part[0], Word(quoted(text_of(part[1:3]))), *part[3:]]
    return part
