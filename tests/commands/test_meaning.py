"""Lines that once did something other than what was meant."""

import pytest

from session_tui import names

DAY = 86_400
TABLE = """
add Ana level=4 str=14 dex=14 hp=15/20 climb=3 purse=5gp,5sp
add "Sister Oda" hp=9
npc Goblin +1 hp=7 ac=12
npc Goblin +1 hp=7 ac=12
npc "Marsh Wolf" x2 +1 hp=9 ac=12
"""


@pytest.fixture
def game(new_game):
    return new_game(TABLE, "d20-3.5")


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("set Ana level=+1 climb=+1", "Ana: level 4 → 5, climb 3 → 4"),
        ("set Ana str=-2 swim=+2", "Ana: str 14 → 12, swim 0 → 2"),
        ("set Ana ac=+2", "Ana: ac 12 → 14"),
        ("set Ana ac=2", "Ana: ac 12 → 2"),
        ('set Ana ac="-1"', "Ana: ac 12 → -1"),
        ("set Ana max-hp=+1d8+2 die=3", "Ana: hp 15/20 → 20/25"),
        ("set Ana hp=20 max-hp=30", "Ana: hp 15/20 → 20/30"),
        ("set Ana level-=1", "Ana: level 4 → 3"),
        ("set Ana level = 5", "Ana: level 4 → 5"),
        ("set Ana attack=+5 will=+2\nset Ana attack=+5 will=-1", "Ana: will 2 → -1"),
        ("set Goblin climb=+4", "Goblin: climb 1 → 4"),
        ("set party level=+1", "Ana: level 4 → 5\nSister Oda: level 1 → 2"),
        ('task "Party favours" Ana climb 9 time=1d\nset party level=4', "Ana: no change\nSister Oda: level 1 → 4"),
        ("add Bo level=+3\nset Bo level=4", "Bo: level 3 → 4"),
        ("set Ana purse=1,250 gp 3 sp", "Ana: purse 5gp,5sp → 1250gp,3sp"),
        ("pay Ana -1gp 2sp", "Ana pays 1 gp 2 sp (5 gp 5 sp → 4 gp 3 sp)"),
        ("ana -1 gold, 2 sp", "Ana pays 1 gp 2 sp (5 gp 5 sp → 4 gp 3 sp)"),
        ("pay Ana -1gp +2sp", "Ana gets 2 sp (5 → 7 sp)\nAna pays 1 gp (5 → 4 gp)"),
        ("rename sister oda to Bo", "Sister Oda is now called Bo"),
        ('npc "x3"', "x3 added"),
        ("whisper sister oda sister oda?", "GM whispers to Sister Oda: sister oda?"),
        ("note goblin 2 flees", "Note: goblin 2 flees"),
        ("remind 8:00 pm wake", "Reminder in 20 hours (Day 1, 20:00): wake"),
        ("remind me in 3 days 3 raiders", "Reminder in 3 days (Day 4, 00:00): 3 raiders"),
        ('remind 1d "3 days left"', "Reminder in 1 day (Day 2, 00:00): 3 days left"),
        ("remind 1d tell the secret", "Reminder in 1 day (Day 2, 00:00): tell the secret"),
        ("roll 1d8 cold + 1d6 fire die=5, 1", "The GM rolls 1d8+1d6 (cold, fire): 6\n  typed 5, 1 · 5 cold, 1 fire"),
        ("pay Ana +2000gp\nbuy Ana Ship price=1,500 gold", "Ana buys Ship for 1,500 gp (2,005 → 505 gp)"),
        ("bench oda,wolf1\nunbench everyone", "Sister Oda is back\nMarsh Wolf 1 is back"),
        ("bench oda,wolf1\nunbench npcs", "Marsh Wolf 1 is back"),
        ("unbench Ana", "Nobody whom that names is benched."),
        ("calendar day=+2", "The date: Day 1, 00:00 → Day 3, 00:00"),
        ("roll sneak d6 die=2", "The GM rolls d6 (sneak): 2\n  typed 2"),
    ],
)
def test_the_reply_shows_what_was_understood(game, line, reply):
    assert game.text(line) == reply


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("set Ana hp=+5", "max-hp=+5"),
        ("set Ana purse=+5gp", "pay WHO +5gp"),
        ("set Ana con=+2", "no con"),
        ("set Ana climb=-4", "from 0"),
        ("npc Rat +1 bonus=2", "twice"),
        ("npc x3 +1", "quotes"),
        ("npc Rat+2", "quotes"),
        ("rename oda Bo hp=3", "“hp=” does not belong"),
        ("pay Ana +2d6gp", "not an amount"),
        ("fight -goblin", "-goblin"),
        ("wolf", "Marsh Wolf 1 or Marsh Wolf 2"),
        ("ana craft d20", "d20"),
        ("roll sneak", "Give a character"),
        ("roll 20", "d20"),
        ("roll +5", "d20+5"),
        ("set oda name=+2", "quotes"),
        ("roll d20 secrt", "secret"),
        ("roll d20 dc 15", "15"),
        ("roll 2d6x10 total=25", "cannot make 25"),
        ("remind 1d 12h raid", "12h"),
        ("remind 9d at 8:00 raid", "8:00"),
        ("remind (1d4)d raid die=3", "die=3"),
        ("advance 1d6 hours", "(1d6)hours"),
        ("xp Ana 1,5", "“,” does not belong"),
        ("buy Ana Hat price=1,5gp", "not a price"),
        ("pool Ana Ki +1 none", "“none” does not belong"),
        ("contest Ana climb (2) vs Oda wins=3", "more than one number of wins"),
        ("split 47sp for", "reason"),
        ("spawn wolf 3", "a count such as x2"),
        ("export party out preview", "“preview” does not belong"),
        ("export notes out preview", "“preview” does not belong"),
        ("calendar weekdays=7", "no name"),
        ('calendar months="Frost 30, Thaw 28"', "colon"),
    ],
)
def test_what_could_be_misread_is_refused(game, line, hint):
    assert hint in game.refusal(line)


@pytest.mark.parametrize(
    ("loose", "exact"),
    [
        ("oda climb 10", 'check "Sister Oda" climb 10'),
        ("wolf2 -4", 'hp "Marsh Wolf 2" -4'),
        ("marsh wolf 2 -4", 'hp "Marsh Wolf 2" -4'),
        ("hp wolf* -1", "hp marsh* -1"),
        ("attack ana goblin 2", 'attack Ana "Goblin 2"'),
        ("damage goblin 2", 'damage "Goblin" 2'),
        ('npc "The Advisor" +1\nadv 1d', "advance 1d"),
        ("add Wolfram\nwolf climb 10", "add Wolfram\ncheck Wolfram climb 10"),
        ("roll Ana sneak 15", "check Ana sneak 15"),
        ("roll sneak Ana 15", "check Ana sneak 15"),
        ("as Ana roll sneak", "as Ana check sneak"),
        ("roll ana hide vs wolf1", "contest ana hide vs wolf1"),
        ("fight ana\nroll climb", "fight ana\ncheck ana climb"),
        ("ana knowledge dc10", "ana knowledge 10"),
    ],
)
def test_what_people_say(new_game, loose, exact):
    one, other = (new_game(TABLE, "d20-3.5") for _ in range(2))
    assert one.do(loose) == other.do(exact)


def test_odds_are_refused_for_a_stray_word_or_for_what_is_not_rolled(game):
    game.do("spell Ana Hex effect 1m -2")
    assert "“junk”" in game.refusal("odds attack Ana wolf1 Hex junk")
    assert "no roll" in game.refusal("odds attack Ana wolf1 Hex")


def test_hit_points_above_the_maximum_read_back_as_they_are_shown(game):
    shown = game.do("hp Ana 25\nsheet Ana")["sheet"]["hp"]
    game.do(f"set Oda hp={shown}")
    oda = game.status()["characters"]["Sister Oda"]
    assert (oda["hp"], oda["max_hp"]) == (25, 20)


def test_a_worldgate_ability_is_a_modifier_and_is_set(new_game):
    game = new_game("add Mira dex=2\nset Mira dex=+3")
    assert game.state.characters[game.id_of("Mira")].abilities["dex"] == 3


def test_naming_someone_in_sight_reveals_nobody_else(game):
    game.do('npc "Goblin King" +3 hidden\nreveal goblin')
    assert "Goblin King" not in game.status("Ana")["characters"]


def test_a_later_word_completes(game):
    assert [each.label for each in game.connect().complete("hp od")] == ["Sister Oda"]


@pytest.mark.parametrize(("typed", "days"), [("1w", 3), ("1mo", 28), ("2 months", 38), ("3mo", 69), ("2y", 138)])
def test_a_typed_time_follows_the_calendar(game, typed, days):
    game.do(f'calendar months="Deep Frost:31, Thaw:28, Sun:10" weekdays="A, B, C" day=31\nadvance {typed}')
    assert game.state.clock == days * DAY


def test_the_rules_own_week_stays_seven_days(game):
    assert game.do("calendar weekdays=A,B,C\nana craft bowmaking 12")["rolls"][0]["seconds"] == 7 * DAY


@pytest.mark.parametrize("line", ["exit", "quit", "as Ana exit"])
def test_exit_asks_to_leave_and_changes_nothing(game, line):
    before = game.state
    assert game.do(line)["leave"]
    assert game.state == before


@pytest.mark.parametrize(
    ("word", "name", "is_near"),
    [
        ("travel", "reveal", False),
        ("conditions", "actions", False),
        ("spell", "help", False),
        ("mria", "Mira", True),
        ("percieve", "perceive", True),
        ("attacks", "attack", True),
    ],
)
def test_only_a_near_name_is_suggested(word, name, is_near):
    assert (names.nearest(word, [name]) == name) == is_near


def test_any_quote_mark_finds_a_name_that_has_one(game):
    assert game.text('npc "Old 6"" Pit" hp=3\nhp old6" -1').startswith("Old 6” Pit takes 1")
