"""Help while a line is typed: what it would do, and how it could go on. Both come from running it on a draft."""

from msgspec import Struct

from session_tui import names
from session_tui.commands.interpreter import Interpreter
from session_tui.commands.parsing.skill_words import skill_options
from session_tui.commands.parsing.words import MAX_LINE, Expected, Word, is_blank, split
from session_tui.commands.registry import VERBS
from session_tui.commands.reply import Preview
from session_tui.commands.services import Services
from session_tui.dice.cup import middle_face
from session_tui.errors import Incomplete, Refusal
from session_tui.game.requests.model import Proposal
from session_tui.game.seat import Seat
from session_tui.quoting import quoted
from session_tui.views.known import known_state
from session_tui.views.log import alerts
from session_tui.views.narrator import telling

MAX_COMPLETIONS = 60


class Completion(Struct, frozen=True):
    label: str
    line: str
    """The whole line with this completion in place."""
    hint: str = ""


def preview(services: Services, seat: Seat, line: str) -> Preview:
    if is_blank(line):
        return Preview()
    interpreter = Interpreter(services, seat, middle_face, previewing=True)
    try:
        call = interpreter.run(line)
    except Refusal as refusal:
        usage = interpreter.verb.usage if interpreter.verb else ""
        return Preview(error=str(refusal), incomplete=isinstance(refusal, Incomplete), usage=usage)
    tx, verb = call.tx, interpreter.verb
    assert verb is not None
    # Lines that came of stand-in dice would pass for a prediction.
    certain = [] if tx.cup.used_chance else telling.texts(tx.deeds, tx.seat)
    lines = tx.forecasts or certain or call.reply.text or [verb.summary]
    if tx.cup.assigned:
        lines = [*lines, ", ".join(f"{face} for {purpose}" for purpose, face in tx.cup.assigned)]
    gone = [
        key for key, each in call.known.requests.items() if isinstance(each, Proposal) and key not in tx.state.requests
    ]
    return Preview(
        lines=lines,
        usage=verb.usage,
        proposals=gone,
        warnings=[*tx.warnings, *alerts(tx.alerts, tx.seat)],
        plans=call.reply.plans,
        extra=call.reply.extra,
    )


def _as_one_word(text: str) -> str:
    needs_quotes = any(character in text for character in ' ,*=()"') or text.startswith(("@", "#"))
    return quoted(text) if needs_quotes else text


def _expected_after(services: Services, seat: Seat, head: str) -> tuple[Expected, dict[str, str]]:
    """What may follow the head of a line, and hints for some of it."""
    expected = Expected()
    words = split(head)
    if len(words) == 2 and words[0].keyword == "as" and seat.is_gm:
        expected.words += [name for name, verb in VERBS.items() if name == verb.name and verb.allows(Seat("player"))]
    elif words:
        try:
            Interpreter(services, seat, middle_face, previewing=True, expected=expected).run(head)
        except Refusal as refusal:  # The keys that it asks for come first.
            expected.words[:0] = [key for key in refusal.suggestions if key.endswith("=")]
    else:
        verbs = {name: verb.summary for name, verb in VERBS.items() if name == verb.name and verb.allows(seat)}
        known = known_state(services.campaign.head.state, services.rules, seat)
        expected.words += [*(who.name for who in known.characters.values()), *verbs]
        expected.words += skill_options(services.rules) if seat.role == "player" else []
        return expected, verbs
    return expected, {}


def _fits(partial: Word, option: str) -> bool:
    stem, number = names.split_number(partial.text)
    return names.fold(option).startswith(names.fold(partial.text)) or (
        bool(number and stem) and names.fold(option).startswith(stem) and names.split_number(option)[1] == number
    )


def complete(services: Services, seat: Seat, line: str) -> list[Completion]:
    """The ways to finish the line's last word, or to add one after a space."""
    if len(line) > MAX_LINE:
        return []
    words = split(line)
    is_open = bool(words) and words[-1].start + len(words[-1].raw) == len(line)
    partial = words[-1] if is_open else Word("", len(line))
    expected, hints = _expected_after(services, seat, line[: partial.start])
    keys = [f"{key}=" for key in expected.values]
    options = [*expected.words, *keys]
    if partial.key:
        options, partial, keys = expected.values.get(partial.key, []), partial.value, []
    if "," in partial.raw:
        ends_in_comma = partial.raw.endswith(",") and partial.raw.count('"') % 2 == 0
        partial = Word("", len(line)) if ends_in_comma else partial.parts()[-1]
    used = {word.keyword for word in words[1:] if word.start < partial.start}
    fitting = [option for option in dict.fromkeys(options) if _fits(partial, option) and option not in used]
    if not fitting:
        later = (option for option in dict.fromkeys(options) if option not in used)
        fitting = [option for option in later if any(_fits(partial, tail) for tail in names.tails(option))]
    fitting.sort(key=lambda option: names.fold(option) != names.fold(partial.text))
    return [
        Completion(
            option,
            line[: partial.start] + (option if option in keys else _as_one_word(option) + " "),
            hints.get(option, ""),
        )
        for option in fitting[:MAX_COMPLETIONS]
    ]
