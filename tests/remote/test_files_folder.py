"""`serve --files`: the GM's SSH seat reads and writes inside one folder, and learns nothing of what is outside."""

import os
import re
import subprocess
import sys

import pytest

from session_tui.commands.hosting import REMOTE_GM
from session_tui.connection import Connection

SHEET, RULES = "name,hp\nOsk,9\n", "extends: worldgate\nname: House\n"
SERVE = [
    sys.executable,
    "-c",
    "from session_tui.cli import main; main()",
    "serve",
    "--bind",
    "127.0.0.1",
    "--port",
    "0",
]
WAYS_OUT = (
    "../outside/",
    "{outside}/",
    "link/",
    "sub/../../outside/",
    "link/../outside/",
    "~/",
    "../outside/../files/",
)


@pytest.fixture
def folder(game, tmp_path, monkeypatch):
    inside, outside = tmp_path / "files", tmp_path / "outside"
    for each in (inside / "sub", outside):
        each.mkdir(parents=True)
    (inside / "link").symlink_to(outside)
    for name in ("it.csv", "it.yaml", "it"):
        (inside / f"to-{name}").symlink_to(outside / name)
    (inside / "party list.csv").write_text(SHEET)
    monkeypatch.chdir(outside)
    monkeypatch.setenv("HOME", str(outside))
    game.table.files_folder = inside.resolve()
    return inside


def test_the_seat_imports_exports_and_reloads_inside(game, folder):
    (folder / "sub/house.yaml").write_text("extends: base.yaml\n")
    (folder / "sub/base.yaml").write_text(RULES)
    lines = ("import party list.csv", "export party sub/out", "page Mill A wheel", "export notes vault")
    lines += ("import vault notes", "export recap sub/../evening gm", "rules reload sub/house", "rules reload")
    replies = [game.send(line, REMOTE_GM) for line in lines]
    assert [reply["error"] for reply in replies if not reply["ok"]] == []
    assert "Osk" in (folder / "sub/out.csv").read_text()
    assert ((folder / "vault/Mill.md").exists(), (folder / "evening.md").exists()) == (True, True)
    refused = ("import none.csv", "export party sub/out", "export party no/out", "import sub notes", "rules reload x")
    replies += [game.send(line, REMOTE_GM) for line in refused]
    assert str(folder.parent) not in str(replies)


def test_every_way_out_is_refused_alike_whatever_is_there(game, folder):
    outside = folder.parent / "outside"
    game.do("page Mill A wheel")
    starts = [*(way.format(outside=outside) for way in WAYS_OUT), "to-"]
    forms = ("import {}it.csv", "import {}it", "import {}it notes", "export party {}it.csv overwrite")
    forms += ("export party {}it", "export notes {}it overwrite", "rules reload {}it.yaml", "import party {}it.csv")
    lines = [form.format(start) for form in forms for start in starts] + ["import npcs here.csv", "import it.csv"]
    for number, start in enumerate(starts):
        (folder / f"{number}.yaml").write_text(f'extends: "{start}it.yaml"\n')
        lines.append(f"rules reload {number}.yaml")
    seat = Connection(game.table, REMOTE_GM)

    def answers():
        return [(game.send(line, REMOTE_GM), seat.preview(line)) for line in lines], seat.complete("import ")

    before = answers()
    assert not any(reply["ok"] for reply, _ in before[0])
    assert list(outside.iterdir()) == []
    (outside / "it").mkdir()
    there = {"it.csv": SHEET, "it.yaml": RULES, "it/Page.md": "Text", "npcs here.csv": SHEET}
    for name, text in there.items():
        (outside / name).write_text(text)
    assert answers() == before
    assert {name: (outside / name).read_text() for name in there} == there


def test_rules_that_were_read_from_outside_are_not_read_again(game, folder):
    (folder.parent / "outside/it.yaml").write_text(RULES)
    game.do("rules reload it.yaml")
    assert "not read from the server's folder" in game.send("rules reload", REMOTE_GM)["error"]


def test_no_other_seat_gains_anything_and_no_folder_means_no_files(game, folder):
    assert "Only the GM" in game.send("import party list.csv", game.seat("Mira"))["error"]
    game.table.files_folder = None
    for line in ("import party list.csv", "export party out", "rules reload it.yaml"):
        assert "host's own keyboard" in game.send(line, REMOTE_GM)["error"]


async def test_the_gm_imports_and_exports_over_ssh(game, folder, clients):
    game.close()
    server = await clients.start([*SERVE, game.folder, "--files", folder], os.environ).shows("Host key")
    port, passphrase = re.search(r"(?s)127\.0\.0\.1:(\d+).*Passphrase: ([a-z-]+)", server.output).groups()
    gm = await clients.ssh(port, "gm", passphrase).shows("Guard")
    gm.type(":export party link/out\r")
    await gm.shows("is a link")
    gm.type("\x15export party out\r")
    await gm.shows("Wrote 3 sheets to out.csv")
    gm.type("import party list.csv\r")
    await gm.shows("Osk")
    assert "Mira" in (folder / "out.csv").read_text()
    assert list((folder.parent / "outside").iterdir()) == []


def test_a_folder_that_holds_the_saves_is_refused(game):
    game.close()
    ended = subprocess.run(
        [*SERVE, game.folder, "--files", game.folder.parent], capture_output=True, text=True, timeout=60
    )
    assert (ended.returncode, "apart from" in ended.stderr) == (1, True)
