"""Fights that are played out, against the same fights worked out exactly."""

import math
from collections import Counter
from functools import cache
from itertools import product

import pytest

from session_tui.game.simulation import lineup, playing, study, tally

RUNS = 1000
D20, D6 = range(1, 21), range(1, 7)
HERO_FIRST = 210 / 400
"""At equal modifiers, where a tie goes to whoever was added first."""


def played(game, runs=RUNS):
    sides = lineup.line_up(game.state, game.table.rules, None, game.table.bestiary.index(()))
    return tally.figure(sides, [playing.play_once(sides, seed) for seed in range(runs)], is_final=True)


def assert_near(share, exact):
    assert share == pytest.approx(exact, abs=3 * math.sqrt(exact * (1 - exact) / RUNS))


def blows(hit, critical, bonus, critical_bonus):
    """The chance of each amount from an attack for 1d6 and a bonus, where a critical hit rolls two dice."""
    chances = Counter({0: 1 - hit})
    for first, second in product(D6, D6):
        chances[first + bonus] += (hit - critical) / 36
        chances[first + second + critical_bonus] += critical / 36
    return chances


def duel(first, second, first_hp, second_hp):
    """The chance that the first to act wins, and the mean number of rounds."""

    @cache
    def from_here(own, other):
        win, rounds, stays = 0, 1, first[0] * second[0]
        for (dealt, chance), (taken, reply) in product(first.items(), second.items()):
            if dealt >= other:
                win += chance * reply
            elif taken < own and (dealt or taken):
                later_win, later_rounds = from_here(own - taken, other - dealt)
                win, rounds = win + chance * reply * later_win, rounds + chance * reply * later_rounds
        return win / (1 - stays), rounds / (1 - stays)

    return from_here(first_hp, second_hp)


@pytest.mark.parametrize(
    ("ruleset", "words", "hero", "foe"),
    [
        ("5e", "", blows(0.6, 0.05, 2, 2), blows(0.45, 0.05, 1, 1)),
        ("d20-3.5", "crit=18", blows(0.6, 0.15 * 0.6, 2, 4), blows(0.45, 0.05 * 0.45, 1, 2)),
    ],
)
def test_a_duel_with_hit_points_and_critical_hits(new_game, ruleset, words, hero, foe):
    script = f"""
    add Ada hp=7 ac=15
    npc Orc +0 hp=11 ac=13
    weapon Ada Blade +4 1d6+2 {words}
    weapon Orc Fist +3 1d6+1
    """
    odds = played(new_game(script, ruleset))
    (leading, quick), (losing, slow) = duel(hero, foe, 7, 11), duel(foe, hero, 11, 7)
    assert_near(odds.win, HERO_FIRST * leading + (1 - HERO_FIRST) * (1 - losing))
    assert odds.rounds == pytest.approx(HERO_FIRST * quick + (1 - HERO_FIRST) * slow, abs=0.15)
    assert odds.down["Ada"] == pytest.approx(1 - odds.win)


def test_a_fight_under_way_goes_on_from_its_turn_with_its_effects(new_game):
    script = """
    add Ada hp=20 ac=11
    npc Orc +0 hp=5 ac=11
    weapon Ada Blade +0 5
    weapon Orc Fist +0 5
    fight die=1,20
    damage Ada 15
    effect Ada poisoned
    """
    hero, foe = 0.5**2, 0.5
    assert_near(played(new_game(script, "5e")).win, (1 - foe) * hero / (1 - (1 - foe) * (1 - hero)))


def test_a_limited_blast_is_used_once_and_its_save_counts(new_game):
    script = """
    add Ada hp=5 ac=1
    npc Orc +0 hp=10 ac=10
    spell Ada Blast 10 fire save=dex-save dc=15 half uses=1 per=day
    spell Orc Doom 5 force
    fight die=20,1
    """
    assert_near(played(new_game(script, "5e")).win, 14 / 20)


def test_a_duel_with_wounds_and_a_rolled_defence(new_game):
    script = """
    add Ada
    npc Orc +0
    weapon Ada Blade +3 wound=critical action=full
    weapon Orc Fist +0 wound=critical action=full
    set Ada close-combat=1
    fight die=20,1
    """
    game = new_game(script)
    guard = game.do("odds Ada close-combat parry 10")["odds"]["modifier"]
    hero, foe = (sum(a + lead >= b for a, b in product(D20, D20)) / 400 for lead in (3, -guard))
    assert_near(played(game).win, hero / (1 - (1 - hero) * (1 - foe)))


@pytest.mark.parametrize(("wins", "runs", "margin"), [(550, 1100, 0.0295), (0, 100, 0.037), (100, 100, 0.037)])
def test_the_margin(wins, runs, margin):
    assert study.margin(wins, runs) == pytest.approx(margin, abs=0.0001)


@pytest.mark.parametrize(
    ("sheet", "hp", "chance"), [("fighter/5", 4, 0.81), ("rogue/1", 2, 0.95), ("barbarian/1", 3, 0.95)]
)
def test_a_class_brings_its_attacks_its_extra_damage_and_its_rage(new_game, sheet, hp, chance):
    """A needle does 1, so a win in the first round needs four hits, or one with Sneak Attack or Rage."""
    game = new_game(f"add Ann class={sheet}\nweapon Ann Needle +30 1\nnpc Post +0 hp={hp} ac=1", "5e")
    game.do("weapon Post Crush 999 roll=none\nfight total=Ann:20,Post:1")
    assert played(game, 100).win == pytest.approx(chance, abs=0.1)
