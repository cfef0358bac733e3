"""Reading a rule book's Markdown as passages of plain text, and finding the entry that each is about."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple

from markdown_it import MarkdownIt

from session_tui.names import fold, singulars
from session_tui.text import clean, listed

GLOSSARY = "Glossary"
_CUES = {
    "Spells": "spell",
    "Classes": "class",
    "Species": "species|race|origin",
    "Races": "species|race|origin",
    "Features": "class|feat|species|race|origin",
    "Feats": "class|feat|species|race|origin|master",
    "Items": "item|equipment|gear|goods|weapon|armor|tool",
    "Conditions": "glossary|condition",
    "Actions": "glossary|action",
    "Traits": "trait",
    "Skills": "skill",
}
"""By subject, what the file's name or a heading above must say. So Shield the spell is told from the item."""
_CREATURES = re.compile("^(monster|animals|creatures|bestiary)", re.IGNORECASE)
_RUN_IN = ("Features", "Feats", "Items")
"""The subjects whose entries may be a paragraph that opens with its name in bold or italics."""
_ASIDES = re.compile(r"^Level \d+: |^.* Subclass: |\s*\[[^][]*\]$|[.:]$")
MAX_TITLE = 80


@dataclass
class BookPart:
    """What stands under a heading, or after a name that opens a paragraph."""

    title: str
    depth: int
    parent: "BookPart | None" = None
    is_run_in: bool = False
    lines: list[str] = field(default_factory=list)
    children: "list[BookPart]" = field(default_factory=list)

    def walk(self) -> "Iterator[BookPart]":
        yield self
        for child in self.children:
            yield from child.walk()

    def above(self) -> "Iterator[BookPart]":
        if self.parent:
            yield self.parent
            yield from self.parent.above()


class _Outliner(HTMLParser):
    """The reader that cuts a book into its parts. Books mix Markdown with HTML tables, so all is read as HTML."""

    _RUN_IN_DEPTH = 9

    def __init__(self, name: str) -> None:
        super().__init__()
        self.root = self._open = BookPart(name, 0)
        self._text, self._label, self._tag, self._emphasis = "", "", "", 0

    def _begin(self, title: str, depth: int) -> None:
        parent = next(each for each in (self._open, *self._open.above()) if each.depth < depth)
        self._open = BookPart(_ASIDES.sub("", title.strip()), depth, parent, depth == self._RUN_IN_DEPTH)
        parent.children.append(self._open)

    def _end_line(self) -> None:
        lines = [text for line in self._text.split("\n") if (text := " ".join(clean(line).split()).strip(" ·"))]
        if re.fullmatch("h[1-6]", self._tag) and lines:
            self._begin(" ".join(lines)[: 2 * MAX_TITLE], int(self._tag[1]))
        elif lines:
            label = self._label.strip()
            is_name = label.endswith((".", ")")) or label == lines[0]
            if self._tag == "p" and label and is_name and len(label) <= MAX_TITLE:
                self._begin(label, self._RUN_IN_DEPTH)
            self._open.lines += lines
        self._text = self._label = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("p", "li", "tr", "pre", "table", "caption") or re.fullmatch("h[1-6]", tag):
            is_bullet = self._text.strip() == "•"
            self._text = "" if is_bullet else self._text
            self._end_line()
            self._tag, self._text = ("li", "• ") if tag == "li" or is_bullet else (tag, "")
        self._emphasis += tag in ("em", "strong", "b", "i")
        self._text += {"td": " · ", "th": " · ", "br": " " if self._tag == "tr" else "\n"}.get(tag, "")

    def handle_endtag(self, tag: str) -> None:
        self._emphasis = max(0, self._emphasis - (tag in ("em", "strong", "b", "i")))
        if tag == self._tag:
            self._end_line()
            self._tag = ""

    def handle_data(self, data: str) -> None:
        if self._emphasis and self._text == self._label:
            self._label += data
        # A line that was only wrapped goes on, but one that ends a labelled fact does not.
        is_kept = self._tag == "pre" or (self._tag == "p" and self._label.strip().endswith(":"))
        self._text += data if is_kept else data.replace("\n", " ")

    def close(self) -> None:
        super().close()
        self._end_line()


def outline(name: str, markdown: str) -> BookPart:
    reader = _Outliner(name)
    reader.feed(MarkdownIt("commonmark").enable("table").render(markdown))
    reader.close()
    return reader.root


class Sought(NamedTuple):
    """An entry that wording is wanted for."""

    subject: str
    key: str
    names: Sequence[str]


@dataclass
class Matched:
    """What a book's files have for the entries."""

    wording: dict[str, dict[str, str]] = field(default_factory=dict)
    """By subject and key."""
    strays: dict[str, list[str]] = field(default_factory=dict)
    """By file, the headings that stand among matched ones and name no entry."""
    unused: list[str] = field(default_factory=list)
    """The files in which nothing matched."""


def _words(name: str) -> frozenset[str]:
    """Whatever their order, and with +1 and +2 as one."""
    words = re.findall(r"\+|[^\W\d_]+", fold(name.replace(" ", ",")))
    return frozenset(word.removesuffix("s") for word in words) - {"or", "of", "the", ""}


class _Finder:
    """The entries that each passage is about."""

    def __init__(self, sought: Sequence[Sought]) -> None:
        self._by_name: dict[str, list[Sought]] = {}
        for entry in sought:
            for name in {fold(name) for name in entry.names}:
                self._by_name.setdefault(name, []).append(entry)

    def entries(self, passage: BookPart) -> list[Sought]:
        bare = re.sub(r"\s*\([^()]*\)$", "", passage.title)
        head, _, tail = bare.partition(", ")
        names = (fold(passage.title), *singulars(bare), fold(tail + head))
        fitting = ([each for each in self._by_name.get(name, ()) if _fits(passage, each.subject)] for name in names)
        return next(filter(None, fitting), [])


def _fits(passage: BookPart, subject: str) -> bool:
    if subject not in _CUES or (passage.is_run_in and subject not in _RUN_IN):
        return False
    above = [each.title for each in passage.above()]
    is_a_creature = any(_CREATURES.search(title) for title in above[-2:])
    return not is_a_creature and bool(re.search(_CUES[subject], " ".join(above), re.IGNORECASE))


def _text(passage: BookPart, claimed: set[int]) -> str:
    """With all that stands under it, unless that has headings of other entries."""
    has_others = any(id(each) in claimed and not each.is_run_in for each in passage.walk() if each is not passage)
    parts = [
        each
        for each in passage.walk()
        if each is passage or not has_others or (each.is_run_in and each.parent is passage)
    ]
    return "\n".join(
        line
        for each in parts
        for line in (each.lines if each is passage or each.is_run_in else (each.title, *each.lines))
    )


def _families(sought: Sequence[Sought], passages: Sequence[BookPart]) -> Iterator[tuple[Sought, BookPart]]:
    """A book describes things that differ in one word together: a Ring of Fire Resistance is a Ring of Resistance."""
    headings = [(words, each) for each in passages if len(words := _words(each.title)) > 1 and _fits(each, "Items")]
    fitting = []
    for entry in sought:
        names = [_words(name) for name in entry.names]
        fitting.append([(words, each) for words, each in headings if any(words <= name for name in names)])
    members = Counter(words for found in fitting for words, _ in found)
    for entry, found in zip(sought, fitting, strict=True):
        if found:  # The larger family wins a tie, or a Potion of Poison Resistance would be a Potion of Poison.
            yield entry, max(found, key=lambda pair: (len(pair[0]), members[pair[0]]))[1]


def match(files: Mapping[str, str], sought: Sequence[Sought]) -> Matched:
    """A heading is preferred to a name that opens a paragraph. Several passages about one entry are all kept."""
    roots, finder, result = [outline(name, text) for name, text in files.items()], _Finder(sought), Matched()
    passages = [each for root in roots for each in root.walk() if each.parent]
    found: dict[tuple[str, str], list[BookPart]] = {}
    for passage in sorted(passages, key=lambda each: each.is_run_in):
        for entry in finder.entries(passage):
            earlier = found.setdefault((entry.subject, entry.key), [])
            earlier += [passage] if not earlier or earlier[0].is_run_in == passage.is_run_in else []
    left = [each for each in sought if each.subject == "Items" and (each.subject, each.key) not in found]
    for entry, passage in _families(left, [each for each in passages if not each.is_run_in]):
        found[entry.subject, entry.key] = [passage]
    claimed = {id(each) for some in found.values() for each in some}
    for (subject, key), some in found.items():
        texts: dict[str, list[str]] = {}
        for each in some:
            owners = [above.title for above in each.above() if id(above) in claimed]
            texts.setdefault(_text(each, claimed), []).extend(owners[:1])
        labels = {text: f"{listed(owners)}:\n" * bool(owners and len(texts) > 1) for text, owners in texts.items()}
        told = (label + text for text, label in labels.items() if text)
        if text := "\n".join(told):
            result.wording.setdefault(subject, {})[key] = text
    for root in roots:
        _note_the_rest(root, claimed, result)
    return result


def _note_the_rest(root: BookPart, claimed: set[int], result: Matched) -> None:
    """What a glossary has beside the game's entries is kept under its own name."""
    if not any(id(each) in claimed for each in root.walk()):
        result.unused.append(root.title)
    for parent in root.walk():
        headings = [each for each in parent.children if not each.is_run_in]
        if not any(id(each) in claimed for each in headings):
            continue
        for stray in (each for each in headings if not any(id(part) in claimed for part in each.walk())):
            if any(GLOSSARY.lower() in each.title.lower() for each in stray.above()) and (
                text := _text(stray, claimed)
            ):
                result.wording.setdefault(GLOSSARY, {})[stray.title] = text
            else:
                result.strays.setdefault(root.title, []).append(stray.title)
