"""Finding the verbs whose help has the words of a line that was not understood."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from session_tui.commands.registry import VERBS
from session_tui.game.seat import Seat
from session_tui.grammar.vocabulary import AS_TOLD, FILLERS, LIGHT_VERBS, LOOKED_FOR_AS, PAYING, SMALL_WORDS
from session_tui.grammar.words import Word
from session_tui.rules.model import Ruleset

MAX_POINTED = 2
MAX_FITTING = 6
"""A word that is in the help of more verbs than this tells nothing."""
MAX_WORDS = 8
_IN_THE_DETAILS, _IN_THE_SUMMARY, _LOOKED_FOR = 1, 3, 10
_SAY_NOTHING = SMALL_WORDS | LIGHT_VERBS | FILLERS


def _stem(word: str) -> str:
    return re.sub("(?<=....)es?$|(?<=..[^s])s$", "", word.lower())


@cache
def _index() -> dict[str, dict[str, int]]:
    """For each word, how much it says of each verb."""
    found: dict[str, dict[str, int]] = {}
    for verb in VERBS.values():
        others = " ".join(LOOKED_FOR_AS.get(verb.name, ()))
        for text, weight in ((verb.details, _IN_THE_DETAILS), (verb.summary, _IN_THE_SUMMARY), (others, _LOOKED_FOR)):
            for word in re.findall("[A-Za-z]{3,}", text):
                if weight == _LOOKED_FOR or word.lower() not in _SAY_NOTHING:
                    found.setdefault(_stem(word), {})[verb.name] = weight
    return found


def _weights(word: Word) -> dict[str, int]:
    found = _index().get(_stem(word.keyword), {})
    for least in (_IN_THE_DETAILS, _IN_THE_SUMMARY, _LOOKED_FOR):
        if len(telling := {verb: weight for verb, weight in found.items() if weight >= least}) <= MAX_FITTING:
            return telling
    return {}


def verbs_for(words: Sequence[Word], seat: Seat) -> list[str]:
    """The one or two verbs that fit best. They have the first word, and the others only rank them."""
    scores = Counter({verb: n for word in words[:1] for verb, n in _weights(word).items() if VERBS[verb].allows(seat)})
    for word in words[1:MAX_WORDS]:
        scores.update({verb: 1 for verb in _weights(word) if verb in scores})
    best = scores.most_common(MAX_POINTED)
    return [verb for verb, score in best if score > _IN_THE_DETAILS and 2 * score > best[0][1]]


def is_another_word_for(word: Word, verb: str) -> bool:
    return _weights(word).get(verb) == _LOOKED_FOR


@cache
def _meanings() -> dict[str, list[str]]:
    found = {_stem(name): [verb.name] for name, verb in VERBS.items() if len(name) > 1}
    for verb, words in (*AS_TOLD.items(), *LOOKED_FOR_AS.items()):
        for word in words:
            found.setdefault(_stem(word), []).append(verb)
    return found


def verbs_meant_by(word: str, seat: Seat) -> list[str]:
    """The verb that a word is, with or without its s, and those that it is another word for."""
    if word.lower() in FILLERS:  # Whoever works “as a porter” does not act as anyone.
        return []
    found = dict.fromkeys(_meanings().get(_stem(word)) or _meanings().get(_stem(word.removesuffix("ed")), []))
    # With no sign, pay adds coins, which is the opposite of what someone who pays does.
    return [verb for verb in found if VERBS[verb].allows(seat) and not (verb == "pay" and word.lower() in PAYING)]


def has_word(text: str, word: str) -> bool:
    """Whether a text, such as a menu's label, has a word that tells something."""
    return word.lower() not in _SAY_NOTHING and _stem(word) in map(_stem, re.findall("[A-Za-z]{4,}", text))


def skills_about(word: str, rules: Ruleset) -> list[str]:
    """The one or two skills whose description has a word. One that more of them have tells nothing."""
    found = [key for key, skill in rules.skills.items() if has_word(skill.about, word)]
    return found if len(found) <= MAX_POINTED else []
