"""Reactions: who is asked, what waits for the answer, and what each answer does."""

import pytest

from session_tui.game.attacks import reactions
from session_tui.game.bestiary.volumes import Index
from session_tui.game.simulation import lineup, playing

TABLE = """
add Wren level=5 int=18 hp=27 ac=12
pool Wren slot1 2
add Dorn level=5 str=16 hp=44 ac=18
npc Ann +0 hp=50 ac=10
weapon Ann Club +0 1d4
weapon Ann Flurry makes=Club,Club,Club
weapon Dorn Sword +5 1d8
"""
FIGHT = "fight total=Dorn:20,Ann:15,Wren:10"
PARRY = "weapon Ann Parry when=melee-hit guard=2"


@pytest.fixture
def fight(new_game):
    return lambda setup, then="": new_game(f"{TABLE}\n{setup}\n{FIGHT}\n{then}", "5e")


def waiting(game):
    return [(each["kind"], each["who"]) for each in game.status()["requests"]]


def test_the_rest_of_a_multiattack_waits_with_its_dice_and_meets_the_shield(fight):
    game = fight("spell Wren Shield", "next\nattack Ann Wren Flurry die=14,3,16,17,2")
    game.reopen()
    assert [(each.label, each.odds) for each in game.answers_to(*game.state.requests.values())][:1] == [
        ("Shield", "it would miss, 1st-level slot")
    ]
    assert "miss" not in game.answers_to(*game.state.requests.values(), "Wren")[0].odds
    game.do("as Wren answer shield")
    assert (game.character("Wren").hp, waiting(game)) == (25, [])
    game.do("undo")
    assert (game.character("Wren").hp, waiting(game)) == (27, [("reaction", "Wren")])


def test_a_shield_judges_every_waiting_hit_again_and_cannot_turn_a_natural_twenty(fight):
    game = fight("spell Wren Shield", "next\nattack Ann Wren Club die=20,1,1\nattack Ann Wren Club die=13,4")
    game.do("cast Wren Shield")
    assert (game.character("Wren").hp, waiting(game)) == (25, [])


def test_a_player_is_asked_even_if_it_would_not_help_and_the_gm_is_not(fight):
    game = fight(f"spell Wren Shield\n{PARRY}", "attack Dorn Ann die=15,1\nnext\nattack Ann Wren Club die=19,3")
    assert (game.character("Ann").hp, waiting(game)) == (49, [("reaction", "Wren")])


@pytest.mark.parametrize("verb", ["next", "end"])
def test_going_on_lets_it_pass_with_a_warning(fight, verb):
    game = fight("spell Wren Shield", "next\nattack Ann Wren Flurry die=14,1,14,2,14,3")
    assert "Wren's Shield" in game.do(verb)["warnings"][0]
    assert (game.character("Wren").hp, waiting(game)) == (21, [])


@pytest.mark.parametrize(
    ("setting", "die", "hp", "slots"), [("always", 14, 27, 1), ("always", 19, 24, 0), ("never", 14, 24, 0)]
)
def test_a_player_sets_their_own_reaction(fight, setting, die, hp, slots):
    game = fight(f"spell Wren Shield\nas Wren react Shield {setting}", f"next\nattack Ann Wren Club die={die},3")
    assert (game.character("Wren").hp, game.character("Wren").spent.get("slot1", 0), waiting(game)) == (hp, slots, [])
    assert "your own" in game.refusal("as Dorn react Wren Shield ask")


@pytest.mark.parametrize(("words", "hp"), [("Uncanny Dodge", 41), ("Deflect when=hit reduces={level}", 42)])
def test_damage_is_lessened(fight, words, hp):
    game = fight(f"spell Dorn {words}", f"next\nattack Ann Dorn Club die=19 damage=7\nanswer Dorn {words.split()[0]}")
    assert game.character("Dorn").hp == hp


def test_a_players_rebuke_lands_at_once(fight):
    game = fight("spell Wren Hellish Rebuke", "next\nattack Ann Wren Club die=14,3\nas Wren answer hellish die=4,4")
    assert (game.character("Wren").hp, waiting(game)) == (24, [])
    assert game.character("Ann").hp in (42, 46)


@pytest.mark.parametrize("trust", ["", "trust Dorn"])
def test_a_reaction_that_a_player_does_not_know_of_takes_their_hit_back_with_its_smite(fight, trust):
    setup = f"{trust}\npool Dorn slot1 1\nspell Dorn Divine Smite"
    game, plain = fight(f"{setup}\n{PARRY}"), fight(setup)
    for line in ("attack Ann die=6,4", "cast Divine Smite die=8,8", "status"):
        assert game.send(line, game.seat("Dorn"))["text"][1:] == plain.send(line, plain.seat("Dorn"))["text"][1:]
    game.do("answer Ann parry")
    assert (game.character("Ann").hp, game.character("Dorn").spent, waiting(game)) == (50, {}, [])


def test_extra_damage_stays_with_its_own_hit(fight):
    game = fight(f"{PARRY}\ntrust Dorn\nweapon Dorn Sneak 1d6 extra", "as Dorn attack Ann die=6,4")
    game.do("attack Dorn Ann die=18,2\nDorn sneak die=6\nanswer Ann parry")
    assert game.character("Ann").hp == 42


def test_accepting_the_hit_ends_the_offer(fight):
    game = fight(PARRY, "as Dorn attack Ann die=6,4\naccept")
    assert (game.character("Ann").hp, waiting(game)) == (46, [])


def test_a_creature_that_always_parries_does_so_before_anything_is_proposed(fight):
    game = fight(f"{PARRY}\nreact Ann Parry always", "as Dorn attack Ann die=6,4")
    assert (game.character("Ann").hp, waiting(game)) == (50, [])


@pytest.mark.parametrize("trust", ["", "trust Wren"])
def test_a_players_spell_is_countered_afterwards_and_keeps_its_slot(fight, trust):
    game = fight(f"{trust}\nspell Wren Blast 60 fire level=1\nspell Ann Counterspell dc=30", "next\nnext")
    game.do("as Wren cast Blast Ann\nanswer Ann counterspell die=1")
    assert (game.character("Ann").hp, game.character("Wren").spent, waiting(game)) == (50, {}, [])


def test_each_foe_has_a_chance_at_a_spell_which_then_goes_on_with_its_dice(fight):
    setup = "spell Wren,Dorn Counterspell\npool Wren slot3 1\nspell Ann Blast 2d6 fire save=dex-save dc=30"
    game = fight(setup, "next\ncast Ann Blast Dorn,Wren die=6,5\nanswer Dorn counterspell die=20")
    assert waiting(game) == [("reaction", "Wren")]
    game.do("as Wren drop")
    assert (game.character("Dorn").hp, game.character("Wren").hp) == (33, 16)


def test_a_countered_effect_is_not_given_and_legendary_resistance_can_save_it(fight):
    game = fight("spell Dorn Counterspell\npool Ann legendary-resistance 1", "next\ncast Ann Bless")
    game.do("answer Dorn counterspell die=1\ndrop Ann")
    assert not game.character("Ann").effects
    game.do("undo\nanswer Ann")
    assert [each.name for each in game.character("Ann").effects] == ["Bless"]


def test_a_player_is_not_asked_about_what_they_cannot_see(fight):
    game = fight("spell Wren Shield\nspell Dorn Counterspell\nhide Ann", "next\ncast Ann Bless")
    game.do("attack Ann Wren Club die=12,3")
    assert (waiting(game), game.status("Wren")["requests"]) == ([("reaction", "Wren")], [])


def test_a_legendary_action_is_offered_as_a_turn_ends_and_is_paid_before_the_pool_refills(fight):
    game = fight("pool Ann Legend 1 per=turn\nweapon Ann Swipe makes=Club pool=Legend action=none when=turn-end")
    game.do("as Dorn next\nanswer Ann swipe die=19,4")
    assert (game.character("Dorn").hp, game.character("Ann").spent) == (40, {})
    assert not game.do("next")["warnings"]
    game.do("next\nanswer Ann swipe Dorn die=19,4")
    assert (game.character("Dorn").hp, game.character("Ann").spent) == (36, {"legend": 1})


def test_a_readied_attack_is_on_offer_in_a_foes_turn(fight):
    game = fight("", "ready when she comes\nanswer Dorn sword die=15,4")
    fighter = game.state.combatants[game.id_of("Dorn")]
    assert (game.character("Ann").hp, fighter.holding, fighter.spent) == (46, "", ("reaction",))


def test_extra_damage_needs_a_hit_in_this_turn_and_joins_it_once(fight):
    game = fight("weapon Dorn Sneak 1d6 extra", "attack Dorn Ann die=2")
    assert "has not just hit" in game.refusal("cast Dorn Sneak Ann")
    game.do("next\nnext\nnext\nas Dorn attack Ann die=15,4\ndrop Dorn")
    assert "has not just hit" in game.refusal("cast Dorn Sneak")
    game.do("attack Dorn Ann die=15,4\nDorn sneak die=6")
    assert game.character("Ann").hp == 40
    assert "already" in game.refusal("cast Dorn Sneak")
    game.do("attack Dorn Ann die=15,4\nnext")
    assert "has not just hit" in game.refusal("cast Dorn Sneak")


def test_extra_damage_on_a_hit_that_is_turned_waits_for_the_next(fight):
    setup = "spell Wren Shield\nweapon Ann Venom 1d6 extra uses=1"
    game = fight(setup, "next\nattack Ann Wren Flurry Venom die=14,1,1,2,18,4,6\nanswer Wren shield")
    assert (game.character("Wren").hp, game.character("Ann").spent) == (17, {"venom": 1})


def test_an_attack_off_ones_turn_says_that_it_spends_the_reaction(fight):
    game = fight("")
    assert "spends the reaction" in str(game.connect().preview("attack Ann Dorn Club"))
    assert "spends their reaction" in game.text("attack Ann Dorn Club")


def test_a_guard_counts_against_a_rolled_defence(new_game):
    game = new_game("add Mira\nnpc Orc +0\nspell Mira Ward when=hit guard=30 lasts=1r\nfight total=Orc:20,Mira:1")
    game.do("attack Orc Mira wound=light die=15,5\nanswer Mira ward\nattack Orc Mira wound=light die=15,5")
    assert not game.character("Mira").wounds


@pytest.mark.parametrize("words", ["guard=2", "when=hit cancels", "when=hit 1d6 extra", "when=noon"])
def test_a_reaction_that_could_not_work_is_refused(new_game, words):
    assert new_game("add Wren", "5e").refusal(f"spell Wren Odd {words}")


def test_shipped_creatures_have_their_reactions(new_game):
    game = new_game("spawn Knight\nspawn Mage\nspawn Aboleth", "5e")
    found = [reactions.settable(game.table.rules, each)[:2] for each in game.state.characters.values()]
    assert found[0][0] == "Parry" and found[1] == ["Counterspell", "Shield"] and "Lash" in found[2]


def test_the_odds_of_a_fight_count_reactions(new_game):
    def wins(line):
        game = new_game(f"add Wren hp=9 ac=2\nnpc Ann hp=9 ac=2\nweapon Wren,Ann Club +5 3\n{line}", "5e")
        ready = lineup.line_up(game.state, game.table.rules, None, Index([]))
        return sum(bool(playing.play_once(ready, seed)[0]) for seed in range(20))

    assert wins("spell Ann Uncanny Dodge") < wins("") < wins("spell Wren Uncanny Dodge")


def test_extra_damage_is_part_of_its_hit_for_death_saves_and_concentration(new_game):
    game = new_game("add Ada hp=30 ac=1\nnpc Ann +0 hp=9\nweapon Ann Club +9 2\nweapon Ann Venom 3 extra", "5e")
    game.do("effect Ada ward by=Ada concentration\nfight total=Ann:9,Ada:1\nattack Ann Ada club die=9,20")
    assert not game.do("cast Ann Venom").get("rolls")
    game.do("hp Ada 1\nattack Ann Ada club force die=9\ncast Ann Venom")
    assert (game.character("Ada").hp, game.character("Ada").spent) == (0, {})


def test_a_cut_to_another_scene_takes_no_reaction_away(new_game):
    game = new_game(f"{TABLE}\nspell Wren Shield\nsend Dorn to Cellar\nfight Wren,Ann", "5e")
    game.do("attack Ann Wren Club die=14,3\nscene Cellar")
    assert (waiting(game), game.character("Wren").hp) == ([("reaction", "Wren")], 27)
    game.do("drop Wren\nattack Ann Wren Club die=14,3")
    assert (waiting(game), game.character("Wren").hp) == ([("reaction", "Wren")], 24)


HELD_BLAST = "pool Ann slot3 1\nspell Ann Counterspell\nspell Wren Blast 10 fire level=1\ncast Wren Blast Dorn"


def test_a_spell_goes_on_when_the_one_who_might_counter_it_is_removed(new_game):
    game = new_game(f"{TABLE}\n{HELD_BLAST}\nremove Ann", "5e")
    assert (waiting(game), game.character("Dorn").hp) == ([], 34)


def test_retracting_a_spell_that_waits_gives_back_its_slot_and_leaves_nothing_to_land(new_game):
    game = new_game(f"{TABLE}\n{HELD_BLAST}\nhp Dorn -1\nretract begins to cast", "5e")
    assert (waiting(game), game.character("Wren").spent, game.character("Dorn").hp) == ([], {}, 43)
