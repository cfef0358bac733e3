import pytest

from session_tui.rules.spans import DAY


@pytest.fixture
def game(game):
    game.do("set Brann purse=40sp\nset Teth craft=2")
    return game


def held(game, name):
    return game.do(f"inventory {name}")["text"][1:]


def worth(game, name):
    who = game.status()["characters"][name]
    return who["worth"] - who["owes"]


def statuses(game):
    return {title: task["status"] for title, task in game.status()["tasks"].items()}


def test_a_roll_and_what_it_makes_and_costs_are_one_undo(game):
    game.do("task Dagger Brann craft item price=20sp materials=2sp x2")
    before = game.state
    game.do("work Dagger die=15")
    assert (held(game, "Brann"), worth(game, "Brann")) == (["Dagger (20 sp)"], 360)
    game.do("undo")
    assert game.state == before


def test_queued_work_pays_only_as_it_begins_and_owes_what_is_lacking(game):
    game.do("task Cup Brann craft item price=20sp materials=30sp take10")
    game.do("task Jug Brann craft item price=20sp materials=30sp take10")
    assert worth(game, "Brann") == 100
    assert game.do("advance 1d")["warnings"]
    assert worth(game, "Brann") == -200


def test_a_masterwork_gives_its_bonus_and_a_repair_takes_the_penalty_away(game):
    def modifier():
        return game.do("check Brann close-combat 10")["rolls"][0]["modifier"]

    plain = modifier()
    game.do("task Sword Brann craft item price=20sp masterwork\nadvance 1d die=20")
    assert modifier() == plain + 2
    game.do("item Brann Sword damaged")
    assert modifier() == plain - 2
    game.do("task Sword Brann craft repair 15\nwork Sword die=20")
    assert (modifier(), len(held(game, "Brann"))) == (plain + 2, 1)


def test_ingredients_come_from_the_worker_and_then_the_stash_and_are_promised_once(game):
    game.do('recipe "Healing salve" medicine 5 time=4h needs=Herb:2\nitem Teth Herb\nitem stash Herbs x4')
    game.do("make Teth healing salve x2 take10 time=1h")
    assert "1 more Herb" in game.refusal("make Teth heal")
    game.do("advance 2h")
    assert (held(game, "Teth"), held(game, "stash")) == (["Healing salve ×2"], ["Herbs"])


def test_a_batch_stalls_when_its_ingredients_have_gone(game):
    game.do("recipe Salve medicine 5 time=4h needs=Herb\nitem Teth Herb x2\nmake Teth Salve x2 take10\nuse Teth Herb")
    assert "needs 1 more Herb" in game.text("advance 1d")
    assert "1 more Herb" in game.refusal("resume Salve")
    game.do("item Teth Herb\nresume Salve\nadvance")
    assert held(game, "Teth") == ["Salve ×2"]


def test_a_slip_in_a_recipe_is_refused_when_it_is_written(game):
    assert "medicin3" in game.refusal("recipe Salve medicin3 5")
    assert "make" in game.refusal("recipe Salve medicine 5 for=3d")


def test_a_recipes_price_is_its_products_where_the_check_takes_none(game):
    game.do("recipe Salve medicine 5 time=1d price=3sp\nmake Teth Salve take10\nadvance 1d")
    assert held(game, "Teth") == ["Salve (3 sp)"]


def test_a_masterwork_is_valued_at_its_own_price_if_one_is_known(game):
    line = "plan Brann craft item price=20sp masterwork materials=6sp title=Sword"
    plain = game.do(line)
    assert "price masterwork Sword" in plain["text"][-1]
    assert game.do(f"price masterwork Sword 60sp\n{line}")["plans"][0]["profit"] > plain["plans"][0]["profit"]


def test_a_stall_is_a_warning_and_resumed_work_displaces_wages_but_not_other_work(game):
    game.do("task Gate Brann craft 30 time=1d\nfill Brann 3w")
    assert game.do("advance 1w die=1")["warnings"] == ["Gate has stalled."]
    game.do("resume Gate")
    assert statuses(game) == {"Gate": "working", "Brann's job": "queued"}
    assert "waits" in game.do("pause Gate\ntask Cup Brann craft 5\nresume Gate")["warnings"][0]


def test_finishing_by_fiat_pays_for_and_delivers_the_rest(game):
    game.do("task Nail Brann craft item price=1cp materials=1sp x5\nfinish Nail")
    assert (worth(game, "Brann"), held(game, "Brann")) == (350, ["Nail ×5 (1 cp)"])


def test_work_that_is_moved_down_the_queue_keeps_its_progress(game):
    game.do("task A Brann craft 5 time=2d take10\ntask B Brann craft 5 time=2d take10\nadvance 1d\nqueue B first")
    game.do("advance 2d")
    assert statuses(game) == {"A": "working", "B": "done"}
    game.do("advance 1d")
    assert statuses(game)["A"] == "done"


def test_partners_do_no_other_work_meanwhile(game):
    game.do("task Wall Brann craft 5 time=1d successes=4 with=Teth take10\ntask Own Teth craft 5 time=1d take10")
    game.do("advance 2d")
    assert statuses(game) == {"Wall": "done", "Own": "working"}


def test_work_stays_in_its_players_view_when_a_partner_goes_off_stage(game):
    game.do("page Mill A mill\ntask Wall Brann craft 5 time=1d successes=9 with=Guard\nset Guard in=Mill")
    seat, heard = game.connect("Brann"), []
    seat.listen(lambda _, lines, *__: heard.extend(line.text for line in lines))
    game.do("advance 1d die=10,10")
    assert [(task.title, task.partners) for task in seat.view().tasks] == [("Wall", ())]
    assert "Brann" in str(heard)
    assert "Guard" not in str(heard)


def test_the_planner_counts_cost_waste_and_profit_beside_wages(game):
    """Craft +15 against TN 22: 14 faces succeed, and 2 waste half of the materials."""
    way = game.do("plan Brann craft item price=20sp materials=6sp")["plans"][0]
    waste = 30 * 2 / 14
    assert (way["cost"], way["waste"]) == pytest.approx((60, waste))
    assert way["profit"] == pytest.approx((100 - 60 - waste) * 14 / 20)
    assert way["wages"] == pytest.approx(10 * (10.5 + 15 - 10))


def test_a_recipe_can_be_planned_by_the_gm_and_by_its_worker(game):
    game.do("recipe Cup craft item price=20sp materials=6sp")
    before, plain = game.state, game.do("plan Brann craft item price=20sp materials=6sp x2")["plans"]
    assert game.do("plan Brann recipe=Cup x2")["plans"] == plain == game.do("as Brann plan recipe=Cup x2")["plans"]
    assert game.state == before
    game.do("effect Brann cursed -5 secret")
    assert game.do("as Brann plan recipe=Cup x2")["plans"] == plain != game.do("plan Brann recipe=Cup x2")["plans"]
    assert "your own" in game.refusal("as Mira plan Brann recipe=Cup")


def test_a_statement_tells_what_was_made_earned_spent_learnt_and_healed(game):
    game.do("wound Mira light\ntask Cup Brann craft item price=2sp materials=1sp x2 take10")
    game.do("task Pay Brann craft earn take10 for=1d\ntask Lore Teth knowledge research 5 time=1d")
    reply = game.do("advance 3d die=Teth:20")
    assert reply["statements"] == [
        {"name": "Mira", "healed": "a light wound"},
        {"name": "Brann", "made": "Cup ×2", "earned": "150 cp", "spent": "1 sp"},
        {"name": "Teth", "learnt": "Lore"},
    ]
    assert "Brann: made Cup ×2 · earned 150 cp · spent 1 sp" in reply["text"]


def test_a_secret_task_stops_the_clock_and_tells_players_nothing(game):
    game.do("task Poison Teth medicine 5 time=2d take10 makes=Venom secret\nadvance 1w")
    assert (game.state.clock, held(game, "Teth")) == (2 * DAY, ["Venom, secret"])
    assert not any(word in game.text("as Teth log") for word in ("Poison", "Venom"))


def test_a_task_named_like_a_recipe_points_to_make(game):
    game.do("recipe Cup craft item price=2sp time=1h")
    assert game.do("task Cup Brann craft item price=2sp time=1h")["warnings"] == []
    assert "type make" in game.do("undo\ntask Cup Brann craft item price=2sp")["warnings"][0]
