"""Finding the calendar in a file, and the program that wrote it."""

from msgspec import ValidationError

from session_tui import names
from session_tui.errors import Refusal
from session_tui.exchange.calendars import calendarium, fantasy_calendar
from session_tui.exchange.calendars.model import ForeignCalendar
from session_tui.exchange.formats import json_file
from session_tui.text import brief, clean, listed

_READERS = {"static_data": fantasy_calendar.read, "static": calendarium.read}
"""A key that only that program's calendars have."""


def read(text: str, file: str, name: str = "") -> ForeignCalendar:
    """The file's only calendar, or the one of that name."""
    found = [each for each in json_file.objects_in(json_file.load(text, file)) if each.keys() & _READERS.keys()]
    found = [each for each in found if "dynamic_data" in each or "current" in each]
    if not found:
        raise Refusal(f"{file} has no calendar. Give a JSON export of Fantasy Calendar or Calendarium.")
    titles = [clean(str(each.get("name") or number)) for number, each in enumerate(found, 1)]
    if len(found) > 1 and not name:
        raise Refusal(f"{file} has several calendars: {listed(map(brief, titles))}.", advice="Pick one with name=.")
    data = found[names.pick(name, ((title, index) for index, title in enumerate(titles)), "calendar") if name else 0]
    try:
        return next(reader for key, reader in _READERS.items() if key in data)(data)
    except ValidationError as error:
        raise Refusal(f"{file} is not a whole calendar: {brief(clean(str(error)), 200)}.") from None
