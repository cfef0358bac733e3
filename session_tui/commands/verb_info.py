"""What there is to know about a verb without running it: its grammar, its help, and who may use it."""

from dataclasses import dataclass
from typing import Literal

from session_tui.game.seat import Seat
from session_tui.rules.model import Ruleset

Access = Literal["anyone", "players", "gm", "local"]
"""`anyone` includes watchers. `local` is the GM at the host's own keyboard, for whatever touches its files."""
First = Literal["", "character", "new name", "title"]
"""What the first word after a verb is, where that changes how the line is read."""


@dataclass(frozen=True)
class VerbInfo:
    name: str
    usage: str
    summary: str
    details: str
    example: str
    access: Access
    aliases: tuple[str, ...]
    first: First
    free_text: bool
    """Its line is not searched for die=, force or secret."""
    secret: bool
    """It can take the word `secret`."""
    slow: bool
    """It may take long enough that the screen needs to stay alive meanwhile."""
    typed_damage: bool
    """A type of damage is read as that, even where it is a keyword too, as force is."""

    def example_in(self, rules: Ruleset) -> str:
        """A ruleset's own example has its skills and terms."""
        return rules.examples.get(self.name, self.example)

    def allows(self, seat: Seat) -> bool:
        if seat.is_gm:
            return self.access != "local" or not seat.remote
        return self.access == "anyone" or (self.access == "players" and seat.role == "player")
