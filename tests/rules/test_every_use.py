"""Every use of every shipped ruleset, with each of its words, through real commands."""

import pytest
from playing import last_roll, uses

from session_tui.dice.notation import parse_dice
from session_tui.rules.load import SHIPPED, load_shipped

CAST = "npc Pro +0 hp=900\nnpc Other +0 hp=900 ac=10"
SKILLS = [(name, key) for name in SHIPPED for key in load_shipped(name).skills | load_shipped(name).checks]


@pytest.fixture
def skill(name, key):
    return load_shipped(name).rollable(key)


@pytest.fixture
def game(new_game, name):
    return new_game(CAST, name)


def is_defence(game, words):
    attack = game.table.rules.attack
    return any(words.startswith(each.check) for each in attack.defences.values())


def odds(game, words):
    found = game.do(f"odds Pro {words} force")["odds"]
    return found["modifier"], found["target"]


@pytest.mark.parametrize(("name", "key"), SKILLS)
def test_every_outcome_can_be_rolled_and_says_what_it_means(game, skill):
    for use, words in uses(skill):
        dice = parse_dice(use.dice)
        faces = ",".join(["2"] * (dice.handfuls[0].number + bool(use.first)))
        for outcome, band in use.outcomes.items():
            words_at = words if use.target is not None and "dc." not in str(use.target) else f"{words} 15"
            modifier, target = odds(game, words_at)
            margin = -band.fail_by if band.fail_by else band.beat_by or int(is_defence(game, words))
            needed = target + margin - modifier - 2 * dice.handfuls[0].number
            reply = game.do(f"check Pro {words_at} {needed:+} die={faces} force")
            roll = reply["rolls"][bool(use.first)]
            assert (roll["outcome"], roll["margin"]) == (outcome, margin), words
            is_counted = use.successes != 1 and use.roll != "never" and margin >= 0
            assert ("1 of 2" if is_counted else band.text.partition("{")[0]) in " ".join(reply["text"]), words


@pytest.mark.parametrize("name", SHIPPED)
def test_every_word_moves_the_check_by_its_number(game, name):
    rules = load_shipped(name)
    for use, words in (each for skill in (rules.skills | rules.checks).values() for each in uses(skill)):
        modifier, target = odds(game, f"{words} 40")
        for word, rule in (rules.circumstances | use.circumstances).items():
            moved = odds(game, f"{words} 40 {word}")
            if rule.when is True and isinstance(rule.add, int):
                assert moved == (modifier + rule.add, target + 40 * (rule.target_times - 1) + rule.target), (
                    words,
                    word,
                )
        for key, choice in use.choices.items():
            for option, number in choice.options.items():
                moved = odds(game, f"{words} 40 {key}={option}")
                if choice.to != "formulas":
                    assert moved == (
                        (modifier + number, target) if choice.to == "roll" else (modifier, target + number)
                    ), (words, option)
        for word, number in (rules.difficulties | use.targets).items():
            assert odds(game, f"{words} {word}")[1] == target - 40 + number, (words, word)
        assert odds(game, f"{words} 40 gear")[0] == modifier + use.gear, words


@pytest.mark.parametrize(("name", "key"), SKILLS)
def test_every_use_can_be_contested_worked_at_and_looked_up(game, skill):
    assert skill.name in game.text(f"rules {skill.key}")
    for speciality in skill.specialities.names if skill.specialities else ():
        assert last_roll(game, f"check Pro {skill.key} {speciality}")["skill"] == skill.name
    for alias in skill.aliases:
        assert game.do(f'check Pro "{alias}" 10')["rolls"][0]["skill"] == skill.name
    for number, (_, words) in enumerate(uses(skill)):
        assert game.do(f"contest Pro {words} vs Other force")["winner"] in ("Pro", "Other")
        game.do(f"task Job{number} Pro {words} 0 +200 time=1h successes=1 force")
        game.do("advance 1w")
        assert game.status()["tasks"][f"Job{number}"]["status"] == "done", words
