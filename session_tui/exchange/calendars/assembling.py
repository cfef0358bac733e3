"""Making another program's calendar one of ours, with a note of all that it loses on the way."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Sized

from session_tui.errors import Refusal
from session_tui.exchange.calendars.model import ForeignCalendar, ForeignLeapDay
from session_tui.game.calendar.counting import days_before, place_in_year
from session_tui.grammar.readers import MAX_NAME, tidy_name
from session_tui.names import fold
from session_tui.rules.model.calendar import Calendar, Festival, Leap, Moon, NamedDay
from session_tui.rules.spans import DAY
from session_tui.rules.validation.calendar import MAX_CYCLE, MOST, calendar_faults
from session_tui.structs import replace
from session_tui.text import brief, clean, counted, listed, without_terminal_codes

_SUBTITLE = re.compile(r"(?<=\S) \([^()]*\)$")

Losses = defaultdict[str, list[str]]
"""What befell some parts of a calendar, and their names."""


def _name(text: str, noun: str) -> str:
    """A name that can be typed as a date. A number alone would be taken for a day."""
    text = brief(" ".join(clean(without_terminal_codes(html.unescape(text[:1000]))).split()), MAX_NAME - 12)
    return tidy_name(text if re.search(r"[^\W\d_]", text) else f"{noun} {text}")


def _distinct(texts: Iterable[str], noun: str, taken: Iterable[str] = ()) -> list[str]:
    seen, found = set(map(fold, taken)), []
    for text in texts:
        name = stem = _SUBTITLE.sub("", _name(text, noun))
        for number in range(2, len(seen) + 3):
            if fold(name) in seen:
                name = f"{stem} {number}"
        seen.add(fold(name))
        found.append(name)
    return found


def _leap(day: ForeignLeapDay, month: str) -> Leap | None:
    """None where its numbers are not all counted from one year."""
    offset = 0 if all(each.ignores_offset for each in day.intervals) else day.offset
    every = tuple(sorted({each.years for each in day.intervals if not each.excludes}))
    if not every or any(each.ignores_offset and each.years and offset % each.years for each in day.intervals):
        return None
    but_not = tuple(sorted({each.years for each in day.intervals if each.excludes}))
    return Leap(month=month, every=every, but_not=but_not, year=offset)


def _year(source: ForeignCalendar, names: list[str], losses: Losses) -> Calendar:
    """The months, the festivals and the leap rules."""
    months: dict[str, int] = {}
    festivals: dict[str, Festival] = {}
    leaps: list[Leap] = []
    for index, (name, span) in enumerate(zip(names, source.timespans, strict=True)):
        before, is_rare = next(reversed(months), ""), (span.interval or 1) > 1
        if is_rare:
            leaps.append(Leap(month=name, every=(span.interval or 1,), year=span.offset or 0, days=span.length))
        if span.type == "intercalary":
            festivals[name] = Festival(after=before, days=0 if is_rare else span.length)
        else:
            months[name] = 0 if is_rare else span.length
        if span.week:
            losses["These months' own weeks are left out"].append(name)
        for day in (each for each in source.leap_days if each.timespan == index):
            is_own = day.is_outside_the_week and name in months
            [part] = _distinct([day.name], "Leap day", [*names, *festivals]) if is_own else [name]
            if is_rare or not (leap := _leap(day, part)):
                losses["These leap days are left out, as their rules cannot be kept"].append(_name(day.name, "Day"))
                continue
            leaps.append(leap)
            if is_own:
                festivals[part] = Festival(after=before if day.after_day == 0 else name, days=0)
            if is_own and 0 < (day.after_day or 0) < span.length:
                losses["These leap days are moved to the end of their month"].append(part)
    return Calendar(months=months, festivals=festivals, leaps=tuple(leaps), week_restarts=source.week_restarts)


def _events(source: ForeignCalendar, calendar: Calendar, names: list[str], losses: Losses) -> tuple[NamedDay, ...]:
    """What happens once is the GM's secret, since it may be a plan."""
    events, longest = [], {name: calendar.longest(name) for name in names}
    for each in source.events:
        name = _name(each.name, "Event")
        month = "" if each.timespan is None else names[each.timespan] if 0 <= each.timespan < len(names) else None
        if month is None or not 1 <= (each.day or 0) <= longest.get(month, max(longest.values())):
            losses["These events are left out, as they have no plain date"].append(name)
        elif not (month in calendar.festivals and fold(name) == fold(month) and each.year is None):
            is_secret = each.is_hidden or each.year is not None
            events.append(NamedDay(name=name, day=each.day or 1, month=month, year=each.year, secret=is_secret))
            if each.is_long:
                losses["These events have only their first day"].append(name)
    if len(events) > MOST["events"]:
        past = [each.year is not None and each.year < calendar.year for each in events]
        losses["These events of earlier years are left out, for lack of room"] += [
            each.name for each, is_past in zip(events, past, strict=True) if is_past
        ]
        events = [each for each, is_past in zip(events, past, strict=True) if not is_past]
    return tuple(events)


def _days_to(calendar: Calendar, source: ForeignCalendar, only_weekdays: bool = False) -> int:
    """The days from the start of the other program's first year to the first day of the campaign."""
    festival = calendar.festivals.get(calendar.month)
    within = 0 if only_weekdays and festival and not festival.in_week else calendar.day - 1
    start = days_before(calendar, source.first_year, "", only_weekdays)
    return days_before(calendar, calendar.year, calendar.month, only_weekdays) + within - start


def _with_week_and_moons(calendar: Calendar, source: ForeignCalendar, drift: int, losses: Losses) -> Calendar:
    weekdays, moons = tuple(_distinct(source.weekdays, "Weekday")), {}
    weekday = (
        weekdays[(source.first_weekday + _days_to(calendar, source, True) + drift) % len(weekdays)] if weekdays else ""
    )
    for name, moon in zip(_distinct((each.name for each in source.moons), "Moon"), source.moons, strict=True):
        if 2 <= moon.cycle <= MAX_CYCLE:
            full = (moon.shift + moon.cycle / 2 - _days_to(calendar, source) - drift) % moon.cycle
            moons[name] = Moon(cycle=moon.cycle, full=full, secret=moon.is_hidden)
        else:
            losses["These moons are left out, as they have no even cycle of 2 days or more"].append(name)
    return replace(calendar, weekdays=weekdays, weekday=weekday, moons=moons)


def _sound(calendar: Calendar, file: str) -> Calendar:
    for _, fault in calendar_faults(calendar):
        raise Refusal(f"{file}: {fault}")
    return calendar


def _require_within_limits(source: ForeignCalendar, file: str) -> None:
    lists: dict[str, Sized] = {
        "months": source.timespans,
        "weekdays": source.weekdays,
        "leaps": source.leap_days,
        "moons": source.moons,
    }
    for key, entries in lists.items():
        if len(entries) > MOST[key]:
            raise Refusal(f"{file}: A calendar has at most {MOST[key]} {key}, and this has {len(entries):,}.")
    if not any(each.length > 0 and each.type != "intercalary" for each in source.timespans):
        raise Refusal(f"{file} has no month with days in it.")
    if not all(
        0 <= each < len(source.timespans) for each in (source.today[1], *(d.timespan for d in source.leap_days))
    ):
        raise Refusal(f"{file} has its present day, or a leap day, in a month that it does not have.")


def _summary(calendar: Calendar) -> str:
    counts: dict[str, Sized] = {
        "month": calendar.months,
        "festival": calendar.festivals,
        "weekday": calendar.weekdays,
        "leap rule": calendar.leaps,
        "moon": calendar.moons,
        "event": calendar.events,
    }
    secret = sum(each.secret for each in calendar.events)
    kept = f" Players are not shown the {counted(secret, 'hidden or one-time event')}." if secret else ""
    return f"It has {listed(counted(len(each), noun) for noun, each in counts.items() if each)}.{kept}"


def for_campaign(source: ForeignCalendar, file: str, old: Calendar, clock: int) -> tuple[Calendar, list[str]]:
    """The calendar, and what to tell the GM of it.

    Today becomes the file's present day, unless the campaign is under way on a date that the new calendar has too.
    """
    _require_within_limits(source, file)
    names, losses = _distinct((each.name for each in source.timespans), "Month"), Losses(list)
    day, timespan, year = source.today
    calendar = _sound(replace(_year(source, names, losses), day=day, month=names[timespan], year=year), file)
    calendar = replace(calendar, events=_events(source, calendar, names, losses))
    drift = 0 if source.days_so_far is None else source.days_so_far - _days_to(calendar, source)
    doubt = f"The file's count of days differs from its years' by {abs(drift):,}. Check the weekday and the moons."
    notes = [doubt] if drift else []
    day, month, year = place_in_year(old, clock)
    if clock >= DAY and day <= calendar.parts(year).get(month, 0):
        calendar = replace(calendar, day=day, month=month, year=year)
        notes.append("The campaign is under way, so today keeps its date.")
    day, month, year = place_in_year(calendar, -(clock // DAY) * DAY)
    calendar = _with_week_and_moons(replace(calendar, day=day, month=month, year=year), source, drift, losses)
    notes += [f"{what}: {listed(names, most=20)}." for what, names in losses.items() if names]
    left_out = [*source.left_out, *(["the events' descriptions"] if source.events else [])]
    notes += [f"Also left out: {listed(left_out)}."] * bool(left_out)
    return _sound(calendar, file), [_summary(calendar), *notes]
