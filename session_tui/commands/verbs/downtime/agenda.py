"""The commands that show what is due, as a list or as a month."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.moments import WholeDuration
from session_tui.commands.world import World
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.declaring import Label
from session_tui.rules.spans import DAY
from session_tui.views.agenda import Agenda, agenda, wording
from session_tui.views.overview import Viewer

MAX_DAYS = 1000


def _reach(call: Call, time: SpanText | None) -> int | None:
    reach = call.clock_after(time) if time else None
    if reach and reach - call.known.clock > MAX_DAYS * DAY:
        raise Refusal(f"The agenda looks at most {MAX_DAYS:,} days ahead.")
    return reach


def _agenda(call: Call, reach: int | None) -> Agenda:
    campaign = call.services.campaign
    view = Viewer(call.seat).view(campaign.head.state, call.rules, call.services.surroundings)
    return agenda(campaign.newest_first(), call.known, call.rules, view, call.seat, reach)


@verb("agenda", "agenda 2w", access="anyone")
class ShowAgenda(Command, frozen=True, kw_only=True):
    """List what is due, in order, if every roll goes well: all of it, or what comes within a time."""

    time: Annotated[SpanText | None, WholeDuration(), Label("How far ahead", "all that is due")] = None

    def run(self, call: Call) -> None:
        reach = _reach(call, self.time)
        call.when_sent.append(lambda _: self._show(call, reach))

    def _show(self, call: Call, reach: int | None) -> None:
        found = _agenda(call, reach)
        today = [line for line in found.past if line.occasion and line.clock // DAY == call.known.clock // DAY]
        due = [line for line in (*today, *found.due) if reach is None or line.clock <= reach]
        call.reply.extra["agenda"] = [
            {"due": each.clock, "text": each.text, "who": each.who, "note": each.note, "stops": each.stops}
            for each in due
        ]
        call.reply.shown += wording.list_lines(calendar_of(call.known, call.rules), due)
        if not due:
            call.show("Nothing is due.")
        if found.repeats:
            call.show(f"Repeats: {' · '.join(found.repeats)}")
        if found.moons:
            call.show(" · ".join(found.moons))


@verb("agenda month", access="anyone")
class ShowMonth(Command, frozen=True, kw_only=True):
    """agenda month draws this month as a grid, or with a time or a date the month that it falls in."""

    time: Annotated[SpanText | None, WholeDuration(), Label("The month in", "this one")] = None

    def run(self, call: Call) -> None:
        reach, calendar = _reach(call, self.time), calendar_of(call.known, call.rules)

        def show(_: World) -> None:
            call.reply.shown += wording.month_lines(calendar, _agenda(call, reach).month)

        call.when_sent.append(show)
