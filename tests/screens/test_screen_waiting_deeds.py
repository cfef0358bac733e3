"""The GM is asked before a fight goes on over a player's deed."""

from sitting import as_gm


async def test_passing_the_turn_asks_first_and_can_accept_on_the_way(new_game):
    cast = "add Dorn hp=9\nnpc Imp +0 hp=2 ac=5\nnpc Orc +0 hp=9\nweapon Dorn Club +0 1d4\nfight die=20,10,1"
    game = new_game(f"{cast}\nas Dorn attack Imp die=15,4", "5e")
    async with as_gm(game) as gm:
        assert "Accept, and trust Dorn" in gm.text
        await gm.press("n")
        assert "A player's deed still waits" in gm.text
        await gm.press("<escape>")
        assert game.status()["fight"]["turn"] == "Dorn"
        await gm.press("n", "y")
        assert (game.status()["fight"]["turn"], game.status()["requests"]) == ("Orc", [])


async def test_a_dialog_does_nothing_in_a_later_turn_and_a_reaction_is_one_key(new_game):
    cast = "add Dorn hp=9 ac=10\nnpc Orc +0 hp=9 ac=1\nweapon Dorn,Orc Club +0 1d4\nspell Dorn Shield\nfight die=20,10"
    game = new_game(cast, "5e")
    async with as_gm(game) as gm:
        await gm.press("a")
        game.do("as Dorn next")
        await gm.press("<enter>")
        assert "The turn has moved on" in gm.text
        assert game.status()["characters"]["Orc"]["hp"] == 9
        await gm.press(":", "attack Orc Dorn die=12,3", "<enter>", "<escape>")
        assert "Shield it would miss" in gm.text
        await gm.press("y")
        assert (game.status()["characters"]["Dorn"]["hp"], game.status()["requests"]) == (9, [])
