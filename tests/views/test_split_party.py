"""A party in several scenes: who goes where, and who is told what. test_secrecy_across_scenes.py tries every verb."""

import pytest

from session_tui.commands.offers.model import Thing
from session_tui.connection import Connection
from session_tui.game.seat import Seat

SPLIT = "add Kesh hp=9\nadd Grum hp=9\nscene Market\nnpc Voss +0\nnpc Cultist +0 hp=9 in=Vault\nset Grum in=Vault"
WATCHER = Seat("watcher", remote=True)


@pytest.fixture
def game(new_game):
    return new_game(SPLIT, "5e")


def seen_by(game, player):
    return set(game.status(player)["characters"])


def on_stage(game):
    return {name for name, who in game.status()["characters"].items() if not who.get("off_stage")}


def choose(game, thing, name):
    entry = next(each for each in game.connect().menu([thing]) if each.name == name)
    game.do(entry.line)


def test_a_cut_moves_the_stage_and_nobody_else_and_no_player_notices(game):
    heard = []
    game.connect("Kesh").listen(lambda *news: heard.append(news))
    heard.clear()
    game.do("scene gru")
    assert (game.status()["scene"], on_stage(game), heard) == ("Vault", {"Grum", "Cultist"}, [])
    game.reopen()
    assert (seen_by(game, "Kesh"), seen_by(game, "Grum")) == ({"Kesh", "Voss"}, {"Grum", "Cultist"})
    assert game.status("Kesh")["elsewhere"] == ["Grum"]
    game.do("scene Crypt")
    assert (seen_by(game, "Kesh"), seen_by(game, "Grum")) == ({"Kesh", "Voss"}, {"Grum"})
    game.do("undo\nundo\nundo")
    assert seen_by(game, "Kesh") == on_stage(game) == {"Kesh", "Grum", "Voss"}


def test_cutting_and_joining_take_one_choice_each(game):
    choose(game, Thing("table"), "party.cut")
    assert on_stage(game) == {"Grum", "Cultist"}
    choose(game, Thing("scene apart", next(iter(game.state.apart))), "party.join")
    assert (on_stage(game), game.state.apart) == ({"Kesh", "Grum", "Cultist"}, {})
    game.do("send Kesh to Market")
    choose(game, Thing("party"), "party.join")
    assert game.state.apart == {}


def test_companions_and_the_benched_stay_at_a_cut_and_go_with_the_last_who_leave(game):
    game.do("npc Mule +0 in=party\nadd Oda\nbench Oda\nscene Vault")
    assert seen_by(game, "Kesh") == {"Kesh", "Voss", "Mule", "Oda"}
    game.do("set Kesh in=Grum")
    assert (on_stage(game), game.state.apart) == ({"Kesh", "Grum", "Cultist", "Mule", "Oda"}, {})


def test_the_stage_follows_the_last_hero_and_a_scene_without_one_is_out_of_sight(game):
    game.do("set Kesh in=Road")
    assert game.status()["scene"] == "Road"
    assert "scene of Grum" in game.refusal("remove page Vault")
    game.do("remove Grum")
    assert game.state.apart == {} and game.state.characters[game.id_of("Cultist")].unseen


def test_a_fight_waits_in_its_scene_through_a_cut(game):
    game.do("fight Grum,Cultist die=20,1\nscene Kesh\nnpc Beggar +0\nnpc Rat +0 in=Vault\nnext\nnext\nnext")
    assert set(game.status("Grum")["fight"]["order"]) == {"Grum", "Cultist", "Rat"}
    assert (game.status("Kesh")["fight"], game.status("Kesh")["clock"], game.status()["clock"]) == (None, 0, 6)
    assert "Round" not in game.text("as Kesh log")
    game.do("join Kesh")
    assert "Cultist" in seen_by(game, "Kesh") and "Kesh" in game.status()["fight"]["order"]


def test_party_is_those_on_stage_but_for_experience_days_and_routines(game):
    game.do("pay party +5gp\nxp party 10\nevery 1d pay party +1gp\ndowntime party 1d\nadvance 1d")
    kesh, grum = (game.state.characters[game.id_of(name)] for name in ("Kesh", "Grum"))
    assert (kesh.purse, grum.purse, grum.xp, grum.granted_until) == ({"gp": 6}, {"gp": 1}, 10, 86400)


def test_a_player_is_heard_in_their_scene_and_the_gm_in_all(game):
    game.do("as Grum say Psst\nsay Pizza\nwhisper party Rain")
    kesh, grum = game.text("as Kesh log"), game.text("as Grum log")
    assert [[word in log for word in ("Psst", "Pizza", "Rain")] for log in (kesh, grum)] == [
        [False, True, True],
        [True, True, False],
    ]
    assert "Kesh is in another scene" in game.refusal("as Grum whisper Kesh Help")


def test_the_gm_sees_where_a_player_off_stage_acts(game):
    game.do("as Grum contest me stealth vs Cultist")
    assert next(game.connect().rows()).what.startswith("(in Vault)")


def test_what_the_gm_does_off_stage_is_told_only_there(game):
    game.do("contest Grum str vs Cultist wins=9 title=Race\nevery 1d pay Grum +1gp for alms\nadvance 1d")
    assert not game.status("Kesh")["routines"]
    game.do("drop Race\ndrop Alms")
    kesh, grum = game.text("as Kesh log"), game.text("as Grum log")
    assert [(word in kesh, word in grum) for word in ("Race is called off", "Alms")] == [(False, True)] * 2


def test_what_the_gm_does_across_scenes_is_told_in_both_with_a_warning(game):
    assert game.do("item Kesh Rope\ngive Kesh Grum Rope")["warnings"]
    assert "Rope" in game.text("as Grum log")


def test_a_watcher_has_only_what_all_who_play_know(game):
    game.do("damage Kesh 1")
    screen = Connection(game.table, WATCHER)
    assert (screen.view().characters, screen.view().elsewhere) == ({}, ("Kesh", "Grum"))
    game.do("bench Grum\ndamage Kesh 2")
    assert {who.name for who in screen.view().characters.values()} == {"Kesh", "Voss"}
    assert [row.what[:7] for row in screen.rows() if "damage" in row.what] == ["takes 2"]


def test_a_scene_is_prepared_and_filled_without_going_there(new_game):
    game = new_game("add Kesh\nscene Market\nscene prepare Old Cellar", "5e")
    entry = next(each for each in game.connect().menu([Thing("page", "Old Cellar")]) if each.name == "scene.npc")
    game.do(game.connect().dialog(entry.draft, {"name": "Ratling"}).line)
    assert (game.status()["scene"], seen_by(game, "Kesh")) == ("Market", {"Kesh"})
    game.do("scene old cellar")
    assert seen_by(game, "Kesh") == {"Kesh", "Ratling"}


@pytest.mark.parametrize("who", ["", "as Kesh "])
def test_a_recap_has_only_the_scenes_and_people_that_were_played(new_game, who):
    game = new_game("add Kesh\nnpc Rat +0 in=Cellar\nnpc Voss +0 in=Market\nnpc Monk +0 in=Abbey", "5e")
    game.do("show Cellar\nshow Market\nshow Abbey\nsession\nscene Cellar\nitem Rat Cheese\nscene Market")
    game.do("npc Spare +0\nset Spare in=Cellar\ncheck Kesh perception 10\nnpc Late +0\nscene Abbey")
    assert game.do(f"{who}recap")["text"][2:] == ["Scene: Market", "Met Voss", "Scene: Abbey", "Met Monk"]


def test_a_partner_in_another_scene_adds_nothing_until_they_are_back(new_game):
    game = new_game("add Kesh\nadd Grum\nscene Market\ntask Dig Kesh athletics 0 time=1h successes=9 with=Grum")
    assert "Dig" in game.do("send Grum to Vault")["warnings"][0]
    game.do("advance 1h\nset Grum in=here\nadvance 1h")
    assert [task.successes for task in game.state.tasks.values()] == [3]
