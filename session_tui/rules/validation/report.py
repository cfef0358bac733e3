"""Collecting a ruleset's faults, and finding the file and line of each."""

from collections.abc import Collection
from heapq import nlargest
from itertools import pairwise

from session_tui.errors import Refusal
from session_tui.names import suggestion
from session_tui.rules.yamlfile import Document, Fault, Place
from session_tui.text import brief

MAX_FAULTS = 100
MAX_COMPARED = 20
_DISPENSABLE: dict[Place, int] = {
    **{(section,): 2 for section in ("conditions", "traits", "pools", "rests", "groups", "goods", "recipes", "travel")},
    ("attack", "provisos"): 3,
    ("health", "felled"): 2,
    ("health", "concentration"): 2,
    ("health", "nonlethal"): 3,
    ("everyone",): 3,
    **{(section,): 2 for section in ("effects", "sizes", "kinds")},
    ("attack", "critical"): 2,
    ("attack", "reaction"): 2,
    ("attack", "thrown"): 2,
    ("attack", "full"): 2,
    ("attack", "readied"): 2,
}
"""Parts of a shipped ruleset that a game can do without, and how deep their entries lie.

A GM who removes a skill need not know of every condition that mentions it, or that a later release will.
"""


class NoUseGoingOn(Exception):
    """Ends the search early. It is no Refusal, because the checks catch those to report them."""


def cited(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f"“{brief(text, 60)}”"


def advice(word: str, known: Collection[str], otherwise: str) -> str:
    """A close comparison is slow, so it gets only the names that share the most pairs of letters."""
    pairs = set(pairwise(word.lower()))
    likely = nlargest(MAX_COMPARED, known, key=lambda name: len(pairs & set(pairwise(name.lower()))) / (len(name) + 5))
    return suggestion(word, likely if len(likely) == MAX_COMPARED else known).strip() or otherwise


def _depth(document: Document, place: Place) -> int:
    """How much of the place the document spells out."""
    return next((depth for depth in range(len(place), 0, -1) if place[:depth] in document.lines), 0)


class Report:
    """The faults found so far. It is true once there is one."""

    def __init__(self, documents: list[Document], own_files: int, is_stored: bool = False) -> None:
        """The base comes first, and the GM's own files last. In one that `is_stored`, faulty parts are left out."""
        self.is_stored = is_stored
        self.passed_over: dict[str, None] = {}
        self._documents = documents
        self._shipped = documents[:-own_files]
        self._faults: set[Fault] = set()
        self._found = 0
        self._incomplete: set[Place] = set()
        self.to_leave_out: set[Place] = set()
        """What the shipped base says that the GM's changes have left with no meaning."""

    def __bool__(self) -> bool:
        return bool(self._faults)

    def keep(self, fault: Fault) -> None:
        if self.is_stored:
            self.passed_over[str(fault)] = None
        else:
            self._faults.add(fault)
            self._count()

    def _count(self) -> None:
        """Faults that are not listed count too, since each costs a search for a suggestion."""
        self._found += 1
        if self._found >= MAX_FAULTS:
            raise NoUseGoingOn

    def reject(self, place: Place, problem: str, document: Document | None = None) -> None:
        """Report a value that is left out from here on. Its absence is then not reported as a second fault."""
        self.add(place, problem, document)
        self._incomplete.update((place, place[:-1]))

    def add(self, place: Place, problem: str, document: Document | None = None) -> None:
        if self.is_stored and document is None:
            self.to_leave_out.add(place)
        if document is None:
            if place in self._incomplete:
                if not self.is_stored:
                    self._count()
                return
            document = max(reversed(self._documents), key=lambda candidate: _depth(candidate, place))
        if any(document is shipped for shipped in self._shipped):
            optional = (tuple(path.split(".")) for path in document.data.get("optional", ()))
            depth = next((len(each) for each in optional if place[: len(each)] == each), 0)
            if depth := depth or _DISPENSABLE.get(place[:1]) or _DISPENSABLE.get(place[:2]) or 0:
                in_lists = (end + 1 for end, key in enumerate(place) if isinstance(key, int))
                self.to_leave_out.discard(place)
                self.to_leave_out.add(place[: max(in_lists, default=depth)])
                return
            if self.is_stored:
                return
            problem = f"Your changes break {'.'.join(map(str, place))}. {problem}"
        self.keep(Fault(document.file, document.line(place), problem))

    def is_written(self, place: Place) -> bool:
        """Whether one of the GM's own files has this very key."""
        return any(place in each.lines for each in self._documents[len(self._shipped) :])

    def add_clash(self, place: Place, earlier: Place | None, problem: str) -> None:
        """Report a word with two meanings. In a stored ruleset, the shipped meaning is the newer, and gives way.

        So does a shipped stat's alias in any ruleset.
        """
        if earlier and earlier[::2] == ("stats", "aliases") and not self.is_written(earlier):
            self.to_leave_out.add(earlier)
            return
        self.add(earlier if self.is_stored and earlier and not self.is_written(earlier) else place, problem)

    def require_known(self, place: Place, word: str, known: Collection[str], what: str) -> bool:
        """Reports a word that is not among the known ones, and says whether it is known."""
        if word in known:
            return True
        self.add(place, f"There is no {what} {cited(word)}. {advice(word, known, 'Declare it, or name another.')}")
        return False

    def refusal(self) -> Refusal:
        files = [document.file for document in reversed(self._documents)]
        faults = sorted(self._faults, key=lambda fault: (files.index(fault.file), fault))
        lines = [str(fault) for fault in faults]
        if self._found >= MAX_FAULTS:
            lines.append(str(faults[-1]._replace(problem=f"Stopped at {MAX_FAULTS} faults. Mend these first.")))
        return Refusal("\n".join(lines))
