"""What recurs on the clock outside a fight, and who can act meanwhile."""

import random

import pytest

from session_tui.commands.interpreter import Interpreter
from session_tui.game.seat import GM
from session_tui.game.time import clock, rounds
from session_tui.rules.spans import DAY, HOUR, YEAR
from session_tui.structs import replace

PEOPLE = 'add Kira level=5 hp=60\nadd Wren level=3 hp=40\nnpc Troll +1 hp=80\nset Troll traits="regeneration 5"'
TROUBLE = [
    "effect Kira acid 5r damage=1d6",
    "effect Wren venom damage=1d4 save=SAVE dc=17",
    "effect Wren balm 3m heals=1d4",
    "effect Kira bleeding 40r damage=2",
    "effect Troll fire 10r damage=2d6",
    "hp Troll -60",
    "hp Wren -25",
    "pool Kira Luck 3 per=day\nuse Kira Luck",
    "pool Troll Roar 2 per=day\nuse Troll Roar",
    "task Study Kira int 25 time=7h for=3d",
    "effect Kira stunned 20h",
]
SAVES = {"5e": "con-save", "d20-3.5": "fortitude", "oncewas": "con"}


def played(game, seed):
    dice = random.Random(seed)
    return Interpreter(game.table, GM, lambda sides: dice.randint(1, sides)).run("status").tx


def advance_to(tx, goal):
    tx.force = True
    while tx.state.clock < goal:
        clock.advance(tx, goal)


def troubled(new_game, ruleset, choice):
    lines = "\n".join(sorted(choice.sample(TROUBLE, 7), key=TROUBLE.index)).replace("SAVE", SAVES[ruleset])
    people = PEOPLE if ruleset != "oncewas" else PEOPLE.rpartition("\n")[0]
    return new_game(f"{people}\nadvance {choice.randrange(1, DAY)}s\n{lines}", ruleset)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("ruleset", SAVES)
def test_splitting_an_advance_changes_no_harm_and_no_rest(new_game, ruleset, seed):
    choice = random.Random(seed)
    game = troubled(new_game, ruleset, choice)
    start = game.state.clock
    whole, split = played(game, seed), played(game, seed)
    advance_to(whole, start + 4 * DAY)
    stops = [choice.randrange(most) for most in (10, 30, 60, 300, DAY, 4 * DAY, 4 * DAY)] + [DAY, 4 * DAY]
    for stop in sorted(stops):
        advance_to(split, start + stop)
    assert split.state == whole.state
    assert [who.hp for who in whole.state.characters.values()] != [who.hp for who in game.state.characters.values()]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("ruleset", SAVES)
def test_a_year_takes_no_turns_once_nothing_can_change(new_game, monkeypatch, ruleset, seed):
    game = troubled(new_game, ruleset, random.Random(seed))
    game.do(f"effect Wren blessed heals=1d4\neffect Troll cursed save={SAVES[ruleset]} dc=90")
    tx, taken, take_turn = played(game, seed), [], rounds._take_turn
    advance_to(tx, tx.state.clock + 70 * DAY)
    monkeypatch.setattr(rounds, "_take_turn", lambda *args: (taken.append(args), take_turn(*args)))
    before = tx.state.draft()
    clock.advance(tx, before.clock + YEAR)
    assert tx.state == replace(before, clock=before.clock + YEAR)
    assert 0 < len(taken) <= 4 * len(before.characters)


def test_the_clock_stops_when_someone_falls_and_sums_up_the_rounds(new_game):
    game = new_game("add Kira hp=40\neffect Kira bleeding damage=2", "5e")
    reply = game.do("advance 1h")
    assert (game.state.clock, game.status()["characters"]["Kira"]["hp"]) == (120, 0)
    assert len(reply["text"]) < 16
    assert any("34 → 0" in line for line in reply["text"])


def test_what_never_settles_stops_the_clock(new_game, monkeypatch):
    monkeypatch.setattr(rounds, "MAX_ROUNDS", 20)
    game = new_game("add Kira hp=900\neffect Kira balm heals=9\neffect Kira rash damage=1d8", "5e")
    assert game.do("advance 1y")["warnings"]
    assert game.state.clock == 120


def test_an_endless_effect_of_an_older_save_acts_only_in_fights(new_game):
    game = new_game("add Kira hp=40\neffect Kira bleeding damage=2\neffect Kira burning", "5e")
    tx = played(game, 1)
    kira = tx.character(game.id_of("Kira"))
    tx.update(replace(kira, effects=tuple(replace(each, outside_fights=False) for each in kira.effects)))
    clock.advance(tx, HOUR)
    assert (tx.state.clock, tx.character(kira.id).hp) == (HOUR, 40)


@pytest.mark.parametrize(("ruleset", "who"), [("worldgate", "add Ann"), ("d20-3.5", "add Ann"), ("5e", "npc Ann +0")])
def test_a_daily_pool_is_full_a_day_later(new_game, ruleset, who):
    game = new_game(f"{who}\npool Ann Luck 3 per=day\nadvance 5h\nuse Ann Luck\nadvance 23h", ruleset)
    assert game.state.characters[game.id_of("Ann")].spent
    game.do("advance 1h")
    assert not game.state.characters[game.id_of("Ann")].spent


DEEDS = [
    "check Brann athletics 10",
    "odds Brann athletics 10",
    "contest Brann athletics vs Guard",
    "contest Guard athletics vs Brann athletics",
    "as Brann use Chalk",
    "attack Brann Guard",
    "task Wall Brann craft 10 time=1d",
    "task Wall Mira athletics 10 time=1d with=Brann",
    "check Mira athletics 10 aid=Brann",
    "watches Brann",
    "travel 1d forage=Brann",
    "cast Brann Spark Guard",
]


@pytest.mark.parametrize("mishap", ["", "down Brann", "effect Brann stunned", "effect Brann unconscious"])
def test_every_verb_agrees_on_who_can_act(game, mishap):
    game.do(f"spell Brann Spark wound=light\nitem Brann Chalk\n{mishap}")
    for line in DEEDS:
        steps = len(game.table.campaign.head.undo)
        reply = game.send(line)
        assert "cannot act" in reply["error"] if mishap else reply["ok"], line
        while len(game.table.campaign.head.undo) > steps:
            game.do("undo")


def test_work_waits_while_its_worker_cannot_act(game):
    game.do("task Wall Brann craft 5 time=10h\nadvance 2h\neffect Brann stunned 3h")
    assert [task.status for task in game.state.tasks.values()] == ["paused"]
    game.do("advance 4h")
    assert [(task.status, task.worked) for task in game.state.tasks.values()] == [("working", 3 * HOUR)]


def test_a_patient_is_treated_once_a_day(game):
    game.do("wound Mira critical\ntask Care Teth medicine treat patient=Mira +20 time=1h for=5d")
    heals = game.state.characters[game.id_of("Mira")].wounds[0].heals
    text = game.text("advance 5d")
    saved = heals - game.state.characters[game.id_of("Mira")].wounds[0].heals
    assert [task.attempts for task in game.state.tasks.values()] == [5]
    assert saved > 0
    assert "saved" in text


def test_the_planner_knows_that_research_adds_up(game):
    way = game.do("plan Brann knowledge research 15 library=small")["plans"][0]
    chances = [0.45, 0.5, 0.55, 0.6, *[0.65] * 40]  # Int +2, and 1 for each hour up to 5.
    undone, hours = 1, 0
    for chance in chances:
        undone, hours = undone * (1 - chance), hours + undone
    assert way["expected"] == pytest.approx(hours * HOUR, rel=0.01)
