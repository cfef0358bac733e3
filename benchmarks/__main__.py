"""`make bench`. It needs a Unix pseudo-terminal, OpenSSH, and a machine that is doing nothing else."""

import sys

from benchmarks import (
    contests,
    far_dates,
    fight_odds,
    large_notebooks,
    long_commands,
    long_lines,
    notebook,
    phones,
    seats,
    solo,
    upkeep,
)

PARTS = (
    solo,
    seats,
    phones,
    notebook,
    large_notebooks,
    upkeep,
    far_dates,
    long_commands,
    long_lines,
    contests,
    fight_odds,
)
met = [part.main() for part in PARTS]
sys.exit(0 if all(met) else 1)
