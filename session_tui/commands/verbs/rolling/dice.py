"""The command for plain dice."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Annotated, Self

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.people import SomeCharacters
from session_tui.commands.parameters.skills import SKILL
from session_tui.commands.scope import Scope
from session_tui.dice.model import Dice
from session_tui.dice.notation import NOTATION_WORD, looks_like_dice, parse_dice
from session_tui.dice.odds import mean
from session_tui.errors import Incomplete, Refusal
from session_tui.game.deeds.model import Addend, Deed, plain_sum
from session_tui.grammar.declaring import Form, Label
from session_tui.grammar.fit import OWN, SHAPE, Match
from session_tui.grammar.kind import Cursor, Kind
from session_tui.grammar.own_words import asks_for_secrecy
from session_tui.grammar.words import Word, split, text_of
from session_tui.structs import replace

_ROLLERS = SomeCharacters()


class LabelledDice(Kind[Scope, str]):
    """Dice with labels among them, as they were typed. The line's general words, such as secret, can interrupt them."""

    usage, what = "DICE [LABEL]", "dice, such as 2d6+1"

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        if not self.is_meant(at):
            return ()
        if at.word.is_quoted and not any(looks_like_dice(word.keyword) for word in at.rest()):
            return [at.match(at.word.text, cost=SHAPE)] if looks_like_dice(at.word.text) else self.more(at, "")
        return self.more(at, "")

    def is_meant(self, at: Cursor[Scope]) -> bool:
        """Labels alone are no roll. After a name or a skill, dice with a sign are a bonus to a check."""
        if not at.word.text[:1].isalpha():
            return True
        dice = [word for word in at.rest() if looks_like_dice(word.text) or word.keyword == "d"]
        return any(not word.sign for word in dice) or bool(dice and not at.read(SKILL) and not at.read(_ROLLERS))

    def more(self, at: Cursor[Scope], value: str) -> Iterator[Match[str]]:
        run = list(takewhile(lambda word: word.key in ("", "ro") and word.keyword not in at.keywords, at.rest()))
        if run:
            labels = sum(not NOTATION_WORD.fullmatch(word.keyword) for word in run)
            text = text_of(word._replace(text=word.raw) for word in run)
            yield at.match(f"{value} {text}".strip(), len(run), SHAPE + OWN * labels)


class OpeningDice(LabelledDice):
    """The same at the head of a line, where the dice must come before any label."""

    def is_meant(self, at: Cursor[Scope]) -> bool:
        text = at.word.keyword + (at.peek().keyword if at.word.keyword.isdecimal() else "")
        return looks_like_dice(text) and not at.word.sign and (text[0] in "(d" or text[0].isdecimal())


def _refuse_a_slip_for_secret(words: Sequence[Word]) -> None:
    """As a label, it would show the roll to everyone."""
    for word in words:
        if asks_for_secrecy(word) or word.keyword in ("gm", "dm") or names.nearest(word.keyword, ["secret"], 0.8):
            raise Refusal(f"Did you mean secret? If “{word.text}” is a label, put it in quotes.")


def _forecast(dice: Dice) -> str:
    top = "up" if any(each.explodes for each in dice.handfuls) else f"to {dice.highest:,}"
    text = f"{dice.text}: from {dice.lowest:,} {top}"
    with suppress(Refusal):  # Dice that are too many to count can still be rolled.
        text += f", {float(mean(dice)):,.1f}".removesuffix(".0") + " on average"
    return text


@verb("roll", "roll 4d6kh3+2", Form("{dice}", dice=OpeningDice()), access="players", aliases=("r",), secret=True)
class ThrowDice(Command, frozen=True, kw_only=True):
    """Roll plain dice, with spaces and labels anywhere.

    kh and kl keep the highest or lowest, and dh and dl drop them. ! explodes, and ro1 rerolls each 1 once. * or x
    multiplies, / divides and rounds down, and brackets group. With a skill in place of dice, it is a check.
    """

    dice: Annotated[str, LabelledDice(), Label(hint="2d6+1")]

    def settled(self, scope: Scope) -> Self:
        _refuse_a_slip_for_secret(split(self.dice))
        text = parse_dice(self.dice, labelled=True).text
        if (number := text.lstrip("+-")).isdecimal():
            example = f"d{number} or {number}d6" if number == text else f"d20{text}"
            raise Incomplete(f"{text} is a number. Give dice, such as {example}.")
        return self

    def run(self, call: Call) -> None:
        tx, dice = call.tx, parse_dice(self.dice, labelled=True)
        if call.previewing:
            call.forecast(_forecast(dice))
        thrown = tx.cup.throw_or_take_total(dice, call.seat.character)
        parts = tuple(Addend(label, total) for label, total in thrown.terms) if dice.labels[1:] else ()
        rolled = replace(plain_sum(thrown, dice.text), terms=parts)
        tx.record(Deed("rolled", tx.actor(call.seat.character), names=tuple(dice.labels), roll=rolled))
        terms = [{"label": label, "total": total} for label, total in thrown.terms]
        call.reply.extra |= {"total": thrown.total, "dice": thrown.faces, "terms": terms}
