"""Lights that burn down, checks that repeat, and the time that checks take."""

import pytest

from session_tui.exchange.formats import item_list
from session_tui.game.time import passage
from session_tui.rules.spans import HOUR, MINUTE


@pytest.mark.parametrize(
    ("ruleset", "name", "hours"),
    [("5e", "Torch", 1), ("5e", "Candle", 1), ("d20-3.5", "Torch", 1), ("d20-3.5", "Sunrod", 6)],
)
def test_the_clock_stops_when_a_known_light_goes_out(new_game, ruleset, name, hours):
    game = new_game(f"add Ada\nitem Ada {name} x2\nuse Ada {name}\nadvance {hours * 60 - 20}m", ruleset)
    game.reopen()
    assert game.connect("Ada").view().lights == f"{name} 20m"
    assert [(line.clock, line.stops) for line in game.connect().agenda().due] == [(hours * HOUR, True)]
    assert name in game.do("advance 1d")["warnings"][0]
    assert (game.state.clock, game.connect().view().lights) == (hours * HOUR, "")


@pytest.mark.parametrize("ruleset", ["5e", "d20-3.5"])
def test_a_lantern_is_kept_and_its_oil_is_used(new_game, ruleset):
    game = new_game("add Ada\nitem Ada Hooded Lantern, Oil\nuse Ada Hooded Lantern", ruleset)
    ada = game.state.characters[game.id_of("Ada")]
    assert [each.name.lower() for each in ada.items] == ["hooded lantern"] and ada.effects[0].ends == 6 * HOUR
    assert "no Oil" in game.refusal("use Ada Hooded Lantern")


@pytest.mark.parametrize("line", ["rest long", "watches 8h", "travel 8h"])
def test_a_light_does_not_break_off_a_night_or_a_journey(new_game, line):
    game = new_game("add Ada hp=5\nitem Ada Torch\nuse Ada Torch", "5e")
    assert any("Torch" in each for each in game.do(line)["warnings"]) and game.state.clock == 8 * HOUR


def test_a_secret_light_is_not_in_a_players_header(new_game):
    game = new_game("add Ada\nitem Ada Glowworm lasts=90m secret\nuse Ada Glowworm", "5e")
    assert (game.connect().view().lights, game.connect("Ada").view().lights) == ("Glowworm 1h30m", "")


def test_how_long_a_thing_lasts_is_exported_and_read_back(game):
    game.do("item Mira Glowworm lasts=1h30m10s")
    held, rules = list(game.state.characters[game.id_of("Mira")].items), game.table.rules
    assert held[-1].lasts == 5410 and item_list.read(rules, item_list.written(held)) == held


def test_checks_take_as_long_as_the_busiest_characters(game):
    game.do("check Mira int 5 time=20m\nadvance 1m\ncheck Mira,Teth int 5 time=10m\ncheck Teth int 5 time=5m")
    game.do("check Brann int 5 time=2h\nundo")
    assert game.connect().agenda().checks_took == 15 * MINUTE
    game.do("advance 15m")
    assert game.connect().agenda().checks_took == 0


def test_a_repeated_check_stops_the_clock_when_someone_fails_and_shows_that_roll(new_game):
    game = new_game("add Ada\nadd Bo\neffect party Hushed +30 for 55m\nevery 10m check party stealth 25", "5e")
    reply = game.do("advance 3h")
    assert game.state.clock == HOUR and "Ada and Bo" in reply["warnings"][0]
    assert sum("Stealth" in line and "fail" in line.lower() for line in reply["text"]) >= 2
    assert not game.connect("Ada").view().routines
    game.do("remove Ada\nremove Bo")
    game.do("advance")
    assert game.state.clock == 3 * HOUR


def test_a_repeated_check_can_name_nobody_else(game):
    assert "alone" in game.refusal("every 1h check Mira int 10 aid=Teth")


def test_a_routines_draws_count_towards_the_pause(game, monkeypatch, tmp_path):
    monkeypatch.setattr(passage, "MAX_ROLLS", 100)
    page = tmp_path / "vault" / "Omens.md"
    page.parent.mkdir()
    page.write_text("| d2 | Omen |\n|---|---|\n| 1-2 | " + "`dice: 1d6` " * 8 + "|\n")
    game.do(f'import "{page.parent}" notes')
    game.do("every 1h draw Omens\nadvance 2d")
    assert game.state.clock == 10 * HOUR
