"""The kind of parameter for the FIELD=VALUE words of a sheet. `game/characters/editing.py` applies them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Annotated

from session_tui.commands.parameters.sheet_controls import SheetControls
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.characters import fields
from session_tui.game.characters.editing import TypedField
from session_tui.game.goods.coins import read_coins
from session_tui.game.sheets.field_table import choices_for, field_for, sheet_fields
from session_tui.grammar.asking import Asking
from session_tui.grammar.declaring import ANYWHERE, Label
from session_tui.grammar.fit import BARE_KEY, SHAPE, SLIGHT, START, Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.kinds import Scattered, Signed
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context
from session_tui.grammar.words import text_of, unspaced
from session_tui.quoting import quoted
from session_tui.rules.model import Ruleset, once_per_ruleset
from session_tui.text import plain_signs

MAX_PURSE_WORDS = 24
MAX_KEY_WORDS = 3
_BONUS = Signed()
_NEEDS_NO_QUOTES = re.compile(r"[\w/:+-]+(?:,[\w/:+-]+)*")
_AN_AMOUNT = re.compile("[+-]?d?[0-9]")


@once_per_ruleset
def _bare_keys(rules: Ruleset) -> Lexicon[str]:
    """The fields that can do without an equals sign: all but those that take any text."""
    keys = [
        key
        for key, each in sheet_fields(rules).items()
        if each.kind != "text" or each.choices or key in ("purse", "class")
    ]
    return Lexicon(((key, key) for key in keys), (alias for alias in fields.field_aliases(rules) if alias[1] in keys))


class FieldWords(Scattered[Scope, TypedField]):
    """Any number of FIELD=VALUE words, which can stand among the command's others. Its own keys are left to it."""

    usage, what = "FIELD=VALUE...", "a FIELD=VALUE"

    def __init__(self, with_bonus: bool = False) -> None:
        """`with_bonus`, a bare +2 stands for bonus=+2."""
        self._with_bonus = with_bonus
        if with_bonus:
            self.usage, self.what = "+M|FIELD=VALUE...", "a bonus such as +2 or a FIELD=VALUE"

    def more(self, at: Cursor[Scope], value: tuple[TypedField, ...]) -> Iterator[Match[tuple[TypedField, ...]]]:
        for match in (*self._one(at), *self._spelt_out(at, is_first=not value)):
            same = next((each for each in value if each.key == match.value.key), None)
            if same and (same != match.value or same.is_signed):
                raise Refusal(f"{same.key}= is given twice.")
            yield match.giving(value if same else (*value, match.value))

    def _one(self, at: Cursor[Scope]) -> Iterator[Match[TypedField]]:
        if at.word.key and at.word.key not in at.keys:
            key = at.scope.once((FieldWords, at.word.key), lambda: fields.pick_field(at.rules, at.word.key))
            match = _with_value(at.after(), key, at.word.sign)
            # The whole key of another command comes first, as a task's for= does before forgery-kit=.
            yield match.giving(match.value, START if key != at.word.key and key.startswith(at.word.key) else 0)
        elif self._with_bonus:
            yield from (match.giving(TypedField("bonus", f"{match.value:+}")) for match in _BONUS.read(at))

    def _spelt_out(self, at: Cursor[Scope], is_first: bool) -> Iterator[Match[TypedField]]:
        """As in `level 3` and `close combat=3`. The key is whole, and with no = the value is of the field's sort."""
        said = ""
        for count in range(1, MAX_KEY_WORDS + 1):
            word, following = at.peek(count - 1), at.peek(count)
            if not (word.keyword or (said and word.key)) or at.word.keyword in at.keys:
                return
            said += word.key or word.keyword
            if (hit := _bare_keys(at.rules).whole(said)) and len(hit.found) == 1:
                field, rest = sheet_fields(at.rules)[next(iter(hit.found))], at.moved_to(at.index + count)
                is_of_its_sort = not field.is_number or _AN_AMOUNT.match(plain_signs(following.text))
                # In `npc animated armor +4`, the number is the bonus.
                is_the_bonus = self._with_bonus and is_first and following.sign
                if word.key or (following.is_plain and is_of_its_sort and not is_the_bonus):
                    match = _with_value(rest, field.key, word.sign if word.key else "")
                    yield from [match.giving(match.value, BARE_KEY)] if match.value.text else ()
            if word.key:
                return

    def more_options(self, at: Context[Scope], value: tuple[TypedField, ...]) -> Iterable[str]:
        given, is_gm = {each.key for each in value}, at.scope.seat.is_gm
        offered = (each for each in sheet_fields(at.rules).values() if each.section != "checks")
        return (f"{each.key}=" for each in offered if each.key not in given and (is_gm or each.seen_by == "players"))

    def more_what(self, at: Context[Scope], value: tuple[TypedField, ...]) -> Iterable[str]:
        return [self.what]

    def write(self, value: tuple[TypedField, ...], pen: Pen[Scope]) -> str:
        return " ".join(map(_written, value))

    def ask(self, at: Asking[Scope]) -> tuple[TypedField, ...] | None:
        return tuple(SheetControls(at, self._with_bonus).changes()) or None


def _with_value(at: Cursor[Scope], key: str, sign: str) -> Match[TypedField]:
    """The field whose value begins here. `sign` is the one before its equals sign."""
    end = _end_of_value(at, key)
    words, text = at.words[at.index : end], text_of(at.words[at.index : end])
    if end == len(at.words) and (not words or words[-1].raw == ",") and (field := field_for(at.rules, key)):
        at.reading.expect(at, lambda: choices_for(at.rules, field))
    if words and end < len(at.words) and at.words[end].keyword.isalpha() and key in ("spells", "weapons"):
        at.moved_to(end).fail(Refusal(f'A list with spaces in its names needs quotes, as in {key}="A B, C".'))
    if sign:
        return Match(TypedField(key, sign + text, is_signed=True, is_change=True), end, SHAPE)
    is_signed = bool(words) and plain_signs(words[0].raw).startswith(("+", "-"))
    return Match(TypedField(key, text, is_signed), end, SHAPE if words else SLIGHT)


def _end_of_value(at: Cursor[Scope], key: str) -> int:
    """A value ends at a space, unless a comma joins more to it or it is a purse, which is shown with spaces."""
    words, end = at.words, at.index
    while end < len(words):
        word, before = words[end], words[end - 1]
        is_wanted = (end == at.index or before.raw == ",") and word.is_plain and word.keyword not in at.keywords
        if not (is_wanted or word.raw == "," or word.start == before.end):
            break
        end = unspaced(words, end)
    more = takewhile(lambda word: not word.key, words[end : end + MAX_PURSE_WORDS] if key == "purse" else ())
    for longer in range(end + len(list(more)), end, -1):
        with suppress(Refusal):
            read_coins(at.rules, text_of(words[at.index : longer]))
            return longer
    return end


def _written(field: TypedField) -> str:
    sign, text = (field.text[0], field.text[1:]) if field.is_signed else ("", field.text)
    is_plain = _NEEDS_NO_QUOTES.fullmatch(text) and text[0] not in "+-"
    return f"{field.key}{f'{sign}=' if field.is_change else f'={sign}'}{text if is_plain else quoted(text)}"


SheetFields = Annotated[tuple[TypedField, ...], FieldWords(), ANYWHERE, Label(up_front=True)]
NpcFields = Annotated[tuple[TypedField, ...], FieldWords(with_bonus=True), ANYWHERE, Label(up_front=True)]
"""The same for an improvised NPC or a bestiary entry, where +2 is its bonus."""
