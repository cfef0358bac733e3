import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mutation import mutant
from playing import uses

from session_tui.errors import Refusal
from session_tui.files import decode
from session_tui.rules.load import Bundle, Source, build

pytestmark = pytest.mark.usefixtures("capped")

PIECES = [
    *"{}[]:,-?&*!|>'\"#%\t\r\x00\x85\u2028\ufeff",
    ": ",
    "\n",
    "\n  ",
    "---",
    "<<",
    "&a ",
    "*a",
    "null",
    "skills",
    "9",
]


def built_or_refused(text):
    try:
        return build(Bundle("own.yaml", (Source("own.yaml", text),)))
    except Refusal as refusal:
        for line in str(refusal).split("\n"):
            assert re.fullmatch(r"[\w.-]+\.yaml:[1-9][0-9]*: \S.*[.?]", line)
            assert line.isprintable() or "\ufeff" in line
        return None


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_is_a_ruleset_or_a_list_of_faults(text):
    built_or_refused(f"time: {{}}\n{text}")


@settings(max_examples=100)
@given(st.binary(max_size=40))
def test_any_bytes_are_text_or_refused(content):
    try:
        text = decode(content, "own.yaml").text
    except Refusal as refusal:
        assert str(refusal) == "own.yaml is not text. Save it as UTF-8."
    else:
        assert built_or_refused(text) is None


def evening(rules, place):
    """Lines that touch most of the engine, and the damaged skill in particular."""
    yield from ("add Ada level=2 hp=9", "npc Pro +2 hp=9", "wound Ada light", "status", "as Ada status", "rules")
    named = rules.rollable(place[1]) if len(place) > 1 and place[0] in ("skills", "checks") else None
    skill = named or next(iter((rules.skills | rules.checks).values()), None)
    for use, words in uses(skill) if skill else ():
        if place[2:3] != ("uses",) or place[3:4] == (use.key,):
            words = " ".join(
                [words.replace("Other", "Ada"), *list(use.circumstances)[:1], *set(place) & set(use.circumstances)]
            )
            yield from (f"check Pro {words} +30", f"check Ada {words} 20 -9 force", f"odds Ada {words} 9 aid=Pro force")
            yield from (f"check Pro {words} 9 take20 force", f"contest Pro {words} vs Ada force", f"rules {skill.key}")
            yield from (f"task Job Pro {words} 9 force", "advance 1h", "status", "finish Job")
    yield from (
        "fight",
        "attack Ada Pro",
        "next",
        "attack Pro Ada ranged damage=d20",
        "next",
        "status",
        "end",
        "advance 2d",
    )


def play_mutant(seed, new_game, write):
    """`send` fails the test on any fault inside the program. A refusal is fine."""
    text, place = mutant(seed)
    if rules := built_or_refused(text):
        game = new_game("", str(write(text)))
        return [game.send(line)["ok"] for line in evening(rules, place)]
    return []


def test_a_damaged_ruleset_is_refused_or_can_be_played(new_game, write):
    played = [replies for seed in range(60) if (replies := play_mutant(seed, new_game, write))]
    assert 10 < len(played) < 50
    assert all(any(replies) for replies in played)
