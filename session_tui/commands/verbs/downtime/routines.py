"""Commands for whatever repeats on the clock, such as rent or rations."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.checks import TypedCheck
from session_tui.commands.parameters.holders import OneHolder, known_holder
from session_tui.commands.parameters.moments import KeyedTime
from session_tui.commands.parameters.money import PurseChange, Reason, SignedCoins
from session_tui.commands.parameters.pages import TableToDraw
from session_tui.commands.parameters.people import OneOrAKind, SomeCharacters
from session_tui.commands.parameters.schedules import FirstTime, Period, scheduled
from session_tui.commands.parameters.things import OneThing, SoMany, TypedThing, with_secrecy
from session_tui.commands.scope import Scope
from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of, moment
from session_tui.game.checks.preparing import prepare
from session_tui.game.goods import choosing, items, ledger
from session_tui.game.goods.purses import coins_text
from session_tui.game.model.downtime import Routine
from session_tui.game.model.goods import STASH, Item
from session_tui.game.model.ids import CharacterId
from session_tui.game.rolls import narration
from session_tui.game.time import repeats, upkeep
from session_tui.grammar.amounts import DiceAmount, SpanText
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.declaring import ANYWHERE, Group, Key, Label
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.kinds import Nested, WholeNumber
from session_tui.grammar.own_words import Phrase
from session_tui.grammar.vocabulary import BEFORE_A_LIMIT
from session_tui.names import find, fold, singulars
from session_tui.structs import replace
from session_tui.text import capitalised, listed

PARTY = CharacterId("party")
"""Among the ids of a routine's holders, it stands for whoever is in the party on the day."""


class HoldersOnTheDay(SomeCharacters):
    """Holders, among whom `party` stays a word."""

    class _Part(OneOrAKind):
        def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[CharacterId, ...]]]:
            for match in super().read(at):
                yield match.giving((PARTY,)) if at.word.keyword == PARTY and match.end == at.index + 1 else match

    def __init__(self) -> None:
        one = OneHolder("a character, party or stash")
        super().__init__(one, part=self._Part(one))

    def write(self, value: tuple[CharacterId, ...], pen: Pen[Scope]) -> str:
        return ",".join(PARTY if who == PARTY else self._one.write(who, pen) for who in value)

    def ask(self, at: Asking[Scope]) -> tuple[CharacterId, ...] | None:
        return at.several([(Option(PARTY, "The whole party"), PARTY), *self._one.picks(at)]) or None


class Repeated(Group, frozen=True, kw_only=True):
    """A command as `every` repeats it."""

    opening: ClassVar[str]

    def filled_in(self, call: Call, routine: Routine) -> Routine:
        """The routine that does this, with its title."""
        raise NotImplementedError


class RepeatedForHolders(Repeated, frozen=True, kw_only=True):
    """One that is done for each of some holders."""

    who: Annotated[tuple[CharacterId, ...], HoldersOnTheDay()]

    def whom(self, call: Call) -> str:
        named = (known_holder(call, who).name for who in self.who if who != PARTY)
        return listed([*(["the party"] if PARTY in self.who else []), *named], most=4)

    def with_holders(self, routine: Routine) -> Routine:
        return replace(routine, who=tuple(who for who in self.who if who != PARTY), party=PARTY in self.who)


class RegularPayment(RepeatedForHolders, frozen=True, kw_only=True):
    """Rent or wages."""

    opening = "pay"
    change: Annotated[PurseChange, SignedCoins()]
    why: Reason = ""

    def settled(self, scope: Scope) -> Self:
        if not self.change.says_which_way:
            raise self.change.which_way()
        if min(self.change.coins.values()) < 0 < max(self.change.coins.values()):
            raise Refusal("A regular payment goes one way. Give one sign.")
        return self

    def filled_in(self, call: Call, routine: Routine) -> Routine:
        coins, why = self.change.coins, self.why
        amount = coins_text(call.rules, {coin: abs(amount) for coin, amount in coins.items()})
        each = " each" if PARTY in self.who or len(self.who) > 1 else ""
        title = f"{self.whom(call)} {'pays' if min(coins.values()) < 0 else 'gets'} {amount}{each}"
        title = f"{capitalised(why)} ({title})" if why else title
        return replace(self.with_holders(routine), title=title, coins=coins, why=why)


class RegularSupply(RepeatedForHolders, frozen=True, kw_only=True):
    """A thing that is gained."""

    opening = "item"
    thing: Annotated[TypedThing, OneThing()]

    def filled_in(self, call: Call, routine: Routine) -> Routine:
        item = choosing.new_item(call.tx, None, self.thing.described(call))
        return replace(self.with_holders(routine), title=f"{items.label(item)} for {self.whom(call)}", item=item)


class RegularUse(RepeatedForHolders, frozen=True, kw_only=True):
    """A thing that is used up. It goes by the name under which someone has it, if anyone does yet."""

    opening = "use"
    what: SoMany

    def filled_in(self, call: Call, routine: Routine) -> Routine:
        name, held = self.what.name, (each.name for who in ledger.holders(call.known).values() for each in who.items)
        known = {fold(each): each for each in (*held, call.rules.travel.food)}
        found = find(name, ((each, each) for each in known.values()))
        found = found or next((known[key] for key in singulars(name) if key in known), None)
        if not found:
            call.tx.warn(f"Nobody has any {name} yet.")
        item = Item(name=found or name, count=self.what.count or 1)
        title = f"{items.label(item)} used by {self.whom(call)}"
        return replace(self.with_holders(routine), title=title, item=item, uses=True)


class RegularDamage(RepeatedForHolders, frozen=True, kw_only=True):
    """Harm such as thirst or a curse."""

    opening = "damage"
    dice: Annotated[str, DiceAmount()]

    def settled(self, scope: Scope) -> Self:
        if self.dice.startswith("-"):
            raise Refusal("Give the damage without a minus sign.")
        return self

    def filled_in(self, call: Call, routine: Routine) -> Routine:
        return replace(self.with_holders(routine), title=f"{self.dice} damage to {self.whom(call)}", damage=self.dice)


class RegularCheck(RepeatedForHolders, frozen=True, kw_only=True):
    """A roll such as one to go unheard by wandering monsters."""

    opening = "check"
    roll: TypedCheck

    def filled_in(self, call: Call, routine: Routine) -> Routine:
        check, routine = self.roll.to_roll(call), self.with_holders(routine)
        if check.aid or check.characters or check.keep or STASH in self.who:
            raise Refusal("Only characters can repeat a check, each alone: with no helper, opponent or stored total.")
        people = upkeep.people_of(call.tx.state, call.rules, routine)
        plans = [prepare(call.tx, who, check) for who in people]
        if not plans:
            raise Refusal("There is nobody to make the check.")
        target = "" if plans[0].target is None else f" ({narration.target_text(plans[0])})"
        return replace(routine, title=f"{plans[0].title}{target} by {self.whom(call)}", check=check)


class RegularRoll(Repeated, frozen=True, kw_only=True):
    """Dice that stop the clock when they come up low, as one in six does for wandering monsters."""

    opening = "roll"
    dice: Annotated[str, DiceAmount(needs_dice=True), Label(hint="1d6")]
    stop: Annotated[int | None, WholeNumber(), Key(), Label("Stops on, or under", "its lowest", up_front=True)] = None
    why: Reason = ""

    def filled_in(self, call: Call, routine: Routine) -> Routine:
        dice, why = parse_dice(self.dice), self.why
        stop = dice.lowest if self.stop is None else self.stop
        if stop < dice.lowest:
            raise Refusal(f"{dice.text} never comes to less than {dice.lowest}.")
        title = f"{dice.text}, stopping on {stop}{' or less' * (stop > dice.lowest)}"
        title = f"{capitalised(why)} ({title})" if why else title
        return replace(routine, title=title, dice=self.dice, stops_on=stop, why=why)


class RegularDraw(Repeated, frozen=True, kw_only=True):
    """A roll on a table, such as the weather."""

    opening = "draw"
    table: TableToDraw

    def filled_in(self, call: Call, routine: Routine) -> Routine:
        return replace(routine, title=self.table.label, page=self.table.page(call).id, heading=self.table.heading)


class RegularNote(Repeated, frozen=True, kw_only=True):
    """A line in the log."""

    class _Text(Phrase):
        may_end_before = BEFORE_A_LIMIT

    opening = "note"
    text: Annotated[str, _Text()]

    def filled_in(self, call: Call, routine: Routine) -> Routine:
        return replace(routine, title=self.text, note=self.text)


_REPEATABLE = (
    RegularPayment,
    RegularSupply,
    RegularUse,
    RegularDamage,
    RegularCheck,
    RegularRoll,
    RegularDraw,
    RegularNote,
)


def _subject(routine: Routine) -> tuple[object, ...]:
    """What it is about, whatever its amounts and its period."""
    thing = fold(routine.item.name) if routine.item else fold(routine.why or routine.note) or routine.page
    return (
        routine.who,
        routine.party,
        thing,
        bool(routine.coins),
        bool(routine.damage),
        bool(routine.dice),
        routine.check and routine.check.skill,
    )


def _is_the_same(old: Routine, new: Routine, has_a_date: bool) -> bool:
    is_as_often = repeats.how_often(old) == repeats.how_often(new)
    keeps_a_date = has_a_date or new.cycle is not None
    return old.title == new.title and is_as_often and (old.due == new.due or not keeps_a_date)


@verb("every", "every 1d pay party -5cp for lodging", secret=True)
class StartRoutine(Command, frozen=True, kw_only=True):
    """Repeat pay, item, use, damage, check, roll, draw or note on the clock, until you drop it.

    A failed check stops the clock, and so does a roll of its lowest, or of stop=N or less.
    What a purse cannot pay is owed. With use, someone who has run out takes from the stash, or from the others whom the
    line names. When nobody has any left, the clock stops. from DATE or on DATE gives the first time, and for= ends
    the repeats. 1mo and 1y follow the calendar, and so does a weekday or a named day, as in every Marketday.
    """

    period: Annotated[SpanText, Period(), Label("Every")]
    first: Annotated[SpanText | None, FirstTime(), ANYWHERE, Label("First on", folded=True)] = None
    lasts: Annotated[SpanText | None, KeyedTime(), Key("for", "until"), Label("Stops after", folded=True)] = None
    repeated: Annotated[
        Repeated, Nested(*_REPEATABLE, usage="COMMAND", what="a command to repeat"), Label("What happens")
    ]

    def settled(self, scope: Scope) -> Self:
        if not isinstance(self.repeated, RegularSupply):
            return self
        (thing,), secret = with_secrecy((self.repeated.thing,), self.secret)
        return replace(self, repeated=replace(self.repeated, thing=thing), secret=secret)

    def run(self, call: Call) -> None:
        tx, blank = call.tx, scheduled(call, self.period, self.first, self.lasts)
        new, others = self.repeated.filled_in(call, blank), tx.state.routines.values()
        if not tx.force and any(_is_the_same(each, new, bool(self.first)) for each in others):
            raise Refusal(
                f"That already repeats: {new.title}.", ["force"], advice="To have it happen twice, add force."
            )
        if not new.secret and any(each.secret and _subject(each) == _subject(new) for each in others):
            tx.insist([f"The like of this repeats in secret, and players would see this one: {new.title}. Add secret."])
        upkeep.start(tx, new)


@verb("every")
class ListRoutines(Command, frozen=True, kw_only=True):
    """Alone, this lists what repeats."""

    def run(self, call: Call) -> None:
        calendar = calendar_of(call.known, call.rules)
        rows = [
            (each.title, f"every {repeats.how_often(each)}", f"next {moment(calendar, each.due)}")
            for each in call.known.routines.values()
        ]
        call.show_rows(rows, if_none="Nothing repeats yet.", advice="Try: every 1d pay party -5cp for lodging")
