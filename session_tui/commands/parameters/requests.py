"""The kinds of parameter that choose among waiting requests, and that add words to the rolls which they ask for."""

from collections.abc import Iterable, Iterator, Sequence
from types import UnionType

from session_tui.commands.parameters.check_controls import CheckControls
from session_tui.commands.parameters.check_words import MAX_MODIFIERS, CheckReader
from session_tui.commands.parameters.checks import CheckWords, MoreCheckWords
from session_tui.commands.parameters.people import SomeCharacters
from session_tui.commands.parameters.skills import SKILL, bare_check
from session_tui.commands.scope import Scope
from session_tui.errors import Incomplete, Refusal
from session_tui.game.model.checks import Check
from session_tui.game.model.ids import CharacterId, RequestId
from session_tui.game.model.requests import AnyRequest, DefenceRequest, RollRequest
from session_tui.game.sheets.skills import check_label
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.declaring import Implied
from session_tui.grammar.fit import SHAPE, SLIGHT, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Signed
from session_tui.grammar.setting import Context
from session_tui.quoting import by_id
from session_tui.structs import replace
from session_tui.text import listed
from session_tui.views.overview.waiting import request_view

_PEOPLE, _MODIFIER = SomeCharacters(), Signed()


class WaitingRequests(Kind[Scope, tuple[RequestId, ...]]):
    """The ids of some requests of one sort: all of them, the oldest for each character named, or as @id."""

    usage = "WHO|all"

    def __init__(self, noun: str, sort: type | UnionType) -> None:
        self._noun, self._sort, self.what = noun, sort, "a character"
        self.or_oldest = Implied(lambda at: tuple(each.id for each in self.among(at)[:1]) or None)

    def among(self, at: Context[Scope]) -> list[AnyRequest]:
        return [each for each in at.scope.known.requests.values() if isinstance(each, self._sort)]

    def oldest_of(self, at: Context[Scope], people: Iterable[CharacterId]) -> tuple[RequestId, ...]:
        oldest = {each.who: each.id for each in reversed(self.among(at))}
        return tuple(oldest[who] for who in people if who in oldest)

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[RequestId, ...]]]:
        waiting = tuple(each.id for each in self.among(at))
        if at.word.keyword == "all":
            yield at.match(waiting) if waiting else replace(at.match(waiting), doubt=self.missed(at))
        elif not waiting:
            yield from (replace(each.giving(()), doubt=self.missed(at)) for each in _PEOPLE.read(at))
        elif at.word.keyword.startswith("@") and at.word.keyword[1:] not in at.scope.known.characters:
            keys = tuple(RequestId(word.keyword[1:]) for word in at.unspaced() if word.is_plain)
            yield self._sure(at.match(keys if set(keys) <= set(waiting) else (), len(at.unspaced())))
        else:
            yield from (self._sure(match.giving(self.oldest_of(at, match.value))) for match in _PEOPLE.read(at))

    def _sure(self, match: Match[tuple[RequestId, ...]]) -> Match[tuple[RequestId, ...]]:
        """A name for which nothing waits is still read here, or it could become a word of someone else's roll."""
        return match if match.value or match.doubt else replace(match, doubt=Refusal(f"There is no such {self._noun}."))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        waiting = self.among(at)
        return ["all", *(at.scope.known.characters[each.who].name for each in waiting)] if waiting else ()

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return _PEOPLE.missed(at) if self.among(at) else Refusal(f"There is no {self._noun}.")

    def write(self, value: tuple[RequestId, ...], pen: Pen[Scope]) -> str:
        people = tuple(dict.fromkeys(each.who for each in chosen(pen.scope, value)))
        is_plain = not pen.by_id and not pen.careful and self.oldest_of(pen, people) == value
        return _PEOPLE.write(people, pen) if is_plain else ",".join(by_id(key).text for key in value)

    def ask(self, at: Asking[Scope]) -> tuple[RequestId, ...] | None:
        texts = (
            (each.id, request_view(at.scope.known, at.rules, each, at.scope.seat.is_gm).text) for each in self.among(at)
        )
        return at.several((Option(key, text), key) for key, text in texts) or None


def chosen(scope: Scope, keys: Sequence[RequestId]) -> list[AnyRequest]:
    """The requests with these ids that still wait."""
    return [scope.known.requests[key] for key in keys if key in scope.known.requests]


def bare_roll(request: AnyRequest) -> Check:
    """The skill and the use that a request asks for. If it is for anything but a check, they are empty."""
    return bare_check((request.check.skill, request.check.use) if isinstance(request, RollRequest) else ("", ""))


def bare_approaches(request: AnyRequest) -> list[Check]:
    """As `bare_roll`, and then each other approach that it can be answered with."""
    others = request.instead if isinstance(request, RollRequest) else ()
    return [bare_roll(request), *(bare_check((each.skill, each.use)) for each in others)]


def _one_of_each_roll(at: Context[Scope]) -> list[AnyRequest]:
    firsts: dict[tuple[str, str], AnyRequest] = {}
    for request in chosen(at.scope, at.earlier("requests", ())):
        firsts.setdefault((bare_roll(request).skill, bare_roll(request).use), request)
    return list(firsts.values())


class AnswerWords(Kind[Scope, tuple[Check, ...]]):
    """What is added to the rolls that are answered, as a check for each skill and use. A word must suit them all."""

    _words = MoreCheckWords(lambda at: map(bare_roll, _one_of_each_roll(at)))

    def __init__(self, usage: str = "WORDS", what: str = "a modifier or a word of the roll") -> None:
        self.usage, self.what = usage, what

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[Check, ...]]]:
        yield from self.more(at, tuple(map(bare_roll, _one_of_each_roll(at))))
        match chosen(at.scope, at.earlier("requests", ())):
            case [RollRequest() as request] if request.contest:
                for match in SKILL.read(at):
                    named, ways = bare_check(match.value), bare_approaches(request)
                    if way := next((w for w in ways if w.skill == named.skill and named.use in ("", w.use)), None):
                        yield match.giving((way,), SLIGHT)
                    else:
                        at.fail(Refusal(f"Here you can roll {listed((check_label(at.rules, w) for w in ways), 'or')}."))

    def more(self, at: Cursor[Scope], value: tuple[Check, ...]) -> Iterator[Match[tuple[Check, ...]]]:
        if at.is_end or not value:
            return
        first, *others = (self._onto(at, *pair) for pair in zip(value, _one_of_each_roll(at), strict=True))
        for match in first:
            alike = [next((each.value for each in other if each.end == match.end), None) for other in others]
            if None not in alike:
                yield match.giving((match.value, *filter(None, alike)))

    def _onto(self, at: Cursor[Scope], check: Check, request: AnyRequest) -> list[Match[Check]]:
        if isinstance(request, RollRequest):
            return list(CheckReader(at, check, at.scope.known.characters[request.who]).read())
        if at.word.keyword in ("take10", "take20"):
            raise Refusal("This one has to be rolled.")
        found = (
            _MODIFIER.read(at) if isinstance(request, DefenceRequest) and len(check.modifiers) < MAX_MODIFIERS else ()
        )
        return [m.giving(replace(check, modifiers=tuple(filter(None, (*check.modifiers, m.value))))) for m in found]

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return self.more_options(at, tuple(map(bare_roll, _one_of_each_roll(at))))

    def more_options(self, at: Context[Scope], value: tuple[Check, ...]) -> Iterable[str]:
        return self._words.more_options(at, value[0]) if value and value[0].skill else ()

    def write(self, value: tuple[Check, ...], pen: Pen[Scope]) -> str:
        if value[0].skill and all(value[0].skill != each.skill for each in self._words.bare(pen)):
            return CheckWords().write(value[0], pen)
        if value[0].skill:
            return self._words.write(value[0], pen)
        return " ".join(_MODIFIER.write(each, pen) for each in value[0].modifiers)

    def ask(self, at: Asking[Scope]) -> tuple[Check, ...] | None:
        match _one_of_each_roll(at):
            case [RollRequest() as request]:
                ways = [(Option(f"{w.skill} {w.use}", check_label(at.rules, w)), w) for w in bare_approaches(request)]
                way = at.part("way", "Approach", required=True).choice(ways) if ways[1:] else ways[0][1]
                who = at.scope.known.characters[request.who]
                return (CheckControls(at, way, who, "addition").filled(),) if way else None
            case [DefenceRequest() as request] if bonus := _MODIFIER.ask(at.but(label="Bonus")):
                return (replace(bare_roll(request), modifiers=(bonus,)),)
        return None


class RollsAskedOf(WaitingRequests):
    """The oldest roll that each of those named was asked for. There may be none."""

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[RequestId, ...]]]:
        return (match.giving(self.oldest_of(at, match.value)) for match in _PEOPLE.read(at))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return ()


class TakenFace(AnswerWords):
    """The 10 of `Mira takes 10`. It is read even if no roll waits, so that it never passes for damage by default."""

    def __init__(self) -> None:
        super().__init__("10", "10 or 20")

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[Check, ...]]]:
        if at.rules.taking is None or (face := at.word.keyword) not in ("10", "20"):
            return
        rolls = tuple(replace(bare_roll(each), take=int(face)) for each in _one_of_each_roll(at))
        who = at.reading.line[: at.peek(-1).start].strip()
        damage = f"{who} takes {face} damage"
        both = f"That could mean “{damage}”, or taking {face}. No roll waits, so for that write {who} SKILL take{face}."
        yield Match(rolls, at.index + 1, SHAPE, None if rolls else Incomplete(both, lines=[damage]))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return ()
