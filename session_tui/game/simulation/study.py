"""What the odds of a fight and the forecast share: something to play many times, and how sure the answer is."""

import math
import random
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from session_tui.dice.cup import Cup

Run = TypeVar("Run")
Finding = TypeVar("Finding")
Z_95 = 1.96


class Study(NamedTuple, Generic[Run, Finding]):
    """A question that is answered by playing it out many times."""

    subject: str
    """What is played, to begin a sentence."""
    play: Callable[[int], Run] | None
    """It plays one run from a seed, in another process, so it and its result are pickled. None if nothing can be."""
    figure: Callable[[Sequence[Run], bool], Finding]
    """It sums up the runs so far, and is told whether they are all."""


def seeded_cup(chance: random.Random) -> Cup:
    return Cup(lambda sides: int(chance.random() * sides) + 1)


def margin(wins: int, runs: int) -> float:
    """To the further end of Wilson's 95% interval, which unlike the usual one is not 0 when every run ends alike."""
    share, pull = wins / runs, Z_95**2 / runs
    centre = (share + pull / 2) / (1 + pull)
    return abs(centre - share) + Z_95 * math.sqrt((share * (1 - share) + pull / 4) / runs) / (1 + pull)
