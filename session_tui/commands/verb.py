"""What a verb is: its grammar, its help, who may use it, and the function that carries it out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from session_tui.game.seat import Seat
from session_tui.rules.model import Ruleset

if TYPE_CHECKING:
    from session_tui.commands.call import Call

Access = Literal["anyone", "players", "gm", "local"]
"""`anyone` includes watchers. `local` is the GM at the host's own keyboard, for whatever touches its files."""
Handler = Callable[["Call"], None]


@dataclass(frozen=True)
class Verb:
    name: str
    usage: str
    summary: str
    details: str
    example: str
    run: Handler
    access: Access
    aliases: tuple[str, ...]
    free_text: bool
    """Its line is not searched for die=, force or secret."""
    secret: bool
    """It can take the word `secret`."""
    slow: bool
    """It may take long enough that the screen needs to stay alive meanwhile."""

    @property
    def first_argument(self) -> str:
        """As its usage writes it, such as WHO."""
        return "".join(self.usage.split()[1:2])

    def example_in(self, rules: Ruleset) -> str:
        """A ruleset's own example has its skills and terms."""
        return rules.examples.get(self.name, self.example)

    def allows(self, seat: Seat) -> bool:
        if seat.is_gm:
            return self.access != "local" or not seat.remote
        return self.access == "anyone" or (self.access == "players" and seat.role == "player")


def verb(
    usage: str,
    example: str = "",
    access: Access = "gm",
    aliases: tuple[str, ...] = (),
    free_text: bool = False,
    secret: bool = False,
    slow: bool = False,
) -> Callable[[Handler], Verb]:
    """The usage begins with the verb's name. The docstring's first line is its summary, and the rest its details."""

    def declare(run: Handler) -> Verb:
        summary, _, details = (run.__doc__ or "").strip().partition("\n")
        name, details = usage.split()[0], " ".join(details.split())
        return Verb(name, usage, summary, details, example, run, access, aliases, free_text, secret, slow)

    return declare
