"""What each named style looks like in a theme: for lines of our own, and as variables for the CSS."""

from collections.abc import Collection, Mapping
from typing import Any

from rich.style import Style
from textual.color import Color
from textual.content import Content
from textual.theme import Theme

from session_tui.colours import rounded
from session_tui.text import clean

from .drawing.lines import TextLine

MIN_CONTRAST = 4.5
HUES = {"friend": "#4fa3f0", "foe": "#f08c1e", "waiting": "#b07cf5", "harm": "#f0384e"}
"""The only colours, the same in every theme: a hero or an ally, a foe, what waits for this seat, and a hero's harm."""
_ANSI_HUES = {"friend": "ansi_blue", "foe": "ansi_yellow", "waiting": "ansi_magenta", "harm": "ansi_red"}
_EMPHASES = ("bold", "italic", "underline", "reverse", "strike")
_LETTERS = (*HUES, "dim", "frame")
_WITHOUT_BLENDS: dict[str, dict[str, Any]] = {
    "dim": {"dim": True},
    "frame": {"dim": True},
    "selected": {"reverse": True, "dim": False, "color": None},
    "chip": {"reverse": True, "bold": True},
    "alert": {"reverse": True, "bold": True},
}


_ON_LIGHT = {"friend": "#0a5fe0", "foe": "#c05a00", "waiting": "#8a2be2", "harm": "#dc0030"}
"""Stronger, since the others turn grey as they are darkened."""


def _hues(theme: Theme) -> dict[str, Color]:
    return {
        style: Color.parse(hue)
        for style, hue in (_ANSI_HUES if theme.ansi else HUES if theme.dark else _ON_LIGHT).items()
    }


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
    return next((each for each in shades if all(contrast(each, g) >= MIN_CONTRAST for g in grounds)), extreme)


def _blended(theme: Theme, variables: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    hues = _hues(theme)
    paper, text = (Color.parse(variables[name]).with_alpha(1) for name in ("background", "foreground"))
    # Letters need more contrast, above all on light paper.
    extreme, share = (Color(255, 255, 255), 0.15) if theme.dark else (Color(0, 0, 0), 0.1)
    grounds = {
        "selected": paper.blend(text, 0.22 if theme.dark else 0.14),
        "marked": paper.blend(text, 0.07),
    }
    text = _legible(text, grounds.values(), extreme)
    colours = {style: _legible(hue.blend(extreme, share), grounds.values(), extreme) for style, hue in hues.items()}
    dim = _legible(paper.blend(text, 0.62 if theme.dark else 0.7), [grounds["marked"]], extreme)
    colours |= {"dim": dim, "frame": paper.blend(text, 0.34)}
    return {
        "": {"color": text, "bgcolor": paper},
        "chip": {"color": paper, "bgcolor": text, "bold": True},
        "alert": {"color": paper, "bgcolor": colours["waiting"], "bold": True},
        **{style: {"color": colour} for style, colour in colours.items()},
        **{style: {"bgcolor": colour} for style, colour in grounds.items()},
    }


class Palette(dict[str, Style]):
    """Styles by their names. Of several names, the later wins. Nothing is dim on a selected row."""

    def __init__(self, theme: Theme, variables: Mapping[str, str], colourless: bool, has_256: bool) -> None:
        self.is_plain = colourless or theme.ansi
        hues = {} if colourless else {style: {"color": hue} for style, hue in _hues(theme).items()}
        self._parts: dict[str, dict[str, Any]] = _WITHOUT_BLENDS | hues if self.is_plain else _blended(theme, variables)
        if has_256 and not self.is_plain:
            # Rich's own rounding turns dark greys into black and navy.
            for part in self._parts.values():
                part |= {key: Color(*rounded(part[key].rgb)) for key in ("color", "bgcolor") if key in part}
        self._parts |= {name: {name: True} for name in _EMPHASES}

    def __missing__(self, style: str) -> Style:
        names = style.split()
        parts = (self._parts.get(name, {}) for name in ("", *names) if name != "dim" or "selected" not in names)
        made = Style(**{key: getattr(value, "rich_color", value) for part in parts for key, value in part.items()})
        return self.setdefault(style, made)

    def variables(self) -> dict[str, str]:
        """Ours begin with line-. The rest make Textual's own widgets match."""

        def colour(style: str, layer: str = "color") -> str:
            found: Color | None = self._parts.get(style, {}).get(layer)
            return found.css if found else "ansi_default"

        paper, text, band = colour("", "bgcolor"), colour(""), colour("marked", "bgcolor")
        chosen = "reverse" if self.is_plain else "not reverse"
        return {
            **{f"line-{style}": colour(style) for style in _LETTERS},
            **{f"line-{style}": colour(style, "bgcolor") for style in ("selected", "marked")},
            "line-chosen": chosen,
            "line-option": "bold underline" if self.is_plain else "none",  # An OptionList cannot reverse.
            **dict.fromkeys(("background", "surface", "input-cursor-foreground"), paper),
            **dict.fromkeys(
                ("scrollbar-background", "scrollbar-background-hover", "scrollbar-background-active"), band
            ),
            "foreground": text,
            **dict.fromkeys(("block-cursor-foreground", "input-selection-foreground", "input-cursor-background"), text),
            **dict.fromkeys(("block-cursor-background", "input-selection-background"), colour("selected", "bgcolor")),
            **dict.fromkeys(("block-cursor-text-style", "input-cursor-text-style"), chosen),
            "scrollbar": colour("frame"),
        }


def content(line: TextLine) -> Content:
    """A line for a stock widget or a border. It follows the theme, and is never read as markup."""

    def spelt(style: str) -> str:
        names = (name for name in style.split() if name in (*_LETTERS, *_EMPHASES))
        return " ".join(f"$line-{name}" if name in _LETTERS else name for name in names)

    return Content.assemble(*((clean(span.text), spelt(span.style)) for span in line))
