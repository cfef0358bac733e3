"""The kind of parameter that names seats at a hosted table: players' characters, gm and watch."""

from collections.abc import Iterable, Iterator

from session_tui.commands.hosting import REMOTE_GM, WATCHER
from session_tui.commands.parameters.people import PLAYER, OneOrAKind
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.roster import MAX_CHARACTERS
from session_tui.game.seat import Seat
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.fit import WHOLE, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Several
from session_tui.grammar.setting import Context
from session_tui.names import fold

_SEATS = {"gm": REMOTE_GM, "watch": WATCHER}


class _SeatsOfAName(Kind[Scope, tuple[Seat, ...]]):
    """One part of a list of seats."""

    usage, what = "WHO|gm|watch", "a player's character, gm or watch"
    _people = OneOrAKind(PLAYER, in_any_scene=True, with_dead=True)

    def __init__(self, by_user_too: bool) -> None:
        self._by_user_too = by_user_too

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[Seat, ...]]]:
        found = [
            each.giving(tuple(Seat("player", who, remote=True) for who in each.value)) for each in self._people.read(at)
        ]
        if at.word.keyword in _SEATS:
            yield at.match((_SEATS[at.word.keyword],))
        elif users := self._users(at):
            # A user name beats the start of a character's. A whole name also covers a namesake who was removed.
            named = [seat for each in found if (each.cost, each.end) == (WHOLE, at.index + 1) for seat in each.value]
            removed = [seat for seat in users if seat.character not in at.scope.known.characters]
            yield at.match((*named, *removed) if named else users)
        else:
            yield from found
            return
        yield from (each for each in found if each.end > at.index + 1)

    def _users(self, at: Cursor[Scope]) -> tuple[Seat, ...]:
        invited = at.scope.invited().items() if self._by_user_too else ()
        return tuple(seat for seat, user in invited if seat.character and user == fold(at.word.text))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (*PLAYER.options(at), "party", *_SEATS)

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return self._people.missed(at) if at.word.is_plain else super().missed(at)


class SomeSeats(Kind[Scope, tuple[Seat, ...]]):
    """Seats such as mira,gm or party."""

    usage, what = _SeatsOfAName.usage, _SeatsOfAName.what

    def __init__(self, by_user_too: bool = False) -> None:
        """With `by_user_too`, an invite's user name counts, which is all that a removed character has left."""
        self._list = Several(_SeatsOfAName(by_user_too), MAX_CHARACTERS)

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[Seat, ...]]]:
        for match in self._list.read(at):
            at.reading.spend(len(match.value) // 10)
            if seats := tuple(dict.fromkeys(seat for part in match.value for seat in part)):
                yield match.giving(seats)
            else:
                at.fail(Refusal(f"“{at.word.text}” names nobody."))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return self._list.options(at)

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return self._list.missed(at)

    def write(self, value: tuple[Seat, ...], pen: Pen[Scope]) -> str:
        words = {seat: pen.name(user) for seat, user in pen.scope.invited().items()}
        words |= {
            seat: PLAYER.write(seat.character, pen) for seat in value if seat.character in pen.scope.known.characters
        }
        words |= {seat: word for word, seat in _SEATS.items()}
        return ",".join(words[seat] for seat in value)

    def ask(self, at: Asking[Scope]) -> tuple[Seat, ...] | None:
        players = [(option, Seat("player", who, remote=True)) for option, who in PLAYER.picks(at)]
        others = [(Option("gm", "A GM elsewhere"), REMOTE_GM), (Option("watch", "A watcher"), WATCHER)]
        return at.several([*players, *others]) or None
