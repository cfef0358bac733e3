import pytest


@pytest.fixture
def fight(game):
    """The order is Mira, Brann, Teth, Guard."""
    game.do("fight die=17,15,10,1")
    return game


def effects_on(game, name):
    return game.status()["characters"][name]["effects"]


def turn(game):
    fight = game.status()["fight"]
    return fight["round"], fight["turn"]


def test_an_interrupted_turn_goes_on_with_what_it_had_left(fight):
    fight.do("act half\nready shoot the secret door\nact half\ngo Mira")
    assert fight.status()["fight"]["can"] == ["half", "free"]
    fight.do("next")
    assert fight.status()["fight"] | {"order": None} == {
        "round": 1,
        "turn": "Brann",
        "order": None,
        "can": ["half", "free"],
    }


def test_an_effect_ends_at_the_place_of_someone_who_left(fight):
    fight.do("next\neffect Guard shaken 1r\nnext\nremove Brann\nnext\nnext")
    assert (turn(fight), effects_on(fight, "Guard")) == ((2, "Mira"), ["shaken"])
    fight.do("next")
    assert (turn(fight), effects_on(fight, "Guard")) == ((2, "Teth"), [])


def test_an_effect_from_the_last_place_ends_with_the_round_once_that_one_has_left(fight):
    fight.do("next\nnext\nnext\neffect Mira shaken 1r\nnext\nleave Guard\nnext\nnext")
    assert (turn(fight), effects_on(fight, "Mira")) == ((2, "Teth"), ["shaken"])
    fight.do("next")
    assert effects_on(fight, "Mira") == []


def test_an_effect_ends_at_the_place_of_someone_who_is_down(fight):
    fight.do("next\neffect Guard shaken 1r\ndown Brann\nnext\nnext\nnext")
    assert effects_on(fight, "Guard") == ["shaken"]
    fight.do("next")
    assert (turn(fight), effects_on(fight, "Guard")) == ((2, "Teth"), [])


@pytest.mark.parametrize(("whose", "turns"), [("Brann", 2), ("Mira", 5)])
def test_until_lasts_to_the_end_of_that_characters_next_turn(fight, whose, turns):
    fight.do(f"effect Guard dazzled until={whose}\n" + "next\n" * (turns - 1))
    assert effects_on(fight, "Guard") == ["dazzled"]
    fight.do("next")
    assert effects_on(fight, "Guard") == []


def test_an_effect_counts_down_as_its_turn_comes_up(fight):
    fight.do("next\neffect Guard shaken 2r")
    seen = []
    for _ in range(8):
        seen.append(fight.connect().view().characters[fight.id_of("Guard")].effects[0].left)
        fight.do("next")
    assert seen == ["2r"] * 4 + ["1r"] * 4
    assert effects_on(fight, "Guard") == []


def test_an_effect_from_the_clock_counts_rounds_in_a_fight(game):
    game.do("effect Mira blessed 1m\nadvance 48s\nfight die=17,15,10,1\n" + "next\n" * 7)
    assert effects_on(game, "Mira") == ["blessed"]
    game.do("next")
    assert effects_on(game, "Mira") == []


def test_an_npc_at_zero_is_down_and_a_player_character_keeps_its_turn(fight):
    fight.do("set Brann,Guard hp=5\nhp Brann,Guard -5\nnext")
    assert turn(fight) == (1, "Brann")
    fight.do("next\nnext")
    assert turn(fight) == (2, "Mira")
    fight.do("hp Guard +9")
    assert fight.status()["characters"]["Guard"] | {"hp": 5, "down": False} == fight.status()["characters"]["Guard"]


def test_next_is_refused_with_everyone_down(fight):
    fight.do("down everyone")
    assert "Everyone is down" in fight.refusal("next")


def test_removing_several_passes_the_turn_once(fight):
    assert "Brann's turn" not in fight.text("remove Mira,Brann")
    assert turn(fight) == (1, "Teth")


def test_the_last_to_leave_ends_the_fight(fight):
    fight.do("leave everyone")
    assert fight.status()["fight"] is None


def test_an_arrival_sorts_into_an_order_set_by_hand(fight):
    fight.do("move Guard before Mira\nnpc Rat +0 die=12")
    assert fight.status()["fight"]["order"] == ["Guard", "Mira", "Brann", "Rat", "Teth"]
    assert turn(fight) == (1, "Mira")


def test_dice_can_be_given_by_name_or_as_a_called_total(game):
    game.do("fight Mira,Brann,Teth die=teth:20,brann:1,mira:5\njoin Guard total=7")
    assert game.status()["fight"]["order"] == ["Teth", "Mira", "Guard", "Brann"]


def test_one_attack_steadies_rolls_defends_spends_and_lands(fight):
    fight.do("wound Mira light")
    reply = fight.do("attack Guard wound=serious die=15,20,1")
    assert [roll["skill"] for roll in reply["rolls"]] == ["Concentrate", "Close Combat", "Close Combat"]
    state = fight.status()
    assert (state["fight"]["can"], state["characters"]["Guard"]["wounds"][0]["kind"]) == (["half", "free"], "serious")
    fight.do("undo")
    assert fight.status()["characters"]["Guard"]["wounds"] == []


def test_the_default_defence_changes_as_evading_tires(game):
    game.do("set Mira close-combat=2\nfight die=1,1,1,20")
    uses = [game.do("attack Guard Mira")["rolls"][1]["use"] for _ in range(2)]
    assert uses == ["evade", "parry"]


def test_a_natural_20_hits_any_armor_class_only_where_the_game_says_so(new_game):
    for ruleset, winner in (("d20-3.5", "Oda"), ("oncewas", "Oda"), ("worldgate", "Wall")):
        assert new_game("add Oda\nnpc Wall +30 ac=40", ruleset).do("attack Oda Wall die=20")["winner"] == winner


def test_a_casting_waits_for_work_while_a_long_task_runs_on(game):
    game.do("task Sword Teth profession 5 time=1m\nfight die=1,1,20,1\ntask Bolt Teth weave cast ranks=1 circle=2")
    assert game.do("next\nnext\nnext\nnext")["rolls"] == []
    tasks = game.status()["tasks"]
    assert (tasks["Sword"]["worked"], tasks["Bolt"]["status"], tasks["Bolt"]["worked"]) == (6, "working", 0)


def test_a_mishap_loses_the_weave_but_casting_goes_on(game):
    game.do("fight die=1,1,20,1\ntask Bolt Teth weave cast ranks=6 circle=3\nwork Bolt die=20\nwork Bolt die=1")
    bolt = game.status()["tasks"]["Bolt"]
    assert (bolt["successes"], bolt["status"]) == (0, "working")


def test_overspending_one_kind_of_action_leaves_the_others(new_game):
    game = new_game("add Oda\nfight\nact swift\nact swift", "d20-3.5")
    assert game.status()["fight"]["can"] == ["full", "standard", "move", "free"]


def test_a_natural_20_is_named_and_only_it_brings_the_note_on_critical_hits(new_game):
    game = new_game("add Oda\nnpc Rat ac=5", "d20-3.5")
    assert ["critical" in game.text(f"attack Oda Rat die={die}") for die in (19, 20)] == [False, True]
    assert "fails on a natural 1" in game.text("check Oda will 5 +30 die=1")


def test_the_gm_is_warned_of_attacking_the_downed_and_of_a_lost_turn(fight):
    assert "is down" in fight.do("down Guard\nattack Guard")["warnings"][0]
    assert "Use go" in fight.do("init Brann 30")["warnings"][0]


@pytest.mark.parametrize("line", ["init Mira 2", "move Mira after Guard"])
def test_moving_the_acting_character_names_those_who_would_lose_a_turn(fight, line):
    assert fight.do(line)["warnings"][0].startswith("Brann, Teth and Guard would now miss")


def test_one_roll_against_many_affects_each_one_that_it_beats(game):
    game.do("npc Thug x2 +0\ncontest Mira persuade intimidate vs thug* die=10,1,20")
    assert (effects_on(game, "Thug 1"), effects_on(game, "Thug 2")) == (["intimidated"], [])


def test_a_rerolled_tie_is_not_another_try(game):
    game.do("npc Ogre +4\ncontest Guard resist fatigue vs Ogre die=5,5,9,1")
    assert game.do("guard resist fatigue")["rolls"][0]["target"] == 16
