"""Worldgate's and OnceWas's rules that have a source, a duration or a moment, with values worked out from the texts."""

import pytest

WORLDGATE = """
add Bel level=6 str=2 con=1 expert=close-combat close-combat=6 picks=axes,heavy-blades,shields animal-lore=3 medicine=4
add Teth level=6 int=3 dex=2 expert=weave weave=6
npc Orc +3
npc Horse +1
"""
ONCEWAS = "add Ren level=3 hp=10 heal=1 purse=10gp\nadd Ada hp=8\nnpc Dog +0 hp=6"
HOUR = 3600


@pytest.fixture
def table(new_game):
    return new_game(WORLDGATE)


@pytest.fixture
def once(new_game):
    return new_game(ONCEWAS, ruleset="oncewas")


def effects(game, name):
    return {each.name: each.value for each in game.character(name).effects}


def rolled(game, script, field):
    return [roll[field] for roll in game.do(script)["rolls"]]


def test_a_listed_weapon_has_its_group(table):
    table.do("item Bel Spear\nitem Bel Axe")
    assert [rolled(table, f"attack Bel Orc {name} die=1,20", "modifier")[0] for name in ("spear", "axe")] == [2, 8]


def test_a_parry_is_made_with_the_weapon_that_was_last_swung(table):
    table.do("item Bel Spear\nitem Bel Axe")
    swing = "attack Bel Orc {} die=1,20\nattack Orc Bel parry die=1,20"
    assert [rolled(table, swing.format(name), "modifier")[1] for name in ("spear", "axe")] == [2, 8]


def test_only_a_masterwork_shield_helps_a_block(table):
    shot = "attack Orc Bel ranged die=1,20"
    assert rolled(table, f'item Bel "Scroll of shield"\n{shot}', "use")[1] == "evade"
    assert rolled(table, f'item Bel Sword masterwork\nitem Bel "Oak shield"\n{shot}', "modifier")[1] == 8
    assert rolled(table, f"item Bel Shield masterwork\n{shot}", "modifier")[1] == 10


def test_a_nonlethal_blow_is_five_harder_and_its_wound_heals_in_hours(table):
    table.do("weapon Bel Axe serious")
    assert rolled(table, "attack Bel Orc nonlethal die=20,1", "modifier")[0] == 3
    assert [(each.kind, each.penalty, each.heals) for each in table.character("Orc").wounds] == [
        ("nonlethal", 2, 2 * HOUR)
    ]
    table.do("wound Orc serious\ncheck Bel medicine treat patient=Orc die=20")
    assert [each.treated for each in table.character("Orc").wounds] == [False, True]


def test_a_nonlethal_wound_that_waits_for_its_rating_keeps_its_penalty(table):
    table.do("weapon Bel Axe critical\ntask Fire Teth weave cast ranks=3 circle=2\nattack Bel Teth nonlethal die=20,1")
    table.do("wound Teth nonlethal dr=3")
    assert table.character("Teth").penalties == 4


def test_a_masterwork_weapon_is_no_help_in_a_grapple(table):
    assert rolled(table, "item Bel Sword masterwork\ncontest Bel grapple vs Orc die=20,1", "modifier")[0] == 8


def test_a_players_treatment_and_hold_wait_for_the_gm(table):
    table.do("effect Teth afflicted 10 3d\nas Bel check medicine affliction patient=Teth die=19")
    assert table.character("Teth").effects[0].ends == 72 * HOUR
    table.do("accept\nas Bel contest Bel grapple +30 vs Orc")
    assert (table.character("Teth").effects[0].ends, effects(table, "Orc")) == (48 * HOUR, {})
    table.do("accept")
    assert list(effects(table, "Orc")) == ["grappled"]


def test_a_shot_is_nonlethal_only_from_a_weapon_that_is_made_so(table):
    table.do("weapon Teth Bow ranged light\nweapon Teth Bolas ranged wound=nonlethal")
    assert table.refusal("attack Teth Orc bow nonlethal")
    assert rolled(table, "attack Teth Orc bolas die=20,1", "modifier")[0] == 2
    assert table.character("Orc").wounds[0].kind == "nonlethal"


def test_only_the_one_who_begins_a_grapple_gets_a_hold(table):
    table.do("contest Bel grapple vs Teth die=1,20")
    assert not effects(table, "Bel") | effects(table, "Teth")


@pytest.mark.parametrize(
    "way",
    [
        "contest Teth wriggle vs Bel die=20,1",
        "contest Teth grapple vs Bel die=20,1",
        "down Bel",
        "as Bel clear Teth grappled",
    ],
)
def test_a_grapple_holds_until_it_is_broken(table, way):
    table.do("contest Bel grapple vs Teth die=20,1")
    table.reopen()
    assert "grappled" in table.refusal("check Teth sneak 10")
    table.do(way)
    assert not effects(table, "Bel") | effects(table, "Teth")


@pytest.mark.parametrize("state", ["grappled", "tied", "distracted"])
def test_the_restricted_concentrate_before_careful_work(table, state):
    assert rolled(table, f"Teth {state}\ncheck Teth weave 10 die=9", "skill") == ["Concentrate"]
    assert rolled(table, "check Teth weave 10 die=10,10", "skill") == ["Concentrate", "Weave"]
    assert rolled(table, "check Teth persuade 10 die=10", "skill") == ["Persuade"]


def test_the_tied_cannot_parry_until_they_escape(table):
    table.do("contest Teth tie vs Bel die=20,1")
    assert rolled(table, "attack Orc Bel die=1,20", "use")[1] == "evade"
    assert "tied" in table.refusal("attack Bel Orc")
    assert rolled(table, "contest Bel escape vs Teth die=20,1\nattack Orc Bel die=1,20", "use")[1] == "parry"


@pytest.mark.parametrize(
    ("athletics", "jump"),
    [(1, "is 12, which clears 4 m, or a height of 50"), (9, "is 14, which clears 4 m, or a height of 100")],
)
def test_a_leap_goes_by_the_lower_of_rider_and_mount(table, athletics, jump):
    assert jump in table.text(f"set Horse athletics={athletics}\ncheck Bel leap animal=Horse die=17,11")


def test_each_round_of_spurring_in_a_row_is_harder_on_the_mount(table):
    spur = "check Bel spur animal=Horse die=20,20"
    assert [rolled(table, f"advance {gap}\n{spur}", "target")[1] for gap in ("1r", "1r", "1r", "2r")] == [
        15,
        16,
        17,
        15,
    ]
    table.do("check Bel spur animal=Horse die=1")
    assert not table.character("Horse").wounds
    assert rolled(table, "check Bel spur animal=Horse die=20,13", "target")[1] == 15
    assert [each.kind for each in table.character("Horse").wounds] == ["light"]


def test_a_rider_in_cover_cannot_attack(table):
    assert rolled(table, "check Bel cover die=17\nattack Orc Bel die=1,20", "modifier")[1] == 12
    assert table.refusal("attack Bel Orc")


@pytest.mark.parametrize(
    ("check", "state"),
    [("fall", "prone"), ("tumble past=Orc -9", "prone"), ("stay-in-saddle", "prone"), ("squeeze 20", "stuck")],
)
def test_a_bad_roll_leaves_its_state(table, check, state):
    table.do(f"check Bel {check} die=1 force")
    assert list(effects(table, "Bel")) == [state]


def test_breath_lasts_ten_rounds_and_con_less_one_for_each_attack_and_defence(table):
    table.do("check Bel swim 20 die=1\nattack Bel Orc die=1,20\nattack Orc Bel die=1,20\nadvance 8r")
    assert "holding breath" in effects(table, "Bel")
    table.do("advance 1r")
    assert "holding breath" not in effects(table, "Bel")
    table.do("advance 3m")
    assert "out of breath" in effects(table, "Bel")
    table.do("check Bel swim 10 die=20")
    assert not effects(table, "Bel")


def test_a_hold_takes_a_minute_and_a_piton(table):
    assert "piton" in table.refusal("task Up Bel athletics holds height=4")
    table.do("item Bel Piton x5\ntask Up Bel athletics holds height=4\nadvance 4m")
    assert [each.count for each in table.character("Bel").items] == [1]


def test_treatment_takes_a_day_off_an_affliction_at_its_own_target(table):
    treat = "check Bel affliction patient=Teth die=10"
    assert rolled(table, f"effect Teth afflicted 14 3d\n{treat}", "target") == [14]
    assert table.character("Teth").effects[0].ends == 48 * HOUR
    table.do("task Care Bel medicine affliction patient=Teth take10 for=3d\nadvance 23h")
    assert table.character("Teth").effects[0].ends == 24 * HOUR
    table.do("advance 1h")
    assert not effects(table, "Teth")


def test_treatment_can_stand_in_for_one_resist_roll(table):
    table.do("effect Teth afflicted 14 3d\ncheck Bel affliction stand-in patient=Teth die=10")
    assert [rolled(table, "check Teth resist disease die=1", "success") for _ in range(2)] == [[True], [False]]
    assert table.character("Teth").effects[0].ends == 72 * HOUR


def test_drain_stays_until_medicine_restores_it_a_point_at_a_time(table):
    table.do("Teth dex-drain\nTeth int-drain 2\nTeth cha-drain\nadvance 30d")
    assert rolled(table, "check Teth weave 10 die=10", "modifier") == [7]
    treat = "check Bel medicine drain patient=Teth +1"
    table.do(f"{treat} die=19\n{treat} die=20")
    assert effects(table, "Teth") == {"int drain": 2, "cha drain": 1}
    table.do(f"{treat} restore=cha die=20\n{treat} die=20")
    assert effects(table, "Teth") == {"int drain": 1}


def test_a_stunt_helps_against_one_witness_and_a_trick_against_nobody(table):
    threat = "contest Bel intimidate {} vs Orc die=5,10"
    assert rolled(table, f"check Bel close-combat trick die=17\n{threat.format('')}", "modifier")[0] == 0
    table.do("check Bel close-combat stunt die=17")
    assert [rolled(table, threat.format(word), "modifier")[0] for word in ("no-witness", "", "")] == [0, 5, 0]


@pytest.mark.parametrize(
    ("race", "sense", "bonus"), [("arcaeli", "", 4), ("jaegroj", "", 4), ("jaegroj", "hearing", 0), ("elf", "", 0)]
)
def test_a_watcher_uses_their_keenest_sense(table, race, sense, bonus):
    assert rolled(table, f"set Teth race={race}\nwatches Teth vs Orc {sense}", "modifier")[1] == bonus


def test_an_untrained_helper_earns_five_to_ten_copper_a_day(table):
    table.do("task Job Teth profession odd-jobs for=2d\nadvance 2d")
    assert 10 <= table.character("Teth").purse["cp"] <= 20


def test_an_animal_learns_six_tricks_at_a_week_each(once):
    once.do("effect Dog tricks 5\ntask Fetch Ren animal-handling teach animal=Dog +20\nadvance 6d")
    assert effects(once, "Dog") == {"tricks": 5}
    once.do("advance 1d")
    assert effects(once, "Dog") == {"tricks": 6}
    assert "six" in once.refusal("task Heel Ren animal-handling teach animal=Dog")


@pytest.mark.parametrize(
    ("state", "word", "target"),
    [("hp Dog 6", "", 10), ("hp Dog -1", "", 12), ("Dog shaken", "", 12), ("hp Dog -1\nDog shaken", "wounded", 12)],
)
def test_a_hurt_or_frightened_animal_is_two_harder_once(once, state, word, target):
    assert rolled(once, f"{state}\ncheck Ren handle animal=Dog {word}", "target") == [target]


def test_after_first_aid_a_week_in_bed_gives_the_first_hit_point(once):
    once.do("hp Ada -12\ncheck Ren heal patient=Ada die=9")
    seen = [once.do(f"advance {span}") and once.character("Ada").hp for span in ("167h", "1h", "2d")]
    assert seen == [-3, -2, 0]


def test_grapples_and_ropes_hold_in_oncewas(once):
    assert "contest" in once.refusal("Ren brawling Ada")
    once.do("contest Ren brawling vs Ada die=20,1\ncontest Ren rope-use vs Ada die=20,1\nclear Ada grappled")
    assert rolled(once, "attack Dog Ada die=2", "target") == [7]
    once.do("check Ada escape-artist die=15")
    assert not effects(once, "Ada")
    assert not once.do("check Ren rope-use die=15")["warnings"]


def test_the_intimidated_turn_unfavorable_and_then_attack(once):
    cow = "Ren intimidate Dog die=15\nadvance 1h"
    assert "attacks at once" not in once.text(cow)
    assert list(effects(once, "Dog")) == ["unfavorable"]
    assert "attacks at once" in once.text(cow)


def test_rumors_cost_their_drinks_whatever_is_heard(once):
    once.do("check Ren inside-knowledge die=1\ntask Ask Ren inside-knowledge drinks=2 +20\nadvance 1d")
    assert once.character("Ren").purse == {"gp": 5}


@pytest.mark.parametrize("wearing", ["set Ren armor=2", 'item Ren "Chain mail"'])
def test_nobody_swims_in_armor(once, wearing):
    once.do(wearing)
    assert "armor" in once.refusal("check Ren swim")


def hours_left(game, name):
    return {each.name: (each.ends - game.state.clock) // HOUR for each in game.character(name).effects if each.ends}


def test_each_of_several_afflictions_keeps_its_own_target_and_time(table):
    table.do("Teth poisoned 14 3d\nTeth diseased 18 5d")
    assert rolled(table, "Bel cure Teth die=20", "target") == [18]
    assert hours_left(table, "Teth") == {"poisoned": 72, "diseased": 96}
    assert rolled(table, "Bel cure Teth strength=14 die=20", "target") == [14]
    assert hours_left(table, "Teth") == {"poisoned": 48, "diseased": 96}
    table.do("Bel cure Teth strength=14 stand-in die=20")
    assert rolled(table, "Teth resist poison die=1", "success") == [False]
    assert rolled(table, "Teth resist poison strength=14 die=1", "success") == [True]
    assert rolled(table, "clear Teth diseased\nTeth resist poison die=1", "target") == [14]


@pytest.mark.parametrize(("die", "spent"), [(2, ("half",)), (20, ())])
def test_only_a_failed_fast_mount_spends_a_half_action(table, die, spent):
    table.do(f"fight Bel\nBel fast-mount +5 die={die}")
    assert table.state.combatants[table.id_of("Bel")].spent == spent


def test_a_failed_leap_leaves_the_rider_prone(table):
    table.do("Bel leap Horse die=2")
    assert "prone" in effects(table, "Bel")


@pytest.mark.parametrize(
    ("line", "rounds"),
    [
        ("act Bel full", 10),
        ("Bel close-combat stunt die=2", 10),
        ("act Bel half", 11),
        ("weapon Bel Maul light action=full\nattack Bel Orc Maul die=2,19", 10),
    ],
)
def test_a_full_action_shortens_breath(table, line, rounds):
    table.do(f"fight Bel\nBel underwater\n{line}")
    assert [each.ends for each in table.character("Bel").effects if each.ends] == [6 * rounds]


def test_naming_the_opponent_of_an_opposed_skill_makes_it_a_contest(table):
    table.do("Bel grapple Orc die=18,2")
    assert "grappled" in effects(table, "Orc")


def test_someone_who_is_grappled_can_be_tied_up(table):
    table.do("Orc grappled\nBel tie Orc +20")
    assert "tied" in effects(table, "Orc")


@pytest.mark.parametrize("felled", ["Orc unconscious", "down Orc"])
def test_the_helpless_cannot_resist_being_tied_up(table, felled):
    table.do(f"{felled}\nBel tie Orc die=1")
    assert "tied" in effects(table, "Orc")


def test_a_senseless_foe_is_not_left_standing(table):
    assert "Orc fell" in table.text("fight Bel Orc\nOrc unconscious\nend")


@pytest.mark.parametrize(("own", "change"), [("", -5), ("calm", 0)])
def test_swimmers_share_their_water_unless_each_names_their_own(table, own, change):
    still = rolled(table, "contest Bel swim calm vs Orc swim calm die=20,15", "modifier")
    rough = rolled(table, f"contest Bel swim rough vs Orc swim {own} die=20,10", "modifier")
    assert rough == [still[0] - 5, still[1] + change]


def test_both_sides_of_a_swim_go_under_and_tire(table):
    table.do("contest Bel swim vs Teth time=1h die=18,2,20,1")
    assert {"underwater", "fatigued"} <= set(effects(table, "Teth"))


def test_ranks_in_investigation_help_to_find_traps(once):
    assert rolled(once, "set Ren investigation=2\nRen traps die=10", "modifier") == [2]


@pytest.mark.parametrize("skill", ["forgery examine", "investigation"])
def test_a_suspicious_document_helps_its_reader(once, skill):
    assert rolled(once, f"Ada forgery keep=Pass\nRen {skill} suspicious against=Pass", "modifier") == [2]


def test_a_tie_with_a_stored_total_of_the_same_modifier_goes_either_way(once):
    once.do("Ada forgery die=11 keep=Pass")
    assert {rolled(once, "Ren investigation against=Pass die=11", "success")[0] for _ in range(12)} == {True, False}
    assert once.do("odds Ren investigation against=Pass")["odds"]["success"] == pytest.approx(0.475)
