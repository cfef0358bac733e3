"""Lines for one that has all the right words, but one of them out of its place or without its key."""

from collections.abc import Iterator, Sequence

from session_tui.commands.offers.mentions import mentioned
from session_tui.commands.scope import Scope
from session_tui.commands.trials import Wordings
from session_tui.game.sheets.field_table import choices_for, sheet_fields
from session_tui.grammar.vocabulary import AROUND_A_HELPER, ASKING_FOR_SECRECY, GETTING_FREE, HELPING
from session_tui.grammar.words import Word, text_of
from session_tui.names import fold


def rearranged(scope: Scope, words: Sequence[Word], understood: int) -> Iterator[Wordings]:
    """`understood` is how many of the words made sense."""
    said = [word.raw for word in words]
    yield list(_with_aid(scope, words, understood))
    yield list(_with_a_key(scope, words, understood))
    if words[0].keyword in ASKING_FOR_SECRECY and words[1:]:
        yield [" ".join([*said[1:], "secret"])]
    if understood and words[-1].keyword == "free" and words[-2].keyword.removesuffix("s") in GETTING_FREE:
        yield [" ".join(["use", *said[:understood], "escape"])]
    elif understood and words[-1].keyword in scope.rules.actions.kinds and words[understood + 1 :]:
        yield [" ".join([*said[:understood], said[-1], *said[understood:-1]])]  # As in “Mira shouts free”.


def _with_aid(scope: Scope, words: Sequence[Word], understood: int) -> Iterator[str]:
    """Helpers are named just before the word for helping, but after it in “helped by Brann” and “with Brann”."""
    signs = [at for at, word in enumerate(words) if word.keyword in HELPING]
    signs += [understood] if any(word.keyword == "with" for word in words[understood:][:1]) else []
    people = {at for at, thing in mentioned(scope, words) if thing.sort == "character"} if signs else set()
    for at in signs[:1]:
        come_after = any(word.keyword in AROUND_A_HELPER for word in words[at : at + 2])
        for step in (1, -1) if come_after else (-1, 1):
            run = [at]
            for way, names in ((step, people), (-step, set())):
                place = at + way
                while 0 <= place < len(words) and (place in names or words[place].keyword in AROUND_A_HELPER):
                    run.append(place)
                    place += way
            if helpers := people.intersection(run):
                rest = (word.raw for n, word in enumerate(words) if n not in run and word.keyword != "with")
                yield f"{' '.join(rest)} aid={text_of(words[min(helpers) : max(helpers) + 1])}"


def _with_a_key(scope: Scope, words: Sequence[Word], understood: int) -> Iterator[str]:
    """The stray word may be a value that one field of a sheet has, such as a race."""
    for word in words[understood : understood + 1] if understood > 1 else ():
        rules, before, after = scope.rules, words[:understood], words[understood + 1 :]
        for key, field in sheet_fields(rules).items():
            if field.part in ("race", "classes") and fold(word.text) in map(fold, choices_for(rules, field)):
                yield " ".join([*(each.raw for each in before), f"{key}={word.raw}", *(each.raw for each in after)])
