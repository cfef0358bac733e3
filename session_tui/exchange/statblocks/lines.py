"""A text as plain lines, without the marks of Markdown, Obsidian, Homebrewery or HTML."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from session_tui.dice.notation import DICE_WORD
from session_tui.text import clean

MAX_NESTED_FENCES = 3
PLUGIN_FENCES = ("statblock", "ad-statblock", "encounter", "encounter-table")

_UNSHOWN = re.compile(
    r"<!--(?:(?!<!--|-->).)*-->|%%(?:(?!%%).)*%%|<(style|script)\b(?:(?!</?\1).)*</\1>", re.DOTALL | re.IGNORECASE
)
_HTML_HEADING = re.compile(r"<h[1-6]\b[^<>]{0,500}>\s*", re.IGNORECASE)
_CRAMPED_HEADING = re.compile(r"^([> \t]*+#{1,6})(?=[A-Z*_])", re.MULTILINE)
"""Homebrewery takes ##Name for a heading, and CommonMark does not."""
_BREAK = re.compile(r"<br ?/?>|</(?:p|div|li|tr)>|\f", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,500}>")
_HOMEBREWERY = re.compile(r"\{\{[^\s{}]*|\}\}|\\(?:page|column)\w*|^:+$|::")
_TARGET = r"\((?:[^()]|\([^()]*\))*+\)"
_PICTURE_OR_MARK = re.compile(rf"!\[\[[^][]*\]\]|!\[[^][]*\]{_TARGET}|^\[![\w|-]+\][-+]?|(?:^| )\^[\w-]+$")
_LINK = re.compile(rf"\[\[(?:[^][|]*\|)?([^][|]*)\]\]|\[([^][]*)\]{_TARGET}")
_ROLLER = re.compile(rf"`?\bdice: ?({DICE_WORD}(?: ?[-+] ?\d+)?)((?:\\?\|[\w-]+(?:\([^()]*\))?)*)`?( ?\(([^()]*)\))?")
_RULE = re.compile(r"[-_*=:| ]*")
_BOLD = re.compile(r"(?:\*\*|__|[*_]\*\*|\*__)[*_]{0,3}([^*_]{1,100})[*_]{2,4}( ?\([^()]{1,80}\))?([.:]?)")
_AS_MEANT = {sign.encode().decode("windows-1252"): sign for sign in "−–—’‘“×½"}
"""Signs as they look once UTF-8 has been opened as Western text, which published tables often were."""
_GARBLED = re.compile("|".join(_AS_MEANT))
_STRAY_JOINER = re.compile(r"(?<![^ -~])[\u200c\u200d]+")
"""Within an emoji or a Persian word, a joiner belongs."""
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff`"))


class BlockLine(NamedTuple):
    """One line, with what its marks said of it."""

    text: str
    is_heading: bool = False
    title: str = ""
    """The words in bold that open it, if a full stop ends them."""
    bold: str = ""
    """The words in bold that open it, however they end."""
    is_italic: bool = False


class Fence(NamedTuple):
    """A block of code that one of Obsidian's plugins draws as a creature or an encounter."""

    kind: str
    text: str
    line: int
    """How many lines of the file come before its text."""


@cache
def _parser(has_lists: bool = False) -> MarkdownIt:
    """Code is off, and as a rule lists, since a line copied from a PDF may begin with spaces, or with “+ 5)”."""
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "code", "html_block", "reference"])
    return parser if has_lists else parser.disable("list")


def markdown_tokens(text: str) -> list[Token]:
    return _parser().parse(text)


def _as_shown(roller: re.Match[str]) -> str:
    """What the Dice Roller plugin's code stands for: its label, or else the plain words in brackets after it."""
    if label := re.search(r"text\(([^()]*)\)", roller[2]):
        return label[1] + (roller[3] or "")
    return roller[4] or roller[1]


def _unlinked(text: str) -> str:
    return _LINK.sub(lambda link: link[1] or link[2] or "", _PICTURE_OR_MARK.sub(" ", _ROLLER.sub(_as_shown, text)))


def _lines_of(text: str, is_heading: bool = False) -> Iterator[BlockLine]:
    """Blank lines and rules are left out, since copying from a PDF adds and loses them at random."""
    text = html.unescape(_TAG.sub(" ", _BREAK.sub("\n", re.sub(r"\s?</(?:strong|b)>|<(?:strong|b)>\s?", _stars, text))))
    text = re.sub("[ﬀ-ﬆ]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    for raw in _GARBLED.sub(lambda found: _AS_MEANT[found[0]], text).splitlines():
        line = _unlinked(" ".join(clean(raw).split()).lstrip("> ")).translate(_UNSEEN)
        line = _HOMEBREWERY.sub(" ", _STRAY_JOINER.sub("", line)).strip()
        if _RULE.fullmatch(line):
            continue
        line = re.sub(r"\\(?=\W)", "", re.sub(r"^[-*•] (?=\D|\d(?:/day|\w\w[- ]level))", "", line, flags=re.I))
        line = re.sub(r"(?<=\d) ?d ?(?=\d)", "d", line)
        bold = _BOLD.match(line)
        opening = bold[1].strip() + (bold[2] or "") + bold[3] if bold and bold[1].strip()[:1].isalpha() else ""
        if plain := " ".join(re.sub("[*_]", "", line.replace("|", " ")).strip("# ").split()):
            title = opening.rstrip(".") if opening.endswith(".") else ""
            yield BlockLine(plain, is_heading, title, opening.rstrip(".:"), not bold and line[0] in "*_")


def _stars(tag: re.Match[str]) -> str:
    """Markdown's mark for a tag of bold type, with any space moved outside it."""
    return f"{' ' if tag[0][-1].isspace() else ''}**{' ' if tag[0][0].isspace() else ''}"


def plain_text(text: str) -> str:
    """The words of one value, such as an action's description in JSON, on one line."""
    text = re.sub(r"(?i)\s[-*•] (?=[*_]*(?:at will|cantrips|\d/day|\d\w\w[- ]level))", " ", _UNSHOWN.sub("", text))
    return " ".join(line.text for line in _lines_of(text))


def _is_a_heading(opening: Token, text: str) -> bool:
    """People also draw a rule of dashes straight under a line of numbers or a sentence."""
    return opening.type == "heading_open" and ("#" in opening.markup or not re.search(r"[\n\d.]", text))


def with_title_as_heading(admonition: str) -> str:
    """The text inside a block of Obsidian's Admonition plugin, without its settings."""
    settings = re.match(r"(?:\s*+(?:title|collapse|icon|color):.*\n)*", admonition)
    assert settings
    title = re.search("title:(.*)", settings[0])
    return (f"# {title[1]}\n" if title else "") + admonition[settings.end() :]


def _with_listed_fences(source: list[str]) -> list[Token]:
    """The tokens of these lines, with the fences that are indented in a list, which only a parser of lists finds."""
    fences = [each for each in _parser(has_lists=True).parse("\n".join(source)) if each.type == "fence"]
    fenced = {at for each in fences if each.map for at in range(*each.map)}
    rest = markdown_tokens("\n".join("" if at in fenced else line for at, line in enumerate(source)))
    return sorted((each for each in (*rest, *fences) if each.map), key=lambda each: each.map[0] if each.map else 0)


def pieces(text: str, before: int = 0, depth: int = 0) -> Iterator[BlockLine | Fence]:
    """The lines of a text in order, and among them its plugins' blocks, whole. Comments are left out."""
    text = _UNSHOWN.sub(lambda found: "\n" * found[0].count("\n"), text.replace("\xa0", " "))
    text = re.sub("(?i)</h[1-6]>", "\n", _HTML_HEADING.sub("\n# ", _CRAMPED_HEADING.sub(r"\1 ", text)))
    source = re.split(r"\r\n?|\n", text)
    tokens = _with_listed_fences(source) if "```" in text or "~~~" in text else markdown_tokens(text)
    for at, token in enumerate(tokens):
        first = token.map[0] if token.map else 0
        if token.type == "fence":
            kind = token.info.strip().lower()
            if kind in PLUGIN_FENCES:
                yield Fence(kind, token.content, before + first + 1)
            elif depth < MAX_NESTED_FENCES:
                inner = with_title_as_heading(token.content) if kind.startswith("ad-") else token.content
                yield from pieces(inner, before + first + 1, depth + 1)
        elif token.type == "tr_open":  # Whole, since a row's tokens lack any cells beyond the header's.
            yield from _lines_of(source[first])
        elif token.type == "inline" and tokens[at - 1].type in ("paragraph_open", "heading_open"):
            yield from _lines_of(token.content, _is_a_heading(tokens[at - 1], token.content))


def plain_lines(text: str) -> list[BlockLine]:
    return [each for each in pieces(text) if isinstance(each, BlockLine)]
