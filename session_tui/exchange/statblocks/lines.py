"""A text as plain lines, without the marks of Markdown, Homebrewery or HTML."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from session_tui.text import clean

_BREAK = re.compile(r"<br ?/?>|</(?:p|div|h[1-6]|li|tr)>|\f", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,500}>")
_HOMEBREWERY = re.compile(r"\{\{[^\s{}]*|\}\}|\\(?:page|column)\w*|!\[[^][]*\]\([^()]*\)|^:+$|::")
_LINK = re.compile(r"\[([^][]*)\]\([^()]*\)")
_RULE = re.compile(r"[-_*=:| ]*")
_BOLD = re.compile(r"(?:\*\*|__|[*_]\*\*|\*__)[*_]?([^*_]{1,100})[*_]{2,3}([.:]?)")
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))


class BlockLine(NamedTuple):
    text: str
    is_heading: bool = False
    title: str = ""
    """The words in bold that open it, if a full stop ends them."""


def plain_lines(text: str) -> Iterator[BlockLine]:
    """Blank lines and rules are left out, since copying from a PDF adds and loses them at random."""
    text = html.unescape(_TAG.sub(" ", _BREAK.sub("\n", re.sub("</?(?:strong|b)>", "**", text))))
    text = re.sub("[ﬀ-ﬆ]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    for raw in text.translate(_UNSEEN).splitlines():
        line = " ".join(clean(raw).split()).lstrip("> ")
        line = _LINK.sub(r"\1", _HOMEBREWERY.sub(" ", line)).strip()
        if _RULE.fullmatch(line):
            continue
        line = re.sub(r"\\(?=\W)", "", re.sub(r"^[-*•] (?=\D)", "", line))
        bold = _BOLD.match(line)
        title = bold[1].strip().rstrip(".") if bold and (bold[1].strip() + bold[2]).endswith(".") else ""
        if plain := " ".join(re.sub("[*_]", "", line.replace("|", " ")).strip("# ").split()):
            yield BlockLine(plain, line.startswith("#"), title if title[:1].isalpha() else "")
