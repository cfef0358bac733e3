"""The command that imports a calendar. The readers are imported only when it runs."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.files import FileName, OnlyPreview
from session_tui.commands.verbs.downtime.calendar import put_in_place
from session_tui.commands.world import World
from session_tui.exchange import paths
from session_tui.game.calendar import calendar_of, full_moment
from session_tui.game.deeds.model import Deed
from session_tui.grammar.declaring import ANYWHERE, EARLY, REQUIRED, Key, Label
from session_tui.grammar.kinds import Flag
from session_tui.grammar.own_words import ShortText
from session_tui.text import clean

MAX_BYTES = 10 * 2**20


@verb("import", access="files", slow=True)
class ImportCalendar(Command, frozen=True, kw_only=True):
    """import FILE calendar reads an export of Fantasy Calendar or Calendarium. name= picks one of several."""

    file: Annotated[str, FileName(paths.READABLE, is_offered=True)]
    calendar: Annotated[bool, Flag(), ANYWHERE, EARLY, REQUIRED] = False
    preview: OnlyPreview = False
    name: Annotated[str, ShortText("a calendar's name", "NAME"), Key(), Label("Which, if it has several")] = ""

    def run(self, call: Call) -> None:
        path, state = call.scope.files.source(self.file), call.tx.state
        file = clean(path.name)
        call.forecast(f"{'Preview' if self.preview else 'Import'} the calendar from {file}")

        def bring_in(world: World) -> None:
            from session_tui.exchange.calendars import assembling, reading

            source = reading.read(world.read_text(path, MAX_BYTES), file, self.name)
            new, notes = assembling.for_campaign(source, file, calendar_of(state, call.rules), state.clock)
            if self.preview:
                call.show(f"Today would be {full_moment(new, state.clock)}.")
            else:
                put_in_place(call, new, Deed("calendar-marked", how="imported", name="A calendar"))
            for note in notes:
                call.show(note)
            if self.preview:
                call.show("This is a preview, and nothing has changed.", "note")

        call.when_sent.append(bring_in)
