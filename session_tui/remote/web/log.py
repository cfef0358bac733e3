"""The log as a phone shows it: one line for each deed, which opens if there is more to it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from session_tui.game.deeds.lines import Tone
from session_tui.structs import replace
from session_tui.views.model import LogLine, LogRow

VERDICT_TONES: dict[str, Tone] = {
    **dict.fromkeys(("succeeds", "hit", "critical"), "good"),
    **dict.fromkeys(("fails", "miss"), "bad"),
}
FOES_TONES: dict[str, Tone] = {"hit": "bad", "critical": "bad"}
"""The colours are the party's, for whom an NPC's success is no good news."""


class FoldedLines(NamedTuple):
    """A line, and what it opens to."""

    gist: LogLine
    lines: Sequence[LogLine]


def folded(rows: Iterable[LogRow]) -> Iterator[FoldedLines]:
    """Whose turn it is has no line, since the page shows it. A round's heading stands by itself."""
    for row in rows:
        lines = [line for line in row.lines if line.tone != "turn"]
        if len(lines) < len(row.lines) and lines and lines[0].tone == "heading":
            yield FoldedLines(lines.pop(0), ())
        if lines:
            gist = next((line for line in lines if line.tone != "detail"), lines[0])
            if row.verdict or row.numbers:
                tones = FOES_TONES if row.npc else VERDICT_TONES
                gist = replace(gist, text=row.text, tone=tones.get(row.verdict, "plain"))
            elif row.actors[1:]:
                gist = replace(gist, text=f"{row.who}: {row.what}")
            yield FoldedLines(gist, lines if lines[1:] else ())
