"""An evening as Markdown: its story, or its whole log."""

import re
from collections.abc import Iterable, Iterator
from typing import Protocol

from session_tui.game.calendar import short_date, time_of_day
from session_tui.game.seat import Seat
from session_tui.rules.model import Calendar

EVERYONE = Seat("watcher")
"""Reads what all players were told, and no whisper."""
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=[0-9])[.)](?= |$)", re.IGNORECASE)


def escaped(text: str) -> str:
    """Text that no Markdown reader takes for markup or a link."""
    text = text.strip()

    def escape(found: re.Match[str]) -> str:
        is_harmless = found[0] in ".)" and text[found.start() - 1].isdigit() and not text[: found.start()].isdigit()
        return found[0] if is_harmless else "\\" + found[0]

    return _MARKUP.sub(escape, text)


class ToldLine(Protocol):
    """A line as `views` gives it, which this layer may not import."""

    @property
    def text(self) -> str: ...

    @property
    def tone(self) -> str: ...


class LoggedLine(ToldLine, Protocol):
    @property
    def date(self) -> str: ...


ToldEntries = Iterable[tuple[int, Iterable[LoggedLine]]]
"""Each entry's clock, and its lines."""


def _body(entries: ToldEntries, calendar: Calendar) -> Iterator[str]:
    """Each day has a heading, and each move of the clock gives the time."""
    day = time = ""
    in_list = False
    for clock, lines in entries:
        can_nest = False
        for line in lines:
            text = line.text
            if day != short_date(calendar, clock):
                day, time, in_list = short_date(calendar, clock), "", False
                if line.tone == "heading" and day in line.date:  # The clock's own heading gives day and time.
                    time = time_of_day(clock)
                    yield f"\n## {escaped(text)}"
                    continue
                yield f"\n## {escaped(day)}"
            if not in_list:
                can_nest = False
            if line.tone == "heading":
                in_list = False
                yield f"\n### {escaped(text)}"
            elif line.tone == "detail" and can_nest:
                yield f"  - {escaped(text)}"
            else:
                stamp, time = time != time_of_day(clock), time_of_day(clock)
                yield ("\n" if not in_list else "") + "- " + (f"**{time}** " if stamp else "") + escaped(text)
                in_list, can_nest = True, line.tone != "detail"


def roll_by_roll(campaign: str, title: str, entries: ToldEntries, calendar: Calendar, for_gm: bool) -> str:
    """Empty if there is nothing to tell."""
    lines = list(_body(entries, calendar))
    return _document(campaign, title, lines, for_gm) if lines else ""


class StoryLine(ToldLine, Protocol):
    @property
    def when(self) -> str: ...


def as_story(campaign: str, title: str, story: Iterable[StoryLine], for_gm: bool) -> str:
    """Each scene has a heading, and a line gives its day if that is a new one."""
    lines, day, in_list = [], "", False
    for line in story:
        if line.tone == "heading":
            lines.append(f"\n## {escaped(line.text)}")
        else:
            stamp, day = f"**{escaped(line.when)}** " if line.when not in ("", day) else "", line.when
            lines.append(("" if in_list else "\n") + f"- {stamp}{escaped(line.text)}")
        in_list = line.tone != "heading"
    return _document(campaign, title, lines, for_gm)


def _document(campaign: str, title: str, lines: list[str], for_gm: bool) -> str:
    warning = ["\nThe GM's copy: it holds secrets."] if for_gm else []
    return "\n".join([f"# {escaped(campaign)} · {escaped(title)}", *warning, *lines, ""])
