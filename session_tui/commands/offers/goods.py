"""What can be done with a purse, a pack and an item."""

from collections.abc import Iterator

from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.goods import accounts, charges, dealing, loot, purses, wearing
from session_tui.commands.verbs.reference.lookups import LookUpEntry, title_for
from session_tui.game.goods import items, ledger
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import STASH
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets import wares
from session_tui.names import fold


def for_holder(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    """The offers for a purse and a pack: a character's, or the stash."""
    key = CharacterId(thing.key) or STASH
    holder, them, is_rare = ledger.holders(scope.known)[key], {"who": (key,)}, key != STASH and scope.seat.is_gm
    if key == STASH:
        yield Offer("inventory.loot", "Enter loot", loot.EnterLoot)
        yield Offer("inventory.split", "Share coins out", purses.SplitCoins)
    if scope.seat.is_gm or key == scope.seat.character:
        yield Offer("inventory.buy", "Buy", dealing.BuyThings, them, is_rare)
        yield Offer("character.pay", "Pay or receive coins", purses.PayCoins, them, is_rare)
        yield Offer("inventory.add", "Add an item", dealing.AddThings, them, is_rare)
        if holder.items:
            yield Offer("inventory.use", "Use an item", dealing.UseThings, them, is_rare)
            yield Offer("inventory.give", "Give an item", dealing.GiveThings, {"who": key}, is_rare)
            yield Offer("inventory.sell", "Sell an item", dealing.SellThings, {"who": key}, True)
        if key != STASH and any(each.worn or wares.sorts_worn(scope.rules, each) for each in holder.items):
            yield Offer("inventory.wear", "Wear or take off", wearing.WearThings, them, is_rare)
        if key != STASH and any(wares.is_charged(scope.rules, each.name) for each in holder.items):
            yield Offer("inventory.charges", "Use a magic item", charges.UseCharges, {"who": key}, asks=True)
        if holder.purse:
            yield Offer("inventory.give_coins", "Give coins", dealing.GiveCoins, {"who": key}, is_rare)
            yield Offer("inventory.exchange", "Change coins for larger", purses.ExchangeCoins, them, True, True)
    elif key == STASH and scope.own and holder.purse:
        yield Offer("inventory.give_coins", "Ask for coins", dealing.GiveCoins, {"who": key, "to": scope.own.id})
    yield Offer("inventory.ledger", "Ledger", accounts.ShowLedger, them, key != STASH)


def for_item(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    holder, name = thing.holder, thing.key
    which = {"name": name, **({"number": thing.number} if thing.number else {})}
    if holder == STASH and scope.own:
        wish, are_many = {"who": holder, "to": scope.own.id, **which}, items.count_of(scope.known.stash, name) > 1
        yield Offer("inventory.give", "Ask for it", dealing.GiveThings, wish, asks=are_many)
    if (scope.seat.is_gm or holder in (STASH, scope.seat.character)) and (title := title_for(scope, name)):
        yield Offer("inventory.rules", "Look it up", LookUpEntry, {"name": title}, is_rare=True)
    if scope.seat.is_gm or holder == scope.seat.character:
        one, them = {"who": holder, **which}, {"who": (holder,), **which}
        stacks = [each for each in ledger.holders(scope.known)[holder].items if fold(each.name) == fold(name)]
        for stack in stacks[max(0, thing.number - 1) :][:1] if holder != STASH else ():
            if stack.worn or wares.sorts_worn(scope.rules, stack):
                given = {"who": (holder,), "names": (name,), "number": thing.number, "is_removed": stack.worn}
                values = {key: value for key, value in given.items() if value}
                yield Offer(
                    "inventory.wear", "Take off" if stack.worn else "Wear or attune", wearing.WearThings, values
                )
        if wares.is_charged(scope.rules, name):
            used = Offer("inventory.use", "Use it", charges.UseCharges, {"who": holder, "thing": name}, asks=True)
            yield from [used] if holder != STASH else ()
            yield Offer("inventory.discard", "Discard", dealing.UseThings, them | {"all": True}, True, True)
        else:
            yield Offer("inventory.use", "Use one", dealing.UseThings, them)
            yield Offer("inventory.use_on", "Use several, or on someone", dealing.UseThings, them, asks=True)
        yield Offer("inventory.give", "Give", dealing.GiveThings, one)
        answers = {"things.0.name": name, **({"things.0.number": str(thing.number)} if thing.number else {})}
        yield Offer("inventory.edit", "Change", dealing.AddThings, {"who": (holder,)}, answers=answers)
        yield Offer("inventory.sell", "Sell", dealing.SellThings, one, True, True)
        if items.count_of(ledger.holders(scope.known)[holder], name) > 1:
            yield Offer("inventory.sell_all", "Sell all", dealing.SellThings, one | {"all": True}, True, True)
