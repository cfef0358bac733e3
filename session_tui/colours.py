"""The colours of a terminal that has 256."""

from functools import lru_cache

_CUBE = (0, 95, 135, 175, 215, 255)
_PALETTE = (
    *((red, green, blue) for red in _CUBE for green in _CUBE for blue in _CUBE),
    *((level,) * 3 for level in range(8, 248, 10)),
)
"""From number 16 on. The first 16 are whatever the terminal's owner chose."""


@lru_cache(maxsize=1024)
def nearest(colour: tuple[int, ...]) -> int:
    """The number of the nearest of the 256. Rich's own rounding would turn dark grey panels black or navy."""
    red, green, blue = colour
    distances = [3 * (red - r) ** 2 + 4 * (green - g) ** 2 + 2 * (blue - b) ** 2 for r, g, b in _PALETTE]
    return 16 + distances.index(min(distances))


def rounded(colour: tuple[int, ...]) -> tuple[int, int, int]:
    """The nearest one's red, green and blue."""
    red, green, blue = _PALETTE[nearest(colour) - 16]
    return red, green, blue
