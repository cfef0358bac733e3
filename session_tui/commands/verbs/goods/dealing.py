"""Verbs that move money and things."""

from itertools import product

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.words import Word, text_of
from session_tui.commands.verb import verb
from session_tui.commands.verbs.combat.pools import use_pool
from session_tui.commands.verbs.goods.coin_words import take_coins, take_payment, take_reason
from session_tui.commands.verbs.goods.held_items import take_held
from session_tui.commands.verbs.goods.holder_words import (
    is_holder,
    is_own_name,
    known_holder,
    take_holder,
    take_holders,
    take_own_holders,
)
from session_tui.commands.verbs.goods.item_lists import as_part_of_a_haul, between_commas, take_things
from session_tui.commands.verbs.goods.item_words import take_item, take_price
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import health
from session_tui.game.goods import consuming, dealing, ledger, money, prices
from session_tui.game.goods.coins import begins_with_coins
from session_tui.game.goods.model import STASH, Item, Price
from session_tui.game.goods.purses import coins_text, cost_of
from session_tui.game.requests import additions, changes
from session_tui.game.requests.model import Deal, Payment
from session_tui.text import listed, percent

MAX_REMEMBERED = 60
"""Of the loot in one scene."""


def _is_coins_next(call: Call) -> bool:
    return begins_with_coins(call.rules, text_of(call.words))


def _is_no_name(call: Call, word: Word) -> bool:
    """Whether the word is neither a holder's name nor a slip for one."""
    return not is_holder(call, word) and not names.nearest(word.text, [*call.name_options(), STASH])


def _take_positive_coins(call: Call) -> tuple[dict[str, int], str]:
    coins, why = take_coins(call)
    if min(coins.values()) < 0:
        raise Refusal("These coins take no minus sign.")
    return coins, why


@verb("pay WHO +N|-N COIN... [for REASON]", "pay Mira +20cp for the reward", access="players", first="character")
def pay(call: Call) -> None:
    """Add coins to a purse with +, or take them out with -, making change if need be.

    A sign covers the coins after it, so -1gp 2sp takes both. With force, what the purse lacks is owed. A player can
    spend their own coins, and can propose to get some.
    """
    people = [call.seat.character] if call.seat.role == "player" and _is_coins_next(call) else take_holders(call)
    call.require_own(people)
    coins, why = take_payment(call, needs_sign=not call.seat.is_gm)
    for who in people:
        if call.seat.is_gm or max(coins.values()) <= 0:
            money.pay(call.tx, who, coins, why)
        else:
            changes.bring_about(call.tx, [Payment(who=who, coin=c, amount=n, why=why) for c, n in coins.items() if n])


@verb("exchange WHO", "exchange party", access="players", first="character")
def exchange(call: Call) -> None:
    """Change small coins into larger ones, at no cost."""
    people = [call.seat.character] if call.seat.role == "player" and not call.words else take_holders(call)
    call.require_own(people)
    for who in people:
        money.change_up(call.tx, who)


def _change_item(call: Call, who: str, old: Item, new: Item) -> None:
    call.require_gm("item to change one that is held")
    dealing.alter(call.tx, who, old, new)


@verb(
    "item WHO NAME [xN] [price=P] [+N on=A,B] [masterwork] [damaged[=N]|mended] [notes=TEXT]",
    'item Mira "Silver ring" price=30sp',
    access="players",
    first="character",
    secret=True,
)
def item(call: Call) -> None:
    """Add things to a sheet or to the stash, with commas between several.

    If they already hold one and you give no count, words such as price= change that one. +2 on=sneak is a bonus for as
    long as it is held. A masterwork counts as good gear for the checks that on= names, and damaged takes away from
    that. With secret, the holder does not know of it until you repeat the line with openly, however else you change
    it. A player's item waits for the GM to accept it.
    """
    people = take_own_holders(call)
    for who, words in product(people, take_things(call, known_holder(call, people[0]))):
        call.words.read_instead(words)
        new, old = take_item(call, known_holder(call, who))
        if old:
            _change_item(call, who, old, new)
        else:
            changes.bring_about(call.tx, [Deal(who=who, item=new)])


def _put_taker_first(call: Call) -> None:
    """So that `give Oda 5gp to Kira` reads as `give Oda Kira 5gp`."""
    typed = list(call.words)
    keywords = [*(word.keyword for word in typed), "for"]
    end = next((at for at in range(3, len(keywords)) if (keywords[at - 2], keywords[at]) == ("to", "for")), 0)
    if not end or "for" in keywords[: end - 2] or not is_holder(call, typed[end - 1]):
        return
    held = (item.name for who in ledger.holders(call.known).values() for item in who.items)
    if any(names.fold(name).endswith(names.fold(text_of(typed[end - 3 : end]))) for name in held):
        return  # As in “Letter to Kira”.
    own = call.known.characters.get(call.seat.character)
    giver = int(own is None or is_own_name(typed[0], own))
    call.words.read_instead([*typed[:giver], typed[end - 1], *typed[giver : end - 2], *typed[end:]])


@verb("give [FROM] TO ITEM [xN]|COINS", "give Brann Mira 5sp", access="players", first="character")
def give(call: Call) -> None:
    """Hand over coins or things. stash is the party's common store, and a player leaves out FROM.

    give Brann 5sp to Mira works too.
    """
    if call.seat.is_gm and (thing := call.words.peek()) and _is_no_name(call, thing):
        raise Refusal(f"Name the giver first, as in give stash {text_of(call.words)}. To add something new, use item.")
    _put_taker_first(call)
    words, first = call.words, take_holder(call, "who gives" if call.seat.is_gm else "to whom")
    words.skip("to")
    own = call.known.characters.get(call.seat.character)
    following = words.peek()
    is_a_thing = own and following and following.could_mean(each.name for each in own.items)
    if own is None and following and _is_no_name(call, following):
        how = "To hand it over, name both: give FROM TO ITEM. To add it, type item or pay."
        raise Refusal(f"There is no character “{following.text}”. {how}")
    if own and first.id != own.id and (is_a_thing or not is_holder(call, following)):
        giver, taker = own, first
    else:
        giver, taker = first, take_holder(call, "to whom")
    call.require_own([giver.id])
    if giver.id == taker.id:
        raise Refusal(f"{giver.name} needs someone else to give to.")
    if _is_coins_next(call):
        coins, why = _take_positive_coins(call)
        dealing.give_coins(call.tx, giver.id, taker.id, coins, why)
    else:
        for lot in take_held(call, giver):
            dealing.give_item(call.tx, giver.id, taker.id, lot)


@verb("use WHO ITEM|POOL [xN] [on WHO]", "use Mira Ration", access="players", first="character")
def use(call: Call) -> None:
    """Use things up, or spend from a pool. A potion that the ruleset knows heals them, or whoever it is used on.

    If they hold several kinds with one name, the plainest is used. To pick another, add its #N from inventory.
    """
    people, words = take_own_holders(call), list(call.words)
    is_aimed = words[2:] and words[-2].keyword == "on" and call.is_someone(words[-1])
    patient = call.character(words[-1]).id if is_aimed else ""
    for who in people:
        call.words.read_instead(words[:-2] if patient else words)
        if patient or not use_pool(call, known_holder(call, who)):
            for lot in take_held(call, known_holder(call, who)):
                consuming.use(call.tx, who, lot, patient)


@verb("buy WHO NAME [xN] [price=P]", "buy Mira Rope price=1gp", access="players", first="character", secret=True)
def buy(call: Call) -> None:
    """Pay for things and get them. It takes the words of item.

    The price is for one, and defaults to the known one. A player's purchase is a proposal.
    """
    people = take_own_holders(call)
    buyer = known_holder(call, people[0])
    for words in take_things(call, buyer):
        call.words.read_instead(words)
        new, _ = take_item(call, buyer, buys=True)
        if new.price is None:
            raise _no_price(call, new.name)
        ware = (prices.masterwork_ware if new.masterwork else prices.ware)(call.tx, new.name)
        additions.note(call.tx, additions.of_price(None if ware and ware.price == new.price else new.price))
        for who in people:
            changes.bring_about(call.tx, [Deal(who=who, item=new, coins=cost_of(call.rules, new.price, new.count))])


def _no_price(call: Call, name: str) -> Incomplete:
    alike = names.matches(name, ((each.name, each.name) for each in prices.catalogue(call.tx).values()))
    instead = f", or name {listed(alike, 'or', most=4)}" if alike else ""
    return Incomplete(f"No price is known for {name}. Give price={instead}.", ["price="])


@verb("sell WHO ITEM [xN|all] [price=P]", "sell Mira ring", access="players", first="character")
def sell(call: Call) -> None:
    """Sell things.

    The price is for one, and defaults to the ruleset's share of the known one, which is half unless it says otherwise.
    A player's sale is a proposal.
    """
    if call.seat.is_gm and (first := call.words.peek()) and _is_no_name(call, first):
        raise Refusal(f"Name the seller first, as in sell stash {text_of(call.words)}.")
    people, given = take_own_holders(call), take_price(call)
    if people[1:]:
        raise Refusal("Name one seller.")
    lots = take_held(call, known_holder(call, people[0]))
    additions.note(call.tx, additions.of_price(given))
    changes.bring_about(
        call.tx, [Deal(who=people[0], item=lot, coins=_proceeds(call, lot, given), sells=True) for lot in lots]
    )


def _proceeds(call: Call, sold: Item, given: Price | None) -> dict[str, int]:
    ware = (prices.masterwork_ware if sold.masterwork else prices.ware)(call.tx, sold.name)
    known = sold.price or (ware.price if ware else None)
    if given:
        coins = cost_of(call.rules, given, sold.count)
    elif known:
        share = prices.selling_share(call.rules)
        coins = cost_of(call.rules, known, sold.count * share)
        if share != 1:
            call.show(
                f"That is {percent(float(share))} of its price of {money.price_text(known)}. price= sets another.",
                "note",
            )
    else:
        raise Incomplete(f"No price is known for {sold.name}. Give price=.", ["price="])
    if sold.damage and not given:
        call.tx.warn(f"{sold.name} is damaged, but is sold as if whole. price= sets another price.")
    return coins


def _sharers(call: Call, word: Word | None) -> list[str]:
    people = call.characters(word) if word else health.living_party(call.known, call.rules)
    if not people:
        raise Refusal("There is nobody in the party to share it among.")
    return people


@verb("split COINS|stash [WHO] [for REASON]", "split 47sp")
def split_(call: Call) -> None:
    """Share whole coins among the party. What is left over goes to the stash, and split stash shares what is there."""
    why, typed = take_reason(call), call.words.remaining()
    call.words.offer([STASH] if not typed else call.name_options(groups=True))
    last = typed[-1] if typed[1:] and not typed[-2].keyword.isdecimal() and call.is_someone(typed[-1]) else None
    amount = typed[:-1] if last else typed
    call.words.read_instead(amount[:-1] if last and amount[-1].keyword in ("among", "between") else amount)
    if call.words.flag(STASH):
        held, ways = {coin: n for coin, n in call.known.stash.purse.items() if n > 0}, len(_sharers(call, last))
        if not (coins := {coin: amount - amount % ways for coin, amount in held.items() if amount >= ways}):
            raise Refusal("The stash has too few coins to go round." if held else "The stash has no coins.")
        if kept := {coin: amount % ways for coin, amount in held.items() if amount % ways}:
            call.show(f"{coins_text(call.rules, kept)} would not go round, and stays in the stash.", "note")
        money.take(call.tx, STASH, coins, "shared out")
    else:
        coins, _ = _take_positive_coins(call)
    dealing.split(call.tx, coins, _sharers(call, last), why)


@verb("loot THING, THING...", "loot 47sp, Silver ring price=30sp, Potion x2", secret=True)
def loot(call: Call) -> None:
    """Enter a whole haul, with commas between its parts. Coins are shared among the party, and things go to the stash.

    Each thing takes the words of item, and coins can be dice, as in 3d6 gp.
    """
    parts = between_commas(call.rules, call.words.remaining())
    if not any(parts):
        raise Incomplete("Give coins and things, with commas between them.")
    if scene := call.tx.state.scene:
        earlier = call.tx.state.handed_out
        entered = (names.fold("".join(word.raw for word in part)) for part in parts)
        call.tx.state.handed_out = earlier | {scene.page: (*earlier.get(scene.page, ()), *entered)[-MAX_REMEMBERED:]}
    coins: dict[str, int] = {}
    for part in filter(None, parts):
        call.words.read_instead(as_part_of_a_haul(call, part))
        if _is_coins_next(call) and all(word.keyword for word in call.words):  # Quotes make it a name.
            found, why = _take_positive_coins(call)
            if why or call.tx.secret:
                raise Refusal("Coins in a haul take no reason, and cannot be secret. Use split or pay for those.")
            coins = {coin: coins.get(coin, 0) + found.get(coin, 0) for coin in coins | found}
        else:
            dealing.gain(call.tx, STASH, take_item(call, call.known.stash, buys=True)[0], "loot")
    if coins:
        dealing.split(call.tx, coins, _sharers(call, None))
