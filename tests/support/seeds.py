"""The seeds of the random runs that every shipped ruleset gets."""

import os

from session_tui.rules.load import SHIPPED

RUNS = list(enumerate(SHIPPED * int(os.environ.get("FUZZ_SEEDS", "1"))))
"""Each seed with its ruleset. No two share a seed, since they would then try much the same lines."""
