"""From how the runs of a fight ended to a figure."""

from collections import Counter
from collections.abc import Sequence

from session_tui.game.simulation.model import Ending, FightOdds, Lineup
from session_tui.game.simulation.study import margin
from session_tui.structs import replace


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
