"""What the ruleset says of a thing, which is found by the thing's name."""

from collections.abc import Mapping

from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Item
from session_tui.game.sheets.skills import weapon_words
from session_tui.names import fold, singulars
from session_tui.rules import library, variants
from session_tui.rules.model import Ruleset, Ware, once_per_ruleset

MAX_REMEMBERED = 2000


@once_per_ruleset
def _by_name(rules: Ruleset) -> Mapping[str, tuple[str, Ware]]:
    wares = library.wares(rules)
    aliases = {fold(alias): (key, ware) for key, ware in wares for alias in ware.aliases}
    return aliases | {fold(ware.title(key)): (key, ware) for key, ware in wares}


@once_per_ruleset
def _patterns(rules: Ruleset) -> list[tuple[str, str, Ware]]:
    """Each variant, after what stands before and after the base in one of its names. The ruleset's own come first."""
    found = (ware for ware in reversed(library.declared_wares(rules).values()) if ware.of)
    parts = ((name.partition(variants.BASE), ware) for ware in found for name in (ware.name, *ware.aliases))
    return [(fold(before), fold(after), ware) for (before, base, after), ware in parts if base]


@once_per_ruleset
def _spells(rules: Ruleset) -> Mapping[str, tuple[str, Ware]]:
    """Each listed spell as a base, for a scroll."""
    listed = library.spells(rules.library).items()
    return {fold(name): (f"{variants.SPELL_OF_LEVEL}{spell.level}", Ware(name=name)) for name, spell in listed}


def _with_variant(rules: Ruleset, name: str) -> Ware | None:
    for before, after, variant in _patterns(rules):
        if name.startswith(before) and name.endswith(after):
            bases = _spells(rules) if variant.of[0].startswith(variants.SPELL_OF_LEVEL) else _by_name(rules)
            for each in singulars(name[len(before) : len(name) - len(after)]):
                if (base := bases.get(each)) and variants.fits(variant, *base):
                    return variants.combined(rules, variant, *base)
    return None


@once_per_ruleset
def _remembered(rules: Ruleset) -> dict[str, Ware | None]:
    return {}


def named(rules: Ruleset, name: str) -> Ware | None:
    """A listed ware, or a variant of one, such as Longsword +1."""
    known, listed = _remembered(rules), _by_name(rules)
    if name not in known:
        if len(known) >= MAX_REMEMBERED:
            known.clear()
        found = next((listed[each][1] for each in singulars(name) if each in listed), None)
        known[name] = found or _with_variant(rules, fold(name))
    return known[name]


def is_a(rules: Ruleset, name: str, base: str) -> bool:
    """Whether the name is that of the base, or of a variant of it."""
    ware = named(rules, name)
    names = (name, *((ware.name, *ware.of) if ware else ()))
    return any(fold(base) in singulars(each) for each in names)


def sorts_worn(rules: Ruleset, item: Item) -> tuple[str, ...]:
    """What it counts as while it is worn, such as armor."""
    ware = named(rules, item.name)
    return ware.worn if ware else ()


def is_charged(rules: Ruleset, name: str) -> bool:
    """Whether using it spends charges or casts a spell, and does not use it up."""
    ware = named(rules, name)
    return bool(ware and (ware.charges or ware.casts))


def is_dormant(rules: Ruleset, item: Item) -> bool:
    """Whether its ware's feature waits for it to be worn, or to be used."""
    ware = named(rules, item.name)
    return ware is not None and (bool(ware.lasts) or (bool(ware.worn) and not item.worn))


def attack_words(rules: Ruleset, item: Item) -> str:
    """Those of an attack with it. Its ware's magic counts unless other words were typed, and so do its properties."""
    words, ware = item.attack, named(rules, item.name)
    if ware and ware.adds and words == ware.attack and not is_dormant(rules, item):
        dice, _, rest = words.partition(" ")
        bonus, _, more = ware.adds.partition(" ") if ware.adds[0] in "+-" else ("", "", ware.adds)
        words = f"{dice}{bonus} {rest} {more}".strip()
    if ware is None or any(key in words for key in ("properties=", "save=", "roll=none")):
        return words
    known = [word for word in ware.properties if word in weapon_words(rules)]
    return f"{words} properties={','.join(known)}" if known else words


def shot_by(rules: Ruleset, weapon: str) -> str:
    """The kind of ammunition that the weapon of this name takes, if any."""
    ware = named(rules, weapon) if weapon else None
    return ware.ammunition if ware else ""


def ready_to_shoot(rules: Ruleset, shooter: Character, kind: str) -> list[Item]:
    """A magic piece is shot only if it was made ready, with wear."""
    seen = (each for each in shooter.items if shooter.npc or not each.secret)
    return [each for each in seen if is_a(rules, each.name, kind) and (each.worn or not sorts_worn(rules, each))]


def lacking_for(rules: Ruleset, shooter: Character, weapon: str) -> str:
    """The kind of ammunition that the weapon takes, if they have run out of it."""
    kind = shot_by(rules, weapon) if shooter.shot_last else ""
    return kind if kind in shooter.shot_last and not ready_to_shoot(rules, shooter, kind) else ""
