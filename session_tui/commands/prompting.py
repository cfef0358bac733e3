"""Help while a line is typed: what it would do, from running it on a draft, and how it could go on."""

from contextlib import suppress

from msgspec import Struct

from session_tui import names
from session_tui.commands.command import usage_of
from session_tui.commands.interpreter import Interpreter
from session_tui.commands.parameters.zones import MARK, who_is_meant
from session_tui.commands.parser import LineReader, parse
from session_tui.commands.registry import VERBS
from session_tui.commands.reply import Preview
from session_tui.commands.scope import scope_of
from session_tui.commands.services import Services
from session_tui.dice.cup import middle_face
from session_tui.errors import Incomplete, Refusal
from session_tui.game.model.requests import Proposal
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.grammar.words import MAX_LINE, Word, is_blank, split
from session_tui.quoting import quoted
from session_tui.views.log import alerts
from session_tui.views.narrator import telling

MAX_COMPLETIONS = 60


class Completion(Struct, frozen=True):
    """One way in which a line could go on."""

    label: str
    line: str
    """The whole line with this completion in place."""
    hint: str = ""


def preview(services: Services, seat: Seat, line: str) -> Preview:
    """What the line would do. It is run on a draft with stand-in dice."""
    if is_blank(line):
        return Preview()
    interpreter = Interpreter(services, seat, middle_face, previewing=True)
    try:
        call = interpreter.run(line)
    except Refusal as refusal:
        verb, usage = _verb_and_usage(interpreter)
        is_lacking = isinstance(refusal, Incomplete)
        return Preview(error=str(refusal), advice=[refusal.advice], incomplete=is_lacking, verb=verb, usage=usage)
    tx, (verb, usage) = call.tx, _verb_and_usage(interpreter)
    # Lines that came of stand-in dice would pass for a prediction.
    certain = [] if tx.cup.used_chance else telling.texts(tx.deeds, tx.seat)
    lines = tx.forecasts or certain or call.reply.text or [VERBS[verb].summary]
    if MARK in line and not certain and tx.state.zones:
        lines = [*lines, *who_is_meant(call.scope, split(line))]
    if tx.cup.assigned:
        lines = [*lines, ", ".join(f"{face} for {purpose}" for purpose, face in tx.cup.assigned)]
    waiting = (key for key, each in call.known.requests.items() if isinstance(each, Proposal))
    return Preview(
        lines=lines,
        advice=tx.advice,
        verb=verb,
        usage=usage,
        proposals=[key for key in waiting if key not in tx.state.requests],
        warnings=[*tx.warnings, *alerts(tx.alerts, tx.seat)],
    )


def _verb_and_usage(interpreter: Interpreter) -> tuple[str, str]:
    command = interpreter.taken_for
    return (command.declared.words[0], usage_of(command)) if command else ("", "")


class Completer:
    """The completions of one seat's lines. What may follow the finished words is worked out once for each word."""

    def __init__(self, services: Services, seat: Seat) -> None:
        self._services, self._seat = services, seat
        self._asked: tuple[str, bool, State] | None = None
        self._answer: tuple[list[str], dict[str, str]] = [], {}

    def complete(self, line: str) -> list[Completion]:
        """The ways to finish the line's last word, or to add one after a space."""
        if len(line) > MAX_LINE:
            return []
        words = split(line)
        is_open = bool(words) and words[-1].end == len(line) and words[-1].is_plain
        partial = words[-1] if is_open else Word(start=len(line))
        head = line[: partial.start]
        if (asked := (head, is_open, self._services.campaign.head.state)) != self._asked:
            self._answer = _options_after(self._services, self._seat, head, asks_what_is_lacking=not is_open)
            self._asked = asked
        options, hints = self._answer
        used = {word.keyword for word in words[1:] if word.start < partial.start}
        fitting = _fitting(partial, [option for option in dict.fromkeys(options) if option not in used])
        return [Completion(each, head + _as_typed(each), hints.get(each, "")) for each in fitting[:MAX_COMPLETIONS]]


def _fitting(partial: Word, options: list[str]) -> list[str]:
    fitting = [option for option in options if _fits(partial, option)]
    fitting = fitting or [option for option in options if any(_fits(partial, tail) for tail in names.tails(option))]
    return sorted(fitting, key=lambda option: names.fold(option) != names.fold(partial.text))


def _options_after(
    services: Services, seat: Seat, head: str, asks_what_is_lacking: bool
) -> tuple[list[str], dict[str, str]]:
    """What may follow the head of a line, and hints for some of it."""
    scope, words = scope_of(services, seat), split(head)
    if not words:
        verbs = {
            name: verb.summary
            for name, verb in VERBS.items()
            if name == verb.name and verb.allows(seat, scope.has_folder)
        }
        people = [who.name for who in scope.known.characters.values()]
        return [*people, *verbs, *(LineReader("", scope).options() if seat.role == "player" else ())], verbs
    if words[0].keyword == "as":
        from session_tui.commands.verbs.hosting.acting import ActAs

        with suppress(Refusal):
            if isinstance(acting := parse(f"{head} _", scope), ActAs):
                return _options_after(services, acting.seat, acting.line[:-1], asks_what_is_lacking)
    options = LineReader(head, scope).options()
    if asks_what_is_lacking and any(option.endswith("=") for option in options):
        try:
            Interpreter(services, seat, middle_face, previewing=True).run(head)
        except Refusal as refusal:  # The keys that it asks for come first.
            options[:0] = [key for key in refusal.additions if key in options and key.endswith("=")]
    return options, {}


def _as_typed(option: str) -> str:
    if option.endswith("=") and [word.raw for word in split(option) if word.key] == [option]:
        return option
    if option.startswith(MARK) and option[1:]:  # Everyone in a zone.
        return MARK + _as_typed(option[1:])
    needs_quotes = any(character in option for character in ' ,*=()"') or option.startswith(("@", "#"))
    return f"{quoted(option) if needs_quotes else option} "


def _fits(partial: Word, option: str) -> bool:
    stem, number = names.split_number(partial.text)
    return names.fold(option).startswith(names.fold(partial.text)) or (
        bool(number and stem) and names.fold(option).startswith(stem) and names.split_number(option)[1] == number
    )
