"""A page's links: Obsidian's [[Target|label]], and Markdown's [label](Target.md), which is read as the same."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from session_tui.game.page_names import last_name, split_target, without_suffix
from session_tui.text import clean

MAX_LINK = 400

LINK = re.compile(rf"(!?)\[\[([^\[\]\n]{{1,{MAX_LINK}}})\]\]")
MARKDOWN_LINK = re.compile(r"(!?)\[([^\[\]]{0,400})\]\(((?:[^()]|\([^()]{0,400}\)){0,1000})\)")
_BY_REFERENCE = re.compile(r"(?<![\[!])\[([^\[\]\n]{1,400})\](?:\[([^\[\]\n]{0,100})\])?(?![(:\]])")
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n^]{1,100})\]:[ \t]*(\S.*)$", re.MULTILINE)
_TOOLTIP = re.compile(r"""\s(?:"[^"]*"|'[^']*')\Z""")
_NO_PAGE = re.compile(r"\A(?:[a-z][a-z0-9+.-]+:(?!\s)|//|www\.)|\.[a-z][a-z0-9]{0,5}\Z", re.IGNORECASE)
"""An address on the web, or an attachment."""


class WikiLink(NamedTuple):
    """One link, in whichever way it was written."""

    target: str
    label: str
    """The words that stand in the text."""
    is_embed: bool


def read_link(found: re.Match[str]) -> WikiLink:
    """From a match of LINK."""
    target, _, label = found[2].replace("\\|", "|").partition("|")
    place = split_target(target)[1]
    unnamed = last_name(target) or ("this page" if place.startswith("^") else place)
    return WikiLink(target.strip(), label.strip() or unnamed, bool(found[1]))


def as_wiki_link(found: re.Match[str]) -> str | None:
    """A match of MARKDOWN_LINK as a match of LINK, if it leads to a page."""
    address = _TOOLTIP.sub("", found[3].strip()).strip().removeprefix("<").removesuffix(">")
    target = clean(unquote(re.sub(r"\\([^\w\s])", r"\1", address))).strip()
    path, label = split_target(target)[0], " ".join(found[2].split())
    before = found.string[max(0, found.start() - MAX_LINK) : found.start() + 1]
    is_within_a_link = before.rfind("[[") > before.rfind("]]")
    is_page = not _NO_PAGE.search(f"{without_suffix(path)}/" if without_suffix(path) != path else path)
    link = f"{found[1]}[[{target}|{label}]]" if label else f"{found[1]}[[{target}]]"
    return link if target and is_page and "|" not in target and not is_within_a_link and LINK.fullmatch(link) else None


def with_wiki_links(text: str, whole: str = "") -> str:
    """With each Markdown link to a page written as Obsidian's. `whole` is the page, if the text is a part of it."""
    if "]:" in (whole or text):
        addresses = {name.casefold(): address for name, address in _DEFINITION.findall(whole or text)}

        def inline(found: re.Match[str]) -> str:
            address = addresses.get((found[2] or found[1]).casefold())
            link = MARKDOWN_LINK.fullmatch(f"[{found[1]}]({address})") if address else None
            return (link and as_wiki_link(link)) or found[0]

        text = _BY_REFERENCE.sub(inline, text)
    return MARKDOWN_LINK.sub(lambda found: as_wiki_link(found) or found[0], text) if "](" in text else text


def links_in(text: str) -> Iterator[WikiLink]:
    return map(read_link, LINK.finditer(with_wiki_links(text)))
