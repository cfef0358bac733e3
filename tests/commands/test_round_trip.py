"""Any command, written as words and parsed, is the same command.

The commands come from each verb's example and from seeded random sessions, in every shipped game.
"""

from contextlib import suppress

import pytest

from session_tui.commands.parser import line_for, parse
from session_tui.commands.registry import COMMANDS
from session_tui.commands.scope import scope_of
from session_tui.errors import Refusal
from session_tui.game.seat import GM
from session_tui.grammar.writing import written
from support.improviser import Improviser


def faults(game, seat, line, seen):
    scope = scope_of(game.table, seat)
    try:
        command = parse(line, scope)
    except Refusal:
        return
    seen.add(type(command))
    for words in (line_for(command, scope), written(command, scope, by_id=True, careful=True)):
        again = None
        with suppress(Refusal):
            again = parse(words, scope)
        if again != command:
            yield f"{line}  is written as  {words}"
