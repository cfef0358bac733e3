"""Nothing that waits is lost, and nobody's dice are rolled without them."""

import pytest

CASTING = "fight die=1,1,20,1\ntask Bolt Teth weave cast ranks=1 circle=3\nwork Bolt die=20"


def waiting(game, player=None):
    return game.connect(player).view().requests


def present(game, *names):
    for name in names:
        game.connect(name).listen(lambda *_: None)


def test_each_hit_waits_through_turns_until_harm_or_drop_settles_it(game):
    game.do("fight die=20,1,1,1\nas Mira attack Guard +99\nas Mira attack Guard +99\nas Mira next")
    assert not waiting(game, "Mira")
    first, _ = waiting(game)
    answers = game.answers_to(first)
    assert [each.label for each in answers] == [
        "Light wound",
        "Serious wound",
        "Critical wound",
        "Nonlethal wound",
        "Nothing lands",
    ]
    game.do("attack Brann Guard +99 wound=light")
    assert len(waiting(game)) == 2
    assert "critical wound" in game.text(answers[2].line)
    game.do(game.answers_to(waiting(game)[0])[-1].line)
    assert not waiting(game)


def test_hits_past_those_listed_are_counted_and_never_refused(game):
    game.do("as Mira attack Guard +99\n" * 23)
    assert "and 3 more" in waiting(game)[-1].text
    game.do("drop Guard\n" * 22)
    assert len(waiting(game)) == 1


def test_wounding_a_caster_asks_for_the_damage_rating_first(game):
    game.do(CASTING)
    assert "dr=" in game.refusal("wound Teth light")
    game.do("attack Guard Teth +99 wound=serious")
    [request] = waiting(game)
    assert game.status()["characters"]["Teth"]["wounds"] == []
    game.do(f"{game.answers_to(request)[0].line} dr=9 die=1")
    assert (waiting(game), game.status()["tasks"]["Bolt"]["successes"]) == ((), 0)


def test_a_reminder_alerts_the_gm_when_a_player_ends_the_round(game):
    heard = []
    game.do("remind 1r The roof falls\nfight Mira")
    game.connect().listen(lambda _, lines: heard.extend(lines))
    assert "roof" not in str(game.do("as Mira next"))
    assert [line.text for line in heard if line.tone == "alert"] == ["Reminder: The roof falls"]


def test_someone_dying_is_raised_before_the_clock_moves_on(new_game):
    game = new_game("add Bo hp=5\nadd Ana\nnpc Orc hp=5\nfight\nhp Bo,Orc -8", "d20-3.5")
    assert game.do("end")["warnings"] == ["Bo is dying."]
    assert "Bo is dying" in game.refusal("advance 1d")
    assert "Orc" in game.do("hp Bo +5\nadvance 1d")["warnings"][0]


@pytest.mark.parametrize(
    "line",
    ["ask Mira sneak 15", "as Brann task Cup craft item price=2cp", "as Mira attack Guard +99 wound=light"],
)
def test_a_change_of_rules_settles_what_it_breaks(game, line):
    game.do(line)
    assert any("is dropped" in warning for warning in game.do("rules reload d20-3.5")["warnings"])
    assert not waiting(game)
    game.do("undo")
    assert len(waiting(game)) == 1


def test_rolling_what_was_asked_answers_it_with_the_players_modifiers(game):
    game.do("ask Mira perceive 15 distance=4")
    assert "sets its TN" in game.refusal("as Mira perceive 5")
    assert "in place of distance" in game.refusal("as Mira perceive distance=0")
    roll = game.do("as Mira perceive +2 die=10")["rolls"][0]
    assert (roll["total"], roll["success"], roll["target"], waiting(game)) == (15, True, None, ())
    assert game.do("ask Mira perceive 15\nas Mira answer +1 favorable die=7")["rolls"][0]["total"] == 15


def test_a_proposal_itemises_what_its_player_typed(game):
    game.do("as Teth task Job profession earn for=2d +5 manual\nas Brann craft earn +3 die=20")
    task, wages = (request.text for request in waiting(game))
    assert "manual" in task
    assert "typed +5" in task
    assert "typed 20, total 38, typed +3" in wages


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("athletics 10 aid=Brann die=7", [("Brann", 12), ("Mira", 7)]),
        ("contest Mira str vs Brann die=7", [("Mira", 7), ("Brann", 12)]),
    ],
)
def test_a_connected_player_is_asked_before_another_rolls_for_them(game, line, rolls):
    present(game, "Brann")
    assert game.do(f"as Mira {line}")["rolls"] == []
    assert [each.kind for each in waiting(game, "Brann")] == ["joint"]
    assert [(roll["who"], roll["die"]) for roll in game.do("as Brann answer die=12")["rolls"]] == rolls
    game.do(f"as Mira {line}")
    assert game.do(f"as Brann {game.answers_to(waiting(game, 'Brann')[0], 'Brann')[-1].line}")["rolls"] == []
    assert not waiting(game)


def test_an_aided_attack_waits_for_each_helper_and_stays_its_players_proposal(game):
    present(game, "Brann", "Teth")
    game.do("fight die=20,1,1,1\nas Mira attack Guard +99 aid=Brann,Teth wound=light\nas Mira next\nas Brann answer")
    assert [roll["who"] for roll in game.do("as Teth answer")["rolls"]] == ["Brann", "Teth", "Mira", "Guard"]
    assert [(each.kind, each.who) for each in waiting(game)] == [("proposal", game.id_of("Mira"))]


def test_a_players_blow_on_another_is_kept_with_its_dice_as_a_proposal(game):
    present(game, "Brann")
    game.do("set Brann hp=20\nas Mira attack Brann +99 1d8 die=10,6\nas Brann answer evade -1\naccept")
    assert game.status()["characters"]["Brann"]["hp"] == 14
