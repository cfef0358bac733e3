"""What every character's sheet has."""

from session_tui.rules.model.base import CheckName, Formula, Points, Rule
from session_tui.rules.model.consequences import (
    Consequences,
)
from session_tui.rules.model.features import PoolSize


class Abilities(Rule, frozen=True, kw_only=True):
    """The abilities on every sheet."""

    names: dict[str, str]
    """Each ability's key and full name."""
    bonus: Formula = "score"
    """From the `score` on the sheet."""
    lowest: Points = -10
    """The least that a sheet may hold."""
    highest: Points = 10
    """The most that a sheet may hold."""
    are_scores: bool = False
    """False where the sheet holds the modifier itself."""


class Stat(Rule, frozen=True, kw_only=True):
    """A number on the sheet. One called `initiative` is the whole modifier for that roll."""

    name: str = ""
    aliases: tuple[str, ...] = ()
    default: Formula | None = None
    """From `level` and the abilities."""
    passive: CheckName = ""
    """A check whose modifier is added to the default, with 5 more or less for advantage or disadvantage."""
    casters: bool = False
    """A sheet shows it only if it gives this number, or has a spell with a level, a save or an attack roll."""


class Ranks(Rule, frozen=True, kw_only=True):
    """Limits on ranks, each from `level`."""

    cap: Formula | None = None
    """The most ranks in one skill."""
    tiers: dict[str, Formula] = {}
    """Sheet fields that list skills with another cap."""
    gives: dict[str, Formula] = {}
    """In a game without ranks to spend: sheet fields that list skills and checks, and what each of those gets."""
    default_tier: str = ""
    """The tier of every skill on a sheet that lists none."""
    budget: Formula | None = None
    """The most ranks in all skills together."""


class PoolRule(PoolSize, frozen=True, kw_only=True):
    """Something that every sheet counts. With a size of 0, only a sheet or a feature that gives the pool has it."""

    tally: bool = False
    """It is shown as how many have been taken, and only once one has."""
    saves: bool = False
    """One can be spent to turn a failed save into a success, and the GM is asked."""
    rerolls: Formula | None = None
    """With `saves`: the save is instead rolled again, with this added."""
    retries: bool = False
    """`use` rolls the die of their missed attack or their check again, straight after it."""
    used: Consequences = ()
    """What `use` does with each one."""
    empty: Consequences = ()
    """What follows when the last is taken."""


class Experience(Rule, frozen=True, kw_only=True):
    """Experience points, and how hard a fight is."""

    levels: dict[int, int] = {}
    """The points that each level needs. Without any, points are only counted."""
    challenges: dict[str, int] = {}
    """The points for a creature of each challenge, such as 1/4, whose entry states none."""
    budgets: dict[str, dict[int, int]] = {}
    """For each difficulty from the lowest, by level, the most points of foes for each character in the party."""
