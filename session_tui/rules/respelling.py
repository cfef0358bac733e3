"""Reading a ruleset as earlier releases spelt it, when races, wares and effects had their own kinds of modifier.

Each file is respelt before any is merged, so that one can still change a part of a shipped ruleset by its old name.
"""

from typing import Any

from session_tui.rules.aims import AS_A_CHECK
from session_tui.rules.yamlfile import Document, Place

_RACIAL = "racial"


class _Respelling:
    def __init__(self, document: Document) -> None:
        self._moves: list[tuple[Place, Place]] = []
        self._document = document

    def finished(self) -> Document:
        data = self._top(self._document.data)
        lines, blanks = dict(self._document.lines), set(self._document.blanks)
        for old, new in self._moves:
            within = [old] if old[-1] != "at" else [place for place in lines if place[: len(old)] == old]
            lines |= {new + place[len(old) :]: lines[place] for place in within if place in lines}
            blanks |= {new + place[len(old) :] for place in within if place in blanks}
        return self._document._replace(data=data, lines=lines, blanks=blanks)

    def _top(self, data: Any) -> Any:
        data = self._walk(data, ())
        health, everyone = data.get("health"), data.get("everyone", {})
        if isinstance(health, dict) and "at" in health and isinstance(everyone, dict) and "at" not in everyone:
            self._moves.append((("health", "at"), ("everyone", "at")))
            rest = {key: value for key, value in health.items() if key != "at"}
            return data | {"health": rest, "everyone": everyone | {"at": health["at"]}}
        return data

    def _walk(self, value: Any, place: Place) -> Any:
        """A copy, since an alias shares its anchor's object."""
        if isinstance(value, list):
            return [self._walk(item, (*place, index)) for index, item in enumerate(value)]
        if not isinstance(value, dict):
            return value
        value = {key: self._walk(item, (*place, key)) for key, item in value.items()}
        if place[-2:-1] in (("modifiers",), ("circumstances",)) and place[-3:-2] not in (("skills",), ("uses",)):
            return self._modifier(value, place)
        if value.get("do") == "effect" and value.keys() & {"modifier", "check"}:
            return self._with_one_modifier(value, place)
        return self._with_one_modifier(value, place) if place[:-1] == ("goods",) and "modifier" in value else value

    def _modifier(self, old: dict[str, Any], place: Place) -> dict[str, Any]:
        if "add" in old:
            return old
        self._moves.append(((*place, "roll"), (*place, "add")))
        new = {"add" if key == "roll" else key: value for key, value in old.items()}
        if place[0] == "races" and isinstance(new.get("skill"), str):
            aim = f"{AS_A_CHECK}{new.pop('skill')} {new.pop('word', None) or ''}".strip()
            self._moves.append(((*place, "skill"), (*place, "to", 0)))
            return {"to": [aim], "type": _RACIAL} | new
        return new

    def _with_one_modifier(self, old: dict[str, Any], place: Place) -> dict[str, Any]:
        if "modifiers" in old:
            return old
        first = (*place, "modifiers", 0)
        self._moves += [((*place, "modifier"), (*first, "add")), ((*place, "check"), (*first, "to", 0))]
        new = dict(old)
        modifier: dict[str, Any] = {"add": new.pop("modifier", None) or 0}
        if "do" in old and (check := new.pop("check", None)):
            modifier["to"] = [f"{AS_A_CHECK}{check}"]
        return new | {"modifiers": [modifier] if modifier != {"add": 0} else []}


def respelt(document: Document) -> Document:
    """The file in today's keys, each on the line of the key that it stands for."""
    return _Respelling(document).finished()
