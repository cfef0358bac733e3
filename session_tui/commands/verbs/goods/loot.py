"""The command that enters a whole haul of coins and things."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.money import DiceOfCoins, RolledCoins, SumOfCoins
from session_tui.commands.parameters.things import ListOfThings, OneThing, TypedThing, with_secrecy
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.goods.purses import party_to_share
from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed, plain_sum
from session_tui.game.goods import choosing, dealing
from session_tui.game.goods.coins import coin_names
from session_tui.game.model.goods import STASH
from session_tui.grammar.asking import Asking
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.reading import read_group
from session_tui.grammar.setting import Context
from session_tui.names import fold
from session_tui.structs import replace

MAX_REMEMBERED = 60
"""Of the treasures that were handed out in one scene."""

Find = TypedThing | RolledCoins | dict[str, int]


class OneFind(Kind[Scope, Find]):
    """One part of a haul: coins, dice of coins, or a thing. 10 gold pieces are money, and 10 gold rings are things."""

    what = "coins and things, with commas between them"
    _coins, _dice, _thing = SumOfCoins(in_a_list=True), DiceOfCoins(), OneThing()

    def read(self, at: Cursor[Scope]) -> Iterable[Match[Find]]:
        return [*at.read(self._coins), *at.read(self._dice), *at.read(self._thing)]

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return self._thing.options(at)

    def write(self, value: Find, pen: Pen[Scope]) -> str:
        if isinstance(value, TypedThing):
            return self._thing.write(value, pen)
        return self._dice.write(value, pen) if isinstance(value, RolledCoins) else self._coins.write(value, pen)

    def ask(self, at: Asking[Scope]) -> Find | None:
        return self._thing.ask(at)


class Haul(ListOfThings[Find]):
    """All that was found."""

    _coins, _dice = SumOfCoins(), DiceOfCoins()

    def separator(self, at: Cursor[Scope]) -> Match[None] | None:
        """After a part that is only coins, “and” begins the next. But gold and silver rings are one thing."""
        coins = coin_names(at.rules)
        part = takewhile(lambda word: word.raw not in (",", "and"), reversed(at.words[1 : at.index]))
        follows_coins = all(word.keyword[:1].isdecimal() or word.keyword in coins for word in part)
        is_between = at.word.raw == "and" and follows_coins and at.peek().keyword not in coins
        return at.match(None) if is_between else super().separator(at)

    def ask(self, at: Asking[Scope]) -> tuple[Find, ...] | None:
        coins = self._coins.ask(at.part("coins", "Coins"))
        rolled = self._dice.ask(at.part("rolled", "Rolled coins", hint="such as 3d6"))
        money = [each for each in (coins, rolled) if each]
        things = super().ask(at.but(label="Item", is_required=not money)) or ()
        return (*money, *things) or None


@verb("loot", "loot 47sp, Silver ring price=30sp, Potion x2", secret=True)
class EnterLoot(Command, frozen=True, kw_only=True):
    """Enter a whole haul, with commas between its parts. Coins are shared among the party, and things go to the stash.

    Each thing takes the words of item, and coins can be dice, as in 3d6 gp.
    """

    haul: Annotated[tuple[Find, ...], Haul(OneFind(), "THING, THING...")]

    def settled(self, scope: Scope) -> Self:
        haul, secret = with_secrecy(self.haul, self.secret)
        return replace(self, haul=haul, secret=secret)

    def run(self, call: Call) -> None:
        tx, coins = call.tx, Counter[str]()
        for find in self.haul:
            if isinstance(find, TypedThing):
                item = choosing.new_item(tx, call.known.stash, find.described(call), is_bought=True)
                dealing.gain(tx, STASH, item, "loot")
            elif tx.secret:
                raise Refusal("Coins in a haul cannot be secret. Put secret before a comma, and it is for one thing.")
            else:
                coins.update(_rolled(call, find) if isinstance(find, RolledCoins) else find)
        if coins:
            dealing.split(tx, dict(coins), party_to_share(call))
        if not call.previewing:
            self._tick_off_treasures(call)

    def _tick_off_treasures(self, call: Call) -> None:
        """The treasures on the scene's page that are in this haul are no longer offered."""
        state, pages = call.tx.state, call.scope.pages
        page = (
            next((each for each in pages.pages.values() if each.id == state.scene.page), None) if state.scene else None
        )
        if page and (
            entered := [fold(each) for each in pages.page(page.title).treasure if self._has(each, call.scope)]
        ):
            earlier = state.handed_out
            state.handed_out = earlier | {page.id: (*earlier.get(page.id, ()), *entered)[-MAX_REMEMBERED:]}

    def _has(self, treasure: str, scope: Scope) -> bool:
        with suppress(Refusal):
            return all(
                _alike(find) in map(_alike, self.haul) for find in read_group(EnterLoot, f"loot {treasure}", scope).haul
            )
        return False


def _alike(find: Find) -> object:
    """What two finds share if they are the same treasure, whatever price or qualities the GM has added."""
    return (fold(find.name), find.count or 1) if isinstance(find, TypedThing) else find


def _rolled(call: Call, coins: RolledCoins) -> dict[str, int]:
    thrown = call.tx.cup.throw(parse_dice(coins.dice))
    call.tx.record(Deed("threw", roll=plain_sum(thrown, f"{coins.dice} {coins.coin}")))
    return {coins.coin: max(0, thrown.total)}
