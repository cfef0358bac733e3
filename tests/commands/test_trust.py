"""What a player can do without the GM's accept: trusted deeds, ending what is theirs, and asking of the stash."""

import pytest

CAST = """
add Dorn level=5 str=16 hp=44 ac=18
add Wren level=5 int=18 hp=27 ac=12
add Kira level=5 dex=16 hp=30 ac=14
add Teth level=5 wis=16 hp=30 ac=16
npc Ann +0 hp=50 ac=10
npc Bob +0 hp=50 ac=10
item Dorn Longsword
item Kira Shortbow, Arrow x20, "Potion of Healing"
pay Dorn +50gp
pool Wren,Teth slot1 3
spell Wren "Magic Missile"
spell Teth Bless
spell Teth "Healing Word"
hp Kira -9
"""
FIGHT = "fight total=Dorn:23,Wren:18,Kira:17,Teth:10,Ann:3,Bob:2"
ROUND = """
as Dorn attack Ann longsword die=15,4
as Dorn next
as Wren cast "Magic Missile" Bob die=1,1,1
as Wren next
as Kira attack Bob shortbow die=15,3
as Kira use "Potion of Healing" die=1,1
as Kira next
as Teth cast Bless Dorn,Kira
as Teth next
"""


@pytest.fixture
def game(new_game):
    return new_game(CAST, "5e")


def test_trust_gives_the_round_that_accepting_everything_gives(new_game):
    asked, trusted = new_game(f"{CAST}\n{FIGHT}", "5e"), new_game(f"{CAST}\n{FIGHT}\ntrust party", "5e")
    approvals = 0
    for line in ROUND.strip().splitlines():
        asked.do(line)
        trusted.do(line)
        assert not trusted.state.requests, line
        while asked.state.requests:
            approvals += asked.do("accept")["ok"]
    assert approvals == 5
    assert trusted.status() == asked.status()
    assert trusted.status("Dorn") == asked.status("Dorn")


@pytest.mark.parametrize(
    "line",
    [
        "attack Ann longsword damage=12 die=15",
        "attack Ann longsword +30",
        "attack Ann longsword adv die=15,15",
        "hp me +3",
        "hp me temp=9",
        "set me level=9",
        "pay me +5gp",
        "item Crown",
        "buy Dagger price=1cp",
        "buy Dagger +5 on=ac",
        "sell Longsword price=900gp",
        "task Lift str 5 time=1h",
    ],
)
def test_what_a_trusted_player_makes_up_still_waits(game, line):
    game.do(f"trust Dorn\nas Dorn {line}")
    assert [each["kind"] for each in game.status()["requests"]] == ["proposal"]


def test_trust_is_offered_with_a_proposal_and_outlasts_a_restart_until_it_is_taken_back(game):
    game.do("as Dorn buy Dagger")
    (request,) = game.state.requests.values()
    game.do(next(each.line for each in game.answers_to(request) if each.name == "request.trust"))
    game.reopen()
    game.do("as Dorn buy Dagger")
    assert not game.state.requests
    assert "by the book" not in game.text("as Wren log")
    game.do("trust Dorn none\nas Dorn buy Dagger")
    assert game.state.requests
    assert "leave out Ann" in game.refusal("trust Ann")


def test_a_trusted_player_hears_the_same_whatever_the_secrets(new_game):
    heard = []
    for secrets in ("", "set Ann hp=51 resists=slashing\neffect Ann warded secret\neffect Dorn +1 on=damage secret"):
        game = new_game(f"{CAST}\ntrust Dorn\n{secrets.replace('Dorn +1', 'Dorn lucky +1')}", "5e")
        line = "attack Ann longsword die=15,4"
        heard.append((game.connect("Dorn").preview(line), game.do(f"as Dorn {line}"), game.status("Dorn")))
        assert not game.state.requests
    assert heard[0] == heard[1]


def test_typed_next_and_end_warn_of_a_deed_but_not_of_a_purchase(game):
    assert not game.do(f"as Dorn buy Dagger\n{FIGHT}\nnext")["warnings"]
    game.do('as Wren cast "Magic Missile" Bob')
    assert all("Wren" in game.do(line)["warnings"][0] for line in ("next", "end"))


def test_a_player_stands_up_in_their_own_turn_for_what_it_takes(new_game):
    game = new_game("add Mira\nadd Brann\neffect party prone\neffect Mira cursed 1h\nfight die=20,1")
    assert "not your turn" in game.refusal("as Brann clear prone")
    for line in ("clear cursed", "clear Brann prone", "clear all"):
        assert "Only the GM" in game.refusal(f"as Mira {line}")
    game.do("as Mira clear prone")
    mira = game.id_of("Mira")
    assert [each.name for each in game.state.characters[mira].effects] == ["cursed"]
    assert game.state.combatants[mira].spent == ("half",)


def test_a_player_ends_a_spell_that_they_keep_up(game):
    game.do("cast Teth Bless Dorn")
    game.refusal("as Dorn clear Bless")
    game.do("as Teth clear Dorn Bless")
    assert not game.state.characters[game.id_of("Dorn")].effects


def test_a_player_asks_for_what_is_in_the_stash(game):
    game.do("trust Wren\nitem stash Lamp x2\nitem stash Idol secret\npay stash +9gp")
    for line in ("give stash me Idol", "give stash me 10gp", "give stash Dorn Lamp"):
        game.refusal(f"as Wren {line}")
    game.do("as Wren give stash me Lamp x1\nas Wren give stash me 4gp")
    assert not game.state.characters[game.id_of("Wren")].items
    game.reopen()
    game.do("accept all")
    wren = game.state.characters[game.id_of("Wren")]
    assert ([(each.name, each.count) for each in wren.items], wren.purse) == ([("Lamp", 1)], {"gp": 4})
    assert game.state.stash.purse == {"gp": 5}
