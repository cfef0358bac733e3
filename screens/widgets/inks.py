"""What each ink looks like in a theme."""

from collections.abc import Collection
from typing import Any

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from session_tui.colours import nearest

LEAST_CONTRAST = 4.5
_EMPHASES = ("bold", "italic", "underline", "reverse")
_WITHOUT_BLENDS: dict[str, dict[str, Any]] = {
    "dim": {"dim": True},
    "frame": {"dim": True},
    "selected": {"reverse": True, "dim": False, "color": None},
    "chip": {"reverse": True, "bold": True},
    "alert": {"reverse": True, "bold": True},
    "field": {"underline": True},
}
GROUNDS = frozenset(("selected", "chip", "alert", "field", "band", "marked", "reverse", "underline"))
"""The inks that show on a space."""


def _hues(theme: Theme) -> dict[str, Color]:
    system = theme.to_color_system()
    named = {"primary": system.primary, "accent": system.accent, "good": system.success, "bad": system.error}
    return {ink: hue or system.primary for ink, hue in (named | {"warn": system.warning}).items()}


def contrast(one: Color, other: Color) -> float:
    """As WCAG 2 defines it, from 1 to 21."""

    def luminance(colour: Color) -> float:
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized)
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _legible(colour: Color, grounds: Collection[Color], extreme: Color) -> Color:
    """Moved towards black or white just far enough to be read on each ground."""
    shades = (colour.blend(extreme, step / 20) for step in range(20))
    return next((each for each in shades if all(contrast(each, g) >= LEAST_CONTRAST for g in grounds)), extreme)


def _blended(theme: Theme) -> dict[str, dict[str, Any]]:
    variables, hues = theme.to_color_system().generate(), _hues(theme)
    paper, text = (Color.parse(variables[name]).with_alpha(1) for name in ("background", "foreground"))
    # A theme's hues are made for fills. Letters need more contrast, above all on light paper.
    extreme, share = (Color(255, 255, 255), 0.25) if theme.dark else (Color(0, 0, 0), 0.4)
    grounds = {
        "selected": paper.blend(hues["primary"], 0.3 if theme.dark else 0.2),
        "marked": paper.blend(text, 0.09),
        "band": paper.blend(text, 0.06),
        "field": paper.blend(text, 0.12),
    }
    text = _legible(text, grounds.values(), extreme)
    colours = {ink: _legible(hue.blend(extreme, share), grounds.values(), extreme) for ink, hue in hues.items()}
    dim = _legible(paper.blend(text, 0.72 if theme.dark else 0.82), [grounds["marked"]], extreme)
    colours |= {"dim": dim, "frame": paper.blend(text, 0.34)}
    return {
        "": {"color": text.rich_color, "bgcolor": paper.rich_color},
        "chip": {"color": paper.rich_color, "bgcolor": colours["primary"].rich_color, "bold": True},
        "alert": {"color": paper.rich_color, "bgcolor": colours["accent"].rich_color, "bold": True},
        **{ink: {"color": colour.rich_color} for ink, colour in colours.items()},
        **{ink: {"bgcolor": colour.rich_color} for ink, colour in grounds.items()},
    }


class Inks(dict[str, Style]):
    """Styles by their inks' names. Of several names, the later wins. Nothing is dim on a selected row."""

    def __init__(self, theme: Theme, colourless: bool, has_256: bool) -> None:
        hues = {} if colourless else {ink: {"color": hue.rich_color} for ink, hue in _hues(theme).items()}
        self._parts: dict[str, dict[str, Any]] = _WITHOUT_BLENDS | hues if colourless or theme.ansi else _blended(theme)
        if has_256 and not (colourless or theme.ansi):
            # Rich's own rounding turns dark greys into black and navy.
            for part in self._parts.values():
                part |= {key: f"color({nearest(part[key].triplet)})" for key in ("color", "bgcolor") if key in part}
        self._parts |= {name: {name: True} for name in _EMPHASES}

    def __missing__(self, ink: str) -> Style:
        names = ink.split()
        parts = (self._parts.get(name, {}) for name in ("", *names) if name != "dim" or "selected" not in names)
        style = self[ink] = Style(**{key: value for part in parts for key, value in part.items()})
        return style
