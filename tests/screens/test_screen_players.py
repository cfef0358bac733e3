"""A player's screen: letters are talk, the menus do the rest, and what they missed waits for them."""

import pytest
from sitting import as_gm, as_guest

from support.game import told


@pytest.mark.parametrize("sentence", ["ok here I go", "n", "no", "a trap!", "can I climb 2?", "just so", "y'all", "é"])
async def test_letters_are_always_talk(demo, sentence):
    before = demo.state
    async with as_guest(demo, demo.seat("Mira")) as mira:
        await mira.press(sentence, "<enter>")
        assert told(next(demo.table.campaign.newest_first()))[0].text == f"Mira says: {sentence}"
        assert not mira.table.prompt.is_open
    assert (demo.state.turn, demo.state.combatants) == (before.turn, before.combatants)


@pytest.mark.parametrize("size", [(80, 24), (45, 20)])
async def test_their_own_row_is_selected_and_its_menu_ends_the_turn(demo, size):
    demo.do("next")
    async with as_guest(demo, demo.seat("Teth"), size) as teth:
        assert "Teth" in teth.selected
        await teth.press("1")
        assert "Teth" in teth.selected
        await teth.press("2", "<enter>", "end", "<enter>")
        assert demo.status()["fight"]["turn"] == "Bandit 1"


async def test_an_action_spent_by_mistake_is_taken_back(demo):
    before = demo.state.combatants
    async with as_guest(demo, demo.seat("Mira")) as mira:
        await mira.press(":act half", "<enter>", "<escape>")
        assert demo.state.combatants != before
        await mira.press("/undo", "<enter>")
        assert demo.state.combatants == before


async def test_a_whisper_stays_until_esc_or_an_answer(demo):
    demo.do('hide page "The Ferry"')
    async with as_guest(demo, demo.seat("Mira")) as mira, as_gm(demo) as gm:
        demo.do("whisper Mira He lies\n" + "say Onward\n" * 30)
        await mira.press("<down>", "So", "<enter>")
        assert "He lies" in mira.row("»")
        await mira.press("<escape>")
        assert "»" not in mira.text
        demo.do("whisper Mira Truly")
        await mira.press(":whisper gm Does he?", "<enter>")
        assert "»" not in mira.text
        await gm.appears("» Mira whispers to the GM: Does he?")
    async with as_guest(demo, demo.seat("Mira")) as mira:
        assert "»" not in mira.text


async def test_a_missed_whisper_and_a_handout_wait_until_they_are_opened(game):
    game.do("page Map An X marks it.\nwhisper Mira He lies\nwhisper Brann Run\nshow Map Mira\n" + "say Onward\n" * 30)
    for _ in range(2):
        async with as_guest(game, game.seat("Mira")) as mira:
            await mira.press("<escape>", "<escape>", "<down>")
            assert "1 whisper and the handout Map" in mira.row("»")
    async with as_guest(game, game.seat("Mira")) as mira:
        await mira.press("<enter>", "<enter>")
        assert "He lies" in mira.text and "Run" not in mira.text
    async with as_guest(game, game.seat("Mira")) as mira:
        assert "whisper" not in mira.row("»")
        await mira.press("<enter>", "<enter>")
        assert "An X marks it." in mira.text
        assert "»" not in mira.text
    async with as_guest(game, game.seat("Mira")) as mira, as_guest(game, game.seat("Teth")) as teth:
        assert "»" not in mira.text + teth.text


@pytest.mark.parametrize("withdrawal", ["undo", "hide page Map"])
async def test_a_handout_that_is_taken_back_waits_no_longer(game, withdrawal):
    async with as_guest(game, game.seat("Mira")) as mira:
        game.do("page Map An X marks it.\nshow Map")
        await mira.appears("the handout Map")
        game.do(withdrawal)
        await mira.press("<down>")
        assert "»" not in mira.text


async def test_a_new_fight_takes_them_to_its_tab_once_and_not_from_under_a_menu(game):
    async with as_guest(game, game.seat("Mira")) as mira:
        await mira.press("<enter>")
        game.do("fight")
        await mira.press("<escape>")
        assert "[1 Party]" in mira.rows[0]
        game.do("next")
        await mira.appears("[2 Fight]")
        await mira.press("1")
        game.do("next")
        await mira.settle()
        assert "[1 Party]" in mira.rows[0]
