"""What one seat's screen, tabs and dialogs share: its view of the game, and the way to send commands."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from time import monotonic
from typing import TYPE_CHECKING

from textual.screen import ModalScreen
from textual.widget import Widget

from session_tui.commands.offers.model import Thing
from session_tui.commands.reply import Reply
from session_tui.commands.world import Manuscript
from session_tui.connection import Connection
from session_tui.game.deeds.lines import Tone
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.quoting import by_id, command
from session_tui.views.model import CharacterView, LogLine, RequestView, TableView

from .entries import MenuItem
from .keyboard.keymap import SeatKeys
from .mail import Mail
from .messages import Drafted, Heard, OnReply, Replied
from .recent import RecentRows, note_row
from .shell import Shell

if TYPE_CHECKING:
    from session_tui.commands.dialogs.model import Draft, MenuEntry

PATIENCE_SECONDS = 0.25
"""A command that takes longer shows its progress, and can be stopped."""
REACTION_SECONDS = 0.7
"""A key that comes sooner than this after another seat's change was meant for what was there before."""
GM_PACE, GUEST_PACE = (0.012, 0.002), (0.003, 0.02)
"""The seconds for which a search reads, and then rests for keys and other seats. Guests share the GM's event loop."""
MAX_KEPT = 16
_GOING_ON = {"next": "pass the turn", "end": "end the fight"}
DialogMaker = Callable[["TableLink", "Draft", int, OnReply | None, str], ModalScreen[None]]
"""The dialogs stand on the link, so it is given the way to make them."""


def _comings_and_goings(before: TableView, now: TableView) -> list[LogLine]:
    """For the screen only: the saved log does not keep them."""
    was = {seat.name: seat.connected for seat in before.around.seats}
    changed = (seat for seat in now.around.seats if seat.connected != was.get(seat.name, False))
    texts = (f"{seat.name} {'is connected' if seat.connected else 'has dropped out'}" for seat in changed)
    lines = [LogLine(text=text, tone="note", gm_only=True) for text in texts]
    if now.around.relay in ("up", "down") and now.around.relay_text != before.around.relay_text:
        tone: Tone = "note" if now.around.relay == "up" else "alert"
        lines.append(LogLine(text=now.around.relay_text, tone=tone, gm_only=True))
    return lines


def _turn_of(view: TableView) -> CharacterId:
    return view.fight.turn if view.fight else NO_ONE


def round_and_turn(view: TableView) -> tuple[int, str] | None:
    """What tells one turn of a fight from every other."""
    return (view.fight.round, view.fight.turn) if view.fight else None


def _proposals_in(view: TableView) -> dict[str, str]:
    """The text of each, by its id."""
    return {request.id: request.text for request in view.requests if request.kind == "proposal"}


class TableLink:
    """A seat's connection as its screen uses it. It tells the screen of what happens by messages."""

    def __init__(self, app: Shell, screen: Widget, connection: Connection, dialog_for: DialogMaker) -> None:
        self._dialog_for = dialog_for
        self.app, self._screen, self.connection, self.seat = app, screen, connection, connection.seat
        self.view, self.pace = connection.view(), GM_PACE if self.seat.is_gm else GUEST_PACE
        self.keys = SeatKeys(self.seat, app.settings.keys)
        self.preview = lru_cache(MAX_KEPT)(connection.preview)
        self.complete = lru_cache(MAX_KEPT)(connection.complete)
        self.sheet = lru_cache(MAX_KEPT)(connection.sheet)
        self.check_chances = lru_cache(MAX_KEPT)(connection.check_chances)
        self.turn_outlook = lru_cache(1)(connection.turn_outlook)
        self.search_bestiary = lru_cache(MAX_KEPT)(connection.search_bestiary)
        self.bestiary_entry = lru_cache(MAX_KEPT)(connection.bestiary_entry)
        """These keep their answers until the game changes, since each redraw asks again."""
        self.recent = RecentRows(connection)
        self.reply = Reply()
        self.alerts: list[tuple[float, LogLine]] = []
        """What stays in sight until the next key, with when it came."""
        self.mail = Mail(connection)
        self.question: RequestView | None = None
        """What the answer keys answer."""
        self.progress: float | None = None
        self.last_selected = self.seat.character
        self.turn_moved_at = self._question_moved_at = self._proposal_left_at = float("-inf")
        """By another seat."""
        self._proposed_at: dict[str, float] = {}
        """When another seat made or changed each proposal that waits."""
        self._outbox: deque[tuple[str, OnReply | None, Manuscript | None, bool]] = deque()
        self._was_my_turn = self._is_sending = False

    def listen(self) -> None:
        self.connection.listen(self._hear, self._strike, self.recent.add)
        self._choose_question(self.view)
        self._question_moved_at = float("-inf")

    @property
    def me(self) -> CharacterView | None:
        return self.view.characters.get(self.seat.character)

    @property
    def acting(self) -> CharacterView | None:
        """Whose turn it is."""
        return self.view.characters.get(_turn_of(self.view))

    @property
    def is_busy(self) -> bool:
        """Whether a command of this seat's is on its way."""
        return bool(self._outbox)

    @property
    def is_my_turn(self) -> bool:
        return self.me is not None and self.me is self.acting

    def _hear(self, view: TableView, lines: list[LogLine]) -> None:
        """It runs in the midst of whichever seat's command made the change, so it draws nothing."""
        before, self.view = self.view, view
        self._forget()
        if lines and self.reply.error and not self.seat.is_gm:
            self.reply = Reply()  # Play has moved on, so the reason may no longer hold.
        notes = _comings_and_goings(before, view) if self.seat.is_gm else []
        self.recent.add(map(note_row, notes))
        lines = [*lines, *notes]
        self.alerts += [(monotonic(), line) for line in lines if line.tone == "alert"]
        self.mail.hear(lines, self._is_sending)
        asked = {request.id for request in view.requests if request.can_answer} - {each.id for each in before.requests}
        if self.connection.present and self.me and (asked or (self.is_my_turn and not self._was_my_turn)):
            self.app.bell()
        self._was_my_turn = self.is_my_turn
        self._choose_question(before)
        if not self._is_sending:
            if _turn_of(before) != _turn_of(view):
                self.turn_moved_at = monotonic()
            self._note_proposals(_proposals_in(before), _proposals_in(view))
            self._screen.post_message(Heard())

    def _note_proposals(self, was: dict[str, str], now: dict[str, str]) -> None:
        kept = {key: at for key, at in self._proposed_at.items() if key in now}
        self._proposed_at = kept | {key: monotonic() for key, text in now.items() if was.get(key) != text}
        if was.keys() - now.keys():
            self._proposal_left_at = monotonic()

    def proposals_moved_at(self, proposals: Sequence[str]) -> float:
        """When another seat last put one of these before the GM: by making it, or by taking another out of its way."""
        if not (proposals and self.seat.is_gm):
            return float("-inf")
        return max(self._proposal_left_at, *(self._proposed_at.get(key, float("-inf")) for key in proposals))

    def _forget(self) -> None:
        queries = self.check_chances, self.turn_outlook, self.search_bestiary, self.bestiary_entry
        for answers in (self.preview, self.complete, self.sheet, *queries):
            answers.cache_clear()

    def _strike(self) -> None:
        self.recent.reread()
        self.mail.reread()
        self.alerts = []

    def _choose_question(self, before: TableView) -> None:
        """The one on screen stays there, unless this seat has just raised one of those that come first.

        Those are reactions and hits. Then comes the oldest.
        """
        shown, known = self.question, {request.id for request in before.requests}

        def rank(request: RequestView) -> tuple[bool, ...]:
            is_urgent = request.kind in ("hit", "reaction")
            is_own = self._is_sending and is_urgent and request.id not in known
            return request.can_answer, is_own, bool(shown and shown.id == request.id), is_urgent

        self.question = max(self.view.requests, key=rank, default=None)
        if self.question and self.question != shown and not self._is_sending:
            self._question_moved_at = monotonic()

    def came_too_soon(self, moved_at: float, what: str) -> bool:
        """Whether the key at hand was meant for what was there before. If so, the seat has been told."""
        if is_too_soon := self.app.pressed_at < moved_at + REACTION_SECONDS:
            self.warn(f"{what} a moment ago, so that key did nothing. Press it again if you mean it.")
        return is_too_soon

    def turn_has_just_moved(self) -> bool:
        """For a key that acts for whoever has the turn. If so, the seat has been told why the key does nothing."""
        what = f"The turn passed to {self.acting.name}" if self.acting else "The turn passed"
        return self.came_too_soon(self.turn_moved_at, what)

    def end_turn(self, verb: str) -> None:
        """The command names whose turn was shown, so it can never end another."""
        if not self.turn_has_just_moved():
            who = self.me or self.acting
            self._send_once_settled(command(verb, who.name) if who and self.view.fight else verb)

    def question_has_just_changed(self) -> bool:
        """If so, the seat has been told why the key does nothing."""
        return self.came_too_soon(self._question_moved_at, "The question changed")

    def answer(self, request: RequestView, entry: "MenuEntry", with_dice: bool = False) -> None:
        """To the request as it was shown. One that has changed since, as under a menu, is not answered."""
        if request not in self.view.requests:
            self.warn("That question has changed or gone, so it was not answered.")
        elif not self.question_has_just_changed():
            if with_dice:
                self.ask(entry.draft, begin_at="die")
            else:
                self.run(entry)

    def send_as_shown(self, line: str, then: OnReply | None = None) -> None:
        """For a key's line, which must accept or decline no proposal that the GM has had no time to read."""
        if not self.came_too_soon(self.proposals_moved_at(self.preview(line).proposals), "The proposals changed"):
            self._send_once_settled(line, then)

    def _send_once_settled(self, line: str, then: OnReply | None = None) -> None:
        """Before a line that passes the turn or ends the fight, ask about the players' deeds that still wait."""
        deeds = [each for each in self.view.requests if each.is_a_deed]
        if not (deeds and self.view.fight and (going_on := _GOING_ON.get(line.partition(" ")[0]))):
            self.send(line, then)
            return
        from .dialogs.menu import Confirmation

        def accept() -> None:
            if any(each not in self.view.requests for each in deeds):
                self.warn("What waits has changed, so nothing was done.")
            else:
                self.send(f"accept {','.join(by_id(each.id).text for each in deeds)}", go_on)

        def go_on(reply: Reply) -> None:
            if reply.ok and not reply.warnings:
                self.send(line, then)

        entries = [
            MenuItem(f"Accept, and {going_on}", accept),
            MenuItem(f"Leave it waiting, and {going_on}", partial(self.send, line, then)),
        ]
        text = " ".join(f"{each.text}." for each in deeds)
        self.app.push_screen(Confirmation("A player's deed still waits", entries, text, ("y", "x")))

    def warn(self, text: str) -> None:
        self.reply = Reply(warnings=[text] if text else [])
        self.app.redraw()

    def draft(self, start: str, end: str = "", is_mid_word: bool = False) -> None:
        """Put the start of a command in the prompt."""
        if self.connection.present:
            gap = "" if is_mid_word or start.endswith(("-", "+", "=")) else " "
            self._screen.post_message(Drafted(start + gap, end))

    def entries(self, things: Sequence[Thing], name: str = "") -> list[MenuItem]:
        """The commands that this seat is offered for these things together, or only those with this name."""
        offered = self.connection.menu(things, name) if things else []
        return [*map(self.item_for, offered)]

    def item_for(self, entry: "MenuEntry") -> MenuItem:
        """A command's offer as an entry of a menu."""
        return MenuItem(entry.label, partial(self.run, entry), entry.name, entry.odds, entry.is_rare, entry.line)

    def sending(self, label: str, line: str, name: str = "", odds: str = "") -> MenuItem:
        """An entry of a menu that sends this line."""
        return MenuItem(label, partial(self.send, line), name, odds, line=line)

    def run(self, entry: "MenuEntry") -> None:
        """Send its line, or ask for what it still needs."""
        if entry.needs_dialog:
            self.ask(entry.draft)
        else:
            self.send_as_shown(entry.line, partial(self._ask_if_lacking, entry.draft))

    def _ask_if_lacking(self, draft: "Draft", reply: Reply) -> None:
        """A line that was refused for want of a value, such as a price, or of overruling, goes to its dialog."""
        can_overrule = self.seat.is_gm and "force" in reply.additions
        if not reply.ok and (can_overrule or any(word.endswith("=") for word in reply.additions)):
            self.reply = Reply()
            self.ask(draft)

    def ask(self, draft: "Draft", then: OnReply | None = None, begin_at: str = "") -> None:
        """Open a command's dialog, clear of the selected row. `then` gets the reply once the command is done."""
        if self.connection.present:
            row = getattr(self._screen.screen.focused, "selected_y", 0)
            self.app.push_screen(self._dialog_for(self, draft, row, then, begin_at))

    def offer(self, title: str, entries: Sequence[MenuItem], text: str = "", row: int | None = None) -> None:
        """Open a menu, clear of this row of the screen."""
        from .dialogs.menu import Menu

        self.app.push_screen(Menu(title, entries, text, self.keys.shortcuts([each.name for each in entries]), row))

    def send(
        self, line: str, then: OnReply | None = None, manuscript: Manuscript | None = None, is_typed: bool = False
    ) -> None:
        """Later keys wait for it. A long reply opens in the reader, unless `then` clears `reply`."""
        if self.connection.present:
            self._outbox.append((line, then, manuscript, is_typed))
            if len(self._outbox) == 1:
                self.app.work_on(self._send_all())

    async def _send_all(self) -> None:
        while self._outbox:
            (line, then, manuscript, is_typed), before = self._outbox[0], self.view
            try:
                reply = await self._submit(line, manuscript)
                self.reply = reply if is_typed else reply.for_a_menu()
                self._outbox.popleft()
            except asyncio.CancelledError:
                self.reply = Reply(ok=False, warnings=["Stopped. Nothing has changed."])
                self._outbox.clear()
            self._forget()
            self._screen.post_message(Replied(line, self.reply, before, then))

    async def _submit(self, line: str, manuscript: Manuscript | None) -> Reply:
        is_awaited = self._is_sending = True

        def show(share: float) -> None:
            if is_awaited and (self.progress is None or share - self.progress >= 0.01):
                self.progress = share
                self.app.let_esc_stop_work()
                self._screen.post_message(Heard())

        waiting = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, show, 0)
        try:
            return await self.connection.submit(line, show, manuscript)
        finally:
            waiting.cancel()
            is_awaited = self._is_sending = False
            self.progress = None
