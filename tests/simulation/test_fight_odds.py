"""odds fight: its tactics, what it leaves out, who may ask, and its processes."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

from session_tui.errors import Refusal
from session_tui.game.attacks import rehearsing
from session_tui.game.simulation import lineup, playing, running

DUEL = """
add Ada level=3 hp=9 ac=12
npc Orc +0 hp=9 ac=12 xp=100
weapon Ada Blade +4 1d8+2
weapon Orc Fist +4 1d8+2
"""
ENDLESS = DUEL.replace("hp=9", "hp=9000")
FEAT = "action=none pool=Feats"
ORC = "npc Orc +0 hp=10 ac=10\n"


def sides_of(game):
    return lineup.line_up(game.state, game.table.rules, None, game.table.bestiary.index(()))


def ending(game):
    return playing.play_once(sides_of(game), 0)


def until(happened):
    deadline = time.monotonic() + 60
    while not (result := happened()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def test_a_script_waits_for_the_figure_and_nothing_changes(new_game):
    game = new_game(DUEL + 'keep Orc\nencounter "Orc den" Orc x3', "5e")
    before = game.table.campaign.head
    reply = game.do("odds fight orc den")
    odds = reply["fight_odds"]
    assert (odds["runs"], odds["xp"], odds["difficulty"]) == (running.RUNS, 300, "high")
    assert 0 < odds["win"] < 0.15 and odds["margin"] <= 0.03 and list(odds["down"]) == ["Ada"]
    assert reply["text"][0].startswith("Orc den: The party wins")
    assert game.table.campaign.head == before


def test_it_is_for_the_gm_alone(new_game):
    game = new_game(DUEL, "5e")
    assert "Only the GM" in game.send("odds fight", game.seat("Ada"))["error"]
    with pytest.raises(Refusal, match="Only the GM"):
        game.connect("Ada").odds()


def test_a_preview_and_the_gms_screen_wait_for_nothing(new_game, monkeypatch):
    game = new_game(DUEL, "5e")
    monkeypatch.delattr(running, "OddsRun")
    screen = game.connect()
    assert "Nothing changes" in screen.preview("odds fight").lines[0]
    screen.listen(lambda *_: None)
    assert game.table.send(screen.seat, "odds fight").odds_of == ""


@pytest.mark.parametrize(
    ("script", "line", "error"),
    [
        ("add Ada hp=5", "odds fight", "no foe"),
        (f"add Ada\n{ORC}", "odds fight", "No hit points, so not in the fight: Ada"),
        (DUEL, "odds fight Den", "Den"),
        ("add Ada hp=5\nnpc Rat x60 +0 hp=1", "odds fight", "at most 60"),
    ],
)
def test_what_cannot_be_played_is_refused(new_game, script, line, error):
    assert error in new_game(script, "5e").refusal(line)


def test_someone_called_fight_still_has_odds(new_game):
    assert new_game("add Fight", "5e").do('odds "Fight" stealth 11')["odds"]["success"] == 0.5


def test_it_says_what_it_left_out(new_game):
    script = f'add Ada hp=5\nadd Bo\n{ORC}spell Ada Fireball\nspell Ada Bless\nspell Ada "Hellish Rebuke"'
    odds = new_game(script, "5e").do("odds fight")["fight_odds"]
    assert (odds["runs"], odds["win"]) == (0, None)
    assert odds["left_out"] == [
        "No hit points, so not in the fight: Bo",
        "Not used, since the sheet has no slots: Fireball and Hellish Rebuke",
        "Not used, since it neither harms a foe nor raises a friend: Bless",
        "No saved attack, so only a target: Ada and Orc",
    ]


@pytest.mark.parametrize(
    ("script", "rounds"),
    [
        (f"{ORC}spell Ada Jab 1 force\nspell Ada Slam 5 force", 2),
        (f"{ORC}spell Ada Jab 1 force\nspell Ada Slam 5 force uses=1", 6),
        (f"{ORC}spell Ada Jab 1 force action=bonus\nspell Ada Slam 4 force", 2),
        (f"{ORC}spell Ada Jab 1 force\nspell Ada Burn 5 fire\nset Orc immune=fire", 10),
        (f"{ORC}pool Ada Feats 3 per=turn\nspell Ada Slam 4 force {FEAT}\nspell Ada Jab 1 force {FEAT}", 2),
        ("npc Orc x4 +0 hp=1\nspell Ada Blast 2 fire save=dex-save dc=10 half", 2),
        ("npc Orc x3 +0 hp=1\nspell Ada Darts 1 force x3", 1),
    ],
)
def test_the_most_harmful_thing_that_is_left_is_used(new_game, script, rounds):
    assert ending(new_game(f"add Ada hp=5\n{script}", "5e"))[:2] == (True, rounds)


def test_a_healer_raises_the_fallen(new_game):
    script = f"add Ada hp=5\nadd Bo hp=5\n{ORC}spell Ada Mend heals=5\nspell Bo Slam 10 force\nfight die=20,10,1"
    game = new_game(f"{script}\ndamage Bo 5", "5e")
    assert ending(game) == (True, 1, {game.id_of("Bo")})


def test_wounds_add_up_to_a_fall(new_game):
    assert ending(new_game("add Ada\nnpc Orc +0\nweapon Ada Blade +99 1d8 action=full"))[:2] == (True, 4)


def test_a_fight_that_nobody_can_win_is_undecided(new_game):
    assert ending(new_game(ENDLESS, "5e"))[:2] == (None, playing.MAX_ROUNDS)


def test_the_answer_is_the_same_however_it_is_shared(new_game):
    sides = sides_of(new_game(DUEL, "5e"))
    wins = sum(playing.play_once(sides, seed).is_won for seed in range(50))
    assert running.OddsRun(playing.study(sides), runs=50).wait().win == wins / 50


def test_it_refines_its_figure_until_it_is_stopped(new_game):
    run = new_game(ENDLESS, "5e").connect().odds()
    first = until(run.latest)
    assert not first.is_final
    until(lambda: run.latest().runs > first.runs)
    run.stop()
    until(lambda: run.latest().is_final)
    assert run.latest().runs < running.RUNS and all(worker.poll() is not None for worker in run.workers)


def test_a_process_that_dies_is_reported(new_game):
    run = new_game(ENDLESS, "5e").connect().odds()
    run.workers[0].kill()
    with pytest.raises(Refusal, match="could not be played out"):
        run.wait()


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_the_processes_end_with_the_program(new_game):
    game = new_game(ENDLESS, "5e")
    game.close()
    program = f"""
import os, pathlib, time
from session_tui.connection import Connection
from session_tui.game.seat import GM
from session_tui.table import Table
run = Connection(Table.open(pathlib.Path({str(game.folder)!r})), GM).odds()
while not run.latest():
    time.sleep(0.02)
print(*(worker.pid for worker in run.workers), flush=True)
os._exit(1)
"""
    pids = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False).stdout.split()

    def seconds_used(pid):
        """None once it has ended."""
        try:
            fields = Path(f"/proc/{pid.decode()}/stat").read_text().rpartition(")")[2].split()
        except OSError:
            return None
        return None if fields[0] == "Z" else int(fields[11]) / 100

    def have_ended():
        used = [each for pid in pids if (each := seconds_used(pid)) is not None]
        assert all(each < 10 for each in used)
        return not used

    assert pids
    until(have_ended)
    game.reopen()


def test_plans_that_trials_share_change_no_ending(new_game, monkeypatch):
    party = "add Hild class=barbarian level=3 str=16\nitem Hild Greataxe\nadd Ada hp=25\nweapon Ada Sling +5 1d6 ranged"
    game = new_game(f"{party}\nspawn Wolf x2\nspawn Sahuagin Warrior\nspawn Crocodile", "5e")
    sides = lineup.line_up(game.state, game.table.rules, None, game.table.bestiary.index(game.state.bestiary))
    shared = {}
    endings = [playing.play_once(sides, seed, shared) for seed in range(12)]
    assert {plan is None for plan, _ in shared.values()} == {True, False}
    monkeypatch.setattr(rehearsing, "_holds_for_good", lambda *_: False)
    assert [playing.play_once(sides, seed) for seed in range(12)] == endings


@pytest.mark.parametrize(
    ("arrows", "blade", "wins"), [(30, "", True), (1, "", None), (1, "weapon Ada Knife +30 9", True)]
)
def test_an_archer_shoots_only_the_arrows_that_they_have(new_game, arrows, blade, wins):
    archer = f"add Ada hp=9 ac=12\nitem Ada Arrow x{arrows}\nweapon Ada Longbow +30 10 ranged\n{blade}"
    odds = ending(new_game(f"{archer}\nnpc Orc +0 hp=45 ac=10", "5e"))
    assert odds.is_won is wins
