"""Fitting a frame's colours to a guest's terminal."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from rich.color import Color, ColorSystem

from session_tui.colours import nearest

Depth = Literal["24-bit", "256", "16", "none"]

_FULL_COLOUR = re.compile("direct|truecolor|kitty|ghostty|alacritty|wezterm|foot|contour")
_FEW_COLOURS = re.compile(r"linux|ansi|vt\d+|cons25|.*-(16)?color")
_STYLE = re.compile(r"\x1b\[([\d;]+)m")
_COLOUR = re.compile(r"(?<!\d)([34])8;(?:2;(\d+);(\d+);(\d+)|5;(\d+))")


def depth_of(term: str, environment: Mapping[str, str]) -> Depth:
    """ssh seldom passes COLORTERM on, so 256 colours, which nearly everything has, are the default."""
    if environment.get("NO_COLOR"):
        return "none"
    if environment.get("COLORTERM", "").lower() in ("truecolor", "24bit") or _FULL_COLOUR.search(term):
        return "24-bit"
    return "16" if _FEW_COLOURS.fullmatch(term) else "256"


def fit(frame: str, depth: Depth) -> str:
    return frame if depth == "24-bit" else _STYLE.sub(lambda style: _fit_style(style[0], depth), frame)


@lru_cache(maxsize=4096)
def _fit_style(style: str, depth: Depth) -> str:
    def fitted(found: re.Match[str]) -> str:
        layer, *rgb, number = found.groups()
        if depth == "16":
            colour = Color.from_ansi(int(number)) if number else Color.from_rgb(*map(int, rgb))
            return ";".join(colour.downgrade(ColorSystem.STANDARD).get_ansi_codes(foreground=layer == "3"))
        return f"{layer}8;5;{number or nearest(tuple(map(int, rgb)))}"

    return _COLOUR.sub(fitted, style)
