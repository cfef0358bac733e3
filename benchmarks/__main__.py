"""`make bench`. It needs a Unix pseudo-terminal, OpenSSH, and a machine that is doing nothing else."""

import sys

from benchmarks import notebook, seats, solo, upkeep

sys.exit(0 if all([solo.main(), seats.main(), notebook.main(), upkeep.main()]) else 1)
