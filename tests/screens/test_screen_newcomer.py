"""A player who has never sat at this table, on a small screen, and who types as in a chat."""

import asyncio

import pytest
from session_tui.screens.keyboard import sentences
from sitting import as_gm, as_guest


def turn_and_actions(game):
    state = game.table.campaign.head.state
    return state.turn, state.combatants


async def test_a_new_player_is_greeted_once_and_can_act_meanwhile(demo):
    async with as_guest(demo, demo.seat("Mira")) as mira:
        assert "five things you can do" in mira.text
        assert "Bandit 3" in mira.text
        await mira.press("h")
        assert "Mira takes a half action" in mira.text
        assert "five things" not in mira.text
    async with as_guest(demo, demo.seat("Mira")) as mira:
        assert "five things" not in mira.text


@pytest.mark.parametrize(
    "sentence", ["ok here I go", "hello", "no", "friend or foe?", "I go", "just so", "Yes", "y'all", "the door", "é"]
)
async def test_a_sentence_is_said_and_fires_no_key(demo, sentence):
    before = turn_and_actions(demo)
    async with as_guest(demo, demo.seat("Mira")) as mira:
        await mira.press(sentence, "<enter>")
        assert f"Mira says: {sentence}" in mira.text
    assert turn_and_actions(demo) == before


async def test_a_sentence_may_come_a_letter_at_a_time(demo, monkeypatch):
    monkeypatch.setattr(sentences, "PAUSE_SECONDS", 30)
    before = turn_and_actions(demo)
    async with as_guest(demo, demo.seat("Mira")) as mira:
        for letter in "here":
            mira.post(letter)
            await asyncio.sleep(0.05)
        await mira.settle()
        assert mira.prompt.startswith("say here")
    assert turn_and_actions(demo) == before


async def test_a_whole_turn_in_one_burst_is_still_keys(demo):
    async with as_guest(demo, demo.seat("Mira")) as mira:
        await mira.press("hn")
        assert "Mira takes a half action" in mira.text
        assert "Teth's turn" in mira.text


async def test_a_small_screen_has_the_attack_key_the_tabs_names_and_the_order(demo):
    async with as_guest(demo, demo.seat("Mira"), size=(45, 20)) as mira:
        for key in ("<down>", "<escape>"):
            await mira.press(key)
            assert "a attack" in mira.rows[-1]
            assert all(title[:3] in mira.rows[1] for title in (entry.title for entry in mira.table.body.entries))
            assert all(name in "".join(mira.rows[3:9]) for name in ("Mira", "Teth", "Brann", "Bandit 3"))


async def test_a_whisper_stays_until_esc(demo):
    async with as_guest(demo, demo.seat("Mira"), size=(45, 20)) as mira, as_gm(demo) as gm:
        demo.do("whisper Mira He lies\n" + "say Onward\n" * 12)
        await mira.press("<down>", "'", "So", "<enter>")
        assert "He lies" in mira.row("»")
        await mira.press("<escape>")
        assert "He lies" not in mira.text
        await mira.press("W", "<end>", "Does he?", "<enter>")
        assert "»" not in mira.text
        await gm.appears("»  Mira whispers to the GM: Does he?")


async def test_turns_in_which_nothing_happened_do_not_fill_the_log(demo):
    async with as_gm(demo) as gm:
        await gm.press("nnn")
        assert [row.strip("│ ") for row in gm.rows[3:] if "'s turn" in row] == ["Bandit 2's turn"]
        await gm.press("6")
        assert "Bandit 2's turn" in gm.rows[-4]
        assert "Mira: ducks" in gm.rows[-5]
        await gm.press("/teth turn", "<enter>")
        assert gm.text.count("Teth's turn") == 2


async def test_a_large_screen_shows_chances_to_hit_and_who_is_best(demo):
    async with as_gm(demo, size=(160, 50)) as gm:
        assert "Bandit 1  Mira hits 74%" in gm.text
        await gm.press("1")
        assert "+8  Mira" in gm.text.partition("Who is best at what")[2].partition("Sneak")[2][:30]


@pytest.mark.parametrize(
    "sentence", ["can I climb it?", "are we there yet", "a trap!", "and you?", "2 of them are behind us", "20 gold"]
)
@pytest.mark.parametrize("who", ["Mira", "Ada"], ids=["with saved attacks", "without"])
async def test_a_sentence_that_begins_as_an_attack_a_check_or_a_tab_is_said_too(demo, sentence, who):
    demo.do("add Ada")
    async with as_guest(demo, demo.seat(who)) as mira:
        await mira.press(sentence, "<enter>")
        assert mira.table.body.index == 0
        assert f"{who} says: {sentence}" in mira.text


@pytest.mark.parametrize(("typed", "shown"), [("csneak 15", "Sneak"), ("ccraft", "✗"), ("csnaek", "✗")])
async def test_a_check_typed_straight_after_its_key_stays_a_check(demo, typed, shown):
    async with as_guest(demo, demo.seat("Mira")) as mira:
        await mira.press(typed, "<enter>")
        assert shown in mira.text
        assert "say" not in mira.prompt
        assert "says" not in mira.text


async def test_an_action_spent_by_mistake_is_taken_back(demo):
    async with as_guest(demo, demo.seat("Mira")) as mira:
        await mira.press("h")
        assert "u undo" in mira.row("Left: free")
        await mira.press("u")
        assert "Left: half, free" in mira.text
        await mira.press(":attack me bandit1", "<enter>", "<escape>")
        assert "u undo" not in mira.text


async def test_outside_a_fight_no_ally_is_the_default_target(demo):
    demo.do("end")
    async with as_guest(demo, demo.seat("Brann")) as brann:
        await brann.press("a")
        assert not any(ally in brann.row("Target") for ally in ("Mira", "Teth"))
