"""The planner, worked with the arrows, Enter, Esc, names and numbers."""

import re

import pytest
from sitting import as_gm, as_guest

from session_tui.rules.spans import short_span
from session_tui.text import percent

SMITHS = """
add Mira level=4 int=1 craft=3 purse=90sp
add Brann level=4 int=2 master=craft craft=9 purse=90sp
task Letter Mira int 5 time=1h
"""


@pytest.fixture
def smiths(new_game):
    return new_game(SMITHS)


def cursor(sitter):
    return next(row for row in sitter.rows if row.startswith("│ ›"))


async def go_to(sitter, label):
    for _ in range(40):
        if label in cursor(sitter)[:42]:
            return
        await sitter.press("<down>")
    raise AssertionError(sitter.text)


async def plan_a_sword(sitter):
    await sitter.press("Sword")
    for label, typed in (("Skill", "craft"), ("Use", "item"), ("Price", "20"), ("Coin", "sp")):
        await go_to(sitter, label)
        await sitter.press(typed)
    await go_to(sitter, "Masterwork")
    await sitter.press("<right>", "<enter>")


async def open_planner(gm):
    await gm.press("3", "<end>", "<up>", "<enter>", "<enter>")


def marked_figures(sitter):
    return re.split(r"\s{2,}", sitter.row("▶").strip("│▶ "))


async def assert_it_starts_what_is_marked(sitter, game):
    shown = marked_figures(sitter)
    assert not re.search(r"\w=", "\n".join(row for row in sitter.rows if row[0] in "│╭╰")), sitter.text
    await sitter.press("<enter>")
    task = next(task for task in game.connect().view().tasks if task.title == "Sword")
    assert shown[1:4] == [task.target, short_span(task.length), percent(task.chance)]
    return task


async def fill_in(gm, *answers):
    for label, typed in answers:
        await go_to(gm, label)
        await gm.press(typed)


async def test_a_masterwork_sword_is_planned_and_made(smiths):
    async with as_gm(smiths) as gm:
        await open_planner(gm)
        assert "[Brann]" in gm.text
        await plan_a_sword(gm)
        await go_to(gm, "Way")
        await gm.press("take 10, ease 2")
        await assert_it_starts_what_is_marked(gm, smiths)
        assert "Sword" in gm.selected
        for _ in range(2):
            await gm.press("<end>", "<enter>", "<enter>")
        (sword,) = smiths.connect().view().characters[smiths.id_of("Brann")].goods.items
        assert (sword.name, "masterwork" in sword.qualities) == ("Sword", True)


@pytest.mark.parametrize("steps", (0, 1, 2, 5))
async def test_the_marked_figures_are_those_of_the_task_that_starts(smiths, steps):
    async with as_gm(smiths) as gm:
        await open_planner(gm)
        await plan_a_sword(gm)
        await go_to(gm, "Way")
        await gm.press(*["<right>"] * steps)
        label = marked_figures(gm)[0]
        task = await assert_it_starts_what_is_marked(gm, smiths)
        assert bool(task.helpers) == ("Aid" in label)


async def test_a_way_of_ones_own_has_its_own_figures(smiths):
    async with as_gm(smiths) as gm:
        await open_planner(gm)
        await plan_a_sword(gm)
        await go_to(gm, "More")
        await gm.press("helpers", "<enter>", "Mira", "<enter>")
        await go_to(gm, "Instead of")
        await gm.press("take 10")
        assert marked_figures(gm)[0].startswith("Take 10, aid")
        await assert_it_starts_what_is_marked(gm, smiths)


async def test_an_ease_that_is_entered_after_a_way_was_chosen_counts(smiths):
    async with as_gm(smiths) as gm:
        await open_planner(gm)
        await plan_a_sword(gm)
        await go_to(gm, "Way")
        await gm.press("take 10, ease 1", "<pageup>", "<pageup>")
        await go_to(gm, "Ease")
        await gm.press("2")
        assert marked_figures(gm)[0] == "Roll, ease 2"
        await assert_it_starts_what_is_marked(gm, smiths)


async def test_it_opens_from_a_heros_own_row_and_esc_changes_nothing(smiths):
    before = smiths.state
    async with as_gm(smiths) as gm:
        await gm.press("1", "<enter>", "start a task", "<enter>")
        await plan_a_sword(gm)
        assert "90% by" in gm.text
        await gm.press("<escape>")
        assert "90% by" not in gm.text
        assert smiths.state == before


async def test_a_player_proposes_what_they_have_planned(smiths):
    async with as_guest(smiths, smiths.seat("Brann")) as brann:
        await brann.press("3", "<enter>", "<enter>")
        await plan_a_sword(brann)
        assert "90% by" in brann.text
        await brann.press("<enter>")
        assert all(part in brann.selected for part in ("Sword", "proposed"))


async def test_each_way_has_its_chance_of_beating_the_deadline_and_a_price_is_no_error_before_it_is_reached(smiths):
    smiths.do("remind 12d Raid")
    async with as_gm(smiths) as gm:
        await open_planner(gm)
        await gm.press("Sword")
        await fill_in(gm, ("Skill", "craft"), ("Use", "item"))
        assert not any(field.error for field in gm.app.screen.filling.view.fields)
        await fill_in(gm, ("Price", "20"), ("Coin", "sp"))
        way = smiths.do("plan Brann craft item price=20sp")["plans"][0]
        assert marked_figures(gm)[3:5] == [percent(way["chance"]), percent(way["ruin"])]
        assert percent(way["in_time"]) in marked_figures(gm)[6:] and "In time for Raid, Day 13" in gm.text


async def test_a_unit_stays_under_a_field_that_came_out_from_under_more(smiths):
    async with as_gm(smiths) as gm:
        await open_planner(gm)
        await gm.press("Wages")
        await fill_in(gm, ("Skill", "craft"), ("Use", "earn"))
        await go_to(gm, "Keep at it for")
        await gm.press("<down>")
        assert "Counted in" in cursor(gm) and "[Days]" in cursor(gm)
