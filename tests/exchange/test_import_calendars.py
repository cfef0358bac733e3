"""Calendars from Fantasy Calendar and Calendarium. Both files here describe one small made-up world."""

import copy
import json

import pytest

from session_tui.game.calendar import full_moment
from session_tui.game.calendar.almanac import occasions
from session_tui.rules.spans import DAY

SPANS = [
    {"name": "Frost (The Long Dark)", "type": "month", "length": 10, "interval": 1, "offset": 0},
    {"name": "Fool&#39;s Day", "type": "intercalary", "length": 1, "interval": 1, "offset": 0},
    {"name": "Thaw", "type": "month", "length": "8", "interval": 1, "offset": 0},
    {"name": "Extra", "type": "month", "length": 5, "interval": 3, "offset": 1},
]
WEEK = ["Sun", "Moon", "Star", "Sky"]
YEARLY = [["Month", "0", ["2"]], ["&&"], ["Day", "0", ["3"]]]
FANTASY = {
    "static_data": {
        "year_data": {
            "first_day": 2,
            "overflow": True,
            "global_week": WEEK,
            "timespans": SPANS,
            "leap_days": [{"name": "Moot", "timespan": 2, "intercalary": True, "day": 8, "interval": "!10,2"}],
        },
        "moons": [{"name": "Pale", "cycle": 20, "shift": 2}, {"name": "Odd", "custom_phase": True}],
        "eras": [{"name": "Of Ash"}],
    },
    # Year 1 has 24 days, and 23 of them have weekdays.
    "dynamic_data": {"year": 2, "timespan": 0, "day": 9, "epoch": 32},
    "events": [
        {"name": "Fair", "data": {"date": [], "conditions": YEARLY}},
        {"name": "Siege", "data": {"date": [2, 2, 5], "conditions": []}},
        {"name": "Late", "data": {"conditions": [["Month", "0", ["2"]], ["&&"], ["Day", "2", ["3"]]]}},
    ],
}
CALENDARIUM = {
    "name": "Vale",
    "static": {
        "firstWeekDay": 1,
        "overflow": True,
        "weekdays": [{"type": "day", "name": name} for name in WEEK],
        "months": SPANS,
        "leapDays": [
            {
                "name": "Moot",
                "timespan": 2,
                "intercalary": True,
                "after": 8,
                "interval": [{"interval": 2}, {"interval": 10, "exclusive": True}],
            }
        ],
        "moons": [{"name": "Pale", "cycle": 20, "offset": 2}, {"name": "Odd", "cycle": None}],
        "eras": [{"name": "Of Ash"}],
    },
    "current": {"year": 2, "month": 0, "day": 9},
    "events": [
        {"name": "Fair", "type": "Recurring", "date": {"day": 3, "month": 2, "year": [None, None]}},
        {"name": "Siege", "type": "Date", "date": {"day": 5, "month": 2, "year": 2}},
        {"name": "Late", "type": "Recurring", "date": {"day": [3, None], "month": 2, "year": [None, None]}},
    ],
}


@pytest.fixture
def line_for(tmp_path):
    def write(data):
        (tmp_path / "world.json").write_text(json.dumps(data))
        return f'import "{tmp_path / "world.json"}" calendar'

    return write


@pytest.mark.parametrize(
    "data", [FANTASY, CALENDARIUM, {"calendars": [CALENDARIUM]}], ids=["fantasy", "export", "data"]
)
def test_a_calendar_comes_in_and_names_what_is_left_out(game, line_for, data):
    game.do(f"{line_for(data)} preview")
    assert game.state.calendar is None
    reply = game.text(line_for(data))
    assert all(name in reply for name in ("Late", "Odd", "eras"))
    assert "count of days" not in reply
    game.reopen()
    calendar = game.state.calendar
    assert full_moment(calendar, 0) == "Sun 9 Frost 2, 00:00"
    assert [(each.clock // DAY, each.kind, each.name, each.secret) for each in occasions(calendar, 0, 12 * DAY)] == [
        (0, "full moon", "Pale", False),
        (2, "festival", "Fool's Day", False),
        (5, "event", "Fair", False),
        (7, "event", "Siege", True),
        (10, "new moon", "Pale", False),
        (11, "festival", "Moot", False),
    ]
    assert [year for year in range(1, 13) if calendar.parts(year)["Extra"]] == [1, 4, 7, 10]
    assert [year for year in range(1, 13) if calendar.parts(year)["Moot"]] == [2, 4, 6, 8, 12]


def test_a_campaign_under_way_keeps_its_date_if_it_can(game, line_for):
    game.do(f"advance 30d\n{line_for(FANTASY)}")
    assert full_moment(game.state.calendar, game.state.clock) == "Sun 9 Frost 2, 00:00"
    game.do(f"advance 4d\n{line_for(CALENDARIUM)}")
    assert full_moment(game.state.calendar, game.state.clock) == "Sky 2 Thaw 2, 00:00"


def changed(path, value):
    data = place = copy.deepcopy(CALENDARIUM)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return data


def test_a_faulty_calendar_is_refused_with_the_cause(game, line_for):
    for data, cause in (
        (changed(("static", "months"), []), "no month with days"),
        (changed(("static", "months"), SPANS * 200), "at most 500 months"),
        (changed(("static", "months", 0, "length"), 5000), "cannot have 5000 days"),
        (changed(("static", "months", 0, "length"), "long"), "months[0].length"),
        (changed(("static", "moons", 0, "offset"), float("inf")), "Pale"),
        (changed(("current", "day"), 11), "no day 11"),
        (changed(("current", "month"), -1), "does not have"),
        (changed(("events",), CALENDARIUM["events"] * 300), "at most 500 events"),
        ([CALENDARIUM, changed(("name",), "Peak")], "Vale and Peak"),
        ({"name": "Mira"}, "no calendar"),
    ):
        assert cause in game.refusal(line_for(data))
    game.do(line_for([changed(("current", "day"), 1), changed(("name",), "Peak")]) + " name=Peak")
    assert game.state.calendar.day == 9


def test_an_event_of_every_year_since_an_earlier_one_is_yearly(new_game, line_for):
    events = [
        {"name": name, "date": {"day": 3, "month": 2, "year": years, "order": ""}}
        for name, years in {"Founding": [1, None], "Later": [9, None], "Over": [0, 1]}.items()
    ]
    game = new_game("")
    game.do(line_for({"calendars": [CALENDARIUM | {"events": events}]}))
    assert [(each.name, each.year) for each in game.state.calendar.events] == [("Founding", None)]
