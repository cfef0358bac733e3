"""The words web, address= and via=: what is remembered, and what invites then say."""

import socket

import pytest
import segno
from hosted import Probe

from session_tui.commands.hosting import REMOTE_GM, Endpoint, Entrances
from session_tui.commands.verbs.hosting.host_words import changed_entrances
from session_tui.remote.host import Host
from session_tui.remote.web import gate


async def test_the_page_and_the_address_are_remembered_outside_the_save(hosted):
    game = hosted.game
    game.do("host web=0 address=Table.Example.org:4000")
    port = game.table.hosting.entrances.web
    await game.table.wind_down()
    assert [path for path in game.folder.rglob("*") if path.is_file() and b"example.org" in path.read_bytes()] == []
    game.table.hosting = Host(game.table, Probe)
    invite = game.do("invite Mira")["invite"]
    assert invite["command"] == "ssh -p 4000 mira@table.example.org"
    assert invite["link"].startswith("https://table.example.org/#")
    assert f"port {port} here" in game.text("host bind=127.0.0.1 port=0")
    socket.create_connection(("127.0.0.1", port)).close()
    game.do("host web=off address=off")
    assert Host(game.table, Probe).entrances == Entrances()


@pytest.mark.parametrize(
    ("address", "ssh", "link", "note"),
    [
        ("off", "127.0.0.1", "http://127.0.0.1:", "127.0.0.1 works only on this machine"),
        ("192.168.1.20", "192.168.1.20", "http://192.168.1.20:", "192.168.1.20 works only on this network"),
        ("fd00::1", "fd00::1", "http://[fd00::1]:", "works only on this network"),
        ("gm.local", "gm.local", "http://gm.local:", "gm.local works only on this network"),
        ("203.0.113.5", "203.0.113.5", "http://127.0.0.1:", "The page works only on this machine"),
        ("https://t.example.org:443/", "127.0.0.1", "https://t.example.org/#", "needs your HTTPS tunnel"),
        ("https://t.example.org:8443", "127.0.0.1", "https://t.example.org:8443/#", "this works too: http://127"),
    ],
)
async def test_an_invite_gives_the_address_and_says_how_far_it_reaches(hosted, address, ssh, link, note):
    hosted.game.do(f"host web=0 address={address}")
    reply = hosted.game.do("invite Mira")
    invite = reply["invite"]
    assert invite["command"].endswith(f"mira@{ssh}") and invite["reach"]["address"] == ssh
    assert invite["link"].startswith(link) and invite["link"] in invite["message"]
    assert note in "\n".join(reply["text"])


async def test_the_qr_code_is_the_link_and_leaves_room_in_80x24(hosted):
    hosted.game.do("host web=0 address=192.168.100.200")
    invite = hosted.invite("Mira")
    rows = invite["qr"]
    assert (len(rows[0]), len(rows)) == (33, 17)
    dark = [[cell not in light for cell in row] for row in rows for light in ("█▀", "█▄")]
    code = segno.make_qr(invite["link"], error="l").matrix_iter(border=2)
    assert dark[:-1] == [list(map(bool, row)) for row in code]


async def test_without_the_page_an_invite_says_how_to_start_it_and_a_key_gets_no_link(hosted, clients):
    assert "The link works once you use host web." in hosted.game.text("invite Mira")
    assert hosted.invite(f'Mira key="{clients.new_key()}.pub"')["link"] is None


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("via=-oProxyCommand=x", "not a relay"),
        ("via=me@-x", "not a relay"),
        ('via="me@a b"', "not a relay"),
        ("via=me@relay:99999", "port"),
        ("address=http://a.example", "not an address"),
        ("address=https://a.example/table", "not an address"),
        ("address=me@a.example", "not an address"),
        ("web=many", "port"),
        ("web web=off", "not both"),
        ("off web", "“web” does not belong"),
    ],
)
async def test_a_word_that_cannot_be_used_is_refused(hosted, words, error):
    assert error in hosted.game.refusal(f"host {words}")
    assert hosted.table.hosting.entrances == Entrances()


async def test_a_remote_gm_cannot_set_a_relay(hosted):
    assert "host's own keyboard" in hosted.game.send("host via=me@127.0.0.1:9", REMOTE_GM)["error"]
    assert hosted.table.hosting.relay is None


async def test_a_busy_page_port_starts_and_remembers_nothing(hostable):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        error = hostable.refusal(f"host bind=127.0.0.1 port=0 web={busy.getsockname()[1]} address=a.lan")
    assert "is in use" in error and "web=PORT" in error
    assert (hostable.table.hosting.address, hostable.table.hosting.entrances) == ("", Entrances())
    await hostable.table.wind_down()


def test_a_new_relay_forgets_the_address_that_led_elsewhere():
    before = Entrances(address=Endpoint("home.example.org"))
    relay = Endpoint("relay", 2222, "me")
    assert changed_entrances(before, False, None, None, "me@relay:2222") == Entrances(via=relay)
    assert changed_entrances(before, True, None, "r.example.org", "me@relay:2222") == Entrances(
        web=8323, via=relay, address=Endpoint("r.example.org")
    )


async def test_a_mesh_vpns_name_is_no_https_proxy_unless_it_is_given_as_one(hosted):
    name, game, hosting = "laptop.tail1234.ts.net", hosted.game, hosted.table.hosting
    game.do(f"host web=0 address={name}")
    page = f"{name}:{hosting.entrances.web}"
    assert game.do("invite Mira")["invite"]["link"].startswith(f"http://{page}/#")
    assert gate.objection("100.101.102.103", {"Host": page, "Origin": f"http://{page}"}, hosting.entrances, True) == ""
    game.do(f"host address=https://{name}")
    assert game.do("invite Mira")["invite"]["link"].startswith(f"https://{name}/#")
