"""The Inventory tab, and downtime on the Tasks tab."""

import pytest
from sitting import as_gm, as_guest


@pytest.fixture
def rich(game):
    game.do("pay party +20sp\nitem Mira Rope price=2sp\nitem Mira Torch x5 price=2cp")
    return game


def held(game, name):
    return game.status()["characters"][name]["items"]


async def test_one_key_gives_uses_and_sells(rich):
    async with as_gm(rich) as gm:
        await gm.press("9", "<down>", "gb", "-")
        assert held(rich, "Brann") == {"Rope": 1}
        assert held(rich, "Mira") == {"Torch": 5}
        await gm.press("<down>", "-", "s", "gs2", "<enter>")
        assert held(rich, "Mira") == {"Torch": 1}
        assert rich.status()["stash"]["items"] == {"Torch": 2}
        assert "Ledger: Mira  20 sp 1 cp" in gm.text
        assert "−2 Torch" in gm.rows[gm.place_of("Ledger: Mira")[1] + 1]


async def test_a_key_takes_the_selected_one_of_two_stacks_of_a_name(game):
    game.do("item Mira Ring x1 price=2sp\nitem Mira Ring x1 price=40sp")
    async with as_gm(game) as gm:
        await gm.press("9")
        await gm.click("40 sp")
        await gm.press("s")
        assert "Ledger: Mira  20 sp" in gm.text


async def test_what_repeats_is_listed_and_can_be_stopped(rich):
    async with as_gm(rich) as gm:
        await gm.press("9r1d pay party -5cp for lodging", "<enter>", "<end>")
        assert all(part in gm.selected for part in ("Lodging", "every 1 day"))
        await gm.press("X")
        assert not rich.state.routines


async def test_a_player_gives_their_own_and_sees_no_secret(rich):
    rich.do("item Brann Curse secret\nitem Guard Key\ngive Mira Brann Rope")
    async with as_guest(rich, rich.seat("Brann")) as brann:
        await brann.press("8")
        assert "Brann" in brann.selected
        assert not any(secret in brann.text for secret in ("Curse", "Key"))
        await brann.press("<down>", "g")
        await brann.press("t")
        assert held(rich, "Teth") == {"Rope": 1}


async def test_idle_days_show_beside_a_long_wound_and_one_key_fills_them(game):
    game.do("task Tunnel Brann str 5 time=10d take10\nwound Mira critical\nremind 300d Comet")
    async with as_gm(game) as gm:
        await gm.press("3")
        assert gm.row("│ Brann ━").count("━") > 30
        assert "+ in " in gm.row("│ Mira  ░")
        assert "10d idle" in gm.row("│ Teth  ░")
        await gm.press("$")
        assert gm.prompt == "fill party 10d"
        await gm.press("<enter>")
        assert "idle" not in gm.row("│ Teth  ━")
        assert game.status()["tasks"]["Teth's job"]["status"] == "working"


async def test_keys_reorder_a_queue_and_spent_castings_are_left_out(game):
    game.do("task Spark Teth weave 5 time=1r take10\nadvance 1h")
    game.do("task Wall Brann str 5 time=2d\ntask Moat Brann str 5 time=3d")
    async with as_gm(game, (80, 20)) as gm:
        await gm.press("3", "<end>", "K")
        assert "Moat" in gm.selected
        assert gm.place_of("Moat")[1] < gm.place_of("Wall")[1]
        assert game.status()["tasks"]["Moat"]["status"] == "working"
        await gm.press("J")
        assert game.status()["tasks"]["Moat"]["status"] == "queued"


async def test_the_form_plans_a_batch_in_coin(rich):
    async with as_gm(rich) as gm:
        await gm.press("<down>", "tOrder", "<enter>", "craft item price=20sp materials=2sp ", "<tab>", "3")
        await gm.press("<tab>", "<tab>", "Dagger")
        assert "Cost 6 sp" in gm.row("Wages a day")
        await gm.press("<enter>")
        task = next(iter(rich.state.tasks.values()))
        assert (task.title, task.pieces, task.makes) == ("Order", 3, "Dagger")


async def test_a_recipes_title_is_enough(game):
    game.do("recipe Salve medicine 10 time=4h needs=Herb:2\nitem Mira Herb x2")
    async with as_gm(game) as gm:
        await gm.press("tsa")
        assert "Salve" in gm.row("Recipes")
        await gm.press("<right>")
        assert "4h" in gm.row("roll")
        await gm.press("<enter>")
        assert held(game, "Mira") == {}
        assert game.status()["tasks"]["Salve"]["status"] == "working"


async def test_an_advance_ends_in_a_statement_for_each_character(rich):
    rich.do("task Dagger Brann craft item price=20sp materials=2sp take10\nevery 1d pay party -1sp for lodging")
    async with as_gm(rich) as gm:
        await gm.press("3a1w", "<enter>")
        x, y = gm.place_of("Spent")
        assert [row[x : x + 4] for row in gm.rows[y + 1 : y + 3]] == ["7 sp", "7 sp"]
        assert "made Dagger" in gm.rows[y + 3]
        await gm.press("t")
        assert "New task" in gm.text


async def test_the_gm_returns_to_one_list_of_proposals_drawn_on_the_timeline(rich):
    rich.do("as Brann task Tunnel str 15 time=9d\nas Teth task Study int 10 time=4d")
    rich.do("as Mira sell Rope\nas Mira pay me +3sp")
    async with as_gm(rich) as gm:
        await gm.press("3")
        assert "Tunnel" in gm.row("│ Brann ═")
        assert "5d idle" in gm.row("│ Teth  ═")
        await gm.press("y")
        assert "Tunnel" in gm.row("│ Brann ━")
        assert "Teth proposes" in gm.selected
        await gm.press("X", "Y")
        assert list(rich.status()["tasks"]) == ["Tunnel"]
        assert (held(rich, "Mira"), rich.state.requests) == ({"Torch": 5}, {})


async def test_a_player_plans_withdraws_and_fills_granted_days(game):
    async with as_guest(game, game.seat("Teth")) as teth:
        await teth.press("3", "t")
        await teth.press("Study", "<enter>", "int 10 time=4d")
        assert "90% by" in teth.text
        await teth.press("<enter>")
        assert "X withdraw" in teth.text
        await teth.press("X")
        assert not game.state.requests
        game.do("downtime party 1w")
        await teth.appears("7d idle")
        await teth.press("$")
        assert "idle" not in teth.row("│ Teth  ━")
