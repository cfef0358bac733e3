"""What a page's Markdown has that plain Markdown lacks: front matter and [[links]]."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.game.binder import last_name
from session_tui.text import clean

MAX_PAGE = 100_000
MAX_ALIASES = 50
MAX_FRONT_MATTER = 10_000
"""Longer front matter is kept, and kept from players, but not read for aliases."""

LINK = re.compile(r"(!?)\[\[([^\[\]\n]{1,400})\]\]")
FENCE = re.compile(r"^[ >\t]*(```|~~~).*?(?:^[ >\t]*\1[`~]*|\Z)", re.DOTALL | re.MULTILINE)
CODE = re.compile(rf"{FENCE.pattern}|``[^\n]{{1,400}}?``|`[^`\n]+`", FENCE.flags)
HEADING = re.compile(r"^(#{1,6})[^\S\n]+(.*)$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---[^\S\n]*\n(.*?)^(?:---|\.\.\.)[^\S\n]*$", re.DOTALL | re.MULTILINE)
_NOT_PLAIN = re.compile(r"[^\n\t -~]")


class WikiLink(NamedTuple):
    target: str
    label: str
    """The words that stand in the text."""
    is_embed: bool


def tidy_text(text: str) -> str:
    """As a page keeps it."""
    text = without_controls(text.lstrip("\ufeff").rstrip())
    if len(text) > MAX_PAGE:
        raise Refusal(f"A page can have at most {MAX_PAGE:,} characters. Split it, and link the parts.")
    return text


def without_controls(text: str) -> str:
    """With plain line ends, and nothing that a terminal would act on."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _NOT_PLAIN.search(text):
        text = "".join(piece if piece in "\n\t" else clean(piece) for piece in re.split("([\n\t])", text))
    return text


def read_link(found: re.Match[str]) -> WikiLink:
    target, _, label = found[2].replace("\\|", "|").partition("|")
    return WikiLink(target.strip(), label.strip() or last_name(target) or target.strip("# "), bool(found[1]))


def links_in(text: str) -> Iterator[WikiLink]:
    return map(read_link, LINK.finditer(text))


def split_front_matter(text: str) -> tuple[str, str]:
    """The front matter with its rules, and the rest."""
    found = _FRONT_MATTER.match(text)
    return (found[0], text[found.end() :]) if found else ("", text)


def aliases_in(text: str) -> tuple[str, ...]:
    found = _FRONT_MATTER.match(text)
    field = found and re.search(r"^alias(?:es)? *:.*(?:\n(?:[ \t-].*)?)*", found[1][:MAX_FRONT_MATTER], re.I | re.M)
    if not field:
        return ()
    import yaml  # Only a page with aliases pays for the import.

    # This one field is read alone, since a template often leaves the others as no valid YAML.
    with suppress(yaml.YAMLError, RecursionError):
        read = yaml.load(re.sub("[\t\xa0]", " ", field[0]), yaml.BaseLoader)
        given = next(iter(read.values())) if isinstance(read, dict) else []
        names = given.split(",") if isinstance(given, str) else given
        return tuple(clean(name).strip() for name in names if isinstance(name, str) and name.strip())[:MAX_ALIASES]
    return ()


def section(text: str, heading: str) -> str | None:
    """What stands under a heading, up to the next of its level."""
    headings = list(HEADING.finditer(text))
    for at, found in enumerate(headings):
        if found[2].strip(" :#").casefold() == heading.strip().casefold():
            ends = (later.start() for later in headings[at + 1 :] if len(later[1]) <= len(found[1]))
            return text[found.end() : next(ends, len(text))]
    return None


def with_labels(text: str) -> str:
    """Each link as the words that stand for it."""
    return LINK.sub(lambda found: read_link(found).label, text)
