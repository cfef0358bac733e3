"""The answers to what a player does on the page: menus, dialogs, previews and taps."""

from typing import NamedTuple

from session_tui.commands.reply import Reply, refused
from session_tui.connection import Connection
from session_tui.errors import Refusal
from session_tui.game.model.ids import CharacterId
from session_tui.remote.web import forms, notes
from session_tui.remote.web.log import VERDICT_TONES
from session_tui.remote.web.messages import Browse, DoWish, Fill, Outgoing, SaveNotes, SendLine, Typing
from session_tui.remote.web.page import EndedTurn, PhonePage, turn_of
from session_tui.remote.web.rendering import Renderer
from session_tui.views.model import LogRow
from session_tui.views.planner import legend

MAX_COMPLETIONS = 40
TURN_MOVED = "The turn has moved on since you began that, so nothing was done."


class BigNumber(NamedTuple):
    """The total that a result is headed with."""

    total: str
    tone: str


def _big_number(row: LogRow | None, own: CharacterId) -> BigNumber | None:
    """That of the roll on which the deed turned, if this player made it. Rolls that led up to it do not count."""
    if row is None or row.actors != (own,) or row.verdict not in ("", "wins", *VERDICT_TONES):
        return None
    total = row.numbers.partition(" v ")[0]
    return BigNumber(total, VERDICT_TONES.get(row.verdict, "")) if total.lstrip("-").isdigit() else None


class PageActions:
    """Carries out one page's messages with the rights of its seat."""

    def __init__(self, connection: Connection, render: Renderer, page: PhonePage, ended: EndedTurn) -> None:
        self._connection, self._render, self._page, self._ended = connection, render, page, ended

    def browse(self, asked: Browse) -> Outgoing:
        entries = self._connection.menu([asked.thing])
        return {"asked": asked.number, "menu": self._render("menu", asked.thing, entries)}

    def fill(self, asked: Fill) -> Outgoing:
        return {"asked": asked.number} | self._shown(forms.form_of(self._connection, asked.wish))

    def _shown(self, form: forms.PhoneForm) -> Outgoing:
        shown = self._render("form", form, legend(self._connection.rules))
        return {"form": shown, "title": form.view.title, "cost": form.view.cost}

    def foresee(self, typing: Typing) -> Outgoing:
        preview, words = self._connection.preview(typing.line), self._connection.complete(typing.line)
        completions = self._render("completions", words[:MAX_COMPLETIONS])
        return {"asked": typing.number, "preview": self._render("preview", preview), "completions": completions}

    async def run(self, tap: DoWish | SendLine | SaveNotes) -> Outgoing:
        connection, self._page.latest_row = self._connection, None
        turn, had_passed = turn_of(connection.view()), connection.has_turn_in_name_only()
        if tap.turn not in (None, turn):
            reply = refused(TURN_MOVED)
        elif isinstance(tap, SaveNotes):
            reply = await self._save(tap)
        elif isinstance(tap, SendLine):
            reply = await connection.submit(tap.line)
        elif line := forms.line_to_send(form := forms.form_of(connection, tap.wish), tap.wish, tap.cost):
            reply = await connection.submit(line)
        else:
            return {"tap": tap.number, "ok": False} | self._shown(form)
        # Where the GM passed the turn on, only the player's own End turn may show it, or the page would betray why.
        is_ending = isinstance(tap, DoWish) and tap.wish.name == "table.next" and tap.turn in (None, turn)
        if (is_ending or (reply.ok and not had_passed)) and connection.has_turn_in_name_only():
            self._ended.turn = turn
        return {"tap": tap.number} | self._told(reply if isinstance(tap, SendLine) else reply.for_a_menu())

    async def _save(self, tap: SaveNotes) -> Reply:
        try:
            return await notes.save(self._connection, tap)
        except Refusal as refusal:
            return refused(str(refusal))

    def _told(self, reply: Reply) -> Outgoing:
        number = _big_number(self._page.latest_row if reply.logged else None, self._connection.seat.character)
        return {
            "ok": reply.ok,
            "leave": reply.leave,
            "reply": self._render("reply", reply, [] if reply.is_long else reply.shown, number),
            "reading": self._render("reading", reply.shown) if reply.is_long else "",
        }
