"""Zones on a player's phone and on the watcher's display."""

from browsers import IN_ONE_BROWSER, button, confirm, field
from phones import Served
from playwright.async_api import expect

TABLE = """
add Kira hp=30
npc Goblin x3 +2 hp=7
npc Lurker +0 hidden
move Kira to Ferry
move gob* to Bank
move Lurker to Reeds
zone Ferry half-cover
fight die=20,10,1
"""


@IN_ONE_BROWSER
async def test_a_player_moves_with_three_taps_and_the_display_follows(new_game, browse):
    game = new_game(TABLE, "5e")
    served = Served(game)
    try:
        display, page = await served.join("watch"), await browse(served.link("Kira"))
        await expect(page.locator("#zones li")).to_have_text(["Ferry half-cover Kira", "Bank Goblin ×3"])
        await button(page, "Move to a zone").first.tap()
        await field(page, "Bank").check()
        await confirm(page, "Kira moves from Ferry to Bank")
        await expect(page.locator("#zones li").last).to_have_text("Bank Kira, Goblin ×3")
        await display.catch_up()
        assert "Bank Kira, Goblin ×3" in display.shows("zones")
        assert "Reeds" not in "".join(display.parts.values())
    finally:
        await served.close()
