"""Commands that show who has what, how they came by it, and what things cost."""

from typing import Annotated

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.holders import AnyHolders, known_holder
from session_tui.commands.parameters.prices import OnePrice
from session_tui.commands.parameters.things import AnyThingName
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of
from session_tui.game.deeds.model import Deed, Shift
from session_tui.game.goods import items, ledger, money, prices
from session_tui.game.goods.thing_words import Worth
from session_tui.game.model.goods import Item, Price
from session_tui.grammar.asking import Asking
from session_tui.grammar.declaring import Form, Key
from session_tui.grammar.kinds import OrWord
from session_tui.grammar.setting import Setting
from session_tui.names import singulars
from session_tui.structs import replace
from session_tui.views import goods

MAX_PRICES_SHOWN = 40


class ListedPrice(Worth):
    """What a ware costs."""

    def ask(self, at: Asking[Setting]) -> Price | None:
        return OnePrice().ask(at)


@verb("inventory", "inventory stash", access="anyone", aliases=("inv",))
class ShowInventory(Command, frozen=True, kw_only=True):
    """Show what the party and the stash hold, or what someone does."""

    who: AnyHolders = ()

    def run(self, call: Call) -> None:
        usual = [key for key, who in ledger.holders(call.known).items() if not who.npc]
        for who in (known_holder(call, key) for key in self.who or usual):
            if who.npc and not call.seat.is_gm:
                raise Refusal("Only the GM sees what an NPC has.")
            call.show(f"{who.name}: {goods.purse_text(call.rules, who)}", "heading")
            for each in who.items:
                text = items.described(call.rules, each) + (", secret" if each.secret else "")
                call.show(f"{text} {items.number_of(who, each)}".strip())


@verb("ledger", "ledger Mira", access="anyone", slow=True)
class ShowLedger(Command, frozen=True, kw_only=True):
    """Show what came in and went out, when and why: for the party and the stash, or for someone."""

    who: AnyHolders = ()

    def run(self, call: Call) -> None:
        if not call.seat.is_gm and any(known_holder(call, who).npc for who in self.who):
            raise Refusal("Only the GM sees an NPC's ledger.")
        call.when_sent.append(lambda _: self._show(call))

    def _show(self, call: Call) -> None:
        entries, calendar = call.services.campaign.newest_first(), calendar_of(call.known, call.rules)
        rows = goods.ledger_rows(entries, call.known, call.rules, calendar, list(self.who) or None, call.seat)
        call.reply.extra["ledger"] = rows
        call.show_rows([(row.when, row.who, row.change, row.why) for row in rows], if_none="Nothing has moved yet.")
        for key, who in ledger.holders(call.known).items():
            if rows and (key in self.who if self.who else not who.npc):
                call.show(f"{who.name} now has {goods.purse_text(call.rules, who)}", "note")


@verb("price", "price Rope 1gp", access="anyone", aliases=("prices",))
class ShowPrices(Command, frozen=True, kw_only=True):
    """Look up prices, or put one in your own list."""

    name: Annotated[str, AnyThingName()] = ""

    def run(self, call: Call) -> None:
        wanted = [singulars(word)[:2] for word in self.name.split()]
        known = prices.catalogue(call.tx).items()
        found = {
            each.name: each.price for key, each in known if all(any(one in key for one in word) for word in wanted)
        }
        if not found and (variant := prices.ware(call.tx, self.name)):
            found = {variant.name: variant.price}
        rows = [(name, money.price_text(cost)) for name, cost in sorted(found.items()) if cost]
        if_none = "No such price is known. The GM can give one with price NAME 5gp."
        call.show_rows(rows[:MAX_PRICES_SHOWN], if_none=if_none)
        if rows[MAX_PRICES_SHOWN:]:
            call.show(f"and {len(rows) - MAX_PRICES_SHOWN:,} more", "note")


@verb("price", "price Rope 1gp", Form("price", price=(OnePrice(), Key())), access="anyone")
class SetPrice(Command, frozen=True, kw_only=True):
    """Your own price comes before the ruleset's, and none takes it out again."""

    name: Annotated[str, AnyThingName()]
    price: Annotated[Price | None, OrWord(ListedPrice(), none=None).labelled(none="Take it off the list")]

    def run(self, call: Call) -> None:
        call.require_gm("price to set one")
        tx, name = call.tx, self.name
        old = prices.catalogue(tx).get(names.fold(name), Item(name=name))
        if self.price is None and names.fold(old.name) not in prices.own_list(tx):
            raise Refusal(f"{name} is not in your own price list.")
        prices.change_own_list(tx, [replace(old, price=self.price)] if self.price else [], [old.name])
        was, now = (money.price_text(e.price) if e and e.price else None for e in (old, prices.ware(tx, name)))
        tx.record(Deed("priced", name=old.name, shifts=(Shift("price", was, now),)))
