"""Giving someone a pool, such as spell slots or charges, and spending from it."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.words import text_of
from session_tui.commands.verb import verb
from session_tui.commands.verbs.combat.power_words import take_owners, take_power_name
from session_tui.errors import Refusal
from session_tui.game.characters.model import Character
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.harm import moments
from session_tui.game.powers import notation, pools, using
from session_tui.grammar.readers import whole_number
from session_tui.structs import replace
from session_tui.views import powers


@verb(
    "pool WHO [NAME] [N|+N|none] [per=REST] [recharge=5]",
    "pool Teth Charges 3",
    access="players",
    aliases=("pools",),
    first="character",
)
def pool(call: Call) -> None:
    """Give something to count, such as spell slots or charges. use spends one. With no name, this lists them.

    per= says what refills it: a rest, day, fight or turn. +N gives some back, and none removes it.
    """
    people, tx, rules = take_owners(call), call.tx, call.rules
    own = [each.name for who in people for each in pools.pools_of(rules, who).values()]
    if not call.words:
        call.words.offer(own)
        rows = [(f"{who.name} · {v.name}", v.text) for who in people for v in powers.pool_views(rules, who)]
        call.show_rows(rows, if_none="There are no pools.")
        return
    name = take_power_name(call, [*(rule.name for rule in rules.pools.values()), *own])
    call.words.offer_values("per", notation.refills(rules))
    change, is_gone = call.words.pattern(r"[+-][0-9]{1,5}"), call.words.flag("none")
    if change and is_gone:
        raise Refusal(f"Give either {change[0]} or none, not both.")
    typed = [] if change or is_gone else [word.text for word in call.words.remaining()]
    for who in people:
        old = pools.named(rules, who, name)
        if (change or is_gone) and old is None:
            raise Refusal(f"{who.name} has no pool called {name}.")
        if change and old:
            pools.change(tx, who.id, old, int(change[0]), always_aloud=True)
            continue
        new = notation.read_pool(rules, name, ["0"] if is_gone else typed)
        if old and not (new.per or new.recharge):
            new = replace(new, per=old.per, recharge=old.recharge)
        elif not (new.per or new.recharge) and (rule := pools.rule_of(rules, name)):
            new = replace(new, per=rule.per)
        after = tx.update(pools.with_pool(rules, tx.character(who.id), new))
        was = powers.pool_text(rules, who, old) if old else None
        now = powers.pool_text(rules, after, new) if new.size else None
        tx.record(Deed("pool-set", actor(who), name=name, shifts=(Shift("", was, now),)))


def use_pool(call: Call, who: Character) -> bool:
    """Spend from the pool that the rest of the line names. False if it names none, or names an item of theirs."""
    own = {pool.name: pool for pool in pools.pools_of(call.rules, who).values()}
    call.words.offer(() if call.words else (pool.name for pool in pools.shown(call.rules, who)))
    typed = list(call.words)
    counts = [word for word in typed if typed[1:] and word.keyword.lstrip("x×").isdecimal()]
    text = text_of(word for word in typed if word not in counts[:1])
    held = [(each.name, "") for each in who.items]
    name = names.find(text, [*((each, each) for each in own), *held]) if own and text else None
    if not name:
        return False
    call.words.remaining()
    count = whole_number(counts[0].keyword.lstrip("x×"), "The count", 1, 1000) if counts else 1
    rule = pools.rule_of(call.rules, name)
    if rule and rule.tally:
        call.require_gm(f"use on {name}")
    if rule and rule.used:
        using.require_able(call.tx, call.tx.character(who.id))
    using.spend(call.tx, who.id, own[name], count)
    if rule:
        for _ in range(count):
            moments.carry_out(call.tx, who.id, rule.used, sanctioned=False)
    return True
