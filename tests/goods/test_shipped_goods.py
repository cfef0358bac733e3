import json

from session_tui.rules import library
from session_tui.rules.spans import DAY


def held(game, name):
    return game.do(f"inventory {name}")["text"][1:]


def worth(game, name):
    return game.status()["characters"][name]["worth"]


def test_your_own_price_comes_before_the_rulesets_under_any_of_its_names(new_game):
    game = new_game("add Oda purse=400gp\nprice rope 3gp\nbuy Oda rope\nbuy Oda hempen rope", "d20-3.5")
    assert held(game, "Oda") == ["Hempen rope ×2 (3 gp)"]
    game.do("price rope none\nbuy Oda 20 arrows\nbuy Oda longsword masterwork\nbuy Oda healer's kit")
    assert worth(game, "Oda") == (400 - 6 - 1 - 315 - 50) * 100
    assert game.do("check Oda heal 15")["rolls"][0]["modifier"] == 2
    assert "price=" in game.refusal("buy Oda tent masterwork")


def test_every_shipped_price_and_recipe_can_be_used(new_game):
    game = new_game("add Oda level=9 craft/alchemy=1 purse=99999gp", "d20-3.5")
    rules, seat = game.table.rules, game.connect()
    wares, recipes = dict(library.wares(rules)), json.loads(library.read("d20-3.5", "recipes"))
    assert all(rules.rollable(check) for ware in wares.values() for check in ware.on)
    lines = [f'buy Oda "{ware.name}"' for ware in wares.values()] + [
        f'make Oda "{r["name"]}"' for r in recipes.values()
    ]
    assert len(lines) > 400
    assert [line for line in lines if seat.preview(line).error] == []


def test_a_d20_weapon_is_made_at_its_known_price_and_its_masterwork_part_adds_to_it(new_game):
    game = new_game("add Oda level=9 int=18 craft/weaponsmithing=6 purse=200gp", "d20-3.5")
    game.do("make Oda short sword take10\nadvance 1w")
    assert (worth(game, "Oda"), held(game, "Oda")) == (19700, ["Short sword (10 gp)"])
    game.do("task Finish Oda craft weaponsmithing masterwork price=300gp item=short take10\nadvance 9w")
    assert (worth(game, "Oda"), held(game, "Oda")) == (9700, ["Short sword (masterwork for Melee Attack, 310 gp)"])


SMITHS = "add Dorn proficient=smiths-tools purse=100gp\nadd Kira proficient=smiths-tools\n"


def test_work_that_needs_no_roll_is_shared_by_partners_and_the_planner_agrees(new_game):
    game, words = new_game(SMITHS + "effect party cursed -30", "5e"), "Dorn craft smiths-tools price=60gp with=Kira"
    (way,) = game.do(f"plan {words}")["plans"]
    assert (way["label"], way["chance"], way["expected"], way["cost"]) == ("no roll", 1, 3 * DAY, 3000)
    assert game.do(f"task Mail {words}\nadvance 3d")["rolls"] == []
    assert (worth(game, "Dorn"), held(game, "Dorn")) == (7000, ["Mail (60 gp)"])


def test_wages_that_need_no_roll_are_told_in_days(new_game):
    game = new_game(SMITHS + "task Digging Kira labor for=5d", "5e")
    assert "Digging: Kira worked 5 days, earned 10 sp" in game.text("advance 1w")


def test_one_roll_can_stand_for_every_attempt(new_game, tmp_path):
    rules = tmp_path / "once.yaml"
    rules.write_text("name: Once\nextends: worldgate\nskills: {profession: {roll: once, uses: {earn: {roll: once}}}}")
    game = new_game("add Teth level=4 profession=2\ntask Job Teth profession earn for=5d manual", str(rules))
    assert len(game.do("advance 2d die=12")["rolls"]) == 1
    game.reopen()
    assert game.do("advance 3d")["rolls"] == []
    assert worth(game, "Teth") == 5 * 40
    game.do("task Speech Teth profession 12 time=1d successes=3\nadvance 9d die=9")
    assert (game.state.clock, game.status()["tasks"]["Speech"]["status"]) == (6 * DAY, "stalled")
    game.do("resume Speech\nadvance 3d die=15")
    assert game.status()["tasks"]["Speech"]["status"] == "done"
