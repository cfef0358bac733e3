"""Collecting a ruleset's faults, and finding the file and line of each."""

from collections.abc import Iterable
from typing import NoReturn

from session_tui.errors import Refusal
from session_tui.names import suggestion
from session_tui.rules.yamlfile import Document, Fault, Place

MAX_FAULTS = 100


def quoted(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def advice(word: str, known: Iterable[str], otherwise: str) -> str:
    return suggestion(word, known).strip() or otherwise


def _depth(document: Document, place: Place) -> int:
    """How much of the place the document spells out."""
    return next((depth for depth in range(len(place), 0, -1) if place[:depth] in document.lines), 0)


class Report:
    def __init__(self, documents: list[Document], own_files: int) -> None:
        """The base comes first, and the GM's own files last."""
        self._documents = documents
        self._shipped = documents[:-own_files]
        self._faults: set[Fault] = set()
        self._incomplete: set[Place] = set()
        for document in documents:
            for fault in document.faults:
                self._keep(fault)

    def __bool__(self) -> bool:
        return bool(self._faults)

    def _keep(self, fault: Fault) -> None:
        self._faults.add(fault)
        if len(self._faults) >= MAX_FAULTS:
            self.refuse()

    def reject(self, place: Place, problem: str, document: Document | None = None) -> None:
        """A value that is left out from here on, so that what is missing around it is no second fault."""
        self.add(place, problem, document)
        self._incomplete.update((place, place[:-1]))

    def add(self, place: Place, problem: str, document: Document | None = None) -> None:
        if document is None:
            if place in self._incomplete:
                return
            document = max(reversed(self._documents), key=lambda candidate: _depth(candidate, place))
        if any(document is shipped for shipped in self._shipped):
            problem = f"Your changes break {'.'.join(map(str, place))}. {problem}"
        self._keep(Fault(document.file, document.line(place), problem))

    def unless_known(self, place: Place, word: str, known: Iterable[str], what: str) -> bool:
        """Reports a word that is not among the known ones, and says whether it was."""
        if word in known:
            return True
        self.add(place, f"There is no {what} {quoted(word)}. {advice(word, known, 'Declare it, or name another.')}")
        return False

    def refuse(self) -> NoReturn:
        files = [document.file for document in reversed(self._documents)]
        faults = sorted(self._faults, key=lambda fault: (files.index(fault.file), fault))
        lines = [str(fault) for fault in faults]
        if len(faults) >= MAX_FAULTS:
            lines.append(str(faults[-1]._replace(problem=f"Stopped at {MAX_FAULTS} faults. Mend these first.")))
        raise Refusal("\n".join(lines))
