"""Lengths of time: reading 1d12h or (1d4)r, and writing seconds as people say them."""

import re
from collections.abc import Callable, Mapping

from session_tui.dice.model import Dice
from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.rules.model import Time
from session_tui.text import counted

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
MAX_SPAN = 100 * YEAR
MAX_CLOCK = 100 * MAX_SPAN

Measure = Callable[[float], float]
"""Gives the seconds in so many of a unit."""

_UNITS = {
    1: "s sec second",
    MINUTE: "m min minute",
    HOUR: "h hr hour",
    DAY: "d day",
    WEEK: "w wk week",
    MONTH: "mo month",
    YEAR: "y yr year",
}
_SECONDS = {name: seconds for seconds, names in _UNITS.items() for name in names.split()}
_PART = re.compile(r"(?:([0-9]+(?:\.[0-9]+)?)|\(([^()]+)\)) ?([a-z]+) ?")
_SPAN = re.compile(f"(?:{_PART.pattern})+")
_WRITTEN_UNITS = (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1))


def looks_like_span(text: str) -> bool:
    return bool(_SPAN.fullmatch(text.lower()))


def _named(name: str, units: Mapping[str, int]) -> int | None:
    return units.get(name) or units.get(name.removesuffix("s") if len(name) > 2 else name)


def _unit(name: str, time: Time) -> int | None:
    return _named(name, _SECONDS | {"r": time.round, "round": time.round} | time.units)


def is_unit(name: str, time: Time) -> bool:
    return _unit(name, time) is not None


def is_span(text: str, time: Time) -> bool:
    """Whether it has the form of a time, and real units too."""
    return looks_like_span(text) and all(is_unit(name, time) for *_, name in _PART.findall(text.lower()))


def lowest(dice: Dice) -> int:
    return dice.lowest


def parse_span(
    text: str, time: Time, roll: Callable[[Dice], int] = lowest, own_units: Mapping[int, Measure] | None = None
) -> int:
    """Seconds. Dice in brackets go to `roll`, which by default gives the shortest time.

    `own_units` measure a calendar's own WEEK, MONTH or YEAR.
    """
    if not looks_like_span(text):
        raise Refusal(f"“{text}” is not a time. Write it like 3r, 10m, 2h, 3d, 2w, 1mo or 1d12h.")
    seconds, previous = 0.0, None
    for number, dice, name in _PART.findall(text.lower()):
        unit = _unit(name, time)
        if unit is None:
            raise Refusal(f"“{name}” in “{text}” is not a unit of time. Use r, s, m, h, d, w, mo or y.")
        # Nobody means a day and four rounds, or a day and four weeks.
        if previous == DAY and not MINUTE <= unit < DAY:
            raise Refusal(f"“{text}” reads as days. Put dice in brackets: ({text.lower().removesuffix(name)}){name}.")
        amount = min(float(number), MAX_SPAN + 1) if number else max(0, roll(parse_dice(dice)))
        measure = (own_units or {}).get(_named(name, _SECONDS) or 0)
        seconds += measure(amount) if measure else unit * amount
        previous = unit
    if seconds > MAX_SPAN:
        raise Refusal(f"“{text}” is too long. A time can be at most {MAX_SPAN // YEAR} years of 365 days.")
    return round(seconds)


def _largest_parts(seconds: int) -> list[tuple[int, str]]:
    parts: list[tuple[int, str]] = []
    for name, size in _WRITTEN_UNITS:
        amount, seconds = divmod(seconds, size)
        if amount or parts:
            parts.append((amount, name))
    return [part for part in parts[:2] if part[0]] or [(0, "second")]


def long_span(seconds: int) -> str:
    """Such as “1 day 12 hours”."""
    return " ".join(counted(amount, name) for amount, name in _largest_parts(seconds))


def short_span(seconds: int) -> str:
    """Such as “1d12h”."""
    return "".join(f"{amount}{name[0]}" for amount, name in _largest_parts(seconds))


def exact_span(seconds: int) -> str:
    """Such as 1d2h30s, which reads back as just that long. It is empty for no time."""
    text = ""
    for unit, size in (("d", DAY), ("h", HOUR), ("m", MINUTE), ("s", 1)):
        count, seconds = divmod(seconds, size)
        text += f"{count}{unit}" if count else ""
    return text
