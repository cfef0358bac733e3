"""A page as lines of plain text, for a reply that no screen lays out."""

from collections.abc import Iterator

from session_tui.game.notebook import markup
from session_tui.views.reflow import long_paragraphs, with_meant_breaks

_INDENT = " >\t"


def plain_lines(text: str) -> Iterator[str]:
    """Links are their words, and a paragraph that an editor wrapped is one line again."""
    front, rest = markup.split_front_matter(text)
    lines = with_meant_breaks(rest).split("\n")
    for paragraph in reversed(long_paragraphs(rest)):
        for at in reversed(paragraph[:-1]):
            if not lines[at].endswith(("  ", "\\")):
                lines[at : at + 2] = [f"{lines[at].rstrip()} {lines[at + 1].lstrip(_INDENT)}"]
    plain = front + markup.with_labels("\n".join(lines))
    return (line.rstrip().expandtabs(4) for line in plain.split("\n") if line.strip())
