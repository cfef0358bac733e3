"""What a page's Markdown has that plain Markdown lacks: front matter, block ids and sections."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from session_tui.errors import Refusal
from session_tui.game.notebook.links import LINK, links_in, read_link, with_wiki_links
from session_tui.text import clean, without_terminal_codes

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

__all__ = ["LINK", "links_in", "read_link"]

MAX_PAGE = 100_000
MAX_ALIASES = 50
MAX_FRONT_MATTER = 10_000
"""Longer front matter is kept, and kept from players, but not read for aliases."""

CODE_SPAN = r"``[^\n]{1,400}?``|`[^`\n]+`"
BLOCK_ID = re.compile(r"(?:^|[ \t]|(?<=\]\]))\^([A-Za-z0-9-]+)(?=[ \t]*$)", re.MULTILINE)
"""Obsidian's name for a block, which ends its last line or stands below it."""
_FRONT_MATTER = re.compile(r"\s*---[^\S\n]*\n(.*?)^(?:---|\.\.\.)[^\S\n]*$", re.DOTALL | re.MULTILINE)
_NOT_PLAIN = re.compile(r"[^\n\t -~]")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Only a page that needs it pays for the import.

    return MarkdownIt("commonmark").enable("table").disable(["inline", "code", "html_block", "reference"])


def tokens(text: str) -> "list[Token]":
    """Its blocks. What is indented or within HTML is read like any other text, since that is how players get it."""
    front, rest = split_front_matter(text)
    return _parser().parse("\n" * front.count("\n") + rest)


@lru_cache(maxsize=16)
def lines_of(kind: str, text: str) -> tuple[range, ...]:
    """The lines of each block of one kind, such as paragraph, fence or table, counted from 0."""
    if kind == "fence" and "```" not in text and "~~~" not in text:
        return ()
    return tuple(range(*each.map) for each in tokens(text) if each.map and each.type.removesuffix("_open") == kind)


def fences(text: str) -> list[tuple[int, int]]:
    """Where each block of code begins and ends, in characters."""
    blocks = lines_of("fence", text)
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))] if blocks else []
    return [(starts[lines.start], starts[lines.stop] - 1) for lines in blocks]


def replaced_outside_code(pattern: str, replacement: Callable[[str], str], text: str) -> str:
    """With each match replaced, unless it begins in code. One that begins before a block of code may hold it whole."""
    masked = list(text)
    for start, end in fences(text):
        masked[start:end] = " " * (end - start)
    pieces, at = [], 0
    for found in re.finditer(f"(?P<code>{CODE_SPAN})|{pattern}", "".join(masked)):
        if not found["code"]:
            pieces += [text[at : found.start()], replacement(text[found.start() : found.end()])]
            at = found.end()
    return "".join([*pieces, text[at:]])


def tidy_text(text: str) -> str:
    """As a page keeps it."""
    text = without_controls(text.lstrip("\ufeff")).rstrip()
    if len(text) > MAX_PAGE:
        raise Refusal(f"A page can have at most {MAX_PAGE:,} characters. Split it, and link the parts.")
    return text


def without_controls(text: str) -> str:
    """With plain line ends, and nothing that a terminal would act on."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _NOT_PLAIN.search(text):
        text = without_terminal_codes(text)
        text = "".join(piece if piece in "\n\t" else clean(piece) for piece in re.split("([\n\t])", text))
    return text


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
    """What stands under a heading, up to the next of its level. A link may give the heading as the-old-mill."""
    parsed = tokens(text)
    headings = [
        (token.map, token.tag, with_labels(parsed[at + 1].content))
        for at, token in enumerate(parsed)
        if token.type == "heading_open" and token.map
    ]
    for name in (heading, heading.rpartition("#")[2]):
        for at, (lines, level, words) in enumerate(headings):
            if _letters(words) == _letters(name):
                ends = (later[0] for later, rank, _ in headings[at + 1 :] if rank <= level)
                return "\n".join(text.split("\n")[lines[1] : next(ends, None)])
    return None


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold()) or heading.strip()


def _ids_by_line(text: str) -> dict[int, str]:
    if "^" not in text or not BLOCK_ID.search(text):
        return {}
    code = {at for lines in lines_of("fence", text) for at in lines}
    found = ((at, BLOCK_ID.search(line)) for at, line in enumerate(text.split("\n")) if at not in code)
    return {at: each[1].casefold() for at, each in found if each}


def block_ids(text: str) -> dict[str, int]:
    """The line of each, counted from 0."""
    return {name: at for at, name in reversed(_ids_by_line(text).items())}


def without_block_ids(text: str) -> str:
    if not (named := _ids_by_line(text)):
        return text
    return "\n".join(BLOCK_ID.sub("", line) if at in named else line for at, line in enumerate(text.split("\n")))


def with_labels(text: str) -> str:
    """As it is read: each link as the words that stand for it, and no block ids."""
    return LINK.sub(lambda found: read_link(found).label, with_wiki_links(without_block_ids(text)))
