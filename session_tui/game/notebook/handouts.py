"""What players read of a page that they are shown. Wherever the marks are in doubt, the text stays the GM's."""

import re
from collections.abc import Callable, Iterator

from session_tui.game.notebook.markup import CODE, LINK, read_link, split_front_matter

Stretch = tuple[int, int]

_TO_A_BLANK_LINE = r".*?(?=\n[ \t]*\n|\Z)"
_GMS_HEADING = r"(?:for the )?(?:treasure|loot|secrets?|spoilers?|gm|dm|game master)(?![^\W_])"
_GM_ONLY = r"[^\n]{0,200}?(?:\b[gd]m[ -]only|[(\[](?:[gd]m|secrets?|spoilers?)[)\]])"
_GMS_TITLE = rf"(?:(?:[^\w\n]|[\d_]){{0,20}}{_GMS_HEADING}|{_GM_ONLY})"
"""A title that begins with such a word, after any number or sign, or that has “GM only” or “(secret)” in it."""
_GMS_COLUMN = r"[ *_]{0,40}(?:secrets?|spoilers?|[gd]m(?: notes?| only)?)[ *_]*"
_UNDERLINE = r"\n[ ]{0,3}(?:=+|-+)[ \t]*$"
_NEVER_READ = re.compile(
    "|".join(
        [
            rf"(?:^[ >\t]*|>[ \t]*)?\[![^\S\n]*(?:secret|gm|dm|hidden|private|spoiler){_TO_A_BLANK_LINE}",
            # A section that its heading keeps for the GM, with all below it.
            rf"^[ ]{{0,3}}(?P<level>#{{1,6}})[ \t*_]++{_GMS_TITLE}.*?(?=^[ ]{{0,3}}(?!(?P=level)#)#+[ \t]|\Z)",
            rf"^{_GMS_TITLE}[^\n]*\n[ ]{{0,3}}=+[ \t]*$.*?(?=^#[ \t]|^[^\n]+\n=+[ \t]*$|\Z)",
            rf"^{_GMS_TITLE}[^\n]*\n[ ]{{0,3}}-+[ \t]*$.*?(?=^##?[ \t]|^[^\n]+{_UNDERLINE}|\Z)",
            # A bold title with the block below it, any other callout with such a title, and a table with such a column.
            rf"^[ >\t]*(?:\*\*|__){_GMS_TITLE}[^\n]{{0,40}}(?:\*\*|__)[ \t]*\n\s*{_TO_A_BLANK_LINE}",
            rf"^[ >\t]*\[![^\]\n]{{0,40}}\]{_GMS_TITLE}{_TO_A_BLANK_LINE}",
            rf"^(?:[^\n]{{0,400}}\|)?{_GMS_COLUMN}(?:\|[^\n]*)?\n[ :-]*\|[ |:-]*${_TO_A_BLANK_LINE}",
            rf"<details[^<>]{{0,200}}>\s*<summary[^<>]{{0,200}}>(?:<[^<>]{{1,40}}>)?{_GMS_TITLE}.*?(?:</details>|\Z)",
            r"<!--.*?(?:-->|\Z)",
            # A plug-in's block, such as a stat block or a query.
            r"^[ >\t]*(?P<fence>`{3,}|~{3,})[ \t]*[^\s`~].*?(?:^[ >\t]*(?P=fence)[`~]*[ \t]*$|\Z)",
            # Front matter that something has been typed above.
            r"^---[ \t]*\n[^\n:]{1,80}:[^\n]*\n(?:(?!---)[^\n]+\n){0,200}---",
            # Footnotes, and the addresses and titles of links that are given apart.
            rf"^[ >\t]*\[[^\[\]\n]+\]:{_TO_A_BLANK_LINE}",
        ]
    ),
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
# In the midst of a sentence, as in “I have a secret: …”, that word is a label only with a capital.
_GMS_LABEL = (
    r"treasure|loot|(?:for the )?[gd]m(?:['’]s)?(?: notes?| only)?|(?:(?<![a-z] )|(?=(?-i:S)))(?:secret|spoiler)s?"
)
_NEXT_BLOCK = r"[*_ \t]*\n\s*(?:[ \t]*\S.*\n?|(?:(?<=:\n)|(?<=:[*_]{2}\n))\s+)*"
_REST_OF_LINE = r".*(?:\n(?:[ \t]+\S|>|(?-i:[a-z])).*)*"
"""With the lines that go on from it: indented, quoted, or beginning with a small letter."""
_GMS_LINE = re.compile(
    rf"(?im)[*_]{{0,3}}(?<![^\W_])(?:{_GMS_LABEL})[*_]*:(?:{_NEXT_BLOCK}|{_REST_OF_LINE})"
    r"|^.*?(?<!\S)#(?:secret|gm|dm|spoiler)s?\b.*"
)
"""What follows a label such as Secret:, on its line or else below it, and a line with a tag such as #secret."""
_UNCLOSED_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n\s*[^\n:]{1,80}:")
_INDENTED_CODE = re.compile(r"\n\n(?:(?: {4}|\t).*\n?)+")
_ADDRESSED = re.compile(r"(!?)\[([^\[\]]{0,400})\]\((?:[^()]|\([^()]{0,400}\)){0,1000}\)")
_ODD_SPACE = re.compile(r"[^\S\n\t ]")
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,1000}>")


def _comments(text: str, start: int) -> Iterator[Stretch]:
    marks = [found.start() for found in re.finditer("%%", text) if found.start() >= start]
    for opening, closing in zip(marks[::2], [*marks[1::2], len(text)], strict=False):
        yield opening, closing + 2


def _has_doubtful_mark(text: str) -> bool:
    """A mark in code may or may not count, which would turn all the later ones inside out."""
    in_code = (found[0].count("%%") % 2 for pattern in (CODE, _INDENTED_CODE) for found in pattern.finditer(text))
    return "\\%%" in text or any(in_code)


def _secrets(text: str) -> Iterator[Stretch]:
    """Each kind is looked for in the whole text, so that none can swallow the mark that begins another."""
    front = len(split_front_matter(text)[0])
    yield 0, len(text) if not front and _UNCLOSED_FRONT_MATTER.match(text) else front
    if "%%" in text:
        yield from _comments(text, 0)
        yield from _comments(text, front)
        if _has_doubtful_mark(text):
            yield text.index("%%"), len(text)
    yield from (found.span() for found in _GMS_LINE.finditer(text))
    for start in re.finditer(r"^|(?:>[ \t]*)?\[!|<!--|<details", text, re.MULTILINE | re.IGNORECASE):
        if found := _NEVER_READ.match(text, start.start()):
            yield found.span()
            if found.end() == len(text):
                return


def _without_secrets(text: str) -> str:
    """A no-break space may or may not count as a space, so whatever either reading hides is hidden."""
    kept, at = [], 0
    readings = {text, _ODD_SPACE.sub(" ", text)}
    for start, end in sorted(stretch for each in readings for stretch in _secrets(each)):
        kept.append(text[at:start])
        at = max(at, end)
    return "".join([*kept, text[at:]])


def for_players(text: str, readable: Callable[[str], str | None]) -> str:
    """`readable` gives the title behind a link's target, if this player may follow it. Other links become words."""

    def link(found: re.Match[str]) -> str:
        target, label, is_embed = read_link(found)
        if title := readable(target):
            return f"[[{title}]]" if label == title or is_embed else f"[[{title}|{label}]]"
        return "" if is_embed else label

    text = _TAG.sub("", _without_secrets(text))
    text = LINK.sub(link, _ADDRESSED.sub(lambda found: "" if found[1] else found[2], text))
    # Gaps would show where the secrets are.
    lines = (re.sub(r"(?<=\S)[ \t]{2,}", " ", line.rstrip()) for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
