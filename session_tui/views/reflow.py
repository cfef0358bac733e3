"""Telling the line breaks that a writer meant from those that an editor made to keep the lines short."""

import re
from itertools import pairwise

from session_tui.game.notebook.markup import lines_of

MIN_WRAPPED, MAX_WRAPPED = 50, 130
"""The widths to which editors wrap."""
RAGGEDNESS = 8

_BEGINS_ANEW = re.compile(r"[ >\t]*(?:[-*+|] |[0-9]+[.)] |\*\*|[A-Z][^:.!?]{0,24}:|$)")
_ENDS_A_SENTENCE = re.compile(r"[.!?:…|][\"'”’)*_%\]]*\s*$")


def with_meant_breaks(text: str) -> str:
    """Markdown joins lines that do not end in two spaces, so those whose break was meant are given them."""
    lines = text.split("\n")
    for paragraph in long_paragraphs(text):
        lines[paragraph.start : paragraph.stop] = _marked(lines[paragraph.start : paragraph.stop])
    return "\n".join(lines)


def long_paragraphs(text: str) -> list[range]:
    """The lines of each paragraph that has several."""
    has_runs = any(line.strip() and below.strip() for line, below in pairwise(text.split("\n")))
    return [lines for lines in lines_of("paragraph", text) if lines[1:]] if has_runs else []


def _marked(lines: list[str]) -> list[str]:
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
    return [*kept, lines[-1]]
