"""Sifting a page into what players may read and what is held back. What the GM has marked is in neither."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from session_tui.game.notebook import guesses, marks
from session_tui.game.notebook.links import MARKDOWN_LINK, as_wiki_link
from session_tui.game.notebook.markup import with_labels, without_block_ids
from session_tui.game.notebook.outline import MARKERS, UNDERLINE, Outline, Stretch
from session_tui.text import brief

MAX_NAME = 50

_GAP = "\0"
"""Stands for each character that is left out. No page has one of its own."""
_ODD_SPACE = re.compile(r"[^\S\n\t ]")
_WORD = re.compile(r"[^\W_]")
_UNSEEN = re.compile("[�\u200b-\u200f\u2060\ufeff]")
_ADDRESSED = re.compile(rf"{MARKDOWN_LINK.pattern}|(!?)\[([^\[\]]{{0,400}})\]\[[^\[\]\n]{{1,100}}\](?!\()")
_STRAY_ADDRESS = re.compile(r"(?<=\])\((?:[^()\s./]{0,400}[./][^()\s]{1,1000}|[^()]{0,400}\.md(?:[#>][^()]{0,400})?)\)")
"""That of a link whose words have brackets in them."""
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,1000}>")
_EMPTIED_LINE = re.compile(rf"^(?=.*\0){MARKERS.pattern}[\0 \t#*_|]*(?:\n|\Z)", re.MULTILINE)


class HeldBlock(NamedTuple):
    """A part of a page that looks secret, and that players read only if the GM releases it."""

    name: str
    """Its heading, its label or its first words. No other block of the page has it, so it will do for with=."""
    text: str
    """As players would read it. A release is for this very text, so it lapses when the block gains a word."""
    start: int
    end: int
    """Its place in the page's text, in characters."""
    is_released: bool


class Sifted(NamedTuple):
    """A page, parted for showing."""

    text: str
    """All that players may read. Its links to pages are all [[links]], with their targets as they were written."""
    blocks: tuple[HeldBlock, ...]
    """In the page's order. One that lies within another is here only once that has been released."""

    @property
    def withheld(self) -> list[HeldBlock]:
        return [block for block in self.blocks if not block.is_released]

    @property
    def released(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(block.text for block in self.blocks if block.is_released))


def sift(text: str, released: Collection[str] = ()) -> Sifted:
    """`released` has the texts of the blocks that players may read after all."""
    unmarked, guessed = _examined(text)
    blocks: list[HeldBlock] = []
    held_to = 0
    for start, end in guessed:
        if end > held_to and _WORD.search(unmarked, max(start, held_to), end):
            if read := _tidied(unmarked[start:end]):
                blocks.append(HeldBlock(_name_of(read), read, start, end, read in released))
            held_to = held_to if read in released else end
    freed = {(block.start, block.end) for block in blocks if block.is_released}
    return Sifted(_tidied(_with_gaps(unmarked, set(guessed) - freed)), _told_apart(blocks))


def places_in_reading(text: str, sifted: Sifted) -> list[int]:
    """For each block, the break of a line in what players read that is nearest to where the block stands."""
    unmarked, guessed = _examined(text)
    freed = {(block.start, block.end) for block in sifted.blocks if block.is_released}
    left, letters = _with_gaps(unmarked, set(guessed) - freed), [at.start() for at in _WORD.finditer(sifted.text)]
    places, start, passed = [], 0, 0
    for block in sifted.blocks:
        passed = min(len(letters), passed + len(_WORD.findall(_tidied(left[start : block.start]))))
        start = block.start
        places.append(f"{sifted.text}\n".index("\n", letters[passed - 1]) if passed else 0)
    return places


@lru_cache(maxsize=8)
def _examined(text: str) -> tuple[str, list[Stretch]]:
    """The text with gaps for all that is marked, and what looks secret in it. A preview asks again at every key."""
    comments = list(marks.comments(text))
    # A no-break space may or may not count as a space, and a comment may or may not break a block. Either way hides.
    spaced = _ODD_SPACE.sub(" ", text)
    uncommented = _with_gaps(spaced, comments)
    marked, guessed = comments, list[Stretch]()
    for reading in {text, spaced, uncommented, _UNSEEN.sub(_GAP, uncommented)}:
        page, places = Outline(reading.replace(_GAP, "")), [at for at, sign in enumerate(reading) if sign != _GAP]
        for found, stretches in ((marked, marks.marked(page)), (guessed, guesses.guessed(page))):
            found += (
                (_before_unseen(text, places[start]), places[end - 1] + 1) for start, end in stretches if start < end
            )
    unmarked = _with_gaps(text, [*marked, *marks.comments(spaced)])
    return unmarked, _joined(unmarked, guessed)


def _before_unseen(text: str, place: int) -> int:
    """What cannot be seen goes with the words that it stands before."""
    while place and _UNSEEN.match(text, place - 1):
        place -= 1
    return place


def _joined(text: str, stretches: Iterable[Stretch]) -> list[Stretch]:
    """In order and without blank ends. Those that begin at the same word are one."""
    joined: dict[int, Stretch] = {}
    word = -1
    for start, end in sorted(stretches):
        if word < start:
            word = found.start() if (found := _WORD.search(text, start)) else len(text)
        while end > start and text[end - 1].isspace():
            end -= 1
        key = word if word < end else -start - 1
        first, last = joined.get(key, (start, end))
        joined[key] = first, max(last, end)
    return sorted(joined.values())


def _with_gaps(text: str, stretches: Iterable[Stretch]) -> str:
    pieces, at = [], 0
    for start, end in sorted(stretches):
        if end > at:
            pieces += [text[at:start], _GAP * (len(text[max(at, start) : end].rstrip("\n")))]
            at = max(at, start) + len(pieces[-1])
    return "".join([*pieces, text[at:]])


def _tidied(text: str) -> str:
    """Without HTML, pictures, block ids and addresses, and with no gap to show where a secret is."""
    text = _TAG.sub("", re.sub(r"(?m)^\0+ *|\0+", "", _EMPTIED_LINE.sub("", text)))
    text = _STRAY_ADDRESS.sub("", _ADDRESSED.sub(_without_address, without_block_ids(text)))
    lines = (re.sub(r"(?<=\S)[ \t]{2,}", " ", line.rstrip()) for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _without_address(found: re.Match[str]) -> str:
    """A link to a page stays one only if it has words of its own, since otherwise its target would stand for it."""
    if found[1] or found[4]:
        return ""
    return ((found[2] or "").strip() and as_wiki_link(found)) or found[2] or found[5] or ""


def plain_words(text: str) -> str:
    """On one line, without Markdown's signs."""
    lines = (MARKERS.sub("", line, count=1) for line in with_labels(text).split("\n") if not UNDERLINE.match(line))
    return " ".join(re.sub(r"\[![^\]]{0,40}\][+-]?|[*_`~#|\[\]]|:::", " ", " ".join(lines).replace("**", "")).split())


def _name_of(text: str) -> str:
    line = next(filter(_WORD.search, map(plain_words, text.split("\n"))), "A block")
    return brief(re.split(r"(?<=\w{3})[.!?] |:+(?: |$)", line)[0].strip(" .") or line, MAX_NAME).replace('"', "'")


def _told_apart(blocks: list[HeldBlock]) -> tuple[HeldBlock, ...]:
    """Namesakes are numbered."""
    counts, seen, named = Counter(block.name.casefold() for block in blocks), Counter[str](), []
    for block in blocks:
        seen[key := block.name.casefold()] += 1
        named.append(block._replace(name=f"{block.name} ({seen[key]})") if counts[key] > 1 else block)
    return tuple(named)
