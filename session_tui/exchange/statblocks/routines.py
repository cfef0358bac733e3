"""Multiattack, and other actions that are made of a creature's own attacks."""

import re
from collections.abc import Mapping, Sequence

from session_tui.exchange.statblocks.phrases import Prose, loose, one_of
from session_tui.game.model.powers import MAX_STEPS, Power
from session_tui.names import fold

_NUMBERS = {
    **{word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine"), 1)},
    **{"a": 1, "an": 1, "once": 1, "twice": 2, "ten": 10},
}
_COUNT = rf"({one_of(_NUMBERS)}|\d)"
_THEN = " (?:,? and|,|:|-)? (?:then )?(?:it )?"
_ASIDE = r", uses [a-z\s]{1,30}(?=, and makes)"
MAX_ROUTINES = 4

AttackRoutine = list[str]


class RoutineReader:
    """The reader of one creature's Multiattack. `free` names those of its other actions that need nothing first."""

    def __init__(self, attacks: Sequence[Power], free: Sequence[str]) -> None:
        self._attacks, self._free = attacks, free
        named = [(each.name.removesuffix("s"), each.name) for each in attacks] + [(name, name) for name in free]
        self._names: Mapping[str, str] = {fold(stem): name for stem, name in reversed(named)}
        self._name = one_of(stem for stem, _ in named) + "(?:e?s)?"
        self._choice = f"({self._name}(?:(?:,? or|,) {self._name})*)"

    def read(self, prose: Prose) -> list[AttackRoutine]:
        """One for each way of making it: where it offers a choice of weapons, one for each weapon."""
        opening = prose.has(r"(?:^the [^.,]{1,40}?|(?:, and|then) it |\. it then )(?=makes|uses|attacks)")
        if not opening or prose.has("^if|^when|^while|^trigger"):
            return []
        prose.at = opening.end()
        routines = self._sequence(prose)
        if routines:
            prose.accept(opening, moving=False)
        while routines and prose.sees(r" (?:,? or|\. or|\. alternatively,) (?:it )?(?:can )?(?:makes?|uses)"):
            start, before = prose.at, prose.sees(r"[^a-z]*[a-z]+,? (?:it )?(?:can )?(?=make|uses)")
            if prose.sees(r".[^.]*?\bif\b") or not before:
                break
            prose.at = before.end()
            if not (others := self._sequence(prose)):
                prose.at = start
                break
            prose.accept(before, moving=False)
            routines += others
        return [each for each in routines if len(each) <= MAX_STEPS][:MAX_ROUTINES]

    def _named(self, text: str) -> list[str]:
        keys = map(fold, loose(self._name).findall(text))
        return [self._names.get(key) or self._names.get(key[:-1]) or self._names[key[:-2]] for key in keys]

    def _sequence(self, prose: Prose) -> list[AttackRoutine]:
        routines: list[AttackRoutine] = [[]]
        # “Three attacks: one with its bite and two with its claws” must add up, or none of it is read.
        if total := prose.sees(f"makes? {_COUNT} (?:melee |ranged |weapon )*attacks ?[:,-] (?={_COUNT} with)"):
            return self._itemised(prose, total)
        while step := self._step(prose) or (routines[0] and prose.skip(_ASIDE) and self._step(prose)):
            count, choices = step
            width = max(len(routines), len(choices))
            routines = [
                routines[min(at, len(routines) - 1)] + [choices[min(at, len(choices) - 1)]] * count
                for at in range(width)
            ]
        return routines if routines[0] else []

    def _itemised(self, prose: Prose, total: re.Match[str]) -> list[AttackRoutine]:
        item = rf"{_THEN}{_COUNT} with (?:its|his|her|their) {self._choice}"
        whole = prose.sees(f".{{{len(total[0])}}}((?:{item})+)")
        steps = [(_count(n), self._named(names)) for n, names in loose(item).findall(whole[1])] if whole else []
        if sum(count for count, _ in steps) != _count(total[1]):
            return []
        prose.accept(whole)
        width = max(len(choices) for _, choices in steps)
        return [[choices[min(at, len(choices) - 1)] for n, choices in steps for _ in range(n)] for at in range(width)]

    def _step(self, prose: Prose) -> tuple[int, list[str]] | None:
        makes = f"{_THEN}(?:makes? )?{_COUNT}"
        mixed = f"({self._name}(?:(?:,? or|,? and|,) {self._name})*)"
        found = (
            prose.take(f"{makes} {self._choice} attacks?(?! if| only)")
            or prose.take(f"{makes} (?:other )?attacks, using {mixed} in any combination")
            or prose.take(f"{makes} (?:melee |ranged )?attacks? with (?:its|his|her|their) {self._choice}")
        )
        if found:
            return _count(found[1]), self._named(found[2])
        if found := prose.take(f"{_THEN}uses ({self._name})(?: (twice))?(?= [.,] (?![^.]*\\bor\\b)|$)"):
            return _count(found[2] or "one"), self._named(found[1])
        found = prose.sees(rf"{makes} (melee|ranged)? (?:weapon )?attacks?(?= \.|$|,? or)")
        kind = (found[2] or "").lower() if found else ""
        fitting = [each.name for each in self._attacks if not kind or each.ranged == (kind == "ranged")]
        return (_count(found[1]), fitting) if found and fitting and prose.accept(found) else None


def _count(word: str) -> int:
    return _NUMBERS.get(word.lower()) or int(word)
