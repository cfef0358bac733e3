"""Finding the things of a campaign that some words name."""

from collections.abc import Iterator, Sequence

from session_tui.commands.offers.model import Sort, Thing
from session_tui.commands.scope import Scope
from session_tui.game.goods import ledger
from session_tui.game.powers import arsenal
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.words import Word, text_of
from session_tui.names import singulars

MAX_NAME_WORDS = 4
LEAST_LETTERS = 3
"""A shorter word must be a whole name, since it would begin too many."""
_TITLED: tuple[Sort, ...] = ("task", "contest", "total", "reminder", "routine", "recipe", "encounter")


def _things(scope: Scope) -> Iterator[tuple[str, Thing]]:
    known = scope.known
    for who in ledger.holders(known).values():
        yield from ((each.name, Thing("item", each.name, who.id)) for each in who.items)
    for who in known.characters.values():
        yield who.name, Thing("character", who.id)
        yield from ((each.name, Thing("power", each.name, who.id)) for each in arsenal.powers_of(scope.rules, who))
    for sort in _TITLED:
        yield from ((each.title, Thing(sort, key)) for key, each in getattr(known, f"{sort}s").items())


def mentioned(scope: Scope, words: Sequence[Word]) -> list[tuple[int, Thing]]:
    """Each thing that a run of the words names, with the index of the run's first word. Whole names come first."""
    lexicon = Lexicon(_things(scope))
    found: list[tuple[int, int, int, Thing]] = []
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + MAX_NAME_WORDS) + 1):
            if not words[end - 1].is_plain or words[end - 1].sign:
                break
            text = text_of(words[start:end])
            find = lexicon.find if len(text) >= LEAST_LETTERS else lexicon.whole
            if hit := find(text) or next(filter(None, map(lexicon.whole, singulars(text))), None):
                found += ((hit.cost, start - end, start, thing) for thing in hit.found)
            found += ((0, start - end, start, thing) for thing in _on_the_shelf(scope, text))
    return [(start, thing) for _, _, start, thing in sorted(found, key=lambda each: each[:3])]


def _on_the_shelf(scope: Scope, text: str) -> Iterator[Thing]:
    """There can be thousands of pages and creatures, so only a whole name finds one."""
    title = scope.pages.title_of(text) or scope.pages.title_of(f"the {text}")
    if title and not any(who.name == title for who in scope.known.characters.values()):
        yield Thing("page", title)
    if scope.seat.is_gm and (entry := next(filter(None, map(scope.bestiary.get, singulars(text))), None)):
        yield Thing("creature", entry.name)
