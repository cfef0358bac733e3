"""A class, and each feature of a class, a species or a feat, as a page to look up."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from session_tui.errors import Refusal
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal, granted
from session_tui.game.sheets.classes import Granted
from session_tui.names import fold
from session_tui.rules import library
from session_tui.rules.formula import PLACEHOLDER, NotGiven, fill
from session_tui.rules.model import Grant, Ruleset, once_per_ruleset
from session_tui.structs import replace
from session_tui.text import listed
from session_tui.views import powers
from session_tui.views.rulebook import Page


def _all(rules: Ruleset) -> Iterator[tuple[str, Grant]]:
    """Each grant, after the name of what it comes from."""
    book = library.classes(rules)
    for owners in (book.classes, book.species, book.feats):
        yield from ((owner.name, grant) for owner in owners.values() for grant in owner.grants.values())
    yield from ((feat.group.replace("-", " ").capitalize(), feat) for feat in book.feats.values())


@once_per_ruleset
def features_by_name(rules: Ruleset) -> Mapping[str, list[tuple[str, Grant]]]:
    """A name that a condition, a trait or a spell has is left to that."""
    found: dict[str, list[tuple[str, Grant]]] = {}
    if library.has_classes(rules):
        taken = set(map(fold, (*rules.conditions, *rules.traits, *arsenal.listed_words(rules, is_spell=True))))
        for owner, grant in _all(rules):
            if grant.name and fold(grant.name) not in taken and not (grant.first and grant.choose):
                found.setdefault(grant.name, []).append((owner, grant))
    return found


def _as_first_gained(rules: Ruleset, grant: Grant, text: str) -> str:
    """With the numbers of the level that gives it. A formula that needs a sheet is shown as it is."""
    value = Granted("", grant, grant.level).value

    def lookup(name: str) -> int:
        if name != "value" and not name.startswith("level."):
            raise NotGiven(name)
        return value if name == "value" else grant.level

    def filled(found: re.Match[str]) -> str:
        with suppress(NotGiven):
            return fill(found[0], lookup, rules.tables)
        return f"[{found[1].replace('value', str(value))}]"

    return PLACEHOLDER.sub(filled, text)


def _facts(rules: Ruleset, owner: str, grant: Grant) -> Iterator[tuple[str, str]]:
    yield owner, f"From level {grant.level}. {_as_first_gained(rules, grant, grant.about)}".strip()
    if len(grant.values) > 1:
        yield "Grows", ", ".join(f"{value} at level {level}" for level, value in grant.values.items())
    for rule in grant.powers.values():
        with suppress(Refusal):
            power = granted.read(
                rules, Power(name=rule.name), granted.with_value(rule.words, Granted("", grant, grant.level).value)
            )
            told = powers.terms_text(rules, replace(power, dc="") if "{" in power.dc else power, "", "")
            yield rule.name, " · ".join(dict.fromkeys(filter(None, [_as_first_gained(rules, grant, told), power.note])))
    if spells := [*(name for names in grant.spells.values() for name in names), *grant.at_will]:
        yield "Spells", listed(spells)
    if grant.choose and grant.choose.feats:
        feats = library.classes(rules).feats.values()
        yield "Choose from", ", ".join(each.name for each in feats if each.group in grant.choose.feats)


def _page(title: str, about: str, facts: list[tuple[str, str]]) -> Page:
    index = "|".join(map(fold, [title, about]))
    return Page(words="", title=title, about=about, facts=tuple(dict.fromkeys(facts)), notes=(), house="", index=index)


def feature_page(rules: Ruleset, name: str) -> Page:
    found = features_by_name(rules)[name]
    facts = [fact for owner, grant in found for fact in _facts(rules, owner, grant)]
    return _page(name, ", ".join(dict.fromkeys(owner for owner, _ in found)), facts)


def class_page(rules: Ruleset, key: str) -> Page:
    rule, by_level = library.classes(rules).classes[key], dict[int, list[str]]()
    for grant in sorted(rule.grants.values(), key=lambda each: each.level):
        by_level.setdefault(grant.level, []).append(grant.name)
    casts = rule.casts and f"casts with {rules.abilities.names.get(rule.casts, rule.casts)}"
    about = ", ".join(filter(None, ["A class", f"hit die d{rule.hit_die}" if rule.hit_die else "", casts]))
    return _page(rule.name, about, [(f"Level {level}", ", ".join(names)) for level, names in by_level.items()])
