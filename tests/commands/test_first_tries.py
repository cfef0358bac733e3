"""What a GM who is new to the program types. It is understood, or the refusal shows the right form."""

import pytest

TABLE = """
add Dorn level=3 hp=20 purse=50gp proficient=athletics,stealth
add Wren level=3 hp=20
spawn Goblin Warrior x3
"""


@pytest.fixture
def game(new_game):
    return new_game(TABLE, "5e")


@pytest.mark.parametrize(
    ("tried", "meant"),
    [
        ("gob1 prone\ngob1 -prone", "gob1 prone\nclear gob1 prone"),
        ("gob3 shortbow wren", "attack gob3 wren shortbow"),
        ("spawn 3 wolves", "spawn wolf x3"),
        ("encounter Den 2 dire wolves, 1 bandit\nspawn Den", "spawn dire wolf x2\nspawn bandit"),
        ("item dorn 50 ft rope, a 10 foot pole", 'item dorn "50 ft rope", "10 foot pole"'),
        ("loot 3 opals (10 gp each)", "item stash opals x3 price=10gp"),
        ("set dorn resists=fire\ndorn -6 fire", "set dorn resists=fire\ndorn -3"),
        ("effect dorn poisoned for 1 minute", "effect dorn poisoned 1m"),
        ("xp party 100 each", "xp party 100"),
        ("travel dorn 1 day", "travel 1d dorn"),
        ("dorn travels 3d", "travel 3d dorn"),
        ("travel to Highmoor 3d", "travel 3d to Highmoor"),
        ("split 10 gp between dorn,wren", "split 10gp"),
        ("attack gob1 dorn with shortbow with advantage", "attack gob1 dorn shortbow adv"),
        ("spawn 3 rats", "spawn rat x3"),
        ("spawn bats x2", "spawn bat x2"),
        ("spawn an ogre", "spawn ogre"),
        ("creature 3 Headed Hydra +2\nspawn 3 head", 'creature 3 Headed Hydra +2\nspawn "3 Headed Hydra"'),
        ("encounter Den 2 rats and a wolf and ogre\nspawn Den", "spawn rat x2\nspawn wolf\nspawn ogre"),
        ("item dorn a dagger and 3 torches, and rope", "item dorn dagger, torch x3, rope"),
        ("item dorn Flint and steel", 'item dorn "Flint and steel"'),
        ("item dorn A Short History", 'item dorn "A Short History"'),
        ("loot 20 gp and a potion of healing", "loot 20gp, potion of healing"),
        ("item dorn Key to the city\ngive dorn to wren key to the city", "item wren Key to the city"),
        ("item dorn Letter to Dorn\ngive dorn wren letter to dorn", "item wren Letter to Dorn"),
        ("npc Captain Rusk +4", 'npc "Captain Rusk" +4'),
        ("downtime 3 weeks", "downtime party 3w"),
        ("long rest", "rest party long"),
        ("gob1 attacks dorn with shortbow", "attack gob1 dorn shortbow"),
        ("wren takes 5 slashing damage", "wren -5"),
        ("wren takes 5", "wren -5"),
        ("fight\ngob2 flees", "fight\nleave gob2"),
        ("dorn buys rope\ndorn gives wren rope", "buy dorn rope\ngive dorn wren rope"),
        ("weapon dorn sneak attack 2d6 extra", 'weapon dorn "sneak attack" 2d6 extra'),
        ("weapon dorn Old Faithful +5 1d8", 'weapon dorn "Old Faithful" +5 1d8'),
        ("pool dorn second wind 3\ndorn second wind", 'pool dorn "second wind" 3\nuse dorn second wind'),
        ("task Dig dorn labor for 3 weeks", "task Dig dorn labor for=3w"),
        ("travel 1 day to High Moor", "travel 1d"),
        ("loot 10 gold rings, 4 gold pieces", 'item stash "gold rings" x10\nsplit 4gp'),
        ("loot 2d6 gp die=3,5", "loot 8gp"),
        ("set dorn hit-die=d10", "set dorn hit-die=10"),
        ("item dorn studded leather", "item dorn Studded Leather Armor"),
        ("make dorn 2 potions of healing force", "make dorn potion of healing x2 force"),
        ("creature Fen Hob +2 hp=6\ncreature hob weapon Bite 1d4\nspawn hob", "npc Fen Hob +2 hp=6"),
        ("short rest dorn", "rest dorn short"),
        ("set dorn proficient+=perception", "set dorn proficient=athletics,stealth,perception"),
        ("set dorn proficient-=athletics", "set dorn proficient=stealth"),
        ("spell wren sleep, magic missile", "spell wren sleep\nspell wren magic missile"),
        ("item dorn rapier, 20 arrows", "item dorn rapier\nitem dorn arrow x20"),
        ("item dorn Cloak +2 on=stealth, perception", "item dorn Cloak +2 on=stealth,perception"),
        ("buy dorn rope, 2 torches", "buy dorn rope\nbuy dorn torch x2"),
        ('price "Ink, red" 1gp\nbuy dorn ink, red', 'price "Ink, red" 1gp\nbuy dorn "Ink, red"'),
        ("loot ring worth 25 gp, idol (1,200 gp)", "item stash ring price=25gp\nitem stash idol price=1200gp"),
        ("loot 3 opals worth 10 gp each", "item stash opals x3 price=10gp"),
    ],
)
def test_it_is_understood(new_game, tried, meant):
    one, other = (new_game(f"{TABLE}{lines}", "5e") for lines in (tried, meant))
    for asked in ("status", "sheet Dorn", "sheet Wren", "inventory"):
        assert one.text(asked) == other.text(asked).replace("Test 2", "Test")


@pytest.mark.parametrize(
    ("line", "pointer"),
    [
        ("effect gob1 -prone", "clear WHO prone"),
        ("wren stand", "a condition"),
        ("cure gob1 restrained", "no command or character “cure”"),
        ("kill gob*", "no command or character “kill”"),
        ("remove dead", "fallen"),
        ("slots wren 4 2", "no command or character “slots”"),
        ("set wren slot1=4", "no field or skill “slot1”"),
        ("rent 2sp/week", "“every "),
        ("dorn save poison", "Con save"),
        ("give potion to wren", "no character “potion”"),
        ("weapon bandit Club 1d6", "no character “bandit”"),
        ("spawn 3 goblins", "Goblin Minion"),
        ("spawn 3 wolves x2", "twice"),
        ("npc Rusk Hiden", "Did you mean hidden?"),
        ("encounter Den ogre 2 wolf", "Ogre x2, Wolf"),
        ("stealth dorn", "“dorn stealth”"),
        ("pay wren 5gp for ink", "-5gp takes it"),
        ("as wren pay 5gp", "-5gp takes it"),
        ("every 1d pay party 1gp", "-1gp takes it"),
        ("give wren potion", "Wren has no items"),
        ("give wren dron 5gp", "Did you mean Dorn?"),
        ("sell silver ring", "no character “silver”"),
        ("buy dorn studded", "Studded Leather Armor"),
        ("drop dorn rapier", "to drop"),
        ("make dorn shield", "no recipe"),
        ("loot 3 opals worth 10 gp", "each"),
        ("weapon dorn sneak attack extra", "“attack” does not belong"),
        ("weapon dorn bow rangd 1d8", "rangd"),
        ("dorn works for 3 weeks", "“works” does not belong"),
        ("dorn sleeps 8h", "“rest dorn 8h”"),
        ("gob1 dead", "“down gob1 dead”"),
        ("item dorn Poison Vial hidden", "mean secret"),
        ("loot Demon Idol (secret)", "mean secret"),
        ("pay dorn +5gp for the bribe (secret)", "mean secret"),
        ("roll 1d20 gm", "mean secret"),
        ('item dorn Locket notes="Old. %%It spies%%"', "Players read"),
        ("pay party +100gp for reward, split", "type split"),
        ("time 18:00", "no command"),
        ("dorn athletics 15 rolled 12", "die="),
        ("dorn stealth gob1", "vs and an opponent"),
        ("contest dorn athletics vs wren best of 3", "wins="),
        ("dorn athletics 3d", "time="),
        ("task dorn labor for=3w", "no character “labor”"),
        ("weapon goblins Spear 1d6", "goblin*"),
        ("npc 2 kobolds", "npc NAME x2"),
        ("add Kira gold=45", "no field or skill “gold”"),
        ("gob1 frightened until end of turn", "give a character"),
        ("gob1 paralyzed 1d4+1 rounds", "(1d4+1)rounds"),
        ("page Salt Quay A stinking wharf", "in quotes"),
        ("attack dorn gob1 flanking", "+2"),
    ],
)
def test_the_refusal_shows_the_way(game, line, pointer):
    assert pointer in game.refusal(line)


@pytest.mark.parametrize(
    ("line", "pointer"),
    [
        ("pay wren 5gp", "-5gp"),
        ("dorn -5 -3", "-5+3"),
        ("add Wyn dex=3", "10 is average"),
        ("attack dorn gob1 18", "die=18"),
        ("set dorn proficient=arcana", "proficient+=arcana"),
    ],
)
def test_a_line_that_is_often_meant_otherwise_warns_before_it_is_sent(game, line, pointer):
    assert pointer in " ".join(game.connect().preview(line).warnings)


def test_upkeep_is_not_doubled_by_a_slip_and_namesakes_can_be_dropped(game):
    game.do("every 1w pay party -2sp for rent\nevery 1w pay party +3sp for rent\nevery 1d pay dorn -1sp for rent")
    assert "already repeats" in game.refusal("every 1w pay party -2sp for rent")
    assert "#3 Rent (Dorn pays 1 sp)" in game.refusal("drop rent")
    assert "gets 3 sp" in game.text("drop rent gets")
    assert "Dorn pays" in game.text("drop rent #2")


def test_a_number_in_a_title_never_picks_another_task(game):
    game.do("\n".join(f'task "Batch #{number}" dorn str 10 time=1d' for number in (2, 3, 4)))
    assert game.text("drop Batch #2").startswith("Batch #2 is dropped")
    assert "There is no task" in game.refusal("drop Batch #2")


def test_help_teaches_wounds_only_where_the_game_has_them(new_game, game):
    assert "gob1 light" in new_game().text("help")
    assert "Inflict a wound" not in game.text("help")


def test_a_race_does_not_become_part_of_a_name(new_game):
    assert "race=elf" in new_game().refusal("add Mira Elf")


def test_an_encounters_title_is_enough_for_its_odds(game):
    game.do("encounter Bridge bandit x3")
    assert game.connect().preview("odds bridge").lines[0].startswith("Play out Bridge")


def test_a_bare_name_is_the_patient(new_game):
    one, other = (new_game("add Sel medicine=1\nadd Pip\nwound Pip light") for _ in range(2))
    assert one.do("sel heal treat pip") == other.do("sel heal treat patient=pip")


def test_a_bare_name_resists_a_check_that_the_rules_oppose(new_game):
    one, other = (new_game("add Sel\nadd Pip") for _ in range(2))
    assert one.do("sel intimidate pip") == other.do("contest sel intimidate vs pip")


@pytest.mark.parametrize(
    ("tried", "shown"), [("sel heal pip", "treat"), ("sel intimidate pip keep=Glare", "vs before")]
)
def test_a_check_that_would_do_nothing_to_the_one_named_is_refused(new_game, tried, shown):
    assert shown in new_game("add Sel medicine=1\nadd Pip\nwound Pip light").refusal(tried)


def test_a_skill_can_be_told_of_someone_and_a_verb_is_never_half_of_a_word(new_game):
    game = new_game("add Sel")
    assert game.do("sel sneaks 12")["rolls"][0]["target"] == 12
    assert "a command to repeat" in game.refusal("every day party eats")


def test_a_number_after_a_death_save_that_waits_is_not_its_target(game):
    game.do("fight dorn,wren die=20,1\nwren -20\nnext")
    assert "die=7" in game.refusal("wren death save 7")
    game.do("wren death save die=7")
    assert game.status()["requests"] == []


def test_a_named_action_says_that_it_rolls_no_attack(game):
    game.do("fight dorn,gob1 die=20,1")
    assert "rolls nothing" in game.do("action attack gob1")["warnings"][0]


def test_a_potion_heals_the_one_on_whom_it_is_used(game):
    assert "2d4+2: typed 1+1 +2 = 4" in game.text(
        "wren -20\nitem dorn potion of healing\nuse dorn potion on wren die=1,1"
    )
    assert [game.status()["characters"][name]["hp"] for name in ("Dorn", "Wren")] == [20, 4]


def test_coins_that_do_not_go_round_never_leave_the_stash(game):
    told = game.text("pay stash +1gp 5sp\nsplit stash")
    assert "4 sp is shared" in told
    assert "1 gp 1 sp would not go round" in told
    assert "too few" in game.refusal("split stash")


def test_a_potion_from_a_haul_heals(game):
    game.do("wren -9\nloot 2 potions of healing\ngive stash wren potion\nuse wren potion die=1,1")
    assert game.status()["characters"]["Wren"]["hp"] == 15


def test_a_rest_that_takes_no_time_points_to_the_one_that_does(new_game):
    assert "add night" in new_game("add Pim hp=4", "d20-3.5").text("rest party")
    assert "8h" in new_game("add Pim hp=4", "worldgate").text("rest party")


@pytest.mark.parametrize("line", ["attack ", "attack Dorn "])
def test_foes_who_stand_are_offered_first_as_targets(game, line):
    game.do("fight party,gob1,gob2 die=20,1,1,1\ndown gob1")
    offered = [each.label for each in game.connect().complete(line)]
    assert offered[:2] == ["Goblin Warrior 2", "Wren"]
    assert "Try Goblin Warrior 2, Wren" in game.refusal("attack Dorn zzz")


def test_a_skill_of_ones_own_that_ends_in_s_is_rolled(new_game, tmp_path):
    rules = tmp_path / "own.yaml"
    rules.write_text("extends: oncewas\nname: Own\nskills: {works: {abilities: [int]}}\n", encoding="utf-8")
    assert new_game("add Sel works=1", str(rules)).do("sel works 12")["rolls"][0]["target"] == 12
