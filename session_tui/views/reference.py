"""All that can be looked up by name and has nothing to roll, by subject. `rules` and the Library both read this."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from session_tui.game.powers import arsenal
from session_tui.rules import library
from session_tui.rules.model import Feature, Ruleset, once_per_ruleset
from session_tui.views import classbook, rulebook, spellbook, warebook
from session_tui.views.rulebook import Page


class Subject(NamedTuple):
    """One sort of entry. Its names are cheap to list, and a page is made only when it is wanted."""

    keys: Callable[[Ruleset], Collection[str]]
    page: Callable[[Ruleset, str], Page]
    aliases: Callable[[Ruleset, str], Collection[str]] = lambda rules, key: ()


def _of_features(kind: str, among: Callable[[Ruleset], Mapping[str, Feature]]) -> Subject:
    return Subject(
        among,
        lambda rules, key: rulebook.feature_page(rules, kind, among(rules)[key]),
        lambda rules, key: (among(rules)[key].name, *among(rules)[key].aliases),
    )


SUBJECTS: Mapping[str, Subject] = {
    "Conditions": _of_features("conditions", lambda rules: rules.conditions),
    "Traits": _of_features("traits", lambda rules: rules.traits),
    "Spells": Subject(lambda rules: arsenal.listed_words(rules, is_spell=True), spellbook.page),
    "Classes": Subject(lambda rules: library.classes(rules).classes, classbook.class_page),
    "Features": Subject(classbook.features_by_name, classbook.feature_page),
    "Actions": Subject(warebook.actions, warebook.action_page),
    "Items": Subject(warebook.things, warebook.thing_page, lambda rules, key: warebook.things(rules)[key].aliases),
}


@once_per_ruleset
def _made(rules: Ruleset) -> dict[str, tuple[Page, ...]]:
    return {}


def pages(rules: Ruleset, title: str) -> tuple[Page, ...]:
    """All of one subject."""
    if title not in (made := _made(rules)):
        made[title] = tuple(SUBJECTS[title].page(rules, key) for key in SUBJECTS[title].keys(rules))
    return made[title]
