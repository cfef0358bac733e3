"""odds advance and the planner's chance of beating a deadline, against chances that can be worked out by hand."""

from math import comb

import pytest

from session_tui.errors import Refusal
from session_tui.game.simulation import forecast, running
from session_tui.rules.spans import DAY

EVEN = "add Ada\ntask Map Ada int 11 time=1d"


def played(game, days, runs):
    study = forecast.study(game.state, game.table.rules, days * DAY, game.table.campaign.unshelve)
    return study.figure([study.play(seed) for seed in range(runs)], True)


def at_least(successes, attempts, chance=0.5):
    return sum(comb(attempts, n) * chance**n * (1 - chance) ** (attempts - n) for n in range(successes, attempts + 1))


def test_it_agrees_with_exact_chances(new_game):
    script = f"{EVEN}\ntask Key Ada int 11 time=1d\nnpc Hag +0\ntask Curse Hag int 11 time=36h\nremind 2d Raid"
    figure = played(new_game(script, "5e"), 4, 600)
    by_raid, before_curse = (each.tasks for each in figure.deadlines)
    found = (*(each.done for each in figure.tasks.values()), by_raid["Map"], by_raid["Key"], before_curse["Map"])
    # The curse is rolled at 1.5 and 3 days, so the map's four rolls must outlast none, one, one and two failures.
    exact = (15 / 16, at_least(2, 4), 3 / 4, 3 / 4, 1 / 4, 1 / 2 + (1 / 4 + 1 / 8) / 2 + 1 / 16 / 4)
    assert found == pytest.approx(exact, abs=figure.margin)
    assert (figure.tasks["Key"].sure, figure.tasks["Map"].sure, figure.tasks["Curse"].secret) == (None, 4 * DAY, True)


@pytest.mark.parametrize(
    ("ruleset", "work"),
    [("worldgate", "int 14 time=1d successes=2"), ("d20-3.5", "craft 12 price=20gp"), ("5e", "int 11 time=4d x3")],
)
def test_it_agrees_with_the_planner_even_when_work_stalls(new_game, ruleset, work):
    days = 5 if ruleset == "worldgate" else 28
    game = new_game(f"add Ada purse=900gp\nremind {days}d Raid", ruleset)
    way = game.do(f"plan Ada {work}")["plans"][0]
    game.do(f"task Cup Ada {work} manual")
    figure = played(game, days, 300)
    assert 0.05 < way["in_time"] < 0.95 and way["deadline"].startswith("Raid")
    assert figure.tasks["Cup"].done == pytest.approx(way["in_time"], abs=figure.margin)


def test_the_planner_counts_from_when_the_work_can_begin_and_tells_players_nothing(new_game):
    game = new_game(f"{EVEN}\nnpc Hag +0\ntask Curse Hag int 11 time=2d successes=3\nremind 9d Raid", "5e")
    way = game.do("plan Ada int 11 time=1d successes=2")["plans"][0]
    assert way["deadline"].startswith("Curse") and way["in_time"] == pytest.approx(at_least(2, 5))
    reply = game.send("plan int 11 time=1d", game.seat("Ada"))
    assert reply["plans"][0]["in_time"] is None and "Curse" not in str(reply)


def test_it_says_who_runs_out_and_when(new_game):
    script = "add Ada purse=2gp\nadd Bo purse=9gp\nitem party Ration x3\nevery 1d pay party -1gp"
    found = played(new_game(f"{script}\nevery 1d use party Ration", "5e"), 5, 2).shortages
    assert [(each.who, each.of, each.chance, each.earliest) for each in found] == [
        (("Ada",), "money", 1, 3 * DAY),
        (("Ada", "Bo"), "Ration", 1, 4 * DAY),
    ]


def test_it_is_the_gms_alone_and_changes_nothing(new_game):
    game = new_game(EVEN, "5e")
    before = game.table.campaign.head
    assert game.do("odds advance 1h")["forecast"]["runs"] == running.RUNS and game.table.campaign.head == before
    assert "Only the GM" in game.send("odds advance 1d", game.seat("Ada"))["error"]
    with pytest.raises(Refusal, match="Only the GM"):
        game.connect("Ada").odds(DAY)


def test_what_cannot_be_played_is_refused(new_game, monkeypatch):
    game = new_game("add Ada", "5e")
    assert "nothing to forecast" in game.refusal("odds advance 1d")
    game.do("every 1m pay Ada +1cp")
    monkeypatch.setattr(forecast, "MAX_STEPS", 600)
    with pytest.raises(Refusal, match="shorter"):
        played(game, 900, 1)
