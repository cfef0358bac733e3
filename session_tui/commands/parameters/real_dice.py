"""The kind of parameter for what real dice showed."""

import re
from collections.abc import Iterator

from session_tui.commands.parameters.people import OneCharacter
from session_tui.commands.scope import Scope
from session_tui.dice.cup import Typed
from session_tui.dice.notation import MAX_DICE
from session_tui.errors import Incomplete, Refusal
from session_tui.game.model.ids import CharacterId
from session_tui.grammar.fit import SHAPE, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.readers import whole_number
from session_tui.grammar.words import split

_PART = re.compile(r'(?:"[^"]*"?|[^,"])+')
_WITH_PLACE = re.compile(r"([0-9]+)/([\w-]*d[0-9][\w-]*)")
_OWNER = OneCharacter()


class RealDice(Kind[Scope, tuple[Typed, ...]]):
    """The value of die= or total=: numbers with commas between, each of which can name its owner, as in brann:9.

    A face can also name the one die that it is for, as in brann:9/sneak-d20.
    """

    usage = "N"

    def __init__(self, key: str) -> None:
        self._key, self.what = key, f"a number after {key}="

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[Typed, ...]]]:
        count = 1
        while at.peek(count).raw == "," and at.peek(count + 1).raw.rpartition(":")[2][:1].isdecimal():
            count += 2
        if not at.word.is_plain or (at.peek(count).raw == "," and not at.peek(count + 1).raw):
            raise Incomplete(f"Give {self.what}.")
        parts = _PART.findall("".join(word.raw for word in at.rest()[:count]))
        if len(parts) > MAX_DICE:
            raise Refusal(f"{self._key}= can give at most {MAX_DICE:,} dice.")
        yield at.match(tuple(self._typed(at, part) for part in parts), count, SHAPE)

    def _typed(self, at: Cursor[Scope], part: str) -> Typed:
        name, _, number = part.rpartition(":")
        found = _WITH_PLACE.fullmatch(number.lower()) if self._key == "die" else None
        number, place = found.groups() if found else (number, "")
        return Typed(whole_number(number, f"{self._key}="), _owner(at, name) if name else None, place)

    def write(self, value: tuple[Typed, ...], pen: Pen[Scope]) -> str:
        def one(typed: Typed) -> str:
            owner = f"{_OWNER.write(CharacterId(typed.owner), pen)}:" if typed.owner else ""
            return f"{owner}{typed.number}/{typed.place}".removesuffix("/")

        return ",".join(map(one, value))


def _owner(at: Cursor[Scope], name: str) -> CharacterId:
    at.reading.spend(2)
    if name.lower() == "me" and at.scope.own:
        return at.scope.own.id
    if name.startswith("@") and name[1:] in at.scope.known.characters:
        return CharacterId(name[1:])
    found = _OWNER.lexicon(at).read(split(name), 0)
    if not found and name.endswith("*"):
        raise Refusal(f"“{name}” names several, and a roll belongs to one. Name one of them.")
    if not found:
        raise Refusal(f"There is no character “{name}”.")
    if found[0].doubt:
        raise found[0].doubt
    return found[0].value
