"""Commands that add things, hand them over, use them up, and buy and sell them."""

from itertools import product
from typing import Annotated, Self

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.held_things import HeldThings
from session_tui.commands.parameters.holders import Giver, Holder, Holders, OneHolder, known_holder
from session_tui.commands.parameters.money import Reason, SumOfCoins
from session_tui.commands.parameters.people import OR_ONLY_OWN, OR_OWN, Someone
from session_tui.commands.parameters.things import ListOfThings, OneThing, Pricing, TypedThing, with_secrecy
from session_tui.commands.scope import Scope
from session_tui.errors import Incomplete, Refusal
from session_tui.game.changes import changes
from session_tui.game.goods import choosing, dealing, money, prices
from session_tui.game.goods.purses import cost_of
from session_tui.game.harm import consuming
from session_tui.game.model.changes import Deal, Withdrawal
from session_tui.game.model.goods import STASH, Item, Price
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.plans.legality import cannot_act
from session_tui.game.requests import additions
from session_tui.game.sheets import wares
from session_tui.grammar.declaring import NEVER_IMPLIED, Form, Label, Lead
from session_tui.grammar.vocabulary import AS_TOLD, BEFORE_A_TARGET
from session_tui.structs import replace
from session_tui.text import listed, percent

_ONE_THING = OneThing()


class ThingsForHolders(Command, frozen=True, kw_only=True):
    """A command that brings a list of things to each of some holders."""

    who: Annotated[Holders, OR_ONLY_OWN]
    things: Annotated[tuple[TypedThing, ...], ListOfThings(_ONE_THING, _ONE_THING.usage)]

    def settled(self, scope: Scope) -> Self:
        things, secret = with_secrecy(self.things, self.secret)
        return replace(self, things=things, secret=secret)


@verb("item", 'item Mira "Silver ring" price=30sp', access="players", secret=True)
class AddThings(ThingsForHolders, frozen=True, kw_only=True):
    """Add things to a sheet or to the stash, with commas between several.

    If they already hold one and you give no count, words such as price= change that one. +2 on=sneak is a bonus for as
    long as it is held. A masterwork counts as good gear for the checks that on= names, and damaged takes away from
    that. With secret, the holder does not know of it until you repeat the line with openly, however else you change
    it. A player's item waits for the GM to accept it.
    """

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        for who, thing in product(self.who, self.things):
            holder, said = known_holder(call, who), thing.described(call, may_be_held=True)
            if thing.count is None and (old := choosing.to_change(call.tx, holder, said, thing.number)):
                call.require_gm("item to change one that is held")
                dealing.alter(call.tx, who, old, said.given_to(old))
            else:
                changes.ask_for(call.tx, [Deal(who=who, item=choosing.new_item(call.tx, holder, said))])


class Handover(Command, frozen=True, kw_only=True):
    """A command by which one holder gives something to another."""

    who: Annotated[CharacterId, Giver("the giver, or stash", "FROM"), OR_OWN]
    to: Annotated[CharacterId, OneHolder("who gets it", "TO")]

    def is_asked_for(self, call: Call) -> bool:
        """Whether it is a player's wish for something from the stash."""
        return self.who == STASH and not call.seat.is_gm

    def require_possible(self, call: Call) -> None:
        call.require_own([self.to if self.is_asked_for(call) else self.who])
        if self.who == self.to:
            raise Refusal(f"{known_holder(call, self.who).name} needs someone else to give to.")


_TO = Lead("to", *(word for word in BEFORE_A_TARGET if word != "to"))
_WITH_TO = (
    Form("give {who}", to=_TO),
    Form(f"{{who}} {'|'.join(('give', *AS_TOLD['give']))}", who=NEVER_IMPLIED, to=_TO),
)


@verb("give", "give Brann Mira 5sp", *_WITH_TO, access="players")
class GiveCoins(Handover, frozen=True, kw_only=True):
    """Hand over coins or things. stash is the party's common store, and a player leaves out FROM.

    give Brann 5sp to Mira works too. A player's give stash me ring asks you for it.
    """

    coins: Annotated[dict[str, int], SumOfCoins(), Label("Amount")]
    why: Reason = ""

    def run(self, call: Call) -> None:
        self.require_possible(call)
        if self.is_asked_for(call):
            money.take(call.tx.trial(), STASH, self.coins, self.why)
            changes.ask_for(call.tx, [Withdrawal(who=self.to, coins=self.coins, why=self.why)])
        else:
            dealing.give_coins(call.tx, self.who, self.to, self.coins, self.why)


@verb("give", "give stash Mira ring", *_WITH_TO, access="players")
class GiveThings(Handover, frozen=True, kw_only=True):
    """Of several things with one name, the plainest is given."""

    what: HeldThings

    def run(self, call: Call) -> None:
        self.require_possible(call)
        lots = self.what.lots(known_holder(call, self.who))
        if self.is_asked_for(call):
            changes.ask_for(call.tx, [Withdrawal(who=self.to, item=lot) for lot in lots])
            return
        for lot in lots:
            dealing.give_item(call.tx, self.who, self.to, lot)


@verb("use", "use Mira Ration", access="players")
class UseThings(Command, frozen=True, kw_only=True):
    """Use things up, or spend from a pool. A potion that the ruleset knows heals them, or whoever it is used on.

    A torch, or anything with lasts=, burns for that long, and advance stops when it goes out.
    If they hold several kinds with one name, the plainest is used. To pick another, add its #N from inventory.
    """

    who: Annotated[Holders, OR_ONLY_OWN]
    what: HeldThings
    patient: Annotated[Someone, Lead("on", *BEFORE_A_TARGET), Label("On")] = NO_ONE

    def settled(self, scope: Scope) -> Self:
        if wares.is_charged(scope.rules, self.what.name) and not self.what.all:
            raise Refusal(f"{self.what.name} is not used up, and its holder alone uses it.", advice="all discards it.")
        return self

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        for who in self.who:
            if not call.seat.is_gm:  # The GM's line may mean that someone gives it to them.
                call.tx.insist(cannot_act(call.rules, call.tx.holder(who), for_gm=False))
            for lot in self.what.lots(known_holder(call, who)):
                consuming.use(call.tx, who, lot, self.patient)


@verb("buy", "buy Mira Rope price=1gp", access="players", secret=True)
class BuyThings(ThingsForHolders, frozen=True, kw_only=True):
    """Pay for things and get them. It takes the words of item.

    The price is for one, and defaults to the known one. A player's purchase is a proposal.
    """

    things: Annotated[
        tuple[TypedThing, ...], ListOfThings(OneThing(asks=("name", "count", "price")), "NAME [xN] [price=P]")
    ]

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        for thing in self.things:
            new = choosing.new_item(call.tx, known_holder(call, self.who[0]), thing.described(call), is_bought=True)
            if new.price is None:
                raise _no_price(call, new.name)
            ware = choosing.listed_ware(call.tx, new.name, new.masterwork)
            additions.note(call.tx, additions.of_price(None if ware and ware.price == new.price else new.price))
            deal = changes.bring_about if ware == replace(new, count=1) else changes.ask_for
            for who in self.who:
                deal(call.tx, [Deal(who=who, item=new, coins=cost_of(call.rules, new.price, new.count))])


def _no_price(call: Call, name: str) -> Incomplete:
    alike = names.matches(name, ((each.name, each.name) for each in prices.catalogue(call.tx).values()))
    instead = f", or name {listed(alike, 'or', most=4)}" if alike else ""
    return Incomplete(f"No price is known for {name}.", ["price="], advice=f"Give price={instead}.")


@verb("sell", "sell Mira ring", access="players")
class SellThings(Command, frozen=True, kw_only=True):
    """Sell things.

    The price is for one, and defaults to the ruleset's share of the known one, which is half unless it says otherwise.
    A player's sale is a proposal.
    """

    who: Annotated[Holder, OR_OWN]
    what: HeldThings
    cost: Pricing = Pricing()

    def settled(self, scope: Scope) -> Self:
        return replace(self, cost=self.cost.for_one(self.what.all or (self.what.count or 1) > 1))

    def run(self, call: Call) -> None:
        call.require_own([self.who])
        lots, given = self.what.lots(known_holder(call, self.who)), self.cost.price
        additions.note(call.tx, additions.of_price(given))
        deals = [Deal(who=self.who, item=lot, coins=_proceeds(call, lot, given), sells=True) for lot in lots]
        changes.bring_about(call.tx, deals)


def _proceeds(call: Call, sold: Item, given: Price | None) -> dict[str, int]:
    if given:
        return cost_of(call.rules, given, sold.count)
    ware = choosing.listed_ware(call.tx, sold.name, sold.masterwork)
    if (known := sold.price or (ware.price if ware else None)) is None:
        raise Incomplete(f"No price is known for {sold.name}.", ["price="], advice="Give price=.")
    if (share := prices.selling_share(call.rules)) != 1:
        price = money.price_text(known)
        call.show(f"That is {percent(float(share))} of its price of {price}.", "note", "price= sets another.")
    if sold.damage:
        call.tx.warn(f"{sold.name} is damaged, but is sold as if whole.", "price= sets another price.")
    return cost_of(call.rules, known, sold.count * share)
