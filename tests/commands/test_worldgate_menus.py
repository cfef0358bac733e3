"""What the menus and dialogs of a Worldgate evening begin with."""

import pytest

from session_tui.commands.offers.model import Thing
from support.dialogs import Filling

TABLE = """
add Kessa level=4 dex=3
add Pell level=4 medicine=3 craft=3
npc Raider +3
"""


@pytest.fixture
def camp(new_game):
    return new_game(TABLE)


def entry(game, name, label, seat=None):
    menu = game.connect(seat).menu([Thing("character", game.id_of(name))])
    return next((each for each in menu if each.label == label), None)


@pytest.mark.parametrize("seat", [None, "Pell"])
def test_a_wounded_heros_menu_has_the_best_healer_treat_them(camp, seat):
    assert entry(camp, "Kessa", "Treat Kessa's wounds", seat) is None
    camp.do("wound Kessa light")
    treating = entry(camp, "Kessa", "Treat Kessa's wounds", seat)
    assert treating.needs_dialog
    assert Filling(camp, treating.draft, seat).view.line == "check Pell medicine treat patient=Kessa"


def test_a_block_is_offered_only_to_one_who_holds_a_shield(camp):
    def defences():
        menu = camp.connect("Kessa").menu([Thing("request", next(iter(camp.state.requests)))])
        return {each.label for each in menu if each.name == "request.defend"}

    camp.do("attack Raider Kessa ask")
    assert defences() == {"Parry", "Evade"}
    camp.do("item Kessa Shield")
    assert defences() == {"Parry", "Evade", "Block"}


def test_spending_part_of_a_turn_begins_with_an_action_that_is_left(camp):
    camp.do("fight die=20,2,1")
    for left, line in (("full", "half"), ("half", "half"), ("free", "free")):
        view = Filling(camp, entry(camp, "Kessa", "Spend part of the turn").draft).view
        assert (view.line, view.warnings) == (f"act Kessa {left}", ())
        camp.do(line)


@pytest.mark.parametrize("line", ["kessa full action runs off", "full action runs off", "act full action runs off"])
def test_the_word_action_is_no_part_of_the_note(camp, line):
    camp.do(f"fight die=20,2,1\n{line}")
    assert next(camp.connect().rows()).what == "runs off (full action)"


def test_a_task_of_craft_begins_as_the_making_of_a_thing(camp):
    task = Filling(camp, entry(camp, "Pell", "Start a task").draft).put("Title", "Helmet").put("Skill", "Craft")
    task.put("Price", "3sp").send()
    assert [each.makes for each in camp.state.tasks.values()] == ["Helmet"]


def test_the_best_healer_is_the_best_for_that_patient(camp):
    camp.do("set Pell race=dwarf\nset Kessa race=elf\nadd Ysolde race=elf medicine=1\nwound Kessa light")
    assert Filling(camp, entry(camp, "Kessa", "Treat Kessa's wounds").draft).view.line.startswith("check Ysolde ")
