"""The box in which a seat is asked something."""

from session_tui.screens import link
from sitting import as_gm, as_guest


def newest(game):
    return next(game.connect().rows())


async def test_a_roll_shows_its_odds_and_takes_its_room_from_the_log(demo):
    async with as_gm(demo, (80, 30)) as gm:
        above = gm.rows[: gm.rows.index(gm.row("─ Log"))]
        demo.do("ask Brann perceive 15")
        await gm.appears("25%")
        assert gm.rows[: len(above)] == above
        await gm.press("y")
        assert (newest(demo).who, newest(demo).what) == ("Brann", "Perceive")
        assert "╭" not in gm.text


async def test_x_declines(demo):
    demo.do("ask Brann perceive 15")
    async with as_gm(demo) as gm:
        await gm.press("x")
    assert not demo.state.requests
    assert not newest(demo).numbers


async def test_y_lists_the_forms_of_yes(demo):
    demo.do("npc Wolf +3\nattack Wolf Mira die=20,1 force")
    async with as_gm(demo) as gm:
        await gm.press("y")
        assert demo.state.requests
        await gm.press("serious", "<enter>")
    assert (newest(demo).who, newest(demo).what[:21]) == ("Mira", "takes a serious wound")


async def test_a_player_sees_each_defences_modifier_and_answers_with_arrows(demo):
    async with as_guest(demo, demo.seat("Brann")) as brann:
        demo.do('attack "Bandit 2" Brann ask')
        await brann.appears("Bandit 2 attacks Brann")
        assert "Evade +1" in brann.row("Parry +5")
        await brann.press("<right>", "<enter>")
        assert "evade" in " ".join(line.text for line in newest(demo).lines)
        assert brann.app.focused is brann.table.tab.main


async def test_a_real_die_goes_through_the_dialog_and_a_player_sees_no_odds(demo):
    demo.do("ask Brann perceive 15")
    async with as_guest(demo, demo.seat("Brann")) as brann:
        assert "%" not in brann.row("roll Perceive")
        await brann.press("<right>", "<enter>", "17", "<enter>")
    assert newest(demo).numbers == "16 v 15"


async def test_a_key_just_after_the_question_changed_does_nothing(demo, monkeypatch):
    monkeypatch.setattr(link, "REACTION_SECONDS", 60)
    async with as_gm(demo) as gm:
        demo.do("ask Brann perceive 15")
        await gm.appears("roll Perceive")
        await gm.press("y", "x", "<tab>", "<enter>")
        assert "a moment ago" in gm.text
    assert demo.state.requests


async def test_an_open_list_of_answers_cannot_answer_a_later_question(demo):
    demo.do("npc Wolf +3\nattack Wolf Mira die=20,1 force")
    async with as_gm(demo) as gm:
        await gm.press("y")
        demo.do("wound Mira light")
        seq = demo.table.campaign.head.seq
        await gm.settle()
        await gm.press("<enter>")
        assert "changed or gone" in gm.text
    assert demo.table.campaign.head.seq == seq


async def test_the_other_requests_can_be_reached_with_arrows(demo):
    demo.do("ask Brann perceive 15\nask Teth sneak 10")
    async with as_gm(demo) as gm:
        await gm.press("<tab>", "<end>", "<enter>", "roll sneak", "<enter>")
    assert (newest(demo).who, newest(demo).what) == ("Teth", "Sneak")
