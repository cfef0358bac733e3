"""The keys that were released, their order in a burst, and the mouse."""

import asyncio
import json
from collections import Counter
from pathlib import Path

import pytest
from session_tui.screens.app import LocalApp
from session_tui.screens.keyboard.keys import BY_ID, KEYS, PLACES
from session_tui.screens.keyboard.order import OrderedApp
from session_tui.screens.start import StartScreen
from session_tui.screens.table import TableScreen
from session_tui.screens.tabs.catalog import tabs_for
from sitting import as_gm, sitting
from textual import events
from textual.screen import Screen
from textual.widgets import Input

from session_tui.game.seat import GM, Seat
from support.game import told

RELEASED = [line.split() for line in Path(__file__).with_name("released_keys.txt").read_text().splitlines()[1:]]
TABS = {entry.load() for seat in (GM, Seat("player", "a"), Seat("watcher")) for entry in tabs_for(seat)}
OWNERS = [(TableScreen, ("table",)), (StartScreen, ("start",)), *((tab, tab.PLACES) for tab in TABS)]


def test_every_released_key_keeps_its_id_its_seats_and_its_strokes():
    assert len(RELEASED) > 80
    for key_id, access, *strokes in RELEASED:
        assert BY_ID[key_id].default.split() == strokes
        assert BY_ID[key_id].access == ("players" if key_id in ("table.undo", "tasks.drop") else access)


def test_a_stroke_has_no_more_meanings_than_it_was_released_with():
    """A newer key that shares a stroke is listed here with a key that means the same."""
    alike = {
        "party.add": "contests.add bestiary.new notebook.new inventory.add",
        "party.edit": "notebook.follow",
        "tasks.edit": "notebook.edit inventory.edit",
        "party.remove": "notebook.remove log.retract inventory.drop",
        "party.import": "notebook.import",
        "character.restore": "bestiary.more inventory.buy",
        "character.damage": "bestiary.fewer inventory.use",
        "character.hide": "notebook.show",
        "character.pay": "tasks.fill inventory.pay",
        "fight.initiative": "bestiary.edit notebook.rename",
        "fight.earlier": "tasks.earlier",
        "fight.later": "tasks.later",
        "fight.go": "notebook.go",
        "fight.odds": "bestiary.odds",
        "contests.concede": "tasks.grant inventory.give",
        "contests.settle": "inventory.sell_all",
        "rules.tick": "character.mark",
        "tasks.remind": "inventory.every",
    }
    known = {key_id for key_id, *_ in RELEASED} | {*alike, *" ".join(alike.values()).split()}
    for first, others in alike.items():
        for other in others.split():
            assert set(BY_ID[other].default.split()) <= set(BY_ID[first].default.split()), other
    users = Counter(stroke for key in KEYS for stroke in key.default.split())
    clashing = [key.id for key in KEYS if key.id not in known and any(users[s] > 1 for s in key.default.split())]
    assert clashing == ["tasks.accept", "tasks.accept_all"]  # They are yes, as in every question.


def test_every_key_is_bound_to_a_method_wherever_it_is_live():
    assert {place for _, places in OWNERS for place in places} == set(PLACES)
    for owner, places in OWNERS:
        declared = [binding for base in owner.__mro__ for binding in vars(base).get("BINDINGS", ())]
        for key in (key for key in KEYS if key.place in places):
            assert key.id in [binding.id for binding in declared], owner
            assert callable(getattr(owner, f"action_{key.action.partition('(')[0]}", None)), (owner, key.id)


async def test_every_released_key_is_live_on_its_tab(demo):
    live = set()
    async with as_gm(demo) as gm:
        for tab in "1234567":
            await gm.press(tab)
            live |= {each.binding.id for each in gm.app.screen.active_bindings.values()}
    async with sitting(LocalApp(None)) as gm:
        live |= {each.binding.id for each in gm.app.screen.active_bindings.values()}
    assert {key_id for key_id, *_ in RELEASED} - live == {"sheet.roll"}  # It is a player's.


async def test_any_character_can_be_a_key_two_can_swap_and_one_can_have_none(demo, home):
    own = {"table.next": ", é", "table.undo": "U", "table.redo": "u", "character.down": ""}
    (home / "settings.json").write_text(json.dumps({"keys": own}))
    async with as_gm(demo) as gm:
        await gm.press(",éDUUu")
        assert demo.status()["fight"]["turn"] == "Teth"
        assert "down" not in gm.row("14    Bandit 1")
        assert ", next" in gm.rows[-1]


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


async def test_a_burst_crosses_a_form_a_menu_the_palette_and_a_search(game):
    async with as_gm(game) as gm:
        await gm.press(
            *("iZed", "<tab>", "<tab>", "2", "<enter>", "wl", ";note", "<enter>", "one", "<enter>"),
            *("5/sneak", "<enter>", "c", "9", "<enter>"),
        )
        texts = [told(entry)[0].text for entry in game.table.campaign.newest_first()][2::-1]
        starts = ("Zed takes a light wound", "Note: one", "Zed · ")
        assert [text[: len(start)] for text, start in zip(texts, starts, strict=True)] == list(starts)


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
        assert "Edit Brann" in gm.text


async def test_a_long_list_has_a_scrollbar_that_moves_it_and_not_the_selection(new_game):
    async with as_gm(new_game("npc Rat x60 +1\nfight")) as gm:
        rows = gm.table.tab.people
        first, bar = rows.current, rows.vertical_scrollbar.region
        for kind in (events.MouseDown, events.MouseUp):
            gm.point(kind, bar.x, bar.bottom - 1)
        async with asyncio.timeout(10):
            while not rows.scroll_y:
                await asyncio.sleep(0.01)
        await gm.settle()
        assert rows.current == first
        assert "▶" not in gm.text


async def test_the_log_scrolls_back_to_its_first_line_and_forward_again(game):
    game.do("note oldest\n" + "note filler\n" * 90 + "note newest")
    async with as_gm(game) as gm:
        await gm.press("6", "<home>")
        await gm.appears("Note: oldest")
        await gm.press("<end>")
        assert "Note: newest" in gm.text


async def test_the_footer_follows_the_focus_and_its_keys_can_be_clicked(demo):
    async with as_gm(demo) as gm:
        await gm.click("n next")
        assert "Teth's turn" in gm.rows[2]
        await gm.click(": command")
        assert gm.rows[-1].startswith(" enter run  tab complete")
        await gm.click("esc back")
        await gm.click("? help")
        await gm.click("esc close")
        assert gm.app.screen is gm.table
