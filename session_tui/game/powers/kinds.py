"""The kinds of parameter in the words of an attack, a spell or a pool. They see only the rules."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from session_tui.dice.notation import looks_like_dice
from session_tui.errors import Refusal
from session_tui.game.model.powers import DAY, FIGHT, HALF, MAX_STEPS, REST, TURN, AttackStep
from session_tui.game.powers import damage
from session_tui.game.powers.damage_words import DamageWords
from session_tui.game.sheets import bodies, conditions
from session_tui.game.sheets.skills import weapon_words, with_weapon_words
from session_tui.grammar.amounts import DiceAmount
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.fit import OWN, SHAPE, SLIGHT, Match
from session_tui.grammar.kind import Cursor, Kind, Pen, T
from session_tui.grammar.kinds import Choice, OrWord, Scattered
from session_tui.grammar.readers import tidy_name, whole_number
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.words import text_of
from session_tui.names import pick_name
from session_tui.quoting import quoted
from session_tui.rules.formula import PLACEHOLDER
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import is_span, parse_span
from session_tui.text import clean, listed, plain_signs

MAX_NOTE = 1000
VERBS = ("check", "task", "effect")
THEN = "then"
_CRIT = re.compile(r"(?:([0-9]+)(?:-[0-9]+)?)?/?(?:[x×]([0-9]+))?")


def refills(rules: Ruleset) -> list[str]:
    return [*rules.rests, REST, DAY, FIGHT, TURN]


REFILL = Choice("time to refill", lambda at: refills(at.rules), "REST", aliases={"round": TURN})


class Clearable(OrWord[Setting]):
    """The value of a key, which `none` or empty quotes take away."""

    def __init__(self, kind: Kind[Setting, Any], blank: object = "", none: object = None) -> None:
        """Where `none` stands for a value of its own, only the quotes do."""
        super().__init__(kind, none=none or blank)
        self.labelled(**({"none": "None"} if kind.is_picked else {}))
        self.usage, self._blank, self._has_own_none = kind.usage, blank, bool(none)

    def write(self, value: Any, pen: Pen[Setting]) -> str:
        return '""' if self._has_own_none and value == self._blank else super().write(value, pen)

    def read(self, at: Cursor[Setting]) -> Iterable[Match[Any]]:
        if at.word.is_quoted and not at.word.text:
            return [at.match(self._blank)]
        is_none = at.word.keyword == "none" and len(at.unspaced()) == 1
        return [at.match(self._words["none"])] if is_none else self._kind.read(at)


class Compact(Kind[Setting, T]):
    """A value that is written without spaces, or else in quotes."""

    def value(self, rules: Ruleset, text: str) -> T:
        raise NotImplementedError

    def text(self, value: T) -> str:
        return str(value)

    def read(self, at: Cursor[Setting]) -> Iterator[Match[T]]:
        if at.word.is_plain:
            words = at.unspaced()
            yield at.match(self.value(at.rules, text_of(words)), len(words), OWN if self.is_own_words else SHAPE)

    def write(self, value: T, pen: Pen[Setting]) -> str:
        text = self.text(value)
        # A semicolon or a colon would end the entry on a sheet.
        return (
            quoted(text)
            if re.search(r'[\s;:"“„]|^,|,.*=|^none$|\([^)]*$|\{', PLACEHOLDER.sub("", text), re.I)
            else text
        )

    def ask(self, at: Asking[Setting]) -> T | None:
        return at.own_words(self)


class CriticalRange(Compact[tuple[int | None, int | None]]):
    """The least roll for a critical hit, its multiplier, or both."""

    usage, what = "19/x2", "a critical such as 19/x2"

    def value(self, rules: Ruleset, text: str) -> tuple[int | None, int | None]:
        found = _CRIT.fullmatch(plain_signs(text).lower())
        if not found or not any(found.groups()):
            raise Refusal(f"Write crit= like 19, x3 or 19/x2, not “{text}”.")
        threat = whole_number(found[1], "The roll for a critical hit", 2, 1000) if found[1] else None
        return threat, whole_number(found[2], "The multiplier", 1, 10) if found[2] else None

    def text(self, value: tuple[int | None, int | None]) -> str:
        return "/".join(filter(None, [str(value[0] or ""), f"x{value[1]}" if value[1] else ""]))


class AttackSteps(Compact[tuple[AttackStep, ...]]):
    """The attacks that one action makes, as in Claw,Claw,Bite:-5."""

    usage, what, is_own_words = "A,B", "the attacks that it makes", True

    def value(self, rules: Ruleset, text: str) -> tuple[AttackStep, ...]:
        steps = []
        for each in filter(None, map(str.strip, text.split(","))):
            found = re.search(r":([+-][0-9]+)$", plain_signs(each))
            name, modifier = (each[: found.start()], whole_number(found[1], "A modifier")) if found else (each, 0)
            steps.append(AttackStep(name=tidy_name(name), modifier=modifier))
        if len(steps) > MAX_STEPS:
            raise Refusal(f"One action can make at most {MAX_STEPS} attacks.")
        return tuple(steps)

    def text(self, value: tuple[AttackStep, ...]) -> str:
        return ",".join(step.name + (f":{step.modifier:+}" if step.modifier else "") for step in value)


class Inflicted(Compact[tuple[str, ...]]):
    """The conditions that a hit gives."""

    usage, what = "CONDITION", "a condition"

    def value(self, rules: Ruleset, text: str) -> tuple[str, ...]:
        return tuple(conditions.pick(rules, each) for each in text.split(","))

    def text(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    def options(self, at: Context[Setting]) -> Iterable[str]:
        return at.rules.conditions

    def ask(self, at: Asking[Setting]) -> tuple[str, ...] | None:
        named = ((key, rule.name or plain_label(key)) for key, rule in at.rules.conditions.items())
        return at.several((Option(key, name), key) for key, name in named) or None


class Victims(Compact[tuple[str, ...]]):
    """Whom a power's conditions work on, as in large,not-undead."""

    usage, what = "SIZE,KIND,not-KIND", "a size or a kind of creature"

    def value(self, rules: Ruleset, text: str) -> tuple[str, ...]:
        # A plain size, which most creatures have here, is no reason to load the species.
        known = rules.sizes if text in rules.sizes else bodies.limits(rules)
        picked = (pick_name(each, known, "size or kind") for each in text.split(","))
        words = tuple(dict.fromkeys(picked))
        if sum(each in rules.sizes for each in words) > 1:
            raise Refusal("only= takes one size, the largest that it works on.")
        return words

    def text(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    def options(self, at: Context[Setting]) -> Iterable[str]:
        return bodies.limits(at.rules)

    def ask(self, at: Asking[Setting]) -> tuple[str, ...] | None:
        labels = ((bodies.in_words(at.rules, [each]).capitalize(), each) for each in self.options(at))
        return at.several((Option(each, label), each) for label, each in labels) or None


class Lasting(Compact[str]):
    """How long a part of a power lasts: a time, a word that stands for one, or both, as in save,1m."""

    usage, what = "TIME", "a time such as 3r"

    def __init__(self, words: tuple[str, ...] = (), before_a_time: str = "") -> None:
        self._words, self._before = words, f"{before_a_time}," if before_a_time else ""

    def value(self, rules: Ruleset, text: str) -> str:
        if text.lower() not in self._words:
            time = PLACEHOLDER.sub("1", text.lower().removeprefix(self._before))
            if not is_span(time.replace(" ", ""), rules.time):
                ways = listed(["a length of time such as 3r", *self._words], "or")
                raise Refusal(f"“{text}” is not a time. It counts from each use, so it is never a date: give {ways}.")
            parse_span(time, rules.time, lambda dice: dice.highest)
        return text.lower()

    def options(self, at: Context[Setting]) -> Iterable[str]:
        return self._words

    def write(self, value: str, pen: Pen[Setting]) -> str:
        return quoted(value) if " " in value else value


class Alternatives(Compact[tuple[str, ...]]):
    """The words of which a power's user picks one."""

    usage, what, is_own_words = "A,B", "the words to choose from", True

    def value(self, rules: Ruleset, text: str) -> tuple[str, ...]:
        words = tuple(dict.fromkeys(each.strip().lower() for each in text.split(",")))
        if len(words) > MAX_STEPS or not all(map(damage.is_a_word, words)):
            raise Refusal(f"choose= takes up to {MAX_STEPS} plain words, as in choose=fire,cold.")
        return words

    def text(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


class Recharge(Compact[int]):
    """The least roll of a d6 that refills something, as 5 or 5-6."""

    usage, what = "5", "a number from 1 to 6"

    def value(self, rules: Ruleset, text: str) -> int:
        return whole_number(plain_signs(text).removesuffix("-6"), "recharge", 1, 6)


class Healing(Compact[str]):
    """Dice or a number with no type, such as what a power heals."""

    usage, what = "DICE", "dice, such as 2d6+1"

    def value(self, rules: Ruleset, text: str) -> str:
        return damage.read_plain(text)


class Reduction(Compact[str]):
    """What a reaction takes off some damage: half, or dice."""

    usage, what = "half|DICE", "half, or dice such as 1d10+3"

    def value(self, rules: Ruleset, text: str) -> str:
        return HALF if text.lower() == HALF else damage.read_plain(text)


class PoolPaidFrom(Compact[str]):
    """The name of the pool that a power spends from. Its owner may not have it yet."""

    usage, what, is_own_words = "NAME", "the name of a pool", True

    def value(self, rules: Ruleset, text: str) -> str:
        return tidy_name(text)


class PowerNote(Compact[str]):
    """What is shown when a power is used."""

    usage, what, is_own_words = "TEXT", "a note", True

    def value(self, rules: Ruleset, text: str) -> str:
        if len(text) > MAX_NOTE:
            raise Refusal(f"A note can have at most {MAX_NOTE:,} characters.")
        return clean(text)


def _number_or_formula(text: str, what: str, most: int) -> str:
    return text.replace(" ", "") if PLACEHOLDER.fullmatch(text) else str(whole_number(text, what, 1, most))


class SaveTarget(Compact[str]):
    """What a save has to reach: a number or a {formula}."""

    usage, what = "N", "a number"

    def value(self, rules: Ruleset, text: str) -> str:
        return _number_or_formula(text, "dc", 1000)


class AttackCount(Kind[Setting, str]):
    """How many times one action uses a power, as x2 or x{formula}."""

    usage, what = "xN", "a count such as x2"

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if found := re.fullmatch(r"[x×]([0-9]+|\{.*\})", at.word.keyword):
            yield at.match(_number_or_formula(found[1], "The number of attacks", MAX_STEPS), cost=SHAPE)

    def write(self, value: str, pen: Pen[Setting]) -> str:
        return f"x{value}"

    def ask(self, at: Asking[Setting]) -> str | None:
        count = at.number()
        return at.read(self, count and f"x{count}")


class SavedDamage(DamageWords):
    """The damage of a saved power. It can hold formulas, and begin with a sign, since a power has no bonus dice."""

    def __init__(self) -> None:
        super().__init__(takes_formulas=True)
        self._added = DiceAmount(needs_dice=True, takes_formulas=True)

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if at.peek(-1).key and (at.word.keyword == "none" or not at.word.text):
            yield at.match("")
        elif at.word.sign and not re.fullmatch(r"[+-][0-9]+", at.word.keyword) and not at.peek(-1).key:
            yield from (match.giving(match.value.removeprefix("+"), SLIGHT) for match in self._added.read(at))
        else:
            yield from super().read(at)

    def more(self, at: Cursor[Setting], value: str) -> Iterator[Match[str]]:
        """Dice with a sign can only add to it, wherever they stand. So can a plain number after a type."""
        yield from super().more(at, value)
        parts = damage.parts_of(value)
        if parts and not parts[-1].type and at.word.sign and not re.fullmatch(r"[+-][0-9]+", at.word.keyword):
            for match in self._added.read(at):
                joined = damage.read_plain(parts[-1].dice + at.word.sign + match.value.lstrip("+-"))
                yield match.giving(damage.written([*parts[:-1], damage.DamagePart(joined)]), SLIGHT)
        start = at.after() if at.word.keyword == "+" and at.peek().sign == "-" else at
        is_a_part = start.word.keyword.isdecimal() or (start.word.sign == "-" and looks_like_dice(start.word.keyword))
        if parts and parts[-1].type and len(parts) < damage.MAX_PARTS and (is_a_part or start is not at):
            yield from (match.giving(f"{value} + {match.value}", SLIGHT) for match in self._later.read(start))

    def write(self, value: str, pen: Pen[Setting]) -> str:
        return super().write(value, pen) if pen.careful and value else value or "none"


class Properties(Compact[tuple[str, ...]]):
    """All the words that a weapon carries into its attack roll, as in heavy,axes."""

    usage, what = "A,B", "a group or a property of a weapon"

    def value(self, rules: Ruleset, text: str) -> tuple[str, ...]:
        words = (pick_name(each, weapon_words(rules), "property of a weapon") for each in text.split(","))
        return with_weapon_words(rules, (), tuple(words))

    def text(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    def options(self, at: Context[Setting]) -> Iterable[str]:
        return (word for word in weapon_words(at.rules) if word not in at.rules.circumstances)

    def ask(self, at: Asking[Setting]) -> tuple[str, ...] | None:
        return at.several((Option(each, plain_label(each)), each) for each in self.options(at)) or None


class AddedProperties(Scattered[Setting, str]):
    """Words that a weapon is to carry beside those that it has, each spelt out by itself."""

    usage, what = "PROPERTY", Properties.what

    def more(self, at: Cursor[Setting], value: tuple[str, ...]) -> Iterable[Match[tuple[str, ...]]]:
        word = at.word.keyword
        return [at.match((*value, word), cost=SLIGHT)] if word in weapon_words(at.rules) else ()

    def write(self, value: tuple[str, ...], pen: Pen[Setting]) -> str:
        return " ".join(value)


class KeptCommand(Kind[Setting, str]):
    """The check, task or effect with which a power's words begin, up to `then`. It is read when it is cast."""

    usage, what = "check|task|effect WORDS then", "check, task or effect"

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if at.index == 0 and at.word.keyword in VERBS:
            end = next((n for n, word in enumerate(at.words) if word.keyword == THEN), len(at.words))
            yield at.match(
                text_of(word._replace(text=word.raw) for word in at.words[:end]), min(end + 1, len(at.words))
            )
