import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from session_tui.rules.load import SHIPPED

ROOT = Path(__file__).parents[2]
FOLDERS = {"session_tui": "", "screens": "screens/", "rulesets": "rulesets/", "saves": "saves/"}


def test_a_wheel_built_from_the_source_archive_is_whole_and_runs_every_demo(tmp_path):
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

    demo = (
        "from session_tui import lobby; from session_tui.rules.load import SHIPPED; print(lobby.__file__)\n"
        "for name in SHIPPED: lobby.create_demo(name)\n"
        "for each in lobby.campaigns(): print(each.standing)"
    )
    env = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run([sys.executable, "-c", demo], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.stdout.startswith(str(site)), done.stderr
    assert done.stdout.count("'s turn") == len(SHIPPED)
