"""One seat at the table: its tabs, its prompt, and the commands that its keys stand for."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from session_tui.commands.reply import Reply, refused
from session_tui.connection import Connection
from session_tui.views.model import Answer, CharacterView, LogLine, RequestView, TableView

from . import table_layout
from .backlog import PATIENCE_SECONDS
from .header import comings_and_goings
from .keymap import Keymap
from .keys import Key
from .outcome import by_key
from .panes.pane import Pane
from .panes.tabs import tabs_for
from .prompt import Prompt
from .scene import Frame, Scene
from .widgets.recent import RecentLog

if TYPE_CHECKING:
    from .shell import Shell

SHORT_ANSWER = 2
"""An answer of more lines than this opens in the reader."""


class TableScene(Scene):
    def __init__(self, shell: "Shell", connection: Connection) -> None:
        super().__init__(shell)
        self.connection, self.seat = connection, connection.seat
        self.view = connection.view()
        self.keymap = Keymap(self.seat, shell.settings.keys, connection.rules.actions.kinds)
        self.prompt = Prompt(connection)
        self.tabs = tabs_for(self.seat)
        self.tab = int(self.seat.is_gm and self.view.fight is not None)
        self.reply = Reply()
        self.hit: RequestView | None = None
        self.refused_line: str | None = None
        self.news: LogLine | None = None
        """The latest from another seat."""
        self.progress: float | None = None
        self.looking_at: TableScene | None = None
        self.last_selected = self.seat.character
        self._panes: dict[int, Pane] = {}
        self._outbox: deque[tuple[str, Callable[[Reply], object] | None]] = deque()
        self._was_my_turn, self._last_line = False, ""
        self.recent = RecentLog(connection.history(), leaps=self.seat.remote)
        connection.listen(self._hear)

    def close(self) -> None:
        self.stop_looking()
        self.connection.close()

    @property
    def pane(self) -> Pane:
        if self.tab not in self._panes:
            self._panes[self.tab] = self.tabs[self.tab].make(self)
        return self._panes[self.tab]

    @property
    def me(self) -> CharacterView | None:
        return self.view.characters.get(self.seat.character)

    @property
    def is_my_turn(self) -> bool:
        return self.me is not None and self.view.fight is not None and self.view.fight.turn == self.seat.character

    @property
    def keys(self) -> list[Key]:
        """Those that are live on this tab."""
        return self.keymap.among(("table", *self.pane.places))

    @property
    def is_typing(self) -> bool:
        return bool(self.dialogs or self.prompt.text or self.pane.searching)

    @property
    def has_prompt(self) -> bool:
        return self.prompt.active

    def frame(self, width: int, height: int) -> Frame:
        return table_layout.frame(self, width, height)

    def _hear(self, view: TableView, lines: list[LogLine]) -> None:
        asked = {request.id for request in view.requests if request.answers} - {r.id for r in self.view.requests}
        if lines and self.reply.error and not self.seat.is_gm:
            self.reply = Reply()  # Play has moved on, so the reason may no longer hold.
        lines = [*lines, *(comings_and_goings(self.view, view) if self.seat.is_gm else ())]
        self.view, self.hit = view, self.connection.hit()
        self.recent.add(lines)
        if self.keymap.actions != tuple(kinds := self.connection.rules.actions.kinds):
            self.keymap = Keymap(self.seat, self.shell.settings.keys, kinds)
        if lines:
            self.news = next((line for line in lines if line.tone != "detail"), None)
            for pane in self._panes.values():
                pane.hear_lines()
        if self.connection.present and self.me and (asked or (self.is_my_turn and not self._was_my_turn)):
            self.shell.bell()
        self._was_my_turn = self.is_my_turn
        self.shell.invalidate()

    def send(self, line: str, then: Callable[[Reply], object] | None = None) -> None:
        self._outbox.append((line, then))

    def run(self, line: str) -> None:
        """Send a line, or open the prompt with one that is unfinished."""
        if line.endswith((" ", "-", "+", "=")):
            self.prompt.enter(line, stays=self.prompt.active and self.prompt.stays)
        else:
            self.send(line)

    def warn(self, text: str) -> None:
        self.reply = Reply(warnings=[text])

    @property
    def has_work(self) -> bool:
        return bool(self._outbox)

    async def settle(self) -> None:
        while self._outbox:
            line, then = self._outbox.popleft()
            before = self.view
            self.reply = await self._submit(line)
            self.news, self.recent.back, self._last_line = None, 0, line
            self._follow(before)
            (then or self.show_answer)(self.reply)

    async def _submit(self, line: str) -> Reply:
        is_awaited = True

        def show(share: float) -> None:
            if is_awaited and (self.progress is None or share - self.progress >= 0.01):
                self.progress = share
                self.shell.invalidate()

        waiting = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, show, 0)
        try:
            return await self.connection.submit(line, show)
        except asyncio.CancelledError:
            self._outbox.clear()
            self.warn("Stopped. Nothing has changed.")
            self.refused_line = self.prompt.text
            if not self.prompt.stays:
                self.prompt.leave()
            raise
        finally:
            waiting.cancel()
            is_awaited, self.progress = False, None

    def browse(self, key: str) -> bool:
        if self.dialogs or (self.prompt.active and self.prompt.stays):
            return False
        if (found := self.keymap.find(key, ("table",))) and found.changes_tab:
            self.use(found)
            return True
        return self.pane.move(key)

    def _follow(self, before: TableView) -> None:
        """Only this seat's own commands move its tab or its selection."""
        if self.seat.is_gm and self.view.fight and not before.fight:
            self.tab = 1
        for pane in self._panes.values():
            pane.follow(before)

    def show_answer(self, reply: Reply) -> None:
        invite = reply.extra.get("invite")
        if invite or len(reply.shown) > SHORT_ANSWER:
            from .dialogs.reader import Reader

            title = "Invite" if invite else self._last_line.replace('"', "").strip()
            self.open(Reader(title, reply.shown, invite.get("message", "") if invite else ""))
        if invite:
            self.reply = Reply(warnings=reply.warnings)  # The passphrase goes when its dialog does.

    def take_key(self, key: str) -> None:
        if self.looking_at:
            self._look_with(self.looking_at, key)
        elif self.prompt.active:
            self._type(key)
        elif self.pane.press(key):
            pass
        elif found := self.keymap.find(key, ("table", *self.pane.places)):
            self.use(found)
        elif key == "escape":
            self.reply, self.news, self.hit = Reply(), None, None
        elif key in ("ctrl+c", "ctrl+d"):
            self.use(next(each for each in self.keys if each.id == "table.leave"))
        elif self.seat.is_gm and key.isalpha() and len(key) == 1:
            self._point_elsewhere(key)

    def _point_elsewhere(self, key: str) -> None:
        tabs = {tab.module: tab.title for tab in self.tabs} | {"character": "Party or Fight"}
        if found := self.keymap.find(key, tabs):
            self.warn(f"{key} does nothing here. On {tabs[found.place]}: {found.help}.")

    def _type(self, key: str) -> None:
        prompt, found = self.prompt, self.keymap.find(key, ("table",)) if len(key) > 1 else None
        if key in ("escape", "ctrl+c") or (key == "enter" and not prompt.text.strip() and not prompt.stays):
            prompt.leave()
        elif key == "enter" and prompt.text.strip()[:1] in ("", "#"):
            prompt.accepted()
        elif key == "enter":
            self.send(prompt.text, self._typed_line_done)
        elif found and found.name.startswith(("answer", "palette")):
            self.use(found)
        else:
            prompt.press(key)

    def _typed_line_done(self, reply: Reply) -> None:
        self.refused_line = None if reply.ok else self.prompt.text
        if reply.ok:
            self.prompt.accepted()
            self.show_answer(reply)
        else:
            self.prompt.refused()

    def take_paste(self, text: str) -> None:
        if self.pane.searching and not self.prompt.active:
            self.pane.paste(text)
        elif not self.looking_at:
            self.prompt.paste(text)

    def wheel(self, key: str, over_side: bool) -> None:
        if self.looking_at:
            self.looking_at.wheel(key, over_side)
        elif over_side:
            self.recent.scroll(2 if key == "up" else -2)
        else:
            (self.press if self.dialogs else self.pane.press)(key)

    def use(self, key: Key) -> None:
        from . import table_actions

        if key.line:
            try:
                self.run(key.line.format_map(self.pane.subjects()))
            except KeyError:
                self.reply = refused("There is nothing selected for that key.")
        elif key.name.startswith("tab"):
            self.go(int(key.name[-1]) - 1)
        elif key.name.startswith("answer"):
            self._answer(int(key.name[-1]) - 1)
        elif key.place == "table":
            getattr(table_actions, f"do_{key.name}")(self)
        else:
            getattr(self.pane, f"do_{key.name}")()

    def go(self, tab: int) -> None:
        if tab < len(self.tabs):
            self.pane.searching = False
            if who := self.pane.character:
                self.last_selected = who.id
            self.tab = tab
            self.reply = Reply(shown=self.reply.shown)

    @property
    def question(self) -> tuple[str, tuple[Answer, ...]] | None:
        """What the answer keys answer now: the offer after a hit, or else the oldest request."""
        if self.hit:
            return self.hit.text, self.hit.answers
        requests = sorted(self.view.requests, key=lambda request: not request.answers)
        more = f" (+{len(requests) - 1} more: {self.keymap.stroke('table.waiting')})" * (len(requests) > 1)
        return (requests[0].text + more, requests[0].answers) if requests else None

    def _answer(self, index: int) -> None:
        if self.question and (answer := by_key(self.question[1]).get(index)):
            self.give(answer)

    def give(self, answer: Answer) -> None:
        if not self.connection.present:
            return
        requests = self.view.requests
        if answer.line.endswith("=") and len(requests) == 1:
            self.run(answer.line.replace(f" {requests[0].ref}", ""))  # An id that nobody needs to read.
        else:
            self.run(answer.line)

    def look_at(self, who: str) -> None:
        self.looking_at = TableScene(self.shell, self.connection.onlooker(who))

    def stop_looking(self) -> None:
        if self.looking_at:
            self.looking_at.close()
        self.looking_at = None

    def _look_with(self, other: "TableScene", key: str) -> None:
        """Only keys that move about reach the other seat's screen."""
        found = other.keymap.find(key, ("table",))
        if key in ("escape", "ctrl+c") or (found and found.name == "leave"):
            self.stop_looking()
        elif found and found.changes_tab:
            other.use(found)
        else:
            other.pane.press(key)
