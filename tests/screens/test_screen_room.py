"""What matters stays in sight, whatever the size."""

from monkey import ODD_NAMES, check_frame
from session_tui.screens.app import LocalApp
from sitting import as_gm, sitting


async def test_hit_points_below_zero_have_a_real_minus(new_game):
    async with as_gm(new_game("add Oda hp=5\nhp Oda -9", "d20-3.5")) as gm:
        assert "−4/5" in gm.selected


async def test_the_start_screen_teaches_the_first_keys():
    async with sitting(LocalApp(None)) as gm:
        assert "u Undo" in gm.text


async def test_the_start_screen_is_whole_at_every_size(demo):
    async with sitting(LocalApp(None), (160, 50)) as gm:
        for _ in range(2):
            for height in range(12, 60, 3):
                await gm.resize(40 + 2 * height, height)
                check_frame(gm)
            await gm.press("j")


async def test_a_suggestion_wider_than_the_screen_ends_in_an_ellipsis(new_game):
    async with as_gm(new_game(f'add "{ODD_NAMES[-1]}"'), (40, 12)) as gm:
        await gm.press(":check Æ")
        assert gm.row("tab Æthel").rstrip().endswith("…")


async def test_an_alert_is_not_shown_as_a_warning_too(new_game):
    async with as_gm(new_game("add Ana\nevery 1d use Ana Ration")) as gm:
        await gm.press(":advance 3d", "<enter>")
        assert sum("!" in row and "ran out" in row for row in gm.rows) == 1
