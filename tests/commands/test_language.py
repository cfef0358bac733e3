import pytest

from session_tui.commands.registry import SECTIONS, VERBS
from support.game import PARTY


def roll_of(game, line):
    return game.do(line)["rolls"][-1]


@pytest.mark.parametrize(
    ("line", "skill", "use", "target"),
    [
        ("mira sne 15", "Sneak", None, 15),
        ("CHECK mi Sneak tn=hard", "Sneak", None, 30),
        ("che mira sneak 15", "Sneak", None, 15),
        ("mira forage", "Survival", "forage", 10),
        ("mira climb 10 slip", "Athletics", "climb", 12),
        ("brann craft price=20sp", "Craft", "item", 22),
        ("brann craft repair average", "Craft", "repair", 20),
        ('check “Mira” "close combat" 9', "Close Combat", None, 9),
    ],
)
def test_ways_to_write_a_check(game, line, skill, use, target):
    roll = roll_of(game, line)
    assert (roll["skill"], roll["use"], roll["target"]) == (skill, use, target)


def test_dc_means_what_the_ruleset_means(game, new_game):
    assert roll_of(game, "brann sabotage tn=5 dc=1")["seconds"] == 600
    assert roll_of(new_game("add Ren", "oncewas"), "ren swim dc=1")["target"] == 1


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("chek mira sneak", "check"),
        ("mria sneak", "Mira"),
        ("mira per 15", "perceive, perform or persuade"),
        ("mira sneak 15 nosy", "noisy"),
        ("mira sneak 15 2", "sign"),
        ("mira persuade deal=grate", "good"),
        ("mira sneak aid=brann aid=teth", "more than one"),
        ("sheet party", "takes one character"),
        ("mira sneak dc=15", "tn="),
        ("mira sneak total=40", "cannot make 40"),
        ("mira 7", "skill"),
        ("mira climb 10m", "“10m” does not belong after “mira climb”"),
        ("set mira race=dwraf", "Dwarf"),
        ("set mira dex=16", "not a score"),
        ("npc Lurker +2 hiden", "hidden"),
        ("npc Rat 2", "+2"),
        ("npc Rat x201", "200"),
        ('add "Half', "quotes"),
        ("hp mira -3 secret", "cannot be kept secret"),
        ("pay mira -1gp", "1 gp short"),
        ("effect mira shaken 1d4r", "(1d4)r"),
        ("note " + "x" * 4000, "4,000"),
        ("undo please", "please"),
    ],
)
def test_a_mistake_says_what_was_probably_meant(game, line, hint):
    assert hint in game.refusal(line)


def test_a_name_may_be_a_verb_or_a_keyword(game):
    game.do("add Next\nadd Secret\nadd party\nadd Force")
    assert roll_of(game, "next sneak")["who"] == "Next"
    assert roll_of(game, "check secret sneak")["who"] == "Secret"
    assert len(game.do("check party sneak")["rolls"]) == 7
    assert [roll["who"] for roll in game.do('check "party" sneak')["rolls"]] == ["party"]
    assert roll_of(game, "check force sabotage force")["who"] == "Force"


@pytest.mark.parametrize(("name", "typed"), [("Éowyn", "eow"), ("Bjørn", "bjorn"), ("李明", "李"), ("R2-D2", "r2d")])
def test_names_match_without_accents_in_any_script(game, name, typed):
    assert roll_of(game, f"add {name}\ncheck {typed} sneak")["who"] == name


def test_a_trailing_number_is_matched_whole(game):
    game.do("npc Goblin x12 +0")
    assert [roll_of(game, f"gob{number} sneak")["who"] for number in (1, 12)] == ["Goblin 1", "Goblin 12"]


def test_control_characters_never_reach_a_reply(game):
    assert game.text('add "Evil\x1b[2J\u202e\ud800"') == "Evil�[2J�� added to the party"


def test_free_text_is_kept_as_typed(game):
    assert game.text('note  The "secret door  force die=3') == 'Note: The "secret door  force die=3'


def test_a_called_total_gives_the_die_and_the_log_marks_it(game):
    reply = game.do("mira sneak 15 total=17")
    assert (reply["rolls"][0]["die"], reply["text"][1]) == (9, "  typed 9 +5 ranks +3 Dex = 17")


def test_a_die_that_no_roll_took_is_pointed_out(game):
    assert game.do("mira sneak die=3,9")["warnings"] == ["No roll took die=9."]


def test_the_log_says_when_the_gm_overruled(game):
    assert "Forced by the GM" in game.text("mira sabotage 10 force\nlog forced")


def test_a_forced_sheet_can_still_be_edited_but_not_pushed_further(game):
    game.do("set Mira sneak=9 force\nset Mira hp=10")
    assert "6 ranks" in game.refusal("set Mira sneak=10")


def test_undo_says_what_it_took_back_and_skips_talk(game):
    game.do("pay Mira +5gp\nnote hm\nsay hi\nas Mira sneak")
    assert game.text("undo") == "Undid: Mira gets 5 gp (0 → 5 gp)"
    game.do("rest\npay Brann +1gp")
    assert "nothing to redo" in game.refusal("redo")


def test_undo_goes_hundreds_deep_across_a_restart(game):
    game.do("pay Mira +1cp\n" * 250)
    game.reopen()
    game.do("undo\n" * 249)
    assert game.status()["characters"]["Mira"]["purse"] == {"cp": 1}


def test_a_new_evening_is_counted_and_is_no_undo_step(game):
    game.do("session The ferry\nundo")
    assert (game.table.surroundings.session, "Guard" in game.status()["characters"]) == (2, False)


def test_every_verb_has_help_and_a_name_of_its_own(game):
    verbs = [verb for section in SECTIONS.values() for verb in section]
    assert len(VERBS) == sum(1 + len(verb.aliases) for verb in verbs)
    for verb in verbs:
        assert verb.summary.endswith(".")
        assert game.do(f"help {verb.name}")["text"][0] == verb.usages[0]


@pytest.mark.parametrize(
    ("line", "missing"),
    [
        ("teth medicine treat die=20", "patient="),
        ("mira knowledge research 10 hours=3", "library="),
        ("mira intimidate 5 die=20", "opponent="),
        ("mira athletics long-jump", "distance="),
        ("mira sneak gear", "no bonus"),
    ],
)
def test_a_line_that_does_less_than_it_seems_to_warns(game, line, missing):
    assert missing in game.do(line)["warnings"][0]


@pytest.mark.parametrize(
    "sides",
    [
        "Ren diplomacy reaction vs Clerk diplomacy",
        "Ren diplomacy vs Clerk diplomacy reaction",
        "Ren diplomacy vs Clerk diplomacy vs Judge diplomacy reaction",
    ],
)
def test_unlike_dice_are_not_set_against_each_other(new_game, sides):
    assert "2d6" in new_game("add Ren\nnpc Clerk +1\nnpc Judge +1", "oncewas").refusal(f"contest {sides}")


def test_a_side_that_names_no_check_rolls_the_same_dice(new_game):
    game = new_game("add Ren\nnpc Clerk +1", "oncewas")
    assert game.text("contest Ren diplomacy reaction vs Clerk").count("Diplomacy reaction") == 2


@pytest.mark.parametrize(
    ("loose", "tight"),
    [
        ("mira sleight of hand tie", "mira sleight-of-hand tie"),
        ("mira sneak very noisy tn 15", "mira sneak very-noisy 15"),
        ("mira sneak vs 15 take 10", "mira sneak 15 take10"),
        ("check mira, brann sneak TN15", "check mira,brann sneak 15"),
        ("hp goblin 2 -1", "hp gob2 -1"),
        ("damage gob 2 3", "hp gob2 -3"),
        ("heal gob2 1", "hp gob2 +1"),
        ("mira shaken 3 rounds", "effect mira shaken 3r"),
        ("pay mira +5 gp", "pay mira +5gp"),
        ("mira down", "down mira"),
        ("attack mira vs gob1 light +99", "attack mira gob1 wound=light +99"),
        ("mira attack gob1 +99 1d4+1", "attack mira gob1 +99 damage=1d4+1"),
        ("advance to 8 pm", "advance 20h"),
        ("advance to day 3", "advance 2d"),
        ("remind 8:00 Wake them", "remind 8h Wake them"),
    ],
)
def test_a_line_typed_as_it_would_be_said(new_game, loose, tight):
    one, other = (new_game(PARTY + "npc Goblin x2 +0 hp=5/9") for _ in range(2))
    assert one.do(loose) == other.do(tight)


def test_a_called_total_serves_plain_dice_and_several_rollers(game):
    assert game.do("roll 1d20+5 total=17")["total"] == 17
    assert "9 damage" in game.text("hp Mira 25\nhp Mira -2d6 total=9")
    assert [roll["total"] for roll in game.do("check mira,brann sneak total=brann:12 total=mira:17")["rolls"]] == [
        17,
        12,
    ]


def test_odds_of_a_contest_change_nothing(game):
    before = game.table.campaign.head
    assert game.text("odds guard resist vs guard,brann resist +2").startswith("Guard wins 50%")
    assert game.table.campaign.head == before


def test_setting_hit_points_says_when_it_heals(game):
    assert "max-hp=" in game.do("set Mira hp=15/20\nset Mira hp=25")["warnings"][0]
    assert game.do("set Mira hp=15/20\nset Mira max-hp=25\nstatus")["state"]["characters"]["Mira"]["hp"] == 20


def test_a_value_can_hold_quotes(game):
    game.do('set Mira notes="6\'2"" and “tall”"')
    assert game.do("sheet Mira")["sheet"]["notes"] == "6'2\" and “tall”"


def test_take_20_is_refused_where_a_1_would_end_the_talks(game):
    assert "mishap" in game.refusal("mira persuade 20 take20")
    assert roll_of(game, "mira persuade 10 take20")["success"]
