import pytest

from session_tui.commands.prompting import Completer
from session_tui.game.bestiary.volumes import MAX_VOLUMES
from session_tui.game.seat import GM


@pytest.fixture
def wilds(new_game):
    """With none of the ruleset's own creatures."""
    return new_game("add Ada\nforget *\nimport monsters.csv bestiary", "d20-3.5")


def found(game, text=""):
    return [row.name for row in game.connect().search_bestiary(text).rows]


def hit_points(game):
    return {who.name: who.hp for who in game.state.characters.values() if who.npc}


def test_each_copy_rolls_its_own_hit_points(wilds):
    wilds.do("+2 gob die=1,2,6,6\nspawn bog imp average\nspawn wolf")
    assert hit_points(wilds) == {"Goblin 1": 3, "Goblin 2": 12, "Bog Imp": 22, "Wolf": 13}


def test_skills_are_totals_and_abilities_count_otherwise(wilds):
    wilds.do("spawn gob")
    modifiers = [wilds.do(f"check gob {skill}")["rolls"][0]["modifier"] for skill in ("hide", "balance", "climb")]
    assert modifiers == [5, 1, 0]


def test_search_puts_names_before_details(wilds, write):
    wilds.do("import " + write("Name,Habitat\nForest Troll,cave\nÉlan of the Forest,") + " bestiary")
    assert found(wilds, "forest") == ["Forest Troll", "Élan of the Forest", "Goblin", "Wolf"]
    assert found(wilds, "elan") == ["Élan of the Forest"]
    assert found(wilds, "hills GOB") == ["Goblin"]
    assert "Did you mean Bog Imp?" in wilds.refusal("spawn swamp")
    assert [each.line for each in Completer(wilds.table, GM).complete("+4 bo")] == ['+4 "Bog Imp" ']


def test_unreadable_rows_are_skipped_and_listed(new_game, write):
    game, name = new_game(), write("Name,HP\nImp,3\nOoze,lots\n,4\nImp,5\nRat,1")
    skipped = [line for line in game.do(f"import {name} bestiary")["text"] if line.startswith("Skipped")]
    assert [line.split()[2].strip(",:") for line in skipped] == ["3", "4", "5"]
    assert found(game) == ["Imp", "Rat"]


def test_a_list_of_scores_is_refused_whole_even_if_some_rows_could_pass(new_game, write):
    assert "look like scores" in new_game().refusal("import " + write("Name,Str\nRat,2\nOgre,21") + " bestiary")


def test_every_change_is_one_undo_and_survives_a_restart(wilds, write):
    wilds.do("import " + write("Name,HP\nwolf,40\nRat,1") + " bestiary\nforget gob\nforget bog*")
    wilds.reopen()
    assert found(wilds) == ["Rat", "wolf"]
    wilds.do("undo\nundo\nundo\nspawn wolf")
    assert found(wilds) == ["Bog Imp", "Goblin", "Wolf"]
    assert hit_points(wilds) == {"Wolf": 13}


def test_importing_the_same_list_again_is_no_change(wilds):
    before = wilds.table.campaign.head
    assert "3 unchanged" in wilds.text("import monsters.csv bestiary")
    assert wilds.table.campaign.head == before


def test_a_kept_npc_comes_back_unharmed_with_its_sheet(game, sheets):
    game.do("add Snag npc level=4 dex=2 expert=sneak sneak=5 hp=9 notes=sly\nnpc Thug x2 +3")
    before = sheets(game)
    game.do("hp snag -4\nwound snag light\nkeep snag\nkeep thug2\nremove snag\nspawn snag\nhp snag -1\nspawn snag")
    game.do("spawn thug")
    assert (sheets(game)["Snag 2"], sheets(game)["Thug 3"]) == (before["Snag"], before["Thug 1"])
    assert game.do("check snag2 sneak")["rolls"][0]["modifier"] == 7


def test_many_small_changes_are_bound_into_one_volume(game):
    for number in range(MAX_VOLUMES + 2):
        game.do(f"keep Guard Sentry{number}")
    assert len(game.state.bestiary) == 2
    assert len(found(game)) == MAX_VOLUMES + 2


def test_only_the_gm_can_search_the_bestiary_or_read_an_entry(new_game):
    game = new_game("add Ada\ncreature Bogling +2 hp=7", "5e")
    entry, sheet = game.connect().bestiary_entry("bogling")
    assert (entry.name, entry.fields["hp"], bool(sheet.stats)) == ("Bogling", "7", True)
    assert game.connect().bestiary_entry("bogl") is None
    player = game.connect("Ada")
    assert (player.search_bestiary(""), player.bestiary_entry("Wolf")) == (([], 0), None)


def test_a_large_bestiary_stays_out_of_the_live_file(new_game, write):
    name = write("Name,HP\n" + "".join(f"Beast {number},2d6\n" for number in range(5000)))
    game = new_game(f"import {name} bestiary\n+2 beast4321")
    extra = game.send("bestiary beast")
    assert (len(extra["bestiary"]), extra["bestiary_total"]) == (200, 5000)
    assert list(hit_points(game)) == ["Beast 4321 1", "Beast 4321 2"]
    assert (game.folder / "campaign.json").stat().st_size < 10_000


def test_an_encounter_waits_outside_the_fight_until_it_is_spawned(wilds):
    wilds.do("fight")
    before = wilds.state
    wilds.do("encounter Ambush wolf\nencounter ambush bog imp x2 gob hidden")
    assert (wilds.state.characters, wilds.state.turn) == (before.characters, before.turn)
    assert wilds.status()["encounters"] == {"Ambush": "Bog Imp ×2, Goblin (hidden)"}
    wilds.do("spawn amb")
    assert sorted(wilds.status()["fight"]["order"]) == ["Ada", "Bog Imp 1", "Bog Imp 2", "Goblin"]
    assert "Goblin" not in wilds.status("Ada")["characters"]
    wilds.do("undo\nforget gob")
    assert "Goblin is no longer in the bestiary" in wilds.refusal("spawn ambush")


def test_players_learn_nothing_of_the_bestiary(wilds, write):
    wilds.do("spawn wolf")
    seen = wilds.status("Ada"), wilds.text("as Ada log")
    wilds.do("encounter Ambush gob x4\nkeep wolf Warg\nforget bog\nundo\nimport " + write("Name,Notes\nAda,a spy"))
    assert (wilds.status("Ada"), wilds.text("as Ada log")) == seen
    assert ".csv" not in seen[1]
    for line in ("bestiary", "spawn gob", "+4 gob", "encounter"):
        assert "Only the GM" in wilds.refusal(f"as Ada {line}")
        assert not Completer(wilds.table, wilds.seat("Ada")).complete(line + " ")


@pytest.mark.parametrize(
    "line",
    [
        "keep wolf hidden",
        "keep wolf Warg hp=20",
        "keep wolf x2",
        "keep wolf +2",
        "keep wolf as",
        "spawn gob x2 x3",
        "spawn bog imp wolf",
        "encounter Ambush gob x2 x3",
        "encounter Ambush gob x2 hidden x3",
        "encounter x2 gob",
        "forget gob wolf",
    ],
)
def test_no_word_is_dropped_or_slips_into_a_name(wilds, line):
    wilds.do("spawn wolf")
    wilds.refusal(line)


def test_a_whole_name_keeps_its_keywords(wilds, write):
    wilds.do("import " + write("Name,HP\nAverage Newt,5\nNewt,1\nHidden One,2") + " bestiary")
    wilds.do("spawn average newt\nspawn newt average\nencounter Pond wolf x2, hidden one")
    assert hit_points(wilds) == {"Average Newt": 5, "Newt": 1}
    assert wilds.status()["encounters"] == {"Pond": "Wolf ×2, Hidden One"}


def test_each_change_is_told_from_old_to_new(wilds, write):
    assert "hp 13 → 20" in wilds.text("spawn wolf\nset wolf hp=20\nkeep wolf")
    assert "Wolf → Goblin ×2" in wilds.text("encounter Ambush wolf\nencounter Ambush gob x2")
    assert "hp 20 → 9" in wilds.text("import " + write("Name,HP\nWolf,9") + " bestiary")
    assert "Ada: level 1 → 3, ac none → 15" in wilds.text("import " + write("Name,Level,AC\nAda,3,15"))


@pytest.mark.parametrize("typed", ['"The 6"" pit"', "The 6” pit", 'The 6" pit', '"the 6“ pit"'])
def test_a_name_with_a_quote_mark_is_found_whichever_is_typed(wilds, write, typed):
    wilds.do(f'encounter "The 6"" pit" wolf\nspawn {typed}\ndrop {typed}')
    wilds.do("import " + write('Name,HP\n"The 6"" pit",3') + f" bestiary\nspawn {typed}")
    assert list(hit_points(wilds).values()) == [13, 3]
    assert len(found(wilds, '6" pit')) == 1
    assert "forgets 1" in wilds.text(f"forget {typed}")


def test_any_word_of_an_entrys_name_finds_it(wilds):
    wilds.do("spawn imp average")
    assert hit_points(wilds) == {"Bog Imp": 22}


@pytest.mark.parametrize(
    ("words", "groups"),
    [
        ("2 dire wolves, 1 bandit", [("Dire Wolf", 2, False), ("Bandit", 1, False)]),
        ("2 ogres 2 wolves and a bandit hidden", [("Ogre", 2, False), ("Wolf", 2, False), ("Bandit", 1, True)]),
        ("ogre x2 wolf hidden", [("Ogre", 2, False), ("Wolf", 1, True)]),
        ("ogre zombie", [("Ogre Zombie", 1, False)]),
        ("ogre, zombie", [("Ogre", 1, False), ("Zombie", 1, False)]),
    ],
)
def test_the_parts_of_an_encounter(new_game, words, groups):
    (den,) = new_game(f"encounter Den {words}", "5e").state.encounters.values()
    assert [(each.name, each.count, each.hidden) for each in den.groups] == groups


def test_a_number_between_two_creatures_is_refused_with_both_readings(new_game):
    error = new_game(ruleset="5e").refusal("encounter Den ogre 2 wolf")
    assert "encounter Den Ogre x2, Wolf" in error
    assert "encounter Den Ogre, Wolf x2" in error
