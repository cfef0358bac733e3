"""Retracting, the story so far and long handouts, on a real screen."""

import pytest
from sitting import as_gm

from session_tui.commands.world import Manuscript
from session_tui.game.seat import GM


@pytest.fixture
def mill(game):
    game.do("page Mill A wheel by [[Reed Ford|the ford]]. %%An idol.%% [Out](https://example.invalid)")
    game.do('page "Reed Ford" Eels\nnpc Miller +1 hp=5 in=Mill')
    return game


async def test_the_selected_entry_of_the_log_is_retracted(game):
    game.do("set Mira hp=20\nhp Mira -7\nhp Mira -2")
    async with as_gm(game) as gm:
        await gm.press("<tab>", "<up>", "<enter>")
        assert "11 → 18 hp" in gm.text
        await gm.press("<enter>")
        assert game.status()["characters"]["Mira"]["hp"] == 18


async def test_the_fallen_are_cleared_and_the_story_is_told_on_coming_back(mill):
    mill.do("scene Mill\nfight\nhp Miller -9\nend")
    async with as_gm(mill) as gm:
        await gm.press("/", "clear the fallen", "<enter>")
        assert "Miller" not in mill.status()["characters"]
    mill.reopen()
    async with as_gm(mill) as gm:
        await gm.appears("Previously on")
        assert "Miller fell" in gm.text


async def test_all_of_a_long_handout_can_be_read_on_showing_it_under_its_warning(game):
    text = "---\naudience: dm\n---\n" + "Water pours. " * 300 + "Finis."
    assert game.table.send(GM, 'rewrite "Plot"', Manuscript(text)).ok
    async with as_gm(game) as gm:
        await gm.press(":show Plot", "<enter>")
        await gm.appears("audience: dm")
        await gm.press("<end>")
        await gm.appears("Finis.")
