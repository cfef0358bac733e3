"""The five keys, the menu of a row, the shortcuts and the one search."""

import re

import pytest
from session_tui.screens.dialogs.menu import Menu
from sitting import as_gm


def last_line(game):
    return next(game.table.campaign.newest_first()).command


async def test_enter_shows_deeds_with_their_shortcuts_and_keeps_the_rare_ones_under_more(demo):
    async with as_gm(demo) as gm:
        await gm.choose_row("Teth")
        await gm.press("<enter>")
        assert "Teth · type to narrow" in gm.text
        assert re.search("Roll a check.* c │", gm.text)
        assert "Teth" in gm.rows[gm.table.tab.tree_list.selected_y].partition("│")[0]
        assert "Remove" not in gm.text
        await gm.press("<end>", "<enter>", "<end>")
        assert "Remove" in gm.selected


async def test_typing_narrows_to_a_rare_deed_and_shows_its_line(demo):
    async with as_gm(demo) as gm:
        await gm.press("<home>", "<enter>", "dela")
        assert "Delay" in gm.selected
        assert ": delay Mira" in gm.text
        await gm.press("<enter>")
        assert last_line(demo) == "delay Mira"


async def test_in_a_menu_letters_are_only_text_and_enter_on_no_match_does_nothing(demo):
    before = demo.table.campaign.head
    async with as_gm(demo) as gm:
        await gm.press("<enter>", "nuq1", "<enter>")
        assert "Nothing matches" in gm.text
        await gm.press(*["<backspace>"] * 4)
        assert "Roll a check" in gm.text
    assert demo.table.campaign.head == before


async def test_esc_closes_one_thing_each_time_and_clears_the_marks_last(demo):
    before = demo.table.campaign.head
    async with as_gm(demo) as gm:
        tree = gm.table.tab.tree_list
        await gm.press("<home>", "  ", "<tab>", ":", "<escape>")
        assert gm.table.body.is_in_log and not gm.table.prompt.is_open
        await gm.press("z", "<escape>")
        assert gm.table.body.is_in_log and "is no key" not in gm.text
        await gm.press("<escape>", "<enter>")
        assert "Mira and Teth · type to narrow" in gm.text
        await gm.press("<escape>")
        assert gm.app.screen is gm.table and len(tree.marked) == 2
        await gm.press("<escape>")
        assert not tree.marked
    assert demo.table.campaign.head == before


async def test_marked_rows_share_one_menu(game):
    async with as_gm(game) as gm:
        await gm.press("  ", "<enter>", "bench", "<enter>")
        assert [who.name for who in game.state.characters.values() if who.benched] == ["Mira", "Brann"]


async def test_up_from_the_first_row_reaches_the_tabs(game):
    async with as_gm(game) as gm:
        await gm.press("<up>", "<right>", "<right>", "<right>", "<left>")
        assert "[3 Tasks]" in gm.rows[0]
        await gm.press("<down>")
        assert gm.app.focused is gm.table.tab.main


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("4d", "Select someone"),
        ("y", "No question is waiting"),
        ("x", "No question is waiting"),
        ("s", "No fight is under way"),
        ("f", "No fight is under way"),
        ("X", "X is no key"),
        ("4 ", "cannot be marked"),
    ],
)
async def test_a_key_that_does_not_apply_says_why_and_does_nothing_else(game, keys, why):
    before = game.table.campaign.head
    async with as_gm(game) as gm:
        await gm.press(keys)
        assert why in "".join(gm.rows[-3:-1])
        await gm.press("<down>")
        assert why not in gm.text
    assert game.table.campaign.head == before


async def test_an_actions_key_is_only_in_a_game_that_has_that_action(new_game):
    game = new_game("add Kira hp=9\nfight", "5e")
    async with as_gm(game) as gm:
        await gm.press("f")
        assert "This game has no full action" in gm.text
        await gm.press("r")
        assert last_line(game) == "act free"


async def test_the_bottom_line_is_the_same_for_every_row_of_a_tab(demo):
    async with as_gm(demo) as gm:
        for tab in "12345":
            await gm.press(tab)
            line = gm.rows[-1]
            assert line.startswith(" enter menu") and line.endswith("u undo  : type  ? help ")
            for key in ("<down>", "<down>", "<end>"):
                await gm.press(key)
                assert gm.rows[-1] == line


async def test_the_search_has_this_tabs_rows_first_and_goes_to_a_folded_one(demo):
    async with as_gm(demo) as gm:
        await gm.press("1/ferrym")
        assert "Ferryman" in gm.selected
        await gm.press("<enter>")
        assert gm.table.tab.current.title == "Ferryman"


async def test_the_search_finds_pages_the_log_and_deeds_with_no_row(demo):
    demo.do("note quincunx")
    async with as_gm(demo) as gm:
        await gm.press("/quincunx")
        await gm.appears("Note: quincunx")
        for words in ("theme", "player's screen", "host", "recap", "session"):
            await gm.press("<ctrl+u>", words)
            assert isinstance(gm.app.screen, Menu) and gm.app.screen.current.name, words
        await gm.press("<ctrl+u>", "the ferry", "<enter>")
        assert "[5 Library]" in gm.rows[0]


async def test_typing_more_opens_the_rare_deeds(demo):
    async with as_gm(demo) as gm:
        await gm.choose_row("Teth")
        await gm.press("<enter>", "more", "<enter>", "<end>")
        assert "Remove" in gm.selected


async def test_typing_heal_offers_some_hit_points_before_all_of_them(game):
    game.do("add Odile hp=3/20")
    async with as_gm(game) as gm:
        await gm.press("1")
        await gm.choose_row("Odile")
        await gm.press("<enter>", "heal", "<enter>", "5", "<enter>")
        assert game.state.characters[game.id_of("Odile")].hp == 8


async def test_space_is_not_offered_as_a_tick_while_it_would_be_part_of_a_name(demo):
    async with as_gm(demo) as gm:
        await gm.choose_row("Teth")
        await gm.press("<enter>", "start a contest", "<enter>")
        assert "space tick" in gm.rows[-1]
        await gm.press("band")
        assert "space tick" not in gm.rows[-1]
