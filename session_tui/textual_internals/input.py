"""Turning a terminal's bytes into keys, without losing an Esc or dying of a bad sequence."""

import codecs
import sys
from collections.abc import Callable, Iterable
from functools import partial
from types import SimpleNamespace
from typing import Any

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.message import Message

WORD_MOVES = {"alt+b": "ctrl+left", "alt+f": "ctrl+right"}
"""Esc b and Esc f are also what a Mac sends for Option and an arrow, so only a screen can tell which was meant."""


def _split_escapes() -> None:
    """Teach Textual's parser that Esc and a key which arrive together, as over a slow link, are two keys.

    By itself it reads Esc 1 as ¡, loses the Esc before Enter, and turns Esc into ^ when more than a few keys follow.
    """
    sequences: Any = ANSI_SEQUENCES_KEYS
    names = {chr(code): chr(code) for code in range(32, 127) if chr(code) not in "[O"} | {"\r": "enter"}
    for character, name in names.items():
        keys = [f"alt+{name}"] if f"alt+{name}" in WORD_MOVES else ["escape", name]
        sequences[f"\x1b{character}"] = tuple(SimpleNamespace(value=key) for key in keys)


class _UncachedParser(XTermParser):
    # The cache is shared by all parsers, and what it holds refers to their apps, long after they have closed.
    _parse_extended_key = XTermParser._parse_extended_key.__wrapped__  # type: ignore[assignment]


class InputParser:
    """Turns characters into events, and outlives a sequence that Textual's parser dies of, such as ESC[9999999u."""

    def __init__(self, debug: bool = False) -> None:
        """Textual's driver passes `debug` to whatever stands in for its parser."""
        _split_escapes()
        self._parser = _UncachedParser()

    def feed(self, text: str) -> list[Message]:
        return [event for character in text for event in self._guarded(partial(self._parser.feed, character))]

    def tick(self) -> list[Message]:
        return self._guarded(self._parser.tick)

    def give_up_waiting(self) -> list[Message]:
        """Nothing followed, so an unfinished sequence was keys."""
        if self._parser._timeout_time is not None:
            self._parser._timeout_time = float("-inf")
        return self.tick()

    def _guarded(self, parse: Callable[[], Iterable[Message]]) -> list[Message]:
        try:
            return list(parse())
        except Exception:
            self._parser = _UncachedParser()
            return []


def tolerate_bad_input() -> None:
    """For the host's own terminal. Textual's driver ends the app at a byte that is not UTF-8, or a bad sequence."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        driver: Any = linux_driver
        driver.getincrementaldecoder = lambda encoding: partial(codecs.getincrementaldecoder(encoding), "ignore")
        driver.XTermParser = InputParser
