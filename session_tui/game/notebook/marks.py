"""What a GM has marked as theirs on a page. No player ever reads it, and a mark that is in doubt counts."""

import re
from collections import defaultdict
from collections.abc import Iterator

from session_tui.game.notebook.markup import CODE_SPAN, fences, split_front_matter
from session_tui.game.notebook.outline import Outline, Stretch

TAG = re.compile(r"(?<!\S)#(?:secret|gm|dm|spoiler)s?\b", re.IGNORECASE)
HTML_TAG = re.compile(r"<(/?)([a-zA-Z][^\s<>/]{0,40})([^<>]{0,1000})>")
_LABEL = re.compile(
    r"(?<![^\W_])(?:(?:for the )?[gd]m(?:['’]s)?(?: notes?| only)?|secrets?|spoilers?)[*_]*:", re.IGNORECASE
)
_CALLOUT = re.compile(r"(?:>[ \t]*)?\[![^\S\n]*(?:secret|gm|dm|hidden|private|spoiler)", re.IGNORECASE)
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_STYLED_AS_HIDDEN = re.compile(
    r"(?i)display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|(?:opacity|font-size)\s*:\s*0(?![.0-9])"
    r"|color\s*:\s*transparent"
)
_NEVER_DRAWN, _NEVER_CLOSED = ("script", "style", "template"), ("br", "hr", "img", "input")
_DEFINITION = re.compile(r"[ >\t]*\[[^\[\]\n]+\]:")
_UNCLOSED_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n\s*[^\n:]{1,80}:")
_LATER_FRONT_MATTER = re.compile(r"^(?=(---[ \t]*\n[^\n:]{1,80}:[^\n]*\n(?:(?!---)[^\n]+\n){0,200}---))", re.MULTILINE)
_COLOUR_CODE = re.compile(r"�(?:\[[0-9;:]*[mK]|\(B)")
"""What `clean` leaves of one, on a typed line or a page from an earlier release."""
_LIKE_CODE = (
    re.compile(rf"(?ms)^[ >\t]*(```|~~~).*?(?:^[ >\t]*\1[`~]*|\Z)|{CODE_SPAN}"),
    re.compile(r"\n\n(?:(?: {4}|\t).*\n?)+"),
)
"""What the writer or their editor may take for code, though markdown-it finds no fence. This only ever hides more."""


def comments(text: str) -> Iterator[Stretch]:
    """Each kind is looked for in the whole text, so that none can swallow the mark that begins another."""
    yield from (found.span() for found in _HTML_COMMENT.finditer(text))
    yield from (found.span() for found in _COLOUR_CODE.finditer(text))
    if "%%" not in text:
        return
    marks = [found.start() for found in re.finditer("%%", text)]
    for start in {0, len(split_front_matter(text)[0])}:
        counted = [mark for mark in marks if mark >= start]
        for opening, closing in zip(counted[::2], [*counted[1::2], len(text)], strict=False):
            yield opening, min(closing + 2, len(text))
    # A mark in code may or may not count, which would turn all the later ones inside out.
    code = [*fences(text), *(found.span() for pattern in _LIKE_CODE for found in pattern.finditer(text))]
    if "\\%%" in text or any(text.count("%%", start, end) % 2 for start, end in code):
        yield marks[0], len(text)


def marked(page: Outline) -> Iterator[Stretch]:
    """All but the comments."""
    yield from _front_matter(page.text)
    yield from _footnotes(page)
    for at, line in enumerate(page.lines):
        if TAG.search(line):
            yield page.start(at), page.up_to(at + 1)
        if found := _CALLOUT.search(line):
            yield page.start(at) + found.start(), page.up_to(page.blank_after(at))
        if found := next((each for each in _LABEL.finditer(line) if not _follows_a_word(each)), None):
            end = page.run_end(at) if line[found.end() :].strip("*_ \t") else page.introduced_end(at)
            yield page.start(at) + len(line[: found.start()].rstrip("*_([")), page.up_to(end)
    for tag, end in elements(page.text):
        has_attribute = "hidden" in re.findall(
            r"[\w-]+", re.sub(r"""=\s*(?:"[^"]*"|'[^']*'|\S*)""", "", tag[3].lower())
        )
        if has_attribute or tag[2].lower() in _NEVER_DRAWN or _STYLED_AS_HIDDEN.search(tag[3]):
            yield tag.start(), end


def _follows_a_word(label: re.Match[str]) -> bool:
    """As in “Ask the GM: …”, which only looks secret."""
    return bool(re.search(r"[^\W\d_][ /]$", label.string[max(0, label.start() - 2) : label.start()]))


def _front_matter(text: str) -> Iterator[Stretch]:
    """Also one that something has been typed above."""
    front = len(split_front_matter(text)[0])
    yield 0, len(text) if not front and _UNCLOSED_FRONT_MATTER.match(text) else front
    yield from (found.span(1) for found in _LATER_FRONT_MATTER.finditer(text))


def _footnotes(page: Outline) -> Iterator[Stretch]:
    """With their numbers, and the addresses of links that are given apart."""
    end = 0
    for at, line in enumerate(page.lines):
        if at >= end and _DEFINITION.match(line):
            end = page.blank_after(at)
            while (below := page.written_after(end - 1)) < len(page.lines) and page.lines[below][0] in " \t":
                end = page.blank_after(below)
            yield page.start(at), page.up_to(end)
    yield from (found.span() for found in re.finditer(r"\[\^[^\[\]\n]{1,100}\]", page.text))
    opened: list[re.Match[str]] = []
    for bracket in re.finditer(r"\\.|\^?\[|\]", page.text):
        if bracket[0] == "^[" or (opened and bracket[0] == "["):
            opened.append(bracket)
        elif opened and bracket[0] == "]" and (opening := opened.pop())[0] == "^[":
            yield opening.start(), bracket.end()
    for opening in (each for each in opened if each[0] == "^["):
        yield opening.start(), page.up_to(page.blank_after(page.line_at(opening.start())))


def elements(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each opening tag of HTML, and where its element ends. One that is never closed takes the rest of the page."""
    opened: dict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in HTML_TAG.finditer(text):
        name = tag[2].lower()
        if not tag[1] and name not in _NEVER_CLOSED:
            opened[name].append(tag)
        elif opened[name]:
            yield opened[name].pop(), tag.end()
    yield from ((tag, len(text)) for tags in opened.values() for tag in tags)
