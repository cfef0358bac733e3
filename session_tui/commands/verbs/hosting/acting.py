"""The command that runs a line in another seat."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.hosting import WATCHER
from session_tui.commands.parameters.people import PLAYER
from session_tui.errors import Refusal
from session_tui.game.model.ids import CharacterId
from session_tui.game.seat import Seat
from session_tui.grammar.kinds import OrWord
from session_tui.grammar.own_words import FreeText


@verb("as", "as Mira status", free_text=True)
class ActAs(Command, frozen=True, kw_only=True):
    """Run a command as that player's seat would, and get the reply that they would. as watch is a watcher."""

    who: Annotated[CharacterId, OrWord(PLAYER, watch="").labelled(watch="A watcher")]
    line: Annotated[str, FreeText("the command to run", "COMMAND")]
    """It stays text, since only that seat's own scope can read it."""

    @property
    def seat(self) -> Seat:
        return Seat("player", self.who, remote=True) if self.who else WATCHER

    def run(self, call: Call) -> None:
        if self.who and (who := call.known.characters[self.who]).npc:
            raise Refusal(f"{who.name} is an NPC, and has no seat.")
        call.handover = self.seat, self.line
