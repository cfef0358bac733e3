"""Who the page's server answers, and what it keeps from them."""

import asyncio
import re
import socket
import subprocess
import sys

import aiohttp
import msgspec
import pytest

from remote.openssh import until
from session_tui.commands.hosting import REMOTE_GM, Endpoint, Entrances
from session_tui.remote import invites, limits
from session_tui.remote.invites import InviteFile
from session_tui.remote.web import gate, server
from session_tui.remote.web.forms import GONE
from session_tui.remote.web.reception import NO_INVITE, NO_LINK
from session_tui.remote.web.visit import NOT_UNDERSTOOD

FRONT = Entrances(https=Endpoint("table.example.org"))
OWN = {"Host": "192.168.1.20:8323", "Origin": "http://192.168.1.20:8323"}
PROXIED = {"Host": "table.example.org", "Origin": "https://table.example.org", "X-Forwarded-For": "203.0.113.9"}


@pytest.mark.parametrize(
    ("peer", "headers", "entrances", "objection"),
    [
        ("192.168.1.7", OWN, Entrances(), ""),
        ("::ffff:10.0.0.7", OWN, Entrances(), ""),
        ("100.101.102.103", OWN, Entrances(), ""),
        ("fd00::7", {"Host": "[fd00::1]:8323", "Origin": "http://[fd00::1]:8323"}, Entrances(), ""),
        ("::1", {"Host": "LocalHost:8323", "Origin": "http://localhost:8323"}, Entrances(), ""),
        ("10.0.0.7", {"Host": "gm.lan", "Origin": "http://gm.lan"}, Entrances(address=Endpoint("gm.lan")), ""),
        ("127.0.0.1", PROXIED, FRONT, ""),
        ("127.0.0.1", PROXIED, Entrances(address=Endpoint("table.example.org")), ""),
        ("127.0.0.1", PROXIED | {"Host": "localhost:8323"}, FRONT, ""),
        ("203.0.113.9", OWN, Entrances(), gate.ONLY_NEARBY),
        ("::ffff:203.0.113.9", OWN, Entrances(), gate.ONLY_NEARBY),
        ("2001:db8::9", OWN, Entrances(), gate.ONLY_NEARBY),
        ("", OWN, Entrances(), gate.ONLY_NEARBY),
        ("203.0.113.9", PROXIED, FRONT, gate.ONLY_NEARBY),
        ("127.0.0.1", OWN | {"X-Forwarded-For": "203.0.113.9"}, Entrances(), gate.ONLY_NEARBY),
        ("127.0.0.1", PROXIED | {"X-Forwarded-Proto": "http"}, FRONT, gate.ONLY_NEARBY),
        ("10.0.0.7", {"Host": "other.example", "Origin": "http://other.example"}, FRONT, gate.UNKNOWN_NAME),
        ("10.0.0.7", {"Host": "printer.local", "Origin": "http://printer.local"}, FRONT, gate.UNKNOWN_NAME),
        ("10.0.0.7", {"Host": "203.0.113.1", "Origin": "http://203.0.113.1"}, FRONT, gate.UNKNOWN_NAME),
        ("10.0.0.7", OWN | {"Host": "a@192.168.1.20"}, FRONT, gate.UNKNOWN_NAME),
        ("10.0.0.7", OWN | {"Host": "192.168.1.20:1; script-src *"}, FRONT, gate.UNKNOWN_NAME),
        ("10.0.0.7", {}, Entrances(), gate.UNKNOWN_NAME),
        ("10.0.0.7", OWN | {"Origin": "http://192.168.1.20:9000"}, FRONT, gate.OTHER_SITE),
        ("10.0.0.7", OWN | {"Origin": "null"}, FRONT, gate.OTHER_SITE),
        ("10.0.0.7", {"Host": OWN["Host"]}, FRONT, gate.OTHER_SITE),
        ("127.0.0.1", {"Host": "table.example.org", "Origin": "http://table.example.org"}, FRONT, gate.OTHER_SITE),
    ],
)
def test_the_gate_judges_peer_host_and_origin(peer, headers, entrances, objection):
    """The addresses are only text here. Nothing is sent to them."""
    assert gate.objection(peer, headers, entrances, opens_socket=True) == objection


async def test_without_a_link_there_are_only_fixed_files_under_a_strict_policy(served):
    served.link("Mira")
    for path in (*server.FILES, "/nothing", "/static/page.js", "/table"):
        async with served.http.get(served.origin + path, headers={"Origin": served.origin}) as response:
            assert response.status == (200 if path in server.FILES else 404)
            assert not re.search("Mira|Test|Worldgate", await response.text())
            policy = response.headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none';") and "unsafe" not in policy
            assert response.headers["Referrer-Policy"] == "no-referrer"
    assert (await served.http.post(served.origin, data=b"say hi")).status == 405
    assert (await served.http.get(served.origin, headers={"Host": "other.example"})).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await served.open(Origin="http://other.example")


async def test_only_the_newest_whole_link_opens_a_seat(served):
    old = served.link("Mira")
    invite = served.game.do("invite Mira")["invite"]
    secret = invite["link"].partition("#")[2]
    for wrong in (old, f"#{secret[:-1]}", f"#{secret.swapcase()}", f"#{invite['passphrase']}"):
        client = await served.knock(wrong)
        assert await client.until("goodbye") == {"goodbye": NO_INVITE, "is_broken": True}
        assert len(client.frames) == 1 and await client.is_closed()
    assert "Mira" in (await served.join(invite["link"])).shows("banner")


async def test_only_the_pages_own_request_with_a_good_link_gets_a_cookie(served):
    secret, own = served.link("Mira").partition("#")[2], {"Origin": served.origin}

    async def keep(**headers):
        return await served.http.post(f"{served.origin}/table", headers=headers)

    for wrong in ({"X-Link": secret}, {"X-Link": secret, "Origin": "http://other.example"}, own, own | {"X-Link": "é"}):
        refused = await keep(**wrong)
        assert (refused.status, "Set-Cookie" in refused.headers) == (403, False)
    (cookie,) = (await keep(**own, **{"X-Link": secret})).cookies.values()
    assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "Strict", "/table")
    sent = {"Cookie": f"{cookie.key}={cookie.value}"}
    assert "Mira" in (await served.join("#", **sent)).shows("banner")
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await served.open(Origin="http://other.example", **sent)
    served.game.do("revoke Mira")
    assert (await (await served.knock("#", **sent)).until("goodbye"))["goodbye"] == NO_INVITE


async def test_a_page_can_do_only_what_its_seat_is_offered(served):
    served.game.do("npc Lurker +1 hidden\nitem Brann Rope")
    player, watcher, id_of = await served.join("Mira"), await served.join("watch"), served.game.id_of
    before = served.table.campaign.head
    for client, thing, name in (
        (player, {"sort": "character", "key": id_of("Brann")}, "party.remove"),
        (player, {"sort": "character", "key": id_of("Lurker")}, "character.attack"),
        (player, {"sort": "item", "key": "Rope", "holder": id_of("Brann")}, "inventory.use"),
        (player, {"sort": "clock"}, "table.advance"),
        (player, {"sort": "task", "key": "nothing"}, "tasks.drop"),
        (watcher, {"sort": "table"}, "table.say"),
    ):
        answer = await client.tap("do", wish={"thing": thing, "name": name, "answers": {"text": "hi"}}, cost="")
        assert GONE in answer["form"]
    assert served.table.campaign.head == before


async def test_a_link_is_kept_only_as_a_hash(served, home, caplog):
    caplog.set_level("DEBUG")
    link = served.link("Mira")
    await (await served.join(link)).run("say hello")
    secret = link.partition("#")[2]
    assert len(secret) == 22 and secret not in caplog.text
    assert [path for path in home.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()] == []


@pytest.mark.parametrize(
    ("line", "farewell", "may_return"),
    [
        ("revoke Mira", "ended your invite", False),
        ("invite Mira", "a new invite", False),
        ("remove Mira", "no longer in this game", False),
        ("kick Mira", "disconnected you", True),
    ],
)
async def test_ending_an_invite_closes_its_pages_at_once(served, line, farewell, may_return):
    link = served.link("Mira")
    client = await served.join(link)
    served.game.do(f"{line}\nsay After")
    goodbye = await client.until("goodbye")
    assert farewell in goodbye["goodbye"] and not goodbye["comes_back"]
    assert await client.is_closed() and "After" not in "".join(client.frames)
    await (await served.knock(link)).until("joined" if may_return else "goodbye")


async def test_no_gm_seat_is_served_even_if_the_invites_say_so(served):
    assert served.game.do("invite gm")["invite"]["link"] is None
    InviteFile(served.table.campaign.id).write([invites.with_passphrase("gm", REMOTE_GM, "a", "b" * 22)])
    assert (await (await served.knock("#" + "b" * 22)).until("goodbye"))["goodbye"] == NO_INVITE


async def test_an_invite_from_before_links_keeps_its_passphrase_and_opens_no_page(served):
    made = invites.with_passphrase("mira", served.game.seat("Mira"), "hobafo-godizu")
    released = {name: value for name, value in msgspec.to_builtins(made).items() if name != "link_digest"}
    InviteFile(served.table.campaign.id).write([])
    invites.private_file("invites", served.table.campaign.id).write_bytes(msgspec.json.encode([released]))
    served.link("Brann")
    assert InviteFile(served.table.campaign.id).read()[0].takes_passphrase("hobafo-godizu")
    assert (await (await served.knock("#")).until("goodbye"))["goodbye"] == NO_LINK


async def test_a_page_has_only_its_seats_rights(served):
    player, watcher = await served.join("Mira"), await served.join("watch")
    before = served.table.campaign.head
    for line in ("undo", "as Brann say hi", "invite gm", "host off", "check Brann str", "export party x.csv"):
        assert not (await player.run(line))["ok"], line
    assert not (await watcher.run("say hi"))["ok"]
    assert not (await watcher.tap("save", title="Notes", text="hi"))["ok"]
    assert served.table.campaign.head == before


@pytest.mark.parametrize("sent", ["{", "[]", '{"kind": "do"}', '{"kind": "say"}', '{"kind": "look", "tab": "\\ud800"}'])
async def test_a_message_that_is_not_understood_ends_only_that_page(served, sent):
    other, seated, stranger = await served.join("Brann"), await served.join("Mira"), await served.open()
    for client in (seated, stranger):
        await client.stream.send_str(sent)
        assert (await client.until("goodbye"))["goodbye"] == NOT_UNDERSTOOD
    assert (await other.run("say still here"))["ok"]


async def test_a_long_line_is_refused_and_a_huge_message_ends_the_connection(served):
    client = await served.join("Mira")
    assert "4,000" in (await client.run("say " + "a" * 5000))["reply"]
    await client.send("line", number=9, line="a" * limits.MAX_MESSAGE_BYTES)
    assert await client.is_closed()
    await until(lambda: served.connected == [])


async def test_messages_past_the_allowance_wait(served, monkeypatch):
    client, waits, spend = await served.join("Mira"), [], limits.RateLimit.spend
    monkeypatch.setattr(limits.RateLimit, "spend", lambda *given: waits.append(spend(*given)) or 0)
    monkeypatch.setattr(limits, "time", type("Stopped", (), {"monotonic": lambda: 1e9}))
    for _ in range(62):
        await client.send("ping")
        await client.until("pong")
    assert max(waits[:100]) == 0 < max(waits)


async def test_a_seat_has_three_pages_and_the_oldest_gives_way(served):
    link = served.link("Mira")
    first, *rest = [await served.join(link) for _ in range(4)]
    assert "somewhere else" in (await first.until("goodbye"))["goodbye"]
    assert [(await client.run("roll d6"))["ok"] for client in rest] == [True] * 3


async def test_silent_connections_make_room_and_time_out_while_a_seat_stays(served, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WITHOUT_LINK", 4)
    silent = [await asyncio.open_connection("127.0.0.1", served.port) for _ in range(6)]
    assert await asyncio.wait_for(silent[0][0].read(), 60) == b""
    monkeypatch.setattr(limits, "LINK_SECONDS", 0.5)
    client = await served.join("Mira")
    silent.append(await asyncio.open_connection("127.0.0.1", served.port))
    assert await asyncio.wait_for(silent[-1][0].read(), 60) == b""
    assert (await client.run("say hi"))["ok"]
    for _, writer in silent:
        writer.close()


async def test_web_off_closes_the_port_and_the_pages_and_leaves_ssh(served):
    link = served.link("Mira")
    client = await served.join(link)
    served.game.do("host web=off")
    assert (await client.until("goodbye"))["comes_back"] and served.table.hosting.address
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", served.port))
    served.game.do(f"host web={served.port}\nhost off\nhost bind=127.0.0.1 port=0")
    await served.join(link)


def test_nothing_for_the_page_or_the_relay_is_loaded_until_it_is_asked_for(game):
    game.close()
    program = """
import asyncio, sys
from pathlib import Path
from session_tui.cli.playing import open_table
from session_tui.game.seat import GM
import session_tui.screens.app

def loaded():
    names = ("aiohttp", "jinja2", "segno", "session_tui.remote.web", "session_tui.remote.relay")
    print(*(name for name in names if name in sys.modules))

async def main(table):
    for line in ("status", "host bind=127.0.0.1 port=0", "invite Mira", "host web=0"):
        assert table.send(GM, line).ok
        loaded()
    await table.wind_down()

asyncio.run(main(open_table(Path(sys.argv[1]))))
"""
    done = subprocess.run([sys.executable, "-c", program, game.folder], capture_output=True, text=True, timeout=60)
    assert done.stdout.splitlines() == ["", "", "segno", "aiohttp jinja2 segno session_tui.remote.web"], done.stderr
