"""The parameters of a contest: its sides with vs between them, and which side each word belongs to."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from session_tui.commands.parameters.check_vocabulary import CheckPurpose, vocabulary_of
from session_tui.commands.parameters.checks import CheckWords, MoreCheckWords, added_to
from session_tui.commands.parameters.moments import OnlyALength
from session_tui.commands.parameters.people import (
    OR_ONLY_OWN,
    OneCharacter,
    SomeCharacters,
    first_named,
    is_away,
    people_picks,
)
from session_tui.commands.parameters.sides import TOO_MANY_SIDES, Entrants, SidesInTurn, words_for_a_side
from session_tui.commands.parameters.skills import SKILL, bare_check
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.contests import MAX_SIDES, MAX_WINS
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets.skills import named_check, skill_and_use
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.asking import Asking
from session_tui.grammar.declaring import UNLISTED, Group, Key, Label, When
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import WholeNumber
from session_tui.grammar.own_words import NewName
from session_tui.grammar.setting import Context
from session_tui.rules.model import OPPONENT, Ruleset
from session_tui.structs import replace


def usual_opposition(rules: Ruleset, check: Check) -> Check:
    """What the other side rolls unless it is named. Where the rules name no opposing skill, like meets like."""
    opposed_by = skill_and_use(rules, check)[1].opposed_by
    return (
        named_check(rules, opposed_by) if opposed_by else Check(skill=check.skill, use=check.use, ability=check.ability)
    )


def _usual(at: Context[Scope]) -> Check:
    usual = usual_opposition(at.rules, at.earlier("check"))
    return bare_check((usual.skill, usual.use))


class FirstSide(CheckWords):
    """The check before vs. If the other side's skill is left out, a later circumstance could still be this side's."""

    purpose: CheckPurpose = "side"

    def read(self, at: Cursor[Scope]) -> Iterator[Match[Check]]:
        """A use is inferred only from this side's own words."""
        for match in SKILL.read(at):
            named = match.giving(bare_check(match.value))
            yield from [named] if at.moved_to(match.end).word.keyword == "vs" else self.with_uses(at.rules, named)

    def more(self, at: Cursor[Scope], value: Check) -> Iterator[Match[Check]]:
        if "opponents" not in at.values:
            yield from super().more(at, value) if at.word.keyword != "vs" else ()
        elif not {"opposing", "further"} & at.values.keys() and not at.is_end:
            if value.use and at.peek(-1).keyword == value.use:  # To name their use is to name their skill.
                return
            # Once the other side has words, even none, it is too late to name its skill.
            theirs = {"opposing_words": at.values.get("opposing_words", _usual(at))}
            yield from (replace(match, general=theirs) for match in self.reader(at, value).circumstances())

    def more_options(self, at: Context[Scope], value: Check) -> Iterator[str]:
        return iter(()) if "opponents" in at.values else super().more_options(at, value)

    def more_what(self, at: Context[Scope], value: Check) -> Iterator[str]:
        return iter(() if "opponents" in at.values else words_for_a_side(value))


class Opponents(Kind[Scope, tuple[CharacterId, ...]]):
    """The word vs, and those who are on the other side."""

    usage, what, keywords = "vs B", "vs and an opponent", ("vs",)
    _people = SomeCharacters(OneCharacter("an opponent"))

    def read(self, at: Cursor[Scope]) -> Iterable[Match[tuple[CharacterId, ...]]]:
        return at.after().need(self._people) if at.word.keyword == "vs" else ()

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return self.keywords

    def write(self, value: tuple[CharacterId, ...], pen: Pen[Scope]) -> str:
        return f"vs {self._people.write(value, pen)}"

    def ask(self, at: Asking[Scope]) -> tuple[CharacterId, ...] | None:
        first, theirs = first_named(at), at.earlier("who", ())
        others = [who for who in at.scope.known.characters.values() if who.id not in theirs]
        others.sort(key=lambda who: (is_away(at.scope, who), first is not None and who.npc == first.npc))
        return at.several(people_picks(others)) or None


def _is_past_the_second(at: Cursor[Scope]) -> bool:
    return "further" in at.values or at.word.keyword == "vs"


class SecondSide(CheckWords):
    """The check after vs B. A word that suits the usual skill, as wis suits Resist, is not taken for another skill."""

    purpose: CheckPurpose = "opposing"

    def read(self, at: Cursor[Scope]) -> Iterator[Match[Check]]:
        usual = _usual(at)
        suits = vocabulary_of(at.rules, usual).words.whole(at.word.text)
        return (m for m in super().read(at) if not suits or m.value.skill == usual.skill or m.end > at.index + 1)

    def more(self, at: Cursor[Scope], value: Check) -> Iterator[Match[Check]]:
        return iter(()) if _is_past_the_second(at) else super().more(at, value)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (*super().options(at), *self.more_options(at, _usual(at)))

    def more_what(self, at: Context[Scope], value: Check) -> Iterator[str]:
        return iter(words_for_a_side(value))

    def ask(self, at: Asking[Scope]) -> Check | None:
        first = at.earlier("check")
        return super().ask(at.but(is_required=True, usual=usual_opposition(at.rules, first))) if first else None


class WordsForTheUsual(MoreCheckWords):
    """What is said after vs B of a check whose skill is left out."""

    def __init__(self) -> None:
        super().__init__(lambda at: [_usual(at)], "opponents")

    def more(self, at: Cursor[Scope], value: Check) -> Iterator[Match[Check]]:
        return iter(()) if _is_past_the_second(at) else super().more(at, value)

    def more_what(self, at: Context[Scope], value: Check) -> Iterator[str]:
        return iter(words_for_a_side(value))


def _not_yet_named(at: Context[Scope]) -> list[Character]:
    named = (*(at.earlier("who") or ()), *(at.earlier("opponents") or ()))
    return [who for who in at.scope.known.characters.values() if who.id not in named and not who.off_stage]


def _usual_for_a_third(at: Context[Scope], who: CharacterId) -> Check:
    return usual_opposition(at.rules, at.earlier("check"))


_FURTHER = SidesInTurn(OneCharacter("another side"), _not_yet_named, _usual_for_a_third, "vs")
_NOTHING_SAID_OF_THEIRS = When(lambda at: not {"opposing", "opposing_words"} & at.values.keys())


class Rivalry(Group, frozen=True, kw_only=True):
    """Who rolls what against whom, and for how long."""

    who: Annotated[tuple[CharacterId, ...], SomeCharacters(OneCharacter(usage="A")), OR_ONLY_OWN]
    check: Annotated[Check, FirstSide(usage="SKILL [WORDS]"), Label("Skill")]
    opponents: Annotated[tuple[CharacterId, ...], Opponents(), Label("Against")]
    opposing: Annotated[
        Check | None,
        SecondSide("opponents", "SKILL [WORDS]"),
        _NOTHING_SAID_OF_THEIRS,
        Label("Their skill", up_front=True),
    ] = None
    """None for the usual one."""
    opposing_words: Annotated[Check | None, WordsForTheUsual(), _NOTHING_SAID_OF_THEIRS, UNLISTED] = None
    """For the usual check. Once settled, they are part of `opposing`."""
    further: Annotated[
        Entrants, _FURTHER, Label("More sides", when=lambda at: at.scope.seat.is_gm and at.earlier("check"))
    ] = ()
    wins: Annotated[int | None, WholeNumber(1), Key(), Label("Wins needed", "1", up_front=True)] = None
    title: Annotated[str, NewName("title"), Key()] = ""
    time: Annotated[
        SpanText | None, OnlyALength("Every exchange takes this time"), Key(), Label("Time for an exchange")
    ] = None

    def settled(self, scope: Scope) -> Self:
        usual = usual_opposition(scope.rules, self.check)
        opposing = added_to(scope.rules, self.opposing or usual, self.opposing_words)
        checks = [self.check, opposing, *(each.check for each in self.further)]
        for check in checks:
            require_a_side(check)
        opponents = tuple(who for who in self.opponents if who not in self.who)
        if not opponents:
            raise Refusal(f"{scope.known.characters[self.who[0]].name} needs someone else to contest.")
        people = [*self.who, *opponents, *(each.who for each in self.further)]
        if (self.further and len(set(people)) != 2 + len(self.further)) or len(set(people)) < len(people):
            raise Refusal("With three or more sides, each is one character, and each is named once.")
        if len(checks) > MAX_SIDES:
            raise Refusal(TOO_MANY_SIDES)
        if len({self.wins, *(each.time_class for each in checks)} - {None}) > 1:
            raise Refusal("The line gives more than one number of wins.")
        settled = replace(self, opponents=opponents, opposing=None if opposing == usual else opposing)
        if settled.wins_needed > MAX_WINS:
            raise Refusal(f"A contest can need at most {MAX_WINS} wins.")
        return replace(settled, opposing_words=None)

    @property
    def wins_needed(self) -> int:
        """A number in brackets, on any side, is the same as wins=."""
        checks = (self.check, self.opposing, *(each.check for each in self.further))
        return self.wins or next((each.time_class for each in checks if each and each.time_class), 1)


def require_a_side(check: Check) -> None:
    if check.target is not None:
        raise Refusal("In a contest the other side's total is the target. A modifier needs its sign, as in +2.")
    if OPPONENT in check.characters:
        raise Refusal("In a contest, the opponent is the one named after vs.")
    if check.keep:
        raise Refusal("keep= goes with check, not with a contest.")
