"""From how the runs ended to a figure."""

import math
from collections import Counter
from collections.abc import Sequence

from session_tui.game.simulation.model import Ending, FightOdds, Lineup
from session_tui.structs import replace

Z_95 = 1.96


def margin(wins: int, runs: int) -> float:
    """To the further end of Wilson's 95% interval, which unlike the usual one is not 0 when every run ends alike."""
    share, pull = wins / runs, Z_95**2 / runs
    centre = (share + pull / 2) / (1 + pull)
    return abs(centre - share) + Z_95 * math.sqrt((share * (1 - share) + pull / 4) / runs) / (1 + pull)


def figure(lineup: Lineup, endings: Sequence[Ending], is_final: bool) -> FightOdds:
    if not endings:
        return replace(lineup.known, is_final=is_final)
    runs, results = len(endings), Counter(each.is_won for each in endings)
    falls = Counter(who for each in endings for who in each.fallen)
    return replace(
        lineup.known,
        runs=runs,
        win=results[True] / runs,
        margin=margin(results[True], runs),
        undecided=results[None] / runs,
        rounds=sum(each.rounds for each in endings) / runs,
        down={lineup.state.characters[who].name: falls[who] / runs for who in lineup.party},
        is_final=is_final,
    )
