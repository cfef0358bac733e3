"""A player's part in a contest, a wish for something from the stash, and standing up, by taps."""


async def test_a_player_taps_an_approach_and_the_log_keeps_one_row(served):
    game, phone = served.game, await served.join("Mira")
    game.do("contest Guard athletics vs Mira vs Brann wins=5 title=Chase allow=sneak stakes=escapes, catches him")
    await phone.catch_up("tasks")
    for rolled in (1, 2):
        while "to roll" not in phone.shows("tasks"):
            await phone.until("parts")
        await phone.press("asks", "Roll Sneak")
        (contest,) = game.state.contests.values()
        assert (contest.exchanges, game.state.requests) == (rolled, {})
        assert "Mira · Sneak" in game.text("log")
        await phone.catch_up("tasks")
        assert phone.log.count("Chase, roll") == 1
        assert "Mira Athletics · catches him" in phone.shows("tasks")
        game.do("again")


async def test_a_player_can_ask_for_what_is_in_the_stash(served):
    served.game.do("item stash Lamp\npay stash +9sp")
    phone = await served.join("Mira")
    await phone.catch_up("goods")
    assert phone.button("goods", "Ask for coins")
    await phone.tap("do", wish={"thing": {"sort": "item", "key": "Lamp", "holder": "stash"}, "name": "inventory.give"})
    assert "Lamp from the stash" in served.game.text("log")


async def test_a_player_stands_up_with_one_tap_in_their_turn(served):
    served.game.do("effect Mira prone\nfight die=20,1,2,3")
    phone = await served.join("Mira")
    await phone.catch_up()
    await phone.press("turn", "End prone")
    assert not served.game.state.characters[served.game.id_of("Mira")].effects
