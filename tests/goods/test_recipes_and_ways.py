"""Recipes hold ids, the planner gives whole lines, and work that a player starts unasked gets no credit."""

import re
import shutil
from pathlib import Path

import pytest

from support.game import Game

CREW = """
add Oda level=4 int=2 medicine=2 craft=3 athletics=2
add Myra level=4 medicine=2 craft=2
"""
SMITH = "add Kira level=4 proficient=smiths-tools purse={purse}\ndowntime Kira 1y"


def task(game, title):
    return next(each for each in game.state.tasks.values() if each.title == title)


@pytest.mark.parametrize("key", ["aid", "with", "patient"])
def test_a_recipe_follows_a_rename_and_shows_the_name(new_game, key):
    game = new_game(CREW)
    myra = game.id_of("Myra")
    game.do(f"recipe Salve medicine 10 time=4h {key}=Myra\nrename Myra Zan\nadd Myrana level=4 medicine=2")
    game.reopen()
    assert f"{key} Zan" in game.text("recipe Salve")
    game.do("make Oda Salve")
    made = task(game, "Salve")
    assert [*made.check.aid, *made.partners, *made.check.characters.values()] == [myra]


def test_a_recipe_does_not_give_away_whom_it_names(new_game):
    game = new_game(CREW + "npc Spy +2\nhide Spy\nrecipe Salve medicine 10 time=4h patient=Spy")
    assert "Spy" in game.text("recipe")
    assert "Spy" not in game.text("as Oda recipe") + game.refusal("as Oda make Salve")
    assert "Salve" not in game.text("as Oda log")


def test_a_recipe_whose_helper_is_gone_is_refused_with_the_cause(new_game):
    game = new_game(CREW + "recipe Salve medicine 10 time=4h aid=Myra\nremove Myra\nadd Myra")
    assert "no longer in the game" in game.refusal("make Oda Salve")
    assert "no longer in the game" in game.refusal("make Oda Salve take10")


def test_the_recipes_of_a_released_save_get_ids(tmp_path):
    game = Game(shutil.copytree(Path(__file__).parent / "recipes-of-0.2.0", tmp_path / "old"))
    myra = game.id_of("Myra")
    game.do("rename Myra Zan\nadd Myrana\nmake Oda Tonic\nmake Oda Rope\nmake Oda Cup force")
    assert task(game, "Tonic").check.characters == {"patient": myra}
    assert (task(game, "Rope").needed, task(game, "Cup").length) == (2, 3600)
    game.close()


def test_for_needs_no_equals_sign(new_game):
    game = new_game(CREW + "task Dig Oda athletics 10 time=1d for 3 weeks")
    assert task(game, "Dig").span == 21 * 86400
    game.do("set Dig for 2 weeks")
    assert task(game, "Dig").span == 14 * 86400


def test_the_modifiers_of_set_replace_those_of_the_task(new_game):
    game = new_game(CREW + "task Dig Oda athletics 10 +1 time=1d")
    for words, modifiers in (("+2", (2,)), ("12", (2,)), ("+0 11", ())):
        game.do(f"set Dig {words}")
        assert task(game, "Dig").check.modifiers == modifiers


def test_a_key_that_both_a_sheet_and_its_namesake_task_take_is_a_tie(new_game):
    game = new_game(CREW + "task Myra Oda animal-lore rear level=2 force")
    lines = re.findall("“(.*?)”", game.refusal("set Myra level=3"))
    assert len(lines) == 2
    game.do("\n".join(lines))
    assert (task(game, "Myra").check.numbers["level"], game.state.characters[game.id_of("Myra")].level) == (3, 3)


def test_the_whole_key_of_a_task_beats_the_start_of_a_field(new_game):
    game = new_game("add Ada level=4 int=14\ntask Ada Ada investigation 10 time=1d\nset Ada for=2d", "5e")
    assert task(game, "Ada").span == 2 * 86400


def test_a_task_and_its_namesake_are_told_apart_by_the_other_words(new_game):
    game = new_game(CREW + 'task "Myra" Oda athletics 10 time=1d\nset Myra have=0 successes=2\nset Myra level=5')
    assert (task(game, "Myra").needed, game.state.characters[game.id_of("Myra")].level) == (2, 5)
    game.do("task Dig Myra athletics 10 time=1d")
    assert "could mean" in game.refusal("pause Myra")


def test_a_place_may_have_a_name_in_it(new_game):
    assert "Oda and Myra set out to Fort Myra" in new_game(CREW).text("travel 1d to Fort Myra")


@pytest.mark.parametrize(
    "work",
    [
        {"words": "craft item price = 20sp take10 ease = 1 aid = Myra x2", "title": "Big, bad sword"},
        {"words": "craft item price=20sp"},
        {"words": "x2", "recipe": "Cup"},
        {"words": "", "recipe": "Bowl"},
    ],
)
def test_each_way_has_the_line_that_starts_exactly_it(new_game, work):
    recipes = "recipe Cup craft item price=20sp take10 ease=1\nrecipe Bowl craft item price=20sp aid=Myra"
    game = new_game(CREW + recipes)
    opening = f"make Oda {work['recipe']}" if "recipe" in work else f'task "{work.get("title", "Craft item")}" Oda'
    ways = game.connect().plan_line(f"{opening} {work['words']}".strip()).ways
    assert {"roll", "take 10", "aid: Myra", "roll, ease 1"} <= {way.label for way, _ in ways}
    for way, line in ways:
        game.do(line)
        (begun,) = game.state.tasks.values()
        assert (begun.check.take == 10, bool(begun.check.aid)) == ("take 10" in way.label, "aid" in way.label)
        assert (begun.length, begun.pieces) == (way.length, 2 if "x2" in work["words"] else 1)
        assert begun.title == work.get("title", work.get("recipe", "Craft item"))
        game.do("undo")


def test_the_planner_says_why_there_are_no_ways(new_game):
    game = new_game(CREW)
    assert "zzz" in game.connect().plan_line("task Task Oda zzz").error
    assert "your own" in game.connect("Myra").plan_line("task Task Oda craft 10").error


@pytest.fixture
def smith(new_game):
    """A game in which Kira has granted days, and the coins for the materials of so many longswords."""
    return lambda swords: new_game(SMITH.format(purse=f"{int(700 * swords)}cp"), "5e")


def kira(game):
    return game.state.characters[game.id_of("Kira")]


@pytest.mark.parametrize(("swords", "count", "begins"), [(1, 1, True), (0.9, 1, False), (2, 2, True), (1.9, 2, False)])
def test_work_whose_materials_a_player_cannot_pay_for_is_a_proposal(smith, swords, count, begins):
    game = smith(swords)
    reply = game.text(f"as Kira task Longsword craft smiths-tools x{count}")
    assert (len(game.state.tasks), len(game.state.requests), kira(game).owes) == (begins, not begins, 0)
    assert ("cannot pay" in reply) != begins


def test_coins_that_queued_work_needs_are_not_counted_twice(smith):
    game = smith(2.5)
    game.do("as Kira task Longsword craft smiths-tools x2\nas Kira task Dagger craft smiths-tools x4")
    assert (len(game.state.tasks), len(game.state.requests)) == (1, 1)


def test_unasked_work_stalls_if_its_coins_were_spent_until_the_gm_gives_credit(smith):
    game = smith(2)
    game.do("as Kira task Longsword craft smiths-tools x2\nas Kira pay me -7gp\nadvance 1w")
    assert (task(game, "Longsword").status, task(game, "Longsword").made, kira(game).owes) == ("stalled", 1, 0)
    game.do("resume Longsword")
    assert (task(game, "Longsword").status, kira(game).owes) == ("working", 700)
