import json

import pytest

from session_tui.game.goods import items


@pytest.fixture
def game(new_game):
    return new_game("add Mira purse=5gp\nadd Brann purse=40sp\nadd Teth\nnpc Guard +4 purse=7gp")


def held(game, name):
    return game.do(f"inventory {name}")["text"][1:]


def money(game, name):
    who = game.status()["characters"][name]
    return who["worth"], who["owes"]


@pytest.mark.parametrize(
    ("purse", "cost", "left"),
    [
        ("40sp", "2cp", {"sp": 39, "cp": 8}),
        ("1gp,1sp", "2cp", {"gp": 1, "cp": 8}),
        ("1pp", "1cp", {"gp": 9, "sp": 9, "cp": 9}),
        ("25sp", "2gp", {"sp": 5}),
        ("1gp,5sp,3cp", "6sp", {"sp": 9, "cp": 3}),
    ],
)
def test_a_purse_breaks_the_smallest_coin_that_will_do(game, purse, cost, left):
    game.do(f"set Teth purse={purse}\npay Teth -{cost}")
    assert {coin: n for coin, n in game.status()["characters"]["Teth"]["purse"].items() if n} == left


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("pay Mira -6gp", "1 gp short"),
        ("pay party -1cp", "Teth has no coins"),
        ("buy Mira Rope x3 price=2gp", "1 gp short"),
        ("give Brann Mira 41sp", "1 sp short"),
        ("give Brann Mira -1sp", "no minus"),
        ("give Brann Brann 1sp", "someone else"),
        ("use Mira Torch x3", "1 short"),
        ("sell Mira Torch", "price="),
        ("item Mira Arrow 20", "a count such as x2"),
        ("item Mira 50gp", "is money"),
        ("item Mira 5 gp", "is money"),
        ("item Mira Luckstone +1", "on="),
        ("item Mira Torch mended", "would change"),
        ("buy Mira Arrow x20 1gp", "for one or for all"),
        ("pay Mira +1gp for luck x2", "quotes"),
        ("pay Mira -1cp for 7d", "quotes"),
        (f"item Mira Torch x{items.MAX_COUNT}", "at most"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(game, line, said):
    game.do("item Mira Torch x2")
    assert said in game.refusal(line)


def test_a_forced_payment_is_owed_and_income_pays_it_off(game):
    assert game.do("pay Mira -7gp force")["warnings"]
    assert money(game, "Mira") == (0, 200)
    game.do("give Brann Mira 25sp")
    assert money(game, "Mira") == (50, 0)


@pytest.mark.parametrize("words", ["Rope price=1gp", "Rope 1gp", "Rope 1 gp", "Rope price = 1gp", "price=1 gp Rope"])
def test_a_price_is_read_as_it_would_be_said(game, words):
    game.do(f"buy Mira {words}")
    assert (held(game, "Mira"), money(game, "Mira")) == (["Rope (1 gp)"], (400, 0))


@pytest.mark.parametrize(
    "line",
    [
        "give Mira 2gp to Teth",
        "give Mira to Teth 2gp",
        "as Mira give 2 gp to Teth for luck",
        "as Mira give me 2gp to Teth",
    ],
)
def test_the_taker_can_come_last(game, line):
    game.do(line)
    assert (money(game, "Mira"), money(game, "Teth")) == ((300, 0), (200, 0))


def test_sums_are_told_in_gold_where_a_game_has_electrum(new_game):
    assert "3 gp 5 sp short" in new_game("add Ren", "oncewas").refusal("pay Ren -35sp")


def test_small_change_shows_its_worth_and_can_be_changed_up(game):
    game.do("pay Teth +1pp 1gp 76sp 2511cp")
    assert game.text("inventory Teth").endswith("2,511 cp (43 gp 7 sp 1 cp in all)")
    assert game.do("ledger Teth")["ledger"][0]["change"] == "+43 gp 7 sp 1 cp"
    game.do("as Teth exchange")
    assert game.do("ledger Teth")["text"][-1] == "Teth now has 1 pp 33 gp 7 sp 1 cp"


def test_a_haul_is_one_line_and_one_undo(game):
    before = game.state
    game.do('loot 1,000 cp, 2gp, Silver ring price=30sp,Potion x2,Boots +1 on=sneak,perceive, "Map, torn"')
    assert held(game, "stash") == ["Silver ring (30 sp)", "Potion ×2", "Boots (+1 to Sneak, Perceive)", "Map, torn"]
    assert (money(game, "Teth"), game.status()["stash"]["worth"]) == ((333, 0), 201)
    game.do("undo")
    assert game.state == before


def test_a_plural_finds_the_thing(game):
    game.do("item Mira Torch\nitem Mira 3 torches\nitem Mira Knife x2\nuse Mira 2 torches\ngive Mira Teth knives all")
    assert (held(game, "Mira"), held(game, "Teth")) == (["Torch ×2"], ["Knife ×2"])


def test_more_of_a_thing_is_not_damaged_fine_or_cursed_because_a_held_one_is(game):
    game.do(
        "item Mira Dagger masterwork damaged\nitem Mira Dagger x2\nitem Teth Ring -2 on=ac secret\nitem Teth Ring x1"
    )
    assert held(game, "Mira") == ["Dagger (masterwork for Close Combat, damaged −2) #1", "Dagger ×2 #2"]
    assert game.do("as Teth inventory me")["text"][1:] == ["Ring"]


def test_damage_comes_to_one_of_a_stack(game):
    game.do("item Mira Cup x3\nitem Mira Cup damaged")
    assert held(game, "Mira") == ["Cup ×2 #1", "Cup (damaged −2) #2"]
    game.do("item Mira Cup mended")
    assert held(game, "Mira") == ["Cup ×3"]


def test_a_count_spans_stacks_that_differ_only_in_price_and_a_number_picks_one(game):
    game.do("item Teth Gem x2 price=10gp\nitem Teth Gem x2 price=100gp\nitem Teth Gem x1 masterwork\nsell Teth gem #2")
    assert money(game, "Teth") == (5000, 0)
    assert "#N" in game.refusal("sell Teth gem x4")
    game.do("sell Teth gem x3")
    assert (money(game, "Teth"), held(game, "Teth")) == ((11000, 0), ["Gem (masterwork)"])


def test_a_secret_item_counts_but_is_unknown_until_it_is_shown(game):
    game.do("item Mira Charm -3 on=sneak secret")
    assert game.do("check Mira sneak 10 die=10")["rolls"][0]["total"] == 7
    assert "Charm" not in json.dumps([game.do(f"as Mira {line}") for line in ("status", "ledger", "inventory", "log")])
    assert "no items" in game.refusal("as Mira use Charm")
    game.do("item Mira Charm openly")
    assert "+1 Charm" in game.text("as Mira ledger me")


def test_a_player_spends_and_gives_at_once_but_buys_and_gains_by_proposal(game):
    game.do("as Mira pay me -1gp\nas Mira give Teth 1gp\nas Mira buy Rope price=1gp\nas Mira pay me +9gp")
    assert (money(game, "Mira"), held(game, "Mira")) == ((300, 0), [])
    game.do("accept all")
    assert (money(game, "Mira"), held(game, "Mira")) == ((1100, 0), ["Rope (1 gp)"])
    for line in ("give stash me 1cp", "pay Brann -1cp", "ledger Guard", "inventory Guard", "price Rope 1cp"):
        game.refusal(f"as Mira {line}")


def test_the_ledger_says_when_and_why_and_leaves_out_what_was_undone(game):
    game.do("advance 2d\npay Brann -2cp for ale\npay Brann +1gp for luck\nundo\nset Brann purse=1gp")
    rows = game.do("ledger Brann")["ledger"]
    assert [(row["when"], row["worth"], row["why"]) for row in rows] == [
        ("Day 1", 400, "came with it"),
        ("Day 3", -2, "ale"),
        ("Day 3", -298, "changed by the GM"),
    ]
