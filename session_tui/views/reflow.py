"""Telling the line breaks that a writer meant from those that an editor made to keep the lines short."""

import re
from itertools import pairwise

from session_tui.game.notebook.markup import FENCE

MIN_WRAPPED, MAX_WRAPPED = 50, 130
"""The widths to which editors wrap."""
RAGGEDNESS = 8

_CODE_OR_PARAGRAPH = re.compile(
    rf"{FENCE.pattern}|(?P<lines>^[ \t]*\S[^\n]*+(?:\n(?![ >\t]*(?:```|~~~))[ \t]*\S[^\n]*)+)",
    FENCE.flags,
)
_BEGINS_ANEW = re.compile(r"[ >\t]*(?:[-*+#|] |[0-9]+[.)] |\*\*|[A-Z][^:.!?]{0,24}:|$)")
_ENDS_A_SENTENCE = re.compile(r"[.!?:…|][\"'”’)*_%\]]*\s*$")


def with_meant_breaks(text: str) -> str:
    """Markdown joins lines that do not end in two spaces, so those whose break was meant are given them."""
    return _CODE_OR_PARAGRAPH.sub(lambda found: _marked(found[0].split("\n")) if found["lines"] else found[0], text)


def _marked(lines: list[str]) -> str:
    """A paragraph was wrapped if a full line of it ends in mid-sentence. Then each full line runs on."""
    longest = max(map(len, lines))

    def is_full(line: str, following: str) -> bool:
        word = following.lstrip(" >\t").partition(" ")[0]
        return len(line) + len(word) + RAGGEDNESS >= longest and not _BEGINS_ANEW.match(following)

    full = [MIN_WRAPPED <= longest <= MAX_WRAPPED and is_full(*pair) for pair in pairwise(lines)]
    is_wrapped = any(runs_on and not _ENDS_A_SENTENCE.search(line) for line, runs_on in zip(lines, full, strict=False))
    kept = (
        line if (is_wrapped and runs_on) or line.endswith("\\") else f"{line.rstrip()}  "
        for line, runs_on in zip(lines, full, strict=False)
    )
    return "\n".join([*kept, lines[-1]])
