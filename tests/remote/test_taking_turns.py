"""No seat holds up the table, and none that leaves mid-command damages it."""

import asyncio
import threading

import pytest
from openssh import PATIENCE, until

from session_tui.commands.hosting import WATCHER
from session_tui.connection import CUT_OFF, Connection
from session_tui.game.time import clock
from session_tui.remote.broadcast import Broadcast


class Gate:
    """Holds a function in its thread until the test lets it go on."""

    def __init__(self, function):
        self.function, self.waiting, self.finished, self.opened = function, 0, 0, threading.Event()

    def __call__(self, *arguments, **named):
        assert threading.current_thread() is not threading.main_thread()
        self.waiting += 1
        self.opened.wait(PATIENCE)
        try:
            return self.function(*arguments, **named)
        finally:
            self.finished += 1


@pytest.mark.parametrize("line", ["log guard", "LO guard", "\ufeffló-g guard"])
async def test_searches_take_no_lock_and_share_one_thread(game, monkeypatch, line):
    gate = Gate(game.table.campaign.newest_first)
    monkeypatch.setattr(game.table.campaign, "newest_first", gate)
    searches = [asyncio.create_task(Connection(game.table, WATCHER).submit(line)) for _ in range(3)]
    await until(lambda: gate.waiting)
    assert (await game.connect().submit("Guard shaken 3r")).ok
    assert (await game.connect("Mira").submit("say hello")).ok
    assert gate.waiting == 1
    gate.opened.set()
    for reply in await asyncio.gather(*searches):
        assert "Guard gains shaken (18s)" in reply.text
    assert game.status()["characters"]["Guard"]["effects"] == ["shaken"]


@pytest.mark.parametrize("how", ["cancelled", "cut"])
async def test_a_seat_that_drops_mid_command_changes_nothing_and_blocks_nobody(game, monkeypatch, how):
    gate = Gate(clock.advance)
    monkeypatch.setattr(clock, "advance", gate)
    leaver = game.connect()
    advancing = asyncio.create_task(leaver.submit("advance 3d"))
    await until(lambda: gate.waiting)
    following = asyncio.create_task(game.connect().submit("pay Mira +5cp"))
    advancing.cancel() if how == "cancelled" else leaver.cut()
    gate.opened.set()
    assert (await following).ok
    await until(lambda: gate.finished)
    game.reopen()
    assert (game.status()["clock"], game.status()["characters"]["Mira"]["purse"]) == (0, {"cp": 5})


async def test_a_command_that_was_waiting_when_its_seat_was_cut_is_refused(game):
    mira = game.connect("Mira")
    async with game.table.turn_to_write:
        waiting = asyncio.create_task(mira.submit("say too late"))
        await asyncio.sleep(0)
        mira.cut()
    assert (await waiting).error == CUT_OFF
    assert "too late" not in game.text("log")


async def test_the_gm_hears_first_and_players_miss_and_repeat_nothing(game):
    heard, broadcast = [], Broadcast()
    mira, gm = Connection(game.table, game.seat("Mira"), later=broadcast.add), game.connect()
    mira.listen(lambda _, lines: heard.extend(("Mira", line.text) for line in lines))
    gm.listen(lambda _, lines: heard.extend(("GM", line.text) for line in lines))
    game.do("say one\nsay two")
    assert heard == [("GM", "GM says: one"), ("GM", "GM says: two")]
    assert not any(mira.history("says"))
    await until(lambda: len(heard) == 4)
    assert heard[2:] == [("Mira", "GM says: one"), ("Mira", "GM says: two")]
    await mira.submit("say three")
    assert heard[-1] == ("Mira", "Mira says: three")


async def test_a_seat_that_fails_to_hear_keeps_no_other_from_hearing(game):
    heard, broadcast = [], Broadcast()
    broken, sound = (Connection(game.table, game.seat(name), later=broadcast.add) for name in ("Mira", "Brann"))
    broken.listen(lambda _, lines: lines and 1 / 0)
    sound.listen(lambda _, lines: heard.extend(lines))
    game.do("say hello")
    await until(lambda: heard)


async def test_seats_hear_even_while_the_gm_never_pauses(game):
    heard, broadcast = [], Broadcast()
    for name in ("Mira", "Brann", "Teth"):
        seat = Connection(game.table, game.seat(name), later=broadcast.add)
        seat.listen(lambda _, lines, name=name: lines and heard.append(name))
    async with asyncio.timeout(PATIENCE):
        while len(set(heard)) < 3:
            game.do("say More")
            await asyncio.sleep(0)
