"""Regenerate docs/images from the demo, by pressing keys on the real screens: python docs/screenshots.py"""

import asyncio
import os
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from session_tui.screens.app import LocalApp, RemoteApp

from session_tui import lobby
from session_tui.connection import Connection
from session_tui.game.seat import GM, Seat
from session_tui.table import Table

IMAGES = Path(__file__).parent / "images"


class Shot(NamedTuple):
    size: tuple[int, int]
    keys: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    """The GM's commands."""
    player: str = ""


_AXE = (*"Axe", "down", *"Brann", "down", *"craft", "down", *"item", *["down"] * 3, *"20", "down", *"sp")
SHOTS = {
    "fight": Shot((124, 32), ("enter",)),
    "party": Shot((100, 30), ("1", "down")),
    "tasks": Shot((100, 30), ("3",), ("end",)),
    "planner": Shot((100, 32), ("3", "+", "enter", *_AXE), ("end",)),
    "contests": Shot((100, 24), ("4",)),
    "rules": Shot((124, 32), (*"5/sneak", "enter")),
    "player": Shot((80, 24), (), ("next", "whisper Teth The reeds are moving", "ask Teth perceive 20"), "Teth"),
}


def _self_contained(svg: str) -> str:
    """Without fonts from the web, and with the spaces that some viewers would drop."""
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1).replace("font-size: 20px", "font-size: 20.26px")


async def take(shot: Shot) -> str:
    with tempfile.TemporaryDirectory() as home:
        os.environ["SESSION_TUI_HOME"] = home
        with Table.open(lobby.create_demo(), lobby.DEMO_SEED) as table:
            for line in shot.before:
                if error := table.send(GM, line).error:
                    raise SystemExit(f"{line}: {error}")
            ids = {who.name: who.id for who in table.campaign.head.state.characters.values()}
            app = (
                RemoteApp(Connection(table, Seat("player", ids[shot.player], True))) if shot.player else LocalApp(table)
            )
            async with app.run_test(size=shot.size) as pilot:
                await pilot.press(*shot.keys)
                while not app.is_caught_up:
                    await pilot.pause(0.1)
                await pilot.pause(0.3)
                return _self_contained(app.export_screenshot())


def main() -> None:
    os.environ.pop("NO_COLOR", None)
    IMAGES.mkdir(exist_ok=True)
    for name, shot in SHOTS.items():
        (IMAGES / f"{name}.svg").write_text(asyncio.run(take(shot)), encoding="utf-8")


if __name__ == "__main__":
    main()
