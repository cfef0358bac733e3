"""Commands that put coins into purses, and take them out."""

from collections.abc import Iterable
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.holders import Holders
from session_tui.commands.parameters.money import (
    CoinsAfterAName,
    CoinsOneWay,
    PurseChange,
    Reason,
    SignedCoins,
    SumOfCoins,
)
from session_tui.commands.parameters.people import OR_ONLY_OWN, OneCharacter, SomeCharacters
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.changes import changes
from session_tui.game.characters import health
from session_tui.game.goods import dealing, money
from session_tui.game.goods.purses import coins_text
from session_tui.game.model.changes import Payment
from session_tui.game.model.goods import STASH
from session_tui.game.model.ids import CharacterId
from session_tui.grammar.declaring import NEVER_IMPLIED, Form, Label
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.kinds import OrWord
from session_tui.grammar.vocabulary import BEFORE_SHARERS, EARNING, PAYING


@verb(
    "pay",
    "pay Mira +20cp for the reward",
    Form("{who} {change}", who=NEVER_IMPLIED, change=CoinsAfterAName()),
    Form(f"{{who}} {'|'.join(PAYING)}", who=NEVER_IMPLIED, change=CoinsOneWay("-")),
    Form(f"{{who}} {'|'.join(EARNING)}", who=NEVER_IMPLIED, change=CoinsOneWay("+")),
    access="players",
)
class PayCoins(Command, frozen=True, kw_only=True):
    """Add coins to a purse with +, or take them out with -, making change if need be.

    A sign covers the coins after it, so -1gp 2sp takes both. With force, what the purse lacks is owed. A player can
    spend their own coins, and can propose to get some. mira +20cp, oda pays 5gp and oda gets 5gp work too.
    """

    who: Annotated[Holders, OR_ONLY_OWN]
    change: Annotated[PurseChange, SignedCoins()]
    why: Reason = ""

    def settled(self, scope: Scope) -> Self:
        if not self.change.says_which_way and (self.why or not scope.seat.is_gm):
            raise self.change.which_way()
        return self

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        coins, why = self.change.coins, self.why
        if not self.change.says_which_way:
            typed = " ".join(f"{amount}{coin}" for coin, amount in coins.items())
            call.tx.warn(f"That adds to their purse. To take it out instead, write -{typed}.")
        for who in self.who:
            if call.seat.is_gm or max(coins.values()) <= 0:
                money.pay(call.tx, who, coins, why)
            else:
                payments = [Payment(who=who, coin=coin, amount=n, why=why) for coin, n in coins.items() if n]
                changes.ask_for(call.tx, payments)


@verb("exchange", "exchange party", access="players")
class ExchangeCoins(Command, frozen=True, kw_only=True):
    """Change small coins into larger ones, at no cost."""

    who: Annotated[Holders, OR_ONLY_OWN]

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        for who in self.who:
            money.change_up(call.tx, who)


class Sharer(OneCharacter):
    """One of those among whom coins are shared."""

    def __init__(self) -> None:
        super().__init__()
        self.fillers = BEFORE_SHARERS

    def read(self, at: Cursor[Scope]) -> Iterable[Match[CharacterId]]:
        """Sharers can be left out, so a word such as force is never a name by itself here."""
        return [each for each in super().read(at) if at.word.keyword not in at.keywords or each.end > at.index + 1]


def party_to_share(call: Call) -> list[CharacterId]:
    if not (people := health.living_party_on_stage(call.known, call.rules)):
        raise Refusal("There is nobody in the party to share it among.")
    return people


@verb("split", "split 47sp")
class SplitCoins(Command, frozen=True, kw_only=True):
    """Share whole coins among the party. What is left over goes to the stash, and split stash shares what is there."""

    coins: Annotated[
        dict[str, int] | None, OrWord(SumOfCoins(), stash=None).labelled(stash="All in the stash"), Label("Amount")
    ]
    among: Annotated[tuple[CharacterId, ...], SomeCharacters(Sharer()), Label("Only among")] = ()
    why: Reason = ""

    def run(self, call: Call) -> None:
        people = self.among or party_to_share(call)
        dealing.split(call.tx, self.coins or _take_from_stash(call, len(people)), people, self.why)


def _take_from_stash(call: Call, ways: int) -> dict[str, int]:
    held = {coin: amount for coin, amount in call.known.stash.purse.items() if amount > 0}
    if not (coins := {coin: amount - amount % ways for coin, amount in held.items() if amount >= ways}):
        raise Refusal("The stash has too few coins to go round." if held else "The stash has no coins.")
    if kept := {coin: amount % ways for coin, amount in held.items() if amount % ways}:
        call.show(f"{coins_text(call.rules, kept)} would not go round, and stays in the stash.", "note")
    money.take(call.tx, STASH, coins, "shared out")
    return coins
