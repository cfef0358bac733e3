"""`make bench`. It needs a Unix pseudo-terminal, OpenSSH, and a machine that is doing nothing else."""

import sys

from benchmarks import seats, solo

sys.exit(0 if all([solo.main(), seats.main()]) else 1)
