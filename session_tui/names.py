"""Finding what a hurried typist meant: an exact name wins, then a unique prefix, then a later word of a name."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from session_tui.errors import Incomplete, Refusal
from session_tui.text import listed

T = TypeVar("T", bound=Hashable)

MAX_COMPARED = 40

_IGNORED = re.compile("[\u0300-\u036f\\s_-]")
# A small letter after a hyphen starts no word, or `hard` would find very-hard.
_LATER_WORD = re.compile(r"(?:(?<=[\s”])|(?<=-)(?=[A-Z]))(?=[^\W\d_])")
# Unicode gives these letters no decomposition, and phones curl quotes.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
    | dict.fromkeys("’‘′", "'")
    | dict.fromkeys("“”„", '"')
)


@lru_cache(maxsize=32_768)
def fold(name: str) -> str:
    """The name without case, accents, spaces or hyphens."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", name.casefold())).translate(_PLAIN)


@lru_cache(maxsize=4096)
def singulars(name: str) -> tuple[str, ...]:
    """The folded name, and then what it could be the plural of."""
    head, of, rest = name.lower().partition(" of ")  # As in “potions of healing”.
    readings = {fold(name): "", fold(head): fold(of + rest)}
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))
    found = (
        plural.removesuffix(end) + one + tail
        for plural, tail in readings.items()
        for end, one in endings
        if plural[1:].endswith(end)
    )
    return (fold(name), *found)


def are_one_name(one: str, other: str) -> bool:
    """Herb and Herbs are one name."""
    return fold(one) in singulars(other) or fold(other) in singulars(one)


@lru_cache(maxsize=32_768)
def split_number(name: str) -> tuple[str, str]:
    """The folded stem and the trailing number. A hidden copy's stand-in number keeps its question mark."""
    folded = fold(name)
    stem = folded.rstrip("0123456789")
    if stem != folded:
        stem = stem.removesuffix("?")
    return stem, folded[len(stem) :]


def is_prefix(word: str, name: str) -> bool:
    return bool(fold(word)) and fold(name).startswith(fold(word))


@lru_cache(maxsize=32_768)
def tails(name: str) -> tuple[str, ...]:
    """The name from each of its later words on: Marsh Wolf 2 has Wolf 2."""
    return tuple(name[found.start() :].replace("”", "") for found in _LATER_WORD.finditer(name))


def matches(word: str, options: Iterable[tuple[str, T]]) -> dict[T, str]:
    """The values that fit the word best, each with the name that it fitted by."""
    options = list(options)
    return matches_from_start(word, options) or matches_later(word, options)


def matches_later(word: str, options: Sequence[tuple[str, T]]) -> dict[T, str]:
    """As `matches`, by later words. None is exact: Marsh Wolf has no better claim to `wolf` than Dire Wolf Pup."""
    stem, number = split_number(word)
    found = [(tail, (name, value)) for name, value in options for tail in tails(name) if is_prefix(stem, tail)]
    if number or word.startswith("-"):
        return {value: name for name, value in matches_from_start(word, found)}
    return {value: name for _, (name, value) in found}


def _is_first_word_with_s(word: str, name: str) -> bool:
    """Bandits is no start of Bandit Scout, nor moves of Move Silently, though each is once the space is dropped."""
    first, space, _ = name.partition(" ")
    return bool(space) and word.isalpha() and fold(word) == f"{fold(first)}s"


def matches_from_start(word: str, options: Iterable[tuple[str, T]]) -> dict[T, str]:
    """As `matches`, but only the beginning of a name counts."""
    if word.startswith("-"):  # Folding would drop the minus, with which someone may mean to leave a name out.
        options = [option for option in options if option[0].startswith("-")]
    folded = fold(word)
    stem, number = split_number(word)
    ranked: dict[int, dict[T, str]] = {}
    for name, value in options:
        if not fold(name).startswith(stem):
            continue
        name_stem, name_number = split_number(name)
        if fold(name) == folded:
            rank = 0 if name == word else 1
        elif number and stem and name_number in (number, "?" + number):
            rank = 2 + (name_stem != stem) + 2 * (name_number != number)
        elif folded and name_stem.startswith(folded) and not _is_first_word_with_s(word, name):
            rank = 6
        else:
            continue
        ranked.setdefault(rank, {}).setdefault(value, name)
    return ranked[min(ranked)] if ranked else {}


def _slips(typed: str, name: str) -> int:
    """How many letters must be added, dropped, changed or swapped with a neighbour to turn one into the other."""
    rows = [list(range(len(name) + 1))]
    for i, letter in enumerate(typed, 1):
        row = [i]
        for j, wanted in enumerate(name, 1):
            row.append(min(rows[-1][j] + 1, row[-1] + 1, rows[-1][j - 1] + (letter != wanted)))
            if i > 1 and j > 1 and (typed[i - 2], letter) == (wanted, name[j - 2]):
                row[-1] = min(row[-1], rows[-2][j - 2] + 1)
        rows.append(row)
    return rows[-1][-1]


def _is_near(typed: str, name: str) -> bool:
    """A slip, or two in a longer word that begins alike; or else one is the other with a different ending."""
    shorter, longer = sorted((typed.removesuffix("="), name.removesuffix("=")), key=len)
    if len(shorter) >= 3 and longer.startswith(shorter):
        return True
    allowed = 1 + (len(longer) >= 6 and typed[:1] == name[:1]) + (len(longer) >= 12)
    return len(longer) - len(shorter) <= allowed and _slips(shorter[:MAX_COMPARED], longer[:MAX_COMPARED]) <= allowed


def nearest(word: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The name that the word could be a slip for. A far one would only mislead."""
    from difflib import get_close_matches  # Only a mistake pays for the import.

    by_fold = {fold(name): name for name in names}
    close = get_close_matches(fold(word), by_fold, n=5, cutoff=cutoff)
    return next((by_fold[name] for name in close if _is_near(fold(word), name)), None)


def suggestion(word: str, names: Iterable[str]) -> str:
    """A sentence to follow an error: the nearest name, or the choices if they are few."""
    known = list(dict.fromkeys(names))
    if near := nearest(word, known):
        return f" Did you mean {near}?"
    return f" Try {listed(known, 'or')}." if 0 < len(known) <= 12 else ""


def find(word: str, options: Iterable[tuple[str, T]], aliases: Sequence[tuple[str, T]] = ()) -> T | None:
    """The one value that the word names, or None. A prefix finds an alias only if it finds nothing else."""
    options = list(options)
    exact_aliases = [alias for alias in aliases if fold(alias[0]) == fold(word)]
    found = matches_from_start(word, options)
    if not any(fold(name) == fold(word) for name in found.values()):
        found = matches_from_start(word, exact_aliases) or found or matches_from_start(word, aliases)
    found = found or matches_later(word, options)
    if len(found) > 1:
        raise Incomplete(f"“{word}” could be {listed(found.values(), 'or')}. Type more of it.")
    return next(iter(found), None)


def pick(word: str, options: Iterable[tuple[str, T]], what: str, aliases: Sequence[tuple[str, T]] = ()) -> T:
    """The one value that the word names. Anything else is refused, with what was probably meant."""
    options = list(options)
    value = find(word, options, aliases)
    if value is None:
        raise Refusal(f"There is no {what} “{word}”.{suggestion(word, (name for name, _ in [*options, *aliases]))}")
    return value


def pick_name(word: str, names: Iterable[str], what: str) -> str:
    return pick(word, ((name, name) for name in names), what)
