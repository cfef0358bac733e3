"""What the GM's own screen shows of invites and of the relay."""

import re

from session_tui.screens.app import remote_app
from sitting import as_gm

from remote.openssh import until
from session_tui.remote.host import Host


async def test_each_invite_of_the_party_fits_80x24_with_its_whole_code(game):
    game.table.hosting = Host(game.table, remote_app)
    game.do("host bind=127.0.0.1 port=0 web=0 address=192.168.100.200")
    async with as_gm(game) as gm:
        await gm.press(":invite party", "<enter>")
        for name in ("Mira", "Brann", "Teth"):
            assert f"Invite for {name}" in gm.text and "Host key: SHA256:" in gm.text
            assert len(re.findall("██[█▀▄ ]{29}██", gm.text)) == 17
            assert len(re.findall(r"Link: http://192\.168\.100\.200:\d+/#\w{22}", gm.text)) == 1
            await gm.press("<enter>")
        assert "Link:" not in gm.text
        await game.table.wind_down()


async def test_the_header_has_the_relays_state_and_only_the_gm_hears_of_it(game, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    game.table.hosting = Host(game.table, remote_app)
    game.do("host bind=127.0.0.1 port=0")
    player = game.connect("Mira").view()
    async with as_gm(game) as gm:
        await gm.press(":host via=me@127.0.0.1", "<enter>", "<escape>")
        await until(lambda: game.table.hosting.relay.state == "down")
        await gm.settle()
        assert "relay down" in gm.rows[0] and "Install OpenSSH" in " ".join(gm.text.replace("│", "").split())
        assert game.connect("Mira").view() == player
        await game.table.wind_down()
