"""Finding the verbs whose help has the words of a line that was not understood."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from session_tui.commands.registry import VERBS
from session_tui.game.seat import Seat
from session_tui.grammar.vocabulary import LOOKED_FOR_AS
from session_tui.grammar.words import Word

MAX_POINTED = 2
MAX_FITTING = 6
"""A word that is in the help of more verbs than this tells nothing."""
MAX_WORDS = 8
_IN_THE_DETAILS, _IN_THE_SUMMARY, _LOOKED_FOR = 1, 3, 10


def _stem(word: str) -> str:
    return re.sub("(?<=...)e?s$|(?<=...)e$", "", word.lower())


@cache
def _index() -> dict[str, dict[str, int]]:
    """For each word, how much it says of each verb."""
    found: dict[str, dict[str, int]] = {}
    for verb in VERBS.values():
        others = " ".join(LOOKED_FOR_AS.get(verb.name, ()))
        for text, weight in ((verb.details, _IN_THE_DETAILS), (verb.summary, _IN_THE_SUMMARY), (others, _LOOKED_FOR)):
            for word in re.findall("[A-Za-z]{3,}", text):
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
