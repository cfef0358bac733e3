"""The spells that a stat block lists, and the numbers that it casts them with."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from session_tui.exchange.statblocks.figures import key_for
from session_tui.exchange.statblocks.phrases import Prose, loose, one_of
from session_tui.rules.model import Ruleset

_HEADING = r"(at will|cantrips(?: \(at will\))?|(\d)/day( each)?|(\d)\w\w[-\s]?level(?: \((\d) slots?\))?) : "
_SPELL = re.compile(r"\s*([^\W\d_][^(),.:;]{1,50}?)\s*(?:\(([^()]*)\))?\s*\.?\s*")
_SMALL_WORDS = ("of", "with", "and", "from", "to", "the", "without", "or", "into", "via")
MAX_SPELL_WORDS = 5
DC_ABOVE_ATTACK = 8


class ListedSpell(NamedTuple):
    """A spell that a stat block names, with the words for its uses and what was said of it in brackets."""

    name: str
    words: tuple[str, ...] = ()
    remark: str = ""


class SpellsListed(NamedTuple):
    """All that one paragraph says of a creature's casting."""

    spells: list[ListedSpell]
    fields: dict[str, str]
    pools: dict[str, str]
    dc: str


def _titled(name: str) -> str:
    words = name.replace("’", "'").split()
    return " ".join(
        word if at and word in _SMALL_WORDS else word[0].upper() + word[1:] for at, word in enumerate(words)
    )


def _spells(text: str, words: tuple[str, ...] = ()) -> list[ListedSpell] | None:
    """None unless all of it is a list of names."""
    spells = []
    for item in re.split(r",(?![^()]*\))(?: ?or )?| or (?![^()]*\))", text):
        found = _SPELL.fullmatch(item)
        if item.strip() and (not found or len(found[1].split()) > MAX_SPELL_WORDS):
            return None
        if found:
            level = loose(r"level (\d) version").fullmatch(found[2] or "")
            more = (f"level={level[1]}",) if level else ()
            spells.append(ListedSpell(_titled(found[1]), (*words, *more), "" if level else found[2] or ""))
    return spells


def _lists(rules: Ruleset, prose: Prose, pools: dict[str, str]) -> Iterator[ListedSpell]:
    while found := prose.sees(rf".*?({_HEADING}((?:\([^()]*\)|[^.(])*?))(?={_HEADING}|\.|$)"):
        _, _, daily, each, level, slots, text = found.groups()[:7]
        words = (f"uses={daily}", "per=day") if daily else (f"level={level}",) if level else ()
        spells = _spells(text, words)
        prose.at = found.end()
        if spells is None:
            continue
        prose.accept(loose(".*").match(found.string, *found.span(1)))
        if daily and not each and spells[1:]:  # They share their uses.
            pools[f"{daily} a day"] = f"{daily} per=day"
            spells = [one._replace(words=(f'pool="{daily} a day"', *one.words[2:])) for one in spells]
        if slots and (rule := rules.pools.get(name := f"{rules.spells.slots}{level}")):
            pools[name] = f"{slots} per={rule.per}"
        yield from spells


def _single(prose: Prose) -> list[ListedSpell]:
    """Such as “The mage casts Shield or Blur, using…”."""
    ends = r",? (?:requiring|using|on itself|in response|on that)|\sspell\b|\stwice|\.|, and it"
    found = prose.has(rf"^the [a-z\s-]{{1,60}}? (?:uses spellcasting to cast|casts) (?:the\s)?([^.:]+?)(?={ends})")
    spells = _spells(found[1]) if found and not loose("one of|a spell|a cantrip").match(found[1]) else None
    if spells and prose.accept(found) and prose.take(" twice"):
        return [each._replace(remark="cast twice") for each in spells]
    prose.take(" spell(?=[,.])")
    return spells or []


def read(rules: Ruleset, prose: Prose, scores: dict[str, str]) -> SpellsListed | None:
    pools: dict[str, str] = {}
    if not prose.has("cast") or not (spells := list(_lists(rules, prose, pools)) or _single(prose)):
        return None
    dc = prose.pluck(r"\(? spell save DC (\d{1,2})(?! \d)")
    attack = prose.pluck(r"([+-]\d{1,2}) to hit with spell attacks")
    level = prose.has(r"(\d{1,2})\w\w[-\s]level spellcaster")
    names = one_of(rules.abilities.names.values())
    ability = prose.pluck(f"(?:and )?using ({names}) as (?:the )?spell-?casting ability") or prose.has(
        f"ability is ({names})"
    )
    prose.pluck(r"^the [a-z\s-]{1,30} casts one of the following spells")
    prose.pluck(r"requiring no [a-z\s]{1,30}? components")
    prose.pluck("(?:and )?using the same spellcasting ability as spellcasting")
    score = scores.get(key_for(rules, ability[1])) if ability and rules.abilities.are_scores else None
    numbers = {
        "Spell DC": dc and dc[1],
        "Spell attack": str(int(attack[1])) if attack else dc and str(int(dc[1]) - DC_ABOVE_ATTACK),
        "Spell modifier": score and str((int(score) - 10) // 2),
        "level": level and level[1],
    }
    fields = {key: text for name, text in numbers.items() if text and (key := key_for(rules, name))}
    return SpellsListed(spells, fields, pools, dc[1] if dc else "")
