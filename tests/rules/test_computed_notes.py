"""Rules that hold whichever verb rolls them, and those that the texts give only in passing."""

import pytest

HOUR, DAY = 3600, 86_400


def rolls(game, line, *fields):
    return [tuple(roll[field] for field in fields) for roll in game.do(line)["rolls"]]


@pytest.mark.parametrize(
    "line",
    [
        "check Teth resist evade 10 die=10",
        "contest Teth resist evade vs Guard close-combat attack die=10,6",
        "contest Guard close-combat attack vs Teth,Mira resist evade die=6,10,1",
        "attack Guard Teth evade die=6,10",
    ],
)
def test_a_tied_defence_is_a_hit(game, line):
    assert ("Teth", 10, False) in rolls(game, line, "who", "total", "success")


def test_a_mishap_counts_in_an_exchange_that_decides_nothing(game):
    told = game.text("contest Guard perceive vs Mira sleight-of-hand steal force wins=3 die=20,1")
    assert "caught in the act" in told


@pytest.mark.parametrize(
    ("line", "steadies"),
    [
        ("check Mira sneak 10", True),
        ("task Climb Mira athletics 10 time=10m\nwork Climb", True),
        ("check Mira sneak 10 time=1h", False),
        ("task Climb Mira athletics 10 time=1h\nwork Climb", False),
        ("contest Mira persuade vs Guard", True),
        ("contest Guard persuade vs Mira", False),
        ("contest Guard perceive vs Mira sneak", True),
        ("check Mira knowledge 10", False),
        ("check Mira perceive search 10", True),
    ],
)
def test_who_must_concentrate_first(game, line, steadies):
    game.do("wound Mira serious")
    assert (("Concentrate",) in rolls(game, line, "skill")) == steadies


def test_successes_are_counted_alike_by_a_check_a_contest_and_a_task(game):
    cast = "Teth weave cast ranks=1 circle=3"
    for line in (
        f"check {cast} die=20",
        f"contest {cast} vs Guard resist die=20,1",
        f"task Bolt {cast}\nwork Bolt die=20",
    ):
        assert "1 of 3 successes" in game.text(line), line


def test_work_out_of_turn_warns(game):
    game.do("fight die=1,1,20,1\ntask Bolt Teth weave cast ranks=1 circle=3\nnext")
    assert "not Teth's turn" in game.do("work Bolt")["warnings"][0]


def test_the_dead_roll_nothing_and_their_work_stops(new_game):
    game = new_game("add Ana\nadd Bo hp=5\ntask Dig Bo str 30 time=1d\nhp Bo -30", "d20-3.5")
    assert rolls(game, "check party spot 10", "who") == [("Ana",)]
    for line in ("check Bo spot 10", "contest Bo str vs Ana", "check Ana climb 10 aid=Bo"):
        assert "Bo is dead" in game.refusal(line)
    assert rolls(game, "advance 2d", "who") == []
    assert game.do("fight\nstatus")["state"]["fight"]["order"] == ["Ana"]


def test_a_long_swim_tires_by_the_hour_until_a_rest(game):
    found = rolls(game, "check Teth athletics swim 5 time=4h die=10,15,15", "skill", "target")
    assert found == [("Athletics", 5), ("Resist", 15), ("Resist", 16)]
    assert game.status()["characters"]["Teth"]["effects"] == ["fatigued"]
    assert game.do("rest Teth\nstatus")["state"]["characters"]["Teth"]["effects"] == []
    game.do("task Lake Teth athletics swim 0 time=30m successes=4")
    assert rolls(game, "advance 2h die=20,20,20,20,20,20", "skill").count(("Resist",)) == 2


def test_monster_lore_needs_its_pick(game):
    game.do("set Teth knowledge=2 picks=history")
    assert "only in history" in game.refusal("check Teth knowledge monster-feats level=3")
    game.do("set Teth picks=monster-lore")
    assert rolls(game, "check Teth knowledge monster-feats level=3", "modifier") == [(5,)]


def test_an_animals_own_state_counts_once(game):
    game.do("npc Mule\neffect Mule fatigued\neffect Mule shaken\neffect Mule panicked")
    assert rolls(game, "check Teth animal-lore handle animal=Mule", "target") == [(22,)]
    assert rolls(game, "check Teth animal-lore handle animal=Mule fatigued", "target") == [(22,)]


def test_language_brings_two_more_tongues(game):
    assert "2 picks" in game.refusal("set Teth language=6 picks=language/elvish,language/dwarvish,language/tshy")
    assert "needs training" in game.refusal("check Teth language converse elvish 10")


def test_a_typed_dc_scales_a_uses_own_time(game):
    assert rolls(game, "check Guard deceive forge (3)", "seconds") == [(6000,)]


@pytest.mark.parametrize(
    ("words", "modifier"),
    [
        ("persuade 10 advantageous hostile", -10),
        ("persuade 10 deal=disadvantageous", -5),
        ("sneak 10 noise-dampening", 5),
    ],
)
def test_the_rule_texts_own_words(game, words, modifier):
    assert rolls(game, f"check Teth {words}", "modifier") == [(modifier,)]


def test_bed_rest_restores_the_next_hit_point(new_game):
    game = new_game("add Ren heal=1\nadd Bo hp=5\nhp Bo -9\ncheck Ren heal patient=Bo die=20", "oncewas")
    assert [game.do(f"advance {days}d\nstatus")["state"]["characters"]["Bo"]["hp"] for days in (6, 1)] == [-3, -2]


def test_intimidation_against_a_dc_lasts_its_turns(new_game):
    game = new_game("add Ren\nnpc Clerk", "oncewas")
    assert "intimidated for 40 minutes" in game.text("check Ren intimidate die=20,4")
    assert "Clerk gains intimidated (40m)" in game.text("check Ren intimidate Clerk die=20,4")
