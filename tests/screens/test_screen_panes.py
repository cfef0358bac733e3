import pytest
from session_tui.screens import link
from session_tui.screens.tabs import log
from sitting import as_gm


async def test_each_empty_tab_says_what_to_do_first(new_game):
    async with as_gm(new_game()) as gm:
        for tab, advice in zip(
            "12347", ("i to add", "F to roll", "t to plan", "c to start", "I to import"), strict=True
        ):
            await gm.press(tab)
            assert f"Press {advice}" in gm.text


async def test_a_sheet_explains_its_modifiers_and_rolls_them(game):
    async with as_gm(game) as gm:
        assert "+8  +5 ranks +3 Dex" in gm.row("Sneak")
        await gm.press("<right>", "<enter>")
        assert gm.prompt == 'check "Mira" perceive'


async def test_tasks_show_target_progress_odds_and_a_timeline(demo):
    async with as_gm(demo, (100, 30)) as gm:
        await gm.press("3")
        assert all(part in gm.selected for part in ("Masterwork sword", "TN 22 (3)", "3 of 5 days", "Day 14", "65%"))
        assert "+" in gm.row("│ Brann ━")
        assert "⚑ The Wardens' barge reaches the ferry" in gm.text
        await gm.press("p")
        assert demo.status()["tasks"]["Masterwork sword"]["status"] == "paused"
        await gm.press("p", "f")
        assert demo.status()["tasks"]["Masterwork sword"]["status"] == "done"


async def test_a_way_picked_in_the_planner_replaces_the_lines_own(game):
    async with as_gm(game) as gm:
        await gm.press("<down>", "tAxe", "<enter>", "cra", "<tab>", "item price=20sp ease=2")
        assert "90% by" in gm.text
        await gm.click("roll, ease 1")
        await gm.press("<enter>")
        assert any(
            e.command == "task Axe Brann craft item ease=1 price=20sp" for e in game.table.campaign.newest_first()
        )


async def test_a_tasks_rolls_are_listed(game):
    game.do("task Door Brann sabotage 20 time=1h successes=2\nadvance 1h die=19")
    async with as_gm(game) as gm:
        await gm.press("3")
        assert "✓ success  24 (19+5) vs 20" in gm.text


async def test_contests_show_chances_and_roll_against_a_stored_total(demo):
    async with as_gm(demo) as gm:
        await gm.press("4")
        assert "64% : 36%" in gm.selected
        assert "✓ 21 (17+4)" in gm.row("Roll 1")
        await gm.press("<down>", "ateth")
        assert "vs TN 18" in gm.text or "vs 18" in gm.text
        await gm.press("<escape>", "<up>", "gf")
        assert "Mira won" in gm.selected


async def test_a_search_shows_its_first_results_before_it_has_read_the_rest(game, monkeypatch):
    game.do("note old raven\n" + "note filler\n" * 30 + "note new raven")
    ticks = iter(range(10**9))
    monkeypatch.setattr(log, "monotonic", lambda: next(ticks) * link.GM_PACE[0] / 4)
    async with as_gm(game) as gm:
        gm.post("/raven")
        await gm.appears("new raven")
        assert "old raven" not in gm.text
        assert "searching…" in gm.text
        await gm.appears("2 lines")
        assert "◌" in gm.row("old raven")
        assert "filler" not in gm.text


@pytest.fixture
def monsters(tmp_path, monkeypatch):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists" / "my [b]east.csv").write_text(
        "Name,HP\n" + "".join(f"Beast {n}x,5\n" for n in range(300)) + "Wolf,9\n"
    )
    monkeypatch.chdir(tmp_path)


async def test_a_file_is_picked_previewed_imported_and_spawned_from(game, monsters):
    async with as_gm(game) as gm:
        await gm.press("7Ilis", "<enter>", "east", "<enter>")
        assert "Preview: my [b]east.csv as bestiary" in gm.text
        assert not game.state.bestiary
        await gm.press("<enter>", "<escape>")
        assert "of 301 entries" in gm.text
        await gm.press("/wol", "<enter>", "<enter>", "2", "<enter>")
        assert game.status()["characters"]["Wolf 2"]["hp"] == 9
        await gm.press("ePack", "<enter>", "x3", "<enter>", "<escape>")
        assert "encounter: Wolf ×3" in gm.selected
        await gm.press("<enter>")
        assert "Wolf 5" in game.status()["characters"]


async def test_a_condition_has_a_page_with_nothing_to_roll(new_game):
    async with as_gm(new_game("add Kira hp=9", "5e")) as gm:
        await gm.press("5/poisoned", "<enter>", "<enter>", "t", " ")
        assert "isadvantage" in gm.text
        assert "roll" not in gm.rows[-1]
        assert gm.app.screen is gm.table
