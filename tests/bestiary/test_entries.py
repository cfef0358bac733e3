from pathlib import Path

import pytest

from session_tui.commands.world import Manuscript
from session_tui.game.seat import GM

FILES = Path(__file__).parent / "files"


@pytest.fixture
def game(new_game):
    return new_game("add Kira level=5 hp=60 ac=15", "5e")


def entry(game, name):
    return game.table.bestiary.index(game.state.bestiary).get(name)


def test_an_entry_is_made_changed_and_played(game):
    game.do(
        """
        creature Mud Imp +2 hp=2d6 ac=12 cr=1/4 type="Small Fiend" resists=fire
        creature Mud Imp weapon Fork +4 1d6+2 piercing
        creature mud imp weapon Fork 1d8+2
        creature Mud Imp ac=13
        spawn Mud Imp die=3,4
        attack imp Kira fork die=11,8
        """
    )
    assert {who.name: who.hp for who in game.state.characters.values()} == {"Kira": 50, "Mud Imp": 7}
    assert entry(game, "Mud Imp").fields == {
        "ac": "13",
        "bonus": "2",
        "resists": "fire",
        "weapons": "Fork: +4 1d8+2 piercing",
    }
    assert "Mud Imp" in game.text("bestiary fiend cr 1/4")


def test_a_copy_and_a_new_name(game):
    game.do('creature Alpha from=Wolf hp="30 (4d8+12)"\nencounter Den Alpha\ncreature Alpha name=Greymane\nspawn Den')
    made = entry(game, "Greymane")
    assert (made.shown["hp"], made.fields["weapons"]) == ("30 (4d8+12)", entry(game, "Wolf").fields["weapons"])
    assert entry(game, "Alpha") is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("creature Nobody", "There is no Nobody yet"),
        ("creature Ogre name=Wolf", "already has Wolf"),
        ("creature Ogre hp=3/9", "unharmed"),
        ("creature Ogre resists=cheese", "no type of damage"),
        ("creature Owlbear weapon Rend none", "no such single attack"),
        ("paste", "Library"),
    ],
)
def test_slips_are_refused(game, line, cause):
    assert cause in game.refusal(line)


def test_pasted_blocks_play_at_once_and_are_one_undo(game):
    assert not game.table.send(GM, "paste", Manuscript("Dear diary")).ok
    assert game.table.send(GM, "paste", Manuscript((FILES / "older.txt").read_text(encoding="utf-8"))).ok
    game.do("spawn Fen Warden average\nattack warden Kira reed-dart die=10,4")
    warden = game.state.characters[game.id_of("Fen Warden")]
    assert game.state.characters[game.id_of("Kira")].hp == 54
    assert "nonmagical" in warden.notes
    assert "slips under" not in warden.notes
    game.do("undo\nundo\nundo")
    assert entry(game, "Fen Warden") is None


def test_a_file_of_many_is_previewed_imported_and_exported(game, new_game, tmp_path):
    assert "rule  Needle: +5 1d4+3 piercing" in game.text(f'import "{FILES}/brewed.md" bestiary preview')
    assert game.state.bestiary == ()
    assert "3 entries" in game.text(f'import "{FILES}/brewed.md" bestiary')
    assert "with the same numbers" in game.text(f'import "{FILES}/brewed.md" bestiary')
    game.do(f'export bestiary "{tmp_path}/out.csv"')
    fresh = new_game(f'import "{tmp_path}/out.csv" bestiary', "5e")
    assert entry(fresh, "Rafter Cat").fields.items() >= entry(game, "Rafter Cat").fields.items()


def test_an_encounter_grows_and_shrinks_by_one(game):
    game.do("encounter Den more Ogre\nencounter Den more Wolf\nencounter Den more ogre\nencounter Den fewer wolf")
    assert [(g.name, g.count) for each in game.state.encounters.values() for g in each.groups] == [("Ogre", 2)]
    game.do("encounter Den fewer ogre")
    assert "drop" in game.refusal("encounter Den fewer ogre")


def test_what_is_kept_has_no_hit_points_from_an_effect(game):
    game.do("npc Ogre +0 hp=50\neffect Ogre Aid\nhp Ogre -9\nkeep Ogre")
    assert entry(game, "Ogre").fields["hp"] == "50"


def test_what_is_kept_has_no_nonlethal_damage(new_game):
    game = new_game("npc Ogre +0 hp=50\nset Ogre nonlethal=5\nkeep Ogre", "d20-3.5")
    assert "nonlethal" not in entry(game, "Ogre").fields
