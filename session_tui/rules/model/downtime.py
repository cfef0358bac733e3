"""Time, trade and travel."""

from typing import Annotated

from msgspec import Meta, field

from session_tui.rules.model.base import CheckName, Formula, Positive, Rule, Size
from session_tui.rules.model.consequences import Consequences
from session_tui.rules.model.features import Feature


class Time(Rule, frozen=True, kw_only=True):
    """How long things take, in seconds."""

    round: Annotated[int, Meta(ge=1, le=3600)] = 6
    """A round of a fight."""
    workday: Annotated[int, Meta(ge=1, le=86_400)] = 28_800
    """How much of a day repeated short attempts fill."""
    dawn: Annotated[int, Meta(ge=0, lt=86_400)] = 21_600
    """The time of day at which charges come back."""
    increments: Positive = 10
    """An interruption loses the unfinished one of this many parts of an attempt."""
    units: dict[str, Size] = {}
    """The game's own units of time."""
    house: str = ""


class Casting(Rule, frozen=True, kw_only=True):
    """How a thing casts one of the ruleset's spells."""

    charges: Annotated[int, Meta(ge=0)] = 1
    """How many it spends."""
    most: Annotated[int, Meta(ge=0)] = 0
    """The most charges that it can take. Each beyond the least raises the spell by a level."""
    level: Annotated[int, Meta(ge=0, le=20)] = 0
    """The level at which it is cast, if not the spell's own."""
    dc: int = 0
    """The target of its save, if not the user's own."""
    bonus: int = 0
    """Its bonus to hit, if not the user's own."""


class Ware(Feature, frozen=True, kw_only=True):
    """Something that can be bought. Whoever holds a thing of its name has its feature."""

    price: str = ""
    """Such as 15gp."""
    on: tuple[CheckName, ...] = field(default=(), name="helps")
    """The checks that it is gear for, as a masterwork. A modifier with no aim of its own is aimed at these."""
    weapon: bool = False
    """What it adds to attacks counts only for those that are made with it. So it is for any ware with an `attack`."""
    attack: str = ""
    """The words of `weapon`, if whoever holds it can attack with it."""
    properties: tuple[str, ...] = ()
    """Words that its attack always has."""
    worn: tuple[str, ...] = ()
    """What it is worn as, such as armor or attuned. With any, its feature counts only while it is worn."""
    of: tuple[str, ...] = ()
    """Makes it a variant, with {} for the base in its names. It has all of its base, and their prices add up.

    Each is a base's key, property or sort, or else `weapon`, `melee` or `ranged`. With `spell-3`, the base is any
    listed spell of that level, and {} in `casts` stands for it.
    """
    masterwork: bool = False
    """Each one is a masterwork."""
    adds: str = ""
    """While its feature counts: a number for its attack's damage, then any words for that attack: `+1 crit=19`."""
    ammunition: str = ""
    """The name of what each attack with it uses up, for someone who holds any."""
    charges: Annotated[int, Meta(ge=0, le=1000)] = 0
    """Each use of one of its `powers` takes one."""
    regains: str = ""
    """The dice of charges that come back each dawn."""
    crumbles: bool = False
    """It is gone with its last charge."""
    casts: dict[str, Casting] = {}
    """By the name of a listed spell."""
    used: Consequences = ()
    """What happens to whoever takes one."""
    heals: str = ""
    """The dice of hit points that whoever uses one regains."""
    action: str = ""
    """The kind of action that using one, or putting it on, takes in a fight."""
    lasts: str = ""
    """How long one burns once it is used, such as 1h. Its feature counts only then."""
    fuel: str = ""
    """The ware that is used up in its place, as a lantern's oil is."""
    notes: str = ""
    """Text about it."""

    def title(self, key: str) -> str:
        """Its name, which by default comes from its key."""
        return self.name or key.replace("-", " ").capitalize()


class RecipeRule(Rule, frozen=True, kw_only=True):
    """Something that `make` knows how to make."""

    name: str = ""
    task: str
    """What follows the worker's name in a task's line, such as: medicine 10 time=4h"""
    needs: dict[str, Positive] = {}
    """The items that each piece uses up."""


class Trade(Rule, frozen=True, kw_only=True):
    """Buying, selling and making."""

    sells_for: Formula = "1 / 2"
    """The share of its price that a thing sells for."""
    masterwork: str = "masterwork"
    """The circumstance or target whose word makes a task's product a masterwork."""
    house: str = ""


class Travel(Rule, frozen=True, kw_only=True):
    """The checks of a journey."""

    food: str = "Ration"
    """The item of which a traveller eats one a day."""
    forage: CheckName = ""
    """What someone who looks for food rolls."""
    navigate: CheckName = ""
    """What the guide rolls."""
    watch: CheckName = ""
    """What someone on watch rolls."""
    senses: tuple[str, ...] = ()
    """Circumstances of that check. The watcher uses the one that suits them best, unless the line names one."""
