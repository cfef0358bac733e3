"""The spells that things such as wands cast, which are paid for in charges."""

from collections.abc import Callable, Collection, Iterator

from session_tui.game.model.characters import Character
from session_tui.game.model.powers import Power
from session_tui.game.sheets import features, wares
from session_tui.names import fold
from session_tui.rules.model import Casting, Ruleset, Ware
from session_tui.structs import replace


def _from_thing(spell: Power, how: Casting, thing: str) -> Power:
    return replace(
        spell,
        pool=thing,
        cost=how.charges,
        level=how.level or spell.level,
        dc=str(how.dc) if how.dc and spell.save else spell.dc,
        bonus=how.bonus if how.bonus and spell.rolls_to_hit else spell.bonus,
    )


def of(
    rules: Ruleset, who: Character, listed: Callable[[str], Power | None], taken: Collection[str]
) -> Iterator[Power]:
    """Each has its spell's name, with the thing's after it if that folded name is `taken`."""
    names, met = set(taken), set[str]()
    for held in features.of(rules, who).with_powers:
        if isinstance(held.rule, Ware) and held.item and held.key not in met and (who.npc or not held.secret):
            met.add(held.key)
            for name, how in held.rule.casts.items():
                if spell := listed(name):
                    title = f"{name} ({held.name})" if fold(name) in names else name
                    names.add(fold(title))
                    yield replace(_from_thing(spell, how, held.name), name=title)


def casting_of(rules: Ruleset, who: Character, power: Power) -> Casting | None:
    """How a thing of theirs casts it, if one does."""
    is_held = power.pool and power.is_spell and any(each.name == power.pool for each in who.items)
    ware = wares.named(rules, power.pool) if is_held else None
    return ware.casts.get(power.name.removesuffix(f" ({power.pool})")) if ware else None
