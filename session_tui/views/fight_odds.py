"""The odds of a whole fight, in words."""

import math

from session_tui.game.simulation.model import FightOdds
from session_tui.text import counted, percent
from session_tui.views.model import LogLine


def odds_lines(odds: FightOdds) -> list[LogLine]:
    about = f"{odds.title}: " if odds.title else ""
    if odds.win is None or odds.margin is None:
        lines = [LogLine(text=f"{about}Nobody has an attack to play out. Save some with weapon.")]
    else:
        chance = f"{odds.win:.0%} ±{math.ceil(odds.margin * 100)}%"
        falls = " · ".join(f"{name} {share:.0%}" for name, share in sorted(odds.down.items(), key=lambda e: -e[1]))
        lines = [
            LogLine(text=f"{about}The party wins {chance} · {odds.rounds:.1f} rounds · {counted(odds.runs, 'run')}"),
            LogLine(text=f"Falls: {falls}"),
        ]
    if odds.undecided:
        lines.append(LogLine(text=f"Never decided: {percent(odds.undecided)}"))
    if odds.xp:
        lines.append(LogLine(text=" · ".join(filter(None, [f"{odds.xp:,} XP", odds.difficulty]))))
    lines += [LogLine(text=each, tone="note") for each in odds.left_out]
    return [*lines, LogLine(text=odds.tactics, tone="detail")] if odds.runs else lines
