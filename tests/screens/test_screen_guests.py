import asyncio
import re

import pyte
import pytest
from session_tui.screens.app import remote_app
from session_tui.screens.keyboard.keys import KEYS
from sitting import as_gm, as_guest
from textual import events
from textual.driver import Driver

from session_tui.connection import Connection
from session_tui.game.seat import Seat
from session_tui.remote.host import Host

WATCHER, REMOTE_GM = Seat("watcher", remote=True), Seat("gm", remote=True)


class Wire:
    """A remote app on a driver that keeps what is written."""

    def __init__(self, game, seat):
        self.written = written = []

        class Recorder(Driver):
            write = staticmethod(written.append)
            start_application_mode = stop_application_mode = disable_input = staticmethod(lambda: None)

        self.app = remote_app(Connection(game.table, seat), Recorder)

    async def __aenter__(self):
        self.task = asyncio.create_task(self.app.run_async(size=(80, 24)))
        while "help" not in await self.sent():
            assert not self.task.done()
        return self

    async def __aexit__(self, *_):
        self.app.exit()
        await self.task

    async def sent(self, quiet=0.08):
        count = None
        while count != len(self.written):
            count = len(self.written)
            for _ in range(8):
                await asyncio.sleep(quiet / 8)
        text = "".join(self.written)
        self.written.clear()
        return text


async def test_a_player_sees_the_order_and_no_secret_on_any_tab(demo):
    async with as_guest(demo, demo.seat("Mira")) as mira:
        assert "Your turn" in mira.text
        for tab in "12345":
            await mira.press(tab, "<right>", "<down>", "<down>", "<right>")
            assert not any(secret in mira.text for secret in ("Lurker", "5/12", "Toll pass", "barge", "glancing", "◌"))


async def test_a_doubled_key_ends_only_their_own_turn(demo):
    async with as_guest(demo, demo.seat("Mira")) as mira:
        await mira.press(":next", "<enter>", "next", "<enter>")
        assert demo.status()["fight"]["turn"] == "Teth"
        assert "It is not your turn" in mira.text


async def test_arrows_and_enter_answer_a_request_and_a_defence(demo):
    async with as_guest(demo, demo.seat("Teth")) as teth:
        for line, keys in (("ask teth perceive 15", ["<enter>"]), ("attack band3 teth", ["<right>", "<enter>"])):
            demo.do(line)
            assert demo.state.requests
            await teth.settle()
            await teth.press(*keys)
            assert not teth.table.table.view.requests


async def test_chat_and_whispers_arrive(demo):
    async with as_guest(demo, demo.seat("Teth")) as teth:
        await teth.press("Duck!", "<enter>")
        demo.do("whisper teth Behind you\nwhisper mira Run")
        await teth.settle()
        assert "Duck!" in teth.text
        assert "Behind you" in teth.text
        assert "Run" not in teth.text


async def test_no_key_of_a_watcher_changes_anything(demo):
    before = demo.table.campaign.head
    async with as_guest(demo, WATCHER) as watcher:
        for tab in "12345":
            for stroke in {key.default.split()[0] for key in KEYS} - {"q"}:
                watcher.post(tab, stroke if len(stroke) == 1 else f"<{stroke}>", "<enter>", "<escape>", "<escape>")
        await watcher.press("2")
        assert "Mira's turn" in watcher.text
    assert demo.table.campaign.head == before


async def test_the_gm_previews_a_players_screen_read_only(demo):
    demo.do("ask mira perceive")
    before = demo.table.campaign.head
    async with as_gm(demo) as gm:
        await gm.press(
            "/player's screen", "<enter>", "mir", "<enter>", "ny:", "<enter>", "<tab>", "<enter>", "<escape>"
        )
        assert "This is what Mira sees" in gm.text
        assert "Lurker" not in gm.text
        assert not demo.table.present
        await gm.press("<escape>")
        assert "Lurker" in gm.text
        assert demo.table.campaign.head == before


async def test_a_remote_gm_has_no_way_to_the_hosts_files(demo, home):
    async with as_guest(demo, REMOTE_GM) as gm:
        await gm.press("/")
        labels = [entry.label for entry in gm.app.screen.entries]
        assert not [each for each in labels if re.search("import|export|screenshot", each, re.IGNORECASE)]
        await gm.press("theme", "<enter>", "nord", "<enter>", "q")
        assert "Campaigns" not in gm.text
        assert gm.app.theme == "nord"
    assert not (home / "settings.json").exists()


async def test_an_idle_seat_is_sent_nothing_and_leaving_frees_it(demo):
    async with Wire(demo, demo.seat("Teth")) as wire:
        wire.app.post_message(events.Key("colon", ":"))
        await wire.sent()
        demo.do("note a secret")
        assert await wire.sent(quiet=0.7) == ""
        assert demo.table.present
    assert not demo.table.present


async def test_turn_changes_cost_under_a_third_of_a_repaint_and_ring_once(demo):
    async with Wire(demo, demo.seat("Teth")) as wire:
        wire.app.refresh()
        full, turns = len((await wire.sent()).encode()), []
        for _ in range(7):
            demo.do("next")
            turns.append(await wire.sent())
    assert 0 < len("".join(turns).encode()) / 7 < full / 3
    assert [turn.count("\a") for turn in turns] == [1, 0, 0, 0, 0, 0, 0]


async def test_a_crash_is_logged_and_shown_to_nobody(demo, capfd, caplog):
    async with Wire(demo, demo.seat("Teth")) as wire:
        wire.app.screen.redraw = lambda: 1 / 0
        demo.do("next")
        await wire.task
        assert wire.app.return_code == 1
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivisionError" not in "".join([*wire.written, *capfd.readouterr()])
    assert not demo.table.present


@pytest.mark.parametrize("key", ["<ctrl+c>", "<ctrl+d>", "q"])
async def test_the_usual_keys_offer_to_leave(demo, key):
    async with as_guest(demo, WATCHER) as watcher:
        await watcher.press(key)
        assert "Leave the table?" in watcher.text


async def test_no_turn_costs_a_third_of_a_repaint_and_the_terminal_ends_up_right(new_game):
    heroes = "\n".join(f"add Hero{number} level=4" for number in range(7))
    game = new_game(f"{heroes}\nadd 山田太郎\nnpc Goblin x12 +2 hp=9\nfight")
    terminal = pyte.Screen(80, 24)
    stream = pyte.Stream(terminal)
    async with Wire(game, game.seat("Hero0")) as wire:
        await wire.sent()
        wire.app.refresh(layout=True)
        stream.feed(whole := await wire.sent())
        for _ in range(21):
            game.do("next")
            stream.feed(sent := await wire.sent())
            assert 0 < len(sent.encode()) < len(whole.encode()) / 3
            assert terminal.display == [strip.text for strip in wire.app.screen._compositor.render_strips()]


async def test_a_players_refusal_goes_when_play_moves_on(demo):
    async with as_guest(demo, demo.seat("Brann")) as brann:
        await brann.press(":next", "<enter>", "<escape>")
        assert "✗" in brann.text
        demo.do("next")
        await brann.settle()
        assert "✗" not in brann.text


async def test_the_gm_is_told_who_dropped_and_the_passphrase_goes_with_its_dialog(game):
    game.table.hosting = Host(game.table, remote_app)
    async with as_gm(game) as gm:
        await gm.press(":host bind=127.0.0.1 port=0", "<enter>")
        for name in ("Mira", "Brann", "Teth"):
            await gm.press(f":invite {name}", "<enter>")
            passphrase = re.search(r"\w+(-\w+){2,}", gm.text)[0]
            await gm.press("<escape>", "<escape>")
            assert passphrase not in gm.text
        seats = [Connection(game.table, game.seat(name)) for name in ("Mira", "Brann", "Teth")]
        for seat in seats:
            seat.listen(lambda *_: None)
        seats[1].close()
        await gm.settle()
        assert "● 2/3" in gm.rows[0]
        assert "Brann has dropped out" in gm.text
        await game.table.wind_down()
