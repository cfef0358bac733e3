"""Zones: moving between them, their circumstances, and what players know of them."""

import pytest

from session_tui.commands.offers.model import Thing
from session_tui.connection import Connection
from session_tui.game.seat import Seat
from session_tui.game.simulation import lineup
from support.dialogs import Filling

CAST = """
add Wren level=5 hp=60 ac=12
add Kira level=5 hp=60 ac=15
npc Orc x2 +0 hp=30 ac=10
spell Wren Blast 4 fire save=dex dc=30 half
"""


@pytest.fixture
def game(new_game):
    return new_game(CAST, "5e")


def zones_of(game, player=None):
    return {name: who["zone"] for name, who in game.status(player)["characters"].items() if "zone" in who}


def offer(game, row, name, player=None):
    menu = game.connect(player).menu([Thing("character", game.id_of(row))])
    return next((each for each in menu if each.name == name), None)


def test_a_move_makes_its_zone_outlasts_a_restart_and_is_undone_with_it(game):
    assert "zones" not in game.status()
    game.do("move Kira,orc1 to the old mill\nWren moves to OLD")
    game.reopen()
    assert zones_of(game) == dict.fromkeys(["Wren", "Kira", "Orc 1"], "old mill")
    game.do("undo\nundo")
    assert not game.state.zones


def test_a_name_in_quotes_is_never_short_for_another(game):
    game.do('move Kira to "Bank Road"\nmove Wren to "Bank"\nmove orc1 to bank\nmove orc2 to @bank road')
    assert zones_of(game) == {"Kira": "Bank Road", "Wren": "Bank", "Orc 1": "Bank", "Orc 2": "Bank Road"}


@pytest.mark.parametrize(
    "line",
    [
        "zone Gate half-cuver",
        "zone Gote none",
        "zone Gate half-cover slipery",
        "move Kira before Wrex",
        "move Kira to Gate",
        "damage @Gote 3",
        "sheet @Gate",
        "cast Wren Blast @Yard",
        "damage @Yard 3",
        "as Kira move Wren to Gate",
        "as Kira zone Gate half-cover",
    ],
)
def test_a_slip_is_refused_and_makes_no_zone(game, line):
    game.do("move Kira to Gate\nzone Yard")
    game.refusal(line)


def test_a_scene_has_at_most_fifty_zones_and_remembers_them(game):
    game.do("scene Keep\nnpc Guard +0\nmove Guard to Wall\nzone Wall half-cover\nmove Kira to Wall")
    game.do("\n".join(f"zone Room {number}" for number in range(49)))
    assert "50 zones" in game.refusal("move Wren to Attic")
    game.do("scene Road")
    assert "zones" not in game.status()
    assert "Kira" not in zones_of(game)
    game.do("move Wren to Attic\nscene Keep")
    assert game.status()["zones"]["Wall"] == ["half-cover"]
    assert zones_of(game)["Guard"] == "Wall"
    game.do("remove zone Wall\nmove Wren to Attic")
    assert zones_of(game) == {"Wren": "Attic"}


def test_each_part_of_a_split_party_has_its_own_zones(game):
    game.do("move Kira,Wren to Gate\nset Kira in=Vault\nas Kira move to Altar")
    assert (zones_of(game, "Kira"), zones_of(game, "Wren")) == ({"Kira": "Altar"}, {"Wren": "Gate"})
    assert "Altar" not in game.text("as Wren log") + game.text("as Wren status")
    assert Connection(game.table, Seat("watcher")).view().zones == ()
    game.do("set Kira in=here")
    assert zones_of(game) == {"Wren": "Gate"}


def test_cover_shields_those_in_it_and_never_hinders_them(game):
    game.do("zone Tower three-quarters-cover\nzone Tower half-cover, magic\nmove Kira to Tower\nmove orc1 to Yard")
    assert game.status()["zones"]["Tower"] == ["half-cover", "magic"]
    targets = {
        "attack Kira orc1 ranged": 10,
        "attack orc1 Kira ranged": 17,
        "attack orc1 Kira ranged half-cover": 17,
        "attack orc1 Kira ranged three-quarters-cover": 20,
    }
    assert {line: game.do(line)["rolls"][0]["target"] for line in targets} == targets
    assert game.do("check Kira dex-save 10")["rolls"][0]["modifier"] == 2
    game.do("zone Tower none")
    assert game.do("attack orc1 Kira ranged")["rolls"][0]["target"] == 15


def test_a_check_that_is_rolled_again_elsewhere_leaves_the_zones_words_behind(new_game):
    game = new_game("add Kesh\nzone Ice slippery\nmove Kesh to Ice\nask Kesh acrobatics balance 10\nmove Kesh to Shore")
    assert game.do("answer Kesh die=15")["rolls"][0]["target"] == 10


def test_the_shown_odds_follow_a_change_to_the_zone(game):
    game.do("move orc1 to Tower\nfight Kira,orc1 die=20,1")
    gm = game.connect()
    ((_, bare),) = gm.turn_outlook().chances
    game.do("zone Tower half-cover")
    assert gm.turn_outlook().chances[0][1] == pytest.approx(bare - 0.1)


def test_melee_across_zones_warns_with_a_move_that_mends_it(game):
    game.do("move Kira to Gate\nmove orc* to Yard")
    assert game.do("attack Kira orc1 ranged die=1")["warnings"] == []
    (warning,) = game.do("attack orc* Kira die=1,1")["warnings"]
    game.do(warning.partition("To close in: ")[2])
    assert game.do("attack orc* Kira die=1,1")["warnings"] == []


def test_a_player_moves_in_their_own_turn_and_once(game):
    game.do("move Wren to Gate\nmove Kira to Yard\nfight Kira,Wren die=Kira:20,Wren:1")
    assert offer(game, "Wren", "character.move", "Wren") is None
    assert "not your turn" in game.refusal("as Wren move to Yard")
    game.do("as Kira " + offer(game, "Wren", "character.approach", "Kira").line)
    assert game.status()["fight"]["can"] == ["action", "bonus", "free"]
    assert "no move action" in game.refusal("as Kira move to Yard")


def test_players_and_watchers_know_a_zone_once_they_have_seen_someone_in_it(game):
    game.do("npc Lurker +0 hidden\nmove Lurker to Reeds\nzone Reeds half-cover\nzone Crypt\nmove Kira to Bank")
    watcher = Connection(game.table, Seat("watcher"))
    assert [zone.name for zone in watcher.view().zones] == list(game.status("Wren")["zones"]) == ["Bank"]
    assert "Reeds" not in game.text("as Wren log")
    game.do("reveal Lurker\nmove Lurker to Bank")
    assert game.status("Wren")["zones"] == {"Bank": [], "Reeds": ["half-cover"]}


def test_a_players_blast_catches_the_hidden_and_its_preview_names_the_friends(game):
    game.do("npc Lurker +0 hp=30 hidden\nmove Kira,orc1,Lurker to Gate")
    preview = game.connect("Wren").preview("cast Blast @gate")
    assert "Kira" in preview.warnings[0]
    assert "Lurker" not in str(preview)
    game.do("as Wren cast Blast @gate\naccept")
    hit_points = {name: who["hp"] for name, who in game.status()["characters"].items()}
    assert hit_points == {"Wren": 60, "Kira": 56, "Orc 1": 26, "Orc 2": 30, "Lurker": 26}


def test_a_dialog_aims_at_a_zone(game):
    game.do("move Kira,orc1 to North Gate")
    dialog = Filling(game, offer(game, "Wren", "character.cast").draft)
    dialog.put("On", "All in North Gate")
    assert "Kira" in dialog.view.warnings[0]
    dialog.send()
    assert [who["hp"] for who in game.status()["characters"].values()] == [60, 56, 26, 30]


def test_retracting_a_move_leaves_its_zone_to_those_who_came_later(game):
    game.do("move Kira to Gate\nmove Wren to Gate\nretract Kira moves")
    assert zones_of(game) == {"Wren": "Gate"}


@pytest.fixture
def melee(game):
    """Kira has the turn, and stands with both orcs."""
    game.do("weapon orc* Axe +0 3\nweapon Kira Sword +0 2\nzone Tower half-cover\nmove Kira,orc* to Yard")
    game.do("fight die=Kira:20,Wren:1,orc1:10")
    return game


def asked(game):
    return [each["who"] for each in game.status()["requests"] if each["kind"] == "reaction"]


def test_leaving_offers_each_foe_an_attack_that_the_new_zone_does_not_hinder(melee):
    assert "Orc 1 and Orc 2" in melee.connect("Kira").preview("move to Tower").warnings[0]
    melee.do("as Kira move to Tower")
    melee.reopen()
    assert asked(melee) == ["Orc 1", "Orc 2"]
    assert "30%" in melee.answers_to(next(iter(melee.state.requests.values())))[0].odds
    reply = melee.do("answer orc1 Axe die=15")
    assert (reply["rolls"][0]["target"], reply["warnings"]) == (15, [])
    assert (melee.status()["characters"]["Kira"]["hp"], zones_of(melee)["Kira"]) == (57, "Tower")
    melee.do("drop orc2\nmove Kira to Yard\nmove Kira to Tower")
    assert asked(melee) == ["Orc 2"]


def test_a_band_that_leaves_is_offered_to_a_foe_once(melee):
    melee.do("next\nmove orc* to Tower")
    assert asked(melee) == ["Kira"]


@pytest.mark.parametrize("before", ["effect Kira disengaging", "act bonus disengages", "down orc*", "end"])
def test_what_spares_someone_who_leaves(melee, before):
    melee.do(f"{before}\nmove Kira to Tower")
    assert asked(melee) == []


def test_disengaging_lasts_for_the_turn_and_a_shove_needs_none(melee):
    melee.do("as Kira " + offer(melee, "Kira", "fight.slip", "Kira").line)
    melee.do("as Kira move to Tower\nnext\nmove Kira to Yard\nmove orc1 to Tower force")
    assert (asked(melee), melee.status()["fight"]["can"]) == ([], ["action", "bonus", "move", "free"])
    melee.do("move Kira to Tower")
    assert asked(melee) == ["Orc 2"]


def test_a_game_without_opportunity_attacks_offers_none(new_game):
    game = new_game("add Kesh\nnpc Voss +0\nweapon Voss Club wound=light\nmove everyone to Yard\nfight die=20,1")
    assert (game.do("move Kesh to Gate")["warnings"], asked(game)) == ([], [])


def test_the_odds_of_a_fight_say_that_they_ignore_zones(melee):
    sides = lineup.line_up(melee.state, melee.table.rules, None, melee.table.bestiary.index(()))
    assert lineup.IGNORES_ZONES in sides.known.left_out


def test_a_foe_with_no_saved_attack_is_asked_too(game):
    game.do("move Kira,orc1 to Yard\nfight Kira,orc1 die=20,1\nmove Kira to Tower")
    game.reopen()
    assert asked(game) == ["Orc 1"]
    assert game.do("answer orc1 Attack die=15")["winner"] == "Orc 1"


def test_a_band_shoots_into_another_zone_and_strikes_in_its_own(game):
    game.do("weapon orc* Axe +0 5\nweapon orc* Bow +0 2 ranged\nmove Kira,orc1 to Yard\nmove orc2 to Tower")
    for line, hit_points in [("", 53), ("", 46), ("Axe", 36)]:
        warnings = game.do(f"attack orc* Kira {line} die=19,19")["warnings"]
        assert (game.status()["characters"]["Kira"]["hp"], bool(warnings)) == (hit_points, bool(line))
        game.do("attack orc1 Kira Bow die=1")


def test_a_bands_dialog_leaves_the_weapon_to_their_place(game):
    game.do("weapon orc* Axe +0 5\nweapon orc* Bow +0 2 ranged\nmove Kira to Yard\nmove orc* to Tower")
    game.do("fight Kira,orc* die=1,20")
    dialog = Filling(game, offer(game, "Kira", "fight.together").draft)
    dialog.send()
    assert {who.last_attack for who in game.state.characters.values() if who.npc} == {"Bow"}


def test_a_band_leaves_its_dead_behind(game):
    game.do("move orc* to Yard\nhp orc1 0\nmove orc* to Gate")
    assert zones_of(game) == {"Orc 1": "Yard", "Orc 2": "Gate"}
    game.do("move orc1 to Gate")
    assert zones_of(game)["Orc 1"] == "Gate"


def test_a_zone_is_prepared_for_another_scene_unheard(game):
    game.do("scene Bridge\nmove orc1 to Bank\nset orc1 in=Bridge\nmove Kira to Far Bank\nscene Camp")
    heard = game.text("as Kira log")
    game.do("zone Far Bank half-cover in=Bridge")
    assert (game.text("as Kira log"), game.status().get("zones")) == (heard, None)
    assert "Bridge" in game.do("zone Far Bank three-quarters-cover")["warnings"][0]
    game.do("undo\nscene Bridge")
    assert game.status()["zones"]["Far Bank"] == ["half-cover"]


def test_words_in_quotes_are_a_reminder_unless_the_game_has_them(game):
    game.do('move orc1 to Bank\nzone Bank "deep mud" "half-cover"\nzone Bank three-quarters-cover')
    game.reopen()
    assert game.status("Kira")["zones"] == {"Bank": ["deep mud", "three-quarters-cover"]}
    assert game.do("attack Kira orc1 ranged die=1")["rolls"][0]["target"] == 15
    assert "at most" in game.refusal(f'zone Bank "{"x" * 31}"')
    assert "at most" in game.refusal("zone Bank " + " ".join(f'"w{n}"' for n in range(11)))


def test_cover_in_worldgate_hinders_shots_into_the_zone_only(new_game):
    game = new_game("add Kesh\nnpc Voss +0\nmove Voss to Wall\nzone Wall cover")
    shots = [game.do(f"attack {pair} ranged die=10,10")["rolls"][0]["total"] for pair in ("Kesh Voss", "Voss Kesh")]
    assert shots == [6, 10]


def test_a_zone_named_as_a_scene_points_to_the_scene(game):
    (warning,) = game.do("scene prepare Market") and game.do("move Kira to market")["warnings"]
    game.do("undo\n" + warning.partition("type: ")[2])
    assert game.status("Wren")["elsewhere"] == ["Kira"]
