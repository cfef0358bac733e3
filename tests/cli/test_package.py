import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from session_tui.rules.load import SHIPPED

ROOT = Path(__file__).parents[2]
FOLDERS = {"session_tui": "", "screens": "screens/", "rulesets": "rulesets/", "saves": "saves/"}
EVERY_DEMO = """
import asyncio, os
from session_tui import lobby, rulesets, saves, screens
from session_tui.remote import web
from session_tui.rules.load import SHIPPED
from support.game import Game
from web.phones import Served

async def play(name):
    served = Served(Game(lobby.create_demo(name)))
    async with served.http.get(served.origin) as page:
        start = (await page.text()).splitlines()[0]
    print(lobby.campaigns()[0].standing, start, (await served.join("watch")).shows("people")[:5])
    await served.close()

print(*(each.__file__ for each in (lobby, rulesets, saves, screens, web)), sep=os.pathsep)
for name in SHIPPED:
    asyncio.run(play(name))
"""


def test_a_wheel_built_from_the_source_archive_is_whole_and_serves_every_demo_to_a_phone(tmp_path):
    """The package list in pyproject.toml is manual, so a forgotten folder would show only here."""
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", "format-*"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, source)
    wanted = {
        f"session_tui/{place}{path.relative_to(source / folder).as_posix()}"
        for folder, place in FOLDERS.items()
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", source], check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted
        wheel.extractall(site)

    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [site, ROOT / "tests"]))}
    done = subprocess.run([sys.executable, "-c", EVERY_DEMO], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    homes, *demos = done.stdout.splitlines()
    assert all(Path(each).is_relative_to(site) for each in homes.split(os.pathsep)), homes
    assert len(demos) == len(SHIPPED)
    assert all("'s turn" in line and "<!doctype html>" in line and "Round" in line for line in demos), demos
