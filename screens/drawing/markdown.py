"""Markdown as lines of styled text, drawn from markdown-it's tokens. HTML is only text, and so is any markup."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count, zip_longest

from markdown_it import MarkdownIt
from markdown_it.token import Token
from rich.cells import chop_cells

from session_tui.text import clean
from session_tui.text import width as text_width

from .lines import Callback, Span, TextLine, fit, joined, width_of

Linker = Callable[[str], Callback | None]
"""Gives what following an address does, or None for one that leads nowhere."""

LINK = "underline"
MIN_WIDTH, MIN_COLUMN = 12, 8
_EMPHASES = {"strong": "bold", "em": "italic", "s": "strike"}
_WORD_OR_SPACE = re.compile(r" +|[^ ]+")
_BREAK_TAG = re.compile(r"<br ?/?>", re.IGNORECASE)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("js-default")


def markdown_lines(text: str, width: int, link: Linker) -> list[TextLine]:
    return _Drawing(_parser().parse(text), link).blocks(width)


def wrapped(line: TextLine, width: int) -> list[TextLine]:
    """The line broken at its spaces, with each word keeping its style and its click."""
    if width_of(line) <= width:
        return [line]
    words: list[tuple[TextLine, TextLine]] = [([], [])]  # Each with the space before it.
    for span in line:
        for text in _WORD_OR_SPACE.findall(span.text):
            if text[0] == " " and words[-1][1]:
                words.append(([], []))
            words[-1][text[0] != " "].append(Span(text, span.style, span.click))
    rows: list[TextLine] = [[]]
    used = 0
    for space, word in words:
        size = width_of(space) + width_of(word)
        if used + size <= width:
            rows[-1] += space + word
            used += size
            continue
        used = width if used else 0
        for span in word:
            for piece in chop_cells(span.text, max(2, width)):
                if used + text_width(piece) > width and rows[-1]:
                    rows.append([])
                    used = 0
                rows[-1].append(span._replace(text=piece))
                used += text_width(piece)
    return [_merged(row) for row in rows]


def _merged(row: TextLine) -> TextLine:
    spans: TextLine = []
    for span in row:
        if spans and spans[-1].style == span.style and spans[-1].click is span.click:
            spans[-1] = Span(spans[-1].text + span.text, span.style, span.click)
        else:
            spans.append(span)
    return spans


def hanging(first: Span, rest: Span, lines: Sequence[TextLine]) -> list[TextLine]:
    """The lines, with one mark before the first and another before each of the others."""
    return [[rest if at else first, *line] for at, line in enumerate(lines or [[]])]


class _Drawing:
    """One pass over the tokens of a text."""

    def __init__(self, tokens: Sequence[Token], link: Linker) -> None:
        self._tokens, self._link = iter(tokens), link

    def _inside(self) -> Iterator[Token]:
        """The tokens up to the one that closes what was last opened. The caller uses up whatever these open."""
        for token in self._tokens:
            if token.nesting < 0:
                return
            yield token

    def blocks(self, width: int, is_item: bool = False) -> list[TextLine]:
        lines: list[TextLine] = []
        is_joined = True
        for token in self._inside():
            lines += [] if is_joined or (is_item and token.tag in ("ul", "ol")) else [[]]
            lines += self._block(token, max(MIN_WIDTH, width))
            is_joined = token.type == "heading_open"
        return lines

    def _block(self, token: Token, width: int) -> list[TextLine]:
        match token.type.removesuffix("_open"):
            case "heading":
                rows = self._text(width, "bold" if token.tag <= "h3" else "bold italic")
                return [*rows, [Span("─" * max(map(width_of, rows)), "frame")]] if token.tag <= "h2" else rows
            case "bullet_list" | "ordered_list":
                numbers, lines = count(int(token.attrs.get("start", 1))), []
                for _ in self._inside():
                    mark = f"{next(numbers)}. " if token.tag == "ol" else "• "
                    item = self.blocks(width - len(mark), is_item=True)
                    lines += hanging(Span(mark, "dim"), Span(" " * len(mark)), item)
                return lines
            case "blockquote":
                return hanging(Span("│ ", "dim"), Span("│ ", "dim"), self.blocks(width - 2))
            case "fence" | "code_block":
                code = (clean(line.expandtabs(4)) for line in token.content.rstrip("\n").split("\n"))
                return [[Span(f"  {row}", "dim")] for line in code for row in chop_cells(line, width - 2) or [""]]
            case "hr":
                return [[Span("─" * width, "frame")]]
            case "table":
                rows_of_cells = [[self._runs() for _ in self._inside()] for _ in self._inside() for _ in self._inside()]
                return _table(rows_of_cells, width)
            case _:
                return self._text(width)

    def _text(self, width: int, style: str = "") -> list[TextLine]:
        return [row for run in self._runs(style) for row in wrapped(run, width)]

    def _runs(self, style: str = "") -> list[TextLine]:
        """The words of a paragraph, a heading or a cell, parted only where the writer broke the line."""
        runs: list[TextLine] = [[]]
        styles, click = [style], None
        for token in (child for inline in self._inside() for child in inline.children or ()):
            if token.type == "link_open":
                click = self._link(str(token.attrs["href"]))
                styles.append(LINK if click else "")
            elif token.nesting > 0:
                styles.append(_EMPHASES.get(token.tag, ""))
            elif token.nesting < 0:
                styles.pop()
                click = None if token.type == "link_close" else click
            elif token.type == "hardbreak":
                runs.append([])
            else:
                look = " ".join(filter(None, [*styles, "dim" if token.type in ("code_inline", "image") else ""]))
                text = " " if token.type == "softbreak" else token.content
                text = f"(picture: {text})" if token.type == "image" and text else text
                first, *others = [text] if token.type == "code_inline" else _BREAK_TAG.split(text)
                runs[-1].append(Span(clean(first), look, click))
                runs += ([Span(clean(other), look, click)] for other in others)
        return runs


def _table(rows: list[list[list[TextLine]]], width: int) -> list[TextLine]:
    """The widest columns give way and wrap. With too many for the width, each row becomes a list of its cells."""
    head, *body = rows
    sizes = [max(1, *(width_of(run) for cell in column for run in cell)) for column in zip(*rows, strict=True)]
    room = width - 2 * (len(sizes) - 1)
    most = next((n for n in range(width, MIN_COLUMN - 1, -1) if sum(min(n, size) for size in sizes) <= room), 0)
    head = [[[span._replace(style=f"{span.style} bold") for span in run] for run in cell] for cell in head]
    lines: list[TextLine] = []
    if not most:
        for row in body or [[[] for _ in head]]:
            pairs = (joined([joined(name, " "), joined(cell, " ")]) for name, cell in zip(head, row, strict=True))
            lines += [[], *(line for pair in pairs for line in wrapped(pair, width))]
        return lines[1:]
    sizes = [min(most, size) for size in sizes]
    for row in (head, *body):
        cells = ([line for run in cell for line in wrapped(run, size)] for cell, size in zip(row, sizes, strict=True))
        for parts in zip_longest(*cells, fillvalue=TextLine()):
            spans = (span for part, size in zip(parts, sizes, strict=True) for span in (Span("  "), *fit(part, size)))
            lines.append(list(spans)[1:])
        lines += [[Span("  ".join("─" * size for size in sizes), "frame")]] if row is head else []
    return lines
