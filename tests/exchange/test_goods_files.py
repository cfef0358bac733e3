import json

import openpyxl
import pytest

GOODS = """
add Mira purse=3gp
add Brann
pay Brann -2gp 3cp force
item Mira Rope x3
item Mira "Ring, of 2 [old]; x2" price=0.5gp notes="It says ""run"", twice; [sic]"
item Mira "10 ft pole" x2
item Mira "=Cup" masterwork on=craft damaged=3
item Mira None
item Mira Boots +2 on=sneak,dex,str-checks,initiative
item Mira Boots x1 +1d4 adv on=perceive
item Mira Blur dis on=attackers
item Mira Oil +1 on=damage,skills
item Mira Axe
weapon Mira Axe +3 wound=light note="Dull, and old"
item Brann "Cursed coin" -1 on=checks secret
item stash Ration x1200
pay stash +5sp
"""


def goods(game):
    return [
        (who.name, who.items, who.owes, {c: n for c, n in who.purse.items() if n})
        for who in (*game.state.characters.values(), game.state.stash)
    ]


def held(game, name):
    return game.do(f"inventory {name}")["text"][1:]


def prices(game):
    return dict(map(str.strip, line.split("  ", 1)) for line in game.do("price")["text"])


@pytest.mark.parametrize("suffix", ["csv", "tsv", "yaml"])
def test_a_party_and_its_stash_come_back_with_their_goods(new_game, suffix):
    game = new_game(f"{GOODS}export party out.{suffix} gm")
    fresh = new_game(f"import out.{suffix}")
    assert goods(fresh) == goods(game)
    assert "3 unchanged" in fresh.text(f"import out.{suffix}")
    assert "Cursed" not in fresh.text("as Brann log") + fresh.text("as Brann ledger")


def test_an_npc_comes_back_with_its_goods(new_game):
    game = new_game("npc Vex +3\nitem Vex Wand x2 price=9gp\nexport npcs out.csv")
    assert goods(new_game("import out.csv npcs")) == goods(game)


def test_the_file_for_players_has_no_secret_item_and_importing_it_takes_none_away(new_game, desk):
    game = new_game(GOODS)
    assert "secret items are not in the file" in game.text("export party out.csv")
    assert "Cursed" not in (desk / "out.csv").read_text(encoding="utf-8")
    before = goods(game)
    game.do("import out.csv")
    assert goods(game) == before


def test_importing_again_sets_the_items_that_it_names_and_leaves_the_rest(new_game, write):
    game = new_game("add Mira\nitem Mira Torch x9\nitem Mira Ring")
    game.do("import " + write("Name,Items\nMira,Torch x2"))
    assert held(game, "Mira") == ["Torch ×2", "Ring"]
    assert game.do("ledger Mira")["ledger"][-1]["count"] == -7


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'Name,Equipment\nMira,"Rope (50 ft, silk), 3 Torch, and Ration (5)"'),
        ("a.csv", 'Name,Inventory\nMira,"Rope (50 ft, silk)\nTorch ×2\nTorch\n5x Ration"'),
        ("a.yaml", '- name: Mira\n  items: ["Rope (50 ft, silk)", Torch x3, {name: Ration, qty: 5}]'),
        ("a.json", json.dumps([{"name": "Mira", "items": {"Rope (50 ft, silk)": 1, "Torch": 3, "Ration": 5}}])),
        ("a.yaml", '- name: Mira\n  items: {"Rope (50 ft, silk)": , Torch: "3", Ration: {qty: 5.0}, Oil: false}'),
    ],
)
def test_items_are_read_as_people_list_them(new_game, write, name, content):
    assert held(new_game(f"import {write(content, name)}"), "Mira") == ["Rope (50 ft, silk)", "Torch ×3", "Ration ×5"]


def test_a_remark_under_an_items_name_becomes_its_notes(new_game, write):
    game = new_game("import " + write("- name: Mira\n  items: {Rope: 50 ft}", "a.yaml"))
    assert [(item.name, item.notes) for item in game.state.characters[game.id_of("Mira")].items] == [("Rope", "50 ft")]


@pytest.mark.parametrize("details", ["prize=3gp", "price=3zz", "modifier=2", "attack=junk"])
def test_items_that_cannot_be_read_cost_no_character_and_are_reported(new_game, write, details):
    game = new_game()
    assert "no item is taken" in game.text("import " + write(f"Name,Level,Items\nMira,3,Ring [{details}]"))
    assert (held(game, "Mira"), game.status()["characters"]["Mira"]["level"]) == ([], 3)


def test_a_monsters_equipment_stays_a_detail(new_game, write):
    game = new_game("import bestiary " + write("Name,HP,Equipment\nOrc,5,a rusty axe"))
    assert "a rusty axe" in game.text("bestiary Orc")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.csv", 'Item,Price,Weight\nRope,1 gp,10 lb\nPlate,"1,500 gp",50 lb\nAle,0.5 gp,'),
        ("p.csv", "Shop prices\n\nName;Cost (gp)\nRope;1\nPlate;1 500,00\nAle;0,5"),
        ("p.csv", "Name;Price in gold\nRope;１\nPlate;1.500\nAle;0,5"),
        ("p.tsv", "Weapon\tValue\tCurrency\nRope\t1\tGold\nPlate\t1500\tgp\nAle\t.5\tGP"),
        ("p.csv", "Item,GP\nRope,1\nPlate,1500.0\nAle,0.50\nRope,1"),
        ("p.yaml", "Rope: 1 gp\nPlate: 1500gp\nAle: 0.5 gold pieces"),
        ("p.yaml", "prices:\n- {name: Rope, price: 1gp}\n- {name: Plate, price: 1500gp}\n- {name: Ale, price: 0.5gp}"),
        ("p.json", '{"Rope": "1 gp", "Plate": {"price": "1500 gp"}, "Ale": "0.5 gp"}'),
    ],
)
def test_a_price_list_is_read_as_people_keep_it(new_game, write, name, content):
    game = new_game(f"import {write(content, name)} prices")
    assert prices(game) == {"Ale": "0.5 gp", "Plate": "1,500 gp", "Rope": "1 gp"}


def test_a_workbook_has_a_sheet_of_prices_and_one_of_people_with_goods(new_game, desk):
    book = openpyxl.Workbook()
    for title, rows in {
        "Party": [["Name", "Items"], ["Mira", "Rope x2"]],
        "Prices": [["Item", "gp", "sp"], ["Rope", 1, 4]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(desk / "all.xlsx")
    game = new_game("import all.xlsx\nimport all.xlsx prices\nsell Mira Rope")
    assert (prices(game), held(game, "Mira"), game.status()["characters"]["Mira"]["worth"]) == (
        {"Rope": "14 sp"},
        ["Rope"],
        70,
    )


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("15", "has no coin"),
        ("1.500 gp", "thousands or a decimal"),
        ("5-10 gp", "not a price"),
        ("-3 gp", "not a price"),
        ("3 cp per mile", "not a price"),
        ("2 gp 5", "not a price"),
        ("#REF!", "not a price"),
        ("9999999999 gp", "less than"),
        ("1 gp\nCoach;2 gp", "two prices"),
    ],
)
def test_a_doubtful_price_is_skipped_and_named(new_game, write, cell, said):
    game = new_game()
    text = game.text("import prices " + write(f"Item;Price\nRope;1 gp\nCoach;{cell}"))
    assert "Skipped row 3" in text
    assert said in text
    assert prices(game) == {"Rope": "1 gp"}


def test_prices_can_be_previewed_and_undone_and_outlast_a_restart(new_game, write):
    game, file = new_game("price Rope 2gp"), write("Item,Price\nrope,1 gp")
    before = game.state
    assert "2 gp → 1 gp" in game.text(f"import {file} prices preview")
    assert game.state == before
    game.do(f"import {file} prices")
    game.reopen()
    assert prices(game) == {"Rope": "1 gp"}
    game.do("undo")
    assert prices(game) == {"Rope": "2 gp"}
    assert "Item and Price" in game.refusal("import party.csv prices")


ARMED = """
weapon {0} "Long sword" +5 1d8+3 slashing crit=19/x2
weapon {0} Bow 1d6 piercing ranged
spell {0} Sparks 2d6 fire
pool {0} Charges 3
set {0} resists=fire immune=poison vulnerable=cold traits="Keen nose" tactics="Flees, then hides" xp=1200
"""


@pytest.mark.parametrize("suffix", ["csv", "yaml"])
def test_what_fights_use_comes_back_on_a_sheet_and_in_a_bestiary(new_game, sheets, suffix):
    game = new_game(
        "add Kira\nnpc Gnasher +2 hp=9" + ARMED.format("Kira") + ARMED.format("Gnasher") + "keep Gnasher", "5e"
    )
    game.do(f"export party a.{suffix} gm\nexport bestiary b.{suffix}")
    fresh = new_game(f"import a.{suffix}\nimport b.{suffix} bestiary\nspawn Gnasher", "5e")
    assert list(sheets(fresh).values()) == list(sheets(game).values())


def test_a_characters_tactics_are_the_gms_alone(new_game, write, desk):
    game = new_game('add Kira level=2\nset Kira tactics="obeys the hag"', "5e")
    game.do("import " + write("name,tactics\nKira,obeys the crone"))
    assert "tactics are not in the file" in game.text("export party p.csv")
    assert "obeys" not in (desk / "p.csv").read_text(encoding="utf-8")
    assert game.text("as Kira log").count("Kira") == 1


def test_prose_under_a_fights_header_costs_no_character(new_game, write):
    game = new_game(ruleset="5e")
    assert "only text" in game.text("import " + write("Name,Level,Resists,XP\nKira,3,all advice,900"))
    assert game.status()["characters"]["Kira"]["xp"] == 900


def test_a_column_of_numbers_is_not_taken_for_the_names(new_game, write):
    assert "column of names" in new_game().refusal("import prices " + write("Price,Weight\n1 gp,10"))


def test_hit_points_from_a_worn_thing_come_back_once_and_those_from_an_effect_stay_behind(new_game, tmp_path):
    def points(game):
        return [(who.hp, who.max_hp) for who in game.state.characters.values()]

    hero = "add Dorn class=fighter level=3 con=14\nitem Dorn Amulet of Health\nwear Dorn Amulet of Health"
    game = new_game(f"{hero}\neffect Dorn Aid\nhp Dorn -9\nexport party {tmp_path}/party.csv", "5e")
    game.do(f"import {tmp_path}/party.csv party")
    assert points(game) == [(30, 39)]
    copy = new_game(f"import {tmp_path}/party.csv party\nhp Dorn -1", "5e")
    assert points(copy) == [(29, 34)]
    copy.do("wear Dorn Amulet of Health none")
    assert points(copy) == [(28, 28)]
