"""Contests of any number of sides, in which players roll their own."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from session_tui.commands.offers.model import Thing
from session_tui.game.plans import races

CAST = "add Kesh level=4 dex=2\nadd Grum\nnpc Voss +0"
RACE = "contest Voss athletics vs Kesh athletics vs Grum athletics wins=2 title=Chase"


@pytest.fixture
def game(new_game):
    return new_game(CAST)


def score(game):
    return game.status()["contests"]["Chase"]["score"]


def waiting(game):
    return [each["who"] for each in game.status()["requests"]]


def exchange_by_counting(faces, again=None):
    """Each side's chance, from every way that the dice can fall. `faces` has each side's equally likely ranks."""
    again = again or faces

    @cache
    def among(sides, is_first=False):
        tops = Counter()
        for fall in product(*((faces if is_first else again)[side] for side in sides)):
            best = max(fall)
            tops[tuple(side for side, each in zip(sides, fall, strict=True) if each == best)] += 1
        if not is_first:
            del tops[sides]
        chances = Counter()
        for top, ways in tops.items():
            for side, chance in (among(top) if top[1:] else {top[0]: 1}).items():
                chances[side] += chance * ways / tops.total()
        return chances

    return [among(tuple(range(len(faces))), True)[side] for side in range(len(faces))]


def race_by_counting(chances, needed):
    @cache
    def after(left):
        if 0 in left:
            return [float(each == 0) for each in left]
        onward = [after((*left[:at], left[at] - 1, *left[at + 1 :])) for at in range(len(left))]
        return [sum(p * each[side] for p, each in zip(chances, onward, strict=True)) for side in range(len(left))]

    return after(tuple(needed))


def d20(modifier, tie_breaker=0):
    return [(face + modifier, tie_breaker) for face in range(1, 21)]


@pytest.mark.parametrize(
    ("ruleset", "words", "faces", "again"),
    [
        ("worldgate", ["+5", "+6", "-1"], [d20(5), d20(6), d20(-1)], None),
        ("worldgate", ["+2", "take10", "+0", "+30"], [d20(2), [(10, 0)], d20(0), d20(30)], None),
        ("worldgate", ["+2", "take10", "+0"], [d20(2), [(10, 0)], d20(0)], [d20(2), d20(0), d20(0)]),
        ("d20-3.5", ["+1", "+1", "+3"], [d20(1, 1), d20(1, 1), d20(3, 3)], None),
        ("5e", ["+1d4", "+2", "+0"], [[r for n in (1, 2, 3, 4) for r in d20(n)], d20(2), d20(0)], None),
    ],
)
def test_the_chances_are_those_of_every_way_that_the_dice_can_fall(new_game, ruleset, words, faces, again):
    game = new_game(f"npc R x{len(words)} +0", ruleset)
    sides = " vs ".join(f"R{n} str {each}" for n, each in enumerate(words, 1))
    game.do(f"contest {sides} wins=4 title=Chase")
    chase = game.status()["contests"]["Chase"]
    counted = race_by_counting(exchange_by_counting(faces, again), [4 - each for each in chase["score"].values()])
    assert list(chase["chance"].values()) == pytest.approx(counted, abs=1e-12)


@pytest.mark.parametrize(
    ("chances", "needed"),
    [([0.3, 0.2, 0.1, 0.1, 0.1, 0.1, 0.1, 0.0], [3, 2, 2, 1, 2, 2, 3, 1]), ([0.9, 0.07, 0.03], [50, 4, 2])],
)
def test_a_long_or_wide_race_is_worked_out_as_by_counting(chances, needed):
    assert races.race_chances(chances, needed) == pytest.approx(race_by_counting(chances, needed), abs=1e-12)


def test_eight_sides_is_the_most(new_game):
    game = new_game("npc R x9 +0")
    line = "contest R1 str vs " + " vs ".join(f"R{n}" for n in range(2, 9))
    game.do(f"{line} wins=50 title=Chase")
    chase = game.status()["contests"]["Chase"]
    assert sum(chase["chance"].values()) == pytest.approx(1)
    assert 1 / 8 < max(chase["chance"].values()) < 1 / 6
    assert "at most 8 sides" in game.refusal(f"{line} vs R9")
    assert "named once" in game.refusal("contest R1 str vs R2 vs R1")


def test_only_those_who_tie_at_the_top_roll_again(game):
    game.do(f"{RACE} die=18,5,18,2,3")
    assert score(game) == {"Voss": 0, "Kesh": 0, "Grum": 1}


def test_players_choose_among_the_allowed_skills_and_keep_the_gms_modifier(game):
    game.do(f"{RACE} ask allow=acrobatics stakes=escapes, catches him die=voss:11")
    assert "waits for Kesh and Grum" in game.refusal("again Chase Kesh +2")
    assert "Athletics or Acrobatics" in game.refusal("as Kesh answer sneak")
    game.do("as Kesh answer acrobatics die=10")
    game.reopen()
    sides = game.connect("Kesh").view().contests[0].sides
    assert [(side.rolled, side.is_awaited) for side in sides] == [(None, False), (12, False), (None, True)]
    game.do("as Grum athletics die=3")
    assert score(game) == {"Voss": 0, "Kesh": 1, "Grum": 0}
    game.do("again Chase Kesh -1 die=voss:10\nas Grum answer die=1")
    (request,) = game.state.requests.values()
    line = next(each.line for each in game.answers_to(request, "Kesh") if each.label == "Roll Acrobatics")
    reply = game.do(f"as Kesh {line} die=10")
    assert (reply["rolls"][0]["total"], reply["winner"]) == (11, "Kesh")
    assert "Kesh wins Chase: catches him" in reply["text"]


def test_a_players_own_modifier_waits_for_the_gm_even_if_they_are_trusted(game):
    game.do(f"trust party\n{RACE} ask die=voss:11,grum:1\nas Kesh answer +9 die=10")
    assert sum(score(game).values()) == 0
    game.do("decline Kesh\nas Kesh answer +2 die=10\naccept")
    assert (score(game)["Kesh"], waiting(game)) == (1, [])


def test_a_connected_player_is_asked_unless_the_gm_gives_the_die_or_it_is_secret(game):
    game.connect("Kesh").listen(lambda view, lines: None)
    game.do("contest Voss str vs Kesh secret\ncontest Voss str vs Kesh die=3,4")
    assert waiting(game) == []
    assert game.do("contest Voss str vs Kesh die=3")["winner"] is None
    assert game.do("as Kesh answer die=20")["winner"] == "Kesh"


@pytest.mark.parametrize(
    "lines", ["drop Chase", "remove Voss,Grum", "concede Chase Kesh\ndrop Grum", "again", "answer all", "advance 1m"]
)
def test_no_request_outlives_its_exchange(game, lines):
    game.do(f"{RACE} ask time=1m\n{lines}")
    game.reopen()
    assert waiting(game) == []


def test_a_player_learns_no_number_of_an_npcs(new_game):
    heard = []
    for bonus, die in ((0, 15), (7, 11)):
        game = new_game(f"{CAST}\nset Voss athletics={bonus}\n{RACE} ask die=voss:{die}\nas Grum answer die=2")
        reply = game.do("as Kesh answer die=9")
        heard.append((reply, game.status("Kesh"), game.text("as Kesh log")))
    assert heard[0] == heard[1]


def test_the_others_race_on_without_one_who_gives_in_or_cannot_act(game):
    game.do(f"{RACE} die=9,1,2\neffect Voss unconscious")
    assert game.status()["contests"]["Chase"]["chance"] == {"Voss": 0, "Kesh": 0.5, "Grum": 0.5}
    game.do("concede Chase Grum")
    assert game.do("again all")["winner"] == "Kesh"


def test_the_gm_is_offered_the_end_of_talks_whoever_rolled(game):
    game.do("contest Kesh persuade vs Voss wins=3 title=Deal ask die=voss:20")
    assert "the talks are over" in game.text("as Kesh answer die=1")
    assert "let Kesh concede" in game.text("log")
    menu = game.connect().menu([Thing("contest", *game.state.contests)])
    assert [each.label for each in menu if each.name == "contests.concede" and not each.is_rare] == ["Let Kesh give in"]
    assert "concede" not in game.text("as Kesh log")


@pytest.mark.parametrize("seat", [None, "Kesh"])
def test_a_contest_has_one_row_of_the_log_which_holds_all_its_rolls(game, seat):
    race = RACE.replace("wins=2", "wins=3")
    game.do(f"{race} ask die=voss:11\nas Kesh answer die=17\nsay Faster!\nas Grum answer die=4\nagain die=1,19,2")
    rows = [row for row in game.connect(seat).rows() if "Chase" in row.text]
    assert [(row.who, row.what) for row in rows] == [("Kesh", "Chase, roll 2")]
    assert rows[0].consequence == "Kesh 2, Voss 0, Grum 0"
    assert all(f"typed {face}" in str(rows[0].lines) for face in (17, 4, 19, 2))


def test_several_opponents_with_wins_are_each_a_side(game):
    game.do("contest Voss athletics vs Kesh,Grum wins=2 title=Chase die=5,10,15")
    assert score(game) == {"Voss": 0, "Kesh": 0, "Grum": 1}
    assert "once" in game.refusal("contest Kesh,Grum athletics vs Voss wins=2")
    game.do("npc Rat x8 +0")
    assert "at most 8" in game.refusal("contest Kesh athletics vs rat* wins=2")


def test_the_other_approaches_can_be_taken_away(game):
    game.do(f"{RACE.replace('wins=2', 'wins=5')} allow=acrobatics ask\nanswer all\nagain")
    assert all(each.instead for each in game.state.requests.values())
    game.do("answer all\nagain allow=none")
    assert [each.instead for each in game.state.requests.values()] == [(), ()]


LONG_RACE = RACE.replace("wins=2", "wins=9")


def test_a_race_goes_on_without_a_runner_who_is_removed_until_one_is_left(game):
    game.do(f"{LONG_RACE} ask\nremove Voss")
    assert waiting(game) == ["Kesh", "Grum"]
    game.do("again Chase")
    assert sum(score(game).values()) == 1
    game.do("remove Grum")
    assert not game.state.contests


def test_an_exchange_that_waited_only_for_a_removed_runner_is_scored(game):
    game.do(f"{LONG_RACE} ask\nanswer Kesh\nremove Grum")
    assert (waiting(game), sum(score(game).values())) == ([], 1)


def test_a_race_with_a_hidden_runner_stays_secret_without_them(game):
    game.do(f"hide Voss\n{LONG_RACE}\nremove Voss")
    assert game.status()["contests"] and not game.status("Kesh")["contests"]


@pytest.mark.parametrize("how", ["concede Chase Voss\ndown Voss", "down Voss"])
def test_a_race_on_the_clock_goes_on_without_one_who_cannot_act(game, how):
    game.do(f"{LONG_RACE} time=1h\n{how}\nadvance 2h")
    assert sum(score(game).values()) == 3
