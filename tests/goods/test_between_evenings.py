import pytest

from session_tui.rules.spans import DAY


@pytest.fixture
def game(new_game):
    return new_game(
        "add Mira level=4 craft=3 hp=9/12 purse=20sp notes=Traitor\nadd Brann level=4 craft=2\nnpc Guard +2"
    )


def mira(game, key):
    return game.status()["characters"]["Mira"][key]


def waiting(game):
    return [request["text"] for request in game.status()["requests"]]


def test_the_gm_accepts_the_very_numbers_that_they_were_shown(game):
    game.do("as Mira set me level=+1 sneak=2 max-hp=+4\nhp Mira -2")
    game.reopen()
    assert waiting(game) == ["Mira proposes: Mira's level 4 → 5, sneak 0 → 2, max hp 12 → 16"]
    game.do("accept")
    assert (mira(game, "level"), mira(game, "hp"), mira(game, "max_hp")) == (5, 11, 16)


@pytest.mark.parametrize(
    ("words", "key", "value"), [("-3", "hp", 6), ("+9", "hp", 12), ("4", "hp", 4), ("temp=5", "temp_hp", 5)]
)
def test_a_players_hit_points_change_when_the_gm_accepts(game, words, key, value):
    before = mira(game, key)
    game.do(f"as Mira hp me {words}")
    assert mira(game, key) == before
    game.do("accept")
    assert mira(game, key) == value


@pytest.mark.parametrize(
    "line",
    [
        "set Brann level=9",
        "set party level=9",
        "set me notes=Traitor",
        "set me name=Bo",
        "set me sneak=99",
        "set me level=4",
        "set Cup +9",
        "hp Guard -3",
        "fill",
        "downtime me 9d",
        "drop Cup",
    ],
)
def test_what_a_player_may_not_do_is_refused(game, line):
    game.do("task Cup Mira craft 15")
    assert "Traitor" not in game.refusal(f"as Mira {line}")


def test_a_player_sees_their_proposals_each_with_a_line_that_withdraws_it(game):
    game.do("as Mira buy Rope 1sp\nas Mira set me level=+1\nas Mira hp me +1\nas Mira task Cup craft 15")
    assert game.connect("Brann").view().requests == ()
    game.do("as Mira drop rope\nas Mira drop level")
    for request in game.connect("Mira").view().requests:
        (answer,) = game.answers_to(request, "Mira")
        game.refusal(f"as Brann {answer.line}")
        assert "Mira withdraws" in game.text(f"as Mira {answer.line}")
    assert waiting(game) == []


def test_what_came_of_a_roll_cannot_be_withdrawn(game):
    game.do("as Mira craft earn die=20")
    (request,) = game.connect("Mira").view().requests
    assert not request.can_answer and game.answers_to(request, "Mira") == []
    game.refusal(f"as Mira drop @{request.id}")


def test_accepting_all_leaves_only_what_cannot_be_done(game):
    game.do("as Mira buy Horse price=9gp\nas Mira buy Rope 1sp\nas Brann task Cup craft 15")
    assert "7 gp short" in game.do("accept all")["warnings"][0]
    assert (waiting(game), mira(game, "items")) == (
        ["Mira proposes: Mira buys Horse (9 gp) for 9 gp (typed price=9gp)"],
        {"Rope": 1},
    )
    assert "short" in game.refusal("accept all")


def recipes(game, **times):
    game.do("\n".join(f"recipe {name} craft 5 time={time}" for name, time in times.items()))


def test_granted_days_cover_what_fits_them_and_involves_nobody_else(game):
    recipes(game, Cup="3d", Jug="2d", Pot="1d")
    game.do("downtime party 5d\nas Mira make Cup\nas Mira make Jug")
    assert "1 day after your granted days" in game.text("as Mira make Pot")
    assert "someone else" in game.text("as Brann make Pot with=Mira")
    assert (list(game.status()["tasks"]), len(waiting(game))) == (["Cup", "Jug"], 2)


def test_a_player_changes_their_plans_and_fills_the_rest_until_the_days_are_over(game):
    recipes(game, Cup="4d", Jug="2d", Pot="1h")
    game.do("downtime Mira 5d\nas Mira fill\nas Mira make Cup\nas Mira drop Cup")
    game.do("as Mira make Jug take10\nadvance 5d")
    assert {task.title: task.attempts for task in game.state.tasks.values()} == {"Mira's job": 3, "Cup": 0, "Jug": 1}
    game.do("as Mira make Pot\ndowntime Mira 2d\ndowntime Mira none\nas Mira make Pot")
    assert len(waiting(game)) == 2


def test_secret_work_neither_uses_up_granted_days_nor_shows(game):
    recipes(game, Cup="2d")
    game.do("downtime Mira 2d\ntask Dream Mira wis 5 time=9d secret\nas Mira make Cup")
    assert game.status("Mira")["tasks"]["Cup"]["status"] == "working"


def test_proposed_tasks_are_laid_out_after_those_under_way(game):
    game.do("task Cup Mira craft 5 time=2d\nas Mira task Jug craft 5 time=1d\nas Mira task Pot craft 5 time=3d")
    views = game.connect().view().proposed
    assert (len(game.connect("Mira").view().proposed), game.connect("Brann").view().proposed) == (2, ())
    assert [(view.title, view.starts / DAY, view.ends / DAY) for view in views] == [("Jug", 2, 3), ("Pot", 3, 6)]
    game.do(f"accept @{views[1].id}")
    assert list(game.status()["tasks"]) == ["Cup", "Pot"]


def test_a_player_takes_back_only_their_own_unrolled_actions_in_their_turn(game):
    def spent():
        return game.state.combatants[game.id_of("Mira")].spent

    game.do("fight die=20,9,1\nas Mira act half\nas Mira act half\nhp Mira -1")
    assert "your turn" in game.refusal("as Brann undo")
    game.do("as Mira undo")
    assert (spent(), mira(game, "hp")) == (("half",), 8)
    game.do("as Mira undo\nas Mira act free\nas Mira attack me Guard")
    assert "nothing was rolled" in game.refusal("as Mira undo")
    game.do("as Mira act free\nnext\nnext\nnext")
    game.refusal("as Mira undo")
    game.do("act Mira half")
    game.refusal("as Mira undo")


def test_a_player_is_warned_of_a_task_that_cannot_succeed(game):
    assert "can never succeed" in game.send("task Armor craft 40 time=1d", game.seat("Mira"))["warnings"][0]
    assert game.send("withdraw Armor", game.seat("Mira"))["ok"]


def test_starting_gear_is_no_part_of_the_story_but_loot_and_later_finds_are(game):
    told = game.text("item Mira Rope\nloot Idol\nadvance 1h\nitem Mira Map\nrecap")
    assert ["Rope" in told, "Idol" in told, "Map" in told] == [False, True, True]
