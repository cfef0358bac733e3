"""A key acts on what its user was shown, and what they are shown is true."""

import shutil

import pytest
from monkey import ODD_NAMES
from session_tui.screens import link
from session_tui.screens.app import LocalApp
from sitting import as_gm, as_guest, sitting

from session_tui import lobby
from session_tui.commands.hosting import REMOTE_GM
from session_tui.game.seat import GM
from support.game import Game


@pytest.fixture
def slow_eyes(monkeypatch):
    monkeypatch.setattr(link, "REACTION_SECONDS", 60)


@pytest.mark.parametrize("key", "nhsa")
async def test_a_key_for_the_turn_does_nothing_just_after_another_seat_ended_it(demo, slow_eyes, key):
    async with as_gm(demo) as gm:
        demo.send("next", demo.seat("Mira"))
        before = demo.table.campaign.head
        await gm.press(key)
        assert demo.table.campaign.head == before
        assert "The turn passed to Teth a moment ago" in gm.text


async def test_the_gms_own_fast_keys_each_end_the_turn_that_they_name(demo, slow_eyes):
    async with as_gm(demo) as gm:
        await gm.press("nnn")
        commands = [entry.command for entry in demo.table.campaign.newest_first()][2::-1]
        assert commands == ['next "Mira"', 'next "Teth"', 'next "Bandit 1"']


async def test_the_question_on_screen_stays_when_another_comes(game, slow_eyes):
    game.do("ask Mira perceive 10")
    async with as_gm(game) as gm:
        game.do("attack Teth Guard die=20,1")
        await gm.press("x")
        assert [request["kind"] for request in game.status()["requests"]] == ["hit"]
        assert not game.status()["characters"]["Guard"]["wounds"]


def swap_proposal(game):
    assert all(game.send(line, game.seat("Mira"))["ok"] for line in ("withdraw", "pay me +900gp"))


@pytest.mark.parametrize("seat", [GM, REMOTE_GM])
@pytest.mark.parametrize("line", ["accept", "accept Mira", "accept all", "decline Mira"])
async def test_enter_asks_again_for_a_proposal_that_was_swapped_in(game, slow_eyes, seat, line):
    game.do("as Mira pay me +1cp")
    async with as_guest(game, seat) if seat.remote else as_gm(game) as gm:
        await gm.press(f":{line}")
        swap_proposal(game)
        await gm.press("<enter>")
        assert len(game.state.requests) == 1
        assert "900 gp" in gm.text
        await gm.press("<enter>")
        assert not game.state.requests


async def test_enter_accepts_what_was_shown_though_another_proposal_has_come(game, slow_eyes):
    game.do("as Mira pay me +1cp")
    async with as_gm(game) as gm:
        await gm.press(":accept")
        game.do("as Brann pay me +900gp")
        await gm.press("<enter>")
        assert [request["who"] for request in game.status()["requests"]] == ["Brann"]


@pytest.mark.parametrize("keys", ["y", "x"])
async def test_a_key_on_the_tasks_tab_does_nothing_to_a_proposal_that_was_swapped_in(game, slow_eyes, keys):
    game.do("as Mira pay me +1cp")
    async with as_gm(game) as gm:
        await gm.press("3")
        swap_proposal(game)
        await gm.press(keys)
        assert len(game.state.requests) == 1
        assert "changed a moment ago" in gm.text


async def test_an_open_menu_does_nothing_to_a_proposal_that_was_swapped_in(game, slow_eyes):
    game.do("as Mira pay me +1cp")
    async with as_gm(game) as gm:
        await gm.press("3/proposal", "<enter>", "<enter>", "accept")
        assert "Accept" in gm.selected
        swap_proposal(game)
        await gm.press("<enter>")
        assert len(game.state.requests) == 1


async def test_a_typed_die_goes_to_the_request_that_was_shown(game):
    game.do("ask Mira perceive 10")
    async with as_guest(game, game.seat("Mira")) as mira:
        await mira.click("Real dice")
        await mira.press("1")
        assert mira.app.screen.is_modal
        game.do(f"drop @{next(iter(game.state.requests))}\nask Mira sneak 10")
        await mira.press("4", "<enter>")
        assert len(game.state.requests) == 1


@pytest.mark.parametrize(("typed", "attacker"), [("band3", "Mira"), ("band1 band3", "Bandit 1")])
async def test_a_half_typed_attack_keeps_its_attacker(demo, typed, attacker):
    async with as_gm(demo) as gm:
        await gm.press(":attack b")
        demo.send("next", demo.seat("Mira"))
        await gm.press(typed[1:], " die=1,20", "<enter>")
        assert attacker in gm.row("→ Bandit 3")


async def test_a_half_typed_next_asks_again_after_another_seat_ended_the_turn(demo):
    async with as_gm(demo) as gm:
        await gm.press(":nex")
        demo.send("next", demo.seat("Mira"))
        await gm.press("t", "<enter>")
        assert demo.status()["fight"]["turn"] == "Teth"
        await gm.press("<enter>")
        assert demo.status()["fight"]["turn"] == "Bandit 1"


async def test_an_alert_stays_in_sight_until_the_next_key(game):
    async with as_gm(game) as gm:
        await gm.press("5")
        game.do("remind 1h The barge arrives\nadvance 2h\nsay one\nsay two")
        await gm.settle()
        assert "The barge arrives" in gm.row(" ! ")
        await gm.press("<down>")
        assert " ! " not in gm.rows[-2]


@pytest.mark.parametrize("name", ODD_NAMES[:2])
async def test_a_name_is_never_markup_in_a_title_a_menu_a_choice_or_a_completion(new_game, name, caplog):
    async with as_gm(new_game(f'add "{name}"\nadd "{name} too"'), (100, 30)) as gm:
        for keys in (["c"], ["<enter>"], ["/screen", "<enter>"], [":hp ", "<tab>"]):
            await gm.press(*keys)
            under = "".join(strip.text for strip in gm.app.screen._compositor.render_strips()[2:])
            assert name in (gm.text if keys[0] == ":hp " else under), keys
            await gm.press("<escape>", "<escape>")
    assert not caplog.text


async def test_exit_at_the_prompt_leaves(game):
    async with as_gm(game) as gm:
        await gm.press(":exit", "<enter>")
        assert gm.app.return_code == 0


async def test_what_opening_mended_is_said_and_no_letter_dismisses_it():
    folder = lobby.create_demo()
    (folder / "campaign.json").write_text("{")
    async with as_gm(Game(folder)) as gm:
        await gm.press("n")
        assert "About this campaign's files" in gm.text
        await gm.press("<enter>")
        assert "Mira's turn" in gm.text


async def test_the_gm_chooses_between_two_histories(tmp_path):
    folder = lobby.create("Salt")
    copy = shutil.copytree(folder, tmp_path / "copy")
    for place, name in ((folder, "Here"), (copy, "There")):
        game = Game(place)
        game.do(f"add {name}")
        game.close()
    shutil.copytree(copy, folder, dirs_exist_ok=True)
    other = lobby.campaigns()[0].histories[1].summary.party
    async with sitting(LocalApp(None)) as gm:
        await gm.press("<enter>", "<down>")
        assert "Salt was played in two places" in gm.text
        assert other in gm.text
        await gm.press("<enter>")
        assert [who.name for who in gm.table.table.view.characters.values()] == [other]
