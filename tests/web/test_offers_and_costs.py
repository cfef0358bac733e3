"""What the page offers a player, and what it tells them before and after a tap."""

import pytest
from phones import Served, text_of

from session_tui.commands.dialogs.model import Draft
from session_tui.commands.offers.model import Thing
from session_tui.connection import Connection
from session_tui.remote.web import forms
from session_tui.remote.web.messages import Wish

SMITHS = "add Dorn proficient=smiths-tools purse=30gp\nadd Wren"
HERBS = "add Ida purse=5sp\nitem Ida Herb x5\nrecipe Salve int 10 time=1h needs=Herb:2\ndowntime Ida 9d"


def options(game, who, command, label, **answers):
    view = game.connect(who).dialog(Draft(command), answers)
    assert not view.error
    return {each.label: each.note for field in view.fields if field.label == label for each in field.options}


def making(game, who, recipe, count=""):
    connection = game.connect(who)
    wish = Wish(thing=Thing("tasks"), name="tasks.make")
    names = {each.label: each.name for each in forms.form_of(connection, wish).view.fields}
    answers = {names["Recipe"]: recipe} | ({names["How many"]: count} if count else {})
    wish = Wish(thing=wish.thing, name=wish.name, answers=answers)
    form = forms.form_of(connection, wish)
    assert not forms.line_to_send(form, wish, "")
    assert forms.line_to_send(form, wish, form.view.cost)
    return form.view.cost


def test_a_player_is_offered_the_recipes_that_their_tools_allow(new_game):
    game = new_game(SMITHS, "5e")
    offered = options(game, "Dorn", "FollowRecipe", "Recipe")
    assert "Dagger" in offered and "Acid" not in offered
    assert "Acid" in options(game, None, "FollowRecipe", "Recipe")
    assert "tasks.make" not in [each.name for each in game.connect("Wren").menu([Thing("tasks")])]


def test_a_recipe_that_lacks_ingredients_says_so_and_is_not_chosen(new_game):
    game = new_game(f"{HERBS}\nuse Ida 4 herbs")
    assert options(game, "Ida", "FollowRecipe", "Recipe") == {"None": "", "Salve": "needs 1 more Herb"}


def test_a_player_is_offered_no_skill_that_needs_training_which_they_lack(new_game):
    game = new_game("add Ida\nadd Teth level=4 weave=2 profession=1 picks=profession/scribe")
    assert "Weave" not in options(game, "Ida", "StartTask", "Skill")
    fields = game.connect("Ida").dialog(Draft("StartTask"), {}).fields
    skill = next(each.name for each in fields if each.label == "Skill")
    assert list(options(game, "Ida", "StartTask", "Use", **{skill: "profession"})) == ["Odd jobs"]
    assert {"Weave", "Profession", "Sneak"} <= set(options(game, "Teth", "StartTask", "Skill"))
    assert "Weave" in options(game, None, "StartTask", "Skill")


def test_debts_are_said_before_the_tap(new_game):
    game = new_game(SMITHS, "5e")
    assert making(game, "Dorn", "Plate Armor") == "Costs Dorn 30 gp. Dorn goes 720 gp into debt."
    cost = making(game, "Dorn", "Greatsword", "3")
    assert all(each in cost for each in ("Costs Dorn 25 gp", "will cost Dorn 50 gp", "45 gp of that will be a debt"))
    game.do("as Dorn make Greatsword x3\naccept all\nadvance 30d")
    assert game.state.characters[game.id_of("Dorn")].owes == 45 * game.table.rules.coins["gp"]


def test_queued_work_says_its_cost_and_secret_work_does_not(new_game):
    game = new_game(f"{SMITHS}\nmake Dorn Dagger\nmake Dorn Greatsword x9 secret", "5e")
    cost = making(game, "Dorn", "Dagger")
    assert "will cost Dorn 1 gp" in cost and cost.count("gp") == 1


def test_the_ingredients_of_a_whole_batch_are_said_before_the_tap(new_game):
    assert making(new_game(HERBS), "Ida", "Salve", "2") == "Uses up Herb ×4."


def test_granted_days_say_why_they_do_not_count_in_a_fight(new_game):
    assert "A fight is on" in new_game(f"{HERBS}\nnpc Rat +0\nfight").text("as Ida make Salve")


@pytest.mark.parametrize("words", ['17 for "the creak"', 'for "the creak" 17', "17 for the creak"])
async def test_a_request_says_what_it_is_for(served, words):
    served.game.do(f"ask Mira perceive {words}")
    phone = await served.join("Mira")
    await phone.catch_up()
    (request,) = served.game.state.requests.values()
    assert (request.reason, request.check.target) == ("the creak", 17)
    assert "for the creak" in phone.shows("asks") and "17" not in phone.shows("asks")
    assert "for the creak" in served.game.text("as Mira log")


@pytest.mark.parametrize("words", ["perceive for the creak 17", "sneak for the stairs noisy", "perceive for 17"])
def test_a_reason_swallows_no_word_of_the_roll(game, words):
    assert not game.table.send(game.connect().seat, f"ask Mira {words}").ok


async def test_only_a_typed_line_is_told_what_to_type(served, monkeypatch):
    game, submit = served.game, Connection.submit
    phone = await served.join("Mira")
    assert "price=" in text_of((await phone.run("buy Kazoo"))["reply"])
    game.do("pay Mira +9sp\nprice Kazoo 2sp")

    async def after_the_price_is_gone(connection, line):
        game.do("undo")
        return await submit(connection, line)

    monkeypatch.setattr(Connection, "submit", after_the_price_is_gone)
    thing = {"sort": "character", "key": game.id_of("Mira")}
    item = forms.form_of(game.connect("Mira"), Wish(thing=Thing(**thing), name="inventory.buy")).fields[0]
    wish = {"thing": thing, "name": "inventory.buy", "answers": {item.name: "Kazoo"}}
    cost = (await phone.ask("fill", wish=wish))["cost"]
    assert text_of((await phone.tap("do", wish=wish, cost=cost))["reply"]) == "No price is known for Kazoo."


async def test_out_of_turn_the_page_has_no_button_that_needs_the_turn(served):
    game = served.game
    game.do("weapon Mira Longbow 1d8 ranged\nfight\ninit Brann 30\ninit Mira 1")
    while game.state.turn.who != game.id_of("Brann"):
        game.do("next")
    phone = await served.join("Mira")
    await phone.catch_up()
    assert "Longbow" not in phone.shows("rolls") and "Attack" not in phone.shows("people")
    while game.state.turn.who != game.id_of("Mira"):
        game.do("next")
    await phone.until("parts")
    assert "Longbow" in phone.shows("rolls") and "Attack" in phone.shows("people")


def test_out_of_turn_a_player_is_offered_only_their_reactions(new_game):
    game = new_game("add Ada level=3\nnpc Orc hp=9\nspell Ada Zap 1d4\nspell Ada Rebuke 2d10 action=reaction", "5e")
    game.do("fight")
    while game.state.turn.who != game.id_of("Orc"):
        game.do("next")
    ada, own = game.connect("Ada"), game.id_of("Ada")
    assert [bool(ada.menu([Thing("power", name, own)], "character.cast")) for name in ("Zap", "Rebuke")] == [
        False,
        True,
    ]
    (cast,) = ada.menu([Thing("character", own)], "character.cast")
    assert "turn" not in " ".join(ada.dialog(cast.draft, {}).outlook)


async def test_a_level_is_one_form_on_a_phone(new_game):
    game = new_game("add Dorn class=fighter level=3 str=16 feats=defense", "5e")
    served = Served(game)
    try:
        phone = await served.join("Dorn")
        await phone.catch_up("sheet")
        assert all(each in phone.shows("sheet") for each in ("Fighter 3", "Second Wind", "Improved Critical"))
        assert phone.button("sheet", "Use a feature") and phone.button("sheet", "Gain a level")
    finally:
        await served.close()
    connection, wish = game.connect("Dorn"), Wish(thing=Thing("character", game.id_of("Dorn")), name="character.level")
    points = [each.name for each in forms.form_of(connection, wish).view.fields if each.label.endswith(" 1 to")]
    wish = Wish(thing=wish.thing, name=wish.name, answers=dict.fromkeys(points, "str"))
    form = forms.form_of(connection, wish)
    assert game.send(forms.line_to_send(form, wish, form.view.cost), game.seat("Dorn"))["ok"]
    assert game.do("accept\nsheet Dorn")["sheet"]["str"] == "18"


async def test_a_player_wears_a_shield_and_dodges_by_taps(new_game):
    served = Served(new_game("add Ida hp=9\nnpc Orc +1\nitem Ida Shield\ntrust Ida", "5e"))
    try:
        phone, game = await served.join("Ida"), served.game
        phone.parts["menu"] = (await phone.ask("browse", thing=phone.button("goods", "Shield")))["menu"]
        assert (await phone.press("menu", "Wear or attune"))["ok"]
        game.do("fight total=Ida:20,Orc:1")
        while not phone.shows("turn"):
            await phone.until("parts")
        assert "Dodge…" in phone.shows("turn")
        wish = Wish(thing=Thing("character", game.id_of("Ida")), name="fight.common")
        game.do(f"as Ida {forms.form_of(game.connect('Ida'), wish).view.line}")
        ida = game.state.characters[game.id_of("Ida")]
        assert (ida.items[0].worn, [each.name for each in ida.effects]) == (True, ["dodging"])
    finally:
        await served.close()


async def test_a_hint_too_long_for_a_numbers_box_is_written_out(served):
    client = await served.join("Mira")
    await client.catch_up("tasks")
    wish = client.button("tasks", "Start a task") | {"answers": {"check": "craft", "check.use-craft": "item"}}
    form = (await client.ask("fill", wish=wish))["form"]
    assert "steps of TN" in text_of(form) and 'placeholder="steps' not in form
