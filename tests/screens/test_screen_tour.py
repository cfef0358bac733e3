"""What a newcomer meets: the tour, and the top of the help."""

import re

import pytest
from session_tui.screens.app import LocalApp
from sitting import as_gm, sitting

from session_tui import lobby
from session_tui.commands.verbs.reference.help import GM_BASICS, PLAYER_BASICS
from session_tui.rules.load import SHIPPED
from session_tui.table import Table


def on_tour(ruleset="worldgate"):
    return sitting(LocalApp(Table.open(lobby.create_demo(ruleset), seed=1), guided=True))


@pytest.mark.parametrize("ruleset", SHIPPED)
async def test_doing_what_each_card_says_leads_to_the_next(ruleset):
    async with on_tour(ruleset) as gm:
        for number, (said, *keys) in enumerate(
            [
                ("Press n", "n"),
                ("Choose the attack", *["<down>"] * (ruleset == "worldgate"), "<enter>", "<enter>", "<enter>"),
                ("press u", "u"),
                ("close it with esc", "<enter>", "<escape>"),
                ("End the fight", "<end>", "<up>", "<enter>", "<enter>"),
                ("→ to Tasks", "<up>", "<right>"),
                ("Pass time", "<down>", "<end>", "<enter>", "<enter>"),
                ("start your own", "<escape>"),
            ],
            1,
        ):
            card = " ".join(" ".join(gm.rows[2:6]).replace("│", " ").split())
            assert f"tour, {number} of 8" in card, gm.text
            assert said in card
            await gm.press(*keys)
            if gm.app.screen.is_modal:  # The statement of the days that have passed.
                await gm.press("<escape>")
        assert "tour" not in gm.text


async def test_the_tour_comes_first_only_until_there_is_a_campaign():
    async with sitting(LocalApp(None)) as gm:
        assert "Take the tour" in gm.selected
        await gm.press("<enter>", "5e", "<enter>")
        assert "tour, 1 of" in gm.text
        assert gm.table.table.connection.rules.library == "5e"
        await gm.press("qc", "<enter>")
        assert "5e" in gm.selected
        assert "Take the tour" in gm.text
        await gm.press("<enter>")
        assert "tour" not in gm.text


async def test_the_card_leaves_a_rolls_result_in_sight():
    async with on_tour() as gm:
        await gm.press("n", ":attack teth bandit1", "<enter>", "<escape>")
        assert re.search("Teth .* → Bandit 1 +(hit|miss)", gm.text)


async def test_one_stray_esc_keeps_the_tour_and_two_end_it():
    async with on_tour() as gm:
        await gm.press("<escape>", "n", "<escape>")
        assert "tour, 2 of" in gm.text
        await gm.press("<escape>", "n")
        assert "tour" not in gm.text


async def test_a_refusal_is_no_step_and_ending_the_fight_early_skips_what_needs_it():
    async with on_tour() as gm:
        await gm.press(":next nobody", "<enter>", "<escape>")
        assert "tour, 1 of" in gm.text
        await gm.press(":end", "<enter>")
        assert "tour, 6 of" in gm.text


async def test_the_basics_fit_on_the_first_screen_of_the_help(game):
    async with as_gm(game) as gm:
        await gm.press("?")
        for basic in (each for part in GM_BASICS.values() for each in part):
            assert gm.row(basic.meaning).lstrip().startswith(basic.line)


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_the_basics_can_be_typed_as_they_stand_into_an_empty_campaign(new_game, ruleset):
    game = new_game(ruleset=ruleset)
    lines = [each.line for part in GM_BASICS.values() for each in part]
    assert game.do("help")["text"][1].startswith(lines[0])
    assert game.do("\n".join(lines))["ok"]
    game.do("heal gob1\nfight Mira,gob1\ninit Mira 99\ninit gob1 1")
    if game.status()["fight"]["turn"] != "Mira":
        game.do("next")
    assert game.do("\n".join(f"as Mira {each.line}" for part in PLAYER_BASICS.values() for each in part))["ok"]


def test_help_names_every_command_and_help_all_says_what_each_does(game):
    assert " retract " in game.text("help")
    assert "Take back the latest step" not in game.text("help")
    assert "Take back the latest step" in game.text("help all")
