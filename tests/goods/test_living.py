import pytest

from session_tui.commands import prompting
from session_tui.game.goods.purses import worth_text
from session_tui.game.seat import GM
from session_tui.rules.spans import DAY, HOUR
from session_tui.views import log
from support.game import told


def each(game, key):
    return {name: who[key] for name, who in game.status()["characters"].items() if name != "Guard"}


def rations(game):
    return sum(held.get("Ration", 0) for held in (*each(game, "items").values(), game.status()["stash"]["items"]))


def test_a_year_of_upkeep_is_a_few_lines_here_and_in_the_ledger(game):
    game.do("pay party +20gp\nitem party Ration x365\nevery 1d pay party -5cp for lodging\nevery day use party rations")
    assert game.do("advance 1y")["text"][1:] == [
        "Lodging (the party pays 5 cp each): 365 times",
        "Ration used by the party: 365 times",
        "Mira, Brann and Teth, each: spent 18 gp 2 sp 5 cp · used Ration ×365",
    ]
    assert [row["why"] for row in game.do("ledger Mira")["ledger"][2:]] == ["lodging, 365 times", "used, 365 times"]


def test_the_party_is_whoever_is_in_it_on_the_day(game):
    game.do("every 1d pay party +1cp\nadvance 1d\nbench Mira\nadd Oda\nadvance 2d\ndrop party\nadvance 9d")
    assert each(game, "worth") == {"Mira": 1, "Brann": 3, "Teth": 3, "Oda": 2}


def test_a_routine_with_an_end_ends(game):
    game.do("every 1w for=3w pay stash -2sp for the porter\nadvance 9w")
    assert (game.state.stash.owes, game.state.routines) == (60, {})


def test_the_hungry_share_and_the_clock_stops_only_when_nothing_is_left(game):
    game.do("item Mira Ration x4\nitem stash Ration x3\nitem Teth Ration x9 secret\nevery 1d use party Ration")
    assert "ran out of Ration" in game.text("advance 9d")
    assert (game.state.clock, rations(game)) == (3 * DAY, 9)


def test_regular_harm_stops_the_clock_when_someone_falls(game):
    game.do("set Mira hp=6\nevery 1h damage Mira 2\nadvance 1d")
    assert game.state.clock == 3 * HOUR


def test_a_table_is_drawn_from_on_the_clock_for_the_gm_alone_until_it_has_gone(game):
    game.do("page Weather - Sleet\nevery 1d draw Weather")
    assert game.text("advance 5d").count("Weather: Sleet") == 5
    assert "Sleet" not in game.text("as Mira log")
    game.do("rewrite Weather Nothing to draw")
    assert "no longer repeated" in game.text("advance 5d")
    assert (game.state.clock, game.state.routines) == (6 * DAY, {})


def test_a_week_on_the_road_feeds_the_party_and_holds_up_other_work(game):
    game.do("item stash Ration x21\ntask Cup Brann craft 5 time=1d take10")
    foraged = game.do("travel 1w forage=Teth die=20,20,20,20,20,20,20")["statements"]
    assert (game.state.clock, game.status()["tasks"]["Cup"]["worked"]) == (7 * DAY, 0)
    assert foraged[-2]["made"] == f"Ration ×{rations(game)}"
    assert game.state.routines == {}
    game.do("advance 1d")
    assert game.status()["tasks"]["Cup"]["status"] == "done"


def test_a_journeys_row_in_the_log_tells_of_the_road_before_the_meals(game):
    game.do("item stash Ration x21\ntravel 3d to Fort")
    (row,) = log.read_rows(next(game.table.campaign.newest_first()), GM, game.table.rules.calendar)
    assert "set out to Fort" in row.what
    assert row.consequence.startswith("3 days later")
    assert (row.lines[1].tone, row.lines[1].text.endswith("Meals on the road")) == ("detail", True)


def test_the_road_warns_of_rent_and_tells_of_lost_days(game):
    reply = game.do("pay party +1gp\nevery 1d pay party -1cp for lodging\ntravel 3d guide=Teth die=20,9,9")
    assert "Lodging" in reply["warnings"][0]
    assert "Finding the way failed on 2 of 3 days" in reply["text"]


def test_wages_and_rent_are_no_part_of_the_story(game):
    game.do("every 1d pay party -1cp\nfill Teth 3d\ntask Cup Brann craft item price=1cp take10\nadvance 3d")
    story = [line.text for line in told(next(game.table.campaign.newest_first())) if line.topic == "work"]
    assert [text.split()[0] for text in story] == ["Cup", "Brann:"]


def paid_days(game):
    return {task.title: task.attempts for task in game.state.tasks.values() if task.until}


def test_idle_days_are_filled_up_to_the_end_of_the_planned_work(game):
    game.do("task Gate Brann craft 5 time=5d take10\ntask Cup Teth medicine 5 time=2d take10\nfill Brann,Teth")
    assert "Nobody has a whole day idle" in game.refusal("fill Brann,Teth 5d")
    game.do("advance 9d")
    assert paid_days(game) == {"Teth's job": 3}


def test_filled_days_give_way_to_other_work_and_end_on_their_date(game):
    game.do("fill Brann,Teth 5d\nadvance 1d\ntask Cup Teth medicine 5 time=2d take10\nfill Teth 6d")
    game.do("task Gate Brann craft 5 time=6d take10\nadvance 9d")
    assert paid_days(game) == {"Brann's job": 1, "Teth's job": 5}
    assert not any(task.is_open for task in game.state.tasks.values())


def test_a_partner_earns_while_they_wait_for_the_worker(game):
    game.do("set Teth craft=1\ntask Cup Brann craft 5 time=2d take10\ntask Wall Brann craft 5 time=1d with=Teth take10")
    game.do("fill Teth\nadvance 3d")
    assert (paid_days(game), game.status()["tasks"]["Wall"]["status"]) == ({"Teth's job": 2}, "done")


def test_days_still_on_the_road_are_not_idle(game):
    game.do("remind 1d Ford\ntravel 3d\nfill Teth 5d\nadvance 9d")
    assert paid_days(game) == {"Teth's job": 3}


def test_intruders_come_in_the_watch_that_the_dice_choose(game):
    reply = game.do("watches party 6h vs Guard die=2,20,1")
    assert game.state.clock == 3 * HOUR
    assert [roll["who"] for roll in reply["rolls"]] == ["Guard", "Brann"]
    game.do("advance")
    assert game.state.clock == 6 * HOUR


def test_a_party_sneaks_past_a_band_with_one_roll_each(game):
    game.do("npc Orc x3 +0")
    assert len(game.do("contest party sneak vs orc*")["rolls"]) == 6


def test_regular_harm_stops_the_clock_once_for_one_whom_it_kills(new_game):
    game = new_game("npc Goblin +0 hp=7\nevery 1d damage Goblin 5", "5e")
    assert "Goblin fell" in game.text("advance 9d")
    assert game.state.clock == 2 * DAY
    assert not game.do("advance")["warnings"]
    assert game.state.clock == 9 * DAY


def test_those_who_eat_rations_already_do_not_eat_twice_on_the_road(game):
    game.do("item stash Rations x20\nevery 1d use party Rations\ntravel 2d")
    assert game.status()["stash"]["items"] == {"Rations": 14}


def test_the_preview_of_fill_gives_the_pay_that_the_planner_expects(game):
    game.do("task Hut Teth weave 0 time=2d")
    planned = game.do("plan Teth profession earn for=5d")["plans"][0]
    pay = worth_text(game.table.rules, round(planned["profit"] * 5), most=2)
    expected = [f"Teth · Profession earn for 5 days: about {pay}"]
    assert prompting.preview(game.table, GM, "fill Teth 7d").lines == expected
    game.do("fill Teth 7d")
    assert prompting.preview(game.table, GM, "fill Teth 12d").lines == expected


def test_running_out_says_that_food_was_shared_and_who_went_without(game):
    warnings = game.do("item Mira Ration x4\ntravel 3d")["warnings"]
    assert warnings == [
        "The party ran out of Ration, having shared what there was. Brann and Teth went without this time."
    ]


def test_a_shortage_stops_the_clock_only_as_it_begins(game):
    game.do("item party Ration\nevery 1d use party Ration\nadvance 10d")
    assert game.state.clock == 2 * DAY
    assert "8 times, but supplies ran short 8 times" in game.text("advance")
    game.do("item party Ration x2\nadvance 10d")
    assert game.state.clock == 13 * DAY


@pytest.mark.parametrize(("ruleset", "after_two", "at_last"), [("d20-3.5", 8, 20), ("5e", 20, 20), ("oncewas", 4, 20)])
def test_whole_days_heal_as_nights_of_rest_do(new_game, ruleset, after_two, at_last):
    game = new_game("add Pell level=3 hp=2/20\nnpc Ogre +1 hp=2/20", ruleset)
    for span, healed in (("23h", 2), ("2d", after_two), ("3w", at_last)):
        game.do(f"advance {span}")
        assert [who.hp for who in game.state.characters.values()] == [healed, 2]


def test_a_night_that_is_called_counts_once_and_regular_harm_allows_none(new_game):
    game = new_game("add Pell level=3 hp=2/20\nadvance to 20:00\nrest party night", "d20-3.5")
    assert game.status()["characters"]["Pell"]["hp"] == 5
    game.do("every 1d damage Pell 1\nadvance 2d")
    assert game.status()["characters"]["Pell"]["hp"] == 3


def test_downtime_in_5e_refills_slots_and_pays_a_hirelings_wage(new_game):
    game = new_game("add Wren hp=9\npool Wren slot1 2\nuse Wren slot1\neffect Wren exhaustion 2", "5e")
    assert "exhaustion ends" in game.text("fill party 5d\nadvance 5d")
    wren = game.state.characters[game.id_of("Wren")]
    assert (wren.purse, wren.effects) == ({"gp": 10}, ())
    assert "2 of 2" in game.text("pool Wren")


@pytest.mark.parametrize(
    "steps", [["advance 3d"], ["advance 1d"] * 3, ["remind 20h a\nremind 40h b\nadvance 3d", "advance", "advance"]]
)
def test_three_days_hold_three_nights_however_they_are_broken_up(new_game, steps):
    game = new_game("add Oda level=2 hp=1/30\n" + "\n".join(steps), "d20-3.5")
    assert game.status()["characters"]["Oda"]["hp"] == 7


def test_harm_costs_only_that_days_rest(new_game):
    game = new_game("add Oda level=2 hp=1/30\nevery 1w damage Oda 1\nadvance 8d", "d20-3.5")
    assert game.status()["characters"]["Oda"]["hp"] == 1 + 7 * 2 - 1


def test_secret_before_a_comma_hides_that_one_thing(game):
    game.do("loot Cursed Ring secret, Lamp\nitem Mira Charm secret, Bread")
    known = game.text("as Mira inventory") + game.text("as Mira log")
    assert [name in known for name in ("Lamp", "Bread", "Ring", "Charm")] == [True, True, False, False]
