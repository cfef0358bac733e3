"""Every small slip in a valid line gives the same result, a refusal, or a reply that shows the difference.

The lines are each verb's example, so that a new verb joins by itself, and some more below.
"""

import json
import re
from itertools import count
from typing import NamedTuple

import msgspec
import pytest

from session_tui.commands.interpreter import Interpreter
from session_tui.commands.registry import SECTIONS
from session_tui.errors import Refusal
from session_tui.game.seat import GM
from session_tui.views.narrator.telling import in_full

RULESETS = ("worldgate", "oncewas", "d20-3.5")
OUTSIDE_THE_GAME = ("Hosting", "Files")
"""Their work is done by the world once a line is sent, so a draft shows nothing of it."""
CAST = """
add Brann level=4 craft=2 hp=20/30 ac=14 purse=9gp,9sp,90cp
add Teth level=4 hp=9
add "Sister Oda" hp=9
npc Guard +4 hp=9 ac=12
npc Goblin x2 +1 hp=20/40 ac=12
npc Lurker +2 hidden
effect gob1 helpless -30
effect Lurker blessed 1r
keep gob1
keep Guard wolf
"""
UNDER_WAY = """
add Mira level=4 hp=12/20 ac=13 purse=9gp,9sp,90cp
effect gob2 shaken 9r -1
task Sword Teth str 15 time=1d successes=9
contest Brann str vs Guard wins=9 title=Drinking
"""
SCENES = (
    CAST,
    UNDER_WAY,
    "fight Mira,Brann,Guard,gob*",
    "pause Sword\nbench Teth\nask Guard str 9\nas Mira task Hut str 9 time=1d",
)
"""Each follows on from the last. A line is tried in the first that accepts it."""
MORE_LINES = """
roll 2d20kh1+3
roll 2d6*10
roll 1d8 slashing + 2d6 fire
roll 4d6ro1dl1 secret
roll Mira dex 15
set Mira level=+1 max-hp=+6 ac=-1
set Mira purse=3gp,2sp
pay Mira -1gp 2sp
mira -1gp 2sp
oda -1d4+1
damage gob2 2d6+1
heal gob2 1d4+1
mira dex 15 +2 die=9
mira str +1 vs guard -2
mira blessed 3r +2
attack Mira gob1 +9 damage=2d4
npc Rat x2 -1 hp=2d4 hidden
rename oda Bo
remind 1d12h raiders
remind 8:30pm raiders
advance 1d12h
advance (1d4)h
advance to 8:30pm
""".strip().splitlines()
STRAYS = ("3d7", "+7", "x13", "13h", "dc=13")


class Outcome(NamedTuple):
    reply: tuple
    """What the sender sees."""
    state: dict
    facts: tuple
    """The dice that were rolled and what came of them, and whether the players are told."""
    verb: object
    is_deferred: bool


def outcome(game, line):
    """Run on a draft, with dice that are the same each time. None if it is refused."""
    sides_rolled, serial, ids = [], count(), {}

    def chance(sides):
        sides_rolled.append(sides)
        return 1 + (sides // 2 + 3 * next(serial)) % sides

    interpreter = Interpreter(game.table, GM, chance)
    try:
        call = interpreter.run(line)
    except Refusal:
        return None
    tx = call.tx
    saved = msgspec.json.encode(tx.state).decode()
    state = json.loads(re.sub(r'"[0-9a-f]{12}"', lambda found: f'"{ids.setdefault(found[0], len(ids))}"', saved))
    reply = (*(each.text for each in (*in_full(tx.deeds, GM), *call.reply.shown)), *tx.warnings)
    totals = [roll.total for roll in tx.rolls]
    facts = (
        sides_rolled,
        totals,
        call.reply.extra.get("total"),
        any(not each.gm_only for each in in_full(tx.deeds, GM)),
    )
    return Outcome(reply, state, facts, interpreter.taken_for.declared, call.is_deferred)


def respaced(words):
    """A space where a hurried typist might put one: around signs and commas, and between a number and its word."""
    for at, word in enumerate(words):
        cuts = [] if '"' in word else re.finditer(r"(?<=[-+*=,])|(?=[-+*=])|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)", word)
        for cut in (found.start() for found in cuts if 0 < found.start() < len(word)):
            yield [*words[:at], word[:cut], word[cut:], *words[at + 1 :]]


def run_together(words):
    for at in range(1, len(words) - 1):
        yield [*words[:at], words[at] + words[at + 1], *words[at + 2 :]]


def resigned(words, swaps):
    for at, word in enumerate(words):
        for found in re.finditer(r"[+-](?=\d)|(?<![^=])(?=\d)", word):
            if found[0] in swaps:
                yield [*words[:at], word[: found.start()] + swaps[found[0]] + word[found.end() :], *words[at + 1 :]]


def reordered(words):
    for at in range(len(words) - 1):
        yield [*words[:at], words[at + 1], words[at], *words[at + 2 :]]


def shortened(words):
    for at in range(1, len(words)):
        yield [*words[:at], *words[at + 1 :]]


def faults(game, line, meant):
    words = re.findall(r'(?:"[^"]*"|\S)+', line)

    def accepted(mutants):
        tried = ((text, outcome(game, text)) for text in map(" ".join, mutants))
        return [(text, got) for text, got in tried if got]

    spaced, flipped = accepted(respaced(words)), accepted(resigned(words, {"+": "-", "-": "+"}))
    others = [*run_together(words), *resigned(words, {"+": "", "-": "", "": "-"}), *reordered(words), *shortened(words)]
    for text, got in [*spaced, *flipped, *accepted(others)]:
        if got.reply == meant.reply and (got.state, got.facts[:3]) != (meant.state, meant.facts[:3]):
            yield f"“{text}” has another result than “{line}”, with the same reply"
    for text, got in spaced:
        if (got.state, got.facts) != (meant.state, meant.facts):
            yield f"a space changes “{line}” into “{text}”"
    for text, got in flipped:
        if got == meant:
            yield f"the sign in “{text}” is ignored"
    if meant.verb.free_text or meant.is_deferred:
        return
    for stray in STRAYS:
        for text, got in accepted([[*words, stray], [words[0], stray, *words[2:]]]):
            if got == meant:
                yield f"“{stray}” in “{text}” is ignored"
            if re.search(rf"'(name|title|speciality)': '[^']*{re.escape(stray)}", str(got.state)):
                yield f"“{stray}” in “{text}” falls into a name"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_slip_never_changes_the_result_unseen(new_game, ruleset):
    game = new_game("", ruleset)
    verbs = [verb for title, section in SECTIONS.items() if title not in OUTSIDE_THE_GAME for verb in section]
    waiting = [*filter(None, (verb.example_in(game.table.rules) for verb in verbs)), *MORE_LINES]
    found, everything = [], len(waiting)
    for scene in SCENES:
        game.do(scene)
        for line in list(waiting):
            if meant := outcome(game, line):
                waiting.remove(line)
                found += faults(game, line, meant)
    assert not found, "\n".join(found)
    assert not set(waiting) & set(MORE_LINES)
    assert len(waiting) < everything / 10, "The scenes suit too few of the examples"
