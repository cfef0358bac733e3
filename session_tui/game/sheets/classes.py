"""What a character's classes, species and feats give them at their level. `features.py` makes it count."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from session_tui.game.model.characters import Character
from session_tui.names import fold
from session_tui.rules import library
from session_tui.rules.formula import evaluate, read_table
from session_tui.rules.model import CharacterClass, Feat, Grant, PoolSize, Ruleset, Species, once_per_ruleset

MAX_REMEMBERED = 200


class Granted(NamedTuple):
    """A grant, as one character has it."""

    key: str
    rule: Grant
    level: int
    """Theirs, in what it comes from."""
    of: str = ""
    """The key of that class, if it is one."""

    @property
    def value(self) -> int:
        return read_table(self.rule.values, self.level) if self.rule.values else self.level

    @property
    def spells(self) -> list[str]:
        reached = (name for level, names in self.rule.spells.items() if level <= self.level for name in names)
        return [*reached, *self.rule.at_will]


def held_by(rules: Ruleset, who: Character) -> list[tuple[str, CharacterClass, int]]:
    """The key, the rule and the level of each of their classes that the ruleset still has, their first class first."""
    known = library.classes(rules).classes if who.classes else {}
    return [(key, known[key], level) for key, level in who.classes if key in known]


def title(rules: Ruleset, who: Character) -> str:
    """Such as “Fighter 3, Wizard 2”."""
    return ", ".join(f"{rule.name} {level}" for _, rule, level in held_by(rules, who))


@once_per_ruleset
def _races(rules: Ruleset) -> Mapping[str, tuple[Species, str]]:
    """By each name that race= can have, the species and the key of the lineage that it names."""
    book = library.classes(rules)
    lineages = ((key, feat) for key, feat in book.feats.items() if feat.group in book.species)
    found = {fold(name): (book.species[feat.group], key) for key, feat in lineages for name in (key, *feat.aliases)}
    return found | {fold(key): (species, "") for key, species in book.species.items()}


def species_of(rules: Ruleset, who: Character) -> tuple[Species | None, str]:
    """With the key of any lineage. A sheet without a class has neither, since it states all that it has."""
    return _races(rules).get(fold(who.race), (None, "")) if who.classes and who.race else (None, "")


def is_of_race(rules: Ruleset, who: Character, race: str) -> bool:
    """Also by a lineage of that species, and with or without a class."""
    own, wanted = (_races(rules).get(fold(each), (None, ""))[0] for each in (who.race, race))
    return fold(who.race) == fold(race) or (own is not None and own is wanted)


def chosen_feats(rules: Ruleset, who: Character) -> dict[str, Feat]:
    known = library.classes(rules).feats if who.classes or who.feats else {}
    return {key: known[key] for key in (species_of(rules, who)[1], *who.feats) if key in known}


def _reached(grants: Mapping[str, Grant], level: int, of: str = "") -> Iterator[Granted]:
    return (Granted(key, grant, level, of) for key, grant in grants.items() if grant.level <= level)


def _of_feat(who: Character, key: str, feat: Feat) -> Iterator[Granted]:
    level = dict(who.classes).get(feat.of, 0) if feat.of else max(1, who.level)
    return _reached({key: feat, **feat.grants}, level, feat.of)


def slots_at(rules: Ruleset, caster_level: int) -> tuple[int, ...]:
    """How many slots of each level a caster has, from the first up."""
    rows = rules.spells.by_level
    return rows.get(max((level for level in rows if level <= caster_level), default=0), ())


def caster_level(rules: Ruleset, rule: CharacterClass, level: int) -> int:
    return evaluate(rule.caster_level, lambda _: level, rules.tables)


def _slots(rules: Ruleset, who: Character) -> Iterator[Granted]:
    counts = slots_at(rules, sum(caster_level(rules, rule, level) for _, rule, level in held_by(rules, who)))
    keys = (f"{rules.spells.slots}{level}" for level in range(1, len(counts) + 1))
    per = next(reversed(rules.rests), "day")
    pools = {key: PoolSize(name=key, size=count, per=per) for key, count in zip(keys, counts, strict=True)}
    yield from [Granted("", Grant(pools=pools), who.level)] if pools else []


def _gather(rules: Ruleset, who: Character) -> Iterator[Granted]:
    found = list(_slots(rules, who))
    for place, (key, rule, level) in enumerate(held_by(rules, who)):
        found += (each for each in _reached(rule.grants, level, key) if not (place and each.rule.first))
    if species := species_of(rules, who)[0]:
        found += _reached(species.grants, who.level)
    known, chosen = library.classes(rules).feats, chosen_feats(rules, who)
    groups = {feat.group for feat in chosen.values()}
    for choice in (each.rule.choose for each in found):
        if choice and groups.isdisjoint(choice.feats):
            chosen |= {key: known[key] for key in choice.usual if key in known}
    yield from found
    for key, feat in chosen.items():
        yield from _of_feat(who, key, feat)


@once_per_ruleset
def _remembered(rules: Ruleset) -> dict[tuple[object, ...], tuple[Granted, ...]]:
    return {}


def grants_of(rules: Ruleset, who: Character) -> tuple[Granted, ...]:
    if not (who.classes or who.feats):
        return ()
    key, known = (who.classes, who.feats, who.race, who.level), _remembered(rules)
    if (found := known.get(key)) is None:
        if len(known) >= MAX_REMEMBERED:
            known.clear()
        found = known[key] = tuple(_gather(rules, who))
    return found


def tier_of(rules: Ruleset, who: Character, key: str) -> str:
    """The sheet's list that a skill or a check is in, whether it was typed there or granted."""
    if key in who.tiers or not (who.classes or who.feats):
        return who.tiers.get(key, "")
    trained = (each.rule.trains for each in grants_of(rules, who))
    return next((tier for lists in trained for tier, keys in lists.items() if key in keys), "")


def hit_dice(rules: Ruleset, who: Character) -> list[int]:
    """The sides of the die of each of their levels, their first level first."""
    return [rule.hit_die for _, rule, level in held_by(rules, who) if rule.hit_die for _ in range(level)]


def next_hit_die(rules: Ruleset, who: Character) -> int | None:
    dice = sorted(hit_dice(rules, who), reverse=True)
    return dice[min(who.spent.get(fold(rules.levels.hit_dice), 0), len(dice) - 1)] if dice else None


def spells_of(rules: Ruleset, rule: CharacterClass) -> list[str]:
    """The names of those that a class can learn: those that the library lists for it, and any that it names."""
    listed = (name for name, spell in library.spells(rules.library).items() if rule.name in spell.classes)
    return list(dict.fromkeys((*listed, *rule.spells)))


@once_per_ruleset
def _folded_spells(rules: Ruleset) -> Mapping[str, frozenset[str]]:
    known = library.classes(rules).classes
    return {key: frozenset(map(fold, spells_of(rules, rule))) for key, rule in known.items()}


def casting_abilities(rules: Ruleset, who: Character, spell: str = "") -> tuple[str, ...]:
    """Those that they can cast with: the one on the sheet, or that of each class that has the spell, or of any."""
    if who.casting:
        return (who.casting,)
    casters = {key: rule for key, rule, _ in held_by(rules, who) if rule.casts}
    if spell and len(casters) > 1:
        granting = {each.of for each in grants_of(rules, who) if fold(spell) in map(fold, each.spells)}
        listing = (key for key in casters if key in granting or fold(spell) in _folded_spells(rules)[key])
        casters = {key: casters[key] for key in listing} or casters
    return tuple(rule.casts for rule in casters.values()) or rules.spells.abilities
