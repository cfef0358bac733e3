"""The kinds of parameter that give several sides of a contest, each a name and then the words of its check."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from session_tui.commands.parameters.check_words import CheckReader
from session_tui.commands.parameters.checks import CheckWords
from session_tui.commands.parameters.people import OneCharacter, people_picks
from session_tui.commands.parameters.skills import SKILL, bare_check
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.contests import MAX_SIDES
from session_tui.game.model.ids import CharacterId
from session_tui.grammar.asking import Asking
from session_tui.grammar.fit import SLIGHT, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.setting import Context

TOO_MANY_SIDES = f"A contest can have at most {MAX_SIDES} sides."
_CHECK = CheckWords()


class Entrant(NamedTuple):
    """One side, as a line gives it."""

    who: CharacterId
    check: Check


Entrants = tuple[Entrant, ...]


def words_for_a_side(check: Check) -> tuple[str, ...]:
    """What a refusal says can follow a side's skill."""
    return "a modifier such as +2", f"a word from “rules {check.skill}”"


class SidesInTurn(Kind[Scope, Entrants]):
    """Names, each with any skill and words after it. Without a skill, the words are for that side's usual one."""

    def __init__(
        self,
        person: OneCharacter,
        among: Callable[[Context[Scope]], Iterable[Character]],
        usual: Callable[[Context[Scope], CharacterId], Check],
        lead: str = "",
    ) -> None:
        """`among` gives those whom a dialog offers. `lead` is a word that comes before each name."""
        self._person, self._among, self._usual, self._lead = person, among, usual, lead
        self.usage = f"{lead} C [SKILL] [WORDS]..." if lead else "WHO WORDS..."
        self.what, self.keywords = f"{lead} and another side" if lead else "a side", (lead,) if lead else ()

    def read(self, at: Cursor[Scope]) -> Iterator[Match[Entrants]]:
        return self._another(at, ())

    def _another(self, at: Cursor[Scope], earlier: Entrants) -> Iterator[Match[Entrants]]:
        if self._lead and at.word.keyword != self._lead:
            return
        for person in at.after().need(self._person) if self._lead else at.read(self._person):
            if len(earlier) + 2 * bool(self._lead) >= MAX_SIDES:
                raise Refusal(TOO_MANY_SIDES)
            yield person.giving((*earlier, Entrant(person.value, self._usual(at, person.value))))
            for skill in at.moved_to(person.end).read(SKILL):
                value = (*earlier, Entrant(person.value, bare_check(skill.value)))
                yield Match(value, skill.end, person.cost + skill.cost + SLIGHT, person.doubt or skill.doubt)

    def more(self, at: Cursor[Scope], value: Entrants) -> Iterator[Match[Entrants]]:
        if at.is_end:
            return
        yield from self._another(at, value)
        if at.word.keyword != self._lead:
            who, check = value[-1]
            for match in CheckReader(at, check, at.scope.known.characters[who]).read():
                yield match.giving((*value[:-1], Entrant(who, match.value)))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return self.keywords or self._person.options(at)

    def more_options(self, at: Context[Scope], value: Entrants) -> Iterable[str]:
        return (*self.options(at), *_CHECK.more_options(at, value[-1].check))

    def more_what(self, at: Context[Scope], value: Entrants) -> Iterator[str]:
        return iter(words_for_a_side(value[-1].check))

    def write(self, value: Entrants, pen: Pen[Scope]) -> str:
        sides = (f"{self._lead} {self._person.write(who, pen)} {_CHECK.write(check, pen)}" for who, check in value)
        return " ".join(side.strip() for side in sides)

    def ask(self, at: Asking[Scope]) -> Entrants | None:
        from session_tui.commands.parameters.check_controls import CheckControls, ask_skill

        sides = []
        for who in map(at.scope.known.characters.__getitem__, at.several(people_picks(self._among(at)))):
            place = at.part(who.id, f"{who.name}'s skill", required=True, usual=self._usual(at, who.id))
            if check := ask_skill(place, who):
                sides.append(Entrant(who.id, CheckControls(place, check, who, "opposing").filled()))
        return tuple(sides) or None
