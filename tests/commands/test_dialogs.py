"""Menus and dialogs, by their fields."""

import random
import re

import pytest

from session_tui.commands.dialogs.model import Draft
from session_tui.commands.offers.model import Thing
from session_tui.commands.registry import all_commands
from session_tui.commands.verb_info import is_allowed
from session_tui.grammar.controls import ON
from session_tui.rules.load import SHIPPED
from support.dialogs import Filling, random_answer, things_in

TABLE = """
add Mira level=4 purse=90gp
add Brann level=3
npc Goblin x2 +1 hp=7
npc Lurker +2 hidden
item Mira Torch x2 price=1gp
item Mira "Silver ring" x3
effect gob1 Slimed -1
page Rumours - The gate hums
task Dig Brann str 10 time=1d successes=3
contest Mira str vs gob1 wins=9 title=Wrestling
check Brann str keep=Knot
every 1w pay party -2gp for rent
creature Bogling +2 hp=6
encounter Ambush Bogling x2
recipe Salve int 10 time=1h
remind 3d The barge comes
weapon Mira Sling 1d8
spell Mira Mend heals=1d8
spell Mira Sparks 2d6 save=dex dc=12
ask Mira wis 12
as Mira pay +1gp
"""
FIVE = """
add Mira level=5 hp=20/30 dex=16 ac=15 proficient=stealth,perception purse=30gp hit-die=8
add Brann hp=9 ac=16
add Dorn hp=9 ac=16
npc Goblin x3 +1 hp=70 ac=12
weapon Mira Sling +7 1d8
weapon Mira Flurry +7 1d6 x2
weapon Mira Ambush 2d6 extra
spell Mira Mend heals=1d8 level=1
spell Mira Sparks 2d6 save=dex dc=12
pool Mira slot1 2
pool Mira slot2 1
"""
RICH = """
add Ilsa class=cleric/3,fighter/1 race="high elf" wis=16 purse=50gp
add Dorn class=paladin/5 race=dwarf str=16 hp=20/44
spell Ilsa Healing Word, Web, Shield
item Ilsa Wand of Magic Missiles, Potion of Healing
item Dorn Longsword, Chain Mail
wear Dorn Chain Mail
spawn Mage
"""
FIGHT = "fight die=20,10,9,5,4,3"
SYNTAX = re.compile(r"\w=|slot[0-9]|-save\b|\bplain\b|@|_|\{")


def full_table(new_game, ruleset):
    game = new_game("", ruleset)
    game.do(TABLE.replace("gp", [*game.table.rules.coins][-1]))
    if against := game.table.rules.attack.against:
        game.do(f"set everyone {against}=12\nset party hp=20")
    return game


def menu(game, name, seat=None):
    return game.connect(seat).menu([Thing("character", game.id_of(name))])


def entry(game, name, key, seat=None):
    return next(each for each in menu(game, name, seat) if each.name == key)


def opened(game, name, key, seat=None):
    return Filling(game, entry(game, name, key, seat).draft, seat)


def assert_opens_well(view):
    assert not view.error
    assert not [each for each in view.fields if each.error]
    shown = [view.title, *(text for each in view.fields for text in (each.label, *(o.label for o in each.options)))]
    assert not [text for text in shown if SYNTAX.search(text) or not text]


@pytest.mark.parametrize("ruleset", SHIPPED)
@pytest.mark.parametrize("player", [None, "Mira"])
def test_every_command_and_every_entry_opens_with_no_error_and_no_syntax(new_game, ruleset, player):
    game = full_table(new_game, ruleset)
    connection = game.connect(player)
    for command in all_commands():
        view = connection.dialog(Draft(command.__name__), {})
        if is_allowed(command.declared.access, connection.seat):
            assert_opens_well(view)
        else:
            assert (bool(view.error), view.fields) == (True, ())
    for scene in ("status", "fight die=20,15,10,5,1"):
        game.do(scene)
        for each in (each for thing in things_in(game) for each in connection.menu([thing])):
            assert not SYNTAX.search(each.label)
            assert_opens_well(view := connection.dialog(each.draft, {}))
            assert each.needs_dialog or (each.line and view.is_ready), (each.label, view.outlook)


@pytest.mark.parametrize("ruleset", ["worldgate", "5e"])
@pytest.mark.parametrize("player", [None, "Mira"])
def test_a_dialog_that_is_ready_is_accepted_and_one_that_is_not_says_why(new_game, ruleset, player):
    game, chance, accepted = full_table(new_game, ruleset), random.Random(1), 0
    connection = game.connect(player)
    for scene in ("status", "fight die=20,15,10,5,1"):
        game.do(scene)
        drafts = [each.draft for thing in things_in(game) for each in connection.menu([thing]) if each.needs_dialog]
        for draft in chance.choices(drafts, k=60):
            answers = {}
            for _ in range(4):
                view = connection.dialog(draft, answers)
                lacking = [each for each in view.fields if each.is_required and not each.value]
                assert view.is_ready or view.error or view.outlook or lacking or any(e.error for e in view.fields), (
                    draft
                )
                assert "told apart" not in view.error, (draft, answers)
                if view.is_ready and not re.match(
                    "import|export|host|invite|kick|revoke|rules|odds (fight|advance)", view.line
                ):
                    accepted += 1
                    assert not getattr(game.table.work_out(connection.seat, view.line), "error", None), view.line
                for field in [*lacking, *chance.sample(view.fields, min(len(view.fields), 2))]:
                    answers[field.name] = random_answer(chance, field)
    assert accepted > 90


def test_secrets_change_no_menu_or_dialog_of_a_players(new_game):
    secrets = (
        'effect Mira Hex -3 secret\nitem Mira "Cursed coin" secret\nset gob1 ac=19 hp=70 dex=18\nnpc Lurker +9 hidden'
    )
    game, seen = new_game(f"{FIVE}\n{FIGHT}", "5e"), []
    for more in ("status", secrets):
        game.do(more)
        connection, things = game.connect("Mira"), [t for t in things_in(game) if t.sort != "item"]
        entries = [each for thing in things for each in connection.menu([thing])]
        seen.append([(each, connection.dialog(each.draft, {})) for each in entries])
    assert seen[0] == seen[1]


def test_a_forged_draft_gives_a_player_nothing(new_game):
    game = new_game(f"{FIVE}\nnpc Lurker +9 hidden", "5e")
    mira = game.connect("Mira")
    hidden, nobody = (
        mira.dialog(Draft("ShowSheet", given={"who": f"@{key}"}), {}) for key in (game.id_of("Lurker"), "0" * 12)
    )
    assert hidden == nobody
    assert not mira.dialog(Draft("MakeCheck", given={"who": "Brann"}), {}).is_ready
    assert "secret" not in mira.dialog(Draft("MakeCheck"), {"secret": ON, "force": ON}).line


def test_an_attack_gives_its_odds_its_cost_and_its_dice(new_game):
    game = new_game(f"{FIVE}\n{FIGHT}", "5e")
    attack = opened(game, "Goblin 1", "character.attack").put("With", "Sling")
    assert entry(game, "Goblin 1", "character.attack").odds == "80%"
    assert attack.view.outlook == ("Hits 80% for 1d8 bludgeoning.", "An action.")
    assert attack.options("Target") == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert attack.options("With")[-1] == "Other attack"
    attack.put("Extra damage", "Ambush")
    assert [label.split(maxsplit=1)[1] for label in attack.labels("die")[1:]] == ["d8", "d6 no. 1", "d6 no. 2"]


def test_a_face_stays_with_its_die_whatever_the_others_show(new_game):
    game = new_game(f"{FIVE}\n{FIGHT}", "5e")
    attack = opened(game, "Goblin 1", "character.attack").put("With", "Flurry")
    first, first_damage, second, second_damage = attack.labels("die")
    attack.put(first, "1").put(first_damage, "6").put(second, "15").put(second_damage, "2")
    assert attack.view.warnings == ()
    attack.send()
    assert game.state.characters[game.id_of("Goblin 1")].hp == 68


def test_a_wounded_roller_can_leave_the_first_die_empty(new_game):
    game = new_game("add Mira level=4 sneak=3 concentrate=3 con=5\nwound Mira light")
    check = opened(game, "Mira", "character.check").put("Skill", "Sneak").put("TN", "12")
    assert check.labels("die") == ["Concentrate d20", "Sneak d20"]
    assert check.put("Sneak d20", "21").field("Sneak d20").error
    rolls = check.put("Sneak d20", "9").send().rolls
    assert [(each.die, each.target) for each in rolls[1:]] == [(9, 12)]


def test_a_player_rolls_their_own_hit_die(new_game):
    game = new_game(FIVE, "5e")
    spending = opened(game, "Mira", "character.use", "Mira")
    spending.put(*spending.labels("die"), "7").send()
    game.send("accept all")
    assert game.state.characters[game.id_of("Mira")].hp == 27


def test_healing_is_offered_to_friends_with_the_slots_that_are_left(new_game):
    game = new_game(f"{FIVE}\n{FIGHT}", "5e")
    cast = opened(game, "Mira", "character.cast", "Mira")
    assert cast.options("On") == ["Brann", "Dorn", "Mira"]
    assert cast.options("Slot")[1:] == ["1st-level slot", "2nd-level slot"]
    assert "Brann and Dorn" in cast.put("On", "Brann", "Dorn").view.outlook[0]
    assert Filling(game, cast.draft, "Mira").put("Spell", "Sparks").options("On")[0] == "Goblin 1"


def test_a_sheet_is_changed_only_where_it_is_answered(new_game):
    game = new_game(FIVE, "5e")
    form = opened(game, "Mira", "party.edit", "Mira").put("Proficient", "Stealth", "Perception", "Wisdom save")
    form.put("Dexterity", "17").put("Another weapon", "Club").put("Its damage", "1d4").send()
    game.do("accept")
    mira = game.state.characters[game.id_of("Mira")]
    assert (set(mira.tiers), mira.abilities["dex"], mira.hp) == ({"stealth", "perception", "wis-save"}, 17, 20)
    assert {each.name for each in mira.powers} == {"Sling", "Flurry", "Ambush", "Club", "Mend", "Sparks"}
    assert opened(game, "Mira", "party.edit").put("Level", "+1").field("Level").error


@pytest.mark.parametrize(
    ("ruleset", "asked"), [("5e", ["Name", "Level", "Class", "Hit points"]), ("worldgate", ["Name", "Level"])]
)
def test_a_new_character_needs_little(new_game, ruleset, asked):
    assert Filling(new_game("", ruleset), Draft("AddCharacter")).labels() == asked


def test_free_text_is_never_taken_for_anything_else(new_game):
    game = full_table(new_game, "5e")
    game.do('add "Brann the Younger"')
    Filling(game, Draft("WhisperTo")).put("To", "Brann").put("Text", "the Younger lies").send()
    assert "the Younger lies" in game.table.send(game.seat("Brann"), "log lies").text[-1]
    Filling(game, Draft("GiveThings"), "Mira").put("To", "Brann").put("Item", "Silver ring").put("How many", "2").send()
    assert [(each.name, each.count) for each in game.state.characters[game.id_of("Brann")].items] == [
        ("Silver ring", 2)
    ]


def test_what_costs_money_says_so_even_as_a_proposal(new_game):
    game = new_game(FIVE, "5e")
    buying = opened(game, "Mira", "inventory.buy", "Mira")
    assert next(each.note for each in buying.field("Item").options if each.label == "Longsword") == "15 gp"
    assert "Costs Mira 30 gp" in buying.put("Item", "Longsword").put("How many", "2").view.outlook[1]


def test_a_players_own_row_ends_with_end_turn_and_begins_with_a_death_save_when_dying(new_game):
    game = new_game(f"{FIVE}\n{FIGHT}", "5e")
    usual = [each.label for each in menu(game, "Mira", "Mira") if not each.is_rare]
    assert (usual[0], usual[-1]) == ("Attack", "End turn")
    game.do("hp Brann -9\nnext")
    assert "Death save" in menu(game, "Brann", "Brann")[0].label


def test_each_defence_shows_its_modifier(new_game):
    game = new_game("add Mira dex=3\nnpc Thug +2\nattack Thug Mira ask")
    entries = game.connect("Mira").menu([Thing("request", *game.state.requests)])
    assert {each.label: each.odds for each in entries}["Evade"] == "+3"


def test_a_contest_suggests_the_opposing_skill(new_game):
    contest = opened(new_game(FIVE, "5e"), "Mira", "character.contest").put("Skill", "Stealth")
    assert contest.put("Against", "Goblin 1").field("Their skill").value == "perception"
    assert contest.view.line == 'contest Mira stealth vs "Goblin 1"'


def test_worldgate_asks_a_player_for_no_hit_points_or_ac(new_game):
    labels = {each.label for each in opened(new_game("add Mira"), "Mira", "party.edit", "Mira").view.fields}
    assert labels.isdisjoint({"Hit points", "AC", "Notes"})
    assert "Sneak" in labels


def test_a_task_says_what_its_materials_cost_and_what_it_uses_up(new_game):
    game = new_game("add Mira level=4 craft=3 purse=90sp\nitem Mira Herb x2")
    task = opened(game, "Mira", "character.task").put("Title", "Pot").put("Skill", "Intelligence").put("TN", "10")
    task.put("Time for an attempt", "2").put("Cost of materials", "4").put("Uses up", "Herb")
    assert "materials 4 gp, uses up Herb ×1" in task.view.outlook[0]
    assert "Costs Mira 4 gp." in task.view.outlook[1]


def test_a_refusal_that_names_a_key_goes_beside_its_field(new_game):
    game = new_game(FIVE, "5e")
    saving = opened(game, "Mira", "character.weapon").put("Name", "Bite").put("Damage", "1d6").put("Heals", "1d4")
    assert not saving.view.is_ready
    assert "=" not in saving.field("Heals").error != ""


def test_a_spells_save_is_asked_for_up_front_and_only_a_saved_one_can_be_removed(new_game):
    game = new_game("add Mira", "d20-3.5")
    saving = opened(game, "Mira", "character.spell").put("Name", "Blaze").put("Damage", "3d4")
    assert saving.labels()[-1] == "Saving throw"
    assert "Remove it" not in [each.label for each in saving.view.fields]
    assert saving.put("Saving throw", "Reflex").labels()[-2:] == ["Save DC", "Half damage on a save"]
    saving.put("Save DC", "13").send()
    opened(game, "Mira", "character.spell").put("Name", "Blaze").put("Remove it", ON).send()
    assert not next(iter(game.state.characters.values())).powers


def test_what_the_rules_refuse_can_be_overruled(new_game):
    form = opened(new_game("add Mira level=1"), "Mira", "party.edit").put("Sneak", "9")
    assert not form.view.is_ready
    form.put("Overrule the rules", ON).send()


def test_a_damage_die_waits_in_its_place_for_the_players_defence(new_game):
    game = new_game("add Mira hp=40\nnpc Thug +20\nweapon Thug Maul 2d6")
    attack = opened(game, "Thug", "fight.attack").put("Wait for the player to roll", ON)
    attack.put(attack.labels("die")[-1], "6").send()
    assert [each.blow.faces[1] for each in game.state.requests.values()] == [6]


def test_a_player_who_is_challenged_types_only_their_own_die(new_game):
    game = new_game("add Mira\nadd Brann", "5e")
    game.connect("Brann").listen(lambda *_: None)
    game.send("contest str vs Brann str die=19", game.seat("Mira"))
    answer = opened(game, "Brann", "request.dice", "Brann")
    assert answer.labels("die") == ["Strength d20"]
    assert [each.die for each in answer.put("Strength d20", "4").send().rolls] == [19, 4]


def test_an_error_gives_no_example_in_the_command_language(new_game):
    adding = opened(new_game("add Mira", "5e"), "Mira", "inventory.add").put("Item", "Ring").put("Modifier", "1")
    counts_for = adding.field("Counts for")
    assert not counts_for.is_folded
    assert not SYNTAX.search(" ".join([counts_for.error, *adding.view.outlook]))


@pytest.mark.parametrize(
    ("typed", "coins"), [("30sp", {"sp": 30}), ("+4 gold", {"gp": 4}), ("1,200 cp 3sp", {"cp": 1200, "sp": 3})]
)
def test_an_amount_typed_with_its_coin_needs_no_choice_of_coin(new_game, typed, coins):
    game = new_game("add Mira", "worldgate")
    paying = opened(game, "Mira", "character.pay").put("Which way", "Receive").put("Coin", "pp").put("Amount", typed)
    assert "Coin" not in paying.labels()
    paying.send()
    assert game.state.characters[game.id_of("Mira")].purse == coins


def test_a_price_can_be_typed_with_its_coin(new_game):
    game = new_game("add Mira purse=30sp", "worldgate")
    opened(game, "Mira", "inventory.buy").put("Item", "Rope").put("Price of one", "20 sp").send()
    assert game.state.characters[game.id_of("Mira")].purse == {"sp": 10}


@pytest.mark.parametrize(("typed", "seconds"), [("3r", 18), ("2 weeks", 1209600), ("2d", 172800), ("1h30m", 5400)])
def test_a_time_typed_with_its_unit_needs_no_choice_of_unit(new_game, typed, seconds):
    game = new_game("add Mira", "worldgate")
    draft = next(each.draft for each in game.connect(None).menu([Thing("clock")]) if each.name == "table.advance")
    passing = Filling(game, draft).put("Counted in", "Years").put("Time", typed)
    assert "Counted in" not in passing.labels()
    passing.send()
    assert game.state.clock == seconds


@pytest.mark.parametrize(
    ("key", "label", "typed"),
    [
        *(("character.pay", "Amount", typed) for typed in ("30 bananas", "3gp -2sp", "3gp force", "2d6gp")),
        *(("character.effect", "Lasts", typed) for typed in ("1d4r", "3 bananas", "3r secret")),
    ],
)
def test_an_amount_with_words_that_are_no_unit_is_refused_beside_its_field(new_game, key, label, typed):
    filling = opened(new_game("add Mira purse=90gp", "worldgate"), "Mira", key).put(label, typed)
    assert filling.field(label).error
    assert not filling.view.is_ready


def test_a_change_to_a_sheet_names_a_skill_in_words(new_game):
    assert "close combat 0 → 2" in new_game("add Mira level=4", "worldgate").text("set Mira close-combat=2")


def test_a_great_many_dice_go_under_more(new_game):
    game = new_game("", "5e")
    for count, up_front in (("1", 8), ("3", 0)):
        form = Filling(game, Draft("SpawnCreatures")).put("Creature", "Ogre").put("How many", count)
        assert len(form.labels("die")) == up_front
        assert sum(each.control == "die" for each in form.view.fields) == 8 * int(count)


def test_a_craft_that_lacks_its_tool_names_the_tool_and_the_field(new_game):
    game = new_game("add Mira purse=90gp", "5e")
    error = game.refusal("make Mira Longsword")
    assert "Smith's Tools" in error and "Proficient in Change the sheet" in error
    opened(game, "Mira", "party.edit").put("Proficient", "Smith's Tools").send()
    game.do("make Mira Longsword")


def test_everyday_wares_come_before_dear_ones(new_game):
    wares = opened(new_game("add Mira", "5e"), "Mira", "inventory.buy").options("Item")
    assert wares.index("Torch") < wares.index("Rope") < wares.index("Potion of Healing") < wares.index("Plate Armor")


@pytest.mark.parametrize("player", [None, "Ilsa"])
def test_every_dialog_of_a_rich_party_opens_and_their_own_spells_are_listed_first(new_game, player):
    game = new_game(RICH, "5e")
    connection = game.connect(player)
    for scene in ("status", "fight die=20,10,5\ncast Ilsa web Dorn die=1"):
        game.do(scene)
        for each in (each for thing in things_in(game) for each in connection.menu([thing])):
            view = connection.dialog(each.draft, {})
            assert (view.fields or view.outlook or view.is_ready) and not view.error, each.label
    form = opened(game, "Ilsa", "character.spells", player)
    spells = [each.label for each in form.view.fields[0].options]
    assert spells.index("Guidance") < spells.index("Mass Heal") < spells.index("Fire Bolt")


def test_a_player_is_offered_no_dealings_with_a_fallen_foe(new_game):
    game = new_game("add Mira purse=1gp\nnpc Orc x2 +1 hp=5\ndamage orc2 9", "5e")
    offered = [[each.name for each in menu(game, name, "Mira")] for name in ("Orc 1", "Orc 2")]
    assert ["character.contest" in names for names in offered] == [True, False]
