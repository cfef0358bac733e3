"""Which side a word belongs to, what is a label, and which request is meant. A doubt is refused."""

import pytest

from session_tui.commands.offers.model import Thing
from session_tui.commands.parser import parse
from session_tui.commands.scope import scope_in

RIVALS = "add Oda level=4\nadd Kesh level=4\nnpc Voss +0"


def modifiers(game, line):
    return [each["modifier"] for each in game.do(f"{line} die=10,19")["rolls"]]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Oda persuade advantageous vs Voss", [5, 0]),
        ("Oda persuade vs Voss persuade advantageous", [0, 5]),
        ("Oda persuade vs Voss +2", [0, 2]),
        ("roll persuade Oda +1 vs Voss", [1, 0]),
    ],
)
def test_a_word_goes_to_the_side_that_it_follows(new_game, line, expected):
    assert modifiers(new_game(RIVALS), line) == expected


@pytest.mark.parametrize("words", ["advantageous", "+2 advantageous", "advantageous +2"])
def test_a_circumstance_that_either_side_could_take_is_a_tie(new_game, words):
    error = new_game(RIVALS).refusal(f"Oda persuade vs Voss {words}")
    assert "deal=good vs Voss" in error
    assert "contest Oda persuade vs Voss persuade" in error


@pytest.mark.parametrize(
    "line",
    [
        "Oda persuade vs Voss 15",
        "Oda persuade vs Voss advantageous perceive",
        "roll Rumours",
        "roll Oda sneak +1d4 quietly",
        "roll d6 secrte",
    ],
)
def test_a_stray_word_makes_no_other_roll(new_game, line):
    assert new_game(f"{RIVALS}\npage Rumours - The gate hums").refusal(line)


def test_with_dice_a_skill_is_a_label(new_game):
    assert new_game(RIVALS).do("roll sneak die=4 d6 + 1")["terms"][0] == {"label": "sneak", "total": 4}


def test_taking_ten_never_passes_for_damage(new_game):
    game = new_game("add Mira hp=30", "d20-3.5")
    assert "Mira takes 10 damage" in game.refusal("Mira takes 10")
    game.do("ask Mira spot 10")
    assert "“answer Mira take10” or “damage Mira 10”" in game.refusal("Mira takes 10")
    assert game.do("mira take 10")["rolls"][0]["total"] == 10
    assert not game.state.requests


def test_an_answer_holds_the_id_of_its_request(new_game):
    game = new_game(f"{RIVALS}\nask Oda medicine treat 15")
    assert parse("answer", scope_in(game.table.rules, game.state)).requests == tuple(game.state.requests)
    assert "no such request" in game.refusal("answer Kesh")


def test_a_slip_in_move_is_not_a_note_on_a_move_action(new_game):
    game = new_game("add Mira\nadd Brann\nfight", "d20-3.5")
    assert "befor" in game.refusal("move Mira befor Brann")


def test_a_proposed_spell_follows_a_rename(new_game):
    game = new_game("add Oda level=4 medicine=2\nadd Myra level=4 medicine=2")
    assert "aid Myra" in game.text('as Oda set me spells="Mend: check medicine 15 aid=Myra"')
    assert "aid Zan" in game.text("rename Myra Zan\nadd Myrana level=4 medicine=2\naccept")
    assert [each["who"] for each in game.do("cast Oda Mend die=10,10")["rolls"]] == ["Zan", "Oda"]


@pytest.mark.parametrize("ruleset", ["worldgate", "5e"])
def test_the_chances_on_a_screen_are_those_of_odds(new_game, ruleset):
    armour = " ac=12" if ruleset == "5e" else ""
    game = new_game(f"add Oda\nnpc Voss +0{armour}\nweapon Oda Club 1d6", ruleset)
    gm, oda, voss = game.connect(), game.id_of("Oda"), game.id_of("Voss")
    assert gm.check_chances(oda, "athletics 15").text == game.text("odds Oda athletics 15")
    game.do("fight die=20,1")

    def attack_odds(seat):
        return next(each.odds for each in seat.menu([Thing("character", voss)]) if each.name == "character.attack")

    assert attack_odds(gm).endswith("%")
    assert attack_odds(gm) in game.text("odds attack Oda Voss")
    assert not attack_odds(game.connect("Oda"))
    assert game.connect("Oda").check_chances(voss, "athletics 15").obstacle


def test_a_player_is_told_what_they_can_take_back_or_drop(new_game):
    game = new_game("add Oda\nnpc Voss +0\ntask Dig Oda athletics 10 time=1d\nfight die=20,1")
    oda = game.connect("Oda")

    def offered(sort, key):
        return {each.name for each in oda.menu([Thing(sort, key)])}

    assert "table.undo" not in offered("character", game.id_of("Oda"))
    assert "tasks.drop" not in offered("task", *game.state.tasks)
    game.do("as Oda half\nas Oda set me level=2")
    assert "table.undo" in offered("character", game.id_of("Oda"))
    assert "request.drop" in offered("request", *game.state.requests)
