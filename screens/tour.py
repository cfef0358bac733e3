"""A guided tour: the GM's own screen over a demo, with a card that says what to try next."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events, on

from session_tui.connection import Connection

from .drawing.lines import Span, TextLine, flow, titled
from .messages import Replied
from .shell import Shell
from .table import TableScreen
from .tabs.catalog import TABS
from .widgets.panel import Labels, Panel


class TourStep(NamedTuple):
    """One thing to try. It is done by a command that passes `done_by`, or by going to the tab called `tab`."""

    title: str
    text: str
    """A key's id in braces stands for its key. What is in backquotes stands out."""
    done_by: Callable[[Replied], object] = lambda _: False
    tab: str = ""
    needs_fight: bool = False
    closes_a_menu: bool = False
    """It is done by coming back from a menu or a dialog."""


def _says(*verbs: str) -> Callable[[Replied], bool]:
    return lambda sent: any(word in verbs for word in sent.line.lower().split())


STEPS = (
    TourStep(
        "The next turn",
        "Five keys are enough to play. This is a fight in a demo, where nothing can go wrong. "
        "Press `{table.next}` to pass the turn.",
        _says("next", "n"),
        needs_fight=True,
    ),
    TourStep(
        "The arrows and Enter",
        "Select someone to attack with `↓` and `↑`. `enter` shows what can be done with a row. "
        "Choose the attack with `enter`, and roll it with `enter`.",
        _says("attack", "cast"),
        needs_fight=True,
    ),
    TourStep(
        "Undo",
        "Each deed is one line of the log. It is saved at once, and can be taken back: press `{table.undo}`.",
        _says("undo", "u"),
        needs_fight=True,
    ),
    TourStep(
        "Esc",
        "Looking costs nothing. Open any row's menu with `enter`, and close it with `esc`.",
        needs_fight=True,
        closes_a_menu=True,
    ),
    TourStep(
        "The last rows",
        "Under the fighters are the rows for the fight itself. Go `↓` to End the fight, and press `enter` twice.",
        needs_fight=True,
    ),
    TourStep("The tabs", "Between fights there is work to do. Go `↑` to the tabs, and `→` to Tasks.", tab="Tasks"),
    TourStep(
        "The clock",
        "Tasks roll by themselves as time passes. Go `↓` to the last row, Pass time, and press `enter` twice.",
        _says("advance", "wait"),
    ),
    TourStep(
        "That is all you need",
        "The arrows, `enter`, `esc`, `{table.next}` and `{table.undo}`. When you want more, `{table.help}` is help. "
        "Play on here, or press `{table.leave}` and choose Campaigns to start your own.",
    ),
)


class TourScreen(TableScreen):
    """The GM's screen with the tour's card. Every key does what it always does, and the tour only watches."""

    DEFAULT_CSS = """
    #tour { border: round $line-waiting; border-title-color: $line-waiting; border-title-style: bold; padding: 0 1; }
    """

    def __init__(self, app: Shell, connection: Connection, problems: Sequence[str] = ()) -> None:
        super().__init__(app, connection, problems)
        self._steps = list(STEPS)
        """Those that are left, beginning with the one on the card."""
        self._has_pressed_esc = self._has_opened_a_menu = False
        self._card = Panel(self._card_rows, labels=self._card_labels, id="tour")

    def on_mount(self) -> None:
        self.mount(self._card, before=self.body)

    def _card_rows(self, width: int) -> list[TextLine]:
        if not self._steps:
            return []
        table, text = self.table, self._steps[0].text
        for key in table.keys.keys:
            text = text.replace(f"{{{key.id}}}", table.keys.stroke(key.id))
        words: list[TextLine] = [[]]
        for index, part in enumerate(text.split("`")):
            first, *rest = [part] if index % 2 else part.split(" ")
            words[-1].append(Span(first, "bold" if index % 2 else ""))
            words += ([Span(word)] for word in rest)
        return flow(words, width, gap=" ")

    def _card_labels(self) -> Labels:
        if not self._steps:
            return [], []
        number = len(STEPS) - len(self._steps) + 1
        way_out = "esc closes this" if number == len(STEPS) else "esc twice ends the tour"
        note = f"two-minute tour, {number} of {len(STEPS)}"
        return titled(self._steps[0].title, note), [
            Span("esc again ends the tour" if self._has_pressed_esc else way_out)
        ]

    def _is_behind_us(self, step: TourStep) -> bool:
        """So that doing things out of order leaves nobody stuck."""
        return step.tab == TABS[self.body.index].title or (step.needs_fight and not self.table.view.fight)

    def redraw(self) -> None:
        while self._steps and self._is_behind_us(self._steps[0]):
            del self._steps[0]
        self._card.display = bool(self._steps)
        super().redraw()

    @on(Replied)
    def _go_on(self, sent: Replied) -> None:
        if self._steps and sent.reply.ok and self._steps[0].done_by(sent):
            del self._steps[0]

    def on_screen_suspend(self) -> None:
        self._has_opened_a_menu = bool(self._steps) and self._steps[0].closes_a_menu

    @on(events.ScreenResume)
    def _came_back(self) -> None:
        if self._has_opened_a_menu and self._steps and self._steps[0].closes_a_menu:
            del self._steps[0]
            self.redraw()

    async def intercepts(self, key: events.Key) -> bool:
        if self._has_pressed_esc and key.key != "escape":
            self._has_pressed_esc = False
            self._card.redraw()
        return await super().intercepts(key)

    def action_close_one(self) -> bool:
        """One Esc too many, after the prompt or a dialog, must not end the tour."""
        is_spare = not super().action_close_one()
        if len(self._steps) == 1 or (is_spare and self._has_pressed_esc):
            self._steps = []
        self._has_pressed_esc |= is_spare
        self.redraw()
        return True
