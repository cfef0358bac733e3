"""New invites, one at a time, so that each player scans only their own."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from session_tui.commands.hosting import Invitation
from session_tui.views.model import LogLine

from ..drawing.lines import TextLine, clickable, paragraph
from ..drawing.log_lines import shown_rows
from ..widgets.panel import Panel
from .reader import Notice


class InviteDialog(Notice):
    """The QR code with the GM's notes beside it, over the lines to copy."""

    BINDINGS = [
        Binding("tab", "copy_message", "copy for chat"),
        Binding("right,space", "step(1)", "next invite", key_display="→", priority=True),
        Binding("left", "step(-1)", show=False, priority=True),
        Binding("enter", "go_on", show=False),
    ]

    def __init__(self, invites: Sequence[dict[str, Any]], over_prompt: bool) -> None:
        super().__init__("Invite", gives_way=False, over_prompt=over_prompt)
        self._invites = msgspec.convert(invites, list[Invitation])
        self._index = 0
        self._code = Static(id="code")
        self._panels = Panel(self._notes), Panel(self._lines)

    @property
    def _invite(self) -> Invitation:
        return self._invites[self._index]

    def contents(self) -> ComposeResult:
        self._draw_code()
        yield VerticalScroll(HorizontalGroup(self._code, self._panels[0]), self._panels[1])

    def _draw_code(self) -> None:
        self._code.update(Content("\n".join(self._invite.qr)))
        self._code.display = bool(self._invite.qr)

    def _notes(self, width: int) -> list[TextLine]:
        invite, count = self._invite, len(self._invites)
        place = f" ({self._index + 1} of {count})" if count > 1 else ""
        once = "It is shown only this once." if invite.passphrase else ""
        advice = " ".join(filter(None, ["Scan it with a phone, or send the lines below." if invite.qr else "", once]))
        rows = [*paragraph(f"Invite for {invite.name}{place}", width, "bold"), *paragraph(advice, width)]
        return [*rows, [], *(row for note in invite.notes for row in paragraph(note, width, "dim"))]

    def _lines(self, width: int) -> list[TextLine]:
        """A click copies a line, or of the link's only the link."""
        link = self._invite.link
        rows = ((row, line) for line in self._invite.lines for row in shown_rows(LogLine(text=line), width))
        return [clickable(row, partial(self.copy, link if link and link in line else line)) for row, line in rows]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "step" or len(self._invites) > 1

    def action_step(self, step: int) -> None:
        self._index = (self._index + step) % len(self._invites)
        self.box.border_subtitle = ""
        self._draw_code()
        for panel in self._panels:
            panel.redraw()

    def action_go_on(self) -> None:
        """Enter closes it only after the last, since none can be shown again."""
        if self._index + 1 < len(self._invites):
            self.action_step(1)
        else:
            self.action_close()

    def action_copy_message(self) -> None:
        self.copy(self._invite.message)
