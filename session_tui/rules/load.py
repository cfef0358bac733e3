"""Loading a ruleset: a shipped one by name, or a GM's own file with the files that it extends."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from session_tui.errors import Refusal
from session_tui.files import decode, read_bytes
from session_tui.names import suggestion
from session_tui.precomputed import precomputed
from session_tui.rules.library import FOLDER
from session_tui.rules.model import Ruleset
from session_tui.rules.resolve import merge_all, resolve, to_ruleset
from session_tui.text import clean

if TYPE_CHECKING:
    from session_tui.rules.validation.validate import Scrutiny
    from session_tui.rules.yamlfile import Document

SHIPPED = tuple((FOLDER / "index.txt").read_text(encoding="utf-8").split())
DEFAULT = SHIPPED[0]

MAX_BYTES = 500_000
MAX_FILES = 8
SUFFIXES = (".yaml", ".yml")

Beside = Callable[[Path, str], Path]
"""Gives the path that one file means by a name, or refuses it."""

_SECTIONS = frozenset(Ruleset.__struct_encode_fields__) - {"name"}


class Source(Struct, frozen=True):
    name: str
    """The file's path from the folder of the first."""
    text: str


class Bundle(Struct, frozen=True):
    """A GM's own ruleset, as a campaign keeps it. A shipped base is left out, so that its corrections arrive."""

    source: str
    """The absolute path that it was read from. A campaign's copy has only the file's name."""
    files: tuple[Source, ...]
    """Each extends the next."""


def portable(bundle: Bundle) -> bytes:
    """As a campaign's shelf holds it, with no path of this machine."""
    return msgspec.json.encode(Bundle(bundle.files[0].name, bundle.files))


@cache
def _parsed(text: str, file: str) -> "Document":
    """A shipped file's document, kept since an own ruleset is built on it again at each check and reload."""
    from session_tui.rules.yamlfile import read_yaml

    return read_yaml(text, file)


def _shipped_document(name: str) -> "Document":
    if name not in SHIPPED:
        raise Refusal(f"There is no ruleset “{name}”.{suggestion(name, SHIPPED)}")
    return _parsed((FOLDER / f"{name}.yaml").read_text(encoding="utf-8"), f"{name}.yaml")


def _base(document: "Document") -> str:
    base = document.data.get("extends")
    return base if isinstance(base, str) else ""


def _on_shipped_bases(documents: "list[Document]") -> "list[Document]":
    """The documents and the shipped ones that they extend, the base first."""
    while base := _base(documents[-1]):
        documents = [*documents, _shipped_document(base.lower())]
    return documents[::-1]


@cache
def load_shipped(name: str) -> Ruleset:
    """The tests validate these, so that a launch need not. Nor need it read YAML: the data is kept as bytecode is."""

    def make() -> dict[str, Any]:
        return resolve(merge_all(document.data for document in _on_shipped_bases([_shipped_document(name)])))

    if name not in SHIPPED:
        return to_ruleset(make())
    sources = (*FOLDER.glob("*.yaml"), *Path(__file__).parent.rglob("*.py"))
    return precomputed(FOLDER / "__pycache__" / f"{name}.json", sources, make, to_ruleset)


def _read_ruleset(source: Source, signs: frozenset[str] = _SECTIONS) -> "Document":
    """Nothing of a file is ever quoted unless it has one of the keys that are signs of a ruleset."""
    from session_tui.rules.yamlfile import Fault, read_yaml

    document = read_yaml(source.text, source.name)
    if not isinstance(document.data, dict) or not any(key.lower() in signs for key in document.data):
        problem = f"This is not a ruleset. Begin with “extends: {DEFAULT}”, or give a name, abilities and actions."
        raise Refusal(str(Fault(source.name, 1, problem)))
    return document


def _find_base(base: str, chain: list[Path], beside: Beside) -> Path:
    """The file that the last of the chain extends."""
    if not base.lower().endswith(SUFFIXES):
        raise Refusal(f"“{base}” is neither a shipped ruleset nor a .yaml file.{suggestion(base, SHIPPED)}")
    outside = Refusal(f"“{base}” is outside this ruleset's folder. Copy it there, and give only its name.")
    # Before it is looked up: on Windows, even that would reach another machine's share.
    if Path(base).anchor:
        raise outside
    try:
        path = beside(chain[-1], base.replace("\\", "/")).resolve()
    except (OSError, RuntimeError):
        raise Refusal(f"Cannot read “{base}”. Give the name of a file beside this one.") from None
    if not path.is_relative_to(chain[0].parent):
        raise outside
    if path in chain:
        raise Refusal(f"Extending “{base}” makes a loop. Let the last file extend a shipped ruleset, or nothing.")
    if len(chain) == MAX_FILES:
        raise Refusal(f"A ruleset can be made of at most {MAX_FILES} files. Join some of them.")
    return path


def _read_source(path: Path, folder: Path) -> Source:
    name = clean(path.relative_to(folder).as_posix())
    return Source(name, decode(read_bytes(path, MAX_BYTES), name).text)


def gather(path: Path, beside: Beside = lambda file, name: file.parent / name) -> Bundle:
    """Read a GM's own file, and the own files that it extends."""
    from session_tui.rules.yamlfile import Fault

    try:
        chain = [path.resolve()]
    except (OSError, RuntimeError, ValueError):
        raise Refusal(f"Cannot read {clean(str(path))}. Check its name.") from None
    folder = chain[0].parent
    files = [_read_source(chain[0], folder)]
    document = _read_ruleset(files[0])
    while (base := _base(document)) and base.lower() not in SHIPPED:
        try:
            chain.append(_find_base(base, chain, beside))
            files.append(_read_source(chain[-1], folder))
        except Refusal as refusal:
            raise Refusal(str(Fault(document.file, document.line(("extends",)), str(refusal)))) from None
        document = _read_ruleset(files[-1], frozenset({"extends", "abilities"}))
    return Bundle(str(chain[0]), tuple(files))


def build(bundle: Bundle, is_stored: bool = False, more: "Scrutiny | None" = None) -> Ruleset:
    """The ruleset, or a refusal that lists every fault, one a line.

    One that `is_stored` in a campaign was sound once. So a fault in it is this release's, and only loses its part.
    """
    from session_tui.rules.respelling import respelt
    from session_tui.rules.validation.validate import validate

    own = [respelt(_read_ruleset(source)) for source in bundle.files]
    return validate(_on_shipped_bases(own), len(own), is_stored, more)
