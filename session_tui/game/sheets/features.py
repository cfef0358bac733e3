"""All the features that a character has, whatever each comes from. Every rule that asks what they have asks here."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct

from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.goods import Item
from session_tui.game.model.moments import MomentName
from session_tui.game.model.powers import Pool
from session_tui.game.sheets import classes, sheet, wares
from session_tui.names import fold, singulars
from session_tui.rules import library
from session_tui.rules.aims import ALL_CHECKS, is_a_number, resolved
from session_tui.rules.model import Condition, Feature, Modifier, Moments, Ruleset, Ware, once_per_ruleset, remembered
from session_tui.structs import replace

Origin = Literal["class", "everyone", "race", "size", "kind", "trait", "condition", "effect", "item"]
INBORN: tuple[Origin, ...] = ("race", "size", "kind")
MAX_REMEMBERED = 500
_PLAIN = Feature()


class HeldFeature(NamedTuple):
    """A feature, as one character has it."""

    source: Origin
    key: str
    name: str
    rule: Feature
    modifiers: tuple[Modifier, ...]
    """The rule's, or those that were typed in their place. Their aims are as `rules/aims.py` makes them."""
    value: int = 1
    secret: bool = False
    effect: Effect | None = None
    item: Item | None = None
    is_weapon: bool = False
    """What it adds to attacks and damage counts only when it is the one that is used."""


class AllFeatures(Struct, dict=True):
    """One character's features, with what is asked of them often."""

    held: tuple[HeldFeature, ...]
    sheet_parts: tuple[object, ...]
    """Kept alive, so that no other tuple gets the id by which this is remembered."""

    @cached_property
    def by_aim(self) -> Mapping[str, list[tuple[int, int]]]:
        """For each aim, the place of each feature that has a modifier for it, and the modifier's place in that."""
        found: dict[str, list[tuple[int, int]]] = {}
        for place, held in enumerate(self.held):
            for index, modifier in enumerate(held.modifiers):
                for aim in modifier.to:
                    found.setdefault(aim, []).append((place, index))
        return found

    @cached_property
    def changed_abilities(self) -> tuple[str, ...]:
        return tuple(aim.removeprefix("ability:") for aim in self.by_aim if aim.startswith("ability:"))

    @cached_property
    def moments(self) -> frozenset[str]:
        """Those at which any of them does something."""
        names = zip(Moments.__struct_fields__, Moments.__struct_encode_fields__, strict=True)
        active = [each.rule.at for each in self.held if each.rule.at != _PLAIN.at]
        return frozenset(name for field, name in names for at in active if getattr(at, field))

    @cached_property
    def helpless(self) -> tuple[HeldFeature, ...]:
        """Those that keep them from acting."""
        return tuple(each for each in self.held if each.rule.helpless)

    @cached_property
    def with_powers(self) -> tuple[HeldFeature, ...]:
        def gives_any(held: HeldFeature) -> bool:
            casts = isinstance(held.rule, Ware) and held.rule.casts
            listed = any(not each.quiet for each in held.rule.powers.values())
            return bool(listed or casts or (held.item and held.item.attack))

        return tuple(filter(gives_any, self.held))

    @cached_property
    def sized_pools(self) -> dict[tuple[object, ...], tuple[Pool, ...]]:
        """For `pool_sizes.py` to fill, by what their sizes depend on."""
        return {}

    @cached_property
    def stopping_spells(self) -> str:
        """The name of one that keeps them from casting. A secret one does not, since that would show."""
        return next((each.name for each in self.held if each.rule.stops_spells and not each.secret), "")

    @cached_property
    def immune(self) -> frozenset[str]:
        return frozenset(kind for each in self.held for kind in each.rule.immune)


def _by_name(among: Mapping[str, Feature]) -> dict[str, str]:
    spellings = ((name, key) for key, rule in reversed(list(among.items())) for name in (key, rule.name, *rule.aliases))
    return {fold(name): key for name, key in spellings if name}


@once_per_ruleset
def _trait_keys(rules: Ruleset) -> Mapping[str, str]:
    return _by_name(rules.traits)


def lasting(rules: Ruleset, key: str) -> Condition | None:
    """The condition, or the effect of a spell or the like, that has this key."""
    return (rules.conditions.get(key) or library.effects(rules).get(key)) if key else None


def trait_parts(trait: str) -> tuple[str, int]:
    """The name and the value of “Regeneration 10”."""
    name, _, value = trait.rpartition(" ")
    return (name, int(value)) if name and value.isascii() and value.isdecimal() and len(value) < 5 else (trait, 1)


def trait_key(rules: Ruleset, trait: str) -> str:
    """The key of the ruleset's trait that an entry on a sheet names, if there is one."""
    return _trait_keys(rules).get(fold(trait_parts(trait)[0]), "")


def size_of(rules: Ruleset, who: Character) -> str:
    race = rules.races.get(who.race) or classes.species_of(rules, who)[0]
    return who.size or (race.size if race else "") or rules.usual_size


def kind_of(rules: Ruleset, who: Character) -> str:
    race = rules.races.get(who.race)
    return who.kind or (race.kind if race else "") or rules.usual_kind


def _aimed(modifiers: tuple[Modifier, ...], otherwise: tuple[str, ...] = ()) -> tuple[Modifier, ...]:
    return tuple(each if each.to else replace(each, to=otherwise or (ALL_CHECKS,)) for each in modifiers)


def _of_rule(rules: Ruleset, source: Origin, key: str, rule: Feature, name: str = "", value: int = 1) -> HeldFeature:
    return HeldFeature(source, key, name or rule.name, rule, _aimed(resolved(rules, rule.modifiers)), value)


def of_effect(rules: Ruleset, effect: Effect) -> HeldFeature:
    """An effect brings the rule of its condition, or of the thing that burns. A modifier of its own replaces that."""
    rule, value = lasting(rules, effect.condition), effect.value or 1
    if rule is None:
        ware = wares.named(rules, effect.name) if effect.burns else None
        held = _of_rule(rules, "effect", fold(effect.name), ware or _PLAIN, effect.name)
    else:
        source: Origin = "condition" if effect.condition in rules.conditions else "effect"
        name = f"{effect.name} {value}" if rule.valued and (effect.value or not rule.several) else effect.name
        held = _of_rule(rules, source, effect.condition, rule, name, value)
    if effect.resists:
        held = held._replace(rule=replace(held.rule, resists=held.rule.resists + effect.resists))
    modifiers = _aimed(effect.modifiers) if effect.has_modifier or held.rule is _PLAIN else held.modifiers
    return held._replace(modifiers=modifiers, secret=effect.secret, effect=effect)


def of_item(rules: Ruleset, item: Item) -> HeldFeature:
    """An item brings the rule of the ware of its name. A modifier of its own replaces that rule's."""
    ware = wares.named(rules, item.name)
    modifiers = _aimed(item.modifiers or (resolved(rules, ware.modifiers) if ware else ()), item.on)
    if item.damage and (lowered := tuple(filter(is_a_number, item.on))):  # For checks, see `weapons.quality_terms`.
        label = f"damaged {item.name}"
        modifiers += (Modifier(to=lowered, add=-item.damage, label=label, type=f"damaged {fold(item.name)}"),)
    is_weapon = bool(item.attack or (ware and (ware.attack or ware.weapon)))
    return HeldFeature(
        "item", fold(item.name), item.name, ware or _PLAIN, modifiers, 1, item.secret, None, item, is_weapon
    )


def _condition(rules: Ruleset, key: str, secret: bool = False) -> HeldFeature:
    rule = rules.conditions[key]
    name = f"{rule.name.lower()} 1" if rule.valued else rule.name.lower()
    return _of_rule(rules, "condition", key, rule, name)._replace(secret=secret)


@remembered
def _from_birth(rules: Ruleset, race: str, size: str, kind: str) -> tuple[HeldFeature, ...]:
    """What everyone has, and what comes of this race, size and kind."""
    lists: tuple[Mapping[str, Feature], ...] = (rules.races, rules.sizes, rules.kinds)
    named = zip(INBORN, (race, size, kind), lists, strict=True)
    inborn = (_of_rule(rules, source, key, among[key]) for source, key, among in named if key in among)
    return _of_rule(rules, "everyone", "", rules.everyone), *inborn


def _always(rules: Ruleset, who: Character) -> Iterator[HeldFeature]:
    """Those of their classes come first, so that a power of theirs replaces one that everyone has."""
    for each in classes.grants_of(rules, who):
        yield _of_rule(rules, "class", fold(each.key), each.rule, value=each.value)
    yield from _from_birth(rules, who.race, size_of(rules, who), kind_of(rules, who))


def _traits(rules: Ruleset, who: Character) -> Iterator[HeldFeature]:
    for trait in who.traits:
        if key := trait_key(rules, trait):
            rule, value = rules.traits[key], trait_parts(trait)[1]
            yield _of_rule(rules, "trait", key, rule, f"{rule.name} {value}" if rule.valued else "", value)


def _items(rules: Ruleset, who: Character) -> Iterator[HeldFeature]:
    attacks = {name for power in who.powers if not power.is_spell for name in singulars(power.name)}
    for item in sorted(who.items, key=lambda each: not each.worn):
        held = of_item(rules, item)
        if wares.is_dormant(rules, item):
            held = held._replace(rule=_PLAIN, modifiers=held.modifiers if item.modifiers else ())
        if not attacks.isdisjoint(singulars(item.name)):
            yield held._replace(is_weapon=True)
        elif held.modifiers or held.is_weapon or held.rule is not _PLAIN or item.on:
            yield held


def _with_implied(rules: Ruleset, who: Character, given: list[HeldFeature]) -> Iterator[HeldFeature]:
    """Each feature, followed by the conditions that come with it. A condition's rule is there only once."""
    immune = {*who.immune, *(kind for each in given for kind in each.rule.immune)}
    met: set[str] = set()
    while given:
        held = given.pop(0)
        is_ruled = held.source in ("condition", "effect") and held.rule is not _PLAIN
        if not (is_ruled and held.key in met):
            met.update([held.key] if is_ruled else [])
            yield held
            implied = (key for key in held.rule.implies if key in rules.conditions and key not in immune)
            given[:0] = [_condition(rules, key, held.secret)._replace(effect=held.effect) for key in implied]
        elif held.effect and (held.effect.has_modifier or held.effect.giver or held.effect.by):
            yield held._replace(rule=Feature(resists=held.effect.resists))


def _gather(rules: Ruleset, who: Character, of_health: tuple[str, ...]) -> tuple[HeldFeature, ...]:
    effects = [of_effect(rules, each) for each in who.effects]
    # Of two with one rule, the one that counts is the one that players see, with the rule's modifiers, and the worse.
    ruled = [each for each in effects if each.rule is not _PLAIN]
    ruled.sort(key=lambda each: (each.secret, bool(each.effect and each.effect.has_modifier), -each.value))
    felled = [_condition(rules, key) for key in of_health]
    own = (each for each in effects if each.rule is _PLAIN)
    given = [*_always(rules, who), *own, *felled, *ruled, *_traits(rules, who), *_items(rules, who)]
    return tuple(_with_implied(rules, who, given))


@once_per_ruleset
def _remembered(rules: Ruleset) -> dict[tuple[object, ...], AllFeatures]:
    return {}


_LAST_ASKED: dict[int, tuple[Character, Ruleset, AllFeatures]] = {}
"""By the id of a sheet. One roll asks about the same two dozens of times."""


def of(rules: Ruleset, who: Character) -> AllFeatures:
    if (asked := _LAST_ASKED.get(id(who))) is None or asked[1] is not rules:
        if len(_LAST_ASKED) >= MAX_REMEMBERED:
            _LAST_ASKED.clear()
        asked = _LAST_ASKED[id(who)] = who, rules, _shared_by_like_sheets(rules, who)
    return asked[2]


def _shared_by_like_sheets(rules: Ruleset, who: Character) -> AllFeatures:
    """A sheet's tuples are shared until they change, so this is worked out again only then."""
    of_health = rules.health.felled if who.hp is not None and who.hp <= 0 and sheet.is_felled(rules, who) else ()
    if who.nonlethal and (battered := sheet.battered(rules, who)):
        of_health += (battered,)
    key = (
        id(who.effects),
        id(who.items),
        id(who.powers),
        who.traits,
        (who.classes, who.feats, who.level) if who.classes or who.feats else (),
        who.immune,
        who.race,
        who.size,
        who.kind,
        of_health,
    )
    known = _remembered(rules)
    if (found := known.get(key)) is None:
        if len(known) >= MAX_REMEMBERED:
            known.clear()
        found = known[key] = AllFeatures(_gather(rules, who, of_health), (who.effects, who.items, who.powers))
    return found


def await_moment(rules: Ruleset, who: Character, moment: MomentName) -> bool:
    """Whether any of their features does something then."""
    return moment in of(rules, who).moments


def trait_value(rules: Ruleset, who: Character, key: str) -> int | None:
    """The highest number that they have that trait with, or None if they lack it."""
    return max((each.value for each in of(rules, who).held if (each.source, each.key) == ("trait", key)), default=None)


def is_immune(rules: Ruleset, who: Character, to: str) -> bool:
    """To a type of damage, a condition or critical hits."""
    return to in who.immune or to in of(rules, who).immune
