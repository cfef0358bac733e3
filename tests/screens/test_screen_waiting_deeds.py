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
