"""Lines of the command language for a line of everyday speech, as `clear Mira prone` is for “Mira is no longer prone”.

They keep every number and every word that tells something. They are only suggested, and never run unasked.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from session_tui.commands.pointers import skills_about, verbs_meant_by
from session_tui.commands.registry import VERBS
from session_tui.commands.scope import Scope
from session_tui.grammar.vocabulary import (
    ARTICLES,
    BEFORE_A_SOURCE,
    DENIALS,
    DONE_TO_ANOTHER,
    FILLERS,
    LIGHT_VERBS,
    PAYING,
    SMALL_WORDS,
    TYPED_AS,
)
from session_tui.grammar.words import Word
from session_tui.names import singulars

MAX_WORDS_TO_A_VERB = 6
MAX_NAME_WORDS = 2
_EVERY_ONE = r"(?im)^(?:(?:all|both)\n(?:of\n)?(?:the\n)?(.+\*)|(.+\*)\n(?:all|both))$"
"""In words that have a line each: “all the goblin*” and “goblin* all”, which say no more than goblin* does."""


class Paraphrase(NamedTuple):
    """One thing that a line may mean."""

    verb: str
    """Empty where the line begins as it did."""
    wordings: list[str]
    """Beginning with the one that keeps most of what was typed. A small word gives none: it only hints at a verb."""
    plain: list[str]
    """Those in which a new name, such as an item's, would take in none of the fillers."""
    word: str = ""
    """The one that was taken for the verb."""

    @property
    def is_plainly_said(self) -> bool:
        """Whether the verb comes from a word that tells something, as “lights” does and “takes” does not."""
        return bool(self.word) and self.word not in {*SMALL_WORDS, *LIGHT_VERBS, *PAYING}


def retellings(words: Sequence[Word], scope: Scope) -> Iterator[list[Paraphrase]]:
    """In rounds, each of which strays further from the line than the one before."""
    told = _as_names(words, scope)
    kept = [word for word in told if word.lower() not in SMALL_WORDS]
    is_denied = any(word.lower() in DENIALS for word in told)
    for each in (kept, [word for word in kept if word.lower() not in LIGHT_VERBS]):
        yield [] if is_denied else [_retold("", one) for one in (each, *_without_an_s(each))]
        found = (one for one in _with_the_verb_first(told, each, scope) if one.word in DENIALS or not is_denied)
        yield sorted(found, key=lambda one: one.verb == "attack")


def with_a_skill(words: Sequence[Word], scope: Scope) -> Iterator[list[str]]:
    """The line with each skill whose description has one of its words, as Perception's may have “listen”."""
    kept = [word for word in _as_names(words, scope) if word.lower() not in SMALL_WORDS | LIGHT_VERBS]
    for at, word in enumerate(kept[:MAX_WORDS_TO_A_VERB]):
        for skill in skills_about(word, scope.rules) if at else ():
            yield _retold("", [*kept[:at], skill, *kept[at + 1 :]]).wordings


def _as_names(words: Sequence[Word], scope: Scope) -> list[str]:
    """The words, with “Mira's” as Mira, “two” as 2, and “goblins” as goblin* if there are several."""
    shared = Counter(word for who in scope.known.characters.values() for word in who.name.lower().split())
    told = (re.sub("['’]s$", "", word.raw) for word in words)
    # A capital within a line marks a name, as in Two Rivers.
    told = (w if shared[w.lower()] else TYPED_AS.get(w if at else w.lower(), w) for at, w in enumerate(told))

    def as_a_kind(word: str) -> str:
        ones = (word[:-1], *singulars(word)[1:]) if word.endswith("s") else ()
        return next((f"{one}*" for one in ones if shared[one.lower()] > 1), word)

    named = map(as_a_kind, told)
    return re.sub(_EVERY_ONE, lambda found: found[1] or found[2], "\n".join(named)).split("\n")


def _retold(verb: str, words: Sequence[str]) -> Paraphrase:
    bare = [word for word in words if word.lower() not in FILLERS]
    opposed = ["vs" if word.lower() in BEFORE_A_SOURCE else word for word in bare]
    barest = [word for word in bare if word.lower() not in BEFORE_A_SOURCE]

    def lines(*choices: Sequence[str]) -> list[str]:
        return list(dict.fromkeys(re.sub("(?<==) | (?=,)", "", " ".join([verb, *each]).strip()) for each in choices))

    # Whom it is done to comes first in a command, and often last in speech, after a word such as “to”.
    lengths = range(1, min(MAX_NAME_WORDS + 1, len(barest))) if verb and barest != list(words) else ()
    turned = [[*barest[-n:], *barest[:-n]] for n in lengths]
    wordings = lines(words, bare, barest if verb else opposed, *turned)
    return Paraphrase(verb, wordings, lines(bare, *turned) if bare == barest else [])


def _without_an_s(words: Sequence[str]) -> Iterator[list[str]]:
    """As in “Mira steals”."""
    for at, word in enumerate(words[:MAX_WORDS_TO_A_VERB]):
        if at and word.isalpha() and word.endswith("s") and word.lower() not in LIGHT_VERBS | DONE_TO_ANOTHER:
            yield [*words[:at], re.sub("(?<=[sxh])es$|s$", "", word), *words[at + 1 :]]


def _with_the_verb_first(told: Sequence[str], kept: Sequence[str], scope: Scope) -> Iterator[Paraphrase]:
    """One for each verb that some word stands for."""
    said: dict[str, str] = {}
    # A spell's name has no verb, though Cure Light Wounds looks like three.
    spell = next((at + 1 for at, word in enumerate(told) if "cast" in verbs_meant_by(word, scope.seat)), len(told))
    words = [word for word in told[: min(spell, MAX_WORDS_TO_A_VERB)] if word in kept or word.lower() in SMALL_WORDS]
    if any(word.lower() in SMALL_WORDS and verbs_meant_by(word, scope.seat) for word in words):
        words = [word for word in words if word.lower() not in LIGHT_VERBS]  # Whoever “gets up” gets nothing.
    for word in words:
        for verb in verbs_meant_by(word, scope.seat):
            said.setdefault(verb, word)
    done = next((at for at, word in enumerate(kept) if word.lower() in DONE_TO_ANOTHER and word in told[:spell]), 0)
    for verb, word in said.items():
        start = 0 if verb == "attack" else done  # No other command asks who does it.
        rest = [each for each in kept[start:] if not _goes_without_saying(each, verb, scope)]
        # Neither “Mira heals Brann” nor “give Brann” says that he is healed fully.
        if not rest[1:] and (word.lower() in LIGHT_VERBS or (start and word.lower().startswith(verb))):
            continue
        if any(usage.startswith(f"{verb} {word.lower()} ") for usage in VERBS[verb].usages):
            rest = [word, *rest]  # It is a word of the command too, as in `calendar moon`.
        elif any(f"[{word.lower()}]" in usage for usage in VERBS[verb].usages):
            rest = [*rest, word]
        counted = [each for each in told[1:] if each in rest or each in ARTICLES] if word == told[0] else rest
        retold = Paraphrase(verb, [], []) if word.lower() in SMALL_WORDS else _retold(verb, rest)
        more = _retold(verb, counted).wordings[:1] if retold.wordings and counted != rest else []  # As in “a week”.
        yield retold._replace(wordings=retold.wordings + more, word=word.lower())


def _goes_without_saying(word: str, verb: str, scope: Scope) -> bool:
    """Whether it stands for the verb, or for what the verb always acts on, as end does on “the fight”."""
    return any(each == verb or f"the {each}." in VERBS[verb].summary for each in verbs_meant_by(word, scope.seat))
