"""For a longer hunt, set FUZZ_SEEDS to how many seeds to try."""

import os
from itertools import cycle

import pytest
from monkey import rampage

from session_tui.rules.load import SHIPPED


@pytest.mark.parametrize(("ruleset", "role"), [*zip([*SHIPPED, "", SHIPPED[0]], cycle(["gm", "player", "watcher"]))])
@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_SEEDS", "1"))))
async def test_no_input_and_no_change_at_another_seat_breaks_a_screen(ruleset, role, seed, caplog):
    await rampage(ruleset, role, seed, steps=40)
    assert not caplog.text
