import pytest


def test_a_preview_gives_the_arithmetic_and_the_odds(game):
    assert game.connect().preview("mira sneak 18 noisy").lines == [
        "Mira · Sneak  d20 +5 ranks +3 Dex −5 noisy  vs TN 18 · 30%"
    ]


def test_a_preview_rolls_no_real_die(new_game):
    looked, blind = new_game("add Ada"), new_game("add Ada")
    looked.connect().preview("fight")
    assert looked.do("roll 50d20")["dice"] == blind.do("roll 50d20")["dice"]


def test_a_preview_never_shows_what_stand_in_dice_gave(game):
    game.do("set Guard hp=20")
    assert "takes" not in game.connect().preview("hp guard -2d6").lines[0]
    assert game.connect().preview("guard -7").lines == ["Guard takes 7 damage: 20 → 13/20 hp"]


def test_a_preview_says_which_roll_gets_each_face(game):
    game.do("wound Mira light")
    assert game.connect().preview("mira sneak 15 aid=guard die=19,4,12").lines[-1] == (
        "19 for Mira's Concentrate, 4 for Guard's Sneak, 12 for Mira's Sneak"
    )


@pytest.mark.parametrize(
    ("line", "incomplete"), [("wound", True), ("mira s", True), ("guard -", True), ("mira x", False)]
)
def test_an_unfinished_line_is_told_from_a_wrong_one(game, line, incomplete):
    preview = game.connect().preview(line)
    assert (bool(preview.error), preview.incomplete) == (True, incomplete)


@pytest.mark.parametrize(
    ("line", "finished"),
    [
        ("adva", "advance "),
        ("mir", "Mira "),
        ("mira sne", "mira sneak "),
        ("mira sneak 15 very", "mira sneak 15 very-noisy "),
        ("mira persuade de", "mira persuade deal="),
        ("mira persuade deal=ho", "mira persuade deal=horrible "),
        ("brann craft pri", "brann craft price="),
        ("check mira,br", "check mira,Brann "),
        ("hp bog2", 'hp "Bog Imp 2" '),
        ("work gre", 'work "Great sword" '),
        ("contest mira sneak vs gu", "contest mira sneak vs Guard "),
        ("set mira race=dw", "set mira race=dwarf "),
        ("as mira check mira sne", "as mira check mira sneak "),
    ],
)
def test_completion(game, line, finished):
    game.do('npc "Bog Imp" x2 +0\ntask "Great sword" Brann craft 5')
    assert [completion.line for completion in game.connect().complete(line)] == [finished]


def test_the_key_that_a_line_still_needs_is_offered_first(game):
    assert game.connect().complete("task Axe Brann craft item ")[0].line == "task Axe Brann craft item price="
