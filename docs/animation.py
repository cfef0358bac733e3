"""Regenerate the README's animation, by pressing keys on the real screens: python docs/animation.py"""

import asyncio
import os
import re
import tempfile
from collections import defaultdict
from html import escape
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from session_tui.screens.app import LocalApp

from session_tui import lobby
from session_tui.table import Table

IMAGE = Path(__file__).parent / "images" / "animation.svg"
COLUMNS, ROWS = 104, 28
# The size of a cell in Textual's screenshots.
WIDTH, HEIGHT = round(COLUMNS * 12.2), round(ROWS * 24.4)
MARGIN, CAPTION_HEIGHT = 14, 52


class Frame(NamedTuple):
    """What the screen shows after these keys."""

    caption: str
    seconds: float
    keys: tuple[str, ...]


STORY = (
    Frame("Select a row and press Enter: each deed has its odds", 3.5, ("enter",)),
    Frame("One dialog takes the choices, and any real dice", 3, ("enter",)),
    Frame("The attack, its damage and its effects are one line of the log", 3, ("enter",)),
    Frame("One key passes the turn", 2, ("n",)),
    Frame("Or type: a spell, every saving throw and the slot", 2.5, (*":cast shatter gob*",)),
    Frame("Or type: a spell, every saving throw and the slot", 3, ("enter", "escape")),
    Frame("After the fight, the party's work is on the same clock", 3.5, (*":end", "enter", "escape", *"3>")),
    Frame("Days of crafting and rent are one step, and one undo", 4.5, (*"7 d", "enter")),
)


async def screenshots() -> list[str]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["SESSION_TUI_HOME"] = home
        app, taken = LocalApp(Table.open(lobby.create_demo("5e"), lobby.DEMO_SEED)), []
        async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
            for frame in STORY:
                await pilot.press(*frame.keys)
                while not app.is_caught_up:
                    await pilot.pause(0.1)
                await pilot.pause(0.3)
                if error := app.screen_stack[1].table.reply.error:
                    raise SystemExit(f"{frame.caption}: {error}")
                taken.append(app.export_screenshot(simplify=True))
        return taken


def _shapes(screenshot: str, ground: str) -> list[str]:
    """Its cells' backgrounds and texts, each with its own style, so that frames can share them."""
    styles = dict(re.findall(r"\.(terminal-\d+-r\d+) \{ (.*?) \}", screenshot))
    cells = re.sub(r' (clip-path|shape-rendering)=".*?"', "", screenshot.partition("-clip-terminal)")[2])
    cells = re.sub(r'class="(terminal-\d+-r\d+)"', lambda found: f'style="{styles[found[1]].replace(" ", "")}"', cells)
    rects = [rect for rect in re.findall(r"<rect .*?/>", cells) if ground not in rect]
    return [*rects, *re.findall(r"<text [^>]*>[^<\n]+</text>", cells.replace("&#160;", "\xa0"))]


def _caption(text: str) -> str:
    place = f'x="{WIDTH // 2}" y="{HEIGHT + CAPTION_HEIGHT - 10}" text-anchor="middle"'
    return f'<text {place} style="font:bold 25px sans-serif;fill:#fff">{escape(text)}</text>'


def _keyframes(name: str, frames: tuple[int, ...]) -> str:
    *starts, length = accumulate((frame.seconds for frame in STORY), initial=0)
    steps = (f"{start / length:.1%}{{opacity:{int(number in frames)}}}" for number, start in enumerate(starts))
    return f"@keyframes {name}{{{''.join(steps)}}} #{name}{{animation:{name} {length}s step-end infinite}}"


def animated(screens: list[str]) -> str:
    """Each shape is written once, and shown in the frames that have it. Without animation, the first frame stays."""
    fills = re.findall(r'<rect fill="(#\w+)"', screens[0])
    ground = max(fills, key=fills.count)
    frames_of = defaultdict(list)
    for number, (frame, screen) in enumerate(zip(STORY, screens, strict=True)):
        for shape in (*_shapes(screen, ground), _caption(frame.caption)):
            frames_of[shape].append(number)
    layers = defaultdict(list)
    for shape, frames in frames_of.items():
        layers[shape.startswith("<text"), tuple(frames)].append(shape)
    rules, groups = [], []
    for number, ((_, frames), shapes) in enumerate(sorted(layers.items())):  # Texts go over backgrounds.
        rules.append(_keyframes(f"layer{number}", frames))
        groups.append(f'<g id="layer{number}" opacity="{int(0 in frames)}">{"".join(shapes)}</g>')
    width, height = WIDTH + 2 * MARGIN, HEIGHT + CAPTION_HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" xml:space="preserve">',
            "<style>text{font:20.26px DejaVu Sans Mono,Menlo,Consolas,monospace}",
            "@media (prefers-reduced-motion:no-preference){",
            *rules,
            "}</style>",
            f'<rect width="{width}" height="{height}" rx="10" fill="{ground}"/>',
            f'<g transform="translate({MARGIN},{MARGIN})" shape-rendering="crispEdges">',
            *groups,
            "</g></svg>\n",
        ]
    )


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    IMAGE.write_text(animated(asyncio.run(screenshots())), encoding="utf-8")
