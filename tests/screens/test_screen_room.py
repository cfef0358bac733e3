"""What matters stays in sight at 80x24, a large screen is used, and all of it can be read."""

import pytest
from monkey import ODD_NAMES, check_frame
from session_tui.screens.app import LocalApp
from session_tui.screens.styles import Palette, contrast
from sitting import as_gm, as_guest, sitting
from textual.color import Color
from textual.theme import BUILTIN_THEMES


async def test_a_digest_for_six_is_shown_whole(new_game):
    game = new_game("\n".join(f"add Bard{n} perform=1\ntask Song{n} Bard{n} perform earn for=30d" for n in range(6)))
    async with as_gm(game) as gm:
        await gm.press("3a3w", "<enter>")
        assert all(f"Bard{n} made 21 attempts" in gm.text for n in range(6))
        await gm.press("<escape>")
        assert all(f"│ Bard{n} ━" in gm.text for n in range(6))


async def test_what_the_selected_row_cuts_short_is_under_the_order(game):
    game.do("effect Mira frightened 3r -2\neffect Mira entangled 5r -2\neffect Mira poisoned\nfight die=20,9,5,1")
    async with as_gm(game) as gm:
        assert "poisoned" not in gm.selected
        assert gm.row("poisoned").startswith("╰")


async def test_casting_comes_before_effects(demo):
    demo.do("effect Teth frightened 3r -2\neffect Teth entangled 5r -2")
    async with as_gm(demo) as gm:
        assert "Fireweave 1/3" in gm.row("▎ Teth")


async def test_a_reminder_is_read_in_full_in_the_list_and_at_the_timelines_end(game):
    game.do("task Busking Mira perform earn for=14d\nremind 20d The salt caravan leaves at dawn")
    async with as_gm(game) as gm:
        await gm.press("3")
        assert "Day 21" in gm.row("⚑ The salt caravan leaves at dawn")
        assert "The salt caravan leaves at dawn ⚑" in gm.text
        assert "◆ Busking ━" in gm.text


async def test_going_to_a_pages_options_brings_its_table_into_sight(game):
    async with as_gm(game) as gm:
        await gm.press("5/sneak", "<enter>", " ")
        assert "noisy" in gm.text
        await gm.press("<left>")
        assert "Moving unnoticed" in gm.text


async def test_hit_points_below_zero_have_a_real_minus(new_game):
    async with as_gm(new_game("add Oda hp=5\nhp Oda -9", "d20-3.5")) as gm:
        assert "−4/5" in gm.selected


async def test_the_character_form_shows_all_of_worldgates_skills(game):
    async with as_gm(game) as gm:
        await gm.press("i")
        assert "Weave" in gm.text


async def test_a_large_screen_has_the_log_beside_the_rules_and_the_party_in_what_is_spare(demo):
    async with as_gm(demo, (160, 50)) as gm:
        await gm.press("5")
        assert "╮╭─ Log" in gm.rows[2]
        await gm.press("4")
        assert "3 gp 19 sp 5 cp" in gm.row("Dwarf L4")
        await gm.press("1")
        assert "The party" not in gm.text
        assert "Weave" in gm.text.partition("Who is best")[2]


async def test_the_start_screen_teaches_the_first_keys():
    async with sitting(LocalApp(None)) as gm:
        assert "u Take back the last change" in gm.text


@pytest.mark.parametrize("theme", [name for name, theme in BUILTIN_THEMES.items() if not theme.ansi])
def test_every_style_can_be_read_in_every_theme(theme):
    styles = Palette(
        BUILTIN_THEMES[theme], BUILTIN_THEMES[theme].to_color_system().generate(), colourless=False, has_256=False
    )
    for letters in ("", "dim", "primary", "accent", "good", "bad", "warn", "friend", "foe"):
        for ground in ("", "selected", "marked", "band", "chip", "alert"):
            style = styles[f"{letters} {ground}"]
            assert contrast(Color.from_rich_color(style.color), Color.from_rich_color(style.bgcolor)) >= 4.5


@pytest.mark.parametrize("size", [(40, 12), (120, 12)])
async def test_the_smallest_screen_still_shows_a_player_the_order(demo, size):
    async with as_guest(demo, demo.seat("Mira"), size) as mira:
        assert "▶ Mira" in mira.text
        await mira.press(":check")
        check_frame(mira)


@pytest.mark.parametrize("tab", "34")
async def test_details_without_room_for_a_line_leave_it_to_the_list(demo, tab):
    async with as_gm(demo, (40, 12)) as gm:
        await gm.press(tab, ":check")
        assert gm.text.count("╭") == gm.text.count("╰") == 1


async def test_a_large_contests_tab_says_what_opposes_what(demo):
    async with as_gm(demo, (160, 50)) as gm:
        await gm.press("4")
        assert "persuade intimidate vs resist wis" in gm.text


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


async def test_a_result_too_long_for_the_log_is_not_preceded_by_its_own_end(new_game):
    async with as_gm(new_game("npc Rat x9 +1\nsay Before\nfight\nsay Now")) as gm:
        await gm.press(":check rat* sneak 10", "<enter>", "<escape>")
        log, _, below = gm.text.partition("╭─ Log")[2].partition("╰")
        assert "Sneak" not in log
        assert "Rat 1" in below
        await gm.press("<escape>")
        assert "Sneak" in gm.text.partition("╭─ Log")[2]


async def test_the_first_dialog_is_centred_like_the_rest(demo):
    async with as_gm(demo, (160, 50)) as gm:
        await gm.press("a")
        first = gm.place_of("Mira attacks")
        await gm.press("<escape>", "a")
        assert gm.place_of("Mira attacks") == first
        assert first[0] > 30


async def test_the_logs_scrollbar_begins_at_the_newest_line(demo):
    async with as_gm(demo, (160, 50)) as gm:
        await gm.press("6")
        log = gm.table.tab.main
        assert log.vertical_scrollbar.position == log.max_scroll_y > 0


async def test_a_large_fight_screen_has_room_for_every_chance_to_hit(new_game):
    script = "add Dorn str=18 hp=9 ac=18\nitem Dorn Longsword\nspawn green dragon wyrmling"
    script += "\nfight die=20,1\neffect Dorn Bless +1d4"
    async with as_gm(new_game(script, "5e"), (140, 40)) as gm:
        assert all(part in gm.text.partition("Chances to hit")[2] for part in ("Dorn · Melee attack", "62%"))


async def test_an_alert_is_not_shown_as_a_warning_too(new_game):
    async with as_gm(new_game("add Ana\nevery 1d use Ana Ration")) as gm:
        await gm.press(":advance 3d", "<enter>")
        assert sum("!" in row and "ran out" in row for row in gm.rows) == 1
