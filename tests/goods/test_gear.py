"""Worn things, variants of wares, charges, potions and ammunition."""

import pytest

from session_tui.commands.offers.model import Thing
from session_tui.game.model.goods import Item
from session_tui.game.powers import arsenal, granted
from session_tui.game.sheets import modifiers, wares
from session_tui.rules import library
from session_tui.structs import replace
from support.dialogs import Filling

TABLE = """
add Dorn level=5 str=18 dex=16 hp=44
add Wren level=5 int=18 hp=27
npc Dummy +0 ac=10 hp=500
"""


def ac(game, name="Dorn"):
    return modifiers.stat(game.table.rules, game.character(name), "ac")


def stacks(who):
    return [(item.name, item.count, item.spent) for item in who.items]


def harm(game, line):
    before = game.character("Dummy").hp
    game.do(line)
    return before - game.character("Dummy").hp


def to_hit(game, line):
    return game.do(f"{line} die=2")["rolls"][0]["modifier"]


def opened(game, thing, name, player=None):
    entry = next(each for each in game.connect(player).menu([thing]) if each.name == name)
    return Filling(game, entry.draft, player)


@pytest.fixture
def game(new_game):
    return new_game(TABLE, "5e")


def test_armor_counts_while_it_is_worn_and_a_typed_ac_wins(game):
    game.do("item Dorn Leather Armor, Half Plate, Plate Armor +1, +2 shield, Bracers of Defense")
    seen = [ac(game)]
    for line in ("bracers", "leather", "half plate", '"plate armor +1"', "shield", '"plate armor +1" none'):
        game.do(f"wear Dorn {line}")
        seen.append(ac(game))
    assert seen == [13, 15, 14, 17, 19, 23, 17]
    game.do("set Dorn ac=12\nwear Dorn leather")
    assert ac(game) == 12


def test_a_thing_comes_off_when_it_changes_hands(game):
    game.do("item Dorn Shield\nwear Dorn shield\nitem Dorn Shield x1\ngive Dorn Wren shield")
    assert (ac(game), ac(game, "Wren")) == (15, 10)
    game.do("give Dorn Wren shield")
    assert (ac(game), ac(game, "Wren"), stacks(game.character("Wren"))) == (13, 10, [("Shield", 2, 0)])


def test_three_things_can_be_attuned_and_an_unattuned_sword_is_plain(game):
    game.do("item Dorn Cloak of Protection, Amulet of Health, Ring of Protection, Frost Brand Rapier")
    game.do("wear Dorn cloak, amulet, ring")
    assert "limit of 3" in game.refusal("wear Dorn frost")
    assert harm(game, "attack Dorn Dummy rapier die=15,1") == 5
    game.do("wear Dorn ring none\nwear Dorn frost")
    assert harm(game, "attack Dorn Dummy rapier die=15,1,6") == 11


@pytest.mark.parametrize("name", ["Longsword +2", "+2 longsword", '"longsword, +2"'])
def test_a_magic_weapon_helps_only_itself(game, name):
    game.do(f"item Dorn Longsword, {name}, Mace")
    assert [item.name for item in game.character("Dorn").items] == ["Longsword", "Longsword +2", "Mace"]
    assert [to_hit(game, f"attack Dorn Dummy {each}") for each in ("longsword +2", "longsword", "mace")] == [9, 7, 7]
    assert harm(game, "attack Dorn Dummy longsword +2 die=15,1") == 7


def test_every_listed_name_can_be_typed_without_quotes(game):
    names = [ware.name for _, ware in library.wares(game.table.rules) if "attuned" in ware.worn or ware.lasts]
    seat = game.connect()
    assert [name for name in names if seat.preview(f"item Dorn {name}, Rope").error] == []


def test_a_number_with_on_is_still_a_modifier_of_its_own(game):
    game.do("item Dorn Shield +1 on=ac")
    assert (game.character("Dorn").items[0].name, ac(game)) == ("Shield", 14)


def test_d20_has_magic_weapons_and_counts_bolts(new_game):
    game = new_game("add Oda str=14\nnpc Dummy +0 ac=10 hp=50 reduction=5/magic", "d20-3.5")
    game.do("item Oda +1 longsword, Light crossbow, Bolt x3\nattack Oda Dummy light die=1")
    assert harm(game, "attack Oda Dummy longsword die=12,4") == 7
    assert stacks(game.character("Oda"))[-1] == ("Crossbow bolt", 2, 0)


def test_charges_go_with_a_wand_and_come_back_at_dawn_alone(game):
    game.do("item Wren Wand of Magic Missiles x2")
    assert harm(game, "use Wren wand x3 on Dummy die=1,1,1,1,1") == 10
    assert game.refusal("use Wren wand x4 on Dummy") and game.refusal("cast Wren magic Dummy slot=4")
    game.do("give Wren Dorn wand #2\nuse Dorn wand x3 on Dummy\nuse Dorn wand on Dummy")
    assert "no Wand of Magic Missiles left" in game.refusal("use Dorn wand on Dummy")
    game.do("give Dorn stash wand\nadvance 5h")
    assert stacks(game.state.stash) == [("Wand of Magic Missiles", 1, 7)]
    game.do("advance 1h")
    assert 0 <= game.state.stash.items[0].spent <= 5
    assert stacks(game.character("Wren")) == [("Wand of Magic Missiles", 1, 0)]


def test_a_wand_takes_no_slot_and_has_its_own_dc(game):
    game.do("spell Wren Fireball\npool Wren slot3 2\nitem Wren Wand of Fireballs\nset Wren int=8")
    assert "attuned" in game.refusal("use Wren wand on Dummy")
    game.do("wear Wren wand")
    assert game.do("use Wren wand on Dummy")["rolls"][0]["target"] == 15
    assert (game.character("Wren").spent, stacks(game.character("Wren"))) == ({}, [("Wand of Fireballs", 1, 1)])


def test_a_declined_scroll_or_charge_comes_back(game):
    game.do("item Wren Scroll of Fireball, Wand of Magic Missiles")
    before = stacks(game.character("Wren"))
    game.do("as Wren use scroll on Dummy\nas Wren use wand on Dummy")
    assert stacks(game.character("Wren")) == [("Wand of Magic Missiles", 1, 1)]
    game.do("drop Wren\ndrop Wren")
    assert sorted(stacks(game.character("Wren"))) == sorted(before)


def test_a_potion_works_only_once_it_is_drunk_and_while_it_lasts(game):
    game.do("item Dorn Potion of Fire Resistance, Potion of Storm Giant Strength\ndamage Dorn 8 fire")
    game.do("use Dorn fire\ndamage Dorn 8 fire\nuse Dorn storm")
    assert (game.character("Dorn").hp, to_hit(game, "attack Dorn Dummy")) == (32, 12)
    game.do("advance 1h\ndamage Dorn 8 fire")
    assert (game.character("Dorn").hp, game.character("Dorn").items) == (24, ())


def test_each_shot_takes_an_arrow_and_a_magic_one_only_when_it_is_ready(game):
    game.do("item Dorn Longbow +1, Arrow x2, Arrow +2, Bolt x5")
    assert to_hit(game, "attack Dorn Dummy longbow") == 7
    game.do('wear Dorn "arrow +2"')
    assert to_hit(game, "attack Dorn Dummy longbow") == 9
    assert stacks(game.character("Dorn"))[1:] == [("Arrow", 1, 0), ("Bolt", 5, 0)]
    assert "last Arrow" in game.do("attack Dorn Dummy longbow")["warnings"][0]


def test_changing_a_thing_from_its_menu_changes_that_stack(game):
    game.do("item Dorn Rope price=1gp\nitem Dorn Rope x1 price=2gp")
    dialog = opened(game, Thing("item", "Rope", game.id_of("Dorn"), 2), "inventory.edit")
    dialog.put("Price of one", "9gp").send()
    assert [item.price.amount for item in game.character("Dorn").items] == [1, 9]


def test_each_stack_is_put_on_and_taken_off_from_its_own_menu(game):
    game.do("item Dorn Shield\nitem Dorn Shield x1 price=99gp\nitem Dorn Wand of Web")
    for number, worn in ((2, [False, True]), (1, [True, False]), (1, [False, False])):
        opened(game, Thing("item", "Shield", game.id_of("Dorn"), number), "inventory.wear").send()
        assert [each.worn for each in game.character("Dorn").items[:2]] == worn
    opened(game, Thing("item", "Wand of Web", game.id_of("Dorn")), "inventory.discard").send()
    assert len(game.character("Dorn").items) == 2


def test_a_player_wears_casts_shoves_and_dodges_from_the_menus(game):
    game.do("item Wren Staff of Fire\ntrust Wren")
    staff, wren = Thing("item", "Staff of Fire", game.id_of("Wren")), Thing("character", game.id_of("Wren"))
    opened(game, wren, "inventory.wear", "Wren").put("Items", "Staff of Fire").send()
    opened(game, staff, "inventory.use", "Wren").put("Spell", "Fireball").put("On", "Dummy").send()
    assert stacks(game.character("Wren")) == [("Staff of Fire", 1, 3)]
    game.do("item Wren Wand of Magic Missiles")
    opened(game, wren, "inventory.charges", "Wren").put("Item", "Wand of Magic Missiles").put("Charges", "2").put(
        "On", "Dummy"
    ).send()
    assert stacks(game.character("Wren"))[1] == ("Wand of Magic Missiles", 1, 2)
    game.do("fight total=Dorn:1,Wren:20,Dummy:2")
    opened(game, wren, "fight.common", "Wren").put("Feature", "Dodge").send()
    assert [each.name for each in game.character("Wren").effects] == ["dodging"]
    game.do("next\nnext\nnext")
    assert "Shove" in opened(game, wren, "fight.attack", "Wren").put("With", "Shove").put("Target", "Dummy").view.line


def test_every_listed_magic_item_is_sound(game):
    rules, dorn = game.table.rules, game.character("Dorn")
    for key, ware in library.wares(rules):
        assert wares.named(rules, ware.title(key)).notes == ware.notes, key
        if ware.casts or ware.powers or ware.adds:
            who = replace(dorn, items=(Item(name=ware.name, attack=ware.attack, worn=True),))
            assert len(arsenal.powers_of(rules, who)) == len(ware.casts) + len(ware.powers) + bool(ware.attack), key
    assert len(library.wares(rules)) == len(library.declared_wares(rules)) - 10  # Scrolls have no usual spell.


def test_what_anyone_can_do_is_on_no_sheet_and_is_no_usual_attack(game):
    game.do("item Dorn Mace, Dagger\nattack Dorn Dummy dagger")
    assert harm(game, "attack Dorn Dummy unarmed die=15") == 5
    assert game.character("Dorn").last_attack == "Dagger"
    assert arsenal.powers_of(game.table.rules, game.character("Wren")) == []
    assert len(granted.for_anyone(game.table.rules, game.character("Wren"))) == 9


def test_a_shove_meets_the_better_save_and_spares_the_far_larger(game):
    game.do("npc Giant +0 size=huge hp=9")
    roll = game.do("attack Wren Dorn shove die=1")["rolls"][0]
    assert (roll["modifier"], roll["target"]) == (4, 11)
    game.do("set Dorn dex=20\nattack Dorn Giant grapple die=1")
    assert game.do("Wren grapple Dorn die=1")["rolls"][0]["modifier"] == 5
    assert [[each.name for each in game.character(who).effects] for who in ("Dorn", "Giant")] == [
        ["prone", "grappled"],
        [],
    ]


def test_an_off_hand_attack_takes_the_bonus_action_and_adds_no_ability(game):
    game.do("item Dorn Handaxe, Mace\nfight total=Dorn:20,Wren:10,Dummy:1")
    assert "light" in game.refusal("attack Dorn Dummy mace off-hand")
    assert [harm(game, f"attack Dorn Dummy handaxe {word} die=15,3") for word in ("", "off-hand")] == [7, 3]
    assert game.state.combatants[game.id_of("Dorn")].spent == ("action", "bonus")


def test_help_gives_one_attack_advantage_and_a_dodge_lasts_until_the_next_turn(game):
    game.do("fight total=Dorn:20,Wren:10,Dummy:1\nDorn help Dummy\nnext")
    assert game.do("attack Wren Dummy die=3,9")["rolls"][0]["total"] == 12
    assert game.character("Dummy").effects == ()
    game.do("next\nDummy dodge\nnext")
    assert game.do("attack Dorn Dummy die=3,9")["rolls"][0]["total"] == 10
    game.do("next\nnext")
    assert game.character("Dummy").effects == ()


@pytest.mark.parametrize(
    "learning", ["spell Wren Magic Missile", "spell Wren Shield, Magic Missile", 'set Wren spells+="Magic Missile"']
)
def test_a_spell_learnt_beside_a_wand_that_casts_it_takes_slots_and_not_charges(game, learning):
    game.do(f"pool Wren slot1 4\nitem Wren Wand of Magic Missiles\n{learning}\ncast Wren Magic Missile Dummy")
    assert stacks(game.character("Wren")) == [("Wand of Magic Missiles", 1, 0)]
    game.do("use Wren wand Dummy")
    assert stacks(game.character("Wren")) == [("Wand of Magic Missiles", 1, 1)]
    assert game.character("Wren").spent == {"slot1": 1}
