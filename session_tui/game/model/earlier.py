"""Reading effects and items as formats 1 and 2 saved them, with a number, dice and advantage in fields of their own.

No upgrade rewrites an undo record or a shelved price list. So they are put right as they are read.
"""

from typing import Any

_HOLD_EFFECTS = ("effects", "effect", "ends")
"""The fields of a character, of a change that waits, and of a threat."""
_HOLD_ITEMS = ("items", "item")
_TERMS = {"modifier": "add", "dice": "dice", "advantage": "advantage"}


def modernize(state: dict[str, Any]) -> None:
    """Rewrite the effects and items in a state, or in one side of a patch, that is still plain data."""
    for field in ("characters", "stash", "routines", "requests"):
        _rewrite(state.get(field), field)


def modernize_items(items: object) -> None:
    _rewrite(items, _HOLD_ITEMS[0])


def _rewrite(data: object, field: str) -> None:
    if isinstance(data, list):
        for each in data:
            _rewrite(each, field)
    elif isinstance(data, dict) and field in (*_HOLD_EFFECTS, *_HOLD_ITEMS):
        modifier = {new: data.pop(old) for old, new in _TERMS.items() if old in data}
        if field in _HOLD_EFFECTS:
            skill = (data.pop("skill", "") + " " + data.pop("use", "")).strip()  # Format 1 had these for `on`.
            aims = data.pop("on", [skill] if skill else [])
            modifier |= {"to": aims} if aims else {}
        data |= {"modifiers": [modifier]} if modifier else {}
    elif isinstance(data, dict):
        for inner, value in data.items():
            _rewrite(value, inner)
