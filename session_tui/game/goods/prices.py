"""What things cost: by the GM's own list, and then by the ruleset's."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

import msgspec

from session_tui.errors import Missing, Refusal
from session_tui.game.model import earlier
from session_tui.game.model.goods import Item, Price
from session_tui.game.model.ids import UNSHELVED, ShelfId
from session_tui.game.sheets import wares
from session_tui.game.transaction import Transaction
from session_tui.names import fold, singulars
from session_tui.rules import library
from session_tui.rules.formula import Number, evaluate_exactly
from session_tui.rules.model import Ruleset, Ware, once_per_ruleset
from session_tui.structs import replace

MAX_OWN_PRICES = 10_000


def _as_item(key: str, ware: Ware) -> Item:
    amount = ware.price.rstrip("abcdefghijklmnopqrstuvwxyz- ")
    price = Price(amount=float(amount), coin=ware.price.removeprefix(amount).strip()) if ware.price else None
    name = ware.title(key)
    return Item(name=name, price=price, on=ware.on, notes=ware.notes, attack=ware.attack, masterwork=ware.masterwork)


@once_per_ruleset
def _of_ruleset(rules: Ruleset) -> dict[str, Item]:
    """By folded name or alias."""
    found: dict[str, Item] = {}
    aliases: dict[str, str] = {}
    for key, each in library.wares(rules):
        item = _as_item(key, each)
        found[fold(item.name)] = item
        aliases.update(dict.fromkeys(map(fold, each.aliases), fold(item.name)))
    return {alias: found[name] for alias, name in aliases.items()} | found


@lru_cache(maxsize=2)
def _decoded(data: bytes) -> dict[str, Item]:
    listed = msgspec.json.decode(data)
    earlier.modernize_items(listed)
    return {fold(item.name): item for item in msgspec.convert(listed, list[Item])}


def shelved_list(key: ShelfId, unshelve: Callable[[ShelfId], bytes]) -> Mapping[str, Item]:
    """The price list that has this shelf id, by folded name."""
    return _decoded(unshelve(key)) if key else {}


def with_rulesets(rules: Ruleset, own: Mapping[str, Item]) -> dict[str, Item]:
    """The GM's own wares and the ruleset's, by folded name or alias."""
    listed = _of_ruleset(rules)
    return {key: own.get(fold(item.name), item) for key, item in listed.items()} | dict(own) if own else dict(listed)


def own_list(tx: Transaction) -> Mapping[str, Item]:
    """The GM's own wares, by folded name."""
    try:
        return shelved_list(tx.state.price_list, tx.shelf_item)
    except Missing as error:
        raise Missing(f"The campaign's own price list is missing. {error}") from None


def catalogue(tx: Transaction) -> dict[str, Item]:
    """Every known ware by its folded name or alias."""
    try:
        own = own_list(tx)
    except Refusal as lost:  # The ruleset's prices can still be looked up, though nothing is bought at them.
        own, tx.missing = {}, str(lost)
        tx.warn(str(lost))
    return with_rulesets(tx.rules, own)


def ware(tx: Transaction, name: str) -> Item | None:
    known = catalogue(tx)
    if listed := next((known[key] for key in singulars(name) if key in known), None):
        return listed
    variant = wares.named(tx.rules, name)
    return known.get(fold(variant.name), _as_item("", variant)) if variant else None


def masterwork_ware(tx: Transaction, name: str) -> Item | None:
    """A masterwork costs what its own entry says, and never what the plain thing does."""
    plain, fine = ware(tx, name), ware(tx, f"{tx.rules.trade.masterwork} {name}")
    if plain:
        return replace(plain, price=fine.price if fine else None, masterwork=True)
    return fine and replace(fine, name=name, masterwork=True)


def change_own_list(tx: Transaction, added: Iterable[Item], dropped: Iterable[str] = ()) -> None:
    """Add these to the GM's list, each in place of any of its name."""
    gone = set(map(fold, dropped))
    kept = {key: item for key, item in own_list(tx).items() if key not in gone} | {
        fold(each.name): each for each in added
    }
    if len(kept) > MAX_OWN_PRICES:
        raise Refusal(f"A price list can have at most {MAX_OWN_PRICES:,} entries.")
    tx.state.price_list = tx.shelve(msgspec.json.encode(list(kept.values()))) if kept else UNSHELVED


def selling_share(rules: Ruleset) -> Number:
    return evaluate_exactly(rules.trade.sells_for, lambda _: 0, rules.tables)
