"""What merely looks like the GM's on a page, by its heading, label, column or class.

The GM is told of each guess and can release it, so a wide one costs little. Each takes whole sentences or blocks.
Headings, fences and tables are markdown-it's. The `_LOOSE` patterns add what was only meant as one, such as ##Secrets
or a table with a cell too few, since its writer counts on it being held back. They only ever hide more.
"""

import re
from collections.abc import Iterator

from session_tui.game.notebook import marks
from session_tui.game.notebook.markup import MAX_FRONT_MATTER, split_front_matter
from session_tui.game.notebook.outline import UNDERLINE, MarkdownHeading, Outline, Stretch

MAX_LABEL = 60
MAX_SECTION = 200
"""How many lines back a section's heading is looked for."""


def _any_of(words: str) -> str:
    return rf"(?<![^\W_])(?:{words})(?![^\W_])"


_THE_GM = r"[gd]ms?|(?:game|dungeon)[ -]?masters?|referee"
_PLAINLY_SECRET = rf"{_THE_GM}|secrets?|spoilers?|treasure|loot"
_KEPT_FROM_PLAYERS = (
    rf"(?:{_THE_GM}|keeper)(?:['’]s)?[ _-](?:eyes )?only|not for (?:the )?(?:players?|party|pcs)"
    r"|(?:notes?|memo|reminder) (?:to|for) (?:(?:my)?self|me)"
    r"|(?:unknown|not known|unbeknownst) to (?:the )?(?:players|party|pcs)"
    r"|(?:players?|party|pcs) (?:do|does|must|should)(?: not|n['’]t) (?:know|see|read)"
    r"|(?:do not|don['’]t) (?:read (?:this )?(?:aloud|out)|(?:show|tell|reveal to|share with) (?:the )?players)"
)
_TELLING_WORD = re.compile(
    _any_of(
        rf"{_PLAINLY_SECRET}|{_KEPT_FROM_PLAYERS}|[gd]m(?:notes?|only)|treasures|hidden|private|confidential|truth|twists?"
        r"|unrevealed|undiscovered|traps?|tactics|solution|(?:plot|adventure|story) hooks?|stat ?blocks?"
        r"|running (?:this|the) (?:encounter|scene|adventure|session)"
        r"|(?:keeper|judge|narrator|storyteller|warden|director)(?:['’]s)? (?:notes?|info\w*)|for the keeper"
        r"|behind the (?:scenes?|screen|curtain)|(?:really|actually) (?:going on|happen\w+)"
        r"|(?:true|real)[ _-](?:identity|name|nature|motives?|motivation|goals?|plans?|purpose|story)"
    ),
    re.IGNORECASE,
)
"""In a heading, a label, a column's name or a class, it makes all that belongs to that look secret."""
_ASIDE = re.compile(
    rf"{_any_of(_KEPT_FROM_PLAYERS)}|\b[gd]m[ -]only|[(\[](?:{_THE_GM}|secrets?|spoilers?|hidden|private)[)\]]"
    rf"|[(\[]{_any_of(rf'(?:{_THE_GM})(?:.s)? notes?')}|(?<!\S)#(?:[\w-]+/)*(?:secret|gm|dm|spoiler|hidden|private)s?\b"
    r"|\|\|[^|\s][^|]*\|\||(?<!\S)>![^\s\[]"
    r"|[🔒🔐🔏🤫🙈]|:lock:|^[\W\d_]{0,12}[🔑🗝🚫⛔🛑🕵👁]",
    re.IGNORECASE,
)
"""It does so anywhere in a line: “GM only”, “(secret)”, a tag, a padlock, or a chat program's spoiler."""
_NOT_TO_BE_READ_OUT = re.compile(
    r"[(\[][^()\[\]]{0,80}?\b(?:DC|TN)[ :]{0,2}[0-9]|(?<!~)~~(?![~\s])|<(?:s|del|strike)>", re.IGNORECASE
)
"""It makes its sentence look secret: a check in brackets, or words that are struck out."""
_RULE = re.compile(r" {0,3}(?:[-*_][ \t]*){3,}$")
_PLAIN_TITLE = re.compile(rf"[\W\d_]{{0,60}}(?:for the )?(?:{_PLAINLY_SECRET})(?![^\W_])", re.IGNORECASE)
_PLAIN_LABEL = re.compile(
    _any_of(r"treasure|loot|[gd]m(?:['’]s)?(?: notes?| only)?|(?:(?<![a-z] )|(?=(?-i:S)))(?:secret|spoiler)s?")
    + r"[*_]*:",
    re.IGNORECASE,
)
_SPEAKER = re.compile(r"\b(?:I|[Ww]e|[Yy]ou)\b")
_LEAD = re.compile(
    rf"[^\w*\[(<=]{{0,6}}(?:(?:[*_]{{1,3}}|==|<(?:b|strong|em|i|u)>|\[(?![\[!])|\()([^*\])<=]{{1,{MAX_LABEL}}})[*_\])<=]"
    r"|((?:\S+ ){1,3}?)(?:[—–]|--? ))"
)
"""The words that lead a sentence in bold, in brackets, or before a dash."""
_LINKED = re.compile(r"\[\[[^\[\]]*\]\]|\[[^\[\]]*\]\(")
_LOOSE_HEADING = re.compile(r"(#{1,6})[ \t*_]|(#{2,6})\w|<h([1-6])\b")
_SUMMARY = re.compile(r"\s*<summary[^<>]{0,200}>(?:<[^<>]{1,40}>)?.{0,500}", re.IGNORECASE)
_CALLOUT = re.compile(r"\[![^\]]{0,40}\]")
_LOOSE_FENCE = re.compile(r"(`{3,}|~{3,}|:{3,})[ \t]*([^\s`~].*)?")
_LOOSE_DELIMITER_ROW = re.compile(r"[ >\t:-]*\|[ \t|:-]*$")
_PRIVATE_FIELD = re.compile(
    r"^(?:(?:dg-)?publish(?:ed)?|public|shared?|visible|(?:for|show|known)?[ _-]?(?:to[ _-])?players?[\w -]*)"
    r"[ \t]*:[ \t\"']*(?:false|no|off)\b"
    r"|^(?:secret|private|hidden|spoilers?|draft|[gd]m(?:[ _-]?only)?)[ \t]*:[ \t\"']*(?:true|yes|on)\b"
    r"|^(?:audience|visibility|access|for|tags?|type|status|scope|privacy|permissions?|cssclass(?:es)?)[ \t]*:"
    rf"(?:.|\n(?=[ \t-]))*?{_any_of(f'{_THE_GM}|[gd]monly|keeper|secrets?|private|hidden|spoilers?')}",
    re.IGNORECASE | re.MULTILINE,
)


def private_field(text: str) -> str:
    """The field by which a page's front matter says that the whole page is the GM's, if there is one."""
    found = _PRIVATE_FIELD.search(split_front_matter(text)[0][:MAX_FRONT_MATTER])
    return " ".join(found[0].split()) if found else ""


def guessed(page: Outline) -> Iterator[Stretch]:
    """They may lie within one another."""
    for at, line in enumerate(page.lines):
        if not line.strip():
            continue
        if end := max(_section_end(page, at), _ruled_off_end(page, at), _titled_block_end(page, at)):
            yield page.start(at), page.up_to(end)
        if (place := _label_in(page, at)) is not None:
            yield page.sentence_start(page.start(at) + place), page.up_to(_labelled_end(page, at))
    # A block of code that names a language is a plug-in's, such as a stat block or a query.
    yield from ((page.start(fence.first), page.up_to(fence.end)) for fence in page.named_fences)
    yield from _loosely_fenced(page)
    for tag, end in marks.elements(page.text):
        summary = _SUMMARY.match(page.text, tag.end())
        if _looks_secret(tag[0]) or (summary and _looks_secret(summary[0])):
            yield tag.start(), end


def _looks_secret(title: str) -> bool:
    return bool(_TELLING_WORD.search(title) or _ASIDE.search(title) or _PLAIN_TITLE.match(title))


def _section_end(page: Outline, at: int) -> int:
    """Of the section that this line heads, if it looks secret. Otherwise 0, as for all the ends below."""
    line = page.lines[at]
    quote = page.block(at, "blockquote") if line.lstrip().startswith(">") else None
    ends = (
        quote.end if quote and not is_underlined else page.section_end(at, level, is_underlined)
        for level, is_underlined in _secret_headings(page, at)
    )
    return max(ends, default=0)


def _secret_headings(page: Outline, at: int) -> Iterator[MarkdownHeading]:
    """Each way of taking the line for a heading that looks secret."""
    line, below = page.lines[at], page.lines[at + 1] if at + 1 < len(page.lines) else ""
    if (real := page.headings.get(at)) and (_looks_secret(line) or _is_tagged_below(page, at + real.is_underlined)):
        yield real
    if (loose := _LOOSE_HEADING.match(page.bare[at])) and (_looks_secret(line) or _is_tagged_below(page, at)):
        yield MarkdownHeading(_level(loose), is_underlined=False)
    if (underline := UNDERLINE.match(below)) and (
        _PLAIN_TITLE.match(line) or _ASIDE.search(line) or (real and _looks_secret(line))
    ):
        yield MarkdownHeading(1 if "=" in underline[1] else 2, is_underlined=True)


def _ruled_off_end(page: Outline, at: int) -> int:
    """Of what stands under a rule and a bare title. It counts as the last part of the section that it is in."""
    above = next((line for line in reversed(page.lines[max(0, at - 3) : at]) if line.strip()), "")
    title = page.lines[at].strip(" \t*_:")
    if not (_RULE.match(above) and _is_few_words(title) and _looks_secret(title)):
        return 0
    earlier = range(max(0, at - MAX_SECTION), at)[::-1]
    # A rule straight under a sentence makes a heading by accident.
    real = (each.level for each in map(page.headings.get, earlier) if each and each != (2, True))
    loose = (_level(found) for line in earlier if (found := _LOOSE_HEADING.match(page.bare[line])))
    level = next(loose, 2)
    return page.section_end(at, min(next(real, level), level))


def _level(loose: re.Match[str]) -> int:
    return len(loose[1] or loose[2] or "") or int(loose[3])


def _is_only_tags(line: str) -> bool:
    return bool(_ASIDE.search(line)) and all(re.match(r"#\w", word) for word in line.split())


def _is_tagged_below(page: Outline, at: int) -> bool:
    below = page.written_after(at)
    return below < len(page.lines) and _is_only_tags(page.lines[below])


def _titled_block_end(page: Outline, at: int) -> int:
    """Of a callout by its title, a table by a column, or a row by its first cell."""
    bare, below = page.bare[at], page.lines[at + 1] if at + 1 < len(page.lines) else ""
    heads_a_table = page.block(at, "thead") or _LOOSE_DELIMITER_ROW.match(below)
    if (_CALLOUT.match(bare) or heads_a_table) and _looks_secret(bare.replace("]", "] ")):
        return page.blank_after(at)
    if bare.startswith(("!!! ", "??? ")) and _looks_secret(bare):
        return page.introduced_end(at)
    first_cell = bare.lstrip("| ").partition("|")[0]
    return at + 1 if page.block(at, "tr") and len(first_cell.split()) < 4 and _looks_secret(first_cell) else 0


def _label_in(page: Outline, at: int) -> int | None:
    """Where in the line the first label is that looks secret. An aside counts for its whole line."""
    line, bare = page.lines[at], page.bare[at]
    lead = _LEAD.match(bare)
    has_aside = _ASIDE.search(line if page.is_title(at) else _LINKED.sub("", line))
    if has_aside or (lead and _looks_secret(lead[1] or lead[2])) or _is_secret_title(page, at):
        return 0
    places = [found.start() for each in (_PLAIN_LABEL, _NOT_TO_BE_READ_OUT) if (found := each.search(line))]
    for word in _TELLING_WORD.finditer(line):
        before = re.split(r"[.!?:] ", line[max(0, word.start() - MAX_LABEL) : word.start()])[-1]
        after = line[word.end() : word.end() + MAX_LABEL]
        is_run_in = re.fullmatch(r"[* ]*\*\*[^*]*", before) and re.match(r"[^*]*[.:]\*\*", after)
        is_bold = before.endswith(("**", "__")) and after.startswith(("**", "__"))
        # “I have a secret: …” is someone speaking, as in a letter.
        if (
            is_run_in
            or is_bold
            or (re.match(r"(?:[^\w.!?,:]*\w+){0,3}[^\w.!?,:]*:(?!//|\d)", after) and not _SPEAKER.search(before))
        ):
            places.append(word.start())
            break
    return min(places, default=None)


def _is_secret_title(page: Outline, at: int) -> bool:
    """A line in bold, or a few words that stand as a paragraph."""
    line, block = page.lines[at].lstrip(" >\t"), page.block(at)
    if line.startswith(("**", "__")) and page.is_title(at) and _PLAIN_TITLE.match(line):
        return True
    if not (block and block.kind == "paragraph" and not block.depth and block.first == at and _is_few_words(line)):
        return False
    stands_out = line.isupper() or page.blank_after(at) == at + 1 or page.block(at + 1, "list_item")
    return bool(_TELLING_WORD.search(line) if stands_out else _TELLING_WORD.match(line))


def _is_few_words(line: str) -> bool:
    return len(line.split()) <= 4 and not re.search(r"[.!?:,|%<#\[\]—–]| - ", line.strip("[] "))


def _labelled_end(page: Outline, at: int) -> int:
    line, end = page.lines[at], page.passage_end(at)
    has_room = not page.block(at, "list_item", "tr") and not page.block(page.written_after(at), "heading")
    is_alone = has_room and (_is_few_words(line) or _is_only_tags(line))
    # “**Treasure:** a *ring*” ends as a title does, but has its text beside it.
    has_text = re.search(r"[:.][*_]* +\S", line) and not line.rstrip().endswith(("**", "__", ":"))
    is_title = is_alone or (page.is_title(at) and not has_text) or re.search(r":[*_ \t]*$", line)
    return max(end, page.part_end(at)) if is_title else end


def _loosely_fenced(page: Outline) -> Iterator[Stretch]:
    """What looks like a named block of code, however it is indented, and a ::: block whose name looks secret."""
    fences = [(at, found) for at, line in enumerate(page.bare) if (found := _LOOSE_FENCE.match(line))]
    closing: dict[str, int] = {}
    for at, found in reversed(fences):
        sign, name = found[1], found[2]
        if not name and page.lines[at].strip(" >\t").strip("`~:") == "":
            closing |= {sign[:length]: at + 1 for length in range(3, min(len(sign), 20) + 1)}
        elif name and (sign[0] != ":" or _looks_secret(name)):
            block = page.block(at, "fence")
            yield page.start(at), page.up_to(max(closing.get(sign, len(page.lines)), block.end if block else 0))
