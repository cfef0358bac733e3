"""A deed and its parts. All names in them are those of the moment, so a later rename or reveal changes nothing."""

from collections.abc import Iterable, Mapping

from session_tui.dice.cup import Thrown
from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.lines import Line
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.records import Record
from session_tui.game.terms import Term

Fact = bool | int | str | tuple[str, ...] | dict[str, int] | None
"""A mark, a number, a value as a sheet has it, some names, or how many there are of some coins or things."""


class Actor(Record, frozen=True, gc=False):
    """Someone in a deed, as they were then."""

    id: CharacterId
    name: str
    npc: bool = False
    unseen: bool = False


NOBODY = Actor(NO_ONE, "")
"""The `who` of what the GM does, and of what simply happens."""


class Shift(Record, frozen=True, array_like=True, gc=False):
    """One value that a deed changed."""

    name: str
    before: Fact
    after: Fact
    most: int | None = None


class Addend(Record, frozen=True, gc=False):
    """A `Term` as it is saved, without the fields that say nothing."""

    label: str
    value: int = 0
    secret: bool = False
    counts: bool = True
    dice: str = ""
    advantage: int = 0


class Sum(Record, frozen=True, kw_only=True, gc=False):
    """Dice that were thrown, and what was added to them."""

    total: int
    dice: str = ""
    """Their notation, where the deed does not imply it."""
    faces: tuple[int, ...] = ()
    typed: bool = False
    filled_in: tuple[int, ...] = ()
    """Where some faces were typed, the places of those that the program rolled."""
    taken: bool = False
    """No die was thrown, as when taking 10."""
    die: int = 0
    """What the dice came to, before the terms."""
    fixed: int = 0
    """What the numbers in the notation add."""
    spare: int | None = None
    """With advantage or disadvantage, the roll that was not kept."""
    rerolled_by: str = ""
    """The feature by which a lowest face was rolled again."""
    terms: tuple[Addend, ...] = ()
    unseen: int = 0
    """The part of the total that comes from secrets."""


class Bar(Record, frozen=True, kw_only=True, gc=False):
    """The number that a roll had to reach."""

    value: int | None = None
    name: str = ""
    """Such as TN or AC."""
    opposed: bool = False
    """It is the other side's total."""
    open: bool = False
    """Players may know it."""
    under: bool = False
    """The roll had to be no higher."""
    terms: tuple[Addend, ...] = ()
    planned: int | None = None
    """What the terms come to, if the first of them is a target to start from."""


class Judgement(Record, frozen=True, kw_only=True, gc=False):
    """How a roll came out."""

    success: bool = False
    text: str = ""
    """What the ruleset says of that outcome."""
    count: tuple[int, int] | None = None
    """The successes so far, and those needed."""
    uncounted: bool = False
    """Only a task would keep that count."""
    natural: bool = False
    """The die decided it by itself."""
    loses_ties: bool = False
    """Only meeting the target would not have been enough."""
    doomed: str = ""
    """The condition that made it fail, whatever the die."""
    is_lookup: bool = False
    """The total is read from a table, and there is nothing to beat."""


class Deed(Record, frozen=True, gc=False):
    """One thing that happened. `acts.py` says which of the fields each kind of deed has."""

    what: Act
    who: Actor = NOBODY
    whom: tuple[Actor, ...] = ()
    name: str = ""
    """Of the skill, weapon, effect, item, task, page or other thing that it is about."""
    ref: str = ""
    """The id of that thing, if it is a task, a contest or a page."""
    how: str = ""
    """A keyword, such as the kind of a wound or an action."""
    text: str = ""
    """Words that a user typed, or that the ruleset has. They are never the deed's own description."""
    amount: int | None = None
    unseen: int = 0
    """The part of the amount that comes from secrets."""
    seconds: int | None = None
    date: str = ""
    """A moment, as the calendar named it then."""
    at: int | None = None
    """Its clock, if it happened on the way while time passed."""
    coins: dict[str, int] = {}
    """The largest first."""
    names: tuple[str, ...] = ()
    shifts: tuple[Shift, ...] = ()
    facts: dict[str, Fact] = {}
    roll: Sum | None = None
    bar: Bar | None = None
    verdict: Judgement | None = None
    parts: "tuple[Deed, ...]" = ()
    """The deeds that it is made of, or that it speaks of."""
    minor: bool = False
    """It is too small a thing for a recap, though others of its kind are in one."""
    secret: bool = False
    to: tuple[CharacterId, ...] = ()
    """The ids of the only characters whose players may know of it, if that is not everyone."""
    heard_by: tuple[CharacterId, ...] | None = None
    """If the party was split, the heroes who were there, with NO_ONE for a watcher. No other player may know of it."""
    players_only: bool = False
    """It is a player's own affair, or what players take to have happened while the GM reads the truth in another."""
    line: Line | None = None
    """In place of all the rest, for a line of an earlier release's log."""


def worded(line: Line) -> Deed:
    """A line of an earlier release's log, as the narrator takes it."""
    return Deed("worded", to=line.to, players_only=not line.text, line=line)


def actor(who: Character) -> Actor:
    return Actor(who.id, who.name, who.npc, who.unseen)


def actors(people: Iterable[Character]) -> tuple[Actor, ...]:
    return tuple(map(actor, people))


def addends(terms: Iterable[Term]) -> tuple[Addend, ...]:
    """The terms that do anything."""
    return tuple(
        [
            Addend(label, value, secret, counts, dice, advantage)
            for label, value, _, secret, counts, dice, advantage in terms
            if value or dice or advantage
        ]
    )


def plain_sum(thrown: Thrown, dice: str = "") -> Sum:
    """Dice to which nothing is added."""
    return Sum(
        total=thrown.total,
        dice=dice,
        faces=thrown.faces,
        typed=thrown.typed,
        filled_in=thrown.filled_in,
        fixed=thrown.fixed,
    )


def given(**facts: Fact) -> dict[str, Fact]:
    """Those of the facts that say anything."""
    return {key: fact for key, fact in facts.items() if fact}


def shifts_between(was: Mapping[str, Fact], now: Mapping[str, Fact]) -> tuple[Shift, ...]:
    """Each value that differs. One that is missing counts as None."""
    return tuple(Shift(key, was.get(key), now.get(key)) for key in {**now, **was} if was.get(key) != now.get(key))
