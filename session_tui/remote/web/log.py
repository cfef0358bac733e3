"""The log as a phone shows it: one line for each deed, which opens if there is more to it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from session_tui.game.deeds.lines import Tone
from session_tui.structs import replace
from session_tui.views.log import with_details
from session_tui.views.model import LogLine, LogRow

VERDICT_TONES: dict[str, Tone] = {
    **dict.fromkeys(("succeeds", "hit", "critical"), "good"),
    **dict.fromkeys(("fails", "miss"), "bad"),
}


class FoldedLines(NamedTuple):
    """A line, and what it opens to."""

    gist: LogLine
    lines: Sequence[LogLine]


def folded(rows: Iterable[LogRow]) -> Iterator[FoldedLines]:
    """What begins a turn is kept apart from what ended the last, or the log would show where a hidden turn lay."""
    for row in rows:
        has_turn = any(line.tone == "turn" for line in row.lines)
        own = [*takewhile(lambda line: line.tone not in ("turn", "heading"), row.lines)] if has_turn else row.lines
        if own:
            gist = next((line for line in own if line.tone != "detail"), own[0])
            if (row.verdict or row.numbers) and not has_turn:
                gist = replace(gist, text=row.text, tone=VERDICT_TONES.get(row.verdict, "plain"))
            yield FoldedLines(gist, own if own[1:] else ())
        for group in with_details(line for line in row.lines[len(own) :] if line.tone != "turn"):
            yield FoldedLines(group[0], group if group[1:] else ())
