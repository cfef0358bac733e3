"""The orders that a line can be in, found by its words: after a verb, after a name, or as a short form."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache

from session_tui.commands.command import Command
from session_tui.commands.registry import COMMAND_INFOS, VERBS, CommandInfo
from session_tui.commands.verb_info import is_allowed
from session_tui.game.seat import Seat
from session_tui.grammar.declaring import UNLISTED, Form, Offered
from session_tui.grammar.fit import SLIGHT, WHOLE, Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.kinds import Flag
from session_tui.grammar.search import Trail
from session_tui.grammar.setting import Setting
from session_tui.grammar.shapes import Fixed, Order, Parameter, order_of, shape_of
from session_tui.grammar.vocabulary import AS_TOLD
from session_tui.grammar.words import Word

BARRED = 10**9
"""The cost of a command that the seat cannot use. Any other reading comes first."""
MAX_WORDS_BEFORE_A_VERB = 40
_NAMES = ("{who}", "{requests}")
"""The parameters that are typed as characters' names."""


class _YieldingFlag(Flag):
    """A flag that comes after any other meaning of its word."""

    def read(self, at: Cursor[Setting]) -> Iterator[Match[bool]]:
        return (match.giving(match.value, SLIGHT) for match in super().read(at))


def _general_words(command: type[Command]) -> list[Parameter]:
    declared = command.declared
    offered = {
        "secret": Offered(lambda at: declared.secret and at.scope.seat.is_gm),
        "faces": Offered(lambda _: declared.rolls),
    }
    own = () if declared.free_text else shape_of(command).general
    words = [each.changed(offered.get(each.name, UNLISTED)) for each in own]
    return [
        each.changed(_YieldingFlag("force")) if declared.typed_damage and each.name == "force" else each
        for each in words
    ]


@cache
def _order(command: type[Command], form: Form | None) -> Order:
    return order_of(command, form or Form(command.opening), _general_words(command))


def _verb_words(name: str) -> tuple[str, ...]:
    verb = VERBS[name]
    return verb.name, *AS_TOLD.get(verb.name, ()), *(alias for alias in verb.aliases if len(alias) > 1)


def takes_a_subject(command: type[Command]) -> bool:
    """Whether it begins with characters, so that a name can come before its verb."""
    first = next((each for each in shape_of(command).parameters if not each.floats), None)
    return len(command.declared.words) == 1 and first is not None and first.kind.is_subject


@cache
def _order_after_a_name(command: type[Command]) -> Order | None:
    if not takes_a_subject(command):
        return None
    subject = next(each for each in shape_of(command).parameters if not each.floats)
    verb = Fixed(*_verb_words(command.declared.words[0]), what="a command")
    return order_of(command, Form(f"{{{subject.name}}} VERB"), _general_words(command), verb)


def _other_forms() -> Iterator[tuple[CommandInfo, int, list[str]]]:
    """Each command's other forms, by their places in its declaration and the pieces of their patterns."""
    for info in sorted(COMMAND_INFOS, key=lambda each: each.verb != "check"):  # Its words are offered first.
        yield from ((info, place, pattern.split()) for place, pattern in enumerate(info.patterns))


@cache
def _order_at(info: CommandInfo, place: int) -> Order:
    command = info.load()
    return _order(command, command.declared.forms[place])


@cache
def _opening_with(word: str) -> list[Order]:
    orders = [_order(each.load(), None) for each in COMMAND_INFOS if each.verb == word]
    return orders + [_order_at(info, place) for info, place, pieces in _other_forms() if pieces[0] == word]


@cache
def _short_forms() -> list[tuple[CommandInfo, int, frozenset[str]]]:
    """The forms that begin with a parameter, each with the words of which one must follow a name, as in Mira pays."""
    found = []
    for info, place, (first, *others) in _other_forms():
        if first.startswith("{"):
            is_told = first in _NAMES and others and not others[0].startswith("{")
            found.append((info, place, frozenset(others[0].split("|") if is_told else ())))
    return found


@cache
def _by_word_after_a_name() -> dict[str, list[CommandInfo]]:
    found: dict[str, list[CommandInfo]] = {}
    for info in COMMAND_INFOS:
        for word in _verb_words(info.verb):
            found.setdefault(word, []).append(info)
    return found


def after_verb(verb: str, cost: int = WHOLE) -> Iterator[Trail]:
    """The readings of a line whose first word is taken for this verb."""
    return (Trail(order, cost, 1, 1) for order in _opening_with(verb))


def short_forms(words: Collection[str] = ()) -> list[Order]:
    """The orders that begin with a parameter, and that a line with these words could be in."""
    return [_order_at(info, place) for info, place, told in _short_forms() if not told or not told.isdisjoint(words)]


def without_verb(words: Sequence[Word], seat: Seat) -> Iterator[Trail]:
    """The readings of a line that begins with something else. A command after a name yields to a word of the game."""
    present = dict.fromkeys(word.keyword for word in words[1:MAX_WORDS_BEFORE_A_VERB])
    told = dict.fromkeys(each.load() for word in present for each in _by_word_after_a_name().get(word, ()))
    for order in (*short_forms(present), *filter(None, map(_order_after_a_name, told))):
        command = command_of(order)
        cost = SLIGHT if any(not each.name for each in order.placed) else WHOLE
        # So `next` is the command, even where someone is called Next.
        cost += SLIGHT if words and words[0].keyword in VERBS else WHOLE
        if is_allowed(command.declared.access, seat):
            yield Trail(order, cost)
        else:
            yield Trail(order, BARRED + cost, is_barred=True)


def command_of(order: Order) -> type[Command]:
    command = order.shape.group
    assert issubclass(command, Command)
    return command


def with_short_forms() -> list[str]:
    """The verbs that a line can leave out."""
    return list(dict.fromkeys(info.verb for info, _, _ in _short_forms()))
