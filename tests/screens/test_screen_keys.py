"""The order of keys in a burst, and the mouse."""

import asyncio

import pytest
from session_tui.screens.keyboard.order import OrderedApp
from sitting import as_gm, sitting
from textual import events
from textual.screen import Screen
from textual.widgets import Input


class Vanishing(Input):
    async def on_key(self, event):
        if event.key == "x":
            self.remove()
            await asyncio.sleep(0)


class TwoInputs(OrderedApp):
    async def on_mount(self):
        await self.push_screen(Screen())
        await self.screen.mount(Vanishing(), Input(id="lasting"))
        self.screen.set_focus(self.screen.query_one(Vanishing))


async def test_keys_go_on_after_a_marker_is_sent_to_a_widget_that_is_being_removed(monkeypatch):
    arrivals, send = [], OrderedApp._send_marker

    async def noted(app, target):
        arrivals.append(await send(app, target))
        return arrivals[-1]

    monkeypatch.setattr(OrderedApp, "_send_marker", noted)
    async with sitting(TwoInputs()) as sitter:
        await sitter.press("axbc")
        assert sitter.app.screen.query_one("#lasting").value == "bc"
    assert False in arrivals


async def test_a_burst_crosses_menus_dialogs_a_search_and_the_prompt(game):
    async with as_gm(game) as gm:
        await gm.press(
            *("<down>", "<enter>", "wound", "<enter>", "ser", "<enter>", ":heal brann", "<enter>", "<escape>"),
            *("/teth", "<enter>", "<enter>", "bench", "<enter>", "/mira", "<enter>", "csneak", "<enter>"),
        )
        lines = [entry.command for entry in game.table.campaign.newest_first()][3::-1]
        assert [each.lower() for each in lines] == [
            "wound brann serious",
            "heal brann",
            "bench teth",
            "check mira sneak",
        ]


@pytest.mark.parametrize("name", ["left_shift", "right_control", "caps_lock"])
async def test_a_modifier_by_itself_is_no_key(game, name):
    async with as_gm(game) as gm:
        await gm.press(":zzz", "<enter>", f"<{name}>", "Note")
        assert gm.prompt == "Note"


async def test_edits_are_undone_and_redone_a_word_at_a_time(game):
    async with as_gm(game) as gm:
        await gm.press(":note one two", "<ctrl+u>", "<ctrl+z>")
        assert gm.prompt == "note one two"
        await gm.press("<ctrl+z>")
        assert gm.prompt == "note one"
        await gm.press("<ctrl+y>")
        assert gm.prompt == "note one two"


async def test_text_is_selected_with_the_mouse_and_offered_to_the_clipboard(demo):
    async with as_gm(demo) as gm:
        x, y = gm.place_of("ducks behind")
        for kind, offset in ((events.MouseDown, 0), (events.MouseMove, 11), (events.MouseUp, 11)):
            gm.point(kind, x + offset, y)
        await gm.press("<ctrl+c>")
        assert gm.app.clipboard.strip() == "ducks behind"
        assert "Asked your terminal to copy it" in gm.text
        assert "Leave the table?" not in gm.text


async def test_a_row_lights_up_under_the_mouse_and_a_double_click_opens_it(game):
    async with as_gm(game) as gm:
        x, y = gm.place_of("Brann")
        plain = gm.strips[y].crop(x, x + 1)
        gm.point(events.MouseMove, x, y)
        await gm.settle()
        assert next(iter(gm.strips[y].crop(x, x + 1))).style.bgcolor != next(iter(plain)).style.bgcolor
        await gm.click("Brann", times=2)
        assert "Brann · type to narrow" in gm.text


async def test_a_long_list_has_a_scrollbar_that_moves_it_and_not_the_selection(new_game):
    async with as_gm(new_game("".join(f"add Hero{n}\n" for n in range(60)) + "fight")) as gm:
        rows = gm.table.tab.tree_list
        first, bar = rows.current, rows.vertical_scrollbar.region
        for kind in (events.MouseDown, events.MouseUp):
            gm.point(kind, bar.x, bar.bottom - 1)
        async with asyncio.timeout(10):
            while not rows.scroll_y:
                await asyncio.sleep(0.01)
        await gm.settle()
        assert rows.current.key == first.key


async def test_the_footer_follows_the_focus_and_its_keys_can_be_clicked(demo):
    async with as_gm(demo) as gm:
        await gm.click("n next")
        assert demo.status()["fight"]["turn"] == "Teth"
        await gm.click(": type")
        assert gm.rows[-1].startswith(" enter run  tab complete")
        await gm.click("esc back")
        await gm.click("? help")
        await gm.click("esc close")
        assert gm.app.screen is gm.table
