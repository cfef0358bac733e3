"""Trying lines on a draft of the game, to see which of them could be suggested in place of a refused one."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from session_tui.commands.command import Command
from session_tui.commands.interpreter import Interpreter
from session_tui.commands.parser import LineReader, parse
from session_tui.commands.scope import Scope
from session_tui.commands.services import Services
from session_tui.dice.cup import middle_face
from session_tui.errors import Astray, Refusal
from session_tui.text import listed

MAX_SUGGESTED = 3
MAX_TRIED = 30

Wordings = list[str]
"""Lines for one deed, beginning with the one that keeps most of what was typed. Only one of them is suggested."""


class Advice(NamedTuple):
    """What is added to a refusal."""

    lines: list[str]
    """Whole lines that may have been meant, likeliest first."""
    remark: str = ""

    def after(self, refusal: Refusal) -> str:
        """The error, the remark, and those of the lines that the error does not already point to."""
        fresh = [] if refusal.additions else [line for line in self.lines if not line.endswith(refusal.lines)]
        could = f"You could type {listed((f'“{line}”' for line in fresh), 'or')}." if fresh else ""
        error = refusal.cause if isinstance(refusal, Astray) and (could or self.remark) else str(refusal)
        return " ".join(filter(None, (error, self.remark, could)))


class TriedLine(NamedTuple):
    """A line, and the command that it means or else why it means none."""

    line: str
    meant: Command | Refusal
    reader: LineReader


def read(scope: Scope, line: str) -> TriedLine:
    reader = LineReader(line, scope)
    try:
        return TriedLine(line, reader.command(), reader)
    except Refusal as refusal:
        return TriedLine(line, refusal, reader)


class Trials:
    """The lines that have been tried in place of one that was refused. None is run twice."""

    def __init__(self, services: Services, scope: Scope, line: str) -> None:
        self._services, self.scope = services, scope
        self._obstacles: dict[str, str | None] = {line: ""}

    def obstacle(self, line: str) -> str | None:
        """None for a line that would be accepted. Otherwise why it would not be, if that is known."""
        if line not in self._obstacles:
            interpreter = Interpreter(self._services, self.scope.seat, middle_face, previewing=True)
            try:
                is_deferred = interpreter.run(line).is_deferred
            except Refusal as refusal:
                self._obstacles[line] = str(refusal)
            else:
                # A draft cannot tell whether what is left for later, such as reading a file, will work.
                only_looks = interpreter.taken_for and interpreter.taken_for.declared.access == "anyone"
                self._obstacles[line] = "" if is_deferred and not only_looks else None
        return self._obstacles[line]

    def accepted(self, deeds: Iterable[Wordings]) -> list[str]:
        """The first line of each deed that would be accepted."""
        found: dict[str, Command] = {}
        for wordings in islice(filter(None, deeds), MAX_TRIED):
            best = next((each for each in wordings if self.obstacle(each) is None), None)
            if best and (meant := parse(best, self.scope)) not in found.values():
                found[best] = meant
            if len(found) == MAX_SUGGESTED:
                break
        return list(found)
