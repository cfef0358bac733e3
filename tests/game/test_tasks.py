import pytest

from session_tui.game.time import passage
from session_tui.rules.spans import DAY, HOUR


def task(game, title, *keys):
    fields = game.status()["tasks"][title]
    return tuple(fields[key] for key in keys) if keys[1:] else fields[keys[0]]


def test_weeks_of_wages_are_one_line(game):
    game.do("task Wages Teth profession earn take10 for=21d")
    assert game.do("advance 3w")["text"][1:] == [
        "Wages: Teth made 21 attempts, 21 successes, earned 1,680 cp",
        "Wages is done (Day 22, 00:00)",
        "Teth: earned 1,680 cp",
    ]


def test_short_attempts_fill_eight_hours_a_day(game):
    game.do("task Juggling Mira acrobatics earn for=2d3h")
    assert len(game.do("advance 1w")["rolls"]) == 8 + 8 + 3


def test_a_manual_task_waits_for_its_die_and_the_advance_goes_on(game):
    game.do("task Helm Brann craft item price=10sp manual\nadvance 5d")
    state = game.status()
    assert (state["clock"], [request["kind"] for request in state["requests"]]) == (DAY, ["die"])
    assert game.do("as Brann answer die=6")["rolls"][0]["total"] == 21
    game.do("advance")
    assert (game.status()["clock"], task(game, "Helm", "status")) == (5 * DAY, "done")


def test_a_waiting_die_can_come_with_the_advance(game):
    game.do("task Helm Brann craft item price=10sp manual\nadvance 5d\nadvance die=6")
    assert (task(game, "Helm", "status"), game.status()["requests"]) == ("done", [])


def test_dropping_the_request_pauses_the_task(game):
    game.do("task Helm Brann craft item price=10sp manual\nadvance 5d\ndrop request Brann")
    assert task(game, "Helm", "status", "worked") == ("paused", DAY)


def test_aiding_is_work_and_is_rolled_for_each_attempt(game):
    game.do("task Gate Brann craft 25 successes=2 aid=Guard\ntask Patrol Guard perceive 0 time=1h")
    assert task(game, "Patrol", "status") == "queued"
    rolls = game.do("advance 2d die=10,8,1,10")["rolls"]
    assert [(roll["who"], roll["modifier"]) for roll in rolls] == [
        ("Guard", 4),
        ("Brann", 17),
        ("Guard", 4),
        ("Brann", 15),
    ]
    assert task(game, "Patrol", "status") == "working"


def test_pausing_the_party_starts_nothing_from_its_queues(game):
    text = game.text("task A Brann craft 5\ntask B Brann craft 5\ntask C Guard craft 5\npause party")
    assert "takes up" not in text
    assert [task(game, title, "status") for title in "ABC"] == ["paused", "paused", "working"]


def test_resuming_does_not_displace_work_under_way(game):
    game.do("task A Brann craft 5\ntask B Brann craft 5\npause A\nresume A")
    assert [task(game, title, "status") for title in "AB"] == ["queued", "working"]


def test_changing_a_task_keeps_its_progress(game):
    game.do("task Gate Brann craft 25 time=2d successes=3\nadvance 3d die=10\nset Gate who=Guard +5 aid=Brann")
    assert task(game, "Gate", "who", "worked", "successes", "needed") == ("Guard", DAY, 1, 3)
    assert game.do("advance 1d die=20,10")["rolls"][1]["modifier"] == 4 + 5 + 2
    game.do("set Gate have=0 worked=12h time=1d 10")
    assert task(game, "Gate", "worked", "length", "successes") == (12 * HOUR, DAY, 0)


def test_ease_changes_a_task_under_way(game):
    game.do("task Sword Brann craft item price=20sp masterwork\nadvance 6h\nset Sword ease=1 without=masterwork")
    assert task(game, "Sword", "length", "worked", "chance") == (5 * DAY, 6 * HOUR, 0.95)


def test_a_new_worker_must_be_able_to_do_it(game):
    game.do("task Gate Brann craft 25")
    assert "training" in game.refusal("set Gate who=Mira")


def test_a_second_interruption_loses_nothing_more(game):
    game.do("task Odd Brann craft 5 time=17s\nadvance 7s\ninterrupt Odd")
    assert task(game, "Odd", "worked") == 6
    game.do("interrupt Odd")
    assert task(game, "Odd", "worked") == 6


def test_work_moves_the_clock_to_the_roll(game):
    game.do("task Helm Brann craft item price=10sp\nadvance 5h\nwork Helm die=20")
    assert (game.status()["clock"], task(game, "Helm", "status")) == (DAY, "done")


def test_a_forgery_made_as_a_task_stores_its_total(game):
    game.do("task Pass Mira deceive forge\nadvance 1h die=9")
    assert game.status()["totals"] == {"Pass": 11}


def test_a_hopeless_task_is_pointed_out(game):
    assert "never succeed" in game.do("task Epic Brann craft 36")["warnings"][0]
    assert game.do("task Hard Guard craft 24")["warnings"] == []


def test_a_task_needs_the_input_that_gives_its_target(game):
    assert "price=" in game.refusal("task Sword Brann craft item")


@pytest.mark.parametrize(
    "line", ["advance 101y", "advance 99999999999999999999d", "task X Brann craft item price=1sp ease=9"]
)
def test_an_absurd_span_is_refused(game, line):
    assert "100 years" in game.refusal(line)


def test_an_advance_with_too_many_rolls_pauses_and_can_go_on(game, monkeypatch):
    monkeypatch.setattr(passage, "MAX_ROLLS", 60)
    game.do("task Stare Mira perceive 99 time=1m")
    assert "Type advance to go on" in game.text("advance 90m")
    assert len(game.do("advance")["rolls"]) == 30


def test_a_wound_that_heals_stops_hindering_a_task_in_the_same_advance(game):
    game.do("wound Teth light penalty=3\ntask Wages Teth profession earn take10 time=16h for=2d")
    assert [roll["total"] for roll in game.do("advance 2d")["rolls"]] == [15, 18]


def test_only_the_best_treatment_counts_and_it_goes_to_the_wound_named(game):
    game.do("wound Mira light\nwound Mira critical\nnpc Surgeon +15")
    for die in (8, 6):
        game.do(f"check Surgeon medicine treat patient=Mira wound=critical die={die}")
    assert [w["seconds_left"] for w in game.status()["characters"]["Mira"]["wounds"]] == [DAY, (180 - 21) * DAY]


def test_a_contest_runs_on_the_clock(game):
    game.do("contest Mira athletics vs Guard athletics wins=2 title=Chase time=1h die=20,1\nadvance 90m die=1,20")
    assert game.status()["contests"]["Chase"]["score"] == {"Mira": 1, "Guard": 1}
    assert game.do("advance 1d die=20,1")["winner"] == "Mira"


def test_removing_a_character_drops_their_tasks_and_their_aid(game):
    game.do("task Own Guard craft 5\ntask Gate Brann craft 25 aid=Guard\nremove Guard")
    assert (task(game, "Own", "status"), task(game, "Gate", "status")) == ("dropped", "working")
    assert len(game.do("advance 1d")["rolls"]) == 1


def test_a_calendar_names_the_date(game):
    game.do("calendar months=Frost:30,Thaw:28 weekdays=Sun,Moon,Star day=27 month=Thaw year=1042 weekday=Moon")
    assert game.status()["date"] == "Moon 27 Thaw 1042, 00:00"
    game.do("advance 2d\nadvance to 8:30")
    assert game.status()["date"] == "Sun 1 Frost 1043, 08:30"
    game.do("calendar off")
    assert game.status()["date"] == "Day 3, 08:30"


@pytest.mark.parametrize(("materials", "wasted"), [("7sp", {"sp": 3}), ("1gp", {"sp": 5}), ("1cp", {"cp": 0})])
def test_wasted_materials_are_whole_coins(game, materials, wasted):
    game.do(f"task Sword Brann craft 30 materials={materials}\nadvance 1d die=1")
    assert task(game, "Sword", "wasted") == wasted


def test_ease_multiplies_a_fixed_time_in_the_planner_too(game):
    lengths = {way["label"]: way["length"] for way in game.do("plan Brann craft item price=15gp time=2d")["plans"]}
    assert (lengths["roll"], lengths["roll, ease 1"]) == (2 * DAY, 10 * DAY)


def test_repeating_a_check_with_no_target_points_to_wages(game):
    assert "earn" in game.refusal("task Wages Mira perform for=21d")


def test_an_empty_title_drops_nothing(game):
    game.do("task Sword Brann craft 5")
    game.refusal('drop ""')


def test_a_task_that_the_rules_give_no_time_asks_for_one(new_game):
    assert "time=" in new_game("add Hild", "oncewas").do("task Helm Hild craft")["warnings"][0]


def test_advance_goes_on_to_the_goal_of_the_last_one_that_stopped(game):
    game.do("remind 1d first\nremind 2d second\nadvance 10d")
    assert "Stopped 2 days early" in game.text("travel 3d")
    assert "Day 5, 00:00" in game.text("advance")


def test_a_short_advance_says_where_an_earlier_one_was_going(game):
    game.do("remind 1d first\nadvance 10d")
    assert "An earlier advance was going to Day 11" in game.text("advance 1h")
    assert "earlier" not in game.text("advance")


def test_wounds_of_one_kind_that_heal_together_are_counted(game):
    told = game.do("wound Mira light\nwound Mira light\nadvance 2d")["text"]
    assert told[1:] == ["Mira's 2 light wounds have healed", "Mira: healed 2 light wounds"]


def test_a_recap_has_wounds_falls_and_contests_but_not_a_days_pay(game):
    game.do("task Wages Teth profession earn for=2d take10 +9\nadvance 2d")
    game.do("contest Mira athletics +50 vs Guard athletics wins=2 title=Chase\nagain Chase all")
    told = game.text("wound Brann light\nset Mira hp=3\nhp Mira -3\nrecap")
    assert all(part in told for part in ("Mira wins Chase", "Brann takes a light wound", "Mira takes 3 damage"))
    assert " gets " not in told
