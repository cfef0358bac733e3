"""The kinds of parameter for a file's name, which may have spaces and no quotes, and for the words around it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import Annotated

from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.exchange import paths
from session_tui.grammar.asking import Asking
from session_tui.grammar.declaring import ANYWHERE, EARLY, Key
from session_tui.grammar.fit import OWN, WHOLE, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Choice, Flag
from session_tui.grammar.own_words import ShortText
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.words import Word, text_of
from session_tui.quoting import quoted

MAX_PIECES = 40
_KEYWORDS = ("gm", "hidden", "preview")
"""Those that only some imports or exports take. Elsewhere they are refused, and never end up in a name."""


def _pieces(at: Cursor[Scope]) -> Iterator[Sequence[Word]]:
    """The rest of the line, cut only at its spaces, up to a key of the command."""
    while not at.is_end and at.word.key not in at.keys:
        yield (piece := at.unspaced())
        at = at.after(len(piece))


def _ends_in(words: Sequence[Word], suffixes: Sequence[str]) -> bool:
    return text_of(words).lower().rstrip("'").endswith(tuple(suffixes))


class FileName(Kind[Scope, str]):
    """A file's name or path, as it is typed. It runs to its suffix, whatever is in it, or else to a keyword."""

    usage, what = "FILE", "a file"
    is_own_words = True

    def __init__(self, suffixes: Sequence[str], is_offered: bool = False) -> None:
        """With `is_offered`, Tab completes the files that can be imported."""
        self._suffixes, self._is_offered = suffixes, is_offered

    def is_keyword(self, at: Cursor[Scope], word: Word) -> bool:
        return word.keyword in at.keywords or word.keyword in _KEYWORDS

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        pieces = list(islice(_pieces(at), MAX_PIECES))
        at.reading.spend(len(pieces))
        to_suffix = next((count for count, piece in enumerate(pieces, 1) if _ends_in(piece, self._suffixes)), 0)
        plain = takewhile(lambda piece: not (piece[0].key or (not piece[1:] and self.is_keyword(at, piece[0]))), pieces)
        for count in [to_suffix] if to_suffix else range(1, len(list(plain)) + 1):
            words = [word for piece in pieces[:count] for word in piece]
            text = text_of(words)
            at.reading.spend(count // 2)
            # A keyword before the name is a keyword, unless there is a file such as party list.csv.
            is_there = count > 1 and at.word.keyword in at.keywords and at.scope.reach and at.scope.reach.exists(text)
            yield at.match(text, len(words), WHOLE if is_there else OWN * count)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return at.scope.reach.readable_here() if self._is_offered and at.scope.reach else ()

    def write(self, value: str, pen: Pen[Scope]) -> str:
        return pen.name(value) if "." in value else quoted(value)  # Without a suffix, it could be a keyword.

    def ask(self, at: Asking[Scope]) -> str | None:
        return at.own_words(self, self.options(at))


class FolderName(FileName):
    """A vault's folder, which may well be called notes."""

    usage, what = "FOLDER", "a folder"

    def __init__(self, is_no_file: bool = False, word: str = "notes") -> None:
        """With `is_no_file`, a name such as notes list.csv is left to be a file's. `word` is the command's own."""
        super().__init__(())
        self._is_no_file, self._word = is_no_file, word

    def is_keyword(self, at: Cursor[Scope], word: Word) -> bool:
        return word.keyword != self._word and super().is_keyword(at, word)

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        follows_notes = at.index > 0 and at.words[at.index - 1].keyword == self._word
        for match in super().read(at):
            is_like_a_file = self._is_no_file and _ends_in(at.words[at.index : match.end], paths.READABLE)
            if not (is_like_a_file and follows_notes):
                yield match
            if is_like_a_file:
                return


class Exported(Choice):
    """What an export writes. The start of the word is enough."""

    def __init__(self, *words: str, aliases: Mapping[str, str] | None = None) -> None:
        super().__init__("export", lambda _: words, "|".join(words), aliases=aliases)
        self.what = "party, npcs, bestiary, recap or notes"

    def missed(self, at: Cursor[Setting]) -> Refusal:
        return Kind.missed(self, at)


Overwrite = Annotated[bool, Flag("overwrite"), ANYWHERE, EARLY]
OnlyPreview = Annotated[bool, Flag("preview"), ANYWHERE, EARLY]
Encoding = Annotated[str, ShortText("an encoding", "NAME"), Key("encoding"), EARLY]
