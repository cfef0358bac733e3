"""The parameter that makes a secret thing known. Without it, a change to what is secret stays secret."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.parameters.people import for_the_gm
from session_tui.errors import Refusal
from session_tui.grammar.declaring import ANYWHERE, Label
from session_tui.grammar.kinds import Flag

Openly = Annotated[bool, Flag("openly"), ANYWHERE, for_the_gm("openly"), Label("No longer secret", folded=True)]


def keeps_secret(call: Call, was_secret: bool, openly: bool) -> bool:
    """Whether what a command makes or changes is secret."""
    if openly and call.tx.secret:
        raise Refusal("Give either secret or openly, not both.")
    return call.tx.secret or (was_secret and not openly)
