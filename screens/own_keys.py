"""The keys and menu entries of the table's screen itself, as opposed to those of a row."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, cast

from session_tui.connection import Connection
from session_tui.views.model import LogLine

from .drawing.lines import Callback
from .entries import MenuItem
from .frame import TableFrame
from .row_menus import RowMenus
from .tabs.catalog import LIBRARY, PARTY, TABS, TASKS

if TYPE_CHECKING:
    from .tabs.tasks import TasksTab


class OwnKeys:
    """What the screen does for each key that belongs to no row, and the entries that are about no row."""

    def __init__(self, screen: TableFrame, look_through: Callable[[Connection], None]) -> None:
        """`look_through` shows the GM another seat's screen."""
        self._screen, self._table, self._body, self._look_through = screen, screen.table, screen.body, look_through
        self.menus = RowMenus(self._table, self._body, self._mail_entries)

    @cached_property
    def by_id(self) -> dict[str, Callback]:
        """What each key does, by its id."""
        table = self._table
        return {
            "table.menu": self.menus.open,
            "table.next": partial(table.end_turn, "next"),
            "table.undo": self._undo,
            "table.redo": partial(table.send, "redo"),
            "table.yes": partial(self._answer, self._body.question.say_yes),
            "table.no": partial(self._answer, self._body.question.say_no),
            **{f"table.answer{n}": partial(self._answer, partial(self._body.question.give, n)) for n in (1, 2, 3, 4)},
            "table.result": self._body.log_panel.read_newest,
            "log.retract": self._choose_step,
            "table.add": self.menus.add,
            "character.mark": self.menus.mark,
            "table.advance": self._pass_time,
            **{f"table.tab{index + 1}": partial(self._screen.action_tab, index) for index in range(len(TABS))},
            "table.tab6": self._screen.enter_log,
            **dict.fromkeys(("table.tab7", "table.tab8"), partial(self._screen.action_tab, LIBRARY)),
            "table.tab9": partial(self._screen.action_tab, PARTY),
            "character.aim": self.menus.open,
            **dict.fromkeys(("table.find", "table.palette"), self.find),
            "table.next_tab": partial(self._screen.action_step_tab, 1),
            "table.previous_tab": partial(self._screen.action_step_tab, -1),
            "table.panel": partial(self._screen.step_panel, 1),
            "table.previous_panel": partial(self._screen.step_panel, -1),
            "table.search": self._search,
            "table.prompt": self._screen.action_prompt,
            "table.help": self._help,
            "table.leave": self._screen.action_leave,
        }

    def rowless_entries(self) -> list[MenuItem]:
        """What can be done that is about no row."""
        from .dialogs.rowless import rowless_entries

        own, shared = self._screen.tab.rowless_entries(), rowless_entries(self._table, self.by_id, self._look_through)
        return [
            *self._mail_entries(),
            *own,
            *(each for each in shared if each.name not in {e.name for e in own if e.name}),
        ]

    def _choose_step(self) -> None:
        if self._body.is_in_log:
            self._body.log_panel.action_offer()
        else:
            self._screen.enter_log()

    def _answer(self, give: Callback) -> None:
        if self._table.question:
            give()
        else:
            self._table.warn("No question is waiting.")

    def _mail_entries(self) -> list[MenuItem]:
        sealed = self._table.mail.sealed
        entries = [
            MenuItem(f"Read {each.page}", partial(self._screen.open_page, each.page), odds="handout")
            for each in sealed
            if each.page
        ]
        return [MenuItem("Read what was whispered", self._read_whispers)] * (len(entries) < len(sealed)) + entries

    def _read_whispers(self) -> None:
        letters = self._table.mail.open(lambda letter: not letter.page)
        self._screen.read("Whispers", [LogLine(text=letter.text) for letter in letters])
        self._screen.redraw()

    async def _pass_time(self) -> None:
        """On the Tasks tab, whose agenda will tell what came of it."""
        if self._table.view.fight:
            self._table.warn("In a fight the clock moves by rounds. End the fight first.")
        else:
            await self._screen.action_tab(TASKS)
            cast("TasksTab", self._screen.tab).pass_time()

    def _search(self) -> None:
        if not self._screen.tab.begin_search():
            self.find()

    def find(self, words: str = "") -> None:
        from .dialogs.finder import Finder

        self._screen.app.push_screen(
            finder := Finder(self._table, self._screen.tab.findable(), self.rowless_entries(), self._screen.open_page)
        )
        if words:
            finder.call_later(finder.retype, words)

    def _help(self) -> None:
        from .dialogs.guide import help_lines

        self._screen.read("Help", help_lines(self._table))

    def _undo(self) -> None:
        from .dialogs.questions import undo

        undo(self._table)
