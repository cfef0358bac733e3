"""What a GM in a hurry gets by default: the first entry that fits, who the party is, and the way on."""

import pytest
from session_tui.screens.narrowing import narrowed

from session_tui.commands.dialogs.model import Draft
from session_tui.commands.offers.model import Thing
from support.dialogs import Filling

TABLE = """
add Elsa class=cleric/3 wis=16 hp=2/20 ac=12
add Brakka hp=20 ac=12
spell Elsa Healing Word
item party rations x3
npc Bandit x3 +1 hp=9 ac=11
weapon band* Club +3 1d6+2
"""


@pytest.fixture
def game(new_game):
    return new_game(TABLE, "5e")


def entry(game, thing, name):
    return next(each for each in game.connect().menu([thing]) if each.name == name)


def test_what_someone_has_comes_before_what_they_lack(game):
    elsa = Thing("character", game.id_of("Elsa"))
    spells = Filling(game, entry(game, elsa, "character.cast").draft).field("Spell").options
    assert [each.label for each in narrowed(spells, "heal")][:2] == ["Healing Word", "Heal"]
    to_add = Filling(game, entry(game, elsa, "character.spells").draft).view.fields[0].options
    assert [each.label for each in narrowed(to_add, "shield")][:2] == ["Shield of Faith", "Shield"]


@pytest.mark.parametrize(
    ("typed", "first"),
    [("attack", "Bandit 1 attacks Elsa"), ("band els", "Bandit 1 attacks Elsa"), ("remove", "Remove")],
)
def test_a_narrowed_menu_keeps_the_likeliest_first(game, typed, first):
    game.do("fight die=2,1,20")
    assert narrowed(game.connect().menu([Thing("character", game.id_of("Elsa"))]), typed)[0].label == first


def test_the_party_is_the_living_unless_a_body_will_do(game):
    game.do("damage Brakka 99")
    dead = game.character("Brakka")
    for name in ("party.experience", "party.check", "party.ask"):
        assert entry(game, Thing("party"), name).draft.answers["who"] == game.id_of("Elsa")
    game.do("xp party 100 shared\nheal everyone\npay party +5gp\nitem party rope\neffect party bless\ndowntime 3d")
    assert (game.character("Brakka"), game.character("Elsa").xp) == (dead, 1000)
    assert "Brakka" in game.text("inventory party")
    game.do("xp Brakka,Elsa 10")
    assert game.character("Brakka").xp == 10
    game.do("remove party")
    assert all(who.npc for who in game.state.characters.values())


@pytest.mark.parametrize(("hp", "attacker"), [(2, "band*"), (2, "band1"), (20, "band1")])
def test_a_preview_counts_every_attack_however_weak_the_target(game, hp, attacker):
    game.do(f"hp Elsa {hp}\nweapon band1 Club +3 1d6+2 {'x3' * (attacker == 'band1')}\nfight die=2,1,20")
    command = "AttackTogether" if attacker == "band*" else "MakeAttack"
    form = Filling(game, Draft(command, given={"who": attacker, "targets": "Elsa", "name": "Club"}))
    assert form.view.outlook[0] == "Hits 60% for 1d6+2 bludgeoning, 3 times."


@pytest.mark.parametrize(
    ("spell", "dc"), [("web", 13), ("entangle", 13), ("black tentacles", 13), ("ensnaring strike", 13), ("maze", 20)]
)
def test_a_spell_that_holds_can_be_escaped(game, spell, dc):
    game.do(f"set band1 hp=99\ncast Elsa {spell} band1 force{' die=1' * (spell != 'maze')}")
    held = game.character("Bandit 1").effects
    assert game.do(f"use band1 escape die={dc - 2}")["rolls"][0]["target"] == dc
    assert game.character("Bandit 1").effects == held != ()
    row = next(game.connect().rows())
    assert (row.what, row.verdict, row.numbers) == ("Escape", "fails", f"{dc - 1} v {dc}")
    game.do(f"use band1 escape die={dc - 1}")
    assert game.character("Bandit 1").effects == ()


def test_a_short_rest_names_the_hurt_who_have_hit_dice(game):
    assert game.do("short rest")["text"][-1].startswith("Elsa (3 left) can spend hit dice")
    game.do("use Elsa hit-dice x3\nhp Elsa 2")
    assert "hit dice" not in game.text("short rest") + game.text("long rest")


def test_a_trusted_player_abandons_their_own_task_and_another_is_shown_the_way(game):
    game.do("task Dig Brakka str 10 time=1d\ntask Saw Elsa str 10 time=1d with=Brakka")
    assert "Whisper" in game.refusal("as Brakka drop Dig")
    game.do("trust party\nas Brakka drop Dig")
    assert "Whisper" in game.refusal("as Elsa drop Saw")
    assert [each.title for each in game.state.tasks.values() if each.is_open] == ["Saw"]


def test_everyday_speech_is_retold(game):
    game.do('npc Wolf x2 +1\ndamage Brakka 99\npage "Two Rivers" A town.')
    meant = {
        "revive brakka": "heal brakka",
        "everyone eats a ration every day": "every day use everyone ration",
        "pay party -5cp every 2 days": "every 2 days pay party -5cp",
        "remove band* wolf*": "remove band*,wolf*",
        "remove band1 wolf1 wolf2": "remove band1,wolf1,wolf2",
        "Two days pass": "advance 2 days",
        "everybody roll perception": "roll everyone perception",
        "add Pip halfling rogue level=3": "add Pip race=halfling class=rogue level=3",
    }
    assert {line: next(iter(game.send(line)["suggestions"]), None) for line in meant} == meant
    assert "Elsa has no" in game.refusal("Elsa wears scale mail")
    game.do("fight")
    assert game.send("band1 surrenders")["suggestions"] == ["leave band1"]


def test_a_weapon_is_logged_by_name_and_is_not_offered_as_a_spell(game):
    assert "{" not in game.text("set Elsa weapons=Mace\nadd Dorn weapons=Longsword")
    elsa = Thing("character", game.id_of("Elsa"))
    spells = [each.label for each in Filling(game, entry(game, elsa, "character.cast").draft).field("Spell").options]
    assert (spells[0], "Mace" in spells) == ("Healing Word", False)
