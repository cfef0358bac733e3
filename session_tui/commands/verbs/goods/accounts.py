"""Verbs that show who has what, how they came by it, and what things cost."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.commands.verbs.goods.holder_words import known_holder, take_holders
from session_tui.commands.verbs.goods.item_words import read_item_name, take_price
from session_tui.errors import Incomplete, Refusal
from session_tui.game.deeds.model import Deed, Shift
from session_tui.game.goods import items, ledger, money, prices
from session_tui.game.goods.model import STASH, Item
from session_tui.game.time.calendar import calendar_of
from session_tui.structs import replace
from session_tui.views import goods

MAX_PRICES_SHOWN = 40


@verb("inventory [WHO]", "inventory stash", access="anyone", first="character", aliases=("inv",))
def inventory(call: Call) -> None:
    """Show what the party and the stash hold, or what someone does."""
    usual = [key for key, who in ledger.holders(call.known).items() if not who.npc]
    call.words.offer([*call.name_options(groups=True), STASH])
    for who in (known_holder(call, key) for key in (take_holders(call) if call.words else usual)):
        if who.npc and not call.seat.is_gm:
            raise Refusal("Only the GM sees what an NPC has.")
        call.show(f"{who.name}: {goods.purse_text(call.rules, who)}", "heading")
        for each in who.items:
            text = items.described(call.rules, each) + (", secret" if each.secret else "")
            call.show(f"{text} {items.number_of(who, each)}".strip())


@verb("ledger [WHO]", "ledger Mira", access="anyone", first="character", slow=True)
def ledger_(call: Call) -> None:
    """Show what came in and went out, when and why: for the party and the stash, or for someone."""
    call.words.offer([*call.name_options(groups=True), STASH])
    people = take_holders(call) if call.words else None
    if not call.seat.is_gm and any(known_holder(call, who).npc for who in people or ()):
        raise Refusal("Only the GM sees an NPC's ledger.")

    def show(_: object) -> None:
        entries, calendar = call.services.campaign.newest_first(), calendar_of(call.known, call.rules)
        rows = goods.ledger_rows(entries, call.known, call.rules, calendar, people, call.seat.is_gm)
        call.reply.extra["ledger"] = rows
        call.show_rows([(row.when, row.who, row.change, row.why) for row in rows], if_none="Nothing has moved yet.")
        for key, who in ledger.holders(call.known).items():
            if rows and (not who.npc if people is None else key in people):
                call.show(f"{who.name} now has {goods.purse_text(call.rules, who)}", "note")

    call.when_sent.append(show)


@verb("price [NAME] [PRICE|none]", "price Rope 1gp", access="anyone", aliases=("prices",))
def price(call: Call) -> None:
    """Look up prices, or put one in your own list, where it comes before the ruleset's. none takes it out again."""
    given, is_dropped = take_price(call), call.words.flag("none")
    typed = call.words.remaining()
    call.words.offer(() if typed else (each.name for each in prices.catalogue(call.tx).values()))
    if not (given or is_dropped):
        _show_prices(call, typed)
        return
    call.require_gm("price to set one")
    if not typed or (given and is_dropped):
        raise Incomplete("Give a name, and then either its price or none.")
    name = read_item_name(call, typed)
    old = prices.catalogue(call.tx).get(names.fold(name), Item(name=name))
    if is_dropped and names.fold(old.name) not in prices.own_list(call.tx):
        raise Refusal(f"{name} is not in your own price list.")
    prices.change_own_list(call.tx, [replace(old, price=given)] if given else [], [old.name])
    was, now = (money.price_text(e.price) if e and e.price else None for e in (old, prices.ware(call.tx, name)))
    call.tx.record(Deed("priced", name=old.name, shifts=(Shift("price", was, now),)))


def _show_prices(call: Call, typed: list[Word]) -> None:
    known = prices.catalogue(call.tx)
    if typed[1:] and typed[-1].keyword.isdecimal():
        raise Incomplete(f"Give the coin too, as in {typed[-1].text}{next(iter(call.rules.coins), 'gp')}.")
    wanted = [items.singulars(word.text)[:2] for word in typed]
    found = {
        each.name: each.price for key, each in known.items() if all(any(one in key for one in word) for word in wanted)
    }
    rows = [(name, money.price_text(cost)) for name, cost in sorted(found.items()) if cost]
    call.show_rows(rows[:MAX_PRICES_SHOWN], if_none="No such price is known. The GM can give one with price NAME 5gp.")
    if rows[MAX_PRICES_SHOWN:]:
        call.show(f"and {len(rows) - MAX_PRICES_SHOWN:,} more", "note")
