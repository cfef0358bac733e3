"""Running a line against a draft of the state. Nothing here saves anything."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from session_tui.commands.call import Call, is_someone
from session_tui.commands.parsing.phrases import tightened, with_names_whole
from session_tui.commands.parsing.words import MAX_LINE, Expected, Word, Words, split
from session_tui.commands.registry import SECTIONS, VERBS
from session_tui.commands.services import Services
from session_tui.commands.shorthand import ALSO_CHECKS, readings
from session_tui.commands.verb import Verb
from session_tui.dice.cup import Chance, Cup, Typed, middle_face
from session_tui.dice.notation import MAX_DICE
from session_tui.errors import Incomplete, Missing, Refusal
from session_tui.game.combat import turns
from session_tui.game.harm import moments
from session_tui.game.powers import using
from session_tui.game.readers import whole_number
from session_tui.game.requests import additions, costs
from session_tui.game.seat import GM, Seat
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import clean
from session_tui.views.known import known_state

MAX_LOOSE_WORDS = 40
_FLAGS = ("force", "secret")


@dataclass
class Interpreter:
    """Finds the verb that a line means and runs it, for a preview as for a real command."""

    services: Services
    seat: Seat
    chance: Chance
    previewing: bool = False
    expected: Expected | None = None
    on_progress: Callable[[float], None] | None = None
    verb: Verb | None = None
    """The verb that the line was taken for, even if it was then refused."""

    def run(self, line: str) -> Call:
        """The first reading that works, or else the refusal of the likeliest."""
        if len(line) > MAX_LINE:
            raise Refusal(f"A line can have at most {MAX_LINE:,} characters.")
        line = clean(line).lstrip(" \ufeff")
        state, rules = self.services.campaign.head.state, self.services.rules
        if self.seat.role == "player" and self.seat.character not in state.characters:
            raise Refusal("Your character is no longer in this game.")
        if not split(line):
            raise Incomplete("Give a command.")
        if self._is_players_own_roll and any(word.key in ("die", "total") for word in split(line)):
            # Which rolls come about can depend on secrets, so their dice are judged by what the player knows.
            replace(self, chance=middle_face, previewing=True).run(line)
        known = known_state(state, rules, self.seat)
        whole, is_numbered = self._with_names_whole(line, known)
        try:
            return self._run_loosely(whole, state, known)
        except Incomplete:
            if not is_numbered:
                raise
            # In `damage goblin 2`, the number is all that there is for an amount.
            with suppress(Refusal):
                return self._run_as_typed(line, state, known)
            raise

    @property
    def _is_players_own_roll(self) -> bool:
        return not self.seat.is_gm and not self.previewing

    def _with_names_whole(self, line: str, known: State) -> tuple[str, bool]:
        """The line with quotes around names of several words, and whether one of them ends in a number.

        Otherwise the end of such a name could pass for an amount, a title or a message.
        """
        first = 1 if split(line)[0].keyword in VERBS else 0
        whole, is_numbered = with_names_whole(line, known, range(first, MAX_LOOSE_WORDS))
        if whole == line:
            return whole, is_numbered
        verb, _ = next(readings(whole, known, self.services.rules, self.seat))
        if verb.free_text and verb.first == "character":
            return with_names_whole(line, known, range(first, 2))
        return (line, False) if _is_literal(verb) else (whole, is_numbered)

    def _run_loosely(self, line: str, state: State, known: State) -> Call:
        """If the line is refused as it stands, try it again with its phrases closed up."""
        try:
            return self._run_as_typed(line, state, known)
        except Refusal:
            if (self.verb and _is_literal(self.verb)) or line.count(" ") > MAX_LOOSE_WORDS:
                raise
            tight = tightened(line, known, self.services.rules)
            # In `every day`, the verb must not become half of a skill's word.
            is_verb_lost = split(line)[0].keyword in VERBS and self.seat.is_gm and not _begins_well(tight, known)
            if is_verb_lost or tight.split() == line.split():
                raise
            return self._run_as_typed(tight, state, known)

    def _run_as_typed(self, line: str, state: State, known: State) -> Call:
        failures: list[tuple[Verb, Refusal]] = []
        for verb, text in readings(line, known, self.services.rules, self.seat):
            self.verb = verb
            for flags_from in self._flag_starts(verb, text, known):
                try:
                    return self._follow(self._run(verb, text, flags_from, known if self.previewing else state, known))
                except Refusal as refusal:
                    failures.append((self.verb, refusal))
        own = [each for each in failures if each[0].name in ALSO_CHECKS and not isinstance(failures[0][1], Incomplete)]
        self.verb, first_refusal = (own or failures)[0]
        raise first_refusal

    def _flag_starts(self, verb: Verb, text: str, known: State) -> list[int]:
        """From which word on to look for force and secret. The first word may be a character of that name."""
        words = [] if verb.free_text else split(text)
        if words and words[0].keyword in _FLAGS:
            is_name = words[0].spells(who.name for who in known.characters.values())
            return [0, 1] if is_name or verb.first in ("new name", "title") else [0]
        return [0]

    def _follow(self, call: Call) -> Call:
        """The call itself or, after `as`, the one that it hands to another seat."""
        if call.handover is None:
            return call
        seat, line = call.handover
        other = replace(self, seat=seat)
        try:
            return other.run(line)
        finally:
            self.verb = other.verb or self.verb

    def _run(self, verb: Verb, text: str, flags_from: int, state: State, known: State) -> Call:
        seat = self.seat
        if not verb.allows(seat):
            where = " at the host's own keyboard" if verb.access == "local" and seat.is_gm else ""
            watching = "This seat only watches." if seat.role == "watcher" else ""
            raise Refusal(watching or f"Only the GM{where} can use {verb.name}.")
        typed = split(text)
        own = self.services.rules.damage.types if verb.typed_damage else ()
        general = [] if verb.free_text else [w for w in typed[flags_from:] if _is_general(w) and w.keyword not in own]
        if not verb.free_text and any(word.raw.count('"') % 2 for word in typed):
            raise Incomplete("Close the quotes.")
        tx = Transaction(
            state.draft(),
            self.services.rules,
            Cup(self.chance),
            seat,
            previewing=self.previewing,
            present=self.services.present,
            on_progress=self.on_progress,
            unshelve=self.services.campaign.unshelve,
            binder=self.services.binder,
        )
        words = Words(text, [word for word in typed if word not in general], self.expected)
        call = Call(tx, words, known, self.services, SECTIONS)
        self._apply_general(call, verb, Words(text, general, None))
        try:
            verb.run(call)
            words.finish()
        except Refusal as refusal:
            if tx.missing and not self.previewing and not isinstance(refusal, Missing):
                raise Missing(f"{refusal} {tx.missing}") from None
            raise
        if not verb.free_text and seat.is_gm:
            words.offer(["secret"] if verb.secret else [])
        if tx.rolls:
            words.offer_values("die")
        if call.reverses is None:
            using.land_castings(tx, state)
            additions.tell(tx)
            costs.attach(tx, state)
            moments.settle(tx)
            turns.settle_shown_turn(tx.state)
        if tx.missing and tx.state != state:
            raise Missing(tx.missing)
        call.when_sent.append(lambda _: _warn_of_unused_dice(tx))
        return call

    def _apply_general(self, call: Call, verb: Verb, general: Words) -> None:
        tx = call.tx
        tx.force, tx.secret = bool(general.flag("force")), bool(general.flag("secret"))
        if tx.force or tx.secret:
            call.require_gm("force" if tx.force else "secret")
        if tx.secret and not verb.secret:
            raise Refusal(f"{verb.name} cannot be kept secret. A check, roll, effect, task or contest can be.")
        given = general.remaining()
        faces, totals = (_typed_numbers(call, [word for word in given if word.key == key]) for key in ("die", "total"))
        tx.cup = Cup(self.chance, faces, totals, None if self.seat.is_gm else self.seat.character)
        tx.cup.lenient = self._is_players_own_roll


def _begins_well(line: str, known: State) -> bool:
    first = split(line)[0]
    return first.keyword in VERBS or is_someone(first, known, GM)


def _is_literal(verb: Verb) -> bool:
    """Free text and new names are kept as typed."""
    return verb.free_text or verb.first == "new name"


def _typed_numbers(call: Call, words: list[Word]) -> list[Typed]:
    """The values of die= or total=, each with its owner if it names one."""
    if any(not word.value.raw or word.raw.endswith(",") for word in words):
        raise Incomplete(f"Give a number after {words[0].key}=.")
    parts = [part for word in words for part in word.value.parts()]
    if len(parts) > MAX_DICE:
        raise Refusal(f"{words[0].key}= can give at most {MAX_DICE:,} dice.")
    numbers = []
    for part in parts:
        name, colon, number = part.raw.rpartition(":")
        owner = call.character(Word(name)).id if colon else None
        call.require_own([owner] if owner else [])
        numbers.append(Typed(whole_number(number, f"{words[0].key}="), owner))
    return numbers


def _is_general(word: Word) -> bool:
    """Whether it is one of the words that any line can have."""
    return word.keyword in _FLAGS or word.key in ("die", "total")


def _warn_of_unused_dice(tx: Transaction) -> None:
    for key, unused in (("die", tx.cup.faces), ("total", tx.cup.totals)):
        if unused:
            tx.warnings.append(f"No roll took {key}={','.join(str(each.number) for each in unused)}.")
