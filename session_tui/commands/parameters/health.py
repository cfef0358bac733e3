"""The kinds of parameter for hit points, damage and wounds."""

import re
from collections.abc import Iterable, Iterator

from session_tui.errors import Refusal
from session_tui.game.powers.damage_words import DamageWords
from session_tui.grammar.amounts import DiceAmount
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.kinds import Choice, Scattered
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.vocabulary import POINTS

_DICE = DiceAmount()


class PointsChange(DiceAmount):
    """Dice or a number for hit points: with a minus for damage, a plus for healing, or no sign for a new value."""

    usage, what = "-N|+N|N", "-N for damage, +N for healing, or a new value"

    def __init__(self, needs_sign: bool = False) -> None:
        super().__init__()
        self._needs_sign = needs_sign
        self.what = "-N for damage or +N for healing" if needs_sign else self.what

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        sign = at.word.sign
        for match in super().read(at) if sign or not self._needs_sign else ():
            if re.fullmatch("[0-9]+/[0-9]+", match.value):  # As dice, 9/12 would be a division.
                raise Refusal(f"To give hit points and their maximum, write set WHO hp={match.value}.")
            yield match.giving(sign + match.value.removeprefix(sign))

    def ask(self, at: Asking[Setting]) -> str | None:
        ways = {"-": "Lose", "+": "Regain", "=": "Set to"}
        way = at.part("way", "Change", required=True).choice((Option(key, text), key) for key, text in ways.items())
        amount = _HEALED.ask(at)
        return at.read(self, way.strip("=") + amount) if way and amount else None


class PointsHealed(DiceAmount):
    """Dice or a number of hit points that come back."""

    usage, what = "N", "the hit points, such as 5 or 2d4"

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        for match in super().read(at):
            if match.value.startswith("-"):
                raise Refusal("Healing takes no minus sign. To take hit points away, use damage.")
            yield match.giving(match.value.removeprefix("+"))

    def more(self, at: Cursor[Setting], value: str) -> Iterator[Match[str]]:
        yield from super().more(at, value)
        if at.word.keyword in POINTS and not at.peek().is_plain:
            yield at.match(value)


_HEALED = PointsHealed()


class DamageDealt(DamageWords):
    """Damage that someone takes. A minus before it says the same again."""

    usage = "AMOUNT [TYPE]..."

    def __init__(self, needs_minus: bool = False) -> None:
        super().__init__()
        self._needs_minus = needs_minus
        self.what = PointsChange(needs_sign=True).what if needs_minus else self.what

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if at.word.sign == "-":
            yield from (match.giving(match.value.removeprefix("-")) for match in _DICE.read(at))
        elif at.word.sign and not self._needs_minus:
            raise Refusal("Damage takes no plus sign. To restore hit points, use heal.")
        elif not self._needs_minus:
            yield from super().read(at)


class DamageQualities(Scattered[Setting, str]):
    """What the damage is dealt with, such as silver and magic, which may get past damage reduction."""

    usage, what = "QUALITY...", "a quality such as magic"

    def more(self, at: Cursor[Setting], value: tuple[str, ...]) -> Iterable[Match[tuple[str, ...]]]:
        return [at.match((*value, at.word.keyword))] if at.word.keyword in self.more_options(at, value) else []

    def more_options(self, at: Context[Setting], value: tuple[str, ...]) -> list[str]:
        return [each for each in at.rules.damage.qualities if each not in value]

    def write(self, value: tuple[str, ...], pen: Pen[Setting]) -> str:
        return " ".join(value)

    def ask(self, at: Asking[Setting]) -> tuple[str, ...] | None:
        return at.several((Option(each, plain_label(each)), each) for each in self.options(at)) or None


class KindOfWound(Choice):
    """One of the ruleset's kinds of wound."""

    def __init__(self, whole_only: bool = False) -> None:
        super().__init__("kind of wound", lambda at: at.rules.health.wounds, whole_only=whole_only)

    def read(self, at: Cursor[Setting]) -> Iterable[Match[str]]:
        if not at.rules.health.wounds:
            raise Refusal(f"{at.rules.name} counts hit points, not wounds. Use hp.")
        return super().read(at)
