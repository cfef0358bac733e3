"""The agenda, against what the clock then really does."""

import pytest

from session_tui.game.seat import GM
from session_tui.rules.spans import DAY


def agenda(game, name=None):
    return game.connect(name).agenda()


@pytest.mark.parametrize(
    "script",
    [
        "remind 3d Barge",
        "item stash Ration x7\nitem Mira Ration x4\nevery 1d use party Ration",
        "item stash Ration x9\nevery 1d use party Ration\nevery 2d item stash Ration x4",
        "task Wall Brann str 5 time=2d successes=3 manual",
        "task Wall Brann str 5 time=2d successes=3 take10 secret",
        "task Plot Guard int 5 time=4d take10",
    ],
)
def test_the_clock_stops_where_the_agenda_said(game, script):
    game.do(script + "\ntask Letter Teth int 5 time=1d take10\nwound Mira light")
    stop = next(line for line in agenda(game).due if line.stops)
    assert game.table.send(GM, "advance 60d").stopped_early
    assert game.state.clock == stop.clock


def test_what_happened_is_in_date_order_and_ends_with_one_total_each(game):
    game.do("pay party +20sp\nevery 1d pay party -1sp for lodging\nremind 3d Barge")
    game.do("task Late Mira int 5 time=5d take10\ntask Early Teth int 5 time=2d take10")
    start, due = game.state.clock, {line.who: line.clock for line in agenda(game).due}
    game.do("advance 1w\nadvance")
    past = agenda(game).past
    assert [line.clock for line in past] == sorted(line.clock for line in past)
    done = {line.who: line.clock for line in past if "done" in line.text}
    assert done == {"Teth": start + 2 * DAY, "Mira": start + 5 * DAY} == {who: due[who] for who in done}
    assert [(line.who, line.is_total, line.text) for line in past[-3:]] == [
        (who, True, "spent 7 sp") for who in ("Mira", "Brann", "Teth")
    ]
    assert sum(line.is_total for line in past) == 3


def test_an_undone_advance_is_not_in_it(game):
    game.do("task Letter Teth int 5 time=1d take10")
    before = agenda(game)
    game.do("advance 2d")
    after = agenda(game)
    game.do("undo")
    assert agenda(game) == before != after
    game.do("redo")
    assert agenda(game) == after


def test_secrets_change_nothing_in_a_players_agenda(new_game):
    public = "add Mira int=1 purse=9sp\nnpc Guard +2\nevery 1d pay party -1sp\ntask Letter Mira int 5 time=2d take10\n"
    secrets = [
        "task Plot Guard int 5 time=20d take10",
        "task Dream Mira int 5 time=30d take10 secret",
        "remind 20d Barge",
        "effect Mira Curse -1 2d secret",
        "every 2d note The moon turns",
        "every 3d pay Guard +1sp",
    ]
    plain, secretive = new_game(public), new_game(public + "\n".join(secrets))
    for _ in range(2):
        assert agenda(plain) != agenda(secretive)
        told = [agenda(game, "Mira").past for game in (plain, secretive)]
        assert told[0] == told[1]
        assert agenda(plain, "Mira").due == agenda(secretive, "Mira").due
        for game in (plain, secretive):
            game.do("advance 4d")
    assert told[0]


def test_only_the_gm_knows_when_an_npcs_wound_heals(game):
    game.do("wound Guard light\nwound Mira light")
    assert [line.who for line in agenda(game).due] == ["Mira", "Guard"]
    assert [line.who for line in agenda(game, "Brann").due] == ["Mira"]


@pytest.fixture
def feasts(new_game):
    """It is 20 Frost. Lanterns is 11 days off, and 1 Thaw is 12."""
    return new_game(
        """
        add Ada purse=9gp
        calendar months=Frost:30,Thaw:28 weekdays=Sun,Moon,Star,Market,Rest day=20 month=Frost
        calendar festival Lanterns after=Frost
        calendar moon Pale 20 full=24 Frost
        calendar event 2 Thaw Fair
        calendar event 25 Frost Rite secret
        every 10d pay Ada -1gp for rent
        remind 3d Raid
        """,
        "5e",
    )


def test_festivals_moons_and_each_rent_are_due_in_order_and_players_get_no_secret(feasts):
    def due(seat=GM):
        return [(each["due"] // DAY, each["text"].split()[0]) for each in feasts.send("agenda 25d", seat)["agenda"]]

    known = [(4, "Pale"), (10, "Rent"), (11, "Lanterns"), (13, "Fair"), (20, "Rent"), (24, "Pale")]
    assert due(feasts.seat("Ada")) == known
    assert due() == sorted([*known, (3, "Raid"), (5, "Rite")])
    assert "1,000 days" in feasts.refusal("agenda 1001d")


def test_the_days_that_have_passed_are_in_the_report_once(feasts):
    feasts.do("advance 11d\nadvance\nadvance 1h")
    found = agenda(feasts)
    assert [line.topic for line in found.past if line.occasion] == ["Pale", "Rite", "Lanterns"]
    assert found.due[0].text == "Fair" and feasts.do("agenda 1h")["agenda"][0]["text"] == "Lanterns"


def test_a_months_grid_has_each_thing_on_its_day(feasts):
    def marks(name=None):
        return {day.number: day.marks for week in agenda(feasts, name).month.weeks for day in week if day and day.lines}

    assert marks("Ada") == {4: "○", 24: "○", 30: "·"} and marks() == marks("Ada") | {23: "!", 25: "*"}
    assert "[20]" in feasts.text("agenda month") and "Fair" in feasts.text("agenda month 5 Thaw")
    assert not {"Rite", "Raid"} & set(str(feasts.send("agenda month", feasts.seat("Ada"))["text"]).split())


def test_two_sets_of_totals_never_follow_each_other(game):
    game.do("pay party +20sp\nevery 1d pay party -1sp for lodging\nremind 3d Barge\nadvance 1w\nadvance")
    assert [(line.who, line.text) for line in agenda(game, "Mira").past] == [
        (who, "spent 7 sp") for who in ("Mira", "Brann", "Teth")
    ]
