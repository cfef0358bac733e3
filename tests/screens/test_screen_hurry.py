"""A GM who types without looking: typos, doubled keys, the wrong tab, and second thoughts."""

import pytest
from session_tui.screens.app import LocalApp
from sitting import as_gm, sitting


def clock(game):
    return game.table.campaign.head.state.clock


async def test_esc_stops_a_long_advance_and_drops_what_was_typed_ahead(game, slow):
    async with as_gm(game) as gm:
        gm.post(">10y", "<enter>", "NWolf +1", "<enter>")
        await gm.appears("esc stops it")
        await gm.press("<escape>")
        assert "Stopped. Nothing has changed." in gm.text
        slow.set()
        await gm.press(">1h", "<enter>")
        assert clock(game) == 3600
        assert "Wolf" not in game.status()["characters"]
        assert "Working" not in gm.text


async def test_an_esc_that_was_typed_ahead_does_not_stop_it(game, slow):
    async with as_gm(game) as gm:
        gm.post(":advance 2d", "<enter>", "<escape>", "3")
        await gm.appears("40%")
        slow.set()
        await gm.settle()
        assert clock(game) == 2 * 86_400
        assert "Nobody has a task" in gm.text


async def test_tabs_and_resizing_work_during_a_long_advance(game, slow):
    async with as_gm(game) as gm:
        gm.post(">2d", "<enter>")
        await gm.appears("40%")
        gm.post("4")
        await gm.appears("There is no contest yet")
        await gm.pilot.resize_terminal(130, 30)
        await gm.appears("╮╭─ Log")
        assert "40%" in gm.text
        slow.set()


async def test_the_next_line_replaces_a_refused_one_and_a_space_mends_it(game):
    async with as_gm(game) as gm:
        await gm.press(":add Zed sneek=3", "<enter>", "npc Wolf +3", "<enter>")
        assert "Wolf" in game.status()["characters"]
        await gm.press("<up>", "<up>")
        assert gm.prompt == "add Zed sneek=3"
        await gm.press("<ctrl+u>", "add Zed sneak=30", "<enter>", " force", "<enter>")
        assert "Zed" in game.status()["characters"]


async def test_a_key_of_another_tab_says_where_it_works(demo):
    async with as_gm(demo) as gm:
        await gm.press("1F")
        assert "F does nothing here. On Fight: Start a fight" in gm.text
        await gm.press("2")
        assert "does nothing" not in gm.text


async def test_a_sheet_opened_by_a_doubled_enter_swallows_no_key(demo):
    async with as_gm(demo) as gm:
        await gm.press("<enter>")
        assert "─ sheet Mira ─" in gm.text
        await gm.press("n")
        assert demo.status()["fight"]["turn"] == "Teth"


async def test_go_finds_who_is_waiting(demo):
    async with as_gm(demo) as gm:
        await gm.press("y")
        assert "g go" in gm.rows[-1]
        await gm.press("g")
        assert demo.status()["fight"]["turn"] == "Mira"
        await gm.press("yyg")
        assert "Who goes now?" in gm.text
        await gm.press("t")
        assert demo.status()["fight"]["turn"] == "Teth"


async def test_the_keys_of_a_fight_are_all_in_sight_at_80_columns(demo):
    async with as_gm(demo) as gm:
        await gm.press("<end>")
        assert all(hint in gm.rows[-2] + gm.rows[-1] for hint in ("a attack", "w wound", "d damage", "e effect"))
        await gm.click("e effect")
        assert gm.prompt == 'effect "Bandit 3"'


async def test_a_choice_can_be_spelt_out():
    async with sitting(LocalApp(None)) as gm:
        await gm.press("nBarrow", "<tab>", "oncewas", "<enter>")
        assert "Barrow · OnceWas" in gm.rows[0]


async def test_letters_among_the_forms_numbers_go_to_that_field(game):
    async with as_gm(game) as gm:
        await gm.press("iZed", "<tab>", "<tab>", "4 dex3 wis-1, close-combat=2 sneak 1 hp 2d1+7", "<enter>")
        line = next(game.table.campaign.newest_first()).command
        assert line == 'add "Zed" level="4" dex="3" wis="-1" hp="2d1+7" close-combat="2" sneak="1"'


async def test_a_number_after_an_unknown_field_lands_nowhere(game):
    async with as_gm(game) as gm:
        await gm.press("iZed", "<tab>", "<tab>", "4 spot5", "<enter>")
        assert "none is called “spot5”" in gm.text
        await gm.press("<backspace>", "<enter>")
        assert next(game.table.campaign.newest_first()).command == 'add "Zed" level="4"'


@pytest.mark.parametrize("notes", ['6\'2" and says "hi"', "“Fox” to her friends"])
async def test_a_form_keeps_double_quotes(game, notes):
    async with as_gm(game) as gm:
        await gm.press("<enter>")
        await gm.click("Notes")
        await gm.press(notes, "<enter>")
        assert "Edit Mira" not in gm.text
        assert notes in gm.text


async def test_down_with_no_way_to_pick_stays_on_the_skill(game):
    async with as_gm(game) as gm:
        await gm.press("tAxe", "<enter>", "craft item price=20sp", "<down>", " force", "<enter>")
        assert "Axe" in game.status()["tasks"]


@pytest.mark.parametrize("typed", ["s", "serious", "serious\r", "ser\r"])
async def test_a_menus_word_may_be_typed_out(demo, typed):
    async with as_gm(demo) as gm:
        await gm.press("w", typed.strip(), *["<enter>"] * typed.count("\r"), "n")
        assert "Mira takes a serious wound" in gm.text
        assert demo.status()["fight"]["turn"] == "Teth"
        assert gm.app.screen is gm.table


@pytest.mark.parametrize(("typed", "ended"), [("s", "shaken"), ("slowed", "slowed"), ("l", "slowed")])
async def test_of_two_words_with_one_initial_the_typed_one_is_chosen(demo, typed, ended):
    demo.do("effect Mira shaken 5r\neffect Mira slowed 5r")
    async with as_gm(demo) as gm:
        await gm.press("E", typed)
        assert [name for name in ("shaken", "slowed") if name not in gm.selected] == [ended]
        assert not gm.table.prompt.is_open


async def test_words_typed_among_the_numbers_can_be_rubbed_out_without_harming_one(game):
    async with as_gm(game) as gm:
        await gm.press("iZed", "<tab>", "<tab>", "4 cha2 chain shirt", *["<backspace>"] * 11, "<enter>")
        assert next(game.table.campaign.newest_first()).command == 'add "Zed" level="4" cha="2"'


async def test_a_form_goes_to_a_tier_by_its_name_asks_before_it_is_left_and_can_overrule(game):
    async with as_gm(game) as gm:
        await gm.press("iZed", "<tab>", "<tab>", "3 close9 expert=sneak", "<enter>")
        assert "ctrl+o" in gm.text
        await gm.press("<escape>")
        assert "Leave without saving?" in gm.text
        await gm.press("n", "<ctrl+o>")
        line = next(game.table.campaign.newest_first()).command
        assert line == 'add "Zed" level="3" expert="sneak" close-combat="9" force'
        assert gm.app.screen is gm.table


async def test_a_long_effect_hides_no_other_on_a_small_screen(new_game):
    script = "add Kira hp=9\neffect Kira Bless +1d4 on=attack,saves 10r\neffect Kira poisoned\nfight"
    async with as_gm(new_game(script, "5e")) as gm:
        assert "Bless 10r · poisoned" in gm.selected
        assert "Bless +1d4 to attack, saves 10r" in gm.text
