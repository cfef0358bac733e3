"""Reading effects that format 1 saved. It gave their aim as `skill` and `use`, where later formats have `on`.

Format 2 kept those as it found them, and no upgrade rewrites an undo record. So they are put right as they are read.
"""

from typing import Any

_HOLD_EFFECTS = ("effects", "effect", "ends")
"""The fields of a character, of a change that waits, and of a threat."""


def modernize(state: dict[str, Any]) -> None:
    """Rewrite the effects in a state, or in one side of a patch, that is still plain data."""
    for who in state.get("characters", {}).values():
        _rewrite(who and who.get("effects"), are_effects=True)
    _rewrite(state.get("requests"), are_effects=False)


def _rewrite(data: object, are_effects: bool) -> None:
    if isinstance(data, list):
        for each in data:
            _rewrite(each, are_effects)
    elif isinstance(data, dict) and are_effects:
        skill, use = data.pop("skill", ""), data.pop("use", "")
        if skill:
            data["on"] = [(skill + " " + use).strip()]
    elif isinstance(data, dict):
        for field, value in data.items():
            _rewrite(value, field in _HOLD_EFFECTS)
