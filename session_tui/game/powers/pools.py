"""Counting what is limited: spell slots, charges, recharging breaths, death saves."""

from collections.abc import Callable

from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed, Judgement, Shift, actor, plain_sum
from session_tui.game.goods import charges
from session_tui.game.model.changes import PoolChange
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.moments import Moment
from session_tui.game.model.powers import DAY, FIGHT, REST, TURN, Pool
from session_tui.game.powers import granted
from session_tui.game.sheets import features, pool_sizes
from session_tui.game.sheets.pool_sizes import left as left
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules.model import PoolRule, Ruleset, once_per_ruleset
from session_tui.structs import replace
from session_tui.text import capitalised

MAX_POOLS = 50


@once_per_ruleset
def _rules_by_name(rules: Ruleset) -> dict[str, PoolRule]:
    return {fold(name): rule for key, rule in reversed(rules.pools.items()) for name in (key, rule.name)}


def rule_of(rules: Ruleset, name: str) -> PoolRule | None:
    return _rules_by_name(rules).get(fold(name))


def pools_of(rules: Ruleset, who: Character) -> dict[str, Pool]:
    """By folded name: the ruleset's, those of their attacks and spells, and the sheet's own. The later counts."""
    usual = pool_sizes.given_by_rules(rules, who)
    given = granted.powers(rules, who, granted.LIMITED) if features.of(rules, who).with_powers else ()
    powers = (*given, *who.powers)
    limited = [Pool(name=p.name, size=p.uses, per=p.per, recharge=p.recharge) for p in powers if p.uses]
    return {
        key: pool for key, pool in {fold(p.name): p for p in (*usual, *limited, *who.pools)}.items() if pool.size > 0
    }


def named(rules: Ruleset, who: Character, name: str) -> Pool | None:
    rule = rule_of(rules, name)
    return pools_of(rules, who).get(fold(rule.name if rule else name))


def as_shown(rules: Ruleset, pool: Pool, is_left: int) -> int:
    """The number to show for a pool: how many are left, or for a tally how many are taken."""
    rule = rule_of(rules, pool.name)
    return pool.size - is_left if rule and rule.tally else is_left


def shown(rules: Ruleset, who: Character) -> list[Pool]:
    """The pools to list on a sheet. A ruleset's pool is left out while unused, if it is a tally or an NPC's."""

    def is_quiet(pool: Pool) -> bool:
        rule = rule_of(rules, pool.name)
        return rule is not None and (rule.tally or who.npc) and pool not in who.pools and left(who, pool) == pool.size

    return [pool for pool in pools_of(rules, who).values() if not is_quiet(pool)]


def slot_level(rules: Ruleset, name: str) -> int:
    """The level of the spell slots that a pool of this name holds, such as slot3 or “Pact slot3”. 0 for any other."""
    prefix = fold(rules.spells.slots)
    _, found, level = fold(name).rpartition(prefix) if prefix else ("", "", "")
    return int(level) if found and level.isdecimal() else 0


def label(rules: Ruleset, name: str) -> str:
    """A pool's name in plain words, such as “1st-level slot”."""
    if level := slot_level(rules, name):
        kind = name.lower().rpartition(rules.spells.slots.lower())[0]
        return f"{level}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(level, 'th') }-level {kind}slot"
    return capitalised(name)


def title(rules: Ruleset, name: str) -> str:
    """What a whole pool is called, such as “1st-level slots”."""
    return f"{label(rules, name)}s" if slot_level(rules, name) else name


def refilled_by(pool: Pool) -> str:
    """What refills it, in words."""
    if pool.dawn:
        return f"regains {pool.dawn} at dawn"
    each = {TURN: "each turn", FIGHT: "each fight", DAY: "each day", REST: "each rest", "": ""}
    recharge = f"recharge {pool.recharge}{'' if pool.recharge == 6 else '–6'}" if pool.recharge else ""
    return ", ".join(filter(None, [recharge, each.get(pool.per, f"each {pool.per} rest")]))


def change(
    tx: Transaction, who: CharacterId, pool: Pool, amount: int, aloud: bool = True, always_aloud: bool = False
) -> None:
    """Add to it or take from it, as far as it goes."""
    character, key = tx.character(who), fold(pool.name)
    before = left(character, pool)
    after = min(pool.size, max(0, before + amount))
    if after == before and not always_aloud:
        return
    if pool.dawn is not None:
        charges.change(tx, who, pool, after - before)
    else:
        spent = {name: n for name, n in (character.spent | {key: pool.size - after}).items() if n}
        drawn_at = {name: clock for name, clock in character.drawn_at.items() if name in spent}
        disturbed_at = tx.state.clock if after < before else character.disturbed_at
        tx.update(replace(character, spent=spent, drawn_at=drawn_at, disturbed_at=disturbed_at))
    if aloud:
        was, now = (as_shown(tx.rules, pool, each) for each in (before, after))
        tx.record(
            Deed(
                "pool-changed",
                actor(character),
                name=title(tx.rules, pool.name),
                shifts=(Shift("", was, now, pool.size),),
            )
        )
    if before and not after and (rule := rule_of(tx.rules, pool.name)) and rule.empty:
        tx.pending.append(Moment(who, "empty", pool=pool.name))


def spend(tx: Transaction, who: CharacterId, pool: Pool, cost: int = 1) -> None:
    character = tx.character(who)
    if (has := left(character, pool)) < cost:
        when = f" ({refilled_by(pool)})" if refilled_by(pool) else ""
        tx.insist([f"{character.name} has {f'only {has}' if has else 'no'} {title(tx.rules, pool.name)} left{when}."])
    change(tx, who, pool, -cost)


def refill(tx: Transaction, who: CharacterId, is_due: Callable[[Pool], bool], aloud: bool = True) -> None:
    for pool in pools_of(tx.rules, tx.character(who)).values() if tx.character(who).spent else ():
        if is_due(pool):
            change(tx, who, pool, pool.size, aloud)
            _cancel_debts(tx, who, pool)


def _cancel_debts(tx: Transaction, who: CharacterId, pool: Pool) -> None:
    """What a refill has given back is not given again when the spell that it paid for is declined."""
    for request in [each for each in tx.state.requests.values() if each.cost]:
        kept = tuple(c for c in request.cost if not (isinstance(c, PoolChange) and (c.who, c.name) == (who, pool.name)))
        tx.state.requests[request.id] = replace(request, cost=kept)


def recharge(tx: Transaction, who: CharacterId) -> None:
    """Refill the pools that come back as their turn begins, rolling for those that recharge."""
    refill(tx, who, lambda pool: pool.per == TURN, aloud=False)
    character = tx.character(who)
    for pool in pools_of(tx.rules, character).values() if character.spent else ():
        if pool.recharge and left(character, pool) < pool.size:
            thrown = tx.cup.throw(parse_dice("d6"), who, f"recharging {pool.name}")
            is_back = thrown.total >= pool.recharge
            change(tx, who, pool, pool.size if is_back else 0, aloud=False)
            roll, verdict = plain_sum(thrown), Judgement(success=is_back)
            tx.record(Deed("recharged", actor(character), name=pool.name, roll=roll, verdict=verdict))


def with_pool(rules: Ruleset, who: Character, pool: Pool) -> Character:
    """The sheet with this pool, in place of any of its name. What was spent stays spent."""
    kept = {fold(each.name): each for each in (*who.pools, pool)}
    # One of no size is kept only to take away a pool that they would have anyway.
    if not pool.size and not named(rules, replace(who, pools=()), pool.name):
        del kept[fold(pool.name)]
    if len(kept) > MAX_POOLS:
        raise Refusal(f"A character can have at most {MAX_POOLS} pools.")
    return replace(who, pools=tuple(kept.values()))


def required(rules: Ruleset, who: Character, name: str) -> Pool:
    """Their pool of that name. It is refused if they have none."""
    pool = named(rules, who, name)
    if pool is None:
        raise Refusal(f"{who.name} has no pool called {title(rules, name)}.")
    return pool
