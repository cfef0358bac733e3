"""A new player's evening in Chromium. They type only names and numbers."""

import re

from browsers import IN_ONE_BROWSER, button, choose, confirm, field, tap
from phones import Served
from playwright.async_api import expect

from session_tui.game.goods.purses import worth_text
from session_tui.rules.spans import short_span

pytestmark = IN_ONE_BROWSER

TABLE = """
add Kira level=4 hp=30 str=10 dex=16 proficient=stealth,perception
add Dorn level=4 hp=30
npc Ogre +2 hp=60 ac=11
weapon Kira Rapier +6 1d8+3
weapon Kira "Sneak Attack" 2d6 extra
pay Kira +50gp
item Kira "Silver rings" x3
"""


async def test_a_player_fights_trades_changes_a_sheet_and_crafts(new_game, browse):
    game = new_game(TABLE, "5e")
    served = Served(game)

    def sheet(name):
        return game.state.characters[game.id_of(name)]

    def things(name):
        return {item.name: item.count for item in sheet(name).items}

    try:
        page = await browse(served.link("Kira"))
        await button(page, "Menu").tap()
        await page.get_by_label("I roll real dice").check()
        await button(page, "Close").tap()

        game.do("fight die=20,10,1")
        await button(page, "Attack Ogre").tap()
        await page.get_by_role("radio", name="Advantage", exact=True).check()
        await field(page, re.compile("Sneak Attack")).first.check()
        await expect(page.locator(".die")).to_have_count(5)
        for box, face in zip(await page.locator(".die").all(), ("3", "15", "5", "2", "4"), strict=True):
            await box.fill(face)
        await confirm(page, "to hit")
        game.do("accept Kira")
        assert sheet("Ogre").hp == 60 - (5 + 3 + 2 + 4)
        await expect(page.locator("#result .total.good")).to_have_text("21")
        await tap(page, "End turn")
        await expect(page.locator("#turn")).to_contain_text("Dorn")
        game.do("end")

        await button(page, "Goods").tap()
        await button(page, "Buy").tap()
        await field(page, "Item").fill("rop")
        await button(page, "Rope 1 gp").tap()
        await button(page, "Raise How many").tap()
        await confirm(page, "Costs Kira 2 gp")
        await expect(page.locator("#proposals")).to_contain_text("Rope")
        game.do("accept Kira")
        await button(page, re.compile("^Silver rings")).tap()
        await button(page, "Give…").tap()
        await field(page, "Dorn").check()
        await field(page, "How many").fill("2")
        await confirm(page, "Dorn")
        assert (things("Kira"), things("Dorn")) == ({"Silver rings": 1, "Rope": 2}, {"Silver rings": 2})

        await button(page, "Sheet").tap()
        await button(page, "Change the sheet").tap()
        for number in ("Level", "Dexterity", "Wisdom"):
            await button(page, f"Raise {number}").tap()
        await button(page, "More options").tap()
        await page.locator("#form summary", has_text="Proficient").tap()
        await page.get_by_role("group", name="Proficient").get_by_label(re.compile("Smith")).check()
        await field(page, "Another weapon").fill("Sling")
        await field(page, "Its damage").first.fill("1d4")
        await confirm(page, "The GM is asked first")
        assert len(game.state.requests) == 1
        game.do("accept Kira")
        kira = sheet("Kira")
        assert (kira.level, kira.abilities["dex"], kira.abilities["wis"]) == (5, 17, 11)
        assert {"stealth", "perception"} < set(kira.tiers)
        assert {each.name for each in kira.powers} == {"Rapier", "Sneak Attack", "Sling"}

        game.do("downtime Kira 10d")
        await button(page, "Tasks").tap()
        await button(page, "Make from a recipe").tap()
        await choose(page, "Recipe", "Dagger")
        await confirm(page, "Costs Kira 1 gp")
        game.do("advance 10d")
        assert things("Kira")["Dagger"] == 1

        await button(page, "Log").tap()
        await button(page, "Whisper").tap()
        await field(page, re.compile("GM")).check()
        await page.locator("#form textarea").fill("Dorn is a spy")
        await confirm(page)
        assert "Dorn is a spy" in game.text("log") and "spy" not in game.text("as Dorn log")
    finally:
        await served.close()


async def test_a_planners_card_equals_the_task_that_it_starts(site, browse):
    game = site.game
    game.do("pay Brann +200sp\nrecipe Shield craft item price=30sp materials=10sp\ndowntime Brann 90d")
    page = await browse(site.link("Brann"))
    await button(page, "Tasks").tap()
    for way in ("Roll", "Take 10"):
        purse = game.connect().view().characters[game.id_of("Brann")].goods.worth
        await button(page, "Make from a recipe").tap()
        card = page.locator(".ways label").filter(has=page.get_by_text(way, exact=True))
        await card.tap()
        await expect(page.locator(".ways [checked]")).to_have_value(way.lower())
        facts = dict(each.split("\n") for each in await card.locator(".facts > span").all_inner_texts())
        await confirm(page, f"Costs Brann {facts['Cost']}")
        view = game.connect().view()
        (task,) = (each for each in view.tasks if each.status == "working")
        started = task.target, short_span(task.length), f"{task.chance:.0%}"
        assert (facts["Target"], facts["Attempt"], facts["Success"]) == started
        assert (game.state.tasks[task.id].check.take == 10) == (way == "Take 10")
        assert worth_text(game.table.rules, purse - view.characters[task.who].goods.worth) == facts["Cost"]
        game.do("drop task Shield")


async def test_a_player_looks_up_a_feature_from_its_row(new_game, browse):
    served = Served(new_game("add Dorn class=barbarian level=3", "5e"))
    try:
        page = await browse(served.link("Dorn"))
        await tap(page, "Sheet")
        await tap(page, re.compile("^Danger Sense"))
        await expect(page.get_by_text("Barbarian, level 2")).to_be_visible()
    finally:
        await served.close()
