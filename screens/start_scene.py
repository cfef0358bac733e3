"""The list of campaigns: resume one, create one, or try a demo."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from session_tui import lobby
from session_tui.errors import Refusal
from session_tui.game.seat import GM
from session_tui.rules import load
from session_tui.views.model import LogLine

from .keymap import Keymap
from .keys import KEYS
from .scene import BOTTOM_ROWS, TOP_ROWS, Frame, Hint, Scene, key_line
from .widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, box, grid
from .widgets.key_card import LEAST_CARD_HEIGHT, card_height, key_card
from .widgets.lines import Action, Line, Span, fit, inked, paragraph
from .widgets.listing import MARGIN, Listing
from .widgets.log_lines import newest_rows
from .widgets.notices import error_rows

if TYPE_CHECKING:
    from .shell import Shell

_COLUMNS = (Column(least=22), Column(optional=True), Column(least=16))
_FIRST_KEYS = tuple(
    key
    for key in KEYS
    if key.place == "table" and key.name in ("next", "undo", "next_tab", "palette", "prompt", "help")
)
DETAILS_HEIGHT = 20
"""The same for every entry, so that the keys below stay still as the selection moves."""
_CARDS = (
    ("Keys in a fight", ("fight", "character")),
    ("Keys for tasks", ("tasks",)),
    ("Keys in the rule book", ("rules",)),
)
_NEW = "An empty table, with the rules of your choice. Every change is saved as it is made, and can be undone."
_DEMO = (
    "A fresh copy of a campaign in full swing: a party, a fight, tasks and a contest. It is the quickest way to learn."
)


class Entry(NamedTuple):
    name: str
    ruleset: str
    action: Action
    about: str = ""
    campaign: lobby.Summary | None = None


def _recap(campaign: lobby.Summary, width: int, height: int) -> list[Line]:
    lines = [*paragraph(campaign.standing, width, "primary"), *paragraph(campaign.party, width)[:2], []]
    recent = campaign.recent or (LogLine(text="Nothing has happened yet.", tone="detail"),)
    return lines + newest_rows(reversed(recent), width, height - len(lines))


class StartScene(Scene):
    def __init__(self, shell: "Shell", open_campaign: Callable[[Path], None]) -> None:
        super().__init__(shell)
        self._open_campaign, self._keymap, self._problem = open_campaign, Keymap(GM, shell.settings.keys), ""
        entries = [Entry(c.name, c.ruleset, partial(self._resume, c), campaign=c) for c in lobby.campaigns()]
        entries.append(Entry("+ New campaign", "", self.do_new, _NEW))
        entries += [Entry("▷ Try the demo", name, partial(self._try, name), _DEMO) for name in load.SHIPPED]
        self.entries = Listing(lambda: entries, id)
        self._clicked: Entry | None = self.entries.current
        self._cards: tuple[tuple[int, int], list[Line]] = ((0, 0), [])

    def warn(self, text: str) -> None:
        self._problem = text

    def _open(self, find: Callable[[], Path]) -> None:
        try:
            self._open_campaign(find())
        except Refusal as refusal:
            self.warn(str(refusal))

    def _resume(self, campaign: lobby.Summary) -> None:
        self._open(lambda: campaign.folder)

    def _try(self, ruleset: str) -> None:
        self._open(partial(lobby.create_demo, ruleset))

    def take_key(self, key: str) -> None:
        self._problem = ""
        if found := self._keymap.find(key, ["start"]):
            getattr(self, f"do_{found.name}")()
        elif key == "ctrl+c":
            self.do_leave()
        else:
            self.entries.press(key)
            self._clicked = self.entries.current

    def _click(self) -> None:
        """The first click selects, and the next opens."""
        was, self._clicked = self._clicked, self.entries.current
        if was is self._clicked:
            self.do_open()

    def do_open(self) -> None:
        if entry := self.entries.current:
            entry.action()

    def do_new(self) -> None:
        from .dialogs.campaign_form import CampaignForm

        self.open(CampaignForm(self._open_campaign))

    def do_demo(self) -> None:
        from .dialogs.menu import Menu, lettered

        self.open(Menu("Which demo?", lettered((name, partial(self._try, name)) for name in load.SHIPPED)))

    def do_theme(self) -> None:
        from .dialogs.themes import ThemePicker

        self.open(ThemePicker(self.shell))

    def do_leave(self) -> None:
        self.shell.exit()

    def _cells(self, entry: Entry) -> list[Line]:
        campaign = entry.campaign
        if campaign is None:
            return [[Span(entry.name, "accent")], [Span(entry.ruleset, "dim")], []]
        standing = Span("✗ cannot be opened", "bad") if campaign.problem else Span(campaign.standing, "dim")
        return [[Span(entry.name, "bold")], [Span(entry.ruleset, "dim")], [standing]]

    def _key_cards(self, width: int, height: int) -> list[Line]:
        """As many tabs' keys as the spare room holds. The last card takes what is left over."""
        cards: list[Line] = []
        for title, places in _CARDS:
            hints = [Hint(self._keymap.stroke(key.id), key.help) for key in self._keymap.among(places) if key.label]
            if (room := height - len(cards)) < LEAST_CARD_HEIGHT:
                break
            wanted = card_height(len(hints), width)
            is_last = title == _CARDS[-1][0] or room - wanted < LEAST_CARD_HEIGHT
            cards += key_card(hints, width, room if is_last else wanted, title)
        return cards

    def _introduction(self, entry: Entry, width: int) -> list[Line]:
        keys = [[[Span(self._keymap.stroke(k.id), "accent bold")], [Span(k.help)]] for k in _FIRST_KEYS]
        heading = [Span("At the table", "primary bold")]
        return [*paragraph(entry.about, width), [], heading, *grid((Column(), Column(least=12)), keys, width)[1]]

    def _details(self, entry: Entry, width: int, height: int) -> list[Line]:
        inner, campaign, played = width - FRAME_WIDTH, entry.campaign, ""
        if campaign is None:
            title, lines = entry.name[2:], self._introduction(entry, inner)
        elif campaign.problem:
            title, lines = campaign.name, paragraph(campaign.problem, inner, "bad")
        else:
            title, lines = "Where you left off", _recap(campaign, inner, height - FRAME_HEIGHT)
            played = time.strftime("last played %Y-%m-%d %H:%M", time.localtime(campaign.modified))
        return box(title, lines, width, height, corner=[Span(played, "dim")])

    def frame(self, width: int, height: int) -> Frame:
        problem = [fit([Span(" "), *row], width) for row in error_rows(self._problem, width - 2)[: height // 3]]
        room, inner = height - TOP_ROWS - BOTTOM_ROWS - len(problem), width - FRAME_WIDTH
        top = min(len(self.entries.items()) + FRAME_HEIGHT, max(3, room // 2))
        shown = self.entries.window(top - FRAME_HEIGHT)
        texts = grid(_COLUMNS, [self._cells(entry) for entry in shown], inner - MARGIN)[1]
        rows = self.entries.rows(shown, texts, inner, clicked=self._click)
        main = box("Campaigns", rows, width, top, more=self.entries.scroll.more, active=True)
        if self._cards[0] != (spare := (width, room - top - DETAILS_HEIGHT)):
            self._cards = spare, self._key_cards(*spare)
        cards = self._cards[1]
        main += self._details(self.entries.current or shown[0], width, room - top - len(cards)) + cards + problem
        title = [Span(" session-tui", "primary bold"), Span(" · fights, checks and downtime on one clock", "dim")]
        keys = self._keymap.among(["start"])
        hints = [Hint(self._keymap.stroke(key.id), key.label, getattr(self, f"do_{key.name}")) for key in keys]
        last = self.dialog_keys(width) if self.dialogs else key_line(hints, width)
        return Frame(
            [inked(fit(title, width), "band"), []],
            self.with_dialog(main, width) if self.dialogs else main,
            [[], last],
            [],
        )
