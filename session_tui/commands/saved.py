"""Commands that are kept to run later, such as a spell's check or a recipe's work.

They are kept in their own words with an id for each character, since rulesets and sheets hold them as words too. So a
rename changes nothing, and the save format does not depend on how a command's parameters are declared.
"""

from typing import TypeVar

from session_tui.commands.scope import Scope
from session_tui.grammar.declaring import Group
from session_tui.grammar.reading import read_group
from session_tui.grammar.writing import written

G = TypeVar("G", bound=Group)


def to_keep(group: Group, scope: Scope) -> str:
    return written(group, scope, by_id=True)


def as_kept(group: type[G], words: str, scope: Scope, **earlier: object) -> G:
    """What `to_keep` was given. `earlier` has the values that its parameters depend on, such as who does it."""
    return read_group(group, words, scope, earlier)
