"""The parameters that describe a new thing, and a list of them, as item, buy, loot and every take."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import Annotated, Any, Self, TypeVar

from session_tui.commands.call import Call
from session_tui.commands.parameters.modifiers import Aim, TypedModifier
from session_tui.commands.parameters.moments import OnlyALength
from session_tui.commands.parameters.prices import OnePrice
from session_tui.commands.parameters.secrecy import Openly, keeps_secret
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.goods import items, ledger, prices, purses
from session_tui.game.goods.choosing import Description
from session_tui.game.goods.money import price_text
from session_tui.game.goods.thing_words import MAX_NAME_WORDS, LeadingCount, StackNumber, ThingName, Worth
from session_tui.game.model.goods import Item, Price
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets import wares
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.declaring import ANYWHERE, EARLY, UNLISTED, Group, Key, Label
from session_tui.grammar.fit import OWN, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Count, Flag, Nested, OneOf, Several, WholeNumber
from session_tui.grammar.own_words import ShortText
from session_tui.grammar.readers import tidy_name
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.vocabulary import ARTICLES
from session_tui.grammar.words import text_of
from session_tui.names import fold
from session_tui.quoting import quoted
from session_tui.structs import replace

T = TypeVar("T")

MAX_THINGS = 40
"""In one list. So many, each with a count and a price, are read within the search's steps."""


def known_wares(scope: Scope) -> dict[str, Item]:
    """Every ware that has a known price, by its folded name or alias."""

    def look() -> dict[str, Item]:
        with suppress(Refusal):  # Running the command tells of a list that is missing.
            return prices.with_rulesets(scope.rules, prices.shelved_list(scope.known.price_list, scope.unshelve))
        return prices.with_rulesets(scope.rules, {})

    return scope.once(known_wares, look)


def held_by(at: Context[Scope], parameter: str = "who") -> list[Item]:
    """What the holders have whom an earlier parameter names."""
    named, holders = at.earlier(parameter) or (), ledger.holders(at.scope.known)
    people = (CharacterId(named),) if isinstance(named, str) else named
    if "party" in people:  # In a routine it stays a word.
        people = [key for key, who in holders.items() if not who.npc or key in people]
    return [item for who in people for item in holders[who].items]


def has_several_stacks(at: Context[Scope]) -> bool:
    """Of the name that was given."""
    return sum(fold(item.name) == fold(at.earlier("name") or "") for item in held_by(at)) > 1


def _names_with_commas(scope: Scope) -> set[str]:
    held = (fold(item.name) for who in ledger.holders(scope.known).values() for item in who.items)
    return {name for name in (*held, *known_wares(scope)) if "," in name}


class AnyThingName(Kind[Scope, str]):
    """A thing's name, known or new. Only a known one can have a comma without quotes, as Ink, red does."""

    usage, what = "NAME", "the item's name"
    _new = ThingName()

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        words = at.rest()[:MAX_NAME_WORDS]
        if any(word.raw == "," for word in words):
            known = at.scope.once(_names_with_commas, lambda: _names_with_commas(at.scope))
            first = fold(words[0].text)
            for count in range(3, len(words) + 1) if any(name.startswith(first) for name in known) else ():
                if fold(text := text_of(words[:count])) in known:
                    yield at.match(tidy_name(text), count, OWN)
        yield from self._unlike_a_name(at) or self._new.read(at)

    def _unlike_a_name(self, at: Cursor[Scope]) -> list[Match[str]]:
        """A known name that a new one could not be, such as Longsword +1 or Cube of Force. on= makes +1 a modifier."""
        words = list(takewhile(lambda word: word.raw != ",", at.rest()))
        if (
            words and words[0].keyword == at.rules.trade.masterwork
        ):  # That is a word of the command, wherever it stands.
            return []
        is_aimed = any(word.key == "on" for word in words)
        odd = (n for n, w in enumerate(words, 1) if w.keyword in at.keywords or (w.raw[:1] == "+" and not is_aimed))
        for count in range(min(len(words), MAX_NAME_WORDS), max(2, next(odd, MAX_NAME_WORDS + 1)) - 1, -1):
            if all(word.is_plain for word in words[:count]) and wares.named(at.rules, text := text_of(words[:count])):
                return [at.match(tidy_name(text), count, OWN)]
        return []

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return dict.fromkeys(item.name for item in (*held_by(at), *known_wares(at.scope).values()))

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return self._new.missed(at) if at.word.is_plain else super().missed(at)

    def write(self, value: str, pen: Pen[Scope]) -> str:
        return pen.name(value)

    def ask(self, at: Asking[Scope]) -> str | None:
        priced = {item.name: item.price for item in (*known_wares(at.scope).values(), *held_by(at))}
        cheap_first = sorted(priced.items(), key=lambda ware: (not ware[1], purses.price_worth(at.rules, ware[1])))
        text = at.text(Option(name, name, price_text(price) if price else "") for name, price in cheap_first)
        return at.read(self, text and quoted(text))


class ItemNotes(ShortText):
    """What players can read about an item. A comma after it goes on with the list."""

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        words = at.unspaced()
        for match in super().read(at):
            ends_in_comma = words[-1].raw == ","
            notes = match.value.removesuffix(",") if ends_in_comma else match.value
            if "%%" in notes:
                raise Refusal(
                    "Players read all of an item's notes. Write a secret about it on a page, with note @TITLE."
                )
            if len(notes) > items.MAX_NOTES:
                raise Refusal(f"An item's notes can have at most {items.MAX_NOTES} characters.")
            yield at.match(notes, len(words) - ends_in_comma, match.cost)


class CountOfThings(LeadingCount):
    """How many there are, before a name. The 50 of “50 gp gem” is no count."""

    def read(self, at: Cursor[Setting]) -> Iterator[Match[int]]:
        is_money = at.word.raw not in ARTICLES and at.peek().keyword in at.rules.coins
        if is_money and at.peek(2).is_plain and self.stands_at(at):
            advice = "Put a comma after coins, price= before what a thing costs, or quotes around a name."
            raise Refusal(f"“{at.word.text} {at.peek().text}” is money. {advice}")
        return super().read(at)


class SoMany(Group, frozen=True, kw_only=True):
    """A thing's name, and how many of it: Torch x3, 3 torches or a torch."""

    leading: Annotated[int | None, CountOfThings(), UNLISTED] = None
    """The count as it stood before the name. Once settled, it is in `count`."""
    name: Annotated[str, AnyThingName(), Label("Item")]
    count: Annotated[int | None, Count(items.MAX_COUNT), ANYWHERE, EARLY, Label("How many", up_front=True)] = None

    def settled(self, scope: Scope) -> Self:
        if self.count and self.leading not in (None, 1, self.count):
            raise Refusal("The line gives a count twice. If a number is part of the name, put that in quotes.")
        return replace(self, leading=None, count=self.count or self.leading)


class Pricing(Group, frozen=True, kw_only=True):
    """What one of a thing is worth, in any of the ways to say so."""

    price: Annotated[Price | None, OnePrice(), Key(), EARLY, Label("Price of one", "as listed")] = None
    bare: Annotated[Price | None, Worth(each=False), ANYWHERE, UNLISTED] = None
    each: Annotated[Price | None, Worth(each=True), ANYWHERE, UNLISTED] = None

    def for_one(self, are_several: bool) -> "Pricing":
        """The standard form, which has only `price`."""
        given = [price for price in (self.price, self.bare, self.each) if price]
        if len(given) > 1:
            raise Refusal("The line gives a price twice. Give one of them, not both.")
        if self.bare and are_several:
            raise Refusal("Is that price for one or for all? Give the price of one with price=, or put each after it.")
        return Pricing(price=given[0] if given else None)


Masterwork = Annotated[bool, Flag("masterwork"), ANYWHERE, EARLY]
WhichStack = Annotated[int | None, StackNumber(), ANYWHERE, UNLISTED]


class TypedThing(SoMany, frozen=True, kw_only=True):
    """A thing to add or to change, with all that is said of it."""

    number: Annotated[WhichStack, Label("Which stack", when=has_several_stacks, up_front=True)] = None
    cost: Pricing = Pricing()
    bonus: TypedModifier = TypedModifier()
    masterwork: Masterwork = False
    wear: Annotated[
        int | None, OneOf({"damaged": items.USUAL_DAMAGE, "mended": 0}), ANYWHERE, EARLY, Label("Condition")
    ] = None
    """Once settled, it is in `damaged`."""
    damaged: Annotated[int | None, WholeNumber(0, 100), Key(), Label("Penalty for damage")] = None
    lasts: Annotated[
        SpanText | None, OnlyALength("A thing burns from whenever it is lit", "h"), Key(), Label("Burns for")
    ] = None
    notes: Annotated[str | None, ItemNotes(), Key()] = None
    openly: Annotated[Openly, UNLISTED] = False
    secret: Annotated[bool, Flag(), ANYWHERE, UNLISTED] = False
    """For this thing alone. See `with_secrecy`."""

    def settled(self, scope: Scope) -> Self:
        if self.wear is not None and self.damaged is not None:
            raise Refusal("Give one of damaged, damaged= and mended, not both.")
        counted, damaged = super().settled(scope), self.wear if self.damaged is None else self.damaged
        return replace(counted, cost=self.cost.for_one((counted.count or 1) > 1), wear=None, damaged=damaged)

    def described(self, call: Call, may_be_held: bool = False) -> Description:
        """What it says in this command. Only where it `may_be_held` already, and has no count, can it have a #N."""
        if self.number and (self.count or not may_be_held):
            raise Refusal(f"#{self.number} picks a stack to change. If it is part of the name, put that in quotes.")
        if self.secret:
            call.require_gm("secret")
        with call.tx.secretly(self.secret):
            is_secret = keeps_secret(call, False, self.openly)
        bonus = self.bonus
        given: dict[str, Any] = {
            "price": self.cost.price,
            "notes": self.notes,
            "lasts": call.seconds(self.lasts) if self.lasts else None,
            "on": bonus.on or None,
            "masterwork": self.masterwork or None,
            "damage": self.damaged,
            "secret": is_secret if is_secret or self.openly else None,
        }
        if bonus.is_given:
            given |= {"modifiers": bonus.in_place_of(wares.named(call.rules, self.name))}
        return Description(self.name, self.count, {key: value for key, value in given.items() if value is not None})


class OneThing(Nested[TypedThing]):
    """A thing in a list. There, a comma and a space after on= could begin the next thing."""

    is_independent = True

    def __init__(self, asks: tuple[str, ...] = ()) -> None:
        """With `asks`, a dialog has only those of its parameters."""
        self._asks = asks
        usage = "NAME [xN] [price=P] [+N on=A,B] [masterwork] [damaged[=N]|mended] [lasts=TIME] [notes=TEXT]"
        super().__init__(TypedThing, usage=usage, what=AnyThingName.what)

    def read(self, at: Cursor[Any]) -> Iterator[Match[TypedThing]]:
        for match in super().read(at):
            words = at.words[at.index : match.end] if match.value.bonus.on else ()
            aims = words[next((index for index, word in enumerate(words) if word.key == "on"), 0) :]
            spaced = [word for comma, word in pairwise(aims) if comma.raw == "," and word.start > comma.end]
            unsure = next((word for word in spaced if word.raw not in Aim().options(at)), None)
            if unsure is None:
                yield match
            elif not unsure.is_quoted:
                doubt = f"If {unsure.text} belongs to on=, leave out the space before it. If not, put it in quotes."
                yield replace(match, doubt=Refusal(doubt))

    def options(self, at: Context[Any]) -> Iterable[str]:
        return AnyThingName().options(at)

    def ask(self, at: Asking[Any]) -> TypedThing | None:
        return at.group(TypedThing, self._asks)


class ListOfThings(Several[Scope, T]):
    """A list in which “and” also parts things, after a comma or before a count. Flint and steel is one name."""

    between = ", "

    def __init__(self, each: Kind[Scope, T], usage: str) -> None:
        super().__init__(each, MAX_THINGS, usage)

    def separator(self, at: Cursor[Scope]) -> Match[None] | None:
        following = at.peek().raw
        if at.word.raw == ",":
            return at.match(None, 2 if following == "and" else 1)
        return at.match(None) if at.word.raw == "and" and (following in ARTICLES or following[:1].isdecimal()) else None


def with_secrecy(parts: tuple[T, ...], is_secret: bool) -> tuple[tuple[T, ...], bool]:
    """A list and whether its whole line is secret, in their standard form. After the last thing, secret is for all."""
    last = parts[-1]
    if not (is_secret or (isinstance(last, TypedThing) and last.secret)):
        return parts, False
    return tuple(replace(each, secret=False) if isinstance(each, TypedThing) else each for each in parts), True
