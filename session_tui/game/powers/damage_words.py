"""The kinds of parameter for damage and for the save against it. Commands and saved attacks share them."""

from collections.abc import Iterable, Iterator

from session_tui.errors import Refusal
from session_tui.game.powers import damage
from session_tui.game.sheets.skills import (
    SAVES,
    check_label,
    named_check,
    pick_check,
    rollables,
    weapon_words,
)
from session_tui.grammar.amounts import DiceAmount
from session_tui.grammar.asking import Asking, Pick
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.fit import SHAPE, SLIGHT, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Choice, Scattered
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.vocabulary import AFTER_DAMAGE
from session_tui.grammar.words import split
from session_tui.quoting import quoted
from session_tui.rules.model import Ruleset, once_per_ruleset

WOUND_KIND = Choice("kind of wound", lambda at: at.rules.health.wounds)


BARE_WOUND = Choice(
    "kind of wound",
    lambda at: [key for key, kind in at.rules.health.wounds.items() if key != kind.word],
    whole_only=True,
)


@once_per_ruleset
def _types(rules: Ruleset) -> Lexicon[str]:
    return Lexicon.of(rules.damage.types)


class DamageWords(Kind[Setting, str]):
    """Damage in its one written form: dice or a number, their type, and then any more such parts."""

    usage, what = "DICE [TYPE]", "the damage, such as 2d6"

    def __init__(self, needs_dice: bool = False, takes_formulas: bool = False) -> None:
        self._first, self._later = DiceAmount(needs_dice, takes_formulas), DiceAmount(False, takes_formulas)

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if _has_a_type_in_it(at):
            yield at.match(damage.read(at.rules, [word.text for word in split(at.word.text)]))
        elif not at.word.sign or at.peek(-1).key:
            yield from (match.giving(match.value.removeprefix("+")) for match in self._first.read(at))

    def more(self, at: Cursor[Setting], value: str) -> Iterator[Match[str]]:
        parts = damage.parts_of(value)
        if not parts:
            return
        if at.word.keyword in AFTER_DAMAGE and not at.peek().is_plain:
            yield at.match(value, cost=SLIGHT)
        if not parts[-1].type:
            for match in at.look_up_among_others(_types(at.rules)):
                # On an attack's line, a word that is a circumstance too means that.
                yield match.giving(f"{value} {match.value}", SHAPE * (match.value in weapon_words(at.rules)))
            if at.word.keyword.partition("+")[0] in at.rules.damage.types and "+" in at.word.keyword:
                yield at.match(damage.read(at.rules, [*value.split(), at.word.text]))
            return
        is_joined = at.word.keyword in ("plus", "and")
        for match in self._later.read(at.after() if is_joined else at):
            # A plain number is a part only if it has a type of its own, or a word that joins it on.
            is_bare = match.value.lstrip("+-").isdecimal() and not is_joined and at.word.keyword != "+"
            if not match.value.startswith("-") and (not is_bare or at.moved_to(match.end).look_up(_types(at.rules))):
                if len(parts) >= damage.MAX_PARTS:
                    raise Refusal(f"Damage can have at most {damage.MAX_PARTS} parts.")
                yield match.giving(f"{value} + {match.value.removeprefix('+')}", SLIGHT * is_joined)

    def more_options(self, at: Context[Setting], value: str) -> list[str]:
        return [] if not value or damage.parts_of(value)[-1].type else list(at.rules.damage.types)

    def more_what(self, at: Context[Setting], value: str) -> list[str]:
        return ["a type of damage"] if self.more_options(at, value) else []

    def missed(self, at: Cursor[Setting]) -> Refusal:
        return self._first.missed(at) if at.word.is_plain else super().missed(at)

    def write(self, value: str, pen: Pen[Setting]) -> str:
        return quoted(value) if " " in value and (pen.careful or "force" in value) else value

    def ask(self, at: Asking[Setting]) -> str | None:
        amount = at.but(hint=at.hint or "5 or 2d6").text()
        if at.is_folded and not amount:
            return None
        types = ((Option(each, plain_label(each)), each) for each in at.rules.damage.types)
        kind = at.part("type", "Type of damage").choice(types, "Any")
        return at.read(self, amount and f"{amount} {kind or ''}")


def _has_a_type_in_it(at: Cursor[Setting]) -> bool:
    """As in damage="1d6 force", where the quotes settle what force is."""
    words = at.word.text.split() if at.word.is_quoted else []
    return bool(words[1:]) and not damage.is_a_word(words[0]) and any(map(damage.is_a_word, words))


@once_per_ruleset
def _check_picks(rules: Ruleset) -> dict[bool, list[Pick[str]]]:
    """Every check as a choice in a dialog, by whether the saves come first."""

    def picks(saves_first: bool) -> list[Pick[str]]:
        keys = dict.fromkeys([*(rules.groups.get(SAVES, ()) if saves_first else ()), *rollables(rules)])
        meant = dict.fromkeys(pick_check(rules, key.replace(" ", "/"), saves_first) for key in keys)
        return [(Option(key, check_label(rules, named_check(rules, key))), key) for key in meant]

    return {saves_first: picks(saves_first) for saves_first in (False, True)}


class CheckNamed(Kind[Setting, str]):
    """A check as the ruleset refers to it, such as reflex or resist/wis."""

    usage, what = "CHECK", "a check"

    def __init__(self, saves_first: bool = False) -> None:
        """With `saves_first`, an ability stands for the save that uses it."""
        self._saves_first = saves_first

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if at.word.is_plain:
            yield at.match(pick_check(at.rules, at.word.text, self._saves_first))

    def options(self, at: Context[Setting]) -> list[str]:
        return list(rollables(at.rules))

    def write(self, value: str, pen: Pen[Setting]) -> str:
        return value.replace(" ", "/")

    def picks(self, at: Context[Setting]) -> list[Pick[str]]:
        return list(_check_picks(at.rules)[self._saves_first])


class Qualities(Scattered[Setting, str]):
    """What a blow counts as against damage reduction, such as silver. Each is a word of its own."""

    usage, what = "QUALITY", "a quality of a weapon"

    def more(self, at: Cursor[Setting], value: tuple[str, ...]) -> Iterable[Match[tuple[str, ...]]]:
        word = at.word.keyword
        return [at.match(tuple(dict.fromkeys((*value, word))))] if word in at.rules.damage.qualities else ()

    def options(self, at: Context[Setting]) -> Iterable[str]:
        return at.rules.damage.qualities

    def write(self, value: tuple[str, ...], pen: Pen[Setting]) -> str:
        return " ".join(value)

    def ask(self, at: Asking[Setting]) -> tuple[str, ...] | None:
        return at.several((Option(each, plain_label(each)), each) for each in self.options(at)) or None
