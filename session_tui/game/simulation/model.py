"""A fight that is ready to be played out, and what came of playing it. None of it is saved."""

from typing import NamedTuple

from msgspec import Struct

from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.state import State
from session_tui.rules.model import Ruleset


class UsablePower(NamedTuple):
    """An attack or spell that the tactics can use."""

    power: Power
    actions: tuple[str, ...]
    """What it spends of a turn."""
    targets: int
    is_limited: bool
    extras: tuple[Power, ...] = ()
    """The extra damage that costs nothing and can be added once in a turn."""
    gives: str | None = None
    """For a feature that readies its user, the name of its effect, or nothing if it gives another action."""


class FightOdds(Struct, frozen=True, kw_only=True):
    """The figure so far. The chances are None while no fight has been played."""

    title: str
    """Of the encounter, if it is for one."""
    runs: int = 0
    win: float | None = None
    margin: float | None = None
    """How far the true chance of winning may lie from `win`, 19 times in 20."""
    undecided: float = 0
    rounds: float | None = None
    down: dict[str, float] = {}
    """By name, the chance that each of the party falls at some point."""
    xp: int = 0
    difficulty: str = ""
    left_out: tuple[str, ...] = ()
    tactics: str = ""
    is_final: bool = False


class Lineup(NamedTuple):
    """Both sides as every run finds them."""

    state: State
    rules: Ruleset
    party: tuple[CharacterId, ...]
    foes: tuple[CharacterId, ...]
    options: dict[CharacterId, tuple[UsablePower, ...]]
    """Each fighter's, the most harmful first."""
    known: FightOdds
    """What can be said before any run."""

    @property
    def has_attacks(self) -> bool:
        return any(not option.power.heals for options in self.options.values() for option in options)


class Ending(NamedTuple):
    """Of one run."""

    is_won: bool | None
    """None if both sides still stand when the rounds run out."""
    rounds: int
    fallen: set[CharacterId]
