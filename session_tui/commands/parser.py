"""Turning a line into a command, and a command into a line. Text is one way to make a command, and nothing is run."""

from collections.abc import Iterator
from contextlib import suppress

from session_tui import names
from session_tui.commands import forms
from session_tui.commands.command import Command
from session_tui.commands.pointers import is_another_word_for, verbs_for
from session_tui.commands.registry import SECTIONS, VERBS
from session_tui.commands.scope import Scope
from session_tui.commands.verb_info import is_allowed
from session_tui.errors import Astray, Incomplete, Refusal
from session_tui.game.seat import Seat
from session_tui.grammar.fit import OWN, SLIGHT, START, WHOLE
from session_tui.grammar.kind import Cursor
from session_tui.grammar.reading import TooMuch, best_reading
from session_tui.grammar.search import Search, TooManySteps, Trail
from session_tui.grammar.words import MAX_LINE, NO_WORD, split
from session_tui.grammar.writing import written
from session_tui.structs import replace
from session_tui.text import clean, listed

MAX_WORDS_TO_A_VERB = 2
AFTER_A_NAME = "a skill, a condition, an attack or spell, damage such as -7, coins such as +20cp, or a command"


def parse(line: str, scope: Scope) -> Command:
    """The command that a line means to this seat."""
    return LineReader(line, scope).command()


def line_for(command: Command, scope: Scope) -> str:
    """A line that is read as this command, with no more quotes than it needs."""
    plain = written(command, scope)
    with suppress(Refusal):
        if parse(plain, scope) == command:
            return plain
    return written(command, scope, careful=True)


def not_allowed(command: type[Command], seat: Seat) -> Refusal:
    where = " at the host's own keyboard" if seat.is_gm else ""
    watching = "This seat only watches." if seat.role == "watcher" else ""
    return Refusal(watching or f"Only the GM{where} can use {command.opening}.")


class LineReader:
    """One line, and what is known of it even if it is refused."""

    def __init__(self, line: str, scope: Scope) -> None:
        if len(line) > MAX_LINE:
            raise Refusal(f"A line can have at most {MAX_LINE:,} characters.")
        self._line, self._scope = clean(line).lstrip(" \ufeff"), scope
        scope.sections = SECTIONS
        self._words = split(self._line)
        self._first = self._words[0] if self._words else NO_WORD
        self._search = Search(self._line, self._words, scope, self._first.keyword in VERBS)
        self._search.after_a_subject = "" if self._search.opens_with_a_verb else AFTER_A_NAME
        self._barred: type[Command] | None = None
        """A command that the line spells out, and that this seat cannot use."""
        self.taken_for: type[Command] | None = None

    def command(self) -> Command:
        if not self._words:
            raise Incomplete("Give a command.")
        starts = list(self._starts())
        if self._barred and not starts:
            raise not_allowed(self._barred, self._scope.seat)
        try:
            command = best_reading(self._search, starts)
        except TooMuch:
            raise
        except Refusal as refusal:
            raise self._refusal(refusal) from None
        assert isinstance(command, Command)
        self.taken_for = type(command)
        if self._has_open_quotes and not command.declared.free_text:
            raise Incomplete("Close the quotes.")
        return command

    def options(self) -> list[str]:
        """The words that could follow, likeliest first. One that ends in = is a key."""
        try:
            return self._search.options(self._starts())
        except TooManySteps:
            return []

    @property
    def understood(self) -> int:
        """How many words the best reading took before it failed."""
        return min(len(self._words), self._search.failures[0].index) if self._search.failures else 0

    @property
    def is_not_understood(self) -> bool:
        """Whether it failed at a word that fitted nothing, and not by a rule that some parameter has."""
        return not any(each.refusal for each in self._search.failures)

    @property
    def is_loose(self) -> bool:
        """Whether its reading took some word for the user's own, or for a key, and so would take almost any."""
        return self._search.cost >= OWN

    @property
    def _has_open_quotes(self) -> bool:
        return bool(self._words[-1].raw.count('"') % 2)

    def _verbs_meant(self) -> dict[str, str]:
        """The verbs that the first word is, or is the start of."""
        if verb := VERBS.get(self._first.keyword):
            return {verb.name: verb.name}
        word = self._first.keyword
        initial = names.fold(word)[:1] if word[:1].isalpha() else ""
        allowed = ((name, verb.name) for name, verb in VERBS.items() if name[0] == initial and self._may_use(name))
        return names.matches_from_start(word, allowed)

    def _may_use(self, verb: str) -> bool:
        return VERBS[verb].allows(self._scope.seat, self._scope.has_folder)

    def _words_spelt(self, command: type[Command]) -> int:
        """How many fixed words the command has, if the line goes on with those after its verb. Otherwise 0."""
        fixed = command.declared.words
        return len(fixed) if tuple(word.keyword for word in self._words[1 : len(fixed)]) == fixed[1:] else 0

    def _starts(self) -> Iterator[Trail]:
        seat, verbs = self._scope.seat, list(self._verbs_meant())
        cost = WHOLE if self._search.opens_with_a_verb else START + SLIGHT
        trails = list(forms.after_verb(verbs[0], cost)) if len(verbs) == 1 else []
        # In `rename page Letter`, page is a word of the command, and is short for no character's name.
        # A line that ends there can name one, unless those words are a whole command, as `remove fallen` is.
        spelt = ((each, self._words_spelt(forms.command_of(each.form))) for each in trails)
        longer = [each for each, n in spelt if n > 1 and (self._words[n:] or _needs_no_more(each, n))]
        for trail in longer or trails:
            command = forms.command_of(trail.form)
            if is_allowed(command.declared.access, seat, self._scope.has_folder):
                yield trail
            elif self._words_spelt(command):
                self._barred = command
                if self._may_use(verbs[0]):  # The verb's other commands would only say that a word is stray.
                    yield replace(trail, cost=forms.BARRED + cost, is_barred=True)
        if not self._search.opens_with_a_verb or self._could_open_otherwise():
            yield from forms.without_verb(self._words, seat)

    def _could_open_otherwise(self) -> bool:
        """Whether a verb could also begin a name or a word of the game. Most cannot, which spares the short forms."""
        scope, rules, word = self._scope, self._scope.rules, self._first.keyword
        if not scope.seat.is_gm or word in rules.actions.kinds or word in rules.rests:
            return True
        return any(names.fold(who.name).startswith(word) for who in scope.known.characters.values())

    def _refusal(self, refusal: Refusal) -> Refusal:
        failures = sorted(self._search.failures, key=lambda each: each.at.trail.cost)
        reached = failures[0].index if failures else 0
        if self._barred and reached <= len(self._barred.declared.words):
            return not_allowed(self._barred, self._scope.seat)
        if not reached and not any(each.refusal for each in failures):
            return self._unknown_opening()
        meant = list(
            dict.fromkeys(
                _command_at(each.at) for each in failures if each.at.trail.cost < failures[0].at.trail.cost + START
            )
        )
        if meant and len({each.declared.words[0] for each in meant}) == 1:
            self.taken_for = meant[0]
        is_free_text = self.taken_for is not None and self.taken_for.declared.free_text
        if self._has_open_quotes and not is_free_text:
            return Incomplete("Close the quotes.")
        is_astray = self.is_not_understood and not (refusal.lines or isinstance(refusal, Incomplete))
        pointer = self._pointer() if is_astray else ""
        return Astray(str(refusal), refusal.additions, advice=pointer) if pointer else refusal

    def verbs_that_fit(self) -> list[str]:
        """For a line that failed where its verb could stand: the verbs whose help has its words."""
        reached, seat = self.understood, self._scope.seat
        if reached > MAX_WORDS_TO_A_VERB:
            return []
        if not self._search.opens_with_a_verb:
            found = verbs_for(self._words[reached:], seat)
            return [each for each in found if not reached or is_another_word_for(self._words[reached], each)]
        # Beside a verb, only the usual word for another counts: `roll initiative`, or give where item is meant.
        words = self._words[1:2] if reached == 1 else self._words[:1]
        found = [each for each in verbs_for(words, seat) if is_another_word_for(words[0], each)]
        return [each for each in found if each != self._first.keyword]

    def _pointer(self) -> str:
        verbs = self.verbs_that_fit()
        return f"See {listed((f'help {verb}' for verb in verbs), 'or')}." if verbs else ""

    def _unknown_opening(self) -> Refusal:
        word, seat = self._first, self._scope.seat
        if verbs := self._verbs_meant():
            return Incomplete(f"“{word.text}” could be {listed(verbs.values(), 'or')}. Type more of it.")
        known = [*(name for name, verb in VERBS.items() if verb.allows(seat, self._scope.has_folder))]
        known += [who.name for who in self._scope.known.characters.values() if who.name[:1].lower() in word.keyword[:2]]
        is_a_word = any(is_another_word_for(word, verb) for verb in self.verbs_that_fit())
        near = None if is_a_word else names.nearest(word.text, known)
        mended = (f'"{near}"' if " " in near else near) + self._line[word.end :] if near else ""
        is_likely = near not in (None, word.text) and _makes_sense(mended, self._scope)
        cause = f"There is no command or character “{word.text}”."
        if is_likely:
            return Refusal(f"{cause} Did you mean {near}?", lines=[mended])
        return Astray(cause, advice=self._pointer() or "Type help for the commands.")


def _makes_sense(line: str, scope: Scope) -> bool:
    """Whether a line is a command, or the beginning of one."""
    try:
        parse(line, scope)
    except Refusal as refusal:
        return isinstance(refusal, Incomplete)
    return True


def _needs_no_more(trail: Trail, spelt: int) -> bool:
    return not any(each.is_required for each in trail.form.placed[spelt:])


def _command_at(at: Cursor[Scope]) -> type[Command]:
    """The command of the whole line, though the cursor may be within a nested one."""
    while isinstance(at.outer, Cursor):
        at = at.outer
    return forms.command_of(at.trail.form)
