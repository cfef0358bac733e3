"""The Notebook tab, its editor, the search and retracting, on a real screen."""

import asyncio

import pytest
from session_tui.screens.tabs.catalog import tabs_for
from sitting import as_gm, as_guest
from textual import events

from session_tui.commands.world import Manuscript
from session_tui.game.seat import GM


def notebook_key(seat=GM):
    return str([entry.title for entry in tabs_for(seat)].index("Notebook") + 1)


def text_of(game, title):
    return game.connect().notebook().page(title).text


@pytest.fixture
def mill(game):
    game.do("page Mill A wheel by [[Reed Ford|the ford]]. %%An idol.%% [Out](https://example.invalid)")
    game.do('page "Reed Ford" Eels\nnpc Miller +1 hp=5 in=Mill')
    return game


async def test_a_scene_opens_its_page_whose_links_lead_only_to_pages(mill):
    async with as_gm(mill) as gm:
        await gm.press("Smill", "<enter>")
        await gm.appears("An idol")
        assert "5/5 hp" in gm.row("cast")
        await gm.click("Out")
        await gm.click("the ford")
        await gm.appears("Eels")
        assert "Mill" in gm.row("linked from")
        await gm.press("<backspace>")
        await gm.appears("An idol")


async def test_a_page_is_written_with_completed_links_and_its_draft_outlives_the_program(mill):
    async with as_gm(mill) as gm:
        await gm.press(notebook_key(), "iTown", "<enter>", "Near [[for", "<enter>", ".", "<enter>", "Half")
        async with asyncio.timeout(10):
            while "Half" not in str(mill.connect().desk.drafts()):
                await asyncio.sleep(0.05)
    mill.reopen()
    async with as_gm(mill) as gm:
        await gm.appears("A draft of Town")
        await gm.press(notebook_key(), "e", " done", "<ctrl+s>")
        assert text_of(mill, "Town") == "Near [[Reed Ford]].\nHalf done"
        assert mill.connect().desk.drafts() == []


async def test_a_line_added_during_an_edit_is_not_lost(mill):
    async with as_gm(mill) as gm:
        await gm.press(":page reed", "<enter>", "<escape>", "e", " and otters")
        mill.do("note @reed Flooded")
        await gm.press("<ctrl+s>")
        assert "has changed since" in gm.text
        await gm.press("<ctrl+s>")
        assert text_of(mill, "Reed Ford") == "Eels and otters\n\n> [!secret] Day 1: Flooded"


async def test_one_key_adds_a_line_in_a_fight_and_another_finds_it(mill):
    mill.do("scene Mill\nfight")
    async with as_gm(mill) as gm:
        await gm.press("@The sluice broke", "<enter>")
        assert "Round 1 ·" in gm.text
        await gm.press("\\slui")
        await gm.appears("Day 1: The sluice broke")
        await gm.press("<enter>")
        await gm.appears("An idol")


async def test_a_player_sees_a_handout_arrive_and_go_and_keeps_notes_on_it(mill):
    seat = mill.seat("Mira")
    async with as_guest(mill, seat) as mira:
        await mira.press(notebook_key(seat))
        await mira.press("^", "<escape>")
        assert "Mill" not in mira.text
        mill.do("show Mill")
        await mira.settle()
        await mira.press("<home>")
        await mira.appears("A wheel by the ford.")
        await mira.press("eMine", "<ctrl+s>")
        await mira.appears("Your notes")
        assert "idol" not in mira.text
        mill.do("hide page Mill")
        async with asyncio.timeout(10):
            while "wheel" in mira.text:
                await mira.settle()
        assert "Mine" in mira.text


async def test_no_text_of_a_page_is_read_as_markup_and_a_long_one_can_be_read_to_its_end(game):
    text = "a | b\n-|-\n[/] | [@click=app.quit]x[/]\n\n" + "\n\n".join(f"Part {n} " + "word " * 99 for n in range(20))
    assert game.table.send(GM, "rewrite Long", Manuscript(f"{text}\n\nThe end")).ok
    async with as_gm(game) as gm:
        await gm.press(":page long", "<enter>", "<escape>")
        await gm.appears("[@click=app.quit]")
        await gm.click("[@click")
        gm.point(events.MouseMove, *gm.place_of("[/]"))
        assert not any(isinstance(widget.tooltip, str) for widget in gm.table.tab.text.query("*"))
        await gm.press("<right>")
        async with asyncio.timeout(20):
            while "The end" not in gm.text:
                await gm.press("<end>")


async def test_the_selected_entry_of_the_log_is_retracted(game):
    game.do("set Mira hp=20\nhp Mira -7\nhp Mira -2")
    async with as_gm(game) as gm:
        await gm.press("6")
        await gm.click("takes 7 damage")
        assert "11 → 18 hp" in gm.text
        await gm.press("<enter>")
        assert game.status()["characters"]["Mira"]["hp"] == 18


async def test_the_fallen_are_cleared_and_the_story_is_told_on_coming_back(mill):
    mill.do("scene Mill\nfight\nhp Miller -9")
    async with as_gm(mill) as gm:
        await gm.press("Fc1")
        assert "Miller" not in mill.status()["characters"]
        assert "off stage" in gm.row("Guard")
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
