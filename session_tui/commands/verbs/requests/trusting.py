"""The command by which the GM stops approving each thing that a player does."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.people import DeadOrAlive
from session_tui.errors import Refusal
from session_tui.game.requests import grants
from session_tui.grammar.declaring import Label
from session_tui.grammar.kinds import Flag
from session_tui.text import listed


@verb("trust", "trust Mira")
class TrustPlayers(Command, frozen=True, kw_only=True):
    """Let what a player does by the book land at once, without your accept.

    That is what comes of their attacks, spells, potions and checks, a deal at the listed price, and work for wages or
    from a recipe. Anything that they type beyond their dice still waits, such as damage=12 or a change to their sheet.
    trust Mira none takes it back.
    """

    who: DeadOrAlive
    is_withdrawn: Annotated[bool, Flag("none"), Label("Take it back")] = False

    def run(self, call: Call) -> None:
        if npcs := [who.name for who in map(call.tx.character, self.who) if who.npc]:
            raise Refusal(f"Trust is for players, so leave out {listed(npcs)}.")
        grants.trust(call.tx, self.who, not self.is_withdrawn)
