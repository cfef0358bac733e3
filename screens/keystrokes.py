"""From Textual's key events to strokes: a character, or a name such as enter."""

from types import SimpleNamespace
from typing import Any

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

_WORD_MOVES = {"alt+b": "ctrl+left", "alt+f": "ctrl+right"}


def split_escapes() -> None:
    """Teach Textual's parser that Esc and a key which arrive together, as over a slow link, are two keys.

    By itself it reads Esc 1 as ¡, loses the Esc before Enter, and turns Esc into ^ when more than a few keys follow.
    """
    sequences: Any = ANSI_SEQUENCES_KEYS
    names = {chr(code): chr(code) for code in range(32, 127) if chr(code) not in "[O"} | {"\r": "enter"}
    for character, name in names.items():
        keys = [f"alt+{name}"] if f"alt+{name}" in _WORD_MOVES else ["escape", name]
        sequences[f"\x1b{character}"] = tuple(SimpleNamespace(value=key) for key in keys)


def strokes_of(event: events.Key, is_typing: bool) -> list[str]:
    """Esc b and Esc f are also what a Mac sends for Option and an arrow, which they mean only amid text."""
    if event.key in _WORD_MOVES:
        return [_WORD_MOVES[event.key]] if is_typing else ["escape", event.key[-1]]
    is_chord = event.key.startswith(("alt+", "ctrl+", "super+"))
    return [event.character if event.character and event.is_printable and not is_chord else event.key]
