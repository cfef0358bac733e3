"""Messages and terms as they read away from the prompt, where nobody types a key such as price=."""

import re
from collections.abc import Iterable, Mapping

_BARE_KEY = re.compile(r"\b([a-z][a-z0-9-]*)=(?![\w\"])")
_EXAMPLE = re.compile(r",? (?:as in|such as) [^.]*=[^.]*")
_KEY_AND_VALUE = re.compile(r'"[^"]*"|\b([a-z][a-z0-9-]*)=(?=\S)')
_WORDS_JOINED = re.compile(r'"[^"]*"|(?<=[a-z0-9])(,)(?=[A-Za-z])')
_SAVE = re.compile(r"\b([a-z]{3})-save\b")
_SLOT = re.compile(r"\bslot([1-9])\b")


def without_advice(text: str, advice: Iterable[str], labels: Mapping[str, str] = {}) -> str:
    """A message without its advice and examples. A key that it speaks of is called by its field's label."""
    for each in filter(None, advice):
        text = text.removesuffix(f" {each}")
    return _BARE_KEY.sub(lambda key: f"“{labels[key[1]]}”" if key[1] in labels else key[1], _EXAMPLE.sub("", text))


def spelt_out(words: str) -> str:
    """Terms that are kept as they were typed, such as “dex-save time=4h”, as “Dex save time 4h”."""
    words = _WORDS_JOINED.sub(lambda found: " and " if found[1] else found[0], words)
    words = _KEY_AND_VALUE.sub(lambda found: f"{found[1]} " if found[1] else found[0], words)
    return _SLOT.sub(r"level \1 slot", _SAVE.sub(lambda found: f"{found[1].title()} save", words))
