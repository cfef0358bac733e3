"""The Library's list and its pages, with their editor and their review, on a real screen."""

import asyncio

import pytest
from sitting import as_gm, as_guest

from session_tui.commands.world import Manuscript
from session_tui.game.model.ids import NO_ONE
from session_tui.game.seat import GM, Seat

WIDE = (140, 40)


def text_of(game, title, reader=None):
    return game.connect(reader).notebook().page(title).text


def write(game, title, text):
    assert game.table.send(GM, f'rewrite "{title}"', Manuscript(text)).ok


def find(title):
    return "5/" + title, "<enter>"


def do(words):
    return "<enter>", words, "<enter>"


@pytest.fixture
def mill(game):
    game.do("page Mill A wheel by [[Reed Ford|the ford]]. %%An idol.%% [Out](https://example.invalid)")
    game.do('page "Reed Ford" Eels\nnpc Miller +1 hp=5 in=Mill')
    return game


async def test_the_reader_opens_over_a_narrow_list_and_stands_beside_a_wide_one(mill):
    async with as_gm(mill) as gm:
        await gm.press("5")
        assert [row.split()[-2:][0] for row in gm.rows[2:4]] == ["Scenes", "Pages"]
        await gm.press("<right>", "<down>")
        assert "An idol" not in gm.text
        await gm.press("<right>")
        assert "An idol" in gm.text and "Creatures" not in gm.text
        await gm.resize(*WIDE)
        assert "An idol" in gm.text and "Creatures" in gm.text
        await gm.resize(80, 24)
        await gm.press("<escape>")
        assert "Mill" in gm.selected and "An idol" not in gm.text


async def test_links_are_followed_by_a_click_and_by_keys_and_lead_only_to_pages(mill):
    async with as_gm(mill) as gm:
        await gm.press(*find("mill"), *do("go there"))
        assert "5/5 hp" in gm.row("Cast")
        await gm.click("Out")
        await gm.click("the ford")
        assert "Eels" in gm.text and "Mill" in gm.row("Linked from")
        await gm.press("<left>")
        assert "An idol" in gm.text
        await gm.press("<down>", "<down>", "<enter>")
        assert "Eels" in gm.text
        await gm.press(*do("links"), "mill", "<enter>")
        assert "An idol" in gm.text


async def test_a_scene_brings_in_its_encounter_and_hands_out_its_treasure(mill):
    mill.do("keep Miller Rat\nencounter Ambush Rat x2")
    write(mill, "Mill", "[[Ambush]]\n\nTreasure: Silver ring")
    async with as_gm(mill) as gm:
        await gm.press(*find("mill"), *do("bring in ambush"))
        assert {"Rat 1", "Rat 2"} <= mill.status()["characters"].keys()
        await gm.press(*do("hand out"), "<enter>", "<enter>")
        assert [item.name for item in mill.state.stash.items] == ["Silver ring"]


async def test_a_search_narrows_every_section_and_leaves_its_choice_selected(mill):
    mill.do('keep Miller "Climbing rat"\npage Climbers Two of them.\nscene "The climb"')
    async with as_gm(mill, WIDE) as gm:
        await gm.press("5/climb")
        assert all(each in gm.text for each in ("The climb", "Climbers", "Climbing rat", "Athletics climb"))
        assert "Reed Ford" not in gm.text
        await gm.press("<ctrl+u>", "athletics cl", "<enter>", "<escape>")
        assert "Athletics climb" in gm.selected and "Acrobatics" in gm.text
        await gm.press("/eels", "<enter>")
        await gm.appears("Reed Ford")
        await gm.press("<enter>")
        assert "Reed Ford" in gm.selected


async def test_a_page_is_written_with_completed_links_and_its_draft_outlives_the_program(mill):
    async with as_gm(mill) as gm:
        await gm.press(
            "5", "<down>", "+", "<enter>", "Town", "<enter>", "Near [[for", "<enter>", ".", "<enter>", "Half"
        )
        async with asyncio.timeout(10):
            while "Half" not in str(mill.connect().desk.drafts()):
                await asyncio.sleep(0.05)
    mill.reopen()
    async with as_gm(mill) as gm:
        await gm.appears("A draft of Town")
        await gm.press(*find("town"), *do("edit"), " done", "<ctrl+s>")
        assert text_of(mill, "Town") == "Near [[Reed Ford]].\nHalf done"
        assert mill.connect().desk.drafts() == []


async def test_a_line_added_during_an_edit_is_not_lost(mill):
    async with as_gm(mill) as gm:
        await gm.press(":page reed", "<enter>", "<escape>", *do("edit"), " and otters")
        mill.do("note @reed Flooded")
        await gm.press("<ctrl+s>")
        assert "has changed since" in gm.text
        await gm.press("<ctrl+s>")
        assert text_of(mill, "Reed Ford") == "Eels and otters\n\n> [!secret] Day 1: Flooded"


async def test_a_player_sees_a_handout_arrive_and_go_and_keeps_notes_on_it(mill):
    async with as_guest(mill, mill.seat("Mira"), WIDE) as mira:
        await mira.press("5", "<right>")
        assert not any(each in mira.text for each in ("Mill", "Creatures", "Scenes"))
        mill.do("show Mill")
        await mira.appears("handout, unread")
        await mira.press("/mill", "<enter>", "<right>")
        assert "A wheel by the ford." in mira.text and "unread" not in mira.text
        await mira.press(*do("write"), "Mine", "<ctrl+s>")
        assert "Your notes" in mira.text and "idol" not in mira.text
        mill.do("hide page Mill")
        async with asyncio.timeout(10):
            while "wheel" in mira.text:
                await mira.settle()
        assert "Mine" in mira.text


async def test_a_watcher_only_reads(mill):
    mill.do("show Mill")
    async with as_guest(mill, Seat("watcher", NO_ONE, remote=True)) as watcher:
        await watcher.press(*find("mill"))
        assert {each.name for each in watcher.table.tab.entries()} == {
            "notebook.follow",
            "notebook.leads",
            "notebook.retrace",
        }
        await watcher.press("<right>")
        assert "A wheel by the ford." in watcher.text and "idol" not in watcher.text


async def test_no_text_of_a_page_is_markup_and_a_long_one_can_be_read_to_its_end(game):
    names = "\n".join(f"- Name {number}" for number in range(1000))
    write(game, "Long", f"a | b\n-|-\n[/] | [@click=app.quit]x[/]\n\n{names}\n\nThe end")
    async with as_gm(game) as gm:
        await gm.press(":page long", "<enter>", "<escape>")
        await gm.click("[@click=app.quit]")
        seen = set()
        for _ in range(20):
            seen |= {int(row.split()[2]) for row in gm.rows if "• Name" in row}
            await gm.press("<pagedown>")
        assert len(seen) > 250 and seen == set(range(len(seen)))
        await gm.press("<end>")
        assert "The end" in gm.text and "Name 999" in gm.text


async def test_showing_is_a_review_in_which_a_part_is_released_to_chosen_players(game):
    write(game, "Inn", "---\naudience: dm\n---\nAn inn. %%A hag.%%\n\nTreasure: a ring\n\nA sign.\n\nTrap: a pit")
    async with as_gm(game) as gm:
        await gm.press(*find("inn"), *do("show"))
        assert all(each in gm.text for each in ("audience: dm", "An inn.", "[ ] Release: Treasure", "Release: Trap"))
        assert "hag" not in gm.text
        await gm.press("<escape>")
        assert not game.connect("Mira").notebook().pages
        await gm.press(*do("show"))
        await gm.click("[ ] Mira")
        await gm.click("Release: Treasure")
        await gm.press("<ctrl+s>")
        assert text_of(game, "Inn", "Mira") == "An inn.\n\nTreasure: a ring\n\nA sign."
        assert not game.connect("Brann").notebook().pages
        assert gm.app.screen is gm.table


async def test_a_page_that_changes_during_its_review_is_not_shown_unread(mill):
    async with as_gm(mill) as gm:
        await gm.press(*find("reed"), *do("show"))
        write(mill, "Reed Ford", "Eels, and a drowned man")
        await gm.press("<enter>")
        assert "drowned" in gm.text and not mill.connect("Mira").notebook().pages
        await gm.press("<enter>")
        assert "drowned" in text_of(mill, "Reed Ford", "Mira")


async def test_saving_a_shown_page_offers_it_again_to_those_who_have_it(mill):
    mill.do("show reed Mira")
    async with as_gm(mill) as gm:
        await gm.press(*find("reed"), *do("edit"), " and otters", "<ctrl+s>")
        assert "[x] Mira" in gm.text and text_of(mill, "Reed Ford", "Mira") == "Eels"
        await gm.press("<enter>")
        assert text_of(mill, "Reed Ford", "Mira") == "Eels and otters"
        assert not mill.connect("Brann").notebook().pages
        await gm.press(*do("edit"), "<escape>")
        assert gm.app.screen is gm.table


async def test_a_scrollbar_comes_and_goes_with_what_does_not_fit(mill):
    write(mill, "Long", "- Name\n" * 200)
    async with as_gm(mill, WIDE) as gm:
        await gm.press("5/e")
        tree, reader = gm.table.tab.tree_list, gm.table.tab.reader
        assert (tree.show_vertical_scrollbar, reader.show_vertical_scrollbar) == (True, False)
        await gm.press("<ctrl+u>", "long")
        assert (tree.show_vertical_scrollbar, reader.show_vertical_scrollbar) == (False, True)
        await gm.press("<enter>", "<right>", "<end>")
        assert reader.vertical_scrollbar.window_virtual_size == 200
