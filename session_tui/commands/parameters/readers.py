"""The kinds of parameter for the players who are to read something. None at all stands for the table, or the GM."""

from collections.abc import Iterable, Iterator

from session_tui.commands.call import Call
from session_tui.commands.parameters.people import PLAYER, SomeCharacters, heroes, people_picks
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.fit import START, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.setting import Context
from session_tui.grammar.vocabulary import BEFORE_READERS

_ALL = ("party", "everyone", "all")


_PLAYERS = SomeCharacters(PLAYER, with_dead=True)


def players_among(call: Call, people: Iterable[CharacterId]) -> list[Character]:
    """The characters with these ids. An NPC among them is refused."""
    known = call.known.characters
    if any(who not in known for who in people):
        raise Refusal("Someone whom this names is no longer in the game, or is out of sight.")
    if npc := next((known[who] for who in people if known[who].npc), None):
        raise Refusal(f"{npc.name} has no player to read it.")
    return [known[who] for who in people]


class Readers(Kind[Scope, tuple[CharacterId, ...]]):
    """Those who are shown a page, with commas or spaces between them. The whole party includes any who join later."""

    usage, what, fillers = _PLAYERS.usage, _PLAYERS.what, BEFORE_READERS

    def read(self, at: Cursor[Scope]) -> Iterable[Match[tuple[CharacterId, ...]]]:
        means_some = at.word.keyword == "party" and at.scope.known.apart
        return [at.match(())] if at.word.keyword in _ALL and not means_some else _PLAYERS.read(at)

    def more(self, at: Cursor[Scope], value: tuple[CharacterId, ...]) -> Iterable[Match[tuple[CharacterId, ...]]]:
        others = _PLAYERS.read(at) if value and at.word.is_plain else ()
        return [each.giving(tuple(dict.fromkeys((*value, *each.value)))) for each in others]

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (*(who.name for who in heroes(at)), "party")

    def write(self, value: tuple[CharacterId, ...], pen: Pen[Scope]) -> str:
        return _PLAYERS.write(value, pen)

    def ask(self, at: Asking[Scope]) -> tuple[CharacterId, ...] | None:
        return at.but(label="Only to").several(people_picks(heroes(at))) or None


class Hearers(Kind[Scope, tuple[CharacterId, ...]]):
    """Those who are whispered to, or gm. Text follows, so none of its words may be taken for a name."""

    usage, what = _PLAYERS.usage, "a player's character, or gm"
    is_subject = True

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[CharacterId, ...]]]:
        first_space = at.index + len(at.unspaced())
        for each in [at.match(())] if at.word.keyword == "gm" else _PLAYERS.read(at):
            if each.end <= first_space:
                if all(word.raw == "," for word in at.words[each.end : first_space]):
                    yield Match(each.value, first_space, each.cost, each.doubt)
            elif any(word.raw == "," for word in at.words[first_space - 1 : each.end]):
                raise Refusal("Who is to read this? For several, put no space after the comma. For one, leave it out.")
            elif each.cost < START:
                yield each

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (*(who.name for who in heroes(at)), *(() if at.scope.seat.is_gm else ("gm",)))

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return _PLAYERS.missed(at) if at.word.is_plain else super().missed(at)

    def write(self, value: tuple[CharacterId, ...], pen: Pen[Scope]) -> str:
        return _PLAYERS.write(value, pen) or "gm"

    def ask(self, at: Asking[Scope]) -> tuple[CharacterId, ...] | None:
        others = people_picks(who for who in heroes(at) if who is not at.scope.own)
        if at.scope.seat.is_gm:
            return at.several(others) or None
        return at.choice([(Option("gm", "The GM"), ()), *((option, (who,)) for option, who in others)])
