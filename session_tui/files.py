"""Reading a file that a person chose, which may be anything."""

from pathlib import Path

from session_tui.errors import Refusal
from session_tui.text import clean


def read_bytes(path: Path, most: int) -> bytes:
    """The content of an ordinary file of at most `most` bytes. A device or a pipe is never opened."""
    name = clean(str(path))
    try:
        if not path.is_file():
            raise Refusal(f"{name} is not an ordinary file." if path.exists() else f"There is no file {name}.")
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}.") from None
    if len(content) > most:
        raise Refusal(f"{name} is too large. The limit is {most:,} bytes.")
    return content


def decode(content: bytes, name: str) -> str:
    """Text from UTF-8, UTF-16 or Windows' Western encoding."""
    from charset_normalizer import from_bytes  # Only a GM's own file pays for the import.

    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    # By itself, `best` takes short UTF-8 such as “a → b” for Windows text, and garbles it without a word.
    best = next((reading for reading in readings if "utf_8" in reading.could_be_from_charset), readings.best())
    if best is None:
        raise Refusal(f"{name} is not text. Save it as UTF-8.")
    return str(best)
