"""The commands for the days between adventures: free time, wages, the road and its watches."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.moments import WholeDuration
from session_tui.commands.parameters.people import Characters, FromAnyScene, SomeCharacters, Someone
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.downtime.clock import add_statements
from session_tui.errors import Refusal
from session_tui.game.characters import health
from session_tui.game.downtime import wages
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.requests import grants
from session_tui.game.time import journeys
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.asking import Asking
from session_tui.grammar.declaring import ANYWHERE, Key, Label, Lead, When
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Choice, OrWord
from session_tui.grammar.own_words import NewName
from session_tui.grammar.setting import Context
from session_tui.rules.spans import HOUR, long_span
from session_tui.text import listed

NIGHT = 8 * HOUR
MAX_PLACE_WORDS = 12


def _or_living_party(call: Call, people: Sequence[CharacterId]) -> list[CharacterId]:
    return list(people) or health.living_party_on_stage(call.known, call.rules)


@verb("downtime", "downtime party 1w")
class GrantDays(Command, frozen=True, kw_only=True):
    """Give the players free days, starting now, to plan their own work in.

    Wages, a recipe, and making a thing at its known price start without your accept, if they fit in those days, involve
    nobody else, the player can pay for the materials, and has typed no target, time or the like. Only you move the
    clock. downtime none takes the days back, and work that has begun goes on.
    """

    who: Annotated[FromAnyScene, Label("Only", folded=True)] = ()
    time: Annotated[SpanText | None, OrWord(WholeDuration(), none=None).labelled(none="Take granted days back")]

    def run(self, call: Call) -> None:
        everyone = call.known.characters
        people = self.who or health.living_party(call.known, call.rules)
        if not people:
            raise Refusal("There is nobody in the party to give days to.")
        if npcs := [everyone[who].name for who in people if everyone[who].npc]:
            raise Refusal(f"Downtime is for players to fill, so leave out {listed(npcs)}.")
        grants.grant(call.tx, people, call.seconds(self.time) if self.time else 0)


@verb("fill", "fill party 1w", access="players")
class FillDays(Command, frozen=True, kw_only=True):
    """Put each character to their best-paid work on the days when they have no task.

    It covers that long from now, or else until the party's last planned task can be done. Any other task comes before
    this work. A player can fill the days that downtime gave them.
    """

    who: Annotated[Characters, Label("Only", folded=True)] = ()
    time: Annotated[SpanText | None, WholeDuration()] = None

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        own, span = call.scope.own, call.seconds(self.time) if self.time else None
        if own:
            if not grants.is_open(call.known, own.id):
                raise Refusal("No days are granted to you now. Propose paid work with task.")
            granted = own.granted_until - call.known.clock
            if span and span > granted:
                raise Refusal(f"You have only {long_span(granted)} to fill.")
            span = span or granted
        wages.fill(call.tx, call.known, [own.id] if own else _or_living_party(call, self.who), span)


class Destination(Kind[Scope, str]):
    """The word to and a place. It has its place after the travellers, so that Fort Brann names none of them."""

    usage, what = "to PLACE", "to and a place"
    _place = NewName("place", MAX_PLACE_WORDS)

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        if at.word.keyword == "to":
            yield from at.after().need(self._place)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return ["to"]

    def write(self, value: str, pen: Pen[Scope]) -> str:
        return f"to {pen.name(value)}"

    def ask(self, at: Asking[Scope]) -> str | None:
        return self._place.ask(at)


@verb("travel", "travel 3d forage=Mira", slow=True)
class MakeJourney(Command, frozen=True, kw_only=True):
    """Spend days on the road. Each day the foragers gather, the guide keeps to the way, and everyone eats.

    The travellers' other work waits until they arrive. If something such as a reminder stops the clock on the way, type
    advance to go on.
    """

    who: Annotated[Characters, Label("Only", folded=True)] = ()
    time: Annotated[SpanText, WholeDuration(), ANYWHERE]
    place: Annotated[str, Destination(), Label("To", up_front=True)] = ""
    forage: Annotated[Characters, Key(), Label("Who forages")] = ()
    guide: Annotated[Someone, Key()] = NO_ONE

    def run(self, call: Call) -> None:
        people = _or_living_party(call, self.who)
        journeys.travel(call.tx, call.seconds(self.time), people, self.forage, self.guide, self.place)
        add_statements(call)


_SENSE = Choice("sense", lambda at: at.rules.travel.senses, "SENSE", whole_only=True)


@verb("watches", "watches party 8h", slow=True)
class KeepWatches(Command, frozen=True, kw_only=True):
    """Share a night, by default of 8 hours, into equal watches, and rest through it.

    vs names NPCs who come in the night. The dice pick the watch, the clock moves to it, and they try to sneak past
    whoever is awake. In a game with senses, the watcher uses their keenest, unless you name one.
    """

    who: Annotated[Characters, Label("Only", folded=True)] = ()
    time: Annotated[SpanText | None, WholeDuration("h"), ANYWHERE] = None
    intruders: Annotated[tuple[CharacterId, ...], SomeCharacters(), Lead("vs"), Label("Who creeps up")] = ()
    sense: Annotated[
        str, _SENSE, ANYWHERE, When(lambda at: at.rules.travel.senses), Label("Noticed by", folded=True)
    ] = ""

    def run(self, call: Call) -> None:
        if self.sense and not self.intruders:
            raise Refusal(f"There is nobody to notice by {self.sense}.", advice="Name who creeps up, after vs.")
        night = call.seconds(self.time) if self.time else NIGHT
        journeys.keep_watch(call.tx, _or_living_party(call, self.who), night, self.intruders, self.sense)
        add_statements(call)
