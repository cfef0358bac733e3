import json
import math
import re
import shutil
import stat
import subprocess
import sys

import pytest
from hosted import Probe

from session_tui.commands.hosting import REMOTE_GM
from session_tui.connection import Connection
from session_tui.game.seat import GM
from session_tui.remote import invites
from session_tui.remote.host import Host
from session_tui.table import Table


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_invite_gives_a_line_a_passphrase_and_the_hosts_fingerprint(hostable, home):
    reply = hostable.do("invite mira")
    invite = reply["invite"]
    public = subprocess.check_output(["ssh-keygen", "-y", "-f", home / "secrets/host_key"])
    assert invite["fingerprint"] == subprocess.check_output(["ssh-keygen", "-lf-"], input=public).split()[1].decode()
    assert invite["user"] == "mira"
    assert re.fullmatch(r"ssh -p 2323 mira@\S+", invite["command"])
    for field in ("command", "passphrase", "fingerprint"):
        assert invite[field] in invite["message"]
        assert invite[field] in "\n".join(reply["text"])


def test_passphrases_have_more_than_60_random_bits():
    made = [invites.new_passphrase() for _ in range(2000)]
    assert len(set(made)) == len(made)
    assert sum(math.log2(len(set(letters))) for letters in zip(*made, strict=True)) == 72


def test_a_passphrase_is_in_no_file_and_secrets_are_their_owners_alone(hostable, home):
    passphrase = hostable.do("invite Mira")["invite"]["passphrase"]
    hostable.do("note something is saved afterwards")
    for content in files_in(home).values():
        assert passphrase.replace("-", "").encode() not in content.replace(b"-", b"")
    assert passphrase not in hostable.text("log")
    assert [stat.S_IMODE(path.stat().st_mode) for path in files_in(home / "secrets")] == [0o600, 0o600]
    assert stat.S_IMODE((home / "secrets").stat().st_mode) == 0o700


def test_the_host_key_lasts_and_is_made_private_again(hostable, home):
    first = hostable.do("invite Mira")["invite"]["fingerprint"]
    (home / "secrets/host_key").chmod(0o644)
    assert hostable.do("invite Brann")["invite"]["fingerprint"] == first
    assert stat.S_IMODE((home / "secrets/host_key").stat().st_mode) == 0o600


def test_a_campaign_copied_to_another_machine_has_no_invites(hostable, tmp_path, monkeypatch):
    before = files_in(hostable.folder)
    hostable.do("invite party\ninvite gm")
    assert files_in(hostable.folder) == before
    shutil.copytree(hostable.folder, tmp_path / "copy")
    monkeypatch.setenv("SESSION_TUI_HOME", str(tmp_path / "elsewhere"))
    with Table.open(tmp_path / "copy") as table:
        assert Host(table, Probe).invited() == {}


def test_a_copy_on_this_machine_cannot_bring_back_a_revoked_invite(hostable, tmp_path):
    hostable.do("invite Mira")
    shutil.copytree(hostable.folder, tmp_path / "copy")
    with Table.open(tmp_path / "copy") as table:
        other = Host(table, Probe)
        hostable.do("revoke Mira")
        other.invite({REMOTE_GM: "gm"})
        assert list(other.invited().values()) == ["gm"]


@pytest.mark.parametrize(
    ("names", "users"),
    [
        (["Zoë O'Neil", "Łukasz", "-oProxy"], ["zoeoneil", "lukasz", "oproxy"]),
        (["Мира", "美羅", "ميرا 2"], ["player", "player2", "player3"]),
        (["GM", "Watch", "Mira!"], ["gm2", "watch2", "mira2"]),
    ],
)
def test_user_names_are_plain_and_distinct(hostable, names, users):
    hostable.do("invite Mira")
    assert [hostable.do(f'add "{name}"\ninvite "{name}"')["invite"]["user"] for name in names] == users


def test_the_party_is_invited_at_once_and_listed(hostable):
    assert [each["user"] for each in hostable.do("invite party")["invites"]] == ["mira", "brann", "teth"]
    hostable.do("remove Teth\nrevoke Brann")
    assert hostable.do("invite")["text"] == ["Mira            user mira", "teth (removed)  user teth"]
    hostable.do("revoke teth")
    assert hostable.do("invite")["text"] == ["Mira  user mira"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("invite Guard", "NPC"),
        ("invite Mria", "Did you mean Mira"),
        ("invite Mira now", "does not belong"),
        ("invite Mira key=", "Give a value after key="),
        ("invite Mira key=ssh-ed25519 AAAAC3Nza", "not a whole public key"),
        ("invite Mira key=/no/such.pub", "no file"),
        ("invite party key=ssh-ed25519 AAAAC3Nza", "one seat"),
        ("revoke Mira", "no invite for Mira"),
        ("revoke Brann now", "does not belong"),
        ("kick Brann", "Nobody is connected"),
        ("host off", "not hosting"),
        ("host port=70000", "port"),
        ("host bind=127.0.0.1 port=0", "session-tui serve"),
        ("as Mira invite Mira", "Only the GM"),
        ("as Mira revoke Brann", "Only the GM"),
        ("as watch kick Brann", "only watches"),
    ],
)
def test_a_bad_line_says_why_and_changes_no_invite(hostable, home, line, reason):
    hostable.do("invite Brann")
    before = files_in(home / "secrets")
    assert reason in hostable.refusal(line)
    assert files_in(home / "secrets") == before


async def test_a_private_key_is_refused_and_a_remote_gm_reads_no_key_file(hostable, clients):
    key = clients.new_key()
    assert "private key" in hostable.refusal(f'invite Mira key="{key}"')
    there, missing = (hostable.send(f'invite Mira key="{key}{end}"', REMOTE_GM) for end in (".pub", ".none"))
    assert there == missing
    assert "cannot read files" in there["error"]
    assert hostable.table.hosting.invited() == {}


async def test_previews_and_completion_do_nothing_and_read_nothing(hostable, home):
    hostable.do("invite Brann")
    before, gm = files_in(home), Connection(hostable.table, GM)
    for line in ("host bind=127.0.0.1 port=0", "invite Mira", "invite Mira key=/no/such.pub", "revoke Brann"):
        preview = gm.preview(line)
        gm.complete(line + " ")
        assert preview.lines
        assert not preview.error
        assert not any("Passphrase:" in each for each in preview.lines)
    assert gm.preview("invite Brann").warnings == ["This ends the earlier invite for Brann."]
    assert [each.label for each in gm.complete("invite ")] == ["Mira", "Brann", "Teth", "party", "gm", "watch"]
    assert files_in(home) == before
    assert not hostable.table.hosting.address


@pytest.mark.parametrize("name", ["host_key", "invites-*"])
def test_a_damaged_secret_is_named_and_left_alone(hostable, home, name):
    hostable.do("invite Mira")
    [path] = (home / "secrets").glob(name)
    path.write_bytes(b"\xff[")
    hostable.table.hosting = Host(hostable.table, Probe)
    assert f"{path} is damaged" in hostable.refusal("invite Brann")
    assert path.read_bytes() == b"\xff["
    hostable.do("roll d6")


def run(game, script):
    """What `session-tui run` prints, and the heavy libraries that it loaded."""
    program = (
        "import atexit, sys; from session_tui.cli import main;"
        "atexit.register(lambda: print(*sorted({'asyncio', 'asyncssh', 'textual'} & set(sys.modules)))); main()"
    )
    command = [sys.executable, "-c", program, "run", game.folder, "--json"]
    reply, loaded = subprocess.run(command, input=script, text=True, capture_output=True).stdout.splitlines()
    return json.loads(reply), loaded.split()


def test_a_script_can_invite_and_only_then_loads_ssh(game):
    game.close()
    reply, loaded = run(game, "invite gm")
    assert reply["invite"]["user"] == "gm"
    assert {"user", "passphrase", "fingerprint"} <= set(reply["invite"])
    assert "textual" not in loaded
    assert "asyncssh" not in run(game, "status")[1]


async def test_a_key_file_can_be_dragged_into_the_terminal(hostable, clients, tmp_path):
    shutil.copy(f"{clients.new_key()}.pub", tmp_path / "her key.pub")
    assert hostable.do(rf"invite Mira key={tmp_path}/her\ key.pub")["invite"]["passphrase"] is None
