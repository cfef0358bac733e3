import random
import statistics

import pytest

from session_tui.commands.interpreter import Interpreter
from session_tui.commands.parser import parse
from session_tui.commands.scope import scope_of
from session_tui.game.seat import GM
from session_tui.game.tasks import tasks
from session_tui.game.time import clock
from session_tui.rules.spans import DAY, HOUR
from support.game import PARTY

WORK = {
    "worldgate": [
        "task Sword Brann craft item price=20sp masterwork materials=6sp",
        "task Gate Brann craft 25 time=2d successes=3 aid=Guard",
        "task Scribing Teth profession earn for=9d",
        "task Juggling Mira acrobatics earn for=3d5h",
        "task Tending Teth medicine treat patient=Mira time=7h",
        "task Lessons Teth animal-lore simple-trick manual",
        "task Swim Guard resist fatigue time=1h for=30h",
        "task Lock Brann sabotage 24 (2)",
        "wound Mira serious",
        "wound Brann light",
        "effect party blessed 50h +2",
        "remind 4d Raiders",
        "contest Mira persuade vs Guard wins=4 time=36h",
    ],
    "d20-3.5": [
        "task Axe Brann craft weaponsmithing 15 price=10gp",
        "task Plate Brann craft weaponsmithing 18 price=90gp aid=Guard",
        "task Bow Guard craft bowmaking 12 price=30gp",
        "effect Brann tired 8d -2",
        "remind 7d Market",
    ],
}
PEOPLE = {"worldgate": PARTY, "d20-3.5": "add Brann level=3 int=14 craft/weaponsmithing=6\nnpc Guard +4"}


def advance_to(game, goal):
    while game.state.clock < goal:
        game.do(f"advance {goal - game.state.clock}s")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("ruleset", WORK)
def test_any_split_of_an_advance_gives_the_same_state(new_game, ruleset, seed):
    choice = random.Random(seed)
    game = new_game(
        PEOPLE[ruleset] + "\n" + "\n".join(choice.sample(WORK[ruleset], len(WORK[ruleset]) * 3 // 4)), ruleset
    )
    start, steps = game.state, len(game.table.campaign.head.undo)
    game.reopen()
    advance_to(game, 21 * DAY)
    at_once = game.state
    assert at_once.tasks != start.tasks

    while len(game.table.campaign.head.undo) > steps:
        game.do("undo")
    assert game.state == start
    game.reopen()
    stops = [choice.randrange(21 * unit) * (DAY // unit) for unit in (1, 1, 1, 24, 24, 24, DAY, DAY)]
    for stop in [*sorted(stops), 21 * DAY]:
        advance_to(game, stop)
    assert game.state == at_once


def simulate(game, command, seed):
    """How long the real clock takes to finish the task, resuming after each mishap, and whether there was one."""
    dice = random.Random(seed)
    tx = Interpreter(game.table, GM, lambda sides: dice.randint(1, sides)).run(command).tx
    (key,), ruined = tx.state.tasks, False
    while (task := tx.state.tasks[key]).is_open:
        if task.status == "stalled":
            ruined = True
            tasks.set_status(tx, task, "queued")
        clock.advance(tx, tx.state.clock + 400 * DAY)
    return task.elapsed, ruined


@pytest.mark.parametrize(
    ("ruleset", "words", "way"),
    [
        ("worldgate", "Brann craft item price=20sp masterwork", "roll"),
        ("worldgate", "Brann craft item price=20sp masterwork", "roll, ease 1"),
        ("worldgate", "Brann craft 24 time=2d successes=3", "roll"),
        ("worldgate", "Mira perceive 19 time=5h successes=2", "aid: Teth"),
        ("d20-3.5", "Brann craft weaponsmithing 18 price=70gp", "roll"),
        ("d20-3.5", "Brann craft weaponsmithing 15 price=10gp", "roll"),
    ],
)
def test_the_planner_agrees_with_simulation(new_game, ruleset, words, way):
    game = new_game(PEOPLE[ruleset], ruleset)
    option = next(each for each in game.do(f"plan {words}")["plans"] if each["label"] == way)
    command = parse(f"task Job {words} {option['words']}", scope_of(game.table, GM))
    runs = [simulate(game, command, seed) for seed in range(500)]
    times = [seconds for seconds, _ in runs]
    assert statistics.mean(times) == pytest.approx(option["expected"], abs=3 * statistics.stdev(times) / 500**0.5)
    assert statistics.mean(ruined for _, ruined in runs) == pytest.approx(option["ruin"], abs=0.06)
    assert statistics.mean(seconds <= option["sure"] for seconds in times) > 0.86
    assert statistics.mean(seconds < option["sure"] for seconds in times) < 0.94


def test_the_planner_compares_rolling_taking_ten_aid_and_ease(game):
    game.do("set Teth craft=1")
    ways = {each["label"]: each for each in game.do("plan Brann craft item price=20sp masterwork")["plans"]}
    assert (ways["roll"]["chance"], ways["roll"]["ruin"]) == pytest.approx((0.45, 0.35 / 0.8))
    assert (ways["take 10"]["chance"], ways["take 10"]["expected"]) == (0, None)
    assert (ways["take 10, ease 1"]["chance"], ways["take 10, ease 1"]["sure"]) == (1, 5 * DAY)
    assert ways["aid: Teth"]["chance"] == pytest.approx(0.45 + 0.75 * 0.1)


def test_the_planners_date_waits_for_the_queue(game):
    game.do("task First Brann craft 5 time=30h")
    ways = game.do("plan Brann craft 5 time=1d")["plans"]
    assert ways[0]["sure"] == 54 * HOUR
