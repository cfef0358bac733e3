"""The pools that a character has from the ruleset, their features and their sheet, and how much is left in one."""

from collections.abc import Iterator

from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Item
from session_tui.game.model.powers import Pool
from session_tui.game.sheets import features, sheet
from session_tui.names import fold
from session_tui.rules.formula import evaluate
from session_tui.rules.model import PoolSize, Ruleset, Ware


def _sized(rules: Ruleset, who: Character, rule: PoolSize, value: int = 1) -> Pool:
    basics = sheet.basics(rules, who)
    size = evaluate(rule.size, lambda name: value if name == "value" else basics(name), rules.tables)
    return Pool(name=rule.name, size=size, per=rule.per, recharge=rule.recharge)


def charged(who: Character, name: str) -> list[Item]:
    """The things whose charges make up the pool of that name: those that are worn, or else all."""
    stacks = [each for each in who.items if fold(each.name) == fold(name) and (who.npc or not each.secret)]
    return [each for each in stacks if each.worn] or stacks


def _all_sized(rules: Ruleset, who: Character) -> Iterator[Pool]:
    yield from (_sized(rules, who, rule) for rule in rules.pools.values() if rule.size)
    for held in features.of(rules, who).held:
        if held.rule.pools and (who.npc or not held.secret):
            yield from (_sized(rules, who, rule, held.value) for rule in held.rule.pools.values())
        if isinstance(held.rule, Ware) and held.rule.charges and (stacks := charged(who, held.name)):
            size = held.rule.charges * sum(each.count for each in stacks)
            yield Pool(name=held.name, size=size, dawn=held.rule.regains)


def given_by_rules(rules: Ruleset, who: Character) -> tuple[Pool, ...]:
    """The ruleset's, and then those of their features. A hero has none from what is kept secret from them."""
    known, key = features.of(rules, who).sized_pools, (who.npc, who.level, *who.abilities.items())
    return known[key] if key in known else known.setdefault(key, tuple(_all_sized(rules, who)))


def left(who: Character, pool: Pool) -> int:
    if pool.dawn is not None:
        return max(0, pool.size - sum(each.spent * each.count for each in charged(who, pool.name)))
    return max(0, pool.size - who.spent.get(fold(pool.name), 0))


def left_in(rules: Ruleset, who: Character, key: str) -> int:
    """For a formula, which names a pool by its key. It is 0 for one that they lack."""
    wanted = fold(rules.pools[key].name if key in rules.pools else key)
    own = (Pool(name=power.name, size=power.uses) for power in who.powers if power.uses)
    named = [pool for pool in (*given_by_rules(rules, who), *own, *who.pools) if fold(pool.name) == wanted]
    return left(who, named[-1]) if named else 0
