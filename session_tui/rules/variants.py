"""Wares that are made of a base and a variant, as a Longsword +1 is."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from session_tui.rules.model import Ruleset, Ware
from session_tui.structs import replace

BASE = "{}"
"""Stands for the base's name in a variant's."""
SPELL_OF_LEVEL = "spell-"
_PRICE = re.compile(r"([0-9.]+) ?([a-z-]+)")
_SUMMED = ("modifiers", "resists", "immune", "vulnerable", "implies", "worn", "properties")
_BLANK = Ware()


def _sorts(key: str, base: Ware) -> Iterator[str]:
    yield from (key, *base.worn, *base.properties)
    if base.attack and "save=" not in base.attack:
        yield from ("weapon", "ranged" if "ranged" in base.attack.split() else "melee")


def fits(variant: Ware, key: str, base: Ware) -> bool:
    return not base.of and any(sort in variant.of for sort in _sorts(key, base))


def _total_price(rules: Ruleset, own: str, base: str) -> str:
    """In the variant's coin. A variant with no price is beyond price."""
    added, plain = _PRICE.fullmatch(own), _PRICE.fullmatch(base)
    if not (added and plain and added[2] in rules.coins and plain[2] in rules.coins):
        return own
    amount = Fraction(added[1]) + Fraction(plain[1]) * rules.coins[plain[2]] / rules.coins[added[2]]
    return f"{float(amount):.4f}".rstrip("0").rstrip(".") + added[2]


def combined(rules: Ruleset, variant: Ware, key: str, base: Ware) -> Ware:
    """All that the variant says, over the base. Lists are joined, and an empty modifier drops those with its aims."""
    dropped = [each.to for each in variant.modifiers if each == type(each)(to=each.to)]
    kept = (replace(each, label=each.label or base.title(key)) for each in base.modifiers if each.to not in dropped)
    base = replace(base, modifiers=tuple(kept), notes="" if dropped else base.notes)
    own = {name: value for name in Ware.__struct_fields__ if (value := getattr(variant, name)) != getattr(_BLANK, name)}
    own |= {name: tuple(dict.fromkeys((*getattr(base, name), *getattr(variant, name)))) for name in _SUMMED}
    own |= {
        "name": variant.name.replace(BASE, base.title(key)),
        "aliases": tuple(each for each in variant.aliases if BASE not in each),
        "of": (base.title(key),),
        "casts": base.casts | {name.replace(BASE, base.title(key)): how for name, how in variant.casts.items()},
        "price": _total_price(rules, variant.price, base.price),
        "notes": "; ".join(filter(None, (variant.notes, base.notes))),
    }
    return replace(base, **own)


def with_usual_bases(rules: Ruleset, wares: Mapping[str, Ware]) -> Iterator[tuple[str, Ware]]:
    """Each ware by its key, with a variant on the first base that it names or fits."""
    for key, ware in wares.items():
        if not ware.of:
            yield key, ware
            continue
        named = (each for each in ware.of[:1] if each in wares and not wares[each].of)
        if base := next(named, "") or next((each for each in wares if fits(ware, each, wares[each])), ""):
            yield key, combined(rules, replace(ware, name=ware.title(key)), base, wares[base])
