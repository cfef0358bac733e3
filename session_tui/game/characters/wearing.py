"""Putting things on and taking them off. Being attuned to a thing is one way of wearing it."""

from session_tui.errors import Refusal
from session_tui.game.characters import actions
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.goods import items
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets import features, modifiers, wares
from session_tui.game.transaction import Transaction
from session_tui.quoting import command
from session_tui.rules.aims import on_stat
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import listed


def _stats(rules: Ruleset, who: Character) -> dict[str, int | None]:
    """Their stats as their player sees them, and how many they wear of each sort that allows several."""
    seen = replace(
        who,
        items=tuple(each for each in who.items if not each.secret),
        effects=tuple(each for each in who.effects if not each.secret),
    )
    stats = {rule.name: modifiers.stat(rules, seen, key) for key, rule in rules.stats.items() if not rule.casters}
    worn = [sort for each in seen.items if each.worn for sort in wares.sorts_worn(rules, each)]
    return stats | {sort: worn.count(sort) for sort, most in rules.wearing.items() if most > 1}


def _take_the_time(tx: Transaction, who: CharacterId, item: Item) -> None:
    ware = wares.named(tx.rules, item.name)
    if ware and ware.worn and who in tx.state.combatants:
        if ware.action:
            actions.spend_on_own_turn(tx, who, ware.action, item.name)
        elif not tx.seat.is_gm:
            raise Refusal(f"In a fight, ask the GM whether there is time to change {item.name}.")


def _change(tx: Transaction, who: CharacterId, item: Item, is_worn: bool) -> None:
    before = tx.character(who)
    with tx.secretly(item.secret or before.unseen):
        _take_the_time(tx, who, item)
        items.change_one(tx, who, item, replace(item, worn=is_worn))
        was, now = _stats(tx.rules, before), _stats(tx.rules, tx.character(who))
        shifts = tuple(Shift(name, was[name], now[name]) for name in was if was[name] != now[name])
        tx.record(Deed("put-on" if is_worn else "took-off", actor(before), name=item.name, shifts=shifts))


def _make_room(tx: Transaction, who: CharacterId, item: Item) -> None:
    """Where only one of a sort can be worn, the old one comes off. Otherwise the wearer has to choose."""
    sorts = wares.sorts_worn(tx.rules, item)
    for sort, most in sorted(tx.rules.wearing.items(), key=lambda limit: limit[1]):
        wearer = tx.character(who)
        known = (each for each in wearer.items if each.worn and (tx.seat.is_gm or not each.secret))
        rivals = [each for each in known if sort in sorts and sort in wares.sorts_worn(tx.rules, each)]
        if len(rivals) == most == 1 and rivals[0].secret == item.secret:
            _change(tx, who, rivals[0], False)
        elif len(rivals) >= most > 1:
            names = listed(each.name for each in rivals)
            tx.insist([f"{wearer.name} is at the limit of {most} for “{sort}”, with {names}. Take one off first."])


def _warn_of_typed_totals(tx: Transaction, who: Character, item: Item) -> None:
    included = features.of_item(tx.rules, item).modifiers
    aims = {aim for each in included if each.in_totals or each.base is not None for aim in each.to}
    for key in (key for key in who.stats if on_stat(key) in aims and key in tx.rules.stats):
        tx.warn(
            f"{who.name}'s {tx.rules.stats[key].name} was typed, so it is taken to include what they wear.",
            f"To have it worked out: {command('set', who.name)} {key}=" if tx.seat.is_gm else "",
        )


def put_on(tx: Transaction, who: CharacterId, item: Item) -> None:
    """One from this stack of theirs."""
    _make_room(tx, who, item)
    _change(tx, who, item, True)
    _warn_of_typed_totals(tx, tx.character(who), item)
    if tx.rules.wearing and not (item.modifiers or item.attack or item.on or wares.named(tx.rules, item.name)):
        tx.warn_sender(f"{tx.rules.name} lists no “{item.name}”, so wearing it changes no number.")


def take_off(tx: Transaction, who: CharacterId, item: Item) -> None:
    _change(tx, who, item, False)
