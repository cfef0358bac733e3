"""5e's listed spells: their saves, what they leave behind, and the time that they take."""

import json

import pytest

from session_tui import upgrading
from session_tui.commands.offers.model import Thing
from session_tui.game.powers import arsenal
from session_tui.game.seat import GM
from session_tui.rules import library, load
from session_tui.structs import replace
from session_tui.views import reference

TABLE = """
add Wren level=9 int=18 dex=14 hp=40
pool Wren slot1 4
pool Wren slot2 3
pool Wren slot3 3
pool Wren slot5 2
add Kira level=5 str=16 hp=40 ac=12
weapon Kira Club 1d6 bludgeoning
npc Orc +0 hp=200 ac=10
npc Ogre +0 hp=200 ac=10
"""


@pytest.fixture
def game(new_game):
    return new_game(TABLE, "5e")


def effects(game, name):
    return [each.name for each in game.character(name).effects]


def spent(game):
    return game.character("Wren").spent


def test_the_effects_are_as_sound_as_a_gms_own(tmp_path):
    own = {"extends": "5e", "effects": json.loads(library.read("5e", "effects"))}
    (path := tmp_path / "own.yaml").write_text(json.dumps(own, indent=1), encoding="utf-8")
    assert load.build(load.gather(path)).effects["bane"].modifiers


def test_words_count_for_every_save_or_for_those_named(game):
    rolls = game.do("cast Wren fireball Orc,Ogre half-cover")["rolls"]
    assert [each["modifier"] for each in rolls] == [2, 2]
    line = "cast Wren fireball Orc Ogre three-quarters-cover=Ogre dis=Orc die=1,1,1,1,1,1,1,1,19,3,11"
    assert [each["total"] for each in game.do(line)["rolls"]] == [3, 16]
    game.do("weapon Ogre Breath 10 fire save=dex dc=12 half")
    assert game.do("attack Ogre Kira breath adv die=2,15")["rolls"][0]["total"] == 15
    assert "no target" in game.refusal("cast Wren fireball Orc adv=Ogre")
    game.refusal("cast Wren bane Orc half-cover")


def test_a_trusted_players_word_for_a_save_waits_for_the_gm(game):
    game.do("spell Wren Fireball\ntrust Wren\nas Wren cast fireball Orc dis")
    assert game.character("Orc").hp == 200 and len(game.state.requests) == 1


def test_a_hold_ends_on_a_save_or_after_its_minute_and_takes_only_humanoids(game):
    game.do("set Ogre kind=giant\nset Orc wis-save=-20\ncast Wren hold person Orc,Ogre\nadvance 54s")
    assert (effects(game, "Orc"), effects(game, "Ogre")) == (["paralyzed"], [])
    game.do("advance 6s")
    assert effects(game, "Orc") == []
    game.do("cast Wren hold person Orc\nset Orc wis-save=30\nadvance 6s")
    assert effects(game, "Orc") == []


@pytest.mark.parametrize(
    ("casting", "ending"),
    [
        ("hypnotic pattern Orc die=1", "damage Orc 1"),
        ("invisibility Orc", "attack Orc Kira die=1,1"),
        ("invisibility Orc", "cast Orc misty step"),
        ("hideous laughter Orc die=1", "damage Orc 1 die=1,20"),
        ("bane Orc die=1", "cast Kira dispel magic Orc"),
    ],
)
def test_what_ends_a_spell_ends_all_of_it(game, casting, ending):
    game.do(f"cast Wren {casting}")
    assert effects(game, "Orc")
    game.do(ending)
    assert set(effects(game, "Orc")) <= {"prone"}


def test_a_pattern_does_nothing_to_one_who_cannot_be_charmed(game):
    game.do("set Orc immune=charmed\ncast Wren hypnotic pattern Orc die=1")
    assert effects(game, "Orc") == []


def test_sleep_deepens_on_a_second_failure(game):
    game.do("set Orc wis-save=-20\ncast Wren sleep Orc\nadvance 6s")
    assert "Fast asleep" in effects(game, "Orc")
    game.do("damage Orc 1")
    assert effects(game, "Orc") == []


def test_advantage_and_disadvantage_for_one_roll(game):
    game.do("cast Wren guiding bolt Orc die=15\ncast Wren vicious mockery Ogre die=1,1,1")
    assert game.do("attack Kira Orc die=2,15")["rolls"][0]["die"] == 15
    assert game.do("attack Ogre Kira die=15,2")["rolls"][0]["die"] == 2
    assert effects(game, "Orc") == effects(game, "Ogre") == []


def test_aid_and_false_life_grow_with_the_slot(game):
    game.do("cast Wren aid Kira slot=3\ncast Wren false life slot=2 die=1,1")
    assert (game.character("Kira").hp, game.character("Kira").max_hp) == (50, 50)
    assert (game.character("Wren").temp_hp, effects(game, "Wren")) == (11, [])
    game.do("advance 8h")
    assert game.character("Kira").max_hp == 40
    assert "only for" in game.refusal("cast Wren false life Kira")


def test_a_choice_is_asked_for_and_used(game):
    assert "acid, cold, fire" in game.refusal("cast Wren protection from energy Orc")
    game.do("cast Wren protection from energy Orc cold\ncast Kira chromatic orb Orc cold die=15,4,4,4")
    assert game.character("Orc").hp == 194


def test_a_hex_adds_its_own_type_to_its_casters_hits_alone(game):
    game.do("set Orc resists=bludgeoning\ncast Kira hex Orc str slot=3\nattack Kira Orc die=15,4,6")
    assert game.character("Orc").hp == 192
    game.do("attack Ogre Orc damage=1 die=15\nadvance 7h")
    assert game.character("Orc").hp >= 191 and effects(game, "Orc") == ["Hex (str)"]
    game.do("advance 1h")
    assert effects(game, "Orc") == effects(game, "Kira") == []


@pytest.mark.parametrize(("spell", "ac"), [("mage armor", 13), ("barkskin", 17), ("haste", 14)])
def test_a_spell_raises_a_typed_armor_class(game, spell, ac):
    assert game.do(f"cast Wren {spell} Kira\nattack Orc Kira die=2")["rolls"][0]["target"] == ac


def test_an_area_is_used_again_with_no_slot_until_its_time_is_up(game):
    game.do("cast Wren web\nadvance 50m\ncast Wren web Orc die=1")
    assert (effects(game, "Orc"), spent(game)) == (["stuck", "restrained"], {"slot2": 1})
    game.do("advance 10m")
    assert effects(game, "Orc") == effects(game, "Wren") == []


def test_a_smite_leaves_its_fire_only_on_a_hit(game):
    game.do("spell Kira Searing Smite\nattack Kira Orc club searing die=1")
    assert effects(game, "Orc") == []
    game.do("attack Kira Orc club searing die=15,1,1\nset Orc con-save=30\nadvance 6s")
    assert effects(game, "Orc") == [] and game.character("Orc").hp < 198


def test_the_dead_are_raised(game):
    game.do("damage Kira 99\ncast Wren raise dead Kira")
    assert game.character("Kira").hp == 1
    game.do("hp Ogre -100\ncast Wren revivify Ogre")
    assert game.character("Ogre").hp == 100
    game.do("cast Kira power word kill Ogre\ncast Wren revivify Ogre")
    assert (game.character("Ogre").hp, game.character("Ogre").dead) == (1, False)
    assert game.do("check Kira int die=10")["rolls"][0]["total"] == 6


def test_a_ritual_takes_ten_minutes_more_and_no_slot(game):
    start = game.state.clock
    game.do("task Sword Wren craft smiths-tools price=50gp force\ncast Wren alarm ritual")
    assert (game.state.clock - start, spent(game), effects(game, "Wren")) == (660, {}, ["Alarm"])
    game.do("cast Wren alarm")
    assert (game.state.clock - start, spent(game)) == (720, {"slot1": 1})
    game.refusal("cast Wren fireball Orc ritual")


def test_a_players_long_casting_waits_for_the_clock_and_outlasts_a_restart(game):
    game.do("spell Wren Prayer of Healing\nhp Kira -39\nas Wren cast prayer Kira slot=3")
    game.reopen()
    assert (game.character("Kira").hp, spent(game)) == (1, {"slot3": 1})
    assert "3d8" in game.text("advance 10m") and game.character("Kira").hp > 3


def test_in_a_fight_a_minutes_casting_takes_ten_actions(game):
    game.do("fight Wren Orc die=20,1")
    for _ in range(10):
        assert effects(game, "Wren") == []
        game.do("cast Wren tiny hut\nnext\nnext")
    assert (effects(game, "Wren"), spent(game)) == (["Tiny Hut"], {"slot3": 1})


def test_a_spell_with_an_earlier_releases_words_gets_todays_rule():
    rules = load.load_shipped("5e")
    for name, words in library.former_spells("5e").items():
        assert (
            arsenal.read_entry(rules, f'"{name}": {words}', True).inflicts
            == arsenal.from_lists(rules, name, True).inflicts
        )
    own = arsenal.read_entry(rules, f"Bane: {library.former_spells('5e')['Bane']} uses=1 per=day", True)
    assert (own.inflicts, own.uses, own.note) == (("bane",), 1, "")
    assert arsenal.read_entry(rules, "Bane: save=cha dc=12 inflicts=poisoned", True).inflicts == ("poisoned",)


def test_a_spell_is_looked_up_with_its_numbers(game):
    text = game.text("as Kira rules fireball")
    assert all(each in text for each in ("8d6 fire", "150 feet", "20-foot-radius", "9d6", "Wizard"))
    assert game.do("rules arc")["text"][0] == "Arcana"


def test_every_spell_has_a_page_that_says_what_it_does():
    book = reference.Reference(load.load_shipped("5e"), {})
    for page in map(book.page, book.subjects["Spells"]):
        assert page.notes or "Does" in dict(page.facts), page.title
        assert "{" not in repr(page), page.title


def test_several_are_added_in_a_line_or_by_ticks_and_a_players_wait(game):
    game.do("spell Wren Misty Step, Blindness/Deafness, hunters mark\nas Wren spell Fly, Light")
    assert [each.name for each in game.character("Wren").powers] == [
        "Misty Step",
        "Blindness/Deafness",
        "Hunter's Mark",
    ]
    assert "Flu" in game.refusal("spell Wren Fly, Flu")
    game.do("accept")
    connection = game.connect()
    entry = next(e for e in connection.menu([Thing("character", game.id_of("Wren"))]) if e.name == "character.spells")
    ticks = connection.dialog(entry.draft, {}).fields[0]
    assert "Fly" not in [each.label for each in ticks.options]
    game.do(connection.dialog(entry.draft, {ticks.name: "Wish"}).line)
    assert [each.name for each in game.character("Wren").powers][3:] == ["Fly", "Light", "Wish"]


def test_the_spells_on_a_released_sheet_are_upgraded_once(game):
    game.do("spell Wren One save=wis dc={spell_dc} inflicts=paralyzed level=2 concentration lasts=save")
    game.do("spell Wren Two level=2 uses=1 per=day")
    held, armor = game.character("Wren").powers
    old = replace(game.character("Wren"), powers=(replace(held, name="Hold Person"), replace(armor, name="Mage Armor")))
    tx = game.table.work_out(GM, "status").tx
    tx.update(old)
    upgrading.upgrade(tx)
    held, armor = once = tx.character(old.id).powers
    assert (held.lasts, held.only, armor.inflicts, armor.uses) == ("save,1m", ("humanoid",), ("mage-armor",), 1)
    upgrading.upgrade(tx)
    assert tx.character(old.id).powers == once
