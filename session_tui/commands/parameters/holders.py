"""The kinds of parameter for whoever holds things: a character, or the party's stash."""

from collections.abc import Iterable
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.parameters.people import OneCharacter, SomeCharacters
from session_tui.commands.scope import Scope
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import STASH
from session_tui.game.model.ids import CharacterId
from session_tui.grammar.asking import Pick
from session_tui.grammar.controls import Option
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.setting import Context


class OneHolder(OneCharacter):
    """One character, or the stash."""

    what = "a character, or stash"

    def read(self, at: Cursor[Scope]) -> Iterable[Match[CharacterId]]:
        if at.word.keyword != STASH:
            return super().read(at)
        return [at.match(STASH), *(each for each in super().read(at) if each.end > at.index + 1)]

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (*super().options(at), STASH)

    def write(self, value: CharacterId, pen: Pen[Scope]) -> str:
        return STASH if value == STASH else super().write(value, pen)

    def picks(self, at: Context[Scope]) -> Iterable[Pick[CharacterId]]:
        everyone = [*super().picks(at), (Option(STASH, "The stash"), STASH)]
        return [each for each in everyone if each[1] != at.values.get("who")]


class Giver(OneHolder):
    """Whoever hands something over. A player leaves that out, so if they name only one other, that is who gets it."""

    def read(self, at: Cursor[Scope]) -> Iterable[Match[CharacterId]]:
        found = super().read(at)
        if at.scope.seat.is_gm or not at.index or any(word.keyword == "to" for word in at.rest()):
            return found
        return [m for m in found if m.value == at.scope.seat.character or OneHolder.read(self, at.moved_to(m.end))]


Holder = Annotated[CharacterId, OneHolder()]
Holders = Annotated[tuple[CharacterId, ...], SomeCharacters(OneHolder())]
AnyHolders = Annotated[tuple[CharacterId, ...], SomeCharacters(OneHolder(), with_dead=True)]


def known_holder(call: Call, who: CharacterId) -> Character:
    """A holder as this seat knew them before the command."""
    return call.known.stash if who == STASH else call.known.characters[who]
