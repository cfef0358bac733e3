"""What there is to know about a verb without running it: its help, and who may use it."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal

from msgspec import Struct

from session_tui.game.seat import Seat
from session_tui.rules.model import Ruleset

Access = Literal["anyone", "players", "gm", "files", "local"]
"""From the widest to the narrowest. `anyone` includes watchers.

`local` is the GM at the host's own keyboard. `files` is that GM, or one over SSH if the server has a folder of files.
"""


def is_allowed(access: Access, seat: Seat, has_folder: bool = False) -> bool:
    if seat.is_gm:
        return not seat.remote or (has_folder if access == "files" else access != "local")
    return access == "anyone" or (access == "players" and seat.role == "player")


class VerbInfo(Struct, frozen=True, dict=True):
    """A verb as help and the reference give it. It covers all the commands that begin with that word."""

    name: str
    summary: str
    details: str
    example: str
    access: Access
    aliases: tuple[str, ...]
    describe: Callable[[], list[str]]
    """Gives the usage of each of its commands. That takes their shapes, which are worked out only when wanted."""

    @cached_property
    def usages(self) -> list[str]:
        return self.describe()

    def example_in(self, rules: Ruleset) -> str:
        """A ruleset's own example has its skills and terms."""
        return rules.examples.get(self.name, self.example)

    def allows(self, seat: Seat, has_folder: bool = False) -> bool:
        return is_allowed(self.access, seat, has_folder)
