"""A player gains nothing that the GM has not allowed, and loses nothing for what the GM declines."""

import pytest

ARMED = """
add Kira level=4 dex=14 con=12 hp=31 hit-die=8 proficient=smiths-tools purse=900gp
npc Ogre +0 hp=50 ac=1
weapon Kira Club +5 1d6
pool Kira slot1 2
spell Kira Zap 2d6 level=1
spell Kira Rays +9 1d6 x3 level=1
spell Kira Ward effect 1m +1 on=ac then level=1
spell Kira Riddle int 1 +2 then 1d6
spell Kira Rite int 1 successes=2 time=1r then 1d6
item Kira "Potion of healing" x2
hp Kira -20
"""


@pytest.fixture
def game(new_game):
    return new_game(ARMED, "5e")


def waiting(game):
    return [request["text"] for request in game.status()["requests"]]


def sheet(game, name="Kira"):
    return game.state.characters[game.id_of(name)]


@pytest.mark.parametrize(
    ("line", "marked"),
    [
        ("attack Ogre die=15 damage=12", "damage=12"),
        ("attack Ogre +30 die=15", "+30"),
        ("cast Zap Ogre damage=40", "damage=40"),
        ("cast Ward damage=9", "damage=9"),
        ("cast Riddle Ogre +30", "+30"),
        ("cast Rite Ogre makes=Crown", "makes=Crown"),
        ("buy Longsword price=1cp", "price=1cp"),
        ("sell potion price=900gp", "price=900gp"),
    ],
)
def test_what_a_player_typed_is_marked_and_waits(game, line, marked):
    game.do(f"as Kira {line}")
    game.reopen()
    (text,) = waiting(game)
    assert text.endswith(f"typed {marked})")
    assert (sheet(game, "Ogre").hp, game.state.tasks) == (50, {})


@pytest.mark.parametrize("line", ["cast Zap Ogre", "cast Ward", "cast Riddle Ogre", "buy Longsword", "use potion"])
def test_what_the_gm_saved_is_not_marked(game, line):
    game.do(f"as Kira {line}")
    assert waiting(game)
    assert "typed" not in game.text("log")


def test_only_the_dice_that_were_typed_are_called_so(game):
    game.table._face = lambda sides: 2
    assert "typed 5, rolled 2" in game.text("as Kira cast Zap Ogre die=5")


def test_a_roll_that_changes_nothing_is_marked_and_waits_for_nobody(game):
    game.do("ask Kira perception 15\nas Kira answer +30")
    assert waiting(game) == []
    assert "typed +30" in game.text("log")
    assert "typed" not in game.text("as Kira log")


@pytest.mark.parametrize("line", ["answer +30 die=2", "death-save +30 die=2"])
def test_what_an_answer_with_a_modifier_changes_waits(game, line):
    game.do("hp Kira -11\nask Kira death-save")
    game.do(f"as Kira {line}")
    assert sheet(game).spent == {}
    game.do("accept")
    assert list(sheet(game).spent.values()) == [1]


def test_aid_that_a_player_adds_to_an_answer_is_marked(new_game):
    game = new_game("add Mira\nadd Brann\nask Mira str 15\nas Mira answer aid=Brann")
    assert "typed aid=Brann" in game.text("log")


def test_declining_a_casting_of_several_rounds_gives_back_its_slot(game):
    game.do("spell Kira Chant int 1 successes=2 time=1r then 1d6 level=1\nfight die=Kira:20,Ogre:1")
    game.do("as Kira cast Chant Ogre die=9\nnext\nnext\nas Kira cast Chant die=9")
    assert (len(waiting(game)), list(sheet(game).spent.values())) == (1, [1])
    game.do("decline request Kira")
    assert sheet(game).spent == {}


def test_an_answer_is_not_marked_for_what_the_gm_asked_with(game):
    game.do("hp Kira -11\nask Kira death-save +2 adv\nas Kira answer adv die=9,9")
    assert (waiting(game), list(sheet(game).spent.values())) == ([], [1])


def test_a_save_with_a_modifier_waits_and_is_asked_again_if_declined(game):
    game.connect("Kira").listen(lambda *_: None)
    game.do("damage Kira 8 fire save=dex dc=20 half")
    assert "8" not in game.text("as Kira answer +30 die=2").splitlines()[-1]
    game.reopen()
    assert sheet(game).hp == 11
    game.refusal("as Kira withdraw")
    game.do("accept")
    assert sheet(game).hp == 7
    game.do("undo\ndecline Kira\nas Kira answer die=2")
    assert (sheet(game).hp, waiting(game)) == (3, [])


@pytest.mark.parametrize("modifier", ["+30", "+1"])
def test_a_defence_with_a_modifier_waits_whether_it_works_or_not(new_game, modifier):
    game = new_game("add Mira\nnpc Ogre +0\nattack Ogre Mira wound=light ask die=15")
    game.do(f"as Mira answer evade {modifier} die=2")
    assert (len(waiting(game)), sheet(game, "Mira").wounds) == (1, ())
    game.do("decline Mira\nas Mira answer evade die=2")
    assert (waiting(game), len(sheet(game, "Mira").wounds)) == ([], 1)


@pytest.mark.parametrize(
    "line", ["cast Zap Ogre", "cast Rays Ogre die=15", "cast Ward", "use potion x2", "use hit-dice 2"]
)
def test_declining_gives_back_the_cost_once(game, line):
    before = sheet(game)
    game.do(f"as Kira {line}")
    assert (sheet(game).spent, sheet(game).items) != (before.spent, before.items)
    game.reopen()
    game.do("decline Kira")
    assert (sheet(game).spent, sheet(game).items, waiting(game)) == (before.spent, before.items, [])


@pytest.mark.parametrize("line", ["cast Zap Ogre", "use potion", "use hit-dice", "hp me +2d6"])
def test_dice_cannot_be_withdrawn_for_a_better_roll(game, line):
    game.do(f"as Kira {line}")
    assert game.answers_to(game.connect("Kira").view().requests[0], "Kira") == []
    game.refusal("as Kira withdraw")


def test_withdrawing_gives_back_a_slot_but_is_not_offered_once_an_action_is_spent(game):
    game.do("as Kira cast Ward\nas Kira withdraw")
    assert sheet(game).spent == {}
    game.do("fight die=Kira:20,Ogre:1\nas Kira cast Ward")
    game.refusal("as Kira withdraw")


def test_a_slot_that_a_rest_gave_back_does_not_come_back_again(game):
    game.do("as Kira cast Ward\nrest party long\ncast Kira Zap Ogre\nas Kira withdraw")
    assert list(sheet(game).spent.values()) == [1]


@pytest.fixture
def granted(new_game):
    return new_game(
        "add Mira level=4 craft=3 profession=3 purse=90sp\nitem stash Diamond\nprice Shield 10sp\nprice Ring 5sp\n"
        "recipe Ring craft 10 time=1d needs=Diamond\nrecipe Rope str 10 +2 time=4h\ndowntime party 30d"
    )


@pytest.mark.parametrize(
    "line",
    [
        "task Job profession earn for=7d",
        "make Rope x2",
        "make Ring take10",
        "task Shield craft item",
        "task Shield craft item price=10sp",
    ],
)
def test_work_by_the_book_starts_in_granted_days(granted, line):
    granted.do(f"as Mira {line}")
    assert (len(granted.state.tasks), waiting(granted)) == (1, [])
    assert "typed" not in granted.text("log")


@pytest.mark.parametrize(
    "line",
    [
        "task Job profession earn +500 for=7d",
        "task Job profession earn time=1m for=7d",
        "task Job profession earn for=7d makes=Crown",
        "task Crown str 1 time=1m makes=Crown",
        "task Crown craft item price=1cp",
        "task Shield craft item price=1cp",
        "task Shield craft item materials=1cp",
        "task Shield craft item for=20d",
        "task Shield craft item on=sneak",
        "task Shield craft item needs=Diamond",
        "task Ring craft item",
        "task Ring craft 10 time=1d makes=Ring",
        "make Rope +2",
        "make Rope time=1m",
        "make Rope makes=Crown",
        "make Rope needs=Diamond",
    ],
)
def test_work_that_a_player_made_up_waits_in_granted_days(granted, line):
    granted.do(f"as Mira {line}")
    assert (granted.state.tasks, len(waiting(granted))) == ({}, 1)


@pytest.mark.parametrize(
    ("ruleset", "sheet", "line", "starts"),
    [
        ("5e", "proficient=smiths-tools", "task Longsword craft smiths-tools", True),
        ("d20-3.5", "craft/weaponsmithing=4", "make longsword", True),
        ("d20-3.5", "profession/sailor=4", "task Job profession sailor earn for=2w", True),
        ("oncewas", "craft/armorer=2", "task Mail craft armorer", False),
    ],
)
def test_each_game_has_its_own_work_by_the_book(new_game, ruleset, sheet, line, starts):
    game = new_game(f"add Oda level=4 {sheet} purse=90gp\nprice Mail 900gp\ndowntime party 100d", ruleset)
    game.do(f"as Oda {line}")
    assert (bool(game.state.tasks), bool(waiting(game))) == (starts, not starts)


def test_a_player_cannot_drop_work_that_has_used_ingredients(granted):
    granted.do("as Mira make Ring")
    granted.refusal("as Mira drop Ring")
