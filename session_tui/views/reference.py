"""All that can be looked up by name, by subject. `rules`, the search, the Library and the import read this."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple

import msgspec

from session_tui.errors import Missing
from session_tui.game.model.ids import UNSHELVED, ShelfId
from session_tui.game.powers import arsenal
from session_tui.game.sheets import wares
from session_tui.game.sheets.skills import rollables
from session_tui.names import fold
from session_tui.rules import library
from session_tui.rules.model import Feature, Ruleset, once_per_ruleset
from session_tui.structs import replace
from session_tui.text import capitalised
from session_tui.views import classbook, featurebook, rulebook, spellbook, warebook
from session_tui.views.rulebook import Page

SKILLS, ITEMS, GLOSSARY, HOUSE = "Skills", "Items", "Glossary", "House rulings"
WORDING = "As the book has it:"
Wording = dict[str, dict[str, str]]
"""Imported text, by subject and key. The glossary has no entries but those that it brings."""


class Entry(NamedTuple):
    """One thing that can be looked up. Its page is made only when it is wanted."""

    subject: str
    key: str
    title: str
    summary: str
    make_page: Callable[[], Page]
    aliases: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    """What else a search finds it by."""


def _skills(rules: Ruleset) -> Iterator[Entry]:
    for skill in rollables(rules).values():
        for use in (skill, *skill.uses.values()):
            make = partial(rulebook.page, rules, skill.key, "" if use is skill else use.key)
            page = make()
            own = (each.word for each in page.options if each.word not in rules.circumstances | rules.difficulties)
            summary = " · ".join(filter(None, ["house ruling" * bool(page.house), page.about]))
            yield Entry(SKILLS, page.words, page.title, summary, make, (), (*use.aliases, *own))


def _actions(rules: Ruleset) -> Iterator[Entry]:
    for key, rule in rules.everyone.powers.items():
        title = capitalised(rule.name)
        yield Entry("Actions", key, title, rule.about, partial(featurebook.action_page, rules, rule))


def _features(rules: Ruleset, subject: str, among: Mapping[str, Feature]) -> Iterator[Entry]:
    for key, rule in among.items():
        summary = " · ".join(filter(None, ["house ruling" * bool(rule.house), rule.about]))
        make = partial(featurebook.page, rules, rule)
        yield Entry(subject, key, rule.name or key, summary, make, (key, *rule.aliases))


def _pools(rules: Ruleset) -> Iterator[Entry]:
    """Those that do something. The others, such as slots, are only counted."""
    for key, rule in rules.pools.items():
        if rule.saves or rule.retries or rule.used or rule.empty:
            yield Entry("Pools", key, rule.name, "", partial(featurebook.pool_page, rules, key, rule))


def _spells(rules: Ruleset) -> Iterator[Entry]:
    for name in arsenal.listed_words(rules, is_spell=True):
        spell = library.spells(rules.library).get(name) or library.SpellEntry("")
        make, keywords = partial(spellbook.page, rules, name), (*spell.classes, *spell.facts.values())
        yield Entry("Spells", name, name, spellbook.summary(spell), make, (), keywords)


def _of_classes(rules: Ruleset) -> Iterator[Entry]:
    book = library.classes(rules)
    for key, rule in book.classes.items():
        yield Entry("Classes", key, rule.name, "a class", partial(classbook.class_page, rules, key))
    for key, species in book.species.items():
        yield Entry("Species", key, species.name, "a species", partial(classbook.species_page, rules, key))
    for name, found in sorted(classbook.features_by_name(rules).items()):
        owners = ", ".join(dict.fromkeys(owner for owner, _ in found))
        yield Entry("Features", name, name, owners, partial(classbook.feature_page, rules, name))
    for key, feat in sorted(book.feats.items()):
        make = partial(classbook.feat_page, rules, key)
        yield Entry("Feats", key, feat.name, classbook.feat_summary(feat), make, (key,))


def _items(rules: Ruleset) -> Iterator[Entry]:
    declared = library.declared_wares(rules)
    for key, ware in sorted(library.wares(rules), key=lambda each: each[1].title(each[0])):
        summary, make = " · ".join(filter(None, [ware.price, ware.notes])), partial(warebook.page, rules, key, ware)
        yield Entry(ITEMS, key, ware.title(key), summary, make, ware.aliases, (*warebook.general_names(declared[key]),))


@once_per_ruleset
def _entries(rules: Ruleset) -> tuple[Entry, ...]:
    """An effect that has the name of what gives it is told on that page."""
    found = [
        *_skills(rules),
        *_actions(rules),
        *_features(rules, "Conditions", rules.conditions),
        *_spells(rules),
        *_of_classes(rules),
        *_items(rules),
        *_features(rules, "Traits", rules.traits),
        *_features(rules, "Sizes and kinds", rules.sizes | rules.kinds),
    ]
    taken = {fold(each.title) for each in found if each.subject in ("Spells", "Species", "Features", "Feats", ITEMS)}
    found += (each for each in _features(rules, "Races", rules.races) if fold(each.title) not in taken)
    found += (each for each in _pools(rules) if fold(each.title) not in taken)
    effects = dict(sorted(library.effects(rules).items()))
    found += (each for each in _features(rules, "Effects", effects) if fold(each.title) not in taken)
    if rulings := tuple(rulebook.house_rulings(rules)):
        page = Page(title=HOUSE, about="Where this program settles what the book leaves open.", notes=rulings)
        found.append(Entry(HOUSE, "", HOUSE, page.about, lambda: page))
    return tuple(found)


class Reference:
    """A ruleset's entries, with the wording that a campaign has for them. No list is read until it is wanted."""

    def __init__(self, rules: Ruleset, wording: Wording) -> None:
        self._rules, self.wording = rules, wording

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        terms = (
            Entry(GLOSSARY, term, term, text.partition("\n")[0], partial(Page, title=term, about=""))
            for term, text in self.wording.get(GLOSSARY, {}).items()
        )
        return (*_entries(self._rules), *terms)

    @cached_property
    def subjects(self) -> Mapping[str, list[Entry]]:
        return _grouped((each.subject, each) for each in self.entries)

    @cached_property
    def _by_name(self) -> Mapping[str, list[Entry]]:
        aliases = _grouped((fold(alias), each) for each in self.entries for alias in each.aliases)
        return aliases | _grouped((fold(each.title), each) for each in self.entries)

    @cached_property
    def _searched(self) -> list[tuple[str, Entry]]:
        return [
            ("|".join(map(fold, (each.title, each.subject, each.summary, *each.aliases, *each.keywords))), each)
            for each in self.entries
        ]

    def search(self, text: str) -> list[Entry]:
        """The entries that have every word. One of that very title is first, and then those with them in the title."""
        words, whole = [fold(word) for word in text.split()], fold(text)
        found = [entry for index, entry in self._searched if all(word in index for word in words)]
        return sorted(found, key=lambda e: (fold(e.title) != whole, not all(word in fold(e.title) for word in words)))

    def page(self, entry: Entry) -> Page:
        return replace(entry.make_page(), wording=self.wording.get(entry.subject, {}).get(entry.key, ""))

    def _named(self, name: str) -> list[Entry]:
        """A ware that is made of a variant and a base has an entry too, though no list has it."""
        if found := self._by_name.get(fold(name)):
            return found
        if not (ware := wares.named(self._rules, name)):
            return []
        made = Entry(
            ITEMS, warebook.variant_key(self._rules, ware), ware.name, "", partial(warebook.page, self._rules, "", ware)
        )
        return self._by_name.get(fold(ware.name)) or [made] * bool(ware.name)

    def title_of(self, name: str) -> str:
        """That of the entries with this whole name, if there are any."""
        return next((each.title for each in self._named(name)), "")

    def pages_named(self, name: str) -> list[Page]:
        """Several things can have one name, as a spell and an item may."""
        return [self.page(each) for each in self._named(name)]


def _grouped(pairs: Iterable[tuple[str, Entry]]) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for key, entry in pairs:
        groups.setdefault(key, []).append(entry)
    return groups


@once_per_ruleset
def _opened(rules: Ruleset) -> dict[ShelfId, Reference]:
    return {UNSHELVED: Reference(rules, {})}


def of(rules: Ruleset, wording: ShelfId, unshelve: Callable[[ShelfId], bytes]) -> Reference:
    """Wording that is lost, or has yet to sync, leaves the entries without it."""
    opened = _opened(rules)
    if wording not in opened:
        with suppress(Missing):
            book = Reference(rules, msgspec.json.decode(unshelve(wording), type=Wording))
            for key in opened.keys() - {UNSHELVED}:
                del opened[key]
            opened[wording] = book
    return opened.get(wording) or opened[UNSHELVED]
